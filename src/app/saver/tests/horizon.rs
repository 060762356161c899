//! The flight over the board.

use super::*;
use crate::app::editor::Tool;
use crate::render::frame::Spark;
use crate::render::panes::Pane;

const HORIZON: &str = "look.view = 'horizon'\n";

fn flying(config: &str, panes: Panes) -> Saver {
    let source = BoardSource::New { seed: 5 };
    let mut saver = Saver::new(preferences(&format!("{HORIZON}{config}")), panes, source);
    saver.skip(200, || {});
    saver
}

/// The sparks below the hills, which are cells.
fn lights(saver: &mut Saver) -> Vec<Spark> {
    let frame = saver.frame(0);
    let crests = frame.ridges.iter().flat_map(|it| &it.points);
    let lowest = crests.map(|it| it.y).fold(f32::MIN, f32::max);
    frame.sparks.iter().copied().filter(|it| it.centre[1] > lowest).collect()
}

#[test]
fn each_live_cell_is_one_light() {
    for edges in ["dead", "infinite"] {
        let config =
            format!("life = {{ start = 'beehive', edges = '{edges}' }}\ngliders.enabled = false");
        let mut saver = flying(&config, screen(1920, 1080));
        assert_eq!(lights(&mut saver).len(), 6, "{edges}");
    }
}

#[test]
fn every_kind_of_flat_rule_flies_on_any_screen_within_the_limit_on_lights() {
    for rule in ["life", "maze", "brians-brain", "B2/S34H", "B03/S23"] {
        for [width, height] in [[640, 360], [90, 400], [1, 1], [7, 3]] {
            let config = format!(
                "life = {{ rule = '{rule}', start = 'soup' }}\nlook.theme = 'territories'\nlook.cell_size = 4"
            );
            let source = BoardSource::New { seed: 5 };
            let mut saver = Saver::new(
                preferences(&format!("{HORIZON}{config}")),
                screen(width, height),
                source,
            );
            saver.skip(2, || {});
            play(&mut saver, 0.2, 10.0);
            assert_eq!(Photometer::new().pixels(&mut saver).len() as u32, width * height);
            let count = lights(&mut saver).len();
            assert!(count < 40_000, "{rule}: {count}");
            assert!(width < 640 || count > 500, "{rule}: {count}");
        }
    }
}

#[test]
fn two_monitors_show_the_halves_of_one_panorama() {
    let half = Screen { pixels: Size::new(480, 360), density: 1.0 };
    let halves = [0, 480].map(|x| Pane { screen: half, corner: Point::new(x, 0) });
    let mut whole = flying("", screen(960, 360));
    let mut split = flying("", Panes::new(halves.into()).unwrap());
    for saver in [&mut whole, &mut split] {
        saver.handle(Event::MoveCamera(0, CameraMove::Pan([40.0, 0.0])));
        play(saver, 2.0, 15.0);
    }
    let expected = Photometer::new().pixels(&mut whole);
    for pane in 0..2 {
        let mut rows = expected.chunks(960);
        let mut differing = 0;
        Raster::default().draw(&split.frame(pane), |row| {
            let pairs = row.iter().zip(&rows.next().unwrap()[480 * pane..]);
            differing += pairs.filter(|(a, b)| (0..3).any(|it| a[it].abs_diff(b[it]) > 12)).count();
        });
        assert!(differing < 480 * 360 / 100, "pane {pane}: {differing}");
    }
}

#[test]
fn the_tools_tip_the_view_down_onto_the_same_cells_and_the_flight_goes_on_without_them() {
    for rule in ["life", "B2/S34H"] {
        let mut saver = flying(&format!("life.rule = '{rule}'"), screen(600, 420));
        saver.handle(Event::Attended);
        play(&mut saver, 10.0, 10.0);
        saver.handle(Event::TogglePause);
        let population = saver.world().content().population();
        saver.handle(Event::Drawing(true));
        saver.edit(Edit::Press(Tool::Erase, Point::ORIGIN)).unwrap();
        saver.edit(Edit::Drag(Point::new(90, 60))).unwrap();
        saver.edit(Edit::Release).unwrap();
        assert_eq!(saver.world().content().population(), population);

        let mut last = Vec::new();
        for _ in 0..200 {
            play(&mut saver, 0.01, 100.0);
            if !saver.views().is_overhead() {
                assert!(!saver.is_at_rest());
                last = lights(&mut saver);
            }
        }
        assert!(saver.views().is_overhead());
        let universe = saver.world().universe().unwrap();
        assert!(last.len() > 20, "{rule}");
        for light in last.iter().filter(|it| it.opacity > 50) {
            let cell = saver.views().projection(0).cell_at(light.centre.map(f64::from));
            let cell = cell.wrapped_on(universe.torus());
            let mut is_alive = false;
            universe.each_run(&mut |run| is_alive |= run.area().contains(cell));
            assert!(is_alive, "{rule}: {cell:?}");
        }

        saver.handle(Event::Drawing(false));
        play(&mut saver, 4.0, 30.0);
        assert!(!saver.frame(0).ridges.is_empty());
        assert!(saver.is_at_rest());
    }
}

#[test]
fn the_camera_sinks_towards_a_strike_unless_motion_is_reduced() {
    for (config, does_sink) in [("", true), ("look.reduced_motion = true", false)] {
        let mut saver =
            flying(&format!("gliders.liveliness = 3\nlook.fps = 2\n{config}"), screen(1280, 720));
        saver.handle(Event::Unattended);
        let mut deepest = 0.0;
        for _ in 0..200 * 2 {
            play(&mut saver, 0.5, 2.0);
            deepest =
                saver.stage.cues.director.close_up().map_or(deepest, |it| it.amount.max(deepest));
            if deepest == 1.0 {
                break;
            }
        }
        assert_eq!(deepest == 1.0, does_sink, "{config}");
    }
}

#[test]
fn still_cells_in_the_distance_do_not_shimmer() {
    // Nothing is born or dies under this rule, so all change comes from the flight.
    let config =
        "life = { rule = 'B/S012345678', start = 'soup', density = 0.1 }\ngliders.enabled = false";
    let mut saver = flying(config, screen(960, 540));
    let mut photometer = Photometer::new();
    let top = lights(&mut saver).iter().map(|it| it.centre[1]).fold(f32::MAX, f32::min) as usize;
    // The light of each patch of 32 by 32 pixels. Steady motion carries it smoothly from one to the next.
    let patches = [0; 20].map(|_| {
        play(&mut saver, 1.0 / 15.0, 15.0);
        let picture = photometer.read(&mut saver);
        let weight = |at: usize| (at as f32 / 32.0 * std::f32::consts::PI).sin().powi(2);
        let pixel = |x: usize, it: usize| {
            picture[(top + it / 32) * 960 + x + it % 32] * weight(it / 32) * weight(it % 32)
        };
        (0..960)
            .step_by(32)
            .map(|x| (0..32 * 32).map(|it| pixel(x, it)).sum())
            .collect::<Vec<f32>>()
    });
    for [before, now, after] in patches.array_windows() {
        for patch in 0..now.len() {
            let jitter = (before[patch].midpoint(after[patch]) / now[patch] - 1.0).abs();
            assert!(jitter < 0.015, "{patch}: {jitter}");
        }
    }
}
