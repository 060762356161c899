//! HashLife against the naive engine, and the runner that mixes it with tiles against tiles alone.

use proptest::prelude::*;

use super::*;
use crate::automata::engine::kernel::Kernel;
use crate::automata::engine::tests::{States, any_rule, naive_step, soup, states};
use crate::automata::engine::{Cells, Plane, PlaneForm, Room, Run, Runner};
use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect, Size};
use crate::base::{limits, simd};
use crate::testing::strategies::seeded;

const GLIDER: &str = ".O. ..O OOO";
const R_PENTOMINO: &str = ".OO OO. .O.";

fn any_two_state_rule() -> impl Strategy<Value = Rule> {
    let families = ["B2/S34H", "B2/S013V", "tlife", "B03/S23", "B0123478/S01234678", "B02/S3H"];
    prop_oneof![
        3 => any_rule().prop_filter("two states", |rule| rule.states() == 2),
        1 => prop::sample::select(families.to_vec()).prop_map(|text| text.parse().unwrap()),
    ]
}

fn plane_of(cells: &States, rule: &Rule, generation: u64) -> Plane {
    let mut plane = Plane::new(rule);
    plane.generation = generation;
    for &point in cells.keys() {
        plane.paint(Run::cell(point, 1));
    }
    plane
}

/// A plane with a picture whose rows are parted by spaces.
fn drawn(picture: &str, rule: &str) -> Plane {
    let mut cells = States::new();
    for (y, row) in (0..).zip(picture.split(' ')) {
        cells.extend(row.match_indices('O').map(|(x, _)| (Point::new(x as i64, y), 1)));
    }
    plane_of(&cells, &rule.parse().unwrap(), 0)
}

fn stepped(mut plane: Plane, generations: u64) -> States {
    for _ in 0..generations {
        plane.step();
    }
    states(&plane)
}

fn run(start: PlaneForm, generations: u64, room: Room) -> Result<PlaneForm, TreeError> {
    Runner::run(start, generations, room, &mut |_| {}).map_err(|outgrown| outgrown.cause)
}

fn cells_of(form: &PlaneForm) -> States {
    match form {
        PlaneForm::Tiles(plane) => states(&**plane),
        PlaneForm::Tree(tree) => states(&tree.to_plane().unwrap()),
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_tree_agrees_with_the_naive_engine_through_jumps_and_collections(
        rule in any_two_state_rule(),
        start in 0..2u64,
        (x, y) in (-140..140i64, -140..140i64),
        jumps in prop::collection::vec((0..5u32, any::<bool>()), 1..5),
        noise in prop::collection::vec(any::<u8>(), 97),
    ) {
        let mut expected = soup(Rect::new(Point::new(x, y), Size::new(12, 12)), &rule, &noise);
        let mut tree = Tree::of_plane(&plane_of(&expected, &rule, start), limits::NODES).unwrap();
        for (exponent, collects) in jumps {
            for generation in (tree.generation()..).take(1 << exponent) {
                expected = naive_step(&expected, &rule, generation, Some);
            }
            tree.jump(exponent).unwrap();
            if collects {
                tree.collect();
            }
            let found = states(&tree.to_plane().unwrap());
            prop_assert!(found == expected, "generation {}", tree.generation());
        }
    }

    #[test]
    fn four_leaves_agree_with_the_naive_engine_on_every_instruction_set(
        rule in any_two_state_rule(),
        parity in 0..2usize,
        leaves in any::<[[u16; 16]; 4]>(),
    ) {
        let is_alive = |Point { x, y }: Point| {
            leaves[(y / 16 * 2 + x / 16) as usize][y as usize % 16] >> (x % 16) & 1 == 1
        };
        let square = Rect::from(Size::new(32, 32));
        let mut cells: States = square.points().filter(|&it| is_alive(it)).map(|it| (it, 1)).collect();
        for generation in (parity as u64..).take(8) {
            cells = naive_step(&cells, &rule, generation, Some);
        }
        let mut expected = Leaf::default();
        for point in cells.keys().filter(|&&it| square.grown(-8).contains(it)) {
            expected.0[point.y as usize - 8] |= 1 << (point.x - 8);
        }
        let leaves = leaves.map(Leaf);
        let mut kernels = Kernel::phases(&rule);
        for (name, level) in simd::available() {
            let found = Leaf::centre_after(leaves.each_ref(), 8, &mut kernels, parity, level);
            prop_assert_eq!(found, expected, "{}", name);
        }
    }

    #[test]
    fn a_run_gives_the_cells_of_the_tiles_whichever_engine_starts_it(
        rule in any_two_state_rule(),
        start in 0..2u64,
        generations in 0..400u64,
        nodes in prop::sample::select([600, 5_000, limits::NODES].as_slice()),
        noise in prop::collection::vec(any::<u8>(), 97),
    ) {
        let cells = soup(Rect::around(Point::ORIGIN, Size::new(20, 20)), &rule, &noise);
        let plane = plane_of(&cells, &rule, start);
        let expected = stepped(plane.clone(), generations);
        let tree = Tree::of_plane(&plane, nodes).unwrap();
        for form in [PlaneForm::Tiles(plane.into()), PlaneForm::Tree(tree.into())] {
            let end = run(form, generations, Room { nodes, ..Room::LIMITS }).unwrap();
            prop_assert!(cells_of(&end) == expected);
        }
    }
}

#[test]
fn a_glider_flies_for_the_most_generations_that_there_are() {
    let start = PlaneForm::Tiles(drawn(GLIDER, "Life").into());
    let PlaneForm::Tree(tree) = run(start, limits::GENERATION, Room::LIMITS).unwrap() else {
        panic!("the run ended on tiles");
    };
    let distance = limits::GENERATION as i64 / 4;
    let expected = Rect::new(Point::new(distance, distance), Size::new(3, 3));
    assert_eq!(tree.to_plane().unwrap().bounds(), expected);
    assert_eq!(tree.generation(), limits::GENERATION);
}

#[test]
fn a_chaotic_run_returns_to_the_tiles() {
    let tree = Tree::of_plane(&drawn("OO. ..O O.O", "Seeds"), limits::NODES).unwrap();
    let end = run(PlaneForm::Tree(tree.into()), 1_000, Room::LIMITS).unwrap();
    assert!(matches!(end, PlaneForm::Tiles(_)));
}

#[test]
fn a_pattern_that_outgrows_the_tiles_goes_on_in_a_small_tree() {
    let plane = drawn(R_PENTOMINO, "Life");
    let room = Room { tiles: 4, nodes: 3_000 };
    let end = run(PlaneForm::Tiles(plane.clone().into()), 3_001, room).unwrap();
    assert!(cells_of(&end) == stepped(plane, 3_001));
    let PlaneForm::Tree(tree) = end else { panic!("the run ended on tiles") };
    assert!(tree.nodes().count() <= room.nodes);
}

#[test]
fn a_pattern_that_outgrows_both_engines_is_refused() {
    let start = PlaneForm::Tiles(drawn("OO. ..O O.O", "Seeds").into());
    let refusal = run(start, limits::GENERATION, Room { tiles: 50, nodes: 5_000 });
    assert!(matches!(refusal, Err(TreeError::OutOfNodes(_))));
}

#[test]
fn a_generations_rule_stays_on_tiles_and_is_refused_past_them() {
    let start = PlaneForm::Tiles(drawn("OO", "/2/3").into());
    let refusal = run(start, limits::GENERATION, Room { tiles: 50, ..Room::LIMITS });
    assert_eq!(refusal.err(), Some(TreeError::TooManyTiles));
}

#[test]
fn a_jump_past_the_reach_of_a_tree_leaves_it_as_it_was() {
    let mut tree = Tree::of_plane(&drawn("O", "B12345678/S012345678"), limits::NODES).unwrap();
    tree.jump(59).unwrap();
    assert_eq!(tree.to_plane().err(), Some(TreeError::TooManyTiles));
    assert_eq!(tree.jump(60), Err(TreeError::TooFar));
    assert_eq!(tree.generation(), 1 << 59);
}

#[test]
fn collection_frees_the_past() {
    let mut tree = Tree::of_plane(&drawn(R_PENTOMINO, "Life"), limits::NODES).unwrap();
    tree.jump(11).unwrap();
    let before = tree.nodes().count();
    tree.collect();
    assert!(tree.nodes().count() < before / 10, "{} of {before}", tree.nodes().count());
}
