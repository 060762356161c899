use super::*;
use crate::automata::lenia::NAMED_LENIA_RULES;

fn rule(text: &str) -> LeniaRule {
    LeniaRule::recognise(text).unwrap().unwrap()
}

fn start(text: &str, edges: Edges, start: Start, seed: u64) -> LeniaWorld {
    let room = Room { screenful: Size::new(320, 180), sides: None };
    LeniaWorld::new(&rule(text), edges, room, &start, seed, LaunchPolicy::default())
}

fn run(world: &mut LeniaWorld, steps: u64) {
    for _ in 0..steps {
        world.step();
    }
}

/// Measurements from samples 50 steps apart, from step 1,000 on.
#[derive(Debug)]
struct Measured {
    /// The share of samples in which something moves, and under a quarter of the board is covered.
    good: f64,
    bodies: f64,
    launches: u64,
}

fn measure(text: &str, edges: Edges, seed: u64, steps: u64) -> Measured {
    let mut world = start(text, edges, Start::Auto, seed);
    run(&mut world, 1_000);
    let samples = (steps - 1_000) / 50;
    let mut good = 0;
    let mut bodies = 0;
    for _ in 0..samples {
        run(&mut world, 40);
        let before = world.board().values.clone();
        run(&mut world, 10);
        let LeniaBoard { values, rule, .. } = world.board();
        let moved: f32 =
            values.cells().iter().zip(before.cells()).map(|(a, b)| (a - b).abs()).sum();
        let covered = values.covered() as f64 / values.size().area() as f64;
        good += u32::from(moved > 20.0 && covered < 0.25);
        bodies += bodies::find(values, edges, rule.radius).len();
    }
    let good = f64::from(good) / samples as f64;
    let bodies = bodies as f64 / samples as f64;
    Measured { good, bodies, launches: world.stats().launches }
}

#[test]
#[ignore = "takes a minute or two"]
fn every_species_keeps_swimming_and_never_chokes() {
    let seeds = if std::env::var_os("DUSKLIFE_TEST_LONG").is_some() { 10 } else { 1 };
    for (index, named) in (0..).zip(NAMED_LENIA_RULES) {
        for seed in index..index + seeds {
            let edges = if seed % 3 == 2 { Edges::Dead } else { Edges::Wrap };
            let measured = measure(named.name, edges, seed, 20_000);
            println!("{} {edges:?} {seed}: {measured:.3?}", named.name);
            assert!(measured.good >= 0.9, "{} {seed}", named.name);
            assert!(measured.bodies >= 2.5, "{} {seed}", named.name);
        }
    }
}

#[test]
fn creatures_that_kill_each_other_are_replaced_and_foam_is_dissolved() {
    for name in ["orbium", "paraptera"] {
        let measured = measure(name, Edges::Wrap, 1, 3_000);
        assert!(measured.good == 1.0, "{measured:?}");
        assert!(measured.bodies >= 3.0, "{measured:?}");
        assert!(measured.launches > 2, "{measured:?}");
    }
    let mut untended = start("paraptera", Edges::Wrap, Start::Auto, 1);
    untended.policy.enabled = false;
    run(&mut untended, 3_000);
    assert!(untended.board().values.covered() > untended.size().area() / 4);
}

#[test]
fn a_rule_with_no_known_creature_gets_something_that_moves() {
    for text in [
        "Lenia:R13,T10,m0.16,s0.017,b1",
        "Lenia:R13,T10,m0.22,s0.033,b1",
        // Under the next rule nearly everything turns to foam, and under the last everything dies.
        "Lenia:R13,T10,m0.13,s0.02,b1",
        "Lenia:R10,T10,m0.4,s0.004,b1",
    ] {
        let measured = measure(text, Edges::Wrap, 1, 3_000);
        println!("{text}: {measured:.3?}");
        assert!(measured.good >= 0.85, "{text}: {measured:?}");
    }
}

#[test]
fn creatures_come_gently_apart_from_each_other_and_at_any_heading() {
    let mut world = start("orbium", Edges::Wrap, Start::Empty, 3);
    let mut mass = 0.0;
    let mut shapes = Vec::new();
    for _ in 0..300 {
        world.step();
        let before = std::mem::replace(&mut mass, world.board().values.mass());
        // One creature has a mass of 73, and a collision adds up to a sixth of that in a step.
        assert!(mass - before < 15.0, "{before} to {mass}");
        for fade in world.now.fades.iter().filter(|it| it.kind == FadeKind::Arriving && it.age == 0)
        {
            let mut all = world.now.living.clone();
            let others = bodies::find(&all, Edges::Wrap, 13).len();
            all.overlay(&fade.values, all.size().middle(), None);
            assert_eq!(bodies::find(&all, Edges::Wrap, 13).len(), others + 1);
            assert!(!shapes.contains(&fade.values.trimmed()));
            shapes.push(fade.values.trimmed());
        }
    }
    assert!(shapes.len() >= 5, "{} {mass}", shapes.len());
    assert!(mass > 200.0, "{} {mass}", shapes.len());
}

#[test]
fn no_creature_stays_caught_in_a_corner() {
    let mut world = start("orbium", Edges::Dead, Start::Auto, 1);
    let mut cornered = 0;
    for _ in 0..40 {
        run(&mut world, 100);
        let bodies = bodies::find(&world.now.living, Edges::Dead, 13);
        cornered += bodies.iter().filter(|it| it.is_cornered(world.size())).count();
    }
    assert!(cornered < 4, "{cornered}");
}

#[test]
fn a_body_across_the_seams_of_a_torus_is_one_and_is_copied_whole() {
    let size = Size::new(100, 61);
    let patch = Values::from_fn(Size::new(9, 7), |it| 0.1 + it.x as f32 / 20.0);
    let mut values = Values::empty(size);
    values.overlay(&patch, Point::ORIGIN, Some(size));
    let [body] = &bodies::find(&values, Edges::Wrap, 13)[..] else { panic!("not one body") };
    assert_eq!(body.copy(&values), patch);
    assert_eq!(bodies::find(&values, Edges::Dead, 13).len(), 4);
}

#[test]
fn a_board_has_the_shape_of_the_screen_but_not_its_size() {
    let size = |text, width, height| board_size(&rule(text), Size::new(width, height)).to_string();
    assert_eq!([size("orbium", 320, 180), size("orbium", 3840, 2160)], ["320x180"; 2]);
    assert_eq!(size("orbium", 90, 160), "180x320");
    assert_eq!(size("Lenia:R26,m0.15,s0.015", 16, 9), "462x260");
    assert!(
        limits::shown_lenia_board(board_size(&rule("Lenia:R64,m0.15,s0.015"), Size::new(9_000, 1)))
            .is_ok()
    );
}

#[test]
fn a_tweaked_rule_keeps_the_cells_and_another_species_brings_its_own() {
    let mut world = start("orbium", Edges::Wrap, Start::Auto, 1);
    run(&mut world, 30);
    let cells = world.board().values.clone();
    for text in ["Lenia:R13,T10,m0.152,s0.016,b1", "Lenia:R13,T20,m0.15,s0.015,b1"] {
        world.convert(&rule(text), Edges::Dead);
        assert_eq!((&world.board().values, world.board().edges), (&cells, Edges::Dead));
    }
    world.convert(&rule("scutium"), Edges::Wrap);
    assert!(world.board().generation == 0);
    assert!(world.board().population() > 400);
}
