use super::trials::{GLIDERS, from_digits};
use super::*;
use crate::automata::volume::NAMED_VOLUME_RULES;
use crate::base::extent::sum;

#[test]
fn bays_gliders_move_one_cell_along_two_axes_in_four_generations() {
    for ((rule, cells, _), heading) in GLIDERS.into_iter().zip([[0, -1, 1], [1, 1, 0]]) {
        let at = |corner: Place| {
            let mut volume = Volume::new(Extent([66, 9, 10]), Edges::Wrap, rule);
            cells.iter().for_each(|&cell| volume.set(sum(from_digits(cell), corner), true));
            volume
        };
        let mut volume = at([58, 3, 3]);
        for periods in 1..=20 {
            (0..4).for_each(|_| volume.step());
            assert_eq!(volume.words(), at(sum([58, 3, 3], heading.map(|it| it * periods))).words());
        }
    }
}

/// Five seconds are 19 generations at the default speed.
#[test]
#[ignore = "tries thousands of launches, which takes a minute or two"]
fn no_shipped_rule_is_empty_or_still_for_long() {
    for (named, edges) in
        NAMED_VOLUME_RULES.iter().flat_map(|it| [(it, Edges::Wrap), (it, Edges::Dead)])
    {
        let rule = VolumeRule::parse(named.name).unwrap();
        let mut world = VolumeWorld::new(
            Volume::new(Extent([40; 3]), edges, rule),
            Start::Soup,
            7,
            LaunchPolicy::default(),
        );
        let (mut quiet_for, mut longest, mut population) = (0, 0, 0);
        for _ in 0..20_000 {
            world.step();
            // More than a few gliders and oscillators.
            quiet_for = if world.activity() < 0.001 { quiet_for + 1 } else { 0 };
            (longest, population) =
                (quiet_for.max(longest), population + world.volume().population());
        }
        let launches = world.census().launches;
        println!(
            "{} {edges:?}: quiet for {longest}, {} cells, {launches} launches",
            named.name,
            population / 20_000
        );
        assert!(longest < 12);
        assert!(GLIDERS.iter().any(|it| it.0 == rule) || launches == 0);
    }
}
