//! The colours of the ground: the plain with its mist and the glow of its cells, and the sea round
//! an island. All are linear light, and places are measured from the camera.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::air::{Air, scaled};
use super::lens::{Pose, Rays};
use crate::base::geometry::{Rect, Size};
use crate::render::frame::{Bloom, Viewport};
use crate::render::raster::lanes::{self, Colour, byte, gather, smoothstep};
use crate::render::theme::Palette;
use crate::render::theme::colour::{Rgb, ease, mix, mix_each};
use crate::render::view::noise::Noise;

/// The cells to a unit of noise, for the banks of mist and for the grain of the land and the waves.
/// The mist does not repeat with the board, which keeps a torus from looking tiled.
const MIST_CELLS: f32 = 3.3;
const GRAIN_CELLS: f32 = 0.7;
/// The factor and the offset that turn noise into the mist's thickness.
const MIST: [f32; 2] = [4.2, -1.7];
/// The factor and the offset that turn a distance in cells into the mist's effect, which is zero
/// near the camera.
const VEIL: [f32; 2] = [1.0 / 170.0, -0.4];
/// The largest share of the light that the mist takes away.
const THICKEST: f32 = 0.92;
/// The slope below the horizon at which the haze hides half of the ground.
pub const HAZE: f32 = 0.022;
/// The cells of land beyond an island's board: at least, and at most in addition.
const BEACH: [f32; 2] = [1.0, 26.0];
/// The distance, in cells, at which the glow on the ground has faded away.
pub const GLOW_RANGE: f32 = 350.0;

pub struct Land<'a> {
    pub air: &'a Air,
    height: f32,
    /// The camera's place in the noise of the mist and of the grain.
    mist: [f32; 2],
    grain: [f32; 2],
    /// The centre of an island's board and its half width and half height, in cells.
    coast: Option<[[f32; 2]; 2]>,
    /// The width of a column of cells, and its lean; see [`crate::render::lattice::Lattice`].
    stretch: f32,
    lean: f32,
    colour: Rgb,
    staining: f32,
    glow: &'a Bloom,
    /// The camera's place in the texels of `glow`.
    glow_origin: [f32; 2],
}

impl<'a> Land<'a> {
    /// `glow` is the bloom of the cells in `viewport`. `island` is a bounded board's cells.
    pub fn new(
        air: &'a Air,
        Pose { eye, height, .. }: Pose,
        palette: &Palette,
        (glow, viewport): (&'a Bloom, Viewport),
        island: Option<Rect>,
    ) -> Self {
        let lattice = viewport.lattice;
        let dots = [eye[0] / lattice.stretch(), eye[1]];
        let corner = [viewport.area.left, viewport.area.top];
        let coast = |Rect { left, top, right, bottom }| {
            let cell = [dots[0] + dots[1] * lattice.lean(), dots[1]];
            let middle =
                [(left + right) as f64 / 2.0 - cell[0], (top + bottom) as f64 / 2.0 - cell[1]];
            [middle.map(|it| it as f32), [right - left, bottom - top].map(|it| it as f32 / 2.0)]
        };
        let colour = mix_each(air.plain(0.7), air.plain(0.05), 0.1);
        Self {
            air,
            height,
            mist: eye.map(|it| Noise::wrapped(it / f64::from(MIST_CELLS))),
            grain: eye.map(|it| Noise::wrapped(it / f64::from(GRAIN_CELLS))),
            coast: island.map(coast),
            stretch: lattice.stretch() as f32,
            lean: lattice.lean() as f32,
            colour: scaled(colour, mix(0.5 - 0.27 * palette.sky.sunset, 0.86, palette.staining)),
            staining: palette.staining,
            glow,
            glow_origin: [0, 1].map(|axis| {
                ((dots[axis] - corner[axis] as f64) / glow.grain() as f64 - 0.5) as f32
            }),
        }
    }

    /// The share of a light at this place and distance that the mist takes away. An island has none.
    #[inline(always)]
    pub fn mist_at(&self, place: [f32; 2], distance: f32) -> f32 {
        if self.coast.is_some() {
            return 0.0;
        }
        let noise = self
            .air
            .noise
            .at([0, 1].map(|axis| self.mist[axis] + place[axis] * (1.0 / MIST_CELLS)));
        ease(noise * MIST[0] + MIST[1]) * ease(distance * VEIL[0] + VEIL[1]) * THICKEST
    }

    /// Lays the cells' glow over `colour`, at this strength.
    #[inline(always)]
    fn glowing<S: Simd>(
        &self,
        colour: Colour<S>,
        [x, y]: [f32x16<S>; 2],
        strength: f32x16<S>,
    ) -> Colour<S> {
        let Size { width, height } = self.glow.size();
        let unit = 1.0 / self.glow.grain() as f32;
        let x = x.mul_add(unit / self.stretch, self.glow_origin[0]);
        let y = y.mul_add(unit, self.glow_origin[1]);
        let inside = x.min(y).min((width - 1) as f32 - x).min((height - 1) as f32 - y);
        let strength = strength * smoothstep(inside * 0.15) * (1.0 / (255.0 * 255.0));
        if strength.simd_gt(0.0).all_false() {
            return colour;
        }
        let first: u32x16<S> =
            y.floor().mul_add(width as f32, x.floor()).max(0.0).min(1e7).to_int();
        let texels = self.glow.texels();
        let [a, b] = [gather(texels, first), gather(texels, first + 1)];
        let [c, d] = [gather(texels, first + width), gather(texels, first + (width + 1))];
        let mut light = [strength; 4];
        for (channel, light) in (0..).zip(&mut light) {
            let above = lanes::mix(byte(a, channel), byte(b, channel), x - x.floor());
            let below = lanes::mix(byte(c, channel), byte(d, channel), x - x.floor());
            let value = lanes::mix(above, below, y - y.floor());
            *light *= value * value;
        }
        colour.mul_add(1.0 - light[3], Colour([light[0], light[1], light[2]]))
    }

    /// The distance from an island's board.
    #[inline(always)]
    fn offshore<S: Simd>(
        &self,
        [middle, half]: [[f32; 2]; 2],
        [x, y]: [f32x16<S>; 2],
    ) -> f32x16<S> {
        let x =
            ((x.mul_add(1.0 / self.stretch, y * self.lean) - middle[0]).abs() - half[0]).max(0.0);
        let y = ((y - middle[1]).abs() - half[1]).max(0.0);
        x.mul_add(x, y * y).sqrt()
    }

    /// The sea, which mirrors the sky and has a glittering path towards the sunset.
    #[inline(always)]
    fn sea<S: Simd>(&self, rays: Rays<S>) -> Colour<S> {
        let simd = rays.slope.simd;
        // Ripples in true perspective would be too fine to draw, so they are laid out by direction.
        let across = rays.bearing[0].mul_add(100.0, rays.bearing[1] * 30.0);
        let down = rays.slope.sqrt().mul_add(520.0, self.air.ripple);
        let waves =
            self.air.noise.at_each([across, down]) - self.air.noise.at_each([across, down + 3.0]);
        let plain = self.air.plain_each(rays.slope * 0.8);
        let slope = (rays.slope * waves.mul_add(2.6, 0.75)).max(0.0);
        let mirrored = self.air.with_afterglow(plain, Rays { slope, ..rays });
        let sea =
            Colour::splat(simd, self.colour).mix(mirrored, 0.8 / rays.slope.mul_add(2.5, 1.0));
        let path = self.air.facing(rays, 900.0) * (waves.mul_add(7.0, 0.55)).max(0.0);
        let path = path * self.air.strengths[0] / rays.slope.mul_add(9.0, 1.4);
        sea.mix(Colour::splat(simd, self.air.afterglow[0]), path.min(1.0))
    }

    /// The ground that rays meet, whose slopes are measured downward. `blur` is the change of slope
    /// from one texel to the next. Details that are smaller than a texel would shimmer, and are left out.
    #[inline(always)]
    pub fn colour<S: Simd>(&self, rays: Rays<S>, blur: f32) -> Colour<S> {
        let simd = rays.slope.simd;
        let noise = self.air.noise;
        let run = 1.0 / rays.slope.max(1e-3);
        let distance = run * self.height;
        let footprint = distance * run * blur;
        let horizon = self.air.clear(rays.at_slope(0.11));
        let haze = (HAZE * HAZE) / rays.slope.mul_add(rays.slope, HAZE * HAZE);
        let grain = noise.at_each(rays.places(distance * (1.0 / GRAIN_CELLS), self.grain)) - 0.5;
        let grain = grain * smoothstep(footprint.mul_add(-1.0 / 7.0, 1.4));
        let banks = noise.at_each(rays.places(distance * (1.0 / MIST_CELLS), self.mist));
        let places = rays.places(distance, [0.0; 2]);
        let mut colour = Colour::splat(simd, self.colour)
            .times(grain.mul_add(mix(1.5, 0.25, self.staining), 1.0));
        let mut strength = smoothstep(footprint.mul_add(-1.0 / 18.0, 1.4))
            * smoothstep(distance.mul_add(-2.5 / GLOW_RANGE, 2.5));
        if let Some(coast) = self.coast {
            let capes = smoothstep(banks.mul_add(1.6, grain.mul_add(1.1, -0.45)));
            let shore = capes.mul_add(BEACH[1].min(0.7 * coast[1][1]), BEACH[0]);
            let wetness = (self.offshore(coast, places) - shore) / footprint.mul_add(1.5, 1.0);
            // The slopes that face the sunset catch its light, and so does the sand.
            let beyond = noise
                .at_each(rays.places((distance + 2.5) * (1.0 / GRAIN_CELLS), self.grain))
                - 0.5;
            let relief = (grain - beyond).max(0.0) * smoothstep(footprint.mul_add(-1.0 / 5.0, 1.4));
            let sand = smoothstep((self.offshore(coast, places) - shore).mul_add(0.2, 1.0));
            colour = colour.times(f32x16::splat(simd, mix(0.5, 1.0, self.staining)));
            colour = colour.mix(horizon, relief.mul_add(0.3, sand * 0.06));
            colour = colour.mix(self.sea(rays), smoothstep(wetness));
        } else {
            let detail = smoothstep(footprint.mul_add(-1.0 / 70.0, 1.4));
            let mist = (smoothstep(banks.mul_add(MIST[0], MIST[1])) - 0.4).mul_add(detail, 0.4);
            colour = colour.mix(horizon, mist * haze.sqrt().mul_add(0.2, 0.002));
            strength *= 1.0 - mist * smoothstep(distance.mul_add(VEIL[0], VEIL[1])) * THICKEST;
        }
        self.glowing(colour, places, strength).mix(horizon, haze * (haze * haze).mul_add(0.5, 0.5))
    }
}
