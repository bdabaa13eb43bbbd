//! A camera and a light for what has none.

use dotglade_assets::{Aabb, AssetPath, Clip, ModelAsset, Problem, Problems};
use dotglade_ecs::Entity;
use dotglade_sim::{Animator, Camera, Model, Sun, Transform};
use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::clips::find_clip;
use crate::Game;
use crate::desktop::ShownModel;

/// A model is scaled to this diagonal, so that shadows and lights suit it whatever its units.
const MODEL_SIZE: f32 = 8.0;
/// The share of the picture that is filled.
const FILL: f32 = 0.8;
/// A clip is measured in this many steps.
const CLIP_STEPS: u32 = 64;

fn turned(pitch: f32, yaw: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), 0.0)
}

fn camera_rotation() -> Quat {
    turned(-30.0, 45.0)
}

/// The box, along the camera's axes, around the model at rest or all through a clip.
fn seen_bounds(model: &ModelAsset, clip: Option<&Clip>) -> Aabb {
    let to_view = camera_rotation().inverse();
    let steps = clip.map_or(0, |_| CLIP_STEPS);
    (0..=steps).fold(Aabb::EMPTY, |all, step| {
        let mut pose = model.rest_pose();
        if let Some(clip) = clip {
            clip.sample(clip.duration * step as f32 / steps as f32, &mut pose);
        }
        for (place, node) in pose.nodes.iter_mut().zip(&model.nodes) {
            if node.parent.is_none() {
                place.translation = to_view * place.translation;
                place.rotation = to_view * place.rotation;
            }
        }
        all.union(&model.exact_bounds(&pose))
    })
}

/// Spawns a model in the middle of the picture, which holds the whole of its clip.
pub(super) fn show_model(
    game: &mut Game,
    path: &AssetPath,
    clip: Option<&str>,
    camera: Option<u32>,
) -> Result<ShownModel, Problems> {
    let handle = game.assets.load::<ModelAsset>(path);
    let Some(model) = game.assets.get(&handle) else { return Err(game.take_problems()) };
    let problem = |cause| Problem::new(game.assets.source().describe(path), cause);
    let clip = clip.map(|clip| find_clip(model, clip)).transpose().map_err(problem)?;
    let cameras = model.cameras.len();
    if let Some(number) = camera.filter(|&number| number as usize >= cameras) {
        let cause = format!("it has no camera {number}: it has {cameras}, counted from 0");
        return Err(problem(cause).into());
    }
    let clip_seconds = clip.map(|clip| model.clips[clip].duration);
    let seen = seen_bounds(model, clip.map(|clip| &model.clips[clip]));
    let (place, half_seen) = match MODEL_SIZE / (seen.max - seen.min).length() {
        scale if scale.is_normal() => {
            let centre = camera_rotation() * seen.center() * scale;
            let place = Transform::IDENTITY.with_position(-centre).with_scale(Vec3::splat(scale));
            (place, seen.half_size() * scale)
        }
        _ => (Transform::IDENTITY, Vec3::ONE),
    };

    let entity = game.world.spawn((place, Model::new(path.clone())));
    if let Some(clip) = clip {
        game.world.insert(entity, Animator::new(clip));
    }
    match camera {
        Some(number) => {
            game.world.insert(entity, Camera::default().with_model_camera(number));
        }
        None => {
            add_camera_on(game, Vec3::ZERO, half_seen);
        }
    }
    add_sun(game);
    game.settle();
    Ok(ShownModel { entity, clip, clip_seconds })
}

/// Adds a camera that sees all of `bounds`.
pub(super) fn add_camera(game: &mut Game, bounds: Aabb) -> Entity {
    let bounds =
        if bounds.is_empty() { Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE } } else { bounds };
    let seen = bounds.transformed(&Affine3A::from_quat(camera_rotation().inverse()));
    add_camera_on(game, bounds.center(), seen.half_size())
}

fn add_camera_on(game: &mut Game, centre: Vec3, half_seen: Vec3) -> Entity {
    let rotation = camera_rotation();
    let picture = game.viewport().picture_size().as_vec2();
    let zoom =
        (picture / 2.0 / half_seen.truncate().max(glam::Vec2::splat(1e-3))).min_element() * FILL;
    // Far enough back to turn about it, and for another clip to carry it some way.
    let eye = centre + rotation * Vec3::Z * (half_seen.length() * 4.0 + 1.0);
    let place = Transform::IDENTITY.with_position(eye).with_rotation(rotation);
    game.world.spawn((place, Camera::default().with_texels_per_unit(zoom)))
}

/// Adds a sun over that camera's left shoulder, which gives a box's three sides three tones.
pub(super) fn add_sun(game: &mut Game) -> Entity {
    game.world.spawn((Transform::IDENTITY.with_rotation(turned(-60.0, 5.0)), Sun::default()))
}
