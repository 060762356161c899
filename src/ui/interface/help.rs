//! The help panel. It lists the key bindings or, on a touch screen, the gestures and the icons.

use egui::{Align2, Rect, Sense, Ui, vec2};

use super::action::{BINDINGS, binding_of};
use super::style::{BODY, SMALL};
use super::widgets::{Pass, wrapped, write};
use super::{bar, icons};

const GESTURES: [(&str, &str); 5] = [
    ("Tap", "Bring up the bar"),
    ("Drag", "Move the view"),
    ("Pinch", "Zoom"),
    ("With tools", "One finger draws, and two move"),
    ("In a panel", "Swipe to scroll"),
];

pub fn show(pass: &mut Pass) {
    pass.plain_panel("Help", vec2(1_000.0, 640.0), "", |pass, ui| {
        let sense = Sense::focusable_noninteractive();
        let area = ui.interact(ui.clip_rect(), ui.id().with("keys"), sense);
        pass.offer_focus(ui, &area);
        pass.list_tile(ui, "Keys", area.rect, area.has_focus(), false);
        let pressed = |key| ui.input(|it| it.num_presses(key)) as f32;
        let steps = pressed(egui::Key::ArrowUp) - pressed(egui::Key::ArrowDown);
        ui.scroll_with_delta(vec2(0.0, 80.0 * steps));
        ui.spacing_mut().item_spacing.y = 2.0;
        let count = ((ui.available_width() / 310.0) as usize).clamp(1, 3);
        ui.columns(count, |columns| {
            if pass.is_touched { for_fingers(pass, columns) } else { for_keys(pass, columns) }
        });
    });
}

fn for_keys(pass: &mut Pass, columns: &mut [Ui]) {
    let shares = BINDINGS.chunks(BINDINGS.len().div_ceil(columns.len()));
    for (ui, groups) in columns.iter_mut().zip(shares) {
        for (group, bindings) in groups {
            pass.heading(ui, group);
            for binding in *bindings {
                entry(pass, ui, &pass.conventions.key_names(binding.keys), binding.meaning);
            }
        }
    }
}

fn for_fingers(pass: &mut Pass, columns: &mut [Ui]) {
    pass.heading(&mut columns[0], "Gestures");
    for (gesture, meaning) in GESTURES {
        entry(pass, &mut columns[0], gesture, meaning);
    }
    let groups = [("The bar", &bar::main_buttons(false)[..]), ("The tools", &bar::TOOLS)];
    for (index, (group, buttons)) in groups.into_iter().enumerate() {
        let ui = &mut columns[index.min(columns.len() - 1)];
        pass.heading(ui, group);
        for (icon, action) in buttons {
            let Some(binding) = binding_of(action) else { continue };
            let row = line(pass, ui, 40.0, binding.meaning);
            let centre = row.left_center() + vec2(14.0, 0.0);
            icons::draw(ui.painter(), icon, centre, pass.colours.accent);
        }
    }
}

/// Adds a row with `meaning` indented by `indent` points. Returns the area of the whole row.
fn line(pass: &mut Pass, ui: &mut Ui, indent: f32, meaning: &str) -> Rect {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), 26.0));
    let start = row.left_center() + vec2(indent, 0.0);
    write(ui, meaning, (Align2::LEFT_CENTER, start), BODY, pass.colours.text);
    pass.list_text(ui, meaning, row);
    row
}

fn entry(pass: &mut Pass, ui: &mut Ui, keys: &str, meaning: &str) {
    let row = line(pass, ui, 96.0, meaning);
    let words = wrapped(ui, keys, SMALL, f32::INFINITY, usize::MAX);
    let cap = row.with_max_x(row.left() + (words.size().x + 14.0).max(26.0)).shrink(1.0);
    ui.painter().rect_filled(cap, 5, pass.colours.faint(0.08));
    ui.painter().galley(cap.center() - words.size() / 2.0, words, pass.colours.accent);
}
