//! The engine, on every instruction set that this machine has, against a naive one.

use std::collections::{HashMap, HashSet};

use base64::Engine;
use proptest::prelude::*;

use super::*;
use crate::automata::rule::Rule;
use crate::base::geometry::{Edges, Point, Rect, Size, Topology};
use crate::base::simd;
use crate::testing::strategies::seeded;

pub(super) type States = HashMap<Point, u8>;

/// Computes one generation a cell at a time. `place` maps a point to its cell, or to `None` beyond
/// a dead edge.
pub(super) fn naive_step(
    cells: &States,
    rule: &Rule,
    generation: u64,
    place: impl Fn(Point) -> Option<Point>,
) -> States {
    let table = rule.phases()[(generation % 2) as usize];
    let around = |point| Rect::around(point, Size::new(3, 3)).points();
    let state = |point| place(point).and_then(|point| cells.get(&point).copied()).unwrap_or(0);
    let near: HashSet<Point> = cells.keys().copied().flat_map(around).filter_map(&place).collect();
    let next = |point| {
        let seen = around(point).fold(0, |seen, point| seen << 1 | usize::from(state(point) == 1));
        match state(point) {
            0 | 1 if table.lives(seen) => 1,
            0 => 0,
            dying => ((u16::from(dying) + 1) % rule.states()) as u8,
        }
    };
    near.into_iter().map(|point| (point, next(point))).filter(|&(_, state)| state != 0).collect()
}

pub(super) fn states(cells: &impl Cells) -> States {
    let mut states = States::new();
    cells.each_run(&mut |run| states.extend(run.area().points().map(|point| (point, run.state))));
    states
}

pub(super) fn any_rule() -> impl Strategy<Value = Rule> {
    let counts = |set: u16| -> String {
        (0..9).filter(|count| set >> count & 1 == 1).map(|count| count.to_string()).collect()
    };
    let texts = prop_oneof![
        Just("Life".to_owned()),
        (0..512u16, 0..512u16).prop_map(move |(b, s)| format!("B{}/S{}", counts(b), counts(s))),
        (0..256u16, 0..512u16, prop_oneof![3..10u16, Just(256)])
            .prop_map(move |(b, s, states)| format!("{}/{}/{states}", counts(s), counts(b << 1))),
        prop::collection::vec(any::<u8>(), 64)
            .prop_map(|map| format!("MAP{}", base64::prelude::BASE64_STANDARD.encode(map))),
    ];
    texts.prop_map(|text| text.parse().unwrap())
}

fn any_side() -> impl Strategy<Value = u32> {
    prop_oneof![1..5u32, 62..67u32, 127..130u32, 5..62u32]
}

/// Cells over `area`, mostly alive and some dying.
pub(super) fn soup(area: Rect, rule: &Rule, noise: &[u8]) -> States {
    let state = |noise: u8| match noise % 8 {
        0..=2 => 1,
        3 => (u16::from(noise).wrapping_mul(37) % rule.states()) as u8,
        _ => 0,
    };
    let cells = area.points().zip(noise.iter().cycle().map(|&noise| state(noise)));
    cells.filter(|&(_, state)| state != 0).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_board_agrees_with_the_naive_engine(
        rule in any_rule(),
        (width, height) in (any_side(), any_side()),
        wrap in any::<bool>(),
        noise in prop::collection::vec(any::<u8>(), 997),
    ) {
        let size = Size::new(width, height);
        let mut expected = soup(size.into(), &rule, &noise);
        let mut start = Board::empty(size, if wrap { Edges::Wrap } else { Edges::Dead }, &rule);
        for (&point, &state) in &expected {
            start.paint(Run::cell(point, state));
        }
        let mut boards: Vec<_> = simd::available().into_iter().map(|set| (set, start.clone())).collect();
        for generation in 0..4 {
            expected = naive_step(&expected, &rule, generation, |point| match wrap {
                true => Some(point.wrapped(size)),
                false => Rect::from(size).contains(point).then_some(point),
            });
            for ((name, level), board) in &mut boards {
                board.step_with(*level);
                prop_assert!(states(board) == expected, "{name}, generation {generation}");
                prop_assert_eq!(board.population(), expected.len() as u64);
            }
        }
    }

    #[test]
    fn a_board_that_skips_what_has_settled_agrees_with_one_that_skips_nothing(
        rule in prop::sample::select(["tlife", "just-friends", "B3/S23-a4i", "B2e3-q/S23", "B0124-k/S1c25"].as_slice()),
        (width, height) in (any_side(), any_side()),
        edges in prop::sample::select([Edges::Wrap, Edges::Dead].as_slice()),
        corners in prop::collection::vec((-8..130i64, -8..130i64), 4),
        noise in prop::collection::vec(any::<u8>(), 97),
    ) {
        let (size, rule) = (Size::new(width, height), rule.parse().unwrap());
        let [mut board, mut plain] = [(); 2].map(|()| Board::empty(size, edges, &rule));
        for generation in 0..404 {
            if generation % 101 == 0 {
                let (x, y) = corners[generation / 101];
                let patch = soup(Rect::new(Point::new(x, y), Size::new(16, 16)), &rule, &noise);
                for cell in patch.keys() {
                        board.paint(Run::cell(cell.wrapped(size), 1));
                    }
            }
            plain.copy_from(&board);
            board.step();
            plain.step();
            prop_assert!(board.alive() == plain.alive(), "generation {generation}");
        }
    }

    #[test]
    fn the_plane_agrees_with_the_naive_engine_through_edits(
        rule in any_rule(),
        corners in prop::collection::vec((-12..4i64, -12..4i64), 3),
        noise in prop::collection::vec(any::<u8>(), 97),
    ) {
        let mut expected = States::new();
        let mut planes: Vec<_> = simd::available().into_iter().map(|set| (set, Plane::new(&rule))).collect();
        for generation in 0..27 {
            let (x, y) = corners[generation / 9];
            let area = Rect::new(Point::new(x, y), Size::new(9, 9));
            if generation % 9 == 0 {
                let patch = soup(area, &rule, &noise[generation..]);
                expected.retain(|&point, _| !area.contains(point));
                expected.extend(&patch);
                for point in area.points() {
                    let run = Run::cell(point, patch.get(&point).copied().unwrap_or(0));
                    for (_, plane) in &mut planes {
                        plane.paint(run);
                    }
                }
            }
            expected = naive_step(&expected, &rule, generation as u64, Some);
            for ((name, level), plane) in &mut planes {
                plane.step_with(*level);
                prop_assert!(states(plane) == expected, "{name}, generation {generation}");
            }
        }
    }

    #[test]
    fn a_plane_that_skips_settled_rows_agrees_with_a_board_that_skips_nothing(
        rule in prop::sample::select(["tlife", "just-friends", "B3/S23-a4i", "B2e3-q/S23", "B0124-k/S1c25"].as_slice()),
        corners in prop::collection::vec((160..200i64, 160..200i64), 3),
        noise in prop::collection::vec(any::<u8>(), 97),
    ) {
        let rule = rule.parse().unwrap();
        let mut plane = Plane::new(&rule);
        let [mut board, mut plain] = [(); 2].map(|()| Board::empty(Size::new(384, 384), Edges::Dead, &rule));
        for generation in 0..153 {
            if generation % 51 == 0 {
                let (x, y) = corners[generation / 51];
                let patch = soup(Rect::new(Point::new(x, y), Size::new(16, 16)), &rule, &noise);
                for &cell in patch.keys() {
                    plane.paint(Run::cell(cell, 1));
                    board.paint(Run::cell(cell, 1));
                }
            }
            plain.copy_from(&board);
            plain.step();
            std::mem::swap(&mut board, &mut plain);
            plane.step();
        }
        prop_assert!(states(&plane) == states(&board));
    }

    #[test]
    fn a_window_on_a_torus_repeats_it(
        (width, height) in (any_side(), any_side()),
        (x, y) in (-200..200i64, -200..200i64),
        noise in prop::collection::vec(any::<u8>(), 997),
    ) {
        let (size, rule, corner) = (Size::new(width, height), Rule::default(), Point::new(x, y));
        let cells = soup(size.into(), &rule, &noise);
        let mut torus = Universe::new(Topology::TORUS, size, &rule, 0);
        for &point in cells.keys() {
            torus.set(point, 1);
        }
        let mut window = Bits::new(Size::new(100, 70));
        torus.copy_to(0, corner, &mut window);
        for point in Rect::from(window.size()).points() {
            prop_assert_eq!(window.get(point), cells.contains_key(&(point + corner).wrapped(size)));
        }
    }
}

#[test]
fn a_step_within_a_limit_makes_no_tile_beyond_it() {
    let mut plane = Plane::new(&Rule::default());
    plane.paint(Run { start: Point::new(0, 10), length: 6_400, state: 1 });
    assert!((0..5).all(|_| plane.step_within(150)));
    assert!(!(0..20).all(|_| plane.step_within(150)));
    assert!(plane.load() <= 150);
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut plane = Plane::new(&Rule::default());
    for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
        plane.paint(Run::cell(Point::new(x, y), 1));
    }
    for _ in 0..40_000 {
        plane.step();
    }
    assert_eq!(plane.bounds(), Rect::new(Point::new(10_000, 10_000), Size::new(3, 3)));
    assert!(plane.load() <= 4, "{} tiles", plane.load());
}
