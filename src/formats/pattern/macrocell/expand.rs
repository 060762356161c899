//! Reads a macrocell file as runs of cells, within the limits on any other pattern.

use super::parse::{Content, Node, parse};
use crate::automata::engine::hashlife::{Tree, TreeError};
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
    let half = 1 << (root.level - 1);
    expand(nodes, root, Tree::CENTRE - Point::new(half, half), cells)
}

fn expand(nodes: &[Node], node: &Node, corner: Point, cells: &mut Collector) -> Result<(), String> {
    let quarter =
        |index: i64| corner + Point::new(index % 2, index / 2).times(1 << (node.level - 1));
    match node.content {
        // A tree of empty nodes can have more leaves than there is time to visit.
        _ if node.population == 0 => {}
        Content::Leaf(rows) => {
            for (y, mut row) in (0..).zip(rows) {
                while row != 0 {
                    let x = row.trailing_zeros();
                    let length = (row >> x).trailing_ones();
                    cells.add(corner + Point::new(x.into(), y), length.into(), 1)?;
                    row &= u8::MAX.unbounded_shl(x + length);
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
