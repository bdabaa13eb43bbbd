//! The editor's colours and spacing.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};

/// Behind and between the panels.
pub const BACKDROP: Color32 = Color32::from_rgb(0x16, 0x19, 0x1f);
/// A panel.
pub const PANEL: Color32 = Color32::from_rgb(0x23, 0x27, 0x30);
/// A button or a heading, on a panel.
pub const RAISED: Color32 = Color32::from_rgb(0x32, 0x38, 0x44);
/// Where something is typed.
pub const FIELD: Color32 = Color32::from_rgb(0x19, 0x1c, 0x23);
/// Borders and separators.
pub const LINE: Color32 = Color32::from_rgb(0x3b, 0x42, 0x50);
/// Text.
pub const TEXT: Color32 = Color32::from_rgb(0xd8, 0xdd, 0xe6);
/// Text that matters less.
pub const WEAK: Color32 = Color32::from_rgb(0x8d, 0x96, 0xa6);
/// What is switched on, or has the focus.
pub const ACCENT: Color32 = Color32::from_rgb(0x7f, 0xd1, 0x9b);
/// Behind what is selected.
pub const SELECTED: Color32 = Color32::from_rgb(0x2c, 0x57, 0x4c);
/// Prefabs and their overrides.
pub const PREFAB: Color32 = Color32::from_rgb(0x7d, 0xb8, 0xf5);
/// What may be wrong.
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x5c);
/// What is wrong.
pub const ERROR: Color32 = Color32::from_rgb(0xf5, 0x77, 0x70);
/// X, Y and Z.
pub const AXES: [Color32; 3] = [
    Color32::from_rgb(0xf0, 0x5a, 0x62),
    Color32::from_rgb(0x8f, 0xd4, 0x4a),
    Color32::from_rgb(0x4d, 0x9c, 0xf5),
];

const HOVERED: Color32 = Color32::from_rgb(0x41, 0x49, 0x59);
const PRESSED: Color32 = Color32::from_rgb(0x4d, 0x57, 0x6a);

/// Gives an interface the editor's look, whatever the system's theme.
pub fn apply(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(16.0));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.indent = 14.0;
        style.spacing.tooltip_width = 360.0;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        (visuals.extreme_bg_color, visuals.code_bg_color) = (FIELD, FIELD);
        (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
        (visuals.weak_text_color, visuals.hyperlink_color) = (Some(WEAK), PREFAB);
        visuals.faint_bg_color = PANEL.lerp_to_gamma(RAISED, 0.35);
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.selection.bg_fill = SELECTED;
        visuals.selection.stroke = Stroke::new(1.0, ACCENT.lerp_to_gamma(Color32::WHITE, 0.6));
        visuals.slider_trailing_fill = true;

        let widgets = &mut visuals.widgets;
        for (widget, fill, border, text) in [
            (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, LINE), TEXT),
            (&mut widgets.inactive, RAISED, Stroke::NONE, TEXT),
            (&mut widgets.hovered, HOVERED, Stroke::new(1.0, PRESSED), Color32::WHITE),
            (&mut widgets.active, PRESSED, Stroke::new(1.0, ACCENT), Color32::WHITE),
            (&mut widgets.open, HOVERED, Stroke::new(1.0, LINE), TEXT),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, border);
            (widget.fg_stroke.color, widget.expansion) = (text, 0.0);
            widget.corner_radius = CornerRadius::same(3);
        }
    });
}
