//! Keeps a few creatures moving on a Lenia board. It fades out *foam* (runaway growth) and bodies
//! that stand still, and fades in new creatures after a *trial* on a small hidden board.

use rand::seq::IndexedRandom;

use super::bodies::{self, Body};
use super::snapshot::{FADE_STEPS, Fade, FadeKind, Trial};
use super::{LeniaWorld, water};
use crate::automata::lenia::Values;
use crate::base::geometry::{Edges, Size};
use crate::world::interface::AnyWorld;
use crate::world::random::Rng;

/// The steps between checks of the board.
const ROUND: u64 = 8;
/// A body counts as foam once it covers more cells than `FOAM` creatures. That limit is clamped
/// between the two `FOAM_SHARES` of the board's area.
const FOAM: usize = 4;
const FOAM_SHARES: (f64, f64) = (0.025, 0.07);
/// If creatures cover more than this share of the board, the largest are faded out.
const CROWDED: f64 = 0.14;
/// A body counts as still if less than this share of its mass moves in the rule's `T` steps.
const STILL: f64 = 0.03;
/// After this many steps with nothing launched or dissolved, one creature is replaced.
const LONGEST_QUIET: u32 = 700;
/// The least and the most creatures to aim for, if the `liveliness` setting is 1 and there is room.
const HANDFUL: (f64, f64) = (4.0, 8.0);
/// A trial lasts `TRIAL_TIME` times the rule's `T` steps, clamped to `TRIAL_STEPS`. It runs
/// `TRIAL_BATCH` steps for each step of the board, since more at once would make a frame late.
const TRIAL_TIME: f64 = 12.0;
const TRIAL_STEPS: (f64, f64) = (60.0, 400.0);
const TRIAL_BATCH: u32 = 5;
/// After `MOST_FAILURES` failed trials in a row, failed candidates are launched too, so that there
/// is something to see. Of those that die within a fade's length, only one in `SHORT_LIVED` is.
const MOST_FAILURES: u32 = 6;
const SHORT_LIVED: u32 = 4;

enum Verdict {
    Undecided,
    Dies,
    /// The candidate grows without end, stands still, or falls apart.
    Lasts,
    /// The candidate has turned into this moving creature.
    Swims(Values),
}

impl LeniaWorld {
    /// Tends the board. Call it after a step, while `self.board()` still has the earlier cells.
    pub(super) fn tend(&mut self) {
        self.now.state.quiet_for = self.now.state.quiet_for.saturating_add(1);
        if let Some(trial) = self.now.trial.take() {
            self.continue_trial(trial);
        }
        if self.board().generation.is_multiple_of(ROUND) {
            let rng = &mut self.rng();
            let creatures = self.dissolve(rng);
            if self.now.trial.is_none() && self.count(&creatures) < self.wanted() {
                self.begin_trial(&creatures, rng);
            }
        }
    }

    /// The number of creatures that the board should have.
    pub(super) fn wanted(&self) -> usize {
        let width = self.candidates.usual_size().1 + 2 * self.board().rule.radius;
        let room = self.size().area() as f64 / f64::from(width * width);
        let wanted = (room / 5.0).clamp(HANDFUL.0, HANDFUL.1) * self.policy.liveliness;
        let uncrowded =
            0.8 * CROWDED * (self.size().area() / self.candidates.usual_size().0) as f64;
        (wanted.min(room / 2.0).min(uncrowded).round() as usize).max(1)
    }

    fn count(&self, creatures: &[Body]) -> usize {
        let usual = self.candidates.usual_size().0;
        // Creatures that touch form one body, so estimate their number from its size.
        let within = |body: &Body| ((body.covered + usual / 4) / usual).max(1);
        let arriving = self.now.fades.iter().filter(|it| it.kind != FadeKind::Leaving).count();
        creatures.iter().map(within).sum::<usize>() + arriving
    }

    fn bodies(&self, values: &Values) -> Vec<Body> {
        bodies::find(values, self.board().edges, self.board().rule.radius)
    }

    fn is_still(&self, body: &Body, now: &Values, before: &Values) -> bool {
        body.motion(now, before) * self.board().rule.steps < STILL
    }

    /// The most cells that a body may cover.
    fn foam_limit(&self) -> usize {
        let share = |share: f64| (share * self.size().area() as f64) as usize;
        let usual = self.candidates.usual_size().0;
        (FOAM * usual).clamp(share(FOAM_SHARES.0), share(FOAM_SHARES.1)).max(2 * usual)
    }

    /// Starts fading out foam, debris and surplus creatures. Returns the creatures that stay.
    fn dissolve(&mut self, rng: &mut Rng) -> Vec<Body> {
        let living = &self.now.living;
        let before = &self.board().values;
        let (mut leaving, mut staying): (Vec<_>, Vec<_>) =
            self.bodies(living).into_iter().partition(|it| {
                it.covered > self.foam_limit()
                    || it.is_cornered(self.size())
                    || self.is_still(it, living, before)
            });
        let covered = |bodies: &[Body]| bodies.iter().map(|it| it.covered).sum::<usize>() as f64;
        while staying.len() > 1 && covered(&staying) > CROWDED * self.size().area() as f64 {
            leaving.push(staying.remove(0));
        }
        // Creatures that spin in place or swim in parallel never collide, so replace one at times.
        if self.now.state.quiet_for > LONGEST_QUIET && !staying.is_empty() {
            leaving.push(staying.remove(rand::RngExt::random_range(rng, 0..staying.len())));
        }
        if !leaving.is_empty() {
            let mut values = Values::empty(self.size());
            for body in &leaving {
                body.lift(&mut self.now.living, &mut values);
            }
            self.now.fades.push(Fade { kind: FadeKind::Leaving, age: 0, values });
            self.now.state.quiet_for = 0;
        }
        staying
    }

    /// The most cells that a creature found by trial may cover.
    fn largest_creature(&self) -> usize {
        let usual = self.candidates.usual_size().0;
        let unknown = 6 * (self.board().rule.radius as usize).pow(2);
        if self.candidates.is_known() { 2 * usual } else { unknown.max(2 * usual) }
    }

    fn begin_trial(&mut self, creatures: &[Body], rng: &mut Rng) {
        let living = creatures.choose(rng).filter(|it| it.covered <= self.largest_creature());
        let living = living.map(|it| it.copy(&self.now.living));
        let radius = self.board().rule.radius;
        // Reject a long thin line, which covers few cells but is not a creature.
        let living = living.filter(|it| it.size().width.max(it.size().height) <= 6 * radius);
        let candidate = self.candidates.propose(living, self.now.state.failures, rng);
        if candidate.covered() == 0 {
            return;
        }
        let side = candidate.size().width.max(candidate.size().height) + 3 * radius;
        let mut values = Values::empty(Size::new(side, side));
        values.overlay(&candidate, values.size().middle(), None);
        self.now.trial = Some(Trial { age: 0, candidate, values });
    }

    fn continue_trial(&mut self, mut trial: Trial) {
        let verdict = self.judge(&mut trial);
        let state = &mut self.now.state;
        state.failures = match verdict {
            Verdict::Undecided => state.failures,
            Verdict::Dies | Verdict::Lasts => state.failures.wrapping_add(1),
            Verdict::Swims(_) => 0,
        };
        match verdict {
            Verdict::Undecided => self.now.trial = Some(trial),
            Verdict::Swims(creature) => self.launch(&creature, FadeKind::Arriving),
            _ if state.failures < MOST_FAILURES => {}
            Verdict::Lasts => self.launch(&trial.candidate, FadeKind::Arriving),
            Verdict::Dies
                if trial.age > FADE_STEPS || state.failures.is_multiple_of(SHORT_LIVED) =>
            {
                self.launch(&trial.candidate, FadeKind::Held)
            }
            Verdict::Dies => {}
        }
    }

    /// Runs a trial a few more steps, and judges it.
    fn judge(&mut self, Trial { age, values, .. }: &mut Trial) -> Verdict {
        for _ in 0..TRIAL_BATCH {
            self.stepper.step(values, Edges::Wrap);
        }
        *age = age.saturating_add(TRIAL_BATCH);
        let length = (TRIAL_TIME * self.board().rule.steps).clamp(TRIAL_STEPS.0, TRIAL_STEPS.1);
        match values.covered() {
            0 => return Verdict::Dies,
            // Allow twice the limit, since a candidate may shrink as it becomes a creature.
            covered if covered > 2 * self.largest_creature() => return Verdict::Lasts,
            _ if f64::from(*age) < length => return Verdict::Undecided,
            _ => {}
        }
        let before = values.clone();
        self.stepper.step(values, Edges::Wrap);
        match &bodies::find(values, Edges::Wrap, self.board().rule.radius)[..] {
            [body, rest @ ..]
                if body.covered <= self.largest_creature()
                    && rest.iter().all(|it| 8 * it.covered < body.covered)
                    && !self.is_still(body, values, &before) =>
            {
                Verdict::Swims(body.copy(values))
            }
            _ => Verdict::Lasts,
        }
    }

    /// Starts fading a creature in. If the board has no room, it does nothing, and a later trial
    /// tries again.
    fn launch(&mut self, creature: &Values, kind: FadeKind) {
        let grid = self.board().grid();
        let radius = self.board().rule.radius;
        let layers = self.now.fades.iter().map(|it| &it.values).chain([&self.now.living]);
        let bodies: Vec<Body> = layers.flat_map(|it| self.bodies(it)).collect();
        let covered: usize = bodies.iter().map(|it| it.covered).sum();
        let site = water::site(grid, &bodies, creature.size(), radius, &mut self.rng());
        if let Some(site) = site
            && (covered as f64) < CROWDED * grid.size.area() as f64
        {
            let mut values = Values::empty(grid.size);
            values.overlay(creature, site, grid.torus());
            self.now.fades.push(Fade { kind, age: 0, values });
            self.now.state.launches += 1;
            self.now.state.quiet_for = 0;
        }
    }
}
