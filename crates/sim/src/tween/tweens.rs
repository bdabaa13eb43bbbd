//! Runs every tween of a world.

use dotglade_ecs::{Entity, IndexSet, Registry, Stamp, World};

use super::Tweener;
use super::timeline::Subject;
use crate::complaint_log::ComplaintLog;
use crate::{Complaint, Time};

/// Takes one world's tweens through ticks and frames.
#[derive(Default)]
pub struct Tweens {
    since: Stamp,
    /// The entities with a tween that is running or has just finished. The others cost nothing.
    busy: IndexSet,
    complaints: ComplaintLog,
    // Scratch space, kept to save allocations.
    changed: IndexSet,
    due: Vec<Entity>,
}

impl Tweens {
    /// Moves the tweens on game time by one tick. Call it in each tick, after the game's systems and
    /// before `Stepper::end_tick`.
    pub fn tick(&mut self, world: &mut World, registry: &Registry) {
        let seconds = world.resource::<Time>().map_or(0.0, Time::tick_seconds);
        self.run(world, registry, seconds, false);
    }

    /// Moves the tweens on real time, and looks for faults in all new ones. Call it once a frame,
    /// before `Stepper::end_frame`. NaN and negative times count as 0.
    pub fn frame(&mut self, world: &mut World, registry: &Registry, real_seconds: f64) {
        self.run(world, registry, real_seconds.max(0.0).min(f32::MAX.into()), true);
    }

    /// What was found wrong with tweens since the last call, each fault once.
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        self.complaints.take()
    }

    fn run(&mut self, world: &mut World, registry: &Registry, seconds: f64, real_time: bool) {
        self.find_due(world, real_time);
        for entity in self.due.drain(..) {
            let Some(own) = world.get_mut::<Tweener>(entity) else { continue };
            // Lifted out, because its tweens write to the rest of the world.
            let mut tweener = std::mem::take(own);
            let Tweener { tweens, finished } = &mut tweener;
            if !real_time {
                finished.0.clear();
            }
            tweens.retain(|name, tween| {
                let complain = &mut |step, cause| {
                    let cause = format!("tweens.{name}.steps[{step}].{cause}");
                    self.complaints.add(entity, "Tweener", cause);
                };
                let subject = &mut Subject { world, entity, complain };
                if self.changed.contains(entity.index()) {
                    tween.lay_out(subject, registry);
                }
                let is_finished = tween.real_time == real_time && tween.advance(seconds, subject);
                if is_finished && !finished.0.contains(name) {
                    finished.0.push(name.clone());
                }
                !is_finished
            });
            if tweens.is_empty() && finished.0.is_empty() {
                self.busy.remove(entity.index());
            }
            world.insert(entity, tweener);
        }
        self.since = world.checkpoint();
    }

    fn find_due(&mut self, world: &World, real_time: bool) {
        let tweeners = world.column::<Tweener>();
        self.changed.clear();
        for index in tweeners.touched_since(self.since) {
            if tweeners.get(index).is_some() {
                self.changed.insert(index);
                self.busy.insert(index);
            } else {
                self.busy.remove(index);
            }
        }
        let has_real_time = |it: &Tweener| it.tweens.values().any(|tween| tween.real_time);
        let due = self.busy.iter().filter(|&index| {
            !real_time
                || self.changed.contains(index)
                || tweeners.get(index).is_some_and(has_real_time)
        });
        self.due.extend(due.filter_map(|index| world.entity_at(index)));
    }
}
