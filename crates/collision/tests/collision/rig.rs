//! A world that is stepped as a game's is.

use dotglade_assets::{Assets, MemorySource};
pub use dotglade_collision::*;
pub use dotglade_ecs::{Entity, World};
use dotglade_outdoors::Outdoors;
use dotglade_sim::{Scenes, Stepper, engine_registry};
pub use dotglade_sim::{Shape, ShapeKind, Transform, Velocity};
pub use glam::{Quat, Vec2, Vec3, vec3};

pub const TICK: f32 = 1.0 / 60.0;

pub struct Rig {
    pub world: World,
    pub assets: Assets,
    pub collision: Collision,
    outdoors: Outdoors,
    scenes: Scenes,
    files: MemorySource,
    stepper: Stepper,
}

impl Rig {
    pub fn new() -> Self {
        let mut registry = engine_registry();
        dotglade_outdoors::register(&mut registry);
        register(&mut registry);
        let files = MemorySource::new();
        Self {
            world: World::new(),
            assets: Assets::new(files.clone()),
            collision: Collision::default(),
            outdoors: Outdoors::default(),
            scenes: Scenes::new(registry),
            files,
            stepper: Stepper::default(),
        }
    }

    /// With a wide slab whose top is at height 0.
    pub fn with_floor() -> Self {
        let mut rig = Self::new();
        rig.block(vec3(0.0, -0.5, 0.0), vec3(100.0, 1.0, 100.0));
        rig
    }

    pub fn of_scene(text: &str) -> Self {
        let mut rig = Self::new();
        rig.files.insert("scene.json", text);
        let path = "scene.json".into();
        if let Err(problems) = rig.scenes.load(&mut rig.world, &mut rig.assets, &path, &mut |_| {})
        {
            panic!("{problems}");
        }
        rig.sync();
        rig
    }

    pub fn saved(&self) -> String {
        self.scenes.write(&self.world, &"scene.json".into()).unwrap()
    }

    pub fn find(&self, id: &str) -> Entity {
        self.scenes.find(&self.world, id).unwrap()
    }

    pub fn block(&mut self, center: Vec3, size: Vec3) -> Entity {
        self.world.spawn((at(center).with_scale(size), Shape::default(), Collider::default()))
    }

    /// A block that is a mesh of triangles, and so has no inside.
    pub fn mesh_block(&mut self, center: Vec3, size: Vec3) -> Entity {
        let cube = dotglade_assets::ModelAsset::from_mesh(dotglade_assets::Mesh::cube()).unwrap();
        self.assets.insert("cube", cube);
        let model = dotglade_sim::Model::new("cube");
        self.world.spawn((at(center).with_scale(size), model, Collider::default()))
    }

    pub fn walker(&mut self, feet: Vec3, velocity: Vec3) -> Entity {
        self.world.spawn((at(feet), Character::default().with_velocity(velocity)))
    }

    pub fn ball(&mut self, center: Vec3, body: Body) -> Entity {
        self.world.spawn((at(center), Shape::new(ShapeKind::Sphere), Collider::default(), body))
    }

    pub fn sync(&mut self) {
        self.outdoors.dress(&mut self.world, &mut self.assets);
        self.collision.sync(&mut self.world, &mut self.assets);
    }

    pub fn step(&mut self, ticks: u32) {
        let Self { world, assets, collision, outdoors, stepper, .. } = self;
        for _ in 0..ticks {
            stepper.begin_tick(world);
            stepper.apply_velocity(world);
            outdoors.tick(world, assets);
            collision.tick(world, assets, TICK);
            stepper.end_tick(world);
        }
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.world.get::<Transform>(entity).unwrap().position
    }

    pub fn put(&mut self, entity: Entity, position: Vec3) {
        self.edit::<Transform>(entity).position = position;
    }

    pub fn read<T: dotglade_ecs::Component>(&self, entity: Entity) -> &T {
        self.world.get(entity).unwrap()
    }

    pub fn edit<T: dotglade_ecs::Component>(&mut self, entity: Entity) -> &mut T {
        self.world.get_mut(entity).unwrap()
    }

    pub fn height_at(&self, x: f32, z: f32) -> Option<f32> {
        let hit = self.collision.ray(vec3(x, 20.0, z), Vec3::NEG_Y, f32::INFINITY, Filter::SOLID);
        hit.map(|hit| hit.position.y)
    }

    pub fn complaints(&mut self) -> Vec<String> {
        self.collision.take_complaints().into_iter().map(|complaint| complaint.cause).collect()
    }
}

pub fn at(position: Vec3) -> Transform {
    Transform::IDENTITY.with_position(position)
}

pub fn between(random: &mut fastrand::Rng, least: f32, most: f32) -> f32 {
    least + random.f32() * (most - least)
}

pub fn within(random: &mut fastrand::Rng, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| between(random, -reach, reach)))
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

#[track_caller]
pub fn assert_at(found: Vec3, wanted: Vec3, tolerance: f32) {
    assert!(found.distance(wanted) <= tolerance, "{found} is not within {tolerance} of {wanted}");
}
