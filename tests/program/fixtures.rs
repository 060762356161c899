//! What every release has stored, which must open in every later one. Never change the files in
//! `tests/fixtures`: a new format gets a new folder.

use std::fs;
use std::path::Path;

use crate::user::User;

#[test]
fn every_stored_config_and_session_opens_whole() {
    let (fixtures, mut sessions) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"), 0);
    let files = fs::read_dir(fixtures)
        .unwrap()
        .flat_map(|format| fs::read_dir(format.unwrap().path()).unwrap());
    for path in files.map(|file| file.unwrap().path()) {
        let (user, text) = (User::new(), fs::read_to_string(&path).unwrap());
        if path.ends_with("config.toml") {
            user.write("dusklife/config.toml", &text);
            user.run("config check");
            continue;
        }
        let stored: toml::Table = text.parse().unwrap();
        if path.ends_with("sightings.toml") {
            user.write("dusklife/sightings.toml", &text);
            user.run("simulate --session --seed 1 --rule highlife -g 200");
            let again = user.toml("dusklife/sightings.toml");
            let [old, new] = [&stored, &again].map(|it| it["species"].as_array().unwrap());
            assert!(new.len() > old.len() && old.iter().all(|it| new.contains(it)));
            continue;
        }
        user.write("dusklife/session.toml", &text);
        user.run("simulate --session -g 0");
        let kept = user.kept_ids().into_iter().map(|id| format!("boards/{id}"));
        let again: Vec<toml::Table> = (["session".to_owned()].into_iter().chain(kept))
            .map(|name| user.toml(&format!("dusklife/{name}.toml")))
            .collect();
        // Of the two boards that format 1 can hold, the one that waited is on the shelf.
        for table in ["board", "volume", "lenia", "launcher"] {
            let Some(mut expected) = stored.get(table).cloned() else { continue };
            expected.as_table_mut().unwrap().remove("configured_size");
            let is_there = again.iter().any(|it| it.get(table) == Some(&expected));
            assert!(is_there, "{}: {table}", path.display());
        }
        let own = &stored["own"];
        let rule = own.get("volume_rule").unwrap_or(&own["rule"]);
        assert_eq!((&again[0]["own"]["rule"], &again[0]["own"]["edges"]), (rule, &own["edges"]));
        if let Some(record) = stored.get("record") {
            assert_eq!(&again[0]["record"], record);
            for (key, value) in stored["run"].as_table().unwrap() {
                assert_eq!(&again[0]["run"][key], value, "{}: {key}", path.display());
            }
        }
        if stored.contains_key("kept") {
            user.write("dusklife/boards/9.toml", &text);
            assert_eq!(user.kept_ids()[0], "9");
            user.run("boards restore 9");
        }
        user.run("simulate --session -g 20");
        sessions += 1;
    }
    assert!(sessions >= 10);
}

#[test]
fn the_objects_that_a_stored_board_knows_are_not_counted_again() {
    let user = User::with_config("gliders.enabled = false");
    user.write("dusklife/session.toml", include_str!("../fixtures/format-2/session-watched.toml"));
    user.run("simulate --session -g 500");
    assert_eq!(user.run("census --session").lines().count(), 5);
    assert!(!user.path("dusklife/sightings.toml").exists());
}
