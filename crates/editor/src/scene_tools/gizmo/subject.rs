//! An entity that a gizmo works on, and what a change in the world does to its `Transform`.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Socket, Transform};
use glam::{Affine3A, Mat3, Quat, Vec3};

use super::grip::Change;
use super::shape::Gizmo;
use crate::scene_tools::extent::place_of;
use crate::scene_tools::tidy;

/// Enough that an entity under a turned parent stays on the line that it is dragged along.
const FINEST: f32 = 1e-4;

#[derive(Clone, Copy)]
pub struct Subject {
    pub local: Transform,
    /// From the space that `local` is in to the world's.
    pub parent: Affine3A,
}

impl Subject {
    /// `None` under a parent that is scaled to nothing.
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let local = world.get::<Transform>(entity).copied().unwrap_or_default();
        let parent = match world.get::<Socket>(entity) {
            Some(_) => place_of(world, entity) * local.to_affine().inverse(),
            None => world.parent(entity).map_or(Affine3A::IDENTITY, |it| place_of(world, it)),
        };
        parent.inverse().is_finite().then_some(Self { local, parent })
    }

    pub fn position(&self) -> Vec3 {
        self.parent.transform_point3(self.local.position)
    }

    /// Its own axes in the world, each with length 1.
    pub fn axes(&self) -> Mat3 {
        let [x, y, z] = Vec3::AXES
            .map(|axis| self.parent.transform_vector3(self.local.rotation * axis).normalize());
        Mat3::from_cols(x, y, z)
    }

    pub(super) fn changed(&self, gizmo: &Gizmo, change: Change) -> Transform {
        let (mut local, inward) = (self.local, self.parent.inverse());
        let arm = self.position() - gizmo.origin;
        let shift = match change {
            Change::Move(shift) => shift,
            Change::Turn { degrees: 0.0, .. } => Vec3::ZERO,
            Change::Turn { axis, degrees } => {
                // A mirror turns the other way.
                let sense = self.parent.matrix3.determinant().signum();
                let own_axis = inward.transform_vector3(axis).normalize() * sense;
                let turn = Quat::from_axis_angle(own_axis, degrees.to_radians());
                local.rotation = tidy::rotation(turn * local.rotation, 0.01);
                Quat::from_axis_angle(axis, degrees.to_radians()) * arm - arm
            }
            Change::Scale(factors) => {
                let stretch = gizmo.axes * Mat3::from_diagonal(factors) * gizmo.axes.inverse();
                let own = [0, 1, 2].map(|axis| (stretch * self.axes().col(axis)).length());
                let scale = local.scale * Vec3::from(own);
                // A model in centimetres has a scale that three decimals would not do for.
                let step = tidy::grain(scale.abs().min_element() / 100.0).clamp(1e-5, 1e-3);
                local.scale = tidy::vector(scale, local.scale, step);
                stretch * arm - arm
            }
        };
        let position = local.position + inward.transform_vector3(shift);
        let is_fine = shift.length() < 0.05 || self.parent.matrix3.x_axis.length() > 4.0;
        local.position =
            tidy::vector(position, local.position, if is_fine { FINEST } else { 1e-3 });
        local
    }
}
