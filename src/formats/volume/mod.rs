//! The formats of volumes.

pub mod matrix;
pub mod rle3;
#[cfg(test)]
mod tests;
