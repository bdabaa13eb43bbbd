//! A camera and a light for what has none.

use dotglade_assets::{Aabb, AssetPath, ModelAsset, Problems};
use dotglade_ecs::Entity;
use dotglade_sim::{Animator, Camera, Model, Sun, Transform};
use glam::{EulerRot, Quat, Vec3};

use crate::Game;

/// A model is scaled to this diagonal, so that shadows and lights suit it whatever its units.
const MODEL_SIZE: f32 = 8.0;
/// The share of the picture that is filled.
const FILL: f32 = 0.86;

fn turned(pitch: f32, yaw: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), 0.0)
}

/// Spawns a model in the middle of the picture, and returns it.
pub(super) fn show_model(
    game: &mut Game,
    path: &AssetPath,
    clip: Option<&str>,
    camera: Option<u32>,
) -> Result<Entity, Problems> {
    let handle = game.assets.load::<ModelAsset>(path);
    let Some(model) = game.assets.get(&handle) else { return Err(game.take_problems()) };
    let bounds = model.exact_bounds(&model.rest_pose());
    let scale =
        Some(MODEL_SIZE / (bounds.max - bounds.min).length()).filter(|scale| scale.is_normal());
    let place = scale.map_or(Transform::IDENTITY, |scale| {
        Transform::IDENTITY.with_position(-bounds.center() * scale).with_scale(Vec3::splat(scale))
    });
    let animator = clip.map(|clip| match clip.parse::<usize>() {
        Ok(index) if model.clips.iter().all(|known| known.name != clip) => Animator::new(index),
        _ => Animator::new(clip),
    });

    let entity = game.world.spawn((place, Model::new(path.clone())));
    if let Some(number) = camera {
        game.world.insert(entity, Camera::default().with_model_camera(number));
    }
    game.settle();
    add_camera(game, true);
    animator.map(|animator| game.world.insert(entity, animator));
    game.settle();
    Ok(entity)
}

/// Adds a camera that sees all that is drawn, and perhaps a sun over its left shoulder.
pub(super) fn add_camera(game: &mut Game, with_sun: bool) {
    let bounds = Some(game.stage.bounds()).filter(|bounds| !bounds.is_empty());
    let bounds = bounds.unwrap_or(Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE });
    let rotation = turned(-30.0, 45.0);
    let half_seen = bounds.transformed(&glam::Affine3A::from_quat(rotation.inverse())).half_size();
    let picture = game.viewport().picture_size().as_vec2();
    let zoom =
        (picture / 2.0 / half_seen.truncate().max(glam::Vec2::splat(1e-3))).min_element() * FILL;
    // Far enough back to turn about it, and for a clip to carry it some way.
    let eye = bounds.center() + rotation * Vec3::Z * (bounds.half_size().length() * 4.0 + 1.0);
    let place = Transform::IDENTITY.with_position(eye).with_rotation(rotation);
    game.world.spawn((place, Camera::default().with_texels_per_unit(zoom)));
    if with_sun {
        game.world.spawn((Transform::IDENTITY.with_rotation(turned(-45.0, 15.0)), Sun::default()));
    }
    game.settle();
}
