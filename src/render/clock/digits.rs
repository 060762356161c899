//! The clock drawn in dots (a dot shows one cell, or a square of cells when zoomed out). It is
//! painted on a copy of the board's light, warmth and shade planes, so it changes no cell.

use super::{ClockInput, FADE_SECONDS, wrapping};
use crate::base::geometry::{Point, Rect, Size};
use crate::base::simd::vectorized;
use crate::render::frame::{Planes, Viewport};
use crate::render::lattice::Lattice;
use crate::render::lettering::{Glyph, Mask, Weight};
use crate::render::theme::colour::{ease, faded};
use crate::render::theme::{INK_SHADES, Material, Palette};

/// The clock's maximum size, and how far it wanders each way, as shares of the screen's sides.
const ROOM: [f64; 2] = [0.7, 0.6];
const REACH: [f64; 2] = [0.11, 0.15];
/// The duration of the cross-fade from one text to the next.
const CHANGE_SECONDS: f32 = 0.6;
/// The board is dimmed in a halo round the letters. `HALO` is its radius as a share of the clock's
/// shorter side, and `DIMMING` its strength in 256ths.
const HALO: f32 = 0.035;
const DIMMING: u16 = 190;
/// The letter coverage (0 to 255) below which a dot is dark, and above which it is fully lit.
const EDGE: [u16; 2] = [72, 168];

/// The coverage masks of the letters and of the halo round them.
type Masks = [Mask; 2];

#[derive(Default)]
pub struct Digits {
    text: String,
    /// The size of the screen, in dots.
    screen: Size,
    /// `None` if the text does not fit.
    glyphs: Option<Vec<Glyph>>,
    goal: Masks,
    shown: Masks,
    /// The fraction of a cross-fade between texts that remains.
    changing: f32,
    presence: f32,
    /// Where the masks' corner lies in the world, in dots.
    corner: [f64; 2],
    minute: i64,
    /// The dots of characters that the new minute has replaced. The caller drains this list.
    pub leaving: Vec<Point>,
    /// The copies of the board's light, warmth and shade planes, with the clock painted on.
    planes: [Vec<u8>; 3],
    /// The clock's palette, and the version of the board's palette that it was made from.
    palette: Option<(u64, Palette)>,
}

impl Digits {
    pub fn is_shown(&self) -> bool {
        self.presence > 0.0
    }

    pub fn is_settled(&self) -> bool {
        self.changing == 0.0 && self.presence.fract() == 0.0
    }

    /// Advances the fade-out.
    pub fn hide(&mut self, seconds: f32) {
        self.presence = faded(self.presence, false, seconds / FADE_SECONDS);
        self.changing = 0.0;
    }

    /// Updates the text and its position, and returns whether the text fits. `corner` and `sides`
    /// are the screen's, in dots. The text cross-fades only if the board `is_running`.
    pub fn follow(
        &mut self,
        input: ClockInput,
        [corner, sides]: [[f64; 2]; 2],
        seconds: f32,
        is_running: bool,
    ) -> bool {
        let screen = Size::new(sides[0].round() as u32, sides[1].round() as u32);
        let minute = (input.time / 60.0).floor() as i64;
        let has_turned = std::mem::replace(&mut self.minute, minute) != minute;
        // Ignore small size changes, so that a slow zoom does not redraw the letters every frame.
        let is_resized = screen.width.abs_diff(self.screen.width) > screen.width / 40
            || screen.height.abs_diff(self.screen.height) > screen.height / 40;
        if is_resized || input.text != self.text {
            let lets_go = has_turned && is_running && !is_resized && self.presence == 1.0;
            self.write(input.text, if is_resized { screen } else { self.screen }, lets_go);
        }
        if self.glyphs.is_none() {
            self.presence = 0.0;
            return false;
        }
        if self.changing > 0.0 {
            let is_seen_to_change = is_running && self.is_shown();
            self.change(if is_seen_to_change { seconds / CHANGE_SECONDS } else { 1.0 });
        }
        self.presence = faded(self.presence, true, seconds / FADE_SECONDS);
        let size = self.goal[0].size;
        let place = input.place();
        self.corner = [0, 1].map(|axis| {
            let middle = corner[axis] + sides[axis] * (0.5 + REACH[axis] * place[axis]);
            middle - f64::from([size.width, size.height][axis]) / 2.0
        });
        true
    }

    fn write(&mut self, text: &str, screen: Size, lets_go: bool) {
        let room = [f64::from(screen.width) * ROOM[0], f64::from(screen.height) * ROOM[1]];
        let room = room.map(|it| it as f32);
        let radius = (room[0].min(room[1]) * HALO).round().max(1.0);
        let margin = 3.0 * radius + 2.0;
        let size = Size::new((room[0] + 2.0 * margin) as u32, (room[1] + 2.0 * margin) as u32);
        let glyphs = wrapping::arrange(text, room, margin);
        let new = glyphs.as_deref().unwrap_or_default();
        if lets_go {
            self.let_go_all_but(new);
        }
        let letters = Mask::of(new, size, Weight::Bold);
        let halo = letters.blurred(radius as usize, 4.0).blurred(radius as usize, 1.25);
        self.goal = [letters, halo];
        if self.shown[0].size != size {
            self.shown = self.goal.clone();
        }
        self.text = text.into();
        self.screen = screen;
        self.glyphs = glyphs;
        self.changing = 1.0;
    }

    fn let_go_all_but(&mut self, staying: &[Glyph]) {
        let letters = &self.goal[0];
        let [x, y] = self.corner.map(|it| it.round() as i64);
        for glyph in self.glyphs.iter().flatten().filter(|it| !staying.contains(it)) {
            let dots = glyph.area.intersection(letters.size.into()).points();
            let lit = dots.filter(|&it| letters.values[letters.index(it)] > 127);
            self.leaving.extend(lit.map(|it| it + Point::new(x, y)));
        }
    }

    fn change(&mut self, share: f32) {
        self.changing = (self.changing - share).max(0.0);
        let step = if self.changing == 0.0 { 255 } else { (share * 255.0).ceil() as u8 };
        for (shown, goal) in self.shown.iter_mut().zip(&self.goal) {
            for (shown, &goal) in shown.values.iter_mut().zip(&goal.values) {
                *shown = goal.max(shown.saturating_sub(step)).min(shown.saturating_add(step));
            }
        }
    }

    /// Copies the board's planes and paints the clock on them, for [`Self::picture`].
    pub fn lay_over(&mut self, board: Planes, palette: &Palette, version: u64, material: Material) {
        if self.palette.as_ref().is_none_or(|it| it.0 != version) {
            self.palette = Some((version, palette.inked()));
        }
        let [light, warmth, shade] = &mut self.planes;
        board.light.clone_into(light);
        board.warmth.clone_into(warmth);
        shade.clear();
        match board.shade {
            Some(own) => shade.extend(own.iter().map(|&it| it.max(INK_SHADES))),
            None => shade.resize(light.len(), INK_SHADES),
        }
        let Viewport { area, lattice, .. } = board.viewport;
        let size = self.shown[0].size;
        let presence = (ease(self.presence) * 256.0) as u16;
        // The contour material draws warmth as height, so warm the letters and cool their halo.
        let (cooling, warming) = if material == Material::Contour { (235, 256) } else { (36, 0) };
        let strengths = Strengths { presence, cooling, warming };
        for y in area.top..area.bottom {
            let stagger = if lattice == Lattice::Hexagonal { (y & 1) as f64 / 2.0 } else { 0.0 };
            // The position of the row's first dot, in mask coordinates.
            let at = [area.left as f64 + stagger - self.corner[0], y as f64 - self.corner[1]];
            let first = Point::new(at[0].floor() as i64, at[1].floor() as i64);
            let row = Rect::new(first, Size::new(area.size().width, 1));
            let part = row.intersection(Size::new(size.width - 1, size.height - 1).into());
            if part.is_empty() {
                continue;
            }
            let start = ((y - area.top) * area.width() + part.left - first.x) as usize;
            let dots = start..start + part.width() as usize;
            let weights = at.map(|it| ((it - it.floor()) * 256.0) as u16);
            let [letters, halo] = self.shown.each_ref().map(|mask| {
                let above = &mask.values[mask.index(part.corner())..];
                [above, &above[size.width as usize..]]
            });
            let row = [&mut light[dots.clone()], &mut warmth[dots.clone()], &mut shade[dots]];
            vectorized(
                #[inline(always)]
                || write_row(row, letters, halo, weights, strengths),
            );
        }
    }

    /// The result of [`Self::lay_over`], if the clock shows.
    pub fn picture(&self, viewport: Viewport) -> Option<(Planes<'_>, &Palette)> {
        let [light, warmth, shade] = &self.planes;
        let planes = Planes { viewport, light, warmth, shade: Some(shade) };
        if self.is_shown() { Some((planes, &self.palette.as_ref()?.1)) } else { None }
    }
}

/// Strengths in 256ths.
#[derive(Clone, Copy)]
struct Strengths {
    presence: u16,
    /// The warmth that the halo removes, and the warmth that the letters add.
    cooling: u16,
    warming: u16,
}

/// Draws the clock over one row of dots. `letters` and `halo` each hold the mask rows above and
/// below it. `across` and `down` are the interpolation weights, in 256ths.
#[inline(always)]
fn write_row(
    [light, warmth, shade]: [&mut [u8]; 3],
    letters: [&[u8]; 2],
    halo: [&[u8]; 2],
    [across, down]: [u16; 2],
    Strengths { presence, cooling, warming }: Strengths,
) {
    let count = light.len();
    let warmth = &mut warmth[..count];
    let shade = &mut shade[..count];
    let [letters, halo] =
        [letters, halo].map(|rows| rows.map(|it| (&it[..count], &it[1..][..count])));
    let mix = |from: u16, to: u16, amount: u16| {
        from.wrapping_mul(256u16.wrapping_sub(amount)).wrapping_add(to.wrapping_mul(amount)) >> 8
    };
    let times = |value: u16, factor: u16| mix(0, value, factor);
    for x in 0..count {
        let sampled = |[above, below]: [(&[u8], &[u8]); 2]| {
            let above = mix(above.0[x].into(), above.1[x].into(), across);
            mix(above, mix(below.0[x].into(), below.1[x].into(), across), down)
        };
        let covered = sampled(letters).clamp(EDGE[0], EDGE[1]).wrapping_sub(EDGE[0]);
        let ink = times(covered.wrapping_mul(254) / (EDGE[1] - EDGE[0]), presence);
        let dimming = times(sampled(halo), presence);
        let own = times(light[x].into(), 256u16.wrapping_sub(times(dimming, DIMMING)));
        let is_ink = ink > own / 2;
        light[x] = own.max(ink) as u8;
        let cooled = times(warmth[x].into(), 256u16.wrapping_sub(times(dimming, cooling)));
        warmth[x] = cooled.max(times(ink, warming)) as u8;
        shade[x] = if is_ink { 0 } else { shade[x] };
    }
}
