use rand::RngExt;

use super::dive::{MOST_LEVELS, TILING_SCALE, around};
use super::metapixel::{BEAT, HALF_LIT, PERIOD, TILE, TILE_SIZE, WINDOW, tile_of};
use super::patch::live_cells;
use super::*;
use crate::automata::engine::{Cells, Universe};
use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::world::random::{self, Rng};

const REACH: [f64; 2] = [960.0, 540.0];
const PACE: Pace = Pace { board_speed: 15.0, camera: 1.0 };

/// A board and a dive into it, kept in step as a display keeps them.
struct Run {
    board: Universe,
    dive: Dive,
    pilot: Pilot,
}

impl Run {
    fn new(direction: Direction, seed: u64) -> Self {
        let size = Size::new(96, 64);
        let mut board = Universe::new(Topology::TORUS, size, &Rule::default(), 0);
        let mut rng = random::rng(seed, 0);
        for cell in Rect::from(size).points() {
            board.set(cell, rng.random_bool(0.35).into());
        }
        let mut pilot = Pilot::new(direction, seed, 0);
        let dive = match direction {
            Direction::Down => Dive::over(&board, [48.0, 32.0], 12.0),
            Direction::Up => pilot.start_adrift(PACE),
        };
        let mut run = Self { board, dive, pilot };
        run.advance(0.0);
        run
    }

    fn advance(&mut self, generations: f64) {
        for _ in 0..self.dive.advance(generations) {
            self.board.step();
        }
        self.dive.settle(&self.board, REACH);
    }

    fn fly(&mut self, seconds: f64) {
        let speed = self.pilot.fly(&mut self.dive, &self.board, PACE, seconds);
        let generations = self.dive.generations_in(seconds, speed);
        self.pilot.pass(&self.dive, generations);
        self.pilot.clear_way_up(&mut self.dive, PACE);
        self.advance(generations);
    }

    /// Goes down a level at a random time, near a random corner of a tile.
    fn sink(&mut self, rng: &mut Rng) {
        self.dive.fraction = rng.random();
        self.dive.scale = TILING_SCALE;
        self.advance(0.0);
        self.dive.place = [(); 2].map(|()| rng.random_range(-150.0..250.0));
        self.advance(0.0);
    }

    /// The live cells of the deepest level in an area.
    fn cells(&self, area: Rect) -> Vec<Point> {
        let LevelState { tiling, generation } = self.dive.level(0).unwrap();
        let is_alive = live_cells(Excerpt::default().seek(&tiling, area, generation), area);
        area.points().filter(|&it| is_alive(it)).collect()
    }

    fn go_to_generation(&mut self, generation: u32) {
        let now = self.dive.level(0).unwrap().generation;
        self.advance(f64::from((generation + PERIOD - now) % PERIOD));
    }

    fn assert_obeys_life(&mut self, area: Rect) {
        let before: rustc_hash::FxHashSet<Point> = self.cells(area.grown(1)).into_iter().collect();
        let lives = |cell: &Point| {
            let total = around(*cell, [1, 1]).points().filter(|it| before.contains(it)).count();
            total == 3 || total == 4 && before.contains(cell)
        };
        let expected: Vec<Point> = area.points().filter(lives).collect();
        assert!(!expected.is_empty());
        self.advance(1.0);
        assert!(self.cells(area) == expected, "{:?}", self.dive.bookmark());
    }
}

#[test]
fn a_window_at_any_level_and_time_obeys_life() {
    for seed in 0..8 {
        let mut run = Run::new(Direction::Down, seed);
        let mut rng = random::rng(seed, 1);
        for _ in 0..6 {
            run.sink(&mut rng);
            // The cells on either side of a keyframe, or of a period's end, have separate sources.
            let keyframe = BEAT * rng.random_range(1..PERIOD / BEAT);
            for generation in [rng.random_range(1..PERIOD), keyframe, PERIOD] {
                run.go_to_generation(generation);
                run.assert_obeys_life(around(run.dive.focus(0), [200, 200]));
            }
        }
    }
}

#[test]
fn tiles_of_every_kind_fit_together_at_every_keyframe() {
    let mut run = Run::new(Direction::Down, 1);
    run.sink(&mut random::rng(1, 1));
    let mut rng = random::rng(1, 2);
    for keyframe in 1..=PERIOD / BEAT {
        run.go_to_generation(keyframe * BEAT);
        let corner = Point::new(rng.random_range(-20..20), rng.random_range(-12..12)).times(TILE);
        let area = Rect::new(corner, TILE_SIZE).grown(64);
        let mut excerpt = Excerpt::default();
        let LevelState { tiling, generation } = run.dive.level(0).unwrap();
        let mut stepped = excerpt.seek(&tiling, area, generation).clone();
        stepped.step();
        run.advance(1.0);
        let LevelState { tiling, generation } = run.dive.level(0).unwrap();
        let looked_up = excerpt.seek(&tiling, area, generation);
        for corner in crate::automata::engine::block_corners(area.grown(-64)) {
            assert!(stepped.block(0, corner) == looked_up.block(0, corner), "{keyframe}");
        }
    }
}

#[test]
fn each_tile_shows_its_cell_of_the_level_above() {
    let mut rng = random::rng(7, 0);
    let mut run = Run::new(Direction::Down, 7);
    let mut seen = [0; 2];
    for _ in 0..5 {
        run.sink(&mut rng);
        let origin = run.dive.level(0).unwrap().tiling.origin;
        let parents = around(origin + tile_of(run.dive.focus(0)), [8, 8]);
        // A window shows the last generation until it is wiped, and then the present one.
        run.go_to_generation(PERIOD);
        let above = |run: &Run| match run.dive.level(1) {
            Some(it) => {
                live_cells(Excerpt::default().seek(&it.tiling, parents, it.generation), parents)
            }
            None => live_cells(&run.board, parents),
        };
        let was_alive = above(&run);
        run.go_to_generation(2_000);
        let is_alive = above(&run);
        for (generation, expected) in [(2_001, &was_alive), (9_000, &is_alive)] {
            run.go_to_generation(generation);
            for cell in parents.points() {
                let middle = (cell - origin).times(TILE) + WINDOW.centre();
                let is_lit = !run.cells(around(middle, [30, 30])).is_empty();
                assert_eq!(is_lit, expected(cell), "{cell:?} at {generation}");
                seen[usize::from(is_lit)] += 1;
            }
        }
    }
    assert!(seen[1] > 100, "{seen:?}");
}

#[test]
fn going_down_and_up_again_leaves_the_camera_where_it_was() {
    let mut run = Run::new(Direction::Down, 2);
    run.dive.fraction = 0.3;
    for factor in [2.0, 0.5] {
        for _ in 0..200 {
            run.dive.zoom(factor, [0.0; 2]);
            run.advance(0.0);
        }
    }
    assert_eq!((run.dive.depth(), run.dive.place, run.dive.scale), (0, [48.0, 32.0], 12.0));
    assert!((run.dive.fraction - 0.3).abs() < 1e-12);
}

#[test]
fn the_pilot_passes_a_window_as_it_is_lit_and_ends_among_moving_cells() {
    let mut spots = rustc_hash::FxHashSet::default();
    for seed in 0..4 {
        let mut run = Run::new(Direction::Down, seed);
        for depth in 1..=5 {
            while run.dive.depth() < depth || !run.dive.shows_windows() {
                run.fly(0.1);
            }
            let LevelState { tiling, generation } = run.dive.level(0).unwrap();
            assert!(generation.abs_diff(HALF_LIT) < 1_000, "{generation}");
            let cell = tiling.origin + tile_of(run.dive.focus(0));
            assert!(tiling.parents.class(cell).is_newborn(), "seed {seed}, depth {depth}");
            while run.dive.scale < 8.0 {
                run.fly(0.1);
            }
            let near = around(run.dive.focus(0), [50, 30]);
            let before = run.cells(near);
            run.advance(2.0);
            assert_ne!(run.cells(near), before);
            let Point { x, y } = run.dive.focus(0);
            spots.insert([x, y].map(|it| it.rem_euclid(TILE) / 100));
        }
    }
    assert!(spots.len() >= 14, "{spots:?}");
}

#[test]
fn after_hours_in_either_direction_the_levels_are_few_and_the_cells_are_true() {
    for (direction, sign) in [(Direction::Down, 1), (Direction::Up, -1)] {
        let mut run = Run::new(direction, 3);
        let hours = if std::env::var_os("DUSKLIFE_TEST_LONG").is_some() { 72 } else { 2 };
        for _ in 0..hours * 3_600 * 4 {
            run.fly(0.25);
            assert!(run.dive.levels.len() <= MOST_LEVELS);
        }
        assert!(sign * run.dive.depth() >= 50 * hours, "{}", run.dive.depth());
        run.assert_obeys_life(around(run.dive.focus(0), [1_100, 1_100]));
    }
}

#[test]
fn a_level_that_is_invented_above_changes_nothing_on_the_screen() {
    let mut run = Run::new(Direction::Up, 4);
    for _ in 0..12 {
        let area = around(run.dive.focus(0), [300, 200]);
        let before = run.cells(area);
        while run.dive.lacks_parent() {
            run.pilot.clear_way_up(&mut run.dive, PACE);
        }
        run.advance(0.0);
        assert!(!before.is_empty());
        assert_eq!(run.cells(area), before);
        run.dive.zoom(1.0 / TILE as f64, [0.0; 2]);
        run.advance(0.0);
    }
    assert_eq!(run.dive.depth(), -12);
}

#[test]
fn a_bookmark_resumes_with_the_same_cells_and_a_wrong_one_is_refused() {
    for direction in [Direction::Down, Direction::Up] {
        let mut run = Run::new(direction, 5);
        for _ in 0..600 {
            run.fly(0.25);
        }
        let area = around(run.dive.focus(0), [1_500, 1_500]);
        let before = run.cells(area);
        let text = toml::to_string(&run.dive.bookmark()).unwrap();
        run.dive = Dive::resume(&toml::from_str(&text).unwrap(), &run.board).unwrap();
        run.advance(0.0);
        assert!(run.cells(area) == before);
        for (key, wrong) in [
            ("scale", "nan"),
            ("scale", "1e300"),
            ("scale", "0.0"),
            ("fraction", "-1.0"),
            ("place", "[inf, 0.0]"),
            ("root", "'012'"),
            ("root_depth", "9223372036854775807"),
            ("levels", "[[0, 0, -1], [0, 0, 0], [0, 0, 0]]"),
            ("levels", "[[9223372036854775807, 0, 0], [0, 0, 0], [0, 0, 0]]"),
        ] {
            let mut table: toml::Table = text.parse().unwrap();
            table.extend(format!("{key} = {wrong}").parse::<toml::Table>().unwrap());
            assert!(Dive::resume(&table.try_into().unwrap(), &run.board).is_none(), "{key}");
        }
    }
}
