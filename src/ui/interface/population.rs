//! The board in numbers, and its population over time.

use macroquad::prelude::*;

use super::pen::{BODY, Pen, SMALL, TITLE};
use super::widgets::{inset, left_middle, take_left, take_top};
use crate::app::saver::Saver;
use crate::world::Census;

/// With commas between the thousands.
fn grouped(number: u64) -> String {
    match number / 1_000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1_000),
    }
}

/// At the top right, unless it must make way.
pub fn draw(pen: &mut Pen, saver: &Saver, makes_way: bool) {
    let now = saver.censuses().last().copied().unwrap_or_else(|| saver.world().census());
    let width = pen.size.x.min(356.0) - 16.0;
    let right = (pen.size.x - width - 24.0).max(8.0);
    let area = Rect::new(if makes_way { right.min(24.0) } else { right }, 24.0, width, 232.0);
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
    let legend = plot(pen, plotted, saver.censuses(), now);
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

/// Returns what its axes span.
fn plot<'a>(
    pen: &mut Pen,
    area: Rect,
    censuses: impl Iterator<Item = &'a Census> + Clone,
    now: Census,
) -> String {
    let widen =
        |(low, high): (u64, u64), it: &Census| (low.min(it.population), high.max(it.population));
    let (low, high) = censuses.clone().fold((now.population, now.population), widen);
    let first = censuses.clone().next().map_or(now.generation, |it| it.generation);
    let generations = now.generation.saturating_sub(first);
    let place = |census: &Census| {
        let x = (census.generation - first) as f32 / generations.max(1) as f32;
        let y = ((census.population - low) as f32 + 0.5) / (high - low + 1) as f32;
        area.point() + area.size() * vec2(x, 1.0 - y)
    };
    pen.fill(inset(area, -4.0), 6.0, pen.colours.text.with_alpha(0.04));
    let steps = censuses.clone().zip(censuses.skip(1));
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
