//! Everything between a world and its [`Frame`].

mod palette_fader;
mod view3d;

use palette_fader::PaletteFader;
use view3d::View3d;

use crate::app::settings::Setup;
use crate::automata::engine::Cells;
use crate::render::camera::{Camera, CameraMove, Projection, Screen, Subject};
use crate::render::frame::{Bloom, Canvas, DrawParams, Easing, FlickerGuard, Frame, Viewport};
use crate::render::theme::Shading;
use crate::render::theme::colour::{ease, mix};
use crate::world::flat::FlatWorld;
use crate::world::volume::VolumeWorld;

const FADE_IN_SECONDS: f32 = 1.6;
const FADE_OUT_SECONDS: f32 = 0.4;
/// Trails are dots over a smoke of the same colour; this is the dots' share.
const TRAIL_DOTS: f32 = 0.5;

pub struct View {
    pub screen: Screen,
    pub palette_fader: PaletteFader,
    camera: Camera,
    /// Whether the user has the camera, so that it neither drifts nor follows.
    held: bool,
    canvas: Canvas,
    /// In place of the flat picture.
    view3d: Option<View3d>,
    bloom: Bloom,
    guard: FlickerGuard,
    /// How far the cells have faded in.
    presence: f32,
    /// Whether the canvas holds a world that is gone, while that fades out.
    leaving: bool,
}

fn shading(setup: &Setup, world: &FlatWorld, shot: Shot) -> Shading {
    if world.universe().layers() > 1 && shot.volume.is_none() {
        Shading::Dying
    } else if setup.themes().iter().any(|theme| theme.families.is_some()) {
        Shading::Lineage
    } else {
        Shading::Plain
    }
}

/// What the camera should make of a world, and how long it has drifted.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub subject: Subject,
    pub drifted: f64,
    /// The part of a generation that is due but not yet run.
    pub due: f64,
    /// What to show instead of the flat world, or else whether to show that as a tower.
    pub volume: Option<&'a VolumeWorld>,
    pub tower: bool,
}

impl View {
    pub fn new(setup: &Setup, screen: Screen, world: &FlatWorld, shot: Shot) -> Self {
        let mut view = Self {
            screen,
            palette_fader: PaletteFader::new(setup, shading(setup, world, shot), shot.drifted),
            camera: Camera::ideal(shot.subject, screen, shot.drifted),
            held: false,
            canvas: Canvas::default(),
            view3d: None,
            bloom: Bloom::default(),
            guard: FlickerGuard::default(),
            presence: 0.0,
            leaving: false,
        };
        view.aim(setup, world, shot, 0.0, false);
        view
    }

    /// Fades out what is shown; [`Self::aim`] then takes up whatever world it is given.
    pub fn leave(&mut self) {
        self.leaving = true;
    }

    pub fn is_leaving(&self) -> bool {
        self.leaving
    }

    pub fn is_settled(&self) -> bool {
        !self.leaving
            && self.presence == 1.0
            && !self.palette_fader.is_changing()
            && self.guard.is_idle()
    }

    pub fn presence(&self) -> f32 {
        ease(self.presence)
    }

    /// Takes up a world at once, with no fade and no glide.
    pub fn cut_to(&mut self, shot: Shot) {
        self.canvas.wipe();
        (self.held, self.view3d) = (false, None);
        self.camera = Camera::ideal(shot.subject, self.screen, shot.drifted);
    }

    pub fn projection(&self) -> Projection {
        self.camera.projection(self.screen)
    }

    pub fn hold(&mut self) {
        self.held = true;
    }

    /// Gives the camera back, behind a fade.
    pub fn let_go(&mut self) {
        self.leaving |= self.held && self.view3d.is_none();
    }

    pub fn look(&mut self, look: CameraMove, world: &FlatWorld, shot: Shot) {
        if let Some(view3d) = &mut self.view3d {
            return view3d.look(look, self.screen.pixels);
        }
        let extent = world.universe().extent();
        let whole = Camera::ideal(Subject::Area(extent), self.screen, 0.0);
        match (look, shot.subject) {
            (CameraMove::Zoom(factor, pixel), subject) => {
                let farthest = match subject {
                    // A torus repeats only while a dot is a cell.
                    Subject::Board { wraps: true, .. } => 1.0,
                    _ => (whole.scale / 4.0).min(0.25),
                };
                self.camera.zoom(factor, pixel, self.screen, farthest);
            }
            (CameraMove::Pan(pixels), _) => self.camera.pan(pixels),
            (CameraMove::Fit, Subject::Board { size, spread, .. }) if size == spread => {
                self.camera = Camera::ideal(shot.subject, self.screen, 0.0);
            }
            (CameraMove::Fit, _) => self.camera = whole,
        }
        self.held = true;
    }

    /// Takes in an edit.
    pub fn refresh(&mut self, world: &FlatWorld) {
        if !self.leaving {
            match &mut self.view3d {
                Some(view3d) => view3d.refresh(world),
                None => self.canvas.refresh(world.universe()),
            }
        }
    }

    pub fn skip_fades(&mut self) {
        self.presence = if self.leaving { 0.0 } else { 1.0 };
    }

    /// Moves the camera, and the canvas under it. It glides only while the world is `running`.
    pub fn aim(
        &mut self,
        setup: &Setup,
        world: &FlatWorld,
        shot: Shot,
        seconds: f64,
        running: bool,
    ) {
        if self.leaving {
            self.presence = (self.presence - seconds as f32 / FADE_OUT_SECONDS).max(0.0);
            if self.presence > 0.0 {
                return;
            }
            self.leaving = false;
            self.cut_to(shot);
        }
        self.presence = (self.presence + seconds as f32 / FADE_IN_SECONDS).min(1.0);
        let shading = shading(setup, world, shot);
        self.palette_fader.set_shading(setup, shading);
        self.view3d = self.view3d.take().or_else(|| View3d::new(world, shot));
        if self.view3d.is_some() {
            return;
        }
        let ideal = Camera::ideal(shot.subject, self.screen, shot.drifted);
        match shot.subject {
            _ if self.held => {}
            Subject::Board { .. } => self.camera = ideal,
            Subject::Area(_) if !running => {}
            // Keep up with fast ships, and go gently with slow ones.
            Subject::Area(_) => {
                self.camera.approach(ideal, seconds * (setup.speed(false) / 15.0).max(0.3))
            }
        }
        let (tiled, smallest_dot) = match shot.subject {
            Subject::Board { wraps, .. } => (wraps && self.camera.scale >= 1.0, 1.0),
            Subject::Area(_) => (false, self.screen.density.max(1.0)),
        };
        let visible = self.camera.visible(self.screen);
        let viewport = self.canvas.viewport().following(
            visible,
            self.camera.scale / smallest_dot,
            tiled,
            !self.held,
        );
        self.canvas.move_to(viewport, world.universe(), shading == Shading::Lineage);
    }

    /// Takes in a generation, after which `remaining` more will come before the next frame.
    pub fn observe(&mut self, world: &FlatWorld, remaining: u32) {
        if let Some(view3d) = &mut self.view3d {
            return view3d.observe(world);
        }
        self.canvas.observe(world.universe(), remaining, false);
        if remaining == 0 {
            self.guard.measure(&self.canvas, self.camera.visible(self.screen));
        }
    }

    pub fn ease(&mut self, easing: Easing, shot: Shot, guarded: bool) {
        if let Some(view3d) = &mut self.view3d {
            view3d.ease(easing, shot, guarded);
            self.guard.judge(view3d.scene.coverage());
            return self.guard.advance(
                easing.seconds,
                if guarded { view3d.restlessness(easing.speed) } else { 0.0 },
            );
        }
        self.canvas.ease(easing);
        // More than the dot itself, since its glow flickers with it.
        let shape = mix(0.95, 0.7, self.palette_fader.palette().0.roundness);
        let coverage = mix(shape, 1.0, self.params(1.0).solidity());
        self.guard.advance(easing.seconds, if guarded { coverage } else { 0.0 });
    }

    /// The work that only a frame which is drawn needs.
    pub fn finish_frame(&mut self, brightness: f32) {
        let (palette, _) = self.palette_fader.palette();
        let (mut limits, presence) = (self.guard.limits(palette), self.presence().powi(2));
        if let Some(view3d) = &mut self.view3d {
            limits.brightness *= brightness;
            return view3d.pose(self.screen.pixels, palette, limits, presence);
        }
        let opacity = limits.trails * presence;
        self.bloom.update(
            &self.canvas,
            self.canvas.shade(self.palette_fader.shading()),
            palette,
            opacity,
        );
    }

    fn params(&self, brightness: f32) -> DrawParams {
        let viewport: Viewport = self.canvas.viewport();
        let [x, y] = self.camera.corner(self.screen).map(|cells| cells / viewport.dot_cells());
        let limits = self.guard.limits(self.palette_fader.palette().0);
        let presence = self.presence().powi(2);
        DrawParams {
            corner: [(x - viewport.area.left as f64) as f32, (y - viewport.area.top as f64) as f32],
            scale: (self.camera.scale * viewport.dot_cells()) as f32,
            cell_opacity: limits.cells * presence,
            trail_opacity: limits.trails * presence * TRAIL_DOTS,
            brightness: limits.brightness * brightness,
            warmest: limits.warmest.round(),
        }
    }

    pub fn frame(&self, brightness: f32) -> Frame<'_> {
        let (palette, palette_version) = self.palette_fader.palette();
        if let Some(view3d) = &self.view3d {
            return view3d
                .scene
                .frame((palette, palette_version), self.params(brightness).brightness);
        }
        Frame {
            screen: self.screen.pixels,
            dots: self.canvas.viewport().size(),
            light: self.canvas.light(),
            warmth: self.canvas.warmth(),
            shade: self.canvas.shade(self.palette_fader.shading()),
            bloom: &self.bloom,
            balls: &[],
            palette,
            palette_version,
            params: self.params(brightness),
        }
    }
}
