//! Parses the lines of a macrocell file into a list of nodes.

use crate::automata::engine::BLOCK_LEVEL;
use crate::automata::engine::hashlife::TreeError;
use crate::base::geometry::Point;
use crate::base::text::{Mistake, after_prefix, quoted};
use crate::formats::pattern::{Header, label, lines};

/// The highest level of a node. The corners of a larger square could overflow 64 bits.
const DEEPEST: u32 = 62;

pub struct File {
    /// The nodes in the order of the file. The last is the root.
    pub nodes: Vec<Node>,
    pub root_line: usize,
}

pub struct Node {
    /// The square's side is two to this power.
    pub level: u32,
    /// The number of cells, and of 64x64 squares that have any. Both saturate.
    pub population: u64,
    pub blocks: u64,
    pub content: Content,
}

/// A node's cells. Its four quarters are in the order top left, top right, bottom left, bottom
/// right.
pub enum Content {
    /// 8x8 cells, with one byte for each row.
    Leaf([u8; 8]),
    States([u8; 4]),
    /// The child nodes, numbered from 1 in the order of the file. 0 is an empty quarter.
    Quarters([u32; 4]),
}

pub fn parse(text: &str, header: &mut Header) -> Result<File, Mistake> {
    header.position = Some(Point::ORIGIN);
    let mut nodes = Vec::new();
    let mut root_line = 1;
    for (number, line) in lines(text).skip(1).filter(|(_, line)| !line.is_empty()) {
        let mistake = |message| Mistake::new(number, message);
        let is_number = |text: &&str| text.starts_with(|it: char| it == ' ' || it.is_ascii_digit());
        if let Some(generation) = after_prefix(line, "#G").filter(is_number) {
            header.set_generation(generation).map_err(mistake)?;
        } else if let Some(name) = after_prefix(line, "#N ") {
            header.name = label(name);
        } else if line.starts_with("#FRAME") {
            return Err(mistake("this is a Golly timeline; save one frame of it".into()));
        } else if !line.starts_with('#') {
            let is_leaf = line.starts_with(['.', '*', '$']);
            let node = if is_leaf { leaf(line) } else { branch(line, &nodes, header) };
            nodes.push(node.map_err(mistake)?);
            root_line = number;
        }
    }
    Ok(File { nodes, root_line })
}

fn leaf(line: &str) -> Result<Node, String> {
    let mut rows = [0u8; 8];
    let mut x = 0;
    let mut y = 0;
    for byte in line.bytes() {
        match byte {
            b'$' => {
                x = 0;
                y += 1;
            }
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            _ => return Err(format!("{} is not 8x8 cells in ., * and $", quoted(line))),
        }
    }
    let population = u64::from_le_bytes(rows).count_ones().into();
    Ok(Node { level: 3, population, blocks: population.min(1), content: Content::Leaf(rows) })
}

fn branch(line: &str, nodes: &[Node], header: &mut Header) -> Result<Node, String> {
    let numbers: Option<Vec<u32>> = line.split_whitespace().map(|it| it.parse().ok()).collect();
    let Some(&[level @ 1..=u32::MAX, a, b, c, d]) = numbers.as_deref() else {
        return Err(format!("{} is not a node: a level and four quarters", quoted(line)));
    };
    if level == 1 {
        let states = [header.state(a)?, header.state(b)?, header.state(c)?, header.state(d)?];
        let population = states.iter().filter(|&&state| state != 0).count() as u64;
        return Ok(Node {
            level,
            population,
            blocks: population.min(1),
            content: Content::States(states),
        });
    }
    if level > DEEPEST {
        return Err(TreeError::TooFar.to_string());
    }
    let mut population = 0u64;
    let mut blocks = 0u64;
    for number in [a, b, c, d].into_iter().filter(|&number| number != 0) {
        let child = nodes.get(number as usize - 1).filter(|child| child.level == level - 1);
        let wrong = || format!("node {number} is not an earlier node of level {}", level - 1);
        let child = child.ok_or_else(wrong)?;
        population = population.saturating_add(child.population);
        blocks = blocks.saturating_add(child.blocks);
    }
    if level <= BLOCK_LEVEL {
        blocks = blocks.min(1);
    }
    Ok(Node { level, population, blocks, content: Content::Quarters([a, b, c, d]) })
}
