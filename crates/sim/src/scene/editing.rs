//! What an editor needs of the format: where things lie in the text, and how values are spelt.

use std::ops::Range;

use dotglade_assets::{AssetPath, Assets, Problem, Problems};
use dotglade_ecs::{Entity, Kind, Table, Value, World};

use super::document::reference_of;
use super::json::{Json, Parse, Token, fatal};
use super::link::{Findings, Linker, Prefabs};
use super::print::{Printer, relative};
use super::report::Report;
use super::scenes::{Scene, build};
use super::spawn::{PrefabRoot, follow};
use super::spelling::path_text;
use super::values::{Referent, ValueReader};
use super::{Mention, Scenes, limits, rotation, sparse};

/// Each level of entities is an object and a list.
const DEEPEST: usize = 2 * limits::ENTITY_DEPTH + limits::VALUE_DEPTH + 16;

/// Where a JSON value lies in a text. Its first byte there tells what it is.
#[derive(Clone, Debug, Default)]
pub struct Span {
    /// Its key, if it is in an object.
    pub name: String,
    /// Where its key starts or, with none, where it does itself.
    pub start: usize,
    /// The value itself.
    pub value: Range<usize>,
    /// What it holds, if it is a list or an object.
    pub members: Vec<Span>,
}

impl Span {
    /// Reads a text that holds one value, by the grammar of scenes.
    pub fn of(text: &str) -> Result<Self, Problem> {
        let read = || {
            let mut json = Json::new(text)?;
            let span = Self::read(&mut json, 0)?;
            match json.token() {
                Token::End => Ok(span),
                _ => fatal(json.line(), format!("found {} after the end", json.found())),
            }
        };
        read().map_err(|fault| Problem::new("", fault.cause).at_line(fault.line))
    }

    fn read(json: &mut Json, depth: usize) -> Parse<Self> {
        if depth > DEEPEST {
            return fatal(json.line(), format!("this is nested more than {DEEPEST} levels deep"));
        }
        let (start, mut members) = (json.offset(), Vec::new());
        if json.is_at(b'{') {
            let mut object = json.open()?;
            while let Some(key) = json.next_key(&mut object)? {
                let value = Self::read(json, depth + 1)?;
                members.push(Self { name: key.name.into_owned(), start: key.start, ..value });
            }
        } else if json.is_at(b'[') {
            let mut list = json.open()?;
            while json.next_item(&mut list)? {
                members.push(Self::read(json, depth + 1)?);
            }
        } else if matches!(json.token(), Token::End | Token::Mark(_)) {
            return fatal(json.line(), format!("expected a value, found {}", json.found()));
        } else {
            json.advance()?;
        }
        Ok(Self { name: String::new(), start, value: start..json.previous_end(), members })
    }
}

/// What a quoted text says. In a path, a backslash need not be doubled.
pub fn unquote(quoted: &str, is_path: bool) -> Option<String> {
    match Json::new(quoted).ok()?.token() {
        Token::Text { typed, decoded } if is_path => path_text(typed, decoded).ok().map(Into::into),
        Token::Text { decoded, .. } => decoded.as_deref().map(Into::into),
        _ => None,
    }
}

/// What `file` must say to name `path`.
pub fn relative_path(file: &AssetPath, path: &AssetPath) -> Result<String, String> {
    relative(file.as_str(), path.as_str())
}

/// The angles that a file would give for a rotation.
pub fn to_degrees(turn: glam::Quat) -> [f64; 3] {
    rotation::to_degrees(turn)
}

/// The rotation that a file's angles stand for.
pub fn from_degrees(angles: [f64; 3]) -> glam::Quat {
    rotation::from_degrees(angles)
}

/// A whole value, less what reading it over `base` would fill in anyway.
pub fn thinned(world: &World, kind: &Kind, value: Value, base: Option<&Value>) -> Value {
    sparse::trimmed(world, kind, value, base)
}

/// A value as one line of `file`.
pub fn spell(
    value: &Value,
    file: &AssetPath,
    name_of: &dyn Fn(Entity) -> Option<String>,
) -> Result<String, String> {
    let mut printer = Printer { out: String::new(), file, name_of };
    printer.value(value).map(|()| printer.out)
}

/// The prefab that an entity instantiates, and what that file's own entities became.
pub fn instance_of(world: &World, root: Entity) -> Option<(&AssetPath, &[Entity])> {
    world.get::<PrefabRoot>(root).map(|root| (&root.prefab.path, &*root.entities))
}

/// Replaces all scenes with one, leaving out only the values and prefabs that are at fault. Where
/// the file cannot be read to its end, nothing is loaded.
pub fn load_in_spite_of_problems(
    scenes: &mut Scenes,
    world: &mut World,
    assets: &Assets,
    path: &AssetPath,
) -> (Problems, Vec<Mention>) {
    scenes.unload_all(world);
    // Faulty prefabs must not be kept, or the next load would not tell of their faults.
    let mut prefabs = Prefabs::default();
    let mut linker = Linker::new(&scenes.registry, assets.source(), &mut prefabs);
    linker.is_forgiving = true;
    let text = linker.open(path);
    let built = text.and_then(|text| build(&mut linker, &scenes.registry, world, text, &mut drop));
    let Findings { problems, mentions, versions } = linker.finish(path);
    if let Some((document, entities)) = built {
        scenes.keep(document, entities, versions);
    }
    (problems, mentions)
}

fn scene_at<'a>(scenes: &'a Scenes, path: &AssetPath) -> Option<&'a Scene> {
    scenes.loaded.iter().find(|scene| scene.document.path == *path)
}

/// A loaded file's own entities, in the order that they open in it.
pub fn entities_of<'a>(scenes: &'a Scenes, path: &AssetPath) -> Option<&'a [Entity]> {
    scene_at(scenes, path).map(|scene| &scene.entities[..scene.document.lines.len()])
}

/// Whether a file that a loaded scene was made from has changed since.
pub fn is_stale(scenes: &Scenes, assets: &Assets) -> bool {
    let mut versions = scenes.loaded.iter().flat_map(|scene| &scene.versions);
    versions.any(|(path, version)| assets.source().version(path) != *version)
}

/// The fields that `text` would set in a loaded scene, and the assets that it names. `None` if it
/// has any problem.
pub fn read_component(
    scenes: &Scenes,
    world: &World,
    path: &AssetPath,
    table: &Table,
    text: &str,
) -> Option<(Value, Vec<Mention>)> {
    let (scene, mut report) = (scene_at(scenes, path)?, Report::default());
    let mut reader = ValueReader::new(Json::new(text).ok()?, path, "", &mut report);
    let mut fields = reader.component(table).ok()??;
    let find = |to: &Referent| match to {
        Referent::Named { ids, .. } => {
            follow(world, &scene.entities, &scene.document.route(ids).ok()?)
        }
        Referent::Node(_) => None,
    };
    let named: Vec<_> = reader.references.iter().map(|it| find(&it.to)).collect::<Option<_>>()?;
    fields.for_each_entity(&mut |entity| *entity = named[reference_of(*entity)]);
    let mentions = reader.mentions;
    (report.count() == 0).then_some((fields, mentions))
}
