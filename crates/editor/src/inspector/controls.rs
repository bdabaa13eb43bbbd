//! Small controls that fill a given rectangle.

use egui::{
    Align, Align2, Color32, Id, Label, Layout, Rect, Response, RichText, Role, Sense, StrokeKind,
    TextEdit, TextStyle, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use crate::icons::{self, Icon};
use crate::theme;

/// An icon that is a button. Tab passes over it, to go from value to value.
pub(crate) fn tool(ui: &mut Ui, rect: Rect, id: Id, icon: Icon, name: &str) -> Response {
    let response = ui.interact(rect, id, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let color = if response.hovered() { Color32::WHITE } else { theme::WEAK };
    icons::paint(
        ui.painter(),
        Rect::from_center_size(rect.center(), Vec2::splat(13.0)),
        icon,
        color,
    );
    response
}

pub(crate) fn fold_arrow(ui: &mut Ui, rect: Rect, id: Id, name: &str, is_open: bool) -> Response {
    let (icon, verb) = if is_open { (Icon::Down, "Fold") } else { (Icon::Right, "Unfold") };
    tool(ui, rect, id, icon, &format!("{verb} {name}"))
}

/// One line of text, cut short where it does not fit.
pub(super) fn caption(ui: &mut Ui, rect: Rect, id: Id, text: RichText) -> Response {
    let label = Label::new(text).truncate().show_tooltip_when_elided(false).selectable(false);
    let place = UiBuilder::new().id_salt(id).max_rect(rect);
    ui.new_child(place.layout(Layout::left_to_right(Align::Center))).add(label.sense(Sense::CLICK))
}

/// Paints one line of text in a rectangle, cut short where it does not fit.
pub(crate) fn paint_line(ui: &Ui, rect: Rect, align: Align2, text: &str, color: Color32) -> Rect {
    let font = TextStyle::Body.resolve(ui.style());
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let placed = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(placed.min, galley, color);
    placed
}

/// The button of a drop-down list.
pub(super) fn drop_down(
    ui: &mut Ui,
    rect: Rect,
    id: Id,
    name: &str,
    text: &str,
    is_weak: bool,
) -> Response {
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(text.into()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), name)
    });
    let look = ui.style().interact(&response);
    ui.painter().rect(
        rect,
        look.corner_radius,
        look.weak_bg_fill,
        look.bg_stroke,
        StrokeKind::Inside,
    );
    let (room, end) = rect.shrink2(vec2(4.0, 0.0)).split_left_right_at_x(rect.right() - 16.0);
    icons::paint(ui.painter(), end, Icon::Down, theme::WEAK);
    paint_line(
        ui,
        room,
        Align2::LEFT_CENTER,
        text,
        if is_weak { theme::WEAK } else { theme::TEXT },
    );
    response
}

/// Fills what is left of a row.
pub(crate) fn search_box(ui: &mut Ui, search: &mut String, name: &'static str) -> Response {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let margin = egui::Margin { left: 22, right: 20, top: 2, bottom: 2 };
    let edit = TextEdit::singleline(search).id(Id::unique(name)).hint_text(name).margin(margin);
    let edit = edit.align(Align2::LEFT_CENTER).min_size(size).desired_width(size.x);
    let mut response = ui.add(edit).accessible_name(name);
    let rect = response.rect;
    let start = Rect::from_center_size(rect.left_center() + vec2(11.0, 0.0), Vec2::splat(13.0));
    icons::paint(ui.painter(), start, Icon::Search, theme::WEAK);
    let end = rect.with_min_x(rect.right() - 20.0);
    let is_dropped =
        response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape));
    if !search.is_empty()
        && (tool(ui, end, response.id.with("clear"), Icon::Close, "Clear the search").clicked()
            || is_dropped)
    {
        search.clear();
        response.mark_changed();
    }
    response
}

/// Whether a text holds each word of a search, in any letter case.
pub(crate) fn is_found(search: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// Shows what is being dragged, beside the pointer.
pub(crate) fn drag_tag(ui: &Ui, icon: Icon, text: &str) {
    let Some(pointer) = ui.ctx().pointer_latest_pos() else { return };
    let painter =
        ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::unique("drag tag")));
    let galley =
        painter.layout_no_wrap(text.into(), TextStyle::Body.resolve(ui.style()), theme::TEXT);
    let rect = Rect::from_min_size(pointer + vec2(16.0, 12.0), vec2(galley.size().x + 32.0, 22.0));
    painter.rect(rect, 4, theme::RAISED, (1.0, theme::LINE), StrokeKind::Inside);
    icons::paint(&painter, rect.with_max_x(rect.left() + 24.0).shrink(4.0), icon, theme::TEXT);
    painter.galley(rect.left_center() + vec2(24.0, -galley.size().y / 2.0), galley, theme::TEXT);
}
