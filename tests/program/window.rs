//! The display, under Xvfb.

use std::fs;
use std::time::Duration;

use crate::desktop::{Desktop, GRACE_FRAMES, Process, is_bright};
use crate::user::{Picture, User};
use crate::waiting::eventually;

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn it_covers_a_screen_of_any_shape_moves_pauses_and_ends_on_a_key() {
    for (width, height, key) in [(1_260, 360, "Escape"), (420, 900, "q")] {
        let desktop = Desktop::new(width, height);
        let user = User::new();
        let mut display = desktop.show(&user, "");
        assert_eq!(desktop.screenshot().share(|pixel| pixel == [0; 3]), 0.0);
        desktop.await_movement();
        desktop.tool("xdotool key space");
        desktop.await_stillness();
        desktop.tool("xdotool key space");
        desktop.await_movement();
        desktop.tool(&format!("xdotool key {key}"));
        assert_eq!((display.exit_code(), user.read("messages")), (Some(0), String::new()));
        assert_eq!(user.saved_size("session"), [width / 6, height / 6].map(i64::from));
        assert!(user.read("dusklife/config.toml").contains("# Generations a second."));
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xrdb and Mesa"]
fn cells_are_scaled_on_a_dense_screen() {
    let desktop = Desktop::new(1_200, 720);
    let user = User::new();
    user.write("resources", "Xft.dpi: 192\n");
    desktop.tool(&format!("xrdb -nocpp {}", user.path("resources").display()));
    desktop.show(&user, "").stop();
    assert_eq!(user.saved_size("session"), [100, 60]);
}

#[test]
#[ignore = "needs Xvfb, openbox and Mesa"]
fn it_follows_the_config_and_outlives_a_mistake_in_it() {
    let desktop = Desktop::new(900, 540);
    let user = User::new();
    let display = desktop.show(&user, "");
    let green = |[red, green, _]: [u8; 3]| green > 70 && green > red;
    let good = "life.rule = 'highlife'\nlife.edges = 'dead'\nlook.cell_size = 9\ncolours.sky = '#006000'\n";
    user.write("draft", good);
    fs::rename(user.path("draft"), user.path("dusklife/config.toml")).unwrap();
    desktop.await_picture("the sky is green", |screen| screen.share(green) > 0.3);

    let bad = "[colours]\nskyy = 'red'\n";
    user.write("dusklife/config.toml", bad);
    desktop.await_picture("the mistake is shown", |screen| {
        screen.has_notice() && screen.share(green) > 0.3
    });
    desktop.await_movement();
    assert!(
        user.read("messages")
            .contains("config.toml:2: there is no key \"skyy\"; did you mean \"sky\"?")
    );
    assert_eq!(user.read("dusklife/config.toml"), bad);
    user.write("dusklife/config.toml", good);
    desktop.await_picture("the notice goes", |screen| !screen.has_notice());

    display.stop();
    let settings = &user.toml("dusklife/session.toml")["settings"];
    assert_eq!(
        [&settings["rule"], &settings["edges"]].map(|it| it.as_str().unwrap()),
        ["B36/S23", "dead"]
    );
    assert_eq!(user.saved_size("session"), [100, 60]);
    assert_eq!(user.saved_size(&format!("boards/{}", user.kept_ids()[0]))[0], 150);
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and Mesa"]
fn it_saves_however_it_is_ended_and_resumes_exactly() {
    let desktop = Desktop::new(600, 360);
    let user = User::new();
    let mut generation = 0;
    for ending in ["TERM", "INT", "HUP", "close"] {
        let mut display = desktop.show(&user, "--seed 9 --speed 100");
        match ending {
            "close" => drop(desktop.tool("wmctrl -c dusklife")),
            signal => display.signal(signal),
        }
        assert_eq!(display.exit_code(), Some(0));
        assert!(user.saved_generation() > generation);
        generation = user.saved_generation();
    }
    let unbroken = User::new();
    unbroken.run(&format!("simulate --session --seed 9 --size 100x60 -g {generation}"));
    let [ours, theirs] = [user, unbroken].map(|it| it.toml("dusklife/session.toml"));
    assert_eq!((&ours["board"], &ours["launcher"]), (&theirs["board"], &theirs["launcher"]));
}

#[test]
#[ignore = "needs Xvfb, openbox and Mesa"]
fn it_saves_by_itself_and_a_second_copy_only_once_the_first_has_ended() {
    let mut desktop = Desktop::new(320, 240);
    let user = User::new();
    let first = desktop.show(&user, "");
    let second = desktop.open(&user, "--fresh");
    eventually("the second says so", || {
        user.read("messages").contains("another dusklife").then_some(())
    });
    second.stop();
    assert!(!user.path("dusklife/session.toml").exists());
    user.is_refused("simulate --session", 1, "another dusklife");
    eventually("the first saves", || user.path("dusklife/session.toml").exists().then_some(()));
    assert!(user.saved_generation() > 100);

    let mut second = desktop.open(&user, "");
    eventually("the second says so", || user.read("messages").contains("Not saved").then_some(()));
    first.stop();
    // The second copy moves the first one's board to the kept boards before it saves its own.
    eventually("the second takes over", || (user.kept_ids().len() == 1).then_some(()));
    user.is_refused("simulate --session", 1, "another dusklife");
    // Losing the X server ends the program at once.
    desktop.server.signal("TERM");
    desktop.server.exit_code();
    second.exit_code();
    user.run("simulate --session -g 0");
    assert!(user.saved_generation() > 100);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn the_saver_ends_on_real_input_only() {
    let desktop = Desktop::new(640, 400);
    let user = User::new();
    let creep = "mousemove_relative 1 0 sleep 0.2 ".repeat(10);
    for input in ["key shift", "click 1", "click 4", creep.trim()] {
        let mut saver = desktop.show(&user, "--saver");
        desktop.await_frames(GRACE_FRAMES);
        for (tremble, frames) in [(1, 3), (-1, 9)] {
            desktop.tool(&format!("xdotool mousemove_relative -- {tremble} 0"));
            desktop.await_frames(frames);
        }
        assert!(saver.is_running());
        desktop.tool(&format!("xdotool {input}"));
        assert_eq!(saver.exit_code(), Some(0), "{input}");
    }
    assert!(user.saved_generation() > 40);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn a_window_can_be_resized_and_its_board_only_grows() {
    let desktop = Desktop::new(1_000, 700);
    let user = User::new();
    let mut display = desktop.show(&user, "--window=480x360");
    let resize = |size: &str| {
        desktop.tool(&format!("xdotool search --name ^dusklife$ windowsize --sync {size}"));
    };
    // The program adopts a size once it has lasted for 200 ms.
    resize("720 240");
    desktop.await_frames(12);
    resize("1 1");
    display.assert_runs_for(Duration::from_millis(1_200));
    resize("300 300");
    desktop.await_frames(12);
    desktop.await_movement();
    display.stop();
    assert_eq!(user.saved_size("session"), [120, 60]);
}

#[test]
#[ignore = "needs Xvfb, openbox and Mesa"]
fn an_opened_pattern_is_centred_and_fitted_and_the_own_board_waits() {
    let desktop = Desktop::new(800, 500);
    let user = User::with_config("look.theme = 'oled'\ncolours.settled = 'white'");
    user.run("simulate --session -g 5");
    let display = desktop.open(&user, "block");
    let lit = |screen: &Picture| {
        [387, 413].iter().all(|&x| is_bright(screen.at(x, 237)) && is_bright(screen.at(x, 263)))
    };
    desktop.await_picture("a large block is in the middle", lit);
    display.stop();
    assert_eq!(user.saved_generation(), 5);
    assert_eq!(user.newest_kept()["settings"]["edges"].as_str(), Some("infinite"));
}

#[test]
#[ignore = "needs Xvfb"]
fn without_opengl_it_says_what_is_missing() {
    let desktop = Desktop::bare(320, 240);
    let user = User::new();
    for (display, drivers) in [(desktop.display.as_str(), "nowhere"), (":4711", "")] {
        let mut command = user.command("");
        command.env("DISPLAY", display).env("LIBGL_DRIVERS_PATH", drivers);
        let mut process =
            Process::start(command.stderr(fs::File::create(user.path("messages")).unwrap()));
        assert_eq!(process.exit_code(), Some(1));
        let messages = user.read("messages");
        assert!(messages.contains("dusklife render"), "{messages}");
        assert!(!messages.contains("panicked"), "{messages}");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn the_shader_and_the_raster_draw_the_same_picture() {
    let desktop = Desktop::new(700, 420);
    // Where dots are smaller than pixels, OpenGL mixes them with fewer bits than the raster.
    let usual = 0.02;
    let sub_pixel = 0.05;
    for (config, flags, limit) in [
        ("", "", usual),
        ("clock = { show = 'corner', format = '%Y' }", "--theme paper", usual),
        ("", "--theme lagoon", usual),
        ("clock = { show = 'cells', format = '%Y' }", "", usual),
        ("", "--theme neon", usual),
        ("", "--theme phosphor", usual),
        ("", "--rule B2/S2356H --cell-size 9", usual),
        ("", "--rule B2/S2356H --theme filament", usual),
        ("look.material = 'liquid'", "--rule B2/S2356H --cell-size 3", usual),
        ("", "--theme embers --cell-size 40", usual),
        ("", "--theme territories", usual),
        ("", "--theme fireflies", usual),
        ("", "--rule starwars --cell-size 3", usual),
        ("", "--rule seeds", usual),
        ("", "--edges infinite --cell-size 2", usual),
        ("", "--rule life:T2000,1000", sub_pixel),
        ("", "--rule sun", usual),
        ("", "--rule kronium", usual),
        ("", "--rule orbium:P90,60 --theme paper", usual),
        ("look.view = 'tower'", "", usual),
        ("look.view = 'horizon'", "", usual),
        ("look.view = 'horizon'", "--theme paper --edges dead", usual),
        ("look.water = true", "--rule orbium", usual),
        ("look.view = 'depths'", "", usual),
    ] {
        let user = User::with_config(&format!("{config}\nlook.quality = 'high'"));
        let display = desktop.open(&user, &format!("--seed 1 --set life.start=sparks {flags}"));
        // Trails and glow need some generations to form.
        for _ in 0..4 {
            desktop.await_movement();
        }
        desktop.await_frames(20);
        desktop.tool("xdotool key space");
        if config.contains("depths") {
            desktop.tool(&format!("xdotool key --delay 200 {}", "bracketright ".repeat(16)));
        }
        let shaded = desktop.await_stillness();
        // The two pictures may be identical, so a mistake's notice is the sentinel: it disappears
        // when the new config has been read.
        let low = format!("{config}\nlook.quality = 'low'");
        user.write("dusklife/config.toml", "[mistake");
        desktop.await_picture("the mistake shows", Picture::has_notice);
        user.write("dusklife/config.toml", low);
        desktop.await_picture("the config is read", |screen| !screen.has_notice());
        let rastered = desktop.await_stillness();
        let [slight, plain] = [2, 12].map(|tolerance| rastered.difference(&shaded, tolerance));
        println!("{config}{flags}: {slight} {plain}");
        assert!(slight < limit, "{config}{flags}: {slight} {plain}");
        assert!(plain < 0.002, "{config}{flags}: {slight} {plain}");
        display.stop();
    }
}
