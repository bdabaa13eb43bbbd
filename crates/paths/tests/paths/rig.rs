//! A world of boxes that is stepped as a game's is.

use dotglade_assets::{Assets, MemorySource};
use dotglade_collision::{Collider, ColliderShape, Collision};
use dotglade_ecs::{Entity, World};
use dotglade_paths::{Agent, AgentState, Paths, Way};
use dotglade_sim::{Scenes, Stepper, Transform, engine_registry};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};

pub const TICK: f32 = 1.0 / 60.0;

pub struct Rig {
    pub world: World,
    pub assets: Assets,
    pub collision: Collision,
    pub paths: Paths,
    scenes: Scenes,
    files: MemorySource,
    stepper: Stepper,
    walls: Vec<(Transform, Vec2)>,
}

pub fn at(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}

impl Rig {
    pub fn new() -> Self {
        let mut registry = engine_registry();
        dotglade_outdoors::register(&mut registry);
        dotglade_collision::register(&mut registry);
        dotglade_paths::register(&mut registry);
        let files = MemorySource::new();
        Self {
            world: World::new(),
            assets: Assets::new(files.clone()),
            collision: Collision::default(),
            paths: Paths::default(),
            scenes: Scenes::new(registry),
            files,
            stepper: Stepper::default(),
            walls: Vec::new(),
        }
    }

    pub fn with_floor(side: f32) -> Self {
        let mut rig = Self::new();
        rig.block(Transform::at(0.0, -0.5, 0.0), vec3(side, 1.0, side));
        rig
    }

    /// Nine rooms of 16 by 16 around the origin, with doorways 3 wide and nine pillars in each.
    pub fn with_rooms() -> Self {
        let mut rig = Self::with_floor(48.0);
        for middle in [-16.0, 0.0, 16.0] {
            for (line, side) in [(-8.0, -4.75), (-8.0, 4.75), (8.0, -4.75), (8.0, 4.75)] {
                rig.wall(at(line, middle + side), 0.5, 6.5);
                rig.wall(at(middle + side, line), 6.5, 0.5);
            }
        }
        let places = [-20.3, -16.0, -11.7, -4.3, 0.0, 4.3, 11.7, 16.0, 20.3];
        for x in places {
            for z in places {
                rig.wall(at(x, z), 0.8, 0.8);
            }
        }
        rig
    }

    pub fn of_scene(text: &str) -> Self {
        let mut rig = Self::new();
        rig.files.insert("scene.json", text.to_owned());
        let path = "scene.json".into();
        if let Err(problems) = rig.scenes.load(&mut rig.world, &mut rig.assets, &path, &mut |_| {})
        {
            panic!("{problems}");
        }
        rig
    }

    pub fn saved(&self) -> String {
        self.scenes.write(&self.world, &"scene.json".into()).unwrap()
    }

    pub fn block(&mut self, place: Transform, size: Vec3) -> Entity {
        self.world.spawn((place, Collider::new(ColliderShape::Box, size)))
    }

    pub fn wall(&mut self, middle: Vec3, x: f32, z: f32) -> Entity {
        self.turned_wall(middle, x, z, 0.0)
    }

    pub fn turned_wall(&mut self, middle: Vec3, x: f32, z: f32, angle: f32) -> Entity {
        let place =
            Transform::at(middle.x, 1.5, middle.z).with_rotation(Quat::from_rotation_y(angle));
        self.walls.push((place, Vec2::new(x, z) / 2.0));
        self.block(place, vec3(x, 3.0, z))
    }

    /// The distance to the nearest wall, by geometry alone.
    pub fn clearance(&self, point: Vec3) -> f32 {
        let distance = |(place, half): &(Transform, Vec2)| {
            let local = (place.rotation.inverse() * (point - place.position)).xz();
            (local.abs() - *half).max(Vec2::ZERO).length()
        };
        self.walls.iter().map(distance).fold(f32::MAX, f32::min)
    }

    pub fn spawn(&mut self, position: Vec3, agent: Agent) -> Entity {
        self.world.spawn((Transform::IDENTITY.with_position(position), agent))
    }

    pub fn send(&mut self, from: Vec3, to: Vec3) -> Entity {
        let entity = self.spawn(from, Agent::default());
        self.agent(entity).go_to(to);
        entity
    }

    /// Spawns chasers all over the rooms.
    pub fn spawn_chasers(&mut self, count: usize, target: Entity) -> Vec<Entity> {
        let mut random = fastrand::Rng::with_seed(7);
        let mut chasers = Vec::new();
        while chasers.len() < count {
            let place = at(random.f32() * 46.0 - 23.0, random.f32() * 46.0 - 23.0);
            if self.clearance(place) > 0.7 {
                let mut agent = Agent::default().with_speed(2.5 + random.f32());
                agent.chase(target);
                chasers.push(self.spawn(place, agent));
            }
        }
        chasers
    }

    /// Keeps an agent going round the outer rooms.
    pub fn patrol(&mut self, entity: Entity) {
        if self.state(entity) != AgentState::Moving {
            let here = self.position(entity).signum();
            self.agent(entity).go_to(at(-here.z, here.x) * 18.0);
        }
    }

    pub fn agent(&mut self, entity: Entity) -> &mut Agent {
        self.world.get_mut(entity).unwrap()
    }

    pub fn state(&self, entity: Entity) -> AgentState {
        self.world.get::<Agent>(entity).unwrap().state()
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.world.get::<Transform>(entity).unwrap().position
    }

    pub fn place(&mut self, entity: Entity) -> &mut Vec3 {
        &mut self.world.get_mut::<Transform>(entity).unwrap().position
    }

    pub fn tick_paths(&mut self) {
        self.paths.tick(&mut self.world, &mut self.assets, &mut self.collision, TICK);
    }

    pub fn step(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.stepper.begin_tick(&mut self.world);
            self.tick_paths();
            self.collision.tick(&mut self.world, &mut self.assets, TICK);
            self.stepper.end_tick(&mut self.world);
        }
    }

    /// Steps until an agent stops, and gives every place that it was at.
    pub fn follow(&mut self, entity: Entity) -> Vec<Vec3> {
        let mut track = vec![self.position(entity)];
        loop {
            self.step(1);
            track.push(self.position(entity));
            if self.state(entity) != AgentState::Moving {
                return track;
            }
            assert!(track.len() < 3000, "it is still moving at {}", self.position(entity));
        }
    }

    pub fn find(&mut self, agent: &Agent, from: Vec3, to: Vec3) -> Way {
        self.collision.sync(&mut self.world, &mut self.assets);
        self.paths.find(&mut self.collision, agent, from, to).expect("the start is on the ground")
    }

    pub fn reaches(&mut self, agent: &Agent, from: Vec3, to: Vec3) -> bool {
        self.find(agent, from, to).is_complete
    }

    /// Whether no transform or agent is written in some ticks.
    pub fn is_at_rest(&mut self) -> bool {
        let since = self.world.checkpoint();
        self.step(60);
        self.world.column::<Transform>().touched_since(since).count() == 0
            && self.world.column::<Agent>().touched_since(since).count() == 0
    }
}

pub fn length(track: &[Vec3]) -> f32 {
    track.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum()
}
