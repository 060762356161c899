//! The frame loop: how time passes through the parts of the [`Saver`].

use std::time::Duration;

use jiff::ZonedDateTime;

use super::director::Director;
use super::guide::Audience;
use super::track::CAPTION_SECONDS;
use super::{Conditions, Saver, Tick};
use crate::app::settings::{Camera, Key};
use crate::render::frame::Easing;
use crate::render::view::FadeSpeed;
use crate::world::{Course, Outcome};

/// The most cells to step in one frame. If the speed is too high for the machine, the world slows
/// down and the window stays responsive.
const CELLS_PER_FRAME: usize = 400_000_000;
/// The camera begins no close-up until the user has been idle for this many seconds.
const IDLE_SECONDS: f64 = 30.0;

impl Saver {
    /// One turn of the frame loop. Every host calls this, draws if told to, and waits. `elapsed` is
    /// the time since the last tick.
    pub fn tick(&mut self, elapsed: Duration, conditions: Conditions) -> Tick {
        let is_fit_to_hold = self.stage.cues.opening.is_none() && self.caption().is_none();
        let settings = self.player.shown().setup.settings();
        let fps = self.playback.begin_tick(elapsed, conditions, settings, is_fit_to_hold);
        if conditions.is_seen {
            self.advance(elapsed);
        }
        let at_rest = self.is_at_rest().then(|| self.brightness());
        self.playback.end_tick(fps, conditions, at_rest)
    }

    /// Whether the next frame would be the same as the last.
    pub fn is_at_rest(&self) -> bool {
        let is_dark = self.playback.has_faded_in() && self.brightness() == 0.0;
        let is_still = self.is_stopped() && self.playback.is_long_stopped();
        is_dark || is_still && self.views().is_settled() && !self.guide.surveyor.is_busy()
    }

    fn is_stopped(&self) -> bool {
        self.shown().is_paused() || self.playback.is_held
    }

    /// Takes the local time. Returns whether the clock on screen has just become out of date.
    pub fn set_time(&mut self, now: ZonedDateTime) -> bool {
        let setup = &self.player.shown().setup;
        let hour = f32::from(now.hour()) + f32::from(now.minute()) / 60.0;
        self.stage.views.set_hour(&setup.appearance, hour);
        self.stage.cues.clock.set(now, setup.settings())
    }

    /// Advances the saver by `elapsed`. The board's speed does not depend on the frame rate.
    pub fn advance(&mut self, elapsed: Duration) {
        self.advance_by(self.playback.frame_seconds(elapsed));
    }

    pub(super) fn advance_by(&mut self, seconds: f64) {
        self.playback.pass(seconds, self.is_stopped());
        self.notice_absence();
        let is_running = !self.is_stopped() && self.brightness() > 0.0;
        let running = if is_running { seconds } else { 0.0 };
        let before = self.player.showing();
        self.player.pass(seconds, running, self.stage.views.panes());
        let after = self.player.showing();
        if before != after {
            let speed = if before.cut == after.cut { FadeSpeed::Slowest } else { FadeSpeed::Slow };
            self.show_change(before, speed);
        }
        if self.stage.cues.clock.update(self.player.shown().setup.settings(), is_running) {
            self.playback.drawn_at_rest = None;
        }
        let hurried = self.stage.open_further(&self.player, running);
        self.follow_view();
        let generations = self.dive_on(seconds, is_running);
        let generations = generations.unwrap_or(running * self.stage.speed(self.shown()));
        self.stage.direct(self.player.shown(), running, generations);
        self.move_on(seconds, generations + hurried);
        self.run_guide(seconds, running > 0.0);
    }

    /// If there is no user or they are idle, lets the camera drift and ships be launched again.
    pub(super) fn notice_absence(&mut self) {
        if self.editing.is_none() {
            self.player.shown_mut().board.record.is_paused = false;
        } else if !self.playback.is_user_away() || self.shown().is_paused() {
            return;
        }
        if self.stage.views.release() {
            self.stage.cues.director = Director::default();
        }
        let own = &mut self.player.own;
        if own.board.world.is_drawn_on() {
            self.player.kept.extend(own.board.resume_launches(&own.setup));
            self.mark_timeline();
        }
    }

    /// Moves the views on by `seconds`, and the world by `generations`.
    pub(super) fn move_on(&mut self, seconds: f64, generations: f64) {
        let is_still = generations == 0.0 && self.is_stopped();
        let (views, mut input) = self.stage.views_of(&self.player);
        if is_still {
            input.visibility = 1.0;
        }
        views.aim(input, seconds, generations > 0.0);
        if self.stage.release_digits(&mut self.player) {
            self.mark_timeline();
        }
        let generations = if self.views().is_fading_out() { 0.0 } else { generations };
        self.run(generations);
        self.player.shown_mut().settle_dive(self.stage.views.panes());

        let mut speed = self.stage.speed(self.shown()).max(self.shown().least_easing_speed());
        let mut changes_fast = generations > 0.0 || self.is_diving() && !self.is_stopped();
        if let Some(editing) = &self.editing {
            speed = speed.max(editing.least_easing_speed(self.playback.running_for));
            changes_fast |= editing.is_repeating(self.playback.running_for);
        }
        let is_guarded = changes_fast && self.settings().flash_guard;
        let easing = Easing {
            seconds: seconds as f32,
            generations: generations as f32,
            speed: speed as f32,
        };
        let (views, input) = self.stage.views_of(&self.player);
        views.ease(easing, input, is_guarded);
    }

    fn run(&mut self, generations: f64) {
        let affordable = (CELLS_PER_FRAME / self.world().weight()).max(1);
        let steps = self.player.take_steps(generations).min(affordable);
        for remaining in (0..steps as u32).rev() {
            match self.step() {
                Outcome::Aimed(course) if self.stage.cues.director.wants(course) => {
                    self.begin_shot(course)
                }
                Outcome::Continued | Outcome::Aimed(_) => {}
                Outcome::StartedAnew => {
                    self.player.shown_mut().diver = None;
                    self.stage.begin(self.player.shown(), true);
                    self.guide.forget();
                    return self.stage.views.fade_out();
                }
            }
            let (views, input) = self.stage.views_of(&self.player);
            views.observe(input, remaining);
        }
        if let Some(editing) = &mut self.editing
            && steps > 0
        {
            editing.note_stats(self.player.shown().board.world.stats());
        }
    }

    fn step(&mut self) -> Outcome {
        let track = self.player.shown_mut();
        if let (Some(editing), None) = (&mut self.editing, &track.scene) {
            editing.editor.timeline.note(&track.board.world);
        }
        let outcome = track.board.step();
        if self.stage.cues.is_live {
            self.guide.surveyor.note_step(&mut track.board);
        }
        outcome
    }

    fn begin_shot(&mut self, course: Course) {
        if self.editing.is_none() || self.playback.alone_for >= IDLE_SECONDS {
            self.stage.begin_shot(&self.player, course);
        }
    }

    /// Advances the census and its labels. With `may_feature`, it may highlight a rare object.
    fn run_guide(&mut self, seconds: f64, may_feature: bool) {
        let audience = match self.editing {
            None => Audience::Nobody,
            Some(_) if self.playback.is_user_away() => Audience::Away,
            Some(_) => Audience::Present,
        };
        self.guide.survey(self.player.shown_mut(), &self.stage, audience);
        self.guide.labelling.pass(seconds);
        if may_feature
            && self.caption().is_none()
            && let Some(course) = self.guide.feature_rarity(self.player.shown(), &self.stage)
        {
            self.begin_shot(course);
        }
        // The picture is still blending in from the previous generation, so the labels lag too.
        let part = if self.is_stopped() { 0.0 } else { self.player.due - 1.0 };
        let markers = self.guide.markers(self.player.shown(), &self.stage, part);
        self.stage.views.follow_markers(markers, seconds as f32);
    }

    /// Runs ahead, and leaves the picture as if it had been showing all along.
    pub fn skip(&mut self, generations: u64, mut progress: impl FnMut()) {
        self.stage.cues.opening = None;
        self.stage.cues.skipped += generations as f64 / self.shown().speed();
        let watched = generations.min(2 * self.views().trail_length().max(64.0) as u64);
        for _ in watched..generations {
            self.step();
            progress();
        }
        let (views, input) = self.stage.views_of(&self.player);
        views.cut_to(input);
        for _ in 0..watched {
            self.stage.views.skip_fades();
            self.move_on(1.0 / self.shown().speed(), 1.0);
            progress();
        }
        self.stage.views.skip_fades();
        self.move_on(1e-6, 0.0);
        self.stage.views.skip_fades();
        self.playback.running_for = CAPTION_SECONDS;
        self.player.own.caption = None;
        self.stage.cues.clock.update(self.player.shown().setup.settings(), true);
        let (views, input) = self.stage.views_of(&self.player);
        views.show_clock(input);
        self.guide.forget();
        self.run_guide(0.0, true);
        let markers = self.guide.markers(self.player.shown(), &self.stage, self.player.due - 1.0);
        self.stage.views.follow_markers(markers, f32::MAX);
        if self.shown().setup.insists_on(Key::Camera) && self.settings().camera == Camera::Auto {
            self.stage.cues.director = Director::eager();
        }
    }
}
