//! What a player has chosen, kept in a file that they may edit.

use std::collections::BTreeMap;

use dotglade_assets::{Problem, Problems};
use dotglade_ecs::{Field, Rules, same_name};
use dotglade_sim::{Untyped, unknown};

use crate::{Storage, version};

const FILE: &str = "settings.json";
const VERSION: u32 = 1;
const KEYS: [&str; 7] =
    ["version", "volumes", "fullscreen", "pixel_scale", "mouse_sensitivity", "language", "game"];

/// So that a volume typed in per cent is refused, and does not deafen.
const VOLUME: Rules = range(0.0, 2.0);
const PIXEL_SCALE: Rules = range(1.0, 64.0);
const SENSITIVITY: Rules = range(0.0, 100.0);

const fn range(min: f64, max: f64) -> Rules {
    let mut rules = Rules::NONE;
    (rules.min, rules.max) = (Some(min), Some(max));
    rules
}

/// What a player has chosen. It is kept from one run to the next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// By bus, from 0 to 2. At 1, or if it is not named, a bus is as loud as the game made it.
    pub volumes: BTreeMap<String, f32>,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// Window pixels for each texel, from 1 to 64. `None` fits the window.
    pub pixel_scale: Option<u32>,
    /// What the mouse's motion is multiplied by, from 0 to 100.
    pub mouse_sensitivity: f32,
    /// A tag such as `pt-BR`. `None` is the system's language.
    pub language: Option<String>,
    /// The game's own. An error says why no file can hold what it was set to.
    game: BTreeMap<String, Result<Untyped, String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volumes: BTreeMap::new(),
            fullscreen: false,
            pixel_scale: None,
            mouse_sensitivity: 1.0,
            language: None,
            game: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// One of the game's own settings. `None` if it has not been set, or is not a `T`.
    pub fn get<T: Field>(&self, name: &str) -> Option<T> {
        self.game.get(self.known_name(name)?)?.as_ref().ok()?.read()
    }

    /// Sets one of the game's own settings. A value that no file can hold, such as NaN, leaves it
    /// unset, and is reported when the settings are stored.
    pub fn set<T: Field>(&mut self, name: &str, value: T) {
        self.game.insert(self.known_name(name).unwrap_or(name).into(), Untyped::new(&value));
    }

    fn known_name(&self, name: &str) -> Option<&str> {
        self.game.keys().map(String::as_str).find(|known| same_name(known, name))
    }

    /// What is stored, with defaults for whatever is absent or wrong.
    #[doc(hidden)]
    pub fn load(storage: &Storage) -> (Self, Problems) {
        let (read, mut problems) = storage.read(FILE, parse);
        let (settings, more) = read.unwrap_or_default();
        problems.extend(more);
        (settings, problems)
    }

    /// A value that could not be loaded again is left out, and is the error once the rest is stored.
    #[doc(hidden)]
    pub fn store(&self, storage: &Storage) -> Result<(), Problem> {
        let mut fault = None;
        let mut keep = |name: &str, spelt: Result<Untyped, String>| {
            let spelt =
                spelt.map_err(|cause| fault = Some(format!("cannot store {name}: {cause}")));
            Some((name.to_string(), spelt.ok()?))
        };
        let volumes = self.volumes.iter().filter_map(|(bus, to)| keep(bus, spell(to, &VOLUME)));
        let volumes = Untyped::object(volumes);
        let game =
            Untyped::object(self.game.iter().filter_map(|(name, to)| keep(name, to.clone())));
        let values = [
            Untyped::new(&VERSION),
            Ok(volumes),
            Untyped::new(&self.fullscreen),
            spell(&self.pixel_scale, &PIXEL_SCALE),
            spell(&self.mouse_sensitivity, &SENSITIVITY),
            Untyped::new(&self.language),
            Ok(game),
        ];
        let fields = KEYS.into_iter().zip(values).filter_map(|(key, value)| keep(key, value));
        let text = Untyped::object(fields).to_json(2) + "\n";
        storage.write_checking(FILE, &text, |old, file| parse(old, file).map(drop))?;
        fault.map_or(Ok(()), |cause| Err(Problem::new(storage.describe(FILE), cause)))
    }

    /// Takes on one of the file's top keys.
    fn take(&mut self, key: &str, value: &Untyped, file: &str) -> Result<(), Problems> {
        let members = || {
            let cause = format!("{key}: expected names and their values in {{ }}");
            value.fields().ok_or_else(|| value.problem(file, cause))
        };
        match KEYS.into_iter().find(|known| same_name(known, key)) {
            Some("version") => _ = value.read_checked::<u32>(file, key, &Rules::NONE)?,
            Some("fullscreen") => self.fullscreen = value.read_checked(file, key, &Rules::NONE)?,
            Some("pixel_scale") => {
                self.pixel_scale = value.read_checked(file, key, &PIXEL_SCALE)?
            }
            Some("language") => self.language = value.read_checked(file, key, &Rules::NONE)?,
            Some("mouse_sensitivity") => {
                self.mouse_sensitivity = value.read_checked(file, key, &SENSITIVITY)?;
            }
            Some("game") => {
                self.game
                    .extend(members()?.iter().map(|(name, to)| (name.clone(), Ok(to.clone()))));
            }
            Some("volumes") => {
                let mut problems = Problems::default();
                for (bus, volume) in members()? {
                    match volume.read_checked(file, &format!("{key}.{bus}"), &VOLUME) {
                        Ok(volume) => _ = self.volumes.insert(bus.clone(), volume),
                        Err(more) => problems.extend(more),
                    }
                }
                return problems.into_result();
            }
            _ => return Err(value.problem(file, unknown("setting", key, KEYS.into_iter())).into()),
        }
        Ok(())
    }
}

fn spell<T: Field>(value: &T, rules: &Rules) -> Result<Untyped, String> {
    rules.check(&T::KIND, &value.to_value()).map_err(|error| error.to_string())?;
    Untyped::new(value)
}

/// Fails only for a file of which nothing can be trusted.
fn parse(text: &str, file: &str) -> Result<(Settings, Problems), Problems> {
    version::require_known(text, file, VERSION)?;
    let (tree, mut problems) = parse_without_slips(text, file)?;
    let fields = tree.fields().ok_or_else(|| tree.problem(file, "expected settings in { }"))?;
    let mut settings = Settings::default();
    for (key, value) in fields {
        problems.extend(settings.take(key, value, file).err().unwrap_or_default());
    }
    Ok((settings, problems))
}

/// A slip such as `"fullscreen": yes` is not JSON, yet should cost no more than its line.
fn parse_without_slips(text: &str, file: &str) -> Result<(Untyped, Problems), Problem> {
    const MOST_SLIPS: usize = 8;
    let mut lines: Vec<_> = text.split(if text.contains('\n') { '\n' } else { '\r' }).collect();
    let mut slips = Problems::default();
    loop {
        let slip = match Untyped::parse(&lines.join("\n"), file) {
            Ok(tree) => return Ok((tree, slips)),
            Err(slip) => slip,
        };
        let line = slip.line.and_then(|line| lines.get_mut(line as usize - 1));
        let is_one_setting = |line: &&mut &str| line.contains(':') && !line.contains(['{', '}']);
        match line.filter(is_one_setting).filter(|_| slips.len() < MOST_SLIPS) {
            Some(line) => *line = "",
            None => return Err(slips.into_iter().next().unwrap_or(slip)),
        }
        slips.push(slip);
    }
}
