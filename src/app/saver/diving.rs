//! Begins and ends the [`Saver`]'s dives: those that the `view` setting asks for, and the user's own.

use super::Saver;
use super::director::Director;
use super::diver::{CLOSEST, Diver, FARTHEST};
use super::track::CAPTION_SECONDS;
use crate::app::settings::NEEDS_LIFE;
use crate::base::text::capitalised;
use crate::render::camera::CameraMove;
use crate::render::theme::Material;
use crate::render::view::Perspective;
use crate::world::depths::{Direction, Dive, Pilot};

/// The seconds for which the `view` setting shows the board before it sinks.
const SURFACE_SECONDS: f64 = 4.0;
/// The pause in the wheel's turning after which it zooms a board that it has come up to.
const REBOUND_SECONDS: f64 = 0.6;

impl Saver {
    pub fn is_diving(&self) -> bool {
        self.shown().diver.is_some()
    }

    /// Whether there is a dive that the user has begun or is steering, and so may want to end.
    pub fn can_surface(&self) -> bool {
        self.shown().diver.as_ref().is_some_and(Diver::is_users)
    }

    /// Dives into the board on show, or hands a steered dive back to its pilot, or else comes up. The
    /// error tells the user why nothing was done.
    pub fn toggle_dive(&mut self) -> Result<(), String> {
        if !self.shown().is_life() {
            return Err(capitalised(NEEDS_LIFE) + ".");
        }
        self.playback.wake();
        let is_paused = self.shown().is_paused();
        match &self.shown().diver {
            Some(diver)
                if diver.is_visit && !diver.is_steered() && diver.flies_paused == is_paused =>
            {
                self.surface()
            }
            Some(_) => {}
            None => {
                self.stage.end_opening(&self.player);
                self.begin_dive(true);
            }
        }
        if let Some(diver) = &mut self.player.shown_mut().diver {
            diver.let_fly();
            diver.flies_paused = is_paused;
        }
        Ok(())
    }

    /// Ends any dive, behind a fade.
    pub fn surface(&mut self) {
        if self.player.shown_mut().diver.take().is_some() {
            self.stage.views.fade_out();
            self.playback.wake();
        }
    }

    /// Starts down from where the camera is, with no cut if the flat view looks as a dive does.
    fn begin_dive(&mut self, is_visit: bool) {
        if self.views().is_fading_out() {
            // The camera is still on the picture that is fading out.
            let (views, input) = self.stage.views_of(&self.player);
            views.skip_fades();
            views.aim(input, 0.0, false);
        }
        let screen = self.panes()[0].screen;
        let camera = self.views().camera();
        let scale = camera.scale / screen.relative_size();
        let is_seamless = self.views().is_overhead()
            && self.player.theme().material == Material::Dots
            && (FARTHEST..=CLOSEST).contains(&scale)
            && camera.scale >= 1.0;
        if !is_seamless {
            self.stage.views.fade_out();
        }
        self.stage.cues.director = Director::default();
        let scale = scale.max(FARTHEST);
        let due = self.player.due;
        let track = self.player.shown_mut();
        let Some(board) = track.board.world.universe() else { return };
        let mut dive = Dive::over(board, camera.centre(), scale);
        dive.fraction = due.max(0.0);
        let pilot = Pilot::new(Direction::Down, track.board.world.seed(), board.generation());
        let mut diver = Diver::new(dive, pilot, scale);
        diver.is_visit = is_visit;
        diver.wait = SURFACE_SECONDS;
        diver.settle(board, self.stage.views.panes());
        track.diver = Some(diver);
    }

    /// Begins or ends a dive, as the settings and the user's tools require.
    pub(super) fn follow_view(&mut self) {
        let track = self.shown();
        let direction = self.settings().direction;
        let is_allowed = track.is_life() && !self.views().is_drawing();
        let is_asked_for = is_allowed && track.view() == Perspective::Depths;
        match &track.diver {
            Some(diver) if diver.is_visit && diver.has_surfaced() => {
                if track.view() == Perspective::Flat {
                    self.stage.cues.rebounds_until = self.playback.running_for + REBOUND_SECONDS;
                    self.player.shown_mut().diver = None;
                }
                self.surface();
            }
            Some(diver) if diver.is_visit && is_allowed => {}
            Some(diver)
                if is_asked_for && diver.pilot.direction == direction && !diver.is_stranded() => {}
            Some(_) => self.surface(),
            None if !is_asked_for => {}
            None if direction == Direction::Up => {
                self.stage.views.fade_out();
                self.stage.cues.opening = None;
                self.player.shown_mut().take_up_dive(self.stage.views.panes());
            }
            None if self.stage.cues.opening.is_none() && !self.views().is_fading_out() => {
                self.begin_dive(false)
            }
            None => {}
        }
    }

    /// Passes a zoom or a drag to the dive. Returns false if it is for the flat view instead.
    pub(super) fn steer_dive(&mut self, pane: usize, movement: CameraMove) -> bool {
        let now = self.playback.running_for;
        if matches!(movement, CameraMove::Zoom(..1.0, _)) && now < self.stage.cues.rebounds_until {
            self.stage.cues.rebounds_until = now + REBOUND_SECONDS;
            return true;
        }
        let Some(diver) = &mut self.player.shown_mut().diver else { return false };
        match movement {
            CameraMove::Fit(_) => self.surface(),
            _ => diver.steer(movement, pane, self.stage.views.panes()),
        }
        true
    }

    /// Moves the dive on. Returns the generations that the board must run, or `None` with no dive.
    pub(super) fn dive_on(&mut self, seconds: f64, is_running: bool) -> Option<f64> {
        let is_present = self.editing.is_some() && !self.playback.is_user_away();
        let seconds = if self.views().is_fading_out() { 0.0 } else { seconds };
        let track = self.player.shown_mut();
        let pace = track.pace();
        let diver = track.diver.as_mut()?;
        if is_running && !is_present && diver.is_steered() {
            diver.let_fly();
        }
        if diver.is_moving() {
            self.playback.still_for = 0.0;
        }
        diver.follow_caption(is_present && self.playback.alone_for < CAPTION_SECONDS, seconds);
        Some(diver.pass(seconds, is_running, track.board.world.universe()?, pace) as f64)
    }

    /// Runs on until the picture shows what its view is about, for a still or a thumbnail.
    pub fn pose(&mut self) {
        const STEP: f64 = 0.1;
        const LONGEST: usize = 1_000;
        self.follow_view();
        if !self.is_diving() {
            return;
        }
        let is_posed =
            |diver: &Diver| diver.pilot.direction == Direction::Up || diver.dive.shows_windows();
        for _ in 0..LONGEST {
            if self.shown().is_paused() || self.shown().diver.as_ref().is_none_or(is_posed) {
                break;
            }
            self.advance_by(STEP);
        }
        self.stage.views.skip_fades();
        self.move_on(0.0, 0.0);
        self.stage.views.skip_fades();
    }
}
