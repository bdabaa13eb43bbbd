//! The gizmos that move, turn and scale the selection.

mod grip;
mod shape;
mod subject;

use dotglade_sim::{CameraRig, Transform, UiNode};
use egui::Pos2;
use glam::{Mat3, Vec3};

use super::pen::Pen;
use super::tidy::Steps;
use crate::{Key, Session};
use grip::{Change, Grip};
pub(super) use shape::{Action, Gizmo, Part};
pub(super) use subject::Subject;

/// What a gizmo works on. The last leads: it gives the axes, and lands on the steps.
fn subjects(session: &Session) -> Vec<(Key, Subject)> {
    let keys = session.selected_roots().into_iter();
    // These have their places from elsewhere, so a drag would move nothing.
    let is_placed =
        |key| session.get::<UiNode>(key).is_some() || session.get::<CameraRig>(key).is_some();
    let keys = keys.filter(|&key| session.can_edit(key) && !is_placed(key));
    let subject = |key| Some((key, Subject::of(&session.game().world, session.entity(key)?)?));
    keys.filter_map(subject).collect()
}

impl Gizmo {
    /// It stands in the middle of what is selected. A scale is always along an entity's own axes.
    pub fn of_selection(session: &Session, action: Action, is_local: bool) -> Option<Self> {
        let subjects = subjects(session);
        let (_, leader) = subjects.last()?;
        let origin =
            subjects.iter().map(|(_, it)| it.position()).sum::<Vec3>() / subjects.len() as f32;
        let axes = if is_local || action == Action::Scale { leader.axes() } else { Mat3::IDENTITY };
        (origin.is_finite() && axes.inverse().is_finite()).then_some(Self { action, origin, axes })
    }
}

pub(super) struct GizmoDrag {
    grip: Grip,
    /// As they were when the drag began, so that no rounding adds up.
    subjects: Vec<(Key, Subject)>,
    change: Option<Change>,
}

impl GizmoDrag {
    pub fn new(session: &Session, gizmo: Gizmo, part: Part, pressed: Pos2) -> Option<Self> {
        let subjects = subjects(session);
        let (_, leader) = subjects.last()?;
        let grip = Grip::new(gizmo, part, pressed, (leader.position(), leader.local.scale));
        Some(Self { grip, subjects, change: None })
    }

    pub fn part(&self) -> Part {
        self.grip.part
    }

    pub fn follow(
        &mut self,
        pen: &Pen,
        session: &mut Session,
        pointer: Pos2,
        steps: Option<Steps>,
    ) {
        let gizmo = self.grip.gizmo;
        session.drag(match gizmo.action {
            Action::Move => "Move",
            Action::Turn => "Turn",
            Action::Scale => "Scale",
        });
        let change = self.grip.follow(&pen.lens, pointer, steps);
        if let Some(change) = change.filter(|&change| self.change.replace(change) != Some(change)) {
            for (key, subject) in &self.subjects {
                let changed = subject.changed(&gizmo, change);
                let now = session.get::<Transform>(*key).copied().unwrap_or_default();
                if changed != now && changed.to_affine().is_finite() {
                    session.update::<Transform>(*key, |transform| *transform = changed);
                }
            }
        }
        self.change.inspect(|&change| self.grip.paint(pen, change, pointer));
    }
}
