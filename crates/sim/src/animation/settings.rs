//! The parts of an [`Animator`](super::Animator).

use std::collections::BTreeMap;

use dotglade_ecs::{Field, Kind, Value, ValueError};

use crate::components::setters;

/// Names a state or a clip.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipRef {
    /// By its name.
    Name(String),
    /// A clip by its position, from 0: the model's own clips, then those of each library.
    Index(usize),
}

impl From<&str> for ClipRef {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<String> for ClipRef {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for ClipRef {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl Field for ClipRef {
    const KIND: Kind = Kind::OneOf(&[String::KIND, u32::KIND]);

    fn to_value(&self) -> Value {
        match self {
            Self::Name(name) => name.to_value(),
            Self::Index(index) => index.to_value(),
        }
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Text(name) => Ok(Self::Name(name.clone())),
            other => u32::from_value(other).map(|index| Self::Index(index as usize)),
        }
    }
}

/// What happens at the end of a clip.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Looping {
    /// It starts over.
    #[default]
    Loop,
    /// The state's `next` follows. With none, a layer fades out and the body keeps the last pose.
    Once,
    /// The last pose stays, on a layer too.
    Hold,
}

/// How one clip plays on this model.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClipSettings {
    /// How often the pose changes; 0 is every frame. With none, it is the animator's.
    #[field(min = 0.0)]
    pub poses_per_second: Option<f32>,
    /// What happens at its end. With none, it is the animator's.
    pub looping: Option<Looping>,
    /// For each event's name, the seconds into the clip at which it fires.
    #[field(min = 0.0, max_len = 1024)]
    pub events: BTreeMap<String, Vec<f32>>,
}

impl ClipSettings {
    /// Adds an event, `time` seconds into the clip.
    #[must_use]
    pub fn with_event(mut self, name: impl Into<String>, time: f32) -> Self {
        self.events.entry(name.into()).or_default().push(time);
        self
    }
}

setters!(ClipSettings {
    with_poses_per_second => poses_per_second: f32,
    with_looping => looping: Looping,
});

/// A named way to play a clip.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationState {
    /// The clip's name or index. With none, it is the clip that is named as this state is.
    pub clip: Option<ClipRef>,
    /// Multiplies the animator's speed. Below 0 the clip plays backward, from its end.
    pub speed: f32,
    /// How often the pose changes; 0 is every frame. With none, it is the clip's.
    #[field(min = 0.0)]
    pub poses_per_second: Option<f32>,
    /// What happens at its end. With none, it is `"once"` if there is a `next`, or else the clip's.
    pub looping: Option<Looping>,
    /// The state or clip that follows its end.
    pub next: Option<String>,
    /// The seconds that the blend into what follows takes.
    #[field(min = 0.0)]
    pub blend: f32,
}

impl Default for AnimationState {
    fn default() -> Self {
        let (clip, poses_per_second, looping, next) = Default::default();
        Self { clip, speed: 1.0, poses_per_second, looping, next, blend: 0.15 }
    }
}

impl AnimationState {
    /// A state that plays this clip.
    pub fn new(clip: impl Into<ClipRef>) -> Self {
        Self { clip: Some(clip.into()), ..Self::default() }
    }

    /// Sets [`next`](Self::next).
    #[must_use]
    pub fn with_next(self, next: impl Into<String>) -> Self {
        Self { next: Some(next.into()), ..self }
    }
}

setters!(AnimationState {
    with_speed => speed: f32,
    with_poses_per_second => poses_per_second: f32,
    with_looping => looping: Looping,
    with_blend => blend: f32,
});
