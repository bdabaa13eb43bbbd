//! Compiles the Rust in the manual as doc tests, against `dotglade` alone, as a game would.

#[cfg(doctest)]
#[doc = include_str!("../docs/animation.md")]
mod animation {}

#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
mod architecture {}

#[cfg(doctest)]
#[doc = include_str!("../docs/assets.md")]
mod assets {}

#[cfg(doctest)]
#[doc = include_str!("../docs/camera.md")]
mod camera {}

#[cfg(doctest)]
#[doc = include_str!("../docs/command-line.md")]
mod command_line {}

#[cfg(doctest)]
#[doc = include_str!("../docs/debugging.md")]
mod debugging {}

#[cfg(doctest)]
#[doc = include_str!("../docs/games.md")]
mod games {}

#[cfg(doctest)]
#[doc = include_str!("../docs/look.md")]
mod look {}

#[cfg(doctest)]
#[doc = include_str!("../docs/scenes.md")]
mod scenes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/shaders.md")]
mod shaders {}

#[cfg(doctest)]
#[doc = include_str!("../docs/ui.md")]
mod ui {}

#[cfg(doctest)]
#[doc = include_str!("../docs/widgets.md")]
mod widgets {}

#[cfg(doctest)]
#[doc = include_str!("../docs/world.md")]
mod world {}
