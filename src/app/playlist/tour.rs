//! The tour: a scene for each built-in pattern, shown in the user's own theme.

use std::sync::Arc;

use super::Scene;
use crate::app::settings::{Key, Layer, Preferences, Settings, Source};
use crate::automata::AnyRule;
use crate::automata::engine::{Cells, Universe};
use crate::base::geometry::Topology;
use crate::formats::pattern::{CLASSICS, Pattern, Placement};
use crate::formats::pattern_file::PatternFile;
use crate::render::view::Perspective;
use crate::world::policy::Start;

/// A pattern is slowed down if its period and its longer side are within these limits.
const SHORT_PERIOD: u32 = 16;
const SMALL: i64 = 100;
/// The least time that one period of such a pattern takes, so that each phase can be seen.
const PERIOD_SECONDS: f64 = 1.4;

fn pattern(index: usize) -> Pattern {
    Pattern::read(CLASSICS[index].1).expect("the classics are tested")
}

pub fn is_still(index: usize) -> bool {
    short_period(&pattern(index)) == Some(1)
}

pub fn scene(index: usize, preferences: &Preferences) -> Scene {
    let pattern = pattern(index);
    let own = preferences.own_setup();
    let mut keys = vec![Key::Rule, Key::Edges, Key::Start, Key::Gliders];
    if own.settings().speed.is_none() && own.settings().view != Perspective::Tower {
        keys.push(Key::Speed);
    }
    let title = pattern.caption().unwrap_or_default();
    let description = pattern.header.description.clone().unwrap_or_default();
    let settings = Settings {
        rule: AnyRule::Flat(pattern.header.rule.clone()),
        topology: Topology::Infinite,
        gliders: false,
        speed: Some(speed(&pattern, own.theme().speed)),
        start: Start::Pattern(Arc::new(PatternFile::Flat(pattern.into()))),
        ..Settings::default()
    };
    Scene {
        name: CLASSICS[index].0.to_owned(),
        caption: format!("{title}\n{description}"),
        setup: preferences.setup(None, Some(&Layer::of(Source::Tour, &keys, &settings))),
    }
}

/// Generations a second: slower for a short period, faster for a large pattern seen from afar.
fn speed(pattern: &Pattern, usual: f64) -> f64 {
    let side = pattern.bounds.width().max(pattern.bounds.height());
    match short_period(pattern) {
        Some(period) => usual.min(f64::from(period) / PERIOD_SECONDS),
        None => usual * (side as f64 / SMALL as f64).clamp(1.0, 8.0),
    }
}

/// The period of a small oscillator or ship, or `None` for any other pattern.
fn short_period(pattern: &Pattern) -> Option<u32> {
    if pattern.bounds.width().max(pattern.bounds.height()) > SMALL {
        return None;
    }
    let shape = |universe: &Universe| {
        let mut cells = Vec::new();
        let corner = universe.bounds().corner();
        universe.each_run(&mut |run| cells.extend(run.area().points().map(|it| it - corner)));
        cells
    };
    let mut universe = pattern.place(Placement::default()).ok()?;
    let first = shape(&universe);
    (1..=SHORT_PERIOD).find(|_| {
        universe.step();
        shape(&universe) == first
    })
}
