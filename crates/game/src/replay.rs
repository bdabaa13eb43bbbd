//! A game's input, tick by tick.

use dotglade_assets::{AssetPath, Problem, Problems};
use dotglade_ecs::Field;
use dotglade_input::TickInput;
use dotglade_sim::{TickUi, read_data, write_data};
use glam::{Vec2, Vec3};

const VERSION: u32 = 1;

/// All that a game's ticks were told of the player. Played from the same start, it gives the same
/// world at any frame rate, with any window and any bindings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay(pub(crate) Recording);

/// A replay's file.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub(crate) struct Recording {
    /// The length of a tick.
    pub tick_seconds: f64,
    /// The ticks, with those that are alike and in a row as one.
    pub runs: Vec<Run>,
}

/// Ticks that were told the same.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub(crate) struct Run {
    /// How many.
    #[field(min = 1)]
    pub ticks: u32,
    /// The actions.
    pub input: Option<TickInput>,
    /// The widgets.
    pub ui: Option<TickUi>,
    /// The pointer, if they asked for it.
    pub pointer: Option<Aim>,
}

/// Where the pointer is.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Aim {
    /// In the window.
    pub pixel: Vec2,
    /// Where its ray starts in the world.
    pub origin: Vec3,
    /// Which way that goes.
    pub direction: Vec3,
}

impl Replay {
    /// Reads the bytes of a replay's file. `file` names it in problems.
    pub fn parse(bytes: impl Into<Vec<u8>>, file: &str) -> Result<Self, Problems> {
        let text = dotglade_assets::decode_text(bytes.into()).map_err(|bad| bad.in_file(file))?;
        let (recording, _) = read_data::<Recording>(&text, &AssetPath::default(), file, VERSION)?;
        if recording.tick_seconds <= 0.0 {
            return Err(Problem::new(file, "this is no replay: it has no \"tick_seconds\"").into());
        }
        Ok(Self(recording))
    }

    /// The text of a file that holds it.
    pub fn to_json(&self) -> Result<String, Problem> {
        write_data(&self.0, &AssetPath::default(), VERSION)
    }

    /// How many ticks it lasts, those with game time stopped included.
    pub fn ticks(&self) -> u64 {
        self.0.runs.iter().map(|run| u64::from(run.ticks)).sum()
    }

    /// Adds one tick.
    pub(crate) fn push(&mut self, tick: Run) {
        match self.0.runs.last_mut() {
            Some(last)
                if (&last.input, &last.ui, last.pointer)
                    == (&tick.input, &tick.ui, tick.pointer)
                    && last.ticks < u32::MAX =>
            {
                last.ticks += 1;
            }
            _ => self.0.runs.push(tick),
        }
    }
}
