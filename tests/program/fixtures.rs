//! Files stored by earlier releases, which every later release must open. Never change the files in
//! `tests/fixtures`: a new format gets a new folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::user::User;

/// The files of a folder of fixtures, without any that a file manager has left there.
fn fixtures(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|it| it.ends_with("last-id") || it.extension() == Some("toml".as_ref())).collect()
}

/// A user with the whole config folder that the release at commit 4969d4d left. It could read
/// neither the drawing in `session.damaged-1.toml` nor `boards/5.toml`.
fn user_of_first_release() -> User {
    let user = User::new();
    for folder in ["", "boards/"] {
        for path in fixtures(&format!("folder-4969d4d/{folder}")) {
            let name = path.file_name().unwrap().display();
            user.write(&format!("dusklife/{folder}{name}"), fs::read(&path).unwrap());
        }
    }
    user
}

fn cells_in(user: &User, name: &str) -> String {
    user.toml(&format!("dusklife/{name}.toml"))["board"]["cells"].as_str().unwrap().to_owned()
}

#[test]
fn a_whole_folder_opens_and_what_was_set_aside_comes_back_once() {
    let user = user_of_first_release();
    let [drawing, previous, scene] = ["damaged-1", "previous", "flagged-scene"]
        .map(|name| cells_in(&user, &format!("session.{name}")));
    user.write("dusklife/session.damaged-2.toml", user.read("dusklife/session.damaged-1.toml"));
    user.write("dusklife/session.damaged-3.toml", "version = 2\n[boa");
    let (code, list, messages) = user.attempt("boards", "");
    assert_eq!(code, Some(0));
    assert!(messages.contains("A board that was set aside as damaged is back"), "{messages}");
    assert!(list.contains("7  life, 36x25 wrap, generation 716,"), "{list}");
    assert_eq!(user.run("boards export 7"), drawing);
    let is_left = |number| user.path(&format!("dusklife/session.damaged-{number}.toml")).exists();
    assert_eq!([1, 2, 3].map(is_left), [false, false, true]);

    assert_eq!(user.kept_ids(), ["8", "7", "6", "5", "4", "3", "2", "1"]);
    assert_eq!(cells_in(&user, "boards/8"), scene);
    assert!(user.kept_ids().iter().any(|id| cells_in(&user, &format!("boards/{id}")) == previous));
    for id in user.kept_ids() {
        assert_eq!(
            user.run(&format!("boards export {id}")),
            cells_in(&user, &format!("boards/{id}"))
        );
    }
    user.run("config check");
    assert!(user.run("sightings").contains("block"));
    user.run("simulate --session --scene brain --cell-size 20 -g 0");
    assert_eq!(cells_in(&user, "boards/8"), scene);
    user.run("boards restore 7");
    assert_eq!(cells_in(&user, "session"), drawing);
    user.run("simulate --session -g 200");
}

#[test]
fn a_session_whose_repeats_are_of_a_larger_board_resumes_as_it_is() {
    let user = user_of_first_release();
    let drawing = cells_in(&user, "session.damaged-1");
    let path = |name: &str| user.path(&format!("dusklife/{name}.toml"));
    fs::rename(path("session.damaged-1"), path("session")).unwrap();
    user.run("simulate --session -g 0 --boards rows");
    assert_eq!(user.read("rows/716.rle"), drawing);
}

#[test]
fn every_stored_config_and_session_opens_whole() {
    let mut sessions = 0;
    for path in ["format-1", "format-2", "sightings-1"].into_iter().flat_map(fixtures) {
        let user = User::new();
        let text = fs::read_to_string(&path).unwrap();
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
            assert!(new.len() > old.len());
            assert!(old.iter().all(|it| new.contains(it)));
            continue;
        }
        user.write("dusklife/session.toml", &text);
        user.run("simulate --session -g 0");
        let kept = user.kept_ids().into_iter().map(|id| format!("boards/{id}"));
        let again: Vec<toml::Table> = (["session".to_owned()].into_iter().chain(kept))
            .map(|name| user.toml(&format!("dusklife/{name}.toml")))
            .collect();
        // Format 1 can hold two boards. The board that was not on show moves to the kept boards.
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
