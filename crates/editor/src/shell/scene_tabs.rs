//! The tabs of the scenes that are open.

use egui::{
    CornerRadius, Rect, Response, Role, ScrollArea, Sense, TextStyle, Ui, Vec2, WidgetInfo, vec2,
};

use super::commands::Command;
use super::{Editor, TAB_HEIGHT};
use crate::icons::{self, Icon};
use crate::{Tab, theme};

const PADDING: f32 = 12.0;
const CLOSE_SIDE: f32 = 16.0;

impl Editor {
    pub(super) fn show_scene_tabs(&mut self, ui: &mut Ui) {
        let strip = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), TAB_HEIGHT));
        ui.painter().rect_filled(strip, 0.0, theme::BACKDROP);
        ScrollArea::horizontal().id_salt("scene tabs").show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                for (index, tab) in self.session.tabs().iter().enumerate() {
                    let (body, cross) = show_tab(ui, tab, index == self.session.current());
                    if cross.clicked() || body.middle_clicked() {
                        self.commands.push(Command::CloseTab(index));
                    } else if body.clicked() {
                        self.commands.push(Command::ShowTab(index));
                    }
                }
                if icons::button(ui, Icon::Add, "New scene (Ctrl+N)").clicked() {
                    self.commands.push(Command::New);
                }
            });
        });
    }
}

/// Gives the tab and its cross, which is a dot while there is unsaved work.
fn show_tab(ui: &mut Ui, tab: &Tab, is_current: bool) -> (Response, Response) {
    let color = match is_current {
        _ if tab.has_conflict() => theme::WARNING,
        true => theme::TEXT,
        false => theme::WEAK,
    };
    let font = TextStyle::Button.resolve(ui.style());
    let name = ui.painter().layout_no_wrap(tab.name().to_owned(), font, color);
    let size = vec2(name.size().x + 2.0 * PADDING + CLOSE_SIDE, TAB_HEIGHT);
    let (rect, body) = ui.allocate_exact_size(size, Sense::click());
    let middle = rect.right_center() - vec2(CLOSE_SIDE / 2.0 + 6.0, 0.0);
    let square = Rect::from_center_size(middle, Vec2::splat(CLOSE_SIDE));
    let cross = ui.interact(square, body.id.with("close"), Sense::click());
    body.widget_info(|| {
        WidgetInfo::selected(Role::Tab, true, is_current, format!("Tab {}", tab.path()))
    });
    cross.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {}", tab.path())));

    let painter = ui.painter();
    if is_current {
        painter.rect_filled(rect, CornerRadius::ZERO, theme::PANEL);
        painter.rect_filled(rect.with_max_y(rect.top() + 2.0), CornerRadius::ZERO, theme::ACCENT);
    }
    painter.galley(rect.left_center() + vec2(PADDING, -name.size().y / 2.0), name, color);
    if cross.hovered() {
        painter.rect_filled(square, 3.0, theme::RAISED);
    }
    if tab.is_unsaved() && !cross.hovered() {
        painter.circle_filled(middle, 3.5, color);
    } else if is_current || body.contains_pointer() {
        icons::paint(painter, square.shrink(2.0), Icon::Close, color);
    }
    (body.on_hover_text(tab.path().as_str()), cross)
}
