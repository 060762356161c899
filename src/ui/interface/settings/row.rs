//! The controls of one setting, which follow from its declaration.

use egui::{Align, Button, Key as EguiKey, Layout, Sense, Ui, Vec2};

use super::{SettingsPanel, colours};
use crate::app::settings::keys::{Key, Kind, Span};
use crate::app::settings::{Row, SettingChange};
use crate::render::theme::BUILT_IN_SCHEMES;
use crate::ui::interface::action::{Action, Request};
use crate::ui::interface::icons;
use crate::ui::interface::style::{BODY, GAP, SMALL};
use crate::ui::interface::widgets::Pass;

const STEPS: [f64; 30] = [
    0.0, 0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 15.0, 20.0, 24.0,
    30.0, 40.0, 48.0, 60.0, 96.0, 120.0, 180.0, 300.0, 600.0, 1_000.0, 1_800.0, 3_600.0, 10_000.0,
];
const STARTS: [&str; 6] = ["auto", "soup", "sparks", "seed", "kaleidoscope", "empty"];

/// The next of `steps` above or below a value, or the value itself if there is none.
pub fn next_step(steps: impl DoubleEndedIterator<Item = f64>, value: f64, upward: bool) -> f64 {
    let mut steps = steps;
    if upward { steps.find(|&it| it > value) } else { steps.rfind(|&it| it < value) }
        .unwrap_or(value)
}

fn steps(Span(least, most): Span) -> impl DoubleEndedIterator<Item = f64> {
    let tenths = (0..=40).map(|it| f64::from(it) / 10.0).filter(move |_| most <= 4.0);
    let within = tenths
        .chain(STEPS.into_iter().filter(move |_| most > 4.0))
        .filter(move |it| (least..most).contains(it));
    [least].into_iter().chain(within).chain([most])
}

/// A row of buttons. Returns the index of one that is clicked.
fn choices(
    pass: &mut Pass,
    ui: &mut Ui,
    label: &str,
    names: &[&str],
    is_chosen: impl Fn(usize) -> bool,
) -> Option<usize> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for (index, name) in names.iter().enumerate() {
            if pass.named_button(ui, &format!("{label}: {name}"), name, is_chosen(index)).clicked()
            {
                clicked = Some(index);
            }
        }
    });
    clicked
}

impl SettingsPanel {
    pub(super) fn show_row(&mut self, pass: &mut Pass, ui: &mut Ui, key: &'static Key, row: Row) {
        let label = key.label();
        let Row { value, reset, note } = row;
        ui.add_space(GAP);
        let (_, heading) = ui.allocate_space(Vec2::new(ui.available_width(), 0.0));
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - pass.target - GAP);
            ui.set_min_height(pass.target - GAP);
            ui.spacing_mut().item_spacing.y = 1.0;
            pass.say(ui, &label, BODY, pass.colours.text);
            pass.hint(ui, &pass.worded(key.help).replace('`', "").replace('_', " "));
            if let Some(note) = &note {
                pass.say(ui, note, SMALL, pass.colours.accent);
            }
        });
        let changed =
            self.show_controls(pass, ui, key, &label, &value).map(|it| SettingChange::new(key, it));

        let corner = heading.with_max_y(heading.top() + pass.target);
        let ui = &mut ui.new_child(
            egui::UiBuilder::new()
                .id_salt("reset")
                .max_rect(corner)
                .layout(Layout::right_to_left(Align::Min)),
        );
        // It stays while it has the keyboard, which would otherwise go back to the top.
        let is_shown = reset.is_some() || ui.memory(|it| it.has_focus(ui.next_auto_id()));
        let sense = if is_shown { Sense::click() } else { Sense::hover() };
        let button = ui.add_visible(
            is_shown,
            Button::selectable(false, "").min_size(Vec2::splat(pass.target)).sense(sense),
        );
        if is_shown {
            icons::draw(ui.painter(), icons::RESET, button.rect.center(), pass.colours.accent);
        }
        let is_reset = is_shown
            && pass.note(ui, &format!("{label}: back to the default"), button, false).clicked();
        if let Some(change) = changed.or(reset.filter(|_| is_reset)) {
            self.typing.take_if(|it| it.change.key() == Some(key));
            pass.actions.push(Action::Request(Request::ChangeSetting(change)));
        }
    }

    /// Returns a value that a button has chosen.
    fn show_controls(
        &mut self,
        pass: &mut Pass,
        ui: &mut Ui,
        key: &'static Key,
        label: &str,
        value: &str,
    ) -> Option<String> {
        let mut one_of = |names: &[&str], values: &[&str]| {
            let chosen =
                choices(pass, ui, label, names, |it| values[it].eq_ignore_ascii_case(value));
            chosen.map(|it| values[it].to_owned())
        };
        let chosen = match key.kind {
            Kind::Switch(_) => return one_of(&["off", "on"], &["false", "true"]),
            Kind::Choice(names, _) => return one_of(names, names),
            Kind::Text(_) if key.name == "edges" => {
                return one_of(&["wrap", "dead", "infinite"], &["wrap", "dead", "infinite"]);
            }
            Kind::Choices(names, _) => {
                let is_on = |index: usize| {
                    value.split(", ").any(|it| it.eq_ignore_ascii_case(names[index]))
                };
                let toggled = choices(pass, ui, label, names, is_on)?;
                let on: Vec<&str> = (0..names.len())
                    .filter(|&it| is_on(it) != (it == toggled))
                    .map(|it| names[it])
                    .collect();
                return Some(on.join(", "));
            }
            Kind::Number(span, _) => {
                return ui.horizontal(|ui| self.show_number(pass, ui, key, span, value)).inner;
            }
            Kind::Start(_) => one_of(&STARTS, &STARTS),
            Kind::Scheme(_) => {
                let names: Vec<&str> = BUILT_IN_SCHEMES.iter().map(|it| it.name).collect();
                one_of(&names, &names)
            }
            Kind::Colours(_) => colours::show(pass, ui, key, value, &mut self.picking),
            Kind::Text(_) | Kind::Theme(_) | Kind::Themes(_) | Kind::Scenes(_) => None,
        };
        self.show_field(pass, ui, key, value, ui.available_width());
        chosen
    }

    fn show_number(
        &mut self,
        pass: &mut Pass,
        ui: &mut Ui,
        key: &'static Key,
        span: Span,
        value: &str,
    ) -> Option<String> {
        let label = key.label();
        let number = value.parse().or(key.example.parse()).unwrap_or(span.0);
        let less = pass
            .icon_button(ui, &format!("{label}: less"), icons::MINUS, pass.target, false)
            .clicked();
        self.show_field(pass, ui, key, value, 110.0);
        let more = pass
            .icon_button(ui, &format!("{label}: more"), icons::PLUS, pass.target, false)
            .clicked();
        (less || more).then(|| next_step(steps(span), number, more).to_string())
    }

    fn show_field(
        &mut self,
        pass: &mut Pass,
        ui: &mut Ui,
        key: &'static Key,
        value: &str,
        width: f32,
    ) {
        let is_typed = |it: &&super::Typing| it.change.key() == Some(key);
        let mut text =
            self.typing.as_ref().filter(is_typed).map_or(value, |it| &it.change.value).to_owned();
        let hint =
            if let Kind::Number(..) | Kind::Colours(_) = key.kind { "automatic" } else { "none" };
        let field = pass.field(ui, &key.label(), &mut text, hint, width);
        if field.changed() {
            self.type_in(SettingChange::new(key, text), field.id, pass);
        }
        if field.lost_focus() && ui.input(|it| it.key_pressed(EguiKey::Enter)) {
            pass.actions.extend(self.submit());
            field.request_focus();
        }
    }
}
