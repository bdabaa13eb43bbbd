//! What a game asked for since the last frame.

use std::ops::Range;

use dotglade_ecs::Entity;
use glam::Vec3;

/// Far more than can be heard. It bounds the memory of a runaway loop.
const MOST_POSTS: usize = 16_384;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Nowhere,
    Entity(Entity),
    Point(Vec3),
}

#[derive(Clone, Copy)]
pub(crate) enum Request {
    /// The game's code posted this.
    Event(Origin),
    /// A component posted this. An unknown name is not for the queue to report.
    EventIfKnown(Entity),
    /// The emitter of this event has gone.
    Release(Entity),
    StopAll(f32),
}

/// The names share one buffer, so that posting does not allocate.
#[derive(Default)]
pub(crate) struct Posts {
    names: String,
    requests: Vec<(Range<usize>, Request)>,
}

impl Posts {
    pub fn push(&mut self, name: &str, request: Request) {
        if self.requests.len() < MOST_POSTS {
            let start = self.names.len();
            self.names.push_str(name);
            self.requests.push((start..self.names.len(), request));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Request)> {
        self.requests.iter().map(|(name, request)| (&self.names[name.clone()], *request))
    }

    pub fn clear(&mut self) {
        self.names.clear();
        self.requests.clear();
    }
}
