//! The help panel. It lists the keys that apply now, or all of them, or, on a touch screen, the gestures and the icons.

use egui::{Align2, Rect, Sense, Ui, vec2};

use super::action::{BINDINGS, name_of};
use super::pointer::has_stamp_or_selection;
use super::style::{BODY, GAP, SMALL};
use super::widgets::{Pass, wrapped, write};
use super::{bar, icons};

const GESTURES: [(&str, &str); 6] = [
    ("Tap", "Bring up the bar"),
    ("Drag", "Move the view"),
    ("Pinch", "Zoom"),
    ("With tools", "One finger draws, and two move"),
    ("With a stamp", "Drag it, and press Place"),
    ("In a panel", "Swipe to scroll"),
];

pub struct Help {
    has_tools: bool,
    shows_all: bool,
}

impl Help {
    pub fn new(has_tools: bool) -> Self {
        Self { has_tools, shows_all: false }
    }

    fn shows(&self, group: &str, pass: &Pass) -> bool {
        match group {
            _ if self.shows_all => true,
            "Watching" => true,
            "Stepping" => pass.facts.saver.shown().is_paused(),
            "Looking closer" => pass.facts.saver.can_surface(),
            "Drawing" => self.has_tools,
            "Selections and stamps" => has_stamp_or_selection(pass.facts.saver),
            _ => false,
        }
    }

    pub fn show(&mut self, pass: &mut Pass) {
        let groups: Vec<_> = BINDINGS.iter().filter(|it| self.shows(it.0, pass)).collect();
        let most_columns = if pass.is_touched { 3 } else { groups.len().min(3) };
        let size = vec2(40.0 + 320.0 * most_columns as f32, 640.0);
        pass.plain_panel("Help", size, "", |pass, ui| {
            let sense = Sense::focusable_noninteractive();
            let area = ui.interact(ui.clip_rect(), ui.id().with("keys"), sense);
            pass.offer_focus(ui, &area);
            pass.list_tile(ui, "Keys", area.rect, area.has_focus(), false);
            let pressed = |key| ui.input(|it| it.num_presses(key)) as f32;
            let steps = pressed(egui::Key::ArrowUp) - pressed(egui::Key::ArrowDown);
            ui.scroll_with_delta(vec2(0.0, 80.0 * steps));
            ui.spacing_mut().item_spacing.y = 2.0;
            let count = ((ui.available_width() / 310.0) as usize).clamp(1, most_columns);
            ui.columns(count, |columns| {
                if pass.is_touched {
                    return for_fingers(pass, columns);
                }
                for (ui, groups) in
                    columns.iter_mut().zip(groups.chunks(groups.len().div_ceil(count)))
                {
                    for (group, bindings) in groups {
                        pass.heading(ui, group);
                        for binding in *bindings {
                            let keys = pass.conventions.key_names(binding.keys);
                            entry(pass, ui, &keys, binding.meaning);
                        }
                    }
                }
            });
            if !pass.is_touched {
                ui.add_space(2.0 * GAP);
                self.shows_all ^= pass.button(ui, "All keys", self.shows_all).clicked();
            }
        });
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
            let row = line(pass, ui, 40.0, name_of(action));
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
