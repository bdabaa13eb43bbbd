//! Places a model or a prefab that is dragged in from the browser.

use dotglade_sim::Transform;
use egui::{Pos2, Response, Stroke};
use glam::Vec3;

use super::lens::{Lens, circle};
use super::pen::{HOT, Pen};
use super::tidy::{self, Steps};
use crate::{DraggedAsset, Place, Session};

/// Shows where the asset would land, and puts it there when it is let go.
pub(super) fn offer(
    response: &Response,
    pen: &Pen,
    session: &mut Session,
    steps: Option<Steps>,
) -> Option<()> {
    let asset = response.dnd_hover_payload::<DraggedAsset>()?;
    let pointer = response.ctx.pointer_interact_pos()?;
    let (place, normal) = landing(session, &pen.lens, pointer, steps)?;
    let (size, (across, along)) = (pen.lens.units_per_point(place), normal.any_orthonormal_pair());
    for radius in [3.0 * size, 18.0 * size] {
        pen.path(circle(place, across * radius, along * radius), Stroke::new(2.0, HOT));
    }
    pen.path([place, place + Vec3::Y * 30.0 * size], Stroke::new(2.0, HOT));

    response.dnd_release_payload::<DraggedAsset>()?;
    let name = asset.0.as_str().rsplit('/').next().unwrap_or_default();
    session.group(&format!("Add {name}"), |session| {
        let key = session.insert_asset(&asset.0, Place::End)?;
        session.update::<Transform>(key, |transform| transform.position = place);
        Some(())
    })
}

/// The surface under the pointer, or else the ground, and which way that faces.
fn landing(
    session: &Session,
    lens: &Lens,
    pointer: Pos2,
    steps: Option<Steps>,
) -> Option<(Vec3, Vec3)> {
    let (game, ray) = (session.game(), lens.ray(pointer));
    let on_ground = || ray.at_height(0.0).filter(|_| ray.direction.y.abs() > 0.02);
    let upright = || lens.on_plane(pointer, Vec3::ZERO, lens.forward).unwrap_or(ray.at(10.0));
    let (place, normal) = match game.cast(ray) {
        Some(hit) => (hit.position, hit.normal.normalize_or(Vec3::Y)),
        None => (on_ground().unwrap_or_else(upright), Vec3::Y),
    };
    // Snapping slides it over the surface, so the height above that is worked out and not stepped.
    let step = steps.map_or(tidy::grain(lens.units_per_point(place)), |steps| steps.length);
    let (mut snapped, across) =
        (place.map(|part| tidy::stepped(part, step)), normal.abs().max_position());
    snapped[across] -= (snapped - place).dot(normal) / normal[across];
    snapped[across] = tidy::stepped(snapped[across], 0.001);
    snapped.is_finite().then_some((snapped, normal))
}
