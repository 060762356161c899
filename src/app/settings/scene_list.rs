//! A list of scenes as the user writes it: names, sets such as "best", and exceptions such as "-gun".

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Key, Library, SettingChange, Settings, scenes};
use crate::base::limits;
use crate::base::names::{Index, NoMatch, loose_key};
use crate::base::text::{quoted, suggestion};

/// The sets that there always are. The built-in scenes have the last four as tags.
pub const SETS: [&str; 7] = ["all", "favourites", "tour", "best", "calm", "dark", "light"];
/// The most names that are reported as unknown in one list.
const MOST_UNKNOWN: usize = 6;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneList(Arc<[Term]>);

#[derive(Clone, Debug, PartialEq)]
struct Term {
    /// The name without its minus sign. A scene's name is spelt as in the library.
    name: String,
    is_exception: bool,
    target: Target,
}

#[derive(Clone, Debug, PartialEq)]
enum Target {
    Scene,
    /// The scenes with a tag, or all scenes.
    Set(Vec<String>),
    Favourites,
    Tour,
    Unknown,
}

/// The user's opinion of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Liked,
    Unmarked,
    Hidden,
}

/// Looks up the names of scenes and of sets. A scene takes precedence over a set of its name.
struct Finder<'a> {
    library: &'a dyn Library,
    known: Vec<&'a str>,
    index: Index,
    /// The tags of each of `known`. They are read only if a set is named.
    tags: Option<Vec<Vec<String>>>,
}

impl Finder<'_> {
    fn find(&mut self, name: &str) -> Result<(String, Target), String> {
        let set = loose_key(name).replace("favorites", "favourites");
        if set == "all" {
            return Ok((set, Target::Set(self.known.iter().map(|&it| it.into()).collect())));
        }
        let remedy = match (self.index.find(name), set.as_str()) {
            (Ok(index), _) => return Ok((self.known[index].into(), Target::Scene)),
            (Err(NoMatch::Unknown), "favourites") => return Ok((set, Target::Favourites)),
            (Err(NoMatch::Unknown), "tour") => return Ok((set, Target::Tour)),
            (Err(NoMatch::Unknown), _) => {
                let tagged = self.tagged(&set);
                if !tagged.is_empty() || SETS.contains(&set.as_str()) {
                    return Ok((set, Target::Set(tagged)));
                }
                let choices = self.known.iter().copied().chain(SETS);
                suggestion(name, choices, "see `dusklife list scenes`")
            }
            (Err(ambiguity), _) => ambiguity.to_string(),
        };
        Err(format!("there is no scene {}; {remedy}", quoted(name)))
    }

    fn tagged(&mut self, tag: &str) -> Vec<String> {
        let tags_of = |name: &&str| {
            scenes::load(name, self.library).map(|it| it.settings.tags).unwrap_or_default()
        };
        let tags = self.tags.get_or_insert_with(|| self.known.iter().map(tags_of).collect());
        let tagged = self.known.iter().zip(tags).filter(|it| it.1.iter().any(|it| it == tag));
        tagged.map(|it| (*it.0).to_owned()).collect()
    }
}

impl Term {
    fn word(&self) -> String {
        format!("{}{}", if self.is_exception { "-" } else { "" }, self.name)
    }

    fn names<'a>(&'a self, favourites: &'a [String]) -> &'a [String] {
        match &self.target {
            Target::Scene => std::slice::from_ref(&self.name),
            Target::Set(names) => names,
            Target::Favourites => favourites,
            Target::Tour | Target::Unknown => &[],
        }
    }
}

impl SceneList {
    /// Reads a list. Also returns a message for each part of it that has no effect.
    pub fn read(words: &[&str], library: &dyn Library) -> (Self, Vec<String>) {
        if words.is_empty() {
            return Default::default();
        }
        let known = library.scene_names();
        let index = Index::new(known.iter().copied());
        let mut finder = Finder { library, known: known.clone(), index, tags: None };
        let mut terms = Vec::new();
        let mut mistakes = Vec::new();
        let mut seen = FxHashSet::default();
        // A comma separates names and a minus sign makes an exception, unless a scene's name has it.
        let is_exact = |word: &str| known.contains(&word.strip_prefix('-').unwrap_or(word));
        let words = words.iter().flat_map(|word| word.split(|it| it == ',' && !is_exact(word)));
        let mut typed = FxHashSet::default();
        for word in words.map(str::trim).filter(|it| !it.is_empty() && typed.insert(*it)) {
            let (name, is_exception) = match word.strip_prefix(['-', '–', '−']) {
                Some(name) if !known.contains(&word) => (name.trim_start(), true),
                _ => (word, false),
            };
            let (name, target) = if mistakes.len() < MOST_UNKNOWN || known.contains(&name) {
                finder.find(name).unwrap_or_else(|mistake| {
                    mistakes.push(mistake);
                    (name.to_owned(), Target::Unknown)
                })
            } else {
                (name.to_owned(), Target::Unknown)
            };
            if seen.insert((name.clone(), is_exception)) {
                terms.push(Term { name, is_exception, target });
            }
        }
        if !terms.is_empty() && terms.iter().all(|it| it.is_exception) {
            let all = Target::Set(known.iter().map(|&it| it.into()).collect());
            terms.insert(0, Term { name: "all".into(), is_exception: false, target: all });
        }
        let list = Self(terms.into());
        if !list.is_tour() && list.0.iter().any(|it| it.target == Target::Tour) {
            mistakes.push("the tour of patterns plays alone; name nothing else with it".into());
        }
        if list.names(&[]).len() > limits::SCENES {
            mistakes.push(format!("at most {} scenes are played; name fewer", limits::SCENES));
        }
        (list, mistakes)
    }

    pub fn words(&self) -> Vec<String> {
        self.0.iter().map(Term::word).collect()
    }

    /// Whether this is the tour of the built-in patterns.
    pub fn is_tour(&self) -> bool {
        matches!(&self.0[..], [Term { target: Target::Tour, .. }])
    }

    /// Whether a scene is asked for by its own name, and not only through a set.
    pub fn spells_out(&self, scene: &str) -> bool {
        self.0.iter().any(|it| it.target == Target::Scene && !it.is_exception && it.name == scene)
    }

    /// The scenes in the order of the list, each once. An exception holds wherever it stands.
    pub fn names(&self, favourites: &[String]) -> Vec<String> {
        let named = |is_exception| {
            let terms = self.0.iter().filter(move |it| it.is_exception == is_exception);
            terms.flat_map(|it| it.names(favourites))
        };
        let mut taken: FxHashSet<&String> = named(true).collect();
        named(false).filter(|it| taken.insert(it)).cloned().collect()
    }

    /// Why a list with no mistakes has no scenes in it, or `None` if it asks for none.
    pub fn why_empty(&self) -> Option<&'static str> {
        match &self.0[..] {
            terms if terms.iter().all(|it| matches!(it.target, Target::Unknown | Target::Tour)) => {
                None
            }
            [Term { target: Target::Favourites, .. }] => {
                Some("there are no favourites yet; the heart or Y likes the scene on show")
            }
            _ => Some("no scene is left to play: each is hidden or an exception"),
        }
    }

    /// This list's words, changed as little as possible so that it has or lacks a scene.
    fn words_with(&self, scene: &str, is_wanted: bool) -> Vec<String> {
        let others = self.0.iter().filter(|it| it.target != Target::Scene || it.name != scene);
        let others = Self(others.cloned().collect());
        let mut words = others.words();
        if others.0.iter().all(|it| it.is_exception) {
            // Exceptions alone would mean all other scenes.
            words.clear();
        }
        match (others.names(&[]).iter().any(|it| it == scene), is_wanted) {
            (false, true) => {
                // An excepted set would cancel the name, so spell the whole list out.
                if others
                    .0
                    .iter()
                    .any(|it| it.is_exception && it.names(&[]).contains(&scene.into()))
                {
                    words = others.names(&[]);
                }
                words.push(scene.to_owned());
            }
            (true, false) => words.push(format!("-{scene}")),
            _ => {}
        }
        words
    }
}

impl Mark {
    /// The changes to a config with these `settings` that give a scene this mark.
    pub fn changes(self, scene: &str, settings: &Settings) -> Vec<SettingChange> {
        let lists = [
            (Key::Favourites, &settings.favourites, self == Self::Liked),
            (Key::Hidden, &settings.hidden, self == Self::Hidden),
        ];
        let mut changes = Vec::new();
        for (key, list, is_wanted) in lists {
            if list.names(&[]).iter().any(|it| it == scene) != is_wanted {
                let words = toml::Value::from(list.words_with(scene, is_wanted));
                changes.push(SettingChange::new(key, words));
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::settings::{BUILT_IN_SCENES, BuiltIn};
    use crate::testing::preferences;

    fn names(list: &str) -> Vec<String> {
        let (list, mistakes) = SceneList::read(&[list], &BuiltIn);
        assert_eq!(mistakes, [""; 0]);
        list.names(&["gun".into(), "brain".into()])
    }

    #[test]
    fn an_exception_leaves_a_scene_out_however_and_wherever_it_is_written() {
        let expected: Vec<&str> =
            BUILT_IN_SCENES.iter().map(|it| it.0).filter(|it| *it != "gun").collect();
        for list in ["all,-gun", "-gun, ALL", "-Gun", "all, - gun", "all,–gun", "all,gun,-gun,"] {
            assert_eq!(names(list), expected, "{list}");
        }
    }

    #[test]
    fn sets_are_added_and_taken_away() {
        assert_eq!(names("best,-dark"), ["blossom", "atlas"]);
        assert_eq!(names("lace,Favorites,gun"), ["lace", "gun", "brain"]);
        assert_eq!(names("favourites,-best"), ["gun"]);
    }

    #[test]
    fn the_favourites_can_be_an_exception_to_the_hidden_scenes() {
        let config = "scenes = { play = 'all', favourites = 'gun', hidden = 'all,-favourites' }";
        assert_eq!(preferences(config).asked_scenes(), ["gun"]);
    }

    #[test]
    fn a_wrong_name_and_a_tour_in_company_are_reported() {
        for (list, mistake) in [
            ("all,-brian", r#"there is no scene "brian"; did you mean "brain"?"#),
            ("bset", r#"there is no scene "bset"; did you mean "best"?"#),
            ("tour,gun", "the tour of patterns plays alone; name nothing else with it"),
        ] {
            assert_eq!(SceneList::read(&[list], &BuiltIn).1, [mistake]);
        }
    }

    #[test]
    fn a_mark_takes_effect_whatever_the_lists_hold_and_leaves_other_scenes_as_they_are() {
        let lists = ["[]", "'gun'", "['best', '-brain']", "['all', '-best']", "['gone', 'brain']"];
        for list in lists.into_iter().chain(["['brain', '-gun']"]) {
            for key in ["favourites", "hidden"] {
                let config = format!("scenes.{key} = {list}\n");
                let before = preferences(&config);
                for mark in [Mark::Liked, Mark::Unmarked, Mark::Hidden] {
                    let changes = mark.changes("brain", &before.config.settings);
                    let text = changes
                        .iter()
                        .fold(config.clone(), |text, change| change.applied_to(&text).unwrap());
                    let after = preferences(&text);
                    for &(scene, _) in BUILT_IN_SCENES {
                        let expected = if scene == "brain" { mark } else { before.mark(scene) };
                        assert_eq!(after.mark(scene), expected, "{scene} in {text}");
                    }
                    assert_eq!(text.contains("gone"), list.contains("gone"), "{text}");
                    assert!(!text.contains('#'), "{text}");
                }
            }
        }
    }
}
