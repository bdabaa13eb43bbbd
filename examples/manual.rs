//! Compiles the Rust in the manual as doc tests, against `dotglade` alone, as a game would.

#[cfg(doctest)]
#[doc = include_str!("../docs/animation.md")]
mod animation {}

#[cfg(doctest)]
#[doc = include_str!("../docs/assets.md")]
mod assets {}

#[cfg(doctest)]
#[doc = include_str!("../docs/camera.md")]
mod camera {}

#[cfg(doctest)]
#[doc = include_str!("../docs/collision.md")]
mod collision {}

#[cfg(doctest)]
#[doc = include_str!("../docs/debugging.md")]
mod debugging {}

#[cfg(doctest)]
#[doc = include_str!("../docs/games.md")]
mod games {}

#[cfg(doctest)]
#[doc = include_str!("../docs/input.md")]
mod input {}

#[cfg(doctest)]
#[doc = include_str!("../docs/languages.md")]
mod languages {}

#[cfg(doctest)]
#[doc = include_str!("../docs/menus.md")]
mod menus {}

#[cfg(doctest)]
#[doc = include_str!("../docs/paths.md")]
mod paths {}

#[cfg(doctest)]
#[doc = include_str!("../docs/particles.md")]
mod particles {}

#[cfg(doctest)]
#[doc = include_str!("../docs/replays.md")]
mod replays {}

#[cfg(doctest)]
#[doc = include_str!("../docs/saves.md")]
mod saves {}

#[cfg(doctest)]
#[doc = include_str!("../docs/scenes.md")]
mod scenes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/sound.md")]
mod sound {}

#[cfg(doctest)]
#[doc = include_str!("../docs/states.md")]
mod states {}

#[cfg(doctest)]
#[doc = include_str!("../docs/terrain.md")]
mod terrain {}

#[cfg(doctest)]
#[doc = include_str!("../docs/time-of-day.md")]
mod time_of_day {}

#[cfg(doctest)]
#[doc = include_str!("../docs/tutorial.md")]
mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("../docs/ui.md")]
mod ui {}

#[cfg(doctest)]
#[doc = include_str!("../docs/widgets.md")]
mod widgets {}

#[cfg(doctest)]
#[doc = include_str!("../docs/world.md")]
mod world {}
