//! The gnome that the player steers.

use dotglade::outdoors::Terrain;
use dotglade::prelude::*;

/// In units a second.
const SPEED: f32 = 3.5;
/// A rise or a drop above this is a cliff.
const HIGHEST_STEP: f32 = 0.4;

pub fn walk(game: &mut Game) {
    let Some(hero) = game.find("hero") else { return };
    let Some(&(mut place)) = game.world.get::<Transform>(hero) else { return };
    let seconds = game.time().delta();
    let pace = if game.input.held("sprint") { 1.6 } else { 1.0 };

    // Up on the keys or the stick is away from the camera, however that is turned.
    let push = game.input.axis2("move");
    let yaw = game.world.query::<&CameraRig>().next().map_or(0.0, |(_, rig)| rig.yaw);
    let way = Quat::from_rotation_y(yaw.to_radians()) * Vec3::new(push.x, 0.0, -push.y);
    let is_walking = way != Vec3::ZERO;

    if is_walking {
        // One axis at a time, so that the hero slides along cliffs.
        for axis in [Vec3::X, Vec3::Z] {
            let ahead = place.position + way * axis * SPEED * pace * seconds;
            if let Some(ground) = Terrain::ground_in(&game.world, ahead)
                && (ground.position.y - place.position.y).abs() < HIGHEST_STEP
            {
                place.position = ground.position;
            }
        }
        let facing = Quat::from_rotation_y(way.x.atan2(way.z));
        place.rotation = place.rotation.rotate_towards(facing, 14.0 * seconds);
        game.world.insert(hero, place);
    }
    if let Some(animator) = game.world.get_mut::<Animator>(hero) {
        animator.play(if is_walking { "walk" } else { "idle" }, 0.1);
        animator.speed = if is_walking { pace } else { 1.0 };
    }
}
