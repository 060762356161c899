use std::fs;

use proptest::prelude::*;

use super::*;
use crate::app::simulation::{BoardSource, Simulation};
use crate::base::geometry::Size;
use crate::testing::setup;
use crate::testing::strategies::seeded;

const SIZE: Size = Size::new(130, 70);

fn text_of(saved: &Saved) -> String {
    let mut bytes = Vec::new();
    format::write(saved, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The session after running for each of `pieces` generations, with a save and a load between.
fn run_in(config: &str, pieces: &[u64]) -> String {
    let (setup, mut text) = (setup(config), None::<String>);
    for &generations in pieces {
        let resumed = text.map(|text| BoardSource::Resume(format::read(&text).unwrap().into()));
        let mut simulation =
            Simulation::open(resumed.unwrap_or(BoardSource::New { seed: u64::MAX }), &setup, SIZE);
        (0..generations).for_each(|_| _ = simulation.world.step());
        text = Some(text_of(&simulation.save(&setup)));
    }
    text.unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_run_broken_in_pieces_equals_an_unbroken_one(
        rule in prop::sample::select(&["life", "maze", "frogs", "B013568/S01", "life:P90,50"][..]),
        edges in prop::sample::select(&["wrap", "dead", "infinite"][..]),
        start in prop::sample::select(&["soup", "empty"][..]),
        pieces in prop::collection::vec(prop_oneof![0..8u64, 0..400u64], 2..7),
    ) {
        let config = format!("[life]\nrule = '{rule}'\nedges = '{edges}'\nstart = '{start}'");
        prop_assert!(run_in(&config, &pieces) == run_in(&config, &[pieces.iter().sum()]));
    }
}

#[test]
fn a_session_cut_short_anywhere_is_refused() {
    let text = run_in("life.rule = 'life:T20,12'", &[20]);
    for end in 0..text.trim_end().len() {
        assert!(format::read(&text[..end]).is_err(), "{}", &text[..end]);
    }
}

#[test]
fn a_garbled_session_is_refused_or_runs() {
    let (setup, text) = (setup(""), run_in("life.rule = 'life:T20,12'", &[20]));
    let mut refused = 0;
    for (index, replacement) in
        (0..text.len()).flat_map(|it| ["9999999999", "-", "0", "$"].map(|with| (it, with)))
    {
        match format::read(&format!("{}{replacement}{}", &text[..index], &text[index + 1..])) {
            Ok(saved) => {
                _ = Simulation::open(BoardSource::Resume(saved.into()), &setup, SIZE).world.step()
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > text.len());
}

#[test]
fn a_damaged_session_is_set_aside_and_the_last_good_one_used() {
    let folder = tempfile::tempdir().unwrap();
    let writer = Session::new(folder.path(), None).lock().unwrap();
    for (number, damage) in [(1, "version = 1\n[boa"), (2, "version = 2")] {
        for generation in [5, 6] {
            writer.save(&format::read(&run_in("", &[generation])).unwrap()).unwrap();
        }
        fs::write(folder.path().join("session.toml"), damage).unwrap();
        let Found { saved, remark } = writer.load().unwrap();
        let aside = format!("session.damaged-{number}.toml");
        assert_eq!(saved.unwrap().world.universe.generation(), 5);
        assert_eq!(remark.as_ref().unwrap().contains("newer"), number == 2);
        assert!(remark.unwrap().contains(&aside));
        assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), damage);
    }
}

#[test]
fn only_one_may_write_a_session() {
    let folder = tempfile::tempdir().unwrap();
    let session = Session::new(folder.path(), None);
    let first = session.lock().unwrap();
    assert!(session.lock().is_err_and(|error| error.to_string().contains("another dusklife")));
    assert!(Session::new(folder.path(), Some("left")).lock().is_ok());
    drop(first);
    assert!(session.lock().is_ok());
}

#[test]
fn a_panic_in_the_middle_of_a_save_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("session.toml");
    files::replace_with(&path, b"old").unwrap();
    let faulty = |file: &mut dyn std::io::Write| {
        file.write_all(&[b'x'; 99_999])?;
        panic!("a fault")
    };
    assert!(std::panic::catch_unwind(|| files::replace(&path, faulty)).is_err());
    assert_eq!(
        (fs::read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
        (b"old".to_vec(), 1)
    );
}
