//! The settings menu.

use dotglade_assets::AssetPath;
use dotglade_ecs::Entity;
use dotglade_sim::{Choice, Hidden, Slider, Toggle, UiEvent};

use super::rebinding::Rebinding;
use super::screen::{Screen, events, wording};
use super::{CONTEXTS, MenuItem, MenuRole, items};
use crate::{Game, State};

/// A state that shows `menus/settings.json`: volumes, full screen, pixel scale, language and
/// bindings. Push it. Changes take effect at once, and are kept.
pub struct SettingsMenu {
    screen: Screen,
    rebinding: Rebinding,
}

impl Default for SettingsMenu {
    fn default() -> Self {
        Self::new()
    }
}

impl SettingsMenu {
    /// The menu.
    pub fn new() -> Self {
        Self { screen: Screen::new("menus/settings.json"), rebinding: Rebinding::default() }
    }

    /// Shows another scene.
    #[must_use]
    pub fn with_scene(mut self, path: impl Into<AssetPath>) -> Self {
        self.screen.path = path.into();
        self
    }

    /// Every widget follows its setting, which a key or the game may change too.
    fn show(&mut self, game: &mut Game) {
        for (entity, role) in self.screen.new_items(game) {
            match (role, game.world.parent(entity)) {
                (MenuRole::Bindings, _) => self.rebinding.add_rows(game, entity),
                (MenuRole::Language, Some(row)) if game.strings.languages().len() < 2 => {
                    game.world.insert(row, Hidden);
                }
                _ => {}
            }
        }
        for (entity, role) in items(&game.world) {
            show_setting(game, entity, role);
        }
        self.rebinding.show(game);
    }
}

/// Changes a widget only if it differs, so that a still menu costs no layout.
fn edit<T>(game: &mut Game, widget: Entity, change: impl FnOnce(&mut T)) -> Option<()>
where
    T: dotglade_ecs::Component + Clone + PartialEq,
{
    let mut new = game.world.get::<T>(widget)?.clone();
    change(&mut new);
    (game.world.get(widget) != Some(&new)).then(|| _ = game.world.insert(widget, new))
}

fn show_setting(game: &mut Game, widget: Entity, role: MenuRole) -> Option<()> {
    let settings = &game.settings;
    match role {
        MenuRole::Volume => {
            let bus = &game.world.get::<MenuItem>(widget)?.bus;
            let volume = settings.volumes.get(bus).copied().unwrap_or(1.0);
            edit(game, widget, |slider: &mut Slider| slider.value = volume)
        }
        MenuRole::Sensitivity => {
            let sensitivity = settings.mouse_sensitivity;
            edit(game, widget, |slider: &mut Slider| slider.value = sensitivity)
        }
        MenuRole::Fullscreen => {
            let is_on = settings.fullscreen;
            edit(game, widget, |toggle: &mut Toggle| toggle.on = is_on)
        }
        MenuRole::PixelScale => {
            let scale = settings.pixel_scale.unwrap_or(0) as usize;
            let fit = game.strings.try_get("menu-fit-window");
            edit(game, widget, |choice: &mut Choice| {
                choice.selected = scale.min(choice.options.len().saturating_sub(1));
                choice.options.iter_mut().zip(fit).for_each(|(first, fit)| *first = fit);
            })
        }
        MenuRole::Language => {
            let (strings, all) = (&game.strings, game.strings.languages());
            let selected = all.iter().position(|tag| tag == strings.language())?;
            let options = all.iter().map(|tag| strings.language_name(tag)).collect();
            edit(game, widget, |choice: &mut Choice| {
                (choice.options, choice.selected) = (options, selected);
            })
        }
        _ => None,
    }
}

fn take_setting(game: &mut Game, widget: Entity) -> Option<()> {
    let (world, settings) = (&game.world, &mut game.settings);
    let item = world.get::<MenuItem>(widget)?;
    match item.role {
        MenuRole::Volume => {
            settings.volumes.insert(item.bus.clone(), world.get::<Slider>(widget)?.value);
        }
        MenuRole::Sensitivity => settings.mouse_sensitivity = world.get::<Slider>(widget)?.value,
        MenuRole::Fullscreen => settings.fullscreen = world.get::<Toggle>(widget)?.on,
        MenuRole::PixelScale => {
            let scale = world.get::<Choice>(widget)?.selected as u32;
            settings.pixel_scale = (scale > 0).then_some(scale);
        }
        MenuRole::Language => {
            let tag = game.strings.languages().get(world.get::<Choice>(widget)?.selected)?;
            settings.language = Some(tag.clone());
        }
        _ => {}
    }
    Some(())
}

impl State for SettingsMenu {
    fn enter(&mut self, game: &mut Game) {
        self.screen.open(game);
        self.show(game);
    }

    fn update(&mut self, game: &mut Game) {
        for event in events(game) {
            match event {
                UiEvent::Changed(widget) if take_setting(game, widget).is_some() => {
                    game.apply_settings();
                }
                UiEvent::Clicked(button) => self.rebinding.click(game, button),
                _ => {}
            }
        }
        self.rebinding.take_control(game);
        match self.screen.clicked(game) {
            Some(MenuRole::ResetBindings) => {
                game.input.reset_bindings();
                self.rebinding.status = wording(game, "menu-was-reset", "The controls are reset.");
            }
            Some(MenuRole::Back) => game.pop_state(),
            _ if game.input.pressed("menu_back") => game.pop_state(),
            _ => {}
        }
        self.show(game);
    }

    fn exit(&mut self, game: &mut Game) {
        game.input.stop_listening();
        self.screen.close(game);
    }

    fn cover(&mut self, game: &mut Game) {
        self.exit(game);
    }

    fn uncover(&mut self, game: &mut Game) {
        self.enter(game);
    }

    fn contexts(&self) -> &[&str] {
        CONTEXTS
    }
}
