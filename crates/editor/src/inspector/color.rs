//! A colour's swatch and picker.

use dotglade_assets::Color;
use egui::color_picker::{Alpha, color_picker_hsva_2d, show_color_at};
use egui::ecolor::Hsva;
use egui::{
    Color32, Id, Popup, PopupCloseBehavior, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::typing;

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
        let kept = ui.data(|data| data.get_temp::<([u8; 4], Hsva)>(id)).filter(|it| it.0 == old);
        let mut hsva = kept.map_or(Hsva::from_srgba_unmultiplied(old), |it| it.1);
        ui.spacing_mut().slider_width = 220.0;
        let is_picked = color_picker_hsva_2d(ui, &mut hsva, Alpha::OnlyBlend);
        let new = if is_picked { hsva.to_srgba_unmultiplied() } else { old };
        ui.data_mut(|data| data.insert_temp(id, (new, hsva)));
        let (_, rect) = ui.allocate_space(vec2(220.0, ui.spacing().interact_size.y));
        let typed = hex_box(ui, rect, id.with("hex"), "Hex", Some(color));
        more(ui);
        typed.or((new != old).then(|| Color::from_bytes(new).to_array()))
    });
    shown?.inner
}
