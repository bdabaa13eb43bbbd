//! The editor for each kind of value.

use dotglade_ecs::{Choice, Kind, Value};
use dotglade_sim::editing::{from_degrees, to_degrees};
use egui::{Checkbox, Popup, Rect, RichText, TextEdit, Ui, UiBuilder, vec2};
use glam::Quat;

use super::controls::{caption, drop_down, tool};
use super::form::{Form, ROW, Slot, spelling};
use super::number::{Number, Span};
use super::values::{blank, from_parts, is_of, kind_name, parts, title};
use super::{MIXED, color, plain, typing};
use crate::icons::Icon;
use crate::theme;

const GAP: f32 = 3.0;
const AXES: [&str; 4] = ["x", "y", "z", "w"];
const UNSET: &str = "Not set";

/// One entry of a drop-down list: its text, its doc and its value.
type Offer = (String, &'static str, Value);

fn offers(choices: &[Choice]) -> impl Iterator<Item = Offer> {
    choices.iter().map(|choice| (title(choice.word), choice.doc, Value::Word(choice.word)))
}

/// Takes room off the left of a row's value.
pub(super) fn cut(rect: &mut Rect, width: f32) -> Rect {
    let left = rect.with_max_x(rect.left() + width);
    rect.min.x = (left.right() + GAP).min(rect.right());
    left
}

impl Form<'_> {
    pub fn editor(&mut self, ui: &mut Ui, mut rect: Rect, slot: &Slot) {
        let (id, name) = (self.id(), self.name());
        let unset = [(UNSET.to_owned(), "", Value::None)].into_iter();
        match (slot.kind, slot.first()) {
            (Kind::Choice(choices), _) => self.choice(ui, rect, slot, offers(choices)),
            (Kind::Optional(Kind::Choice(choices)), _) => {
                self.choice(ui, rect, slot, unset.chain(offers(choices)))
            }
            (Kind::Optional(Kind::Bool), _) => {
                let both =
                    [("On", true), ("Off", false)].map(|it| (it.0.into(), "", Value::Bool(it.1)));
                self.choice(ui, rect, slot, unset.chain(both))
            }
            (Kind::Path | Kind::Optional(Kind::Path), _) => self.asset_picker(ui, rect, slot),
            (Kind::Entity | Kind::Optional(Kind::Entity), _) => self.entity_picker(ui, rect, slot),
            (Kind::Optional(inner), _) => self.optional(ui, rect, slot, inner),
            (Kind::OneOf(kinds), _) => self.one_of(ui, rect, slot, kinds),
            (Kind::Bool, &Value::Bool(is_on)) => {
                tick_box(ui, rect, &name, is_on, slot.is_mixed())
                    .inspect(|it| self.set(Value::Bool(*it)));
            }
            (Kind::Text, _) if self.is_prose(slot) => {}
            (Kind::Text, Value::Text(text)) => {
                let (text, hint) = if slot.is_mixed() { ("", MIXED) } else { (&**text, "") };
                let (response, typed) = typing::line(ui, rect, id, text, hint);
                response.accessible_name(name);
                typed.into_iter().for_each(|typed| self.set(Value::Text(typed)));
            }
            (Kind::Color, &Value::Color(old)) => {
                let width = (rect.width() - 84.0).max(ROW);
                let picked =
                    color::swatch(ui, cut(&mut rect, width), id.with("swatch"), &name, old, |_| {});
                let typed = color::hex_box(ui, rect, id, &name, (!slot.is_mixed()).then_some(old));
                picked.or(typed).inspect(|new| self.set(Value::Color(*new)));
            }
            (Kind::Rotation, &Value::Rotation(turn)) => self.rotation(ui, rect, slot, turn),
            (Kind::List(Kind::Color), _) => self.ramp(ui, rect, slot),
            (Kind::List(item) | Kind::Map(item), _) => self.summary(ui, rect, slot, item),
            (Kind::Struct(_), _) => {}
            _ => self.numbers(ui, rect, slot),
        }
    }

    fn choice(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        slot: &Slot,
        offers: impl Iterator<Item = Offer>,
    ) {
        let offers: Vec<_> = offers.collect();
        let chosen =
            offers.iter().position(|it| it.2 == *slot.first()).filter(|_| !slot.is_mixed());
        let text = chosen.map_or(MIXED, |at| &offers[at].0);
        let response = drop_down(ui, rect, self.id(), &self.name(), text, text == UNSET);
        Popup::menu(&response).width(rect.width()).show(|ui| {
            egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for (at, (text, doc, value)) in offers.iter().enumerate() {
                    let entry = ui.selectable_label(chosen == Some(at), text);
                    if if doc.is_empty() { entry } else { entry.on_hover_text(plain(doc)) }
                        .clicked()
                    {
                        self.set(value.clone());
                    }
                }
            })
        });
    }

    fn optional(&mut self, ui: &mut Ui, mut rect: Rect, slot: &Slot, inner: &Kind) {
        let given = slot.values.iter().filter(|value| ***value != Value::None).count();
        let (is_set, name) = (given == slot.values.len(), format!("Set {}", self.name()));
        match tick_box(ui, cut(&mut rect, 19.0), &name, is_set, given > 0 && !is_set) {
            Some(true) => {
                let new = blank(inner, &slot.rules, self.entity);
                self.change(move |old| if *old == Value::None { &new } else { old }.clone());
            }
            Some(false) => self.set(Value::None),
            None => {}
        }
        if is_set {
            self.editor(ui, rect, &Slot { kind: inner, ..slot.clone() });
        } else {
            caption(
                ui,
                rect,
                self.id().with("unset"),
                RichText::new(if given > 0 { MIXED } else { UNSET }).weak(),
            );
        }
    }

    fn one_of(&mut self, ui: &mut Ui, rect: Rect, slot: &Slot, kinds: &[Kind]) {
        let (rect, end) = rect.split_left_right_at_x(rect.right() - 16.0);
        let name = format!("Kind of {}", self.name());
        let response = tool(ui, end, self.id().with("kind"), Icon::Down, &name);
        Popup::menu(&response.on_hover_text("Give it as another kind of value")).show(|ui| {
            for kind in kinds {
                let is_now = is_of(kind, slot.first());
                if ui.selectable_label(is_now, kind_name(kind)).clicked() && !is_now {
                    self.set(blank(kind, &slot.rules, self.entity));
                }
            }
        });
        let kind = spelling(slot.kind, slot.first());
        if !matches!(kind, Kind::OneOf(_)) && slot.values.iter().all(|value| is_of(kind, value)) {
            self.editor(ui, rect, &Slot { kind, ..slot.clone() });
        } else {
            caption(ui, rect, self.id().with("mixed"), RichText::new(MIXED).weak());
        }
    }

    /// A box for each part. Gives the part that was changed, and its new number.
    fn boxes(
        &self,
        ui: &mut Ui,
        mut rect: Rect,
        all: &[Vec<f64>],
        span: Span,
        unit: &str,
    ) -> Option<(usize, f64)> {
        let count = all[0].len();
        let width = (rect.width() + GAP) / count as f32 - GAP;
        let mut changed = None;
        for (at, &value) in all[0].iter().enumerate() {
            let name =
                if count == 1 { self.name() } else { format!("{}.{}", self.name(), AXES[at]) };
            let color = theme::AXES.get(at).copied().unwrap_or(ui.visuals().weak_text_color());
            let axis = (count > 1 && width > 38.0).then_some((AXES[at], color));
            let is_mixed = all.iter().any(|parts| parts.get(at) != Some(&value));
            let number = Number { name: &name, value, is_mixed, span, axis, unit };
            let new = number.show(ui, cut(&mut rect, width), self.id().with(at));
            changed = changed.or(new.map(|new| (at, new)));
        }
        changed
    }

    fn numbers(&mut self, ui: &mut Ui, rect: Rect, slot: &Slot) {
        let all: Vec<_> = slot.values.iter().map(|value| parts(value)).collect();
        let Some((at, new)) = self.boxes(ui, rect, &all, Span::of(slot.kind, &slot.rules), "")
        else {
            return;
        };
        let sets_all = slot.rules.uniform && ui.input(|input| input.modifiers.alt);
        let shown = slot.first().clone();
        self.change(move |old| {
            let old = Some(parts(old)).filter(|it| it.len() == all[0].len());
            let old = old.as_ref().unwrap_or(&all[0]);
            from_parts(&shown, |part| if part == at || sets_all { new } else { old[part] })
        });
    }

    fn rotation(&mut self, ui: &mut Ui, rect: Rect, slot: &Slot, shown: Quat) {
        // Many angles give one rotation. Those just entered stay, or a pitch would flip at 90°.
        let kept = ui.data(|data| data.get_temp::<[f64; 3]>(self.id()));
        let kept = kept.filter(|kept| from_degrees(*kept).dot(shown).abs() > 1.0 - 1e-6);
        let angles = move |value: &Value| match *value {
            Value::Rotation(turn) => {
                kept.filter(|_| turn == shown).unwrap_or_else(|| to_degrees(turn))
            }
            _ => [0.0; 3],
        };
        let all: Vec<_> = slot.values.iter().map(|value| angles(value).to_vec()).collect();
        let Some((at, new)) = self.boxes(ui, rect, &all, Span::DEGREES, "°") else { return };
        let turned = move |old: &Value| {
            let mut angles = angles(old);
            angles[at] = new;
            angles
        };
        ui.data_mut(|data| data.insert_temp(self.id(), turned(slot.first())));
        self.change(move |old| Value::Rotation(from_degrees(turned(old))));
    }

    /// Whether a text is for reading, and so gets several lines and shows while it is typed.
    pub fn is_prose(&self, slot: &Slot) -> bool {
        self.path.last().is_some_and(|field| field == "text")
            || matches!(slot.first(), Value::Text(text) if text.contains('\n'))
    }

    pub fn prose(&mut self, ui: &mut Ui, slot: &Slot) {
        let (mut text, hint) = match slot.first() {
            Value::Text(text) if !slot.is_mixed() => (text.clone(), ""),
            _ => (String::new(), MIXED),
        };
        let room = ui.available_rect_before_wrap().shrink2(vec2(ROW - 4.0, 0.0));
        let edit = TextEdit::multiline(&mut text).id(self.id()).hint_text(hint).desired_rows(2);
        let place = UiBuilder::new().max_rect(room);
        let response = ui.scope_builder(place, |ui| ui.add(edit.desired_width(room.width()))).inner;
        self.is_typing |= response.has_focus();
        if response.accessible_name(self.name()).changed() {
            self.set(Value::Text(text));
        }
    }
}

fn tick_box(ui: &mut Ui, rect: Rect, name: &str, is_on: bool, is_mixed: bool) -> Option<bool> {
    let mut is_on = is_on && !is_mixed;
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut place = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout));
    let response = place.add(Checkbox::without_text(&mut is_on).indeterminate(is_mixed));
    response.accessible_name(name).changed().then_some(is_on)
}
