//! Buttons, toggles, sliders, choices, lists and text fields, made of nodes, sprites and text.
//!
//! A frame calls [`Widgets`] in this order:
//! 1. `hear`, for each input since the last frame;
//! 2. `begin_tick` before each tick's systems, and `begin_drawing` before the frame's systems;
//! 3. `dress`, after all systems;
//! 4. `Ui::update` and then `fit`, again while `fit` returns true, up to four times. Carets, scroll
//!    bars, focus and hover depend on the layout, and a frame with no change goes round once.

mod caret;
mod checks;
mod components;
mod dressing;
mod editing;
mod events;
mod focus;
mod keys;
mod kind;
mod looks;
mod parts;
mod pointer;
mod recording;
mod room;
mod scrolling;
mod sheet;
mod skin;
mod slider;

use dotglade_ecs::{Component, Entity, Registry, World};
use glam::Vec2;

pub use components::{
    AutoFocus, Button, Choice, Disabled, Panel, PointerOnly, ScrollList, TextField, Toggle,
};
pub use events::{UiEvent, UiEvents};
pub use recording::TickUi;
pub use skin::Skin;
pub use slider::Slider;

use crate::Complaint;
use crate::complaint_log::ComplaintLog;
use crate::ui::Ui;
use dressing::Wardrobe;
use events::Unseen;
use focus::Focus;
use pointer::Pointer;

pub(crate) fn register(registry: &mut Registry) {
    registry.register::<Panel>();
    registry.register::<Button>();
    registry.register::<Toggle>();
    registry.register::<Slider>();
    registry.register::<Choice>();
    registry.register::<ScrollList>();
    registry.register::<TextField>();
    registry.register::<Skin>();
    registry.register::<Disabled>();
    registry.register::<AutoFocus>();
    registry.register::<PointerOnly>();
}

/// What the player did, in the UI's terms. The platform maps keys and pads to these.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiInput {
    /// The pointer is at this pixel of the window, or has left it.
    PointerMoved(Option<Vec2>),
    /// The pointer's main button went down.
    PointerDown,
    /// It came up.
    PointerUp,
    /// The wheel turned by this many clicks. Up is positive.
    Wheel(f32),
    /// Moves the focus up.
    Up,
    /// Moves the focus down.
    Down,
    /// Moves the focus, a knob, a choice or the caret to the left.
    Left,
    /// The same, to the right.
    Right,
    /// Moves the focus to the next widget in the tree.
    Next,
    /// Moves the focus to the widget before.
    Previous,
    /// Clicks the focused widget, or submits a text field.
    Accept,
    /// Leaves a text field.
    Cancel,
    /// Text that was typed or pasted.
    Type(String),
    /// Deletes the character before the caret.
    Backspace,
    /// Deletes the character after the caret.
    Delete,
    /// Goes to the start of a text field, slider or list.
    Home,
    /// Goes to its end.
    End,
    /// The window lost the keyboard. What is held is let go, with no click.
    FocusLost,
}

/// Works the widgets of one world, and keeps their looks up to date.
#[derive(Default)]
pub struct Widgets {
    wardrobe: Wardrobe,
    pointer: Pointer,
    focus: Focus,
    unseen: Unseen,
    /// The widget that a key pressed, and for how many more seconds it looks so.
    flash: Option<(Entity, f64)>,
    complaints: ComplaintLog,
}

impl Widgets {
    /// Acts on one input. Returns whether the UI took it, in which case the world must not.
    pub fn hear(&mut self, world: &mut World, ui: &mut Ui, input: UiInput) -> bool {
        self.let_go_of_unusable(world);
        match input {
            UiInput::PointerMoved(pixel) => self.move_pointer(world, ui, pixel),
            UiInput::PointerDown => self.press(world, ui),
            UiInput::PointerUp => self.release(world, ui),
            UiInput::Wheel(clicks) => self.turn_wheel(world, ui, clicks),
            UiInput::FocusLost => {
                self.abandon_press(world);
                false
            }
            key => self.hear_key(world, &key),
        }
    }

    /// Shows the tick's systems what happened since the last tick.
    pub fn begin_tick(&mut self, world: &mut World) {
        let events = std::mem::take(&mut self.unseen.by_ticks);
        UiEvents { events, focused: self.focus.entity }.publish(world);
    }

    /// Shows the frame's systems what happened since the last frame.
    pub fn begin_drawing(&mut self, world: &mut World) {
        let events = std::mem::take(&mut self.unseen.by_frames);
        UiEvents { events, focused: self.focus.entity }.publish(world);
    }

    /// Keeps the frame's systems from seeing the events that a tick has acted on.
    pub fn swallow(&mut self) {
        self.unseen.by_frames.clear();
    }

    /// Whether the pointer is over the UI or dragging a part of it. During a drag that began in the
    /// world it is not.
    pub fn has_pointer(&self) -> bool {
        self.pointer.is_taken()
    }

    /// Whether a text field has the focus, so that keys should type.
    pub fn wants_text(&self) -> bool {
        self.focus.caret.is_some()
    }

    /// What has been found wrong with widgets since the last call.
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        self.complaints.take()
    }

    /// Changes a widget's value as the player asks. Nothing is stamped or told if it stays the same.
    fn change<T>(&mut self, world: &mut World, entity: Entity, edit: impl FnOnce(&mut T))
    where
        T: Component + Clone + PartialEq,
    {
        let Some(old) = world.get::<T>(entity) else { return };
        let mut new = old.clone();
        edit(&mut new);
        if new != *old {
            world.insert(entity, new);
            self.unseen.push(UiEvent::Changed(entity));
        }
    }
}
