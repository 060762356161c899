use proptest::prelude::*;

use super::{matrix, rle3};
use crate::automata::volume::Volume;
use crate::testing::strategies::{seeded, volume_bytes as bytes, volume_soups as soups};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn both_formats_are_read_back_as_written(mut volume in soups()) {
        volume.step();
        let read = rle3::read(&rle3::write(&volume), None).unwrap();
        let all = |it: &Volume| (it.extent(), it.edges, it.rule, it.generation, bytes(it));
        prop_assert_eq!(all(&read), all(&volume));
        let (read, _) = matrix::read(&matrix::write(&volume, matrix::DIGITS), None).unwrap();
        prop_assert_eq!(read.extent(), volume.extent());
        prop_assert_eq!(bytes(&read), bytes(&volume));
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
