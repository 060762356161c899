//! What a view is told: the look that the user chose, and the world of the moment.

use crate::automata::engine::Cells;
use crate::render::camera::{CloseUp, Subject};
use crate::render::clock::ClockInput;
use crate::render::lattice::Lattice;
use crate::render::panes::Panes;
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
    /// The saved family of each cell in reading order, or none.
    pub families: &'a [u8],
    pub cell_size: f64,
    /// Generations a second, in a flat view.
    pub flat_speed: f64,
    /// How many seconds the view has drifted.
    pub drifted: f64,
    /// The part of a generation that is due but not yet run.
    pub due: f64,
    /// From 1 down to 0 while the cells fade before another world.
    pub visibility: f32,
    /// While a new board is being revealed, the share of it that is.
    pub revealed: Option<f32>,
    pub close_up: Option<CloseUp>,
    pub clock: Option<ClockInput<'a>>,
}

impl ViewInput<'_> {
    pub(super) fn shading(&self) -> Shading {
        match self.content {
            Content::Flat { universe, .. } if universe.layers() > 1 => Shading::Dying,
            Content::Lenia(_) => Shading::Plain,
            _ if self.look.themes.iter().any(|theme| theme.families.is_some()) => Shading::Lineage,
            _ => Shading::Plain,
        }
    }

    pub(super) fn lattice(&self) -> Lattice {
        match self.content {
            Content::Flat { universe, .. } => Lattice::of(universe.rule()),
            _ => Lattice::Square,
        }
    }

    /// What the flat camera of one of the panes should show.
    pub(super) fn subject(&self, panes: &Panes, pane: usize) -> Subject {
        let cell_size = self.cell_size;
        if let Some(area) = self.content.focus() {
            return Subject::Area(area);
        }
        let size = self.content.extent().size();
        let wraps = self.content.torus().is_some();
        match self.content {
            Content::Lenia(board) => {
                let is_whole = board.rule.grid.is_some();
                Subject::Cover {
                    size,
                    wraps,
                    is_whole,
                    window: panes.area(),
                    pane: panes[pane].area(),
                }
            }
            _ => Subject::Board {
                size,
                wraps,
                is_centred: self.is_centred,
                cell_size,
                spread: panes.screenful(cell_size),
                part: panes.part(pane, cell_size),
            },
        }
    }
}
