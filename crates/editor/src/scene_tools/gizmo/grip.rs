//! Turns the pointer's travel on a part of a gizmo into a move, a turn or a scaling.

use std::f32::consts::{PI, TAU};

use egui::{Mesh, Pos2, Stroke};
use glam::{Mat3, Quat, Vec3};

use super::shape::{Action, Gizmo, Part, SIZE};
use crate::scene_tools::lens::Lens;
use crate::scene_tools::pen::{AXIS_NAMES, HOT, Pen};
use crate::scene_tools::tidy::{Steps, grain, shown, stepped};
use crate::theme;

/// A ring that is seen at less of a slant than this is dragged along, and not around.
const LEAST_SLANT: f32 = 0.25;
const LEAST_FACTOR: f32 = 0.01;

/// What a drag has come to, in the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Move(Vec3),
    Turn {
        axis: Vec3,
        degrees: f32,
    },
    /// Along each of the gizmo's axes.
    Scale(Vec3),
}

pub(super) struct Grip {
    /// As it was when it was taken hold of.
    pub gizmo: Gizmo,
    pub part: Part,
    pressed: Pos2,
    /// The position and scale of the entity that lands on the steps.
    leader: (Vec3, Vec3),
    /// Radians so far, which go on past a whole turn.
    wound: f32,
}

impl Grip {
    pub fn new(gizmo: Gizmo, part: Part, pressed: Pos2, leader: (Vec3, Vec3)) -> Self {
        Self { gizmo, part, pressed, leader, wound: 0.0 }
    }

    /// `None` where the pointer means nothing, as above the horizon.
    pub fn follow(&mut self, lens: &Lens, pointer: Pos2, steps: Option<Steps>) -> Option<Change> {
        match self.gizmo.action {
            Action::Move => self.shift(lens, pointer, steps).map(Change::Move),
            Action::Turn => self.turn(lens, pointer, steps),
            Action::Scale => self.factors(lens, pointer, steps).map(Change::Scale),
        }
    }

    fn shift(&self, lens: &Lens, pointer: Pos2, steps: Option<Steps>) -> Option<Vec3> {
        let Gizmo { origin, axes, .. } = self.gizmo;
        let reached = |point| match self.part {
            Part::Axis(axis) => Some(axes.col(axis) * lens.along(point, origin, axes.col(axis))?),
            Part::Plane(axis) => lens.on_plane(point, origin, self.gizmo.normal(axis)),
            Part::Free => lens.on_plane(point, origin, lens.forward),
        };
        let travel = axes.inverse() * (reached(pointer)? - reached(self.pressed)?);
        // Along the world's axes, the place lands on the grid. Along others, the distance does.
        let is_on_grid = steps.is_some() && axes.abs_diff_eq(Mat3::IDENTITY, 1e-6);
        let start = if is_on_grid { self.leader.0 } else { Vec3::ZERO };
        let step = steps.map_or(grain(lens.units_per_point(origin)), |steps| steps.length);
        let part = |axis: usize| match self.part.frees(axis) {
            true => stepped(start[axis] + travel[axis], step) - start[axis],
            false => 0.0,
        };
        Some(axes * Vec3::from([0, 1, 2].map(part)))
    }

    fn turning_axis(&self, lens: &Lens) -> Vec3 {
        match self.part {
            Part::Axis(axis) => self.gizmo.axes.col(axis),
            _ => -lens.sight(self.gizmo.origin),
        }
    }

    /// From the middle to where the ring was taken hold of, and whether it is seen edge on.
    fn spoke(&self, lens: &Lens) -> Option<(Vec3, bool)> {
        let (origin, axis) = (self.gizmo.origin, self.turning_axis(lens));
        let sight = lens.sight(origin);
        let is_edge_on = axis.dot(sight).abs() < LEAST_SLANT;
        let spoke = match is_edge_on {
            true => -sight.reject_from_normalized(axis),
            false => lens.on_plane(self.pressed, origin, axis)? - origin,
        };
        Some((spoke.try_normalize()?, is_edge_on))
    }

    fn turn(&mut self, lens: &Lens, pointer: Pos2, steps: Option<Steps>) -> Option<Change> {
        let (origin, axis) = (self.gizmo.origin, self.turning_axis(lens));
        let (spoke, is_edge_on) = self.spoke(lens)?;
        let onward = axis.cross(spoke);
        if is_edge_on {
            let along = |point| lens.along(point, origin, onward);
            let radius = SIZE * lens.units_per_point(origin);
            self.wound = (along(pointer)? - along(self.pressed)?) / radius;
        } else {
            let reached = lens.on_plane(pointer, origin, axis)? - origin;
            let angle = reached.dot(onward).atan2(reached.dot(spoke));
            self.wound += (angle - self.wound + PI).rem_euclid(TAU) - PI;
        }
        let step = steps.map_or(1.0, |steps| steps.degrees);
        Some(Change::Turn { axis, degrees: stepped(self.wound.to_degrees(), step) })
    }

    fn factors(&self, lens: &Lens, pointer: Pos2, steps: Option<Steps>) -> Option<Vec3> {
        let (centre, travel) = (lens.project(self.gizmo.origin)?, pointer - self.pressed);
        let factor = match self.part {
            Part::Free => ((travel.x - travel.y) / SIZE).exp2(),
            part => {
                let freed = (0..3).filter(|&axis| part.frees(axis));
                let outward: Vec3 = freed.map(|axis| self.gizmo.axes.col(axis)).sum();
                let near =
                    self.gizmo.origin + outward * lens.units_per_point(self.gizmo.origin) * 20.0;
                let way = (lens.project(near)? - centre).normalized();
                // Taken hold of near the middle, it would be too lively to steer.
                1.0 + travel.dot(way) / (self.pressed - centre).dot(way).max(SIZE / 3.0)
            }
        };
        let first = (0..3).find(|&axis| self.part.frees(axis))?;
        let size = self.leader.1[first].abs();
        let factor = match steps.filter(|_| size > 0.0) {
            Some(steps) => stepped(size * factor, steps.scale).max(steps.scale) / size,
            None => stepped(factor, LEAST_FACTOR).max(LEAST_FACTOR),
        };
        Some(Vec3::from([0, 1, 2].map(|axis| if self.part.frees(axis) { factor } else { 1.0 })))
    }

    /// Shows the line that is followed or the angle that is swept, and says how much.
    pub fn paint(&self, pen: &Pen, change: Change, pointer: Pos2) {
        let Gizmo { origin, axes, .. } = self.gizmo;
        let length = SIZE * pen.lens.units_per_point(origin);
        let freed = || (0..3).filter(|&axis| self.part.frees(axis));
        if self.part != Part::Free {
            for axis in freed() {
                let far = axes.col(axis) * length * 40.0;
                let color = theme::AXES[axis].gamma_multiply(0.7);
                pen.line(origin - far, origin + far, Stroke::new(1.0, color));
            }
        }
        let listed = |sign: &str, parts: Vec3| {
            let each = |axis: usize| format!("{} {sign}{}", AXIS_NAMES[axis], shown(parts[axis]));
            freed().map(each).collect::<Vec<_>>().join("   ")
        };
        let caption = match change {
            Change::Move(shift) => listed("", axes.inverse() * shift),
            Change::Scale(factors) => listed("×", factors),
            Change::Turn { axis, degrees } => {
                self.paint_sweep(pen, axis, degrees.clamp(-360.0, 360.0).to_radians(), length);
                format!("{degrees}°")
            }
        };
        pen.caption(pointer, caption);
    }

    fn paint_sweep(&self, pen: &Pen, axis: Vec3, angle: f32, radius: f32) -> Option<()> {
        const SLICES: u32 = 48;
        let (origin, spoke) = (self.gizmo.origin, self.spoke(&pen.lens)?.0 * radius);
        let rim = |share: f32| origin + Quat::from_axis_angle(axis, angle * share) * spoke;
        let (mut fan, fill) = (Mesh::default(), HOT.gamma_multiply(0.3));
        fan.colored_vertex(pen.lens.project(origin)?, fill);
        for slice in 0..=SLICES {
            fan.colored_vertex(pen.lens.project(rim(slice as f32 / SLICES as f32))?, fill);
        }
        (1..=SLICES).for_each(|slice| fan.add_triangle(0, slice, slice + 1));
        pen.painter.add(fan);
        [0.0, 1.0].into_iter().for_each(|end| pen.line(origin, rim(end), Stroke::new(1.2, HOT)));
        Some(())
    }
}
