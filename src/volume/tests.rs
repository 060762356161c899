use proptest::prelude::*;
use rand::RngExt;

use super::extent::sum;
use super::rehearsal::{GLIDERS, from_digits};
use super::*;
use crate::engine::simd;
use crate::geometry::Edges;
use crate::launcher::{self, Policy};
use crate::testing::{naive_volume_step, seeded};
use crate::world::Start;

fn soups() -> impl Strategy<Value = Volume> {
    let width = prop_oneof![1..5u32, 62..67u32, 127..131u32];
    let shape = (width, 1..20u32, 1..5u32, any::<bool>());
    (shape, 0..1u32 << 27, 0..1u32 << 26, 0.0..1.0, any::<u64>()).prop_map(
        |((width, height, depth, wraps), survival, birth, share, seed)| {
            let (extent, mut dice) = (Extent([width, height, depth]), launcher::dice(seed, 0));
            let edges = if wraps { Edges::Wrap } else { Edges::Dead };
            let mut volume = Volume::new(extent, edges, VolumeRule { survival, birth: birth << 1 });
            extent.places().for_each(|place| volume.set(place, dice.random_bool(share)));
            volume
        },
    )
}

fn bytes(volume: &Volume) -> Vec<u8> {
    volume.extent().places().map(|place| volume.get(place).into()).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_instruction_set_agrees_with_the_naive_engine(soup in soups()) {
        for (_, level) in simd::available() {
            let mut volume = soup.clone();
            for _ in 0..2 {
                let expected = naive_volume_step(&bytes(&volume), &volume);
                volume.step_with(level);
                prop_assert_eq!(volume.population(), expected.iter().map(|&it| u64::from(it)).sum::<u64>());
                prop_assert_eq!(bytes(&volume), expected);
            }
        }
    }

    #[test]
    fn both_formats_are_read_back_as_written(mut volume in soups()) {
        volume.step();
        let read = rle3::read(&rle3::write(&volume), None).unwrap();
        let all = |it: &Volume| (it.extent(), it.edges, it.rule, it.generation, bytes(it));
        prop_assert_eq!(all(&read), all(&volume));
        let (read, _) = matrix::read(&matrix::write(&volume, matrix::DIGITS), None).unwrap();
        prop_assert_eq!((read.extent(), bytes(&read)), (volume.extent(), bytes(&volume)));
    }

    #[test]
    fn a_mangled_file_is_read_or_refused_on_one_of_its_lines(volume in soups(), place: prop::sample::Index, noise in "[0-9bo$/!=,\\[\\] \né]{0,9}") {
        for mut text in [rle3::write(&volume), matrix::write(&volume, matrix::DIGITS)] {
            let at = place.index(text.len().min(90));
            text.replace_range(at..=at, &noise);
            for mistake in [rle3::read(&text, None).err(), matrix::read(&text, None).err()].into_iter().flatten() {
                prop_assert!((1..=text.lines().count()).contains(&mistake.line));
            }
        }
    }
}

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

#[test]
fn rules_are_read_in_both_notations_and_others_are_refused_by_name() {
    let read = |text: &str| VolumeRule::recognise(text).map(|rule| rule.map(|it| it.to_string()));
    for (text, golly) in [
        ("4555", "3D4,5/5"),
        ("Life 5766", "3D5..7/6"),
        ("3d 5,6,7/6M", "3D5..7/6"),
        ("3D/4", "3D/4"),
    ] {
        assert_eq!(read(text), Some(Ok(golly.to_owned())));
    }
    NAMED_VOLUME_RULES
        .iter()
        .for_each(|it| assert_eq!(read(it.name), Some(Ok(it.spelling.to_owned()))));
    assert_eq!(["23/3", "45/55", "life"].map(read), [None, None, None]);
    for (text, reason) in [
        ("5455", "upward"),
        ("4501", "birth"),
        ("3D4/27", "26"),
        ("3D4/1F", "neighbourhood"),
        ("3Dx", "such as"),
    ] {
        assert!(read(text).unwrap().unwrap_err().contains(reason), "{text}");
    }
}

/// Five seconds are 19 generations at the default speed.
#[test]
#[ignore = "rehearses thousands of launches, which takes a minute or two"]
fn no_shipped_rule_is_empty_or_still_for_long() {
    for (named, edges) in
        NAMED_VOLUME_RULES.iter().flat_map(|it| [(it, Edges::Wrap), (it, Edges::Dead)])
    {
        let rule = VolumeRule::parse(named.name).unwrap();
        let mut world =
            VolumeWorld::new(Volume::new(Extent([40; 3]), edges, rule), Start::Soup, false, 7);
        let (mut quiet_for, mut longest, mut population) = (0, 0, 0);
        for _ in 0..20_000 {
            world.step(&Policy::default());
            // More than a few gliders and oscillators.
            quiet_for = if world.activity() < 0.001 { quiet_for + 1 } else { 0 };
            (longest, population) =
                (quiet_for.max(longest), population + world.volume.population());
        }
        let launches = world.upkeep.launches;
        println!(
            "{} {edges:?}: quiet for {longest}, {} cells, {launches} launches",
            named.name,
            population / 20_000
        );
        assert!(longest < 12);
        assert!(GLIDERS.iter().any(|it| it.0 == rule) || launches == 0);
    }
}
