//! Writes two-state cells as a macrocell file. Equal cells always give the same text.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::automata::engine::hashlife::{Leaf, NodeId, Nodes, Tree, TreeError};
use crate::automata::engine::{Cells, Plane, Universe};
use crate::automata::rule::{Grid, Rule};
use crate::base::geometry::Point;
use crate::base::limits;

/// Writes a tree as the infinite plane.
pub fn write(tree: &Tree) -> String {
    write_on(tree, None, tree.generation())
}

/// Writes the live cells of a board or of the plane, so that Golly opens the same universe.
pub fn write_universe(universe: &Universe) -> Result<String, TreeError> {
    let board = match universe {
        Universe::Infinite(plane) => return Ok(write(&Tree::of_plane(plane, limits::NODES)?)),
        Universe::Finite(board) => board,
    };
    let offset = Point::ORIGIN - board.size().middle();
    let mut plane = Plane::new(universe.rule());
    universe.each_run(&mut |run| plane.paint(run.moved(offset)));
    let tree = Tree::of_plane(&plane, limits::NODES)?;
    Ok(write_on(&tree, universe.grid(), universe.generation()))
}

fn write_on(tree: &Tree, grid: Option<Grid>, generation: u64) -> String {
    let mut writer = Writer {
        nodes: tree.nodes(),
        text: heading(&tree.rule().on_grid(grid), generation),
        squares: FxHashMap::default(),
        written: FxHashMap::default(),
    };
    writer.node(tree.root(), tree.level());
    writer.text
}

fn heading(rule: &Rule, generation: u64) -> String {
    match generation {
        0 => format!("[M2] (dusklife)\n#R {rule}\n"),
        _ => format!("[M2] (dusklife)\n#R {rule}\n#G {generation}\n"),
    }
}

struct Writer<'a> {
    nodes: &'a Nodes,
    text: String,
    /// The file's number for each square of 8x8 cells, and for each node, that is already written.
    squares: FxHashMap<[u8; 8], u32>,
    written: FxHashMap<NodeId, u32>,
}

impl Writer<'_> {
    fn next_number(&self) -> u32 {
        (self.squares.len() + self.written.len() + 1) as u32
    }

    /// Writes a node after its quarters, unless it is empty or written, and returns its number.
    fn node(&mut self, node: NodeId, level: u32) -> u32 {
        if node == NodeId::EMPTY {
            return 0;
        }
        if let Some(&number) = self.written.get(&node) {
            return number;
        }
        let [a, b, c, d] = if level == Leaf::LEVEL {
            self.nodes.leaf(node).quarters().map(|rows| self.square(rows))
        } else {
            self.nodes.quarters(node).map(|quarter| self.node(quarter, level - 1))
        };
        writeln!(self.text, "{level} {a} {b} {c} {d}").expect("a string takes any text");
        let number = self.next_number();
        self.written.insert(node, number);
        number
    }

    fn square(&mut self, rows: [u8; 8]) -> u32 {
        let Some(last_row) = rows.iter().rposition(|&row| row != 0) else { return 0 };
        if let Some(&number) = self.squares.get(&rows) {
            return number;
        }
        for row in &rows[..=last_row] {
            let columns = 0..u8::BITS - row.leading_zeros();
            self.text.extend(columns.map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
            self.text.push('$');
        }
        self.text.push('\n');
        let number = self.next_number();
        self.squares.insert(rows, number);
        number
    }
}
