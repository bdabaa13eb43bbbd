//! A dog fetches a coin. Everything is made in code.

use dotglade::assets::{MemorySource, Mesh, ModelAsset};
use dotglade::collision::{Agent, Collider, Filter};
use dotglade::outdoors::{Grass, ParticlePreset, Particles, TimeOfDay};
use dotglade::prelude::*;
use dotglade::ui::UiStack;

#[derive(Component)]
#[component(runtime)]
struct Coin;

struct Purse(u32);

pub fn app() -> App {
    let title = || TitleMenu::new(|game| game.set_state(Fetching::default()));
    App::new().assets(MemorySource::new()).on_start(build).state(title).on_tick(collect)
}

fn build(game: &mut Game) {
    match ModelAsset::from_mesh(Mesh::capsule()) {
        Ok(model) => drop(game.assets.insert("dog", model)),
        Err(problem) => game.report(problem),
    }
    let world = &mut game.world;
    world.insert_resource(Purse(0));
    let dog =
        world.spawn((Model::new("dog"), Agent::default().with_speed(3.0), Outline::default()));
    world.spawn((Camera::default().with_resolution(90), CameraRig::following(dog)));
    world.spawn((Sun::default(), TimeOfDay::at(10.0)));
    let lawn = Transform::at(0.0, -0.5, 0.0).with_scale(Vec3::new(12.0, 1.0, 12.0));
    let green = Material::new(Color::hex(0x7fb84e)).with_bands(4);
    world.spawn((Shape::new(ShapeKind::Cube), green, Grass::default(), Collider::default(), lawn));
    let glitter = Particles::new(ParticlePreset::Glitter);
    let coin = world.spawn((Coin, Transform::at(4.0, 0.0, 2.0), glitter));
    let rise = TweenStep::new("Transform.position.y", 0.3, 0.5).with_ease(Ease::SineInOut);
    Tween::new(rise).with_yoyo(true).for_ever().start(world, coin, "bob");
}

fn collect(game: &mut Game) {
    let dog = game.first_with::<Agent>().and_then(|dog| game.position(dog));
    let mut commands = Commands::new();
    for (coin, (place, _)) in game.world.query::<(&WorldTransform, With<Coin>)>() {
        if dog.is_some_and(|dog| dog.distance(place.position()) < 1.0) {
            commands.despawn(coin);
            commands
                .run(|world| world.resource_mut::<Purse>().into_iter().for_each(|it| it.0 += 1));
        }
    }
    game.world.apply(&mut commands);
}

#[derive(Default)]
struct Fetching {
    label: Option<Entity>,
}

impl State for Fetching {
    fn enter(&mut self, game: &mut Game) {
        let bar = game.world.spawn((UiNode::new(80.0, 12.0).pinned(0.0, 0.0), UiStack::row()));
        let label = game.world.spawn((UiNode::default(), Text::new("")));
        game.world.set_parent(label, Some(bar)).unwrap();
        game.give_to_state(bar);
        self.label = Some(label);

        let above_the_coin = Vec3::new(4.0, 5.0, 2.0);
        let ground = game.collision.ray(above_the_coin, Vec3::NEG_Y, 9.0, Filter::SOLID).unwrap();
        game.world.query_mut::<&mut Agent>().for_each(|(_, dog)| dog.go_to(ground.position));
    }

    fn update(&mut self, game: &mut Game) {
        let coins = game.world.resource::<Purse>().map_or(0, |purse| purse.0);
        if let Some(label) = self.label.and_then(|label| game.world.get_mut::<Text>(label)) {
            label.text = format!("Coins: {coins}");
        }
        if game.input.pressed("pause") {
            game.push_state(PauseMenu::new());
        }
    }
}
