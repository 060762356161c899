//! One setting's row in the settings panel. The kind of the setting decides its controls.

use egui::{Button, Key as EguiKey, Sense, Ui, Vec2};

use super::{Draft, SettingsPanel, colours};
use crate::app::settings::keys::{Key, Kind, Span};
use crate::app::settings::{Row, STARTS, SettingChange};
use crate::render::theme::BUILT_IN_SCHEMES;
use crate::ui::interface::action::Request;
use crate::ui::interface::icons;
use crate::ui::interface::style::{BODY, GAP, SMALL};
use crate::ui::interface::widgets::{Pass, top_right};

const STEPS: [f64; 30] = [
    0.0, 0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 15.0, 20.0, 24.0,
    30.0, 40.0, 48.0, 60.0, 96.0, 120.0, 180.0, 300.0, 600.0, 1_000.0, 1_800.0, 3_600.0, 10_000.0,
];

/// The next of `steps` above or below a value, or the value itself if there is none.
pub fn next_step(steps: &[f64], value: f64, upward: bool) -> f64 {
    let mut steps = steps.iter().copied();
    let next = if upward { steps.find(|&it| it > value) } else { steps.rfind(|&it| it < value) };
    next.unwrap_or(value)
}

/// The values that a number's plus and minus buttons step through.
fn steps(Span(least, most): Span) -> Vec<f64> {
    let usual: Vec<f64> =
        if most <= 4.0 { (0..=40).map(|it| f64::from(it) / 10.0).collect() } else { STEPS.into() };
    let within = usual.into_iter().filter(|it| (least..most).contains(it));
    [least].into_iter().chain(within).chain([most]).collect()
}

/// Shows a button for each of `names`. Returns the name of one that was clicked.
fn choices<'a>(
    pass: &mut Pass,
    ui: &mut Ui,
    label: &str,
    names: &[&'a str],
    is_chosen: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for &name in names {
            if pass.named_button(ui, &format!("{label}: {name}"), name, is_chosen(name)).clicked() {
                clicked = Some(name);
            }
        }
    });
    clicked
}

impl SettingsPanel {
    pub(super) fn show_row(&mut self, pass: &mut Pass, ui: &mut Ui, key: Key, row: Row) {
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
        let mut change =
            self.show_controls(pass, ui, key, &label, &value).map(|it| SettingChange::new(key, it));

        let corner = heading.with_max_y(heading.top() + pass.target);
        let ui = &mut top_right(ui, "reset", corner);
        // The reset button stays while it is focused, or the focus would jump to the top of the panel.
        let is_shown = reset.is_some() || ui.memory(|it| it.has_focus(ui.next_auto_id()));
        let sense = if is_shown { Sense::click() } else { Sense::hover() };
        let button = Button::selectable(false, "").min_size(Vec2::splat(pass.target)).sense(sense);
        let button = ui.add_visible(is_shown, button);
        if is_shown {
            icons::draw(ui.painter(), icons::RESET, button.rect.center(), pass.colours.accent);
            pass.register(ui, &format!("{label}: back to the default"), &button, false);
            if button.clicked() {
                change = change.or(reset);
            }
        }
        if let Some(change) = change {
            self.draft.take_if(|it| it.change.key == key);
            pass.actions.push(Request::ChangeSetting(change).into());
        }
    }

    /// Returns a value chosen with a button or a slider. Typed text goes to `self.draft`.
    fn show_controls(
        &mut self,
        pass: &mut Pass,
        ui: &mut Ui,
        key: Key,
        label: &str,
        value: &str,
    ) -> Option<String> {
        let mut one_of = |names: &[&str]| {
            choices(pass, ui, label, names, |it| it.eq_ignore_ascii_case(value)).map(str::to_owned)
        };
        let chosen = match key.kind {
            Kind::Switch => {
                let meaning = |name: &str| (name == "on").to_string();
                let is_chosen = |name: &str| meaning(name).eq_ignore_ascii_case(value);
                return choices(pass, ui, label, &["off", "on"], is_chosen).map(meaning);
            }
            Kind::Choice(names) => return one_of(names),
            Kind::Text if key == Key::Edges => return one_of(&["wrap", "dead", "infinite"]),
            Kind::Choices(names) => {
                let is_on = |name: &str| value.split(", ").any(|it| it.eq_ignore_ascii_case(name));
                let toggled = choices(pass, ui, label, names, is_on)?;
                let on = names.iter().copied().filter(|&it| is_on(it) != (it == toggled));
                return Some(on.collect::<Vec<_>>().join(", "));
            }
            Kind::Number(span) => {
                let row = ui.horizontal(|ui| {
                    let name = format!("{label}: less");
                    let less = pass.icon_button(ui, &name, icons::MINUS, pass.target, false);
                    self.show_field(pass, ui, key, value, 110.0);
                    let name = format!("{label}: more");
                    let more = pass.icon_button(ui, &name, icons::PLUS, pass.target, false);
                    (less.clicked() || more.clicked()).then_some(more.clicked())
                });
                let number = value.parse().or(key.example.parse()).unwrap_or(span.0);
                return row.inner.map(|upward| next_step(&steps(span), number, upward).to_string());
            }
            Kind::Delay(_) => one_of(&["auto", "60", "120", "300", "600"]),
            Kind::Text if key == Key::Start => one_of(&STARTS.map(|it| it.0)),
            Kind::Palette => one_of(&BUILT_IN_SCHEMES.iter().map(|it| it.name).collect::<Vec<_>>()),
            Kind::Colours => colours::show(pass, ui, key, value, &mut self.picker),
            Kind::Text | Kind::Names => None,
        };
        self.show_field(pass, ui, key, value, ui.available_width());
        chosen
    }

    fn show_field(&mut self, pass: &mut Pass, ui: &mut Ui, key: Key, value: &str, width: f32) {
        let is_for_key = |draft: &&Draft| draft.change.key == key;
        let is_outdated = |draft: &Draft| draft.is_submitted && draft.old_value != value;
        // Drop typed text that was refused once the setting changes elsewhere, as in a text editor.
        if self.draft.as_ref().filter(is_for_key).is_some_and(is_outdated) {
            self.cancel();
        }
        let mut text =
            self.draft.as_ref().filter(is_for_key).map_or(value, |it| &it.change.value).to_owned();
        let hint = if let Kind::Number(_) | Kind::Delay(_) | Kind::Colours = key.kind {
            "automatic"
        } else {
            "none"
        };
        let field = pass.field(ui, &key.label(), &mut text, hint, width);
        if field.changed() {
            if self.draft.as_ref().is_some_and(|it| it.field != field.id) {
                pass.actions.extend(self.submit());
            }
            self.draft = Some(Draft {
                change: SettingChange::new(key, text),
                field: field.id,
                old_value: value.to_owned(),
                is_submitted: false,
            });
            self.message = None;
        }
        if field.lost_focus() && ui.input(|it| it.key_pressed(EguiKey::Enter)) {
            pass.actions.extend(self.submit());
            field.request_focus();
        }
    }
}
