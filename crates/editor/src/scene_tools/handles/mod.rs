//! The outlines and knobs of the selected lights, cameras, colliders and characters.

mod frustum;
mod knob;
mod lights;
mod solids;

use dotglade_collision::{Character, Collider};
use dotglade_outdoors::TimeOfDay;
use dotglade_sim::editing::to_degrees;
use dotglade_sim::{Camera, PointLight, SpotLight, Sun, Transform};
use egui::{Color32, Pos2, Vec2};

use super::extent::place_of;
use super::gizmo::Subject;
use super::pen::{HOT, Pen, SHADE};
use super::tidy::Steps;
use crate::{Key, Session};
use knob::{Knob, Pull, Setting};

/// In a larger selection, only the last ones have handles.
const MOST_HANDLED: usize = 16;
/// How near to a knob counts as on it, in points.
const REACH: f32 = 7.0;
/// A knob nearer than this to another, or to a gizmo's middle, would only be in the way.
const CLEARANCE: f32 = 9.0;

/// The knobs that are in view.
pub(super) struct Knobs(Vec<(Key, Knob, Pos2)>);

/// Draws the outlines of what is selected, and gives its knobs.
pub(super) fn show(pen: &Pen, session: &Session, gizmo: Option<Pos2>) -> Knobs {
    let mut shown: Vec<(Key, Knob, Pos2)> = Vec::new();
    for &key in session.selection().iter().rev().take(MOST_HANDLED) {
        let knobs = show_one(pen, session, key).filter(|_| session.can_edit(key));
        for knob in knobs.into_iter().flatten() {
            let Some(point) = pen.lens.project(knob.at) else { continue };
            let mut taken = shown.iter().map(|(.., point)| *point).chain(gizmo);
            if taken.all(|other| other.distance(point) > CLEARANCE) {
                shown.push((key, knob, point));
            }
        }
    }
    Knobs(shown)
}

fn show_one(pen: &Pen, session: &Session, key: Key) -> Option<Vec<Knob>> {
    let (game, entity) = (session.game(), session.entity(key)?);
    let (world, mut knobs) = (&game.world, Vec::new());
    let place = Some(place_of(world, entity)).filter(|place| place.is_finite())?;
    if let Some(light) = world.get::<PointLight>(entity) {
        knobs.extend(lights::point(pen, &place, light));
    }
    if let Some(light) = world.get::<SpotLight>(entity) {
        knobs.extend(lights::spot(pen, &place, light));
    }
    if world.get::<Sun>(entity).is_some() {
        let subject =
            Subject::of(world, entity).filter(|_| world.get::<TimeOfDay>(entity).is_none());
        knobs.extend(lights::sun(pen, &place, subject));
    }
    if let Some(camera) = world.get::<Camera>(entity).filter(|it| it.model_camera.is_none()) {
        knobs.extend(frustum::camera(pen, &place, camera));
    }
    let collider =
        world.get::<Collider>(entity).filter(|it| !solids::follows_body(game, entity, it));
    let character = world.get::<Character>(entity);
    if collider.is_some() || character.is_some() {
        solids::outline(pen, game, [entity].into_iter(), 1.0);
    }
    knobs.extend(collider.into_iter().flat_map(|collider| solids::collider(&place, collider)));
    knobs.extend(character.into_iter().flat_map(|character| solids::character(&place, character)));
    Some(knobs)
}

pub(super) fn show_all_colliders(pen: &Pen, session: &Session) {
    let game = session.game();
    let characters = game.world.query::<&Character>().map(|(entity, _)| entity);
    let colliders = game.world.query::<&Collider>().map(|(entity, _)| entity);
    solids::outline(pen, game, characters.chain(colliders), 0.7);
}

impl Knobs {
    pub fn at(&self, pointer: Pos2) -> Option<usize> {
        let distances = self.0.iter().map(|(.., point)| point.distance(pointer)).enumerate();
        let nearest = distances.filter(|(_, far)| *far <= REACH).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(at, _)| at)
    }

    pub fn paint(&self, pen: &Pen, hot: Option<usize>) {
        for (at, (_, knob, point)) in self.0.iter().enumerate() {
            if hot == Some(at) {
                pen.painter.circle(*point, 5.5, HOT, (1.5, SHADE));
                pen.caption(*point, knob.name.into());
            } else {
                pen.painter.circle(*point, 4.0, Color32::WHITE, (1.5, SHADE));
            }
        }
    }

    pub fn take(&mut self, at: usize, pressed: Pos2) -> KnobDrag {
        let (key, knob, point) = self.0.swap_remove(at);
        KnobDrag { key, knob, offset: point - pressed }
    }
}

pub(super) struct KnobDrag {
    key: Key,
    knob: Knob,
    /// From the pointer to the knob, so that taking hold of its rim moves nothing.
    offset: Vec2,
}

impl KnobDrag {
    pub fn follow(&self, pen: &Pen, session: &mut Session, pointer: Pos2, steps: Option<Steps>) {
        session.drag(&format!("Set {}", self.knob.name.to_lowercase()));
        let pull = Pull { lens: &pen.lens, point: pointer + self.offset, steps };
        if let Some(setting) = (self.knob.follow)(&pull) {
            apply(session, self.key, setting);
            pen.caption(pointer, format!("{}  {}", self.knob.name, reading(setting)));
        }
    }
}

fn apply(session: &mut Session, key: Key, setting: Setting) {
    match setting {
        Setting::PointRange(range) => session.update::<PointLight>(key, |it| it.range = range),
        Setting::SpotRange(range) => session.update::<SpotLight>(key, |it| it.range = range),
        Setting::SpotAngle(angle) => session.update::<SpotLight>(key, |it| it.angle = angle),
        Setting::Rotation(turn) => session.update::<Transform>(key, |it| it.rotation = turn),
        Setting::Fov(fov) => session.update::<Camera>(key, |it| it.fov = fov),
        Setting::TexelsPerUnit(zoom) => {
            session.update::<Camera>(key, |it| it.texels_per_unit = zoom)
        }
        Setting::Collider { size, offset } => {
            session.update::<Collider>(key, |it| (it.size, it.offset) = (size, offset));
        }
        Setting::CharacterRadius(radius) => {
            session.update::<Character>(key, |it| it.radius = radius)
        }
        Setting::CharacterHeight(height) => {
            session.update::<Character>(key, |it| it.height = height)
        }
    }
}

fn reading(setting: Setting) -> String {
    match setting {
        Setting::PointRange(length)
        | Setting::SpotRange(length)
        | Setting::CharacterRadius(length)
        | Setting::CharacterHeight(length) => length.to_string(),
        Setting::SpotAngle(degrees) | Setting::Fov(degrees) => format!("{degrees}°"),
        Setting::Rotation(turn) => {
            to_degrees(turn).map(|angle| format!("{angle}°"))[..2].join(", ")
        }
        Setting::TexelsPerUnit(zoom) => format!("{zoom} texels a unit"),
        Setting::Collider { size, .. } => format!("{} × {} × {}", size.x, size.y, size.z),
    }
}
