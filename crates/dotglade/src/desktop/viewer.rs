//! The keys and the mouse of `dotglade run`.

use dotglade_assets::ModelAsset;
use dotglade_ecs::Entity;
use dotglade_render::DebugView;
use dotglade_sim::{Animator, Model};
use glam::Vec2;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::orbit::Orbit;
use super::say;
use crate::Game;

pub(crate) const VIEWER_KEYS: &str = "\
Pan: drag, WASD or the arrows. Turn: Q and E, or drag with the right button. Zoom: the wheel, + and -.
V shows the debug views in turn, and Esc quits.";

/// In window heights a second.
const PAN_SPEED: f32 = 0.7;
/// In radians for a drag as long as the window is high.
const TURN_SPEED: f32 = 3.0;
/// How far a touchpad scrolls for one click of a wheel.
const PIXELS_PER_CLICK: f32 = 60.0;

#[derive(Default)]
pub(crate) struct Viewer {
    /// The model whose clips can be stepped through.
    model: Option<Entity>,
    clip: Option<usize>,
    orbit: Option<Orbit>,
    held: Vec<KeyCode>,
    dragging: Option<MouseButton>,
    wheel: f32,
}

impl Viewer {
    pub fn new(model: Option<Entity>) -> Self {
        Self { model, ..Self::default() }
    }

    /// The camera is left as the scene has it until it is first steered.
    fn with_orbit(&mut self, game: &mut Game, steer: impl FnOnce(&mut Orbit, &Game)) {
        if self.orbit.is_none() {
            self.orbit = Orbit::seize(game);
        }
        self.orbit
            .as_mut()
            .into_iter()
            .zip(Some(steer))
            .for_each(|(orbit, steer)| steer(orbit, game));
    }

    /// Comes before the game itself hears of the event.
    pub(super) fn hear(&mut self, game: &mut Game, event: &WindowEvent) {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                self.held.retain(|&held| held != key);
                if event.state.is_pressed() {
                    self.held.push(key);
                }
                if event.state.is_pressed() && !event.repeat {
                    self.press(game, key);
                }
            }
            WindowEvent::Focused(false) => (self.held, self.dragging) = (Vec::new(), None),
            WindowEvent::MouseInput { state, button, .. } => {
                self.dragging = (state == ElementState::Pressed).then_some(button)
            }
            WindowEvent::CursorMoved { position, .. } => {
                let (Some(button), Some(before)) = (self.dragging, game.cursor()) else { return };
                let moved = Vec2::new(position.x as f32, position.y as f32) - before;
                self.with_orbit(game, |orbit, game| match button {
                    MouseButton::Right => {
                        orbit.turn_freely(moved * TURN_SPEED / window_height(game))
                    }
                    _ => orbit.pan(game, -moved),
                });
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, clicks) => clicks,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_CLICK,
                };
                let stops = self.wheel.trunc();
                self.wheel -= stops;
                if stops != 0.0 {
                    self.with_orbit(game, |orbit, _| orbit.zoom(stops));
                }
            }
            _ => {}
        }
    }

    fn press(&mut self, game: &mut Game, key: KeyCode) {
        match key {
            KeyCode::Escape => game.quit(),
            KeyCode::KeyQ => self.with_orbit(game, |orbit, _| orbit.turn(-1.0)),
            KeyCode::KeyE => self.with_orbit(game, |orbit, _| orbit.turn(1.0)),
            KeyCode::Equal | KeyCode::NumpadAdd => {
                self.with_orbit(game, |orbit, _| orbit.zoom(1.0))
            }
            KeyCode::Minus | KeyCode::NumpadSubtract => {
                self.with_orbit(game, |orbit, _| orbit.zoom(-1.0))
            }
            KeyCode::Space | KeyCode::Period => self.step_clip(game, 1),
            KeyCode::Comma => self.step_clip(game, -1),
            KeyCode::KeyV => {
                let shown =
                    DebugView::ALL.iter().position(|(_, view)| Some(*view) == game.debug_view);
                let next = DebugView::ALL.get(shown.map_or(0, |shown| shown + 1));
                say(format!("view: {}", next.map_or("picture", |(name, _)| name)));
                game.set_debug_view(next.map(|(_, view)| *view));
            }
            _ => {}
        }
    }

    /// The rest pose lies between the last clip and the first.
    fn step_clip(&mut self, game: &mut Game, by: isize) {
        let Some((entity, model)) =
            self.model.and_then(|entity| Some((entity, game.world.get::<Model>(entity)?)))
        else {
            return;
        };
        let handle = game.assets.load::<ModelAsset>(&model.path);
        let Some(clips) = game.assets.get(&handle).map(|model| &model.clips) else { return };
        let place = self.clip.map_or(0, |clip| clip as isize + 1) + by;
        self.clip = (place.rem_euclid(clips.len() as isize + 1) as usize).checked_sub(1);
        game.world.remove::<Animator>(entity);
        let Some(clip) = self.clip else {
            return say(format!("rest pose ({} clips)", clips.len()));
        };
        say(format!("clip {clip}: {} ({:.2} s)", clips[clip].name, clips[clip].duration));
        game.world.insert(entity, Animator::new(clip));
    }

    pub(super) fn steer(&mut self, game: &mut Game, seconds: f32) {
        // A reload brings a new camera.
        self.orbit.take_if(|orbit| !game.world.contains(orbit.camera));
        let way: Vec2 = (self.held.iter())
            .map(|key| match key {
                KeyCode::KeyW | KeyCode::ArrowUp => Vec2::NEG_Y,
                KeyCode::KeyS | KeyCode::ArrowDown => Vec2::Y,
                KeyCode::KeyA | KeyCode::ArrowLeft => Vec2::NEG_X,
                KeyCode::KeyD | KeyCode::ArrowRight => Vec2::X,
                _ => Vec2::ZERO,
            })
            .sum();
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

fn window_height(game: &Game) -> f32 {
    game.viewport().window_size().y as f32
}
