//! Sets each number of each component to the ends of what a file can say.

use dotglade::Screenshots;
use dotglade::prelude::*;
use dotglade::view::Backend;
use serde_json::{Value, json};

use crate::{samples, survival};

/// The entity of `stage` on which a component has an effect.
fn host_of(component: &str) -> usize {
    match component {
        "Camera" | "CameraPath" | "CameraRig" | "Fog" | "Shake" => 0,
        "Sun" | "Clouds" | "LightShafts" | "TimeOfDay" | "Wind" => 1,
        "Animator" | "Agent" | "Character" | "Player" | "SeeThrough" | "Walker" => 2,
        "UiNode" | "UiStack" | "UiFollow" | "Canvas" | "Skin" | "Sprite" | "FlipBook" | "Text"
        | "Slider" | "Choice" | "ScrollList" | "TextField" => 3,
        "Terrain" | "Grass" => 4,
        "Tree" | "Leaves" => 5,
        _ => 6,
    }
}

fn stage() -> Value {
    json!({"entities": [
        {"Transform": {"position": [9, 8, 9], "rotation": [-30, 45, 0]}, "Camera": {"resolution": 48}},
        {"Transform": {"rotation": [-50, 20, 0]}, "Sun": {}},
        {"id": "hero", "Model": {"path": "gnome.glb"}, "Animator": {}},
        {"UiNode": {}, "Sprite": {}, "Text": {"text": "Two words"},
            "children": [{"UiNode": {"size": [4, 4]}, "Sprite": {}}]},
        {"Terrain": {"heights": ["001", "011"]}, "Grass": {}, "Collider": {}},
        {"Transform": {"position": [2, 0, 0]}, "Tree": {"kind": "bush"}},
        {"Transform": {"position": [0, 1, 1]}, "Shape": {}, "Collider": {}},
    ]})
}

/// Values for a field with this schema: its stated bounds, and the ends of its type within them.
fn extremes(field: &Value) -> Vec<Value> {
    if let Some(spellings) = field["anyOf"].as_array() {
        return extremes(&spellings[0]);
    }
    let within = |numbers: &[f64]| {
        let [least, most] = ["minimum", "maximum"].map(|bound| field[bound].as_f64());
        let clamp = |&it: &f64| it.max(least.unwrap_or(it)).min(most.unwrap_or(f64::MAX));
        let mut numbers: Vec<_> = numbers.iter().map(clamp).collect();
        numbers.dedup();
        numbers.into_iter().map(Value::from).collect()
    };
    match field["type"].as_str() {
        Some("number") => within(&[-3e38, 0.0, 1e-30, 1e6, 3e38]),
        Some("integer") => within(&[-2e9, 0.0, 1e6, 4294967295.0]),
        Some("array") => {
            let length = field["minItems"].as_u64().unwrap_or(2) as usize;
            extremes(&field["items"]).into_iter().map(|part| json!(vec![part; length])).collect()
        }
        _ => Vec::new(),
    }
}

fn play_each(mut look: impl FnMut(&mut Game)) {
    let (schema, assets) = (samples::schema(), samples::assets());
    assets.insert("gnome.glb", include_bytes!("../../crates/starter/assets/gnome.glb"));
    let (mut faults, mut played) = (Vec::new(), 0);
    for component in samples::components(&schema) {
        for (name, field) in schema["definitions"][component]["properties"].as_object().unwrap() {
            for value in extremes(field) {
                let case = format!("{component}.{name} = {value}");
                let mut scene = stage();
                scene["entities"][host_of(component)][component][name] = value;
                assets.insert("main.json", scene.to_string());
                faults.extend(survival::fault_of(&case, || {
                    let app = App::new().assets(assets.clone()).window_size(64, 48);
                    let Ok(mut game) = app.scene("main.json").start() else { return };
                    game.input.set_axis2("move", Vec2::ONE);
                    let agents = game.world.query_mut::<&mut dotglade::collision::Agent>();
                    agents.for_each(|(_, agent)| agent.go_to(Vec3::X));
                    game.step(4);
                    game.pick(Vec2::new(32.0, 24.0));
                    look(&mut game);
                    played += 1;
                }));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(played > 500, "{played} were played");
}

#[test]
fn no_number_in_a_scene_panics_or_exhausts_memory() {
    play_each(|_| {});
}

#[test]
#[ignore = "it takes minutes"]
fn no_number_in_a_scene_fails_the_graphics_device() {
    let mut screenshots = Screenshots::new(Backend::Best).unwrap();
    play_each(|game| {
        if let Err(error) = screenshots.window(game) {
            screenshots = Screenshots::new(Backend::Best).unwrap();
            panic!("{error}");
        }
    });
}
