//! What is drawn over the picture.

use egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::Vec2;

use super::elements::Element;
use super::grips::{CORNERS, Grip, Tool, handles, petal};
use super::snapping::corners;
use crate::{View, theme};

const CHOSEN: Color32 = Color32::from_rgb(0xff, 0xa6, 0x3d);
const GUIDE: Color32 = Color32::from_rgb(0xff, 0x5c, 0xc8);
/// Behind a line, so that it shows on any picture.
const SHADE: Color32 = Color32::from_black_alpha(130);

pub(super) struct Marks<'a> {
    painter: Painter,
    view: &'a View,
}

impl<'a> Marks<'a> {
    pub fn new(ui: &egui::Ui, view: &'a View) -> Self {
        Self { painter: ui.painter_at(view.response.rect), view }
    }

    fn points(&self, pixels: [Vec2; 4]) -> Vec<Pos2> {
        pixels.map(|pixel| self.view.to_point(pixel)).to_vec()
    }

    fn outline(&self, pixels: [Vec2; 4], width: f32, color: Color32) {
        self.painter.add(Shape::closed_line(self.points(pixels), Stroke::new(width + 1.5, SHADE)));
        self.painter.add(Shape::closed_line(self.points(pixels), Stroke::new(width, color)));
    }

    fn dashes(&self, pixels: [Vec2; 4], color: Color32) {
        // Dashes are made one by one, and a node may be millions of units long.
        let near = self.view.response.rect.expand(2000.0);
        let mut path = self.points(pixels);
        if path.iter().all(|point| near.contains(*point)) {
            path.push(path[0]);
            self.painter.extend(Shape::dashed_line(&path, Stroke::new(1.0, color), 4.0, 4.0));
        }
    }

    pub fn hovered(&self, element: &Element) {
        self.outline(element.drawn_corners(), 1.0, theme::PREFAB);
    }

    pub fn selected(&self, element: &Element) {
        self.outline(element.drawn_corners(), 1.5, CHOSEN);
    }

    /// What something would be dropped on.
    pub fn target(&self, element: &Element) {
        self.outline(element.drawn_corners(), 2.0, theme::ACCENT);
    }

    pub fn ghost(&self, element: &Element, by: Vec2) {
        let points = self.points(element.drawn_corners().map(|corner| corner + by));
        self.painter.add(Shape::convex_polygon(points, CHOSEN.gamma_multiply(0.25), (1.0, CHOSEN)));
    }

    pub fn gap(&self, line: [Vec2; 2]) {
        self.painter.line_segment(line.map(|end| self.view.to_point(end)), (3.0, theme::ACCENT));
    }

    pub fn guides(&self, guides: &[[Vec2; 2]]) {
        for guide in guides {
            self.painter.line_segment(guide.map(|end| self.view.to_point(end)), (1.0, GUIDE));
        }
    }

    pub fn marquee(&self, rect: Rect) {
        let (fill, stroke) = (theme::PREFAB.gamma_multiply(0.15), Stroke::new(1.0, theme::PREFAB));
        self.painter.rect(rect, 0.0, fill, stroke, StrokeKind::Inside);
    }

    /// A few words beside the pointer.
    pub fn note(&self, pixel: Vec2, text: &str) {
        let words =
            self.painter.layout_no_wrap(text.into(), FontId::proportional(12.0), theme::TEXT);
        let room = self.view.response.rect.shrink(8.0);
        let corner = (self.view.to_point(pixel) + vec2(18.0, 18.0)).min(room.max - words.size());
        let rect = Rect::from_min_size(corner.max(room.min), words.size());
        self.painter.rect_filled(rect.expand2(vec2(5.0, 3.0)), 3.0, theme::BACKDROP);
        self.painter.galley(rect.min, words, theme::TEXT);
    }

    /// The parent, anchors, pivot and handles of the only selected element. `hot` lights up.
    pub fn grips(&self, element: &Element, tool: Tool, hot: Option<Grip>) {
        let node = element.placing.node;
        if element.parent.is_some() {
            self.dashes(corners(element.space, element.placing.room), theme::WEAK);
        }
        let ink = |grip, color| if hot == Some(grip) { Color32::WHITE } else { color };
        if element.is_anchored() {
            if tool == Tool::Anchors || matches!(hot, Some(Grip::Anchor(_) | Grip::Anchors)) {
                let span = node.anchor_max - node.anchor_min;
                let tips = CORNERS.map(|it| element.point_of_parent(node.anchor_min + span * it));
                self.dashes(tips, theme::ACCENT);
            }
            let color = theme::ACCENT.gamma_multiply(if tool == Tool::Anchors { 1.0 } else { 0.6 });
            for corner in CORNERS {
                let (tip, way) = petal(element, self.view, corner);
                let (end, side) = (tip + way * 1.25, way.rot90() * 0.36);
                let fill = ink(Grip::Anchor(corner), ink(Grip::Anchors, color));
                self.painter.add(Shape::convex_polygon(
                    vec![tip, end - side, end + side],
                    fill,
                    (1.0, SHADE),
                ));
            }
        }
        if tool == Tool::Rectangle {
            for (share, point) in handles(element, self.view) {
                let (rect, fill) = (
                    Rect::from_center_size(point, vec2(6.0, 6.0)),
                    ink(Grip::Handle(share), CHOSEN),
                );
                self.painter.rect(rect, 1.0, fill, (1.0, theme::BACKDROP), StrokeKind::Outside);
            }
        }
        let pivot = self.view.to_point(element.point(node.pivot));
        let (radius, width) = if tool == Tool::Pivot { (6.0, 2.5) } else { (3.5, 1.0) };
        self.painter.circle_stroke(pivot, radius, (width + 1.5, SHADE));
        self.painter.circle_stroke(pivot, radius, (width, ink(Grip::Pivot, theme::AXES[2])));
    }
}
