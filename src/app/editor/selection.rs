//! The cells of a rectangle, which on a torus may lie across the seams.

use crate::automata::engine::{Cells, Run, Universe};
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::formats::pattern::rle;

/// Each cell once, named as `area` names it.
pub fn runs_in(universe: &Universe, area: Rect) -> Vec<Run> {
    let (area, images) = match universe.torus() {
        Some(size) => {
            let first = area.corner() - area.corner().wrapped(size);
            let (across, down) = (size.width.into(), size.height.into());
            let steps = [(0, 0), (across, 0), (0, down), (across, down)];
            let once = area.intersection(Rect::new(area.corner(), size));
            (once, steps.map(|(x, y)| first + Point::new(x, y)).to_vec())
        }
        None => (area, vec![Point::ORIGIN]),
    };
    let mut runs = Vec::new();
    universe.each_run(&mut |run| {
        let parts = images.iter().map(|&image| run.moved(image).area().intersection(area));
        runs.extend(parts.filter(|part| !part.is_empty()).map(|part| Run {
            start: part.corner(),
            length: part.size().width,
            state: run.state,
        }));
    });
    runs
}

/// With neither a grid nor a position, so that it can be pasted anywhere.
pub fn to_rle(universe: &Universe, area: Rect) -> String {
    let rule = universe.rule().on_grid(None);
    let mut copy = Universe::new(Topology::Infinite, Size::default(), &rule, 0);
    runs_in(universe, area).into_iter().for_each(|run| copy.paint(run));
    let mut text = rle::write(&copy);
    text.split_off(text.find('\n').map_or(0, |position_line| position_line + 1))
}
