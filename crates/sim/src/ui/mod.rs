//! The UI: nodes, sprites and text, laid out into a list of quads that is kept between frames.

#[allow(dead_code)]
mod clip;
#[allow(dead_code)]
mod node;
mod picture;
mod rect;
#[allow(dead_code)]
mod sprite;
#[allow(dead_code)]
mod text;

pub use node::{
    Canvas, CanvasResolution, StackKind, UiAlign, UiFollow, UiNode, UiPointer, UiStack,
};
pub use picture::{Grid, Quad, Run, UiPicture};
pub use rect::UiRect;
pub use sprite::{FlipBook, Sprite, SpriteFill};
pub use text::{Text, TextAlign, TextGlow, TextOutline, TextShadow, TextSpan, TextStyle};
