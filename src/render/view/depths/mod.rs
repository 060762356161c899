//! The picture of a [`Dive`](crate::world::depths::Dive).
//!
//! Two levels are on show at most. One is drawn as dots, like any board. Until the level below is
//! large enough for dots, its cells are drawn as a detail. [`Crossfade`] says how these blend.

mod blur;
mod crossfade;
mod density;
mod detail;
mod dots;
mod glow;
mod inking;
mod lens;
mod softening;
mod strobe;
mod weights;

use crossfade::Crossfade;
use detail::DetailPainter;
use dots::Dots;
use glow::Glow;
use lens::Lens;

use super::backdrop::Backdrop;
use super::flat::FlatCanvas;
use super::{AnyCanvas, Descent, Stage, Steering, ViewInput};
use crate::base::geometry::Point;
use crate::render::camera::{Camera, Subject};
use crate::render::frame::{
    DrawParams, Easing, FlashLimits, Frame, PARTS, Planes, SAFE_SWING, Viewport,
};
use crate::render::theme::colour::{ease, mix};
use crate::render::theme::{Material, Palette};
use crate::world::Content;
use crate::world::depths::Tiling;
use crate::world::depths::metapixel::{PERIOD, TILE, TILE_HEIGHT, WINDOW};

/// The backdrop's texels along the screen's shorter side.
const TEXELS: f32 = 96.0;
/// The time constant, in seconds, with which the flat view's glow takes the size of a dive's.
const GLOW_SECONDS: f64 = 2.0;
/// The time constant with which windows come into focus when the camera stops.
const SOFTENING_SECONDS: f32 = 0.2;
/// The time over which the zoom is averaged for the flash guard, which counts flashes a second. One
/// notch of the wheel is fast, but too brief to flash.
const SWEEP_SECONDS: f32 = 1.0;
/// The speeds at the screen's edge, in cells a second, between which the flash guard fades trails.
const SWEEPING: [f32; 2] = [1.5, 3.0];

#[derive(Default)]
pub struct Depths {
    /// The lens on the deepest level, and that level's tiles unless it is the board.
    lens: Option<Lens>,
    tiling: Option<Tiling>,
    /// The share by which the picture has lately grown or shrunk in a second.
    recent_growth: f32,
    dots: Dots,
    detail: DetailPainter,
    glow: Glow,
    backdrop: Backdrop,
}

impl Depths {
    /// The lenses on the deepest level and on the one above it.
    fn lenses(&self) -> [Option<Lens>; 2] {
        let origin = self.tiling.as_ref().map(|it| it.origin);
        [self.lens, self.lens.zip(origin).map(|(lens, origin)| lens.above(origin))]
    }

    /// `None` on the board.
    fn crossfade(&self) -> Option<Crossfade> {
        self.tiling.as_ref().and(self.lens).map(|lens| Crossfade(lens.octave()))
    }

    /// The level whose dots are on show, as a number of levels above the deepest, and their opacity.
    fn dotted(&self) -> (usize, f32) {
        match self.crossfade() {
            Some(crossfade) if crossfade.dots() == 0.0 => (1, crossfade.parents()),
            Some(crossfade) => (0, crossfade.dots()),
            None => (0, 1.0),
        }
    }

    fn follow(&mut self, stage: &mut Stage, input: ViewInput, descent: Descent, seconds: f64) {
        let Descent { dive, speed, .. } = descent;
        let lens = Lens::new(descent, stage.main, stage.screen.pixels);
        if self.lens.replace(lens).is_none() && dive.is_at_board() && self.has_covered_board() {
            self.glow.texel = self.dots.board.viewport().grain as f64 * lens.scale / lens.unit;
        }
        self.glow.texel += (glow::TEXEL - self.glow.texel) * (seconds / GLOW_SECONDS).min(1.0);
        self.detail.prepare(&dive.atlas, lens);
        let state = dive.level(0);
        match &state {
            Some(state) => self.detail.strobe.follow(state, dive.scale.log2(), speed, seconds),
            None => stage.camera = Camera::with_corner(lens.corner(), lens.scale, stage.screen),
        }
        self.tiling = state.map(|it| it.tiling);
        self.dots.follow(dive, self.lenses(), stage, input);
    }

    fn has_covered_board(&self) -> bool {
        self.dots.board.viewport() != Viewport::default()
    }
}

/// Adds a level's dots to a frame. Large ones take the shape and the place of their tiles' windows.
fn with_dots<'a>(frame: Frame<'a>, planes: Planes<'a>, lens: Lens, usual: DrawParams) -> Frame<'a> {
    let Planes { viewport, light, warmth, shade } = planes;
    let squareness = Crossfade(lens.octave() - TILE_HEIGHT as f32).squareness();
    let off_centre = WINDOW.centre() - Point::new(TILE / 2, TILE / 2);
    let first = [(viewport.area.left, off_centre.x), (viewport.area.top, off_centre.y)]
        .map(|(edge, cells)| edge as f64 + f64::from(squareness) * cells as f64 / TILE as f64);
    let mapping = lens.mapping(first, 1.0);
    let params =
        DrawParams { corner: mapping.corner, scale: mapping.scales[1], squareness, ..usual };
    Frame { dots: viewport.size(), light, warmth, shade, params, ..frame }
}

/// Fades trails until they cannot flash. They are fields of dots, which a zoom sweeps past each pixel.
fn with_calm_trails(params: DrawParams, lens: Lens, growth: f32, palette: &Palette) -> DrawParams {
    let speed = growth * lens.visible().width() as f32 / 2.0;
    let calm = ease((speed - SWEEPING[0]) / (SWEEPING[1] - SWEEPING[0]));
    let safe = params.trail_opacity.min(SAFE_SWING / palette.trail_swing);
    DrawParams { trail_opacity: mix(params.trail_opacity, safe, calm), ..params }
}

impl AnyCanvas for Depths {
    fn suits(&self, input: ViewInput) -> bool {
        input.descent.is_some()
    }

    fn aim(&mut self, stage: &mut Stage, input: ViewInput, _: Subject, _: f32) {
        stage.material = Material::Dots;
        stage.material_presence = 1.0;
        stage.steering = Steering::Held;
        if let (None, Some(descent)) = (self.lens, input.descent) {
            self.follow(stage, input, descent, 0.0);
        }
    }

    fn refresh(&mut self, content: Content, palette: &Palette) {
        if self.has_covered_board() {
            self.dots.board.refresh(content, palette);
        }
    }

    fn observe(&mut self, content: Content, palette: &Palette, remaining: u32) {
        if self.has_covered_board() {
            self.dots.board.observe(content, palette, remaining);
        }
    }

    fn ease(&mut self, stage: &mut Stage, easing: Easing, input: ViewInput, guarded: bool) -> f32 {
        let Some(descent) = input.descent else { return 0.0 };
        if stage.is_fading_out {
            return 0.0;
        }
        self.follow(stage, input, descent, easing.seconds.into());
        let growth = if guarded { descent.growth as f32 } else { 0.0 };
        let share = (easing.seconds / SOFTENING_SECONDS).min(1.0);
        self.detail.growth = mix(self.detail.growth, growth, share);
        let share = (easing.seconds / SWEEP_SECONDS).min(1.0);
        self.recent_growth = mix(self.recent_growth, growth, share);
        let (dotted, opacity) = self.dotted();
        // A window lights up early in a generation, and its dot must keep in step.
        let briskness = [1.0, 1.0 + self.crossfade().map_or(0.0, Crossfade::squareness)];
        let mut coverage = 0.0;
        stage.guard.judge([0.0; PARTS * PARTS]);
        for (above, lens) in self.lenses().into_iter().enumerate() {
            let (Some(lens), Some(cells)) = (lens, self.dots.of_mut(above, descent.dive)) else {
                continue;
            };
            let speed = (descent.speed / f64::from(PERIOD).powi(above as i32)) as f32;
            let easing = Easing {
                generations: speed * easing.seconds,
                speed: speed * briskness[above],
                ..easing
            };
            let covered = cells.ease(stage, easing, input, guarded);
            if above == dotted && opacity > 0.0 {
                let pivot = Point::new(lens.pivot[0] as i64, lens.pivot[1] as i64);
                cells.measure_zooming(&mut stage.guard, lens.visible(), self.recent_growth, pivot);
                coverage = covered;
            }
        }
        coverage
    }

    fn frame<'a>(&'a mut self, stage: &'a mut Stage, limits: FlashLimits) -> Frame<'a> {
        stage.show_stars(limits.brightness);
        let lenses = self.lenses();
        let crossfade = self.crossfade();
        let (dotted, opacity) = self.dotted();
        let growth = self.detail.growth;
        let Self { tiling, dots, detail, glow, backdrop, .. } = self;
        let planes = |above| dots.of(above).planes(stage.fader.shading);
        backdrop.clear(stage.screen.pixels, TEXELS, 1.0);
        let detail = match (tiling.as_ref().zip(lenses[0]), crossfade) {
            (Some(level), Some(crossfade)) if crossfade.detail() > 0.0 => {
                Some(detail.paint(level, planes(1), (stage, limits), backdrop))
            }
            _ => None,
        };
        let glows = crossfade.map_or([1.0, 0.0], |it| [it.dots(), it.parents_glow()]);
        for (above, (lens, strength)) in lenses.into_iter().zip(glows).enumerate() {
            if let Some(lens) = lens {
                let strength = strength * limits.trails * stage.opacity();
                glow.add((planes(above), lens), &stage.fader.palette, strength, backdrop);
            }
        }
        backdrop.bloom.pack(1.0);
        let frame = Frame { detail, ..backdrop.frame(stage, limits) };
        match lenses[dotted] {
            Some(lens) if opacity > 0.0 => {
                let planes = planes(dotted);
                let limits = FlashLimits {
                    cells: limits.cells * opacity,
                    trails: limits.trails * opacity,
                    ..limits
                };
                let params = stage.params(planes.viewport, limits);
                let params = with_calm_trails(params, lens, growth, &stage.fader.palette);
                with_dots(frame, planes, lens, params)
            }
            _ => frame,
        }
    }

    fn is_overhead(&self) -> bool {
        false
    }

    fn cells(&self) -> Option<&FlatCanvas> {
        Some(&self.dots.board)
    }

    fn cells_mut(&mut self) -> Option<&mut FlatCanvas> {
        Some(&mut self.dots.board)
    }
}
