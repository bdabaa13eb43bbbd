//! What gives a blow its weight: flashes, shakes, numbers and sparks.

use dotglade::collision::Agent;
use dotglade::components::Shake;
use dotglade::prelude::*;

pub const WHITE: Color = Color::hex(0xfff8e7);
pub const EMBER: Color = Color::hex(0xf2803a);
pub const LEAF: Color = Color::hex(0x6f9a4e);
pub const ORCHID: Color = Color::hex(0xc582e0);

/// Despawns the instance of the prefab that it is in, after a while.
#[derive(Component, Clone, Default)]
pub struct Fleeting {
    /// How long is left.
    pub seconds: f32,
}

pub fn expire(game: &mut Game, me: Entity, fleeting: &mut Fleeting) {
    fleeting.seconds -= game.time().delta();
    if fleeting.seconds <= 0.0 {
        game.world.despawn(game.world.parent(me).unwrap_or(me));
    }
}

/// Upright at a point, with its +Z along `way`.
pub fn placed(point: Vec3, way: Vec3) -> Transform {
    Transform::IDENTITY
        .with_position(point)
        .with_rotation(Quat::from_rotation_y(way.x.atan2(way.z)))
}

pub fn show(game: &mut Game, prefab: &str, point: Vec3) {
    game.spawn_prefab(prefab, Transform::IDENTITY.with_position(point));
}

/// Lets a number or a word rise from a creature's head.
pub fn float(game: &mut Game, creature: Entity, words: String, color: Color) -> Option<()> {
    let head = game.position(creature)? + Vec3::Y * game.world.get::<Agent>(creature)?.height;
    let root = game.spawn_prefab("ui/damage.json", Transform::IDENTITY.with_position(head))?;
    let text = game.world.get_mut::<Text>(game.find_in(root, "number")?)?;
    (text.text, text.color) = (words, color);
    Some(())
}

pub fn flash(game: &mut Game, creature: Entity) {
    let fade = TweenStep::new("Material.params.flash", 0.0, 0.06).with_from(1.0);
    Tween::new(fade).start(&mut game.world, creature, "flash");
}

pub fn shake(game: &mut Game, texels: f32) {
    if let Some(camera) = game.first_with::<Camera>() {
        game.world.insert(camera, Shake::new(texels, 0.1 + texels * 0.05));
    }
}
