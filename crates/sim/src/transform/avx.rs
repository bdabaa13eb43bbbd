//! The sums of a sweep, eight numbers at a time. glam stops at four.

use std::arch::x86_64::{
    __m256, _CMP_NEQ_UQ, _mm256_add_ps as add, _mm256_blend_ps as blend, _mm256_cmp_ps,
    _mm256_movemask_ps, _mm256_mul_ps as mul, _mm256_permute_ps as permute, _mm256_set_m128,
    _mm256_set1_ps, _mm256_shuffle_ps as shuffle, _mm256_sub_ps as sub, _mm256_unpackhi_ps,
    _mm256_unpacklo_ps,
};

use dotglade_ecs::ColumnPage;
use glam::{Vec3A, Vec4};

use super::compose::{Compose, Locals, Portable};
use super::{Transform, WorldTransform};

/// Proof that the processor has AVX.
#[derive(Clone, Copy)]
pub(super) struct Avx(());

impl Avx {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx").then_some(Self(()))
    }
}

impl Compose for Avx {
    /// The first two rows, and then the third with the local position.
    type Held = [__m256; 2];

    #[inline(always)]
    fn fill(self, locals: &mut Locals, transforms: &ColumnPage<Transform>) {
        let mut left = transforms.occupied();
        if left.count_ones() >= 8 {
            for first in (0..64).step_by(8) {
                if let Some(eight) = transforms.run(first) {
                    // SAFETY: `self` is proof of AVX.
                    unsafe { fill_eight(locals, first, eight) };
                    left &= !(0xff << first);
                }
            }
        }
        Portable.fill(locals, &transforms.only(left));
    }

    #[inline(always)]
    fn root(self, locals: &Locals, slot: usize) -> [__m256; 2] {
        halves(&Portable.root(locals, slot))
    }

    #[inline(always)]
    fn child(self, locals: &Locals, slot: usize, parent: &WorldTransform) -> [__m256; 2] {
        let ([upper, lower], [x, y, z]) = (halves(parent), locals.rows(slot).0);
        // SAFETY: `self` is proof of AVX.
        unsafe {
            let rows = [pair(x, x), pair(y, y), pair(z, z)];
            let position = widen(locals.positions[slot]);
            [carry(upper, rows), blend::<0xf0>(carry(lower, rows), pair(position, position))]
        }
    }

    #[inline(always)]
    fn replace(self, old: &mut WorldTransform, new: [__m256; 2]) -> (bool, bool) {
        let was = halves(old);
        // SAFETY: `self` is proof of AVX, and any 16 numbers are a world transform.
        unsafe {
            let upper = _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_NEQ_UQ>(was[0], new[0]));
            let lower = _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_NEQ_UQ>(was[1], new[1]));
            std::ptr::from_mut(old).cast::<[__m256; 2]>().write(new);
            (upper | lower & 0x0f != 0, lower & 0x70 != 0)
        }
    }
}

#[inline(always)]
fn halves(world: &WorldTransform) -> [__m256; 2] {
    // SAFETY: it is 16 numbers, in this order.
    unsafe { std::ptr::from_ref(world).cast::<[__m256; 2]>().read() }
}

/// `Rows::carry`, for two of the parent's rows.
#[inline]
#[target_feature(enable = "avx")]
fn carry(own: __m256, [x, y, z]: [__m256; 3]) -> __m256 {
    let flat = add(mul(x, permute::<0x00>(own)), mul(y, permute::<0x55>(own)));
    let turned = add(flat, mul(z, permute::<0xaa>(own)));
    add(turned, blend::<0x88>(_mm256_set1_ps(-0.0), own))
}

/// The sums of glam's `from_quat`, with a transform in each lane.
#[inline]
#[target_feature(enable = "avx")]
fn fill_eight(locals: &mut Locals, first: usize, eight: &[Transform; 8]) {
    let pairs = |field: fn(&Transform) -> Vec4| {
        let two = |lane: usize| pair(field(&eight[lane]), field(&eight[lane + 1]));
        [two(0), two(2), two(4), two(6)]
    };
    let positions = pairs(|local| widen(local.position.into()));
    locals.positions[first..][..8].copy_from_slice(&bytemuck::cast::<_, [Vec3A; 8]>(positions));
    let [x, y, z, w] = transpose(pairs(|local| local.rotation.into()));
    let (position, scale) =
        (transpose(positions), transpose(pairs(|local| widen(local.scale.into()))));

    let (x2, y2, z2) = (add(x, x), add(y, y), add(z, z));
    let (xx, xy, xz) = (mul(x, x2), mul(x, y2), mul(x, z2));
    let (yy, yz, zz) = (mul(y, y2), mul(y, z2), mul(z, z2));
    let (wx, wy, wz) = (mul(w, x2), mul(w, y2), mul(w, z2));
    let one = _mm256_set1_ps(1.0);
    let turn = [
        [sub(one, add(yy, zz)), sub(xy, wz), add(xz, wy)],
        [add(xy, wz), sub(one, add(xx, zz)), sub(yz, wx)],
        [sub(xz, wy), add(yz, wx), sub(one, add(xx, yy))],
    ];
    for (row, [x, y, z]) in turn.into_iter().enumerate() {
        let numbers = [mul(x, scale[0]), mul(y, scale[1]), mul(z, scale[2]), position[row]];
        let rows: [Vec4; 8] = bytemuck::cast(transpose(numbers));
        locals.rows[row][first..][..8].copy_from_slice(&rows);
    }
}

#[inline(always)]
fn widen(vector: Vec3A) -> Vec4 {
    std::arch::x86_64::__m128::from(vector).into()
}

#[inline]
#[target_feature(enable = "avx")]
fn pair(low: Vec4, high: Vec4) -> __m256 {
    _mm256_set_m128(high.into(), low.into())
}

/// Transposes the lower halves, and the upper ones.
#[inline]
#[target_feature(enable = "avx")]
fn transpose([a, b, c, d]: [__m256; 4]) -> [__m256; 4] {
    let (low_ab, low_cd) = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
    let (high_ab, high_cd) = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
    [
        shuffle::<0x44>(low_ab, low_cd),
        shuffle::<0xee>(low_ab, low_cd),
        shuffle::<0x44>(high_ab, high_cd),
        shuffle::<0xee>(high_ab, high_cd),
    ]
}
