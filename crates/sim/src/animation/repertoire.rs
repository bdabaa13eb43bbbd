//! An animator's clips and states, with every name looked up.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use dotglade_assets::{AssetPath, Assets};
use dotglade_ecs::same_name;
use rustc_hash::FxHashMap;

use super::rig::{Rig, position_of};
use super::{AnimationState, Animator, ClipRef, ClipSettings, Looping};
use crate::complaint_log::unknown;

/// An event this far past the end is taken to be on it: people round the duration that they read.
const ROUNDING: f32 = 0.005;
/// How many repertoires of one rig are searched for one to share.
const MOST_SHARED: usize = 8;

/// What an action answers to.
#[derive(Clone)]
pub(super) struct Names {
    own: Arc<str>,
    clip: Arc<str>,
}

impl Names {
    pub fn include(&self, name: &str) -> bool {
        same_name(&self.own, name) || same_name(&self.clip, name)
    }
}

/// A state, or a clip played as it is.
#[derive(Clone)]
pub(super) struct Action {
    pub names: Names,
    pub clip: usize,
    pub duration: f32,
    pub speed: f32,
    pub poses_per_second: Option<f32>,
    pub looping: Option<Looping>,
    pub next: Option<ClipRef>,
    pub blend: f32,
    /// By time.
    pub events: Arc<[(f32, Arc<str>)]>,
}

pub(super) struct Repertoire {
    pub rig: Arc<Rig>,
    /// One for each clip of the rig, and then the states.
    pub actions: Vec<Action>,
    pub faults: Vec<String>,
    clip_count: usize,
    clips: BTreeMap<String, ClipSettings>,
    states: BTreeMap<String, AnimationState>,
}

impl Repertoire {
    fn new(rig: Arc<Rig>, animator: &Animator) -> Self {
        let blend = AnimationState::default().blend;
        let plain = rig.clips().enumerate().map(|(index, clip)| {
            let name: Arc<str> = clip.name.as_str().into();
            Action {
                names: Names { own: name.clone(), clip: name },
                clip: index,
                duration: clip.duration,
                speed: 1.0,
                poses_per_second: None,
                looping: None,
                next: None,
                blend,
                events: Arc::default(),
            }
        });
        let actions: Vec<_> = plain.collect();
        let (clips, states) = (animator.clips.clone(), animator.states.clone());
        let (faults, clip_count) = (rig.faults.clone(), actions.len());
        let mut this = Self { rig, actions, faults, clip_count, clips, states };
        if this.rig.model.is_some() {
            animator.clips.iter().for_each(|(name, settings)| this.set_up_clip(name, settings));
            animator.states.iter().for_each(|(name, state)| this.add_state(name, state));
            animator.states.iter().for_each(|(name, state)| this.check_next(name, state));
        }
        this
    }

    fn set_up_clip(&mut self, name: &str, settings: &ClipSettings) {
        let action = match self.rig.find_clip(&name.into()) {
            Ok(clip) => &mut self.actions[clip],
            Err(cause) => return self.faults.push(format!("clips: {cause}")),
        };
        let (mut events, end) = (Vec::new(), action.duration);
        for (event, times) in &settings.events {
            let shared: Arc<str> = event.as_str().into();
            for &time in times {
                if (0.0..=end + ROUNDING).contains(&time) {
                    events.push((time.min(end), shared.clone()));
                } else {
                    self.faults.push(format!(
                        "clips.{name}.events.{event}: {time} is outside the clip, which lasts \
                         {end} seconds"
                    ));
                }
            }
        }
        events.sort_by(|a, b| a.0.total_cmp(&b.0));
        action.events = events.into();
        (action.poses_per_second, action.looping) = (settings.poses_per_second, settings.looping);
    }

    fn add_state(&mut self, name: &str, state: &AnimationState) {
        let clip = match self.rig.find_clip(state.clip.as_ref().unwrap_or(&name.into())) {
            Ok(clip) => self.actions[clip].clone(),
            Err(cause) => return self.faults.push(format!("states.{name}.clip: {cause}")),
        };
        if !state.speed.is_finite() {
            self.faults.push(format!("states.{name}.speed: it is {}", state.speed));
        }
        self.actions.push(Action {
            names: Names { own: name.into(), ..clip.names },
            speed: if state.speed.is_finite() { state.speed } else { 0.0 },
            poses_per_second: state.poses_per_second.or(clip.poses_per_second),
            looping: state.looping.or(state.next.as_ref().map(|_| Looping::Once)).or(clip.looping),
            next: state.next.as_deref().map(ClipRef::from),
            blend: state.blend,
            ..clip
        });
    }

    fn check_next(&mut self, name: &str, state: &AnimationState) {
        let Some(next) = state.next.as_deref() else { return };
        if let Err(cause) = self.find(&next.into()) {
            self.faults.push(format!("states.{name}.next: {cause}"));
        } else if state.looping.is_some_and(|looping| looping != Looping::Once) {
            let cause = "it is never reached, because `looping` is not \"once\"";
            self.faults.push(format!("states.{name}.next: {cause}"));
        }
    }

    /// The action that `wanted` names. `None` if the fault is in the model or in that state, and so
    /// is reported already.
    pub fn find(&self, wanted: &ClipRef) -> Result<Option<usize>, String> {
        let name = match wanted {
            _ if self.rig.model.is_none() => return Ok(None),
            ClipRef::Index(_) => return self.rig.find_clip(wanted).map(Some),
            ClipRef::Name(name) => name,
        };
        let mut states_first = (self.clip_count..self.actions.len()).chain(0..self.clip_count);
        let names = states_first.clone().map(|index| &*self.actions[index].names.own);
        match position_of(name, names) {
            Some(position) => Ok(states_first.nth(position)),
            None if self.states.keys().any(|state| same_name(state, name)) => Ok(None),
            None => {
                let what = if self.states.is_empty() { "clip" } else { "state or clip" };
                let clips = self.rig.clips().map(|clip| clip.name.as_str());
                Err(unknown(what, name, self.states.keys().map(String::as_str).chain(clips)))
            }
        }
    }

    pub fn is_of(&self, animator: &Animator) -> bool {
        self.clips == animator.clips && self.states == animator.states
    }
}

/// Lets a crowd share one rig and one repertoire. It keeps nothing loaded.
#[derive(Default)]
pub(super) struct Repertoires {
    by_files: FxHashMap<(AssetPath, Vec<AssetPath>), Vec<Weak<Repertoire>>>,
}

impl Repertoires {
    pub fn get(
        &mut self,
        model: &AssetPath,
        animator: &Animator,
        assets: &mut Assets,
    ) -> Arc<Repertoire> {
        if self.by_files.len() == self.by_files.capacity() {
            self.by_files.retain(|_, recent| recent.iter().any(|it| it.strong_count() > 0));
            self.by_files.reserve(self.by_files.len() + 1);
        }
        let libraries = &animator.libraries;
        let recent = self.by_files.entry((model.clone(), libraries.clone())).or_default();
        recent.retain(|it| it.upgrade().is_some_and(|it| it.rig.is_of(model, libraries, assets)));
        let living = || recent.iter().filter_map(Weak::upgrade);
        if let Some(shared) = living().find(|it| it.is_of(animator)) {
            return shared;
        }
        let rig = living().next().map(|it| it.rig.clone());
        let rig = rig.unwrap_or_else(|| Arc::new(Rig::load(model, libraries, assets)));
        let made = Arc::new(Repertoire::new(rig, animator));
        recent.truncate(MOST_SHARED - 1);
        recent.insert(0, Arc::downgrade(&made));
        made
    }
}
