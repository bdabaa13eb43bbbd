//! Takes one animator through its ticks, and decides which of them are pose ticks.

use std::mem::{replace, take};
use std::sync::Arc;

use dotglade_assets::{AssetPath, Assets};
use dotglade_ecs::{Entity, same_name};
use glam::Mat3A;

use super::Animator;
use super::controls::{Controls, Happening};
use super::lane::{Context, Lane};
use super::repertoire::{Repertoire, Repertoires};
use crate::complaint_log::unknown;

const MOST_UNKNOWN_LAYERS: usize = 16;

#[derive(Default)]
pub(super) struct Playback {
    /// `None` until the entity has had a model.
    pub repertoire: Option<Arc<Repertoire>>,
    pub body: Lane,
    pub happenings: Vec<Happening>,
    /// It has been through a tick.
    pub is_running: bool,
    /// The entity has a model that has loaded.
    pub has_model: bool,
    /// Poses a second; 0 is every frame.
    pub rate: f32,
    /// The noted pose is not the one in `Posed`.
    pub is_unposed: bool,
    /// How far before the end of its tick the pose in `Posed` lies, if that made a difference.
    pub posed_lag: f64,
    /// The noted pose at the end of the latest tick differs from that at the end of the one before.
    pub has_stepped: bool,
    pub facing: Option<Mat3A>,
    /// A pose tick has passed. Its facing is known only once its transforms have been composed.
    pub is_facing_due: bool,
    holds_facing: bool,
    is_stepping: bool,
    /// The coming tick is a pose tick, from which the next ones are counted.
    restarts_beat: bool,
    /// The part of the time between two pose ticks that has gone by, and what that starts at.
    beat: f64,
    phase: f64,
    owner: Option<Entity>,
    layer_count: usize,
    unknown_layers: Vec<String>,
}

impl Playback {
    pub fn note_unknown_layer(&mut self, name: &str) {
        let is_new = !self.unknown_layers.iter().any(|known| known == name);
        if is_new && self.unknown_layers.len() < MOST_UNKNOWN_LAYERS {
            self.unknown_layers.push(name.to_owned());
        }
    }

    /// Takes the facing that is due. An entity that has no place yet is asked again next time.
    #[inline]
    pub fn take_facing(&mut self, facing: impl FnOnce() -> Option<Mat3A>) {
        if !self.holds_facing || self.rate == 0.0 {
            self.facing = None;
        } else if self.is_facing_due || self.facing.is_none() {
            self.facing = facing().filter(Mat3A::is_finite);
        }
        self.is_facing_due = false;
    }

    fn mark_new_pose(&mut self) {
        (self.is_unposed, self.is_stepping) = (true, true);
    }
}

/// What an animator needs to know of its entity.
pub(super) struct Surroundings<'a> {
    pub entity: Entity,
    pub model: Option<&'a AssetPath>,
    pub is_on_socket: bool,
}

impl Animator {
    #[inline]
    pub(super) fn context<'a>(&self, repertoire: &'a Repertoire) -> Context<'a> {
        let speed = if self.speed.is_finite() { self.speed } else { 0.0 };
        Context { repertoire, speed, looping: self.looping }
    }

    /// Sets the phase, by default from how many entities before this one have an animator. The last
    /// word before the first tick counts, so that it does not matter whether a frame came first.
    pub(super) fn take_rank(&mut self, rank: usize) {
        let playback = &mut self.playback.0;
        if !playback.is_running {
            // Multiples of the golden ratio spread evenly, however many are taken.
            let spread = rank as f64 * 0.618_033_988_749_895;
            let chosen = self.phase.filter(|phase| phase.is_finite());
            playback.phase = chosen.map_or(spread, f64::from).rem_euclid(1.0);
            playback.beat = playback.phase;
        }
    }

    /// Takes up changes to this component, to the entity's model and to the files.
    ///
    /// A frame may or may not call this between two ticks, so the next tick must end alike either
    /// way.
    pub(super) fn catch_up(
        &mut self,
        around: Surroundings,
        repertoires: &mut Repertoires,
        assets: &mut Assets,
        complain: &mut dyn FnMut(String),
    ) {
        let Some(path) = around.model else {
            self.playback.0.has_model = false;
            return complain("the entity has no Model to animate".to_owned());
        };
        let kept = self.playback.0.repertoire.clone();
        let kept = kept.filter(|it| it.rig.is_of(path, &self.libraries, assets) && it.is_of(self));
        let repertoire = kept.unwrap_or_else(|| {
            let repertoire = repertoires.get(path, self, assets);
            self.rebind(&repertoire, complain);
            repertoire
        });
        self.check(complain);
        let context = self.context(&repertoire);
        let playback = &mut self.playback.0;
        let is_running = playback.is_running;

        let mut body =
            Controls { clip: &mut self.clip, time: &mut self.time, lane: &mut playback.body };
        let mut shows_now = body.obey(context, is_running, complain);
        shows_now |= playback.owner.replace(around.entity) != Some(around.entity);
        shows_now |= replace(&mut playback.layer_count, self.layers.len()) != self.layers.len();
        for (position, layer) in self.layers.iter_mut().enumerate() {
            let complain = &mut |cause| complain(format!("layers[{position}].{cause}"));
            if layer.bind(position, &repertoire, context, complain) {
                playback.mark_new_pose();
            }
            shows_now |= layer.controls().obey(context, is_running, complain);
        }

        let model = repertoire.rig.model.as_deref();
        let has_skin = model.is_some_and(|model| !model.skins.is_empty());
        playback.holds_facing = self.hold_facing.unwrap_or(has_skin && !around.is_on_socket);
        let had_model = replace(&mut playback.has_model, model.is_some());
        if shows_now || !had_model {
            playback.mark_new_pose();
            playback.restarts_beat = is_running;
        }
        self.settle_rate(&repertoire);
    }

    fn rebind(&mut self, new: &Arc<Repertoire>, complain: &mut dyn FnMut(String)) {
        new.faults.iter().cloned().for_each(&mut *complain);
        let context = self.context(new);
        let playback = &mut self.playback.0;
        let old = playback.repertoire.replace(new.clone());
        let is_new_rig = old.is_none_or(|old| !Arc::ptr_eq(&old.rig, &new.rig));
        if playback.body.rebind(context, &self.clip, complain) || is_new_rig {
            playback.mark_new_pose();
        }
    }

    /// Complains of what code can get wrong and a file's reader would not notice.
    fn check(&mut self, complain: &mut dyn FnMut(String)) {
        for (field, value) in [("speed", self.speed), ("time", self.time)] {
            if !value.is_finite() {
                complain(format!("{field}: it is {value}, which is taken as 0"));
            }
        }
        let names = || self.layers.iter().map(|layer| layer.name.as_str());
        for name in self.playback.0.unknown_layers.drain(..) {
            complain(unknown("layer", &name, names()));
        }
        for (position, name) in names().enumerate().filter(|(_, name)| !name.is_empty()) {
            if names().take(position).any(|earlier| same_name(earlier, name)) {
                complain(format!("layers[{position}].name: two layers are named \"{name}\""));
            }
        }
    }

    /// The whole model steps together, at the highest rate that the body or a layer asks for.
    #[inline]
    fn settle_rate(&mut self, repertoire: &Repertoire) {
        let rate = |action: Option<usize>| {
            let own = action.and_then(|action| repertoire.actions[action].poses_per_second);
            Some(own.unwrap_or(self.poses_per_second))
                .filter(|it| *it > 0.0)
                .unwrap_or(f32::INFINITY)
        };
        let layers = self.layers.iter().filter_map(|layer| layer.lane.0.current_action());
        let body = rate(self.playback.0.body.current_action());
        let highest = layers.map(|action| rate(Some(action))).fold(body, f32::max);
        self.playback.0.rate = if highest.is_finite() { highest } else { 0.0 };
    }

    /// One tick of `tick` seconds. `facing` is the entity's as the tick before left it.
    #[inline]
    pub(super) fn advance(&mut self, tick: f64, facing: impl FnOnce() -> Option<Mat3A>) {
        let playback = &mut self.playback.0;
        playback.happenings.clear();
        let has_model = playback.has_model;
        let Some(repertoire) = playback.repertoire.take_if(|_| has_model) else { return };
        let is_first_tick = !replace(&mut playback.is_running, true);
        playback.is_facing_due |= is_first_tick;
        playback.take_facing(facing);

        let context = self.context(&repertoire);
        let Playback { body: lane, happenings, .. } = &mut self.playback.0;
        let mut body = Controls { clip: &mut self.clip, time: &mut self.time, lane };
        let mut has_followed = body.advance(tick, context, false, happenings);
        for layer in &mut self.layers {
            has_followed |= layer.controls().advance(tick, context, true, happenings);
        }
        if has_followed {
            self.settle_rate(&repertoire);
            self.playback.0.mark_new_pose();
        }

        let playback = &mut self.playback.0;
        playback.repertoire = Some(repertoire);
        let beats = f64::from(playback.rate) * tick;
        playback.beat += beats;
        let is_pose_tick = if take(&mut playback.restarts_beat) || has_followed {
            playback.beat = playback.phase;
            true
        } else if playback.beat >= 1.0 - 1e-6 {
            playback.beat = (playback.beat - 1.0).fract();
            // The first pose is to be seen, also of an entity that was spawned during this tick.
            !is_first_tick || beats >= 1.0 - 1e-6
        } else {
            beats == 0.0
        };
        if is_pose_tick {
            let layers = self.layers.iter_mut().map(|layer| &mut layer.lane.0);
            if layers.fold(playback.body.note(), |differs, lane| lane.note() | differs) {
                playback.mark_new_pose();
            }
            playback.is_facing_due = true;
        }
        playback.has_stepped = take(&mut playback.is_stepping);
    }
}
