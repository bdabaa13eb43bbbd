//! The components through which a scene makes and hears sound.

use std::collections::BTreeMap;

use dotglade_ecs::{Component, Registry, same_name};

/// Where placed sounds are heard from, such as the hero. The first one counts.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listener;

/// Posts a sound event at the entity when it appears, and stops the event's loop when it goes.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundEmitter {
    /// The event's name in the bank. An empty one is silent.
    pub event: String,
}

impl SoundEmitter {
    /// Posts `event`.
    pub fn new(event: impl Into<String>) -> Self {
        Self { event: event.into() }
    }
}

/// Posts a sound event at the entity for each event of its `Animator`.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnimationSounds {
    /// The sound event for each animation event; an empty name is silent. An animation event that
    /// is not here posts the sound event of its own name, if the bank has one.
    #[field(max_len = 1024)]
    pub events: BTreeMap<String, String>,
}

impl AnimationSounds {
    /// Adds to [`events`](Self::events).
    #[must_use]
    pub fn with_event(mut self, animation: impl Into<String>, sound: impl Into<String>) -> Self {
        self.events.insert(animation.into(), sound.into());
        self
    }

    pub(crate) fn sound_for<'a>(&'a self, event: &'a str) -> &'a str {
        let in_any_case = || Some(self.events.iter().find(|(name, _)| same_name(name, event))?.1);
        self.events.get(event).or_else(in_any_case).map_or(event, String::as_str)
    }
}

/// Lets scene files name the components of sound.
#[doc(hidden)]
pub fn register(registry: &mut Registry) {
    registry.register::<Listener>();
    registry.register::<SoundEmitter>();
    registry.register::<AnimationSounds>();
}
