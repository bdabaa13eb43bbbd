//! A place part of the way between two others.

use glam::{Affine3A, Mat3A, Quat, Vec3A};

/// The cosine of 5 degrees. Blending matrices that are this close shrinks them by 0.1% at most.
const SMALL_TURN: f32 = 0.9962;

#[inline]
pub(super) fn blend(from: &Affine3A, to: &Affine3A, amount: f32) -> Affine3A {
    let (a, b) = (&from.matrix3, &to.matrix3);
    let small = (0..3).all(|axis| turns_little(a.col(axis), b.col(axis)));
    Affine3A {
        matrix3: if small { lerp(a, b, amount) } else { blend_far(a, b, amount) },
        translation: from.translation + (to.translation - from.translation) * amount,
    }
}

#[inline]
fn turns_little(a: Vec3A, b: Vec3A) -> bool {
    let dot = a.dot(b);
    dot * dot.abs() >= SMALL_TURN * SMALL_TURN * a.length_squared() * b.length_squared()
}

#[inline]
fn lerp(a: &Mat3A, b: &Mat3A, amount: f32) -> Mat3A {
    *a + (*b - *a) * amount
}

/// Splits each matrix into a rotation and the scale and shear that remain, and blends those apart.
fn blend_far(a: &Mat3A, b: &Mat3A, amount: f32) -> Mat3A {
    // Every way from a shape to its mirror image passes through a flat one, so it flips at once.
    if a.determinant() * b.determinant() < 0.0 {
        return *b;
    }
    // The two longest axes fix the rotation, so that a flattened shape still has one.
    let length = |axis: usize| a.col(axis).length_squared() + b.col(axis).length_squared();
    let mut axes = [0, 1, 2];
    axes.sort_unstable_by(|&i, &j| length(j).total_cmp(&length(i)));
    let split = |matrix: &Mat3A| {
        let x = matrix.col(axes[0]).normalize_or(Vec3A::X);
        let across = x.cross(matrix.col(axes[1]));
        // Taken off `x` again, because the cross product of nearly parallel axes is mostly noise.
        let z = across.reject_from_normalized(x).normalize_or(x.any_orthonormal_vector());
        let rotation = Mat3A::from_cols(x, z.cross(x), z);
        (Quat::from_mat3a(&rotation).normalize(), rotation.transpose() * *matrix)
    };
    let ((turn_a, rest_a), (turn_b, rest_b)) = (split(a), split(b));
    Mat3A::from_quat(turn_a.slerp(turn_b, amount)) * lerp(&rest_a, &rest_b, amount)
}
