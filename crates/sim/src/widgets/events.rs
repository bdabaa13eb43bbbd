//! What the player did to the widgets, as systems learn of it.

use std::collections::VecDeque;

use dotglade_ecs::{Entity, World};

/// How many events wait for a tick that does not come. Older ones are dropped.
const MOST_WAITING: usize = 1024;

/// One thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UiEvent {
    /// A button was clicked.
    Clicked(Entity),
    /// A toggle, slider, choice, list or text field has a new value.
    Changed(Entity),
    /// A text field was accepted, or a slider was let go.
    Submitted(Entity),
}

/// A resource: what the player did to the widgets. In a tick it covers the time since the last
/// tick, and in a frame the time since the last frame, so every system sees each event once.
#[derive(Debug, Default)]
pub struct UiEvents {
    pub(super) events: VecDeque<UiEvent>,
    pub(super) focused: Option<Entity>,
}

impl UiEvents {
    /// Whether the button was clicked.
    pub fn clicked(&self, entity: Entity) -> bool {
        self.events.contains(&UiEvent::Clicked(entity))
    }

    /// Whether the player changed the widget's value. A change made by code does not count.
    pub fn changed(&self, entity: Entity) -> bool {
        self.events.contains(&UiEvent::Changed(entity))
    }

    /// Whether the text field was accepted, or the slider let go.
    pub fn submitted(&self, entity: Entity) -> bool {
        self.events.contains(&UiEvent::Submitted(entity))
    }

    /// Every event, in order.
    pub fn iter(&self) -> impl Iterator<Item = UiEvent> {
        self.events.iter().copied()
    }

    /// The widget that has the focus.
    pub fn focused(&self) -> Option<Entity> {
        self.focused
    }

    pub(super) fn publish(self, world: &mut World) {
        match world.resource_mut() {
            Some(published) => *published = self,
            None => world.insert_resource(self),
        }
    }
}

/// Events that the tick systems and the frame systems have yet to see.
#[derive(Default)]
pub(super) struct Unseen {
    pub by_ticks: VecDeque<UiEvent>,
    pub by_frames: VecDeque<UiEvent>,
}

impl Unseen {
    pub fn push(&mut self, event: UiEvent) {
        for queue in [&mut self.by_ticks, &mut self.by_frames] {
            // Only the latest value can be read, so a drag is one change.
            if matches!(event, UiEvent::Changed(_)) && queue.back() == Some(&event) {
                continue;
            }
            if queue.len() == MOST_WAITING {
                queue.pop_front();
            }
            queue.push_back(event);
        }
    }
}
