use super::*;

#[test]
fn a_playlist_in_pieces_is_an_unbroken_one_and_the_session_stays_as_it_was() {
    let config =
        "scenes = { play = ['labyrinth', 'honeycomb', 'fireworks', 'gun'], minutes = 0.2 }";
    let [whole, pieces] = [&[45][..], &[5, 10, 30]].map(|visits| {
        let (user, _) = User::with_board();
        let session = user.read("session.toml");
        user.configure(config);
        for &seconds in visits {
            user.visit("--saver", seconds);
            user.visit("--scene=brain --rule=seeds --fresh", 1);
        }
        assert!(user.read("session.toml") == session);
        assert_eq!(user.shelf().len(), 1, "only the scene of the flag is on the shelf");
        let host = user.start("");
        (
            host.scene().unwrap().to_owned(),
            host.saver.world().seed(),
            host.saver.world().generation() / 8,
        )
    });
    assert_eq!(whole, pieces);
}

#[test]
fn the_depths_resume_where_they_were() {
    let user = User::new();
    user.configure("scenes.play = 'depths'");
    let mut host = user.start("");
    host.play(50);
    let place = |host: &Host| host.saver.shown().diver.as_ref().unwrap().dive.bookmark();
    let before = place(&host);
    assert_eq!(host.saver.shown().diver.as_ref().unwrap().dive.depth(), 1);
    host.finish().unwrap();
    assert_eq!(place(&user.start("")), before);
}

#[test]
fn a_key_plays_all_scenes_where_none_are_set_and_a_first_run_says_so() {
    let user = User::new();
    let mut host = user.start("");
    host.saver.handle(Event::TogglePause);
    host.play(30);
    assert!(host.saver.caption().is_none());
    host.saver.handle(Event::TogglePause);
    host.play(10);
    assert!(
        host.saver.caption().is_some_and(|(text, strength)| text.contains('>') && strength == 1.0)
    );
    let own = host.cells();
    host.go_to_scene(1).unwrap();
    host.play(2);
    assert!(host.scene().is_some());
    host.pick("theme", "twilight");
    assert_eq!((host.scene(), host.cells()), (None, own));
    host.finish().unwrap();
    assert!(user.start("").saver.caption().is_none());
}

#[test]
fn a_scene_follows_its_file_and_plays_on_through_a_mistake() {
    let user = User::new();
    fs::create_dir(user.path("scenes")).unwrap();
    let write = |text: &str| fs::write(user.path("scenes/mine.toml"), text).unwrap();
    write("life.rule = 'maze'");
    user.configure("scenes.play = 'mine'");
    let mut host = user.start("");
    host.play(2);
    let cells = host.cells();
    for (text, mistakes) in [
        ("life.rule = 'maze'\nlook.glow = 2", 0),
        ("life.rule = 'mace'", 1),
        ("life.rule = 'maze'", 0),
    ] {
        write(text);
        host.reload(&Overrides::default());
        assert_eq!(
            (host.scene(), &host.cells(), host.notices().count()),
            (Some("mine"), &cells, mistakes)
        );
    }
    write("life.rule = 'coral'");
    host.reload(&Overrides::default());
    assert_eq!(host.saver.world().rule().name(), "coral");
}

#[test]
fn scenes_begin_beside_a_wrong_one_and_keep_their_place_until_their_start_changes() {
    let (user, own) = User::with_board();
    let mut host = user.start("");
    user.configure("scenes.play = ['brain', 'nowhere']");
    host.reload(&Overrides::default());
    assert_eq!((host.scene(), host.notices().count()), (Some("brain"), 1));
    host.play(3);
    let cells = host.cells();
    host.saver.handle(Event::TogglePause);
    host.show_own_board().unwrap();
    assert!(host.cells() == own);
    assert!(!host.saver.shown().is_paused());
    host.finish().unwrap();
    user.visit("glider", 1);
    assert_eq!(user.visit("--theme=oled", 0), cells);
    user.visit("--scene=brain", 1);
    assert!(
        user.start("--scene=brain --set=life.start=seed").saver.world().stats().population < 300
    );
}

#[test]
fn an_assignment_that_changes_the_cells_is_a_try_out() {
    let (user, own) = User::with_board();
    for line in ["--set=life.rule=maze", "--set=look.cell_size=9", "--set=life.start=seed"] {
        let host = user.start(line);
        assert!(host.status().slot.try_out().is_some(), "{line}");
        assert!(host.cells() != own, "{line}");
        drop(host);
        let cells = user.visit(line, 2);
        assert_eq!(
            (user.start(line).cells(), user.start("").cells()),
            (cells, own.clone()),
            "{line}"
        );
    }
    assert!(user.start("--set=look.glow=2").status().slot.try_out().is_none());
}

#[test]
fn a_scene_that_a_release_had_gets_a_warning_and_the_rest_play() {
    let user = User::new();
    user.configure("scenes.play = ['reef', 'brain', 'sun']");
    let host = user.start("");
    assert_eq!(host.scene(), Some("brain"));
    assert!(host.notices().any(|it| it.contains(r#"there is no scene "reef""#)));
}
