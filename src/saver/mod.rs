//! The screensaver as a state machine. A host feeds it [`Event`]s and time, and draws its frames.

mod dismissal;
mod simulation;
#[cfg(test)]
mod tests;
mod tour;
mod view;
mod wardrobe;

use std::time::Duration;

pub use dismissal::{Dismissal, Input};
pub use simulation::{Heritage, Opening, Saved, Simulation};
use tour::Tour;
use view::{Shot, View};

use crate::camera::{Screen, Subject};
use crate::frame::{Easing, Frame};
use crate::settings::Setup;
use crate::theme::TRAIL_GENERATIONS;
use crate::theme::colour::ease;
use crate::world::{Outcome, World};

/// A longer wait than this between frames, or than three frames, is a stall or a sleep.
const STALL_SECONDS: f64 = 0.25;
/// The most cells to step in one frame. A speed beyond the machine's means slows the world
/// and leaves the window responsive.
const CELLS_PER_FRAME: usize = 400_000_000;
const DIMMING_SECONDS: f64 = 20.0;
/// How long cells may go on fading after a pause.
const SETTLING_SECONDS: f64 = 1.5;
const CAPTION_SECONDS: f64 = 12.0;

pub enum Event {
    Reconfigured(Box<Setup>),
    Resized(Screen),
    /// The host draws at most this many frames a second.
    FrameRate(f64),
    /// The local time, in hours since midnight.
    Hour(f32),
    TogglePause,
    /// The user did something, so is there to look.
    Touched,
}

pub struct Saver {
    setup: Setup,
    simulation: Simulation,
    tour: Option<Tour>,
    view: View,
    caption: Option<String>,
    fps: f64,
    /// The part of a generation that is due but not yet run.
    due: f64,
    /// In seconds: since the start, since the last input, and since pausing.
    running_for: f64,
    alone_for: f64,
    paused_for: Option<f64>,
}

impl Saver {
    pub fn new(setup: Setup, screen: Screen, opening: Opening) -> Self {
        let caption = match &opening {
            Opening::Pattern { caption, .. } => caption.clone(),
            _ => None,
        };
        let touring = setup.showcase() && !matches!(opening, Opening::Pattern { .. });
        let mut simulation =
            Simulation::open(opening, &setup, screen.screenful(setup.theme().cell_size));
        simulation.rescale(&setup, |cell_size| screen.screenful(cell_size));
        simulation.world.cover(screen.screenful(simulation.cell_size()));
        let tour = touring.then(|| Tour::new(simulation.world.seed()));
        let world = tour.as_ref().map_or(&simulation.world, |tour| &tour.world);
        let view = View::new(&setup, screen, world, shot(world, &simulation));
        let (fps, due, running_for, alone_for) = (setup.settings.fps, 0.0, 0.0, 0.0);
        Self {
            setup,
            simulation,
            tour,
            view,
            caption,
            fps,
            due,
            running_for,
            alone_for,
            paused_for: None,
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The world on show.
    pub fn world(&self) -> &World {
        self.tour.as_ref().map_or(&self.simulation.world, |tour| &tour.world)
    }

    fn world_mut(&mut self) -> &mut World {
        self.tour.as_mut().map_or(&mut self.simulation.world, |tour| &mut tour.world)
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Reconfigured(setup) => self.reconfigure(*setup),
            Event::Resized(screen) => {
                self.view.screen = screen;
                self.simulation.world.cover(screen.screenful(self.simulation.cell_size()));
                self.view.cut_to(shot(self.world(), &self.simulation));
                self.view.skip_fades();
                self.advance_by(0.0);
            }
            Event::FrameRate(fps) => self.fps = fps,
            Event::Hour(hour) => self.view.wardrobe.set_hour(&self.setup, hour),
            Event::TogglePause => self.paused_for = self.paused_for.xor(Some(0.0)),
            Event::Touched => self.alone_for = 0.0,
        }
    }

    fn reconfigure(&mut self, setup: Setup) {
        let screen = self.view.screen;
        let regrounded = self.simulation.configure(&setup);
        let rescaled = self.simulation.rescale(&setup, |cell_size| screen.screenful(cell_size));
        self.simulation.world.cover(screen.screenful(self.simulation.cell_size()));
        if setup.showcase() != self.setup.showcase() {
            self.tour = setup.showcase().then(|| Tour::new(self.simulation.world.seed()));
            self.view.leave();
        } else if (regrounded || rescaled) && self.tour.is_none() {
            self.view.leave();
        }
        self.view.wardrobe.refit(&setup);
        (self.setup, self.alone_for) = (setup, 0.0);
        self.paused_for = self.paused_for.map(|_| 0.0);
    }

    /// Lets time pass, at the set speed whatever the frame rate. After a stall it carries on as
    /// if one frame had passed.
    pub fn advance(&mut self, elapsed: Duration) {
        let (seconds, frame) = (elapsed.as_secs_f64(), 1.0 / self.fps);
        self.advance_by(if seconds > STALL_SECONDS.max(3.0 * frame) { frame } else { seconds });
    }

    fn advance_by(&mut self, seconds: f64) {
        self.running_for += seconds;
        self.alone_for += seconds;
        self.paused_for = self.paused_for.map(|paused| paused + seconds);
        let running = self.paused_for.is_none() && self.brightness() > 0.0;
        let flowing = if running { seconds } else { 0.0 };
        if self.setup.settings.drift {
            self.simulation.drifted +=
                flowing * if self.setup.settings.reduced_motion { 0.4 } else { 1.0 };
        }
        self.view.wardrobe.advance(&self.setup, seconds, self.simulation.drifted, running);
        if let Some(tour) = &mut self.tour {
            tour.stayed += flowing;
            if tour.is_over(self.setup.settings.showcase_seconds) {
                tour.move_on();
                self.view.leave();
            }
        }
        let world = self.tour.as_ref().map_or(&self.simulation.world, |tour| &tour.world);
        self.view.aim(&self.setup, world, shot(world, &self.simulation), seconds);

        let speed = self.setup.speed();
        let generations = if self.view.is_leaving() { 0.0 } else { flowing * speed };
        self.run(generations);
        let guarded = running && self.setup.settings.flash_guard;
        let easing = Easing {
            seconds: seconds as f32,
            generations: generations as f32,
            speed: speed as f32,
        };
        self.view.ease(easing, guarded);
    }

    fn run(&mut self, generations: f64) {
        // The nudge keeps rounding from putting a generation off to the next frame.
        let steps = (self.due + generations + 1e-3).floor();
        self.due += generations - steps;
        let affordable = (CELLS_PER_FRAME / self.world().weight()).max(1);
        for remaining in (0..(steps as usize).min(affordable) as u32).rev() {
            if self.world_mut().step() == Outcome::StartedAnew {
                return self.view.leave();
            }
            let world = self.tour.as_ref().map_or(&self.simulation.world, |tour| &tour.world);
            self.view.observe(world, remaining);
        }
    }

    /// Runs ahead, and leaves the picture as if it had been showing all along.
    pub fn skip(&mut self, generations: u64, mut progress: impl FnMut()) {
        let watched = generations.min(2 * TRAIL_GENERATIONS as u64);
        for _ in watched..generations {
            self.world_mut().step();
            progress();
        }
        self.view.cut_to(shot(self.world(), &self.simulation));
        let speed = self.setup.speed();
        for generation in 0..=watched {
            let world = self.tour.as_ref().map_or(&self.simulation.world, |tour| &tour.world);
            self.view.skip_fades();
            self.view.aim(&self.setup, world, shot(world, &self.simulation), 1.0 / speed);
            self.view.wardrobe.advance(&self.setup, 1.0 / speed, self.simulation.drifted, false);
            if generation < watched {
                self.run(1.0);
                progress();
            }
            let generations = f32::from(generation < watched);
            let easing = Easing { seconds: 1.0 / speed as f32, generations, speed: speed as f32 };
            self.view.ease(easing, self.setup.settings.flash_guard);
        }
        self.view.skip_fades();
        self.running_for = CAPTION_SECONDS;
    }

    fn brightness(&self) -> f32 {
        let dawn = ease(self.running_for as f32 / 0.8);
        match self.setup.settings.dim_after_minutes * 60.0 {
            0.0 => dawn,
            wait => dawn * (1.0 - ease(((self.alone_for - wait) / DIMMING_SECONDS) as f32)),
        }
    }

    /// Whether the next frame would be the same as the last, so that none need be drawn.
    pub fn is_at_rest(&self) -> bool {
        let dimmed = self.running_for > 1.0 && self.brightness() == 0.0;
        dimmed
            || self.paused_for.is_some_and(|paused| paused > SETTLING_SECONDS)
                && self.view.is_settled()
    }

    pub fn frame(&mut self) -> Frame<'_> {
        self.view.finish_frame();
        self.view.frame(self.brightness())
    }

    /// What is on show, if that has a name, and how strongly to write it.
    pub fn caption(&self) -> Option<(&str, f32)> {
        let (caption, shown_for) = match &self.tour {
            Some(tour) => (&tour.caption, tour.stayed),
            None => (&self.caption, self.running_for),
        };
        let strength = ease(shown_for as f32 - 1.0) * ease((CAPTION_SECONDS - shown_for) as f32);
        caption.as_deref().zip(Some(strength * self.view.presence() * self.brightness()))
    }

    /// The user's own board, even during a tour.
    pub fn save(&self) -> Saved {
        self.simulation.save(&self.setup)
    }

    /// A board that new settings have cut or replaced. The host should keep it.
    pub fn take_replaced(&mut self) -> Option<Saved> {
        self.simulation.take_replaced()
    }
}

fn shot(world: &World, simulation: &Simulation) -> Shot {
    let subject = world.focus().map_or_else(
        || Subject::Board {
            size: world.universe().extent().size(),
            wraps: world.universe().torus().is_some(),
            cell_size: simulation.cell_size(),
        },
        Subject::Area,
    );
    Shot { subject, drifted: simulation.drifted }
}
