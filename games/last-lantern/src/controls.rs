//! Turns the pointer, the keys and the pad into what the keeper does.

use dotglade::collision::{Agent, Character, Filter};
use dotglade::prelude::*;
use dotglade::view::Ray;

use crate::enemies::Enemy;
use crate::keeper::{self, Keeper, STRIKE};
use crate::{effects, health};

/// Lets the player steer the keeper.
#[derive(Component, Clone, Default)]
pub struct Controls {
    /// By how much the pointer may miss an enemy and still be on it.
    pub pointer_slack: f32,
    /// How near an enemy must be for a strike by key or pad to turn to it.
    pub aim_help: f32,
    /// The enemy under the pointer.
    #[field(skip)]
    pub hovered: Option<Entity>,
    /// The enemy that was clicked, which is fought until there is another order.
    #[field(skip)]
    foe: Option<Entity>,
    /// Whether the last order came from the pointer, which then aims too.
    #[field(skip)]
    uses_pointer: bool,
}

pub(crate) fn obey(game: &mut Game, me: Entity, controls: &mut Controls) -> Option<()> {
    let here = game.position(me)?;
    let ray = game.cursor_ray();
    hover(game, controls, ray.and_then(|ray| enemy_under(game, ray, controls.pointer_slack)));
    let ground = ray.and_then(|ray| ground_under(game, ray, here.y));
    let pointed = controls.hovered.and_then(|enemy| game.position(enemy)).or(ground);

    // Up on the keys or the stick is away from the camera.
    let yaw = game.world.query::<&CameraRig>().next().map_or(0.0, |(_, rig)| rig.yaw);
    let push = game.input.axis2("move");
    let way = Quat::from_rotation_y(yaw.to_radians()) * Vec3::new(push.x, 0.0, -push.y);
    let is_steered = way != Vec3::ZERO;
    let is_clicked = pointed.is_some() && (game.input.held("go") || game.input.pressed("go"));
    controls.uses_pointer = is_clicked || (controls.uses_pointer && !is_steered);

    if is_clicked {
        controls.foe = controls.hovered;
    } else if is_steered || game.input.pressed("dash") {
        controls.foe = None;
    }
    controls.foe = controls.foe.filter(|&foe| health::is_alive(game, foe));

    let to_pointer = pointed.filter(|_| controls.uses_pointer).map(|point| point - here);
    let ahead = if is_steered { way } else { to_pointer.or(game.facing(me))? };
    if game.input.pressed("dash") {
        keeper::begin(game, me, "dash", ahead);
    }
    if game.input.pressed("blast") {
        keeper::begin(game, me, "blast", ahead);
    }
    if is_clicked && is_steered {
        keeper::begin(game, me, STRIKE, to_pointer?);
    } else if game.input.held(STRIKE) || game.input.pressed(STRIKE) {
        let aim = way_to_best_foe(game, here, ahead, controls.aim_help);
        keeper::begin(game, me, STRIKE, aim.unwrap_or(ahead));
    } else if let Some(foe) = controls.foe {
        let reach = game.world.get::<Keeper>(me)?.skill(STRIKE)?.reach;
        let way = game.position(foe)? - here;
        if way.length() < reach {
            keeper::begin(game, me, STRIKE, way);
        }
    }

    let is_free = keeper::is_free(game, me);
    let (agent, character) = game.world.query_one_mut::<(&mut Agent, &mut Character)>(me)?;
    character.velocity = if is_free { way * agent.speed } else { Vec3::ZERO };
    if !is_free || is_steered {
        agent.stop();
    } else if let Some(foe) = controls.foe {
        agent.chase(foe);
    } else if is_clicked {
        agent.go_to(ground?);
        if game.input.pressed("go") {
            effects::show(game, "prefabs/effects/click.json", ground?);
        }
    }
    if is_free {
        game.face(me, way);
    }
    Some(())
}

fn hover(game: &mut Game, controls: &mut Controls, enemy: Option<Entity>) {
    if controls.hovered != enemy {
        controls.hovered.and_then(|old| game.world.remove::<Outline>(old));
        enemy.map(|new| game.world.insert(new, Outline::default().with_through_walls(true)));
        controls.hovered = enemy;
    }
}

/// Skeletons are thin and never still, so this aims at their middles and not at their triangles.
fn enemy_under(game: &Game, ray: Ray, slack: f32) -> Option<Entity> {
    let enemies = game.world.query::<(&Agent, &WorldTransform, With<Enemy>)>();
    let misses = enemies.map(|(enemy, (agent, place, _))| {
        let middle = place.position() + Vec3::Y * agent.height / 2.0;
        let size = agent.radius.max(agent.height / 3.0);
        (enemy, (middle - ray.origin).reject_from(ray.direction).length() - size)
    });
    misses.filter(|&(_, miss)| miss < slack).min_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
}

/// Walls do not catch the pointer, and past the floor's edge it goes on at `height`.
fn ground_under(game: &Game, ray: Ray, height: f32) -> Option<Vec3> {
    let hit = game.collision.ray(ray.origin, ray.direction, 200.0, Filter::only(&["ground"]));
    hit.filter(|hit| hit.normal.y > 0.5).map(|hit| hit.position).or(ray.at_height(height))
}

/// The way to the nearest enemy within `range`, where those `ahead` count as nearer.
fn way_to_best_foe(game: &Game, here: Vec3, ahead: Vec3, range: f32) -> Option<Vec3> {
    let cost = |way: &Vec3| way.length() + way.angle_between(ahead);
    (game.world.query::<(&WorldTransform, With<Enemy>)>())
        .map(|(_, (place, _))| place.position() - here)
        .filter(|way| way.length() < range)
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
