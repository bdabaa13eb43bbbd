//! The benchmark scenes in Bevy, with no window, on Linux: `peer SCENE [KEY=VALUE]...`.
//!
//! It prints one line, `RESULT` and then `KEY=VALUE` for each figure, in milliseconds.

mod clocks;
mod frames;
mod hierarchy;
mod scenes;

use std::time::{Duration, Instant};

use bevy::app::TaskPoolPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

fn main() {
    let start = Instant::now();
    let scene = std::env::args().nth(1).expect("name a scene");
    if scene == "hierarchy" {
        return hierarchy::measure();
    }
    let mut app = headless_app();
    scenes::add_systems(&scene, &mut app);
    app.finish();
    app.cleanup();
    let target = frames::add_target(app.world_mut());
    scenes::spawn(&scene, app.world_mut(), &target);
    match number("first", 0) {
        0 => frames::measure(&mut app),
        _ => frames::time_first(&mut app, &target, start),
    }
    // Dropping a million entities is slow, and is no part of what is measured.
    std::process::exit(0);
}

fn argument(key: &str) -> Option<String> {
    std::env::args().find_map(|word| word.strip_prefix(key)?.strip_prefix('=').map(String::from))
}

fn number(key: &str, default: usize) -> usize {
    argument(key).map_or(default, |value| value.parse().expect("a whole number"))
}

fn task_pools() -> TaskPoolPlugin {
    let mut pools = TaskPoolPlugin::default();
    pools.task_pool_options.compute.min_threads = number("ct", 1);
    pools
}

fn headless_app() -> App {
    let plugins = DefaultPlugins
        .set(task_pools())
        .set(AssetPlugin { file_path: argument("assets").unwrap_or_default(), ..default() })
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)));
    register_gltf_types(&mut app);
    app
}

/// Without the feature `reflect_auto_register`, spawning a glTF scene needs these.
fn register_gltf_types(app: &mut App) {
    use bevy::animation::*;
    use bevy::camera::primitives::*;
    use bevy::camera::visibility::*;
    use bevy::gltf::*;
    use bevy::mesh::skinning::*;
    use bevy::transform::components::TransformTreeChanged;

    macro_rules! register {
        ($($kind:ty)*) => { $(app.register_type::<$kind>();)* };
    }
    register! {
        Transform GlobalTransform TransformTreeChanged Name ChildOf Children
        Visibility InheritedVisibility ViewVisibility VisibilityClass NoFrustumCulling
        Mesh3d Aabb SkinnedMesh DynamicSkinnedMeshBounds AnimationPlayer AnimationTargetId AnimatedBy
        GltfExtras GltfSceneExtras GltfSceneName GltfMeshExtras GltfMeshName
        GltfMaterialExtras GltfMaterialName
    }
}
