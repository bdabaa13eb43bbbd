//! The settings menu's table of controls.

use dotglade_ecs::Entity;
use dotglade_input::{Device, Heard, Slot};
use dotglade_sim::{Button, Text};

use super::screen::wording;
use super::{MenuRole, items};
use crate::Game;

const ROW: &str = "menus/binding.json";
/// A player who asked for a pad's control and has no pad, or the like, is not left waiting.
const PATIENCE_SECONDS: f32 = 6.0;

struct Row {
    slot: Slot,
    label: Option<Entity>,
    buttons: [(Device, Option<Entity>); 2],
}

struct Waiting {
    slot: Slot,
    device: Device,
    seconds_left: f32,
}

#[derive(Default)]
pub(super) struct Rebinding {
    rows: Vec<Row>,
    waiting: Option<Waiting>,
    pub status: String,
}

impl Rebinding {
    pub fn add_rows(&mut self, game: &mut Game, list: Entity) {
        self.rows.clear();
        for slot in game.input.slots() {
            let row = match game.instantiate(ROW) {
                Ok(row) => row,
                Err(problems) => return game.report(problems),
            };
            game.world.set_parent(row, Some(list)).expect("the row is new");
            let buttons = [(Device::Keyboard, "keyboard"), (Device::Pad, "pad")]
                .map(|(device, id)| (device, game.find_in(row, id)));
            self.rows.push(Row { slot, label: game.find_in(row, "label"), buttons });
        }
    }

    pub fn click(&mut self, game: &mut Game, button: Entity) {
        let found = self.rows.iter().find_map(|row| {
            let (device, _) = row.buttons.iter().find(|(_, own)| *own == Some(button))?;
            Some((row.slot.clone(), *device))
        });
        // A replay holds actions, and so has no control to give.
        let Some((slot, device)) = found.filter(|_| !game.is_replaying()) else { return };
        game.input.listen(&slot, device);
        let (key, english) = match device {
            Device::Pad => ("menu-press-pad", "Press a pad control for {action}."),
            _ => ("menu-press-key", "Press a key for {action}."),
        };
        self.status = message(game, key, english, &[("action", label(game, &slot))]);
        self.waiting = Some(Waiting { slot, device, seconds_left: PATIENCE_SECONDS });
    }

    pub fn take_control(&mut self, game: &mut Game) {
        let Some(waiting) = &mut self.waiting else { return };
        waiting.seconds_left -= game.time().real_delta();
        self.status = match game.input.take_heard() {
            None if waiting.seconds_left > 0.0 => return,
            Some(Heard::Control(control)) => {
                let conflicts = game.input.conflicts(&waiting.slot, control);
                game.input.rebind(&waiting.slot, control);
                conflicts.first().map_or_else(String::new, |other| {
                    let others: Vec<_> = conflicts.iter().map(|slot| label(game, slot)).collect();
                    let arguments = [
                        ("control", game.input.label(control)),
                        ("action", others.join(", ")),
                        ("other", controls(game, other, waiting.device)),
                    ];
                    let (key, english) =
                        match game.input.controls(other, waiting.device).contains(&control) {
                            true => ("menu-shared", "{control} is also for {action}."),
                            false => (
                                "menu-conflict",
                                "{control} was for {action}, which is now {other}.",
                            ),
                        };
                    message(game, key, english, &arguments)
                })
            }
            _ => String::new(),
        };
        game.input.stop_listening();
        self.waiting = None;
    }

    pub fn show(&self, game: &mut Game) {
        for row in &self.rows {
            set_words(game, row.label, &label(game, &row.slot));
            for (device, button) in row.buttons {
                let is_asked = |asked: &Waiting| asked.slot == row.slot && asked.device == device;
                let words = match self.waiting.as_ref().is_some_and(is_asked) {
                    true => "…".to_owned(),
                    false => controls(game, &row.slot, device),
                };
                set_words(game, button, &words);
            }
        }
        for (text, _) in items(&game.world).into_iter().filter(|item| item.1 == MenuRole::Status) {
            set_words(game, Some(text), &self.status);
        }
    }
}

/// "Move left" is translated as `menu-action-move-left`.
fn label(game: &Game, slot: &Slot) -> String {
    let words: Vec<_> = slot.label.split(|letter: char| !letter.is_ascii_alphanumeric()).collect();
    wording(game, &format!("menu-action-{}", words.join("-").to_lowercase()), &slot.label)
}

/// The control that rebinding would replace.
fn controls(game: &Game, slot: &Slot, device: Device) -> String {
    let first = game.input.controls(slot, device).first().copied();
    first.map_or_else(|| "-".to_owned(), |control| game.input.label(control))
}

fn message(game: &Game, key: &str, english: &str, arguments: &[(&str, String)]) -> String {
    if game.strings.try_get(key).is_some() {
        let arguments: Vec<_> =
            arguments.iter().map(|(name, value)| (*name, value.as_str().into())).collect();
        return game.strings.format(key, &arguments);
    }
    let value = |name| arguments.iter().find(|(own, _)| *own == name).map(|(_, value)| &**value);
    english.split(['{', '}']).map(|part| value(part).unwrap_or(part)).collect()
}

fn set_words(game: &mut Game, entity: Option<Entity>, words: &str) -> Option<()> {
    let (world, entity) = (&mut game.world, entity?);
    if world.get::<Button>(entity).is_some_and(|button| button.label != words) {
        words.clone_into(&mut world.get_mut::<Button>(entity)?.label);
    }
    if world.get::<Text>(entity).is_some_and(|text| text.text != words) {
        words.clone_into(&mut world.get_mut::<Text>(entity)?.text);
    }
    Some(())
}
