//! What is on show: the user's board, or a scene.

use crate::app::programme::{Playlist, Programme};
use crate::app::settings::Setup;
use crate::app::simulation::Simulation;
use crate::world::World;

pub enum Showing {
    Board,
    /// The board, which is a pattern that was opened at this many seconds into the run.
    Pattern {
        caption: Option<String>,
        since: f64,
    },
    /// The board waits meanwhile.
    Programme,
}

pub struct Show {
    pub board: Simulation,
    /// It keeps its place while the board is on show.
    pub programme: Option<Programme>,
    pub showing: Showing,
    /// The themes in rotation.
    pub themes: Playlist,
    /// A line for the board of a first run, and the seconds that it has been up, from below zero.
    pub hint: Option<(&'static str, f64)>,
}

impl Show {
    /// The programme, if it is on show.
    pub fn playing(&self) -> Option<&Programme> {
        self.programme.as_ref().filter(|_| matches!(self.showing, Showing::Programme))
    }

    pub fn playing_mut(&mut self) -> Option<&mut Programme> {
        self.programme.as_mut().filter(|_| matches!(self.showing, Showing::Programme))
    }

    pub fn is_playing(&self) -> bool {
        self.playing().is_some()
    }

    pub fn shown(&self) -> &Simulation {
        self.playing().map_or(&self.board, |it| &it.board)
    }

    pub fn shown_mut(&mut self) -> &mut Simulation {
        match (&mut self.programme, &self.showing) {
            (Some(programme), Showing::Programme) => &mut programme.board,
            _ => &mut self.board,
        }
    }

    pub fn world(&self) -> &World {
        &self.shown().world
    }

    /// That of the scene on show, or else the user's.
    pub fn setup<'a>(&'a self, user: &'a Setup) -> &'a Setup {
        self.playing().map_or(user, |it| &it.scene.setup)
    }

    /// Counts seconds that it has run. Returns whether another theme has its turn.
    pub fn watch(&mut self, seconds: f64, user: &Setup) -> bool {
        let settings = &self.setup(user).settings;
        let drift = if settings.reduced_motion { 0.4 } else { 1.0 } * f64::from(settings.drift);
        let is_due = self.themes.seconds + seconds >= settings.rotate_minutes * 60.0;
        let record = &mut self.shown_mut().record;
        record.drifted += seconds * drift;
        record.watched += std::time::Duration::from_secs_f64(seconds);
        self.themes.seconds += seconds;
        self.hint = self.hint.map(|(hint, shown_for)| (hint, shown_for + seconds));
        let rotates = is_due && !self.themes.is_single();
        if rotates {
            self.themes.go(1);
        }
        rotates
    }

    /// Its name if it has one, and for how many seconds that has been up.
    pub fn caption(&self, now: f64) -> Option<(&str, f64)> {
        match &self.showing {
            Showing::Board => self.hint,
            Showing::Pattern { caption, since } => Some((caption.as_ref()?, now - since)),
            Showing::Programme => {
                self.playing().map(|it| (it.scene.caption.as_str(), it.shown_for))
            }
        }
    }
}
