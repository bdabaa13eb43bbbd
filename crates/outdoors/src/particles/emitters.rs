//! Follows every `Particles` component through ticks, and publishes their sprites each frame.

use std::collections::BTreeMap;

use dotglade_ecs::{Entity, Stamp, World};
use dotglade_sim::{Complaint, Time};

use super::component::Particles;
use super::emitter::Emitter;
use super::flight::Landing;
use super::showing::{Showing, stepped};
use super::sight::Sight;
use super::sprites::{ParticleSprite, ParticleSprites};
use super::trail::Trail;
use crate::fields::broken_rule;
use crate::placing::{drawn_place_of, is_hidden, place_of};
use crate::terrain::PlacedTerrain;

/// Emitters past those that make this many in one frame are not shown.
const MAX_SPRITES: usize = 1_000_000;

#[derive(Default)]
pub(crate) struct Emitters {
    /// By the index of the entity.
    entries: BTreeMap<usize, Entry>,
    seen: Stamp,
    /// The game time at which the latest tick ended.
    ticked_to: f64,
    touched: Vec<usize>,
    pub worked_out: u64,
}

struct Entry {
    entity: Entity,
    /// The component as it was last seen.
    settings: Particles,
    is_at_fault: bool,
    /// A change and a burst wait until the entity's transform has been composed.
    changed_at: Option<f64>,
    /// `None` until then, and while the settings are at fault.
    emitter: Option<Emitter>,
    fired: u32,
    sprites: Vec<ParticleSprite>,
    /// The step and the sight that `sprites` hold good for.
    shown_for: Option<(f64, Sight)>,
}

impl Emitters {
    pub fn tick(&mut self, world: &mut World, time: &Time, said: &mut Vec<Complaint>) {
        let began = self.ticked_to;
        self.settle(world);
        self.notice(world, began, said);
        self.ticked_to = time.elapsed();
        for entry in self.entries.values_mut() {
            let Some(emitter) = &mut entry.emitter else { continue };
            emitter.forget(began);
            if entry.settings.despawn && entry.changed_at.is_none() && emitter.is_spent(began) {
                world.despawn(entry.entity);
            }
        }
    }

    /// Takes up what has changed in components, as having happened at `time`.
    pub fn notice(&mut self, world: &mut World, time: f64, said: &mut Vec<Complaint>) {
        self.touched.extend(world.column::<Particles>().touched_since(self.seen));
        if self.touched.is_empty() {
            return;
        }
        for index in self.touched.drain(..) {
            let entity = world.entity_at(index);
            let found =
                entity.and_then(|entity| Some((entity, world.get_mut::<Particles>(entity)?)));
            let Some((entity, settings)) = found else {
                self.entries.remove(&index);
                continue;
            };
            let fired = std::mem::take(&mut settings.fired);
            let old = self.entries.get_mut(&index).filter(|entry| entry.entity == entity);
            let is_same = old.as_ref().is_some_and(|entry| entry.settings == *settings);
            let entry = match old {
                Some(entry) => entry,
                None => self.entries.entry(index).insert_entry(Entry::new(entity)).into_mut(),
            };
            if !is_same {
                entry.take_on(settings, said);
            }
            if !entry.is_at_fault && (!is_same || fired > 0) {
                entry.fired = entry.fired.saturating_add(fired);
                entry.changed_at.get_or_insert(time);
            }
        }
        self.seen = world.checkpoint();
    }

    /// Notes where each emitter is, now that transforms are composed.
    fn settle(&mut self, world: &World) {
        let entries = self.entries.values_mut().filter(|entry| !entry.is_at_fault);
        for entry in entries.filter(|entry| world.contains(entry.entity)) {
            let place = place_of(world, entry.entity);
            if let Some(emitter) = &mut entry.emitter {
                // A frame may lie a tick back, and the longest tick is a second.
                let memory = emitter.memory() + 1.0;
                if emitter.trail.note(self.ticked_to, place, memory) {
                    entry.shown_for = None;
                }
            }
            let Some(time) = entry.changed_at.take_if(|_| place.is_finite()) else { continue };
            let settings = entry.settings.clone();
            let emitter = match &mut entry.emitter {
                Some(emitter) => {
                    emitter.take_on(settings, time);
                    emitter
                }
                none => {
                    none.insert(Emitter::new(settings, time, Trail::new(self.ticked_to, place)))
                }
            };
            emitter.fire(std::mem::take(&mut entry.fired), time);
            entry.shown_for = None;
        }
    }

    pub fn show(&mut self, world: &mut World, time: f64) {
        let published = world.resource_mut::<ParticleSprites>();
        let mut all = published.map(|sprites| std::mem::take(&mut sprites.0)).unwrap_or_default();
        if self.entries.is_empty() {
            return;
        }
        all.clear();
        self.settle(world);
        let sight = Sight::of(world);
        let mut terrains = None;
        for entry in self.entries.values_mut() {
            let Some(emitter) = &entry.emitter else { continue };
            let is_shown = world.contains(entry.entity) && !is_hidden(world, entry.entity);
            if !is_shown || all.len() >= MAX_SPRITES {
                continue;
            }
            let Particles { follows, floor, steps_per_second, .. } = entry.settings;
            let moment = (stepped(time, steps_per_second), sight);
            if entry.shown_for != Some(moment) {
                entry.shown_for = (!follows && emitter.bursts.is_empty()).then_some(moment);
                entry.sprites.clear();
                let terrains: &[_] = match emitter.effect.splashes {
                    true => {
                        terrains.get_or_insert_with(|| Vec::from_iter(PlacedTerrain::all(world)))
                    }
                    false => &[],
                };
                let showing = Showing {
                    emitter,
                    time,
                    carried_to: follows.then(|| drawn_place_of(world, entry.entity)),
                    sight: &sight,
                    landing: Landing { terrains, floor },
                    sprites: &mut entry.sprites,
                    worked_out: &mut self.worked_out,
                };
                showing.run();
                entry.sprites.retain(|sprite| (sprite.position + sprite.streak).is_finite());
            }
            all.extend_from_slice(&entry.sprites);
        }
        drop(terrains);
        match world.resource_mut::<ParticleSprites>() {
            Some(sprites) => sprites.0 = all,
            None => world.insert_resource(ParticleSprites(all)),
        }
    }
}

impl Entry {
    fn new(entity: Entity) -> Self {
        Self {
            entity,
            settings: Particles::default(),
            is_at_fault: false,
            changed_at: None,
            emitter: None,
            fired: 0,
            sprites: Vec::new(),
            shown_for: None,
        }
    }

    fn take_on(&mut self, settings: &Particles, said: &mut Vec<Complaint>) {
        let lists = [
            ("colors", settings.colors.as_ref().map(Vec::len)),
            ("sizes", settings.sizes.as_ref().map(Vec::len)),
        ];
        let empty = lists.into_iter().find(|(_, length)| *length == Some(0));
        let fault = broken_rule(settings)
            .or_else(|| empty.map(|(name, _)| format!("{name}: it needs at least one")));
        let was_at_fault = std::mem::replace(&mut self.is_at_fault, fault.is_some());
        self.settings.clone_from(settings);
        if let Some(cause) = fault {
            (self.emitter, self.changed_at, self.fired) = (None, None, 0);
            let complaint = Complaint { entity: self.entity, component: "Particles", cause };
            said.extend((!was_at_fault).then_some(complaint));
        }
    }
}
