//! The perspective through which one screen sees the plain.
//!
//! The plain's x runs east and its y south, like a board's, and z is up. The unit is the distance
//! between two rows of cells.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::base::geometry::Rect;
use crate::render::raster::lanes::counting;
use crate::render::theme::colour::mix;

pub type Vector = [f32; 3];

/// The focal length, as a share of the square root of the window's area.
const FOCAL: f32 = 0.86;
/// The angle below the horizontal, in radians, of the place that a flying camera attends to.
pub const GAZE: f32 = 0.27;

#[inline(always)]
pub fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The horizontal direction of a bearing, which is in radians clockwise from north.
pub fn towards(bearing: f32) -> [f32; 2] {
    [bearing.sin(), -bearing.cos()]
}

/// A place at a distance from another, along a bearing.
pub fn ahead(place: [f64; 2], bearing: f32, distance: f32) -> [f64; 2] {
    [0, 1].map(|axis| place[axis] + f64::from(towards(bearing)[axis] * distance))
}

pub fn focal_length(window: Rect) -> f32 {
    FOCAL * (window.width().max(1) as f32 * window.height().max(1) as f32).sqrt()
}

/// Where the camera is and how it is turned. Angles are in radians.
#[derive(Clone, Copy)]
pub struct Pose {
    pub eye: [f64; 2],
    pub height: f32,
    pub heading: f32,
    /// The angle at which it looks down, and that at which it leans to the right.
    pub pitch: f32,
    pub bank: f32,
}

impl Pose {
    pub fn gaze(self) -> [f64; 2] {
        ahead(self.eye, self.heading, self.height / GAZE.tan())
    }

    /// This pose moved by `amount` towards looking straight down from `height` above `place`, with
    /// north at the top.
    pub fn tipped(self, place: [f64; 2], height: f32, amount: f32) -> Self {
        let gaze = self.gaze();
        let gaze = [0, 1].map(|axis| gaze[axis] + (place[axis] - gaze[axis]) * f64::from(amount));
        let distance = self.height / GAZE.sin();
        let distance = distance * (height / distance).powf(amount);
        let (up, back) = mix(GAZE, FRAC_PI_2, amount).sin_cos();
        let heading = ((self.heading + PI).rem_euclid(TAU) - PI) * (1.0 - amount);
        Self {
            eye: ahead(gaze, heading, -back * distance),
            height: up * distance,
            heading,
            pitch: mix(self.pitch, FRAC_PI_2, amount),
            bank: self.bank * (1.0 - amount),
        }
    }
}

/// Several directions. Each is a *bearing*, a horizontal unit vector, and a *slope*, its rise over
/// its run.
#[derive(Clone, Copy)]
pub struct Rays<S: Simd> {
    pub bearing: [f32x16<S>; 2],
    pub slope: f32x16<S>,
}

impl<S: Simd> Rays<S> {
    #[inline(always)]
    pub fn along([x, y, z]: [f32x16<S>; 3]) -> Self {
        let unit = 1.0 / x.mul_add(x, y.mul_add(y, 1e-9)).sqrt();
        Self { bearing: [x * unit, y * unit], slope: z * unit }
    }

    #[inline(always)]
    pub fn at_slope(self, slope: f32) -> Self {
        Self { slope: f32x16::splat(self.slope.simd, slope), ..self }
    }

    /// The places at these distances along the bearings, from `origin`.
    #[inline(always)]
    pub fn places(self, distance: impl SimdInto<f32x16<S>, S>, [x, y]: [f32; 2]) -> [f32x16<S>; 2] {
        let distance = distance.simd_into(self.slope.simd);
        [self.bearing[0].mul_add(distance, x), self.bearing[1].mul_add(distance, y)]
    }
}

#[derive(Clone, Copy)]
pub struct Lens {
    pub pose: Pose,
    /// The focal length, in pixels.
    pub focal: f32,
    /// The pixel at the middle of the window, which may be on another screen.
    middle: [f32; 2],
    right: Vector,
    down: Vector,
    pub forward: Vector,
}

impl Lens {
    /// `window` is the area that all screens span, in pixels from this screen's corner.
    pub fn new(pose: Pose, window: Rect) -> Self {
        let [x, y] = towards(pose.heading);
        let (dip, level) = pose.pitch.sin_cos();
        let (lean, upright) = pose.bank.sin_cos();
        let right = [-y, x, 0.0];
        let down = [-x * dip, -y * dip, -level];
        Self {
            pose,
            focal: focal_length(window),
            middle: [window.left + window.right, window.top + window.bottom]
                .map(|it| it as f32 / 2.0),
            right: [0, 1, 2].map(|axis| right[axis] * upright + down[axis] * lean),
            down: [0, 1, 2].map(|axis| down[axis] * upright - right[axis] * lean),
            forward: [x * level, y * level, -dip],
        }
    }

    /// The direction that a pixel looks in.
    #[inline(always)]
    pub fn ray(&self, [x, y]: [f32; 2]) -> Vector {
        let across = (x - self.middle[0]) * (1.0 / self.focal);
        let down = (y - self.middle[1]) * (1.0 / self.focal);
        [0, 1, 2]
            .map(|axis| self.forward[axis] + self.right[axis] * across + self.down[axis] * down)
    }

    /// The directions of pixels that lie `step` apart, from `first` to the right.
    #[inline(always)]
    pub fn rays<S: Simd>(&self, simd: S, first: [f32; 2], step: f32) -> Rays<S> {
        let [x, y, z] = self.ray(first);
        let across = counting(simd) * (step / self.focal);
        Rays::along([
            across.mul_add(self.right[0], x),
            across.mul_add(self.right[1], y),
            across.mul_add(self.right[2], z),
        ])
    }

    /// The pixel of a point that is given relative to the camera, and the pixels that one unit
    /// takes there. The second is negative behind the camera.
    #[inline(always)]
    pub fn project(&self, point: Vector) -> ([f32; 2], f32) {
        let scale = self.focal / dot(point, self.forward);
        let x = self.middle[0] + dot(point, self.right) * scale;
        ([x, self.middle[1] + dot(point, self.down) * scale], scale)
    }

    /// The row in which column `x` shows the horizon.
    pub fn horizon_at(&self, x: f32) -> f32 {
        self.middle[1] - self.focal * self.ray([x, self.middle[1]])[2] / self.down[2].min(-1e-3)
    }

    /// The normals, pointing inward, of the four planes through the camera and a screen's edges.
    pub fn edges(&self, [width, height]: [f32; 2]) -> [Vector; 4] {
        let edge = |axis: Vector, offset: f32, sign: f32| {
            let slope = offset / self.focal;
            let length = sign / slope.hypot(1.0);
            [0, 1, 2].map(|it| (axis[it] - self.forward[it] * slope) * length)
        };
        let [x, y] = self.middle;
        [
            edge(self.right, -x, 1.0),
            edge(self.right, width - x, -1.0),
            edge(self.down, -y, 1.0),
            edge(self.down, height - y, -1.0),
        ]
    }
}
