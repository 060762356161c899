//! The board on show after keys, clicks, flags and restarts.

use super::*;

/// Quits, and starts again with this line.
fn restart(user: &User, mut host: Host, line: &str) -> Host {
    host.finish().unwrap();
    drop(host);
    user.start(line)
}

#[test]
fn a_scene_that_is_clicked_in_the_gallery_comes_on_show_whatever_was_asked_for_before() {
    for (config, line) in [
        ("", "--showcase"),
        ("life.showcase = true", ""),
        ("", "--set=life.showcase=true"),
        ("", "--set=life.start=seed"),
        ("", "--set=life.density=0.1"),
        ("", "--rule=maze --edges=dead"),
        ("", "--scene=brain"),
        ("scenes.play = 'honeycomb'", "glider"),
    ] {
        let (user, own) = User::with_board();
        user.configure(config);
        let mut host = user.start(line);
        host.pick("play", "honeycomb");
        host.reread();
        assert_eq!(host.scene(), Some("honeycomb"), "{config}{line}");
        let mut host = restart(&user, host, "");
        assert_eq!(host.scene(), Some("honeycomb"), "{config}{line}");
        host.pick("play", "");
        assert_eq!(host.cells(), own, "{config}{line}");
    }
}

#[test]
fn the_gallery_leaves_the_tour_for_the_users_own_board() {
    let (user, own) = User::with_board();
    let mut host = user.start("--showcase");
    host.pick("play", "");
    assert_eq!((host.scene(), host.cells()), (None, own));
}

#[test]
fn a_missing_name_keeps_no_other_scene_on_show() {
    for (config, expected) in [
        ("scenes.play = 'nowhere'", None),
        ("wallpaper.scene = 'nowhere'", None),
        ("scenes.play = ['honeycomb', 'nowhere']", Some("honeycomb")),
    ] {
        let user = User::new();
        user.configure("scenes.play = ['brain', 'nowhere']");
        let mut host = user.start("");
        user.configure(config);
        host.reread();
        assert_eq!(host.scene(), expected, "{config}");
    }
    let user = User::new();
    user.configure("scenes.play = ['brain', 'nowhere']\nwallpaper.scene = 'gone'");
    let mut host = user.start("");
    host.pick("play", "");
    assert_eq!(host.scene(), None);
}

#[test]
fn next_and_previous_move_on_from_a_scene_that_was_picked_alone() {
    for (config, line) in [("scenes.play = 'brain'", ""), ("", "--scene=brain")] {
        for turns in [1, -1] {
            let user = User::new();
            user.configure(config);
            let mut host = user.start(line);
            let mut seen = HashSet::new();
            for _ in 0..8 {
                host.go_to_scene(turns).unwrap();
                seen.insert(host.scene().unwrap().to_owned());
            }
            assert!(seen.len() >= 7, "{config}{line}: {seen:?}");
            for _ in 0..8 {
                host.go_to_scene(-turns).unwrap();
            }
            assert_eq!(host.scene(), Some("brain"));
            assert_eq!(user.read("config.toml"), config);
        }
    }
}

#[test]
fn the_display_returns_to_a_scene_that_was_reached_with_next() {
    for config in ["", "scenes.play = 'brain'", "scenes.play = ['brain', 'honeycomb', 'fireworks']"]
    {
        let (user, _) = User::with_board();
        user.configure(config);
        let mut host = user.start("");
        for _ in 0..2 {
            host.go_to_scene(1).unwrap();
        }
        host.play(2);
        let shown = (host.scene().map(String::from), host.cells());
        user.configure(&format!("{config}\nlook.fps = 20"));
        host.reread();
        for line in ["", "--saver", "--set=look.fps=9"] {
            assert_eq!((host.scene().map(String::from), host.cells()), shown, "{config}");
            host = restart(&user, host, line);
        }
        // Flags for the board show that, and leave the scene where it is.
        for line in ["--rule=maze", "--rule=life"] {
            host = restart(&user, host, line);
            assert_eq!(host.scene(), None);
        }
        host = restart(&user, host, "");
        assert_eq!((host.scene().map(String::from), host.cells()), shown, "{config}");
    }
}

#[test]
fn a_scene_that_was_reached_with_next_is_forgotten_when_the_user_asks_for_something_else() {
    let browse = |user: &User| {
        let mut host = user.start("");
        host.go_to_scene(1).unwrap();
        restart(user, host, "")
    };
    let (user, own) = User::with_board();
    let mut host = browse(&user);
    host.show_own_board().unwrap();
    let host = restart(&user, host, "");
    assert_eq!((host.scene(), host.cells()), (None, own));
    drop(host);

    let mut host = restart(&user, browse(&user), "--theme=oled");
    assert_eq!(host.scene(), None);
    host.go_to_scene(1).unwrap();
    let mut host = restart(&user, host, "--theme=oled");
    assert!(host.scene().is_some(), "the same flags ask for nothing else");
    host.show_own_board().unwrap();
    drop(restart(&user, host, ""));

    let mut host = browse(&user);
    host.pick("play", "");
    assert_eq!(restart(&user, host, "").scene(), None);

    let host = restart(&user, browse(&user), "--fresh");
    assert_eq!(restart(&user, host, "").scene(), None);

    let host = browse(&user);
    user.configure("scenes.play = 'gun'");
    let host = restart(&user, host, "");
    assert_eq!(host.saver.player().lone_scene(), Some("gun"));
}

#[test]
fn a_new_board_has_the_start_that_the_config_names() {
    // Left to itself, Seeds starts from something far smaller than a soup.
    let population = |start: &str| {
        let user = User::new();
        user.configure(&format!("life = {{ rule = 'seeds', start = '{start}' }}"));
        let mut host = user.start("");
        let first = host.saver.world().stats().population;
        host.edit(Edit::StartOver(host.saver.shown().setup.policy().later_start()));
        (first, host.saver.world().stats().population)
    };
    let (first_soup, later_soup) = population("soup");
    let (_, later_auto) = population("auto");
    assert!(later_soup.abs_diff(first_soup) < first_soup / 2, "{first_soup}, {later_soup}");
    assert!(later_soup > 2 * later_auto, "{later_soup}, {later_auto}");
}

#[test]
fn themes_go_on_rotating_through_other_changes_of_settings() {
    let user = User::new();
    user.configure("look = { rotate = ['paper', 'oled'], rotate_minutes = 0.1 }");
    let mut host = user.start("");
    let theme = |host: &Host| host.saver.player().theme().name.clone();
    host.play(10);
    for (name, value) in [("fps", "20"), ("rule", "maze"), ("rotate", "neon, paper, oled")] {
        host.pick(name, value);
        assert_eq!(theme(&host), "paper", "{name}");
    }
    host.play(3);
    assert_eq!(theme(&host), "oled");
    host.pick("theme", "twilight");
    assert_eq!(theme(&host), "twilight");
}

#[test]
fn on_a_link_own_board_is_the_visitors() {
    for (line, goes_to_scene) in [("--link glider", false), ("--link --rule=maze", true)] {
        let (user, own) = User::with_board();
        let mut host = user.start(line);
        host.draw(9);
        let changed = host.cells();
        if goes_to_scene {
            host.go_to_scene(1).unwrap();
        }
        host.show_own_board().unwrap();
        assert_eq!((host.cells(), host.status().slot), (own.clone(), &Slot::Own));
        assert_eq!(restart(&user, host, "").cells(), own);
        assert_eq!(user.shelf()[0], changed);
    }
}

#[test]
fn on_a_link_a_new_board_is_under_the_visitors_settings_and_not_the_patterns() {
    let (user, own) = User::with_board();
    let mut host = user.start("--link glider");
    host.edit(Edit::StartOver(Start::Soup));
    assert_eq!(host.saver.world().topology(), Topology::TORUS);
    assert_eq!(restart(&user, host, "").cells(), own);
}

#[test]
fn a_paused_board_stays_paused_through_scenes_and_changes_of_settings() {
    let (user, _) = User::with_drawing();
    let mut host = user.start("");
    host.go_to_scene(1).unwrap();
    assert!(!host.saver.shown().is_paused());
    host.pick("theme", "neon");
    assert_eq!(host.scene(), None);
    assert!(host.saver.shown().is_paused());
}

#[test]
fn a_theme_chosen_in_place_of_a_flagged_scene_leaves_the_configs_scenes() {
    let user = User::new();
    user.configure("scenes.play = ['honeycomb', 'gun']\n");
    let mut host = user.start("--scene=brain");
    host.pick("theme", "oled");
    assert_eq!((host.scene(), &*host.saver.player().theme().name), (None, "oled"));
    assert!(user.read("config.toml").starts_with("scenes.play = ['honeycomb', 'gun']\n"));
}

#[test]
fn a_speed_from_the_keyboard_lasts_until_another_is_set() {
    let user = User::new();
    let mut host = user.start("");
    host.saver.handle(Event::SetSpeed(40.0));
    host.pick("fps", "20");
    assert_eq!(host.saver.shown().speed(), 40.0);
    user.configure("life.speed = 7");
    host.reread();
    assert_eq!(host.saver.shown().speed(), 7.0);
}

#[test]
fn a_colour_from_the_panel_ends_the_flag_that_would_hide_it() {
    for line in ["--scene=honeycomb --theme=paper", "--set=colours.palette=nord"] {
        let user = User::new();
        let mut host = user.start(line);
        host.pick("sky", "#102030");
        assert_eq!(host.saver.player().theme().sky.to_hex(), ["#102030"], "{line}");
    }
}

#[test]
fn a_change_to_a_lone_scene_with_a_mistake_does_not_go_to_the_config() {
    let user = User::new();
    user.configure("scenes.play = 'honeycomb'");
    let mut host = user.start("");
    host.pick("sky", "navy");
    fs::write(user.path("scenes/honeycomb.toml"), "look.glow = 99").unwrap();
    host.reread();
    assert!(host.change(&SettingChange::new(Key::Newborn, "green")).is_err());
    host.pick("glow", "2");
    assert_eq!((host.scene(), host.saver.settings().glow_strength), (Some("honeycomb"), Some(2.0)));
    assert_eq!(user.read("config.toml"), "scenes.play = 'honeycomb'");
}

#[test]
fn a_scene_cannot_be_kept_as_the_own_board() {
    let (user, own) = User::with_board();
    let mut host = user.start("glider");
    host.go_to_scene(1).unwrap();
    assert!(host.keep_try_out().is_err());
    assert_eq!(restart(&user, host, "").cells(), own);
}

#[test]
fn the_scene_of_a_flag_is_saved_when_the_gallery_leaves_it() {
    let user = User::new();
    let mut host = user.start("--scene=honeycomb");
    host.play(2);
    let cells = host.cells();
    host.pick("play", "");
    assert_eq!(restart(&user, host, "--scene=honeycomb").cells(), cells);
}
