//! The hero's skills. The `Animator` says which one is under way, and when it lands.

use dotglade::collision::{Agent, Character};
use dotglade::prelude::*;

use crate::enemies::Enemy;
use crate::health::{self, Health};
use crate::{effects, loot};

pub(crate) const STRIKE: &str = "strike";

/// The hero.
#[derive(Component, Clone, Default)]
pub struct Keeper {
    /// A skill can cut short those that come before it.
    pub skills: Vec<Skill>,
    /// How many embers the lantern holds.
    pub embers: u32,
    /// The share by which each ember adds to damage.
    pub ember_power: f32,
}

/// Something that the keeper can do.
#[derive(Field, Clone, Default)]
pub struct Skill {
    /// The name of its action, of its animation's state, and of its slot in the HUD.
    pub name: String,
    /// The seconds from one use to the next.
    #[field(min = 0.01)]
    pub cooldown: f32,
    /// The seconds until it can be used again.
    pub wait: f32,
    /// How far it carries the keeper forward.
    pub lunge: f32,
    /// How long that takes.
    pub lunge_seconds: f32,
    /// For how many seconds nothing can harm the keeper.
    pub shield: f32,
    /// What it takes from each enemy that it hits.
    pub damage: f32,
    /// How far it hits.
    pub reach: f32,
    /// How widely it hits, in degrees.
    pub arc: f32,
    /// How far it throws what it hits.
    pub push: f32,
    /// What shows when it lands.
    #[field(asset = "scene")]
    pub effect: AssetPath,
}

impl Keeper {
    /// The skill of this name.
    pub fn skill(&self, name: &str) -> Option<&Skill> {
        self.skills.iter().find(|skill| skill.name == name)
    }

    fn skill_in_use(&self, animator: &Animator) -> Option<usize> {
        self.skills.iter().position(|skill| animator.is_playing(&skill.name))
    }
}

/// The keeper and its place, while it lives.
pub fn living(game: &Game) -> Option<(Entity, Vec3)> {
    let keeper = game.first_with::<Keeper>().filter(|&keeper| health::is_alive(game, keeper))?;
    Some((keeper, game.position(keeper)?))
}

/// Whether it can walk.
pub(crate) fn is_free(game: &Game, me: Entity) -> bool {
    let is_at_ease = |it: &Animator| ["idle", "run", "hurt"].iter().any(|ease| it.is_playing(ease));
    game.world.get::<Animator>(me).is_some_and(is_at_ease)
}

/// Starts a skill toward `way`, if it is ready.
pub(crate) fn begin(game: &mut Game, me: Entity, name: &str, way: Vec3) -> Option<()> {
    let (keeper, health, animator, agent) =
        game.world.query_one_mut::<(&mut Keeper, &mut Health, &mut Animator, &mut Agent)>(me)?;
    let index = keeper.skills.iter().position(|skill| skill.name == name)?;
    let is_outranked = keeper.skill_in_use(animator).is_some_and(|in_use| in_use >= index);
    let is_kindling = name == STRIKE && animator.is_playing("kindle");
    let skill = &mut keeper.skills[index];
    if skill.wait > 0.0 || is_outranked || is_kindling {
        return None;
    }
    skill.wait = skill.cooldown;
    health.shielded = health.shielded.max(skill.shield);
    animator.restart(name, 0.0);
    let lunge = way.with_y(0.0).normalize_or_zero() * skill.lunge;
    agent.shove(lunge / skill.lunge_seconds, skill.lunge_seconds);
    game.face(me, way);
    Some(())
}

pub(crate) fn act(game: &mut Game, me: Entity, keeper: &mut Keeper) -> Option<()> {
    keeper.skills.iter_mut().for_each(|it| it.wait = (it.wait - game.time().delta()).max(0.0));
    let is_free = is_free(game, me);
    let (animator, character) = game.world.query_one_mut::<(&mut Animator, &Character)>(me)?;
    if is_free && character.actual_velocity().with_y(0.0).length() > 0.5 {
        animator.play("run", 0.08);
    } else if animator.is_playing("run") {
        animator.play("idle", 0.1);
    }
    if animator.fired("lands") {
        let skill = &keeper.skills[keeper.skill_in_use(animator)?];
        land(game, me, skill, 1.0 + keeper.ember_power * keeper.embers as f32);
    }
    Some(())
}

fn land(game: &mut Game, me: Entity, skill: &Skill, power: f32) -> Option<()> {
    let (here, ahead) = (game.position(me)?, game.facing(me)?);
    game.spawn_prefab(skill.effect.clone(), effects::placed(here, ahead));
    for enemy in game.all_with::<Enemy>() {
        let way = game.position(enemy)? - here;
        let girth = game.world.get::<Agent>(enemy)?.radius;
        // What overlaps the keeper is hit whichever way it lies.
        let is_in_arc = way.angle_between(ahead).to_degrees() <= skill.arc / 2.0 + 1.0;
        if skill.damage > 0.0
            && way.length() - girth < skill.reach
            && (is_in_arc || way.length() < girth + 0.2)
        {
            let damage = skill.damage * power * (0.8 + 0.4 * loot::roll(game));
            health::harm(game, enemy, damage, way.normalize_or(ahead) * skill.push);
        }
    }
    Some(())
}
