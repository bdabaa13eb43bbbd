//! The cost of loading and writing a million entities: `cargo bench -p dotglade-sim --bench scenes`.

use std::fmt::Write;
use std::time::Instant;

use dotglade_assets::{Assets, MemorySource};
use dotglade_ecs::World;
use dotglade_sim::{Scenes, engine_registry};

fn scene(count: usize, entity: impl Fn(usize) -> String) -> String {
    let mut text = String::from("{\"version\": 1, \"entities\": [\n");
    (0..count).for_each(|at| writeln!(text, "{},", entity(at)).unwrap());
    text + "]}"
}

fn transform(at: usize) -> String {
    let [x, z, yaw] = [at % 1000 * 2, at / 1000 * 2, at % 360];
    format!(r#""Transform": {{"position": [{x}, 0, {z}], "rotation": [0, {yaw}, 0]}}"#)
}

fn main() {
    let cube = |at| {
        let looks = r##""Shape": {"kind": "cube"}, "Material": {"color": "#e61a1a"}"##;
        format!("{{{}, {looks}}}", transform(at))
    };
    let instance = |at| format!(r#"{{"prefab": "pile.json", {}}}"#, transform(at));
    let files = MemorySource::new();
    files.insert("cubes.json", scene(1_000_000, cube));
    files.insert("pile.json", scene(9, cube));
    files.insert("piles.json", scene(100_000, instance));
    let mut assets = Assets::new(files);

    for name in ["cubes.json", "piles.json"] {
        let (mut scenes, mut world) = (Scenes::new(engine_registry()), World::new());
        let start = Instant::now();
        scenes.load(&mut world, &mut assets, &name.into(), &mut |_| {}).unwrap();
        let loaded = Instant::now();
        let megabytes = scenes.write(&world, &name.into()).unwrap().len() / 1_000_000;
        let (count, load, write) = (world.len(), loaded - start, loaded.elapsed());
        println!("{name}: {count} entities, {megabytes} MB, load {load:.2?}, write {write:.2?}");
    }
}
