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
        user.write("dusklife/session.toml", &text);
        user.run("simulate --session -g 0");
        let again = user.toml("dusklife/session.toml");
        for table in ["board", "volume", "own", "launcher"] {
            assert_eq!(again.get(table), stored.get(table), "{}", path.display());
        }
        user.run("simulate --session -g 20");
        sessions += 1;
    }
    assert!(sessions >= 4);
}
