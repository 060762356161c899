//! `dusklife boards`, and the boards that `simulate --session` keeps.

use crate::user::User;

/// Returns a user whose session has a board at generation 50, and that board as RLE.
fn with_board(flags: &str) -> (User, String) {
    let user = User::new();
    user.run(&format!("simulate --session --seed 1 -g 50 --boards rows {flags}"));
    let extension = if flags.contains("sun") { "rle3" } else { "rle" };
    let cells = user.read(&format!("rows/50.{extension}"));
    (user, cells)
}

#[test]
fn a_replaced_board_is_listed_exported_whole_and_restored() {
    assert_eq!(User::new().run("boards"), "");
    for (start, change) in [
        ("--size 90x40", "--fresh"),
        ("--size 90x40", "--rule seeds"),
        ("--size 90x40 --edges dead", "--rule B3/S23:T10,10"),
        ("--edges infinite", "--edges wrap"),
        ("--rule sun", "--size 20x20x20"),
    ] {
        let (user, cells) = with_board(start);
        user.run(&format!("simulate --session --seed 2 -g 3 {change}"));
        let list = user.run("boards");
        assert!(list.starts_with("1  "), "{change}: {list}");
        assert!(list.contains("generation 50,"), "{change}: {list}");
        assert_eq!(user.run("boards export 1"), cells, "{change}");

        let replacement = user.toml("dusklife/session.toml");
        user.run("boards restore 1");
        assert_eq!(user.kept_ids(), ["2"], "{change}");
        for table in ["board", "volume"] {
            assert_eq!(user.newest_kept().get(table), replacement.get(table), "{change}");
        }
        let (unbroken, _) = with_board(start);
        let [ours, theirs] = [user, unbroken].map(|it| it.run("simulate --session -g 99"));
        assert_eq!(ours, theirs, "{change}");
    }
}

#[test]
fn a_board_that_is_not_there_or_is_damaged_is_refused_and_nothing_changes() {
    let (user, _) = with_board("--size 90x40");
    user.run("simulate --session --fresh -g 0");
    let session = user.read("dusklife/session.toml");
    let kept = user.read("dusklife/boards/1.toml");
    user.write("dusklife/boards/1.toml", &kept[..kept.len() - 50]);
    user.write("dusklife/boards/notes.toml", "mine = true");
    for action in ["restore", "export"] {
        user.is_refused(&format!("boards {action} 7"), 1, "there is no board 7");
        user.is_refused(&format!("boards {action} 1"), 1, "1.toml");
        user.is_refused(&format!("boards {action} ../session"), 2, "../session");
    }
    assert_eq!(user.read("dusklife/session.toml"), session);
    user.write("dusklife/boards/1.toml", &kept[..150]);
    user.is_refused("boards", 0, "1.toml is damaged");
}

#[test]
fn a_session_that_an_editor_has_saved_again_opens_without_a_warning() {
    let (user, _) = with_board("--size 90x40");
    let session = user.read("dusklife/session.toml");
    user.write("dusklife/session.toml", format!("\u{feff}{}", session.replace('\n', " \r\n")));
    user.run("simulate --session -g 0");
    assert_eq!(user.read("dusklife/session.toml"), session);
}

#[test]
fn no_length_of_simulating_counts_as_a_long_watch() {
    let (user, _) = with_board("--size 30x30");
    user.run("simulate --session -g 50000");
    user.run("simulate --session --fresh -g 0");
    assert!(user.run("boards").contains("watched 9 min"));
}

#[cfg(unix)]
#[test]
fn a_config_link_with_no_target_is_named_and_costs_no_board() {
    let (user, _) = with_board("--size 90x40");
    let session = user.read("dusklife/session.toml");
    std::os::unix::fs::symlink("../unmounted/life.toml", user.path("dusklife/config.toml"))
        .unwrap();
    for arguments in ["config check", "simulate --session", "render a.png"] {
        user.is_refused(arguments, 1, "config.toml is a link to ../unmounted/life.toml");
    }
    assert_eq!(user.read("dusklife/session.toml"), session);
}

#[test]
fn a_board_that_shrinks_with_no_gliders_opens_again() {
    let user = User::new();
    user.run("simulate --session --seed 1 -g 100");
    let shrunk = "simulate --session -g 100 --rule life:T50,50 --set gliders.enabled=false";
    user.run(shrunk);
    user.run(shrunk);
    assert_eq!(user.saved_generation(), 300);
    assert_eq!(user.kept_ids(), ["1"]);
}

#[test]
fn a_pinned_board_is_marked_and_stays_on_the_shelf_when_it_is_restored() {
    let (user, cells) = with_board("--size 90x40");
    user.run("simulate --session --fresh -g 0");
    user.run("boards pin 1");
    assert!(user.run("boards").contains(", pinned"));
    user.run("boards restore 1");
    user.run("simulate --session -g 5");
    assert_eq!(user.saved_generation(), 55);
    assert_eq!(user.run("boards export 1"), cells);
    user.run("boards unpin 1");
    assert!(!user.run("boards").contains("pinned"));
    user.is_refused("boards pin 7", 1, "there is no board 7");
}
