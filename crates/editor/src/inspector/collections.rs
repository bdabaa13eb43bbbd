//! Lists, maps, ramps, and the maps that a shader fills.

use std::sync::Arc;

use dotglade_assets::AssetPath;
use dotglade_ecs::{Field, Kind, Value, same_name};
use egui::{Button, Popup, PopupCloseBehavior, Rect, RichText, Ui, vec2};

use super::controls::{caption, tool};
use super::form::{Form, ROW, Slot, Tail};
use super::shader_inputs::ShaderInputs;
use super::values::{blank, child, child_mut, is_of, key_for, steps, title};
use super::{MIXED, color, typing};
use crate::icons::Icon;

/// Whether the selected entities have the same indices or keys, so that their items line up.
fn line_up(slot: &Slot) -> bool {
    let first = steps(slot.first());
    slot.values[1..].iter().all(|value| steps(value) == first)
}

impl Form<'_> {
    fn alter(&mut self, alter: impl Fn(&mut Value) + 'static) {
        self.change(move |old| {
            let mut new = old.clone();
            alter(&mut new);
            new
        });
    }

    /// Changes the list or map that holds the value being shown.
    fn alter_holder(&mut self, alter: impl Fn(&mut Value, &str) + 'static) {
        let Some(step) = self.path.pop() else { return };
        let own = step.clone();
        self.alter(move |holder| alter(holder, &own));
        self.path.push(step);
    }

    fn alter_list(&mut self, alter: impl Fn(&mut Vec<Value>, usize) + 'static) {
        self.alter_holder(move |holder, step| match (holder, step.parse()) {
            (Value::List(items), Ok(at)) if at < items.len() => alter(items, at),
            _ => {}
        });
    }

    pub fn remove_item(&mut self) {
        self.alter_holder(|holder, step| {
            if let Value::Map(items) = holder {
                items.retain(|item| item.0 != step);
            }
        });
    }

    pub fn item_menu(&mut self, ui: &mut Ui, count: usize) {
        let at: usize = self.path.last().and_then(|step| step.parse().ok()).unwrap_or_default();
        let mut entry = |text, is_enabled, alter: fn(&mut Vec<Value>, usize)| {
            if ui.add_enabled(is_enabled, Button::new(text)).clicked() {
                self.alter_list(alter);
                ui.close();
            }
        };
        entry("Move earlier", at > 0, |items, at| items.swap(at.saturating_sub(1), at));
        entry("Move later", at + 1 < count, |items, at| {
            let next = (at + 1).min(items.len() - 1);
            items.swap(at, next)
        });
        entry("Duplicate", true, |items, at| items.insert(at, items[at].clone()));
        entry("Remove", true, |items, at| drop(items.remove(at)));
    }

    pub fn key_box(&mut self, ui: &mut Ui, rect: Rect) {
        let key = self.path.last().cloned().unwrap_or_default();
        let (response, typed) = typing::line(ui, rect, self.id().with("key"), &key, "");
        response.accessible_name(format!("Key of {}", self.name()));
        let Some(typed) = typed else { return };
        self.alter_holder(move |map, key| match map {
            Value::Map(items) if items.iter().all(|item| item.0 != typed) => {
                items.iter_mut().filter(|item| item.0 == key).for_each(|it| it.0 = typed.clone());
                items.sort_by(|one, other| one.0.cmp(&other.0));
            }
            _ => {}
        });
    }

    /// How many items there are, and a button that adds one.
    pub fn summary(&mut self, ui: &mut Ui, rect: Rect, slot: &Slot, item: &Kind) {
        let text = match steps(slot.first()).len() {
            _ if !line_up(slot) => MIXED.into(),
            0 => "Empty".into(),
            1 => "1 item".into(),
            count => format!("{count} items"),
        };
        let rect = self.adder(ui, rect, slot, item);
        caption(ui, rect, self.id().with("count"), RichText::new(text).weak());
    }

    /// Gives the room that is left.
    fn adder(&mut self, ui: &mut Ui, rect: Rect, slot: &Slot, item: &Kind) -> Rect {
        let (rest, end) = rect.split_left_right_at_x(rect.right() - ROW);
        let count = steps(slot.first()).len();
        if slot.rules.check_len(count + 1).is_err() {
            return rest;
        }
        let (id, name) = (self.id().with("add"), format!("Add to {}", self.name()));
        let response = tool(ui, end, id, Icon::Add, &name).on_hover_text("Add an item");
        let new = blank(item, &slot.rules, self.entity);
        let mut added = None;
        if let Value::Map(_) = slot.first() {
            let popup =
                Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            popup.show(|ui| {
                let (_, rect) = ui.allocate_space(vec2(160.0, ROW));
                let (name_box, typed) =
                    typing::line(ui, rect, id.with("key"), "", "Name, then Enter");
                if typed.is_some() {
                    ui.close();
                } else if !name_box.has_focus() {
                    name_box.request_focus();
                }
                name_box.accessible_name("New key");
                added = typed;
            });
        } else if response.clicked() {
            added = Some(count.to_string());
        }
        let Some(step) = added else { return rest };
        self.unfold(ui, true);
        self.within(&step, |form| form.unfold(ui, true));
        self.alter(move |holder| match holder {
            // The next colour of a ramp, or key of a day, is most like the last.
            Value::List(items) => items.push(items.last().unwrap_or(&new).clone()),
            map if child(map, &step).is_none() => {
                child_mut(map, &step).into_iter().for_each(|item| *item = new.clone())
            }
            _ => {}
        });
        rest
    }

    pub fn items(
        &mut self,
        ui: &mut Ui,
        slot: &Slot,
        kind: &Kind,
        is_shown: impl Fn(&str) -> bool,
    ) {
        if !line_up(slot) {
            return;
        }
        let steps = steps(slot.first());
        let is_list = matches!(slot.first(), Value::List(_));
        let tail = if is_list { Tail::Item(steps.len()) } else { Tail::Entry };
        self.collections += 1;
        for step in steps.iter().filter(|step| is_shown(step)) {
            let values = slot.values.iter().filter_map(|value| child(value, step)).collect();
            let item = Slot { label: step.clone(), kind, values, tail, ..*slot };
            self.within(step, |form| form.show(ui, &item));
        }
        self.collections -= 1;
    }

    /// A list of colours, side by side.
    pub fn ramp(&mut self, ui: &mut Ui, rect: Rect, slot: &Slot) {
        let colors = match slot.first() {
            Value::List(colors) if !colors.is_empty() && line_up(slot) => colors,
            _ => return self.summary(ui, rect, slot, &Kind::Color),
        };
        let strip = self.adder(ui, rect, slot, &Kind::Color);
        let size = vec2(strip.width() / colors.len() as f32, ROW);
        for (at, color) in colors.iter().enumerate() {
            let Value::Color(old) = *color else { continue };
            let rect = Rect::from_min_size(strip.min + vec2(size.x * at as f32, 0.0), size);
            self.within(&at.to_string(), |form| {
                let (id, name) = (form.id(), form.name());
                let arrange = |ui: &mut Ui| {
                    ui.separator();
                    form.item_menu(ui, colors.len());
                };
                let picked =
                    color::swatch(ui, rect.shrink2(vec2(0.5, 0.0)), id, &name, old, arrange);
                picked.inspect(|new| form.set(Value::Color(*new)));
            });
        }
    }

    /// What a shader declares, if all the entities name the same one and it can be read.
    pub fn shader_inputs(&mut self, paths: &[&Value]) -> Option<Arc<ShaderInputs>> {
        let first = paths.first().filter(|first| paths.iter().all(|path| path == *first))?;
        let path = AssetPath::from_value(first).ok().filter(|it| !it.as_str().is_empty())?;
        let assets = &mut self.session.game_mut().assets;
        let handle = self.kept.shaders.entry(path.clone()).or_insert_with(|| assets.load(&path));
        assets.get(handle).cloned()
    }

    /// A row for each of a shader's inputs that this map is for, given or not.
    pub fn declared(&mut self, ui: &mut Ui, slot: &Slot, item: &Kind, inputs: &ShaderInputs) {
        let is_texture = |kind: &Kind| matches!(kind, Kind::Path);
        let inputs: Vec<_> =
            inputs.0.iter().filter(|it| is_texture(&it.kind) == is_texture(item)).collect();
        let has_rows = !inputs.is_empty() || !steps(slot.first()).is_empty();
        let (rect, is_open) = self.row(ui, slot, has_rows);
        if inputs.is_empty() {
            caption(ui, rect, self.id().with("count"), RichText::new("The shader has none").weak());
        }
        if !is_open {
            return;
        }
        for input in &inputs {
            let key = key_for(slot.first(), &input.name);
            let given = || slot.values.iter().map(|map| child(map, &key));
            let fits = |value: &&Value| {
                is_of(&input.kind, value)
                    || is_of(&Kind::F32, value) && is_of(&Kind::F32, &input.default)
            };
            let row = Slot {
                label: title(&input.name),
                doc: &input.doc,
                kind: &input.kind,
                rules: slot.rules,
                values: given().map(|value| value.filter(fits).unwrap_or(&input.default)).collect(),
                tail: Tail::Input(given().any(|value| value.is_some())),
            };
            self.within(&key, |form| form.show(ui, &row));
        }
        self.items(ui, slot, item, |key| !inputs.iter().any(|input| same_name(&input.name, key)));
    }
}
