//! Reads a macrocell file straight into HashLife's tree, so that its cells are never spelt out.

use super::parse::{Content, Node, parse};
use crate::automata::engine::hashlife::{Leaf, NodeId, Nodes, Tree, TreeError};
use crate::automata::rule::Rule;
use crate::base::limits;
use crate::base::text::Mistake;
use crate::formats::pattern::find::{Syntax, find};
use crate::formats::pattern::{Format, Header, Unmarked, parse_found, without_quotations};

/// Reads a large two-state macrocell file. `rule` overrides the file's rule. Any other text gives
/// `None`, and is for the reader of runs.
pub fn read_tree(text: &str, rule: Option<&Rule>) -> Result<Option<(Tree, Header)>, Mistake> {
    if !text.contains("[M2]") || without_quotations(text).is_some() {
        return Ok(None);
    }
    let unmarked = Unmarked::new(text);
    let Ok(found) = find(&unmarked.text) else { return Ok(None) };
    if found.syntax != Syntax::Flat(Format::Macrocell) {
        return Ok(None);
    }
    let mut header = rule.map_or_else(Header::default, Header::under);
    let tree = parse_found(&found, Format::Macrocell, &mut header, parse_tree);
    let tree = tree.map_err(|mistake| unmarked.locate(mistake))?;
    header.doubts.renumber(|line| unmarked.original_line(line));
    Ok(tree.map(|tree| (tree, header)))
}

fn parse_tree(body: &str, header: &mut Header) -> Result<Option<Tree>, Mistake> {
    let file = parse(body, header)?;
    let level = file.nodes.last().map_or(0, |root| root.level);
    if header.states() > 2 || level < Tree::LOWEST_ROOT {
        return Ok(None);
    }
    let tree = build(&file.nodes, level, header);
    tree.map(Some).map_err(|cause| Mistake::new(file.root_line, cause.to_string()))
}

fn build(file: &[Node], level: u32, header: &Header) -> Result<Tree, TreeError> {
    let mut nodes = Nodes::new(limits::NODES);
    // The tree's id for each of the file's numbers. Nodes smaller than a leaf have none.
    let mut ids = vec![NodeId::EMPTY];
    for node in file {
        let id = match node.content {
            Content::Quarters(numbers) if node.level == Leaf::LEVEL => {
                nodes.add_leaf(Leaf::of_quarters(numbers.map(|number| rows(file, number))))?
            }
            Content::Quarters(numbers) if node.level > Leaf::LEVEL => {
                nodes.join(numbers.map(|number| ids[number as usize]))?
            }
            _ => NodeId::EMPTY,
        };
        ids.push(id);
    }
    Tree::new(nodes, ids[file.len()], level, &header.rule, header.generation)
}

/// The live cells of a node of at most 8x8 cells, with one byte for each row.
fn rows(file: &[Node], number: u32) -> [u8; 8] {
    if number == 0 {
        return [0; 8];
    }
    let node = &file[number as usize - 1];
    let quarters = match node.content {
        Content::Leaf(rows) => return rows,
        Content::States(states) => states.map(|state| u64::from(state == 1)),
        Content::Quarters(numbers) => numbers.map(|it| u64::from_le_bytes(rows(file, it))),
    };
    let half = 1 << (node.level - 1);
    let top = quarters[0] | quarters[1] << half;
    let bottom = quarters[2] | quarters[3] << half;
    (top | bottom << (8 * half)).to_le_bytes()
}
