use super::*;
use crate::app::settings::BUILT_IN_SCENES;

fn name(saver: &Saver) -> String {
    saver.player().scene().unwrap_or("board").to_owned()
}

/// The scenes that come on show in so many seconds, each with its seconds.
fn watch(saver: &mut Saver, seconds: u32) -> Vec<(String, u32)> {
    let mut seen: Vec<(String, u32)> = Vec::new();
    for _ in 0..seconds {
        match seen.last_mut() {
            Some((last, seconds)) if *last == name(saver) => *seconds += 1,
            _ => seen.push((name(saver), 1)),
        }
        play(saver, 1.0, 5.0);
    }
    seen
}

#[test]
fn all_scenes_play_once_before_any_plays_again_and_the_board_waits() {
    let mut saver = start("scenes = { play = 'all', minutes = 0.05 }", 320, 200);
    assert!(saver.player().preferences.scene_mistakes.is_empty());
    assert!(BUILT_IN_SCENES.len() >= 16);
    let seen = watch(&mut saver, 4 * BUILT_IN_SCENES.len() as u32);
    let round: std::collections::HashSet<_> =
        seen[..BUILT_IN_SCENES.len()].iter().map(|it| &it.0).collect();
    assert_eq!(round.len(), BUILT_IN_SCENES.len());
    let own = saver.save();
    assert_eq!((own.world.content().generation(), own.record.drifted), (0, 0.0));
    assert!(saver.take_kept().is_empty());
}

#[test]
fn a_scene_that_has_filled_the_screen_ends_early_unless_it_is_the_only_one() {
    let mut saver =
        start("scenes = { play = ['lace', 'twilight'], minutes = 2, shuffle = false }", 960, 540);
    let seen = watch(&mut saver, 200);
    assert!((30..70).contains(&seen[0].1), "{seen:?}");
    assert!((119..=121).contains(&seen[1].1), "{seen:?}");
    assert_eq!(
        watch(&mut start("scenes = { play = 'lace', minutes = 0.1 }", 960, 540), 90).len(),
        1
    );
}

#[test]
fn the_users_look_does_not_show_through_a_scene_but_their_safeguards_do() {
    let config =
        "life = { rule = 'maze', speed = 90 }\ncolours.sky = 'red'\nscenes.play = 'brain'\n";
    let [own, plain] = [config, "scenes.play = 'brain'"].map(|it| start(it, 64, 64));
    assert_eq!(own.settings(), plain.settings());
    assert_eq!(own.player().theme(), plain.player().theme());
    assert_eq!(start(&format!("{config}look.reduced_motion = true"), 64, 64).shown().speed(), 2.0);
}

#[test]
fn next_previous_and_the_way_home() {
    let mut saver = start("scenes.play = ['brain', 'planet', 'gun', 'lace']", 320, 200);
    saver.handle(Event::Attended);
    let names = [0, 1, 1, -1, -1].map(|turns| {
        saver.handle(Event::GoToScene(turns));
        play(&mut saver, 0.2, 30.0);
        Photometer::new().read(&mut saver);
        name(&saver)
    });
    assert!(names[0] == names[4]);
    assert!(names[1] == names[3]);
    assert!(names[0] != names[1]);
    assert!(names[1] != names[2]);
    assert!(saver.edit(Edit::StartOver(Start::Empty)).is_err());
    assert!(name(&saver) == "board");
    assert!(universe(&saver).population() > 0);
    reconfigure(&mut saver, "scenes.play = ['brain', 'planet', 'gun', 'lace']\nlook.glow = 2");
    assert_eq!(name(&saver), "board");
    saver.handle(Event::GoToScene(1));
    assert_eq!(name(&saver), names[0]);
    reconfigure(&mut saver, "");
    assert!(name(&saver) == "board");
    assert!(!saver.player().has_scenes());
}

#[test]
fn a_change_of_scene_fades_even_from_night_to_paper() {
    let config = "scenes = { play = ['twilight', 'blossom'], minutes = 0.1 }";
    // With some seeds, a patch that is launched on so small a board darkens it by more than a fade.
    let mut saver = Saver::new(preferences(config), screen(160, 100), BoardSource::New { seed: 2 });
    saver.handle(Event::Unattended);
    let mut photometer = Photometer::new();
    let mean = |_| {
        play(&mut saver, 1.0 / 30.0, 30.0);
        photometer.read(&mut saver).iter().sum::<f32>() / 16_000.0
    };
    let means: Vec<f32> = (0..600).map(mean).skip(30).collect();
    assert!(means.iter().any(|&it| it < 0.1));
    assert!(means.iter().any(|&it| it > 0.6));
    assert!(means.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.04), "{means:.2?}");
}

#[test]
fn the_tour_opens_on_something_that_moves_and_slows_small_oscillators() {
    let tour = |seed| {
        Saver::new(preferences("life.showcase = true"), screen(320, 200), BoardSource::New { seed })
    };
    let mut firsts = std::collections::HashSet::new();
    for seed in 0..40 {
        let mut saver = tour(seed);
        play(&mut saver, 1.0, 10.0);
        assert!(saver.world().stats().births > 0, "{}", name(&saver));
        firsts.insert(name(&saver));
    }
    assert!(firsts.len() > 15);
    let mut saver = tour(0);
    while name(&saver) != "toad" {
        saver.handle(Event::GoToScene(1));
    }
    assert!(saver.shown().speed() < 2.0);
    assert!(saver.shown().caption().unwrap().0.ends_with("It seems to pant."));
}
