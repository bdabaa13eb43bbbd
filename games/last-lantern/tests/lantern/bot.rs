//! A player that reads the world, and acts through input actions alone.

use std::collections::BTreeMap;

use dotglade::collision::Agent;
use dotglade::prelude::*;
use last_lantern::boss::Boss;
use last_lantern::braziers::Brazier;
use last_lantern::enemies::{Enemy, Phase};
use last_lantern::keeper::living;
use last_lantern::loot::Pickup;
use last_lantern::playing::Playing;

use crate::{health, here, level};

/// It thinks ten times a second, which is about what a person manages.
const TICKS_A_THOUGHT: u32 = 6;

#[derive(Default)]
pub struct Bot {
    pub deaths: u32,
    pub ticks: u32,
    /// When each wind-up was first seen.
    windups: BTreeMap<Entity, u32>,
}

impl Bot {
    /// Plays until `is_done`, which must come within so many minutes.
    #[track_caller]
    pub fn play(
        &mut self,
        game: &mut Game,
        minutes: u32,
        mut is_done: impl FnMut(&mut Game) -> bool,
    ) {
        let end = self.ticks + minutes * 3600;
        while !is_done(game) {
            crate::assert_no_problems(game);
            assert!(self.ticks < end, "stuck in {:?} at {}", level(game), here(game));
            if game.is_in::<Playing>() {
                self.think(game);
            } else if game.find("again").is_some() && !game.is_fading() {
                self.deaths += 1;
                game.input.tap("menu_accept");
            } else if self.ticks.is_multiple_of(120) {
                game.input.tap("menu_accept");
            }
            game.advance(f64::from(TICKS_A_THOUGHT) / 60.0);
            self.ticks += TICKS_A_THOUGHT;
        }
        steer(game, Vec3::ZERO);
    }

    fn think(&mut self, game: &mut Game) -> Option<()> {
        steer(game, Vec3::ZERO);
        let (me, here) = living(game)?;
        if let Some(threat) = self.threat(game, here) {
            steer(game, (here - threat).cross(Vec3::Y));
            game.input.tap("dash");
            return None;
        }
        let is_shrouded = |it| game.world.get::<Boss>(it).is_some_and(|boss| boss.is_shrouded);
        let foes = places::<Enemy>(game, here, |it, _| !is_shrouded(it));
        let within = |range| foes.iter().filter(|foe| foe.distance(here) < range).count();
        let awake =
            places::<Enemy>(game, here, |it, own| own.phase != Phase::Asleep && !is_shrouded(it));
        let unlit = places::<Brazier>(game, here, |_, brazier| !brazier.is_lit);
        let is_hurt = health(game, me) < 0.7;
        let drops = places::<Pickup>(game, here, |_, pickup| pickup.heals > 0.0 && is_hurt);

        if within(4.0) >= 3 {
            game.input.tap("blast");
        }
        if within(2.3) > 0 {
            game.input.tap("strike");
            return None;
        }
        let near = |goal: &&Vec3| goal.distance(here) < 8.0;
        let exit = game.find("exit").and_then(|exit| game.position(exit));
        let goals = (drops.iter().filter(near).chain(&awake).chain(foes.iter().filter(near)))
            .chain(&unlit)
            .chain(&exit);
        let agent = game.world.get::<Agent>(me)?;
        let next = goals.into_iter().find_map(|&goal| {
            let way = game.paths.find(&mut game.collision, agent, here, goal)?;
            way.points.last().filter(|end| end.distance(goal) < 1.5)?;
            Some(
                way.points.iter().copied().find(|point| point.distance(here) > 0.4).unwrap_or(goal),
            )
        });
        // A stick can squeeze into a nook that has no way out for an agent.
        let anywhere = Quat::from_rotation_y((self.ticks / 30) as f32 * 2.4) * Vec3::X;
        steer(game, next.map_or(anywhere, |next| next - here));
        Some(())
    }

    /// The place of an enemy whose blow is about to fall.
    fn threat(&mut self, game: &Game, here: Vec3) -> Option<Vec3> {
        let enemy = |it| game.world.get::<Enemy>(it).filter(|it| it.phase == Phase::WindingUp);
        self.windups.retain(|&it, _| enemy(it).is_some());
        for it in game.all_with::<Enemy>().into_iter().filter(|&it| enemy(it).is_some()) {
            self.windups.entry(it).or_insert(self.ticks);
        }
        self.windups.iter().find_map(|(&it, since)| {
            let (attack, place) = (&enemy(it)?.attacks[0], game.position(it)?);
            let is_due = (self.ticks - since) as f32 / 60.0 > attack.windup - 0.35;
            (is_due && place.distance(here) < attack.range * 2.0 + 0.6).then_some(place)
        })
    }
}

/// Where the chosen entities are, the nearest first.
fn places<T: Component>(game: &Game, here: Vec3, choose: impl Fn(Entity, &T) -> bool) -> Vec<Vec3> {
    let chosen = game.world.query::<&T>().filter(|&(entity, own)| choose(entity, own));
    let mut places: Vec<_> = chosen.filter_map(|(entity, _)| game.position(entity)).collect();
    places.sort_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
    places
}

/// Pushes the stick so that the keeper goes along a way in the world.
pub fn steer(game: &mut Game, way: Vec3) {
    let seen = Quat::from_rotation_y(-45f32.to_radians()) * way;
    game.input.set_axis2("move", Vec2::new(seen.x, -seen.z).normalize_or_zero());
}
