use crate::user::User;

#[test]
fn path_names_the_file_and_a_missing_one_is_no_mistake() {
    let user = User::new();
    assert_eq!(
        user.run("config path").trim(),
        user.path("dusklife").join("config.toml").to_str().unwrap()
    );
    assert!(user.run("config check").contains("the defaults apply"));
    assert!(user.run("--config-dir elsewhere config path").starts_with("elsewhere"));
}

#[test]
fn check_reports_every_mistake_in_the_config_and_the_themes() {
    let user = User::with_config("[life]\nsped = 3\n\n[look]\nfps = 0");
    user.write("dusklife/themes/mine.toml", "[colours]\nsky = #000");
    for cause in [
        "config.toml:2: there is no key \"sped\"; did you mean \"speed\"?",
        "config.toml:5: fps = 0",
        "mine.toml:2: put",
    ] {
        user.is_refused("config check", 1, cause);
    }
    user.is_refused("simulate", 1, "config.toml:2");
}

#[cfg(unix)]
#[test]
fn edit_opens_the_commented_default_in_the_users_editor() {
    let user = User::new();
    let edit = |editor: &str| {
        let mut command = user.command("config edit --config-dir");
        command.arg("my $HOME; dir").env_remove("VISUAL").env("EDITOR", editor).output().unwrap()
    };
    assert!(edit("grep -c ^#").stdout.len() > 2);
    assert!(user.read("my $HOME; dir/config.toml").contains("# theme = \"twilight\""));
    assert_eq!(edit("echo nonsense >>").status.code(), Some(1));
}

#[test]
fn a_users_theme_is_listed_and_drawn_like_a_built_in_one() {
    let user = User::with_config("look.theme = 'Lawn'");
    user.write("dusklife/themes/lawn.toml", "description = 'Grass'\ncolours.sky = '#004000'");
    assert!(
        user.run("list themes").lines().any(|it| it.starts_with("lawn") && it.ends_with("Grass"))
    );
    user.run("render a.png --resolution 1200x900 --seed 1 --skip 3000");
    assert!(user.pictures("a.png")[0].share(|pixel| pixel == [0, 0x40, 0]) > 0.1);
    user.is_refused("render a.png --theme lwan", 1, "did you mean \"lawn\"?");
}

#[test]
fn scenes_are_liked_hidden_and_reset_and_sets_follow() {
    let user = User::new();
    let listed = |set: &str| {
        let table = user.run(&format!("list scenes {set}"));
        table.lines().map(|it| it.split(' ').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    user.is_refused("simulate --scene favourites", 1, "no favourites yet");
    user.run("scenes like Gun lace");
    user.run("scenes hide lace atlas");
    assert_eq!(listed("favourites"), ["gun"]);
    assert_eq!(listed("light,-gun"), ["blossom"]);
    user.run("scenes reset atlas");
    let config = user.toml("dusklife/config.toml");
    assert_eq!(config["scenes"].to_string(), r#"{ favourites = ["gun"], hidden = ["lace"] }"#);
    user.is_refused("scenes like brian", 1, "did you mean \"brain\"?");
    user.is_refused("list themes best", 1, "only `list scenes`");
}

#[test]
fn a_scene_that_is_shown_can_be_saved_as_ones_own() {
    let user = User::new();
    user.write("dusklife/scenes/mine.toml", user.run("config show --scene brain"));
    for scene in ["brain", "mine"] {
        user.run(&format!("render {scene}.png --scene {scene} --resolution 200x120 --seed 1"));
    }
    assert_eq!(user.pictures("mine.png")[0].difference(&user.pictures("brain.png")[0], 2), 0.0);
    user.is_refused("config show --scene best", 1, "only one");
}

#[test]
#[ignore = "needs git"]
fn in_a_repository_only_the_users_own_files_are_new_and_a_deleted_gitignore_stays_deleted() {
    let user = User::new();
    user.run("scenes like gun");
    for line in
        ["simulate --session -g 9", "simulate --session -g 9", "simulate --session --fresh -g 0"]
    {
        user.run(line);
    }
    let git = |line: &str| {
        let output = user.program("git").args(["-C", "dusklife"]).args(line.split(' ')).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    git("init");
    assert_eq!(git("status --short"), "?? .gitignore\n?? config.toml\n");
    std::fs::remove_file(user.path("dusklife/.gitignore")).unwrap();
    user.run("scenes like lace");
    assert!(!user.path("dusklife/.gitignore").exists());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a Japanese font"]
fn the_clock_is_in_the_systems_language_with_letters_from_a_system_font() {
    let user = User::new();
    let draw = |locale: &str, format: &str| {
        let mut command = user.command("render a.png --resolution 400x200 --seed 1 --skip 0");
        command.args(["--at", "2027-01-31T12:00", "--set", "clock.show=corner", "--set"]);
        assert!(
            command
                .arg(format!("clock.format={format}"))
                .env("LANG", locale)
                .status()
                .unwrap()
                .success()
        );
        user.pictures("a.png").remove(0)
    };
    assert!(draw("de_DE.UTF-8", "%A") == draw("C", "Sonntag"));
    assert!(draw("ja_JP.UTF-8", "%A") == draw("C", "日曜日"));
    assert!(draw("C", "月曜日") != draw("C", "日曜日"));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_what_works_without_one() {
    User::new().is_refused("", 1, "dusklife render");
}
