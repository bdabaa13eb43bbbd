//! Eases the fields of any registered component.
//!
//! A [`Tween`] is data. Its `Timeline` has each step's place in time and a `Target`, which is the
//! step's field looked up in the registry. [`Tweens`] moves every timeline on.

mod ease;
mod steps;
mod target;
mod timeline;
mod tweener;
mod tweens;
mod value;

pub use ease::Ease;
pub use steps::{Tween, TweenStep};
pub use tweener::Tweener;
pub use tweens::Tweens;
pub use value::TweenValue;
