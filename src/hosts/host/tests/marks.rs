//! Favourites, hidden scenes, scenes that extend others, and changes while a scene plays.

use super::*;

impl User {
    fn write_scene(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path("scenes")).unwrap();
        fs::write(self.path(&format!("scenes/{name}.toml")), text).unwrap();
    }
}

impl Host {
    /// The scenes that so many presses of Next go to.
    fn browse(&mut self, presses: usize) -> Vec<String> {
        let next = |_| {
            self.go_to_scene(1).unwrap();
            self.scene().unwrap().to_owned()
        };
        (0..presses).map(next).collect()
    }
}

#[test]
fn next_begins_with_the_best_from_the_own_board_and_from_a_lone_scene() {
    for line in ["", "--scene=gun"] {
        let mut seen = User::new().start(line).browse(14);
        seen.sort();
        let best = "abyss arctic atlas aurora blossom brain circuit clock depths horizon island outlands soundings tower";
        assert_eq!(seen.join(" "), best, "{line}");
    }
}

#[test]
fn a_hidden_scene_makes_way_and_stays_away_after_a_restart_unless_a_flag_names_it() {
    for config in ["scenes.play = 'gun'\n", "scenes.play = ['gun', 'lace', 'fireworks']\n"] {
        let user = User::new();
        user.configure(config);
        let mut host = user.start("");
        let hidden = host.scene().unwrap().to_owned();
        host.mark_scene(&hidden, Mark::Hidden).unwrap();
        assert_ne!(host.scene().unwrap(), hidden);
        assert_eq!(host.notices().count(), 0);
        host.finish().unwrap();
        assert!(!user.start("").browse(36).contains(&hidden));
        assert_eq!(user.start(&format!("--scene={hidden}")).scene(), Some(hidden.as_str()));
    }
}

#[test]
fn liking_leaves_the_scene_on_show_and_the_favourites_then_play() {
    let user = User::new();
    let mut host = user.start("");
    let liked = host.browse(3).remove(2);
    host.play(1);
    let cells = host.cells();
    host.mark_scene(&liked, Mark::Liked).unwrap();
    assert_eq!(host.cells(), cells);
    host.pick("play", "favourites");
    assert_eq!(host.saver.player().lone_scene(), Some(liked.as_str()));
    let other = host.browse(1).remove(0);
    host.mark_scene(&other, Mark::Liked).unwrap();
    assert_eq!(host.browse(5).iter().collect::<HashSet<_>>().len(), 5, "browsing goes on");
}

#[test]
fn marking_a_scene_does_not_leave_the_own_board() {
    let user = User::new();
    user.configure("scenes.play = 'best'\n");
    let mut host = user.start("");
    host.show_own_board().unwrap();
    host.mark_scene("brain", Mark::Hidden).unwrap();
    assert_eq!(host.scene(), None);
}

#[test]
fn an_edit_of_the_config_shows_at_once_on_whichever_board_it_is_for() {
    for (edit, stays) in [
        ("life.rule = 'highlife'", false),
        ("colours.newborn = 'cyan'", false),
        ("look.theme = 'paper'", false),
        ("colours.palette = 'nord'", true),
        ("clock.show = 'corner'", true),
        ("look.fps = 12", true),
    ] {
        let user = User::new();
        user.configure("scenes.play = 'brain'\n");
        let mut host = user.start("");
        let mut saver = user.start("--saver");
        user.configure(&format!("scenes.play = 'brain'\n{edit}\n"));
        host.reread();
        assert_eq!(host.scene().is_some(), stays, "{edit}");
        assert_eq!(host.notices().any(|it| it.contains("Press >")), !stays, "{edit}");
        if !stays {
            assert_eq!(host.browse(1), ["brain"]);
            assert_eq!(host.notices().count(), 0);
        }
        saver.reread();
        assert_eq!(saver.scene(), Some("brain"));
    }
}

#[test]
fn an_edit_that_a_flag_overrides_says_so() {
    let user = User::new();
    let mut host = user.start("--set=life.speed=3");
    user.configure("life.speed = 9");
    host.reread();
    assert_eq!(
        host.notices().collect::<Vec<_>>(),
        ["--set life.speed=3 overrides that for this run."]
    );
}

#[test]
fn the_panel_changes_the_scene_on_show_but_a_palette_is_for_all() {
    let user = User::new();
    user.configure("scenes.play = ['gun', 'lace']\ncolours.sky = 'red'\n");
    let mut host = user.start("");
    let scene = host.scene().unwrap().to_owned();
    host.pick("speed", "3");
    host.pick("palette", "nord");
    assert_eq!((host.scene(), host.saver.shown().speed()), (Some(scene.as_str()), 3.0));
    let nord = crate::testing::setup("colours.palette = 'nord'").theme().sky.clone();
    assert_eq!(host.saver.player().theme().sky, nord);
    host.browse(1);
    assert_eq!(host.saver.player().theme().sky, nord);
    assert_ne!(host.saver.shown().speed(), 3.0);
}

#[test]
fn a_scene_extends_another_even_the_built_in_one_of_its_own_name() {
    let user = User::new();
    user.write_scene("brain", "extends = 'brain'\nlife.speed = 2");
    user.write_scene("mine", "extends = 'Brain'\ntags = ['Late night']\nlook.theme = 'paper'");
    let host = user.start("--scene=late-night");
    assert_eq!((host.scene(), host.saver.shown().speed()), (Some("mine"), 2.0));
    assert_eq!(host.saver.world().rule().name(), "brians-brain");
    assert_eq!(
        host.saver.player().theme().sky,
        crate::testing::setup("look.theme = 'paper'").theme().sky
    );
}

#[test]
fn a_loop_of_scenes_and_a_missing_one_are_named() {
    let user = User::new();
    user.write_scene("a", "extends = 'b'");
    user.write_scene("b", "extends = 'a'");
    user.write_scene("c", "extends = 'brian'");
    user.configure("scenes.play = ['a', 'c', 'gun']");
    let host = user.start("");
    assert_eq!(host.scene(), Some("gun"));
    let notices: String = host.notices().collect();
    assert!(notices.contains(r#""a" extends "b" extends "a""#), "{notices}");
    assert!(notices.contains(r#"did you mean "brain"?"#), "{notices}");
}

#[test]
fn a_palettes_file_that_changes_by_itself_does_not_leave_the_scene() {
    let user = User::new();
    fs::write(user.path("wal"), "#204060\n#ffcc00\n").unwrap();
    user.configure("colours.palette = 'wal'\nscenes = { play = 'gun', own_colours = true }");
    let mut host = user.start("");
    fs::write(user.path("wal"), "#402060\n#ffcc00\n").unwrap();
    host.reread();
    assert_eq!(host.scene(), Some("gun"));
}

#[test]
fn a_chain_of_scenes_has_a_limit() {
    let user = User::new();
    user.write_scene("s0", "life.speed = 2");
    for number in 1..=9 {
        user.write_scene(&format!("s{number}"), &format!("extends = 's{}'", number - 1));
    }
    user.configure("scenes.play = ['s8', 's9']");
    let host = user.start("");
    assert_eq!((host.scene(), host.saver.shown().speed()), (Some("s8"), 2.0));
    assert!(host.notices().any(|it| it.contains("more than 8 scenes")));
}

#[test]
fn a_user_who_quits_on_their_own_paused_board_comes_back_to_it() {
    let user = User::new();
    user.configure("scenes.play = ['gun', 'lace']");
    let mut host = user.start("");
    host.show_own_board().unwrap();
    host.saver.handle(Event::TogglePause);
    host.finish().unwrap();
    let mut host = user.start("");
    assert_eq!((host.scene(), host.saver.shown().is_paused()), (None, true));
    host.finish().unwrap();
    assert!(user.start("--saver").scene().is_some());
    let mut host = user.start("");
    host.browse(1);
    host.finish().unwrap();
    assert!(user.start("").scene().is_some());
}
