//! What keys and pads do to the focused widget.

use dotglade_ecs::{Entity, World};
use glam::Vec2;

use super::kind::Kind;
use super::scrolling::stride;
use super::{Choice, Slider, TextField, Toggle, UiEvent, UiInput, Widgets, editing, focus};

/// How long a widget looks pressed after a key has clicked it.
const FLASH_SECONDS: f64 = 0.1;

impl Widgets {
    pub(super) fn hear_key(&mut self, world: &mut World, key: &UiInput) -> bool {
        if self.focus.entity.is_some_and(|widget| self.work(world, widget, key)) {
            return true;
        }
        let next = match (self.focus.entity, key) {
            (None, UiInput::Previous) => focus::in_tree_order(world).pop(),
            (
                None,
                UiInput::Up | UiInput::Down | UiInput::Left | UiInput::Right | UiInput::Next,
            ) => self.focus.starting_point(world),
            (Some(from), UiInput::Up) => focus::nearest(world, from, Vec2::NEG_Y),
            (Some(from), UiInput::Down) => focus::nearest(world, from, Vec2::Y),
            (Some(from), UiInput::Left) => focus::nearest(world, from, Vec2::NEG_X),
            (Some(from), UiInput::Right) => focus::nearest(world, from, Vec2::X),
            (Some(from), UiInput::Next) => focus::beside(world, from, false),
            (Some(from), UiInput::Previous) => focus::beside(world, from, true),
            _ => return false,
        };
        self.set_focus(world, next.or(self.focus.entity));
        self.focus.entity.is_some()
    }

    /// Returns whether the widget has a use for the key.
    fn work(&mut self, world: &mut World, widget: Entity, key: &UiInput) -> bool {
        let Some(kind) = Kind::of(world, widget) else { return false };
        let way = if matches!(key, UiInput::Left | UiInput::Up | UiInput::Home) { -1 } else { 1 };
        match (kind, key) {
            (Kind::TextField, _) => return self.edit(world, widget, key),
            (Kind::Button | Kind::Toggle | Kind::Choice, UiInput::Accept) => {
                self.wardrobe
                    .soil(self.flash.map(|(flashing, _)| flashing).into_iter().chain([widget]));
                self.flash = Some((widget, FLASH_SECONDS));
                self.click(world, widget, way);
            }
            (_, UiInput::Accept) => {}
            (Kind::Choice, UiInput::Left | UiInput::Right) => self.click(world, widget, way),
            (Kind::Slider, UiInput::Left | UiInput::Right | UiInput::Home | UiInput::End) => {
                let has_moved = self.move_knob(world, widget, |slider| match key {
                    UiInput::Home => slider.min,
                    UiInput::End => slider.max,
                    _ => slider.value_beside(way.into()),
                });
                if has_moved {
                    self.unseen.push(UiEvent::Submitted(widget));
                }
            }
            (Kind::ScrollList, UiInput::Up | UiInput::Down) => {
                return self.scroll_by(world, widget, f32::from(way) * stride(world, widget))
                    != 0.0;
            }
            (Kind::ScrollList, UiInput::Home | UiInput::End) => {
                self.scroll_to(world, widget, f32::from(way) * f32::MAX);
            }
            _ => return false,
        }
        true
    }

    /// `way` is -1 for a choice's earlier option.
    pub(super) fn click(&mut self, world: &mut World, widget: Entity, way: i8) {
        match Kind::of(world, widget) {
            Some(Kind::Button) => self.unseen.push(UiEvent::Clicked(widget)),
            Some(Kind::Toggle) => {
                self.change(world, widget, |toggle: &mut Toggle| toggle.on ^= true)
            }
            Some(Kind::Choice) => self.change(world, widget, |choice: &mut Choice| {
                let Some(last) = choice.options.len().checked_sub(1) else { return };
                choice.selected = match (choice.selected, way < 0) {
                    (0, true) => last,
                    (selected, true) => (selected - 1).min(last),
                    (selected, false) if selected >= last => 0,
                    (selected, false) => selected + 1,
                };
            }),
            _ => {}
        }
    }

    /// Returns whether the value changed.
    pub(super) fn move_knob(
        &mut self,
        world: &mut World,
        widget: Entity,
        to: impl FnOnce(&Slider) -> f32,
    ) -> bool {
        let Some(&slider) = world.get::<Slider>(widget).filter(|slider| slider.has_range()) else {
            return false;
        };
        let value = to(&slider);
        if value != slider.value {
            self.change(world, widget, |slider: &mut Slider| slider.value = value);
        }
        value != slider.value
    }

    fn edit(&mut self, world: &mut World, widget: Entity, key: &UiInput) -> bool {
        let (Some(field), Some(caret)) = (world.get::<TextField>(widget), &self.focus.caret) else {
            return false;
        };
        let mut text = field.text.clone();
        let at = editing::settled(&text, caret.offset);
        let (before, after) = (editing::before(&text, at), editing::after(&text, at));
        let offset =
            match key {
                UiInput::Left | UiInput::Right => {
                    if (*key == UiInput::Left) == caret.reads_leftward() { after } else { before }
                }
                UiInput::Home => 0,
                UiInput::End => text.len(),
                UiInput::Type(typed) => {
                    editing::insert(&mut text, at, typed, field.max_length as usize)
                }
                UiInput::Backspace => {
                    text.replace_range(before..at, "");
                    before
                }
                UiInput::Delete => {
                    text.replace_range(at..after, "");
                    at
                }
                UiInput::Accept => {
                    self.unseen.push(UiEvent::Submitted(widget));
                    at
                }
                UiInput::Cancel => {
                    self.set_focus(world, None);
                    return true;
                }
                _ => return false,
            };
        self.change(world, widget, |field: &mut TextField| field.text = text);
        self.move_caret(widget, offset);
        true
    }

    pub(super) fn move_caret(&mut self, widget: Entity, offset: usize) {
        if let Some(caret) = &mut self.focus.caret {
            caret.move_to(offset);
            self.wardrobe.soil([widget]);
        }
    }
}
