use super::trials::{GLIDERS, from_digits};
use super::*;
use crate::automata::volume::NAMED_VOLUME_RULES;
use crate::base::extent::sum;
use crate::base::geometry::Edges;

#[test]
fn bays_gliders_move_one_cell_along_two_axes_in_four_generations() {
    for ((rule, cells, _), heading) in GLIDERS.into_iter().zip([[0, -1, 1], [1, 1, 0]]) {
        let at = |corner: Place| {
            let mut volume = Volume::new(Extent([66, 9, 10]), Edges::Wrap, rule);
            for cell in cells {
                volume.set(sum(from_digits(cell), corner), true);
            }
            volume
        };
        let mut volume = at([58, 3, 3]);
        for periods in 1..=20 {
            for _ in 0..4 {
                volume.step();
            }
            assert_eq!(volume.words(), at(sum([58, 3, 3], heading.map(|it| it * periods))).words());
        }
    }
}

fn started(rule: &str, edges: Edges, start: Start) -> VolumeWorld {
    let volume = Volume::new(Extent([40; 3]), edges, VolumeRule::parse(rule).unwrap());
    VolumeWorld::new(
        volume,
        &start,
        7,
        LaunchPolicy { start: start.clone(), ..LaunchPolicy::default() },
    )
}

/// Five seconds are 19 generations at the default speed.
#[test]
#[ignore = "tries thousands of launches, which takes a minute"]
fn no_shipped_rule_is_empty_still_or_full_for_long() {
    for (named, edges) in
        NAMED_VOLUME_RULES.iter().flat_map(|it| [(it, Edges::Wrap), (it, Edges::Dead)])
    {
        let mut world = started(named.name, edges, Start::Auto);
        let mut quiet_for = 0;
        let mut longest = 0;
        let mut full = 0;
        for _ in 0..20_000 {
            world.step();
            // More than a few gliders and oscillators.
            quiet_for = if world.activity() < 0.001 { quiet_for + 1 } else { 0 };
            longest = quiet_for.max(longest);
            full += usize::from(outlook::is_full(world.volume()));
        }
        let launches = world.stats().launches;
        println!(
            "{} {edges:?}: quiet for {longest}, full for {full}, {launches} launches",
            named.name
        );
        assert!(longest < 12);
        assert!(full < 3_000);
    }
}

#[test]
fn a_rule_that_freezes_fills_or_dies_is_kept_going() {
    for rule in ["3D0..26/5", "3D/1", "3D4..7/6..8", "3D13..26/13,14,17..19", "3D2,6,9/4,6,8,9"] {
        let mut world = started(rule, Edges::Wrap, Start::Auto);
        let mut dull = 0;
        let mut before = world.volume().words().to_vec();
        for _ in 0..40 {
            for _ in 0..30 {
                world.step();
            }
            let changed = world.volume().count_with(&before, |now, before| now ^ before);
            dull += usize::from(changed < 64 || outlook::is_full(world.volume()));
            before = world.volume().words().to_vec();
        }
        println!("{rule}: {dull} of 40");
        assert!(dull <= 6, "{rule}: {dull} of 40");
    }
}

#[test]
fn a_kaleidoscope_stays_symmetric() {
    for rule in ["4555", "swarm"] {
        let mut world = started(rule, Edges::Wrap, Start::Kaleidoscope);
        for _ in 0..150 {
            world.step();
        }
        let volume = world.volume();
        assert!(volume.population() > 0);
        assert!(
            volume
                .cells()
                .all(|[x, y, z]| volume.get([39 - x, y, z]) && volume.get([x, 39 - y, 39 - z]))
        );
    }
}
