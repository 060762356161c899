//! No rule stays dull. A 320x180 board is sampled every 120 generations. A sample is *dull* if under
//! 0.5% of the cells differ from the sample before, or if over 12% are alive and the densities of its
//! 20x20 blocks have a standard deviation under a quarter of their mean.

use super::*;
use crate::automata::engine::Bits;
use crate::automata::rule::NAMED_RULES;
use crate::world::random;

const SIZE: Size = Size::new(320, 180);

fn seeds(usual: u64) -> u64 {
    std::env::var("DUSKLIFE_TEST_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

fn is_dull(now: &Bits, before: &Bits) -> bool {
    let all = Rect::from(SIZE);
    let blocks: Vec<f64> =
        (0..144).map(|it| now.count(all.part(it, 16, 9)) as f64 / 400.0).collect();
    let mean = blocks.iter().sum::<f64>() / 144.0;
    let deviation = (blocks.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 144.0).sqrt();
    now.differences(before, all) < 288 || mean > 0.12 && deviation < mean / 4.0
}

/// The share of dull samples, and the number of restarts, from a first board with this `start`.
/// Also checks that restarts are 20 seconds apart.
fn dullness(rule: &str, start: Start, seed: u64) -> (f64, usize) {
    let policy = LaunchPolicy::default();
    let mut world = FlatWorld::new(&physics(rule, Topology::TORUS), SIZE, &start, seed, policy);
    let mut before = Bits::new(SIZE);
    let mut dull = 0;
    let mut starts = vec![0];
    for generation in 1..=12_000 {
        let fading = world.fading(1.0);
        if world.step() == Outcome::StartedAnew {
            assert!(fading == Some(0.0), "{rule}");
            assert!(generation - starts[starts.len() - 1] >= 300, "{rule}");
            starts.push(generation);
        }
        if generation % 120 == 0 {
            dull += usize::from(generation >= 600 && is_dull(world.history.now(), &before));
            before.copy_from(world.history.now());
        }
    }
    (dull as f64 / 96.0, starts.len() - 1)
}

#[test]
fn no_named_rule_is_dull_for_long() {
    for (named, seed) in NAMED_RULES.iter().flat_map(|it| (0..seeds(1)).map(move |seed| (it, seed)))
    {
        // Half of the rules must recover from a soup, which may not suit them.
        let start = if (seed + named.name.len() as u64).is_multiple_of(2) {
            Start::Auto
        } else {
            Start::Soup
        };
        let (share, restarts) = dullness(named.name, start, seed);
        println!("{} {seed}: {share:.2} dull, {restarts} restarts", named.name);
        assert!(share <= 0.15, "{} with seed {seed}: {share}", named.name);
        assert!(restarts == 0 || !["life", "highlife", "day-and-night"].contains(&named.name));
    }
}

/// Whether a soup of any density still has a new picture after 120 generations.
fn can_last(rule: &str) -> bool {
    [0.1, 0.2, 0.35, 0.5, 0.65, 0.8].into_iter().any(|density| {
        let policy =
            LaunchPolicy { enabled: false, density: Some(density), ..LaunchPolicy::default() };
        let mut world =
            FlatWorld::new(&physics(rule, Topology::TORUS), SIZE, &Start::Soup, 1, policy);
        run(&mut world, 120);
        let before = world.history.now().clone();
        run(&mut world, 120);
        world.history.now().differences(&before, SIZE.into()) >= 288
    })
}

#[test]
#[ignore = "runs dozens of rules for 12,000 generations each"]
fn nine_in_ten_random_rules_that_can_last_are_not_dull() {
    let rng = &mut random::rng(17, 0);
    let random_rule = |index: u64| {
        let is_generations = index % 2 == 1;
        let [birth, survival] = [u8::from(is_generations), 0].map(|least| {
            (least..9).filter(|_| rng.random_bool(0.4)).map(|it| it.to_string()).collect::<String>()
        });
        format!("{survival}/{birth}/{}", if is_generations { rng.random_range(3..=24) } else { 2 })
    };
    let rules = (0..).map(random_rule).filter(|rule| can_last(rule)).take(seeds(30) as usize);
    let dull: Vec<String> = rules.filter(|rule| dullness(rule, Start::Auto, 1).0 > 0.15).collect();
    println!("{} of {} are dull: {dull:?}", dull.len(), seeds(30));
    assert!(dull.len() as u64 * 10 <= seeds(30));
}

#[test]
fn oscillators_of_any_period_are_no_activity() {
    for (name, step) in [("pentadecathlon", 22), ("tumbler", 16), ("twin-bees-shuttle", 44)] {
        let text = crate::formats::pattern::CLASSICS.iter().find(|it| it.0 == name).unwrap().1;
        let pattern = Pattern::read(text).unwrap();
        let mut world = life(220, 176, &Start::Empty, LaunchPolicy::default());
        for corner in world
            .home
            .points()
            .filter(|it| it.x % step == 0 && it.y % 22 == 0 && it.x + step <= 220)
        {
            for run in &pattern.runs {
                world.universe.paint(run.moved(corner + Point::new(4, 6)));
            }
        }
        let policy = world.policy().clone();
        world.set_policy(LaunchPolicy { enabled: false, ..policy.clone() });
        run(&mut world, 100);
        assert!(world.activity() > 0.012, "{name} would pass for quiet anyway");
        world.set_policy(policy);
        let restarts = run(&mut world, 400);
        assert!(world.stats().launches > 0 || restarts > 0, "{name}");
    }
}

#[test]
fn a_faster_display_has_its_restarts_further_apart() {
    let policy = LaunchPolicy {
        flat_timing: crate::world::policy::RestartTiming::new(100.0),
        ..LaunchPolicy::default()
    };
    let mut world =
        FlatWorld::new(&physics("seeds", Topology::TORUS), SIZE, &Start::Auto, 1, policy);
    assert_eq!((run(&mut world, 1_999), run(&mut world, 1_000)), (0, 1));
}
