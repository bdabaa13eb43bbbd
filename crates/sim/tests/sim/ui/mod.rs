mod cost;
mod following;
mod layout;
mod random;
mod raster;
mod sprites;
mod stacks;
mod text;

use bytemuck::Zeroable;
use dotglade_assets::{Assets, Color, MemorySource, Texture};
use dotglade_ecs::{Bundle, Component, Entity, World};
use dotglade_sim::{Quad, Screen, Sprite, Transform, Ui, UiCounters, UiNode, UiRect};
use glam::{Vec2, Vec3, Vec3Swizzles};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

struct Page {
    world: World,
    assets: Assets,
    ui: Ui,
    screen: Screen,
    /// The world's texel at the picture's corner.
    pan: Vec2,
}

impl Page {
    fn new(width: f32, height: f32, pixels_per_unit: f32) -> Self {
        let screen = Screen {
            window: Vec2::new(width, height),
            pixels_per_unit,
            world_corner: Vec2::ZERO,
            world_pixels_per_texel: pixels_per_unit,
        };
        let assets = Assets::new(MemorySource::new());
        Self { world: World::new(), assets, ui: Ui::default(), screen, pan: Vec2::ZERO }
    }

    fn child(&mut self, parent: Entity, bundle: impl Bundle) -> Entity {
        let child = self.world.spawn(bundle);
        self.world.set_parent(child, Some(parent)).unwrap();
        child
    }

    fn edit<T: Component>(&mut self, entity: Entity) -> &mut T {
        self.world.get_mut(entity).unwrap()
    }

    /// An entity is drawn at its X and Y, unless its Z puts it behind the camera.
    fn update(&mut self) -> UiCounters {
        let pan = self.pan;
        let locate = |world: &World, entity, offset: Vec3| {
            let place = world.get::<Transform>(entity)?.position + offset;
            (place.z <= 0.0).then(|| place.xy().round() - pan)
        };
        self.ui.update(&mut self.world, &mut self.assets, &self.screen, &locate);
        self.ui.take_counters()
    }

    /// The quads that draw something, from back to front.
    fn quads(&mut self) -> Vec<Quad> {
        self.update();
        let picture = self.ui.drawn().0;
        let ranges =
            picture.runs.iter().map(|run| run.quads.start as usize..run.quads.end as usize);
        let quads = ranges.flat_map(|range| &picture.quads[range]);
        quads.filter(|quad| **quad != Quad::zeroed()).copied().collect()
    }

    /// Left, top, right and bottom, in the window's pixels.
    fn edges(&mut self, entity: Entity) -> [f32; 4] {
        self.update();
        let rect = self.world.get::<UiRect>(entity).unwrap();
        let [min, max] = [Vec2::ZERO, rect.size()].map(|at| rect.to_window().transform_point2(at));
        [min.x, min.y, max.x, max.y].map(|edge| (edge * 100.0).round() / 100.0)
    }

    /// An image whose pixel at x, y has the colour [`numbered`].
    fn add_image(&mut self, path: &str, width: u32, height: u32) {
        let pixels = (0..width * height).flat_map(|at| numbered(at % width, at / width));
        self.assets.insert(path, Texture::from_pixels(width, height, pixels.collect()).unwrap());
    }

    fn complaints(&mut self) -> Vec<String> {
        self.update();
        self.ui.take_complaints().into_iter().map(|complaint| complaint.cause).collect()
    }
}

fn numbered(x: u32, y: u32) -> [u8; 4] {
    [x as u8, y as u8, 200, 255]
}

/// A node by its top left corner and its size.
fn boxed(x: f32, y: f32, width: f32, height: f32) -> UiNode {
    UiNode::new(width, height).pinned(0.0, 0.0).at(x, y)
}

fn plain() -> Sprite {
    Sprite::default()
}
