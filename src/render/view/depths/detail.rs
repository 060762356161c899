//! The cells of a level while they are too small for dots.

use super::super::Stage;
use super::super::backdrop::Backdrop;
use super::crossfade::Crossfade;
use super::density::{Density, GREATEST_HEIGHT};
use super::inking::{Inking, Job};
use super::lens::Lens;
use super::softening::Softening;
use super::strobe::Strobe;
use crate::base::geometry::Point;
use crate::render::frame::{Detail, FlashLimits, Planes};
use crate::world::depths::Tiling;
use crate::world::depths::atlas::Atlas;

/// The frames over which the painter gets ready.
const PREPARING_FRAMES: u32 = 24;

#[derive(Default)]
pub struct DetailPainter {
    pub strobe: Strobe,
    /// The speed of the zoom that the flash guard reckons with, as a share of the picture a second.
    pub growth: f32,
    density: Density,
    softening: Softening,
    inking: Inking,
    prepared_for: u32,
}

impl DetailPainter {
    /// Does a little of what the first picture would otherwise have to do at once: touching fresh
    /// memory, and weighing the atlas.
    pub fn prepare(&mut self, atlas: &Atlas, lens: Lens) {
        if self.prepared_for == PREPARING_FRAMES {
            return;
        }
        self.prepared_for += 1;
        let share = f64::from(self.prepared_for) / f64::from(PREPARING_FRAMES);
        let count = (share * lens.screen.area() as f64 / lens.unit.powi(2)) as usize;
        for texels in [&mut self.density.texels, &mut self.inking.detail.texels] {
            texels.resize(count.max(texels.len()), [0; 4]);
        }
        self.density.weights.weigh_up_to(atlas, (share * f64::from(GREATEST_HEIGHT)) as u32);
    }

    /// Paints a level, and adds its glow to the backdrop. `parents` are the dots of the level above.
    pub fn paint(
        &mut self,
        (tiling, lens): (&Tiling, Lens),
        parents: Planes,
        (stage, limits): (&Stage, FlashLimits),
        backdrop: &mut Backdrop,
    ) -> &Detail {
        let crossfade = Crossfade(lens.octave());
        let palette = &stage.fader.palette;
        let exposure = self.strobe.exposure();
        let height = (-lens.octave()).ceil().clamp(0.0, GREATEST_HEIGHT as f32) as u32;
        self.density.update(tiling, exposure, lens.visible(), height);
        let is_soft = self.softening.prepare(&self.density, tiling, exposure, lens, self.growth);
        let inks = crossfade.inks(palette, limits.warmest as u8);
        let streams = |tile| {
            crossfade.streams(palette, tone_of(tiling.origin + tile, parents, limits), &inks)
        };
        let job = Job {
            density: &self.density,
            lens,
            inks,
            streams: &streams,
            opacity: crossfade.detail() * limits.cells * stage.opacity().sqrt(),
            brightness: limits.brightness,
            glow: crossfade.detail_glow(),
            palette,
        };
        self.inking.paint(&job, is_soft.then_some(&mut self.softening), backdrop);
        backdrop.bloom.blur();
        &self.inking.detail
    }
}

/// The warmth and the shade of a cell's dot.
fn tone_of(cell: Point, planes: Planes, limits: FlashLimits) -> [u8; 2] {
    let Some(dot) = planes.viewport.images(cell, None).next() else { return [0; 2] };
    [planes.warmth[dot].min(limits.warmest as u8), planes.shade.map_or(0, |shade| shade[dot])]
}
