//! The UI: nodes, sprites and text, laid out into a list of quads that is kept between frames.
//!
//! `update` runs the steps. `reading` takes in what was touched, and `links` orders the tree if its
//! shape changed. Each marks nodes in the `tree` for the steps that they must go through again:
//! `layout` and `stack`, then `placement`, then `packing`, which writes their quads.

mod clip;
mod label;
mod layout;
mod links;
mod node;
mod packing;
mod picture;
mod placement;
mod playing;
mod reading;
mod rect;
mod sprite;
mod sprite_quads;
mod stack;
mod surface;
mod text;
mod text_quads;
mod tree;
mod update;

pub use node::{
    Canvas, CanvasResolution, StackKind, UiAlign, UiFollow, UiNode, UiPointer, UiStack,
};
pub use picture::{Grid, Quad, Run, UiPicture};
pub use rect::UiRect;
pub use sprite::{FlipBook, Sprite, SpriteFill};
pub use surface::Screen;
pub use text::{Text, TextAlign, TextGlow, TextOutline, TextShadow, TextSpan, TextStyle};
pub use update::{Ui, UiCounters};
