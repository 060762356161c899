//! The bar at the bottom, and what stands on it: the tools, the buttons for a stamp or a selection,
//! and word of a board that is a scene or a try-out, or is not being saved.

use egui::{Align2, Context, Pos2, Ui, Vec2, pos2};

use super::action::{Action, Panel, Request, SystemRequest, binding_of};
use super::icons::{self, Icon};
use super::pointer::PointerTool;
use super::style::{GAP, SMALL};
use super::widgets::Pass;
use super::{Interface, notes};

const BUTTON: f32 = 44.0;
const MARGIN: i8 = 4;

pub fn watching(is_paused: bool) -> [(Icon, Action); 8] {
    [
        (icons::SCENE_BEFORE, Action::Request(Request::GoToScene(-1))),
        (icons::SCENE_AFTER, Action::Request(Request::GoToScene(1))),
        (if is_paused { icons::PLAY } else { icons::PAUSE }, Action::Pause),
        (icons::MINUS, Action::Slower),
        (icons::PLUS, Action::Faster),
        (icons::SLIDERS, Action::Toggle(Panel::Settings)),
        (icons::TOOLS, Action::Tools),
        (icons::HELP, Action::Toggle(Panel::Help)),
    ]
}

pub const TOOLS: [(Icon, Action); 19] = [
    (icons::PENCIL, Action::Take(PointerTool::Draw)),
    (icons::ERASER, Action::Take(PointerTool::Erase)),
    (icons::SELECT, Action::Take(PointerTool::Select)),
    (icons::PAN, Action::Take(PointerTool::Pan)),
    (icons::GLIDER, Action::Toggle(Panel::Patterns)),
    (icons::UNDO, Action::Undo),
    (icons::REDO, Action::Redo),
    (icons::BACK, Action::Back),
    (icons::FORWARD, Action::Forward),
    (icons::SOUP, Action::Soup),
    (icons::CLEAR, Action::Clear),
    (icons::FOLDER, Action::System(SystemRequest::PickFile)),
    (icons::SAVE, Action::Save),
    (icons::SHELF, Action::Toggle(Panel::Boards)),
    (icons::LENS, Action::Toggle(Panel::Sightings)),
    (icons::PLOT, Action::Population),
    (icons::FIT, Action::Fit),
    (icons::CAMERA, Action::Request(Request::Screenshot)),
    (icons::FULLSCREEN, Action::System(SystemRequest::Fullscreen)),
];

/// A card in the stack. Returns where the next may stand.
fn stack(
    pass: &mut Pass,
    context: &Context,
    name: &str,
    foot: Pos2,
    fill: impl FnOnce(&mut Pass, &mut Ui),
) -> Pos2 {
    let width = (pass.screen.width() - 2.0 * GAP).min(900.0);
    let card = pass.card(context, name, (Align2::CENTER_BOTTOM, foot), (width, MARGIN), fill);
    pos2(foot.x, card.top() - 4.0)
}

/// Where the bar stands.
pub fn foot(pass: &Pass) -> Pos2 {
    pos2(
        pass.screen.center().x,
        pass.screen.bottom() - if pass.screen.height() < 500.0 { 4.0 } else { 16.0 },
    )
}

/// The top of the bar alone.
pub fn top(pass: &Pass) -> f32 {
    foot(pass).y - BUTTON - 2.0 * f32::from(MARGIN) - 2.0
}

impl Interface {
    /// Returns where a remark may stand.
    pub(super) fn show_bar(&self, pass: &mut Pass, context: &Context) -> Pos2 {
        let mut buttons = watching(pass.facts.saver.is_paused()).to_vec();
        if pass.screen.width() > 11.0 * BUTTON {
            buttons.push((icons::FULLSCREEN, Action::System(SystemRequest::Fullscreen)));
            buttons.extend(
                (!pass.conventions.is_page)
                    .then_some((icons::QUIT, Action::System(SystemRequest::Quit))),
            );
        }
        let mut hint = None;
        let mut foot = stack(pass, context, "bar", foot(pass), |pass, ui| {
            self.buttons(pass, ui, &buttons, &mut hint)
        });
        if self.panel.is_some() {
            return foot;
        }
        if self.has_tools {
            let tools: Vec<_> = TOOLS.into_iter().filter(|it| !buttons.contains(it)).collect();
            foot = stack(pass, context, "tools", foot, |pass, ui| {
                self.buttons(pass, ui, &tools, &mut hint)
            });
        }
        foot = show_strip(pass, context, foot);
        foot = show_status(pass, context, foot);
        hint.map_or(foot, |(text, x): (String, f32)| {
            notes::pill(pass, context, &text, pos2(x, foot.y), SMALL)
        })
    }

    /// In as few rows as fit. `hint` gets the words for one that is pointed at, and its place.
    fn buttons(
        &self,
        pass: &mut Pass,
        ui: &mut Ui,
        buttons: &[(Icon, Action)],
        hint: &mut Option<(String, f32)>,
    ) {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        let side = (ui.available_width() / 8.0).floor().clamp(24.0, BUTTON);
        let rows = buttons.len().div_ceil(((ui.available_width() / side) as usize).max(1));
        for row in buttons.chunks(buttons.len().div_ceil(rows)) {
            ui.horizontal(|ui| {
                for (icon, action) in row {
                    let Some(binding) = binding_of(action) else { continue };
                    let response = pass.icon_button(
                        ui,
                        binding.meaning,
                        icon,
                        side,
                        self.is_chosen(action, pass),
                    );
                    if response.has_focus() || response.hovered() && !pass.is_touched {
                        let text = format!(
                            "{}  ·  {}",
                            binding.meaning,
                            pass.conventions.key_names(binding.keys)
                        );
                        *hint = Some((text, response.rect.center().x));
                    }
                    pass.actions.extend(response.clicked().then(|| action.clone()));
                }
            });
        }
    }

    fn is_chosen(&self, action: &Action, pass: &Pass) -> bool {
        match *action {
            Action::Take(tool) => {
                tool == if pass.facts.saver.is_3d() { PointerTool::Pan } else { self.pointer.tool }
            }
            Action::Toggle(panel) => Some(panel) == self.panel,
            Action::Population => self.shows_population,
            Action::Tools => self.has_tools,
            _ => false,
        }
    }
}

fn show_strip(pass: &mut Pass, context: &Context, foot: Pos2) -> Pos2 {
    let buttons = match pass.facts.saver.editor() {
        Some(editor) if editor.stamp().is_some() => {
            vec![("Rotate", Action::Rotate), ("Flip", Action::Flip), ("Open", Action::OpenHeld)]
        }
        Some(editor) if editor.selection().is_some() => {
            vec![
                ("Copy", Action::Copy),
                ("Cut", Action::Cut),
                ("Delete", Action::Delete),
                ("Save", Action::Save),
            ]
        }
        _ => return foot,
    };
    stack(pass, context, "strip", foot, |pass, ui| {
        ui.horizontal(|ui| {
            for (label, action) in buttons.into_iter().chain([("Done", Action::Escape)]) {
                pass.action_button(ui, label, action);
            }
        });
    })
}

/// For as long as there is something to say.
fn show_status(pass: &mut Pass, context: &Context, foot: Pos2) -> Pos2 {
    let status = pass.facts.status;
    let keep = ("Make it everyday", Action::Request(Request::KeepTryOut));
    let (state, offers) = match (pass.facts.saver.scene(), status.try_out) {
        (Some(scene), _) => (
            Some(format!("This is the scene {}. Your own board waits.", scene.name)),
            vec![("My own board", Action::OwnBoard)],
        ),
        // On the page only a link is a try-out.
        (None, Some(_)) if pass.conventions.is_page => {
            (None, vec![keep, ("My own board", Action::System(SystemRequest::Quit))])
        }
        (None, Some(_)) => {
            (Some("This is a try-out. Your everyday board waits.".to_owned()), vec![keep])
        }
        (None, None) => (None, Vec::new()),
    };
    let Some(text) = status.unsaved.or(state.as_deref()) else { return foot };
    stack(pass, context, "status", foot, |pass, ui| {
        let room = ui.available_width().min(640.0) - 40.0;
        let beside = room - 142.0 * offers.len() as f32;
        let mut buttons = Some(offers);
        let mut show_buttons = |pass: &mut Pass, ui: &mut Ui| {
            for (label, action) in buttons.take().into_iter().flatten() {
                pass.action_button(ui, label, action);
            }
        };
        ui.horizontal(|ui| {
            let (_, mark) = ui.allocate_space(Vec2::new(22.0, pass.target));
            let ink = if status.unsaved.is_some() { notes::warning() } else { pass.colours.muted };
            ui.painter().circle_filled(mark.center(), 4.0, ink);
            ui.scope(|ui| {
                ui.set_max_width(if beside > 150.0 { beside } else { room });
                pass.say(ui, text, SMALL, pass.colours.text);
            });
            ui.add_space(2.0);
            if beside > 150.0 {
                show_buttons(pass, ui);
            }
        });
        if beside <= 150.0 {
            ui.horizontal(|ui| show_buttons(pass, ui));
        }
    })
}
