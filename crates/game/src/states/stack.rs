//! The stack of states, and what belongs to each.

use std::any::Any;
use std::collections::VecDeque;

use dotglade_assets::{AssetPath, Problems};
use dotglade_ecs::{Component, Entity};
use dotglade_sim::SceneId;

use super::State;
use crate::Game;

/// States that keep handing on to each other get this many changes a tick, and cannot hang a frame.
const MOST_CHANGES: usize = 64;
const CONTEXTS_WITH_NO_STATE: &[&str] = &["play", "menu"];

enum Change {
    Set(Box<dyn State>),
    Push(Box<dyn State>),
    Pop,
}

struct Layer {
    /// `None` while one of its methods runs.
    state: Option<Box<dyn State>>,
    kind: std::any::TypeId,
    scenes: Vec<SceneId>,
}

/// An entity goes with the state at this depth of the stack.
struct Owner(usize);

impl Component for Owner {}

#[derive(Default)]
pub(crate) struct States {
    layers: Vec<Layer>,
    queue: VecDeque<Change>,
}

impl States {
    pub fn stop_time(&self) -> bool {
        self.layers.iter().flat_map(|layer| &layer.state).any(|state| state.stops_time())
    }

    /// The scenes that belong to states, and not to the game's world.
    pub fn scenes(&self) -> Vec<SceneId> {
        self.layers.iter().flat_map(|layer| &layer.scenes).copied().collect()
    }

    pub fn forget_scene(&mut self, scene: SceneId) {
        self.layers.iter_mut().for_each(|layer| layer.scenes.retain(|&own| own != scene));
    }
}

impl Game {
    #[doc(hidden)]
    pub fn has_states(&self) -> bool {
        !self.states.layers.is_empty()
    }

    /// Leaves every state in the stack, from the top down, and enters this one. Like every change
    /// of state, it happens when this tick is over.
    pub fn set_state(&mut self, state: impl State) {
        self.set_boxed_state(Box::new(state));
    }

    pub(crate) fn set_boxed_state(&mut self, state: Box<dyn State>) {
        self.states.queue.push_back(Change::Set(state));
    }

    /// Lays a state over the current one.
    pub fn push_state(&mut self, state: impl State) {
        self.states.queue.push_back(Change::Push(Box::new(state)));
    }

    /// Leaves the top state, if there is one.
    pub fn pop_state(&mut self) {
        self.states.queue.push_back(Change::Pop);
    }

    /// Whether the top state is an `S`.
    pub fn is_in<S: State>(&self) -> bool {
        self.states.layers.last().is_some_and(|top| top.kind == std::any::TypeId::of::<S>())
    }

    /// Gives an entity to the top state, which despawns it on leaving. With no state it stays.
    pub fn give_to_state(&mut self, entity: Entity) {
        if let Some(depth) = self.states.layers.len().checked_sub(1) {
            self.world.insert(entity, Owner(depth));
        }
    }

    /// Adds a scene, such as a menu or a HUD, that is unloaded when the top state leaves. Until
    /// then it outlasts [`load_scene`](Self::load_scene), and saves leave it out.
    pub fn add_state_scene(&mut self, path: impl Into<AssetPath>) -> Result<SceneId, Problems> {
        let scene = self.add_scene(path)?;
        self.states.layers.last_mut().into_iter().for_each(|top| top.scenes.push(scene));
        Ok(scene)
    }

    pub(crate) fn update_state(&mut self) {
        self.with_top_state(State::update);
    }

    pub(crate) fn change_states(&mut self) {
        for _ in 0..MOST_CHANGES {
            let Some(change) = self.states.queue.pop_front() else { return };
            self.input.swallow();
            self.widgets.swallow();
            match change {
                Change::Set(state) => {
                    self.leave_all_states();
                    self.enter_state(state);
                }
                Change::Push(state) => {
                    self.with_top_state(State::cover);
                    self.enter_state(state);
                }
                Change::Pop => {
                    self.leave_state();
                    self.take_contexts_from_state();
                    self.with_top_state(State::uncover);
                }
            }
        }
    }

    pub(crate) fn leave_all_states(&mut self) {
        while !self.states.layers.is_empty() {
            self.leave_state();
        }
    }

    fn enter_state(&mut self, state: Box<dyn State>) {
        let kind = (&*state as &dyn Any).type_id();
        self.states.layers.push(Layer { state: Some(state), kind, scenes: Vec::new() });
        self.take_contexts_from_state();
        self.with_top_state(State::enter);
    }

    fn leave_state(&mut self) {
        self.with_top_state(State::exit);
        let Some(layer) = self.states.layers.pop() else { return };
        layer.scenes.into_iter().for_each(|scene| self.unload_scene(scene));
        let depth = self.states.layers.len();
        let owned = self.world.query::<&Owner>().filter(|(_, owner)| owner.0 == depth);
        for entity in owned.map(|(entity, _)| entity).collect::<Vec<_>>() {
            self.world.despawn(entity);
        }
    }

    fn take_contexts_from_state(&mut self) {
        let top = self.states.layers.last().and_then(|top| top.state.as_deref());
        self.input.set_contexts(top.map_or(CONTEXTS_WITH_NO_STATE, State::contexts));
    }

    fn with_top_state(&mut self, call: fn(&mut dyn State, &mut Game)) {
        let Some(depth) = self.states.layers.len().checked_sub(1) else { return };
        let Some(mut state) = self.states.layers[depth].state.take() else { return };
        call(&mut *state, self);
        self.states.layers[depth].state = Some(state);
    }
}
