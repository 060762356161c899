//! File formats for 3D patterns.

pub mod matrix;
pub mod rle3;
#[cfg(test)]
mod tests;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Rle3 { is_cut_short: bool },
    Matrix(matrix::Spelling),
}
