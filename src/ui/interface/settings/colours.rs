//! The swatches of a colour setting, and its picker.

use egui::ecolor::HsvaGamma;
use egui::{
    Button, Color32, Mesh, Rect, Response, Slider, SliderClamping, Stroke, StrokeKind, Ui, Vec2,
};

use crate::app::settings::keys::Key;
use crate::render::theme::Ramp;
use crate::ui::interface::style::colour;
use crate::ui::interface::widgets::{Arrows, Pass};

const SKIES: [(&str, &str); 6] = [
    ("black", "black"),
    ("teal", "#020a10 #0c3a44"),
    ("wine", "#0a0206 #4a1428"),
    ("navy", "#04061a #1c3a80"),
    ("forest", "#020804 #14381c"),
    ("cream", "#fbf7ee #e6dcc8"),
];
const INKS: [(&str, &str); 7] = [
    ("gold", "#ffd24d"),
    ("coral", "#ff6a4d"),
    ("pink", "#ff7ad9"),
    ("violet", "#8a5ad8"),
    ("cyan", "#6ee7ff"),
    ("green", "#5cd57c"),
    ("silver", "#d8dcea"),
];

/// What one slider sets.
type Part = fn(&mut HsvaGamma) -> &mut f32;

/// The colour that is being picked.
pub struct Picking {
    pub key: &'static Key,
    stop: usize,
    /// Kept apart from the setting, which forgets the hue of a grey.
    colour: HsvaGamma,
}

fn stops(value: &str) -> Vec<Color32> {
    let words: Vec<&str> =
        if value.contains('(') { vec![value] } else { value.split_whitespace().collect() };
    let all = |ramp: Ramp| (0..ramp.stop_count()).map(|it| colour(ramp.stop(it))).collect();
    Ramp::parse(&words).map(all).unwrap_or_default()
}

fn swatch(pass: &mut Pass, ui: &mut Ui, name: &str, fill: Color32, is_chosen: bool) -> Response {
    let response = ui.add(Button::selectable(is_chosen, "").min_size(Vec2::splat(pass.target)));
    let disc = response.rect.shrink(5.0);
    ui.painter().rect(
        disc,
        99,
        fill,
        Stroke::new(1.0_f32, pass.colours.faint(0.35)),
        StrokeKind::Inside,
    );
    pass.note(ui, name, response, is_chosen)
}

/// Returns a new value.
pub fn show(
    pass: &mut Pass,
    ui: &mut Ui,
    key: &'static Key,
    value: &str,
    picking: &mut Option<Picking>,
) -> Option<String> {
    let label = key.label();
    let mut stops = stops(value);
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, preset) in if key.name.ends_with("sky") { &SKIES[..] } else { &INKS } {
            let own = self::stops(preset);
            if swatch(pass, ui, &format!("{label}: {name}"), own[own.len() - 1], own == stops)
                .clicked()
            {
                picked = Some(preset.to_string());
                *picking = None;
            }
        }
        let is_open = picking.as_ref().is_some_and(|it| it.key == key);
        if pass.named_button(ui, &format!("{label}: mix"), "Mix", is_open).clicked() {
            let colour = stops.last().copied().unwrap_or(Color32::GOLD).into();
            *picking =
                (!is_open).then_some(Picking { key, stop: stops.len().saturating_sub(1), colour });
        }
    });
    let Some(Picking { stop, colour, .. }) = picking.as_mut().filter(|it| it.key == key) else {
        return picked;
    };
    stops.resize(stops.len().max(1), Color32::GOLD);
    *stop = (*stop).min(stops.len() - 1);
    ui.horizontal_wrapped(|ui| {
        for (index, &fill) in stops.iter().enumerate() {
            let fill = if index == *stop { (*colour).into() } else { fill };
            if swatch(pass, ui, &format!("{label}: colour {}", index + 1), fill, index == *stop)
                .clicked()
            {
                *stop = index;
                *colour = fill.into();
            }
        }
    });
    let parts: [(&str, Part); 3] =
        [("Hue", |it| &mut it.h), ("Saturation", |it| &mut it.s), ("Brightness", |it| &mut it.v)];
    let mut is_set = false;
    for (name, part) in parts {
        is_set |= slider(pass, ui, name, colour, part);
    }
    stops[*stop] = (*colour).into();
    let hex = |it: &Color32| format!("#{:02x}{:02x}{:02x}", it.r(), it.g(), it.b());
    is_set.then(|| stops.iter().map(hex).collect::<Vec<_>>().join(" "))
}

/// Over the colours that it leads to. Returns whether it has been moved and let go.
fn slider(pass: &mut Pass, ui: &mut Ui, name: &str, colour: &mut HsvaGamma, part: Part) -> bool {
    const STEPS: u32 = 24;
    let rail = Rect::from_min_size(ui.cursor().min, Vec2::new(ui.available_width(), pass.target))
        .shrink(pass.target / 4.0);
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let mut shade =
            if name == "Hue" { HsvaGamma { s: 1.0, v: 1.0, ..*colour } } else { *colour };
        *part(&mut shade) = step as f32 / STEPS as f32;
        let x = rail.left() + rail.width() * step as f32 / STEPS as f32;
        for y in [rail.top(), rail.bottom()] {
            mesh.colored_vertex(egui::pos2(x, y), shade.into());
        }
        if step > 0 {
            for first in 2 * step - 2..2 * step {
                mesh.add_triangle(first, first + 1, first + 2);
            }
        }
    }
    ui.painter().add(mesh);
    let slider = ui.scope(|ui| {
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().slider_rail_height = 0.0;
        let widgets = &mut ui.visuals_mut().widgets;
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            state.bg_fill = pass.colours.surface;
        }
        // Otherwise merely showing it would round the colour to a step.
        let slider = Slider::new(part(colour), 0.0..=1.0).clamping(SliderClamping::Edits);
        ui.add(slider.show_value(false).step_by(0.02))
    });
    let response = pass.note(ui, name, slider.inner, false);
    pass.keep_arrows(Arrows::Sideways);
    response.drag_stopped() || response.changed() && !response.dragged()
}
