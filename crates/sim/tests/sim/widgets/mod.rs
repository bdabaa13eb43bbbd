//! Tests that drive a real `Ui` and `Widgets` with input.

mod clicks;
mod focus;
mod lists;
mod parts;
mod typing;
mod values;

use dotglade_assets::{Assets, MemorySource};
use dotglade_ecs::{Component, Entity, World};
use dotglade_sim::{
    SceneId, Scenes, Screen, Sprite, Text, Ui, UiEvent, UiEvents, UiInput, UiNode, UiRect, Widgets,
    engine_registry,
};
use glam::Vec2;

/// Pixels to a UI unit.
const ZOOM: f32 = 2.0;
pub const SCREEN: Screen = Screen {
    window: Vec2::new(800.0, 600.0),
    pixels_per_unit: ZOOM,
    world_corner: Vec2::ZERO,
    world_pixels_per_texel: ZOOM,
};

/// The columns of the sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Look {
    Normal,
    Hover,
    Pressed,
    Focused,
    Disabled,
}

struct Menu {
    files: MemorySource,
    assets: Assets,
    scenes: Scenes,
    scene: SceneId,
    world: World,
    ui: Ui,
    widgets: Widgets,
}

/// A `UiNode` in a scene file, by its top left corner.
fn at(x: i32, y: i32, width: i32, height: i32) -> String {
    let pinned = r#""anchor_min": 0, "anchor_max": 0, "pivot": 0"#;
    format!(r#""UiNode": {{{pinned}, "position": [{x}, {y}], "size": [{width}, {height}]}}"#)
}

/// An entity in a scene file.
fn entity(id: &str, node: String, rest: &str) -> String {
    format!(r#"{{"id": "{id}", {node}, {rest}}}"#)
}

fn scene_text(entities: &[String]) -> String {
    format!(r#"{{"version": 1, "entities": [{}]}}"#, entities.join(",\n"))
}

impl Menu {
    /// Loaded, with no frame run.
    fn unopened(entities: &[String]) -> Self {
        let files = MemorySource::new();
        files.insert("menu.json", scene_text(entities));
        let (mut world, ui, widgets) = Default::default();
        let (mut assets, mut scenes) = (Assets::new(files.clone()), Scenes::new(engine_registry()));
        let loaded = scenes.load(&mut world, &mut assets, &"menu.json".into(), &mut |_| {});
        Self { files, assets, scenes, scene: loaded.unwrap().scene, world, ui, widgets }
    }

    fn new(entities: &[String]) -> Self {
        let mut menu = Self::unopened(entities);
        menu.frame();
        menu
    }

    /// Returns what each tick saw, and then what the frame saw.
    fn frame_of(&mut self, ticks: usize, seconds: f64) -> (Vec<Vec<UiEvent>>, Vec<UiEvent>) {
        let Self { world, assets, ui, widgets, .. } = self;
        let seen = |world: &World| world.resource::<UiEvents>().unwrap().iter().collect();
        let tick = |_| {
            widgets.begin_tick(world);
            seen(world)
        };
        let by_ticks = (0..ticks).map(tick).collect();
        widgets.begin_drawing(world);
        widgets.dress(world, assets, seconds);
        let is_settled = (0..4).any(|_| {
            ui.update(world, assets, &SCREEN, &|_, _, _| None);
            !widgets.fit(world, ui)
        });
        assert!(is_settled, "the layout did not settle");
        (by_ticks, seen(world))
    }

    fn frame(&mut self) -> Vec<UiEvent> {
        self.frame_of(1, 1.0 / 60.0).1
    }

    fn hear(&mut self, input: UiInput) -> bool {
        self.widgets.hear(&mut self.world, &mut self.ui, input)
    }

    /// A key, and then a frame.
    fn key(&mut self, input: UiInput) -> bool {
        let is_taken = self.hear(input);
        self.frame();
        is_taken
    }

    /// In UI units.
    fn point(&mut self, x: f32, y: f32) -> bool {
        self.hear(UiInput::PointerMoved(Some(Vec2::new(x, y) * ZOOM)))
    }

    /// Returns whether the UI took it.
    fn click(&mut self, x: f32, y: f32) -> bool {
        self.point(x, y);
        let is_taken = self.hear(UiInput::PointerDown);
        assert_eq!(self.hear(UiInput::PointerUp), is_taken);
        is_taken
    }

    fn find(&self, id: &str) -> Entity {
        self.scenes.find(&self.world, id).unwrap()
    }

    fn get<T: Component>(&self, id: &str) -> &T {
        self.world.get(self.find(id)).unwrap()
    }

    fn get_mut<T: Component>(&mut self, id: &str) -> &mut T {
        self.world.get_mut(self.find(id)).unwrap()
    }

    fn insert(&mut self, id: &str, component: impl Component) {
        self.world.insert(self.find(id), component);
    }

    /// The id of the focused widget, as systems are told it.
    fn focused(&mut self) -> String {
        self.frame();
        let focused = self.world.resource::<UiEvents>().unwrap().focused();
        focused
            .map_or(String::new(), |it| self.world.get::<dotglade_sim::Id>(it).unwrap().0.clone())
    }

    /// The parts of a widget that have a `T` and are not faded out.
    fn shown<T: Component>(&self, id: &str) -> impl Iterator<Item = (Entity, &T)> {
        let is_shown = |&part: &Entity| self.world.get::<UiNode>(part).unwrap().opacity > 0.0;
        let parts = self.world.descendants(self.find(id)).filter(is_shown);
        parts.filter_map(|part| Some((part, self.world.get(part)?)))
    }

    fn texts(&self, id: &str) -> Vec<&str> {
        self.shown::<Text>(id).map(|(_, it)| &*it.text).filter(|text| !text.is_empty()).collect()
    }

    fn look(&self, id: &str) -> Look {
        let column = self.shown::<Sprite>(id).next().unwrap().1.region.unwrap().x / 16.0;
        [Look::Normal, Look::Hover, Look::Pressed, Look::Focused, Look::Disabled][column as usize]
    }

    /// Its corners, in UI units from the window's.
    fn corners(&self, entity: Entity) -> (Vec2, Vec2) {
        let rect = self.world.get::<UiRect>(entity).unwrap();
        let place = |own| (rect.to_window().transform_point2(own) / ZOOM).round();
        (place(Vec2::ZERO), place(rect.size()))
    }

    fn complaints(&mut self) -> Vec<String> {
        let all = self.widgets.take_complaints().into_iter();
        all.map(|it| format!("{}: {}", it.component, it.cause)).collect()
    }
}

fn button(id: &str, x: i32, y: i32) -> String {
    entity(id, at(x, y, 60, 20), &format!(r#""Button": {{"label": "{id}"}}"#))
}

fn group(id: &str, rest: &str, children: &[String]) -> String {
    format!(r#"{{"id": "{id}", {rest}, "children": [{}]}}"#, children.join(",\n"))
}
