//! The input to a view: the appearance that the user chose, and the current state of the world.

use crate::automata::engine::Cells;
use crate::render::camera::CloseUp;
use crate::render::clock::ClockInput;
use crate::render::lattice::Lattice;
use crate::render::theme::{Shading, Theme};
use crate::world::Content;
use crate::world::depths::Dive;

/// How a flat board is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Perspective {
    Flat,
    /// As a plain that is flown over.
    Horizon,
    /// As a stack of its recent generations.
    Tower,
    /// From above, by a camera that sinks into its cells for ever.
    Depths,
}

/// The user's settings for how a view looks.
#[derive(Clone, Debug, PartialEq)]
pub struct Appearance {
    /// The chosen theme, followed by the other themes in the rotation.
    pub themes: Vec<Theme>,
    pub sky_follows_time: bool,
    pub view: Perspective,
    pub reduced_motion: bool,
    /// Whether Lenia's creatures swim in water.
    pub has_water: bool,
}

/// A dive into the board.
#[derive(Clone, Copy)]
pub struct Descent<'a> {
    pub dive: &'a Dive,
    /// Generations a second on its deepest level.
    pub speed: f64,
    /// The share by which the camera enlarges or shrinks the picture in a second.
    pub growth: f64,
    /// The point that the zoom leaves in place, as an offset from the middle in the pixels of a scale.
    pub pivot: [f64; 2],
}

#[derive(Clone, Copy)]
pub struct ViewInput<'a> {
    pub content: Content<'a>,
    /// Whether the board's first cells were placed round its middle, so the view should stay there.
    pub is_centred: bool,
    /// Whether the first picture needs its warmth worked out, since few generations or none will follow.
    pub starts_warm: bool,
    pub seed: u64,
    pub look: &'a Appearance,
    /// The saved family (inherited colour) of each cell in reading order, or empty if none.
    pub families: &'a [u8],
    pub cell_size: f64,
    /// The speed of a 2D world, in generations a second.
    pub flat_speed: f64,
    /// How many seconds the view has drifted.
    pub drifted: f64,
    /// The progress from sunset at 0 to night at 1, if the light moves.
    pub evening: Option<f32>,
    /// The elapsed fraction of the time until the next generation.
    pub due: f64,
    /// The cells' opacity, which falls from 1 to 0 before the world is replaced.
    pub visibility: f32,
    /// The progress, from 0 to 1, of a new board's fade-in from the bottom of the screen.
    pub revealed: Option<f32>,
    pub close_up: Option<CloseUp>,
    pub descent: Option<Descent<'a>>,
    pub clock: Option<ClockInput<'a>>,
}

impl ViewInput<'_> {
    /// The view that is asked for, if the world is flat and no dive is on show instead.
    pub(super) fn flat_view(&self) -> Option<Perspective> {
        (self.content.universe().is_some() && self.descent.is_none()).then_some(self.look.view)
    }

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
