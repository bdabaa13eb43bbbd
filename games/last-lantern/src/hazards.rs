//! What harms the keeper: a swipe, a bolt, a brute's horns, the Snuffer's bell.

use dotglade::collision::Filter;
use dotglade::prelude::*;

use crate::{effects, health, keeper};

/// Harms the keeper within a circle, for a while.
#[derive(Component, Clone, Default)]
pub struct Hazard {
    /// What it takes.
    pub damage: f32,
    /// The circle's radius. Only the keeper's middle counts, so a near miss is a miss.
    pub radius: f32,
    /// How far it throws the keeper.
    pub push: f32,
    /// For how many more seconds it harms.
    pub seconds: f32,
    /// Whether it bursts on the keeper or on a wall.
    pub bursts: bool,
    /// By how many texels it shakes the picture when it appears.
    pub shake: f32,
}

pub(crate) fn threaten(game: &mut Game, me: Entity, hazard: &mut Hazard) -> Option<()> {
    if hazard.shake > 0.0 {
        effects::shake(game, std::mem::take(&mut hazard.shake));
    }
    hazard.seconds -= game.time().delta();
    let (here, (keeper, there)) = (game.position(me)?, keeper::living(game)?);
    let way = (there - here).with_y(0.0);
    let has_hit = hazard.seconds > 0.0
        && way.length() < hazard.radius
        && health::harm(game, keeper, hazard.damage, way.normalize_or_zero() * hazard.push)
            .is_some();
    if has_hit {
        hazard.seconds = 0.0;
    }
    let walls = Filter::ignoring(&["character"]);
    if hazard.bursts
        && (has_hit || game.collision.ray(here, game.facing(me)?, 0.2, walls).is_some())
    {
        effects::show(game, "prefabs/effects/burst.json", here);
        game.world.despawn(me);
    }
    Some(())
}
