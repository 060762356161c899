//! The bridge to egui: its input, its font and its drawing.

pub mod keys;
mod painter;

use anyhow::Result;
use egui::epaint::ClippedShape;
use egui::{
    Context, Event, FontData, FontDefinitions, FontFamily, FullOutput, OutputCommand, Pos2,
    RawInput, Rect, TexturesDelta, Vec2,
};
use painter::Painter;

use crate::render::theme::FONT;
use crate::store::clock::Instant;

pub struct Toolkit {
    pub context: Context,
    /// The start of egui's time. macroquad's own time jumps when the system clock is set.
    started_at: Instant,
    /// Made when first needed, since a screensaver usually shows no controls.
    painter: Option<Painter>,
    /// The shapes of the last pass.
    shapes: Vec<ClippedShape>,
    /// The changes to textures from all passes since the last painting.
    textures: TexturesDelta,
}

impl Default for Toolkit {
    fn default() -> Self {
        let context = Context::default();
        let mut fonts = FontDefinitions::empty();
        fonts.font_data.insert("Inter".into(), FontData::from_static(FONT).into());
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.insert(family, vec!["Inter".into()]);
        }
        context.set_fonts(fonts);
        context.options_mut(|options| options.zoom_with_keyboard = false);
        Self {
            context,
            started_at: Instant::now(),
            painter: None,
            shapes: Vec::new(),
            textures: TexturesDelta::default(),
        }
    }
}

impl Toolkit {
    /// The input for one pass over a `window` of so many points, with `scale` pixels to a point.
    pub fn input(&self, events: Vec<Event>, window: Vec2, scale: f32) -> RawInput {
        let held = |event: &Event| {
            if let Event::Key { modifiers, .. } = event { Some(*modifiers) } else { None }
        };
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, window)),
            time: Some(self.started_at.elapsed().as_secs_f64()),
            modifiers: events.iter().find_map(held).unwrap_or_default(),
            events,
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        input
    }

    /// Keeps a pass's output for painting. Returns any text that the user copied from a field.
    pub fn accept(&mut self, output: FullOutput) -> Option<String> {
        self.shapes = output.shapes;
        self.textures.append(output.textures_delta);
        let copied =
            |command| if let OutputCommand::CopyText(text) = command { Some(text) } else { None };
        output.platform_output.commands.into_iter().find_map(copied)
    }

    #[cfg(test)]
    pub fn shapes(&self) -> impl DoubleEndedIterator<Item = &egui::Shape> {
        self.shapes.iter().map(|it| &it.shape)
    }

    /// Draws the last pass.
    pub fn paint(&mut self) -> Result<()> {
        let scale = self.context.pixels_per_point();
        let primitives = self.context.tessellate(std::mem::take(&mut self.shapes), scale);
        let painter = self.painter.take().map_or_else(Painter::new, Ok)?;
        self.painter.insert(painter).paint(primitives, std::mem::take(&mut self.textures), scale);
        Ok(())
    }
}
