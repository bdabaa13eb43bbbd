//! What a UI of 5,000 labelled buttons costs to keep up.

use std::time::Instant;

use dotglade_assets::{Assets, MemorySource};
use dotglade_ecs::{Entity, World};
use dotglade_sim::{Hidden, Screen, Sprite, Text, Ui, UiNode};
use glam::Vec2;

const SCREEN: Screen = Screen {
    window: Vec2::new(640.0, 360.0),
    pixels_per_unit: 1.0,
    world_corner: Vec2::ZERO,
    world_pixels_per_texel: 1.0,
};

fn main() {
    let (mut world, mut ui) = (World::new(), Ui::default());
    let mut assets = Assets::new(MemorySource::new());
    let root = world.spawn(UiNode::filling());
    let labels: Vec<_> = (0..5000).map(|place| add_button(&mut world, root, place)).collect();

    let mut time = |name: &str, frames: u32, edit: &dyn Fn(&mut World, u32)| {
        let start = Instant::now();
        for frame in 0..frames {
            edit(&mut world, frame);
            ui.animate(&mut world, 1.0 / 60.0);
            ui.update(&mut world, &mut assets, &SCREEN, &|_, _, _| None);
            ui.drawn().0.changed.clear();
        }
        println!("{name:<20}{:>12.2?} a frame", start.elapsed() / frames);
    };
    let relabel = |world: &mut World, label: Entity, frame: u32| {
        world.get_mut::<Text>(label).unwrap().text = format!("{:02}", frame % 100);
    };
    time("first frame", 1, &|_, _| {});
    time("no change", 100_000, &|_, _| {});
    time("one label", 10_000, &|world, frame| relabel(world, labels[2500], frame));
    time("every label", 20, &|world, frame| {
        labels.iter().for_each(|&label| relabel(world, label, frame));
    });
    time("hide or show one", 200, &|world, _| {
        if world.remove::<Hidden>(labels[9]).is_none() {
            world.insert(labels[9], Hidden);
        }
    });
    time("move everything", 200, &|world, frame| {
        world.get_mut::<UiNode>(root).unwrap().position.x = frame as f32;
    });
}

/// Gives the button's label.
fn add_button(world: &mut World, root: Entity, place: u32) -> Entity {
    let (x, y) = ((place % 100 * 6) as f32, (place / 100 * 7) as f32);
    let button = world.spawn((UiNode::new(6.0, 7.0).pinned(0.0, 0.0).at(x, y), Sprite::default()));
    let text = Text::new(format!("{:02}", place % 100)).with_size(5.0);
    let label = world.spawn((UiNode::filling(), text));
    world.set_parent(button, Some(root)).unwrap();
    world.set_parent(label, Some(button)).unwrap();
    label
}
