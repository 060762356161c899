use super::*;
use crate::app::editor::Tool;
use crate::base::geometry::{Point, Rect};
use crate::render::panes::Pane;

const EMPTY: &str = "life.start = 'empty'\ngliders.enabled = false\ncolours.sky = 'black'\n";
const CELLS: &str = "clock.show = 'cells'\n";

/// The smallest rectangle round the bright pixels.
fn lit_area(saver: &mut Saver) -> Rect {
    let pixels = Rect::from(saver.panes()[0].screen.pixels).points();
    let lit = pixels.zip(Photometer::new().read(saver)).filter(|it| it.1 > 0.2);
    lit.fold(Rect::default(), |all, (pixel, _)| all.union(Rect::new(pixel, Size::new(1, 1))))
}

#[test]
fn the_digit_that_changes_is_let_go_where_it_stood_and_no_other() {
    // Under this rule cells stay as they are put.
    let config = format!("{EMPTY}{CELLS}life.rule = 'B/S012345678'\nlook.drift = false");
    for (minute, changed) in [("21:47", 0.0..0.25), ("21:49", 0.3..0.5), ("23:59", 0.9..1.1)] {
        let mut saver = start(&config, 960, 540);
        play_from(&mut saver, &format!("{minute}:56"), 4);
        let clock = lit_area(&mut saver);
        assert!(clock.height() > 130, "{clock:?}");
        assert!(universe(&saver).population() == 0, "{clock:?}");
        play_from(&mut saver, &format!("{minute}:59"), 2);
        let cells = universe(&saver).bounds();
        let share = 6.0 * cells.width() as f64 / clock.width() as f64;
        assert!(changed.contains(&share), "{minute}: {share}");
        assert!((6 * cells.right - clock.right).abs() < 12);
        assert!((6 * cells.top - clock.top).abs() < 12);
    }
}

#[test]
fn seconds_and_the_corner_leave_the_board_alone() {
    let mut plain = start("", 480, 270);
    play_from(&mut plain, "21:47:50", 20);
    for (config, from) in [
        ("clock.show = 'corner'", "21:47:50"),
        ("clock = { show = 'cells', format = '%T' }", "21:47:10"),
    ] {
        let mut saver = start(config, 480, 270);
        play_from(&mut saver, from, 20);
        assert_eq!(saver.world().to_file(), plain.world().to_file());
        assert_ne!(Photometer::new().read(&mut saver), Photometer::new().read(&mut plain));
    }
}

#[test]
fn it_never_writes_into_a_pattern_or_a_drawing() {
    let opened = |topology| {
        let block = PatternFile::read("2o$2o!", None).unwrap();
        Saver::new(
            preferences(CELLS),
            screen(480, 270),
            BoardSource::of(&block, topology, 1).unwrap(),
        )
    };
    let mut drawn = start(&format!("{EMPTY}{CELLS}"), 480, 270);
    drawn.handle(Event::Attended);
    for edit in [0, 1]
        .map(|y| [Edit::Press(Tool::Draw, Point::new(0, y)), Edit::Drag(Point::new(1, y))])
        .into_iter()
        .flatten()
    {
        drawn.edit(edit).unwrap();
    }
    let started = start(&format!("{CELLS}life.start = 'block'\ngliders.enabled = false"), 480, 270);
    for mut saver in [opened(None), opened(Some(Topology::TORUS)), drawn, started] {
        // Long enough for the user to count as gone.
        play_from(&mut saver, "21:47:50", 200);
        assert_eq!(universe(&saver).population(), 4);
    }
}

#[test]
fn the_corner_stands_in_where_cells_cannot_show_the_time() {
    let mut savers = ["life.rule = '4555'", "look.view = 'tower'", "look.cell_size = 90"]
        .map(|it| start(&format!("{CELLS}{it}"), 480, 270));
    let mut pattern = open(classic("pulsar"), 480, 270);
    reconfigure(&mut pattern, CELLS);
    for saver in savers.iter_mut().chain([&mut pattern]) {
        play_from(saver, "12:00:00", 3);
        assert_eq!(saver.frame(0).overlay.letters.len(), 1);
    }
    reconfigure(&mut savers[0], CELLS);
    play_from(&mut savers[0], "12:00:03", 3);
    assert!(savers[0].frame(0).overlay.letters.is_empty());
}

#[test]
fn it_stands_whole_and_large_on_any_screen_wherever_it_wanders() {
    for (width, height) in [(640, 360), (360, 640), (400, 400), (1280, 300)] {
        for format in ["%H:%M", "%-I:%M %p%n%e %b", "Back at three"] {
            let config = format!("{EMPTY}{CELLS}clock.format = '{format}'\nlook.cell_size = 3");
            let screen = Rect::from(Size::new(width, height));
            let mut visited = Rect::default();
            for minute in (0..40).step_by(5) {
                let mut saver = start(&config, width, height);
                play_from(&mut saver, &format!("22:{minute:02}:00"), 3);
                let clock = lit_area(&mut saver);
                assert!(screen.grown(-4).encloses(clock), "{format} on {screen:?}: {clock:?}");
                assert!(2 * clock.width() > screen.width() || 4 * clock.height() > screen.height());
                visited = visited.union(Rect::new(clock.centre(), Size::new(1, 1)));
            }
            assert!(7 * visited.width() > screen.width());
            assert!(7 * visited.height() > screen.height());
        }
    }
}

#[test]
fn any_size_of_screen_can_have_either_clock() {
    for show in ["cells", "corner"] {
        let mut saver = start(&format!("clock = {{ show = '{show}', format = '%c' }}"), 900, 500);
        for (width, height) in [(900, 500), (1, 1), (3, 900), (2_000, 2), (40, 30), (900, 500)] {
            saver.handle(Event::Resized(screen(width, height)));
            assert_eq!(Photometer::new().read(&mut saver).len(), (width * height) as usize);
            play_from(&mut saver, "09:59:59", 2);
            assert_eq!(Photometer::new().read(&mut saver).len(), (width * height) as usize);
        }
    }
}

#[test]
fn across_monitors_only_the_main_one_has_it() {
    let pane = |x| Pane { corner: Point::new(x, 0), ..screen(480, 270)[0] };
    let mut saver = start(&format!("{EMPTY}{CELLS}"), 480, 270);
    saver.handle(Event::Resized(Panes::new(vec![pane(480), pane(0)]).unwrap()));
    play_from(&mut saver, "12:00:00", 3);
    assert!(lit_area(&mut saver).width() > 240);
    assert!(saver.frame(1).light.iter().all(|&it| it == 0));
}

#[test]
fn a_paused_picture_changes_just_when_the_time_does_and_lets_nothing_go() {
    let mut saver = start(&format!("{EMPTY}{CELLS}"), 480, 270);
    saver.handle(Event::TogglePause);
    play_from(&mut saver, "21:47:50", 5);
    let before = Photometer::new().read(&mut saver);
    let mut picture_at = |time| {
        let has_turned = saver.set_time(at(time));
        (has_turned, saver.tick(Duration::from_secs(1), Conditions::default()).picture)
    };
    picture_at("21:47:58");
    assert_eq!(picture_at("21:47:59"), (false, Picture::Same));
    assert_eq!(picture_at("21:48:00"), (true, Picture::New));
    assert_eq!(picture_at("21:48:01"), (false, Picture::Same));
    assert!(Photometer::new().read(&mut saver) != before);
    assert!(universe(&saver).population() == 0);
}

#[test]
fn the_users_clock_goes_on_through_scenes_and_a_scene_may_bring_its_own() {
    use crate::app::settings::ClockStyle::{Cells, Corner};
    let user =
        preferences("clock = { show = 'corner', format = '%r' }\nscenes.play = ['brain', 'clock']");
    let [brain, clock] =
        [0, 1].map(|it| user.setup(Some(&user.scenes[it].layer), None).settings().clone());
    assert_eq!([brain.clock, clock.clock], [Corner, Cells]);
    assert_eq!(clock.clock_format, user.config.settings.clock_format);
}
