//! The screensaver as a state machine. A host feeds it [`Event`]s and time, and draws its frames.

mod playing;
#[cfg(test)]
mod tests;
mod tour;

use std::time::Duration;

pub use playing::FLAT_ONLY;
use playing::Player;
use tour::Tour;

use crate::app::editor::Editor;
use crate::app::settings::Setup;
use crate::app::simulation::{BoardSource, Picked, Saved, Simulation};
use crate::render::camera::Subject;
use crate::render::frame::{Easing, Frame};
use crate::render::panes::{Pane, Panes};
use crate::render::theme::TRAIL_GENERATIONS;
use crate::render::theme::colour::ease;
use crate::render::view::{Shot, View};
use crate::world::flat::{FlatWorld, Outcome};
use crate::world::volume::VolumeWorld;

/// A longer wait than this between frames, or than three frames, is a stall or a sleep.
const STALL_SECONDS: f64 = 0.25;
/// The most cells to step in one frame. A speed beyond the machine's means slows the world
/// and leaves the window responsive.
const CELLS_PER_FRAME: usize = 400_000_000;
const DIMMING_SECONDS: f64 = 20.0;
/// How long cells may go on fading after a pause.
const SETTLING_SECONDS: f64 = 1.5;
/// Changes of size that come this soon after one another all start from the same board.
const BROWSING_SECONDS: f64 = 30.0;
const CAPTION_SECONDS: f64 = 12.0;

pub enum Event {
    Reconfigured(Box<Setup>, Option<Picked>),
    Resized(Panes),
    /// The host draws at most this many frames a second.
    FrameRate(f64),
    /// The local time, in hours since midnight.
    Hour(f32),
    /// This display has a user who may play with it.
    Attended,
    TogglePause,
    /// The user did something, so is there to look.
    Touched,
}

pub struct Saver {
    setup: Setup,
    simulation: Simulation,
    tour: Option<Tour>,
    player: Option<Player>,
    /// The board before a change of size cut it, and until when it is kept at hand.
    uncut: Option<(Saved, f64)>,
    panes: Panes,
    /// One for each pane.
    views: Vec<View>,
    /// With the time at which it came up.
    caption: Option<(String, f64)>,
    fps: f64,
    /// The part of a generation that is due but not yet run.
    due: f64,
    /// In seconds: since the start, since the last input, and since pausing.
    running_for: f64,
    alone_for: f64,
    paused_for: Option<f64>,
}

impl Saver {
    pub fn new(setup: Setup, panes: Panes, source: BoardSource) -> Self {
        let caption = source.caption();
        let touring = setup.showcase() && !source.is_exhibit();
        let simulation = Simulation::open(source, &setup, panes.screenful(setup.theme().cell_size));
        let mut saver = Self {
            tour: touring.then(|| Tour::new(simulation.world.seed())),
            fps: setup.settings.fps,
            setup,
            player: None,
            uncut: None,
            simulation,
            panes,
            views: Vec::new(),
            caption: caption.zip(Some(0.0)),
            due: 0.0,
            running_for: 0.0,
            alone_for: 0.0,
            paused_for: None,
        };
        saver.simulation.fit(&saver.setup, &saver.panes);
        saver.make_views();
        saver
    }

    fn make_views(&mut self) {
        let view = |(index, pane): (usize, &Pane)| {
            View::new(&self.setup, pane.screen, self.world(), self.shot(index))
        };
        self.views = self.panes.iter().enumerate().map(view).collect();
    }

    fn shot(&self, pane: usize) -> Shot<'_> {
        let (universe, cell_size) = (self.world().universe(), self.simulation.cell_size());
        let board = || Subject::Board {
            size: universe.extent().size(),
            wraps: universe.torus().is_some(),
            cell_size,
            spread: self.panes.screenful(cell_size),
            part: self.panes.part(pane, cell_size),
        };
        Shot {
            subject: self.world().focus().map_or_else(board, Subject::Area),
            drifted: self.simulation.drifted,
            due: self.due,
            volume: self.volume(),
            tower: self.setup.settings.tower,
        }
    }

    /// Does something to every view, with what a view needs to know.
    fn each_view(&mut self, mut work: impl FnMut(&mut View, &Setup, &FlatWorld, Shot)) {
        let mut views = std::mem::take(&mut self.views);
        for (index, view) in views.iter_mut().enumerate() {
            work(view, &self.setup, self.world(), self.shot(index));
        }
        self.views = views;
    }

    fn fade_out(&mut self) {
        self.views.iter_mut().for_each(View::leave);
    }

    pub fn panes(&self) -> &Panes {
        &self.panes
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The world on show.
    pub fn world(&self) -> &FlatWorld {
        self.tour.as_ref().map_or(&self.simulation.world, |tour| &tour.world)
    }

    /// The volume, if that is on show.
    pub fn volume(&self) -> Option<&VolumeWorld> {
        self.simulation.deep().filter(|_| self.tour.is_none())
    }

    /// Whether the picture has three dimensions.
    pub fn is_3d(&self) -> bool {
        self.volume().is_some() || self.setup.settings.tower
    }

    /// Generations a second.
    pub fn speed(&self) -> f64 {
        self.setup.speed(self.is_3d())
    }

    /// A setting that does not apply to what is on show.
    pub fn objection(&self) -> Option<&'static str> {
        self.simulation.objection(&self.setup)
    }

    fn step(&mut self) -> Outcome {
        if let Some(tour) = &mut self.tour {
            return tour.world.step();
        }
        if let Some(player) = &mut self.player {
            player.editor.timeline.note(&self.simulation, &self.setup);
        }
        self.simulation.step()
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Reconfigured(setup, picked) => self.reconfigure(*setup, picked),
            Event::Resized(panes) => {
                self.panes = panes;
                self.lose_bearings();
                self.simulation.fit(&self.setup, &self.panes);
                self.views.truncate(self.panes.len());
                if self.views.len() < self.panes.len() {
                    self.make_views();
                }
                self.views
                    .iter_mut()
                    .zip(self.panes.iter())
                    .for_each(|(view, pane)| view.screen = pane.screen);
                self.each_view(|view, _, _, shot| view.cut_to(shot));
                self.views.iter_mut().for_each(View::skip_fades);
                self.stir();
                self.advance_by(0.0);
            }
            Event::FrameRate(fps) => self.fps = fps,
            Event::Hour(hour) => {
                self.each_view(|view, setup, _, _| view.palette_fader.set_hour(setup, hour))
            }
            Event::Attended => self.player = Some(Player::default()),
            Event::TogglePause => self.paused_for = self.paused_for.xor(Some(0.0)),
            Event::Touched => self.alone_for = 0.0,
        }
    }

    fn reconfigure(&mut self, setup: Setup, picked: Option<Picked>) {
        let (was_3d, sizes) =
            (self.is_3d(), |it: &Setup| (it.theme().cell_size, it.settings.volume_size));
        let mut replaced = setup.settings.tower != self.setup.settings.tower;
        let is_resized = sizes(&setup) != sizes(&self.setup);
        if let (Some((uncut, _)), true) = (&self.uncut, is_resized) {
            self.simulation.reopen(BoardSource::Resume(uncut.clone().into()), &setup, &self.panes);
            replaced |= self.tour.is_none();
        }
        let is_other =
            self.simulation.configure(&setup, picked) | self.simulation.fit(&setup, &self.panes);
        if is_resized {
            let uncut =
                self.uncut.take().map(|it| it.0).or_else(|| self.simulation.replaced().cloned());
            self.uncut = uncut.zip(Some(self.running_for + BROWSING_SECONDS));
        }
        // Someone who picks a rule or edges wants to see them.
        let tours =
            setup.showcase() && picked.is_none() && (self.tour.is_some() || !self.setup.showcase());
        if tours != self.tour.is_some() {
            (self.tour, replaced) = (tours.then(|| Tour::new(self.simulation.world.seed())), true);
        }
        self.views.iter_mut().for_each(|view| view.palette_fader.refit(&setup));
        self.setup = setup;
        self.lose_bearings();
        if replaced || is_other && !tours {
            self.show_another_world();
        }
        if was_3d != self.is_3d() {
            // Undoing would reach a board that is out of sight.
            self.player.iter_mut().for_each(|player| player.editor = Editor::default());
        }
        self.stir();
    }

    /// The user has changed the picture, which may have been at rest.
    fn stir(&mut self) {
        (self.alone_for, self.paused_for) = (0.0, self.paused_for.map(|_| 0.0));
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
        self.notice_absence();
        self.uncut.take_if(|(_, until)| self.running_for > *until);
        let running = self.paused_for.is_none() && self.brightness() > 0.0;
        let flowing = if running { seconds } else { 0.0 };
        if self.setup.settings.drift {
            self.simulation.drifted +=
                flowing * if self.setup.settings.reduced_motion { 0.4 } else { 1.0 };
        }
        if let Some(tour) = &mut self.tour {
            tour.stayed += flowing;
            if tour.is_over(self.setup.settings.showcase_seconds) {
                tour.move_on();
                self.show_another_world();
            }
        }
        self.show(seconds, flowing * self.speed(), running);
    }

    /// Moves the views on by `seconds`, and the world by `generations`.
    fn show(&mut self, seconds: f64, generations: f64, rotating: bool) {
        self.each_view(|view, setup, world, shot| {
            view.palette_fader.advance(setup, seconds, shot.drifted, rotating);
            view.aim(setup, world, shot, seconds, generations > 0.0);
        });
        let generations = if self.views[0].is_leaving() { 0.0 } else { generations };
        self.run(generations);
        let guarded = generations > 0.0 && self.setup.settings.flash_guard;
        let speed = self.speed().max(self.briskness()) as f32;
        let easing = Easing { seconds: seconds as f32, generations: generations as f32, speed };
        self.each_view(|view, _, _, shot| view.ease(easing, shot, guarded));
    }

    fn run(&mut self, generations: f64) {
        // The nudge keeps rounding from putting a generation off to the next frame.
        let steps = (self.due + generations + 1e-3).floor();
        self.due += generations - steps;
        // A volume's launches cost far more than its cells.
        let weight = self
            .volume()
            .map_or(self.world().weight(), |it| 100 * it.volume.extent().cells().max(1 << 16));
        let affordable = (CELLS_PER_FRAME / weight).max(1);
        for remaining in (0..(steps as usize).min(affordable) as u32).rev() {
            if self.step() == Outcome::StartedAnew {
                return self.fade_out();
            }
            self.each_view(|view, _, world, _| view.observe(world, remaining));
        }
        if steps > 0.0 {
            self.take_census();
        }
    }

    /// Runs ahead, and leaves the picture as if it had been showing all along.
    pub fn skip(&mut self, generations: u64, mut progress: impl FnMut()) {
        let watched = generations.min(2 * TRAIL_GENERATIONS as u64);
        for _ in watched..generations {
            self.step();
            progress();
        }
        self.each_view(|view, _, _, shot| view.cut_to(shot));
        for _ in 0..watched {
            self.views.iter_mut().for_each(View::skip_fades);
            self.show(1.0 / self.speed(), 1.0, false);
            progress();
        }
        self.views.iter_mut().for_each(View::skip_fades);
        self.show(1e-6, 0.0, false);
        self.views.iter_mut().for_each(View::skip_fades);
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
                && self.views[0].is_settled()
    }

    /// What to draw on one of the panes.
    pub fn frame(&mut self, pane: usize) -> Frame<'_> {
        let brightness = self.brightness();
        self.views[pane].finish_frame(brightness);
        self.views[pane].frame(brightness)
    }

    /// What is on show, if that has a name, and how strongly to write it.
    pub fn caption(&self) -> Option<(&str, f32)> {
        let (caption, shown_for) = match &self.tour {
            Some(tour) => (tour.caption.as_ref()?, tour.stayed),
            None => self.caption.as_ref().map(|(text, since)| (text, self.running_for - since))?,
        };
        let strength = ease(shown_for as f32 - 1.0) * ease((CAPTION_SECONDS - shown_for) as f32);
        Some((caption, strength * self.views[0].presence() * self.brightness()))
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
