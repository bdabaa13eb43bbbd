//! A world that is stepped as a game's is.

use dotglade_assets::{Assets, MemorySource};
use dotglade_ecs::World;
use dotglade_outdoors::{Outdoors, ParticleSprite, ParticleSprites};
use dotglade_sim::{Scenes, Stepper, engine_registry};

pub struct Rig {
    pub world: World,
    pub assets: Assets,
    pub outdoors: Outdoors,
    scenes: Scenes,
    files: MemorySource,
    stepper: Stepper,
}

impl Rig {
    pub fn new() -> Self {
        let mut registry = engine_registry();
        dotglade_outdoors::register(&mut registry);
        let files = MemorySource::new();
        Self {
            world: World::new(),
            assets: Assets::new(files.clone()),
            outdoors: Outdoors::default(),
            scenes: Scenes::new(registry),
            files,
            stepper: Stepper::default(),
        }
    }

    /// With a scene loaded, and its first frame made.
    pub fn of_scene(text: impl Into<Vec<u8>>) -> Self {
        let mut rig = Self::new();
        rig.files.insert("scene.json", text);
        let path = "scene.json".into();
        if let Err(problems) = rig.scenes.load(&mut rig.world, &mut rig.assets, &path, &mut |_| {})
        {
            panic!("{problems}");
        }
        rig.frame(0.0);
        rig
    }

    pub fn of_entity(components: &str) -> Self {
        Self::of_scene(format!(r#"{{"entities": [{{{components}}}]}}"#))
    }

    pub fn saved(&self) -> String {
        self.scenes.write(&self.world, &"scene.json".into()).unwrap()
    }

    pub fn frame(&mut self, seconds: f64) {
        self.frame_with(seconds, |_| {});
    }

    pub fn frame_with(&mut self, seconds: f64, mut each_tick: impl FnMut(&mut World)) {
        let Self { world, assets, outdoors, stepper, .. } = self;
        for _ in 0..stepper.begin_frame(world, seconds) {
            stepper.begin_tick(world);
            each_tick(world);
            stepper.apply_velocity(world);
            outdoors.tick(world, assets);
            stepper.end_tick(world);
        }
        stepper.begin_drawing(world);
        outdoors.dress(world, assets);
        stepper.end_frame(world);
        outdoors.show(world);
    }

    pub fn sprites(&self) -> Vec<ParticleSprite> {
        self.world.resource::<ParticleSprites>().map_or(Vec::new(), |sprites| sprites.0.clone())
    }

    pub fn complaints(&mut self) -> Vec<String> {
        self.outdoors.take_complaints().into_iter().map(|complaint| complaint.cause).collect()
    }
}
