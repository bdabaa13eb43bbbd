//! What an entity's body is, and whether and where it is drawn.

use dotglade_assets::AssetPath;
use dotglade_ecs::{Component, Field};
use glam::Vec2;

/// A built-in mesh, centred on the entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// Which mesh.
    pub kind: ShapeKind,
}

impl Shape {
    /// A shape of this kind.
    pub const fn new(kind: ShapeKind) -> Self {
        Self { kind }
    }
}

/// The built-in meshes. Each fits a box of side 1.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShapeKind {
    /// A cube of side 1.
    #[default]
    Cube,
    /// A sphere of diameter 1.
    Sphere,
    /// A 1 × 1 square that faces +Y.
    Plane,
    /// An upright cylinder of diameter 1 and height 1.
    Cylinder,
    /// An upright capsule of diameter 0.5 and height 1.
    Capsule,
    /// Half a cube, rising toward -Z.
    Ramp,
}

/// Draws the default scene of a glTF file, or a mesh built in code. It takes the place of a `Shape`
/// on the same entity.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// A `.gltf` or `.glb` file, or the name under which code inserted a model.
    #[field(asset = "model")]
    pub path: AssetPath,
    /// Names of nodes that are not drawn, with everything under them.
    pub hide: Vec<String>,
    /// Whether the lights in the file shine.
    pub lights: bool,
}

impl Model {
    /// The model at `path`, which is relative to the game's assets.
    pub fn new(path: impl Into<AssetPath>) -> Self {
        Self { path: path.into(), hide: Vec::new(), lights: true }
    }

    /// Hides the node of this name, with everything under it.
    #[must_use]
    pub fn without(mut self, node: impl Into<String>) -> Self {
        self.hide.push(node.into());
        self
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::new("")
    }
}

setters!(Model { with_lights => lights: bool });

/// Stands the entity's `Sprite` in the world, upright and facing the camera, with each of its pixels
/// on one texel. It is lit like the ground under it, and casts no shadow.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Billboard {
    /// The point of the sprite that is at the entity: `[0, 0]` is top left, `[1, 1]` bottom right.
    pub pivot: Vec2,
}

impl Default for Billboard {
    fn default() -> Self {
        Self { pivot: Vec2::new(0.5, 1.0) }
    }
}

setters!(Billboard { with_pivot => pivot: Vec2 });

/// The entity and its descendants are not drawn, cast no shadow and give no light.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Hidden;

/// Says whether the entity is drawn on whole texels under an orthographic camera. Without this,
/// an entity is snapped from the moment it moves.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snap {
    /// True to snap even at rest, false never to snap.
    pub enabled: bool,
}

impl Snap {
    /// Snapped even at rest.
    pub const ALWAYS: Self = Self { enabled: true };
    /// Drawn exactly where it is.
    pub const NEVER: Self = Self { enabled: false };
}

impl Default for Snap {
    fn default() -> Self {
        Self::ALWAYS
    }
}

/// Opens a dithered hole in whatever stands between this entity and the camera. The first four
/// entities that have it count.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeeThrough {
    /// The hole's radius, in units.
    #[field(min = 0.0)]
    pub radius: f32,
    /// How far above the entity's origin the hole's centre is.
    pub height: f32,
}

impl Default for SeeThrough {
    fn default() -> Self {
        Self { radius: 2.0, height: 1.0 }
    }
}

setters!(SeeThrough { with_radius => radius: f32, with_height => height: f32 });
