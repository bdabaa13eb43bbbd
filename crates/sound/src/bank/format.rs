//! A bank as its file spells it.

use std::collections::BTreeMap;

use dotglade_assets::AssetPath;
use dotglade_ecs::{Field, Kind, Value, ValueError};
use glam::Vec2;

pub(super) const VERSION: u32 = 1;

/// A game's buses and sound events.
#[derive(Field, Clone)]
pub(super) struct BankFile {
    /// The most sounds that play at once.
    #[field(min = 1, max = 256)]
    pub voices: u32,
    /// Groups of sounds that share a volume.
    #[field(max_len = 256)]
    pub buses: BTreeMap<String, BusEntry>,
    /// What the game can post, by name.
    #[field(max_len = 16_384)]
    pub events: BTreeMap<String, EventEntry>,
}

impl Default for BankFile {
    fn default() -> Self {
        Self { voices: 48, buses: BTreeMap::new(), events: BTreeMap::new() }
    }
}

/// A group of sounds that share a volume.
#[derive(Field, Clone)]
pub(super) struct BusEntry {
    /// The bus that this one plays through. With none, it is `master`.
    pub parent: Option<String>,
    /// What its samples are multiplied by.
    #[field(min = 0.0, max = 16.0)]
    pub volume: f32,
}

impl Default for BusEntry {
    fn default() -> Self {
        Self { parent: None, volume: 1.0 }
    }
}

/// What posting an event does.
#[derive(Field, Clone)]
pub(crate) struct EventEntry {
    /// A file, or several of which one is picked.
    #[field(max_len = 256)]
    pub play: OneOrMore<AssetPath>,
    /// With none, it is `music` for music and `effects` for the rest.
    pub bus: Option<String>,
    /// What the samples are multiplied by.
    #[field(min = 0.0, max = 16.0)]
    pub volume: Spread,
    /// The speed of playing: 2 is an octave up.
    #[field(min = 0.1, max = 10.0)]
    pub pitch: Spread,
    /// Whether it repeats. With none, music does, and so does what has a `loop_start`.
    pub r#loop: Option<bool>,
    /// The seconds into the file to which a loop returns.
    #[field(min = 0.0)]
    pub loop_start: f64,
    /// Seconds before it starts.
    #[field(min = 0.0, max = 3600.0)]
    pub delay: f32,
    /// Seconds over which it rises from silence.
    #[field(min = 0.0, max = 3600.0)]
    pub fade_in: f32,
    /// Seconds over which it ends when stopped. With none, it is `cross_fade` for music, or 0.1.
    #[field(min = 0.0, max = 3600.0)]
    pub fade_out: Option<f32>,
    /// Whether it takes the place of the music that plays.
    pub music: bool,
    /// Seconds over which it does so.
    #[field(min = 0.0, max = 3600.0)]
    pub cross_fade: f32,
    /// The most of this event's sounds that play at once.
    #[field(min = 1, max = 256)]
    pub voices: u32,
    /// When voices run out, the higher keeps its own.
    pub priority: i32,
    /// The distance within which it has its full volume.
    #[field(min = 0.0)]
    pub near: f32,
    /// The distance from which it is silent.
    #[field(above = 0.0)]
    pub far: f32,
    /// Events whose sounds end.
    #[field(max_len = 256)]
    pub stop: OneOrMore<String>,
    /// Events whose sounds go to a share of their volume, and play on.
    #[field(min = 0.0, max = 16.0, max_len = 256)]
    pub fade: BTreeMap<String, f32>,
    /// Seconds that `stop` and `fade` take. With none, it is each sound's `fade_out`.
    #[field(min = 0.0, max = 3600.0)]
    pub over: Option<f32>,
}

impl Default for EventEntry {
    fn default() -> Self {
        Self {
            play: OneOrMore(Vec::new()),
            bus: None,
            volume: Spread(Vec2::ONE),
            pitch: Spread(Vec2::ONE),
            r#loop: None,
            loop_start: 0.0,
            delay: 0.0,
            fade_in: 0.0,
            fade_out: None,
            music: false,
            cross_fade: 1.0,
            voices: 8,
            priority: 0,
            near: 4.0,
            far: 30.0,
            stop: OneOrMore(Vec::new()),
            fade: BTreeMap::new(),
            over: None,
        }
    }
}

impl EventEntry {
    pub fn loops(&self) -> bool {
        self.r#loop.unwrap_or(self.music || self.loop_start > 0.0)
    }

    /// Whether it waits for a voice or a device, where another sound is dropped.
    pub fn lasts(&self) -> bool {
        self.loops() || self.music
    }

    pub fn seconds_to_stop(&self) -> f32 {
        self.fade_out.unwrap_or(if self.music { self.cross_fade } else { 0.1 })
    }
}

/// A number, or two between which one is picked.
#[derive(Clone, Copy)]
pub(crate) struct Spread(Vec2);

impl Spread {
    pub fn at(self, share: f32) -> f32 {
        self.0.x + (self.0.y - self.0.x) * share
    }
}

impl Field for Spread {
    const KIND: Kind = Kind::OneOf(&[Kind::F32, Kind::Vec2]);

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Vec2(ends) => Ok(Self(*ends)),
            one => f32::from_value(one).map(Vec2::splat).map(Self),
        }
    }
}

/// A list, whose brackets may be left off when it has one item.
#[derive(Clone)]
pub(crate) struct OneOrMore<T>(pub Vec<T>);

impl<T: Field> Field for OneOrMore<T> {
    const KIND: Kind = Kind::OneOf(&[T::KIND, Vec::<T>::KIND]);

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::List(_) => Vec::from_value(value).map(Self),
            one => T::from_value(one).map(|one| Self(vec![one])),
        }
    }
}
