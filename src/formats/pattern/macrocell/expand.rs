//! Reads a macrocell file as runs of cells, within the limits on any other pattern.

use super::parse::{Content, Node, parse};
use crate::automata::engine::Run;
use crate::automata::engine::hashlife::{Tree, TreeError, quarter_corner};
use crate::base::geometry::Point;
use crate::base::limits;
use crate::base::text::Mistake;
use crate::formats::pattern::{Collector, Header};

const REMEDY: &str =
    "; `dusklife step --to mc` runs a larger one, under a two-state rule on the plane";

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let file = parse(text, header)?;
    expand_root(&file.nodes, cells).map_err(|cause| Mistake::new(file.root_line, cause + REMEDY))
}

fn expand_root(nodes: &[Node], cells: &mut Collector) -> Result<(), String> {
    let Some(root) = nodes.last() else { return Ok(()) };
    cells.expect(root.population)?;
    // Each tile of the plane overlaps two of the file's blocks.
    if root.blocks > 2 * limits::TILES as u64 {
        return Err(TreeError::TooManyTiles.to_string());
    }
    expand(nodes, root, Tree::root_corner(root.level), cells)
}

fn expand(nodes: &[Node], node: &Node, corner: Point, cells: &mut Collector) -> Result<(), String> {
    let quarter = |index| quarter_corner(corner, node.level, index);
    match node.content {
        // A tree of empty nodes can have more leaves than there is time to visit.
        _ if node.population == 0 => {}
        Content::Leaf(rows) => {
            for (y, row) in (0..).zip(rows) {
                for run in Run::of_bits(corner + Point::new(0, y), row.into()) {
                    cells.add(run.start, run.length.into(), run.state)?;
                }
            }
        }
        Content::States(states) => {
            for (index, state) in (0..).zip(states) {
                cells.add(quarter(index), 1, state)?;
            }
        }
        Content::Quarters(numbers) => {
            for (index, number) in (0..).zip(numbers).filter(|&(_, number)| number != 0) {
                expand(nodes, &nodes[number as usize - 1], quarter(index), cells)?;
            }
        }
    }
    Ok(())
}
