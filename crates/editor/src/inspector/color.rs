//! A colour's swatch and picker.

use dotglade_assets::Color;
use egui::color_picker::show_color_at;
use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{
    Color32, Id, Popup, PopupCloseBehavior, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::typing;

const WIDTH: f32 = 220.0;
/// How many cells a gradient has along each side.
const CELLS: u32 = 12;

/// Hue, saturation, value and alpha, of the sRGB numbers, as paint programs have them.
type Hsva = [f32; 4];

fn to_hsva(color: [f32; 4]) -> Hsva {
    let [r, g, b, a] = bytes(color).map(|byte| f32::from(byte) / 255.0);
    let (hue, saturation, value) = hsv_from_rgb([r, g, b]);
    [hue, saturation, value, a]
}

fn to_bytes([hue, saturation, value, alpha]: Hsva) -> [u8; 4] {
    let [r, g, b] = rgb_from_hsv((hue, saturation, value));
    bytes([r, g, b, alpha])
}

fn bytes([r, g, b, a]: [f32; 4]) -> [u8; 4] {
    Color::rgba(r, g, b, a).to_bytes()
}

fn hex(color: [f32; 4]) -> String {
    let bytes = bytes(color);
    let shown = &bytes[..if bytes[3] == 255 { 3 } else { 4 }];
    shown.iter().fold("#".to_owned(), |text, byte| format!("{text}{byte:02x}"))
}

/// Three, four, six or eight digits, with or without `#`.
fn from_hex(typed: &str) -> Option<[f32; 4]> {
    let digits = typed.trim().trim_start_matches('#').chars().map(|digit| digit.to_digit(16));
    let digits: Vec<_> = digits.collect::<Option<_>>()?;
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut bytes = [255; 4];
    for (byte, pair) in bytes.iter_mut().zip(digits.chunks(width)) {
        *byte = (pair[0] * 16 + pair[width - 1]) as u8;
    }
    Some(Color::from_bytes(bytes).to_array())
}

/// The colour as text that can be typed over. With none, the selected entities differ.
pub(super) fn hex_box(
    ui: &mut Ui,
    rect: Rect,
    id: Id,
    name: &str,
    color: Option<[f32; 4]>,
) -> Option<[f32; 4]> {
    let (response, typed) =
        typing::line(ui, rect, id, &color.map(hex).unwrap_or_default(), super::MIXED);
    response.accessible_name(name);
    from_hex(&typed?)
}

/// A swatch that opens a picker, with `more` under that.
pub(super) fn swatch(
    ui: &mut Ui,
    rect: Rect,
    id: Id,
    name: &str,
    color: [f32; 4],
    more: impl FnOnce(&mut Ui),
) -> Option<[f32; 4]> {
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::ColorWell, true, format!("Pick {name}")));
    let old = bytes(color);
    show_color_at(
        ui.painter(),
        Color32::from_rgba_unmultiplied(old[0], old[1], old[2], old[3]),
        rect,
    );
    if response.hovered() {
        ui.painter().rect_stroke(
            rect,
            0,
            ui.visuals().widgets.active.fg_stroke,
            StrokeKind::Inside,
        );
    }
    let popup = Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        // Grey has no hue, so the picker's own is kept for as long as it gives this colour.
        let kept = ui.data(|data| data.get_temp::<Hsva>(id)).filter(|it| to_bytes(*it) == old);
        let mut hsva = kept.unwrap_or_else(|| to_hsva(color));
        plane(ui, "Saturation and brightness", 140.0, &mut hsva, 1, Some(2));
        ui.add_space(4.0);
        plane(ui, "Hue", 14.0, &mut hsva, 0, None);
        ui.add_space(4.0);
        plane(ui, "Alpha", 14.0, &mut hsva, 3, None);
        ui.add_space(4.0);
        let new = to_bytes(hsva);
        ui.data_mut(|data| data.insert_temp(id, hsva));
        let (_, rect) = ui.allocate_space(vec2(WIDTH, ui.spacing().interact_size.y));
        let typed = hex_box(ui, rect, id.with("hex"), "Hex", Some(color));
        more(ui);
        typed.or((new != old).then(|| Color::from_bytes(new).to_array()))
    });
    shown?.inner
}

/// A gradient in which the pointer sets one part of a colour from left to right, and perhaps another
/// from bottom to top.
fn plane(ui: &mut Ui, name: &str, height: f32, hsva: &mut Hsva, across: usize, up: Option<usize>) {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    let moved = |mut hsva: Hsva, share: egui::Vec2| {
        hsva[across] = share.x.clamp(0.0, 1.0);
        up.inspect(|up| hsva[*up] = 1.0 - share.y.clamp(0.0, 1.0));
        hsva
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        *hsva = moved(*hsva, (pointer - rect.min) / rect.size());
    }
    let base = if across == 0 { [1.0; 4] } else { [hsva[0], hsva[1], hsva[2], 1.0] };
    let mut mesh = egui::Mesh::default();
    for (row, column) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (row, column))) {
        let share = vec2(column as f32, row as f32) / CELLS as f32;
        let [r, g, b, a] = to_bytes(moved(base, share));
        mesh.colored_vertex(
            rect.min + share * rect.size(),
            Color32::from_rgba_unmultiplied(r, g, b, a),
        );
        if row > 0 && column > 0 {
            let at = row * (CELLS + 1) + column;
            mesh.add_triangle(at, at - 1, at - CELLS - 1);
            mesh.add_triangle(at - 1, at - CELLS - 2, at - CELLS - 1);
        }
    }
    ui.painter().add(mesh);
    let mark = rect.min + vec2(hsva[across], up.map_or(0.5, |up| 1.0 - hsva[up])) * rect.size();
    ui.painter().circle_stroke(mark, 4.0, (3.0, Color32::BLACK));
    ui.painter().circle_stroke(mark, 4.5, (1.5, Color32::WHITE));
}
