//! The picture of a Lenia board, interpolated between generations. A creature is drawn as *flesh*
//! (the cells' values) in a *bell* (a glassy outline), with a *wake* (a trail).

mod texels;
mod water;

use texels::Texels;
use water::Water;

use super::{AnyCanvas, Stage, ViewInput};
use crate::automata::lenia::LeniaBoard;
use crate::base::geometry::{Point, Rect, Size};
use crate::base::simd::vectorized;
use crate::render::camera::Subject;
use crate::render::frame::{Easing, Field, FlashLimits, FlickerGuard, Frame, Planes, Viewport};
use crate::render::lattice::Lattice;
use crate::render::theme::Palette;
use crate::render::theme::colour::{Rgb, unit};
use crate::world::Content;

/// The area that flashes when a cell changes, in cells. Outline and glow make it more than 1.
const COVERAGE: f32 = 1.6;
/// The margin round a board that does not repeat, in cells, which leaves room for its glow.
const GLOW_MARGIN: i64 = 64;
/// The warmth (the input to the glow, 0 to 255) of the flesh, added by growth, and of the wake.
const FLESH_WARMTH: u32 = 194;
const GROWTH_WARMTH: u32 = 45;
const WAKE_WARMTH: u32 = 150;
/// The factor from a cell's value to its apparent brightness. Low values are drawn nearly as bright
/// as high ones.
const FLESH_GAIN: u8 = 2;

#[derive(Default)]
pub struct LeniaCanvas {
    size: Size,
    radius: f32,
    texels: Texels,
    /// The texels of the last two generations, the older first, and the progress from one to the
    /// other.
    generations: [Vec<[u8; 4]>; 2],
    progress: f32,
    viewport: Viewport,
    /// Each cell's brightness and warmth, from which the bloom (the glow) is made.
    light: Vec<u8>,
    warmth: Vec<u8>,
    water: Option<Water>,
}

impl LeniaCanvas {
    /// A cell's brightness in the latest generation, for the guard against flashing. Interpolated
    /// values would hide a fast flicker.
    fn goal(&self, dot: usize) -> u8 {
        let Viewport { area, tiled, .. } = self.viewport;
        let board = self.size;
        let dot = dot as i64;
        let width = area.width().max(1);
        let cell = (area.corner() + Point::new(dot % width, dot / width))
            .wrapped_on(tiled.then_some(board));
        if !Rect::from(board).contains(cell) {
            return 0;
        }
        let texel = self.generations[1].get((cell.y * i64::from(board.width) + cell.x) as usize);
        texel.map_or(0, |it| it[1].saturating_mul(FLESH_GAIN))
    }

    fn load(&mut self, board: &LeniaBoard, palette: &Palette) {
        self.size = board.values.size();
        self.texels.take_in(board);
        self.write(board, palette);
        let [before, now] = &mut self.generations;
        before.clone_from(now);
    }

    fn write(&mut self, board: &LeniaBoard, palette: &Palette) {
        self.radius = board.rule.radius as f32;
        let wake_strength = f32::from(palette.trail(255, 0)[3]) / 255.0;
        self.texels.write(board, wake_strength, &mut self.generations[1]);
    }

    /// Interpolates the two generations into `field`, and fills `light` and `warmth`.
    fn draw(&mut self, palette: &Palette, warmest: u8, field: &mut Field) {
        let Viewport { area, tiled, .. } = self.viewport;
        let board = self.size;
        let texels = field.for_lenia(area.size(), self.radius, inks(palette, warmest));
        self.light.resize(texels.len(), 0);
        self.warmth.resize(texels.len(), 0);
        let [before, now] = &self.generations;
        let amount = (self.progress * 256.0) as u16;
        let light = &mut self.light;
        let warmth = &mut self.warmth;
        let width = area.width() as usize;
        texels.fill([0; 4]);
        vectorized(
            #[inline(always)]
            move || {
                for (y, row) in (area.top..).zip(texels.chunks_exact_mut(width)) {
                    let mut x = if tiled { 0 } else { (-area.left).max(0) as usize };
                    while x < width {
                        let cell =
                            Point::new(area.left + x as i64, y).wrapped_on(tiled.then_some(board));
                        if !Rect::from(board).contains(cell) {
                            break;
                        }
                        let length = (width - x).min(board.width as usize - cell.x as usize);
                        let first = (cell.y * i64::from(board.width) + cell.x) as usize;
                        let sources =
                            before[first..].as_flattened().iter().zip(now[first..].as_flattened());
                        for (byte, (&from, &to)) in
                            row[x..][..length].as_flattened_mut().iter_mut().zip(sources)
                        {
                            *byte =
                                ((u16::from(from) * (256 - amount) + u16::from(to) * amount + 128)
                                    >> 8) as u8;
                        }
                        x += length;
                    }
                }
                for ((light, warmth), &texel) in light.iter_mut().zip(warmth).zip(&*texels) {
                    let texel = u32::from_le_bytes(texel);
                    let [flesh, growth, wake] = [8, 16, 24].map(|shift| texel >> shift & 0xff);
                    let glowing = (FLESH_WARMTH + ((growth * GROWTH_WARMTH) >> 8)).min(8 * flesh);
                    *light = flesh as u8;
                    *warmth = glowing.max((wake * WAKE_WARMTH) >> 8) as u8;
                }
            },
        );
    }
}

impl AnyCanvas for LeniaCanvas {
    fn suits(&self, input: ViewInput) -> bool {
        matches!(input.content, Content::Lenia(_))
    }

    /// Never merges cells when zoomed out, since a Lenia board is not much larger than a screen.
    fn aim(&mut self, stage: &mut Stage, input: ViewInput, subject: Subject, _: f32) {
        let Content::Lenia(board) = input.content else { return };
        let tiled = matches!(subject, Subject::Cover { wraps: true, .. });
        // A user who draws should see nothing but the true cells.
        let has_water = input.look.has_water && tiled && !stage.is_drawing;
        if has_water != self.water.is_some() {
            self.water = has_water.then(Water::default);
        }
        let visible = stage.visible();
        if board.values.size() != self.size {
            self.texels = Texels::default();
            self.load(board, &stage.fader.palette);
        }
        let near = Rect::from(self.size).grown(GLOW_MARGIN);
        let visible = match visible.intersection(near) {
            _ if tiled => visible,
            seen if seen.is_empty() => Rect::new(near.corner(), Size::new(1, 1)),
            seen => seen,
        };
        self.viewport = self.viewport.following(visible, 1.0, tiled, Lattice::Square, true);
    }

    fn refresh(&mut self, content: Content, palette: &Palette) {
        if let Content::Lenia(board) = content {
            self.load(board, palette);
        }
    }

    fn observe(&mut self, content: Content, palette: &Palette, remaining: u32) {
        let Content::Lenia(board) = content else { return };
        if board.values.size() != self.size {
            return;
        }
        self.texels.follow(board, palette.trail_length);
        if remaining < 2 {
            self.generations.swap(0, 1);
            self.write(board, palette);
            self.progress = 0.0;
        }
    }

    fn measure_flicker(&self, guard: &mut FlickerGuard, visible: Rect) {
        guard.measure(|dot| self.goal(dot), self.viewport, visible);
    }

    fn ease(&mut self, _: &mut Stage, easing: Easing, input: ViewInput, _: bool) -> f32 {
        let due = input.due as f32;
        // While paused, the interpolation runs on to the latest generation.
        let finishing = self.progress + easing.seconds * easing.speed.max(4.0);
        let progress = if easing.generations > 0.0 { due.max(self.progress) } else { finishing };
        self.progress = progress.clamp(0.0, 1.0);
        COVERAGE
    }

    fn frame<'a>(&'a mut self, stage: &'a mut Stage, limits: FlashLimits) -> Frame<'a> {
        let opacity = limits.trails * stage.opacity();
        self.draw(&stage.fader.palette, limits.warmest as u8, &mut stage.field);
        let planes = Planes {
            viewport: self.viewport,
            light: &self.light,
            warmth: &self.warmth,
            shade: None,
        };
        let Some(water) = &mut self.water else {
            stage.show_stars(limits.brightness);
            stage.bloom.update(planes, &stage.fader.palette, opacity);
            return stage.frame(planes, limits);
        };
        let board = (&self.generations[1][..], self.size);
        water.add_depths(board, (&mut stage.field.texels, self.viewport.area), stage.drifted);
        stage.bloom.take_in(planes, &stage.fader.palette);
        stage.bloom.blur();
        water::add_shafts(stage, stage.params(self.viewport, limits));
        stage.bloom.pack(opacity);
        water::show_motes(stage, limits);
        stage.frame(planes, limits)
    }

    fn viewport(&self) -> Viewport {
        self.viewport
    }
}

/// The linear colours of the wake, the flesh, the bell and new growth.
fn inks(palette: &Palette, warmest: u8) -> [Rgb; 4] {
    [
        palette.trail(235, 0),
        palette.cell(226, 0),
        palette.cell(0, 0),
        palette.cell(warmest.min(253), 0),
    ]
    .map(|colour| unit(colour).map(|it| it.powi(2)))
}
