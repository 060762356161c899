//! A view for each pane of a window.

use super::{FadeSpeed, Steering, View, ViewInput};
use crate::automata::engine::{Cells, Universe};
use crate::base::geometry::{Point, Rect};
use crate::render::camera::{CameraMove, Projection};
use crate::render::frame::{Easing, Frame, Viewport, founder};
use crate::render::labels::Marker;
use crate::render::panes::Panes;
use crate::render::theme::Shading;
use crate::render::view::Appearance;
use crate::world::Content;

pub struct Views {
    panes: Panes,
    views: Vec<View>,
}

impl Views {
    pub fn new(panes: Panes, input: ViewInput) -> Self {
        let view = |pane: usize| View::new(panes[pane].screen, input, input.subject(&panes, pane));
        Self { views: (0..panes.len()).map(view).collect(), panes }
    }

    pub fn panes(&self) -> &Panes {
        &self.panes
    }

    /// Moves to other panes at once. The cells have moved by `shift`, as a board's do when it grows.
    pub fn resize(&mut self, panes: Panes, input: ViewInput, shift: Point) {
        let chosen = |view: &View| view.is_chosen().then_some((view.steering, view.camera));
        let chosen: Vec<_> = self.views.iter().map(chosen).collect();
        if panes.len() > self.views.len() {
            *self = Self::new(panes, input);
        } else {
            self.views.truncate(panes.len());
            for (view, pane) in self.views.iter_mut().zip(panes.iter()) {
                view.screen = pane.screen;
            }
            self.panes = panes;
        }
        self.cut_to(input);
        for (view, chosen) in self.views.iter_mut().zip(chosen) {
            if let Some((steering, mut camera)) = chosen {
                camera.pan([shift.x, shift.y].map(|it| -it as f64 * camera.scale));
                view.steering = steering;
                view.camera = camera;
                view.refit(input.content);
            }
        }
        self.skip_fades();
    }

    /// Takes up a world at once, with no fade and no glide.
    pub fn cut_to(&mut self, input: ViewInput) {
        for (pane, view) in self.views.iter_mut().enumerate() {
            view.cut_to(input, input.subject(&self.panes, pane));
        }
    }

    /// Fades out what is shown; [`Self::aim`] then takes up whatever world it is given.
    pub fn fade_out(&mut self) {
        self.views.iter_mut().for_each(View::fade_out);
    }

    pub fn skip_fades(&mut self) {
        self.views.iter_mut().for_each(View::skip_fades);
    }

    /// Holds the cameras still for a user who draws.
    pub fn hold(&mut self) {
        self.views.iter_mut().for_each(View::hold);
    }

    /// Takes back the cameras that were held for drawing, behind a fade. Returns whether there was one.
    pub fn release(&mut self) -> bool {
        self.views.iter_mut().map(View::release).filter(|&it| it).count() > 0
    }

    pub fn set_look(&mut self, look: &Appearance, theme: usize, pace: FadeSpeed) {
        for view in &mut self.views {
            view.palette_fader.set_look(look, theme, pace);
        }
    }

    pub fn set_hour(&mut self, look: &Appearance, hour: f32) {
        for view in &mut self.views {
            view.palette_fader.set_hour(look, hour);
        }
    }

    pub fn move_camera(&mut self, pane: usize, movement: CameraMove, input: ViewInput) {
        self.views[pane].move_camera(movement, input.content, input.subject(&self.panes, pane));
    }

    /// Moves the palettes and the cameras on. A camera glides only while the world is `running`.
    pub fn aim(&mut self, input: ViewInput, seconds: f64, running: bool) {
        for (pane, view) in self.views.iter_mut().enumerate() {
            view.palette_fader.advance(input.look, seconds, input.drifted);
            view.aim(input, input.subject(&self.panes, pane), seconds, running);
        }
        self.views[0].follow_clock(input.clock, seconds as f32, running);
    }

    /// The cells of the digits that the clock has let go of since the last call.
    pub fn take_old_digits(&mut self) -> Vec<Point> {
        let view = &mut self.views[0];
        let Viewport { level, lattice, .. } = view.canvas.viewport();
        let dots = view.digits.take_leaving().into_iter().filter(|_| level == 0);
        dots.map(|dot| dot + Point::new(lattice.shift(dot.y), 0)).collect()
    }

    /// Shows these cells as just born.
    pub fn ignite(&mut self, cells: &[Point], input: ViewInput) {
        if let (Some(canvas), Content::Flat { universe, .. }) =
            (self.views[0].canvas.cells_mut(), input.content)
        {
            canvas.ignite(cells, universe);
        }
    }

    /// Brings the clock on show at once.
    pub fn show_clock(&mut self, input: ViewInput) {
        self.views[0].follow_clock(input.clock, f32::MAX, false);
    }

    pub fn follow_markers(&mut self, markers: &[Marker], seconds: f32) {
        for view in &mut self.views {
            // The picture may be that of a world that is gone.
            let markers = if view.is_fading_out { &[] } else { markers };
            view.labels.follow(markers, view.layout(), seconds);
        }
    }

    /// Whether a place among the cells is on a screen, and clear of its edges.
    pub fn shows(&self, place: [f64; 2]) -> bool {
        self.views.iter().any(|view| {
            let screen = Rect::from(view.screen.pixels);
            let [x, y] = view.layout().pixel(place);
            let margin = screen.width().min(screen.height()) / 20;
            screen.grown(-margin).contains(Point::new(x as i64, y as i64))
        })
    }

    /// Takes in a generation, after which `remaining` more will come before the next frame.
    pub fn observe(&mut self, input: ViewInput, remaining: u32) {
        for view in &mut self.views {
            view.observe(input.content, remaining);
        }
    }

    /// Takes in cells that did not come about by a step.
    pub fn refresh(&mut self, input: ViewInput) {
        for view in &mut self.views {
            view.refresh(input.content);
        }
    }

    /// Shows at once that these cells have been erased.
    pub fn blank(&mut self, cells: Rect, input: ViewInput) {
        let Content::Flat { universe, .. } = input.content else { return };
        let shown = self.views.iter_mut().filter(|it| !it.is_fading_out);
        for canvas in shown.filter_map(|it| it.canvas.cells_mut()) {
            canvas.blank(cells, universe);
        }
    }

    pub fn ease(&mut self, easing: Easing, input: ViewInput, guarded: bool) {
        for view in &mut self.views {
            view.ease(easing, input, guarded);
        }
    }

    pub fn frame(&mut self, pane: usize, brightness: f32) -> Frame<'_> {
        self.views[pane].finish_frame(brightness);
        self.views[pane].frame(brightness)
    }

    pub fn projection(&self, pane: usize) -> Projection {
        self.views[pane].projection()
    }

    /// Where the main camera sees a cell, if it is free to close in on that.
    pub fn close_up_target(&self, cell: Point, input: ViewInput) -> Option<Point> {
        let view = Some(&self.views[0])
            .filter(|it| it.steering == Steering::Free && !it.canvas.is_3d())?;
        let Content::Flat { universe, focus: None } = input.content else { return None };
        view.camera.close_up_target(cell, universe.torus(), view.screen)
    }

    /// Whether one screen or another shows each corner of these cells.
    pub fn shows_all(&self, cells: Rect) -> bool {
        let visible = self.views.iter().map(|view| view.camera.visible(view.screen));
        visible.fold(Rect::default(), Rect::union).encloses(cells)
    }

    pub fn is_fading_out(&self) -> bool {
        self.views[0].is_fading_out
    }

    /// Whether the picture will stay as it is for as long as the cells do.
    pub fn is_settled(&self) -> bool {
        self.views.iter().all(View::is_settled)
    }

    /// How many generations the picture remembers.
    pub fn trail_length(&self) -> f32 {
        self.views[0].palette_fader.palette().0.trail_length
    }

    /// How far the cells have faded in.
    pub fn presence(&self) -> f32 {
        self.views[0].presence()
    }

    /// The family of each cell in reading order, if the picture shows these cells by family.
    pub fn families(&self, universe: &Universe) -> Option<Vec<u8>> {
        let main = &self.views[0];
        main.canvas.cells()?.planes(Shading::Lineage).shade.filter(|_| !main.is_fading_out)?;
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
