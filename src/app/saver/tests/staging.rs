//! The opening, and the camera.

use super::*;
use crate::base::geometry::Point;
use crate::render::panes::Pane;
use crate::world::Course;

fn live(config: &str, panes: Panes) -> Saver {
    let mut saver = Saver::new(preferences(config), panes, BoardSource::New { seed: 5 });
    saver.handle(Event::Unattended);
    saver
}

#[test]
fn a_first_run_opens_on_the_sky_and_catches_fire_from_below() {
    let mut saver = Saver::new(preferences(""), screen(960, 540), BoardSource::New { seed: 2 });
    saver.handle(Event::Unattended);
    let mut photometer = Photometer::new();
    let mut lit_after = |seconds: f64| {
        play(&mut saver, seconds, 30.0);
        let picture = photometer.read(&mut saver);
        let (top, bottom) = picture.split_at(picture.len() / 2);
        [top, bottom]
            .map(|half| half.iter().filter(|&&it| it > 0.2).count() as f64 / half.len() as f64)
    };
    assert_eq!(lit_after(0.8), [0.0; 2]);
    let [top, bottom] = lit_after(3.0);
    assert!(top == 0.0, "{top} {bottom}");
    assert!(bottom > 0.0, "{top} {bottom}");
    assert!(lit_after(6.0).iter().all(|share| (0.002..0.04).contains(share)));
}

#[test]
fn a_restless_rule_slows_down_and_keeps_its_colours() {
    for rule in ["seeds", "replicator"] {
        let mut saver = live(&format!("life.rule = '{rule}'"), screen(1024, 768));
        play(&mut saver, 3.0, 30.0);
        let is_full = |_: &u32| {
            play(&mut saver, 1.0, 30.0);
            saver.frame(0).params.brightness == 1.0
        };
        assert_eq!((0..120).filter(is_full).count(), 120, "{rule}");
    }
    assert_eq!(start("life = { rule = 'seeds', speed = 20 }", 64, 64).shown().speed(), 20.0);
}

/// Plays until the camera is at its closest, for up to five minutes. Returns whether it got there.
fn closes_in(saver: &mut Saver) -> bool {
    (0..3_000).any(|_| {
        play(saver, 0.1, 10.0);
        saver.views().projection(0).scale > 19.9
    })
}

#[test]
fn the_camera_closes_in_on_a_ship_stays_for_its_fire_and_pulls_back_without_a_jolt() {
    let mut saver = live("", screen(1280, 720));
    assert!(closes_in(&mut saver));
    let mut last = saver.views().projection(0);
    let mut hottest = 0;
    for _ in 0..30 * 30 {
        play(&mut saver, 1.0 / 30.0, 30.0);
        let now = saver.views().projection(0);
        let middle = last.cell_at([640.0, 360.0]);
        let moved =
            [0, 1].map(|axis| (now.pixel_at(middle)[axis] - last.pixel_at(middle)[axis]).abs());
        assert!(moved[0].max(moved[1]) < 12.0, "{moved:?}");
        assert!((now.scale / last.scale - 1.0).abs() < 0.01, "{moved:?}");
        if now.scale > 19.9 {
            let frame = saver.frame(0);
            let at = |pixel: f32, axis: usize| {
                (frame.params.corner[axis] + pixel / frame.params.scale) as usize
            };
            let dots = (at(0.0, 1)..at(720.0, 1))
                .flat_map(|y| (at(0.0, 0)..at(1280.0, 0)).map(move |x| (x, y)));
            hottest = hottest.max(
                dots.filter(|(x, y)| frame.warmth[y * frame.dots.width as usize + x] > 200).count(),
            );
        }
        last = now;
    }
    assert!(hottest > 40, "{hottest}");
    assert!(last.scale == 6.0, "{hottest}");
}

#[test]
fn the_camera_keeps_still_where_it_should() {
    let pane = |x| Pane { screen: screen(640, 720)[0].screen, corner: Point::new(x, 0) };
    let mut drawn_on = start("", 1280, 720);
    drawn_on.handle(Event::Attended);
    for (mut saver, why) in [
        (live("look.camera = 'still'", screen(1280, 720)), "still"),
        (
            live("look.camera = 'still'\nscenes.play = 'twilight'", screen(1280, 720)),
            "still, in a scene",
        ),
        (
            live("look.reduced_motion = true\nlife.start = 'empty'", screen(1280, 720)),
            "reduced motion",
        ),
        (live("", Panes::new(vec![pane(0), pane(640)]).unwrap()), "two monitors"),
        (start("", 1280, 720), "render"),
    ] {
        assert!(!closes_in(&mut saver), "{why}");
    }
    for _ in 0..30 {
        drawn_on.handle(Event::Touched);
        play(&mut drawn_on, 10.0, 10.0);
        assert_eq!(drawn_on.views().projection(0).scale, 6.0);
    }
    assert!(closes_in(&mut start("scenes.play = 'twilight'", 1280, 720)));
}

#[test]
fn a_close_up_keeps_its_whole_course_clear_of_the_edges_of_any_screen() {
    for [width, height] in [[1280, 720], [390, 720], [640, 360]] {
        let mut shots = 0;
        for [x, y] in (0..36).map(|it| [it % 6, it / 6]) {
            let mut saver =
                live("life.start = 'empty'\ngliders.enabled = false", screen(width, height));
            let from = Point::new(i64::from(width) * x / 31, i64::from(height) * y / 31);
            let course = Course { from, to: from + Point::new(20, 0), generations: 40 };
            saver.stage.begin_shot(&saver.player, course);
            if saver.stage.cues.director.close_up().is_none() {
                continue;
            }
            shots += 1;
            for _ in 0..150 {
                play(&mut saver, 0.1, 10.0);
                let flown = saver.world().generation().min(40) as i64;
                let projection = saver.views().projection(0);
                let [x, y] = projection.pixel_at(from + Point::new(flown / 2, 0));
                let margin = x.min(y).min(f64::from(width) - x).min(f64::from(height) - y);
                assert!(margin > 9.0 * projection.scale, "{width}: {from:?} after {flown}");
            }
        }
        assert!(shots > 0, "{width}");
    }
}
