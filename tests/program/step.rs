use std::io::Write;
use std::process::Stdio;

use crate::user::User;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

#[test]
fn it_answers_in_the_format_of_its_input() {
    let user = User::with_config("this is ignored");
    for (input, answer) in [
        ("[[0,1,0],[0,0,1],[1,1,1]]", "[[0,0,0],[1,0,1],[0,1,1]]\n"),
        ("[[true, true, true]]", "[[false,true,false]]\n"),
        ("0 1 0\n0 1 0\n0 1 0", "0 0 0\n1 1 1\n0 0 0\n"),
        ("OOO", "O\nO\nO\n"),
        (GLIDER, "#CXRLE Pos=0,1 Gen=1\nx = 3, y = 3, rule = B3/S23\nobo$b2o$bo!\n"),
        (
            "#Life 1.06\n0 0\n1 0\n2 0",
            "#CXRLE Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n",
        ),
    ] {
        assert_eq!(user.pipe("step", input), answer);
    }
}

#[test]
fn flags_choose_the_board_the_rule_and_the_format() {
    let user = User::new();
    let torus = "#CXRLE Pos=-3,-2 Gen=120\nx = 6, y = 5, rule = B3/S23:T6,5\n$3bo$4bo$2b3o!\n";
    assert_eq!(user.pipe("step -g 120 --size 6x5", GLIDER), torus);
    assert_eq!(
        user.pipe("step --edges wrap", "[[0,0,0],[1,1,1],[0,0,0]]"),
        "[[1,1,1],[1,1,1],[1,1,1]]\n"
    );
    assert_eq!(user.pipe("step --rule seeds --to matrix", "OO"), "[[1,1],[0,0],[1,1]]\n");
    assert_eq!(user.run("step glider -g 0 --to cells"), user.run("step Glider -g 400"));
}

#[test]
fn its_output_can_be_stepped_on_exactly() {
    let user = User::new();
    for flags in ["--rule B013568/S01", "--rule starwars", "--size 9x7 --edges dead"] {
        let half = user.pipe(&format!("step -g 7 {flags}"), GLIDER);
        assert_eq!(
            user.pipe("step -g 8", &half),
            user.pipe(&format!("step -g 15 {flags}"), GLIDER)
        );
    }
}

#[test]
fn a_users_pattern_opens_by_name_and_may_be_gzipped() {
    let user = User::new();
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(format!("#N My ship\n{GLIDER}").as_bytes()).unwrap();
    user.write("dusklife/patterns/mine.rle.gz", zipped.finish().unwrap());
    assert_eq!(user.run("step mine"), user.pipe("step", GLIDER));
    assert!(
        user.run("list patterns")
            .lines()
            .any(|it| it.starts_with("mine") && it.ends_with("Yours. My ship"))
    );
}

#[test]
fn bad_input_exits_1_and_wrong_usage_2() {
    let user = User::new();
    user.write("letter.txt", "\nDear reader,\nthis is no pattern.");
    user.write("wide.rle", "x = 1, y = 1\n39000000o!");
    user.is_refused("step letter.txt", 1, "letter.txt:2: ");
    user.is_refused("step wide.rle", 1, "tiles of 64x64, the limit");
    user.is_refused("step glidr", 1, "did you mean \"glider\"?");
    user.is_refused("step glider --rule WireWorld", 1, "WireWorld");
    user.is_refused("step pulsar --size 5x5", 1, "does not fit");
    user.is_refused("step glider --size 99999x99999", 1, "at most");
    user.is_refused("step glider --rule frogs --to cells", 1, "--to rle");
    user.is_refused("step glider --size 0x5", 2, "at least 1");
    user.is_refused("step glider -g many", 2, "many");
    user.is_refused("--saver step", 2, "takes no command");
}

#[test]
fn it_writes_no_pattern_that_it_would_refuse_to_read() {
    let user = User::new();
    for (header, cause) in
        [("Gen=999999999999999998", "the limit"), ("Pos=999999999999990,0", "from its origin")]
    {
        user.write("far.rle", format!("#CXRLE {header}\n{GLIDER}"));
        user.pipe("step -g 0", &user.run("step far.rle -g 2"));
        user.is_refused("step far.rle -g 100", 1, cause);
    }
}

#[test]
fn a_regular_pattern_runs_for_any_number_of_generations() {
    let user = User::new();
    let far = user.pipe("step -g 4000000000000", GLIDER);
    assert!(far.starts_with("#CXRLE Pos=1000000000000,1000000000000 Gen=4000000000000\n"), "{far}");
    let census = user.pipe("census -g 1000000000000000000", "x = 3, y = 3\nb2o$2o$bo!");
    assert!(census.contains("xq4_153,glider,ship,4,6"), "{census}");
    user.is_refused("step glider -g 1000000000000000001", 2, "1000000000000000000");
}

#[test]
fn macrocell_output_is_the_same_in_one_run_as_in_two() {
    let user = User::new();
    for (flags, rest) in [
        ("gosper-gun", 999_999_999_999u64),
        ("glider --rule B013568/S01", 300),
        ("glider --size 9x7", 50),
    ] {
        let half = user.run(&format!("step {flags} -g 7 --to mc"));
        assert_eq!(
            user.pipe(&format!("step -g {rest} --to mc"), &half),
            user.run(&format!("step {flags} -g {} --to mc", rest + 7))
        );
    }
}

#[test]
fn a_result_too_large_to_spell_out_is_refused_and_macrocell_holds_it() {
    let user = User::new();
    let filler = "step glider --rule B12345678/S012345678 -g 1000000000000000000";
    user.write("full.mc", user.run(&format!("{filler} --to mc")));
    assert_eq!(user.run("step full.mc -g 0 --to mc"), user.read("full.mc"));
    for arguments in [
        filler,
        "step full.mc -g 0 --to cells",
        "step glider -g 1000000000000000000 --to rle",
        "step gosper-gun -g 1000000 --to cells",
        "render full.png full.mc",
    ] {
        user.is_refused(arguments, 1, "--to mc");
    }
    user.is_refused("census full.mc", 1, "the limit");
}

#[test]
fn only_flat_cells_of_two_states_are_written_as_macrocell() {
    let user = User::new();
    user.write("cube.json", "[[[0,1],[1,1]],[[1,1],[1,0]]]");
    for pattern in ["glider --rule frogs", "orbium", "cube.json"] {
        user.is_refused(&format!("step {pattern} --to mc"), 1, "--to rle");
    }
}

#[test]
fn a_doubtful_pattern_is_run_with_a_warning() {
    let (code, output, messages) = User::new().attempt("step -g 0", "x = 3, y = 9\n3o$o");
    assert_eq!(code, Some(0));
    assert!(output.ends_with("3o$o!\n"));
    assert!(messages.contains("cut short"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    for arguments in ["step glider --size 2000x2000 --to matrix", "simulate -g 1000000 --every 1"] {
        let mut child = User::new()
            .command(arguments)
            .current_dir(".")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0), "{arguments}");
    }
}
