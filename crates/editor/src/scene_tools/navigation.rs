//! Steers the editor's camera, of which each document has its own.

use dotglade_assets::{Aabb, AssetPath};
use dotglade_game::Game;
use egui::{CursorIcon, Key, PointerButton, Rect, Response, Ui};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::compass;
use super::extent::{bounds_of, place_of};
use super::lens::Lens;
use super::orbit::{Orbit, focal_distance};
use super::staging::scene_camera;
use crate::Session;

const DEGREES_PER_POINT: f32 = 0.35;
/// The points of scrolling that double the picture.
const DOUBLING: f32 = 180.0;
/// Pictures' heights a second.
const FLYING_SPEED: f32 = 0.8;
/// Half the side of the box that is framed for what has no body.
const ROOM: f32 = 2.0;

pub(super) struct Navigation {
    orbits: FxHashMap<AssetPath, Orbit>,
    /// The document that was shown last, and how many entities it had.
    last: Option<(AssetPath, usize)>,
    aspect: f32,
}

impl Default for Navigation {
    fn default() -> Self {
        Self { orbits: FxHashMap::default(), last: None, aspect: 4.0 / 3.0 }
    }
}

impl Navigation {
    /// That of the document that is shown.
    pub fn orbit(&mut self, session: &mut Session) -> &mut Orbit {
        let (path, count) = (session.path().clone(), session.document().keys().len());
        let last = self.last.replace((path.clone(), count));
        if last.as_ref().is_none_or(|last| last.0 != path) {
            let is_open = |path: &AssetPath| session.tabs().iter().any(|tab| tab.path() == path);
            // A document that is saved under another name keeps its view.
            let renamed = last.filter(|(last, had)| *had == count && !is_open(last));
            if let Some(orbit) = renamed.and_then(|(last, _)| self.orbits.remove(&last)) {
                self.orbits.entry(path.clone()).or_insert(orbit);
            }
            self.orbits.retain(|path, _| is_open(path));
        }
        self.orbits.entry(path).or_insert_with(|| home(session, self.aspect))
    }

    fn change(&mut self, session: &mut Session, change: impl FnOnce(&mut Orbit)) {
        // In play, the view is the game's own.
        if !session.is_playing() {
            change(self.orbit(session));
            session.redraw();
        }
    }

    pub fn go_home(&mut self, session: &mut Session) {
        if !session.is_playing() {
            let home = home(session, self.aspect);
            self.change(session, |orbit| *orbit = home);
        }
    }

    pub fn look_from(&mut self, session: &mut Session, side: Vec3) {
        self.change(session, |orbit| orbit.look_from(side));
    }

    pub fn switch_projection(&mut self, session: &mut Session) {
        self.change(session, |orbit| orbit.is_perspective ^= true);
    }

    /// With no selection, everything.
    pub fn frame(&mut self, session: &mut Session) {
        let selected = session.selected_roots().into_iter();
        let entities: Vec<_> = selected.filter_map(|key| session.entity(key)).collect();
        let Game { world, assets, .. } = session.game_mut();
        let boxes = entities.into_iter().map(|entity| match bounds_of(world, assets, entity) {
            bounds if bounds.is_empty() => around(place_of(world, entity).translation.into()),
            bounds => bounds,
        });
        let bounds =
            boxes.reduce(|all, one| all.union(&one)).unwrap_or_else(|| everything(session));
        let aspect = self.aspect;
        self.change(session, |orbit| orbit.frame(bounds, aspect));
    }

    pub fn show_compass(&mut self, ui: &Ui, picture: Rect, session: &mut Session) {
        if !session.is_playing()
            && let Some(side) = compass::show(ui, picture, self.orbit(session))
        {
            self.look_from(session, side);
        }
    }

    /// Returns whether a button is steering the camera.
    pub fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        lens: &Lens,
        session: &mut Session,
    ) -> bool {
        self.aspect = lens.rect.aspect_ratio();
        if session.is_playing() {
            return false;
        }
        let (before, game) = (*self.orbit(session), session.game());
        let mut orbit = before;
        let surface = |point| game.cast(lens.ray(point)).map(|hit| hit.position);
        let (modifiers, pointer) = ui.input(|input| (input.modifiers, input.pointer.clone()));
        let is_held = |button| response.is_pointer_button_down_on() && pointer.button_down(button);
        let is_looking = is_held(PointerButton::Secondary);
        let is_turning = is_looking || (modifiers.alt && is_held(PointerButton::Primary));
        let is_panning = is_held(PointerButton::Middle) || (is_turning && modifiers.shift);

        if pointer.any_pressed() && (is_turning || is_panning) {
            // A pan keeps what was taken hold of under the pointer, and a turn goes about the middle.
            let held = pointer.press_origin().filter(|_| is_panning && orbit.is_perspective);
            let is_on_subject = session.primary().is_some_and(|key| {
                let distance =
                    Vec3::from(session.world_affine(key).translation).distance(orbit.pivot);
                distance < orbit.height / 3.0
            });
            if held.is_some() || !is_on_subject {
                surface(held.unwrap_or(lens.rect.center())).inspect(|&place| orbit.focus_on(place));
            }
        } else if is_panning {
            let travel = pointer.delta() * orbit.height / lens.rect.height();
            orbit.pivot += orbit.rotation() * Vec3::new(-travel.x, travel.y, 0.0);
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if is_turning {
            let travel = pointer.delta() * DEGREES_PER_POINT;
            orbit.turn(-travel.x, -travel.y);
        }
        if is_looking {
            fly(ui, &mut orbit);
        }
        let factor =
            ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta().y / DOUBLING).exp2());
        if let Some(point) = response.hover_pos().filter(|_| factor != 1.0) {
            let fixed = surface(point).or(lens.on_plane(point, orbit.pivot, lens.forward));
            orbit.zoom(factor, fixed.unwrap_or(orbit.pivot));
        }
        if orbit != before && orbit.pivot.is_finite() {
            self.change(session, |own| *own = orbit);
        }
        is_turning || is_panning
    }
}

fn fly(ui: &Ui, orbit: &mut Orbit) {
    // Straight ahead, an orthographic picture would not change.
    let level = glam::Quat::from_rotation_y(orbit.yaw.to_radians());
    let ahead = if orbit.is_perspective { orbit.forward() } else { level * Vec3::NEG_Z };
    let ways =
        [(Key::W, Key::S, ahead), (Key::D, Key::A, level * Vec3::X), (Key::E, Key::Q, Vec3::Y)];
    ui.input(|input| {
        let held = |key| f32::from(input.key_down(key));
        let way: Vec3 = ways.into_iter().map(|(on, back, way)| way * (held(on) - held(back))).sum();
        orbit.pivot += way * orbit.height * FLYING_SPEED * input.stable_dt.min(0.1);
    });
}

fn around(place: Vec3) -> Aabb {
    Aabb { min: place - ROOM, max: place + ROOM }
}

fn everything(session: &mut Session) -> Aabb {
    let roots: Vec<_> = session.roots().into_iter().filter_map(|key| session.entity(key)).collect();
    let Game { world, assets, .. } = session.game_mut();
    roots.into_iter().fold(Aabb::EMPTY, |all, root| all.union(&bounds_of(world, assets, root)))
}

/// The view of the scene's camera. With none, the usual angle on all that there is.
fn home(session: &mut Session, aspect: f32) -> Orbit {
    // Rigs place their cameras, and terrains get their bodies, only when a frame is made.
    session.game_mut().settle();
    let world = &session.game().world;
    let own = scene_camera(world).filter(|(_, camera)| camera.model_camera.is_none());
    let own = own.map(|(entity, camera)| {
        let place = place_of(world, entity);
        Orbit::of(camera, &place, focal_distance(&place))
    });
    own.filter(|orbit| orbit.transform().to_affine().is_finite()).unwrap_or_else(|| {
        let mut orbit = Orbit::default();
        orbit.frame(everything(session), aspect);
        orbit.height = orbit.height.max(2.0 * ROOM);
        orbit
    })
}
