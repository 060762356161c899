//! One still life, oscillator or ship.

use std::sync::Arc;

use super::separation::Phase;
use crate::automata::engine::{Cells, Run, Universe};
use crate::base::geometry::{Point, Rect, Size};
use crate::formats::apgcode::{Apgcode, Kind};

/// The cells of an object through one period, in one orientation and from one starting phase.
pub struct Form {
    species: Apgcode,
    /// The cells of each generation of one period.
    phases: Vec<Phase>,
    /// The displacement in one period.
    shift: Point,
    /// The bounding box of all phases.
    reach: Rect,
    /// The index of a canonical phase, which is the same whichever phase the form starts from.
    anchor: usize,
}

impl Form {
    /// The last of `phases` must repeat the first. `stride` is 2 if the rule's odd generations are
    /// stored inverted (a B0 rule), and otherwise 1.
    pub fn new(mut phases: Vec<Phase>, stride: usize) -> Self {
        let areas = phases.iter().flatten().map(|&cell| Run::cell(cell, 1).area());
        let reach = areas.fold(Rect::default(), Rect::union);
        let shift = phases.pop().map_or(Point::ORIGIN, |last| last[0] - phases[0][0]);
        let kind = match (shift, phases.len()) {
            (Point::ORIGIN, 1) => Kind::StillLife,
            (Point::ORIGIN, _) => Kind::Oscillator,
            _ => Kind::Ship,
        };
        let upright = phases.iter().step_by(stride).map(Vec::as_slice);
        let species = Apgcode::of(kind, phases.len() as u32, upright);
        let shape = |time: usize| {
            let first = phases[time][0];
            phases[time].iter().map(move |&cell| (cell.y - first.y, cell.x - first.x))
        };
        let anchor = (0..phases.len()).step_by(stride).min_by(|&a, &b| shape(a).cmp(shape(b)));
        Self { species, anchor: anchor.unwrap_or(0), phases, shift, reach }
    }
}

#[derive(Clone)]
pub struct Object {
    form: Arc<Form>,
    /// The form's position, and a generation in which the object is in the form's first phase.
    origin: Point,
    generation: u64,
    /// An identifier that stays the same while the object is undisturbed. Two objects very rarely
    /// share one.
    pub key: u32,
    /// The number of generations for which nothing will disturb the object.
    pub horizon: u32,
}

impl Object {
    pub(super) fn new(form: Arc<Form>, origin: Point, generation: u64) -> Self {
        Self { form, origin, generation, key: 0, horizon: 0 }
    }

    /// A copy moved by `by`, which is in its first phase at `generation`.
    pub(super) fn moved(&self, by: Point, generation: u64) -> Self {
        Self { origin: self.origin + by, generation, ..self.clone() }
    }

    /// Sets the horizon and the key. The key is a checksum of the species, the velocity, and where
    /// the object would have been in generation 0. Saved boards hold these keys, so the formula
    /// must not change.
    pub(super) fn placed(self, torus: Option<Size>, horizon: u32) -> Self {
        let Form { species, phases, shift, anchor, .. } = &*self.form;
        let cell = self.origin + phases[*anchor][0];
        let period = phases.len() as i128;
        let time = i128::from(self.generation) + *anchor as i128;
        let mut sum = flate2::Crc::new();
        sum.update(species.as_str().as_bytes());
        let sides = torus.map_or([None; 2], |it| [it.width, it.height].map(Some));
        for (at, step, side) in [(cell.x, shift.x, sides[0]), (cell.y, shift.y, sides[1])] {
            let start = i128::from(at) * period - i128::from(step) * time;
            let start = side.map_or(start, |it| start.rem_euclid(i128::from(it) * period));
            sum.update([start as i64, step].map(i64::to_le_bytes).as_flattened());
        }
        Self { key: sum.sum(), horizon, ..self }
    }

    pub fn species(&self) -> &Apgcode {
        &self.form.species
    }

    pub fn period(&self) -> u32 {
        self.form.phases.len() as u32
    }

    pub fn is_ship(&self) -> bool {
        self.form.shift != Point::ORIGIN
    }

    /// A ship's direction as one of eight compass points, or `None` if the object is not a ship.
    pub fn heading(&self) -> Option<&'static str> {
        const POINTS: [&str; 8] = [
            "east",
            "south-east",
            "south",
            "south-west",
            "west",
            "north-west",
            "north",
            "north-east",
        ];
        let Point { x, y } = self.form.shift;
        let eighths = (y as f64).atan2(x as f64) / std::f64::consts::FRAC_PI_4;
        self.is_ship().then(|| POINTS[eighths.round().rem_euclid(8.0) as usize])
    }

    /// The bounding box of the object over the period in which it was found.
    pub fn reach(&self) -> Rect {
        self.form.reach.moved(self.origin)
    }

    fn elapsed(&self, generation: u64) -> i64 {
        generation.wrapping_sub(self.generation).cast_signed()
    }

    /// The object's centre in cells, a fraction `part` of a step after `generation`. A ship's
    /// centre moves at constant speed.
    pub fn centre_at(&self, generation: u64, part: f64) -> [f64; 2] {
        let Rect { left, top, right, bottom } = self.reach();
        let Point { x, y } = self.form.shift;
        let periods = (self.elapsed(generation) as f64 + part) / f64::from(self.period()) - 0.5;
        [(left + right, x), (top + bottom, y)]
            .map(|(sum, step)| sum as f64 / 2.0 + step as f64 * periods)
    }

    /// The radius of a circle round all phases, in cells.
    pub fn radius(&self) -> f64 {
        let reach = self.form.reach;
        let Point { x, y } = self.form.shift;
        ((reach.width() - x.abs()) as f64).hypot((reach.height() - y.abs()) as f64) / 2.0
    }

    /// The object's cells in a generation, if nothing disturbs it. The coordinates are not wrapped
    /// on a torus.
    pub fn cells_at(&self, generation: u64) -> impl Iterator<Item = Point> {
        let elapsed = self.elapsed(generation);
        let period = i64::from(self.period());
        let origin = self.origin + self.form.shift.times(elapsed.div_euclid(period));
        self.form.phases[elapsed.rem_euclid(period) as usize].iter().map(move |&it| it + origin)
    }

    /// Whether all of the object's cells are alive where they are expected.
    pub fn is_in(&self, universe: &Universe) -> bool {
        let torus = universe.torus();
        let is_alive = |cell: Point| universe.state(cell.wrapped_on(torus)) == 1;
        self.cells_at(universe.generation()).all(is_alive)
    }
}
