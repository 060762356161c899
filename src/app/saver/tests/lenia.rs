use super::*;
use crate::app::editor::{Stamp, Tool};
use crate::app::settings::Library;
use crate::base::geometry::Point;
use crate::render::camera::CameraMove;
use crate::render::theme;
use crate::testing::BuiltIn;

const ORBIUM: &str = "life.rule = 'orbium'\n";

fn attended(config: &str) -> Saver {
    let mut saver = start(config, 640, 360);
    saver.handle(Event::Attended);
    saver
}

fn population(saver: &Saver) -> u64 {
    saver.world().stats().population
}

fn hold(saver: &mut Saver, name: &str) -> Result<(), String> {
    let stamp = Stamp::new(&BuiltIn.pattern(name)?, &saver.player().own.board.world.rule())?;
    saver.edit(Edit::Hold(stamp))
}

fn stroke(saver: &mut Saver, tool: Tool, from: Point, to: Point) {
    for edit in [Edit::Press(tool, from), Edit::Drag(to), Edit::Release] {
        saver.edit(edit).unwrap();
    }
}

#[test]
fn creatures_move_evenly_in_every_frame_though_they_step_in_one_of_four() {
    let mut saver = start(&format!("{ORBIUM}look.drift = false"), 640, 360);
    saver.skip(40, || {});
    let mut photometer = Photometer::new();
    let frame = |_| {
        play(&mut saver, 1.0 / 60.0, 60.0);
        photometer.read(&mut saver)
    };
    let frames: Vec<Vec<f32>> = (0..40).map(frame).skip(8).collect();
    let change = |pair: &[Vec<f32>]| pair[0].iter().zip(&pair[1]).map(|(a, b)| (a - b).abs()).sum();
    let changes: Vec<f32> = frames.windows(2).map(change).collect();
    let mean = changes.iter().sum::<f32>() / changes.len() as f32;
    assert!(mean > 5.0, "{changes:.0?}");
    assert!(changes.iter().all(|it| (0.7..1.4).contains(&(it / mean))), "{changes:.0?}");
}

#[test]
fn every_theme_shows_the_creatures_in_its_own_colours_and_keeps_the_board() {
    let mut saver = start(ORBIUM, 480, 270);
    let mut pictures = Vec::new();
    saver.skip(40, || {});
    saver.handle(Event::TogglePause);
    let cells = saver.world().to_file();
    for (name, _) in theme::BUILT_IN {
        reconfigure(&mut saver, &format!("{ORBIUM}look.theme = '{name}'"));
        play(&mut saver, 1.0, 10.0);
        let picture = Photometer::new().read(&mut saver);
        // The sky hardly changes within a few pixels of a row.
        let contrast = |row: &[f32]| {
            row.windows(6)
                .map(|it| (it[0].max(it[5]) + 0.05) / (it[0].min(it[5]) + 0.05))
                .fold(0.0, f32::max)
        };
        assert!(picture.chunks(480).map(contrast).fold(0.0, f32::max) > 2.5, "{name}");
        assert!(!pictures.contains(&picture), "{name}");
        pictures.push(picture);
    }
    assert!(saver.world().to_file() == cells);
    assert!(saver.take_kept().is_empty());
}

#[test]
fn a_stamped_creature_is_scaled_with_the_rule_and_swims_where_it_was_put() {
    let mut saver = attended("life = { rule = 'Lenia:R26,m0.15,s0.015', start = 'empty' }");
    assert!(hold(&mut saver, "glider").unwrap_err().contains("another kind"));
    hold(&mut saver, "orbium").unwrap();
    saver.edit(Edit::Rotate).unwrap();
    saver.handle(Event::TogglePause);
    let cell = saver.views().projection(0).cell_at([500.0, 100.0]);
    saver.edit(Edit::Press(Tool::Draw, cell)).unwrap();
    play(&mut saver, 2.0, 10.0);
    let picture = Photometer::new().read(&mut saver);
    let brightest = (0..640 * 200).max_by(|&a, &b| picture[a].total_cmp(&picture[b])).unwrap();
    assert!((brightest % 640).abs_diff(500).max((brightest / 640).abs_diff(100)) < 30);
    saver.handle(Event::TogglePause);
    play(&mut saver, 20.0, 10.0);
    assert!((285..305).contains(&population(&saver)), "{}", population(&saver));
    assert!(hold(&mut attended(""), "orbium").is_err());
}

#[test]
fn the_pencil_paints_and_what_is_painted_can_be_copied_erased_and_undone() {
    let mut saver = attended("life = { rule = 'kronium', start = 'empty' }");
    let [from, to] = [Point::new(-20, 50), Point::new(20, 50)];
    stroke(&mut saver, Tool::Draw, from, to);
    let painted = population(&saver);
    assert!((500..1_000).contains(&painted), "{painted}");
    stroke(&mut saver, Tool::Select, Point::new(-40, 30), Point::new(40, 70));
    let Ok(PatternFile::Lenia(copy)) = PatternFile::read(&saver.selected_cells().unwrap(), None)
    else {
        panic!("the copy is no Lenia pattern")
    };
    assert_eq!(
        (copy.pattern.bounds.size(), copy.creature(18).mass().round() as u64),
        (Size::new(59, 19), painted)
    );
    stroke(&mut saver, Tool::Erase, from, to);
    assert_eq!(population(&saver), 0);
    saver.edit(Edit::Undo).unwrap();
    assert_eq!(population(&saver), painted);
    assert!(!saver.shown().is_paused());
    play(&mut saver, 5.0, 10.0);
    assert!(population(&saver) > 100);
    assert!(saver.world().stats().launches == 0);
}

#[test]
fn stepping_back_retraces_launches() {
    let mut saver = attended(&format!("{ORBIUM}life.start = 'empty'"));
    let step = |_| {
        let before = saver.world().to_file();
        saver.handle(Event::StepForward);
        before
    };
    for before in (0..90).map(step).collect::<Vec<_>>().into_iter().rev().take(30) {
        saver.edit(Edit::StepBack).unwrap();
        assert!(saver.world().to_file() == before);
        assert!(population(&saver) > 0);
    }
}

#[test]
fn any_board_is_drawn_on_any_screen_from_any_distance() {
    for rule in [
        "orbium",
        "orbium:T1,1",
        "orbium:P8192,3",
        "Lenia:R64,T1,m1,s1:T5,300",
        "Lenia:R2,m0.1,s0.05",
    ] {
        let config = format!("life.rule = '{rule}'\nlook.view = 'tower'\nclock.show = 'cells'");
        let mut saver = attended(&config);
        for (width, height) in [(1, 1), (900, 20), (200, 330)] {
            saver.handle(Event::Resized(screen(width, height)));
            for movement in [
                CameraMove::Zoom(1e-9, [0.0; 2]),
                CameraMove::Pan([1e9, -1e5]),
                CameraMove::Zoom(1e9, [9.0; 2]),
                CameraMove::Fit(0.0),
            ] {
                saver.handle(Event::MoveCamera(0, movement));
                play_from(&mut saver, "12:00:00", 1);
                assert!(saver.frame(0).dots.area() < 3_000_000, "{rule}");
                assert!(!saver.shown().is_3d(), "{rule}");
                assert_eq!(Photometer::new().read(&mut saver).len(), (width * height) as usize);
            }
        }
    }
}

#[test]
fn water_changes_no_cell_and_clears_for_drawing() {
    let mut savers = ["true", "false"].map(|water| {
        let mut saver = start(&format!("life.rule = 'orbium'\nlook.water = {water}"), 480, 270);
        saver.skip(40, || {});
        saver
    });
    let cells = savers.each_ref().map(|it| it.world().content().to_file());
    assert_eq!(cells[0], cells[1]);
    let [wet, dry] = savers.each_mut().map(|it| Photometer::new().pixels(it));
    assert!(wet.iter().zip(&dry).filter(|(a, b)| a != b).count() > wet.len() / 4);
    let [wet, dry] = savers.map(|mut saver| {
        saver.handle(Event::Drawing(true));
        play(&mut saver, 0.1, 10.0);
        Photometer::new().pixels(&mut saver)
    });
    assert!(wet == dry);
}
