//! The forms of colliders and characters.

use dotglade_collision::{Character, Collider, ColliderShape};
use dotglade_ecs::Entity;
use dotglade_game::Game;
use dotglade_outdoors::Terrain;
use dotglade_sim::{Model, Shape};
use egui::{Color32, Stroke};
use glam::{Affine3A, Vec3};

use super::knob::{Knob, Setting};
use crate::scene_tools::extent::place_of;
use crate::scene_tools::pen::Pen;
use crate::scene_tools::tidy;

/// More than this would make the editor crawl, and show nothing but green.
const MOST_LINES: usize = 20_000;

/// Draws the colliders and characters of these entities.
pub(super) fn outline(
    pen: &Pen,
    game: &Game,
    entities: impl Iterator<Item = Entity>,
    opacity: f32,
) {
    let mut drawn = 0;
    for entity in entities {
        let mut line = |from, to, color: dotglade_assets::Color| {
            if let Some(ends) = pen.lens.segment(from, to).filter(|_| drawn < MOST_LINES) {
                let [red, green, blue, _] = color.to_bytes();
                let color = Color32::from_rgb(red, green, blue).gamma_multiply(opacity);
                pen.painter.line_segment(ends, Stroke::new(1.0, color));
                drawn += 1;
            }
        };
        let collider = game.world.get::<Collider>(entity);
        let is_drawn_form =
            collider.is_some_and(|it| it.shape == ColliderShape::Auto && it.enabled);
        match game.world.get::<Terrain>(entity).filter(|_| is_drawn_form) {
            // Its triangles are those that are drawn, and far too many. Its border stands for them.
            Some(terrain) => {
                let (place, half) = (
                    place_of(&game.world, entity),
                    terrain.size().as_vec2() * terrain.cell_size / 2.0,
                );
                let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
                    .map(|(x, z)| place.transform_point3(Vec3::new(x * half.x, 0.0, z * half.y)));
                let green = dotglade_assets::Color::hex(0x5cf27a);
                (0..4).for_each(|at| line(corners[at], corners[(at + 1) % 4], green));
            }
            None => game.collision.lines(Some(entity), line),
        }
        if drawn == MOST_LINES {
            break;
        }
    }
}

/// Whether the collider takes its form from the entity's body, so that `size` means nothing.
pub(super) fn follows_body(game: &Game, entity: Entity, collider: &Collider) -> bool {
    let world = &game.world;
    matches!(collider.shape, ColliderShape::Auto | ColliderShape::Hull)
        && (world.get::<Shape>(entity).is_some()
            || world.get::<Model>(entity).is_some()
            || world.get::<Terrain>(entity).is_some())
}

/// A knob on each side. A flat side or an end moves alone, and a round one keeps the form round.
pub(super) fn collider(place: &Affine3A, collider: &Collider) -> Vec<Knob> {
    let (shape, size, offset) = (collider.shape, collider.size, collider.offset);
    let knob = |(axis, sign): (usize, f32)| {
        let outward = Vec3::AXES[axis] * sign;
        let together = match shape {
            ColliderShape::Sphere => Some(Vec3::ONE),
            ColliderShape::Capsule | ColliderShape::Cylinder if axis != 1 => {
                Some(Vec3::ONE - Vec3::Y)
            }
            _ => None,
        };
        let set = move |length: f32| match together {
            Some(axes) => {
                let new = Vec3::select(axes.cmpgt(Vec3::ZERO), size * length / size[axis], size);
                Setting::Collider { size: tidy::vector(new, size, 1e-4), offset }
            }
            None => {
                let moved = offset + outward * (length - size[axis]) / 2.0;
                let size = Vec3::select(outward.cmpne(Vec3::ZERO), Vec3::splat(length), size);
                Setting::Collider { size, offset: tidy::vector(moved, offset, 1e-4) }
            }
        };
        let stride = place.transform_vector3(outward) * if together.is_some() { 0.5 } else { 1.0 };
        let at = place.transform_point3(offset + outward * size / 2.0);
        Knob::length("Collider size", at, stride, size[axis], set)
    };
    (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]).map(knob).collect()
}

pub(super) fn character(place: &Affine3A, character: &Character) -> Vec<Knob> {
    let (feet, radius) = (Vec3::from(place.translation), character.radius);
    let height = character.height.max(2.0 * radius);
    let side = |way: Vec3| {
        let at = feet + Vec3::Y * height / 2.0 + way * radius;
        Knob::length("Radius", at, way, radius, |it| {
            Setting::CharacterRadius(it.clamp(0.01, 100.0))
        })
    };
    let top = Knob::length("Height", feet + Vec3::Y * height, Vec3::Y, height, |it| {
        Setting::CharacterHeight(it.clamp(0.02, 1000.0))
    });
    [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(side).into_iter().chain([top]).collect()
}
