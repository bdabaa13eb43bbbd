//! The braziers that the keeper lights, and the gates that they open.

use dotglade::collision::Collider;
use dotglade::prelude::*;
use dotglade::sound::SoundEmitter;

use crate::dialogue::{self, Line};
use crate::enemies::Enemy;
use crate::{effects, health, keeper};

/// Is lit when the keeper comes near.
#[derive(Component, Clone, Default)]
pub struct Brazier {
    /// Whether it burns.
    pub is_lit: bool,
    /// How near the keeper must come.
    pub reach: f32,
    /// It does not catch while an enemy is this near.
    pub clearing: f32,
    /// How much it heals the keeper when it catches.
    pub heals: f32,
    /// What shows while it burns.
    pub fire: Option<Entity>,
    /// What shows while it can be lit.
    pub beacon: Option<Entity>,
    /// What is said when it catches.
    pub lines: Vec<Line>,
    /// Whether an enemy is within `clearing`.
    #[field(skip)]
    pub is_guarded: bool,
}

/// Sinks into the ground once its braziers burn.
#[derive(Component, Clone, Default)]
pub struct Gate {
    /// The braziers that open it.
    pub braziers: Vec<Entity>,
    /// How far it sinks.
    pub depth: f32,
}

pub(crate) fn kindle(game: &mut Game, me: Entity, brazier: &mut Brazier) -> Option<()> {
    let here = game.position(me)?;
    brazier.is_guarded = (game.world.query::<(&WorldTransform, With<Enemy>)>())
        .any(|(_, (place, _))| place.position().distance(here) < brazier.clearing);
    let can_catch = !brazier.is_lit && !brazier.is_guarded;
    game.set_hidden(brazier.beacon?, !can_catch);

    let (keeper, there) = keeper::living(game)?;
    if !can_catch || here.distance(there) > brazier.reach {
        return None;
    }
    if game.world.get::<Animator>(keeper)?.fired("kindle") {
        brazier.is_lit = true;
        game.set_hidden(brazier.fire?, false);
        game.world.insert(me, SoundEmitter::new("Crackle"));
        health::heal(game, keeper, brazier.heals);
        effects::show(game, "prefabs/effects/kindle.json", here);
        effects::shake(game, 2.0);
        dialogue::say(game, std::mem::take(&mut brazier.lines));
    } else if keeper::is_free(game, keeper) {
        game.world.get_mut::<Animator>(keeper)?.restart("kindle", 0.05);
        game.face(keeper, here - there);
    }
    Some(())
}

pub(crate) fn put_out(game: &mut Game, me: Entity, brazier: &mut Brazier) -> Option<()> {
    brazier.is_lit = false;
    game.world.remove::<SoundEmitter>(me);
    game.set_hidden(brazier.fire?, true);
    Some(())
}

pub(crate) fn open_gate(game: &mut Game, me: Entity, gate: &mut Gate) -> Option<()> {
    let burns = |&it: &Entity| game.world.get::<Brazier>(it).is_some_and(|it| it.is_lit);
    if game.world.get::<Collider>(me)?.enabled && gate.braziers.iter().all(burns) {
        game.world.get_mut::<Collider>(me)?.enabled = false;
        let sink = TweenStep::new("Transform.position.y", -gate.depth, 1.2).with_ease(Ease::QuadIn);
        Tween::new(sink).start(&mut game.world, me, "open");
        game.sound.post_event_at("Gate", me);
    }
    Some(())
}
