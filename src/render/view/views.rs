//! A view (a camera and its picture) for each pane: each of the screens that a window spans.

use super::any_canvas::subject;
use super::flat::founder;
use super::{Appearance, FadeSpeed, Steering, View, ViewInput};
use crate::automata::engine::{Cells, Universe};
use crate::base::geometry::{Point, Rect};
use crate::render::camera::{Camera, CameraMove, Projection};
use crate::render::frame::{Easing, Frame, Ground, Viewport};
use crate::render::labels::Marker;
use crate::render::panes::Panes;
use crate::render::theme::colour::ease;
use crate::world::Course;

pub struct Views {
    panes: Panes,
    views: Vec<View>,
}

impl Views {
    pub fn new(panes: Panes, input: ViewInput) -> Self {
        Self { views: (0..panes.len()).map(|pane| View::new(&panes, pane, input)).collect(), panes }
    }

    pub fn panes(&self) -> &Panes {
        &self.panes
    }

    /// Switches to other panes at once. `shift` is how far the cells have moved, as they do when a
    /// board grows.
    pub fn resize(&mut self, panes: Panes, input: ViewInput, shift: Point) {
        let chosen = |view: &View| {
            view.stage.is_chosen().then_some((view.stage.steering, view.stage.camera))
        };
        let chosen: Vec<_> = self.views.iter().map(chosen).collect();
        if panes.len() > self.views.len() {
            *self = Self::new(panes, input);
        } else {
            self.views.truncate(panes.len());
            for (pane, view) in self.views.iter_mut().enumerate() {
                view.stage.screen = panes[pane].screen;
                view.stage.window = panes.area_from(pane);
                view.stage.main = panes.main_from(pane);
            }
            self.panes = panes;
        }
        self.cut_to(input);
        for (view, chosen) in self.views.iter_mut().zip(chosen) {
            if let Some((steering, mut camera)) = chosen {
                camera.pan([shift.x, shift.y].map(|it| -it as f64 * camera.scale));
                view.stage.steering = steering;
                view.stage.camera = camera;
                view.stage.refit(input.content);
            }
        }
        self.skip_fades();
    }

    /// Switches to a world at once, with no fade and no camera movement.
    pub fn cut_to(&mut self, input: ViewInput) {
        for (pane, view) in self.views.iter_mut().enumerate() {
            view.cut_to(input, subject(input, &self.panes, pane));
            view.stage.fader.cut_to_evening(input);
        }
    }

    /// Fades out the current picture. After that, [`Self::aim`] switches to whatever world it is
    /// given.
    pub fn fade_out(&mut self) {
        for View { stage, .. } in &mut self.views {
            stage.is_fading_out = true;
        }
    }

    pub fn skip_fades(&mut self) {
        for View { stage, .. } in &mut self.views {
            stage.presence = if stage.is_fading_out { 0.0 } else { 1.0 };
        }
    }

    /// Stops the automatic cameras while the user draws.
    pub fn hold(&mut self) {
        for View { stage, .. } in &mut self.views {
            stage.steering = if stage.is_chosen() { Steering::Chosen } else { Steering::Held };
        }
    }

    /// Frees the cameras that were held for drawing, hiding their jump behind a fade. Returns
    /// whether any was held.
    pub fn release(&mut self) -> bool {
        let mut was_held = false;
        for View { stage, canvas } in &mut self.views {
            if stage.steering == Steering::Held && canvas.is_held_until_cut() {
                stage.is_fading_out = true;
                was_held = true;
            }
        }
        was_held
    }

    /// Tips a flight down to the flat view for drawing, or lets it go on. Returns whether that is
    /// a change.
    pub fn set_drawing(&mut self, is_drawing: bool) -> bool {
        let is_change = self.is_drawing() != is_drawing;
        for view in &mut self.views {
            view.stage.is_drawing = is_drawing;
        }
        is_change
    }

    /// Whether the board is seen from straight above, so that [`Self::projection`] holds.
    pub fn is_overhead(&self) -> bool {
        self.views[0].canvas.is_overhead()
    }

    pub fn is_drawing(&self) -> bool {
        self.views[0].stage.is_drawing
    }

    /// The main screen's 2D camera.
    pub fn camera(&self) -> Camera {
        self.views[0].stage.camera
    }

    pub fn set_look(&mut self, look: &Appearance, theme: usize, speed: FadeSpeed) {
        for view in &mut self.views {
            view.stage.fader.set_look(look, theme, speed);
        }
    }

    pub fn set_hour(&mut self, look: &Appearance, hour: f32) {
        for view in &mut self.views {
            view.stage.fader.set_hour(look, hour);
        }
    }

    pub fn move_camera(&mut self, pane: usize, movement: CameraMove, input: ViewInput) {
        let turns_all = self.views[pane].canvas.is_panorama();
        let screen = self.panes[pane].screen.pixels;
        for (index, View { stage, canvas }) in self.views.iter_mut().enumerate() {
            match canvas.orbit() {
                Some(orbit) if index == pane || turns_all => orbit.apply(movement, screen),
                None if index == pane => {
                    stage.move_camera(movement, input.content, subject(input, &self.panes, pane))
                }
                Some(_) | None => {}
            }
        }
    }

    /// Advances the palettes and the cameras. Gradual camera moves need the world to be `running`.
    pub fn aim(&mut self, input: ViewInput, seconds: f64, running: bool) {
        for (pane, view) in self.views.iter_mut().enumerate() {
            view.stage.fader.advance(input, seconds);
            view.aim(input, subject(input, &self.panes, pane), seconds, running);
        }
        self.views[0].follow_clock(input.clock, seconds as f32, running);
    }

    /// The cells of the clock characters that have been replaced since the last call.
    pub fn take_old_digits(&mut self) -> Vec<Point> {
        let view = &mut self.views[0];
        let Viewport { level, lattice, .. } = view.canvas.viewport();
        let dots = std::mem::take(&mut view.stage.digits.leaving);
        if level > 0 {
            return Vec::new();
        }
        dots.into_iter().map(|dot| dot + Point::new(lattice.shift(dot.y), 0)).collect()
    }

    /// Shows these cells as just born.
    pub fn ignite(&mut self, cells: &[Point], input: ViewInput) {
        if let Some(canvas) = self.views[0].canvas.cells_mut()
            && let Some(universe) = input.content.universe()
        {
            canvas.ignite(cells, universe);
        }
    }

    /// The usual place of the clock in the corner of the main screen, if that clock shows.
    pub fn clock_area(&self) -> Option<Rect> {
        self.views[0].stage.line.area()
    }

    /// Shows the clock at once, with no fade.
    pub fn show_clock(&mut self, input: ViewInput) {
        self.views[0].follow_clock(input.clock, f32::MAX, false);
    }

    pub fn follow_markers(&mut self, markers: &[Marker], seconds: f32) {
        for view in &mut self.views {
            // The picture may still be of a replaced world, to which the markers do not belong.
            let markers = if view.stage.is_fading_out { &[] } else { markers };
            let mapping = view.cell_mapping();
            view.stage.labels.follow(markers, mapping, seconds);
        }
    }

    /// Whether a position, in cells, is on a screen and clear of its edges.
    pub fn shows(&self, place: [f64; 2]) -> bool {
        self.views.iter().any(|view| {
            let screen = Rect::from(view.stage.screen.pixels);
            let [x, y] = view.cell_mapping().pixel(place);
            let margin = screen.width().min(screen.height()) / 20;
            screen.grown(-margin).contains(Point::new(x as i64, y as i64))
        })
    }

    /// Records a new generation. `remaining` more will follow before the next frame.
    pub fn observe(&mut self, input: ViewInput, remaining: u32) {
        for view in &mut self.views {
            view.canvas.observe(input.content, &view.stage.fader.palette, remaining);
            if remaining == 0 {
                view.stage.refit(input.content);
                view.measure_flicker();
            }
        }
    }

    /// Reads the cells again after an edit or a load, as opposed to a step.
    pub fn refresh(&mut self, input: ViewInput) {
        for view in self.views.iter_mut().filter(|it| !it.stage.is_fading_out) {
            view.canvas.refresh(input.content, &view.stage.fader.palette);
            view.measure_flicker();
        }
    }

    /// Shows at once that these cells have been erased.
    pub fn blank(&mut self, cells: Rect, input: ViewInput) {
        let Some(universe) = input.content.universe() else { return };
        let shown = self.views.iter_mut().filter(|it| !it.stage.is_fading_out);
        for canvas in shown.filter_map(|it| it.canvas.cells_mut()) {
            canvas.blank(cells, universe);
        }
    }

    pub fn ease(&mut self, easing: Easing, input: ViewInput, guarded: bool) {
        for View { stage, canvas } in &mut self.views {
            let coverage = canvas.ease(stage, easing, input, guarded);
            stage.guard.advance(easing.seconds, if guarded { coverage } else { 0.0 });
        }
    }

    pub fn frame(&mut self, pane: usize, brightness: f32) -> Frame<'_> {
        let mapping = self.views[pane].cell_mapping();
        let View { stage, canvas } = &mut self.views[pane];
        let opacity = stage.opacity();
        let palette = &stage.fader.palette;
        let mut limits = stage.guard.limits(palette);
        limits.brightness *= brightness;
        let ground = Ground { palette, screen: stage.screen.pixels, brightness: limits.brightness };
        stage.overlay.clear();
        stage.labels.draw(&mut stage.overlay, mapping, ground, opacity);
        stage.line.draw(&mut stage.overlay, ground);
        canvas.frame(stage, limits)
    }

    pub fn projection(&self, pane: usize) -> Projection {
        self.views[pane].cell_mapping().projection
    }

    /// The visible copy of a course's end on the main screen, if the camera is free to follow it.
    pub fn close_up_target(&self, course: Course, input: ViewInput) -> Option<Point> {
        let View { stage, canvas } = &self.views[0];
        if input.content.focus().is_some() { None } else { canvas.close_up_target(stage, course) }
    }

    /// Whether the area that the screens span contains all of these cells.
    pub fn shows_all(&self, cells: Rect) -> bool {
        let visible = self.views.iter().map(|view| view.stage.visible());
        visible.fold(Rect::default(), Rect::union).encloses(cells)
    }

    pub fn is_fading_out(&self) -> bool {
        self.views[0].stage.is_fading_out
    }

    /// Whether all fades have ended, so that the picture changes only if the cells do.
    pub fn is_settled(&self) -> bool {
        self.views.iter().all(|view| view.stage.is_settled() && view.canvas.is_settled())
    }

    /// The length of a trail, in generations.
    pub fn trail_length(&self) -> f32 {
        self.views[0].stage.fader.palette.trail_length
    }

    pub fn presence(&self) -> f32 {
        ease(self.views[0].stage.presence)
    }

    /// Each cell's family (its inherited colour) in reading order, if the picture shows families.
    pub fn families(&self, universe: &Universe) -> Option<Vec<u8>> {
        let main = &self.views[0];
        if !main.canvas.cells()?.has_families() || main.stage.is_fading_out {
            return None;
        }
        let family = |cell| {
            let shown =
                self.views.iter().find_map(|view| view.canvas.cells()?.family(universe, cell));
            shown.unwrap_or_else(|| founder(cell, 0))
        };
        let mut families = Vec::new();
        universe.each_run(&mut |run| families.extend(run.area().points().map(family)));
        Some(families)
    }
}
