//! Proposes creatures for a Lenia board: a built-in one, a copy of a living one, or a random patch.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::automata::lenia::{LeniaRule, Values};
use crate::base::geometry::{Point, Size};
use crate::formats::creatures::CREATURES;
use crate::formats::lenia::LeniaPattern;
use crate::formats::pattern_file::PatternFile;
use crate::world::random::Rng;

/// The number of similar species that are tried under a rule that has no built-in creature.
const RELATIVES: usize = 4;

static SPECIES: LazyLock<Vec<LeniaPattern>> = LazyLock::new(|| {
    let read = |&(_, text): &(&str, &str)| match PatternFile::read(text, None) {
        Ok(PatternFile::Lenia(creature)) => *creature,
        _ => unreachable!("the creatures are tested"),
    };
    CREATURES.iter().map(read).collect()
});

pub struct Candidates {
    rule: LeniaRule,
    /// The built-in creatures whose rules are most like `rule`, the most similar first.
    relatives: Vec<&'static LeniaPattern>,
}

impl Candidates {
    pub fn new(rule: &LeniaRule) -> Self {
        let mut relatives: Vec<&LeniaPattern> = SPECIES.iter().collect();
        relatives.sort_by(|a, b| rule.distance(&a.rule).total_cmp(&rule.distance(&b.rule)));
        relatives.truncate(RELATIVES);
        Self { rule: rule.clone(), relatives }
    }

    /// Whether a built-in creature is known to live under the rule.
    pub fn is_known(&self) -> bool {
        self.relatives[0].rule.is_same_species(&self.rule)
    }

    /// The approximate area and width of a creature, in cells.
    pub fn usual_size(&self) -> (usize, u32) {
        let LeniaPattern { rule, pattern } = self.relatives[0];
        let scale = f64::from(self.rule.radius) / f64::from(rule.radius);
        let covered: u32 = pattern.runs.iter().map(|run| run.length).sum();
        let side = pattern.bounds.width().max(pattern.bounds.height());
        ((f64::from(covered) * scale * scale) as usize + 1, (side as f64 * scale) as u32 + 1)
    }

    /// The built-in creature that is likeliest to live, at a random heading.
    pub fn nearest(&self, rng: &mut Rng) -> Values {
        self.relative(self.relatives[0], rng)
    }

    fn relative(&self, species: &LeniaPattern, rng: &mut Rng) -> Values {
        let scale = self.rule.radius as f32 / species.rule.radius as f32;
        turned(&species.creature(species.rule.radius), scale, rng)
    }

    /// A candidate to try after this many `failures` in a row. `living` is a creature copied from
    /// the board.
    pub fn propose(&self, living: Option<Values>, failures: u32, rng: &mut Rng) -> Values {
        match (living, rng.random_range(0..3)) {
            _ if self.is_known() && failures < 4 => self.nearest(rng),
            (Some(creature), 0 | 1) => turned(&creature, 1.0, rng),
            _ if failures == 0 => self.nearest(rng),
            (_, 0) => self.relative(self.relatives.choose(rng).unwrap_or(&self.relatives[0]), rng),
            _ => self.patch(None, rng),
        }
    }

    /// A disc of smooth noise, mirror-symmetric as most moving creatures are. Without a `density`,
    /// its mean value is a random small multiple of the rule's `m`, so that it is likely to grow.
    pub fn patch(&self, density: Option<f64>, rng: &mut Rng) -> Values {
        const GRAINS_IN_RADIUS: f32 = 4.0;
        let half = rng.random_range(3..=7);
        let mean = density.unwrap_or(self.rule.mean * rng.random_range(1.3..3.0)) as f32;
        let side = 2 * half + 1;
        let noise = Values::from_fn(Size::new(half + 1, side), |_| rng.random());
        let grain = |cell: Point| {
            let Point { x, y } = cell - Size::new(side, side).middle();
            let within = 1.0 - (x * x + y * y) as f32 / (half * (half + 1)) as f32;
            (2.0 * mean * noise.get(Point::new(x.abs(), cell.y)) * (3.0 * within).clamp(0.0, 1.0))
                .min(1.0)
        };
        let scale = self.rule.radius as f32 / GRAINS_IN_RADIUS;
        turned(&Values::from_fn(Size::new(side, side), grain), scale, rng)
    }
}

/// Scales a creature and turns it to a random heading. Half the time it is also mirrored, so that
/// rotating creatures spin both ways.
fn turned(creature: &Values, scale: f32, rng: &mut Rng) -> Values {
    let size = creature.size();
    let is_mirrored = rng.random();
    let source =
        |Point { x, y }| Point::new(if is_mirrored { i64::from(size.width) - 1 - x } else { x }, y);
    Values::from_fn(size, |cell| creature.get(source(cell)))
        .transformed(rng.random_range(0.0..TAU), scale)
}
