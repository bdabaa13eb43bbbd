//! The scenes, as near to Dotglade's as Bevy's own parts make them.

use std::f32::consts::FRAC_PI_2;

use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::PointLightShadowMap;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;

use crate::number;

const FOXES: usize = 1000;
const RED: Color = Color::srgb(0.9, 0.1, 0.1);

#[derive(Component)]
pub struct Spin;

/// Holds the angle at which it starts.
#[derive(Component)]
struct Orbit(f32);

#[derive(Resource)]
struct Crowd {
    graph: Handle<AnimationGraph>,
    run: AnimationNodeIndex,
    playing: usize,
}

pub fn add_systems(scene: &str, app: &mut App) {
    match scene {
        "cubes" => app.add_systems(Update, spin),
        "lights" => app.add_systems(Update, orbit),
        _ => app,
    };
}

pub fn spawn(scene: &str, world: &mut World, target: &Handle<Image>) {
    let eye = match scene {
        "empty" => one_cube(world),
        "cubes" => cubes(world),
        "lights" => lights(world),
        "crowd" => crowd(world),
        "ui" => return buttons(world, target),
        _ => panic!("the scenes are empty, cubes, lights, crowd, ui and hierarchy"),
    };
    world.spawn((
        Camera3d::default(),
        RenderTarget::from(target.clone()),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
        Projection::Perspective(PerspectiveProjection { far: 5000.0, ..default() }),
        Transform::from_translation(eye).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

pub fn is_ready(world: &World) -> bool {
    world.get_resource::<Crowd>().is_none_or(|crowd| crowd.playing == FOXES)
}

pub fn spin(mut spinners: Query<&mut Transform, With<Spin>>) {
    let turn = Quat::from_rotation_y(1.0 / 60.0);
    spinners.par_iter_mut().for_each(|mut place| place.rotation = turn * place.rotation);
}

fn orbit(time: Res<Time>, mut movers: Query<(&mut Transform, &Orbit)>) {
    for (mut place, Orbit(start)) in &mut movers {
        let angle = time.elapsed_secs() * 0.5 + start;
        place.translation = Vec3::new(10.0 * angle.cos(), 0.5, 10.0 * angle.sin());
    }
}

fn mesh(world: &mut World, shape: impl Into<Mesh>) -> Mesh3d {
    Mesh3d(world.resource_mut::<Assets<Mesh>>().add(shape.into()))
}

fn material(world: &mut World, color: Color) -> MeshMaterial3d<StandardMaterial> {
    MeshMaterial3d(world.resource_mut::<Assets<StandardMaterial>>().add(color))
}

fn add_sun(world: &mut World) {
    world.spawn((
        DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: false, ..default() },
        Transform::from_xyz(1.0, 2.0, 1.5).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

// Each of the scenes below returns the camera's place.

fn one_cube(world: &mut World) -> Vec3 {
    let cube = (mesh(world, Cuboid::default()), material(world, RED));
    world.spawn(cube);
    add_sun(world);
    Vec3::new(2.0, 2.0, 3.0)
}

fn cubes(world: &mut World) -> Vec3 {
    let (columns, rows, spins) = (number("nx", 100), number("nz", 100), number("spin", 1) == 1);
    let cube = mesh(world, Cuboid::default());
    let materials: [_; 8] =
        std::array::from_fn(|k| material(world, Color::hsl(k as f32 * 45.0, 0.8, 0.5)));
    let centred = |at: usize, count: usize| 2.0 * at as f32 - (count - 1) as f32;
    for z in 0..rows {
        for x in 0..columns {
            let place = Transform::from_xyz(centred(x, columns), 0.0, centred(z, rows));
            let mut entity = world.spawn((cube.clone(), materials[(x + z) % 8].clone(), place));
            if spins {
                entity.insert(Spin);
            }
        }
    }
    add_sun(world);
    Vec3::new(0.0, 0.8, 0.6) * number("d", 3 * rows) as f32
}

fn lights(world: &mut World) -> Vec3 {
    world.insert_resource(PointLightShadowMap { size: 256 });
    let grey = material(world, Color::srgb(0.8, 0.8, 0.8));
    let floor = (mesh(world, Plane3d::default().mesh().size(40.0, 40.0)), grey.clone());
    let pillar = (mesh(world, Cuboid::new(0.5, 2.0, 0.5)), grey);
    let mover = (mesh(world, Cuboid::default()), material(world, RED));
    world.spawn(floor);
    for k in 0..400 {
        let [x, z] = [k % 20, k / 20].map(|at| (at * 2 - 19) as f32);
        world.spawn((pillar.clone(), Transform::from_xyz(x, 1.0, z)));
    }
    for k in 0..4 {
        world.spawn((mover.clone(), Orbit(k as f32 * FRAC_PI_2)));
    }
    let side = number("side", 8);
    for k in 0..side * side {
        let [x, z] = [k % side, k / side].map(|at| (at as f32 + 0.5) * 40.0 / side as f32 - 20.0);
        let lamp = PointLight {
            range: 6.4,
            intensity: 300_000.0,
            color: Color::hsl((k * 47 % 360) as f32, 0.7, 0.7),
            shadow_maps_enabled: true,
            ..default()
        };
        world.spawn((lamp, Transform::from_xyz(x, 3.0, z)));
    }
    Vec3::new(0.0, 44.0, 33.0)
}

fn crowd(world: &mut World) -> Vec3 {
    let server = world.resource::<AssetServer>().clone();
    let clip = server.load(GltfAssetLabel::Animation(2).from_asset("Fox.glb"));
    let (graph, run) = AnimationGraph::from_clip(clip);
    let graph = world.resource_mut::<Assets<AnimationGraph>>().add(graph);
    world.insert_resource(Crowd { graph, run, playing: 0 });
    world.add_observer(start_running);
    let fox = WorldAssetRoot(server.load(GltfAssetLabel::Scene(0).from_asset("Fox.glb")));
    for k in 0..FOXES {
        let (x, z) = (((k % 40) as f32 - 19.5) * 1.5, ((k / 40) as f32 - 12.0) * 2.0);
        world.spawn((fox.clone(), Transform::from_xyz(x, 0.0, z).with_scale(Vec3::splat(0.01))));
    }
    add_sun(world);
    Vec3::new(0.0, 56.0, 42.0)
}

fn start_running(
    ready: On<WorldInstanceReady>,
    mut crowd: ResMut<Crowd>,
    mut commands: Commands,
    children: Query<&Children>,
    mut players: Query<&mut AnimationPlayer>,
) {
    for child in children.iter_descendants(ready.entity) {
        if let Ok(mut player) = players.get_mut(child) {
            player.play(crowd.run).repeat().seek_to(crowd.playing as f32 * 0.013 % 1.0);
            commands.entity(child).insert(AnimationGraphHandle(crowd.graph.clone()));
            crowd.playing += 1;
        }
    }
}

/// Five panels of ten rows of a hundred.
fn buttons(world: &mut World, target: &Handle<Image>) {
    let camera = world.spawn((Camera2d, RenderTarget::from(target.clone()), Msaa::Off)).id();
    let column = Node { flex_direction: FlexDirection::Column, ..default() };
    let screen = Node { width: percent(100), height: percent(100), ..column.clone() };
    let root = world.spawn((screen, UiTargetCamera(camera))).id();
    for panel_number in 0..5 {
        let panel = world.spawn((column.clone(), ChildOf(root))).id();
        for row_number in panel_number * 10..panel_number * 10 + 10 {
            let row = world.spawn((Node::default(), ChildOf(panel))).id();
            (0..100).for_each(|k| add_button(world, row, row_number * 100 + k));
        }
    }
}

fn add_button(world: &mut World, row: Entity, number: usize) {
    let node = Node {
        width: px(6),
        height: px(7),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let color = BackgroundColor(Color::hsl((number * 7 % 360) as f32, 0.6, 0.3));
    let button = world.spawn((Button, ChildOf(row), color, node)).id();
    let font = TextFont { font_size: FontSize::Px(5.0), ..default() };
    world.spawn((Text(format!("{:02}", number % 100)), font, ChildOf(button)));
}
