//! The component that plays a model's clips.

use std::collections::BTreeMap;

use dotglade_assets::AssetPath;
use dotglade_ecs::{Component, same_name};

use super::controls::{Controls, Happening};
use super::playback::Playback;
use super::{AnimationLayer, AnimationState, ClipRef, ClipSettings, Looping};
use crate::components::setters;
use crate::transient::Transient;

/// Plays the clips of the entity's `Model`.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animator {
    /// The state or clip that plays, by name, or a clip by index. With none, the model rests.
    pub clip: Option<ClipRef>,
    /// Seconds into the clip. It runs on as the clip plays, and setting it jumps there.
    pub time: f32,
    /// How fast all clips play. 0 holds the pose, and below 0 they play backward.
    pub speed: f32,
    /// How often the pose changes, unless the state or clip says. 0 is every frame.
    #[field(min = 0.0)]
    pub poses_per_second: f32,
    /// How far toward its second pose it starts. Models with one phase step together. With none, each
    /// gets another, which spreads the work of a crowd.
    #[field(min = 0.0, max = 1.0)]
    pub phase: Option<f32>,
    /// What happens at the end of a clip, unless the state or clip says.
    pub looping: Looping,
    /// Whether the model is drawn turning only when its pose changes. With none, it is if it has a
    /// skin and the entity has no `Socket`.
    pub hold_facing: Option<bool>,
    /// Pose rates and events, by the name of the clip.
    #[field(max_len = 1024)]
    pub clips: BTreeMap<String, ClipSettings>,
    /// Named ways to play a clip.
    #[field(max_len = 1024)]
    pub states: BTreeMap<String, AnimationState>,
    /// Parts of the body that can play something of their own. Later ones lie over earlier ones.
    #[field(max_len = 16)]
    pub layers: Vec<AnimationLayer>,
    /// Other model files whose clips play on the joints of the same names.
    #[field(asset = "model", max_len = 256)]
    pub libraries: Vec<AssetPath>,
    #[field(skip)]
    pub(super) playback: Transient<Playback>,
}

impl Default for Animator {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Animator {
    /// Starts with this state or clip.
    pub fn new(clip: impl Into<ClipRef>) -> Self {
        Self {
            clip: Some(clip.into()),
            time: 0.0,
            speed: 1.0,
            poses_per_second: 12.0,
            phase: None,
            looping: Looping::Loop,
            hold_facing: None,
            clips: BTreeMap::new(),
            states: BTreeMap::new(),
            layers: Vec::new(),
            libraries: Vec::new(),
            playback: Transient::default(),
        }
    }

    /// Adds to [`clips`](Self::clips).
    #[must_use]
    pub fn with_clip_settings(mut self, clip: impl Into<String>, settings: ClipSettings) -> Self {
        self.clips.insert(clip.into(), settings);
        self
    }

    /// Adds to [`states`](Self::states).
    #[must_use]
    pub fn with_state(mut self, name: impl Into<String>, state: AnimationState) -> Self {
        self.states.insert(name.into(), state);
        self
    }

    /// Adds a layer over `joint` and all that hang from it.
    #[must_use]
    pub fn with_layer(mut self, name: impl Into<String>, joint: impl Into<String>) -> Self {
        self.layers.push(AnimationLayer::new(name, joint));
        self
    }

    /// Adds to [`libraries`](Self::libraries).
    #[must_use]
    pub fn with_library(mut self, path: impl Into<AssetPath>) -> Self {
        self.libraries.push(path.into());
        self
    }

    /// Blends to a state or clip over `blend` seconds. It does nothing if that one is playing, or
    /// holds its last pose, so it may be called in every tick.
    pub fn play(&mut self, name: &str, blend: f32) {
        self.body().ask(Some(name), blend, false);
    }

    /// Like [`play`](Self::play), but always from the start.
    pub fn restart(&mut self, name: &str, blend: f32) {
        self.body().ask(Some(name), blend, true);
    }

    /// [`play`](Self::play) on one of the [`layers`](Self::layers).
    pub fn play_layer(&mut self, layer: &str, name: &str, blend: f32) {
        self.ask_layer(layer, Some(name), blend, false);
    }

    /// [`restart`](Self::restart) on one of the [`layers`](Self::layers).
    pub fn restart_layer(&mut self, layer: &str, name: &str, blend: f32) {
        self.ask_layer(layer, Some(name), blend, true);
    }

    /// Fades a layer out over `blend` seconds.
    pub fn stop_layer(&mut self, layer: &str, blend: f32) {
        self.ask_layer(layer, None, blend, false);
    }

    /// Whether the body or a layer plays this state or clip, and has not come to a stop at its end.
    pub fn is_playing(&self, name: &str) -> bool {
        let playback = &self.playback.0;
        let layers = self.layers.iter().map(|layer| (&layer.clip, &layer.lane.0));
        let mut lanes = layers.chain([(&self.clip, &playback.body)]);
        lanes.any(|(clip, lane)| lane.is_playing(clip, name, playback.repertoire.as_deref()))
    }

    /// The names of the events that the latest tick passed: the body's in order, then each layer's.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.playback.0.happenings.iter().filter_map(|happening| match happening {
            Happening::Event(name) => Some(&**name),
            Happening::End(_) => None,
        })
    }

    /// Whether the latest tick passed an event of this name.
    pub fn fired(&self, event: &str) -> bool {
        self.events().any(|name| same_name(name, event))
    }

    /// Whether this state or clip reached its end in the latest tick. A loop does so each time round.
    pub fn ended(&self, name: &str) -> bool {
        let mut happenings = self.playback.0.happenings.iter();
        happenings.any(|it| matches!(it, Happening::End(names) if names.include(name)))
    }

    fn body(&mut self) -> Controls<'_> {
        Controls { clip: &mut self.clip, time: &mut self.time, lane: &mut self.playback.0.body }
    }

    fn ask_layer(&mut self, layer: &str, name: Option<&str>, blend: f32, restart: bool) {
        match self.layers.iter_mut().find(|known| same_name(&known.name, layer)) {
            Some(layer) => layer.controls().ask(name, blend, restart),
            None => self.playback.0.note_unknown_layer(layer),
        }
    }
}

setters!(Animator {
    with_time => time: f32,
    with_speed => speed: f32,
    with_poses_per_second => poses_per_second: f32,
    with_phase => phase: f32,
    with_looping => looping: Looping,
    with_hold_facing => hold_facing: bool,
});
