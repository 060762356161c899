//! What the user does to the cells: strokes, stamps and selections, with undo and a way back in
//! time. Places are cells; the window turns the pointer into those.

mod selection;
mod stamp;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::VecDeque;

pub use stamp::{Stamp, sketch};
use timeline::Timeline;

use crate::app::settings::Setup;
use crate::app::simulation::{BoardSource, Saved, Simulation};
use crate::automata::engine::{Run, Universe};
use crate::base::geometry::{Point, Rect};
use crate::render::panes::Panes;
use crate::world::policy::Start;

/// How much undo remembers: this many edits, or as many as fit in this many bytes.
const UNDO_DEPTH: usize = 100;
const UNDO_BYTES: usize = 64 << 20;
/// The longest straight piece of a stroke, in cells.
const LONGEST_LINE: i64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Erase,
    Select,
}

pub enum Edit {
    /// With a stamp in hand, [`Tool::Draw`] sets it down.
    Press(Tool, Point),
    Drag(Point),
    Release,
    Hold(Stamp),
    Rotate,
    Flip,
    /// Puts the stamp away, and drops the selection.
    Cancel,
    SelectAll,
    /// Kills the selected cells.
    Delete,
    StartOver(Start),
    Open(BoardSource),
    StepBack,
    Undo,
    Redo,
}

/// What an edit means for the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// The same ground has other cells.
    Repainted,
    /// It is another world.
    Replaced,
}

/// What an editor works on.
pub struct EditContext<'a> {
    pub simulation: &'a mut Simulation,
    pub setup: &'a Setup,
    pub panes: &'a Panes,
}

impl EditContext<'_> {
    fn universe(&self) -> &Universe {
        self.simulation.world.universe()
    }

    fn save(&self) -> Saved {
        self.simulation.save(self.setup)
    }

    fn reopen(&mut self, source: BoardSource) -> Effect {
        let ground = self.simulation.ground();
        self.simulation.reopen(source, self.setup, self.panes);
        if ground == self.simulation.ground() { Effect::Repainted } else { Effect::Replaced }
    }
}

#[derive(Default)]
pub struct Editor {
    /// The tool that is down, and where a line goes on from or a selection began.
    stroke: Option<(Tool, Point)>,
    stamp: Option<Stamp>,
    selection: Option<Rect>,
    /// The world before each edit. Undoing goes back to that generation too.
    done: VecDeque<Saved>,
    undone: Vec<Saved>,
    pub timeline: Timeline,
}

impl Editor {
    pub fn stamp(&self) -> Option<&Stamp> {
        self.stamp.as_ref()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    /// The selected cells as RLE, or `None` without a selection.
    pub fn copy(&self, universe: &Universe) -> Option<String> {
        self.selection.map(|area| selection::to_rle(universe, area))
    }

    /// The board has changed its size or its settings, which replaying would not repeat.
    pub fn lose_bearings(&mut self) {
        (self.stroke, self.selection) = (None, None);
        self.timeline.clear();
    }

    /// The error tells the user why nothing was done.
    pub fn apply(&mut self, edit: Edit, context: &mut EditContext) -> Result<Effect, String> {
        match edit {
            Edit::Press(tool, cell) => return self.press(tool, cell, context),
            Edit::Drag(cell) => return self.drag(cell, context),
            Edit::Release => self.stroke = None,
            Edit::Hold(stamp) => {
                stamp.check_size(context.universe())?;
                (self.stamp, self.selection) = (Some(stamp), None);
            }
            Edit::Rotate => self.stamp.iter_mut().for_each(Stamp::rotate),
            Edit::Flip => self.stamp.iter_mut().for_each(Stamp::flip),
            Edit::Cancel => (self.stamp, self.selection) = (None, None),
            Edit::SelectAll => {
                self.selection = Some(context.universe().extent()).filter(|it| !it.is_empty());
            }
            Edit::Delete => {
                let area = self.selection.ok_or("Select some cells first.")?;
                let runs = selection::runs_in(context.universe(), area);
                let cells = runs.iter().flat_map(|run| run.area().points());
                self.remember(context);
                return Ok(self.paint(cells.map(|cell| (cell, 0)), context));
            }
            Edit::StartOver(start) => {
                self.replace(context);
                context.simulation.start_over(start);
                let in_place = start == Start::Empty
                    && context.universe().grid().is_some()
                    && context.simulation.deep().is_none();
                return Ok(if in_place { Effect::Repainted } else { Effect::Replaced });
            }
            Edit::Open(source) => {
                self.replace(context);
                self.stamp = None;
                context.reopen(BoardSource::Replacing(source.into(), context.save().into()));
                return Ok(Effect::Replaced);
            }
            Edit::StepBack => return self.timeline.step_back(context),
            Edit::Undo => {
                let earlier = self.done.pop_back().ok_or("There is nothing to undo.")?;
                self.undone.push(context.save());
                return Ok(self.restore(earlier, context));
            }
            Edit::Redo => {
                let later = self.undone.pop().ok_or("There is nothing to redo.")?;
                self.done.push_back(context.save());
                return Ok(self.restore(later, context));
            }
        }
        Ok(Effect::None)
    }

    fn press(
        &mut self,
        tool: Tool,
        cell: Point,
        context: &mut EditContext,
    ) -> Result<Effect, String> {
        self.selection = None;
        if let (Some(stamp), Tool::Draw) = (&self.stamp, tool) {
            let cells = stamp.placed(cell, context.universe())?;
            self.remember(context);
            return Ok(self.paint(cells.into_iter(), context));
        }
        // Any other button only puts the stamp away.
        if self.stamp.take().is_some() && tool == Tool::Erase {
            return Ok(Effect::None);
        }
        self.stroke = Some((tool, cell));
        if tool == Tool::Select {
            return Ok(Effect::None);
        }
        self.remember(context);
        self.drag(cell, context)
    }

    fn drag(&mut self, to: Point, context: &mut EditContext) -> Result<Effect, String> {
        let Some((tool, from)) = self.stroke else { return Ok(Effect::None) };
        let spanned = Run::cell(from, 1).area().union(Run::cell(to, 1).area());
        if tool == Tool::Select {
            self.selection = Some(spanned);
            return Ok(Effect::None);
        }
        self.stroke = Some((tool, to));
        if spanned.width().max(spanned.height()) > LONGEST_LINE {
            return Err("Zoom in to draw.".into());
        }
        Ok(self.paint(line(from, to).map(|cell| (cell, u8::from(tool == Tool::Draw))), context))
    }

    fn paint(
        &mut self,
        cells: impl Iterator<Item = (Point, u8)>,
        context: &mut EditContext,
    ) -> Effect {
        context.simulation.world.paint(cells);
        self.timeline.mark();
        Effect::Repainted
    }

    fn remember(&mut self, context: &EditContext) {
        let depth = (UNDO_BYTES / context.simulation.bulk().max(1)).clamp(1, UNDO_DEPTH);
        self.done.drain(..(self.done.len() + 1).saturating_sub(depth));
        self.done.push_back(context.save());
        self.undone.clear();
    }

    fn replace(&mut self, context: &mut EditContext) {
        self.remember(context);
        self.lose_bearings();
        context.simulation.retire(context.setup);
    }

    fn restore(&mut self, saved: Saved, context: &mut EditContext) -> Effect {
        self.lose_bearings();
        context.reopen(BoardSource::Resume(saved.into()))
    }
}

/// Every cell from one to the other, each touching the last.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = to - from;
    let steps = span.x.abs().max(span.y.abs()).max(1);
    let along = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from + Point::new(along(span.x, step), along(span.y, step)))
}
