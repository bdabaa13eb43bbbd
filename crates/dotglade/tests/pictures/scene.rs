//! Small games, and the things that tests put in them.

use std::ops::{Deref, DerefMut};

use dotglade::assets::MemorySource;
use dotglade::ecs::Bundle;
use dotglade::glam::EulerRot;
use image::ImageEncoder;

use crate::prelude::*;

pub type Rgb = [u8; 3];

pub const SKY: Rgb = [10, 20, 60];
pub const BLACK: Rgb = [0; 3];
pub const GREY: Rgb = [128; 3];
pub const WHITE: Rgb = [255; 3];
pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];
pub const BLUE: Rgb = [0, 0, 255];
pub const YELLOW: Rgb = [255, 255, 0];

/// A game in a window of 160 × 120. Its camera has a texel for each pixel and 16 for each unit,
/// with no lines and no ambient light.
pub struct Scene {
    game: Game,
    pub files: MemorySource,
}

impl Scene {
    pub fn start(app: App, files: MemorySource) -> Self {
        Self { game: app.assets(files.clone()).window_size(160, 120).start().unwrap(), files }
    }

    pub fn of(app: App, eye: Transform) -> Self {
        let mut scene = Self::start(app, MemorySource::new());
        let camera = (Camera::default().with_resolution(120).with_texels_per_unit(16.0))
            .with_edges(false)
            .with_background(color(SKY))
            .with_ambient(Color::BLACK);
        scene.spawn((camera, eye));
        scene
    }

    /// Looks along -Z: x runs from -5 to 5, and y from -3.75 to 3.75.
    pub fn from_the_front() -> Self {
        Self::of(App::new(), Transform::at(0.0, 0.0, 20.0))
    }

    pub fn from_a_corner() -> Self {
        Self::of(App::new(), eye(-30.0, 45.0, 20.0))
    }

    /// Loads `main.json`.
    pub fn load(files: &MemorySource) -> Self {
        Self::start(App::new().scene("main.json"), files.clone())
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world.spawn(bundle)
    }

    pub fn add(&mut self, (shape, place): Solid, material: Material) -> Entity {
        self.spawn((shape, place, material))
    }

    /// A slab whose top is at height 0, and which fills the picture.
    pub fn add_floor(&mut self, material: Material) -> Entity {
        self.add(cube([0.0, -0.5, 0.0], [40.0, 1.0, 40.0]), material)
    }

    /// A white sun, so strong that whatever it reaches is fully lit.
    pub fn add_glaring_sun(&mut self, pitch: f32, yaw: f32) -> Entity {
        let sun = Sun::default().with_color(Color::WHITE).with_intensity(1e4);
        self.spawn((sun, eye(pitch, yaw, 0.0)))
    }

    pub fn add_fog(&mut self, fog: Fog) {
        let camera = self.camera_entity();
        self.world.insert(camera, fog);
    }

    pub fn edit<T: Component>(&mut self, entity: Entity) -> &mut T {
        self.world.get_mut(entity).unwrap()
    }

    pub fn camera_entity(&self) -> Entity {
        self.world.query::<&Camera>().next().unwrap().0
    }

    pub fn camera(&mut self) -> &mut Camera {
        self.edit(self.camera_entity())
    }

    pub fn eye(&mut self) -> &mut Transform {
        self.edit(self.camera_entity())
    }

    /// Runs a frame that takes no time, and gives what has gone wrong since the last call.
    pub fn problems(&mut self) -> String {
        self.advance(0.0);
        self.take_problems().to_string()
    }
}

impl Deref for Scene {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

/// Faces the origin from a distance. The angles are in degrees.
pub fn eye(pitch: f32, yaw: f32, distance: f32) -> Transform {
    let turn = Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), 0.0);
    Transform::IDENTITY.with_rotation(turn).with_position(turn * Vec3::Z * distance)
}

pub type Solid = (Shape, Transform);

pub fn cube(centre: impl Into<Vec3>, size: impl Into<Vec3>) -> Solid {
    let place = Transform::IDENTITY.with_position(centre.into()).with_scale(size.into());
    (Shape::new(ShapeKind::Cube), place)
}

pub fn ball(centre: impl Into<Vec3>, diameter: f32) -> Solid {
    (Shape::new(ShapeKind::Sphere), cube(centre, [diameter; 3]).1)
}

/// A level rectangle that faces up.
pub fn tile(centre: impl Into<Vec3>, [x, z]: [f32; 2]) -> Solid {
    (Shape::new(ShapeKind::Plane), cube(centre, [x, 1.0, z]).1)
}

/// An upright rectangle that faces +Z.
pub fn card(centre: impl Into<Vec3>, size: [f32; 2]) -> Solid {
    let (shape, place) = tile(centre, size);
    (shape, place.with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2)))
}

pub fn color([r, g, b]: Rgb) -> Color {
    Color::from_bytes([r, g, b, 255])
}

pub fn flat(rgb: Rgb) -> Material {
    Material::new(color(rgb)).with_unlit(true)
}

/// White in strong light and black in none.
pub fn chalk() -> Material {
    Material::new(Color::WHITE).with_bands(2).with_hue_shift(0.0).with_dither(0.0)
}

pub fn outline(rgb: Rgb, width: f32) -> Outline {
    Outline::default().with_color(color(rgb)).with_width(width).with_softness(0.0)
}

pub fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let (mut bytes, height) = (Vec::new(), pixels.len() as u32 / width);
    image::codecs::png::PngEncoder::new(&mut bytes)
        .write_image(pixels.as_flattened(), width, height, image::ExtendedColorType::Rgba8)
        .unwrap();
    bytes
}

pub fn png_of_one_color([r, g, b]: Rgb) -> Vec<u8> {
    png(1, &[[r, g, b, 255]])
}

pub fn hex_palette(colors: &[Rgb]) -> String {
    colors.iter().map(|[r, g, b]| format!("{r:02x}{g:02x}{b:02x}\n")).collect()
}

pub fn between(rng: &mut Rng, low: impl Into<Vec3>, high: impl Into<Vec3>) -> Vec3 {
    let low = low.into();
    low + (high.into() - low) * vec3(rng.f32(), rng.f32(), rng.f32())
}

pub fn random_rgb(rng: &mut Rng) -> Rgb {
    [(); 3].map(|()| rng.u8(60..))
}

/// A ball or a turned cube, somewhere over the floor in view.
pub fn random_solid(rng: &mut Rng) -> Solid {
    let centre = between(rng, [-4.0, 0.3, -4.0], [4.0, 1.5, 4.0]);
    if rng.bool() {
        return ball(centre, 0.7 + rng.f32());
    }
    let (shape, place) = cube(centre, between(rng, [0.5; 3], [1.6; 3]));
    (shape, place.with_rotation(Quat::from_rotation_y(rng.f32() * 6.0)))
}
