//! The keys and the mouse of `dotglade run`.

use dotglade_assets::ModelAsset;
use dotglade_ecs::Entity;
use dotglade_render::DebugView;
use dotglade_sim::{Animator, CameraRig, Model, Player, UiEvents};
use glam::Vec2;
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use super::orbit::Orbit;
use super::{StandIns, say};
use crate::Game;
use crate::window::wheel_clicks;

pub(crate) const VIEWER_KEYS: &str = "\
Pan: drag, WASD or the arrows. Turn: Q and E, or drag with the right button.
Zoom: the wheel, + and -. Debug views: V. Frame costs: F3.
A model's clips: Space and Backspace. Quit: Esc.";

/// In window heights a second.
const PAN_SPEED: f32 = 0.7;
/// In radians for a drag as long as the window is high.
const TURN_SPEED: f32 = 3.0;

/// A model that is shown by itself, and whose clips can be stepped through.
pub(crate) struct ShownModel {
    pub entity: Entity,
    pub clip: Option<usize>,
    /// The length of the clip that it was opened with.
    pub clip_seconds: Option<f32>,
}

#[derive(Default)]
pub(crate) struct Viewer {
    model: Option<ShownModel>,
    stand_ins: StandIns,
    orbit: Option<Orbit>,
    held: Vec<KeyCode>,
    /// Keys that went down since the last frame. They pan for it even if they are up again.
    tapped: Vec<KeyCode>,
    dragging: Option<MouseButton>,
    wheel: f32,
}

impl Viewer {
    pub fn new(model: Option<ShownModel>, stand_ins: StandIns) -> Self {
        Self { model, stand_ins, ..Self::default() }
    }

    /// The camera is left as the scene has it until it is first steered. One with a rig steers itself.
    fn with_orbit(&mut self, game: &mut Game, steer: impl FnOnce(&mut Orbit, &Game)) {
        let has_rig = |camera| game.world.get::<CameraRig>(camera).is_some();
        if self.orbit.is_none() && !game.stage.camera().is_some_and(has_rig) {
            self.orbit = Orbit::seize(game);
        }
        if let Some(orbit) = &mut self.orbit {
            steer(orbit, game);
        }
    }

    /// For the events that the UI leaves. `pointer_before` is where the pointer was until this one.
    pub fn hear(&mut self, game: &mut Game, event: &WindowEvent, pointer_before: Option<Vec2>) {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.held.retain(|&held| held != key);
                    if event.state.is_pressed() {
                        self.held.push(key);
                        self.tapped.push(key);
                    }
                }
                if event.state.is_pressed() && !event.repeat {
                    self.press(game, event);
                }
            }
            WindowEvent::Focused(false) => (self.held, self.dragging) = (Vec::new(), None),
            WindowEvent::MouseInput { state, button, .. } => {
                self.dragging = (state == ElementState::Pressed).then_some(button)
            }
            WindowEvent::CursorMoved { position, .. } => {
                let (Some(button), Some(before)) = (self.dragging, pointer_before) else { return };
                let moved = Vec2::new(position.x as f32, position.y as f32) - before;
                self.with_orbit(game, |orbit, game| match button {
                    MouseButton::Right => {
                        orbit.turn_freely(moved * TURN_SPEED / window_height(game))
                    }
                    _ => orbit.pan(game, -moved),
                });
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel += wheel_clicks(delta).y;
                let stops = self.wheel.trunc();
                self.wheel -= stops;
                if stops != 0.0 {
                    self.with_orbit(game, |orbit, _| orbit.zoom(stops));
                }
            }
            _ => {}
        }
    }

    /// Keys that lie together under the left hand go by their place, and the rest by what they type.
    fn press(&mut self, game: &mut Game, event: &KeyEvent) {
        let place = match event.physical_key {
            PhysicalKey::Code(code) => Some(code),
            PhysicalKey::Unidentified(_) => None,
        };
        match (place, event.logical_key.as_ref()) {
            (Some(KeyCode::KeyQ), _) => self.with_orbit(game, |orbit, _| orbit.turn(-1.0)),
            (Some(KeyCode::KeyE), _) => self.with_orbit(game, |orbit, _| orbit.turn(1.0)),
            (_, Key::Character("+" | "=")) => self.with_orbit(game, |orbit, _| orbit.zoom(1.0)),
            (_, Key::Character("-")) => self.with_orbit(game, |orbit, _| orbit.zoom(-1.0)),
            (_, Key::Named(NamedKey::Escape)) => game.quit(),
            (_, Key::Named(NamedKey::Space)) => self.step_clip(game, 1),
            (_, Key::Named(NamedKey::Backspace)) => self.step_clip(game, -1),
            (_, Key::Character("v" | "V")) => next_view(game),
            // A layout for another script has no V to type.
            (Some(KeyCode::KeyV), Key::Character(text)) if !text.is_ascii() => next_view(game),
            _ => {}
        }
    }

    /// The rest pose lies between the last clip and the first.
    fn step_clip(&mut self, game: &mut Game, by: isize) {
        let Some(shown) = &mut self.model else { return };
        let Some(model) = game.world.get::<Model>(shown.entity) else { return };
        let handle = game.assets.load::<ModelAsset>(&model.path);
        let Some(clips) = game.assets.get(&handle).map(|model| &model.clips) else { return };
        let place = shown.clip.map_or(0, |clip| clip as isize + 1) + by;
        shown.clip = (place.rem_euclid(clips.len() as isize + 1) as usize).checked_sub(1);
        game.world.remove::<Animator>(shown.entity);
        let Some(clip) = shown.clip else {
            return say(if clips.is_empty() { "this model has no clips" } else { "rest pose" });
        };
        say(format!("clip {clip}: {} ({:.2} s)", clips[clip].name, clips[clip].duration));
        game.world.insert(shown.entity, Animator::new(clip));
    }

    pub fn steer(&mut self, game: &mut Game, seconds: f32) {
        self.stand_ins.retire(&mut game.world);
        if let Some(orbit) = self.orbit.take_if(|orbit| !game.world.contains(orbit.camera)) {
            self.orbit = orbit.carried_over(&mut game.world);
        }
        // The keys are the scene's if it has a player, and the arrows if it has a widget in focus.
        let has_focus = game.world.resource().and_then(UiEvents::focused).is_some();
        let free =
            if game.world.column::<Player>().is_empty() { 2 - usize::from(has_focus) } else { 0 };
        let is_down = |keys: [KeyCode; 2]| {
            keys[..free].iter().any(|key| self.held.contains(key) || self.tapped.contains(key))
        };
        let way: Vec2 = [
            ([KeyCode::KeyW, KeyCode::ArrowUp], Vec2::NEG_Y),
            ([KeyCode::KeyS, KeyCode::ArrowDown], Vec2::Y),
            ([KeyCode::KeyA, KeyCode::ArrowLeft], Vec2::NEG_X),
            ([KeyCode::KeyD, KeyCode::ArrowRight], Vec2::X),
        ]
        .into_iter()
        .filter_map(|(keys, way)| is_down(keys).then_some(way))
        .sum();
        self.tapped.clear();
        if let Some(way) = way.try_normalize() {
            self.with_orbit(game, |orbit, game| {
                orbit.pan(game, way * PAN_SPEED * seconds * window_height(game))
            });
        }
        if let Some(orbit) = &mut self.orbit {
            orbit.apply(game, seconds);
        }
    }
}

fn next_view(game: &mut Game) {
    let shown = DebugView::ALL.iter().position(|(_, view)| Some(*view) == game.debug_view);
    let next = DebugView::ALL.get(shown.map_or(0, |shown| shown + 1));
    say(format!("view: {}", next.map_or("picture", |(name, _)| name)));
    game.set_debug_view(next.map(|(_, view)| *view));
}

fn window_height(game: &Game) -> f32 {
    game.viewport().window_size().y as f32
}
