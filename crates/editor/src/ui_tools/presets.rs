//! The sixteen usual ways to anchor an element, as a grid of pictures.

use dotglade_sim::UiNode;
use egui::{
    Popup, PopupCloseBehavior, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};
use glam::Vec2;

use super::arranging::selected;
use super::writing::{Footprint, lay_out, tidy, write};
use crate::{Session, theme};

/// Where the two anchors lie on one axis.
const SPANS: [[f32; 2]; 4] = [[0.0, 0.0], [0.5, 0.5], [1.0, 1.0], [0.0, 1.0]];
const NAMES: [[&str; 4]; 4] = [
    ["Top left", "Top", "Top right", "Along the top"],
    ["Left", "Centre", "Right", "Across the middle"],
    ["Bottom left", "Bottom", "Bottom right", "Along the bottom"],
    ["Down the left", "Down the middle", "Down the right", "Fill"],
];

/// What a preset changes besides the anchors.
#[derive(Clone, Copy, Default)]
pub(super) struct Presets {
    sets_pivot: bool,
    moves: bool,
}

impl Presets {
    pub fn button(&mut self, ui: &mut Ui, session: &mut Session) {
        let node = session.primary().and_then(|key| session.get::<UiNode>(key)).copied();
        let present = node.map(|node| [node.anchor_min, node.anchor_max]);
        let button = ui.add_enabled_ui(node.is_some(), |ui| {
            picture(ui, 22.0, present.unwrap_or([Vec2::splat(0.5); 2]), "Anchor presets", false)
        });
        let popup =
            Popup::menu(&button.inner).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.show(|ui| {
            for (down, names) in SPANS.into_iter().zip(NAMES) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    for (across, name) in SPANS.into_iter().zip(names) {
                        let anchors = [0, 1].map(|end| Vec2::new(across[end], down[end]));
                        if picture(ui, 42.0, anchors, name, present == Some(anchors)).clicked() {
                            let held = ui.input(|input| input.modifiers);
                            let (sets_pivot, moves) =
                                (self.sets_pivot || held.shift, self.moves || held.alt);
                            Self { sets_pivot, moves }.apply(session, anchors);
                            ui.close();
                        }
                    }
                });
            }
            ui.checkbox(&mut self.sets_pivot, "Also set the pivot (Shift)");
            ui.checkbox(&mut self.moves, "Also move it there (Alt)");
        });
    }

    fn apply(self, session: &mut Session, [min, max]: [Vec2; 2]) {
        let elements = lay_out(session);
        let chosen = selected(session, &elements);
        session.group("Anchor preset", |session| {
            for (key, element) in chosen {
                let footprint = Footprint::of(&session.game().world, element.entity);
                let mut placing = element.placing;
                if placing.stack.is_some() {
                    placing = placing.stretched_in_stack(min, max);
                } else if self.moves {
                    placing = placing.tucked(min, max);
                } else if self.sets_pivot {
                    placing = placing.with_anchors(min, max).with_pivot(min.midpoint(max));
                } else {
                    placing = placing.with_anchors(min, max);
                }
                write(session, key, placing);
                tidy(
                    session,
                    key,
                    &element.placing.node,
                    (!self.moves && element.is_anchored()).then_some(&footprint),
                );
            }
        });
    }
}

/// A button that shows a parent, the lines of these anchors, and a child that they hold.
fn picture(ui: &mut Ui, side: f32, [min, max]: [Vec2; 2], name: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, name));
    let (painter, visuals) = (ui.painter(), ui.style().interact(&response));
    if is_on || response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 3.0, if is_on { theme::SELECTED } else { visuals.weak_bg_fill });
    }
    let parent = rect.shrink((side * 0.12).round());
    painter.rect_stroke(parent, 0.0, (1.0, theme::WEAK), StrokeKind::Inside);
    let [min, max] = [min, max].map(|it| it.clamp(Vec2::ZERO, Vec2::ONE));
    let at = |rect: Rect, share: Vec2| rect.lerp_inside(vec2(share.x, share.y));
    let (inner, child) = (parent.shrink((side * 0.07).round() + 1.0), 0.4);
    let child =
        Rect::from_two_pos(at(inner, min * (1.0 - child)), at(inner, max * (1.0 - child) + child));
    painter.rect_filled(child, 0.0, visuals.text_color().gamma_multiply(0.8));
    for tip in [min, max].map(|share| at(parent.shrink(0.5), share)) {
        painter.vline(tip.x, parent.y_range(), (1.0, theme::ACCENT));
        painter.hline(parent.x_range(), tip.y, (1.0, theme::ACCENT));
    }
    response.on_hover_text(name).on_disabled_hover_text(name)
}
