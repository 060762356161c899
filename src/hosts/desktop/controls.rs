//! What input and the window's changes of size mean.

use std::time::{Duration, Instant};

use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::prelude::is_quit_requested;

use super::Mode;
use crate::app::dismissal::{Dismissal, Input};
use crate::base::geometry::Size;
use crate::base::limits;
use crate::platform::{Desktop, signals};
use crate::render::camera::Screen;
use crate::ui::input::{InputEvent, InputQueue};

/// How long a size must last to be believed. The first frames report sizes that the window
/// never has, and a board never shrinks.
const STEADY: Duration = Duration::from_millis(200);

/// The window's size, if it has one that makes sense.
fn screen() -> Option<Screen> {
    let ((width, height), density) = (screen_size(), f64::from(dpi_scale()));
    let pixels = limits::picture(Size::new(width as u32, height as u32)).ok()?;
    let density = if (0.25..=16.0).contains(&density) { density } else { 1.0 };
    (pixels.area() > 0).then_some(Screen { pixels, density })
}

pub struct Controls {
    mode: Mode,
    input: InputQueue,
    /// For the window's own input, and for what the system tells besides, whose coordinates differ.
    dismissals: [Dismissal; 2],
    pub opened_at: Instant,
    screen: Option<Screen>,
    resized_at: Instant,
}

impl Controls {
    pub fn new(mode: Mode) -> Self {
        let now = Instant::now();
        Self {
            mode,
            input: InputQueue::new(),
            dismissals: Default::default(),
            opened_at: now,
            screen: None,
            resized_at: now,
        }
    }

    /// Passes on the input that is for playing with, and whether it is a real movement of the
    /// pointer. Returns whether to go on.
    pub fn poll(&mut self, desktop: &Desktop, mut handle: impl FnMut(InputEvent, bool)) -> bool {
        let now = self.opened_at.elapsed();
        if screen() != self.screen {
            (self.screen, self.resized_at) = (screen(), Instant::now());
            self.dismissals[0].unsettle(now);
        }
        for &event in self.input.collect() {
            let input = match event {
                InputEvent::Pointer(place) => Some(Input::Pointer((place / dpi_scale()).into())),
                InputEvent::Up | InputEvent::Pressed { repeated: true, .. } => None,
                _ => Some(Input::Press),
            };
            let is_real = input.is_some_and(|input| self.dismissals[0].is_real(input, now));
            match self.mode {
                Mode::Saver if is_real => return false,
                Mode::Saver | Mode::Hosted => {}
                Mode::Interactive => {
                    handle(event, is_real && matches!(event, InputEvent::Pointer(_)))
                }
            }
        }
        let dismissed = self.mode == Mode::Saver
            && desktop
                .input_elsewhere(now)
                .is_some_and(|input| self.dismissals[1].is_real(input, now));
        !dismissed && !is_quit_requested() && !signals::stop_requested()
    }

    pub fn steady_screen(&self) -> Option<Screen> {
        self.screen.filter(|_| self.resized_at.elapsed() >= STEADY)
    }
}
