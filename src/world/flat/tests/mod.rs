mod dullness;
mod starts;

use super::*;
use crate::base::geometry::Edges;
use crate::formats::pattern::{Pattern, rle};
use crate::world::policy::Ship;

const DEAD: Topology = Topology::Finite(Edges::Dead);
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o!";

fn physics(rule: &str, topology: Topology) -> Physics {
    Physics { rule: rule.parse().unwrap(), topology }
}

fn life(width: u32, height: u32, start: &Start, policy: LaunchPolicy) -> FlatWorld {
    FlatWorld::new(&physics("life", Topology::TORUS), Size::new(width, height), start, 7, policy)
}

fn opened(text: &str) -> FlatWorld {
    let snapshot = FlatSnapshot::open(&Pattern::read(text).unwrap(), None, 1).unwrap();
    let mut world = FlatWorld::resume(snapshot, Size::new(160, 90), LaunchPolicy::default());
    world.cover(Size::new(160, 90));
    world
}

fn run(world: &mut FlatWorld, generations: u64) -> usize {
    let mut restarts = 0;
    for _ in 0..generations {
        restarts += usize::from(world.step() == Outcome::StartedAnew);
    }
    restarts
}

/// The first percentile of activity, the longest quiet of any twelfth of the board, and the
/// gliders in 1,000 generations, over generations 3,000 to 30,000.
fn liveliness(topology: Topology, seed: u64) -> (f64, u64, f64) {
    let size = Size::new(480, 270);
    let mut world = FlatWorld::new(
        &physics("life", topology),
        size,
        &Start::Soup,
        seed,
        LaunchPolicy::default(),
    );
    run(&mut world, 3_000);
    let launches = world.stats().launches;
    let mut samples = vec![];
    let mut quiet = [0; 12];
    let mut longest = 0;
    for _ in 0..27_000 {
        assert_ne!(world.step(), Outcome::StartedAnew);
        samples.push(world.activity());
        for (index, quiet) in quiet.iter_mut().enumerate() {
            let twelfth = world.home.part(index, 4, 3);
            let share = world.history.activity(twelfth) as f64 / twelfth.size().area() as f64;
            *quiet = if share < 0.002 { *quiet + 1 } else { 0 };
            longest = longest.max(*quiet);
        }
    }
    samples.sort_by(f64::total_cmp);
    (samples[samples.len() / 100], longest, (world.stats().launches - launches) as f64 / 27.0)
}

#[test]
fn aimed_gliders_keep_every_part_of_the_board_alive() {
    let seeds = std::env::var("DUSKLIFE_TEST_SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    for topology in [Topology::TORUS, DEAD] {
        for seed in 0..seeds {
            let (activity, quiet, gliders) = liveliness(topology, seed);
            println!("{topology} {seed} {activity:.4} {quiet} {gliders:.1}");
            assert!(activity >= 0.015);
            assert!(quiet <= 180);
            assert!(gliders <= 30.0);
        }
    }
}

#[test]
fn an_empty_board_of_any_size_comes_to_life() {
    for (width, height) in [(16, 9), (40, 30), (320, 180), (9, 400), (1920, 1080)] {
        let mut world = life(width, height, &Start::Empty, LaunchPolicy::default());
        let mut lively = 0;
        for _ in 0..1_000 {
            world.step();
            lively +=
                u32::from(world.history.activity(world.home) > 20 && world.activity() > 0.005);
        }
        assert!(lively > 400, "{width}x{height}: {lively}");
        assert!(world.stats().launches > 0, "{width}x{height}: {lively}");
    }
}

#[test]
fn a_lively_board_gets_no_gliders_and_nor_does_one_that_wants_none() {
    let mut soup = life(320, 180, &Start::Soup, LaunchPolicy::default());
    run(&mut soup, 200);
    assert_eq!(soup.stats().launches, 0);
    let mut off =
        life(320, 180, &Start::Empty, LaunchPolicy { enabled: false, ..LaunchPolicy::default() });
    assert_eq!((run(&mut off, 1_000), off.universe.population()), (0, 0));
}

#[test]
fn launches_land_on_free_ground() {
    let ships = vec![Ship::Glider, Ship::Light, Ship::Middle, Ship::Heavy];
    let mut world = life(200, 100, &Start::Soup, LaunchPolicy { ships, ..LaunchPolicy::default() });
    for _ in 0..6_000 {
        let mut unaided = world.universe.clone();
        let launches = world.stats().launches;
        unaided.step();
        world.step();
        if world.stats().launches == launches {
            assert_eq!(world.universe.population(), unaided.population());
            continue;
        }
        let state = |point: Point| unaided.state(point.wrapped(world.home.size()));
        for added in world.home.points().filter(|&it| world.universe.state(it) != state(it)) {
            assert!(Rect::around(added, Size::new(5, 5)).points().all(|near| state(near) == 0));
        }
    }
    assert!(world.stats().launches > 5);
}

#[test]
fn rain_falls_at_its_rate() {
    let mut world =
        life(320, 180, &Start::Empty, LaunchPolicy { rain: 5.0, ..LaunchPolicy::default() });
    assert_eq!((run(&mut world, 4_000), world.stats().launches), (0, 20));
}

#[test]
fn where_no_ship_flies_the_rain_is_of_patches_that_last() {
    let policy = LaunchPolicy { rain: 10.0, ..LaunchPolicy::default() };
    let mut world = FlatWorld::new(
        &physics("diamoeba", Topology::TORUS),
        Size::new(320, 180),
        &Start::Empty,
        3,
        policy,
    );
    run(&mut world, 2_000);
    assert!(world.universe.population() > 300);
}

#[test]
fn a_wall_on_the_plane_stays_near_its_home() {
    let physics = physics("maze", Topology::Infinite);
    let mut world =
        FlatWorld::new(&physics, Size::new(160, 90), &Start::Auto, 3, LaunchPolicy::default());
    run(&mut world, 4_000);
    assert!(world.universe.bounds().width() < 800);
}

#[test]
fn a_board_grows_round_its_centre_and_never_shrinks() {
    let mut world = life(64, 40, &Start::Soup, LaunchPolicy::default());
    let population = world.universe.population();
    let bounds = world.universe.bounds();
    world.cover(Size::new(100, 20));
    assert_eq!(world.home.size(), Size::new(100, 40));
    assert_eq!(world.universe.population(), population);
    assert_eq!(world.universe.bounds(), bounds.moved(Point::new(18, 0)));
}

#[test]
fn an_opened_pattern_gets_no_gliders_until_it_dies() {
    let mut block = opened("2o$2o!");
    run(&mut block, 1_000);
    assert_eq!((block.stats().launches, block.universe.population()), (0, 4));
    let mut diehard = opened("6bo$2o$bo3b3o!");
    run(&mut diehard, 129);
    assert_eq!(diehard.stats().launches, 0);
    run(&mut diehard, 100);
    assert!(diehard.stats().launches > 0);
}

#[test]
fn the_focus_travels_with_a_ship() {
    let mut world = opened("bo2bo$o$o3bo$4o!");
    run(&mut world, 10_000);
    let focus = world.focus().unwrap();
    assert!(focus.encloses(world.universe.bounds()), "{focus:?}");
    assert!(focus.width() < 50, "{focus:?}");
}

#[test]
fn a_gun_fires_for_ever_in_bounded_memory() {
    let mut world = opened(GUN);
    let gun = world.universe.bounds();
    let near_the_gun = |world: &FlatWorld| -> Vec<u8> {
        gun.grown(200).points().map(|point| world.universe.state(point)).collect()
    };
    run(&mut world, 3_000);
    let early = near_the_gun(&world);
    run(&mut world, 300_000);
    assert!(near_the_gun(&world) == early);
    assert!(world.focus().unwrap().encloses(gun));
    // Nothing was left at the cut: all that flies is whole gliders.
    let mut later = world.universe.clone();
    for _ in 0..30 {
        later.step();
    }
    assert_eq!(later.population(), world.universe.population() + 5);
    assert!(world.universe.population() < 40_000, "{}", rle::write(&later).len());
}

#[test]
fn an_explosion_on_the_plane_stays_within_bounds() {
    let physics = physics("seeds", Topology::Infinite);
    let mut world =
        FlatWorld::new(&physics, Size::new(64, 64), &Start::Soup, 1, LaunchPolicy::default());
    run(&mut world, 4_000);
    assert!(world.universe.bounds().width() < 4_000);
}
