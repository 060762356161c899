//! The part of the world that is kept ready to draw: the visible area and a margin. It is measured
//! in dots, each of which shows one cell, or a square of cells when zoomed out.

use crate::base::geometry::{Point, Rect, Size};
use crate::render::lattice::Lattice;

/// The limit on the number of texels in the bloom (the glow), each far costlier than a dot.
const BLOOM_TEXELS: usize = 20_000;
/// The side of a texel of the bloom's wide blur, in texels of its close blur.
pub const COARSE: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// The covered area, in dots.
    pub area: Rect,
    /// The zoom-out level: a dot is 2^level cells a side.
    pub level: u32,
    /// The side of a texel of bloom, in dots.
    pub grain: usize,
    /// Whether a torus is shown repeating.
    pub tiled: bool,
    pub lattice: Lattice,
}

impl Viewport {
    /// A viewport that covers `visible`: `self` if possible, since a change means copying every
    /// per-dot buffer. `scale` is a cell's size divided by the smallest dot's. Unless `thrifty`,
    /// the viewport may stay far larger than needed, so that zooming in and out loses no trails.
    pub fn following(
        self,
        visible: Rect,
        scale: f64,
        tiled: bool,
        lattice: Lattice,
        thrifty: bool,
    ) -> Self {
        let level = (-scale.log2()).ceil().max(0.0) as u32;
        let near_enough = level == self.level || (1.0..2.2).contains(&(scale * self.dot_cells()));
        let shown = in_dots(visible, self.level);
        let around = |level| Self { tiled, lattice, ..Self::around(visible, level) };
        if near_enough
            && tiled == self.tiled
            && lattice == self.lattice
            && self.area.encloses(shown.grown(2 * self.grain as i64 + 1))
            && (!thrifty || self.size().area() <= 2 * around(self.level).size().area())
        {
            return self;
        }
        around(level)
    }

    fn around(visible: Rect, level: u32) -> Self {
        let shown = in_dots(visible, level);
        let fits = |grain: &usize| shown.size().area() / (grain * grain) <= BLOOM_TEXELS;
        let grain = (0..7).map(|power| 1 << power).find(fits).unwrap_or(64);
        // The corner is aligned to the coarse bloom's texels, so that the glow stays put when the
        // viewport moves. The size depends only on the visible size, so that moving allocates
        // nothing.
        let step = (grain * COARSE) as i64;
        let margin = step.max(8);
        let corner = shown.grown(margin).corner();
        let corner = Point::new(corner.x.div_euclid(step), corner.y.div_euclid(step)).times(step);
        let side = |length: i64, unit: i64| {
            ((length + 2 * margin + step) as u32).next_multiple_of(unit as u32)
        };
        let size = Size::new(side(shown.width(), step.max(64)), side(shown.height(), step));
        Self { area: Rect::new(corner, size), level, grain, ..Self::default() }
    }

    pub fn size(self) -> Size {
        self.area.size()
    }

    /// The size of the torus, if the viewport shows it repeating.
    pub fn repeating(self, torus: Option<Size>) -> Option<Size> {
        if self.tiled { torus } else { None }
    }

    /// The side of a dot, in cells.
    pub fn dot_cells(self) -> f64 {
        f64::from(self.level).exp2()
    }

    /// The cells that the viewport covers. On a hexagonal lattice this includes some beside it.
    pub fn cells(self) -> Rect {
        let Rect { left, top, right, bottom } = self.area;
        let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| edge << self.level);
        self.lattice.cells_of(Rect { left, top, right, bottom })
    }

    /// Copies a per-dot buffer from the `old` viewport to this one. Dots outside `old` keep their
    /// value in `target`, unless `old` holds another copy of them on the `torus`.
    pub fn carry_over(self, old: Self, torus: Option<Size>, source: &[u8], target: &mut [u8]) {
        let find = |dot: i64, start: i64, length: i64, period: Option<u32>| {
            let offset = (dot << self.level >> old.level) - start;
            let repeated = period.map(|it| offset.rem_euclid(it.into()));
            [Some(offset), repeated].into_iter().flatten().find(|it| (0..length).contains(it))
        };
        // A hexagonal torus repeats at a slant, which this copy cannot follow.
        let torus = if self.lattice == Lattice::Square && old.level == 0 { torus } else { None };
        let column = |x| find(x, old.area.left, old.area.width(), torus.map(|it| it.width));
        let row = |y| find(y, old.area.top, old.area.height(), torus.map(|it| it.height));
        let width = self.area.width();
        let old_width = old.area.width();
        let mut x = 0;
        while x < width {
            let from = column(self.area.left + x);
            let follows =
                |step: &i64| column(self.area.left + x + step) == from.map(|from| from + step);
            let length = (0..width - x).take_while(follows).count();
            for y in 0..self.area.height() {
                if let (Some(from), Some(row)) = (from, row(self.area.top + y)) {
                    let source = &source[(row * old_width + from) as usize..][..length];
                    target[(y * width + x) as usize..][..length].copy_from_slice(source);
                }
            }
            x += length as i64;
        }
    }

    /// The indices of the dots that show `cell`. There are none if a dot stands for several cells,
    /// and there may be several on a repeating `torus`.
    pub fn images(self, cell: Point, torus: Option<Size>) -> impl Iterator<Item = usize> {
        let size = if self.level == 0 { self.size() } else { Size::default() };
        let offset = cell - self.area.corner();
        let torus = self.repeating(torus);
        let along = move |at: i64, period: Option<u32>, end: u32| {
            let first = period.map_or(at, |it| at.rem_euclid(it.into()));
            (first..end.into())
                .step_by(period.unwrap_or(u32::MAX) as usize)
                .take_while(|&it| it >= 0)
        };
        along(offset.y, torus.map(|it| it.height), size.height).flat_map(move |y| {
            let first = offset.x - self.lattice.shift(self.area.top + y);
            along(first, torus.map(|it| it.width), size.width)
                .map(move |x| (y * i64::from(size.width) + x) as usize)
        })
    }

    /// A rectangle of cells, as dots relative to the viewport's corner.
    pub fn locate(self, cells: Rect) -> Rect {
        in_dots(cells, self.level).intersection(self.area).moved(Point::ORIGIN - self.area.corner())
    }
}

fn in_dots(cells: Rect, level: u32) -> Rect {
    Rect {
        left: cells.left >> level,
        top: cells.top >> level,
        right: ((cells.right - 1) >> level) + 1,
        bottom: ((cells.bottom - 1) >> level) + 1,
    }
}
