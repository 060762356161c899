//! Turns a world into [`Frame`]s: the camera, the fades, the overlays, and a canvas for the world's
//! kind.

mod any_canvas;
mod backdrop;
mod cropping;
mod depths;
mod flat;
mod horizon;
mod input;
mod lenia;
mod noise;
mod orbit;
mod palette_fader;
mod scene3d;
mod starfield;
mod steering;
mod tower;
mod views;
mod volume;

use any_canvas::AnyCanvas;
pub use input::{Appearance, Descent, Perspective, ViewInput};
pub use palette_fader::FadeSpeed;
use palette_fader::PaletteFader;
use steering::Steering;
pub use tower::CALM_TOWER_SPEED;
pub use views::Views;

use crate::base::geometry::{Rect, Size};
use crate::render::camera::{Camera, Screen, Subject};
use crate::render::clock::{ClockInput, Digits, Line};
use crate::render::frame::{
    Bloom, DrawParams, Field, FlashLimits, FlickerGuard, Frame, Overlay, Planes, Spark, Viewport,
};
use crate::render::labels::{CellMapping, Labels};
use crate::render::panes::{Pane, Panes};
use crate::render::theme::Material;
use crate::render::theme::colour::{ease, faded};

const FADE_IN_SECONDS: f32 = 1.6;
const FADE_OUT_SECONDS: f32 = 0.4;
/// When the material changes, the old one fades out and the new one fades in, each in this many
/// seconds.
const MATERIAL_FADE_SECONDS: f32 = 0.3;
/// The opacity of a trail's sharp dots, which are drawn over a blur of the same colour.
const TRAIL_DOTS: f32 = 0.5;

/// The picture on one screen. Its canvas is the part that draws one kind of world.
struct View {
    stage: Stage,
    canvas: Box<dyn AnyCanvas>,
}

/// The parts of a view that do not depend on the kind of world.
struct Stage {
    screen: Screen,
    /// The area that all screens span, in pixels from this screen's corner.
    window: Rect,
    /// The main screen, with its corner in those same pixels.
    main: Pane,
    /// The seconds for which the view has drifted, which time all slow animations.
    drifted: f64,
    /// Whether the user has the tools out, and so needs to see the board from above.
    is_drawing: bool,
    fader: PaletteFader,
    camera: Camera,
    steering: Steering,
    bloom: Bloom,
    material: Material,
    /// How far the material has faded in, from 0 to 1.
    material_presence: f32,
    field: Field,
    guard: FlickerGuard,
    /// The clock drawn in cells.
    digits: Digits,
    /// The clock drawn as text in a corner.
    line: Line,
    labels: Labels,
    torus: Option<Size>,
    overlay: Overlay,
    sparks: Vec<Spark>,
    /// How far the cells have faded in, from 0 to 1.
    presence: f32,
    /// Whether the canvas still shows a replaced world, which is fading out.
    is_fading_out: bool,
}

impl View {
    fn new(panes: &Panes, pane: usize, input: ViewInput) -> Self {
        let screen = panes[pane].screen;
        let subject = any_canvas::subject(input, panes, pane);
        let stage = Stage {
            screen,
            window: panes.area_from(pane),
            main: panes.main_from(pane),
            drifted: input.drifted,
            is_drawing: false,
            fader: PaletteFader::new(input),
            camera: Camera::ideal(subject, input.lattice(), screen, input.drifted),
            steering: Steering::Free,
            bloom: Bloom::default(),
            material: input.look.themes[0].material,
            material_presence: 1.0,
            field: Field::default(),
            guard: FlickerGuard::default(),
            digits: Digits::default(),
            line: Line::default(),
            labels: Labels::default(),
            torus: None,
            overlay: Overlay::default(),
            sparks: Vec::new(),
            presence: 0.0,
            is_fading_out: false,
        };
        let mut view = Self { stage, canvas: any_canvas::new(input) };
        view.aim(input, subject, 0.0, false);
        view
    }

    fn cut_to(&mut self, input: ViewInput, subject: Subject) {
        if !(self.canvas.suits(input) && self.canvas.wipe()) {
            self.canvas = any_canvas::new(input);
        }
        let stage = &mut self.stage;
        stage.material = stage.fader.material(input.look);
        stage.material_presence = 1.0;
        stage.digits.hide(f32::MAX);
        stage.labels = Labels::default();
        stage.steering = Steering::Free;
        stage.camera = Camera::ideal(subject, input.lattice(), stage.screen, input.drifted);
    }

    fn cell_mapping(&self) -> CellMapping {
        let Stage { screen, camera, torus, .. } = self.stage;
        let is_tiled = self.canvas.viewport().tiled;
        CellMapping { screen, projection: camera.projection(screen), torus, is_tiled }
    }

    fn measure_flicker(&mut self) {
        let visible = self.stage.visible();
        self.canvas.measure_flicker(&mut self.stage.guard, visible);
    }

    /// Advances the fades, moves the camera, and updates the canvas to match.
    fn aim(&mut self, input: ViewInput, subject: Subject, seconds: f64, running: bool) {
        let fall = seconds as f32 / FADE_OUT_SECONDS;
        let rise = seconds as f32 / FADE_IN_SECONDS;
        if self.stage.is_fading_out {
            self.stage.presence = (self.stage.presence - fall).max(0.0);
            if self.stage.presence > 0.0 {
                return;
            }
            self.stage.is_fading_out = false;
            self.cut_to(input, subject);
        }
        let stage = &mut self.stage;
        stage.presence = input.visibility.clamp(stage.presence - fall, stage.presence + rise);
        stage.fader.set_shading(input.look, input.shading());
        if !self.canvas.suits(input) {
            // The board's trails carry over into a dive and out of it.
            let mut old = std::mem::replace(&mut self.canvas, any_canvas::new(input));
            if let (Some(old), Some(new)) = (old.cells_mut(), self.canvas.cells_mut()) {
                std::mem::swap(old, new);
            }
        }
        stage.torus = input.content.torus();
        stage.drifted = input.drifted;
        if self.canvas.is_overhead() {
            stage.steer(input, subject, seconds, running);
        } else if input.revealed == Some(0.0) {
            stage.presence = 0.0;
        }
        self.canvas.aim(stage, input, subject, seconds as f32);
    }

    /// Shows the time in cells if that is asked for and possible, and otherwise in a corner.
    fn follow_clock(&mut self, input: Option<ClockInput>, seconds: f32, running: bool) {
        let stage = &mut self.stage;
        let viewport = self.canvas.viewport();
        let has_cells = stage.steering == Steering::Free
            && self.canvas.is_overhead()
            && self.canvas.cells().is_some()
            && viewport != Viewport::default();
        let screen = [stage.camera.corner(stage.screen), stage.camera.sides(stage.screen)]
            .map(|cells| cells.map(|it| it / viewport.dot_cells()));
        let is_in_cells = match input {
            // The canvas still shows the replaced world, so the clock stays as it is.
            _ if stage.is_fading_out => stage.digits.is_shown(),
            Some(input) if input.is_in_cells && has_cells => {
                stage.digits.follow(input, screen, seconds, running)
            }
            _ => false,
        };
        if !is_in_cells {
            stage.digits.hide(seconds);
        }
        stage.line.follow(if is_in_cells { None } else { input }, stage.screen, seconds);
    }
}

impl Stage {
    fn is_settled(&self) -> bool {
        !self.is_fading_out
            && self.presence == 1.0
            && self.material_presence == 1.0
            && !self.fader.is_changing()
            && self.guard.is_idle()
            && self.digits.is_settled()
            && self.line.is_settled()
            && self.labels.is_settled()
    }

    /// The opacity of the cells while they fade in or out, squared for linear blending.
    fn opacity(&self) -> f32 {
        ease(self.presence).powi(2)
    }

    fn palette_version(&self) -> u64 {
        // The clock in cells uses a modified palette, which needs a version number of its own.
        2 * self.fader.version + u64::from(self.digits.is_shown())
    }

    fn visible(&self) -> Rect {
        self.camera.visible(self.screen)
    }

    fn follow_material(&mut self, input: ViewInput, seconds: f32) {
        let wanted = self.fader.material(input.look);
        let step = seconds / MATERIAL_FADE_SECONDS;
        self.material_presence = faded(self.material_presence, wanted == self.material, step);
        if self.material_presence == 0.0 {
            self.material = wanted;
        }
    }

    fn params(&self, viewport: Viewport, limits: FlashLimits) -> DrawParams {
        let [x, y] = self.camera.corner(self.screen).map(|cells| cells / viewport.dot_cells());
        let opacity = self.opacity() * ease(self.material_presence);
        DrawParams {
            corner: [(x - viewport.area.left as f64) as f32, (y - viewport.area.top as f64) as f32],
            scale: (self.camera.scale * viewport.dot_cells()) as f32,
            stretch: viewport.lattice.stretch() as f32,
            squareness: 0.0,
            cell_opacity: limits.cells * opacity,
            trail_opacity: limits.trails * opacity * TRAIL_DOTS,
            brightness: limits.brightness,
            warmest: limits.warmest.round(),
        }
    }

    /// A 2D frame of these per-cell planes, with the stage's glow, material texture and overlay.
    fn frame<'a>(&'a self, planes: Planes<'a>, limits: FlashLimits) -> Frame<'a> {
        let Planes { viewport, light, warmth, shade } = planes;
        let params = self.params(viewport, limits);
        Frame {
            screen: self.screen.pixels,
            dots: viewport.size(),
            light,
            warmth,
            shade,
            bloom: &self.bloom,
            bloom_mapping: params.mapping_of(&self.bloom),
            field: Some(&self.field),
            sparks: &self.sparks,
            ridges: &[],
            detail: None,
            balls: &[],
            overlay: &self.overlay,
            palette: &self.fader.palette,
            palette_version: self.palette_version(),
            params,
        }
    }
}
