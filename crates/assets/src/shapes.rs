//! The built-in shapes: centred, within the unit box, with normals and UVs.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use crate::Mesh;

/// At 100 texels across, a side then strays a tenth of a texel from the circle.
const SEGMENTS: u32 = 48;

/// A point of an outline that is turned about Y. In both vectors, `x` points away from the axis.
struct Ring {
    position: Vec2,
    normal: Vec2,
    v: f32,
}

impl Mesh {
    /// A cube of side 1. Each face shows the whole texture.
    pub fn cube() -> Self {
        let mut mesh = Self::default();
        for normal in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            mesh.add_rectangle(normal * 0.5, Vec3::Y.cross(normal), Vec3::Y);
        }
        mesh.add_rectangle(Vec3::Y * 0.5, Vec3::X, Vec3::NEG_Z);
        mesh.add_rectangle(Vec3::Y * -0.5, Vec3::X, Vec3::Z);
        mesh
    }

    /// A square of side 1 that faces +Y.
    pub fn plane() -> Self {
        let mut mesh = Self::default();
        mesh.add_rectangle(Vec3::ZERO, Vec3::X, Vec3::NEG_Z);
        mesh
    }

    /// The unit cube, cut so that it rises toward -Z.
    pub fn ramp() -> Self {
        let mut mesh = Self::default();
        mesh.add_rectangle(Vec3::ZERO, Vec3::X, vec3(0.0, 1.0, -1.0));
        mesh.add_rectangle(Vec3::Y * -0.5, Vec3::X, Vec3::Z);
        mesh.add_rectangle(Vec3::Z * -0.5, Vec3::NEG_X, Vec3::Y);
        let (left, right) = (vec2(-0.5, -0.5), vec2(0.5, -0.5));
        mesh.add_face(Vec3::X * 0.5, Vec3::NEG_Z, Vec3::Y, &[left, right, vec2(0.5, 0.5)]);
        mesh.add_face(Vec3::X * -0.5, Vec3::Z, Vec3::Y, &[left, right, vec2(-0.5, 0.5)]);
        mesh
    }

    /// A sphere of diameter 1.
    pub fn sphere() -> Self {
        let rings = (0..=SEGMENTS / 2).map(|step| {
            let normal = down_from_pole(step);
            Ring { position: normal * 0.5, normal, v: step as f32 / (SEGMENTS / 2) as f32 }
        });
        let mut mesh = Self::default();
        mesh.add_turned(rings);
        mesh
    }

    /// An upright cylinder of diameter 1 and height 1.
    pub fn cylinder() -> Self {
        let mut mesh = Self::default();
        let side = |y: f32| Ring { position: vec2(0.5, y), normal: Vec2::X, v: 0.5 - y };
        mesh.add_turned([side(0.5), side(-0.5)]);
        for (y, up) in [(0.5, Vec3::NEG_Z), (-0.5, Vec3::Z)] {
            let rim: Vec<_> = (0..SEGMENTS).map(|step| around(step) * 0.5).collect();
            mesh.add_face(Vec3::Y * y, Vec3::X, up, &rim);
        }
        mesh
    }

    /// An upright capsule of diameter 0.5 and height 1.
    pub fn capsule() -> Self {
        let top = (0..=SEGMENTS / 4).map(|step| (step, 0.25));
        let bottom = (SEGMENTS / 4..=SEGMENTS / 2).map(|step| (step, -0.25));
        let rings = top.chain(bottom).map(|(step, center)| {
            let normal = down_from_pole(step);
            let along = step as f32 / SEGMENTS as f32 * TAU * 0.25 + (0.25 - center);
            Ring {
                position: normal * 0.25 + Vec2::Y * center,
                normal,
                v: along / (PI * 0.25 + 0.5),
            }
        });
        let mut mesh = Self::default();
        mesh.add_turned(rings);
        mesh
    }

    fn add_rectangle(&mut self, center: Vec3, right: Vec3, up: Vec3) {
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        self.add_face(center, right, up, &corners);
    }

    /// A flat convex face, whose corners run counter-clockwise in multiples of `right` and `up`.
    fn add_face(&mut self, center: Vec3, right: Vec3, up: Vec3, corners: &[Vec2]) {
        let first = self.positions.len() as u32;
        for corner in corners {
            self.positions.push(center + right * corner.x + up * corner.y);
            self.normals.push(right.cross(up).normalize());
            self.uvs.push(vec2(0.5 + corner.x, 0.5 - corner.y));
        }
        for corner in 2..corners.len() as u32 {
            self.indices.extend([first, first + corner - 1, first + corner]);
        }
    }

    /// The surface that an outline, given from the top down, sweeps about Y.
    fn add_turned(&mut self, rings: impl IntoIterator<Item = Ring>) {
        let mut radius_above = None;
        for ring in rings {
            let first = self.positions.len() as u32;
            for step in 0..=SEGMENTS {
                let outward = around(step);
                let turned = |flat: Vec2| vec3(-outward.y * flat.x, flat.y, -outward.x * flat.x);
                self.positions.push(turned(ring.position));
                self.normals.push(turned(ring.normal));
                self.uvs.push(vec2(step as f32 / SEGMENTS as f32, ring.v));
            }
            if let Some(radius_above) = radius_above.replace(ring.position.x) {
                for below in first..first + SEGMENTS {
                    let above = below - SEGMENTS - 1;
                    if ring.position.x > 0.0 {
                        self.indices.extend([above, below, below + 1]);
                    }
                    if radius_above > 0.0 {
                        self.indices.extend([above, below + 1, above + 1]);
                    }
                }
            }
        }
    }
}

/// A point of the unit circle. Built from one quarter, so that seams close and poles are exact.
fn around(step: u32) -> Vec2 {
    let point = Vec2::from_angle((step % (SEGMENTS / 4)) as f32 / SEGMENTS as f32 * TAU);
    (0..step / (SEGMENTS / 4)).fold(point, |point, _| point.perp())
}

fn down_from_pole(step: u32) -> Vec2 {
    let point = around(step);
    vec2(point.y, point.x)
}
