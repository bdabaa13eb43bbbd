//! What the player did to the widgets, as a replay holds it.
//!
//! It holds what came of the pointer and the keys, since those depend on the window and the layout.

use dotglade_ecs::{Entity, Field, Without, World};

use super::{Choice, ScrollList, Slider, TextField, Toggle, UiEvent, UiEvents, Widgets};
use crate::Transient;
use crate::ui::UiNode;

/// All that one tick can learn of the widgets.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct TickUi {
    /// The widget that has the focus.
    focus: Option<u32>,
    /// The events, in order.
    acts: Vec<Act>,
}

/// One event.
#[derive(Field, Clone, Debug, Default, PartialEq)]
struct Act {
    /// The widget, counted among the game's own nodes.
    widget: u32,
    /// What happened to it.
    did: Did,
    /// Its value, if that is a number.
    number: f64,
    /// Its value, if that is text.
    text: String,
}

/// A kind of event.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
enum Did {
    /// See [`UiEvent::Clicked`].
    #[default]
    Click,
    /// See [`UiEvent::Changed`].
    Change,
    /// See [`UiEvent::Submitted`].
    Submit,
}

/// Their order depends on ticks alone, though their indices may depend on frames.
fn nodes(world: &World) -> impl Iterator<Item = Entity> {
    world.query::<(&UiNode, Without<Transient>)>().map(|(entity, _)| entity)
}

fn value_of(world: &World, widget: Entity) -> Option<f64> {
    (world.get::<Toggle>(widget).map(|toggle| u8::from(toggle.on).into()))
        .or(world.get::<Slider>(widget).map(|slider| slider.value.into()))
        .or(world.get::<Choice>(widget).map(|choice| choice.selected as f64))
        .or(world.get::<ScrollList>(widget).map(|list| list.scroll.into()))
}

impl Act {
    fn set_value(&self, world: &mut World, widget: Entity) {
        if let Some(toggle) = world.get_mut::<Toggle>(widget) {
            toggle.on = self.number != 0.0;
        } else if let Some(slider) = world.get_mut::<Slider>(widget) {
            slider.value = self.number as f32;
        } else if let Some(choice) = world.get_mut::<Choice>(widget) {
            choice.selected = self.number as _;
        } else if let Some(list) = world.get_mut::<ScrollList>(widget) {
            list.scroll = self.number as f32;
        } else if let Some(field) = world.get_mut::<TextField>(widget) {
            field.text.clone_from(&self.text);
        }
    }
}

impl Widgets {
    /// What the tick that has just begun was shown.
    pub fn tick_state(&self, world: &World) -> TickUi {
        let Some(seen) = world.resource::<UiEvents>() else { return TickUi::default() };
        let number = |widget| nodes(world).position(|node| node == widget).map(|at| at as u32);
        let act = |event| {
            let (widget, did) = match event {
                UiEvent::Clicked(widget) => (widget, Did::Click),
                UiEvent::Changed(widget) => (widget, Did::Change),
                UiEvent::Submitted(widget) => (widget, Did::Submit),
            };
            let text = world.get::<TextField>(widget).map(|field| field.text.clone());
            let (value, text) = (value_of(world, widget), text.unwrap_or_default());
            Some(Act { widget: number(widget)?, did, number: value.unwrap_or_default(), text })
        };
        TickUi { focus: seen.focused.and_then(number), acts: seen.iter().filter_map(act).collect() }
    }

    /// Begins a tick as a recorded one began.
    pub fn begin_replayed_tick(&mut self, world: &mut World, recorded: &TickUi) {
        self.unseen.by_ticks.clear();
        let focus = recorded.focus.and_then(|number| nodes(world).nth(number as usize));
        if focus != self.focus.entity {
            self.set_focus(world, focus);
        }
        for act in &recorded.acts {
            let Some(widget) = nodes(world).nth(act.widget as usize) else { continue };
            if act.did == Did::Change {
                act.set_value(world, widget);
            }
            self.unseen.push(match act.did {
                Did::Click => UiEvent::Clicked(widget),
                Did::Change => UiEvent::Changed(widget),
                Did::Submit => UiEvent::Submitted(widget),
            });
        }
        self.begin_tick(world);
    }
}
