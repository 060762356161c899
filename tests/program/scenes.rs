use crate::user::User;

#[test]
fn a_scene_is_the_same_as_its_keys_in_the_config_or_on_the_command_line() {
    let user = User::new();
    let keys = "[life]\nrule = 'coral'\nstart = 'sparks'\n[look]\ncell_size = 9\n[colours]\nsky = '#102030'\n";
    user.write("dusklife/scenes/My reef.toml", format!("description = 'Mine'\n{keys}"));
    assert!(
        user.run("list scenes")
            .lines()
            .any(|it| it.starts_with("My reef") && it.ends_with("Yours. Mine"))
    );
    let outputs = |user: &User, flags: &str| {
        user.run(&format!("render a.png --seed 3 --skip 50 --resolution 320x200 {flags}"));
        (
            user.run(&format!("simulate --seed 3 -g 300 {flags}")),
            std::fs::read(user.path("a.png")).unwrap(),
        )
    };
    let expected = outputs(&User::with_config(keys), "");
    assert!(outputs(&user, "--scene my-reef") == expected);
    let flags = "--set life.rule=coral --set Life.Start='sparks' --set look.cell-size=9 --set colors.sky=#102030";
    assert!(outputs(&user, flags) == expected);
    assert!(outputs(&user, "--scene my-reef --set life.start=seed") != expected);
}

#[test]
fn a_wrong_scene_or_assignment_gets_its_place_and_remedy_and_the_others_play_on() {
    let user = User::with_config("[scenes]\nplay = ['broken', 'labyrinht', 'brain']");
    user.write("dusklife/scenes/broken.toml", "[life]\nsped = 3\n");
    let (code, _, messages) = user.attempt("render a.png --resolution 64x64 --seed 1", "");
    assert_eq!(code, Some(0));
    for expected in [
        "broken.toml:2: ",
        "did you mean \"speed\"?",
        "config.toml:2: ",
        "did you mean \"labyrinth\"?",
    ] {
        assert!(messages.contains(expected), "{messages}");
    }
    user.attempt("render b.png --resolution 64x64 --seed 1 --scene brain", "");
    assert_eq!(
        std::fs::read(user.path("a.png")).unwrap(),
        std::fs::read(user.path("b.png")).unwrap()
    );
    for (arguments, cause) in [
        ("config check", "broken.toml:2"),
        ("simulate --scene broken", "broken.toml:2"),
        ("simulate --scene brian", "did you mean \"brain\"?"),
        ("simulate --scene all", "one scene"),
        ("render a.png glider --scene brain", "start of its own"),
        (
            "simulate --set life.sped=3",
            "--set life.sped=3: there is no key \"sped\"; did you mean \"speed\"?",
        ),
        ("simulate --set speed=3", "life.speed"),
        ("simulate --set life.speed", "write it like"),
        ("simulate --set life.density=2", "from 0 to 1"),
        ("simulate --set life.start=nowhere.rle", "nowhere.rle"),
    ] {
        user.is_refused(arguments, 1, cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn keys_go_through_the_scenes_and_home_and_the_playlist_resumes() {
    use crate::desktop::{Desktop, is_bright};

    let config = "scenes = { play = ['twilight', 'blossom'], shuffle = false }";
    let desktop = Desktop::new(640, 400);
    let user = User::with_config(config);
    user.run("simulate --session --size 107x67 -g 500 --set life.start=soup");
    let await_sky = |is_light: bool| {
        desktop.await_picture("the sky", |it| {
            (it.share(is_bright) > 0.6) == is_light && it.share(is_bright) > 0.0
        })
    };
    let display = desktop.show(&user, "");
    for (key, is_light) in [("greater", true), ("less", false), ("Next", true)] {
        desktop.tool(&format!("xdotool key {key}"));
        await_sky(is_light);
    }
    display.stop();
    assert_eq!(user.saved_generation(), 500);
    desktop.await_picture("the screen is free", |screen| screen.share(is_bright) == 0.0);
    let mut display = desktop.open(&user, "");
    await_sky(true);
    desktop.tool("xdotool key o");
    await_sky(false);
    desktop.await_frames(12);
    desktop.tool("xdotool key q");
    assert_eq!(display.exit_code(), Some(0));
    assert!(user.saved_generation() > 500);
}

#[test]
fn restoring_a_board_forgets_a_scene_that_was_reached_with_next() {
    let user = User::new();
    user.run("simulate --session -g 5");
    user.run("simulate --session -g 5 --fresh");
    user.run("simulate --session --scene brain -g 0");
    // The checksum covers the line that is added, so it is computed again.
    let scene = user.read("dusklife/boards/2.toml");
    let body = &scene[scene.find("[settings]").unwrap()..];
    let body = body.replace("[record.scene]\n", "[record.scene]\nbrowsed_from = ''\n");
    let mut checksum = flate2::Crc::new();
    for line in body.lines() {
        checksum.update(line.trim_end().as_bytes());
    }
    let head = format!("version = 2\nchecksum = \"{:08x}\"\n", checksum.sum());
    user.write("dusklife/session.scene.toml", head + &body);
    user.run("boards restore 1");
    assert!(!user.path("dusklife/session.scene.toml").exists());
}

#[test]
fn a_doubt_about_a_start_pattern_is_told() {
    let user = User::new();
    user.write("dusklife/patterns/bee.rle", "x = 2, y = 1, rule = HexLife\n2o!");
    user.write("dusklife/scenes/hive.toml", "life.start = 'bee'");
    for flags in ["--scene hive", "--set life.start=bee"] {
        let (code, _, message) = user.attempt(&format!("simulate -g 1 {flags}"), "");
        assert_eq!(code, Some(0), "{message}");
        assert!(message.contains("start pattern \"bee\", line 1: HexLife"), "{message}");
    }
}
