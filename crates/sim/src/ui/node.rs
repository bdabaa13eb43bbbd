//! The components that say where a piece of UI is.

use dotglade_ecs::{Component, Entity, Field};
use glam::{Vec2, Vec3, Vec4};

use crate::components::setters;

/// A rectangle of the UI, placed within its parent's. A root's parent is the window.
///
/// Its size is the span of its anchors plus `size`, and its pivot lies at
/// `lerp(anchor_min, anchor_max, pivot)` of the parent, plus `position`. Y points down.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiNode {
    /// The top left anchor, as a share of the parent: 0, 0 is its top left and 1, 1 its bottom right.
    #[field(uniform)]
    pub anchor_min: Vec2,
    /// The bottom right anchor.
    #[field(uniform)]
    pub anchor_max: Vec2,
    /// The point of this node that `position` places, and about which it turns and scales.
    #[field(uniform)]
    pub pivot: Vec2,
    /// Moves the pivot, in UI units.
    #[field(uniform)]
    pub position: Vec2,
    /// Added to the span of the anchors. Without it, the node is as large as its content wherever
    /// its anchors span nothing.
    #[field(uniform)]
    pub size: Option<Vec2>,
    /// Among siblings, higher is in front, and later in a stack.
    pub order: i32,
    /// Degrees clockwise about the pivot.
    pub rotation: f32,
    /// Enlarges the node and its descendants about the pivot. It takes no room in a stack.
    #[field(uniform)]
    pub scale: Vec2,
    /// Fades the node and its descendants.
    #[field(min = 0.0, max = 1.0)]
    pub opacity: f32,
    /// Whether its text and its descendants are cut off at its edges.
    pub clip: bool,
    /// Makes it as wide as its text, image or stacked children, plus `size`, whatever its anchors.
    pub fit_width: bool,
    /// Makes it as high as its text, image or stacked children, plus `size`, whatever its anchors.
    pub fit_height: bool,
    /// Its share of the spare room along a row or a column.
    #[field(min = 0.0)]
    pub grow: f32,
    /// Whether the pointer stops here.
    pub pointer: UiPointer,
}

impl UiNode {
    /// A node of this size in the middle of its parent.
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: Some(Vec2::new(width, height)), ..Self::default() }
    }

    /// A node that covers its parent.
    pub fn filling() -> Self {
        Self::default().with_anchors(Vec2::ZERO, Vec2::ONE)
    }

    /// Puts both anchors and the pivot at one point, so that `(1.0, 0.0)` tucks the node into its
    /// parent's top right corner.
    #[must_use]
    pub fn pinned(self, x: f32, y: f32) -> Self {
        let point = Vec2::new(x, y);
        self.with_anchors(point, point).with_pivot(point)
    }

    /// Sets [`position`](Self::position) from its parts.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        self.with_position(Vec2::new(x, y))
    }

    /// Sets both anchors.
    #[must_use]
    pub fn with_anchors(self, anchor_min: Vec2, anchor_max: Vec2) -> Self {
        Self { anchor_min, anchor_max, ..self }
    }
}

impl Default for UiNode {
    fn default() -> Self {
        let middle = Vec2::splat(0.5);
        Self {
            anchor_min: middle,
            anchor_max: middle,
            pivot: middle,
            position: Vec2::ZERO,
            size: None,
            order: 0,
            rotation: 0.0,
            scale: Vec2::ONE,
            opacity: 1.0,
            clip: false,
            fit_width: false,
            fit_height: false,
            grow: 0.0,
            pointer: UiPointer::Auto,
        }
    }
}

setters!(UiNode {
    with_pivot => pivot: Vec2,
    with_position => position: Vec2,
    with_size => size: Vec2,
    with_order => order: i32,
    with_rotation => rotation: f32,
    with_scale => scale: Vec2,
    with_opacity => opacity: f32,
    with_clip => clip: bool,
    with_fit_width => fit_width: bool,
    with_fit_height => fit_height: bool,
    with_grow => grow: f32,
    with_pointer => pointer: UiPointer,
});

/// Whether a node takes the pointer from what lies behind it.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UiPointer {
    /// It does if it has a `Sprite`.
    #[default]
    Auto,
    /// It does.
    Take,
    /// It does not. Its children still may.
    Ignore,
}

/// On a root node, says how finely it and its descendants are drawn.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Canvas {
    /// What it is drawn on. A UI unit is as large on either.
    pub resolution: CanvasResolution,
    /// How many texels wide a UI unit is.
    #[field(above = 0.0)]
    pub scale: f32,
}

impl Canvas {
    /// A canvas on the texel grid, which is what a root with no `Canvas` has.
    pub const TEXELS: Self = Self { resolution: CanvasResolution::Texels, scale: 1.0 };
    /// A canvas at the window's full resolution.
    pub const WINDOW: Self = Self { resolution: CanvasResolution::Window, scale: 1.0 };
}

impl Default for Canvas {
    fn default() -> Self {
        Self::TEXELS
    }
}

setters!(Canvas { with_resolution => resolution: CanvasResolution, with_scale => scale: f32 });

/// The grid that a canvas is drawn on.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CanvasResolution {
    /// Texels as large as the world's.
    #[default]
    Texels,
    /// The window's own pixels.
    Window,
}

/// Sets the node's children side by side, in their `order`, in place of their anchors.
///
/// A child whose anchors span across the stack, or in a grid its cell, stretches to that span.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiStack {
    /// Which way the children follow one another.
    pub kind: StackKind,
    /// The room between columns and between rows.
    #[field(uniform)]
    pub gap: Vec2,
    /// The room inside the node's left, top, right and bottom edges.
    #[field(uniform)]
    pub padding: Vec4,
    /// How many columns a grid has. Each is as wide as its widest child.
    #[field(min = 1)]
    pub columns: u32,
    /// Where a child stands across a row or a column, or in its cell.
    pub align: UiAlign,
    /// Where the children stand along the stack when there is room to spare.
    pub justify: UiAlign,
    /// Moves all the children, as for scrolling.
    pub offset: Vec2,
}

impl UiStack {
    /// From left to right.
    pub fn row() -> Self {
        Self { kind: StackKind::Row, ..Self::default() }
    }

    /// From top to bottom.
    pub fn column() -> Self {
        Self::default()
    }

    /// In rows of this many.
    pub fn grid(columns: u32) -> Self {
        Self { kind: StackKind::Grid, columns, ..Self::default() }
    }

    /// Sets both parts of [`gap`](Self::gap).
    #[must_use]
    pub fn with_gap(self, gap: f32) -> Self {
        Self { gap: Vec2::splat(gap), ..self }
    }

    /// Sets all four sides of [`padding`](Self::padding).
    #[must_use]
    pub fn with_padding(self, padding: f32) -> Self {
        Self { padding: Vec4::splat(padding), ..self }
    }
}

impl Default for UiStack {
    fn default() -> Self {
        Self {
            kind: StackKind::Column,
            gap: Vec2::ZERO,
            padding: Vec4::ZERO,
            columns: 2,
            align: UiAlign::Start,
            justify: UiAlign::Start,
            offset: Vec2::ZERO,
        }
    }
}

setters!(UiStack {
    with_align => align: UiAlign,
    with_justify => justify: UiAlign,
    with_offset => offset: Vec2,
});

/// How a stack sets out its children.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StackKind {
    /// From left to right.
    Row,
    /// From top to bottom.
    #[default]
    Column,
    /// From left to right, and then in the next row.
    Grid,
}

/// Where something stands in more room than it needs.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UiAlign {
    /// At the left or the top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right or the bottom.
    End,
}

impl UiAlign {
    /// The share of the spare room that lies before.
    pub(super) fn share(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Center => 0.5,
            Self::End => 1.0,
        }
    }
}

/// Pins a root node to an entity in the world. The node's parent is then that point, not the window.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UiFollow {
    /// What to follow. Without it, the node follows its parent entity.
    pub target: Option<Entity>,
    /// Added to the target's place, in world units.
    pub offset: Vec3,
}

impl UiFollow {
    /// Follows `target`.
    pub const fn new(target: Entity) -> Self {
        Self { target: Some(target), offset: Vec3::ZERO }
    }
}

setters!(UiFollow { with_offset => offset: Vec3 });
