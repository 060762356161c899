use super::*;

fn started(rule: &str, topology: Topology, start: Start, density: Option<f64>) -> FlatWorld {
    let policy = LaunchPolicy { start: start.clone(), density, ..LaunchPolicy::default() };
    FlatWorld::new(&physics(rule, topology), Size::new(241, 136), &start, 3, policy)
}

#[test]
fn a_start_is_what_its_name_says() {
    let life = |start, density| started("life", Topology::TORUS, start, density);
    assert_eq!(
        rle::write(&life(Start::Auto, None).universe),
        rle::write(&life(Start::Soup, Some(0.35)).universe)
    );
    assert!((life(Start::Auto, Some(0.1)).density() - 0.1).abs() < 0.01);
    let seed = life(Start::Seed, None);
    let sparks = life(Start::Sparks, None);
    assert!(Rect::around(seed.home.centre(), Size::new(18, 18)).encloses(seed.universe.bounds()));
    assert!(seed.universe.population() > 0);
    assert!(sparks.universe.bounds().width() > 60);
    assert!(sparks.density() < 0.1);
    for rule in ["seeds", "replicator", "maze"] {
        assert!(started(rule, Topology::TORUS, Start::Auto, None).is_unfolding(), "{rule}");
    }
}

#[test]
fn a_pattern_is_left_to_unfold_and_never_cut() {
    let start = |text| Start::Pattern(PatternFile::read(text, None).unwrap().into());
    let mut acorn = started("life", Topology::TORUS, start("bo$3bo$2o2b3o!"), None);
    run(&mut acorn, 1_000);
    assert_eq!(acorn.stats().launches, 0);
    run(&mut acorn, 9_000);
    assert!(acorn.stats().launches > 0);
    assert_eq!(started("life", DEAD, start("500o!"), None).universe.population(), 500);
}

#[test]
fn a_kaleidoscope_stays_symmetric_through_launches_clearings_restarts_and_a_larger_screen() {
    for (rule, topology) in [
        ("life", Topology::TORUS),
        ("life", DEAD),
        ("frogs", Topology::TORUS),
        ("maze", Topology::TORUS),
        ("seeds", DEAD),
        ("hexlife", Topology::TORUS),
    ] {
        let mut world = started(rule, topology, Start::Kaleidoscope, None);
        for round in 0..30 {
            run(&mut world, 100);
            if round == 15 {
                world.cover(Size::new(300, 171));
            }
            let Rect { right, bottom, .. } = world.home;
            let is_alike = |Point { x, y }| {
                let mirrored =
                    Point::new(right - 1 - x, if rule == "hexlife" { bottom - 1 - y } else { y });
                let state = |cell| world.universe.state(cell);
                let own = state(Point::new(x, y));
                own == state(mirrored) && own == state(Point::new(right - 1 - x, bottom - 1 - y))
            };
            assert!(
                world.home.points().all(is_alike),
                "{rule} {topology} at {}",
                world.generation()
            );
        }
        assert!(world.activity() > 0.0, "{rule}");
    }
}

#[test]
fn every_later_board_is_a_soup_if_the_start_is_soup() {
    // Left to choose, this rule starts from a small seed.
    let first = started("replicator", Topology::TORUS, Start::Soup, None);
    let next = first.successor(&first.policy().later_start());
    assert!(!next.is_unfolding());
    assert!(next.universe.bounds().width() > 200);
}
