//! The limits of `docs/limits.md`: input at a limit works, and input past it gets an error that
//! names the limit. The limits on kept boards and on sightings are tested beside their code.

use crate::user::User;

/// Makes a settings file that is `bytes` long and ends in `text`.
fn padded(bytes: usize, text: &str) -> String {
    format!("#{}\n{text}", "-".repeat(bytes - text.len() - 2))
}

#[test]
fn a_scene_a_theme_and_a_palette_have_a_megabyte() {
    for (file, text) in [
        ("scenes/big.toml", "description = 'Big'"),
        ("themes/big.toml", "description = 'Big'"),
        ("colours.conf", "background #000000\ncolor1 #ff0000"),
    ] {
        let user = User::with_config("colours.palette = 'colours.conf'");
        user.write("dusklife/colours.conf", "background #000000\ncolor1 #ff0000");
        user.write(&format!("dusklife/{file}"), padded(1 << 20, text));
        user.run("config check");
        user.write(&format!("dusklife/{file}"), padded((1 << 20) + 1, text));
        user.is_refused("config check", 1, "larger than 1 MB");
    }
}

#[test]
fn a_thousand_scenes_are_played() {
    let user = User::with_config("scenes.play = 'all'");
    let built_in = user.run("list scenes").lines().count();
    for number in built_in..1_000 {
        user.write(&format!("dusklife/scenes/s{number}.toml"), "");
    }
    user.run("config check");
    user.write("dusklife/scenes/one-more.toml", "");
    user.is_refused("config check", 1, "at most 1000 scenes");
}

#[test]
fn a_list_of_colours_and_the_clock_have_a_length() {
    let colours = |count| format!("colours.palette = {:?}", vec!["#123456"; count]);
    let clock = |text: &str| format!("clock.format = '{text}'");
    for (most, more, cause) in [
        (colours(32), colours(33), "32"),
        (clock(&"a".repeat(120)), clock(&"a".repeat(121)), "120 characters"),
        (clock("a%nb%nc%nd"), clock("a%nb%nc%nd%ne"), "4 lines"),
        (clock(&"%A".repeat(13)), clock(&"%A".repeat(30)), "120 characters"),
    ] {
        User::with_config(&most).run("config check");
        User::with_config(&more).is_refused("config check", 1, cause);
    }
}

#[test]
fn lenia_has_a_largest_radius_and_board() {
    let user = User::new();
    user.run("step orbium -g 0 --rule Lenia:R64,m0.15,s0.015,b1;1;1;1;1;1;1;1 --size 8192x64");
    user.is_refused("step orbium --rule Lenia:R65,m0.15,s0.015", 1, "64");
    user.is_refused("step orbium --rule Lenia:R9,m0.15,s0.015,b1;1;1;1;1;1;1;1;1", 1, "at most 8");
    user.is_refused("step orbium --size 8193x64", 1, "8192 cells a side");
    user.is_refused("step orbium --size 4097x4096", 1, "at most 16777216");
    user.is_refused("simulate --rule orbium:T2049,1024", 1, "over 2097152 cells");
}

#[test]
fn a_file_of_sightings_that_is_too_large_is_refused() {
    let user = User::new();
    user.write("dusklife/sightings.toml", padded((2 << 20) + 1, "version = 1"));
    user.is_refused("sightings", 1, "larger than 2 MB");
}

#[test]
fn a_pattern_too_wide_to_spell_out_is_reported_with_its_width() {
    let user = User::new();
    user.write("wide.rle", "x = 0, y = 0\no9000000000bo!");
    user.is_refused("step wide.rle -g 0 --to cells", 1, "9000000002x1 cells");
}

#[cfg(target_os = "linux")]
#[test]
fn a_pattern_whose_first_step_would_take_too_much_is_refused_in_little_memory() {
    let user = User::new();
    user.write("long.rle", "x = 0, y = 0\n30000000o!");
    let script = "ulimit -d 100000 && exec \"$0\" step long.rle";
    let output = user.program("sh").args(["-c", script, crate::user::PROGRAM]).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{messages}");
    assert!(messages.contains("the limit"), "{messages}");
}
