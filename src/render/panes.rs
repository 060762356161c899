//! Panes: the screens that share one window and one world, and which cells each of them shows.

use std::ops::Deref;

use crate::base::geometry::{Point, Rect, Size};
use crate::render::camera::Screen;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    pub screen: Screen,
    /// The pane's position in the window, in pixels.
    pub corner: Point,
}

impl Pane {
    pub fn area(self) -> Rect {
        Rect::new(self.corner, self.screen.pixels)
    }
}

/// The panes of a window. There is at least one, and the first is the main one.
#[derive(Clone, Debug, PartialEq)]
pub struct Panes(Vec<Pane>);

impl From<Screen> for Panes {
    fn from(screen: Screen) -> Self {
        Self(vec![Pane { screen, corner: Point::ORIGIN }])
    }
}

impl Deref for Panes {
    type Target = [Pane];

    fn deref(&self) -> &[Pane] {
        &self.0
    }
}

impl Panes {
    pub fn new(panes: Vec<Pane>) -> Option<Self> {
        (!panes.is_empty()).then_some(Self(panes))
    }

    /// The bounding box of all panes, in pixels.
    pub fn area(&self) -> Rect {
        self.iter().fold(Rect::default(), |all, pane| all.union(pane.area()))
    }

    /// [`Self::area`], in pixels from the corner of one pane.
    pub fn area_from(&self, pane: usize) -> Rect {
        self.area().moved(Point::ORIGIN - self[pane].corner)
    }

    /// The main pane, with its corner measured from that of another.
    pub fn main_from(&self, pane: usize) -> Pane {
        Pane { corner: self[0].corner - self[pane].corner, ..self[0] }
    }

    /// The number of cells across and down that cover all panes.
    pub fn screenful(&self, cell_size: f64) -> Size {
        (0..self.len())
            .fold(Rect::default(), |all, pane| all.union(self.part(pane, cell_size)))
            .size()
    }

    /// The part of [`Self::screenful`] that one pane shows. Adjacent panes show adjacent cells
    /// whatever their pixel densities, so that a glider leaves one pane where it enters the next.
    pub fn part(&self, pane: usize, cell_size: f64) -> Rect {
        let Pane { screen, corner } = self[pane];
        let x = self.cells_before(corner.x, cell_size, |area| (area.left, area.right));
        let y = self.cells_before(corner.y, cell_size, |area| (area.top, area.bottom));
        Rect::new(Point::new(x, y), screen.screenful(cell_size))
    }

    /// The number of cells from the first pane's edge up to `pixel`, along the axis that `span`
    /// picks. Where several panes cover the same stretch, the one with the smallest cells sets the
    /// count.
    fn cells_before(&self, pixel: i64, cell_size: f64, span: fn(Rect) -> (i64, i64)) -> i64 {
        let edges = || self.iter().flat_map(|pane| <[i64; 2]>::from(span(pane.area())));
        let mut at = edges().min().unwrap_or(pixel);
        let mut cells = 0.0;
        while let Some(next) = edges().filter(|&edge| edge > at && edge <= pixel).min() {
            let crossed =
                self.iter().filter(|pane| (span(pane.area()).0..span(pane.area()).1).contains(&at));
            let smallest = crossed.map(|pane| pane.screen.cell_pixels(cell_size)).min();
            cells += (next - at) as f64
                / f64::from(smallest.unwrap_or(self[0].screen.cell_pixels(cell_size)));
            at = next;
        }
        cells.round() as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dense_portrait_screen_continues_its_neighbour_cell_for_cell() {
        let pane = |x, y, width, height, density| Pane {
            screen: Screen { pixels: Size::new(width, height), density },
            corner: Point::new(x, y),
        };
        let panes = Panes(vec![pane(2160, 600, 1920, 1080, 1.0), pane(0, 0, 2160, 3840, 2.0)]);
        assert_eq!(panes.part(1, 6.0), Size::new(180, 320).into());
        assert_eq!(panes.part(0, 6.0), Rect::new(Point::new(180, 50), Size::new(320, 180)));
        assert_eq!(panes.screenful(6.0), Size::new(500, 320));
    }
}
