//! Everything between a world and its [`Frame`].

mod any_canvas;
mod input;
mod palette_fader;
mod steering;
mod view3d;
mod views;

use any_canvas::AnyCanvas;
pub use input::{Appearance, ViewInput};
pub use palette_fader::FadeSpeed;
use palette_fader::PaletteFader;
use steering::Steering;
pub use view3d::CALM_TOWER_SPEED;
pub use views::Views;

use crate::base::geometry::Size;
use crate::render::camera::{Camera, Projection, Screen, Subject};
use crate::render::clock::{ClockInput, Digits, Line};
use crate::render::frame::{
    Bloom, Brush, Canvas, DrawParams, Easing, Field, FieldInput, FlickerGuard, Frame, Ground,
    Overlay, Planes, Reveal, Viewport,
};
use crate::render::labels::{CellMapping, Labels};
use crate::render::theme::colour::{ease, mix};
use crate::render::theme::{Material, Palette, Shading};
use crate::world::Content;

const FADE_IN_SECONDS: f32 = 1.6;
const FADE_OUT_SECONDS: f32 = 0.4;
/// One material gives way to another by a dip of this many seconds each way.
const DIP_SECONDS: f32 = 0.3;
/// Dots with fewer pixels than this are too small to differ as stars.
const SMALLEST_STAR: f32 = 2.0;
/// Trails are dots over a blur of the same colour; this is the dots' share.
const TRAIL_DOTS: f32 = 0.5;
/// How much flashes with each cell of Lenia, whose bell and glow are wider than its flesh.
const LENIA_COVERAGE: f32 = 1.6;

struct View {
    screen: Screen,
    palette_fader: PaletteFader,
    camera: Camera,
    steering: Steering,
    canvas: AnyCanvas,
    bloom: Bloom,
    /// The material on show, and how far it has faded in.
    material: (Material, f32),
    /// What is drawn from the field, if anything, and what that is made for.
    brush: Option<Brush>,
    field: Field,
    dot_pixels: f32,
    drifted: f64,
    guard: FlickerGuard,
    /// The clock in cells, and in a corner.
    digits: Digits,
    line: Line,
    labels: Labels,
    /// The size of the board, if that is a torus.
    torus: Option<Size>,
    overlay: Overlay,
    /// How far the cells have faded in.
    presence: f32,
    /// Whether the canvas holds a world that is gone, while that fades out.
    is_fading_out: bool,
}

impl View {
    fn new(screen: Screen, input: ViewInput, subject: Subject) -> Self {
        let mut view = Self {
            screen,
            palette_fader: PaletteFader::new(input.look, input.shading(), input.drifted),
            camera: Camera::ideal(subject, input.lattice(), screen, input.drifted),
            steering: Steering::Free,
            canvas: AnyCanvas::new(input),
            bloom: Bloom::default(),
            material: (input.look.themes[0].material, 1.0),
            brush: None,
            field: Field::default(),
            dot_pixels: 1.0,
            drifted: input.drifted,
            guard: FlickerGuard::default(),
            digits: Digits::default(),
            line: Line::default(),
            labels: Labels::default(),
            torus: None,
            overlay: Overlay::default(),
            presence: 0.0,
            is_fading_out: false,
        };
        view.aim(input, subject, 0.0, false);
        view
    }

    fn fade_out(&mut self) {
        self.is_fading_out = true;
    }

    fn is_settled(&self) -> bool {
        !self.is_fading_out
            && (self.presence, self.material.1) == (1.0, 1.0)
            && !self.palette_fader.is_changing()
            && self.guard.is_idle()
            && self.digits.is_settled()
            && self.line.is_settled()
            && self.labels.is_settled()
    }

    fn presence(&self) -> f32 {
        ease(self.presence)
    }

    fn cut_to(&mut self, input: ViewInput, subject: Subject) {
        self.material = (self.palette_fader.material(input.look), 1.0);
        self.canvas.cut_to(input);
        self.digits.hide(f32::MAX);
        self.labels.clear();
        self.steering = Steering::Free;
        self.camera = Camera::ideal(subject, input.lattice(), self.screen, input.drifted);
    }

    fn projection(&self) -> Projection {
        self.camera.projection(self.screen)
    }

    fn layout(&self) -> CellMapping {
        let projection = self.projection();
        let is_tiled = self.canvas.viewport().tiled;
        CellMapping { screen: self.screen, projection, torus: self.torus, is_tiled }
    }

    fn refresh(&mut self, content: Content) {
        if !self.is_fading_out {
            self.canvas.refresh(content, self.palette_fader.palette().0);
            self.measure_flicker();
        }
    }

    fn measure_flicker(&mut self) {
        let viewport = self.canvas.viewport();
        let visible = self.camera.visible(self.screen);
        match &self.canvas {
            AnyCanvas::Cells(canvas) => {
                let goals = canvas.goals();
                self.guard.measure(|dot| goals.get(dot).map_or(0, |it| *it), viewport, visible)
            }
            AnyCanvas::Lenia(canvas) => {
                self.guard.measure(|dot| canvas.goal(dot), viewport, visible)
            }
            // It has another measure.
            AnyCanvas::ThreeD(_) => {}
        }
    }

    fn skip_fades(&mut self) {
        self.presence = if self.is_fading_out { 0.0 } else { 1.0 };
    }

    /// Moves the camera, and the canvas under it.
    fn aim(&mut self, input: ViewInput, subject: Subject, seconds: f64, running: bool) {
        if self.is_fading_out {
            self.presence = (self.presence - seconds as f32 / FADE_OUT_SECONDS).max(0.0);
            if self.presence > 0.0 {
                return;
            }
            self.is_fading_out = false;
            self.cut_to(input, subject);
        }
        self.presence = input.visibility.clamp(
            self.presence - seconds as f32 / FADE_OUT_SECONDS,
            self.presence + seconds as f32 / FADE_IN_SECONDS,
        );
        self.palette_fader.set_shading(input.look, input.shading());
        if !self.canvas.suits(input) {
            self.canvas = AnyCanvas::new(input);
        }
        if self.canvas.is_3d() {
            if input.revealed == Some(0.0) {
                self.presence = 0.0;
            }
            return;
        }
        self.torus = input.content.torus();
        self.steer(input, subject, seconds, running);
        if let (AnyCanvas::Lenia(canvas), Content::Lenia(board)) = (&mut self.canvas, input.content)
        {
            let tiled = matches!(subject, Subject::Cover { wraps: true, .. });
            let visible = self.camera.visible(self.screen);
            let (palette, _) = self.palette_fader.palette();
            canvas.move_to(board, visible, tiled, palette);
            self.brush = Some(Brush::Lenia);
        } else {
            self.follow_material(input, seconds as f32);
            self.move_cells(input, subject);
        }
    }

    fn move_cells(&mut self, input: ViewInput, subject: Subject) {
        let (Some(canvas), Content::Flat { universe, .. }) =
            (self.canvas.cells_mut(), input.content)
        else {
            return;
        };
        let (tiled, smallest_dot) = match subject {
            Subject::Board { wraps, .. } => (wraps && self.camera.scale >= 1.0, 1.0),
            _ => (false, self.screen.density.max(1.0)),
        };
        let visible = self.camera.visible(self.screen);
        let shading = input.shading();
        let viewport = canvas.viewport().following(
            visible,
            self.camera.scale / smallest_dot,
            (tiled, self.camera.lattice),
            self.steering == Steering::Free,
        );
        self.dot_pixels = (self.camera.scale * viewport.dot_cells()) as f32;
        self.brush = Brush::of(self.material.0, viewport.lattice, self.dot_pixels);
        // A pattern that is looked at closely should be seen as it is.
        let is_field = matches!(subject, Subject::Board { .. }) && self.dot_pixels >= SMALLEST_STAR;
        canvas
            .set_stars(is_field && self.material.0 == Material::Dots && shading != Shading::Dying);
        // The canvas stays that of the wide view, so that the glow keeps its size.
        if let Some(close_up) = input.close_up.filter(|_| self.steering == Steering::Free) {
            self.camera = self.camera.closed_in(close_up, self.screen);
        }
        canvas.reveal = input.revealed.map(|share| Reveal { visible, share });
        let is_new = canvas.viewport() == Viewport::default();
        canvas.move_to(viewport, universe, shading == Shading::Lineage);
        if is_new {
            canvas.restore_families(universe, input.families);
        }
    }

    fn follow_material(&mut self, input: ViewInput, seconds: f32) {
        let wanted = self.palette_fader.material(input.look);
        let (shown, presence) = self.material;
        self.material =
            match presence + seconds / DIP_SECONDS * if wanted == shown { 1.0 } else { -1.0 } {
                ..=0.0 => (wanted, 0.0),
                presence => (shown, presence.min(1.0)),
            };
        self.drifted = input.drifted;
    }

    /// Where the digits cannot be in cells, the corner has the time.
    fn follow_clock(&mut self, input: Option<ClockInput>, seconds: f32, running: bool) {
        let viewport = self.canvas.viewport();
        let has_cells = self.steering == Steering::Free
            && self.canvas.cells().is_some()
            && viewport != Viewport::default();
        let screen = [self.camera.corner(self.screen), self.camera.sides(self.screen)]
            .map(|cells| cells.map(|it| it / viewport.dot_cells()));
        let is_in_cells = match input {
            // The canvas is that of a world that is gone.
            _ if self.is_fading_out => self.digits.is_shown(),
            Some(input) if input.is_in_cells && has_cells => {
                self.digits.follow(input, screen, seconds, running)
            }
            _ => false,
        };
        if !is_in_cells {
            self.digits.hide(seconds);
        }
        self.line.follow(input.filter(|_| !is_in_cells), self.screen, seconds);
    }

    fn observe(&mut self, content: Content, remaining: u32) {
        self.canvas.observe(content, self.palette_fader.palette().0, remaining);
        if remaining == 0 {
            self.refit(content);
            self.measure_flicker();
        }
    }

    fn ease(&mut self, easing: Easing, input: ViewInput, guarded: bool) {
        let material = self.material.0;
        let (palette, _) = self.palette_fader.palette();
        let coverage = match &mut self.canvas {
            AnyCanvas::ThreeD(view3d) => {
                view3d.ease(easing, input, palette, guarded);
                self.guard.judge(view3d.scene.coverage());
                view3d.restlessness(easing.speed)
            }
            AnyCanvas::Lenia(canvas) => {
                canvas.ease(easing, input.due as f32);
                LENIA_COVERAGE
            }
            AnyCanvas::Cells(canvas) => {
                canvas
                    .ease(Easing { speed: easing.speed / material.viscosity(), ..easing }, palette);
                let shape = if self.brush == Some(Brush::Hexagons) {
                    1.0
                } else {
                    material.coverage(palette.roundness)
                };
                mix(shape, shape.max(1.0), self.params(1.0).solidity())
            }
        };
        self.guard.advance(easing.seconds, if guarded { coverage } else { 0.0 });
    }

    /// The work that only a frame which is drawn needs.
    fn finish_frame(&mut self, brightness: f32) {
        let (palette, _) = self.palette_fader.palette();
        let mut limits = self.guard.limits(palette);
        let presence = self.presence().powi(2);
        let ground = Ground {
            palette,
            screen: self.screen.pixels,
            brightness: limits.brightness * brightness,
        };
        let layout = self.layout();
        self.overlay.clear();
        self.labels.draw(&mut self.overlay, layout, ground, presence);
        self.line.draw(&mut self.overlay, ground);
        let warmest = limits.warmest as u8;
        let (planes, palette) = match &mut self.canvas {
            AnyCanvas::ThreeD(view3d) => {
                limits.brightness *= brightness;
                return view3d.pose(self.screen.pixels, palette, limits, presence);
            }
            AnyCanvas::Lenia(canvas) => {
                canvas.draw(palette, warmest, &mut self.field);
                (canvas.planes(), palette)
            }
            AnyCanvas::Cells(canvas) => {
                if self.digits.is_shown() {
                    let board = canvas.planes(self.palette_fader.shading());
                    self.digits.lay_over(board, self.palette_fader.palette(), self.material.0);
                }
                let (planes, palette) = picture(canvas, &self.palette_fader, &self.digits);
                if let Some(brush) = self.brush {
                    let dot_pixels = self.dot_pixels;
                    let time = self.drifted;
                    self.field
                        .update(planes, FieldInput { brush, dot_pixels, palette, warmest, time });
                }
                (planes, palette)
            }
        };
        self.bloom.update(planes, palette, limits.trails * presence);
    }

    fn params(&self, brightness: f32) -> DrawParams {
        let viewport: Viewport = self.canvas.viewport();
        let [x, y] = self.camera.corner(self.screen).map(|cells| cells / viewport.dot_cells());
        let limits = self.guard.limits(self.palette_fader.palette().0);
        let presence = self.presence().powi(2) * ease(self.material.1);
        DrawParams {
            corner: [(x - viewport.area.left as f64) as f32, (y - viewport.area.top as f64) as f32],
            scale: (self.camera.scale * viewport.dot_cells()) as f32,
            stretch: viewport.lattice.stretch() as f32,
            cell_opacity: limits.cells * presence,
            trail_opacity: limits.trails * presence * TRAIL_DOTS,
            brightness: limits.brightness * brightness,
            warmest: limits.warmest.round(),
        }
    }

    fn frame(&self, brightness: f32) -> Frame<'_> {
        let (palette, version) = self.palette_fader.palette();
        let overlay = &self.overlay;
        let params = self.params(brightness);
        // The clock's cells have a palette of their own.
        let palette_version = 2 * version + u64::from(self.digits.is_shown());
        let (Planes { viewport, light, warmth, shade }, palette) = match &self.canvas {
            AnyCanvas::ThreeD(view3d) => {
                let frame = view3d.scene.frame((palette, palette_version), params.brightness);
                return Frame { overlay, ..frame };
            }
            AnyCanvas::Lenia(canvas) => (canvas.planes(), palette),
            AnyCanvas::Cells(canvas) => picture(canvas, &self.palette_fader, &self.digits),
        };
        Frame {
            screen: self.screen.pixels,
            dots: viewport.size(),
            light,
            warmth,
            shade,
            bloom: &self.bloom,
            field: self.brush.and(Some(&self.field)),
            balls: &[],
            overlay,
            palette,
            palette_version,
            params,
        }
    }
}

/// The board's planes and palette, with the clock's cells if they show.
fn picture<'a>(
    canvas: &'a Canvas,
    palette_fader: &'a PaletteFader,
    digits: &'a Digits,
) -> (Planes<'a>, &'a Palette) {
    match digits.palette().filter(|_| digits.is_shown()) {
        Some(palette) => (digits.planes(canvas.viewport()), palette),
        None => (canvas.planes(palette_fader.shading()), palette_fader.palette().0),
    }
}
