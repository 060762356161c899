//! The cards above the bar that say what is on show, with the buttons that apply to it.

use egui::{Pos2, Ui, Vec2};

use super::action::{Action, Request, SystemRequest};
use super::bar::{BUTTON, Tooltip, stack};
use super::icons::{self, Icon};
use super::style::{BODY, GAP, SMALL, colour};
use super::widgets::{Pass, wrapped};
use super::{Facts, Interface};
use crate::app::playlist::title;
use crate::app::settings::Mark;
use crate::base::text::shortened;
use crate::render::theme::WARNING;
use crate::store::clock::Instant;

/// How long the hiding of a scene can be undone from the bar. The gallery can always undo it.
const UNDO_SECONDS: f32 = 12.0;

/// A scene that the user has just hidden.
pub struct Hiding {
    pub scene: String,
    pub mark_before: Mark,
    pub hidden_at: Instant,
}

impl Hiding {
    pub fn has_expired(&self) -> bool {
        self.hidden_at.elapsed().as_secs_f32() > UNDO_SECONDS
    }
}

#[derive(Default)]
struct Card {
    text: String,
    is_warning: bool,
    icons: Vec<(Icon, Action)>,
    buttons: Vec<(&'static str, Action)>,
}

/// The card for a board that is paused, a dive, a scene or a try-out. It has no text for any other.
fn state(facts: &Facts, is_page: bool) -> Card {
    let player = facts.saver.player();
    let mut card = Card::default();
    let mut parts = Vec::new();
    if player.shown().is_paused() {
        parts.push("Paused".to_owned());
        card.icons.extend(player.scene().is_none().then_some((icons::BACK, Action::Back)));
        card.icons.push((icons::FORWARD, Action::Forward));
    }
    if let Some(diver) = &player.shown().diver
        && facts.saver.can_surface()
    {
        parts.push(diver.scale_in_words());
        card.buttons.push(("Come up", Action::Fit));
    } else if let Some(scene) = player.scene() {
        parts.push(format!("Scene: {}", shortened(&title(scene), 30)));
        if player.scene_file().is_some() {
            let icon = |mark| icons::of_mark(mark, player.preferences.mark(scene) == mark);
            card.icons.extend([Mark::Liked, Mark::Hidden].map(|it| (icon(it), Action::Mark(it))));
        }
        card.buttons.push(("Your own board", Request::ShowOwnBoard.into()));
    } else if facts.status.slot.try_out().is_some() {
        parts.push("This is a try-out".to_owned());
        card.buttons.push(("Make it your own", Request::KeepTryOut.into()));
        // In a browser the only try-out is a link's board, and Quit leaves it.
        card.buttons
            .extend(is_page.then_some(("Your own board", Action::System(SystemRequest::Quit))));
    } else if player.has_scenes() && player.preferences.overrides.browsed_from.is_none() {
        parts.push("Your own board".to_owned());
        card.buttons.push(("Back to the scenes", Request::GoToScene(1).into()));
    }
    Card { text: parts.join("  ·  "), ..card }
}

impl Interface {
    /// Shows the cards above `foot`. Returns `foot` for whatever goes above them.
    pub(super) fn show_status(
        &self,
        pass: &mut Pass,
        mut foot: Pos2,
        tooltip: &mut Tooltip,
    ) -> Pos2 {
        let unsaved = pass.facts.status.unsaved.unwrap_or_default().to_owned();
        let hiding = self.hiding.as_ref().map(|it| Card {
            text: format!("{} is hidden", shortened(&title(&it.scene), 30)),
            buttons: vec![("Bring it back", Action::Undo)],
            ..Card::default()
        });
        let cards = [
            ("state", state(pass.facts, pass.conventions.is_page)),
            ("hiding", hiding.unwrap_or_default()),
            ("unsaved", Card { text: unsaved, is_warning: true, ..Card::default() }),
        ];
        for (name, card) in cards.iter().filter(|it| !it.1.text.is_empty()) {
            foot = stack(pass, name, foot, |pass, ui| self.show_card(pass, ui, card, tooltip));
        }
        foot
    }

    /// Shows a card in one row, or with its worded buttons in a second row if the screen is narrow.
    fn show_card(&self, pass: &mut Pass, ui: &mut Ui, card: &Card, tooltip: &mut Tooltip) {
        let size = if card.is_warning { SMALL } else { BODY };
        let width = |text: &str| wrapped(ui, text, size, f32::INFINITY, usize::MAX).size().x;
        let room = ui.available_width().min(640.0) - 5.0 * GAP - BUTTON * card.icons.len() as f32;
        let buttons_width: f32 = card.buttons.iter().map(|it| width(it.0) + 5.0 * GAP).sum();
        let is_one_row = width(&card.text) + buttons_width < room;
        let show_buttons = |pass: &mut Pass, ui: &mut Ui| {
            for (label, action) in &card.buttons {
                pass.action_button(ui, label, action.clone());
            }
        };
        if !card.icons.is_empty() {
            ui.spacing_mut().interact_size.y = BUTTON;
        }
        ui.horizontal(|ui| {
            let (_, mark) =
                ui.allocate_space(Vec2::splat(if card.is_warning { 14.0 } else { 2.0 }));
            if card.is_warning {
                ui.painter().circle_filled(mark.center(), 4.0, colour(WARNING));
            }
            ui.scope(|ui| {
                ui.set_max_width(room.max(60.0));
                pass.say(ui, &card.text, size, pass.colours.text);
            });
            ui.add_space(2.0);
            self.icon_buttons(pass, ui, &card.icons, tooltip);
            if is_one_row {
                show_buttons(pass, ui);
            }
        });
        if !is_one_row && !card.buttons.is_empty() {
            ui.horizontal(|ui| show_buttons(pass, ui));
        }
    }
}
