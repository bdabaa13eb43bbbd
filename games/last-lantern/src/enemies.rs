//! Every enemy chases, winds up, attacks and rests. Its prefab says with what.

use dotglade::collision::{Agent, AgentState, Filter};
use dotglade::prelude::*;

use crate::{effects, keeper, loot};

/// After so many seconds of chasing, it tries its next attack.
const PATIENCE: f32 = 3.0;

/// One of the dark's creatures.
#[derive(Component, Clone, Default)]
pub struct Enemy {
    /// How near the keeper wakes it, and with it the others under its instance's parent.
    pub sight: f32,
    /// For how many seconds a blow stops it. At 0 nothing breaks off its attack.
    pub flinch: f32,
    /// It uses these in turn.
    pub attacks: Vec<Attack>,
    /// What it is doing.
    #[field(skip)]
    pub phase: Phase,
    /// The seconds that are left of the phase.
    #[field(skip)]
    timer: f32,
    #[field(skip)]
    turn: usize,
    /// The mark on the ground, which is also where the blow will fall.
    #[field(skip)]
    warning: Option<Entity>,
}

/// What an enemy is doing.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Phase {
    /// It has not seen the keeper.
    #[default]
    Asleep,
    /// It is getting within range.
    Chasing,
    /// It shows what is coming.
    WindingUp,
    /// It runs in a straight line.
    Charging,
    /// It stands, and is open to blows.
    Resting,
}

/// One way to attack.
#[derive(Field, Clone, Default)]
pub struct Attack {
    /// The gap between it and the keeper from which it begins.
    pub range: f32,
    /// How many seconds the player has to get out of the way.
    pub windup: f32,
    /// The animation's state for the wind-up.
    pub pose: String,
    /// The animation's state for the blow.
    pub swing: String,
    /// What shows during the wind-up.
    #[field(asset = "scene")]
    pub warning: AssetPath,
    /// What is spawned in its place afterwards, with the hazards that do the harm.
    #[field(asset = "scene")]
    pub blow: AssetPath,
    /// Puts both at the keeper's feet, and not at its own.
    pub at_keeper: bool,
    /// How far it charges, carrying the blow with it.
    pub charge: f32,
    /// How long that takes.
    pub charge_seconds: f32,
    /// How many seconds it rests afterwards.
    pub rest: f32,
}

impl Enemy {
    pub(crate) fn rest(&mut self, seconds: f32) {
        (self.phase, self.timer) = (Phase::Resting, seconds);
    }

    pub(crate) fn break_off(&mut self, world: &mut World) {
        self.warning.take().map(|warning| world.despawn(warning));
    }
}

pub(crate) fn think(game: &mut Game, me: Entity, enemy: &mut Enemy) -> Option<()> {
    enemy.timer -= game.time().delta();
    let is_due = enemy.timer <= 0.0;
    let keeper = keeper::living(game);
    let attack = enemy.attacks.get(enemy.turn)?;
    let (agent, animator) = game.world.query_one_mut::<(&mut Agent, &mut Animator)>(me)?;

    match (enemy.phase, keeper) {
        (Phase::Asleep, _) | (Phase::Chasing, None) => {
            agent.stop();
            animator.play("idle", 0.2);
            if can_see(game, game.position(me)?, keeper?.1, enemy.sight) {
                enemy.rest(0.0);
                wake_pack(game, me);
            }
        }
        (Phase::Chasing, Some((_, prey))) if agent.state() == AgentState::Arrived => {
            agent.stop();
            animator.restart(&attack.pose, 0.05);
            let here = game.position(me)?;
            let place = effects::placed(if attack.at_keeper { prey } else { here }, prey - here);
            game.face(me, prey - here);
            enemy.warning = game.spawn_prefab(attack.warning.clone(), place);
            (enemy.phase, enemy.timer) = (Phase::WindingUp, attack.windup);
        }
        (Phase::Chasing, Some((keeper, _))) => {
            agent.arrival = attack.range;
            agent.chase(keeper);
            animator.play(if agent.velocity().length() > 0.3 { "run" } else { "idle" }, 0.15);
            if is_due {
                (enemy.turn, enemy.timer) = ((enemy.turn + 1) % enemy.attacks.len(), PATIENCE);
            }
        }
        (Phase::WindingUp, _) if is_due => {
            animator.play(&attack.swing, 0.0);
            let place = enemy.warning.and_then(|it| game.world.get::<Transform>(it)).copied();
            let blow = place.and_then(|place| game.spawn_prefab(attack.blow.clone(), place));
            if let Some(blow) = blow.filter(|_| attack.charge > 0.0) {
                game.world.insert(blow, Transform::IDENTITY);
                game.world.set_parent(blow, Some(me)).ok();
                let velocity = game.facing(me)? * attack.charge / attack.charge_seconds;
                game.world.get_mut::<Agent>(me)?.shove(velocity, attack.charge_seconds);
            }
            (enemy.phase, enemy.timer) = (Phase::Charging, attack.charge_seconds);
            enemy.break_off(&mut game.world);
        }
        (Phase::Charging, _) if is_due => {
            if attack.charge > 0.0 {
                animator.play("idle", 0.2);
            }
            enemy.rest(attack.rest);
            enemy.turn = (enemy.turn + 1) % enemy.attacks.len();
        }
        (Phase::Resting, _) if is_due => (enemy.phase, enemy.timer) = (Phase::Chasing, PATIENCE),
        _ => {}
    }
    Some(())
}

pub(crate) fn flinch(game: &mut Game, me: Entity) -> Option<()> {
    wake_pack(game, me);
    let seconds = game.world.get::<Enemy>(me)?.flinch;
    (seconds > 0.0).then(|| stagger(game, me, "hurt", seconds))?
}

/// Breaks off whatever it is doing, to play a state of its animation and rest.
pub(crate) fn stagger(game: &mut Game, me: Entity, state: &str, seconds: f32) -> Option<()> {
    let (enemy, agent, animator) =
        game.world.query_one_mut::<(&mut Enemy, &mut Agent, &mut Animator)>(me)?;
    enemy.rest(seconds);
    agent.stop();
    animator.restart(state, 0.0);
    enemy.warning.take().map(|warning| _ = game.world.despawn(warning))
}

fn can_see(game: &Game, here: Vec3, there: Vec3, sight: f32) -> bool {
    let (way, walls) = (there - here, Filter::ignoring(&["character"]));
    way.length() < sight
        && game.collision.ray(here + Vec3::Y * 1.5, way, way.length(), walls).is_none()
}

/// Each wakes in its own time, so that a crowd does not move as one.
fn wake_pack(game: &mut Game, me: Entity) -> Option<()> {
    let instance = game.world.parent(me)?;
    let pack = game.world.parent(instance).unwrap_or(instance);
    for member in game.world.descendants(pack).collect::<Vec<_>>() {
        let delay = loot::roll(game);
        let sleeper = game.world.get_mut::<Enemy>(member).filter(|it| it.phase == Phase::Asleep);
        sleeper.into_iter().for_each(|sleeper| sleeper.rest(delay));
    }
    Some(())
}
