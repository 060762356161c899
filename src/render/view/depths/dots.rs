//! The dots of the two lowest levels, with their warmth and trails.

use super::super::flat::FlatCanvas;
use super::super::{AnyCanvas, Stage, ViewInput};
use super::crossfade::DOTS;
use super::lens::Lens;
use crate::base::geometry::{Point, Rect};
use crate::render::frame::Easing;
use crate::world::Content;
use crate::world::depths::metapixel::PERIOD;
use crate::world::depths::{Dive, Excerpt, LevelState};

/// The generations that are replayed to give a level its trails, and those eased at a time.
const REPLAY: u32 = 72;
const STRIDE: u32 = 4;
/// The octaves below [`DOTS`] at which a level's dots begin to gather their trails.
const WARMING_UP: f32 = 0.3;
/// The cells by which a [`FlatCanvas`] may cover more than it is asked to.
const OVERHANG: i64 = 96;

#[derive(Default)]
pub struct Dots {
    pub board: FlatCanvas,
    /// The deepest level and the one above it, where they are under the board and have dots.
    levels: [Option<Level>; 2],
}

impl Dots {
    /// The dots of the level that is `above` the deepest one by this many.
    pub fn of(&self, above: usize) -> &FlatCanvas {
        self.levels[above].as_ref().map_or(&self.board, |level| &level.cells)
    }

    /// `None` for a level that is too small for dots.
    pub fn of_mut(&mut self, above: usize, dive: &Dive) -> Option<&mut FlatCanvas> {
        match &mut self.levels[above] {
            Some(level) => Some(&mut level.cells),
            None => dive.level(above).is_none().then_some(&mut self.board),
        }
    }

    /// Brings the levels up to date that have a lens.
    pub fn follow(
        &mut self,
        dive: &Dive,
        lenses: [Option<Lens>; 2],
        stage: &mut Stage,
        input: ViewInput,
    ) {
        let mut known = std::mem::take(&mut self.levels);
        for (above, lens) in lenses.into_iter().enumerate() {
            let Some(lens) = lens else { continue };
            // The area stays as it is while the camera zooms, so that no trail is lost.
            let area = lens.visible().union(lens.at_octave(DOTS[0]).visible());
            match dive.level(above) {
                None => self.board.cover(area, input),
                Some(_) if lens.octave() < DOTS[0] - WARMING_UP => {}
                Some(state) => {
                    let identity = (dive.depth() - above as i64, state.tiling.origin);
                    let old =
                        known.iter_mut().find_map(|it| it.take_if(|it| it.identity == identity));
                    let level =
                        self.levels[above].insert(old.unwrap_or_else(|| Level::new(identity)));
                    level.follow(&state, area, stage, input);
                }
            }
        }
    }
}

struct Level {
    /// The level's depth, and the origin of its tiles.
    identity: (i64, Point),
    cells: FlatCanvas,
    excerpt: Excerpt,
    /// The period and the generation that `cells` shows.
    shown: Option<(u64, u32)>,
}

impl Level {
    fn new(identity: (i64, Point)) -> Self {
        Self { identity, cells: FlatCanvas::default(), excerpt: Excerpt::default(), shown: None }
    }

    /// The generation to go on from, unless the one on show is too long ago.
    fn last_seen(&self, LevelState { tiling, generation }: &LevelState) -> Option<u32> {
        let (period, shown) = self.shown?;
        match tiling.period - period {
            0 if generation - shown <= REPLAY => Some(shown),
            1 if generation + PERIOD - shown <= REPLAY => Some(0),
            _ => None,
        }
    }

    /// Covers `area`, and takes in the generations since the last call.
    fn follow(&mut self, state: &LevelState, area: Rect, stage: &mut Stage, input: ViewInput) {
        let last_seen = self.last_seen(state);
        let first = last_seen.unwrap_or(state.generation.saturating_sub(REPLAY));
        if last_seen.is_none() {
            self.cells.wipe();
        }
        for generation in first..=state.generation {
            let universe = self.excerpt.seek(&state.tiling, area.grown(OVERHANG), generation);
            let content = Content::Flat { universe, focus: Some(area) };
            let remaining = state.generation - generation;
            if generation == first {
                let input = ViewInput {
                    content,
                    families: &[],
                    revealed: None,
                    starts_warm: false,
                    ..input
                };
                self.cells.cover(area, input);
            } else if last_seen.is_some() {
                self.cells.observe(content, &stage.fader.palette, remaining);
            } else {
                self.cells.observe(content, &stage.fader.palette, remaining % STRIDE);
            }
            if last_seen.is_none() && remaining.is_multiple_of(STRIDE) {
                let easing = Easing { seconds: 1.0, generations: STRIDE as f32, speed: 4.0 };
                self.cells.ease(stage, easing, input, false);
            }
        }
        self.shown = Some((state.tiling.period, state.generation));
    }
}
