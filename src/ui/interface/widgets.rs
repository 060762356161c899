//! One pass over the interface, and what its panels are made of.

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditState;
use egui::{
    Align, Align2, Area, Button, Color32, Context, FontId, Frame, Galley, Id, Layout, Margin,
    Order, Pos2, Rect, Response, RichText, ScrollArea, Stroke, StrokeKind, TextEdit, Ui, Vec2,
    pos2, vec2,
};
use serde::Serialize;
use std::sync::Arc;

use super::action::Action;
use super::icons::{self, Icon};
use super::style::{BODY, GAP, SMALL, UiColours};
use super::{Conventions, Facts, wording};
use crate::base::text::printable;

const LONGEST_TYPED: usize = 1_000;
/// A panel that is lower than this has no room for a footer of its own.
const LOW: f32 = 380.0;

/// Something on screen by its name, for the page's script and for tests.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    pub name: String,
    /// Left, top, right and bottom, in pixels; and the same for the part of the screen that it is seen in.
    area: [f32; 4],
    within: [f32; 4],
    has_focus: bool,
    is_chosen: bool,
    pub is_field: bool,
    /// Words, which do nothing.
    is_text: bool,
    #[serde(skip)]
    pub arrows: Arrows,
}

/// The arrow keys that a control uses itself. The others go on to the next control.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrows {
    None,
    Sideways,
    All,
}

impl Control {
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Whether a click at this pixel would use it.
    pub fn is_hit_at(&self, [x, y]: [f32; 2]) -> bool {
        let contains = |[left, top, right, bottom]: [f32; 4]| {
            (left..=right).contains(&x) && (top..=bottom).contains(&y)
        };
        !self.is_text && contains(self.area) && contains(self.within)
    }
}

pub struct Pass<'a> {
    pub facts: &'a Facts<'a>,
    pub conventions: Conventions,
    pub colours: UiColours,
    pub opacity: f32,
    /// The main pane, and the least side of a control. Like all lengths here they are in points.
    pub screen: Rect,
    pub target: f32,
    /// Whether the user has last used a finger.
    pub is_touched: bool,
    /// Whether the next control that may should take the keyboard.
    pub wants_focus: bool,
    pub actions: Vec<Action>,
    pub controls: Vec<Control>,
    /// What keeps the pointer from the board.
    pub cards: Vec<Rect>,
}

/// Where a panel lies.
pub struct Place {
    /// Between the notices and the bar.
    pub room: Rect,
    pub size: Vec2,
    pub across: Align,
}

impl Pass<'_> {
    /// Names a control, and shows it if it has the keyboard.
    pub fn note(&mut self, ui: &Ui, name: &str, response: Response, is_chosen: bool) -> Response {
        if response.gained_focus() {
            ui.scroll_to_rect(response.rect.expand(GAP), None);
        }
        if response.has_focus() {
            ui.painter().rect_stroke(
                response.rect,
                8,
                Stroke::new(2.0_f32, self.colours.accent),
                StrokeKind::Inside,
            );
        }
        self.list(ui, name, response.rect, |it| Control {
            has_focus: response.has_focus(),
            is_chosen,
            is_text: false,
            ..it
        });
        response
    }

    pub fn list(
        &mut self,
        ui: &Ui,
        name: &str,
        area: Rect,
        adjust: impl FnOnce(Control) -> Control,
    ) {
        let pixels = |it: Rect| {
            [it.left(), it.top(), it.right(), it.bottom()]
                .map(|it| (it * ui.pixels_per_point()).round())
        };
        let name = name.to_owned();
        let area = pixels(area);
        let within = pixels(ui.clip_rect().intersect(self.screen));
        let text = Control {
            name,
            area,
            within,
            has_focus: false,
            is_chosen: false,
            is_field: false,
            is_text: true,
            arrows: Arrows::None,
        };
        self.controls.extend(ui.is_visible().then(|| adjust(text)));
    }

    /// Lists a tile, whose gallery has the keyboard in its place.
    pub fn list_tile(&mut self, ui: &Ui, name: &str, area: Rect, has_focus: bool, is_chosen: bool) {
        self.list(ui, name, area, |it| Control { has_focus, is_chosen, is_text: false, ..it });
        self.keep_arrows(Arrows::All);
    }

    /// For the control that was listed last.
    pub fn keep_arrows(&mut self, arrows: Arrows) {
        if let Some(it) = self.controls.last_mut() {
            it.arrows = arrows;
        }
    }

    /// Gives it the keyboard if that is to be given.
    pub fn offer_focus(&mut self, ui: &Ui, response: &Response) {
        if ui.is_visible() && std::mem::take(&mut self.wants_focus) {
            response.request_focus();
        }
    }

    pub fn button(&mut self, ui: &mut Ui, label: &str, is_chosen: bool) -> Response {
        self.named_button(ui, label, label, is_chosen)
    }

    pub fn named_button(
        &mut self,
        ui: &mut Ui,
        name: &str,
        label: &str,
        is_chosen: bool,
    ) -> Response {
        let response = ui.add(
            Button::new(printable(label)).selected(is_chosen).min_size(Vec2::splat(self.target)),
        );
        self.note(ui, name, response, is_chosen)
    }

    pub fn action_button(&mut self, ui: &mut Ui, label: &str, action: Action) {
        if self.button(ui, label, false).clicked() {
            self.actions.push(action);
        }
    }

    pub fn icon_button(
        &mut self,
        ui: &mut Ui,
        name: &str,
        icon: Icon,
        side: f32,
        is_chosen: bool,
    ) -> Response {
        let response = ui.add(Button::selectable(is_chosen, "").min_size(Vec2::splat(side)));
        let ink = if is_chosen { self.colours.accent } else { self.colours.text };
        icons::draw(ui.painter(), icon, response.rect.center(), ink);
        self.note(ui, name, response, is_chosen)
    }

    /// All of its text is selected when it gets the keyboard, so that typing replaces that.
    pub fn field(
        &mut self,
        ui: &mut Ui,
        name: &str,
        text: &mut String,
        hint: &str,
        width: f32,
    ) -> Response {
        let field = TextEdit::singleline(text)
            .id(Id::new(("field", name)))
            .hint_text(hint)
            .char_limit(LONGEST_TYPED)
            .margin(Margin::symmetric(10, 0))
            .vertical_align(Align::Center);
        let response = ui.add_sized([width, self.target], field);
        if response.gained_focus() {
            let mut state = TextEditState::load(ui.ctx(), response.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(text.chars().count()),
            )));
            state.store(ui.ctx(), response.id);
            ui.scroll_to_rect(response.rect.expand(GAP), None);
        }
        self.list(ui, name, response.rect, |it| Control {
            has_focus: response.has_focus(),
            is_field: true,
            arrows: Arrows::Sideways,
            is_text: false,
            ..it
        });
        response
    }

    /// As this host words it, with nothing that would act on the screen.
    pub fn worded(&self, text: &str) -> String {
        let text = wording::on_screen(text, self.conventions.is_page);
        text.lines().map(printable).collect::<Vec<_>>().join("\n")
    }

    pub fn say(&mut self, ui: &mut Ui, text: &str, size: f32, ink: Color32) {
        let text = self.worded(text);
        let response = ui.add(egui::Label::new(RichText::new(&text).size(size).color(ink)).wrap());
        self.list(ui, &text, response.rect, |it| it);
    }

    pub fn hint(&mut self, ui: &mut Ui, text: &str) {
        self.say(ui, text, SMALL, self.colours.muted);
    }

    pub fn heading(&mut self, ui: &mut Ui, text: &str) {
        ui.add_space(GAP);
        self.say(ui, text, BODY, self.colours.accent);
    }

    /// A card that is as large as what it holds, up to `width`. Returns its area.
    pub fn card(
        &mut self,
        context: &Context,
        name: &str,
        (pivot, at): (Align2, Pos2),
        (width, margin): (f32, i8),
        fill: impl FnOnce(&mut Self, &mut Ui),
    ) -> Rect {
        let frame = Frame::new()
            .fill(self.colours.surface)
            .stroke(Stroke::new(1.0_f32, self.colours.faint(0.1)))
            .corner_radius(14)
            .inner_margin(margin);
        let area = Area::new(Id::new(name))
            .order(Order::Middle)
            .pivot(pivot)
            .fixed_pos(at)
            .constrain(false)
            .fade_in(false);
        let shown = area.show(context, |ui| {
            ui.set_opacity(self.opacity);
            ui.set_max_size(vec2(width.max(60.0), self.screen.height()));
            frame.show(ui, |ui| fill(self, ui));
        });
        self.cards.push(shown.response.rect);
        shown.response.rect
    }

    /// A titled card. `fill` gets the height that is left in it.
    pub fn panel(
        &mut self,
        context: &Context,
        title: &str,
        place: Place,
        fill: impl FnOnce(&mut Self, &mut Ui, f32),
    ) {
        let Place { room, size, across } = place;
        let size = size.min(room.size());
        let margin = if room.width() < 500.0 || room.height() < LOW { 10 } else { 18 };
        let inset = ((room.width() - size.x) / 2.0).min(16.0);
        let pivot = Align2([across, Align::Min]);
        let area = Align2([across, Align::Center])
            .align_size_within_rect(size, room.shrink2(vec2(inset, 0.0)));
        self.card(
            context,
            "panel",
            (pivot, pivot.pos_in_rect(&area)),
            (size.x, margin),
            |pass, ui| {
                ui.set_min_width(ui.available_width());
                // It is laid out last, so that the keyboard comes to it last.
                let (_, heading) = ui.allocate_space(vec2(ui.available_width(), pass.target));
                let font = egui::TextStyle::Heading.resolve(ui.style());
                ui.painter().text(
                    heading.left_center(),
                    Align2::LEFT_CENTER,
                    title,
                    font,
                    pass.colours.text,
                );
                pass.list(ui, title, heading, |it| it);
                let height = size.y - pass.target - GAP - 2.0 * f32::from(margin) - 2.0;
                ui.push_id(title, |ui| fill(pass, ui, height.max(pass.target)));
                let mut corner = ui.new_child(
                    egui::UiBuilder::new()
                        .id_salt("close")
                        .max_rect(heading)
                        .layout(Layout::right_to_left(Align::Center)),
                );
                if pass
                    .icon_button(&mut corner, "Close", icons::CLOSE, pass.target, false)
                    .clicked()
                {
                    pass.actions.push(Action::Escape);
                }
            },
        );
    }

    /// What scrolls within `height`, over a `footer` where there is room for that.
    pub fn scroll(
        &mut self,
        ui: &mut Ui,
        height: f32,
        footer: &str,
        fill: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let has_footer = !footer.is_empty() && self.screen.height() >= LOW + 100.0;
        let words = wrapped(ui, &self.worded(footer), SMALL, ui.available_width(), usize::MAX);
        let taken = if has_footer { words.size().y.max(2.6 * SMALL) + GAP } else { 0.0 };
        let height = (height - taken).max(self.target);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                fill(self, ui);
                if !has_footer && !footer.is_empty() {
                    self.hint(ui, footer);
                }
            });
        if has_footer {
            ui.scope(|ui| {
                ui.set_min_height(taken - GAP);
                self.hint(ui, footer);
            });
        }
    }
}

/// In at most so many `rows`. It takes its colour when it is painted.
pub fn wrapped(ui: &Ui, text: &str, size: f32, width: f32, rows: usize) -> Arc<Galley> {
    let mut job =
        LayoutJob::simple(text.to_owned(), FontId::proportional(size), Color32::PLACEHOLDER, width);
    job.wrap.max_rows = rows;
    ui.painter().layout_job(job)
}

/// Centred below `top`. Returns where the next may go.
pub fn write_centred(
    ui: &Ui,
    text: &str,
    top: Pos2,
    width: f32,
    rows: usize,
    ink: Color32,
) -> Pos2 {
    let mut job = LayoutJob::simple(printable(text), FontId::proportional(SMALL), ink, width);
    job.wrap.max_rows = rows;
    job.halign = Align::Center;
    let galley = ui.painter().layout_job(job);
    let below = pos2(top.x, top.y + galley.size().y);
    ui.painter().galley(top, galley, ink);
    below
}
