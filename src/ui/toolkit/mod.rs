//! The bridge to egui: its input, its font and its drawing.

pub mod keys;
mod painter;

use anyhow::Result;
use egui::epaint::ClippedShape;
use egui::{
    Context, Event, FontData, FontDefinitions, FontFamily, OutputCommand, Pos2, RawInput, Rect,
    TexturesDelta, vec2,
};
use macroquad::miniquad::window::screen_size;
use painter::Painter;

use crate::render::theme::FONT;

pub struct Toolkit {
    pub context: Context,
    painter: Option<Painter>,
    /// Of the last pass, and of all since the last painting.
    shapes: Vec<ClippedShape>,
    textures: TexturesDelta,
    /// Pixels to a point.
    pub scale: f32,
}

impl Toolkit {
    pub fn new() -> Self {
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
            painter: None,
            shapes: Vec::new(),
            textures: TexturesDelta::default(),
            scale: 1.0,
        }
    }

    /// Lays all out once. Returns any text that a field has copied.
    pub fn pass(
        &mut self,
        events: Vec<Event>,
        time: f64,
        show: impl FnMut(&Context),
    ) -> Option<String> {
        let (width, height) = screen_size();
        let held = |event: &Event| {
            if let Event::Key { modifiers, .. } = event { Some(*modifiers) } else { None }
        };
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(
                Pos2::ZERO,
                vec2(width.max(1.0), height.max(1.0)) / self.scale,
            )),
            time: Some(time),
            modifiers: events.iter().find_map(held).unwrap_or_default(),
            events,
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(self.scale);
        let output = self.context.run(input, show);
        self.shapes = output.shapes;
        self.textures.append(output.textures_delta);
        let copied =
            |command| if let OutputCommand::CopyText(text) = command { Some(text) } else { None };
        output.platform_output.commands.into_iter().find_map(copied)
    }

    /// Draws the last pass.
    pub fn paint(&mut self) -> Result<()> {
        let primitives = self.context.tessellate(std::mem::take(&mut self.shapes), self.scale);
        let painter = self.painter.take().map_or_else(Painter::new, Ok)?;
        self.painter.insert(painter).paint(
            primitives,
            std::mem::take(&mut self.textures),
            self.scale,
        );
        Ok(())
    }
}
