//! The component that holds an entity's tweens.

use std::collections::BTreeMap;

use dotglade_ecs::Component;

use super::Tween;
use crate::transient::Transient;

/// Eases fields of the entity's other components.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tweener {
    /// The tweens that are running, by name. Each is taken out when it finishes.
    #[field(max_len = 1024)]
    pub tweens: BTreeMap<String, Tween>,
    #[field(skip)]
    pub(super) finished: Transient<Vec<String>>,
}

impl Tweener {
    /// Adds to [`tweens`](Self::tweens).
    #[must_use]
    pub fn with_tween(mut self, name: impl Into<String>, tween: Tween) -> Self {
        self.tweens.insert(name.into(), tween);
        self
    }

    /// Ends a tween, and leaves its fields as they are. It does not count as finished.
    pub fn stop(&mut self, name: &str) {
        self.tweens.remove(name);
    }

    /// Whether a tween of this name is running.
    pub fn is_playing(&self, name: &str) -> bool {
        self.tweens.contains_key(name)
    }

    /// Whether a tween of this name has just come to its end. A game's systems see it in one tick.
    pub fn finished(&self, name: &str) -> bool {
        self.finished.0.iter().any(|finished| finished == name)
    }
}
