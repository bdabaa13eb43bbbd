//! Fits a sun's shadow maps to what the camera sees.
//!
//! A map's size does not change in a pan, and its texels are fixed in the world. It has a margin,
//! and stays where it is until the view leaves that, so that a pan seldom redraws it and never
//! changes how a shadow's border falls.

use dotglade_assets::Aabb;
use glam::{Vec2, Vec3};

use super::projector::{
    NEAR, Origin, Projector, between_heights, measured, picture_corners, power_above,
};
use crate::Viewport;
use crate::viewport::Axes;

pub(super) const CASCADES: usize = 4;
const MARGIN: f32 = 1.12;
/// How far past the nearest thing a perspective camera's shadows reach.
const SHADOW_DISTANCE: f32 = 500.0;

/// `cascade` is 0 for an orthographic camera, which needs only one map. `mirror` is the height
/// of the lowest water that reflects, in view or not.
pub(super) fn fit_sun(
    direction: Vec3,
    viewport: &Viewport,
    scene: &Aabb,
    mirror: Option<f32>,
    cascade: usize,
    texels: u32,
    previous: Option<&Projector>,
) -> Projector {
    let axes = Axes::looking(direction, if direction.y.abs() > 0.999 { Vec3::Z } else { Vec3::Y });
    let whole = measured(&axes, scene.corners());
    let width_of = |bounds: &Aabb| (bounds.max - bounds.min).truncate().max_element();
    let (mut needed, mut width) = (whole, width_of(&whole));
    // Each of these boxes holds all the surfaces in view, and has a width that a pan keeps.
    let mut narrow_to = |corners: &[Vec3], steady_width: Option<f32>| {
        let bounds = measured(&axes, corners.iter().copied());
        needed = Aabb { min: needed.min.max(bounds.min), max: needed.max.min(bounds.max) };
        width = width.min(steady_width.unwrap_or(width_of(&bounds)));
    };

    let along_view = measured(&viewport.axes, scene.corners().map(|corner| corner - viewport.eye));
    let (nearest, farthest) = (along_view.min.z, along_view.max.z);
    if viewport.is_perspective {
        let slice = [cascade, cascade + 1].map(|end| split(nearest, farthest, end));
        let corners = picture_corners(viewport, |ray| {
            slice.map(|ahead| ahead / ray.direction.dot(viewport.axes.forward))
        });
        // The longest diagonal, which does not change as the camera turns.
        narrow_to(
            &corners,
            Some(corners[7].distance(corners[4]).max(corners[7].distance(corners[0]))),
        );
    } else if let Some((height, direct)) = mirror.zip(between_heights(viewport, scene)) {
        // What water reflects may lie past the top of the picture.
        let under = Aabb {
            min: scene.min.with_y(2.0 * height - scene.max.y),
            max: scene.max.with_y(height),
        };
        let flip = |corner: Vec3| corner.with_y(2.0 * height - corner.y);
        let reflected = between_heights(viewport, &under).unwrap_or(direct).map(flip);
        narrow_to([direct, reflected].as_flattened(), None);
    } else {
        narrow_to(&picture_corners(viewport, |_| [nearest, farthest]), None);
        between_heights(viewport, scene).into_iter().for_each(|corners| narrow_to(&corners, None));
    }

    let density = texels as f32 / power_above(width.max(1e-3) * MARGIN, 4.0);
    let near = whole.min.z.floor() - 1.0;
    let depths = near..near + power_above(whole.max.z + 1.0 - near, 1.0);
    let centred_on = |centre| Projector {
        axes,
        density,
        texels: Vec2::splat(texels as f32),
        depths: depths.clone(),
        origin: Origin::Orthographic(centre),
    };
    let [low, high] = [needed.min, needed.max].map(|corner| corner.truncate() * density);
    match previous.map(|previous| (previous, previous.origin)) {
        Some((previous, Origin::Orthographic(centre)))
            if *previous == centred_on(centre)
                && (centre - low).max(high - centre).max_element() < texels as f32 / 2.0 - 4.0 =>
        {
            previous.clone()
        }
        _ => centred_on(((low + high) / 2.0).round()),
    }
}

/// The distance at which cascade `number` starts. Each covers the same ratio of distances.
fn split(nearest: f32, farthest: f32, number: usize) -> f32 {
    let near = power_above(nearest.max(NEAR), 2.0) / std::f32::consts::SQRT_2;
    let far = power_above(farthest.clamp(near * 1.5, near * 1.5 + SHADOW_DISTANCE), 2.0);
    match number {
        0 => near,
        _ => far * (near / far).max(0.01).powf(1.0 - number as f32 / CASCADES as f32),
    }
}
