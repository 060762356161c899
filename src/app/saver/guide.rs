//! The field guide: watches the board on show a little in each frame, and has objects named.

use std::collections::VecDeque;

use super::Saver;
use super::labelling::Labelling;
use crate::app::board::Identity;
use crate::app::settings::{ClockStyle, LabelStyle};
use crate::app::sightings::Report;
use crate::app::surveyor::{Findings, Surveyor};
use crate::base::geometry::Point;
use crate::formats::apgcode::Apgcode;
use crate::formats::species::tally;
use crate::world::Course;
use crate::world::census::{CensusPass, Depth, Object};

/// Roughly the nanoseconds of a frame that go to a look.
const BUDGET: u64 = 400_000;
/// How many looks are kept for the population panel, and how many species of each.
const TALLIES: usize = 100;
const TALLIED: usize = 12;
/// For how many generations the camera goes along with a rare object.
const VISIT: u64 = 24;

/// The commonest species at one look, the commonest first.
pub struct Tally {
    pub generation: u64,
    pub counts: Vec<(Apgcode, u64)>,
}

#[derive(Default)]
pub struct Guide {
    pub watch: Surveyor,
    /// The board that was last looked at, and when.
    looked_at: Option<(Identity, CensusPass, u64)>,
    pub labelling: Labelling,
    /// Until the host takes them.
    reports: Vec<Report>,
    tallies: VecDeque<Tally>,
}

impl Guide {
    /// For cells that have not come by steps from those before.
    pub fn forget(&mut self) {
        self.watch.call_off();
        self.looked_at = None;
        self.labelling.forget();
    }

    fn note_tally(&mut self, Findings { generation, objects, .. }: &Findings) {
        let mut counts = tally(objects.iter().map(Object::species));
        counts.truncate(TALLIED);
        let tallies = &mut self.tallies;
        tallies.truncate(tallies.partition_point(|it| it.generation < *generation));
        tallies.drain(..(tallies.len() + 1).saturating_sub(TALLIES));
        tallies.push_back(Tally { generation: *generation, counts });
    }

    pub fn forget_tallies(&mut self) {
        self.tallies.clear();
    }
}

impl Saver {
    pub(super) fn label_style(&self) -> LabelStyle {
        let setup = self.shown_setup();
        let is_wanted = (self.staging.is_live || setup.asks_for_labels) && !self.is_3d();
        if is_wanted { setup.settings.labels } else { LabelStyle::Off }
    }

    /// `flowing` is the part of `seconds` in which the world has run.
    pub(super) fn run_guide(&mut self, seconds: f64, flowing: f64) {
        let style = self.label_style();
        if self.staging.is_live || style != LabelStyle::Off {
            self.watch_board(style);
        }
        self.guide.labelling.pass(seconds);
        if flowing > 0.0 {
            self.feature_rarity(style);
        }
        self.mark_objects(style, seconds as f32);
    }

    /// Brings the labels that are asked for on show at once.
    pub(super) fn show_labels(&mut self) {
        self.guide.forget();
        let style = self.label_style();
        if style != LabelStyle::Off {
            self.watch_board(style);
            self.feature_rarity(style);
            self.mark_objects(style, f32::MAX);
        }
    }

    fn watch_board(&mut self, style: LabelStyle) {
        let guide = &mut self.guide;
        let board = self.show.shown_mut();
        let Some(look) = board.world.flat().map(|it| CensusPass::at(it.universe())) else { return };
        let now = (board.record.identity, look, board.world.generation());
        if guide.looked_at.is_some_and(|it| it.0 != now.0 || !it.1.has_layout_of(look)) {
            guide.forget();
        }
        let is_live = self.staging.is_live;
        let is_present = self.editing.is_some();
        let names_any = is_present || style == LabelStyle::All || !is_live;
        let is_stale = guide
            .looked_at
            .is_none_or(|it| it.1 != look || self.playback.is_paused() && it.2 != now.2);
        // A soup that is still hidden has nothing to find.
        let is_due = Surveyor::is_due(board) || names_any && is_stale;
        if is_due && !guide.watch.is_looking() && !self.staging.is_hurrying() {
            let is_close = style == LabelStyle::All || guide.labelling.pointed.is_some();
            guide.watch.begin(board, if is_close { Depth::Close } else { Depth::Quick });
            guide.looked_at = Some(now);
        }
        // A picture that is rendered can wait.
        let Some(findings) = guide.watch.work(board, if is_live { BUDGET } else { u64::MAX })
        else {
            return;
        };
        if is_present {
            guide.note_tally(&findings);
        }
        if is_live && !findings.sightings.is_empty() {
            guide.reports.push(findings.report(is_present && !self.playback.is_user_away()));
        }
        guide.labelling.take_in(findings, !is_live);
    }

    fn feature_rarity(&mut self, style: LabelStyle) {
        let is_busy = self.staging.opening.is_some()
            || self.views.is_fading_out()
            || self.caption().is_some_and(|it| it.1 > 0.0)
            || self.shown_setup().settings.clock == ClockStyle::Cells;
        let Some(world) = self.show.world().flat().filter(|_| style != LabelStyle::Off && !is_busy)
        else {
            return;
        };
        let universe = world.universe();
        let generation = world.generation();
        let centre = |object: &Object, later: u64| object.centre_at(generation + later, 0.0);
        let is_seen = |object: &Object| self.views.shows(centre(object, 0));
        let Some(object) = self.guide.labelling.feature(universe, is_seen) else { return };
        let [from, to] =
            [0, VISIT].map(|it| centre(object, it)).map(|[x, y]| Point::new(x as i64, y as i64));
        if self.staging.director.wants_rarity() {
            self.begin_shot(Course { from, to, generations: VISIT });
        }
    }

    fn mark_objects(&mut self, style: LabelStyle, seconds: f32) {
        let world = self.show.world().flat().filter(|_| self.staging.opening.is_none());
        let universe = world.map(|it| it.universe());
        // A cell is drawn on its way from the generation before.
        let part = if self.playback.is_stopped() { 0.0 } else { self.playback.due - 1.0 };
        let markers = self.guide.labelling.markers(universe, style, part);
        self.views.follow_markers(markers, seconds);
    }

    /// The cell that the user points at, if any.
    pub fn point_at(&mut self, cell: Option<Point>) {
        self.guide.labelling.pointed = cell;
    }

    /// What has been sighted since the last call.
    pub fn take_reports(&mut self) -> impl Iterator<Item = Report> {
        self.guide.reports.drain(..)
    }

    /// Of recent looks, the oldest first, once there is a user.
    pub fn tallies(&self) -> &VecDeque<Tally> {
        &self.guide.tallies
    }
}
