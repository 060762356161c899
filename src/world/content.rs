//! A borrowed view of the cells of any kind of world, to draw, count or write.

use super::volume::VolumeSnapshot;
use crate::automata::engine::{Cells, Run, Universe};
use crate::automata::lenia::LeniaBoard;
use crate::automata::rule::Grid;
use crate::automata::{self, AnyRule, Capabilities};
use crate::base::geometry::{Rect, Size};
use crate::formats::lenia;
use crate::formats::pattern::rle;
use crate::formats::volume::rle3;

#[derive(Clone, Copy)]
pub enum Content<'a> {
    /// `focus` is the area that the view should zoom to fit, or `None` to use the cell size
    /// setting.
    Flat {
        universe: &'a Universe,
        focus: Option<Rect>,
    },
    Volume(&'a VolumeSnapshot),
    Lenia(&'a LeniaBoard),
}

impl<'a> Content<'a> {
    /// The cells of a flat world, or `None` for a volume or Lenia.
    pub fn universe(self) -> Option<&'a Universe> {
        match self {
            Self::Flat { universe, .. } => Some(universe),
            Self::Volume(_) | Self::Lenia(_) => None,
        }
    }

    pub fn capabilities(self) -> &'static Capabilities {
        match self {
            Self::Flat { .. } => &automata::rule::CAPABILITIES,
            Self::Volume(_) => &automata::volume::CAPABILITIES,
            Self::Lenia(_) => &automata::lenia::CAPABILITIES,
        }
    }

    pub fn generation(self) -> u64 {
        match self {
            Self::Flat { universe, .. } => universe.generation(),
            Self::Volume(snapshot) => snapshot.volume.generation,
            Self::Lenia(board) => board.generation,
        }
    }

    pub fn population(self) -> u64 {
        match self {
            Self::Flat { universe, .. } => universe.population(),
            Self::Volume(snapshot) => snapshot.volume.population(),
            Self::Lenia(board) => board.population(),
        }
    }

    pub fn rule(self) -> AnyRule {
        match self {
            Self::Flat { universe, .. } => AnyRule::Flat(universe.rule().clone()),
            Self::Volume(snapshot) => AnyRule::Volume(snapshot.volume.rule),
            Self::Lenia(board) => AnyRule::Lenia(board.rule.clone()),
        }
    }

    /// The size and edges, for a finite board of two dimensions.
    pub fn grid(self) -> Option<Grid> {
        match self {
            Self::Flat { universe, .. } => universe.grid(),
            Self::Volume(_) => None,
            Self::Lenia(board) => Some(board.grid()),
        }
    }

    pub fn torus(self) -> Option<Size> {
        self.grid()?.torus()
    }

    /// The whole of a 2D board, or the cells' bounding box on the plane. Empty for a volume.
    pub fn extent(self) -> Rect {
        match self {
            Self::Flat { universe, .. } => universe.extent(),
            Self::Volume(_) => Rect::default(),
            Self::Lenia(board) => board.values.size().into(),
        }
    }

    /// The area that a view should fit, or `None` for a board that fills the screen.
    pub fn focus(self) -> Option<Rect> {
        match self {
            Self::Flat { focus, .. } => focus,
            Self::Volume(_) => Some(Rect::default()),
            Self::Lenia(board) => {
                board.rule.grid.filter(|it| it.torus().is_none()).map(|it| it.size.into())
            }
        }
    }

    /// The size as text, such as `320x180`, or `None` on the infinite plane.
    pub fn sides(self) -> Option<String> {
        match self {
            Self::Volume(snapshot) => Some(snapshot.volume.extent().to_string()),
            Self::Flat { .. } | Self::Lenia(_) => self.grid().map(|grid| grid.size.to_string()),
        }
    }

    /// Visits the cells. A volume is projected onto its front face.
    pub fn each_run(self, visit: &mut dyn FnMut(Run)) {
        match self {
            Self::Flat { universe, .. } => universe.each_run(visit),
            Self::Volume(snapshot) => snapshot.volume.front_view().for_each(visit),
            Self::Lenia(board) => board.values.each_run(visit),
        }
    }

    /// The cells as the text of a pattern file, and that file's extension.
    pub fn to_file(self) -> (String, &'static str) {
        match self {
            Self::Flat { universe, .. } => (rle::write(universe), "rle"),
            Self::Volume(snapshot) => (rle3::write(&snapshot.volume), "rle3"),
            Self::Lenia(board) => (lenia::write(board), "rle"),
        }
    }
}
