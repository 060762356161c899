//! The input to a view: the appearance that the user chose, and the current state of the world.

use crate::automata::engine::Cells;
use crate::render::camera::CloseUp;
use crate::render::clock::ClockInput;
use crate::render::lattice::Lattice;
use crate::render::theme::{Shading, Theme};
use crate::world::Content;

/// The settings that a view follows.
#[derive(Clone, Debug, PartialEq)]
pub struct Appearance {
    /// The chosen theme, then the others to rotate through.
    pub themes: Vec<Theme>,
    pub sky_follows_time: bool,
    /// Whether a flat world is seen as a tower of its generations.
    pub tower: bool,
}

#[derive(Clone, Copy)]
pub struct ViewInput<'a> {
    pub content: Content<'a>,
    /// Whether a board was started round its middle, which should then stay in the middle.
    pub is_centred: bool,
    pub look: &'a Appearance,
    /// The saved family of each cell in reading order. It is empty if none were saved.
    pub families: &'a [u8],
    pub cell_size: f64,
    /// Generations a second, in a flat view.
    pub flat_speed: f64,
    /// How many seconds the view has drifted.
    pub drifted: f64,
    /// The part of a generation that is due but not yet run.
    pub due: f64,
    /// The opacity, from 1 down to 0, while the cells fade out before another world.
    pub visibility: f32,
    /// While a new board is being revealed, the share of it that shows.
    pub revealed: Option<f32>,
    pub close_up: Option<CloseUp>,
    pub clock: Option<ClockInput<'a>>,
}

impl ViewInput<'_> {
    pub(super) fn shading(&self) -> Shading {
        let has_dying_states = self.content.universe().is_some_and(|it| it.layers() > 1);
        let has_families = self.look.themes.iter().any(|theme| theme.families.is_some());
        if has_dying_states {
            Shading::Dying
        } else if has_families && !self.content.capabilities().is_continuous {
            Shading::Lineage
        } else {
            Shading::Plain
        }
    }

    pub(super) fn lattice(&self) -> Lattice {
        self.content.universe().map_or(Lattice::Square, |it| Lattice::of(it.rule()))
    }
}
