use proptest::prelude::*;

use super::*;
use crate::base::simd;
use crate::testing::naive_volume_step;
use crate::testing::strategies::{seeded, volume_bytes as bytes, volume_soups as soups};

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
    for named in NAMED_VOLUME_RULES {
        assert_eq!(read(named.name), Some(Ok(named.spelling.to_owned())));
    }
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
