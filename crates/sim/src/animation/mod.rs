//! Poses of models over time.
//!
//! An [`Animator`] is data. A `Rig` is its model with the clips of its libraries, and a
//! `Repertoire` is its names resolved against that rig; a crowd shares both. Its `Playback` has a
//! `Lane` for the whole body and one for each layer, and a lane mixes a few tracks, each with a
//! `Clock`. A pose tick only notes where the clocks stand. The `Sampler` turns that note into a
//! pose when a frame or a socket needs one, so ticks that nobody sees cost no sampling.

mod animations;
mod animator;
mod clock;
mod controls;
mod drawn;
mod lane;
mod layer;
mod playback;
mod repertoire;
mod rig;
mod sampler;
mod settings;
mod socket;

pub use animations::Animations;
pub use animator::Animator;
pub use drawn::{Attached, Posed};
pub use layer::AnimationLayer;
pub use settings::{AnimationState, ClipRef, ClipSettings, Looping};
pub use socket::Socket;
