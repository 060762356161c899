//! The time of day: what the clock says, and the digits that it lets go.

use jiff::ZonedDateTime;

use super::Saver;
use super::running::input;
use super::show::Show;
use crate::app::settings::{ClockStyle, Settings};
use crate::render::clock::ClockInput;

#[derive(Default)]
pub struct Clock {
    /// As the host last told it.
    pub now: Option<ZonedDateTime>,
    /// What is on show, and what would be now.
    text: String,
    due: String,
    /// In seconds since 1970. It stands still with the picture, until the text changes.
    shown_time: f64,
}

impl Clock {
    pub fn input(&self, settings: &Settings, show: &Show) -> Option<ClockInput<'_>> {
        let board = show.shown();
        let is_in_cells = settings.clock == ClockStyle::Cells
            && !board.world.is_pattern()
            && !board.world.is_drawn_on();
        let input = ClockInput { text: &self.text, is_in_cells, time: self.shown_time };
        (!self.text.is_empty()).then_some(input)
    }

    fn is_stale(&mut self, settings: &Settings) -> bool {
        let now = self.now.as_ref().filter(|_| settings.clock != ClockStyle::Off);
        if now.is_none_or(|now| settings.clock_format.write(now, &mut self.due).is_err()) {
            self.due.clear();
        }
        self.due != self.text
    }
}

impl Saver {
    /// Takes the local time. Returns whether the clock has just come to say something else.
    pub fn set_time(&mut self, now: ZonedDateTime) -> bool {
        let setup = self.show.setup(&self.setup);
        let clock = &mut self.staging.clock;
        self.views.set_hour(setup.look(), f32::from(now.hour()) + f32::from(now.minute()) / 60.0);
        let second = |time: &ZonedDateTime| time.timestamp().as_second();
        let is_another = clock.now.as_ref().map(second) != Some(second(&now));
        clock.now = Some(now);
        is_another && clock.is_stale(&setup.settings)
    }

    pub(super) fn read_clock(&mut self, is_running: bool) {
        let clock = &mut self.staging.clock;
        let is_stale = clock.is_stale(&self.show.setup(&self.setup).settings);
        if is_stale {
            clock.text.clone_from(&clock.due);
            self.drawn_at_rest = None;
        }
        if let Some(now) = clock.now.as_ref().filter(|_| is_running || is_stale) {
            clock.shown_time = now.timestamp().as_millisecond() as f64 / 1_000.0;
        }
    }

    /// Makes live cells of the digits that have just changed.
    pub(super) fn release_digits(&mut self) {
        let cells = self.views.take_old_digits();
        let board = self.show.shown_mut();
        // With no gliders to come, a drawing stays one for good.
        let is_drawing = board.record.is_drawn && !board.world.policy().enabled;
        if cells.is_empty() || is_drawing {
            return;
        }
        if board.world.flat_mut().is_some_and(|it| it.release(&cells)) {
            board.families.clear();
            self.views.ignite(&cells, input!(self));
            if let Some(editing) = &mut self.editing {
                editing.editor.timeline.mark();
            }
        }
    }
}
