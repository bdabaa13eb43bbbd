//! Dotglade's simulation: scenes, time, motion and animation, with no device.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}

mod animation;
mod cameras;
mod complaint;
mod complaint_log;
mod components;
mod debug;
mod scene;
mod transform;
mod transient;
mod tween;
mod ui;
mod ui_hint;
mod widgets;

pub use animation::{
    AnimationLayer, AnimationState, Animations, Animator, Attached, ClipRef, ClipSettings, Looping,
    Posed, Socket,
};
pub use cameras::{CameraPath, CameraRig, PathStop, PixelScale, Shake, move_cameras};
pub use complaint::Complaint;
pub use complaint_log::{ComplaintLog, unknown};
pub use components::*;
pub use debug::DebugDisplay;
pub use dotglade_text::{Font, GlyphAtlas};
#[doc(hidden)]
pub use scene::editing;
pub use scene::{Id, Loaded, Mention, SceneId, Scenes, Transient, line_of, read_data, write_data};
pub use scene::{Restored, Saved, Untyped};
pub use transform::{
    Motion, Mover, Rows, Stepper, Time, Transform, Velocity, WorldTransform, teleport,
};
pub use tween::{Ease, Tween, TweenStep, TweenValue, Tweener, Tweens};
pub use ui::*;
pub use widgets::*;
