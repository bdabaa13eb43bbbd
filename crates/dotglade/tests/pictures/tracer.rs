//! A ray tracer for a scene's cubes, balls and tiles. It shares no code with the renderer.

use dotglade::glam::Affine3A;

use crate::prelude::*;

pub struct Tracer {
    camera: Camera,
    eye: Transform,
    solids: Vec<(Entity, ShapeKind, Affine3A)>,
}

#[derive(Clone, Copy)]
pub struct Met {
    pub entity: Entity,
    pub distance: f32,
    pub position: Vec3,
    pub normal: Vec3,
}

impl Tracer {
    pub fn of(scene: &Scene) -> Self {
        let (_, (camera, &eye)) = scene.world.query::<(&Camera, &Transform)>().next().unwrap();
        let solids = scene.world.query::<(&Shape, &Transform)>();
        let solids =
            solids.map(|(it, (shape, place))| (it, shape.kind, place.to_affine().inverse()));
        Self { camera: camera.clone(), eye, solids: solids.collect() }
    }

    /// The whole texel, rightward and downward, that an orthographic camera is rounded to.
    pub fn scroll(&self) -> IVec2 {
        let along =
            |axis: Vec3| (self.eye.rotation * axis).as_dvec3().dot(self.eye.position.into());
        let texels = |axis| (along(axis) * f64::from(self.camera.texels_per_unit)).round() as i32;
        ivec2(texels(Vec3::X), -texels(Vec3::Y))
    }

    /// What is at a point of a texel picture that is 4 wide to 3 high.
    pub fn look(&self, texel: Vec2) -> Option<Met> {
        let (turn, rows) = (self.eye.rotation, self.camera.resolution as f32);
        let off = texel - vec2(rows * 4.0 / 3.0, rows) / 2.0;
        if self.camera.projection == Projection::Perspective {
            let focal_length = rows / 2.0 / (self.camera.fov.to_radians() / 2.0).tan();
            let direction = turn * vec3(off.x, -off.y, -focal_length).normalize();
            return self.trace(self.eye.position, direction);
        }
        let across = (off + self.scroll().as_vec2()) / self.camera.texels_per_unit;
        let back = (turn * Vec3::Z).dot(self.eye.position);
        self.trace(turn * vec3(across.x, -across.y, back), turn * Vec3::NEG_Z)
    }

    /// Whether a surface faces a light and nothing is in the way. `None` in grazing light.
    pub fn is_lit(&self, met: &Met, to_light: Vec3, distance: f32) -> Option<bool> {
        let facing = met.normal.dot(to_light);
        let blocker = self.trace(met.position + met.normal * 1e-3, to_light);
        let is_open = blocker.is_none_or(|blocker| blocker.distance > distance);
        (facing.abs() > 0.15).then_some(facing > 0.0 && is_open)
    }

    fn trace(&self, origin: Vec3, direction: Vec3) -> Option<Met> {
        let hits = self.solids.iter().filter_map(|&(entity, kind, to_local)| {
            let (from, way) = (to_local.transform_point3(origin), to_local.matrix3 * direction);
            let (distance, normal) =
                meet(kind, from, way).filter(|(distance, _)| *distance > 0.0)?;
            let normal = (to_local.matrix3.transpose() * normal).normalize();
            Some(Met { entity, distance, position: origin + direction * distance, normal })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

fn meet(kind: ShapeKind, from: Vec3, way: Vec3) -> Option<(f32, Vec3)> {
    if kind == ShapeKind::Sphere {
        let nearest = -from.dot(way) / way.length_squared();
        let inside = 0.25 - (from + way * nearest).length_squared();
        let distance = nearest - (inside / way.length_squared()).sqrt();
        return (inside > 0.0).then_some((distance, from + way * distance));
    }
    let half = vec3(0.5, if kind == ShapeKind::Plane { 0.0 } else { 0.5 }, 0.5);
    let (low, high) = ((-half - from) / way, (half - from) / way);
    let (enters, axis) = (low.min(high).max_element(), low.min(high).max_position());
    (enters <= low.max(high).min_element())
        .then(|| (enters, Vec3::AXES[axis] * -way[axis].signum()))
}
