//! Life in three dimensions, with 26 neighbours.

mod engine;
mod rule;
#[cfg(test)]
mod tests;

pub use engine::Volume;
pub use rule::{NAMED_VOLUME_RULES, VolumeRule};

use crate::automata::capabilities::{Capabilities, Feature};

pub const CAPABILITIES: Capabilities = Capabilities {
    name: "3D",
    pattern_clause: "this is a volume",
    is_3d: true,
    is_continuous: false,
    unsupported: &[
        (Feature::InfiniteEdges, "a volume cannot be infinite, so its edges wrap"),
        (Feature::CellSize, "a volume has no cell size; `volume_size` sets its side"),
        (
            Feature::Views,
            "the tower and the horizon are views of flat boards, so the volume is shown as it is",
        ),
        (Feature::Rain, "no ships rain in a volume; its launches are found by trials"),
        (Feature::Census, "there is no census of a volume, only of flat boards"),
    ],
    infinite_error: Some("a volume cannot be infinite; use --edges wrap or dead"),
};
