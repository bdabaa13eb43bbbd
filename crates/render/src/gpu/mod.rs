//! The device, and the renderer's things that live on it.

pub(crate) mod arena;
pub(crate) mod bindings;
mod device;
pub(crate) mod layers;
pub(crate) mod meshes;
pub(crate) mod overlay;
pub(crate) mod pipelines;
pub(crate) mod readback;
mod recipes;
pub(crate) mod resident;
pub(crate) mod streams;
mod surface;
pub(crate) mod targets;
pub(crate) mod textures;
pub(crate) mod timer;

pub use device::{Backend, Gpu, GpuError};
pub use surface::WindowSurface;
