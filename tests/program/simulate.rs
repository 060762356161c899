use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::user::User;

const HEADER: &str = "generation,population,births,deaths,activity,gliders\n";

#[test]
fn rows_add_up_and_boards_follow_the_rule() {
    let user = User::new();
    let table = user.run("simulate -g 25 --every 1 --size 70x40 --seed 1 --boards boards");
    let numbers = |row: &str| row.split(',').map(|it| it.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = table.strip_prefix(HEADER).unwrap().lines().map(numbers).collect();
    assert_eq!(rows.len(), 26);
    for [before, row] in rows.array_windows() {
        assert_eq!((row[0], row[1]), (before[0] + 1.0, before[1] + row[2] - row[3]));
    }
    assert_eq!(user.run("step boards/0.rle -g 25"), user.read("boards/25.rle"));
    assert!(!user.path("dusklife").exists());
}

#[test]
fn each_row_can_be_read_while_the_run_goes_on() {
    let user = User::new();
    // The run takes minutes, so buffered rows would arrive only after it had ended.
    let mut command = user.command("simulate -g 10000000 --every 10000000");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let rows: Vec<String> = lines.take(2).map(Result::unwrap).collect();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success(), "{rows:?}");
    assert!(rows[1].starts_with("0,"), "{rows:?}");
}

#[test]
fn a_run_in_pieces_prints_and_saves_what_an_unbroken_one_does() {
    let whole = User::new();
    let pieces = User::new();
    let run = |user: &User, generations: u32| {
        let table = user
            .run(&format!("simulate --session --every 1 --size 90x60 --seed 4 -g {generations}"));
        table.strip_prefix(HEADER).unwrap().to_owned()
    };
    let rows = run(&whole, 3_000);
    assert!(rows == [1, 2, 997, 1_313, 687].map(|it| run(&pieces, it)).concat());
    assert!(!rows.ends_with(",0\n"), "no glider was launched");
    assert_eq!(whole.read("dusklife/session.toml"), pieces.read("dusklife/session.toml"));
}

#[test]
fn so_does_a_run_with_patches_clearings_and_restarts() {
    for flags in [
        "--size 150x90 --rule seeds",
        "--size 150x90 --rule maze --edges dead",
        "--size 150x90 --rule star-wars",
        "--size 150x90 --rule frogs --set life.start=kaleidoscope",
        "--size 150x90 --scene labyrinth",
        "--size 20x20x20 --rule swarm",
    ] {
        let whole = User::new();
        let pieces = User::new();
        let run = |user: &User, generations: u32| {
            let table = user
                .run(&format!("simulate --session --every 1 --seed 4 {flags} -g {generations}"));
            table.strip_prefix(HEADER).unwrap().to_owned()
        };
        assert!(
            run(&whole, 900)
                == [1, 130, 61, 83, 17, 44, 109, 455].map(|it| run(&pieces, it)).concat(),
            "{flags}"
        );
    }
}

#[test]
fn a_fresh_start_keeps_the_old_board() {
    let user = User::new();
    user.run("simulate --session -g 50");
    let old = user.toml("dusklife/session.toml");
    user.run("simulate --session -g 7 --fresh");
    assert_eq!(user.saved_generation(), 7);
    let kept = user.toml("dusklife/boards/1.toml");
    for table in ["settings", "record", "run", "launcher", "board"] {
        assert_eq!(kept[table], old[table], "{table}");
    }
}

#[test]
fn a_damaged_session_is_reported_and_kept() {
    let user = User::new();
    user.write("dusklife/session.toml", "version = 1\n[board");
    user.is_refused("render --session a.png", 1, "cannot resume");
    let (code, _, messages) = user.attempt("simulate --session -g 3", "");
    assert_eq!(code, Some(0), "{messages}");
    assert!(messages.contains("session.damaged-1.toml"), "{messages}");
    assert_eq!(user.read("dusklife/session.damaged-1.toml"), "version = 1\n[board");
}

#[test]
fn every_instruction_set_gives_the_same_run_and_an_unknown_one_is_refused() {
    let user = User::new();
    let run = |set: &str| {
        user.command("simulate --seed 2 -g 3000").env("DUSKLIFE_SIMD", set).output().unwrap()
    };
    let refusal = String::from_utf8(run("abacus").stderr).unwrap();
    for set in refusal.trim().split_once("this processor offers ").unwrap().1.split(", ") {
        assert_eq!(run(set).stdout, user.run("simulate --seed 2 -g 3000").as_bytes(), "{set}");
    }
}
