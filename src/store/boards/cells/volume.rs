//! The TOML table that holds a volume (a 3D board) in a saved board's file.

use anyhow::{Error, Result};
use serde::{Deserialize, Serialize};

use super::cache;
use crate::base::limits;
use crate::formats::volume::rle3;
use crate::world::volume::{VolumeSnapshot, VolumeState};

#[derive(Serialize, Deserialize)]
pub struct VolumeTable {
    /// The config's `volume_size`, which only format 1 stores here.
    pub configured_size: Option<u32>,
    /// The current generation as RLE3. `earlier` holds the preceding ones in the same format.
    cells: String,
    #[serde(default, deserialize_with = "cache")]
    earlier: Vec<String>,
    #[serde(default, deserialize_with = "cache")]
    launcher: VolumeState,
}

impl VolumeTable {
    pub fn new(snapshot: &VolumeSnapshot) -> Self {
        let mut launcher = snapshot.state;
        launcher.launches = launcher.launches.min(limits::GENERATION);
        let earlier = snapshot.earlier().map(|it| rle3::write(&it)).collect();
        Self { configured_size: None, cells: rle3::write(&snapshot.volume), earlier, launcher }
    }

    pub fn read(&self) -> Result<VolumeSnapshot> {
        let volume = rle3::read(&self.cells, None)?;
        limits::shown_volume(volume.extent()).map_err(Error::msg)?;
        let fitting =
            |text: &String| rle3::read(text, None).ok().filter(|it| it.extent() == volume.extent());
        let earlier: Vec<_> = self.earlier.iter().take(8).map_while(fitting).collect();
        let mut launcher = self.launcher;
        launcher.launches = launcher.launches.min(limits::GENERATION);
        Ok(VolumeSnapshot::new(volume, launcher, &earlier))
    }
}
