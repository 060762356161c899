//! A pixel buffer in memory that is shared with the X server or the Wayland compositor.

use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};

use anyhow::{Context, Result};
use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};

use crate::base::geometry::{Rect, Size};
use crate::platform::Draw;
use crate::render::raster::{BareSky, Order, Target};

pub struct SharedPixels {
    pub size: Size,
    file: File,
    map: MmapMut,
    bare: BareSky,
}

impl SharedPixels {
    /// Allocates black pixels.
    pub fn new(size: Size) -> Result<Self> {
        let mapped = || {
            let file = File::from(memfd_create("dusklife", MemfdFlags::CLOEXEC)?);
            file.set_len(4 * size.area() as u64)?;
            // SAFETY: the file has no name, and the one process that is given it only reads it.
            unsafe { MmapMut::map_mut(&file) }.map(|map| (file, map))
        };
        let (file, map) =
            mapped().with_context(|| format!("there is no memory for {size} pixels"))?;
        Ok(Self { size, file, map, bare: BareSky::default() })
    }

    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    pub fn draw(&mut self, draw: Draw, damage: &mut Vec<Rect>) {
        let pixels = self.map.as_chunks_mut().0;
        let stride = self.size.width as usize;
        draw(&mut Target { pixels, stride, order: Order::Bgra, bare: &mut self.bare }, damage);
    }
}
