//! Sizes and coordinates of a volume (a 3D board), and a size that may be either 2D or 3D.

use std::fmt;
use std::str::FromStr;

use super::geometry::Size;

/// A cell's x, y and z. In a volume they count from 0.
pub type Place = [i32; 3];

/// Width, height and depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent(pub [u32; 3]);

impl Extent {
    pub fn cells(self) -> usize {
        self.0.iter().fold(1, |cells: usize, &side| cells.saturating_mul(side as usize))
    }

    pub fn longest(self) -> u32 {
        self.0.into_iter().fold(0, u32::max)
    }

    pub fn middle(self) -> Place {
        self.0.map(|side| (side / 2) as i32)
    }

    pub fn contains(self, place: Place) -> bool {
        (0..3).all(|axis| (0..self.0[axis] as i32).contains(&place[axis]))
    }

    /// Every cell, with x changing fastest.
    pub fn places(self) -> impl Iterator<Item = Place> {
        let [width, height, depth] = self.0.map(|side| side as i32);
        (0..depth)
            .flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])))
    }

    /// A cell's position in the order of [`Self::places`].
    pub fn index(self, [x, y, z]: Place) -> usize {
        (z as usize * self.0[1] as usize + y as usize) * self.0[0] as usize + x as usize
    }
}

pub fn sum(first: Place, second: Place) -> Place {
    [0, 1, 2].map(|axis| first[axis] + second[axis])
}

pub fn difference(first: Place, second: Place) -> Place {
    sum(first, second.map(|it| -it))
}

impl fmt::Display for Extent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [width, height, depth] = self.0;
        write!(formatter, "{width}x{height}x{depth}")
    }
}

impl FromStr for Extent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides =
            text.split(['x', 'X', '×']).map(|side| side.trim().parse().ok().filter(|&it| it > 0));
        let sides = sides.collect::<Option<Vec<u32>>>().and_then(|sides| sides.try_into().ok());
        sides.map(Self).ok_or_else(|| "write three sides of at least 1, such as 40x40x40".into())
    }
}

/// The value of `--size`: a flat board's two sides, or a volume's three.
#[derive(Clone, Copy, Debug)]
pub enum Sides {
    Two(Size),
    Three(Extent),
}

impl FromStr for Sides {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self::Three).or_else(|_| text.parse().map(Self::Two))
    }
}

impl Sides {
    pub fn flat(self) -> Result<Size, String> {
        match self {
            Self::Two(size) => Ok(size),
            Self::Three(extent) => Err(format!(
                "{extent} is the size of a volume, which takes a 3D rule such as 4555 or a 3D pattern"
            )),
        }
    }

    pub fn extent(self) -> Result<Extent, String> {
        match self {
            Self::Two(size) => {
                Err(format!("a volume has a depth too; write {size}x{}", size.height))
            }
            Self::Three(extent) => Ok(extent),
        }
    }
}
