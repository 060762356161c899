//! The field guide: takes a census of the objects on the board on show, a little in each frame, and
//! passes the results on for labels, statistics and sightings.

use std::collections::VecDeque;

use super::labelling::Labelling;
use super::opening::Opening;
use super::stage::Stage;
use super::track::Track;
use crate::app::settings::{ClockStyle, Key, LabelStyle};
use crate::app::sightings::Report;
use crate::app::surveyor::{Findings, Surveyor};
use crate::base::geometry::Point;
use crate::formats::apgcode::Apgcode;
use crate::formats::species::tally;
use crate::render::labels::Marker;
use crate::world::Course;
use crate::world::census::{CensusPass, Depth, Object};

/// The time that the census may take in each frame, in approximate nanoseconds.
const BUDGET: u64 = 400_000;
/// How many censuses are kept for the population panel, and how many species of each.
const TALLIES: usize = 100;
const TALLIED: usize = 12;
/// The number of generations for which the camera follows a rare object.
const VISIT: u64 = 24;

/// The commonest species of one census, the commonest first.
pub struct Tally {
    pub generation: u64,
    pub counts: Vec<(Apgcode, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// The display is a screensaver, or a render.
    Nobody,
    /// The display has a user, who has given no input for a while.
    Away,
    Present,
}

#[derive(Default)]
pub struct Guide {
    pub(super) surveyor: Surveyor,
    pub(super) labelling: Labelling,
    /// Reports of newly seen objects, which wait here for the host to collect them.
    pub reports: Vec<Report>,
    /// The recent censuses, the oldest first. They are kept only when there is a user.
    pub tallies: VecDeque<Tally>,
}

/// The label style in effect. 3D has no labels, and a render only if a scene or flag asks.
fn label_style(track: &Track, stage: &Stage) -> LabelStyle {
    let is_asked_for = stage.cues.is_live || track.setup.insists_on(Key::Labels);
    let is_wanted = is_asked_for && stage.views.is_overhead();
    if is_wanted { track.setup.settings().labels } else { LabelStyle::Off }
}

impl Guide {
    /// Drops the census and its labels. Call it when the cells have been edited or replaced.
    pub(super) fn forget(&mut self) {
        self.surveyor.call_off();
        self.labelling.forget();
    }

    /// Begins a census if one is due, and works on it for a moment.
    pub(super) fn survey(&mut self, track: &mut Track, stage: &Stage, audience: Audience) {
        let is_live = stage.cues.is_live;
        let style = label_style(track, stage);
        if !is_live && style == LabelStyle::Off {
            return;
        }
        let board = &mut track.board;
        let Some(pass) = board.world.universe().map(CensusPass::at) else { return };
        if let Some(latest) = self.surveyor.latest
            && (latest.board != board.record.identity || !latest.pass.is_of_same_board(pass))
        {
            self.forget();
        }
        let names_any = audience != Audience::Nobody || style == LabelStyle::All || !is_live;
        let is_stale = self.surveyor.latest.is_none_or(|it| {
            it.pass != pass || board.record.is_paused && it.generation != board.world.generation()
        });
        let is_due = Surveyor::is_due(board) || names_any && is_stale;
        // No census begins while a new soup is being fast-forwarded (`Hurrying`) out of sight.
        let is_hidden = matches!(stage.cues.opening, Some(Opening::Hurrying(_)));
        if is_due && !self.surveyor.is_busy() && !is_hidden {
            let is_close = style == LabelStyle::All || self.labelling.pointed.is_some();
            self.surveyor.begin(board, if is_close { Depth::Close } else { Depth::Quick });
        }
        // An offline render has no frame deadline, so it finishes the census at once.
        let budget = if is_live { BUDGET } else { u64::MAX };
        let Some(findings) = self.surveyor.work(board, budget) else { return };
        if audience != Audience::Nobody {
            self.note_tally(&findings);
        }
        if is_live && !findings.sightings.is_empty() {
            self.reports.push(findings.report(audience == Audience::Present));
        }
        self.labelling.take_in(findings, !is_live);
    }

    fn note_tally(&mut self, Findings { generation, objects, .. }: &Findings) {
        let mut counts = tally(objects.iter().map(Object::species));
        counts.truncate(TALLIED);
        let tallies = &mut self.tallies;
        tallies.truncate(tallies.partition_point(|it| it.generation < *generation));
        tallies.drain(..(tallies.len() + 1).saturating_sub(TALLIES));
        tallies.push_back(Tally { generation: *generation, counts });
    }

    /// Circles a rare object if one is due. Returns its course if the camera may visit it.
    pub(super) fn feature_rarity(&mut self, track: &Track, stage: &Stage) -> Option<Course> {
        if label_style(track, stage) == LabelStyle::Off
            || stage.cues.opening.is_some()
            || stage.views.is_fading_out()
            || track.setup.settings().clock == ClockStyle::Cells
        {
            return None;
        }
        let world = &track.board.world;
        let centre =
            |object: &Object, later: u64| object.centre_at(world.generation() + later, 0.0);
        let is_seen = |object: &Object| stage.views.shows(centre(object, 0));
        let object = self.labelling.feature(world.universe()?, is_seen)?;
        let [from, to] =
            [0, VISIT].map(|it| centre(object, it)).map(|[x, y]| Point::new(x as i64, y as i64));
        stage.cues.director.wants_rarity().then_some(Course { from, to, generations: VISIT })
    }

    /// The labels to draw, positioned `part` of a generation after the board's current one.
    pub(super) fn markers(&mut self, track: &Track, stage: &Stage, part: f64) -> &[Marker] {
        let style = match stage.cues.opening {
            Some(_) => LabelStyle::Off,
            None => label_style(track, stage),
        };
        self.labelling.markers(track.board.world.universe(), style, part)
    }
}
