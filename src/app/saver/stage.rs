//! The picture of the board on show: its views, the reveal of a new soup, the camera and the clock.

use super::clock::Clock;
use super::director::Director;
use super::diver::Diver;
use super::opening::Opening;
use super::player::Player;
use super::track::Track;
use crate::app::settings::{Camera, ClockStyle, Key, Source};
use crate::render::panes::Panes;
use crate::render::view::{ViewInput, Views};
use crate::world::Course;

/// How many times faster a new soup is revealed while the user waits for it.
const AWAITED_PACE: f64 = 6.0;

pub struct Stage {
    pub views: Views,
    pub cues: Cues,
}

/// Everything besides the board that decides what the views show.
#[derive(Default)]
pub struct Cues {
    /// Whether this is a running display, as opposed to a render or a preview.
    pub is_live: bool,
    pub opening: Option<Opening>,
    /// Whether the user has just asked for this board, and so is waiting to see it.
    pub is_awaited: bool,
    /// The seconds that a render has skipped, by which its light is later.
    pub skipped: f64,
    /// The running time until which zooming out is the end of coming up from a dive, and is ignored.
    pub rebounds_until: f64,
    pub director: Director,
    pub clock: Clock,
}

impl Cues {
    fn input<'a>(&'a self, player: &'a Player) -> ViewInput<'a> {
        let Track { board, setup, diver, .. } = player.shown();
        ViewInput {
            content: board.world.content(),
            is_centred: board.world.is_centred(),
            starts_warm: board.record.is_paused || diver.is_some() || !self.is_live,
            seed: board.world.seed(),
            look: &setup.appearance,
            families: &board.families,
            cell_size: board.cell_size(),
            flat_speed: setup.speed(false),
            drifted: board.record.drifted,
            evening: setup.evening(board.record.watched.as_secs_f64() + self.skipped),
            due: player.due,
            visibility: player.visibility(),
            revealed: self.opening.map(Opening::revealed),
            close_up: self.director.close_up(),
            descent: diver.as_ref().map(Diver::descent),
            clock: self.clock.input(setup.settings(), &board.world),
        }
    }
}

impl Stage {
    pub fn new(panes: Panes, player: &Player) -> Self {
        let cues = Cues::default();
        Self { views: Views::new(panes, cues.input(player)), cues }
    }

    pub fn views_of<'a>(&'a mut self, player: &'a Player) -> (&'a mut Views, ViewInput<'a>) {
        (&mut self.views, self.cues.input(player))
    }

    /// Prepares for a board that has just come on show, or has restarted.
    pub fn begin(&mut self, track: &Track, is_restart: bool) {
        self.cues.is_awaited = false;
        if !is_restart {
            self.cues.skipped = 0.0;
        }
        self.cues.director = Director::default();
        self.cues.opening = match self.cues.is_live && !track.is_paused() && track.diver.is_none() {
            true => Opening::of(&track.board.world, is_restart),
            false => None,
        };
    }

    /// Advances the reveal of a new soup. Returns the generations to run while it is still hidden.
    pub fn open_further(&mut self, player: &Player, seconds: f64) -> f64 {
        if player.shown().is_paused() {
            self.end_opening(player);
        }
        match self.cues.opening {
            Some(opening) if !self.views.is_fading_out() => {
                let is_quick = self.cues.is_awaited && matches!(opening, Opening::Revealing(_));
                let seconds = if is_quick { AWAITED_PACE * seconds } else { seconds };
                let (next, hurried) = opening.after(seconds, &player.shown().board.world);
                self.cues.opening = next;
                hurried
            }
            _ => 0.0,
        }
    }

    /// Shows all cells at once, for a user who wants to work on them.
    pub fn end_opening(&mut self, player: &Player) {
        if self.cues.opening.take().is_some() {
            let (views, input) = self.views_of(player);
            views.aim(input, 0.0, false);
            views.refresh(input);
        }
    }

    /// Generations a second. A close-up is in slow motion, unless the user has set the speed.
    pub fn speed(&self, track: &Track) -> f64 {
        match track.setup.source(Key::Speed) {
            Source::Theme | Source::Scene => self.cues.director.slowed(track.speed()),
            _ => track.speed(),
        }
    }

    fn may_close_in(&self, Track { setup, .. }: &Track) -> bool {
        let settings = setup.settings();
        settings.camera == Camera::Auto
            && (self.cues.is_live || setup.insists_on(Key::Camera))
            && !settings.reduced_motion
            && (!self.views.is_overhead()
                || settings.clock != ClockStyle::Cells && self.views.panes().len() == 1)
    }

    pub fn direct(&mut self, track: &Track, seconds: f64, generations: f64) {
        self.cues.director.pass(seconds, generations);
        if !self.may_close_in(track) {
            self.cues.director.call_off();
        }
    }

    /// Closes in on a course, if the settings allow that and the course is in sight.
    pub fn begin_shot(&mut self, player: &Player, course: Course) {
        if self.may_close_in(player.shown())
            && let Some(seen) = self.views.close_up_target(course, self.cues.input(player))
        {
            self.cues.director.begin(course.moved(seen - course.to));
        }
    }

    /// Turns the clock's outgoing digits into live cells. Returns whether it made any.
    pub fn release_digits(&mut self, player: &mut Player) -> bool {
        let cells = self.views.take_old_digits();
        let board = &mut player.shown_mut().board;
        // With gliders turned off, nothing may disturb a drawing, so it gets no digits either.
        let is_drawing = board.record.is_drawn && !board.world.policy().enabled;
        let is_released = !cells.is_empty() && !is_drawing && board.world.release(&cells);
        if is_released {
            board.families.clear();
            self.views.ignite(&cells, self.cues.input(player));
        }
        is_released
    }

    /// The colour family of each cell of the user's board, if the picture is showing families.
    pub fn families(&self, player: &Player) -> Option<Vec<u8>> {
        match player.scene() {
            Some(_) => None,
            None => self.views.families(player.own.board.world.universe()?),
        }
    }
}
