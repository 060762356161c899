//! Reads the cells of a selected rectangle, which on a torus may wrap round the edges.

use crate::automata::engine::Run;
use crate::base::geometry::{Point, Rect};
use crate::formats::pattern::rle;
use crate::world::Content;

/// The cells within `area`, each once, in the unwrapped coordinates of `area`.
pub fn runs_in(content: Content, area: Rect) -> Vec<Run> {
    let (area, images) = match content.torus() {
        Some(size) => {
            let first = area.corner() - area.corner().wrapped(size);
            let across = size.width.into();
            let down = size.height.into();
            let steps = [(0, 0), (across, 0), (0, down), (across, down)];
            let once = area.intersection(Rect::new(area.corner(), size));
            (once, steps.map(|(x, y)| first + Point::new(x, y)).to_vec())
        }
        None => (area, vec![Point::ORIGIN]),
    };
    let mut runs = Vec::new();
    content.each_run(&mut |run| {
        let parts = images.iter().map(|&image| run.moved(image).area().intersection(area));
        runs.extend(parts.filter(|part| !part.is_empty()).map(|part| Run {
            start: part.corner(),
            length: part.size().width,
            state: run.state,
        }));
    });
    runs
}

/// The cells within `area` as RLE, with neither a grid nor a position, so that they can be pasted
/// anywhere.
pub fn to_rle(content: Content, area: Rect) -> Option<String> {
    let rule = content.rule().on_grid(None);
    let mut runs = runs_in(content, area);
    runs.sort_unstable_by_key(|run| (run.start.y, run.start.x));
    let heading = rle::Heading {
        position: None,
        generation: 0,
        area: runs.iter().fold(Rect::default(), |all, run| all.union(run.area())),
        rule: &rule,
        is_two_state: rule.states() == 2,
    };
    (!runs.is_empty()).then(|| rle::write_runs(heading, |visit| runs.into_iter().for_each(visit)))
}
