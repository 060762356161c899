//! Golly's grid suffix: the `T100,80` of `B3/S23:T100,80`.

use std::fmt;

use crate::base::geometry::{Edges, Size};
use crate::base::limits;

/// A finite board named by a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub edges: Edges,
    pub size: Size,
}

impl Grid {
    /// Parses a suffix. `None` is the infinite plane, which Golly spells with sides of 0.
    pub fn parse(suffix: &str) -> Result<Option<Self>, String> {
        let suffix: String = suffix.to_ascii_uppercase().split_whitespace().collect();
        let refuse = |grid| Err(format!("its grid is {grid}; only :Tw,h and :Pw,h are supported"));
        let misspelt = || "write the grid as :T100,80 (torus) or :P100,80 (dead edges)".to_owned();
        let edges = match suffix.chars().next() {
            Some('T') => Edges::Wrap,
            Some('P') => Edges::Dead,
            Some('K') => return refuse("a Klein bottle"),
            Some('C') => return refuse("a cross-surface"),
            Some('S') => return refuse("a sphere"),
            _ => return Err(misspelt()),
        };
        let sides = &suffix[1..];
        if sides.contains(['+', '-']) {
            return refuse("a torus with a shift");
        }
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        match (width.parse(), height.parse()) {
            (Ok(0), Ok(0)) => Ok(None),
            (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => refuse("infinite in one direction only"),
            (Ok(width), Ok(height)) => {
                Ok(Some(Self { edges, size: limits::board(Size::new(width, height))? }))
            }
            _ => Err(misspelt()),
        }
    }

    /// The size, if the edges wrap.
    pub fn torus(self) -> Option<Size> {
        (self.edges == Edges::Wrap).then_some(self.size)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letter = if self.edges == Edges::Wrap { 'T' } else { 'P' };
        write!(formatter, "{letter}{},{}", self.size.width, self.size.height)
    }
}
