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
    assert!(user.read("my $HOME; dir/config.toml").contains("[gliders]"));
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

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_what_works_without_one() {
    User::new().is_refused("", 1, "dusklife render");
}
