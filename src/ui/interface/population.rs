//! The population card: the board's counts, with plots of its population and commonest objects.

use std::collections::VecDeque;

use egui::{Align2, Color32, Pos2, Rect, Stroke, Ui, pos2, vec2};

use super::style::{BODY, SMALL, TITLE};
use super::widgets::{Pass, wrapped, write};
use crate::app::saver::Tally;
use crate::base::text::grouped;
use crate::world::Stats;

/// The line colours for the commonest species. They differ in lightness as well as hue, and show
/// on both light and dark backgrounds.
const INKS: [Color32; 5] = [
    Color32::from_rgb(0xe0, 0x9a, 0x28),
    Color32::from_rgb(0x4a, 0xa3, 0xe8),
    Color32::from_rgb(0x2f, 0xb5, 0x8a),
    Color32::from_rgb(0xd9, 0x67, 0x9e),
    Color32::from_rgb(0x9a, 0x86, 0xe0),
];
const LINE: f32 = 17.0;
const LEGEND: f32 = 124.0;

/// Shows the card at the top right, or at the top left if the settings panel is on the right.
pub fn show(pass: &mut Pass, is_beside_settings: bool) {
    let saver = pass.facts.saver;
    let now = saver.recent_stats().last().copied().unwrap_or_else(|| saver.world().stats());
    let pivot = if is_beside_settings { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
    let room = pass.room.shrink(((pass.room.width() - 340.0) / 2.0).clamp(0.0, 16.0));
    let width = room.width().min(340.0);
    pass.card("population", (pivot, pivot.pos_in_rect(&room)), (width, 16), |pass, ui| {
        let rule = saver.world().rule().name();
        let heading = format!("Generation {}  ·  {rule}", grouped(now.generation));
        pass.say(ui, &heading, BODY, pass.colours.text);
        let counts =
            [("Population", now.population), ("Births", now.births), ("Deaths", now.deaths)];
        ui.columns(counts.len(), |columns| {
            for (ui, (label, count)) in columns.iter_mut().zip(counts) {
                ui.spacing_mut().item_spacing.y = 0.0;
                pass.hint(ui, label);
                pass.say(ui, &grouped(count), TITLE, pass.colours.text);
            }
        });
        plot(pass, ui, now);
        if room.height() > 380.0 {
            plot_species(pass, ui, &saver.guide.tallies);
        }
    });
}

fn plot_area(pass: &Pass, ui: &mut Ui, height: f32, beside: f32) -> Rect {
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), height + 8.0));
    let area = area.with_max_x(area.right() - beside);
    ui.painter().rect_filled(area, 6, pass.colours.faint(0.04));
    area.shrink(4.0)
}

/// Plots a line for each of the commonest species (kinds of object), with a legend.
fn plot_species(pass: &mut Pass, ui: &mut Ui, tallies: &VecDeque<Tally>) {
    let Some(last) = tallies.back().filter(|it| !it.counts.is_empty()) else { return };
    let area = plot_area(pass, ui, INKS.len() as f32 * LINE, LEGEND + 10.0);
    let painter = ui.painter().clone();
    let most = tallies.iter().filter_map(|it| it.counts.first()).map(|it| it.1).max().unwrap_or(1);
    let generations = last.generation - tallies[0].generation;
    for (row, ((species, count), ink)) in last.counts.iter().zip(INKS).enumerate() {
        let place = |tally: &Tally| {
            let count = tally.counts.iter().find(|it| it.0 == *species).map_or(0, |it| it.1);
            let x = 1.0 - (last.generation - tally.generation) as f32 / generations.max(1) as f32;
            area.min + area.size() * vec2(x, 1.0 - count as f32 / most as f32)
        };
        painter.line(tallies.iter().map(place).collect(), Stroke::new(1.5_f32, ink));
        let start = pos2(area.right() + 18.0, area.top() + (row as f32 + 0.5) * LINE);
        painter.circle_filled(start, 3.0, ink);
        let end = start + vec2(LEGEND - 4.0, 0.0);
        let number =
            write(ui, &grouped(*count), (Align2::RIGHT_CENTER, end), SMALL, pass.colours.muted);
        let name =
            wrapped(ui, &species.name_or_description(), SMALL, number.left() - start.x - 14.0, 1);
        painter.galley(start + vec2(8.0, -name.size().y / 2.0), name, pass.colours.text);
    }
    let legend = match generations {
        0 | 1 => "The commonest objects".to_owned(),
        _ => format!("The commonest objects in {} generations", grouped(generations)),
    };
    pass.hint(ui, &legend);
}

fn plot(pass: &mut Pass, ui: &mut Ui, now: Stats) {
    let recent_stats = pass.facts.saver.recent_stats();
    let area = plot_area(pass, ui, 90.0, 0.0);
    let widen =
        |(low, high): (u64, u64), it: &Stats| (low.min(it.population), high.max(it.population));
    let (low, high) = recent_stats.clone().fold((now.population, now.population), widen);
    let first = recent_stats.clone().next().map_or(now.generation, |it| it.generation);
    let generations = now.generation.saturating_sub(first);
    let place = |stats: &Stats| -> Pos2 {
        let x = (stats.generation - first) as f32 / generations.max(1) as f32;
        let y = ((stats.population - low) as f32 + 0.5) / (high - low + 1) as f32;
        area.min + area.size() * vec2(x, 1.0 - y)
    };
    // Separate segments avoid the spikes that egui draws at the sharp corners of one long line.
    for (before, after) in recent_stats.clone().zip(recent_stats.skip(1)) {
        let at = place(after);
        ui.painter().line_segment([place(before), at], Stroke::new(1.5_f32, pass.colours.accent));
        if after.launches > before.launches {
            let stroke = Stroke::new(1.0_f32, pass.colours.faint(0.1));
            ui.painter().vline(at.x, at.y..=area.bottom(), stroke);
            ui.painter().circle_filled(at, 2.5, pass.colours.text);
        }
    }
    let [low, high, generations] = [low, high, generations].map(grouped);
    pass.hint(ui, &format!("{low} to {high} in {generations} generations. A dot is a launch."));
}
