//! Implements each trait that is open to games.

use std::io;

use dotglade::assets::{Asset, Import, Problem, Source};
use dotglade::ecs::{Kind, Stamp, Value, ValueError};
use dotglade::prelude::*;

struct Embedded;

impl Source for Embedded {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        match path.as_str() {
            "main.json" => {
                Ok(br#"{"entities": [{"id": "owl", "Speech": {"chance": "25%"}}]}"#.into())
            }
            "lines.txt" => Ok(b"Who?\nWho, who?".into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn describe(&self, path: &AssetPath) -> String {
        format!("the built-in {path}")
    }

    fn version(&self, path: &AssetPath) -> Option<u64> {
        self.read(path).ok().map(|_| 0)
    }
}

struct Lines(Vec<String>);

impl Asset for Lines {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        Ok(Self(file.text()?.lines().map(str::to_owned).collect()))
    }
}

#[derive(Clone, Default)]
pub struct Share(pub f32);

impl Field for Share {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Value {
        Value::Text(format!("{}%", self.0 * 100.0))
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let Value::Text(text) = value else { return Err(ValueError::expected("text", value)) };
        let per_cent: f32 = text.trim_end_matches('%').parse().map_err(ValueError::new)?;
        Ok(Self(per_cent / 100.0))
    }
}

#[derive(Component, Clone, Default)]
pub struct Speech {
    pub chance: Share,
    #[field(skip)]
    pub line: String,
}

pub fn app() -> App {
    let mut last_look = Stamp::default();
    let prompt = move |game: &mut Game| {
        let lines = game.assets.load::<Lines>("lines.txt");
        for speaker in game.world.changed_since::<Speech>(last_look).collect::<Vec<_>>() {
            let speech = game.world.get_mut::<Speech>(speaker);
            if let Some((speech, lines)) = speech.zip(game.assets.get(&lines)) {
                speech.line.clone_from(&lines.0[0]);
            }
        }
        last_look = game.world.checkpoint();
    };
    App::new().assets(Embedded).register::<Speech>().scene("main.json").on_frame(prompt)
}
