//! The files that earlier releases kept beside the session.

use super::*;

/// A user whose folder has these files of the folder that the first release wrote. Each is a name
/// there, and a name here.
fn user_with(files: &[(&str, &str)]) -> User {
    let user = User::new();
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/folder-4969d4d");
    for (from, to) in files {
        fs::copy(format!("{fixtures}/{from}.toml"), user.path(&format!("{to}.toml"))).unwrap();
    }
    user
}

fn cells_in(user: &User, name: &str) -> String {
    let file: toml::Table = user.read(name).parse().unwrap();
    file["board"]["cells"].as_str().unwrap().to_owned()
}

#[test]
fn the_previous_board_of_each_monitor_moves_to_the_shelf_once() {
    for name in ["session.previous", "session-DP-1.previous"] {
        let user = user_with(&[("session.previous", name)]);
        let name = format!("{name}.toml");
        let text = user.read(&name);
        let cells = cells_in(&user, &name);
        for _ in 0..2 {
            user.visit("", 0);
            assert_eq!(user.shelf(), [cells.as_str()]);
            assert!(!user.path(&name).exists());
            fs::write(user.path(&name), &text).unwrap();
        }
    }
}

#[test]
fn the_scene_of_a_flag_resumes_from_the_file_of_an_earlier_release() {
    let user = user_with(&[("session.flagged-scene", "session.flagged-scene")]);
    let cells = cells_in(&user, "session.flagged-scene.toml");
    let line = "--scene=brain --cell-size=20";
    let mut host = user.start(line);
    let stored = Keeper::new(Some(user.0.path()), None).labels().remove(0);
    assert_eq!(user.shelf(), [cells]);
    assert_eq!(host.saver.world().generation(), stored.generation);
    assert!(stored.generation > 0);
    assert!(!user.path("session.flagged-scene.toml").exists());
    // Later scenes take the same place.
    host.go_to_scene(1).unwrap();
    host.finish().unwrap();
    drop(host);
    user.visit("--scene=fireworks --fresh", 1);
    assert_eq!(user.shelf().len(), 1);
}

#[test]
fn a_file_that_cannot_be_read_or_shelved_stays_where_it_is() {
    let user = user_with(&[("session.previous", "session.previous")]);
    fs::write(user.path("session.flagged-scene.toml"), "version = 2\n[boa").unwrap();
    fs::write(user.path("boards"), "a file in place of the folder").unwrap();
    drop(user.start(""));
    assert!(user.path("session.previous.toml").exists());
    assert!(user.path("session.flagged-scene.toml").exists());
}
