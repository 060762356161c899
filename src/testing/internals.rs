//! The internals that the benchmarks and the fuzzer use. They are no part of the library's interface.

pub use super::{BuiltIn, naive_volume_step, preferences, readers, setup};
pub use crate::app::board::NoShelf;
pub use crate::app::saver::{Event, Saver};
pub use crate::app::settings::Library;
pub use crate::app::simulation::BoardSource;
pub use crate::automata::engine::{Bits, Cells, Run, Universe};
pub use crate::automata::lenia::{Stepper, Values};
pub use crate::automata::volume::{Volume, VolumeRule};
pub use crate::base::extent::Extent;
pub use crate::base::geometry::{Rect, Size, Topology};
pub use crate::base::simd::available as instruction_sets;
pub use crate::base::text::decode;
pub use crate::formats::pattern::rle::write as write_rle;
pub use crate::formats::pattern::{Pattern, Placement};
pub use crate::formats::pattern_file::PatternFile;
pub use crate::render::camera::Screen;
pub use crate::render::raster::{BareSky, Order, Raster, Target};
pub use crate::store::boards::Session;
pub use crate::world::World;
pub use crate::world::census::Census;
pub use crate::world::random::rng;

pub fn live_cells(board: &crate::Board) -> &Bits {
    board.alive()
}

pub fn step_with(board: &mut crate::Board, level: fearless_simd::Level) {
    board.step_with(level);
}
