//! A game engine for 3D that looks like hand-placed pixel art.
//!
//! A game is an [`App`]: its components, its first scene, and plain functions that change the
//! [`Game`] on each tick or frame.
//!
//! ```no_run
//! use dotglade::prelude::*;
//!
//! fn main() -> ExitCode {
//!     App::new().title("Glade").scene("main.json").on_tick(bob).run()
//! }
//!
//! fn bob(game: &mut Game) {
//!     let height = game.time().elapsed().sin() as f32;
//!     if let Some(boat) = game.find("boat") {
//!         game.world.insert(boat, Transform::at(0.0, height, 0.0));
//!     }
//! }
//! ```

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod devices;
mod shipped;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

pub use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Screenshots, save_png};
pub use dotglade_game::{Game, Loading, PauseMenu, Replay, SettingsMenu, State, TitleMenu};
pub use dotglade_sim::DebugDisplay;
pub use glam;

/// Entities, components and queries.
pub mod ecs {
    pub use dotglade_ecs::{
        Bundle, Commands, Component, Entity, Field, HierarchyError, Kind, Mut, Others, Parent,
        Query, ReadOnlyQuery, Stamp, Value, ValueError, With, Without, World,
    };
}

/// Where files come from, what is made of them, and what can be wrong with them.
///
/// ```
/// # use dotglade::prelude::*;
/// use dotglade::assets::MemorySource;
///
/// let files = MemorySource::new();
/// files.insert("main.json", r#"{"entities": [{"id": "sun", "Sun": {"intensity": 2}}]}"#);
/// let mut game = App::new().assets(files).scene("main.json").start()?;
/// assert_eq!(game.find_mut::<Sun>("sun").unwrap().intensity, 2.0);
///
/// let problems = game.add_scene("mian.json").unwrap_err();
/// assert_eq!(problems[0].file, "mian.json");
/// # Ok::<(), Problems>(())
/// ```
pub mod assets {
    pub use dotglade_assets::{
        Asset, AssetPath, Assets, Color, FolderSource, Handle, Import, MemorySource, Mesh,
        ModelAsset, Problem, Problems, Source, Texture, Topology,
    };
}

/// The engine's own components and resources.
///
/// ```
/// # use dotglade::prelude::*;
/// # let mut game = App::new().assets(dotglade::assets::MemorySource::new()).start()?;
/// let red = Material::new(Color::hex(0xd04030));
/// let ball = game.world.spawn((Shape::new(ShapeKind::Sphere), red, Transform::IDENTITY));
/// Tween::new(TweenStep::new("Transform.position.y", 2.0, 0.5)).start(&mut game.world, ball, "rise");
/// game.step(60);
/// assert_eq!(game.position(ball), Some(Vec3::Y * 2.0));
/// # Ok::<(), Problems>(())
/// ```
pub mod components {
    pub use dotglade_sim::{
        AnimationLayer, AnimationState, Animator, Billboard, Blend, Camera, CameraPath, CameraRig,
        ClipRef, ClipSettings, Cull, Ease, EdgeRule, Fog, FogKind, Hidden, Id, LookAt, Looping,
        Material, Model, Outline, Param, PathStop, Player, PointLight, PostPass, PostStage,
        Projection, SceneId, SeeThrough, Shake, Shape, ShapeKind, Snap, Socket, SpotLight, Sun,
        Time, Transform, Transient, Tween, TweenStep, TweenValue, Tweener, Velocity,
        WorldTransform, teleport,
    };
}

/// Actions, and the controls that they are bound to.
///
/// ```
/// # use dotglade::prelude::*;
/// use dotglade::input::{InputEvent, Key};
///
/// # let mut game = App::new().assets(dotglade::assets::MemorySource::new()).start()?;
/// game.input.send(InputEvent::Key { key: Key::KeyD, down: true });
/// game.step(1);
/// assert_eq!(game.input.axis2("move"), Vec2::X);
/// # Ok::<(), Problems>(())
/// ```
pub mod input {
    pub use dotglade_input::{
        Control, Device, Direction, Heard, Input, InputEvent, Key, MouseButton, PadAxis, PadButton,
        Slot, Stick,
    };
}

/// Colliders, bodies, characters, and agents that find their way among them.
///
/// ```
/// # use dotglade::prelude::*;
/// use dotglade::collision::{Collider, Filter};
///
/// # let mut game = App::new().assets(dotglade::assets::MemorySource::new()).start()?;
/// let block = game.world.spawn((Shape::default(), Collider::default(), Transform::IDENTITY));
/// game.step(1);
/// let hit = game.collision.ray(Vec3::Y * 5.0, Vec3::NEG_Y, 10.0, Filter::SOLID).unwrap();
/// assert_eq!((hit.entity, hit.distance), (block, 4.5));
/// # Ok::<(), Problems>(())
/// ```
#[cfg(feature = "collision")]
pub mod collision {
    pub use dotglade_collision::{
        Body, Character, Collider, ColliderShape, Collision, Filter, Gravity, Hit, Visit, Volume,
    };
    pub use dotglade_paths::{Agent, AgentState, Paths, Way};
}

/// Sound events, and the components that post and hear them.
pub mod sound {
    pub use dotglade_sound::{AnimationSounds, Listener, Sound, SoundEmitter};
}

/// Settings, saves and string tables.
///
/// ```
/// # use dotglade::prelude::*;
/// #[derive(Field, Default)]
/// struct Progress {
///     coins: u32,
/// }
///
/// # let mut game = App::new().assets(dotglade::assets::MemorySource::new()).start()?;
/// game.save("Slot 1", &Progress { coins: 7 })?;
/// assert_eq!(game.load::<Progress>("Slot 1")?.coins, 7);
/// # Ok::<(), Problems>(())
/// ```
pub mod storage {
    pub use dotglade_storage::{
        Argument, Localized, NoData, OldSave, Saved, Saves, Settings, Storage, Strings, Untyped,
    };
}

/// Layout, sprites, text and widgets.
///
/// ```
/// # use dotglade::prelude::*;
/// use dotglade::ui::{AutoFocus, Toggle, UiInput};
///
/// # let mut game = App::new().assets(dotglade::assets::MemorySource::new()).start()?;
/// let hints = game.world.spawn((UiNode::default(), Toggle::new("Hints"), AutoFocus));
/// game.step(2);
/// game.send_to_ui(UiInput::Accept);
/// game.step(1);
/// assert!(game.world.get::<Toggle>(hints).unwrap().on);
/// # Ok::<(), Problems>(())
/// ```
pub mod ui {
    pub use dotglade_sim::{
        AutoFocus, Button, Canvas, CanvasResolution, Choice, Disabled, FlipBook, Panel,
        PointerOnly, ScrollList, Skin, Slider, Sprite, SpriteFill, StackKind, Text, TextAlign,
        TextField, TextGlow, TextOutline, TextShadow, TextSpan, TextStyle, Toggle, UiAlign,
        UiEvent, UiEvents, UiFollow, UiInput, UiNode, UiPointer, UiRect, UiStack,
    };

    pub use dotglade_game::{MenuItem, MenuRole};
}

/// Grass, trees, water, sky, particles and terraces.
///
/// ```
/// # use dotglade::prelude::*;
/// use dotglade::outdoors::{Grass, Terrain};
///
/// # let mut game = App::new().assets(dotglade::assets::MemorySource::new()).start()?;
/// let hill = Terrain::new(["000", "020", "000"]);
/// assert_eq!(hill.height_at(Vec2::ZERO), Some(2.0));
/// game.world.spawn((hill, Grass::default(), Transform::IDENTITY));
/// # Ok::<(), Problems>(())
/// ```
pub mod outdoors {
    pub use dotglade_outdoors::{
        Clouds, DayKey, Emission, Grass, Ground, GroundPoint, Leaves, LightShafts, ParticlePreset,
        ParticleShape, Particles, Relief, Terrain, TimeOfDay, Tree, TreeKind, Walker, Water, Wind,
    };
}

/// What the camera sees, and pictures of it.
pub mod view {
    pub use dotglade_render::{Backend, DebugView, GpuError, Hit, Picture, Ray, Stats, Viewport};
}

/// What nearly every game needs. The rest is in the modules beside this one.
pub mod prelude {
    pub use std::process::ExitCode;

    pub use glam::{Quat, Vec2, Vec3};

    pub use crate::assets::{AssetPath, Color, Problems};
    pub use crate::components::{
        Animator, Camera, CameraRig, Ease, Hidden, Material, Model, Outline, PointLight, Shape,
        ShapeKind, SpotLight, Sun, Transform, Tween, TweenStep, Velocity, WorldTransform,
    };
    pub use crate::ecs::{Commands, Component, Entity, Field, Mut, With, Without, World};
    pub use crate::storage::Saved;
    pub use crate::ui::{Button, Sprite, Text, UiNode};
    pub use crate::{App, Game, PauseMenu, State, TitleMenu};
}

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;

    pub use dotglade_game::MENU_FILES;

    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::cli::main as command_line;
}
