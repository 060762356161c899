//! The 2D camera, which decides which cells the screen shows and how large they are.

use std::f64::consts::TAU;

use crate::base::geometry::{Point, Rect, Size};
use crate::render::lattice::Lattice;
use crate::world::Course;

/// How fast the view drifts, in points a second.
const DRIFT: f64 = 1.2;
/// The largest cell size, in points, when the camera fits a pattern to the screen.
const CLOSEST: f64 = 26.0;
/// The closest that the user may zoom, in points per cell.
const CLOSEST_BY_HAND: f64 = 200.0;
/// The time constants, in seconds, with which the view approaches its target.
const PANNING: f64 = 1.0;
const ZOOMING_IN: f64 = 8.0;
/// A close-up aims for cells of `CLOSE_UP` points. It magnifies at most `MOST_ZOOM` times, and is
/// skipped if it would magnify less than `LEAST_ZOOM` times.
const CLOSE_UP: f64 = 20.0;
const MOST_ZOOM: f64 = 6.0;
const LEAST_ZOOM: f64 = 1.5;
/// The fewest cells that a close-up shows along the screen's shorter side, and the fewest between
/// its subject and the screen's edge.
const CLOSE_UP_CELLS: f64 = 36.0;
const CLEARANCE: i64 = 14;

/// The size and density of a drawing surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    pub pixels: Size,
    /// Pixels per point.
    pub density: f64,
}

impl Screen {
    /// The side of a cell in pixels: a whole number, so that all cells are drawn alike.
    pub fn cell_pixels(self, cell_size: f64) -> u32 {
        (cell_size * self.density).round().max(1.0) as u32
    }

    /// How many cells it takes to cover the screen.
    pub fn screenful(self, cell_size: f64) -> Size {
        let cells = |pixels: u32| pixels.div_ceil(self.cell_pixels(cell_size)).max(1);
        Size::new(cells(self.pixels.width), cells(self.pixels.height))
    }

    /// A screen for drawing on the CPU. A screen with more pixels than 4K gets only one pixel per
    /// point.
    #[cfg(any(test, target_os = "macos"))]
    pub fn affordable([width, height]: [f64; 2], scale: f64) -> Self {
        const MOST_PIXELS: f64 = 8_500_000.0;
        let density = if width * height * scale * scale > MOST_PIXELS { 1.0 } else { scale };
        Self { pixels: Size::new((width * density) as u32, (height * density) as u32), density }
    }

    /// The same screen at half the density, so that a small preview gets half-size cells.
    pub fn miniature(self) -> Self {
        Self { density: self.density / 2.0, ..self }
    }

    /// The screen's size in pixels as a multiple of 1920x1080, by the square root of its area.
    pub fn relative_size(self) -> f64 {
        (self.pixels.area() as f64 / (1_920.0 * 1_080.0)).sqrt()
    }

    fn sides(self) -> [f64; 2] {
        [self.pixels.width.into(), self.pixels.height.into()]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// A board at the user's cell size. All screens together show `spread` cells, of which this
    /// screen shows `part`. If `is_centred`, the drift keeps the board's middle near the centre.
    Board { size: Size, wraps: bool, is_centred: bool, cell_size: f64, spread: Size, part: Rect },
    /// A board scaled to cover the `window` that spans all screens, of which this screen is the
    /// `pane`. If `is_whole`, the board is scaled to fit inside the window instead, and repeats.
    Cover { size: Size, wraps: bool, is_whole: bool, window: Rect, pane: Rect },
    /// An area, scaled to fit the screen.
    Area(Rect),
}

#[derive(Clone, Copy, Debug)]
pub struct CloseUp {
    /// The point to zoom in on, in cells.
    pub target: [f64; 2],
    /// The progress of the zoom, from 0 for the wide view to 1.
    pub amount: f64,
}

/// A camera movement by the user. Positions are in pixels from the screen's top left corner.
#[derive(Clone, Copy, Debug)]
pub enum CameraMove {
    /// Zoom by this factor, about this pixel.
    Zoom(f64, [f64; 2]),
    /// Drag the picture by this many pixels.
    Pan([f64; 2]),
    /// Fit all cells on the screen, leaving this many pixels free at the bottom.
    Fit(f64),
}

/// Converts between cells and a screen's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    corner: [f64; 2],
    scales: [f64; 2],
    /// The height of a cell, in pixels.
    pub scale: f64,
    pub lattice: Lattice,
}

impl Projection {
    pub fn cell_at(self, pixel: [f64; 2]) -> Point {
        let [x, y] = [0, 1].map(|axis| self.corner[axis] + pixel[axis] / self.scales[axis]);
        match self.lattice {
            Lattice::Square => Point::new(x.floor() as i64, y.floor() as i64),
            Lattice::Hexagonal => self.lattice.cell_at([x, y]),
        }
    }

    /// The pixel at a cell's top left corner.
    pub fn pixel_at(self, Point { x, y }: Point) -> [f64; 2] {
        let place = [x as f64 - (y as f64 - 0.5) * self.lattice.lean(), y as f64];
        [0, 1].map(|axis| (place[axis] - self.corner[axis]) * self.scales[axis])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world at the middle of the screen, in columns and rows of its lattice.
    centre: [f64; 2],
    /// The height of a cell, in pixels.
    pub scale: f64,
    pub lattice: Lattice,
}

impl Camera {
    /// The automatic camera for `subject`, after the view has drifted for `drifted` seconds.
    pub fn ideal(subject: Subject, lattice: Lattice, screen: Screen, drifted: f64) -> Self {
        let sides = screen.sides();
        let stretch = lattice.stretch();
        let (area, scale) = match subject {
            Subject::Board { size, cell_size, .. } => {
                (size.into(), screen.cell_pixels(cell_size).into())
            }
            Subject::Cover { size, wraps, is_whole, window, pane } => {
                let cells = [size.width, size.height].map(f64::from);
                let [across, down] =
                    [window.width() as f64 / cells[0], window.height() as f64 / cells[1]];
                // Limit the shrinking, or a long, thin board would repeat too many times to draw.
                let scale = if is_whole {
                    across.min(down).max(across.max(down) / 2.0)
                } else {
                    across.max(down)
                };
                let Point { x, y } = pane.centre() - window.centre();
                let drift = if wraps { drifted * DRIFT * screen.density } else { 0.0 };
                let offsets = [x as f64 + drift, y as f64 + 0.382 * drift];
                let centre = [0, 1].map(|axis| cells[axis] / 2.0 + offsets[axis] / scale);
                return Self { centre, scale, lattice: Lattice::Square };
            }
            Subject::Area(area) => {
                let area = lattice.dots_of(area);
                let fit = |axis: usize, cells: i64| sides[axis] * 0.9 / (cells + 4) as f64;
                let scale = (fit(0, area.width()) / stretch).min(fit(1, area.height()));
                (area, scale.min(CLOSEST * screen.density))
            }
        };
        let spans = [(area.left, area.width()), (area.top, area.height())];
        let mut centre: [f64; 2] = std::array::from_fn(|axis| {
            let start = spans[axis].0 as f64;
            let length = spans[axis].1 as f64;
            // The two speeds have no simple ratio, so that the path never repeats.
            let points = drifted * DRIFT * [1.0, 0.382][axis];
            let sway = |travelled: f64, reach: f64| reach * ((travelled / reach) % TAU).sin();
            let Subject::Board { wraps, is_centred, cell_size, spread, part, .. } = subject else {
                return start
                    + length / 2.0
                    + sway(points * screen.density, sides[axis] * 0.04) / scale;
            };
            // The drift is measured in cells, so that screens of different densities drift
            // together.
            let travelled = points / cell_size.max(0.5);
            let alone = part.size() == spread;
            let hidden = (length - f64::from([spread.width, spread.height][axis])).max(0.0) / 2.0;
            // Sway far enough to move still lifes off their pixels, and to show off-screen cells.
            let reach = hidden + (24.0 / cell_size.max(0.5)).max(3.0);
            let drift =
                if wraps && alone && !is_centred { travelled } else { sway(travelled, reach) };
            let left = hidden.floor() + [part.left, part.top][axis] as f64 + drift;
            // Snap to whole pixels when cells are tiny, since a fractional offset would blur them.
            let left = if scale < 3.0 { (left * scale).round() / scale } else { left };
            left + sides[axis] / 2.0 / scale
        });
        if let (Subject::Board { size, .. }, Lattice::Hexagonal) = (subject, lattice) {
            // Correct for the slanted rows and wider columns, keeping the board's middle in place.
            let [x, y] = [size.width, size.height].map(|it| f64::from(it) / 2.0);
            centre[0] = x - y * lattice.lean() + (centre[0] - x) / stretch;
        }
        Self { centre, scale, lattice }
    }

    /// A camera that fits `area` on the screen, leaving `covered` pixels free at the bottom.
    pub fn fitting(area: Rect, lattice: Lattice, screen: Screen, covered: f64) -> Self {
        let Size { width, height } = screen.pixels;
        let covered = (covered as u32).min(height / 2);
        let above = Screen { pixels: Size::new(width, height - covered), ..screen };
        let mut camera = Self::ideal(Subject::Area(area), lattice, above, 0.0);
        camera.pan([0.0, -f64::from(covered) / 2.0]);
        camera
    }

    /// A camera on a square lattice, with this point at the screen's top left corner.
    pub fn with_corner(corner: [f64; 2], scale: f64, screen: Screen) -> Self {
        let centre = [0, 1].map(|axis| corner[axis] + screen.sides()[axis] / 2.0 / scale);
        Self { centre, scale, lattice: Lattice::Square }
    }

    pub fn centre(self) -> [f64; 2] {
        self.centre
    }

    /// The width of a column and the height of a row, in pixels.
    fn scales(self) -> [f64; 2] {
        [self.scale * self.lattice.stretch(), self.scale]
    }

    fn close_up_zoom(self, screen: Screen) -> f64 {
        let [width, height] = screen.sides();
        let scale = (CLOSE_UP * screen.density).min(width.min(height) / CLOSE_UP_CELLS);
        (scale / self.scale).clamp(1.0, MOST_ZOOM)
    }

    /// The on-screen position of a course's end (which repeats on a `torus`), if a close-up would
    /// keep the whole course clear of the screen's edges.
    pub fn close_up_target(
        self,
        course: Course,
        torus: Option<Size>,
        screen: Screen,
    ) -> Option<Point> {
        let visible = self.visible(screen);
        let end = course.to;
        let seen = torus.map_or(end, |it| (end - visible.corner()).wrapped(it) + visible.corner());
        let inner = visible.grown(-(visible.width().min(visible.height()) / 7).max(CLEARANCE));
        let is_clear = inner.contains(seen) && inner.contains(course.moved(seen - end).from);
        let can_zoom = self.lattice == Lattice::Square && self.close_up_zoom(screen) >= LEAST_ZOOM;
        (can_zoom && is_clear).then_some(seen)
    }

    /// This camera zoomed in for a close-up. The result never shows cells that `self` does not.
    pub fn closed_in(self, CloseUp { target, amount }: CloseUp, screen: Screen) -> Self {
        let most = self.close_up_zoom(screen).max(LEAST_ZOOM);
        let zoom = most.powf(amount);
        // Move the centre as if zooming about one fixed point, so the approach looks straight.
        let way = (1.0 - 1.0 / zoom) / (1.0 - 1.0 / most);
        let centre = std::array::from_fn(|axis| {
            let reach = screen.sides()[axis] / 2.0 / self.scale * (1.0 - 1.0 / most);
            self.centre[axis] + (target[axis] - self.centre[axis]).clamp(-reach, reach) * way
        });
        Self { centre, scale: self.scale * zoom, ..self }
    }

    /// Moves part of the way towards `goal`.
    pub fn approach(&mut self, goal: Self, seconds: f64) {
        let share = |time: f64| 1.0 - (-seconds / time).exp();
        for axis in 0..2 {
            self.centre[axis] += (goal.centre[axis] - self.centre[axis]) * share(PANNING);
        }
        let time = if goal.scale > self.scale { ZOOMING_IN } else { PANNING };
        self.scale *= (goal.scale / self.scale).powf(share(time));
    }

    pub fn pan(&mut self, pixels: [f64; 2]) {
        let reach = crate::base::limits::COORDINATE as f64;
        self.centre = [0, 1].map(|axis| {
            (self.centre[axis] - pixels[axis] / self.scales()[axis]).clamp(-reach, reach)
        });
    }

    /// Zooms while keeping the point under `pixel` in place. `farthest` is the least scale, in
    /// pixels per cell.
    pub fn zoom(&mut self, factor: f64, pixel: [f64; 2], screen: Screen, farthest: f64) {
        let from_middle = [0, 1].map(|axis| pixel[axis] - screen.sides()[axis] / 2.0);
        let closest = (CLOSEST_BY_HAND * screen.density).max(self.scale);
        self.pan(from_middle.map(|it| -it));
        self.scale = (self.scale * factor).clamp(farthest.min(self.scale), closest);
        self.pan(from_middle);
    }

    pub fn projection(self, screen: Screen) -> Projection {
        let Self { scale, lattice, .. } = self;
        Projection { corner: self.corner(screen), scales: self.scales(), scale, lattice }
    }

    /// The point of the world at the screen's top left corner.
    pub fn corner(self, screen: Screen) -> [f64; 2] {
        std::array::from_fn(|axis| {
            self.centre[axis] - screen.sides()[axis] / 2.0 / self.scales()[axis]
        })
    }

    /// How many columns and rows the screen shows.
    pub fn sides(self, screen: Screen) -> [f64; 2] {
        std::array::from_fn(|axis| screen.sides()[axis] / self.scales()[axis])
    }

    pub fn visible(self, screen: Screen) -> Rect {
        let corner = self.corner(screen);
        let [left, top] = corner.map(|it| it.floor() as i64);
        let end = |axis: usize| (corner[axis] + self.sides(screen)[axis]).ceil() as i64;
        Rect { left, top, right: end(0), bottom: end(1) }
    }
}
