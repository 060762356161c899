//! Golly's macrocell (`.mc`): a quadtree with one node on each line, children first.

use super::collector::too_far;
use super::{Collector, Header, label, lines};
use crate::base::geometry::Point;
use crate::base::text::{Mistake, after_prefix, quoted};

/// The highest level of a node. The corners of a larger square could overflow 64 bits.
const DEEPEST: u32 = 62;

struct Node {
    /// The square's side is two to this power.
    level: u32,
    population: u64,
    content: Content,
}

/// A node's cells. Its four quarters are in the order top left, top right, bottom left, bottom
/// right.
enum Content {
    /// 8x8 cells, with one byte for each row.
    Leaf([u8; 8]),
    States([u8; 4]),
    /// The child nodes, numbered from 1 in the order of the file. 0 is an empty quarter.
    Quarters([u32; 4]),
}

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    header.position = Some(Point::ORIGIN);
    let mut nodes = Vec::new();
    let mut last = 1;
    for (number, line) in lines(text).skip(1).filter(|(_, line)| !line.is_empty()) {
        let mistake = |message| Mistake::new(number, message);
        let is_number = |text: &&str| text.starts_with(|it: char| it == ' ' || it.is_ascii_digit());
        if let Some(generation) = after_prefix(line, "#G").filter(is_number) {
            header.set_generation(generation).map_err(mistake)?;
        } else if let Some(name) = after_prefix(line, "#N ") {
            header.name = label(name);
        } else if line.starts_with("#FRAME") {
            return Err(mistake("this is a Golly timeline; save one frame of it".into()));
        } else if line.starts_with('#') {
            header.take_golly_rule_line(line).map_err(mistake)?;
        } else {
            let is_leaf = line.starts_with(['.', '*', '$']);
            let node = if is_leaf { leaf(line) } else { branch(line, &nodes, header) };
            nodes.push(node.map_err(mistake)?);
            last = number;
        }
    }
    let Some(root) = nodes.last() else { return Ok(()) };
    // Golly puts the top left cell of the root's bottom right quarter at (0, 1).
    let half = 1 << (root.level - 1);
    cells
        .expect(root.population)
        .and_then(|()| expand(&nodes, root, Point::new(-half, 1 - half), cells))
        .map_err(|message| Mistake::new(last, message))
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
    Ok(Node { level: 3, population, content: Content::Leaf(rows) })
}

fn branch(line: &str, nodes: &[Node], header: &mut Header) -> Result<Node, String> {
    let numbers: Option<Vec<u32>> = line.split_whitespace().map(|it| it.parse().ok()).collect();
    let Some(&[level @ 1..=u32::MAX, a, b, c, d]) = numbers.as_deref() else {
        return Err(format!("{} is not a node: a level and four quarters", quoted(line)));
    };
    if level == 1 {
        let states = [header.state(a)?, header.state(b)?, header.state(c)?, header.state(d)?];
        let population = states.iter().filter(|&&state| state != 0).count() as u64;
        return Ok(Node { level, population, content: Content::States(states) });
    }
    if level > DEEPEST {
        return Err(too_far());
    }
    let mut population = 0u64;
    for number in [a, b, c, d].into_iter().filter(|&number| number != 0) {
        let child = nodes.get(number as usize - 1).filter(|child| child.level == level - 1);
        let wrong = || format!("node {number} is not an earlier node of level {}", level - 1);
        population = population.saturating_add(child.ok_or_else(wrong)?.population);
    }
    Ok(Node { level, population, content: Content::Quarters([a, b, c, d]) })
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
