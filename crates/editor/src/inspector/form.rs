//! The rows of one component, made from its table.

use dotglade_ecs::{Entity, FieldInfo, Kind, Rules, Table, Value};
use egui::{Id, Rect, RichText, Ui, vec2};

use super::Kept;
use super::controls::{caption, fold_arrow, tool};
use super::values::{self, child, title};
use crate::icons::Icon;
use crate::{Key, Session, theme};

pub(super) const ROW: f32 = 20.0;
const INDENT: f32 = 10.0;

/// Each selected entity's new value is made from its own old one.
pub(super) type Change = Box<dyn Fn(&Value) -> Value>;

pub(super) struct Edit {
    pub path: Vec<String>,
    /// With none, the value goes back to its default, or to the prefab's.
    pub change: Option<Change>,
}

/// One value of a component, on each of the entities that are shown.
#[derive(Clone)]
pub(super) struct Slot<'a> {
    pub label: String,
    pub doc: &'a str,
    pub kind: &'a Kind,
    pub rules: Rules,
    /// Never empty.
    pub values: Vec<&'a Value>,
    pub tail: Tail<'a>,
}

/// What the button at the end of a row does.
#[derive(Clone, Copy)]
pub(super) enum Tail<'a> {
    /// Resets a field to this default.
    Field(&'a Value),
    /// Takes an item out of a list of this length.
    Item(usize),
    /// Takes an entry out of a map.
    Entry,
    /// Leaves an input to its shader, if it is given.
    Input(bool),
}

impl Slot<'_> {
    pub fn first(&self) -> &Value {
        self.values[0]
    }

    pub fn is_mixed(&self) -> bool {
        self.values.iter().any(|value| *value != self.first())
    }
}

pub(super) struct Form<'a> {
    pub session: &'a mut Session,
    pub kept: &'a mut Kept,
    pub keys: &'a [Key],
    /// The first of them.
    pub entity: Entity,
    pub component: &'static str,
    pub path: Vec<String>,
    /// How many of the path's steps are lists or maps. Those are overridden whole.
    pub collections: usize,
    pub edits: Vec<Edit>,
    /// A text is being typed straight into the scene.
    pub is_typing: bool,
}

impl Form<'_> {
    /// What a screen reader calls the value that is being shown, such as `Material.ramp.2`.
    pub fn name(&self) -> String {
        format!("{}.{}", self.component, self.path.join("."))
    }

    /// The same for any entity, so that a group stays open from one to the next.
    pub fn id(&self) -> Id {
        Id::unique(("inspector", self.component, &self.path))
    }

    pub fn change(&mut self, change: impl Fn(&Value) -> Value + 'static) {
        self.edits.push(Edit { path: self.path.clone(), change: Some(Box::new(change)) });
    }

    pub fn set(&mut self, value: Value) {
        self.change(move |_| value.clone());
    }

    pub fn within(&mut self, step: &str, show: impl FnOnce(&mut Self)) {
        self.path.push(step.into());
        show(self);
        self.path.pop();
    }

    pub fn fields(&mut self, ui: &mut Ui, table: &Table, owners: &[&Value], defaults: &Value) {
        let values = |field: &FieldInfo| -> Vec<_> {
            owners.iter().filter_map(|owner| child(owner, field.name)).collect()
        };
        let shader = table.fields.iter().find(|field| field.rules.asset == Some("shader"));
        let inputs = shader.and_then(|field| self.shader_inputs(&values(field)));
        for field in table.fields {
            let (values, Some(default)) = (values(field), child(defaults, field.name)) else {
                continue;
            };
            let (doc, kind, rules) = (field.doc, &field.kind, field.rules);
            let tail = Tail::Field(default);
            let slot = Slot { label: title(field.name), doc, kind, rules, values, tail };
            self.within(field.name, |form| match (&inputs, kind) {
                _ if slot.values.is_empty() => {}
                (Some(inputs), Kind::Map(item @ (Kind::Path | Kind::OneOf(_)))) => {
                    form.declared(ui, &slot, item, inputs)
                }
                _ => form.show(ui, &slot),
            });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, slot: &Slot) {
        let kind = spelling(slot.kind, slot.first());
        let is_alike = slot.values.iter().all(|value| values::is_of(kind, value));
        let folds = match kind {
            Kind::List(Kind::Color) => false,
            Kind::List(_) | Kind::Map(_) => !values::steps(slot.first()).is_empty(),
            kind => matches!(kind, Kind::Struct(_)),
        };
        let (rect, is_open) = self.row(ui, slot, folds && is_alike);
        // What is out of view is not laid out, since a terrain has hundreds of rows. But a box that
        // is being typed in may be among it, and so may the one that Tab leads to.
        if ui.is_rect_visible(rect) || self.kept.focused.is_some() {
            self.editor(ui, rect, slot);
        }
        match kind {
            Kind::Text if is_alike && self.is_prose(slot) => self.prose(ui, slot),
            _ if !is_open => {}
            Kind::Struct(table) => {
                let own = table().defaults();
                let defaults = match slot.tail {
                    Tail::Field(given @ Value::Struct(_)) => given,
                    _ => &own,
                };
                self.fields(ui, table(), &slot.values, defaults);
            }
            Kind::List(item) | Kind::Map(item) => self.items(ui, slot, item, |_| true),
            _ => {}
        }
    }

    /// Shows all of a row but its value. Gives the room for that, and whether it is unfolded.
    pub fn row(&mut self, ui: &mut Ui, slot: &Slot, folds: bool) -> (Rect, bool) {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let middle = whole.left() + (whole.width() * 0.42).clamp(80.0, 190.0).round();
        let (left, right) = whole.split_left_right_at_x(middle);
        let (value, end) = right.split_left_right_at_x((whole.right() - ROW).max(middle));
        let start = whole.left() + INDENT * self.path.len() as f32 + 4.0;
        let label = left.with_min_x(start.min(middle - 24.0)).with_max_x(middle - 4.0);

        let (id, name) = (self.id(), self.name());
        let is_short =
            values::steps(slot.first()).len() <= 6 && !matches!(slot.tail, Tail::Item(4..));
        let mut is_open = ui.data(|data| data.get_temp(id.with("open"))).unwrap_or(is_short);
        if !ui.is_rect_visible(whole) {
            return (value, folds && is_open);
        }
        let mut is_toggled = false;
        if folds {
            let arrow = Rect::from_min_size(label.min - vec2(14.0, 0.0), vec2(14.0, ROW));
            is_toggled = fold_arrow(ui, arrow, id.with("fold"), &name, is_open).clicked();
        }
        let is_override = self.is_overridden(slot);
        let is_marked = self.tail(ui, end, slot, is_override);
        if is_marked {
            let bar = Rect::from_min_size(whole.min + vec2(0.0, 2.0), vec2(2.0, ROW - 4.0));
            ui.painter().rect_filled(
                bar,
                1,
                if is_override { theme::PREFAB } else { theme::ACCENT },
            );
        }
        if let Tail::Entry = slot.tail {
            self.key_box(ui, label);
        } else {
            let color = if is_marked {
                ui.visuals().strong_text_color()
            } else {
                ui.visuals().text_color()
            };
            let response = caption(ui, label, id, RichText::new(&slot.label).color(color));
            is_toggled |= response.on_hover_ui(|ui| explain(ui, slot)).clicked();
        }
        if folds && is_toggled {
            is_open = !is_open;
            self.unfold(ui, is_open);
        }
        (value, folds && is_open)
    }

    pub fn unfold(&self, ui: &Ui, is_open: bool) {
        ui.data_mut(|data| data.insert_temp(self.id().with("open"), is_open));
    }

    fn is_overridden(&self, slot: &Slot) -> bool {
        let path: Vec<_> = self.path.iter().map(String::as_str).collect();
        let is_set = |key: &Key| key.is_inner() && self.session.is_set(*key, self.component, &path);
        self.collections == 0 && matches!(slot.tail, Tail::Field(_)) && self.keys.iter().any(is_set)
    }

    /// Shows the button at the end of a row. Returns whether the value is not its default.
    fn tail(&mut self, ui: &mut Ui, rect: Rect, slot: &Slot, is_override: bool) -> bool {
        let (id, name) = (self.id().with("tail"), self.name());
        let button = |ui: &mut Ui, icon, verb: &str, tip: &str| {
            tool(ui, rect, id, icon, &format!("{verb} {name}")).on_hover_text(tip).clicked()
        };
        match slot.tail {
            Tail::Field(default) => {
                let is_inherited =
                    self.collections == 0 && self.keys.iter().all(|key| key.is_inner());
                let differs = !is_inherited && slot.values.iter().any(|value| *value != default);
                let is_clicked = match is_override {
                    true => button(ui, Icon::Reset, "Revert", "Revert to the prefab's value"),
                    false => differs && button(ui, Icon::Reset, "Reset", "Reset to the default"),
                };
                if is_clicked && self.collections == 0 {
                    self.edits.push(Edit { path: self.path.clone(), change: None });
                } else if is_clicked {
                    self.set(default.clone());
                }
                is_override || differs
            }
            Tail::Input(is_given) => {
                if is_given && button(ui, Icon::Reset, "Reset", "Reset to the shader's value") {
                    self.remove_item();
                }
                is_given
            }
            Tail::Item(count) => {
                let response = tool(ui, rect, id, Icon::More, &format!("Arrange {name}"));
                egui::Popup::menu(&response).show(|ui| self.item_menu(ui, count));
                false
            }
            Tail::Entry => {
                if button(ui, Icon::Close, "Remove", "Remove") {
                    self.remove_item();
                }
                false
            }
        }
    }
}

/// The one among a kind's spellings that a value has.
pub(super) fn spelling<'a>(kind: &'a Kind, value: &Value) -> &'a Kind {
    match kind {
        Kind::Optional(inner) if *value != Value::None => spelling(inner, value),
        Kind::OneOf(kinds) => kinds
            .iter()
            .find(|kind| values::is_of(kind, value))
            .map_or(kind, |it| spelling(it, value)),
        _ => kind,
    }
}

fn explain(ui: &mut Ui, slot: &Slot) {
    ui.set_max_width(320.0);
    ui.strong(&slot.label);
    if !slot.doc.is_empty() {
        ui.label(super::plain(slot.doc));
    }
    let Rules { min, above, max, .. } = slot.rules;
    let bounds = [("at least", min), ("above", above), ("at most", max)].into_iter();
    let bounds: Vec<_> =
        bounds.filter_map(|(word, it)| Some(format!("{word} {}", it? as f32))).collect();
    if !bounds.is_empty() {
        ui.weak(title(&bounds.join(", ")));
    }
}
