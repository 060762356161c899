//! A `CALayer` that shows software-rendered pixels from memory shared with the window server.

use std::ptr::null_mut;

use anyhow::{Context, Result, ensure};
use objc2::rc::Retained;
use objc2_app_kit::NSView;
use objc2_core_foundation::{CFDictionary, CFNumber, CFRetained, CFType};
use objc2_core_graphics::{CGColor, CGColorSpace, kCGColorSpaceSRGB};
use objc2_io_surface::{
    IOSurfaceLockOptions, IOSurfaceRef, kIOSurfaceBytesPerElement, kIOSurfaceBytesPerRow,
    kIOSurfaceColorSpace, kIOSurfaceHeight, kIOSurfacePixelFormat, kIOSurfaceWidth,
};
use objc2_quartz_core::{CALayer, CATransaction};

use crate::base::geometry::Size;
use crate::platform::Draw;
use crate::render::raster::{BareSky, Order, Target};

/// One buffer is on screen, the window server may still be reading another, and we draw in a third.
const MOST_BUFFERS: usize = 3;

pub struct LayerSurface {
    layer: Retained<CALayer>,
    /// The last buffer in the list is the one on screen.
    buffers: Vec<Buffer>,
}

struct Buffer {
    size: Size,
    memory: CFRetained<IOSurfaceRef>,
    bare: BareSky,
}

impl Buffer {
    fn new(size: Size) -> Result<Self> {
        // SAFETY: the keys are the frameworks' constants, each with a value of the right type.
        let memory = unsafe {
            let row = IOSurfaceRef::align_property(kIOSurfaceBytesPerRow, 4 * size.width as usize);
            let keys = [
                kIOSurfaceWidth,
                kIOSurfaceHeight,
                kIOSurfaceBytesPerRow,
                kIOSurfaceBytesPerElement,
                kIOSurfacePixelFormat,
            ];
            let values = [size.width, size.height, row as u32, 4, u32::from_be_bytes(*b"BGRA")]
                .map(|it| CFNumber::new_i32(it as i32));
            let properties = CFDictionary::from_slices(&keys, &values.each_ref().map(|it| &**it));
            let memory = IOSurfaceRef::new(properties.as_opaque())
                .with_context(|| format!("there is no memory for {size} pixels"))?;
            if let Some(srgb) =
                CGColorSpace::with_name(Some(kCGColorSpaceSRGB)).and_then(|it| it.property_list())
            {
                memory.set_value(kIOSurfaceColorSpace, &srgb);
            }
            memory
        };
        Ok(Self { size, memory, bare: BareSky::default() })
    }

    fn draw(&mut self, draw: Draw) -> Result<()> {
        let stride = self.memory.bytes_per_row() / 4;
        let options = IOSurfaceLockOptions::empty();
        // SAFETY: while the surface is locked its rows are ours, and there are `size.height`.
        unsafe {
            ensure!(self.memory.lock(options, null_mut()) == 0, "cannot lock the picture's memory");
            let start = self.memory.base_address().as_ptr().cast();
            let pixels = std::slice::from_raw_parts_mut(start, stride * self.size.height as usize);
            draw(
                &mut Target { pixels, stride, order: Order::Bgra, bare: &mut self.bare },
                &mut Vec::new(),
            );
            self.memory.unlock(options, null_mut());
        }
        Ok(())
    }
}

impl LayerSurface {
    /// Makes `view` layer-hosting, so that AppKit sizes our layer and leaves its contents alone.
    pub fn fill(view: &NSView) -> Self {
        let layer = CALayer::new();
        layer.setOpaque(true);
        layer.setBackgroundColor(Some(&CGColor::new_generic_gray(0.0, 1.0)));
        view.setLayer(Some(&layer));
        view.setWantsLayer(true);
        Self { layer, buffers: Vec::new() }
    }

    /// Returns `false` if the system is still reading all the buffers.
    pub fn paint(&mut self, size: Size, draw: Draw) -> Result<bool> {
        self.buffers.retain(|it| it.size == size);
        let earlier = &self.buffers[..self.buffers.len().saturating_sub(1)];
        let mut buffer = match earlier.iter().position(|it| !it.memory.is_in_use()) {
            Some(free) => self.buffers.remove(free),
            None if self.buffers.len() < MOST_BUFFERS => Buffer::new(size)?,
            None => return Ok(false),
        };
        buffer.draw(draw)?;
        self.show(Some(&buffer.memory));
        self.buffers.push(buffer);
        Ok(true)
    }

    /// Turns the layer black, and frees the buffers.
    #[cfg(feature = "saver-bundle")]
    pub fn clear(&mut self) {
        self.show(None);
        self.buffers.clear();
    }

    fn show(&self, memory: Option<&IOSurfaceRef>) {
        CATransaction::begin();
        // Disable implicit animations, which would fade each picture into the next.
        CATransaction::setDisableActions(true);
        // SAFETY: an IOSurface is among the contents that a layer takes.
        unsafe { self.layer.setContents(memory.map(|it| AsRef::<CFType>::as_ref(it).as_ref())) };
        CATransaction::commit();
    }
}
