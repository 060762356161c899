//! The light that moves from sunset to night.

use super::*;

fn sky_brightness(saver: &mut Saver) -> f32 {
    let colours = saver.frame(0).palette.sky.colours;
    colours.into_iter().map(luminance).sum::<f32>() / colours.len() as f32
}

#[test]
fn in_each_of_the_best_scenes_a_glance_tells_early_from_late() {
    for scene in preferences("scenes.play = 'best'").asked_scenes() {
        let mut saver = start(&format!("scenes.play = '{scene}'\nlook.fps = 1"), 160, 90);
        let early = saver.frame(0).palette.sky.colours;
        saver.stage.cues.skipped = 290.0;
        play(&mut saver, 3.0, 1.0);
        let late = saver.frame(0).palette.sky.colours;
        let changes = early.as_flattened().iter().zip(late.as_flattened());
        let change = changes.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(change > 0.12, "{scene}: {change}");
        let has_stars = !saver.frame(0).sparks.is_empty();
        assert_eq!(has_stars, sky_brightness(&mut saver) < 0.2, "{scene}");
    }
}

#[test]
fn night_falls_unnoticed_and_a_board_that_plays_on_comes_back_through_dawn() {
    let mut saver = start("look.nightfall = 'always'\nscenes.minutes = 1", 160, 90);
    let sunset = sky_brightness(&mut saver);
    let mut last = saver.frame(0).palette.sky.colours;
    for frame in 1..=120 * 30 {
        play(&mut saver, 1.0 / 30.0, 30.0);
        let now = saver.frame(0).palette.sky.colours;
        let steps = now.as_flattened().iter().zip(last.as_flattened());
        assert!(steps.map(|(a, b)| (a - b).abs()).all(|it| it < 2.0 / 255.0), "{frame}");
        last = now;
        if frame == 60 * 30 {
            assert_eq!(saver.frame(0).palette.sky.stars, 1.0);
        }
    }
    assert!((sky_brightness(&mut saver) / sunset - 1.0).abs() < 0.05);
}

#[test]
fn the_light_stays_unless_it_is_asked_to_move_and_the_time_of_day_overrides_it() {
    for config in [
        "",
        "look = { view = 'horizon', nightfall = 'never' }",
        "look = { nightfall = 'always', sky_follows_time = true }",
    ] {
        let mut saver = start(config, 160, 90);
        saver.set_time(at("18:30"));
        saver.stage.cues.skipped = 300.0;
        play(&mut saver, 3.0, 10.0);
        assert_eq!(saver.frame(0).palette.sky.stars, 0.0, "{config}");
    }
}
