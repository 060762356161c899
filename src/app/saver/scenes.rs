//! What the saver does to play scenes, and to leave them.

use super::Saver;
use super::show::Showing;
use crate::app::board::{Change, Saved};
use crate::app::programme::{Bookmark, Listing, Playlist, Programme, Surroundings};
use crate::app::settings::{Scene, Setup};
use crate::render::view::FadeSpeed;

impl Saver {
    /// The scene on show, if it is not the user's board.
    pub fn scene(&self) -> Option<&Scene> {
        self.show.playing().map(|it| &it.scene)
    }

    /// The scene on show, if it is the only one that plays.
    pub fn sole_scene(&self) -> Option<&Scene> {
        self.scene().filter(|_| self.setup.scenes.len() == 1 && !self.setup.showcase())
    }

    /// Whether any are set to play, even if the user has gone to their board.
    pub fn has_scenes(&self) -> bool {
        self.show.programme.is_some()
    }

    /// To the next scene or the one before, or from the user's board back to the scenes.
    pub fn go_to_scene(&mut self, turns: i64) {
        self.update_record();
        let around = Surroundings { setup: &self.setup, panes: self.views.panes() };
        match (&mut self.show.programme, &self.show.showing) {
            (None, _) => return,
            (Some(programme), Showing::Programme) => programme.go(turns, around),
            (Some(programme), _) => programme.shown_for = 0.0,
        }
        self.show.showing = Showing::Programme;
        self.playback.set_paused(false);
        self.wake();
        self.note_change(Change::Playback);
        self.change_scene(FadeSpeed::Brisk);
    }

    /// Returns whether a scene was on show.
    pub fn show_own_board(&mut self) -> bool {
        let was_playing = self.show.is_playing();
        if was_playing {
            self.show.showing = Showing::Board;
            self.playback.set_paused(false);
            self.wake();
            self.resume_pause();
            self.change_scene(FadeSpeed::Brisk);
        }
        was_playing
    }

    /// What a later run resumes the scenes from.
    pub fn save_scene(&self) -> Option<Saved> {
        self.show.programme.as_ref()?.save()
    }

    /// Fades to the world and the look that are now on show.
    pub(super) fn change_scene(&mut self, pace: FadeSpeed) {
        self.show_another_world();
        // Themes go on rotating through the tour.
        if pace != FadeSpeed::Slow || !self.show.playing().is_some_and(Programme::is_tour) {
            self.change_look(pace);
        }
    }

    pub(super) fn change_look(&mut self, pace: FadeSpeed) {
        let look = self.show.setup(&self.setup).look();
        self.views.set_look(look, 0, pace);
        self.show.themes = Playlist::new(look.themes.len(), None, 0);
    }

    /// Makes the programme that of `setup`. Returns whether it has another board.
    pub(super) fn follow_listing(&mut self, setup: &Setup) -> bool {
        let around = Surroundings { setup, panes: self.views.panes() };
        match (&mut self.show.programme, Listing::of(setup)) {
            (Some(programme), Some(listing))
                if programme.is_tour() == (listing == Listing::Tour) =>
            {
                programme.follow(listing, around)
            }
            // The only scene is being edited, and plays on as it was.
            (Some(programme), None) if !programme.is_tour() && !setup.scene_mistakes.is_empty() => {
                false
            }
            (programme, listing) => {
                let bookmark = Bookmark { seed: self.seed, saved: None };
                *programme = listing.map(|it| Programme::new(it, bookmark, around));
                true
            }
        }
    }

    pub(super) fn watch_scene(&mut self, seconds: f64, flowing: f64) {
        let around = Surroundings { setup: &self.setup, panes: self.views.panes() };
        let Some(programme) = self.show.playing_mut() else { return };
        programme.shown_for += seconds;
        if programme.watch(flowing, around) {
            self.change_scene(FadeSpeed::Slow);
        }
    }
}
