//! The dithered holes that open in whatever hides a `SeeThrough` entity.

use glam::{Vec3, Vec3Swizzles};

use super::Stage;
use super::changes::Columns;
use super::table::{Word, floats};

const MAX_HOLES: usize = 4;
/// How far, in units, a surface must be before the entity or above its feet in order to open.
const CLEARANCE: f32 = 0.3;

/// What `open_holes` in `mesh.wgsl` reads: a circle in the picture and the entity's group, the
/// upright plane before the entity, and the heights of its feet and of what counts as a roof.
pub(crate) type Hole = [Word; 3];

impl Stage {
    pub(super) fn find_holes(&mut self, columns: &Columns) {
        let mut holes = std::mem::take(&mut self.holes);
        holes.clear();
        for (index, see_through) in columns.see_through.iter() {
            if holes.len() == MAX_HOLES {
                break;
            }
            if !(see_through.radius.is_finite() && see_through.height.is_finite()) {
                let cause = "it opens no hole, because a number is NaN or infinite";
                self.complain(columns, index, "SeeThrough", cause.to_owned());
                continue;
            }
            let viewport = &self.viewport;
            let feet = Vec3::from(self.drawn_place(index, columns).translation);
            let centre = feet + Vec3::Y * see_through.height;
            let group = self.objects[index].group;
            let is_covered = |point: Vec3| {
                let ray = viewport.ray_through(viewport.world_to_texels(point));
                let length = ray.origin.distance(point) - CLEARANCE;
                self.is_blocked(columns, ray, length, |other| self.objects[other].group != group)
            };
            let samples = [0.5, 1.0, 1.5].map(|share| feet.lerp(centre, share));
            // Those that need no hole must not use one up.
            let radius = see_through.radius * viewport.density_at(centre);
            let half = viewport.texels.as_vec2() / 2.0;
            let is_in_view = viewport.distance_ahead(centre) > 0.0
                && (viewport.world_to_texels(centre) - half).abs().cmple(half + radius + 1.0).all();
            if self.objects[index].is_hidden || !is_in_view || !samples.into_iter().any(is_covered)
            {
                continue;
            }
            // On a whole texel, so that the dither holds still in a pan. Ties are kept clear of.
            let in_picture = (viewport.world_to_texels(centre) + 0.013).round();
            let mut circle = floats(in_picture.extend(radius).extend(0.0));
            circle[3] = group;
            let toward_eye = -viewport.ray_through(in_picture).direction.xz().normalize_or_zero();
            let front = Vec3::new(toward_eye.x, 0.0, toward_eye.y);
            holes.push([
                circle,
                floats(front.extend(-front.dot(feet) - CLEARANCE)),
                floats([feet.y + CLEARANCE, centre.y + see_through.radius, 0.0, 0.0]),
            ]);
        }
        self.holes = holes;
        self.may_have_holes = !columns.see_through.is_empty();
    }
}
