//! The panel that asks before quitting, when the user's edits cannot be saved.

use egui::{Align, vec2};

use super::action::{Action, SystemRequest};
use super::style::{BODY, SMALL};
use super::widgets::Pass;

pub fn show(pass: &mut Pass) {
    pass.panel("Quit?", vec2(560.0, 320.0), Align::Center, |pass, ui, height| {
        pass.scroll(ui, height, "", |pass, ui| {
            let Some(cause) = pass.facts.status.unsaved else {
                pass.say(ui, "Your board is saved now.", BODY, pass.colours.text);
                return pass.action_button(ui, "Quit now", Action::System(SystemRequest::Quit));
            };
            let warning = "If you quit now, you lose what you have drawn since the last save.";
            pass.say(ui, warning, BODY, pass.colours.text);
            pass.say(ui, cause, SMALL, pass.colours.accent);
            ui.horizontal_wrapped(|ui| {
                let back = pass.button(ui, "Go back", true);
                pass.offer_focus(ui, &back);
                if back.clicked() {
                    pass.actions.push(Action::Escape);
                }
                pass.action_button(ui, "Try again", Action::System(SystemRequest::Quit));
                if pass.button(ui, "Copy as RLE", false).clicked() {
                    pass.actions.extend([Action::LeaveScene, Action::Copy]);
                }
                let quit = Action::System(SystemRequest::QuitUnsaved);
                pass.action_button(ui, "Quit without saving", quit);
            });
        });
    });
}
