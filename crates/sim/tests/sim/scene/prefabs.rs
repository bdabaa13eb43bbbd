use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dotglade_assets::{AssetPath, Assets, Color, MemorySource, Source};
use dotglade_sim::{LookAt, Model, PointLight, Sun};

use super::{Game, Guard, Weapon, scene};

pub const TORCH: (&str, &str) = (
    "props/torch.json",
    r##"{"id": "stick", "Model": {"path": "stick.glb"}, "Guard": {"weapon": {"damage": 7}}, "children": [
        {"id": "flame", "PointLight": {"range": 6, "color": "#ff0000"}, "LookAt": {"target": "stick"}}]},
        {"Shape": {}}"##,
);
pub const WALL: (&str, &str) = (
    "props/wall.json",
    r#"{"id": "left", "prefab": "torch.json", "overrides": {"flame": {"PointLight": {"intensity": 2}}}},
       {"prefab": "torch.json"}"#,
);

#[test]
fn each_instance_has_its_own_entities_and_references() {
    let level = r#"{"id": "a", "children": [{"id": "own"}], "prefab": "props/torch.json"},
        {"id": "b", "prefab": "props\torch.json"}, {"id": "stick", "LookAt": {"target": "b/flame"}}"#;
    let game = Game::playing(&[("a.json", level), TORCH]);
    assert_eq!(game.child_ids("a"), ["stick", "", "own"]);
    for (from, to) in [("a/flame", "a/stick"), ("b/flame", "b/stick"), ("stick", "b/flame")] {
        assert_eq!(game.get::<LookAt>(from).target, Some(game.entity(to)));
    }
    assert_eq!(game.get::<Model>("b/stick").path.as_str(), "props/stick.glb");
    assert_eq!(game.scenes.find(&game.world, "flame"), None);
}

#[test]
fn overrides_merge_add_and_remove_in_the_terms_of_their_own_file() {
    let level = r#"{"id": "stick"}, {"id": "w",
        "overrides": {
            "left/flame": {"PointLight": {"range": 4}, "Sun": {}, "LookAt": {"target": "stick"}},
            "left/stick": {"Model": null, "Guard": {"weapon": {"model": "axe.glb"}}}},
        "prefab": "props/wall.json"}"#;
    let game = Game::playing(&[("a.json", level), WALL, TORCH]);
    let light = game.get::<PointLight>("w/left/flame");
    assert_eq!((light.range, light.intensity, light.color), (4.0, 2.0, Color::hex(0xff0000)));
    assert_eq!(game.get::<Sun>("w/left/flame"), &Sun::default());
    assert_eq!(game.get::<LookAt>("w/left/flame").target, Some(game.entity("stick")));
    assert!(game.world.get::<Model>(game.entity("w/left/stick")).is_none());
    let weapon = Weapon { damage: 7.0, model: "axe.glb".into(), parts: Vec::new() };
    assert_eq!(game.get::<Guard>("w/left/stick").weapon, weapon);

    let locate = |id, component| {
        let (file, line) =
            game.scenes.locate(&game.world, &game.assets, game.entity(id), component)?;
        Some(format!("{file}:{line}"))
    };
    assert_eq!(locate("w/left/flame", "PointLight").unwrap(), "a.json:3");
    assert_eq!(locate("w/left/flame", "Transform").unwrap(), "props/torch.json:2");
    assert_eq!(locate("w/left", "Transform").unwrap(), "props/wall.json:1");
}

#[test]
fn faults_are_placed_in_the_file_that_has_them_and_said_once() {
    let level = r#"{"prefab": "bad.json"}, {"prefab": "bad.json"}, {"prefab": "b.json"},
        {"prefab": "props/torch.json", "overrides": {"flam": {}, "stick": {"children": []}, "Stick": {}}}"#;
    let (b, c) = (("b.json", r#"{"prefab": "c.json"}"#), ("c.json", r#"{"prefab": "a.json"}"#));
    let mut game = Game::with(&[("a.json", level), ("bad.json", "\n{\"Sum\": {}}"), b, c, TORCH]);
    let wanted = r#"a.json:2: an override holds only components, not "children"
a.json:2: overrides: in props/torch.json, unknown id "flam". Did you mean "flame"?
a.json:2: overrides: "Stick" is given twice
bad.json:2: unknown component "Sum". Did you mean "Sun"?
c.json:1: prefabs form a cycle: a.json -> b.json -> c.json -> a.json"#;
    assert_eq!(game.load("a.json").unwrap_err().to_string(), wanted);
    assert!(game.world.is_empty());
}

/// Loads `0.json`, which holds `copies` of `1.json`, and so on down to `leaf`.
fn tower(levels: usize, copies: usize, leaf: &str) -> Result<usize, String> {
    let mut game = Game::with(&[(&format!("{levels}.json"), leaf)]);
    for level in 0..levels {
        let instances = format!("{{\"prefab\": \"{}.json\"}},", level + 1).repeat(copies);
        game.files.insert(format!("{level}.json"), scene(&instances));
    }
    let loaded = game.load("0.json").map(|_| game.world.len());
    loaded.map_err(|problems| problems.to_string())
}

#[test]
fn prefabs_that_multiply_or_nest_too_deep_are_refused() {
    assert_eq!(tower(32, 1, "{}"), Ok(33));
    assert!(tower(33, 1, "{}").unwrap_err().contains("more than 32 levels"));
    assert!(tower(30, 100, "{}").unwrap_err().contains("limit of 4000000 entities"));
    let wordy = format!("{{\"Guard\": {{\"motto\": \"{}\"}}}}", "a".repeat(20_000));
    assert!(tower(3, 50, &wordy).unwrap_err().contains("limit of 1 GiB"));
}

struct Counting(MemorySource, Arc<AtomicUsize>);

impl Source for Counting {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.read(path)
    }

    fn describe(&self, path: &AssetPath) -> String {
        self.0.describe(path)
    }

    fn version(&self, path: &AssetPath) -> Option<u64> {
        self.0.version(path)
    }
}

#[test]
fn a_prefab_is_read_once_for_a_scene_and_for_code() {
    let level = r#"{"prefab": "props/torch.json"},"#.repeat(10_000);
    let mut game = Game::with(&[("a.json", &level), TORCH]);
    let reads = Arc::new(AtomicUsize::new(0));
    game.assets = Assets::new(Counting(game.files.clone(), reads.clone()));
    game.load("a.json").unwrap();
    let root = game.scenes.instantiate(&mut game.world, &mut game.assets, &TORCH.0.into()).unwrap();
    assert_eq!((game.world.len(), reads.load(Ordering::Relaxed)), (40_004, 2));

    let [flame, stick] = ["flame", "stick"].map(|id| game.scenes.find_in(&game.world, root, id));
    assert_eq!(game.world.get::<LookAt>(flame.unwrap()).unwrap().target, stick);
    assert_eq!(game.world.parent(stick.unwrap()), Some(root));
    assert!(game.scenes.instantiate(&mut game.world, &mut game.assets, &"no.json".into()).is_err());
    assert_eq!(game.world.len(), 40_004);
}
