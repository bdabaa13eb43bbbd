//! A placement as three rows of four numbers. That is a quarter smaller than an `Affine3A`, and is
//! how shaders read it.

use glam::{Affine3A, BVec4A, Mat4, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::Transform;

const FOURTH: BVec4A = BVec4A::new(false, false, false, true);

/// Each row holds one coordinate of the three axes, and then of the position.
#[derive(Clone, Copy, Debug)]
pub struct Rows(pub [Vec4; 3]);

impl Rows {
    pub(super) const ZERO: Self = Self([Vec4::ZERO; 3]);

    /// The same placement.
    #[inline(always)]
    pub fn of_affine(Affine3A { matrix3, translation }: &Affine3A) -> Self {
        // Unlike `extend`, these stay in vector registers. Their fourth numbers are not used.
        let [x, y, z] = [matrix3.x_axis.xyzz(), matrix3.y_axis.xyzz(), matrix3.z_axis.xyzz()];
        let rows = Mat4::from_cols(x, y, z, translation.xyzz()).transpose();
        Self([rows.x_axis, rows.y_axis, rows.z_axis])
    }

    /// The sums of glam's `from_quat`, three at a time, where it does them one by one.
    #[inline(always)]
    pub(super) fn of_transform(local: &Transform) -> Self {
        let (q, scale) = (Vec4::from(local.rotation), Vec3A::from(local.scale).xyzz());
        let (twice, position) = (q + q, local.position);
        let row = |unit: Vec4, a: Vec4, b: Vec4, position: f32| {
            let sign = |negative: Vec4| Vec4::ONE - negative * 2.0;
            // Adding -0 leaves a zero its sign, as adding 0 would not.
            let diagonal = Vec4::select(unit.cmpeq(Vec4::ONE), unit, -Vec4::ZERO);
            let turn = diagonal + (a * sign(unit) + b * sign(unit + unit.zxyw()));
            Vec4::select(FOURTH, Vec4::splat(position), turn * scale)
        };
        Self([
            row(Vec4::X, q.yxxw() * twice.yyzw(), q.zwww() * twice.zzyw(), position.x),
            row(Vec4::Y, q.xxyw() * twice.yxzw(), q.wzww() * twice.zzxw(), position.y),
            row(Vec4::Z, q.xyxw() * twice.zzxw(), q.wwyw() * twice.yxyw(), position.z),
        ])
    }

    /// The same placement.
    #[inline(always)]
    pub fn to_affine(self) -> Affine3A {
        let Self([x, y, z]) = self;
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(x, y, z, z).transpose();
        let [x, y, z, position] = [x_axis, y_axis, z_axis, w_axis].map(Vec3A::from_vec4);
        Affine3A::from_cols(x, y, z, position)
    }

    /// Where a child ends up. It is exactly the product of the two as `Affine3A`s.
    #[inline(always)]
    pub(super) fn carry(self, Self([x, y, z]): Self) -> Self {
        let row = |own: Vec4| {
            let turned = x * own.xxxx() + y * own.yyyy() + z * own.zzzz();
            turned + Vec4::select(FOURTH, own, -Vec4::ZERO)
        };
        Self([row(self.0[0]), row(self.0[1]), row(self.0[2])])
    }
}

impl PartialEq for Rows {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let same = |row: usize| self.0[row].cmpeq(other.0[row]);
        (same(0) & same(1) & same(2)).all()
    }
}
