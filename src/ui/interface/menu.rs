//! The menu: the commands that few people need often, by name.

use egui::{Align2, Button, vec2};

use super::action::{Action, Panel, Request, SystemRequest, binding_of};
use super::icons::{self, Icon};
use super::pointer::PointerTool;
use super::style::{BODY, SMALL};
use super::widgets::{Pass, write};

const COMMANDS: [(Icon, Action); 13] = [
    (icons::DIVE, Action::Dive),
    (icons::SOUP, Action::Soup),
    (icons::CLEAR, Action::Clear),
    (icons::SHELF, Action::Toggle(Panel::Boards)),
    (icons::LENS, Action::Toggle(Panel::Sightings)),
    (icons::FOLDER, Action::System(SystemRequest::PickFile)),
    (icons::SAVE, Action::Save),
    (icons::FIT, Action::Fit),
    (icons::PAN, Action::Take(PointerTool::Pan)),
    (icons::PLOT, Action::Population),
    (icons::CAMERA, Action::Request(Request::Screenshot)),
    (icons::FULLSCREEN, Action::System(SystemRequest::Fullscreen)),
    (icons::HELP, Action::Toggle(Panel::Help)),
];

pub fn show(pass: &mut Pass) {
    pass.plain_panel("Menu", vec2(520.0, 428.0), "", |pass, ui| {
        for pair in COMMANDS.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, (icon, action)) in columns.iter_mut().zip(pair) {
                    let Some(binding) = binding_of(action) else { continue };
                    let button = ui.add(Button::new("").min_size(vec2(0.0, 40.0)));
                    pass.offer_focus(ui, &button);
                    pass.register(ui, binding.meaning, &button, false);
                    let left = button.rect.left_center();
                    icons::draw(ui.painter(), icon, left + vec2(20.0, 0.0), pass.colours.accent);
                    let start = (Align2::LEFT_CENTER, left + vec2(38.0, 0.0));
                    write(ui, binding.meaning, start, BODY, pass.colours.text);
                    if !pass.is_touched && button.rect.width() > 200.0 {
                        let end =
                            (Align2::RIGHT_CENTER, button.rect.right_center() - vec2(10.0, 0.0));
                        let keys = pass.conventions.key_names(binding.keys);
                        write(ui, &keys, end, SMALL, pass.colours.muted);
                    }
                    if button.clicked() {
                        pass.actions.extend([Action::ClosePanel, action.clone()]);
                    }
                }
            });
        }
    });
}
