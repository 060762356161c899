mod caches;
mod shelf;

use std::fs;
use std::path::Path;

use proptest::prelude::*;

use super::format;
use super::session::{Found, Session};
use crate::app::board::{NoShelf, Saved};
use crate::app::simulation::{BoardSource, Environment, Simulation, Space};
use crate::base::geometry::Size;
use crate::base::limits;
use crate::formats::pattern_file::PatternFile;
use crate::store::{files, storage};
use crate::testing::setup;
use crate::testing::strategies::seeded;
use crate::world::Room;

const SMALL: &str = "life.rule = 'life:T20,12'";
const SMALL_LENIA: &str = "life.rule = 'Lenia:R3,T4,m0.2,s0.05:T9,7'";

fn text_of(saved: &Saved) -> String {
    format::encode(saved, None).unwrap().pieces.concat()
}

fn run(config: &str, source: BoardSource, generations: u64) -> Saved {
    let setup = &setup(config);
    let space = Space::Fixed(Room { screenful: Size::new(130, 70), sides: None });
    let (mut simulation, _) =
        Simulation::open(source, &setup.choice, Environment { setup, space }, &mut NoShelf);
    (0..generations).for_each(|_| _ = simulation.step());
    simulation.save(setup)
}

fn board(config: &str, generations: u64) -> Saved {
    run(config, BoardSource::New { seed: u64::MAX }, generations)
}

fn resumed(text: &str) -> BoardSource {
    let stored = format::read(text).unwrap();
    assert!(!stored.is_garbled);
    BoardSource::Resume(stored.saved.into())
}

/// The session after running for each of `pieces` generations, with a save and a load between.
fn run_in(config: &str, pieces: &[u64]) -> String {
    let first = text_of(&board(config, pieces[0]));
    pieces[1..]
        .iter()
        .fold(first, |text, &generations| text_of(&run(config, resumed(&text), generations)))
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
fn a_lenia_run_broken_in_pieces_equals_an_unbroken_one_and_is_small() {
    let unknown = "Lenia:R8,T5,m0.22,s0.033,b1:T120,90";
    for (rule, start) in [("paraptera", "auto"), ("orbium:P150,99", "empty"), (unknown, "auto")] {
        let config = format!("[life]\nrule = '{rule}'\nstart = '{start}'");
        let mut text = run_in(&config, &[0]);
        let mut had_fade = false;
        let mut had_trial = false;
        for _ in 0..30 {
            text = text_of(&run(&config, resumed(&text), 23));
            had_fade |= text.contains("[[lenia.fades]]");
            had_trial |= text.contains("[lenia.trial]");
            assert!(text.len() < 80_000, "{rule}: {}", text.len());
        }
        assert!(had_fade, "{rule}");
        assert!(had_trial, "{rule}");
        assert!(text == run_in(&config, &[30 * 23]), "{rule}");
    }
}

#[test]
fn a_session_cut_short_anywhere_is_noticed() {
    for config in [SMALL, "life = { rule = '4555', volume_size = 8 }", SMALL_LENIA] {
        let text = run_in(config, &[20]);
        for end in 0..text.trim_end().len() {
            assert!(!format::read(&text[..end]).is_ok_and(|it| !it.is_garbled), "{}", &text[..end]);
        }
    }
}

#[test]
fn a_garbled_session_is_refused_or_runs_and_is_always_noticed() {
    [SMALL, SMALL_LENIA].into_iter().for_each(garble);
}

fn garble(config: &str) {
    let text = run_in(config, &[20]);
    let mut noticed = 0;
    for index in text.find("version").unwrap()..text.len() {
        for replacement in ["9999999999", "-", "0", "$"] {
            let garbled = format!("{}{replacement}{}", &text[..index], &text[index + 1..]);
            if let (Ok(stored), true) = (format::read(&garbled), garbled != text) {
                assert!(stored.is_garbled, "{garbled}");
                run("", BoardSource::Resume(stored.saved.into()), 1);
                noticed += 1;
            }
        }
    }
    assert!(noticed > 100);
    assert!(!format::read(&text.replace('\n', "\r\n")).unwrap().is_garbled);
}

#[test]
fn a_board_at_the_limits_of_time_and_space_is_read_back() {
    let generation = limits::GENERATION;
    let reach = limits::COORDINATE;
    for text in [
        format!("#CXRLE Pos={reach},{reach} Gen={generation}\nx = 3, y = 3\nbo$2bo$3o!"),
        format!("#CXRLE Pos=-{reach},-{reach}\nx = 3, y = 3\n3o$o$bo!"),
        format!(
            "3D version=1 size=10 pos=3,3,3 gen={generation}\nx=4 y=3 z=2 rule=3D4,5/5\nb2o$o2bo$o2bo/$b2o$b2o!"
        ),
    ] {
        let source = BoardSource::of(&PatternFile::read(&text, None).unwrap(), None, 1).unwrap();
        let saved = run("", source, 400);
        let session = text_of(&saved);
        assert_eq!(text_of(&run("", resumed(&session), 0)), session);
        assert!(PatternFile::read(&saved.world.content().to_file().0, None).is_ok());
    }
}

fn save_twice(folder: &Path) -> String {
    let mut writer = Session::new(folder, None).lock().unwrap();
    for generation in [5, 6] {
        writer.save(&board("", generation), &Vec::new).unwrap();
    }
    fs::read_to_string(folder.join("session.toml")).unwrap()
}

/// The generation that is found, and what is said.
fn load(folder: &Path) -> (u64, String) {
    let Found { stored, remark } = Session::new(folder, None).lock().unwrap().load().unwrap();
    (stored.unwrap().saved.world.content().generation(), remark.unwrap_or_default())
}

#[test]
fn a_damaged_session_is_set_aside_and_the_last_good_one_used() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path();
    let garbled = save_twice(folder).replace("generation = 6", "generation = 7");
    for (number, damage, cause) in [
        (1, "version = 1\n[boa", "cannot resume"),
        (2, "version = 3", "newer"),
        (3, &garbled, "checksum"),
    ] {
        save_twice(folder);
        fs::write(folder.join("session.toml"), damage).unwrap();
        let (generation, remark) = load(folder);
        let aside = format!("session.damaged-{number}.toml");
        assert!(generation == 5, "{remark}");
        assert!(remark.contains(cause), "{remark}");
        assert!(remark.contains(&aside), "{remark}");
        assert_eq!(fs::read_to_string(folder.join(aside)).unwrap(), damage);
        assert_eq!(load(folder), (5, String::new()));
    }
}

#[test]
fn a_garbled_session_with_no_sound_backup_loads_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let garbled = save_twice(folder.path()).replace("generation = 6", "generation = 7");
    for name in ["session.toml", "session.backup.toml"] {
        fs::write(folder.path().join(name), &garbled).unwrap();
    }
    let (generation, remark) = load(folder.path());
    assert!(generation == 7, "{remark}");
    assert!(remark.contains("no sound backup"), "{remark}");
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
    assert!(std::panic::catch_unwind(|| storage::replace(&path, faulty)).is_err());
    assert_eq!(
        (fs::read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
        (b"old".to_vec(), 1)
    );
}
