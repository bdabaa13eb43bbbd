//! The editor's icons, which are painted so that they need no font and are sharp at any scale.

use egui::accesskit::Role;
use egui::{Color32, Painter, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

use crate::{Key, Session, theme};

/// The side of the square that icons are designed in, and usually shown at.
const SIDE: f32 = 16.0;
const BUTTON: Vec2 = vec2(24.0, 22.0);

/// A small picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is what it is called")]
#[rustfmt::skip]
pub enum Icon {
    Play, Pause, Step, Stop, Add, Remove, Close, Check, Search, Undo, Redo, Reset, Save, Trash,
    More, Up, Down, Left, Right, Warning, Error, Folder, File, Entity, Cube, Prefab, Camera, Light,
    Sun, Ui, Text, Image, Sound, Select, Move, Turn, Scale, Grid, Brush, Eye,
}

/// Points are pairs of x and y.
enum Part {
    Line(&'static [f32]),
    Loop(&'static [f32]),
    /// Convex.
    Fill(&'static [f32]),
    /// A centre and a radius.
    Ring(f32, f32, f32),
    Dot(f32, f32, f32),
    /// A centre, a radius, and clockwise degrees from the right.
    Arc(f32, f32, f32, f32, f32),
}

impl Icon {
    /// The one that suits an entity.
    pub fn of(session: &Session, key: Key) -> Self {
        if session.prefab(key).is_some() {
            return Self::Prefab;
        }
        let rank = |name| match name {
            "Camera" => (0, Self::Camera),
            "Sun" => (1, Self::Sun),
            "PointLight" | "SpotLight" => (2, Self::Light),
            "Text" | "TextField" => (3, Self::Text),
            "Sprite" => (4, Self::Image),
            "UiNode" | "UiStack" | "UiFollow" | "Canvas" => (5, Self::Ui),
            "Model" | "Shape" => (6, Self::Cube),
            "Terrain" => (7, Self::Grid),
            "SoundEmitter" => (8, Self::Sound),
            _ => (9, Self::Entity),
        };
        let ranked = session.components(key).into_iter().map(|info| rank(info.name()));
        ranked.min_by_key(|(rank, _)| *rank).map_or(Self::Entity, |(_, icon)| icon)
    }

    #[rustfmt::skip]
    fn parts(self) -> &'static [Part] {
        use Part::*;
        const HEXAGON: &[f32] = &[8., 1.5, 13.7, 4.7, 13.7, 11.3, 8., 14.5, 2.3, 11.3, 2.3, 4.7];
        const FRAME: &[f32] = &[2., 3., 14., 3., 14., 13., 2., 13.];
        match self {
            Self::Play => &[Fill(&[4., 2.5, 13.5, 8., 4., 13.5])],
            Self::Pause => &[Fill(&[4., 3., 7., 3., 7., 13., 4., 13.]), Fill(&[9., 3., 12., 3., 12., 13., 9., 13.])],
            Self::Step => &[Fill(&[3., 3., 10., 8., 3., 13.]), Fill(&[11., 3., 13., 3., 13., 13., 11., 13.])],
            Self::Stop => &[Fill(&[3., 3., 13., 3., 13., 13., 3., 13.])],
            Self::Add => &[Line(&[8., 3., 8., 13.]), Line(&[3., 8., 13., 8.])],
            Self::Remove => &[Line(&[3., 8., 13., 8.])],
            Self::Close => &[Line(&[4., 4., 12., 12.]), Line(&[12., 4., 4., 12.])],
            Self::Check => &[Line(&[3., 8.5, 6.5, 12., 13., 4.])],
            Self::Search => &[Ring(7., 7., 4.), Line(&[10., 10., 14., 14.])],
            Self::Undo => &[Line(&[6., 2.5, 3., 5.5, 6., 8.5]), Line(&[3., 5.5, 9.5, 5.5]), Arc(9.5, 9.2, 3.7, -90., 90.), Line(&[9.5, 12.9, 6., 12.9])],
            Self::Redo => &[Line(&[10., 2.5, 13., 5.5, 10., 8.5]), Line(&[13., 5.5, 6.5, 5.5]), Arc(6.5, 9.2, 3.7, 90., 270.), Line(&[6.5, 12.9, 10., 12.9])],
            Self::Reset => &[Arc(8., 8., 4.8, -150., 150.), Fill(&[2., 2.5, 6.8, 6.8, 2., 7.2])],
            Self::Save => &[Loop(&[2.5, 2.5, 11., 2.5, 13.5, 5., 13.5, 13.5, 2.5, 13.5]), Fill(&[5., 3., 10., 3., 10., 6., 5., 6.]), Dot(8., 10., 1.8)],
            Self::Trash => &[Line(&[2.5, 4.5, 13.5, 4.5]), Line(&[6., 4.5, 6., 2., 10., 2., 10., 4.5]), Line(&[4., 4.5, 4.8, 14., 11.2, 14., 12., 4.5])],
            Self::More => &[Dot(8., 3.5, 1.3), Dot(8., 8., 1.3), Dot(8., 12.5, 1.3)],
            Self::Up => &[Line(&[4., 10., 8., 6., 12., 10.])],
            Self::Down => &[Line(&[4., 6., 8., 10., 12., 6.])],
            Self::Left => &[Line(&[10., 4., 6., 8., 10., 12.])],
            Self::Right => &[Line(&[6., 4., 10., 8., 6., 12.])],
            Self::Warning => &[Loop(&[8., 2.2, 14.3, 13.5, 1.7, 13.5]), Line(&[8., 6., 8., 9.7]), Dot(8., 11.4, 0.9)],
            Self::Error => &[Ring(8., 8., 5.8), Line(&[8., 4.5, 8., 9.]), Dot(8., 11., 0.9)],
            Self::Folder => &[Fill(&[1.5, 3., 6., 3., 8., 5.5, 1.5, 5.5]), Fill(&[1.5, 5., 14.5, 5., 14.5, 13., 1.5, 13.])],
            Self::File => &[Loop(&[3.5, 2., 9., 2., 12.5, 5.5, 12.5, 14., 3.5, 14.]), Line(&[9., 2., 9., 5.5, 12.5, 5.5])],
            Self::Entity => &[Ring(8., 8., 4.)],
            Self::Cube => &[Loop(HEXAGON), Line(&[2.3, 4.7, 8., 8., 13.7, 4.7]), Line(&[8., 8., 8., 14.5])],
            Self::Prefab => &[Fill(&[8., 1., 13.6, 4.1, 8., 7.2, 2.4, 4.1]), Fill(&[1.8, 5.2, 7.4, 8.3, 7.4, 14.8, 1.8, 11.6]), Fill(&[14.2, 5.2, 14.2, 11.6, 8.6, 14.8, 8.6, 8.3])],
            Self::Camera => &[Loop(&[1.5, 4.5, 10.5, 4.5, 10.5, 11.5, 1.5, 11.5]), Fill(&[10., 8., 15., 4., 15., 12.])],
            Self::Light => &[Arc(8., 6., 4., 120., 420.), Line(&[6., 9.4, 6., 11.5, 10., 11.5, 10., 9.4]), Line(&[6.3, 14., 9.7, 14.])],
            Self::Sun => &[Dot(8., 8., 3.), Line(&[8., 1., 8., 3.5]), Line(&[8., 12.5, 8., 15.]), Line(&[1., 8., 3.5, 8.]), Line(&[12.5, 8., 15., 8.]), Line(&[3., 3., 4.8, 4.8]), Line(&[13., 3., 11.2, 4.8]), Line(&[3., 13., 4.8, 11.2]), Line(&[13., 13., 11.2, 11.2])],
            Self::Ui => &[Loop(FRAME), Line(&[2., 6., 14., 6.])],
            Self::Text => &[Line(&[3.5, 5., 3.5, 3., 12.5, 3., 12.5, 5.]), Line(&[8., 3., 8., 13.]), Line(&[6., 13., 10., 13.])],
            Self::Image => &[Loop(FRAME), Fill(&[2.5, 13., 6.5, 7., 11., 13.]), Dot(10.7, 6.3, 1.3)],
            Self::Sound => &[Fill(&[2., 6., 6., 6., 6., 10., 2., 10.]), Fill(&[3., 8., 9., 2.5, 9., 13.5]), Arc(8., 8., 5., -45., 45.)],
            Self::Select => &[Fill(&[4., 1.5, 12.8, 9.8, 4., 12.8]), Line(&[7.5, 9., 10.3, 14.5])],
            Self::Move => &[Line(&[8., 3., 8., 13.]), Line(&[3., 8., 13., 8.]), Fill(&[8., 0.5, 10.5, 3.5, 5.5, 3.5]), Fill(&[8., 15.5, 5.5, 12.5, 10.5, 12.5]), Fill(&[0.5, 8., 3.5, 5.5, 3.5, 10.5]), Fill(&[15.5, 8., 12.5, 10.5, 12.5, 5.5])],
            Self::Turn => &[Arc(8., 8., 5.5, 30., 330.), Fill(&[14.7, 2., 14.7, 7., 9.7, 6.6]), Dot(8., 8., 1.3)],
            Self::Scale => &[Fill(&[2., 9., 7., 9., 7., 14., 2., 14.]), Line(&[6., 10., 13., 3.]), Line(&[8.5, 2.5, 13.5, 2.5, 13.5, 7.5])],
            Self::Grid => &[Line(&[5.5, 2., 5.5, 14.]), Line(&[10.5, 2., 10.5, 14.]), Line(&[2., 5.5, 14., 5.5]), Line(&[2., 10.5, 14., 10.5])],
            Self::Brush => &[Fill(&[13., 1.5, 14.5, 3., 8.5, 10., 6., 7.5]), Fill(&[5., 8.8, 7.3, 11., 5.5, 13.8, 1.5, 14.5])],
            Self::Eye => &[Arc(8., 11.5, 7.5, 208., 332.), Arc(8., 4.5, 7.5, 28., 152.), Dot(8., 8., 2.)],
        }
    }
}

/// Paints an icon as large as fits in the middle of `rect`.
pub fn paint(painter: &Painter, rect: Rect, icon: Icon, color: Color32) {
    let scale = rect.size().min_elem() / SIDE;
    let at = |x: f32, y: f32| rect.center() + (vec2(x, y) - Vec2::splat(SIDE / 2.0)) * scale;
    let points = |pairs: &[f32]| pairs.chunks_exact(2).map(|pair| at(pair[0], pair[1])).collect();
    let stroke = Stroke::new(1.4 * scale, color);
    painter.extend(icon.parts().iter().map(|part| match *part {
        Part::Line(pairs) => Shape::line(points(pairs), stroke),
        Part::Loop(pairs) => Shape::closed_line(points(pairs), stroke),
        Part::Fill(pairs) => Shape::convex_polygon(points(pairs), color, Stroke::NONE),
        Part::Ring(x, y, radius) => Shape::circle_stroke(at(x, y), radius * scale, stroke),
        Part::Dot(x, y, radius) => Shape::circle_filled(at(x, y), radius * scale, color),
        Part::Arc(x, y, radius, from, to) => {
            let angles = (0..=16).map(|step| egui::lerp(from..=to, step as f32 / 16.0));
            let reach = |degrees: f32| Vec2::angled(degrees.to_radians()) * radius * scale;
            Shape::line(angles.map(|degrees| at(x, y) + reach(degrees)).collect(), stroke)
        }
    }));
}

/// An icon in a row of text.
pub fn show(ui: &mut Ui, icon: Icon, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::hover());
    paint(ui.painter(), rect, icon, color);
    response
}

/// A button with an icon. `label` is its tooltip, and its name to a screen reader.
pub fn button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    let response = face(ui, icon, false);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    response.on_hover_text(label).on_disabled_hover_text(label)
}

/// A [`button`] that shows whether it is on.
pub fn toggle(ui: &mut Ui, icon: Icon, label: &str, is_on: bool) -> Response {
    let response = face(ui, icon, is_on);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, label));
    response.on_hover_text(label).on_disabled_hover_text(label)
}

fn face(ui: &mut Ui, icon: Icon, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(BUTTON, Sense::click());
    let visuals = ui.style().interact(&response);
    if is_on || response.hovered() || response.has_focus() {
        let fill = if is_on { theme::SELECTED } else { visuals.weak_bg_fill };
        ui.painter().rect_filled(rect, visuals.corner_radius, fill);
    }
    let color = if is_on { theme::ACCENT } else { visuals.text_color() };
    paint(ui.painter(), Rect::from_center_size(rect.center(), Vec2::splat(SIDE)), icon, color);
    response
}
