use super::*;
use crate::app::settings::themes;

#[test]
fn the_panel_works_while_a_palettes_file_is_gone_and_can_mend_that() {
    let user = User::new();
    fs::write(user.path("wal"), "#204060\n#ffcc00\n").unwrap();
    user.configure("colours.palette = 'wal'\n");
    let mut host = user.start("");
    let sky = host.saver.player().theme().sky.clone();
    fs::remove_file(user.path("wal")).unwrap();
    host.reread();
    host.pick("speed", "9");
    assert_eq!((host.saver.shown().speed(), &host.saver.player().theme().sky), (9.0, &sky));
    assert_eq!(user.read("config.toml"), "colours.palette = 'wal'\n");
    host.pick("palette", "nord");
    assert_eq!(user.read("config.toml"), "# colours.palette = 'wal'\ncolours.palette = \"nord\"\n");
    drop(host);
    assert_eq!(user.start("").notices().count(), 0);
}

#[test]
fn word_of_hidden_colours_is_there_only_while_it_is_true() {
    let user = User::new();
    user.configure("colours.palette = 'dracula'");
    let mut host = user.start("");
    let saved = themes::to_toml(host.saver.player().theme(), "");
    crate::store::own_files::save_theme(user.0.path(), "mine", &saved, false).unwrap();
    for (key, value, notices) in
        [("theme", "mine", 0), ("theme", "neon", 1), ("theme", "embers", 1), ("palette", "", 0)]
    {
        host.pick(key, value);
        assert_eq!(host.notices().count(), notices, "{value}");
    }
}

#[test]
fn the_theme_on_show_is_that_of_the_scene_or_of_the_rotation() {
    let user = User::new();
    user.configure("look = { rotate = ['paper'], rotate_minutes = 0.1 }");
    let mut host = user.start("");
    host.play(8);
    assert_eq!(host.saver.player().theme().name, "paper");
    drop(host);
    assert_eq!(user.start("--scene=lagoon").saver.player().theme().name, "lagoon");
}

#[test]
fn a_colour_that_a_flag_sets_is_not_blamed_on_the_config() {
    let user = User::new();
    let host = user.start("--theme=paper --set=colours.newborn=red");
    assert_eq!(host.notices().count(), 0);
}

#[test]
fn a_kept_board_records_the_theme_that_it_was_shown_with() {
    let (user, _) = User::with_board();
    let mut host = user.start("");
    host.pick("theme", "neon");
    let id = host.kept_boards()[0].id;
    let kept = host.saving.keeper().load(id).unwrap();
    assert_eq!((kept.theme.as_str(), kept.speed), ("twilight", 15.0));
}
