//! Where an entity is, split into the rigid part that rapier can move and the part that it cannot.

use dotglade_ecs::{Entity, World};
use glam::{Affine3A, Mat3, Quat, Vec3};
use rapier3d::math::Pose;

use crate::components::LARGEST;

/// A difference in a stretch, as a share of it, that rounding alone can make.
const NOISE: f32 = 2e-5;

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub affine: Affine3A,
    pub pose: Pose,
    /// Scale, shear and mirroring, which are applied before the pose and so are built into shapes.
    pub stretch: Mat3,
}

impl Place {
    pub fn new(affine: Affine3A) -> Result<Self, String> {
        let matrix = Mat3::from(affine.matrix3);
        let rotation = rotation_of(matrix);
        let stretch = Mat3::from_quat(rotation).transpose() * matrix;
        let is_sound = |scale: f32| (1e-6..=LARGEST).contains(&scale.abs());
        if !stretch.is_finite() || !(0..3).all(|axis| is_sound(stretch.col(axis)[axis])) {
            return Err("its scale or rotation, or a parent's, is zero, huge or NaN".into());
        }
        // Second, since a NaN in a rotation spoils the position too.
        let position = Vec3::from(affine.translation);
        if !position.abs().cmple(Vec3::splat(LARGEST)).all() {
            return Err(format!("its position must be within {LARGEST} of the origin"));
        }
        let [x, y, z] = [0, 1, 2].map(|axis| tidy(stretch.col(axis)));
        let pose = Pose::from_parts(position, rotation);
        Ok(Self { affine, pose, stretch: Mat3::from_cols(x, y, z) })
    }

    pub fn is_stretched_as(&self, other: &Self) -> bool {
        (0..3).all(|axis| {
            let (own, other) = (self.stretch.col(axis), other.stretch.col(axis));
            own.abs_diff_eq(other, own.abs().max_element() * 4.0 * NOISE)
        })
    }
}

/// Rounds off the noise, so that turned copies of a thing share a shape and a box stays a box.
fn tidy(column: Vec3) -> Vec3 {
    let least = column.abs().max_element() * NOISE;
    let round = |number: f32| f32::from_bits((number.to_bits() + 0x10) & !0x1f);
    column.map(|number| if number.abs() < least { 0.0 } else { round(number) })
}

/// The rotation that keeps a matrix's X axis, and the plane of its X and Y. NaN if it has none.
pub(crate) fn rotation_of(matrix: Mat3) -> Quat {
    let x = matrix.x_axis / matrix.x_axis.length();
    let across = x.cross(matrix.y_axis);
    let z = across / across.length();
    match z.is_finite() {
        true => Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize(),
        false => Quat::NAN,
    }
}

pub(crate) fn with_ancestors(
    world: &World,
    entity: Option<Entity>,
) -> impl Iterator<Item = Entity> {
    std::iter::successors(entity, |&entity| world.parent(entity))
}
