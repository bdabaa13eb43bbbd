//! Views of the world, for the camera and for lights alike. `project` in `common.wgsl` applies one.
//!
//! Depth runs from 1 at the near plane to 0 at the far one, which keeps most precision.

use std::ops::Range;

use dotglade_assets::Aabb;
use glam::{Vec2, Vec3, Vec4};

use crate::Viewport;
use crate::stage::spatial::Overlap;
use crate::stage::table::{Word, floats};
use crate::viewport::Axes;

/// How far an orthographic camera sees, at the least.
const LEAST_REACH: f32 = 4096.0;
pub(crate) const NEAR: f32 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Projector {
    pub axes: Axes,
    /// Texels to a unit: in perspective, at a distance of 1.
    pub density: f32,
    pub texels: Vec2,
    /// Along `axes.forward`: from the world's origin if orthographic, else from the eye.
    pub depths: Range<f32>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// The whole texel of the grid that is at the centre.
    Orthographic(Vec2),
    Perspective(Vec3),
}

impl Projector {
    /// `scene` holds all that is drawn. An orthographic camera's depth is fitted to it, because the
    /// rounding of a wide range would make the lines where faces cross flicker in a pan.
    pub fn of_camera(viewport: &Viewport, scene: &Aabb) -> Self {
        let (axes, density, texels) = (viewport.axes, viewport.density, viewport.texels.as_vec2());
        if viewport.is_perspective {
            let origin = Origin::Perspective(viewport.eye);
            return Self { axes, density, texels, depths: NEAR..f32::MAX, origin };
        }
        let mut seen = measured(&axes, scene.corners());
        if let Some(corners) = between_heights(viewport, scene) {
            // With room for the margin that outlines draw.
            let slack = 512.0 / density / axes.forward.y.abs();
            let slab = measured(&axes, corners);
            seen.min.z = seen.min.z.max(((slab.min.z - slack) / 16.0).floor() * 16.0);
            seen.max.z = seen.max.z.min(slab.max.z + slack);
        }
        let camera_plane = (axes.forward.dot(viewport.eye) * 64.0).round() / 64.0;
        let near = camera_plane.max(seen.min.z.floor() - 1.0);
        let reach = LEAST_REACH.max(8.0 * texels.y / density);
        let length = power_above((seen.max.z + 1.0 - near).clamp(1.0, reach), 1.0);
        Self {
            axes,
            density,
            texels,
            depths: near..near + length,
            origin: Origin::Orthographic(viewport.centre),
        }
    }

    /// A square view whose sides lie a little past `tangent`, so that filtering stays inside it.
    pub fn of_lamp(eye: Vec3, axes: Axes, tangent: f32, range: f32, texels: u32) -> Self {
        const SPARE_TEXELS: f32 = 4.0;
        let density = (texels as f32 / 2.0 - SPARE_TEXELS) / tangent;
        let depths = NEAR.min(range / 16.0)..range;
        Self {
            axes,
            density,
            texels: Vec2::splat(texels as f32),
            depths,
            origin: Origin::Perspective(eye),
        }
    }

    pub fn words(&self) -> [Word; 4] {
        let Axes { right, up, forward } = self.axes;
        let length = self.depths.end - self.depths.start;
        let (ahead, origin) = match self.origin {
            Origin::Orthographic(centre) => (
                (-forward / length).extend(1.0 + self.depths.start / length),
                centre.extend(0.0).extend(0.0),
            ),
            Origin::Perspective(eye) => (forward.extend(self.depths.start), eye.extend(1.0)),
        };
        let scaled = |axis: Vec3, texels: f32| floats((axis * self.density).extend(2.0 / texels));
        [scaled(right, self.texels.x), scaled(up, self.texels.y), floats(ahead), floats(origin)]
    }

    pub fn frustum(&self) -> Frustum {
        let Axes { right, up, forward } = self.axes;
        // With a texel to spare, for vertices that the grid moves.
        let half = (self.texels / 2.0 + 1.0) / self.density;
        let sides = [(right, half.x), (-right, half.x), (up, half.y), (-up, half.y)];
        let (sides, from) = match self.origin {
            Origin::Orthographic(centre) => {
                let (x, y) = (centre / self.density).into();
                let offsets = [x, -x, y, -y];
                (std::array::from_fn(|k| sides[k].0.extend(sides[k].1 - offsets[k])), 0.0)
            }
            Origin::Perspective(eye) => {
                let normals = sides.map(|(axis, half)| axis + forward * half);
                (normals.map(|normal| normal.extend(-normal.dot(eye))), forward.dot(eye))
            }
        };
        let near = forward.extend(-from - self.depths.start);
        let far = (-forward).extend(from + self.depths.end);
        Frustum(
            [sides, [near, far, near, far]]
                .map(|planes| glam::Mat4::from_cols_array_2d(&planes.map(Vec4::into)).transpose()),
        )
    }
}

/// Six planes that face inward, four to a matrix, a plane to a row.
#[derive(Clone, Copy)]
pub(crate) struct Frustum([glam::Mat4; 2]);

impl Frustum {
    #[inline]
    pub fn overlap(&self, bounds: &Aabb) -> Overlap {
        let (centre, half) = (bounds.center().extend(1.0), bounds.half_size());
        let mut overlap = Overlap::Inside;
        for planes in &self.0 {
            let distance = *planes * centre;
            let radius = planes.x_axis.abs() * half.x
                + planes.y_axis.abs() * half.y
                + planes.z_axis.abs() * half.z;
            if distance.cmplt(-radius).any() {
                return Overlap::Outside;
            }
            if distance.cmplt(radius).any() {
                overlap = Overlap::Partly;
            }
        }
        overlap
    }

    /// Whether a box lies past one of the four sides, however near or far it is.
    #[inline]
    pub fn is_beside(&self, bounds: &Aabb) -> bool {
        Self([self.0[0]; 2]).overlap(bounds) == Overlap::Outside
    }
}

/// The box around some points, along other axes than the world's.
pub(super) fn measured(axes: &Axes, points: impl IntoIterator<Item = Vec3>) -> Aabb {
    Aabb::from_points(points.into_iter().map(|point| axes.measure(point)))
}

/// The least power of two, in steps of `1 / steps` of a doubling, that is not below `value`.
pub(super) fn power_above(value: f32, steps: f32) -> f32 {
    ((value.log2() * steps).ceil() / steps).exp2()
}

/// The corners of the picture, each at two distances along its ray.
pub(super) fn picture_corners(
    viewport: &Viewport,
    along: impl Fn(&crate::Ray) -> [f32; 2],
) -> [Vec3; 8] {
    std::array::from_fn(|k| {
        let ray = viewport.ray_through(
            viewport.texels.as_vec2() * Vec2::new((k & 1) as f32, (k >> 1 & 1) as f32),
        );
        ray.at(along(&ray)[k >> 2])
    })
}

/// The corners of what an orthographic camera sees between the scene's lowest and highest points.
/// A level camera has no such corners.
pub(super) fn between_heights(viewport: &Viewport, scene: &Aabb) -> Option<[Vec3; 8]> {
    (viewport.axes.forward.y.abs() > 0.02).then(|| {
        picture_corners(viewport, |ray| {
            [scene.min.y, scene.max.y].map(|y| (y - ray.origin.y) / ray.direction.y)
        })
    })
}
