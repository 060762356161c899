//! The board in numbers, and its population and commonest species over time.

use std::collections::VecDeque;

use egui::{Align2, Color32, Context, FontId, Pos2, Rect, Stroke, Ui, pos2, vec2};

use super::style::{BODY, SMALL, TITLE};
use super::widgets::{Pass, wrapped};
use crate::app::saver::Tally;
use crate::base::text::grouped;
use crate::world::Stats;

/// For the commonest species. They differ in lightness too, and show on light and dark alike.
const INKS: [Color32; 5] = [
    Color32::from_rgb(0xe0, 0x9a, 0x28),
    Color32::from_rgb(0x4a, 0xa3, 0xe8),
    Color32::from_rgb(0x2f, 0xb5, 0x8a),
    Color32::from_rgb(0xd9, 0x67, 0x9e),
    Color32::from_rgb(0x9a, 0x86, 0xe0),
];
const LINE: f32 = 17.0;
const LEGEND: f32 = 124.0;

/// At the top right of the `room`, or its left if it must make way.
pub fn show(pass: &mut Pass, context: &Context, room: Rect, makes_way: bool) {
    let saver = pass.facts.saver;
    let now = saver.recent_stats().last().copied().unwrap_or_else(|| saver.world().stats());
    let pivot = if makes_way { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
    let room = room.shrink(((room.width() - 340.0) / 2.0).clamp(0.0, 16.0));
    pass.card(
        context,
        "population",
        (pivot, pivot.pos_in_rect(&room)),
        (room.width().min(340.0), 16),
        |pass, ui| {
            let heading = format!(
                "Generation {}  ·  {}",
                grouped(now.generation),
                saver.world().rule().name()
            );
            pass.say(ui, &heading, BODY, pass.colours.text);
            ui.columns(3, |columns| {
                let counts = [
                    ("Population", now.population),
                    ("Births", now.births),
                    ("Deaths", now.deaths),
                ];
                for (ui, (label, count)) in columns.iter_mut().zip(counts) {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    pass.hint(ui, label);
                    pass.say(ui, &grouped(count), TITLE, pass.colours.text);
                }
            });
            plot(pass, ui, saver.recent_stats(), now);
            if room.height() > 380.0 {
                plot_species(pass, ui, saver.tallies());
            }
        },
    );
}

fn plot_area(pass: &Pass, ui: &mut Ui, height: f32, beside: f32) -> Rect {
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), height + 8.0));
    let area = area.with_max_x(area.right() - beside);
    ui.painter().rect_filled(area, 6, pass.colours.faint(0.04));
    area.shrink(4.0)
}

/// A line for each of those that are commonest now, and beside them their names and counts.
fn plot_species(pass: &mut Pass, ui: &mut Ui, tallies: &VecDeque<Tally>) {
    let (Some(first), Some(last)) =
        (tallies.front(), tallies.back().filter(|it| !it.counts.is_empty()))
    else {
        return;
    };
    let area = plot_area(pass, ui, INKS.len() as f32 * LINE, LEGEND + 10.0);
    let painter = ui.painter().clone();
    let most = tallies.iter().filter_map(|it| it.counts.first()).map(|it| it.1).max().unwrap_or(1);
    let generations = last.generation - first.generation;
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
        let number = painter.text(
            end,
            Align2::RIGHT_CENTER,
            grouped(*count),
            FontId::proportional(SMALL),
            pass.colours.muted,
        );
        let name =
            wrapped(ui, &species.name_or_description(), SMALL, number.left() - start.x - 14.0, 1);
        painter.galley(start + vec2(8.0, -name.size().y / 2.0), name, pass.colours.text);
    }
    pass.hint(
        ui,
        &match generations {
            0 | 1 => "The commonest objects".to_owned(),
            _ => format!("The commonest objects in {} generations", grouped(generations)),
        },
    );
}

fn plot<'a>(
    pass: &mut Pass,
    ui: &mut Ui,
    recent_stats: impl Iterator<Item = &'a Stats> + Clone,
    now: Stats,
) {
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
    // One long line would have spikes at its sharp corners.
    for (before, after) in recent_stats.clone().zip(recent_stats.skip(1)) {
        let at = place(after);
        ui.painter().line_segment([place(before), at], Stroke::new(1.5_f32, pass.colours.accent));
        if after.launches > before.launches {
            ui.painter().vline(
                at.x,
                at.y..=area.bottom(),
                Stroke::new(1.0_f32, pass.colours.faint(0.1)),
            );
            ui.painter().circle_filled(at, 2.5, pass.colours.text);
        }
    }
    pass.hint(
        ui,
        &format!(
            "{} to {} in {} generations. A dot is a launch.",
            grouped(low),
            grouped(high),
            grouped(generations)
        ),
    );
}
