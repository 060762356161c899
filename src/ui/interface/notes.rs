//! Non-interactive text: notices, captions and passing remarks.

use egui::text::LayoutJob;
use egui::{
    Align, Color32, Context, FontId, Id, LayerId, Order, Pos2, Rect, Stroke, StrokeKind,
    TextFormat, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::style::{SMALL, colour};
use super::widgets::{Pass, wrapped};
use crate::render::theme::{CAPTION, WARNING};

pub fn warning() -> Color32 {
    colour(WARNING)
}

/// What is painted on it takes no input.
pub fn layer(pass: &Pass, context: &Context, order: Order, name: impl std::hash::Hash) -> Ui {
    let id = Id::new(name);
    let builder =
        UiBuilder::new().layer_id(LayerId::new(order, id)).max_rect(context.content_rect());
    let mut ui = Ui::new(context.clone(), id, builder);
    ui.set_opacity(pass.opacity);
    ui
}

/// Cards down the top left. Returns their area.
pub fn notices(pass: &mut Pass, context: &Context) -> Rect {
    let ui = layer(pass, context, Order::Background, "notices");
    let padding = 16.0;
    let mut corner = pass.screen.min + Vec2::splat(24.0);
    let mut all = Rect::NOTHING;
    let room = (pass.screen.width() - 2.0 * (24.0 + padding)).clamp(40.0, 980.0);
    for notice in &pass.facts.notices {
        let text = pass.worded(notice);
        let large = wrapped(&ui, &text, 16.0, room, usize::MAX);
        let words = if large.size().y < pass.screen.height() / 5.0 {
            large
        } else {
            wrapped(&ui, &text, SMALL, room, usize::MAX)
        };
        let area = Rect::from_min_size(corner, words.size() + Vec2::splat(2.0 * padding));
        ui.painter().rect_filled(area, 4, pass.colours.surface);
        ui.painter().rect_filled(area.with_max_x(area.left() + 3.0), 0, warning());
        ui.painter().galley(corner + Vec2::splat(padding), words, pass.colours.text);
        pass.list(&ui, &text, area, |it| it);
        corner.y = area.bottom() + 12.0;
        all = all.union(area);
    }
    all
}

/// Its first line is a title, over the rest.
pub fn caption(pass: &mut Pass, context: &Context, text: &str) {
    let ui = layer(pass, context, Order::Background, "caption");
    let text = pass.worded(text);
    let (title, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
    job.wrap.max_width = pass.screen.width() - 2.0 * (CAPTION.margin + CAPTION.padding);
    for (text, size) in [(title, CAPTION.title), (rest, CAPTION.text)] {
        let format = TextFormat::simple(FontId::proportional(size), pass.colours.text);
        job.append(text, 0.0, TextFormat { line_height: Some(1.4 * size), ..format });
    }
    let words = ui.painter().layout_job(job);
    let top = pass.screen.center_bottom() - vec2(0.0, CAPTION.foot + words.size().y);
    let area = words.rect.translate(top.to_vec2()).expand(CAPTION.padding);
    ui.painter().rect_filled(
        area,
        CAPTION.padding,
        pass.colours.surface.gamma_multiply(CAPTION.backing),
    );
    ui.painter().galley(top, words, pass.colours.text);
}

/// A small card that stands on `foot`. Returns where the next may stand.
pub fn pill(pass: &mut Pass, context: &Context, text: &str, foot: Pos2, size: f32) -> Pos2 {
    let ui = layer(pass, context, Order::Tooltip, ("pill", size as u8));
    let text = pass.worded(text);
    let words =
        wrapped(&ui, &text, size, (pass.screen.width().min(760.0) - 48.0).max(40.0), usize::MAX);
    let padding = vec2(14.0, 7.0);
    let screen = pass.screen.shrink(8.0);
    let size = words.size() + 2.0 * padding;
    let left = (foot.x - size.x / 2.0).min(screen.right() - size.x).max(screen.left());
    let area = Rect::from_min_size(pos2(left, (foot.y - 4.0 - size.y).max(screen.top())), size);
    ui.painter().rect(
        area,
        14,
        pass.colours.surface,
        Stroke::new(1.0_f32, pass.colours.faint(0.2)),
        StrokeKind::Inside,
    );
    ui.painter().galley(area.min + padding, words, pass.colours.text);
    pass.list(&ui, &text, area, |it| it);
    pos2(screen.center().x, area.top())
}
