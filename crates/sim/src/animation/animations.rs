//! Runs every animator and socket of a world.

use dotglade_assets::Assets;
use dotglade_ecs::{ColumnEditor, IndexSet, Stamp, World, indices};
use glam::Affine3A;

use super::lane::Moment;
use super::playback::Surroundings;
use super::repertoire::Repertoires;
use super::sampler::Sampler;
use super::socket::Sockets;
use super::{Animator, Posed, Socket};
use crate::complaint_log::ComplaintLog;
use crate::{Complaint, Model, Motion, Time, WorldTransform};

/// Takes one world's animators and sockets through ticks and frames.
#[derive(Default)]
pub struct Animations {
    since: Stamp,
    generation: u64,
    is_forgetful: bool,
    /// The entities that have an animator.
    animated: IndexSet,
    repertoires: Repertoires,
    sockets: Sockets,
    complaints: ComplaintLog,
    // Scratch space, kept to save allocations.
    changed: IndexSet,
    stale: Vec<(usize, Redo)>,
    sampler: Sampler,
    nodes: Vec<Affine3A>,
}

/// What an entity's `Posed` needs.
enum Redo {
    Rest,
    Facing,
    Pose(Moment),
}

impl Animations {
    /// Runs clocks, changes states, fires events and moves sockets. Call it in each tick, after the
    /// game's systems and before `Stepper::end_tick`.
    pub fn tick(&mut self, world: &mut World, assets: &mut Assets) {
        self.catch_up(world, assets);
        let tick = world.resource::<Time>().map_or(0.0, Time::tick_seconds);
        world.edit_column(|world, mut animators| {
            let places = world.column::<WorldTransform>();
            for_each_animator(&mut animators, &self.animated, |index, animator| {
                animator.advance(tick, || places.get(index).map(|place| place.affine().matrix3));
            });
        });
        self.sockets.follow_joints(world, &mut self.sampler);
    }

    /// Brings each [`Posed`] up to date, and returns how many models were sampled for that. Call it
    /// once a frame, after `Stepper::end_frame`.
    pub fn pose(&mut self, world: &mut World, assets: &mut Assets) -> u32 {
        let time = world.resource::<Time>().copied().unwrap_or_default();
        // With time stopped no pose tick will come, and what turns a model is an editor.
        let mut turned = IndexSet::default();
        if time.delta() == 0.0 {
            for (page, slots) in world.column::<WorldTransform>().touched_pages_since(self.since) {
                turned.insert_page(page, slots);
            }
        }
        self.catch_up(world, assets);
        let (lag, tick) =
            (world.resource::<Motion>().map_or(0.0, Motion::lag), time.tick_seconds());
        let is_forgetful = std::mem::take(&mut self.is_forgetful);
        world.edit_column(|world, mut animators| {
            let (places, poses) = (world.column::<WorldTransform>(), world.column::<Posed>());
            for_each_animator(&mut animators, &self.animated, |index, animator| {
                let playback = &mut animator.playback.0;
                if !playback.has_model {
                    return self.stale.extend(poses.get(index).map(|_| (index, Redo::Rest)));
                }
                playback.is_facing_due |= !playback.is_running || turned.contains(index);
                playback.take_facing(|| places.get(index).map(|place| place.affine().matrix3));
                let facing = playback.facing;
                let (moment, is_stale) = animator.moment_to_draw(lag, tick);
                match poses.get(index).filter(|_| !is_stale && !is_forgetful) {
                    None => self.stale.push((index, Redo::Pose(moment))),
                    Some(posed) if posed.facing != facing => self.stale.push((index, Redo::Facing)),
                    Some(_) => {}
                }
            });
        });
        self.write_poses(world)
    }

    fn write_poses(&mut self, world: &mut World) -> u32 {
        let (sampler, nodes, mut sampled) = (&mut self.sampler, &mut self.nodes, 0);
        world.edit_column(|world, mut poses: ColumnEditor<Posed>| {
            let animators = world.column::<Animator>();
            for (index, redo) in self.stale.drain(..) {
                let Some(animator) = animators.get(index) else { continue };
                let model = match redo {
                    Redo::Rest => {
                        poses.remove(index);
                        continue;
                    }
                    Redo::Facing => None,
                    Redo::Pose(moment) => sampler.sample(animator, moment),
                };
                if poses.get(index).is_none() {
                    poses.insert(index, Posed::default());
                }
                let Some(mut page) = poses.page(index / 64) else { continue };
                let Some(posed) = page.get_mut(index % 64) else { continue };
                let facing = animator.playback.0.facing;
                let mut differs = std::mem::replace(&mut posed.facing, facing) != facing;
                if let Some(model) = model {
                    sampled += 1;
                    model.node_matrices(&sampler.pose, nodes);
                    // From the tips inward, because a root often stands still.
                    let is_same = posed.nodes.iter().rev().eq(nodes.iter().rev());
                    if !is_same || posed.weights != sampler.pose.weights {
                        posed.nodes.clone_from(nodes);
                        posed.weights.clone_from(&sampler.pose.weights);
                        differs = true;
                    }
                }
                page.stamp(u64::from(differs) << (index % 64));
            }
        });
        sampled
    }

    /// Has the next [`pose`](Self::pose) sample every model anew. What it writes is the same.
    pub fn forget_poses(&mut self) {
        self.is_forgetful = true;
    }

    /// What was found wrong with animators and sockets since the last call, each fault once.
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        self.complaints.take()
    }

    fn catch_up(&mut self, world: &mut World, assets: &mut Assets) {
        let (since, files_changed) = (self.since, assets.generation() != self.generation);
        self.changed.clear();
        for index in world.column::<Animator>().touched_since(since) {
            self.changed.insert(index);
        }
        for index in self.changed.iter() {
            if world.column::<Animator>().get(index).is_some() {
                self.animated.insert(index);
            } else {
                self.animated.remove(index);
                world.entity_at(index).and_then(|entity| world.remove::<Posed>(entity));
            }
        }
        let models = world.column::<Model>().touched_pages_since(since);
        for (page, slots) in models.chain(world.column::<Socket>().touched_pages_since(since)) {
            self.changed.insert_page(page, slots);
        }
        if files_changed || self.changed.next_page(0).is_some() {
            self.catch_up_animators(world, assets, files_changed);
        }
        self.sockets.catch_up(world, assets, since, files_changed, &mut self.complaints);
        (self.since, self.generation) = (world.checkpoint(), assets.generation());
    }

    fn catch_up_animators(&mut self, world: &mut World, assets: &mut Assets, all: bool) {
        world.edit_column(|world, mut animators| {
            let (models, sockets) = (world.column::<Model>(), world.column::<Socket>());
            let mut rank = 0;
            for_each_animator(&mut animators, &self.animated, |index, animator| {
                animator.take_rank(rank);
                rank += 1;
                if !all && !self.changed.contains(index) {
                    return;
                }
                let Some(entity) = world.entity_at(index) else { return };
                let model = models.get(index).map(|model| &model.path);
                let model = model.filter(|path| !path.as_str().is_empty());
                let around =
                    Surroundings { entity, model, is_on_socket: sockets.get(index).is_some() };
                let complain = &mut |cause| self.complaints.add(entity, "Animator", cause);
                animator.catch_up(around, &mut self.repertoires, assets, complain);
            });
        });
    }
}

impl Animator {
    /// The moment that this frame shows, and whether that pose is not the one last sampled.
    #[inline]
    fn moment_to_draw(&mut self, lag: f64, tick: f64) -> (Moment, bool) {
        let playback = &mut self.playback.0;
        let is_smooth = playback.rate == 0.0 && lag > 0.0;
        let mut lanes = self.layers.iter().map(|layer| &layer.lane.0).chain([&playback.body]);
        let lag = if is_smooth && lanes.any(|lane| lane.is_in_motion(tick)) { lag } else { 0.0 };
        let is_stale = std::mem::take(&mut playback.is_unposed)
            | (std::mem::replace(&mut playback.posed_lag, lag) != lag);
        (if lag > 0.0 { Moment::Between { lag, tick } } else { Moment::Noted }, is_stale)
    }
}

/// Does not stamp them: a stamp on an animator means that the game has changed it.
#[inline]
fn for_each_animator(
    animators: &mut ColumnEditor<Animator>,
    animated: &IndexSet,
    mut visit: impl FnMut(usize, &mut Animator),
) {
    let mut from = 0;
    while let Some(page) = animated.next_page(from) {
        from = page + 1;
        let Some(mut editor) = animators.page(page) else { continue };
        for slot in indices(0, animated.page(page)) {
            if let Some(animator) = editor.get_mut(slot) {
                visit(page * 64 + slot, animator);
            }
        }
    }
}
