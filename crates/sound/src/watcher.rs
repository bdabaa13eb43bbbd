//! Notices the sound components that come, change and go.

use dotglade_ecs::{Component, Entity, World, same_name};
use dotglade_sim::{Animator, Complaint};

use crate::bank::unknown;
use crate::posts::{Posts, Request};
use crate::{AnimationSounds, SoundBank, SoundEmitter};

const MOST_COMPLAINTS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Watcher {
    emitters: Vec<(Entity, SoundEmitter)>,
    animated: Vec<(Entity, AnimationSounds)>,
    pub complaints: Vec<Complaint>,
}

impl Watcher {
    /// Makes the components be checked against the next bank. Emitters that `old` had nothing to
    /// play for will post again.
    pub fn leave_bank(&mut self, old: &SoundBank, new: &SoundBank) {
        self.animated.clear();
        self.emitters.retain(|(_, emitter)| {
            let plays = |bank: &SoundBank| {
                bank.event(&emitter.event).map(|event| !bank.events[event].clips.is_empty())
            };
            plays(old).is_some() && plays(old) == plays(new)
        });
    }

    /// `unknown_event` says what is wrong with a sound event's name, if anything is.
    pub fn look(
        &mut self,
        world: &World,
        posts: &mut Posts,
        unknown_event: impl Fn(&str) -> Option<String>,
    ) {
        let mut complain = |entity, component, cause: Option<String>| {
            if let Some(cause) = cause.filter(|_| self.complaints.len() < MOST_COMPLAINTS) {
                self.complaints.push(Complaint { entity, component, cause });
            }
        };
        if let Some(before) = replace_if_changed(&mut self.emitters, world) {
            // New ones first, so that music which the next scene also wants is not interrupted.
            for (entity, emitter) in not_among(&self.emitters, &before) {
                if !emitter.event.is_empty() {
                    complain(*entity, "SoundEmitter", unknown_event(&emitter.event));
                    posts.push(&emitter.event, Request::EventIfKnown(*entity));
                }
            }
            for (entity, emitter) in not_among(&before, &self.emitters) {
                posts.push(&emitter.event, Request::Release(*entity));
            }
        }
        let Some(before) = replace_if_changed(&mut self.animated, world) else { return };
        for (entity, sounds) in not_among(&self.animated, &before) {
            let mut complain = |cause| complain(*entity, "AnimationSounds", cause);
            let Some(animator) = world.get::<Animator>(*entity) else {
                complain(Some("it needs an Animator on the same entity".into()));
                continue;
            };
            let known =
                || animator.clips.values().flat_map(|clip| clip.events.keys().map(String::as_str));
            for (event, sound) in &sounds.events {
                if !known().any(|name| same_name(name, event)) {
                    complain(Some(unknown("animation event", event, known())));
                }
                if !sound.is_empty() {
                    complain(unknown_event(sound));
                }
            }
        }
    }
}

/// Gives the old list, if the world's differs from it.
fn replace_if_changed<T: Component + Clone + PartialEq>(
    known: &mut Vec<(Entity, T)>,
    world: &World,
) -> Option<Vec<(Entity, T)>> {
    if world.query::<&T>().eq(known.iter().map(|(entity, it)| (*entity, it))) {
        return None;
    }
    let now = world.query::<&T>().map(|(entity, it)| (entity, it.clone())).collect();
    Some(std::mem::replace(known, now))
}

/// Both lists are in the order of entities' indices.
fn not_among<'a, T: PartialEq>(
    these: &'a [(Entity, T)],
    others: &'a [(Entity, T)],
) -> impl Iterator<Item = &'a (Entity, T)> {
    these.iter().filter(|item| {
        let found = others.binary_search_by_key(&item.0.index(), |(entity, _)| entity.index());
        !found.is_ok_and(|index| others[index] == **item)
    })
}
