//! The row of buttons above the picture.

use dotglade_sim::UiNode;
use egui::{
    Color32, ComboBox, DragValue, Painter, Rect, Response, Role, Sense, Shape, StrokeKind, Ui,
    WidgetInfo, vec2,
};
use glam::UVec2;

use super::adding::{KINDS, add};
use super::arranging::{Depth, restack};
use super::commands::TOOLS;
use super::grips::Tool;
use super::{UiTools, has_camera};
use crate::icons::{self, Icon};
use crate::{Session, theme};

/// The windows that can be previewed. With none, the picture fills the panel.
const SHAPES: [(&str, Option<UVec2>); 5] = [
    ("Fit the panel", None),
    ("16:9", Some(UVec2::new(1280, 720))),
    ("4:3", Some(UVec2::new(960, 720))),
    ("21:9", Some(UVec2::new(1680, 720))),
    ("Portrait", Some(UVec2::new(608, 1080))),
];

impl UiTools {
    /// Shows the tools.
    pub fn toolbar(&mut self, ui: &mut Ui, session: &mut Session) {
        for (tool, name, _) in TOOLS {
            let is_on = self.tool == tool;
            let response = match tool {
                Tool::Rectangle => icons::toggle(ui, Icon::Move, name, is_on),
                Tool::Anchors => painted(ui, name, is_on, anchors),
                Tool::Pivot => painted(ui, name, is_on, pivot),
            };
            if response.clicked() {
                self.tool = tool;
            }
        }
        self.presets.button(ui, session);
        ui.separator();
        let faces: [Face; 4] = [
            panel,
            |painter, rect, color| icons::paint(painter, rect, Icon::Image, color),
            |painter, rect, color| icons::paint(painter, rect, Icon::Text, color),
            button,
        ];
        ui.weak("Add");
        for (kind, face) in KINDS.into_iter().zip(faces) {
            if painted(ui, &format!("Add {}", kind.0), false, face).clicked() {
                add(session, kind);
            }
        }
        ui.separator();
        let has_element =
            session.selection().iter().any(|key| session.get::<UiNode>(*key).is_some());
        for (depth, icon, name) in [
            (Depth::Forward, Icon::Up, "Bring forward (Page Up)"),
            (Depth::Backward, Icon::Down, "Send backward (Page Down)"),
        ] {
            if ui.add_enabled_ui(has_element, |ui| icons::button(ui, icon, name)).inner.clicked() {
                restack(session, depth);
            }
        }
        ui.separator();
        self.window_choice(ui, session);
    }

    fn window_choice(&mut self, ui: &mut Ui, session: &Session) {
        let choice = ComboBox::from_id_salt("window shape").selected_text(SHAPES[self.shape].0);
        let shown = choice.show_ui(ui, |ui| {
            for (index, (name, _)) in SHAPES.into_iter().enumerate() {
                ui.selectable_value(&mut self.shape, index, name);
            }
        });
        shown.response.accessible_name("Window shape").on_hover_text("The window's shape");
        if !has_camera(session) {
            let rows = ui.add(DragValue::new(&mut self.rows).range(32..=4320).suffix(" rows"));
            rows.accessible_name("Rows").on_hover_text(
                "This scene has no camera. Give the resolution of the one that it will be seen with",
            );
        }
    }

    /// The window to preview, in pixels. With none, the picture fills the panel.
    pub fn window_shape(&self) -> Option<UVec2> {
        SHAPES[self.shape].1
    }
}

type Face = fn(&Painter, Rect, Color32);

/// As [`icons::toggle`], with a picture that only these tools have.
fn painted(ui: &mut Ui, name: &str, is_on: bool, face: Face) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, name));
    let visuals = ui.style().interact(&response);
    if is_on || response.hovered() || response.has_focus() {
        let fill = if is_on { theme::SELECTED } else { visuals.weak_bg_fill };
        ui.painter().rect_filled(rect, visuals.corner_radius, fill);
    }
    let color = if is_on { theme::ACCENT } else { visuals.text_color() };
    face(ui.painter(), Rect::from_center_size(rect.center(), vec2(16.0, 16.0)), color);
    response.on_hover_text(name)
}

fn anchors(painter: &Painter, rect: Rect, color: Color32) {
    for way in [vec2(-5.5, -5.5), vec2(5.5, -5.5), vec2(5.5, 5.5), vec2(-5.5, 5.5)] {
        let (tip, side) = (rect.center(), way.rot90() * 0.36);
        painter.add(Shape::convex_polygon(
            vec![tip, tip + way - side, tip + way + side],
            color,
            (0.0, color),
        ));
    }
}

fn pivot(painter: &Painter, rect: Rect, color: Color32) {
    painter.circle_stroke(rect.center(), 5.5, (1.5, color));
    painter.circle_filled(rect.center(), 1.8, color);
}

fn panel(painter: &Painter, rect: Rect, color: Color32) {
    painter.rect(
        rect.shrink(1.0),
        2.0,
        color.gamma_multiply(0.25),
        (1.3, color),
        StrokeKind::Inside,
    );
}

fn button(painter: &Painter, rect: Rect, color: Color32) {
    painter.rect_stroke(rect.shrink2(vec2(0.0, 3.0)), 3.0, (1.3, color), StrokeKind::Inside);
    painter.hline(rect.shrink(4.5).x_range(), rect.center().y, (1.5, color));
}
