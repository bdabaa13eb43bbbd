//! The state of play: a level's start, its checkpoints, and its ends.

use dotglade::input::Device;
use dotglade::prelude::*;
use dotglade::storage::NoData;

use crate::braziers::Brazier;
use crate::enemies::Enemy;
use crate::keeper::{self, Keeper};
use crate::{hud, screens};

pub(crate) const SLOT: &str = "checkpoint";
/// Long enough for the button that dashed too late not to answer the death screen too.
const SECONDS_TO_DIE: f32 = 1.6;
const SECONDS_TO_WIN: f32 = 7.0;

/// What a level is. Each has one.
#[derive(Component, Clone, Default)]
pub struct Level {
    /// Is shown on arrival.
    pub name: String,
    /// The events of its music and its air.
    pub sounds: Vec<String>,
    /// Where its `exit` leads. The level that has none is won by slaying all that is in it.
    #[field(asset = "scene")]
    pub next: Option<AssetPath>,
}

/// The keeper is in a level.
#[derive(Default)]
pub struct Playing {
    /// What the keeper brings to a new level. After a load it has its own.
    embers: Option<u32>,
    /// How many braziers burned at the last checkpoint.
    saved_at: Option<usize>,
    seconds_since_end: f32,
    /// The device whose controls the HUD names.
    named_device: Option<Device>,
}

impl Playing {
    /// Starts the level that has just been loaded.
    pub fn arriving(embers: u32) -> Self {
        Self { embers: Some(embers), ..Self::default() }
    }

    fn set_out(&mut self, game: &mut Game) -> Option<()> {
        let level = game.world.get::<Level>(game.first_with::<Level>()?)?.clone();
        level.sounds.iter().for_each(|event| game.sound.post_event(event));
        let banner = game.spawn_prefab("ui/banner.json", Transform::IDENTITY)?;
        game.world.get_mut::<Text>(game.find_in(banner, "name")?)?.text = level.name;
        game.world.get_mut::<Keeper>(game.first_with::<Keeper>()?)?.embers = self.embers?;
        Some(())
    }

    fn follow_story(&mut self, game: &mut Game) -> Option<()> {
        let next = game.world.get::<Level>(game.first_with::<Level>()?)?.next.clone();
        let Some((keeper, _)) = keeper::living(game) else {
            return self.after(SECONDS_TO_DIE, game).then(|| game.push_state(screens::DEATH));
        };
        if next.is_none() && game.first_with::<Enemy>().is_none() {
            return self.after(SECONDS_TO_WIN, game).then(|| game.set_state(screens::VICTORY));
        }

        // The last level's braziers are part of its fight, so only its start is a checkpoint.
        let lit =
            game.world.query::<&Brazier>().filter(|(_, it)| it.is_lit && next.is_some()).count();
        if self.saved_at.replace(lit) != Some(lit) {
            game.save(SLOT, &NoData).unwrap_or_else(|problems| game.report(problems));
        }

        if game.collision.inside(game.find("exit")?).any(|visitor| visitor == keeper) {
            let embers = game.world.get::<Keeper>(keeper)?.embers;
            game.change_scene(next?, Self::arriving(embers));
        }
        Some(())
    }

    fn fill_in_hud(&mut self, game: &mut Game) {
        let device = game.input.last_device();
        if self.named_device.replace(device) != Some(device) {
            hud::show_keys(game);
        }
        game.for_each(hud::update);
    }

    fn after(&mut self, seconds: f32, game: &Game) -> bool {
        self.seconds_since_end += game.time().delta();
        self.seconds_since_end > seconds
    }
}

impl State for Playing {
    fn enter(&mut self, game: &mut Game) {
        if let Err(problems) = game.add_state_scene("ui/hud.json") {
            game.report(problems);
        }
        self.set_out(game);
        self.fill_in_hud(game);
    }

    /// The player may have rebound something meanwhile.
    fn uncover(&mut self, game: &mut Game) {
        hud::show_keys(game);
    }

    fn update(&mut self, game: &mut Game) {
        self.fill_in_hud(game);
        self.follow_story(game);
        if game.input.pressed("pause") && self.seconds_since_end == 0.0 {
            game.push_state(PauseMenu::new().with_title(screens::go_to_title));
        }
    }
}

/// Goes back to a checkpoint.
pub(crate) fn resume(game: &mut Game, slot: &str) {
    game.sound.stop_all(0.3);
    game.change_to_save(slot, |NoData| Playing::default());
}
