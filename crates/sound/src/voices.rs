//! The sounds that play or wait to, and which of them get the mixer's voices.

use std::cmp::Reverse;
use std::sync::Arc;

use dotglade_ecs::{Entity, World};
use fastrand::Rng;
use glam::Vec3;

use crate::SoundBank;
use crate::bank::Event;
use crate::ear::{Ear, Heard, place_of};
use crate::mixer::{Control, Cue, Mix, Mixer};
use crate::posts::Origin;

/// Sounds that are kept track of, heard or not.
const MOST_SOUNDS: usize = 16_384;
/// How much nearer a loop must seem to take a playing loop's voice, so that two do not take turns.
const INCUMBENCY: f32 = 1.25;
/// The fade of a loop that gets its voice back.
const RETURN_SECONDS: f32 = 0.1;

pub(crate) struct Voices {
    sounds: Vec<Voice>,
    random: Rng,
    /// For each event, the variant that it played last.
    last_variants: Vec<Option<usize>>,
    /// For each event, the voices given so far in this frame: running, and paused.
    counts: Vec<[u32; 2]>,
    started: u64,
}

struct Voice {
    event: usize,
    variant: usize,
    /// Where in their ranges its volume and pitch lie, so that a reload can change the ranges.
    rolls: [f32; 2],
    origin: Origin,
    place: Option<Vec3>,
    heard: Heard,
    serial: u64,
    delay: f32,
    fade_in: f32,
    fade: (f32, f32),
    is_stopping: bool,
    /// None while it waits for a voice.
    control: Option<Arc<Control>>,
}

/// What decides how a frame's sounds are heard.
pub(crate) struct Surroundings<'a> {
    pub world: &'a World,
    pub ear: Option<Ear>,
    pub bus_gains: &'a [f32],
    pub is_paused: bool,
}

impl Default for Voices {
    fn default() -> Self {
        let (sounds, last_variants, counts, started) = Default::default();
        Self { sounds, random: Rng::with_seed(1), last_variants, counts, started }
    }
}

impl Voices {
    pub fn post(&mut self, bank: &SoundBank, index: usize, origin: Origin) {
        let event = &bank.events[index];
        let reaches = |voice: &&mut Voice| match origin {
            Origin::Entity(_) => voice.origin == origin,
            Origin::Nowhere | Origin::Point(_) => true,
        };
        if !event.stops.is_empty() || !event.fades.is_empty() {
            for voice in self.sounds.iter_mut().filter(reaches) {
                let usual = bank.events[voice.event].entry.seconds_to_stop();
                let seconds = event.entry.over.unwrap_or(usual);
                if event.stops.contains(&voice.event) {
                    voice.stop(seconds);
                }
                if let Some((_, level)) = event.fades.iter().find(|it| it.0 == voice.event) {
                    voice.fade = (*level, seconds);
                }
            }
        }
        if !event.clips.is_empty() {
            self.play(bank, index, origin);
        }
    }

    fn play(&mut self, bank: &SoundBank, index: usize, origin: Origin) {
        let Event { entry, clips, .. } = &bank.events[index];
        let mut fade_in = entry.fade_in;
        if entry.lasts() {
            for voice in &mut self.sounds {
                let is_same = voice.event == index && (entry.music || voice.origin == origin);
                if is_same && voice.is_wanted() {
                    voice.origin = origin;
                    return;
                }
                if entry.music && bank.events[voice.event].entry.music {
                    if voice.control.as_ref().is_some_and(|control| !control.is_finished()) {
                        fade_in = fade_in.max(entry.cross_fade);
                    }
                    voice.stop(entry.cross_fade);
                }
            }
        }
        if self.sounds.len() == MOST_SOUNDS {
            return;
        }
        self.last_variants.resize(bank.events.len(), None);
        // Picked as a `u32`, because a `usize` would give other numbers on the web.
        let mut below = |count: usize| self.random.u32(..count as u32) as usize;
        let variant = match self.last_variants[index] {
            Some(last) if clips.len() > 1 => (last + 1 + below(clips.len() - 1)) % clips.len(),
            _ => below(clips.len()),
        };
        self.last_variants[index] = Some(variant);
        self.started += 1;
        self.sounds.push(Voice {
            event: index,
            variant,
            rolls: [self.random.f32(), self.random.f32()],
            origin,
            place: if let Origin::Point(point) = origin { Some(point) } else { None },
            heard: Heard::EVERYWHERE,
            serial: self.started,
            delay: entry.delay,
            fade_in,
            fade: (1.0, 0.0),
            is_stopping: false,
            control: None,
        });
    }

    /// Ends the loop that an emitter began.
    pub fn release(&mut self, bank: &SoundBank, event: usize, entity: Entity) {
        let entry = &bank.events[event].entry;
        for voice in &mut self.sounds {
            if entry.lasts() && voice.event == event && voice.origin == Origin::Entity(entity) {
                voice.stop(entry.seconds_to_stop());
            }
        }
    }

    pub fn stop_all(&mut self, seconds: f32) {
        self.sounds.iter_mut().for_each(|voice| voice.stop(seconds));
    }

    /// Forgets the mixer. Loops and music wait for the next one.
    pub fn leave_mixer(&mut self, bank: &SoundBank) {
        self.sounds.retain_mut(|voice| {
            let was_waiting = voice.control.is_none();
            voice.is_wanted() && (was_waiting || voice.silence(&bank.events[voice.event]))
        });
    }

    /// Sounds play on under the new bank's settings. A loop whose file changed starts again.
    pub fn change_bank(&mut self, old: &SoundBank, new: &SoundBank) {
        self.last_variants.clear();
        self.sounds.retain_mut(|voice| {
            let was = &old.events[voice.event];
            let found = new.event(&was.name).filter(|&it| !new.events[it].clips.is_empty());
            let Some(index) = found else {
                voice.stop(RETURN_SECONDS);
                return false;
            };
            let (event, fingerprint) = (&new.events[index], was.clips[voice.variant].fingerprint);
            let same = event.clips.iter().position(|clip| clip.fingerprint == fingerprint);
            (voice.event, voice.variant) = (index, same.unwrap_or(0));
            let looping = |event: &Event| (event.entry.loops(), event.entry.loop_start);
            (same.is_some() && looping(was) == looping(event))
                || (voice.silence(event) && was.entry.lasts())
        });
    }

    /// Follows entities, shares out the voices, and tells the mixer.
    pub fn mix(&mut self, bank: &SoundBank, around: &Surroundings, mut mixer: Option<&mut Mixer>) {
        self.sounds.retain_mut(|voice| {
            voice.follow(&bank.events[voice.event], around);
            voice.control.as_ref().map_or(!voice.is_stopping, |control| !control.is_finished())
        });
        if self.sounds.is_empty() {
            return;
        }
        self.sounds.sort_unstable_by_key(|voice| Reverse(voice.rank(&bank.events[voice.event])));
        self.counts.resize(bank.events.len(), [0; 2]);
        self.sounds.iter().for_each(|voice| self.counts[voice.event] = [0; 2]);
        let mut totals = [0; 2];
        self.sounds.retain_mut(|voice| {
            let event = &bank.events[voice.event];
            let Some(mixer) = &mut mixer else { return event.entry.lasts() };
            let mix = voice.mix(event, around);
            // Paused sounds are counted apart, so that they and a menu's never take from each other.
            let pool = usize::from(mix.is_paused);
            let (count, total) = (&mut self.counts[voice.event][pool], &mut totals[pool]);
            let is_out_of_range = event.entry.lasts() && voice.heard.falloff == 0.0;
            if *count >= event.entry.voices || *total >= bank.voices || is_out_of_range {
                return voice.silence(event);
            }
            (*count, *total) = (*count + 1, *total + 1);
            match &voice.control {
                Some(control) => control.set(mix),
                None => voice.control = mixer.play(&voice.cue(event, mix)),
            }
            voice.control.is_some() || event.entry.lasts()
        });
    }
}

impl Voice {
    fn is_wanted(&self) -> bool {
        !self.is_stopping && self.control.as_ref().is_none_or(|control| !control.is_finished())
    }

    fn stop(&mut self, seconds: f32) {
        self.is_stopping = true;
        if let Some(control) = &self.control {
            control.stop(seconds);
        }
    }

    /// Takes its voice away, and returns whether it waits for another.
    fn silence(&mut self, event: &Event) -> bool {
        if let Some(control) = self.control.take() {
            control.stop(Control::SHORTEST_FADE);
        }
        (self.delay, self.fade_in) = (0.0, RETURN_SECONDS);
        event.entry.lasts() && !self.is_stopping
    }

    fn follow(&mut self, Event { entry, .. }: &Event, around: &Surroundings) {
        if let Origin::Entity(entity) = self.origin {
            self.place = place_of(around.world, entity).or(self.place);
            if entry.lasts() && !around.world.contains(entity) {
                self.stop(entry.seconds_to_stop());
            }
        }
        self.heard = match (&around.ear, self.place) {
            (Some(ear), Some(place)) if !entry.music => ear.hear(place, entry.near, entry.far),
            _ => Heard::EVERYWHERE,
        };
    }

    /// The greater keeps its voice.
    fn rank(&self, Event { entry, .. }: &Event) -> impl Ord + use<> {
        let is_incumbent = entry.lasts() && self.control.is_some();
        let nearness = self.heard.falloff * if is_incumbent { INCUMBENCY } else { 1.0 };
        // The bits of numbers that are not negative are in the numbers' order.
        (
            entry.music,
            !self.is_stopping,
            nearness > 0.0,
            entry.priority,
            nearness.to_bits(),
            self.serial,
        )
    }

    fn mix(&self, Event { entry, bus, .. }: &Event, around: &Surroundings) -> Mix {
        Mix {
            gain: entry.volume.at(self.rolls[0]) * around.bus_gains[*bus] * self.heard.falloff,
            pan: self.heard.pan,
            pitch: entry.pitch.at(self.rolls[1]),
            is_paused: around.is_paused && self.origin != Origin::Nowhere && !entry.music,
            fade: self.fade,
        }
    }

    fn cue<'a>(&self, Event { entry, clips, .. }: &'a Event, mix: Mix) -> Cue<'a> {
        let loop_start = entry.loops().then_some(entry.loop_start);
        Cue {
            clip: &clips[self.variant],
            loop_start,
            delay: self.delay,
            fade_in: self.fade_in,
            mix,
        }
    }
}
