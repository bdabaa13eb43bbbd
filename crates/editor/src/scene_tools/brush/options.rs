//! The brush's own bar, in the corner of the viewport.

use dotglade_outdoors::Terrain;
use egui::accesskit::Role;
use egui::{Color32, DragValue, Frame, Rect, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::stroke::Effect;
use super::{Brush, LARGEST};
use crate::{Place, Session, theme};

/// The kinds of ground that every terrain has.
const KINDS: [(char, &str, u32); 7] = [
    ('.', "Grass", 0x7aae5a),
    (',', "Dark grass", 0x649e58),
    ('=', "Dirt path", 0xcfae78),
    (':', "Sand", 0xe8d49c),
    ('#', "Stone", 0xaaa9a6),
    ('~', "Mud", 0x8a7a5c),
    ('*', "Snow", 0xeef3f7),
];
/// The cells along each side of a new terrain.
const NEW_SIDE: usize = 24;

impl Brush {
    pub fn show_options(&mut self, ui: &Ui, picture: Rect, session: &mut Session) {
        let area =
            egui::Area::new(ui.scope_id().with("brush")).fixed_pos(picture.min + vec2(8.0, 8.0));
        area.constrain_to(picture).fade_in(false).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(4).show(ui, |ui| {
                ui.horizontal(|ui| self.show_effects(ui));
                if session.game().world.column::<Terrain>().is_empty() {
                    ui.horizontal(|ui| offer_terrain(ui, session));
                } else if matches!(self.effect, Effect::Paint(_)) {
                    ui.horizontal_wrapped(|ui| self.show_kinds(ui, session));
                }
            });
        });
    }

    fn show_effects(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (effect, name, hint) in [
            (Effect::Raise, "Raise", "To one level above where the stroke begins. Shift lowers"),
            (
                Effect::Lower,
                "Lower",
                "To one level below where the stroke begins. Under 0 is a gap",
            ),
            (Effect::Flatten, "Flatten", "To the level where the stroke begins"),
            (Effect::Slope, "Slope", "Drag from one level to another"),
            (Effect::Paint(self.kind), "Paint", "A kind of ground"),
            (Effect::Sow, "Sow", "Grows tufts of grass. Shift mows them"),
        ] {
            ui.selectable_value(&mut self.effect, effect, name).on_hover_text(hint);
        }
        ui.separator();
        let label = ui.label("Brush size");
        let size = ui.add(DragValue::new(&mut self.size).range(1..=LARGEST).speed(0.1));
        size.labelled_by(label.id).on_hover_text("Its width in cells ([ and ])");
    }

    fn show_kinds(&mut self, ui: &mut Ui, session: &Session) {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (kind, name, color) in kinds(session) {
            let (rect, response) = ui.allocate_exact_size(vec2(24.0, 20.0), Sense::click());
            let is_chosen = kind == self.kind;
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
            ui.painter().rect_filled(rect.shrink(2.0), 2.0, color);
            if is_chosen || response.hovered() {
                let rim = if is_chosen { Color32::WHITE } else { theme::WEAK };
                ui.painter().rect_stroke(rect, 3.0, (1.5, rim), StrokeKind::Middle);
            }
            if response.on_hover_text(name).clicked() {
                (self.kind, self.effect) = (kind, Effect::Paint(kind));
            }
        }
    }
}

/// The built-in kinds, and those of the selected terrain's legend or else the first one's.
fn kinds(session: &Session) -> Vec<(char, String, Color32)> {
    let first = session.game().world.query::<&Terrain>().map(|(_, terrain)| terrain).next();
    let terrain = session.primary().and_then(|key| session.get::<Terrain>(key)).or(first);
    let built_in = KINDS.map(|(kind, name, rgb)| {
        let [_, red, green, blue] = rgb.to_be_bytes();
        (kind, format!("{name} ({kind})"), Color32::from_rgb(red, green, blue))
    });
    let mut kinds = Vec::from(built_in.clone());
    for (key, ground) in terrain.into_iter().flat_map(|terrain| &terrain.legend) {
        let Ok(kind) = key.parse::<char>() else { continue };
        let at = kinds.iter().position(|known| known.0 == kind).unwrap_or_else(|| {
            // The font may have no glyph for a character outside ASCII.
            kinds.push((kind, format!("Kind {}", kind.escape_default()), built_in[0].2));
            kinds.len() - 1
        });
        if let Some([red, green, blue, _]) = ground.top.map(|top| top.to_bytes()) {
            kinds[at].2 = Color32::from_rgb(red, green, blue);
        }
    }
    kinds
}

fn offer_terrain(ui: &mut Ui, session: &mut Session) {
    ui.weak("This scene has no terrain.");
    if ui.button("Add a terrain").clicked() {
        let rows = vec![format!("    \"{}\"", "0".repeat(NEW_SIDE)); NEW_SIDE].join(",\n");
        let json = format!(
            "{{\"id\": \"terrain\", \"Grass\": {{}}, \"Terrain\": {{\"heights\": [\n{rows}\n]}}}}"
        );
        session.insert("Add a terrain", Place::End, &json);
    }
}
