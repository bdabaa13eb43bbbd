//! Cameras that follow, turn, zoom, shake and travel. They move in ticks, so game logic can read them.

mod path;
mod rig;
mod shake;

use dotglade_ecs::{Component, Entity, World};

pub use path::{CameraPath, PathStop};
pub use rig::CameraRig;
pub use shake::Shake;

use crate::components::composed;
use crate::{Camera, Transform};

/// A resource: the window pixels to a texel that the player has chosen, whatever the camera asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelScale(pub Option<u32>);

/// Moves every camera on by `seconds`. With 0 it only places those that have just appeared.
pub fn move_cameras(world: &mut World, seconds: f32) {
    each::<CameraPath>(world, |world, entity| path::travel(world, entity, seconds));
    each::<CameraRig>(world, |world, entity| rig::follow(world, entity, seconds));
    each::<Shake>(world, |world, entity| shake::settle(world, entity, seconds));
}

/// A world has few cameras, so the search starts again for each and nothing is allocated.
fn each<T: Component>(world: &mut World, mut visit: impl FnMut(&mut World, Entity) -> Option<()>) {
    for done in 0.. {
        let Some((entity, _)) = world.query::<&T>().nth(done) else { break };
        visit(world, entity);
    }
}

/// Gives an entity a place and a zoom in the world, and stamps neither if it has them already.
fn place(world: &mut World, entity: Entity, mut wanted: Transform, zoom: Option<f32>) {
    if let Some(parent) = world.parent(entity) {
        let local = composed(world, Some(parent)).inverse() * wanted.to_affine();
        (_, wanted.rotation, wanted.position) = local.to_scale_rotation_translation();
    }
    if wanted.to_affine().is_finite() && world.get::<Transform>(entity) != Some(&wanted) {
        world.insert(entity, wanted);
    }
    let now = world.get::<Camera>(entity).map(|camera| camera.texels_per_unit);
    if let Some(zoom) = zoom.filter(|&zoom| Some(zoom) != now)
        && let Some(camera) = world.get_mut::<Camera>(entity)
    {
        camera.texels_per_unit = zoom;
    }
}
