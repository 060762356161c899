use proptest::prelude::*;

use super::*;
use crate::automata::engine::hashlife::Tree;
use crate::automata::engine::{Cells, Universe};
use crate::formats::pattern::tests::{any_universe, runs};
use crate::formats::pattern::{Pattern, Placement, rle};
use crate::testing::strategies::seeded;

fn tree(text: &str) -> Tree {
    read_tree(text, None).unwrap().unwrap().0
}

fn expanded(text: &str) -> Universe {
    Pattern::read(text).unwrap().place(Placement::default()).unwrap()
}

/// A file in which one cell of each 8x8 square is alive, up to a root of `level`.
fn lattice(level: u32) -> String {
    let node = |level: u32| format!("{level} {0} {0} {0} {0}\n", level - 3);
    format!("[M2]\n*$\n{}", (4..=level).map(node).collect::<String>())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_written_universe_is_read_back_in_its_place(
        universe in any_universe(&["Life", "B03/S23", "B2/S34H"]),
    ) {
        let text = write_universe(&universe).unwrap();
        prop_assert_eq!(rle::write(&expanded(&text)), rle::write(&universe));
        if universe.grid().is_none() && universe.population() > 0 {
            prop_assert_eq!(write(&tree(&text)), text);
        }
    }
}

#[test]
fn a_file_of_states_gives_the_same_cells_as_a_tree_and_expanded() {
    let text = "[M2]\n#R LifeHistory\n1 2 1 0 3\n1 1 0 1 1\n2 1 2 0 1\n3 3 0 3 3\n4 4 4 0 4\n\
                5 0 5 5 0\n6 6 0 0 6\n7 7 0 7 7";
    let plane = Universe::Infinite(tree(text).to_plane().unwrap().into());
    assert_eq!(runs(&plane), runs(&expanded(text)));
}

#[test]
fn a_file_too_large_to_expand_is_read_and_written_as_a_tree() {
    let text = lattice(61);
    assert_eq!(write(&tree(&text)), text.replace("[M2]", "[M2] (dusklife)\n#R B3/S23"));
    assert!(Pattern::read(&text).unwrap_err().message.contains("step --to mc"));
}

#[test]
fn a_tree_beyond_the_limit_is_refused_at_its_root() {
    let mistake = read_tree(&format!("A title\n{}", lattice(62)), None).err().unwrap();
    assert_eq!(mistake.line, 62);
    assert!(mistake.message.contains("from its origin"), "{mistake}");
}

#[test]
fn a_file_with_dying_cells_is_left_to_the_reader_of_runs() {
    let text = "[M2]\n#R 23/3/3\n1 2 1 0 0\n2 1 0 0 0\n3 2 0 0 0\n4 3 0 0 0\n5 4 0 0 0\n\
                6 5 0 0 0\n7 6 0 0 0";
    assert!(read_tree(text, None).unwrap().is_none());
    assert_eq!(expanded(text).population(), 2);
}
