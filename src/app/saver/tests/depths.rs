//! The dive, as its owner would use it.

use std::f32::consts::PI;

use super::*;
use crate::base::geometry::Rect;
use crate::render::panes::Pane;
use crate::world::depths::Dive;

const DEPTHS: &str = "look.view = 'depths'";

fn thinned(config: &str, width: u32, height: u32) -> Saver {
    let mut saver = start(config, width, height);
    saver.skip(300, || {});
    saver.handle(Event::Attended);
    play(&mut saver, 1.0, 30.0);
    saver
}

fn dive(saver: &Saver) -> &Dive {
    &saver.shown().diver.as_ref().unwrap().dive
}

/// The base-2 logarithm of the side of one of the board's cells.
fn magnification(saver: &Saver) -> f64 {
    11.0 * dive(saver).depth() as f64 + dive(saver).scale.log2()
}

fn turn_wheel(saver: &mut Saver, factor: f64) {
    saver.handle(Event::MoveCamera(0, CameraMove::Zoom(factor, [200.0, 100.0])));
    play(saver, 0.1, 30.0);
}

fn mean(picture: &[f32]) -> f32 {
    picture.iter().sum::<f32>() / picture.len() as f32
}

fn mean_difference(first: &[f32], second: &[f32]) -> f32 {
    mean(&first.iter().zip(second).map(|(a, b)| (a - b).abs()).collect::<Vec<_>>())
}

#[test]
fn a_dive_begins_and_ends_with_the_picture_of_the_board_and_leaves_it_unharmed() {
    let mut saver = thinned("", 960, 540);
    let mut photometer = Photometer::new();
    saver.handle(Event::TogglePause);
    play(&mut saver, 2.0, 30.0);
    let flat = photometer.read(&mut saver);
    saver.toggle_dive().unwrap();
    saver.advance(Duration::from_micros(1));
    assert!(!saver.views().is_overhead());
    assert!(mean_difference(&flat, &photometer.read(&mut saver)) < 0.03 * mean(&flat));

    saver.handle(Event::TogglePause);
    play(&mut saver, 90.0, 10.0);
    assert_eq!(dive(&saver).depth(), 2);
    turn_wheel(&mut saver, 0.7);
    assert!(saver.caption().unwrap().0.contains("down"));
    while saver.is_diving() {
        turn_wheel(&mut saver, 0.7);
        assert!(!saver.views().is_fading_out());
    }
    // The wheel may turn on a little.
    turn_wheel(&mut saver, 0.7);
    assert!(saver.views().is_overhead());
    assert_eq!(saver.views().projection(0).scale.round(), 6.0);
    assert_eq!(saver.caption(), None);

    let mut undisturbed = start("", 960, 540);
    undisturbed.skip(saver.world().generation(), || {});
    assert_eq!(saver.world().to_file(), undisturbed.world().to_file());
}

#[test]
fn a_paused_board_stays_as_it_is_under_a_dive_and_a_pause_stops_the_camera() {
    let mut saver = thinned("", 480, 270);
    saver.handle(Event::TogglePause);
    let board = saver.world().to_file();
    saver.toggle_dive().unwrap();
    play(&mut saver, 30.0, 10.0);
    assert_eq!(dive(&saver).depth(), 1);
    assert!(!saver.is_at_rest());
    assert_eq!(saver.world().to_file(), board);

    saver.handle(Event::TogglePause);
    saver.handle(Event::TogglePause);
    let place = dive(&saver).bookmark();
    play(&mut saver, 5.0, 10.0);
    assert_eq!(dive(&saver).bookmark(), place);
    assert!(saver.is_at_rest());
    saver.handle(Event::StepForward);
    assert_ne!(dive(&saver).bookmark(), place);
}

#[test]
fn the_wheel_takes_over_from_the_pilot_until_it_is_sent_off_again() {
    let mut saver = thinned("", 480, 270);
    saver.toggle_dive().unwrap();
    play(&mut saver, 20.0, 10.0);
    let before = magnification(&saver);
    turn_wheel(&mut saver, 2.0);
    play(&mut saver, 10.0, 10.0);
    assert!((magnification(&saver) - before - 1.0).abs() < 0.01);
    saver.toggle_dive().unwrap();
    play(&mut saver, 10.0, 10.0);
    assert!(magnification(&saver) > before + 1.5);
    saver.toggle_dive().unwrap();
    assert!(!saver.is_diving());
}

#[test]
fn a_dive_can_begin_while_the_last_is_still_fading_out() {
    let mut saver = thinned("", 320, 200);
    for _ in 0..3 {
        saver.toggle_dive().unwrap();
        saver.frame(0);
        play(&mut saver, 15.0, 5.0);
        assert_eq!(dive(&saver).depth(), 1);
        saver.surface();
        play(&mut saver, 0.1, 30.0);
    }
}

#[test]
fn any_other_rule_is_told_that_the_depths_need_life() {
    for rule in ["highlife", "4555", "orbium"] {
        let mut saver = start(&format!("life.rule = '{rule}'\n{DEPTHS}"), 320, 200);
        play(&mut saver, 6.0, 10.0);
        assert!(!saver.is_diving());
        assert!(saver.toggle_dive().unwrap_err().contains("need the rule of Life"));
        assert!(saver.shown().objection().unwrap().contains("need the rule of Life"));
    }
}

#[test]
fn tools_edits_scenes_and_settings_end_a_dive_and_the_view_begins_another() {
    let changes: [fn(&mut Saver); 5] = [
        |saver| saver.handle(Event::Drawing(true)),
        |saver| saver.edit(Edit::StartOver(Start::Soup)).unwrap(),
        |saver| saver.edit(Edit::StepBack).unwrap(),
        |saver| reconfigure(saver, "life.edges = 'dead'"),
        |saver| saver.handle(Event::MoveCamera(0, CameraMove::Fit(0.0))),
    ];
    for view in ["", "look.view = 'horizon'", "look.view = 'tower'", "look.material = 'liquid'"] {
        for change in changes {
            let mut saver = thinned(view, 320, 200);
            saver.toggle_dive().unwrap();
            play(&mut saver, 25.0, 5.0);
            assert!(dive(&saver).depth() > 0);
            change(&mut saver);
            for _ in 0..15 {
                play(&mut saver, 0.2, 5.0);
                saver.frame(0);
            }
            assert!(!saver.is_diving());
            assert_eq!(saver.views().presence(), 1.0);
        }
    }
    let mut saver = thinned(DEPTHS, 320, 200);
    play(&mut saver, 30.0, 5.0);
    saver.handle(Event::Drawing(true));
    play(&mut saver, 3.0, 5.0);
    assert!(saver.views().is_overhead());
    saver.handle(Event::Drawing(false));
    play(&mut saver, 30.0, 5.0);
    assert_eq!(dive(&saver).depth(), 1);
    reconfigure(&mut saver, &format!("{DEPTHS}\nlook.direction = 'up'"));
    play(&mut saver, 80.0, 5.0);
    assert_eq!(dive(&saver).depth(), -1);
    reconfigure(&mut saver, "");
    play(&mut saver, 3.0, 5.0);
    assert!(saver.views().is_overhead());
}

#[test]
fn the_view_resumes_where_it_was_even_on_a_larger_screen_and_a_visit_does_not() {
    let mut photometer = Photometer::new();
    for config in [DEPTHS.to_owned(), format!("{DEPTHS}\nlook.direction = 'up'")] {
        let mut saver = thinned(&config, 640, 360);
        play(&mut saver, 100.0, 10.0);
        let reopened = |size: u32| {
            let source = BoardSource::Resume(saver.save().into());
            let mut saver = Saver::new(preferences(&config), screen(16 * size, 9 * size), source);
            saver.skip(0, || {});
            saver
        };
        let [mut same, larger] = [reopened(40), reopened(80)];
        assert_eq!(magnification(&larger), magnification(&saver));
        let [larger, ours] = [&larger, &saver].map(|it| dive(it).level(0).unwrap().tiling);
        for cell in Rect::around(Point::ORIGIN, Size::new(5, 5)).points() {
            assert_eq!(
                larger.parents.class(larger.origin + cell),
                ours.parents.class(ours.origin + cell)
            );
        }
        saver.handle(Event::TogglePause);
        play(&mut saver, 2.0, 10.0);
        let before = photometer.read(&mut saver);
        assert!(mean_difference(&before, &photometer.read(&mut same)) < 0.1 * mean(&before));
    }
    let mut saver = thinned("", 320, 200);
    saver.toggle_dive().unwrap();
    play(&mut saver, 20.0, 5.0);
    assert_eq!(saver.save().record.dive, None);
}

/// The mean of a 640x360 picture, with weights that fall to nothing before its edges, so that it
/// changes smoothly as things come into view.
fn weighted_mean(picture: &[f32]) -> f32 {
    let weight = |at: usize, length: usize| (PI * (at as f32 + 0.5) / length as f32).sin().powi(2);
    let weighted =
        |(index, it): (usize, &f32)| it * weight(index % 640, 640) * weight(index / 640, 360);
    4.0 * mean(&picture.iter().enumerate().map(weighted).collect::<Vec<_>>())
}

/// With time stopped, any jump from one frame to the next comes from a change of how cells are drawn.
#[test]
fn brightness_never_jumps_on_the_way_through_a_level() {
    for theme in ["twilight", "paper"] {
        let mut saver = thinned(&format!("{DEPTHS}\nlook.theme = '{theme}'"), 640, 360);
        play(&mut saver, 75.0, 10.0);
        saver.handle(Event::TogglePause);
        play(&mut saver, 2.0, 10.0);
        let mut photometer = Photometer::new();
        let mut before = weighted_mean(&photometer.read(&mut saver));
        for _ in 0..440 {
            saver
                .handle(Event::MoveCamera(0, CameraMove::Zoom(0.5f64.powf(0.025), [320.0, 180.0])));
            play(&mut saver, 0.1, 10.0);
            let now = weighted_mean(&photometer.read(&mut saver));
            assert!(
                (now / before - 1.0).abs() < 0.04,
                "{before} to {now} at {}",
                magnification(&saver)
            );
            before = now;
        }
    }
}

#[test]
fn reduced_motion_slows_the_camera_and_the_cells() {
    let [usual, gentle] = ["false", "true"].map(|is_reduced| {
        let mut saver = thinned(&format!("look.reduced_motion = {is_reduced}"), 1920, 1080);
        saver.toggle_dive().unwrap();
        let mut seconds = 0.0;
        while dive(&saver).depth() < 1 || dive(&saver).scale < 10.0 {
            play(&mut saver, 0.2, 5.0);
            seconds += 0.2;
        }
        [seconds, saver.shown().diver.as_ref().unwrap().descent().speed]
    });
    assert!(gentle[0] > 2.0 * usual[0]);
    assert!(gentle[1] <= 2.0);
}

#[test]
fn screens_of_any_shape_and_a_wild_hand_are_drawn() {
    let pane = |x, width, height, density| Pane {
        screen: Screen { pixels: Size::new(width, height), density },
        corner: Point::new(x, 0),
    };
    let layouts = [
        vec![pane(0, 1, 1, 1.0)],
        vec![pane(0, 2_001, 17, 1.0)],
        vec![pane(0, 35, 900, 2.0)],
        vec![pane(300, 200, 120, 1.0), pane(0, 300, 500, 2.0), pane(500, 411, 90, 1.0)],
    ];
    let mut raster = Raster::default();
    let mut rng = crate::world::random::rng(1, 1);
    for (edges, layout) in ["wrap", "dead", "infinite", "wrap"].into_iter().zip(layouts) {
        let mut saver = thinned(&format!("{DEPTHS}\nlife.edges = '{edges}'"), 320, 200);
        play(&mut saver, 20.0, 5.0);
        saver.handle(Event::Resized(Panes::new(layout).unwrap()));
        for _ in 0..250 {
            use rand::RngExt;
            let place = [(); 2].map(|()| rng.random_range(-400.0..400.0));
            match rng.random_range(0..12) {
                0 => saver.handle(Event::MoveCamera(0, CameraMove::Pan(place))),
                1..4 => saver.handle(Event::MoveCamera(0, CameraMove::Zoom(4.0, place))),
                4 => saver.handle(Event::MoveCamera(0, CameraMove::Zoom(0.1, place))),
                5 if !saver.can_surface() || saver.shown().diver.as_ref().unwrap().is_steered() => {
                    saver.toggle_dive().unwrap()
                }
                _ => {}
            }
            play(&mut saver, 0.2, 5.0);
            for pane in 0..saver.panes().len() {
                let mut rows = 0;
                raster.draw(&saver.frame(pane), |_| rows += 1);
                assert_eq!(rows, saver.panes()[pane].screen.pixels.height);
            }
        }
        assert!(dive(&saver).depth() > 1);
    }
}

#[test]
fn a_second_screen_goes_on_with_the_picture_of_the_first() {
    let screen = Screen { pixels: Size::new(480, 270), density: 1.0 };
    let panes = Panes::new([0, 200].map(|x| Pane { screen, corner: Point::new(x, 0) }).into());
    let config = format!("{DEPTHS}\ncolours = {{ sky = 'black', afterglow = 'black' }}");
    let mut saver = Saver::new(preferences(&config), panes.unwrap(), BoardSource::New { seed: 5 });
    saver.skip(300, || {});
    saver.pose();
    let mut overlaps = [Vec::new(), Vec::new()];
    for (pane, x) in [(0, 240), (1, 40)] {
        let overlap = &mut overlaps[pane];
        Raster::default().draw(&saver.frame(pane), |row| {
            overlap.extend(row[x..][..200].iter().map(|it| f32::from(it[0])))
        });
    }
    assert!(mean(&overlaps[0]) > 10.0);
    assert!(mean_difference(&overlaps[0], &overlaps[1]) < 1.5);
}

#[test]
fn a_resumed_dive_and_a_still_of_a_resumed_board_keep_their_fire() {
    let fire = |saver: &mut Saver| {
        let pixels = Photometer::new().pixels(saver);
        pixels.iter().filter(|it| it[0] > 200 && it[0] - 30 > it[2]).count()
    };
    for config in [DEPTHS, ""] {
        let mut saver = thinned(config, 640, 360);
        play(&mut saver, 12.0, 10.0);
        let source = BoardSource::Resume(saver.save().into());
        let mut resumed = Saver::new(preferences(config), screen(640, 360), source);
        resumed.skip(0, || {});
        let [before, after] = [&mut saver, &mut resumed].map(fire);
        assert!(after > before / 2, "{config}: {before} and then {after}");
    }
}

#[test]
fn the_configs_direction_is_the_scenes_too() {
    let mut saver = start("look.direction = 'up'\nscenes.play = 'depths'", 320, 200);
    play(&mut saver, 3.0, 10.0);
    let direction = saver.shown().diver.as_ref().unwrap().pilot.direction;
    assert_eq!(direction, crate::world::depths::Direction::Up);
}
