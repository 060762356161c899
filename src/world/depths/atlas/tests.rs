//! Works out the atlas from the four tiles in `assets/metapixel`, and holds the stored one to it.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use rustc_hash::FxHashMap;

use super::file::{AS_GUESSED, NEW, guess_tile};
use super::*;
use crate::automata::engine::{BLOCK_LEVEL, Block, Cells, Run, Universe};
use crate::automata::rule::Rule;
use crate::base::geometry::Topology;
use crate::formats::pattern::Pattern;
use crate::world::depths::metapixel::{TILE_SIZE, WINDOW};
use crate::world::newborn;

/// A square with its eight neighbours, in reading order.
type Surroundings = [Node; 9];

struct Builder {
    atlas: Atlas,
    leaves: FxHashMap<Leaf, u32>,
    branches: FxHashMap<[Node; 4], u32>,
    /// A square's cells a keyframe later, given its surroundings and its corner in the tile.
    futures: FxHashMap<(Surroundings, Point), Node>,
    plane: Universe,
}

fn quarter_corner(corner: Point, height: u32, index: usize) -> Point {
    corner + Point::new(index as i64 % 2, index as i64 / 2).times(1 << (height - 1))
}

impl Builder {
    fn new() -> Self {
        Self {
            atlas: Atlas::empty(),
            leaves: FxHashMap::default(),
            branches: FxHashMap::default(),
            futures: FxHashMap::default(),
            plane: Universe::new(Topology::Infinite, Size::default(), &Rule::default(), 0),
        }
    }

    fn join(&mut self, quarters: [Node; 4]) -> Node {
        let height = quarters[0].height + 1;
        if quarters.iter().all(|it| it.is_empty()) {
            return Node { height, number: 0 };
        }
        let branches = &mut self.atlas.branches[(height - LEAF_HEIGHT) as usize - 1];
        let number = *self.branches.entry(quarters).or_insert_with(|| {
            branches.push(quarters.map(|it| it.number));
            branches.len() as u32 - 1
        });
        Node { height, number }
    }

    /// The node at `corner` of a tile. `cells_at` gives the live and the stirred cells of a leaf.
    fn square(
        &mut self,
        height: u32,
        corner: Point,
        cells_at: &impl Fn(Point) -> [u64; 2],
    ) -> Node {
        if height > LEAF_HEIGHT {
            let corners = std::array::from_fn(|index| quarter_corner(corner, height, index));
            let quarters = corners.map(|corner| self.square(height - 1, corner, cells_at));
            return self.join(quarters);
        }
        let [alive, stirred] = cells_at(corner);
        if alive | stirred == 0 {
            return Node { height, number: 0 };
        }
        let leaf = Leaf { alive, stirred, is_in_window: WINDOW.contains(corner) };
        let number = *self.leaves.entry(leaf).or_insert_with(|| {
            self.atlas.leaves.push(leaf);
            self.atlas.leaves.len() as u32 - 1
        });
        Node { height, number }
    }

    fn first_tile(&mut self, text: &str) -> Node {
        self.plane = Pattern::read(text).unwrap().place(Default::default()).unwrap();
        let plane = self.plane.clone();
        let cells_at = |corner| [leaf_of(plane.block(0, block_of(corner)), corner), 0];
        self.square(TILE_HEIGHT, Point::ORIGIN, &cells_at)
    }

    fn advance(&mut self, around: Surroundings, corner: Point) -> Node {
        let height = around[4].height;
        if around.iter().all(|it| it.is_empty()) {
            return around[4];
        }
        if let Some(&known) = self.futures.get(&(around, corner)) {
            return known;
        }
        let future = if height == BLOCK_LEVEL {
            self.step_block(around, corner)
        } else {
            let quarters = around.map(|it| self.atlas.quarters(it));
            let part = |x: usize, y: usize| quarters[y / 2 * 3 + x / 2][y % 2 * 2 + x % 2];
            let futures = std::array::from_fn(|index| {
                let around =
                    std::array::from_fn(|it| part(1 + index % 2 + it % 3, 1 + index / 2 + it / 3));
                self.advance(around, quarter_corner(corner, height, index))
            });
            self.join(futures)
        };
        self.futures.insert((around, corner), future);
        future
    }

    /// Steps cell by cell. Nothing from beyond the neighbours can reach a block within a beat.
    fn step_block(&mut self, around: Surroundings, corner: Point) -> Node {
        let Universe::Infinite(plane) = &mut self.plane else { unreachable!() };
        plane.clear();
        for (node, offset) in around.into_iter().zip(Rect::from(Size::new(3, 3)).points()) {
            let place = (node, (offset - Point::new(1, 1)).times(64));
            self.atlas.each_part(place, LEAF_HEIGHT, Rect::EVERYWHERE, &mut |leaf, corner| {
                let alive = self.atlas.leaf(leaf).alive;
                for bit in (0..64).filter(|bit| alive >> bit & 1 == 1) {
                    plane.paint(Run::cell(corner + Point::new(bit % 8, bit / 8), 1));
                }
            });
        }
        let mut history = vec![*plane.block(0, Point::ORIGIN)];
        for _ in 0..BEAT {
            plane.step();
            history.push(*plane.block(0, Point::ORIGIN));
        }
        let stirred: Block = std::array::from_fn(|row| {
            let births = history.windows(3).map(|it| newborn(it[2][row], [it[0][row], it[1][row]]));
            births.fold(0, |all, births| all | births)
        });
        let alive = &history[BEAT as usize];
        self.square(BLOCK_LEVEL, corner, &|corner| [alive, &stirred].map(|it| leaf_of(it, corner)))
    }

    /// Each class's tile at the keyframe after these. A neighbour's own class is not known in full,
    /// but the unknown part has no effect on the tile in the middle.
    fn next_keyframe(&mut self, tiles: &[Node]) -> Vec<Node> {
        let advance = |class: Class| {
            let around = std::array::from_fn(|index| {
                let offset = Point::new(index as i64 % 3 - 1, index as i64 / 3 - 1);
                let was_alive = if index == 4 { class.was_alive() } else { class.has(offset) };
                tiles[Class::new(was_alive, |it| class.has(offset + it)).index()]
            });
            self.advance(around, Point::ORIGIN)
        };
        Class::all().map(advance).collect()
    }
}

fn block_of(cell: Point) -> Point {
    crate::automata::engine::block_corner(cell)
}

fn leaf_of(block: &Block, corner: Point) -> u64 {
    let row = |y: usize| (block[corner.y as usize % 64 + y] >> (corner.x % 64)) as u8;
    u64::from_le_bytes(std::array::from_fn(row))
}

/// The class with the same cell, a generation later, in empty surroundings.
fn successor(class: Class) -> Class {
    let around = Rect::around(Point::ORIGIN, Size::new(3, 3));
    let count = around.points().filter(|&it| class.has(it)).count();
    let is_alive = class.has(Point::ORIGIN);
    let lives = count == 3 || count == 4 && is_alive;
    Class::new(is_alive, |it| lives && it == Point::ORIGIN)
}

fn work_out() -> Atlas {
    let mut builder = Builder::new();
    let first = [
        include_str!("../../../../assets/metapixel/off-off.rle"),
        include_str!("../../../../assets/metapixel/off-on.rle"),
        include_str!("../../../../assets/metapixel/on-off.rle"),
        include_str!("../../../../assets/metapixel/on-on.rle"),
    ]
    .map(|text| builder.first_tile(text));
    let kind =
        |class: Class| 2 * usize::from(class.was_alive()) + usize::from(class.has(Point::ORIGIN));
    let mut keyframes = vec![Class::all().map(|it| first[kind(it)]).collect::<Vec<_>>()];
    for _ in 0..KEYFRAMES {
        keyframes.push(builder.next_keyframe(&keyframes[keyframes.len() - 1]));
    }
    // A period ends with the tiles that the next begins with, and these know what was stirred.
    let last = keyframes.pop().unwrap();
    for class in Class::all() {
        let ended = Class::all().find(|&it| kind(successor(it)) == kind(class)).unwrap();
        keyframes[0][class.index()] = last[ended.index()];
        let [reached, expected] = [last[class.index()], first[kind(successor(class))]];
        assert!(live_leaves(&builder.atlas, reached) == live_leaves(&builder.atlas, expected));
    }
    builder.atlas.tiles = keyframes.concat().iter().map(|it| it.number).collect();
    builder.atlas
}

fn live_leaves(atlas: &Atlas, tile: Node) -> Vec<(Point, u64)> {
    let mut leaves = Vec::new();
    let whole = TILE_SIZE.into();
    atlas.each_part((tile, Point::ORIGIN), LEAF_HEIGHT, whole, &mut |leaf, corner| {
        leaves.push((corner, atlas.leaf(leaf).alive));
    });
    leaves.retain(|it| it.1 != 0);
    leaves
}

struct Writer<'a> {
    atlas: &'a Atlas,
    bytes: Vec<u8>,
    /// The nodes written so far, indexed by height. Each map takes a node's number in the atlas to its
    /// number in the file.
    written: Vec<FxHashMap<u32, u32>>,
}

impl Writer<'_> {
    fn code(&mut self, mut code: u32) {
        while code >= 0x80 {
            self.bytes.push(code as u8 | 0x80);
            code >>= 7;
        }
        self.bytes.push(code as u8);
    }

    fn node(&mut self, node: Node, guess: Node) {
        let written = &self.written[node.height as usize];
        let count = written.len() as u32;
        if node == guess {
            return self.code(AS_GUESSED);
        }
        if let Some(&number) = written.get(&node.number) {
            return self.code(NEW + count - number);
        }
        self.code(NEW);
        if node.height == LEAF_HEIGHT {
            let Leaf { alive, stirred, is_in_window } = self.atlas.leaf(node);
            self.bytes.extend([alive, stirred].into_iter().flat_map(u64::to_le_bytes));
            self.bytes.push(is_in_window.into());
        } else {
            for (node, guess) in
                self.atlas.quarters(node).into_iter().zip(self.atlas.quarters(guess))
            {
                self.node(node, guess);
            }
        }
        self.written[node.height as usize].insert(node.number, count);
    }
}

fn write(atlas: &Atlas) -> Vec<u8> {
    let written = vec![FxHashMap::from_iter([(0, 0)]); TILE_HEIGHT as usize + 1];
    let mut writer = Writer { atlas, bytes: Vec::new(), written };
    for (index, &number) in atlas.tiles.iter().enumerate() {
        writer.node(Node { height: TILE_HEIGHT, number }, guess_tile(atlas, index));
    }
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&writer.bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn the_stored_atlas_follows_from_the_four_tiles() {
    let packed = write(&work_out());
    if std::env::var_os("DUSKLIFE_UPDATE").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/metapixel/atlas.zlib");
        return std::fs::write(path, packed).unwrap();
    }
    assert!(file::read(&packed) == *Atlas::shared(), "run DUSKLIFE_UPDATE=1 cargo test atlas");
}
