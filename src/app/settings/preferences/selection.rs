//! Which scenes play, given the list that is asked for and the user's favourites and hidden scenes.

use super::Preferences;
use crate::app::settings::{Key, Layer, Library, Mark, SceneList, scenes};
use crate::base::limits;

#[derive(Clone, Debug, PartialEq)]
pub struct SceneFile {
    pub name: String,
    pub layer: Layer,
    pub rank: Rank,
}

/// How early a scene comes in each round of a shuffled playlist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The scene that played alone until Next or Previous added all others.
    Origin,
    Best,
    Other,
}

impl Preferences {
    /// Loads the playlist's scenes. Fails if a flag asks for scenes and none of them can play.
    pub(super) fn load_scenes(
        &mut self,
        asked: &[String],
        library: &dyn Library,
    ) -> Result<(), String> {
        let is_browsing = self.overrides.browsed_from.is_some();
        let mut names = asked.to_vec();
        if is_browsing {
            names = self.playable(&SceneList::read(&["all"], library).0);
        }
        let own_theme = self.stack(None, None).settings.theme;
        for name in &names {
            match self.load_scene(name, library) {
                Ok(layer) => {
                    // A scene named after the user's theme looks like their own board, so it does
                    // not come first.
                    let rank = match is_browsing && asked.contains(name) {
                        true => Rank::Origin,
                        false if layer.settings.is_best() && *name != own_theme => Rank::Best,
                        false => Rank::Other,
                    };
                    self.scenes.push(SceneFile { name: name.clone(), layer, rank });
                }
                Err(mistake) => {
                    self.broken_scenes.push(name.clone());
                    self.scene_mistakes.push(mistake);
                }
            }
        }
        self.scene_mistakes.dedup();
        let why_empty = if names.is_empty() { self.asked_list().why_empty() } else { None };
        if self.scenes.is_empty() && self.flags.sets(Key::Play) && !self.plays_tour() {
            let causes = why_empty.map_or(self.scene_mistakes.join("\n"), String::from);
            return if causes.is_empty() { Ok(()) } else { Err(causes) };
        }
        self.warnings.extend(why_empty.map(String::from));
        Ok(())
    }

    fn load_scene(&mut self, name: &str, library: &dyn Library) -> Result<Layer, String> {
        let layer = scenes::load(name, library)?;
        // Only a scene that plays is resolved. It will have its own themes, or else a flag's.
        self.load_themes(&layer.settings, library)?;
        self.warn_of_start(&layer.settings);
        if self.flags.sets(Key::Start) {
            self.check_flagged_start(Some(&layer))?;
        }
        Ok(layer)
    }

    /// Whether the tour of built-in patterns plays. Only a flag that names scenes overrides it.
    pub fn plays_tour(&self) -> bool {
        self.has_showcase() || self.asked_list().is_tour()
    }

    fn has_showcase(&self) -> bool {
        self.stack(None, None).settings.showcase && !self.flags.sets(Key::Play)
    }

    /// The list of scenes that the config or a flag asks for.
    pub fn asked_list(&self) -> SceneList {
        let asks_for_other = self.has_showcase() || self.flags.keys().any(Key::asks_for_own_board);
        if asks_for_other && !self.flags.sets(Key::Play) {
            return SceneList::default();
        }
        self.stack(None, None).settings.play
    }

    /// The scenes of [`Self::asked_list`], before Next or Previous adds all others.
    pub fn asked_scenes(&self) -> Vec<String> {
        self.playable(&self.asked_list())
    }

    /// The scenes of a list, without hidden ones unless a flag spells them out.
    pub fn playable(&self, list: &SceneList) -> Vec<String> {
        let is_flagged = |name: &str| self.flags.sets(Key::Play) && list.spells_out(name);
        let mut names = list.names(&self.favourites);
        names.retain(|name| self.mark(name) != Mark::Hidden || is_flagged(name));
        names.truncate(limits::SCENES);
        names
    }

    pub fn mark(&self, scene: &str) -> Mark {
        let is_in = |names: &[String]| names.iter().any(|it| it == scene);
        match (is_in(&self.hidden), is_in(&self.favourites)) {
            (true, _) => Mark::Hidden,
            (false, true) => Mark::Liked,
            (false, false) => Mark::Unmarked,
        }
    }

    pub fn has_favourites(&self) -> bool {
        self.favourites.iter().any(|it| self.mark(it) == Mark::Liked)
    }

    /// A summary of the requested scenes and of the flags for the board and its look. Browsing all
    /// scenes with Next and Previous ends when this summary changes.
    pub fn request(&self) -> String {
        let flags = self.overrides.assignments.iter();
        let flags = flags.filter(|it| it.key.is_some_and(Key::belongs_to_scenes));
        let words: Vec<String> =
            self.asked_list().words().into_iter().chain(flags.map(ToString::to_string)).collect();
        words.join(", ")
    }
}
