//! What is on show.

use super::tour::Tour;
use crate::app::settings::Setup;
use crate::app::simulation::Simulation;
use crate::render::view::ViewInput;
use crate::world::{Outcome, World};

pub enum Showing {
    Board,
    /// The board, which is a pattern that was opened at this many seconds into the run.
    Pattern {
        caption: Option<String>,
        since: f64,
    },
    /// The board waits meanwhile.
    Tour(Tour),
}

pub struct Show {
    pub board: Simulation,
    pub showing: Showing,
}

impl Show {
    pub fn is_touring(&self) -> bool {
        matches!(self.showing, Showing::Tour(_))
    }

    /// Starts or ends the tour. Returns whether that changed what is on show.
    pub fn set_touring(&mut self, tours: bool) -> bool {
        let changes = tours != self.is_touring();
        if changes {
            self.showing = if tours {
                Showing::Tour(Tour::new(self.board.world.seed()))
            } else {
                Showing::Board
            };
        }
        changes
    }

    pub fn world(&self) -> &World {
        match &self.showing {
            Showing::Tour(tour) => &tour.world,
            _ => &self.board.world,
        }
    }

    pub fn step(&mut self) -> Outcome {
        match &mut self.showing {
            Showing::Tour(tour) => tour.world.step(),
            _ => self.board.step(),
        }
    }

    /// Counts seconds that it has run. Returns whether the tour has moved on.
    pub fn watch(&mut self, seconds: f64, setup: &Setup) -> bool {
        let record = &mut self.board.record;
        if setup.settings.drift {
            record.drifted += seconds * if setup.settings.reduced_motion { 0.4 } else { 1.0 };
        }
        let Showing::Tour(tour) = &mut self.showing else {
            record.watched += std::time::Duration::from_secs_f64(seconds);
            return false;
        };
        tour.stayed += seconds;
        let is_over = tour.is_over(setup.settings.showcase_seconds);
        if is_over {
            tour.move_on();
        }
        is_over
    }

    /// Its name if it has one, and for how many seconds that has been up.
    pub fn caption(&self, now: f64) -> Option<(&str, f64)> {
        match &self.showing {
            Showing::Board => None,
            Showing::Pattern { caption, since } => Some((caption.as_ref()?, now - since)),
            Showing::Tour(tour) => Some((tour.caption.as_ref()?, tour.stayed)),
        }
    }

    /// `due` is the part of a generation that is due but not yet run.
    pub fn view_input<'a>(&'a self, setup: &'a Setup, due: f64) -> ViewInput<'a> {
        ViewInput {
            content: self.world().content(),
            look: setup.look(),
            families: if self.is_touring() { &[] } else { &self.board.families },
            cell_size: self.board.cell_size(),
            flat_speed: setup.speed(false),
            drifted: self.board.record.drifted,
            due,
        }
    }
}
