//! The board in numbers, and its population and commonest species over time.

use std::collections::VecDeque;

use macroquad::prelude::*;

use super::pen::{BODY, Pen, SMALL, TITLE};
use super::widgets::{inset, left_middle, take_left, take_right, take_top};
use crate::app::saver::{Saver, Tally};
use crate::base::text::grouped;
use crate::world::Stats;

/// For the commonest species. They differ in lightness too, and show on light and dark alike.
const INKS: [u32; 5] = [0xe09a28, 0x4aa3e8, 0x2fb58a, 0xd9679e, 0x9a86e0];
const LINE: f32 = 17.0;
const SPECIES_HEIGHT: f32 = INKS.len() as f32 * LINE + 34.0;

/// At the top right, unless it must make way.
pub fn draw(pen: &mut Pen, saver: &Saver, makes_way: bool) {
    let now = saver.recent_stats().last().copied().unwrap_or_else(|| saver.world().stats());
    let width = pen.size.x.min(356.0) - 16.0;
    let right = (pen.size.x - width - 24.0).max(8.0);
    let tallies =
        Some(saver.tallies()).filter(|it| it.back().is_some_and(|it| !it.counts.is_empty()));
    let height = 232.0 + if tallies.is_some() { SPECIES_HEIGHT } else { 0.0 };
    let area = Rect::new(if makes_way { right.min(24.0) } else { right }, 24.0, width, height);
    pen.card(area);
    let mut inside = inset(area, 16.0);
    let heading =
        format!("Generation {}  ·  {}", grouped(now.generation), saver.world().rule().name());
    let row = take_top(&mut inside, 20.0, 10.0);
    pen.write(&pen.fitted(&heading, BODY, row.w), left_middle(row), BODY, pen.colours.text);
    let mut row = take_top(&mut inside, 40.0, 12.0);
    for (label, count) in
        [("Population", now.population), ("Births", now.births), ("Deaths", now.deaths)]
    {
        let corner = take_left(&mut row, inside.w / 3.0, 0.0).point();
        pen.write(label, corner + vec2(0.0, 7.0), SMALL, pen.colours.muted);
        pen.write(&grouped(count), corner + vec2(0.0, 28.0), TITLE, pen.colours.text);
    }
    let plotted = take_top(&mut inside, 96.0, 8.0);
    let legend = plot(pen, plotted, saver.recent_stats(), now);
    if let Some(tallies) = tallies {
        inside.h -= SPECIES_HEIGHT;
        plot_species(
            pen,
            Rect { y: inside.bottom() + 12.0, h: SPECIES_HEIGHT - 12.0, ..inside },
            tallies,
        );
    }
    pen.write(
        &pen.fitted(&legend, SMALL, inside.w - 70.0),
        left_middle(inside),
        SMALL,
        pen.colours.muted,
    );
    let key = vec2(inside.right() - pen.width("launch", SMALL), inside.center().y);
    pen.write("launch", key, SMALL, pen.colours.muted);
    pen.line(key - vec2(8.0, 0.0), key - vec2(8.0, 0.0), 5.0, pen.colours.text);
}

/// A line for each of those that are commonest now, and beside them their names and counts.
fn plot_species(pen: &mut Pen, mut area: Rect, tallies: &VecDeque<Tally>) {
    let (Some(first), Some(last)) = (tallies.front(), tallies.back()) else { return };
    let mut plotted = take_top(&mut area, INKS.len() as f32 * LINE, 8.0);
    let mut legend = take_right(&mut plotted, 124.0, 14.0);
    pen.fill(inset(plotted, -4.0), 6.0, pen.colours.text.with_alpha(0.04));
    let most = tallies.iter().filter_map(|it| it.counts.first()).map(|it| it.1).max().unwrap_or(1);
    let generations = last.generation - first.generation;
    for ((species, count), ink) in last.counts.iter().zip(INKS.map(Color::from_hex)) {
        let place = |tally: &Tally| {
            let count = tally.counts.iter().find(|it| it.0 == *species).map_or(0, |it| it.1);
            let x = 1.0 - (last.generation - tally.generation) as f32 / generations.max(1) as f32;
            plotted.point() + plotted.size() * vec2(x, 1.0 - count as f32 / most as f32)
        };
        for (before, after) in tallies.iter().zip(tallies.iter().skip(1).chain([last])) {
            pen.line(place(before), place(after), 1.5, ink);
        }
        let (mut row, count) = (take_top(&mut legend, LINE, 0.0), grouped(*count));
        let dot = take_left(&mut row, 8.0, 4.0).center();
        pen.line(dot, dot, 6.0, ink);
        let number = take_right(&mut row, pen.width(&count, SMALL), 6.0);
        pen.write(&count, left_middle(number), SMALL, pen.colours.muted);
        let name = pen.fitted(&species.name_or_description(), SMALL, row.w);
        pen.write(&name, left_middle(row), SMALL, pen.colours.text);
    }
    let span = match generations {
        0 | 1 => "The commonest objects".to_owned(),
        _ => format!("The commonest objects in {} generations", grouped(generations)),
    };
    pen.write(&span, left_middle(area), SMALL, pen.colours.muted);
}

/// Returns what its axes span.
fn plot<'a>(
    pen: &mut Pen,
    area: Rect,
    recent_stats: impl Iterator<Item = &'a Stats> + Clone,
    now: Stats,
) -> String {
    let widen =
        |(low, high): (u64, u64), it: &Stats| (low.min(it.population), high.max(it.population));
    let (low, high) = recent_stats.clone().fold((now.population, now.population), widen);
    let first = recent_stats.clone().next().map_or(now.generation, |it| it.generation);
    let generations = now.generation.saturating_sub(first);
    let place = |stats: &Stats| {
        let x = (stats.generation - first) as f32 / generations.max(1) as f32;
        let y = ((stats.population - low) as f32 + 0.5) / (high - low + 1) as f32;
        area.point() + area.size() * vec2(x, 1.0 - y)
    };
    pen.fill(inset(area, -4.0), 6.0, pen.colours.text.with_alpha(0.04));
    let steps = recent_stats.clone().zip(recent_stats.skip(1));
    steps
        .clone()
        .for_each(|(before, after)| pen.line(place(before), place(after), 1.5, pen.colours.accent));
    for at in steps.filter(|(before, after)| after.launches > before.launches).map(|it| place(it.1))
    {
        pen.line(at, vec2(at.x, area.bottom()), 1.0, pen.colours.faint);
        pen.line(at, at, 5.0, pen.colours.text);
    }
    format!("{} to {} in {} generations", grouped(low), grouped(high), grouped(generations))
}
