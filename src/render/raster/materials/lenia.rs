//! Draws Lenia's creatures: a translucent body (the *flesh*) that glows where it grows, inside a
//! lit glass outline (the *bell*), with a trail (the *wake*).

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::field::{Constants, Painter, Patch, slope, splined_byte, value};
use crate::render::raster::lanes::{Colour, smoothstep, unit};

/// The value of the bell's field at its outline. A larger `FLATNESS` makes the inside of the bell
/// flatter.
const LEVEL: f32 = 0.17;
const FLATNESS: f32 = 22.0;

type Spline<S> = [[f32x16<S>; 3]; 2];

pub struct Lenia<S: Simd> {
    wake: [f32x16<S>; 3],
    /// The splines of the bell, the flesh and the growth, or `None` where there is only wake.
    body: Option<[Spline<S>; 3]>,
    inks: [[f32; 3]; 4],
}

impl<S: Simd> Painter<S, 3> for Lenia<S> {
    #[inline(always)]
    fn prepare(patch: Patch<S, 3>, Constants { order, field, .. }: Constants) -> Self {
        let mut most = patch.texels[0][0].to_bytes();
        for &texel in patch.texels.as_flattened() {
            most = most.max(texel.to_bytes());
        }
        let most = u32x16::from_bytes(most);
        let [wake, _] = splined_byte(&patch, 1.0, 3);
        let inks = field.inks.map(|it| order.arranged(it));
        // A bell under its outline's level shows nothing, and there is no flesh outside one.
        let is_outside = (most & 0xff).simd_lt((LEVEL * 255.0) as u32) & (most & 0xff00).simd_eq(0);
        if is_outside.all_true() {
            return Self { wake, body: None, inks };
        }
        let bell = splined_byte(&patch, 1.0, 0);
        let flesh = splined_byte(&patch, 1.0, 1);
        let growth = splined_byte(&patch, 1.0, 2);
        Self { wake, body: Some([bell, flesh, growth]), inks }
    }

    #[inline(always)]
    fn is_smooth(&self, _: Constants) -> bool {
        self.body.is_none()
    }

    #[inline(always)]
    fn paint(&self, y: f32, ground: Colour<S>, constants: Constants) -> Colour<S> {
        let Self { wake, body, inks } = self;
        let simd = wake[0].simd;
        let radius = constants.field.radius;
        let y = f32x16::splat(simd, y);
        let one = f32x16::splat(simd, 1.0);
        let wake = value(*wake, y).max(0.0);
        let wake = wake * wake.sqrt() * 0.8;
        let wake_ink = Colour::splat(simd, inks[0]);
        let Some([bell, flesh, growth]) = body else { return ground.mix(wake_ink, wake) };
        let flesh_ink = Colour::splat(simd, inks[1]);
        let bell_ink = Colour::splat(simd, inks[2]);
        let depth = (value(bell[0], y) - LEVEL).max(0.0);
        let colour = ground.mix(wake_ink, wake * (depth * 4.0).min(1.0).mul_add(-0.7, 1.0));

        // `upright` and `facing` are the normal's components towards the viewer and towards the
        // light at the top left.
        let (steepness, towards) = slopes(bell, y, radius);
        let scale = one / depth.mul_add(FLATNESS, steepness + 1e-6).sqrt();
        let upright = (depth * FLATNESS).sqrt() * scale;
        let facing = towards * scale;
        let rim = (one - upright) * (one - upright) * (facing * facing).mul_add(0.5, 0.55);
        let colour = colour.mix(bell_ink, (depth * 40.0).min(1.0) * (rim + 0.03).min(1.0));

        // The flesh is most opaque at its edges, where its slope is steep.
        let (steepness, towards) = slopes(flesh, y, radius);
        let flesh = value(flesh[0], y);
        let growth = value(growth[0], y);
        let edge = steepness / (steepness + 14.0);
        let lit = unit(towards.mul_add(0.05, facing.mul_add(0.7, 0.5)));
        let fire = growth * flesh.mul_add(1.3, 0.1).min(1.0);
        let tint = bell_ink.mix(flesh_ink, (flesh * flesh).mul_add(0.25, fire * 1.5).min(1.0));
        let tint = tint.mix(Colour::splat(simd, inks[3]), smoothstep(fire.mul_add(1.5, -0.35)));
        let density =
            (growth * growth).mul_add(0.75, (lit * lit).mul_add(0.3, edge.mul_add(0.5, 0.1)));
        let colour = colour.mix(tint, (smoothstep(flesh * 2.6) * density).min(1.0));

        let mut glint = facing.mul_add(0.45, upright * 0.893).max(0.0);
        // The lower bound keeps the powers from dwindling into denormals, which are slow.
        glint = glint.max(0.5);
        for _ in 0..6 {
            glint = glint * glint;
        }
        (bell_ink + Colour([one * 0.3; 3])).mul_add(glint * (depth * 2.0).min(1.0) * 0.3, colour)
    }
}

/// The squared slope, and the slope away from the light, with `radius` texels as the unit length.
#[inline(always)]
fn slopes<S: Simd>(spline: &Spline<S>, y: f32x16<S>, radius: f32) -> (f32x16<S>, f32x16<S>) {
    let across = value(spline[1], y) * radius;
    let down = slope(spline[0], y) * radius;
    (across.mul_add(across, down * down), across.mul_add(0.6, down * 0.8))
}
