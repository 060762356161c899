//! Converts between a [`Tree`] and the tiles of a [`Plane`].
//!
//! A node of level 6 is the size of a tile, but lies one row lower, because of [`Tree::CENTRE`].

use rustc_hash::{FxHashMap, FxHashSet};

use super::leaf::Leaf;
use super::nodes::{NodeId, Nodes, OutOfNodes};
use super::tree::{Tree, TreeError, quarter_corner};
use crate::automata::engine::{BLOCK_LEVEL, Block, Cells, EMPTY, Plane, SIDE, block_corner};
use crate::base::geometry::{Point, Rect};
use crate::base::limits;

impl Tree {
    /// The live cells of a plane, in a tree with room for `capacity` nodes.
    pub fn of_plane(plane: &Plane, capacity: usize) -> Result<Self, TreeError> {
        // A place counts nodes of the current level from the tree's centre.
        let mut places = FxHashSet::default();
        plane.each_block(Rect::EVERYWHERE, &mut |corner| {
            let place = Point::new(corner.x >> BLOCK_LEVEL, corner.y >> BLOCK_LEVEL);
            places.extend([place, place - Point::new(0, 1)]);
        });
        let mut nodes = Nodes::new(capacity);
        let mut layer = Vec::new();
        for place in places {
            let corner = place.times(SIDE as i64);
            let mut block = EMPTY;
            block[..SIDE - 1].copy_from_slice(&plane.block(0, corner)[1..]);
            block[SIDE - 1] = plane.block(0, corner + Point::new(0, SIDE as i64))[0];
            layer.push((place, add_square(&mut nodes, &block, Point::ORIGIN, BLOCK_LEVEL)?));
        }
        let mut level = BLOCK_LEVEL;
        let middle = Rect { left: -1, top: -1, right: 1, bottom: 1 };
        while !layer.iter().all(|&(place, _)| middle.contains(place)) {
            layer = parents(&mut nodes, layer)?;
            level += 1;
        }
        let mut quarters = [NodeId::EMPTY; 4];
        for (place, node) in layer {
            quarters[quarter_at(place - middle.corner())] = node;
        }
        let root = nodes.join(quarters)?;
        Self::new(nodes, root, level + 1, &plane.rule, plane.generation)
    }

    /// The number of tile-sized squares that have live cells. It saturates.
    pub fn occupied_blocks(&self) -> u64 {
        count_blocks(self.nodes(), self.root(), self.level(), &mut FxHashMap::default())
    }

    pub fn to_plane(&self) -> Result<Plane, TreeError> {
        self.check_fits_tiles()?;
        let mut plane = Plane::new(self.rule());
        plane.generation = self.generation();
        self.each_band(&mut |start, rows| plane.add_rows(start, rows));
        Ok(plane)
    }

    /// Checks the tiles that the cells would need, before any memory is taken for them.
    fn check_fits_tiles(&self) -> Result<(), TreeError> {
        // Each tile overlaps two of the tree's squares.
        if self.occupied_blocks() > 2 * limits::TILES as u64 {
            return Err(TreeError::TooManyTiles);
        }
        let mut corners = FxHashSet::default();
        self.each_band(&mut |start, _| {
            corners.insert(block_corner(start));
        });
        if corners.len() > limits::TILES {
            return Err(TreeError::TooManyTiles);
        }
        let is_near = corners.into_iter().all(|corner| Rect::EVERYWHERE.contains(corner));
        if is_near { Ok(()) } else { Err(TreeError::TooFar) }
    }

    /// Visits the live cells in bands of rows that each lie in one tile. A band comes with the
    /// position of its first cell.
    fn each_band(&self, visit: &mut dyn FnMut(Point, &[u64])) {
        let corner = Self::root_corner(self.level());
        visit_bands(self.nodes(), self.root(), corner, self.level(), visit);
    }
}

fn quarter_at(place: Point) -> usize {
    ((place.y & 1) * 2 + (place.x & 1)) as usize
}

/// Makes the node for a square within a block.
fn add_square(
    nodes: &mut Nodes,
    block: &Block,
    corner: Point,
    level: u32,
) -> Result<NodeId, OutOfNodes> {
    if level == Leaf::LEVEL {
        let rows = std::array::from_fn(|row| (block[corner.y as usize + row] >> corner.x) as u16);
        return nodes.add_leaf(Leaf(rows));
    }
    let mut quarters = [NodeId::EMPTY; 4];
    for (quarter, node) in quarters.iter_mut().enumerate() {
        *node = add_square(nodes, block, quarter_corner(corner, level, quarter), level - 1)?;
    }
    nodes.join(quarters)
}

/// Joins the nodes of one level, each with its place, into those of the next.
fn parents(
    nodes: &mut Nodes,
    layer: Vec<(Point, NodeId)>,
) -> Result<Vec<(Point, NodeId)>, OutOfNodes> {
    let mut parents = FxHashMap::<Point, [NodeId; 4]>::default();
    for (place, node) in layer {
        let parent = Point::new(place.x >> 1, place.y >> 1);
        parents.entry(parent).or_default()[quarter_at(place)] = node;
    }
    parents.into_iter().map(|(place, quarters)| Ok((place, nodes.join(quarters)?))).collect()
}

fn count_blocks(
    nodes: &Nodes,
    node: NodeId,
    level: u32,
    known: &mut FxHashMap<NodeId, u64>,
) -> u64 {
    if node == NodeId::EMPTY || level == BLOCK_LEVEL {
        return u64::from(node != NodeId::EMPTY);
    }
    if let Some(&count) = known.get(&node) {
        return count;
    }
    let counts = nodes.quarters(node).map(|it| count_blocks(nodes, it, level - 1, known));
    let count = counts.into_iter().fold(0, u64::saturating_add);
    known.insert(node, count);
    count
}

fn visit_bands(
    nodes: &Nodes,
    node: NodeId,
    corner: Point,
    level: u32,
    visit: &mut dyn FnMut(Point, &[u64]),
) {
    if node == NodeId::EMPTY {
        return;
    }
    if level > BLOCK_LEVEL {
        for (quarter, node) in nodes.quarters(node).into_iter().enumerate() {
            visit_bands(nodes, node, quarter_corner(corner, level, quarter), level - 1, visit);
        }
        return;
    }
    let mut block = EMPTY;
    copy_square(nodes, node, Point::ORIGIN, level, &mut block);
    for rows in [0..SIDE - 1, SIDE - 1..SIDE] {
        let start = corner + Point::new(0, rows.start as i64);
        let band = &block[rows];
        if band.iter().any(|&row| row != 0) {
            visit(start, band);
        }
    }
}

/// Copies a node's cells to a square within a block.
fn copy_square(nodes: &Nodes, node: NodeId, corner: Point, level: u32, block: &mut Block) {
    if level == Leaf::LEVEL {
        for (word, row) in block[corner.y as usize..].iter_mut().zip(nodes.leaf(node).0) {
            *word |= u64::from(row) << corner.x;
        }
        return;
    }
    for (quarter, node) in nodes.quarters(node).into_iter().enumerate() {
        copy_square(nodes, node, quarter_corner(corner, level, quarter), level - 1, block);
    }
}
