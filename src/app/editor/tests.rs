//! Edits, replayed on a whole [`Saver`].

use std::time::Duration;

use super::*;
use crate::app::saver::{Event, Saver};
use crate::automata::engine::Cells;
use crate::base::geometry::Size;
use crate::formats::pattern::rle;
use crate::formats::pattern_file::PatternFile;
use crate::render::camera::{CameraMove, Screen};
use crate::testing::{preferences, universe};

fn start(config: &str, width: u32, height: u32) -> Saver {
    let screen = Screen { pixels: Size::new(6 * width, 6 * height), density: 1.0 };
    let mut saver = Saver::new(preferences(config), screen.into(), BoardSource::New { seed: 3 });
    saver.handle(Event::Attended);
    saver
}

fn empty(edges: &str) -> Saver {
    start(&format!("life = {{ start = 'empty', edges = '{edges}' }}"), 8, 5)
}

fn replay(saver: &mut Saver, edits: impl IntoIterator<Item = Edit>) {
    for edit in edits {
        saver.edit(edit).unwrap();
    }
}

fn stroke(saver: &mut Saver, tool: Tool, path: &[(i64, i64)]) {
    let cell = |&(x, y): &(i64, i64)| Point::new(x, y);
    replay(saver, [Edit::Press(tool, cell(&path[0]))]);
    replay(saver, path[1..].iter().map(cell).map(Edit::Drag).chain([Edit::Release]));
}

fn hold(text: &str) -> Edit {
    Edit::Hold(Stamp::new(&PatternFile::read(text, None).unwrap(), &Default::default()).unwrap())
}

#[track_caller]
fn shows(saver: &Saver, rows: [&str; 5]) {
    let state = |x, y| universe(saver).state(Point::new(x, y));
    let row = |y| (0..8).map(|x| if state(x, y) == 0 { '.' } else { 'O' }).collect::<String>();
    assert_eq!((0..5).map(row).collect::<Vec<_>>(), rows);
}

fn board(saver: &Saver) -> String {
    rle::write(universe(saver))
}

/// Why each board has been kept since the last call, and its population.
fn kept(saver: &mut Saver) -> Vec<(Reason, u64)> {
    saver.take_kept().iter().map(|it| (it.reason, it.saved.world.content().population())).collect()
}

fn wait(saver: &mut Saver, seconds: u32) {
    for _ in 0..10 * seconds {
        saver.advance(Duration::from_millis(100));
    }
}

#[test]
fn a_fast_drag_leaves_an_unbroken_line_and_undo_takes_a_whole_stroke() {
    let saver = &mut empty("dead");
    stroke(saver, Tool::Draw, &[(0, 0), (7, 2), (7, 9)]);
    let drawn = ["OO......", "..OOOO..", "......OO", ".......O", ".......O"];
    shows(saver, drawn);
    stroke(saver, Tool::Erase, &[(3, 0), (3, 4)]);
    let cut = ["OO......", "..O.OO..", "......OO", ".......O", ".......O"];
    shows(saver, cut);
    replay(saver, [Edit::StartOver(Start::Empty)]);
    assert_eq!(kept(saver), [(Reason::Clear, 9)]);
    replay(saver, [Edit::Undo, Edit::Undo]);
    shows(saver, drawn);
    replay(saver, [Edit::Undo, Edit::Redo, Edit::Redo]);
    shows(saver, cut);
    stroke(saver, Tool::Draw, &[(0, 4)]);
    assert_eq!(saver.edit(Edit::Redo), Err("There is nothing to redo.".into()));
}

#[test]
fn a_stamp_turns_flips_and_wraps_but_is_never_cut() {
    let saver = &mut empty("wrap");
    let at = |x, y| Edit::Press(Tool::Draw, Point::new(x, y));
    replay(saver, [hold("bo$2bo$3o!"), Edit::Rotate, at(3, 2), Edit::Flip, at(7, 2)]);
    shows(saver, ["........", "O.O.....", "O.O.O.O.", "O.OO...O", "........"]);
    assert!(saver.edit(hold("9o!")).unwrap_err().contains("9x1"));

    let saver = &mut empty("dead");
    replay(saver, [hold("3o!")]);
    assert!(saver.edit(at(7, 2)).unwrap_err().contains("over the edge"));
    assert_eq!(saver.world().stats().population, 0);
}

#[test]
fn a_selection_across_the_seams_is_copied_and_deleted_whole() {
    let saver = &mut empty("wrap");
    replay(saver, [hold("bo$2bo$3o!"), Edit::Press(Tool::Draw, Point::new(16, -5)), Edit::Cancel]);
    stroke(saver, Tool::Draw, &[(4, 2)]);
    stroke(saver, Tool::Select, &[(1, 1), (-2, -1)]);
    assert_eq!(saver.selected_cells().unwrap(), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    replay(saver, [Edit::Delete]);
    shows(saver, ["........", "........", "....O...", "........", "........"]);
}

#[test]
fn stepping_back_retraces_every_generation_with_its_launches_and_strokes() {
    for edges in ["wrap", "infinite"] {
        let saver =
            &mut start(&format!("life = {{ start = 'empty', edges = '{edges}' }}"), 100, 70);
        let mut boards = Vec::new();
        for generation in 0..200 {
            if generation == 150 {
                stroke(saver, Tool::Draw, &[(5, 5), (40, 5)]);
            }
            boards.push(board(saver));
            saver.handle(Event::StepForward);
        }
        assert!(saver.world().stats().launches > 0);
        while let Some(earlier) = boards.pop() {
            replay(saver, [Edit::StepBack]);
            assert_eq!(board(saver), earlier);
        }
        assert!(saver.edit(Edit::StepBack).unwrap_err().contains("No earlier"));
    }
}

#[test]
fn the_way_back_is_bounded_and_once_full_takes_no_more_memory() {
    // A rule with no census, since a census would allocate.
    let saver = &mut start("life.speed = 200\nlife.rule = 'star-wars'", 60, 40);
    wait(saver, 15);
    let before = board(saver);
    saver.handle(Event::StepForward);
    assert_eq!(
        allocation_counter::measure(|| {
            for _ in 0..200 {
                saver.handle(Event::StepForward);
            }
        })
        .count_total,
        0
    );
    replay(saver, (0..201).map(|_| Edit::StepBack));
    assert_eq!(board(saver), before);
    let further = (0..).take_while(|_| saver.edit(Edit::StepBack).is_ok()).count();
    assert!((1_700..2_048).contains(&further), "{further}");
}

#[test]
fn gliders_leave_a_drawn_board_alone_until_the_user_has_gone() {
    let saver = &mut start("", 100, 70);
    replay(saver, [Edit::StartOver(Start::Empty)]);
    stroke(saver, Tool::Draw, &[(5, 5), (7, 5)]);
    saver.handle(Event::TogglePause);
    wait(saver, 100);
    saver.handle(Event::Touched);
    wait(saver, 100);
    assert_eq!((saver.world().stats().population, saver.world().stats().launches), (3, 0));
    wait(saver, 30);
    assert!(saver.world().stats().launches > 0);
}

#[test]
fn each_new_soup_is_another() {
    let saver = &mut start("", 40, 30);
    let soups = [(); 2].map(|()| {
        replay(saver, [Edit::StartOver(Start::Soup)]);
        board(saver)
    });
    assert!(soups[0] != soups[1]);
    assert!(saver.world().stats().population > 200);
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_and_stops_the_drift() {
    let saver = &mut start("", 100, 70);
    let pointer = [123.0, 321.0];
    wait(saver, 2);
    let under = saver.views().projection(0).cell_at(pointer);
    saver.handle(Event::MoveCamera(0, CameraMove::Zoom(5.0, pointer)));
    wait(saver, 60);
    assert_eq!(
        (saver.views().projection(0).cell_at(pointer), saver.views().projection(0).scale),
        (under, 30.0)
    );
    saver.handle(Event::MoveCamera(0, CameraMove::Pan([60.0, -30.0])));
    assert_eq!(saver.views().projection(0).cell_at(pointer), under + Point::new(-2, 1));
    saver.handle(Event::MoveCamera(0, CameraMove::Fit(0.0)));
    assert_eq!(saver.views().projection(0).cell_at([599.0, 419.0]), Point::new(99, 69));
}

#[test]
fn a_board_is_kept_before_it_is_drawn_on_and_the_drawing_before_the_gliders_come() {
    let saver = &mut start("life.rule = 'B/S012345678'", 40, 30);
    let population = saver.world().stats().population;
    stroke(saver, Tool::Draw, &[(0, 0), (39, 0)]);
    stroke(saver, Tool::Draw, &[(0, 1), (39, 1)]);
    let drawn = saver.world().stats().population;
    assert_eq!(kept(saver), [(Reason::Edit, population)]);
    wait(saver, 121);
    assert_eq!(kept(saver), [(Reason::Drawing, drawn)]);
}

#[test]
fn deleting_most_of_a_drawing_keeps_it_and_so_does_redoing_a_clear() {
    let saver = &mut empty("dead");
    stroke(saver, Tool::Draw, &[(0, 0), (7, 0)]);
    replay(saver, [Edit::SelectAll, Edit::Delete, Edit::Undo]);
    assert_eq!(kept(saver), [(Reason::Clear, 8)]);
    replay(saver, [Edit::StartOver(Start::Empty), Edit::Undo, Edit::Redo]);
    assert_eq!(kept(saver), [(Reason::Clear, 8), (Reason::Undo, 8)]);
}
