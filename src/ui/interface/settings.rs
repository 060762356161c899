//! The settings panel. Every control asks for a [`SettingChange`].

use macroquad::prelude::*;

use super::action::{Action, Panel};
use super::icons;
use super::pen::{BODY, Pen, SMALL};
use super::widgets::{ROW, inset, left_middle, take_left, take_right, take_top};
use crate::app::saver::Saver;
use crate::app::settings::{ClockStyle, LabelStyle, SettingChange};
use crate::automata::named_rules;
use crate::render::theme::{BUILT_IN_SCHEMES, Material, Ramp};

pub const SPEEDS: &[f64] =
    &[0.5, 1.0, 2.0, 4.0, 6.0, 10.0, 15.0, 20.0, 30.0, 60.0, 120.0, 300.0, 1_000.0, 3_000.0];
const CELL_SIZES: &[f64] = &[1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0, 12.0, 16.0, 24.0, 40.0];
const VOLUME_SIZES: &[f64] = &[16.0, 24.0, 32.0, 40.0, 48.0, 64.0, 96.0, 128.0];
const LIVELINESS: &[f64] = &[0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0];
const SKIES: [&str; 5] =
    ["black", "#020a10 #0c3a44", "#0a0206 #4a1428", "#04061a #1c3a80", "#fbf7ee #e6dcc8"];
const FIRES: [&str; 5] = ["#ffd24d", "#ff6a4d", "#ff7ad9", "#6ee7ff", "#8cf58c"];
const STARS: [&str; 5] = ["#d8dcea", "#c9a37a", "#a884d8", "#5fb0b8", "#46506e"];
const TRAILS: [&str; 5] = ["#8a5a1c", "#9a3030", "#6a3aa0", "#1c5a9a", "#1c7a52"];

type Key = (&'static str, &'static str);

/// The next of `steps` above or below a value, or the value itself if there is none.
pub fn next_step(steps: &[f64], value: f64, upward: bool) -> f64 {
    let mut steps = steps.iter().copied();
    if upward { steps.find(|&it| it > value) } else { steps.rfind(|&it| it < value) }
        .unwrap_or(value)
}

pub struct Form<'a> {
    pub pen: &'a mut Pen,
    /// The setting that is being typed, and the text so far.
    pub typing: Option<(&'a SettingChange, &'a str)>,
    pub area: Rect,
}

fn change((table, name): Key, value: impl ToString) -> SettingChange {
    SettingChange { table, name, value: value.to_string() }
}

impl Form<'_> {
    pub const SIZE: Vec2 = vec2(380.0, 670.0);

    pub fn fill(&mut self, saver: &Saver, themes: &[String], problem: Option<&str>) {
        let heading = Rect::new(self.area.right() - 164.0, self.area.y - 42.0, 128.0, ROW);
        self.pen.button(heading, "Save as theme", Action::Toggle(Panel::SaveTheme), false);
        let (setup, style) = (saver.setup(), &saver.setup().settings.style);
        let theme = setup.theme();
        self.names(
            "Theme",
            ("look", "theme"),
            &theme.name,
            themes.iter().map(String::as_str).collect(),
        );
        let material = style.material.map(Material::name);
        self.optional("Material", ("look", "material"), material, Material::NAMES);
        let palette = style.scheme.as_ref().map(|it| it.name.unwrap_or("your own"));
        let palettes = BUILT_IN_SCHEMES.iter().map(|it| it.name);
        self.optional("Palette", ("colours", "palette"), palette, palettes);
        self.colours("Sky", "sky", style.sky.as_ref(), SKIES);
        self.colours("Newborn", "newborn", style.newborn.as_ref(), FIRES);
        self.colours("Settled", "settled", style.settled.as_ref(), STARS);
        self.colours("Trail", "trail", style.trail.as_ref(), TRAILS);
        let rules = named_rules().map(|it| it.name).collect();
        let (world, board) = (saver.board_world(), saver.board_settings());
        self.names("Rule", ("life", "rule"), &world.rule().name(), rules);
        let is_volume = world.extent_3d().is_some();
        let kinds = &["wrap", "dead", "infinite"][..if world.flat().is_some() { 3 } else { 2 }];
        self.choices("Edges", ("life", "edges"), &world.topology().to_string(), kinds);
        let speed = if saver.scene().is_some() { setup.speed(is_volume) } else { saver.speed() };
        self.number("Speed", ("life", "speed"), (speed * 100.0).round() / 100.0, SPEEDS);
        if is_volume && !world.is_pattern() {
            self.number(
                "Volume size",
                ("life", "volume_size"),
                board.volume_size.into(),
                VOLUME_SIZES,
            );
        } else if world.flat().is_some() {
            self.number("Cell size", ("look", "cell_size"), board.cell_size, CELL_SIZES);
            self.choices(
                "View",
                ("look", "view"),
                if setup.settings.tower { "tower" } else { "flat" },
                &["flat", "tower"],
            );
        }
        self.number(
            "Liveliness",
            ("gliders", "liveliness"),
            setup.settings.policy.liveliness,
            LIVELINESS,
        );
        let styles = ClockStyle::NAMES;
        self.choices("Clock", ("clock", "show"), styles[setup.settings.clock as usize], &styles);
        let styles = LabelStyle::NAMES;
        self.choices("Labels", ("look", "labels"), styles[setup.settings.labels as usize], &styles);
        let (words, ink) = match problem {
            Some(problem) => (problem, self.pen.colours.accent),
            None => (
                "Changes are saved at once. Click a value to type another.",
                self.pen.colours.muted,
            ),
        };
        self.pen.paragraph(words, self.area, SMALL, ink);
    }

    /// Returns the room for a row's control, unless a field has taken that.
    fn row(&mut self, label: &str, (_, name): Key) -> Option<Rect> {
        // On a low screen the rows close up, to leave room for a problem below them.
        let gap = if self.pen.size.y < Self::SIZE.y + 16.0 { 2.0 } else { 4.0 };
        let mut row = take_top(&mut self.area, ROW, gap);
        self.pen.write(
            label,
            left_middle(take_left(&mut row, 90.0, 0.0)),
            BODY,
            self.pen.colours.muted,
        );
        let Some((old, text)) = self.typing.filter(|it| it.0.name == name) else {
            return Some(row);
        };
        self.pen.field(row, text, &old.value);
        None
    }

    fn stepper(&mut self, label: &str, key: Key, [previous, value, next]: [String; 3]) {
        let Some(mut row) = self.row(label, key) else { return };
        let (left, right) = (take_left(&mut row, ROW, 4.0), take_right(&mut row, ROW, 4.0));
        self.pen.icon_button(left, icons::PREVIOUS, Action::Change(change(key, previous)), false);
        self.pen.icon_button(right, icons::NEXT, Action::Change(change(key, next)), false);
        self.pen.button(row, &value, Action::Type(change(key, &value)), false);
    }

    fn number(&mut self, label: &str, key: Key, value: f64, steps: &[f64]) {
        let values = [next_step(steps, value, false), value, next_step(steps, value, true)];
        self.stepper(label, key, values.map(|it| it.to_string()));
    }

    fn names(&mut self, label: &str, key: Key, value: &str, names: Vec<&str>) {
        let (count, index) = (names.len(), names.iter().position(|&name| name == value));
        let [previous, next] = index.map_or([count - 1, 0], |index| [index + count - 1, index + 1]);
        self.stepper(
            label,
            key,
            [names[previous % count], value, names[next % count]].map(String::from),
        );
    }

    /// The empty value removes the key, which leaves the theme's own.
    fn optional(
        &mut self,
        label: &str,
        key: Key,
        shown: Option<&str>,
        names: impl IntoIterator<Item = &'static str>,
    ) {
        let names: Vec<&str> = [""].into_iter().chain(names).collect();
        let index = names.iter().position(|&it| Some(it) == shown).unwrap_or(0);
        let [previous, next] = [names.len() - 1, 1].map(|step| names[(index + step) % names.len()]);
        self.stepper(
            label,
            key,
            [previous, shown.unwrap_or("the theme's"), next].map(String::from),
        );
    }

    fn choices(&mut self, label: &str, key: Key, value: &str, choices: &[&str]) {
        let Some(row) = self.row(label, key) else { return };
        let buttons: Vec<_> =
            choices.iter().map(|&it| (it, Action::Change(change(key, it)), it == value)).collect();
        self.pen.buttons(row, &buttons);
    }

    fn colours(&mut self, label: &str, name: &'static str, own: Option<&Ramp>, presets: [&str; 5]) {
        let key = ("colours", name);
        let Some(mut row) = self.row(label, key) else { return };
        self.pen.button(
            take_left(&mut row, 60.0, 4.0),
            "theme",
            Action::Change(change(key, "")),
            own.is_none(),
        );
        let mut is_custom = own.is_some();
        let (typed, width) = (take_right(&mut row, ROW, 4.0), row.w / presets.len() as f32);
        for preset in presets {
            let area = take_left(&mut row, width, 0.0);
            let Ok(ramp) = Ramp::parse(&preset.split(' ').collect::<Vec<_>>()) else { continue };
            let (chosen, [red, green, blue]) = (own == Some(&ramp), ramp.at(0.8));
            let disc = Rect::new(area.center().x - 10.0, area.center().y - 10.0, 20.0, 20.0);
            is_custom &= !chosen;
            if self.pen.target(area, Action::Change(change(key, preset))) || chosen {
                self.pen.outline(inset(disc, -4.0), 14.0, 1.5, self.pen.colours.text);
            }
            self.pen.fill(disc, 10.0, Color::new(red, green, blue, 1.0));
            self.pen.outline(disc, 10.0, 1.0, self.pen.colours.text.with_alpha(0.25));
        }
        self.pen.button(typed, "…", Action::Type(change(key, "Any CSS colour")), is_custom);
    }
}
