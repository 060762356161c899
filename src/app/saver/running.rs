//! Lets time pass for the world on show, and for its views.

use std::time::Duration;

use super::clock::Clock;
use super::director::Director;
use super::opening::Opening;
use super::show::Show;
use super::{CAPTION_SECONDS, Saver};
use crate::app::settings::{Camera, ClockStyle, Setup};
use crate::render::frame::Easing;
use crate::render::view::{CALM_TOWER_SPEED, FadeSpeed, ViewInput};
use crate::world::{Course, Outcome};

/// The most cells to step in one frame. A speed beyond the machine's means slows the world
/// and leaves the window responsive.
const CELLS_PER_FRAME: usize = 400_000_000;
/// Generations a second at which nothing can flash, so that a restless rule keeps its colours.
const RESTLESS_SPEED: f64 = 5.0;
/// The camera begins no shot until the user has been idle for this many seconds.
const IDLE_SECONDS: f64 = 30.0;

/// What a view is shown besides the cells.
#[derive(Default)]
pub struct Staging {
    /// Whether someone watches from the start, so that a new soup has an [`Opening`].
    pub is_live: bool,
    pub opening: Option<Opening>,
    pub director: Director,
    pub clock: Clock,
}

impl Staging {
    pub fn is_hurrying(&self) -> bool {
        matches!(self.opening, Some(Opening::Hurrying(_)))
    }
}

/// `due` is the part of a generation that is due but not yet run.
pub fn view_input<'a>(
    show: &'a Show,
    user: &'a Setup,
    staging: &'a Staging,
    due: f64,
) -> ViewInput<'a> {
    let shown = show.shown();
    let setup = show.setup(user);
    let leaving = show.playing().map_or(1.0, |it| it.visibility());
    ViewInput {
        content: shown.world.content(),
        is_centred: shown.world.flat().is_some_and(|it| it.is_centred()),
        look: setup.look(),
        families: &shown.families,
        cell_size: shown.cell_size(),
        flat_speed: setup.speed(false),
        drifted: shown.record.drifted,
        due,
        visibility: shown.world.fading(due).unwrap_or(1.0).min(leaving),
        revealed: staging.opening.map(Opening::revealed),
        close_up: staging.director.close_up(),
        clock: staging.clock.input(&setup.settings, show),
    }
}

/// The view's input, borrowing only the fields that it needs.
macro_rules! input {
    ($saver:expr) => {
        $crate::app::saver::running::view_input(
            &$saver.show,
            &$saver.setup,
            &$saver.staging,
            $saver.playback.due,
        )
    };
}
pub(super) use input;

impl Saver {
    /// Generations a second. A theme's speed gives way where it would dim the picture.
    pub fn speed(&self) -> f64 {
        let setup = self.shown_setup();
        let speed = setup.speed(self.is_3d());
        match self.world() {
            _ if setup.chosen_speed().is_some() || !setup.settings.flash_guard => speed,
            world if setup.settings.tower && world.flat().is_some() => {
                speed.min(CALM_TOWER_SPEED.into())
            }
            world if world.is_restless() => speed.min(RESTLESS_SPEED),
            _ => speed,
        }
    }

    /// The same, in slow motion during a shot unless the user has set it.
    fn speed_now(&self) -> f64 {
        let setup = self.shown_setup();
        let users =
            if self.show.is_playing() { setup.overrides.speed } else { setup.chosen_speed() };
        if users.is_some() { self.speed() } else { self.staging.director.slowed(self.speed()) }
    }

    /// Lets time pass, at the set speed whatever the frame rate.
    pub fn advance(&mut self, elapsed: Duration) {
        self.advance_by(self.playback.frame_seconds(elapsed));
    }

    pub(super) fn advance_by(&mut self, seconds: f64) {
        self.playback.pass(seconds);
        self.notice_absence();
        let running = !self.playback.is_stopped() && self.brightness() > 0.0;
        let flowing = if running { seconds } else { 0.0 };
        if self.show.watch(flowing, &self.setup) {
            self.views.set_look(
                self.show.setup(&self.setup).look(),
                self.show.themes.index(),
                FadeSpeed::Slowest,
            );
        }
        self.watch_scene(seconds, flowing);
        if self.replace_if_settled() {
            self.show_another_world();
        }
        self.read_clock(running);
        let hurried = self.open_further(flowing);
        let generations = flowing * self.speed_now();
        self.staging.director.pass(flowing, generations);
        if !self.may_close_in() {
            self.staging.director.call_off();
        }
        self.move_on(seconds, generations + hurried);
        self.run_guide(seconds, flowing);
    }

    /// Returns the generations to hurry by.
    fn open_further(&mut self, seconds: f64) -> f64 {
        if self.is_paused() {
            self.end_opening();
        }
        let Some(opening) = self.staging.opening.filter(|_| !self.views.is_fading_out()) else {
            return 0.0;
        };
        let hurried;
        (self.staging.opening, hurried) = opening.after(seconds, self.show.world());
        hurried
    }

    /// Shows all cells at once, for a user who wants to work on them.
    pub(super) fn end_opening(&mut self) {
        if self.staging.opening.take().is_some() {
            self.views.aim(input!(self), 0.0, false);
            self.views.refresh(input!(self));
        }
    }

    /// For a world that has just come on show, or started anew.
    pub(super) fn stage(&mut self, is_restart: bool) {
        self.staging.director = Director::default();
        self.guide.forget();
        let is_seen_to_start = self.staging.is_live && !self.is_paused();
        self.staging.opening =
            Opening::of(self.show.world(), is_restart).filter(|_| is_seen_to_start);
    }

    fn may_close_in(&self) -> bool {
        let setup = self.shown_setup();
        setup.settings.camera == Camera::Auto
            && (self.staging.is_live || setup.asks_for_camera)
            && !setup.settings.reduced_motion
            && setup.settings.clock != ClockStyle::Cells
            && self.panes().len() == 1
    }

    pub(super) fn begin_shot(&mut self, course: Course) {
        let is_idle = self.editing.is_none() || self.playback.alone_for >= IDLE_SECONDS;
        if is_idle
            && self.may_close_in()
            && let Some(seen) = self.views.close_up_target(course.to, input!(self))
        {
            self.staging.director.begin(course.moved(seen - course.to));
        }
    }

    /// Moves the views on by `seconds`, and the world by `generations`.
    pub(super) fn move_on(&mut self, seconds: f64, generations: f64) {
        let mut input = input!(self);
        if generations == 0.0 && self.playback.is_stopped() {
            input.visibility = 1.0;
        }
        self.views.aim(input, seconds, generations > 0.0);
        self.release_digits();
        let generations = if self.views.is_fading_out() { 0.0 } else { generations };
        self.run(generations);
        let editing = self.editing.as_ref();
        let now = self.playback.running_for;
        let changes_fast = generations > 0.0 || editing.is_some_and(|it| it.is_repeating(now));
        // Each phase of a slow pattern is held for a while, and not blended into the next.
        let crisp =
            if self.world().is_pattern() { (3.0 * self.speed()).min(RESTLESS_SPEED) } else { 0.0 };
        let speed =
            self.speed_now().max(crisp).max(editing.map_or(0.0, |it| it.least_speed(now))) as f32;
        let easing = Easing { seconds: seconds as f32, generations: generations as f32, speed };
        let is_guarded = changes_fast && self.shown_setup().settings.flash_guard;
        self.views.ease(easing, input!(self), is_guarded);
    }

    fn run(&mut self, generations: f64) {
        let affordable = (CELLS_PER_FRAME / self.world().weight()).max(1);
        let steps = self.playback.take_steps(generations).min(affordable);
        for remaining in (0..steps as u32).rev() {
            match self.step() {
                Outcome::Aimed(course) if self.staging.director.wants(course) => {
                    self.begin_shot(course)
                }
                Outcome::Continued | Outcome::Aimed(_) => {}
                Outcome::StartedAnew => {
                    self.stage(true);
                    return self.views.fade_out();
                }
            }
            self.views.observe(input!(self), remaining);
        }
        if let Some(editing) = self.editing.as_mut().filter(|_| steps > 0) {
            editing.note_stats(self.show.world().stats());
        }
    }

    fn step(&mut self) -> Outcome {
        if let Some(editing) = self.editing.as_mut().filter(|_| !self.show.is_playing()) {
            editing.editor.timeline.note(self.show.world());
        }
        let board = self.show.shown_mut();
        let outcome = board.step();
        if self.staging.is_live {
            self.guide.watch.note_step(board);
        }
        outcome
    }

    /// Runs ahead, and leaves the picture as if it had been showing all along.
    pub fn skip(&mut self, generations: u64, mut progress: impl FnMut()) {
        self.staging.opening = None;
        let watched = generations.min(2 * self.views.trail_length().max(64.0) as u64);
        for _ in watched..generations {
            self.step();
            progress();
        }
        self.views.cut_to(input!(self));
        for _ in 0..watched {
            self.views.skip_fades();
            self.move_on(1.0 / self.speed(), 1.0);
            progress();
        }
        self.views.skip_fades();
        self.move_on(1e-6, 0.0);
        self.views.skip_fades();
        self.playback.running_for = CAPTION_SECONDS;
        self.read_clock(true);
        self.views.show_clock(input!(self));
        self.show_labels();
        if self.shown_setup().asks_for_camera {
            self.staging.director = Director::eager();
        }
    }
}
