use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::automata::AnyRule;
use crate::base::geometry::{Point, Rect, Size};
use crate::base::simd;
use crate::formats::creatures::CREATURES;
use crate::formats::pattern::Placement;
use crate::formats::pattern_file::PatternFile;
use crate::world::random::rng;

fn rule(text: &str) -> LeniaRule {
    LeniaRule::recognise(text).unwrap().unwrap()
}

fn creature(text: &str, side: u32) -> LeniaBoard {
    let Ok(PatternFile::Lenia(pattern)) = PatternFile::read(text, None) else { panic!("{text}") };
    pattern.place(Placement { topology: None, size: Some(Size::new(side, side)) }).unwrap()
}

/// The published equations, in 64-bit floats. The kernel is computed independently of the rule's
/// own.
fn reference(board: &LeniaBoard, rings: &[f64], steps: u32) -> Vec<f64> {
    let LeniaRule { radius, mean, spread, .. } = board.rule;
    let height = |offset: Point| {
        let distance = (offset.x as f64).hypot(offset.y as f64);
        let place = rings.len() as f64 * distance / f64::from(radius);
        let bump = (4.0 * place.fract() * (1.0 - place.fract())).powi(4);
        (distance < radius.into()).then(|| (offset, rings[place as usize] * bump))
    };
    let square = Rect::from(Size::new(1, 1)).grown(radius.into());
    let kernel: Vec<(Point, f64)> = square.points().filter_map(height).collect();
    let total = kernel.iter().map(|it| it.1).sum::<f64>();
    let grid = board.grid();
    let mut cells: Vec<f64> = board.values.cells().iter().map(|&it| it.into()).collect();
    for _ in 0..steps {
        let at = |cell: Point| match cell.wrapped_on(grid.torus()) {
            cell if !Rect::from(grid.size).contains(cell) => 0.0,
            Point { x, y } => cells[(y * i64::from(grid.size.width) + x) as usize],
        };
        let next = |cell: Point| {
            let potential = kernel.iter().map(|&(by, it)| it * at(cell + by)).sum::<f64>() / total;
            let bump = (1.0 - (potential - mean).powi(2) / (9.0 * spread * spread)).max(0.0);
            (at(cell) + (2.0 * bump.powi(4) - 1.0) / board.rule.steps).clamp(0.0, 1.0)
        };
        cells = Rect::from(grid.size).points().map(next).collect();
    }
    cells
}

/// The largest error on any instruction set, in units of one state.
fn error(board: &LeniaBoard, steps: u32) -> f64 {
    let spelling = board.rule.on_grid(None).to_string();
    let ring =
        |text: &str| text.split('/').map(|it| it.parse::<f64>().unwrap()).reduce(|a, b| a / b);
    let rings: Vec<f64> =
        spelling.rsplit_once('b').unwrap().1.split(';').filter_map(ring).collect();
    let expected = reference(board, &rings, steps);
    let error_with = |(_, level)| {
        let mut stepper = Stepper::new(&board.rule);
        let mut values = board.values.clone();
        for _ in 0..steps {
            stepper.step_with(&mut values, board.edges, level);
        }
        let errors =
            values.cells().iter().zip(&expected).map(|(&own, it)| (f64::from(own) - it).abs());
        errors.fold(0.0, f64::max) * 255.0
    };
    simd::available().into_iter().map(error_with).fold(0.0, f64::max)
}

#[test]
fn every_creature_is_within_a_tenth_of_a_state_of_the_reference_after_twenty_steps() {
    for (name, text) in CREATURES {
        let error = error(&creature(text, 57), 20);
        assert!(error < 0.1, "{name}: {error}");
    }
}

#[test]
fn every_creature_is_of_its_named_rule_and_lives_alone() {
    assert_eq!(CREATURES.len(), NAMED_LENIA_RULES.len());
    for (name, text) in CREATURES {
        let mut board = creature(text, 128);
        assert_eq!(
            (AnyRule::Lenia(board.rule.clone()).name().as_str(), &board.rule),
            (*name, &rule(name))
        );
        let mass = board.values.mass();
        let mut stepper = Stepper::new(&board.rule);
        for _ in 0..600 {
            stepper.step(&mut board.values, board.edges);
        }
        assert!((0.7..1.4).contains(&(board.values.mass() / mass)), "{name}");
    }
}

proptest! {
    #![proptest_config(crate::testing::strategies::seeded(60))]

    /// Covers boards smaller than the kernel, rules under which empty cells grow, and patches near
    /// the edges of a torus.
    #[test]
    fn a_step_equals_the_reference_on_any_board(
        (width, height, radius) in (1..70u32, 1..50u32, 2..20u32),
        (mean, spread) in (0.01..0.4f64, 0.01..0.1f64),
        rings in prop::sample::select(vec!["1", "1;1/3", "1/2;1;1"]),
        (wraps, seed) in (any::<bool>(), any::<u64>()),
    ) {
        let text = format!("Lenia:R{radius},T3,m{mean:.3},s{spread:.3},b{rings}");
        let Some(Ok(rule)) = LeniaRule::recognise(&text) else { return Ok(()) };
        let (rng, size) = (&mut rng(seed, 0), Size::new(width, height));
        let patch = Values::from_fn(Size::new(radius + 2, radius), |_| rng.random());
        let mut values = Values::empty(size);
        let place = Point::new(rng.random_range(0..width).into(), rng.random_range(0..height).into());
        values.overlay(&patch, place, Some(size));
        let edges = if wraps { Edges::Wrap } else { Edges::Dead };
        let error = error(&LeniaBoard { rule, edges, generation: 0, values }, 2);
        prop_assert!(error < 0.05, "{error}");
    }
}

#[test]
fn a_rule_is_read_in_any_spacing_case_and_order_and_written_one_way() {
    let orbium = "Lenia:R13,T10,m0.15,s0.015,b1";
    for text in [
        "Orbium",
        "lenia",
        " lenia: r = 13, s=.015, M=0.150, t=10.0, b=1, ",
        "Lenia:R13,m0.15,s0.015",
    ] {
        assert_eq!(rule(text).to_string(), orbium, "{text}");
    }
    assert_eq!(rule("kronium:p100,80").to_string(), "Lenia:R18,T10,m0.24,s0.029,b1;1/3:P100,80");
    assert_eq!(rule("Lenia:R9,m0.2,s0.02,b1;0.5"), rule("Lenia:R9,m0.2,s0.02,b1;1/2"));
    assert!("orbium".parse::<crate::automata::rule::Rule>().is_err());
    assert!(orbium.parse::<crate::automata::rule::Rule>().is_err());
}

#[test]
fn a_rule_past_a_limit_is_refused_with_the_cause() {
    for (text, cause) in [
        ("Lenia:R65,m0.1,s0.01", "R is a number from 2 to 64, not \"65\""),
        ("Lenia:R9.5,m0.1,s0.01", "whole number"),
        ("Lenia:R9,T0,m0.1,s0.01", "T is a number from 1 to 1000"),
        ("Lenia:R9,mNaN,s0.01", "m is a number from 0.001 to 1"),
        ("Lenia:R9,m0.1,s0", "s is a number from 0.0001 to 1"),
        ("Lenia:R9,m0.1,s0.01,b1/0", "b is a number from 0 to 1"),
        ("Lenia:R9,m0.1,s0.01,b0", "no cell lies on its rings"),
        ("Lenia:R9,m0.1,s0.01,b1;1;1;1;1;1;1;1;1", "at most 8"),
        ("Lenia:R9,m0.1,s0.01,b1,1/3", "with a ; between"),
        ("Lenia:R9,m0.1,m0.2,s0.01", "m twice"),
        ("Lenia:R9,m0.1", "it has no s"),
        ("orbium:T0,0", "no infinite plane"),
        ("orbium:T9000,10", "1 to 8192 cells a side"),
        ("orbum", "did you mean \"orbium\""),
    ] {
        let error = text.parse::<AnyRule>().unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
