//! The user's edits to the cells: strokes, stamps and selections, with undo and stepping back. All
//! positions are in cells. A board that an edit replaces goes to the shelf, the store of earlier
//! boards that the user can restore.

mod history;
mod selection;
mod stamp;
#[cfg(test)]
mod tests;
mod timeline;

use history::History;
pub use stamp::{Stamp, sketch};
use timeline::Timeline;

use crate::app::board::{Kept, LEAST_WORK, NoShelf, Reason, Saved};
use crate::app::settings::{BoardFlags, Choice};
use crate::app::simulation::{BoardSource, Environment, OPENED, Simulation};
use crate::automata::engine::{Run, Universe};
use crate::base::geometry::{Point, Rect};
use crate::world::Content;
use crate::world::policy::Start;

pub const FLAT_ONLY: &str = "Drawing, stamping and selecting are for the flat view.";
/// The longest straight piece of a stroke, in cells.
const LONGEST_LINE: i64 = 20_000;
/// How much one stamp adds to a board's count of edits. Two stamps make it count as a drawing.
const STAMP_WORK: u32 = LEAST_WORK.div_ceil(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Erase,
    Select,
}

pub enum Edit {
    /// Starts a stroke or a selection. If a stamp is held, [`Tool::Draw`] places it instead.
    Press(Tool, Point),
    Drag(Point),
    Release,
    Hold(Stamp),
    Rotate,
    Flip,
    PutStampAway,
    Cancel,
    SelectAll,
    /// Kills the selected cells.
    Delete,
    StartOver(Start),
    Open(BoardSource),
    /// Switches to a board from the shelf.
    Restore(Box<Saved>),
    StepBack,
    Undo,
    Redo,
}

/// The effect of an edit on the picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// Cells have changed, and the picture can animate the change.
    Repainted,
    /// These areas are now empty, and should look so at once.
    Erased(Vec<Rect>),
    Replaced,
}

pub struct EditContext<'a> {
    pub simulation: &'a mut Simulation,
    pub environment: Environment<'a>,
    /// The boards that an edit replaces are added to this list, for the shelf.
    pub kept: &'a mut Vec<Kept>,
}

impl EditContext<'_> {
    fn cells(&self) -> Content<'_> {
        self.simulation.world.content()
    }

    fn save(&self) -> Saved {
        self.simulation.save(self.environment.setup)
    }

    /// Puts the current board on the shelf, and continues with a copy.
    fn branch(&mut self, reason: Reason) {
        let saved = self.simulation.branch(self.environment.setup);
        self.kept.push(Kept { saved, reason });
    }

    /// Runs `change`. The effect is `Replaced` if the board's shape or cell size changed.
    fn change(&mut self, change: impl FnOnce(&mut Simulation, Environment)) -> Effect {
        let shape = self.simulation.shape();
        change(self.simulation, self.environment);
        if shape == self.simulation.shape() { Effect::Repainted } else { Effect::Replaced }
    }
}

#[derive(Default)]
pub struct Editor {
    /// The tool that is pressed, and the last cell of its line or the first corner of its
    /// selection.
    stroke: Option<(Tool, Point)>,
    stamp: Option<Stamp>,
    selection: Option<Rect>,
    history: History,
    pub timeline: Timeline,
}

impl Editor {
    pub fn stamp(&self) -> Option<&Stamp> {
        self.stamp.as_ref()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    /// The selected cells as RLE, or `None` if there are none.
    pub fn copy(&self, content: Content) -> Option<String> {
        selection::to_rle(content, self.selection?)
    }

    /// Adapts to a new screen size. If the board has grown, its cells have moved by `shift`.
    pub fn follow_resize(&mut self, shift: Point) {
        let selection = self.selection.map(|it| it.moved(shift));
        self.forget_places();
        self.selection = selection;
    }

    /// Drops the stroke, the selection and the checkpoints, after a change that makes them invalid.
    pub fn forget_places(&mut self) {
        self.stroke = None;
        self.selection = None;
        self.timeline.clear();
    }

    /// Records a board that new settings have replaced, so that undo can bring it back.
    pub fn note_switch(&mut self, left: Saved, bulk: usize) {
        self.stamp = None;
        self.history.remember(left, bulk, false);
    }

    /// Applies an edit. An error is a message that tells the user why nothing was done.
    pub fn apply(&mut self, edit: Edit, context: &mut EditContext) -> Result<Effect, String> {
        match edit {
            Edit::Press(tool, cell) => return self.press(tool, cell, context),
            Edit::Drag(cell) => return self.drag(cell, context),
            Edit::Release => self.stroke = None,
            Edit::Hold(stamp) => {
                stamp.check(context.cells())?;
                self.stamp = Some(stamp);
                self.selection = None;
            }
            Edit::Rotate => {
                if let Some(stamp) = &mut self.stamp {
                    stamp.rotate();
                }
            }
            Edit::Flip => {
                if let Some(stamp) = &mut self.stamp {
                    stamp.flip();
                }
            }
            Edit::PutStampAway => self.stamp = None,
            Edit::Cancel => {
                self.stamp = None;
                self.selection = None;
            }
            Edit::SelectAll => {
                self.selection = Some(context.cells().extent()).filter(|it| !it.is_empty());
            }
            Edit::Delete => return self.delete(context),
            Edit::StartOver(start) => {
                let is_clear = start == Start::Empty;
                self.replace(context, if is_clear { Reason::Clear } else { Reason::Soup });
                context.simulation.start_over(&start, context.environment.space);
                return Ok(match context.cells().universe().and_then(Universe::grid) {
                    Some(grid) if is_clear => Effect::Erased(vec![grid.size.into()]),
                    _ => Effect::Replaced,
                });
            }
            Edit::Open(source) => return Ok(self.open(source, context)),
            Edit::Restore(saved) => {
                self.replace(context, Reason::Replaced);
                self.stamp = None;
                context.simulation.restore(*saved, context.environment);
                return Ok(Effect::Replaced);
            }
            Edit::StepBack => return self.timeline.step_back(context),
            Edit::Undo | Edit::Redo => {
                let effect = match edit {
                    Edit::Undo => self.history.undo(context)?,
                    _ => self.history.redo(context)?,
                };
                self.forget_places();
                return Ok(effect);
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
            let cells = stamp.placed(cell, context.cells())?;
            self.begin_painting(context, None);
            context.simulation.record.add_work(STAMP_WORK);
            return Ok(self.paint(cells.into_iter(), context));
        }
        // Any other tool puts a held stamp away. The eraser then stops, without erasing.
        if self.stamp.take().is_some() && tool == Tool::Erase {
            return Ok(Effect::None);
        }
        self.stroke = Some((tool, cell));
        if tool == Tool::Select {
            return Ok(Effect::None);
        }
        self.begin_painting(context, None);
        context.simulation.record.add_work(1);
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
        let length = spanned.width().max(spanned.height());
        if length > LONGEST_LINE {
            return Err("Zoom in to draw.".into());
        }
        // The line's first cell was already counted, by the press or by the previous drag.
        context.simulation.record.add_work(length as u32 - 1);
        let dab = context.simulation.world.dab(tool == Tool::Erase);
        let dab_at = |cell| dab.iter().map(move |&(offset, state)| (cell + offset, state));
        self.paint(line(from, to).flat_map(dab_at), context);
        let erased =
            || Effect::Erased(line(from, to).map(|cell| Run::cell(cell, 0).area()).collect());
        Ok(if tool == Tool::Erase { erased() } else { Effect::Repainted })
    }

    fn paint(
        &mut self,
        mut cells: impl Iterator<Item = (Point, u8)>,
        context: &mut EditContext,
    ) -> Effect {
        context.simulation.world.paint(&mut cells);
        context.simulation.families.clear();
        self.timeline.mark();
        Effect::Repainted
    }

    fn delete(&mut self, context: &mut EditContext) -> Result<Effect, String> {
        let area = self.selection.ok_or("Select some cells first.")?;
        let runs = selection::runs_in(context.cells(), area);
        let deleted: u64 = runs.iter().map(|run| u64::from(run.length)).sum();
        let mut all = 0;
        context.cells().each_run(&mut |run| all += u64::from(run.length));
        let is_most = 2 * deleted > all;
        self.begin_painting(context, is_most.then_some(Reason::Clear));
        context.simulation.record.add_work(1);
        let cells = runs.iter().flat_map(|run| run.area().points());
        self.paint(cells.map(|cell| (cell, 0)), context);
        Ok(Effect::Erased(vec![area]))
    }

    /// Replaces the board with a pattern, which runs under its own rule whatever the flags say.
    fn open(&mut self, source: BoardSource, context: &mut EditContext) -> Effect {
        self.replace(context, Reason::Pattern);
        self.stamp = None;
        let record = &context.simulation.record;
        let environment = context.environment;
        let choice = Choice {
            configured: record.settings.configured.clone(),
            flags: BoardFlags::default(),
            ..environment.setup.choice.clone()
        };
        let (mut opened, _) = Simulation::open(source, &choice, environment, &mut NoShelf);
        opened.record.drifted = record.drifted;
        opened.record.origin.get_or_insert_with(|| OPENED.to_owned());
        *context.simulation = opened;
        Effect::Replaced
    }

    /// Records an undo step. The board also goes to the shelf if this is the first of a series of
    /// edits, or if there is another `reason`.
    fn begin_painting(&mut self, context: &mut EditContext, reason: Option<Reason>) {
        let is_first = !context.simulation.world.is_drawn_on() || !self.history.can_undo();
        self.history.remember(context.save(), context.simulation.world.bulk(), true);
        if let Some(reason) = reason.or(is_first.then_some(Reason::Edit)) {
            context.branch(reason);
        }
    }

    fn replace(&mut self, context: &mut EditContext, reason: Reason) {
        let saved = context.save();
        self.history.remember(saved.clone(), context.simulation.world.bulk(), false);
        self.forget_places();
        context.kept.push(Kept { saved, reason });
    }
}

/// The cells of a straight line from one cell to another, each touching the last.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = to - from;
    let steps = span.x.abs().max(span.y.abs()).max(1);
    let along = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from + Point::new(along(span.x, step), along(span.y, step)))
}
