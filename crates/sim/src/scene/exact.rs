//! Between typed values and [`Untyped`] ones, with no bit lost.
//!
//! Unlike a scene, a save holds every field, since a later version may have other defaults. It
//! holds rotations as quaternions, since one that has drifted from unit length has no angles.

use std::fmt::Debug;

use dotglade_assets::{AssetPath, Color};
use dotglade_ecs::{Entity, Field, Kind, Rules, Table, Value};

use super::json::{Json, Parse};
use super::print::relative;
use super::report::{Place, Report};
use super::untyped::{Form, Untyped};
use super::values::{Reference, ValueReader};
use super::{Mention, limits, rotation};

/// What a save calls an entity.
pub type NameOf<'a> = &'a dyn Fn(Entity) -> String;

/// The error says why a file could not give the value back.
pub fn spell(kind: &Kind, value: &Value, name_of: NameOf) -> Result<Untyped, String> {
    if !matches!(kind, Kind::Struct(_)) {
        Rules::NONE.check(kind, value).map_err(|error| error.to_string())?;
    }
    spell_at(kind, value, name_of, 0)
}

/// [`spell`] for a component.
pub fn spell_component(table: &Table, value: &Value, name_of: NameOf) -> Result<Untyped, String> {
    spell_fields(table, value, name_of, 0)
}

fn spell_fields(
    table: &Table,
    value: &Value,
    name_of: NameOf,
    depth: usize,
) -> Result<Untyped, String> {
    let Value::Struct(items) = value else { return Err(format!("{value:?} is no struct")) };
    let mut fields = Vec::with_capacity(items.len());
    for item @ (name, value) in items {
        let field = table.field(name).ok_or_else(|| format!("there is no field {name}"))?;
        let checked = field.check(value).map_err(|error| error.to_string());
        match checked.and_then(|()| spell_at(&field.kind, value, name_of, depth + 1)) {
            Ok(spelt) => fields.push((*name, spelt)),
            // A default that no file can spell, such as infinity, comes back by being left out.
            Err(_) if matches!(table.defaults(), Value::Struct(all) if all.contains(item)) => {}
            Err(cause) => return Err(format!("{name}: {cause}")),
        }
    }
    Ok(Untyped::object(fields))
}

fn spell_at(kind: &Kind, value: &Value, name_of: NameOf, depth: usize) -> Result<Untyped, String> {
    if depth > limits::VALUE_DEPTH {
        return Err(format!("it is nested more than {} levels deep", limits::VALUE_DEPTH));
    }
    let inner = |kind, value| spell_at(kind, value, name_of, depth + 1);
    let form = match (kind, value) {
        (_, Value::None) => Form::Null,
        (Kind::Optional(kind), _) => return spell_at(kind, value, name_of, depth),
        (Kind::OneOf(kinds), Value::List(_) | Value::Map(_) | Value::Struct(_)) => {
            let fitting = kinds.iter().map(|kind| spell_at(kind, value, name_of, depth));
            return fitting.reduce(Result::or).unwrap_or(Err("it has no spelling".into()));
        }
        (Kind::Struct(table), _) => return spell_fields(table(), value, name_of, depth),
        (Kind::List(kind), Value::List(items)) => {
            Form::List(items.iter().map(|item| inner(kind, item)).collect::<Result<_, _>>()?)
        }
        (Kind::Map(kind), Value::Map(items)) => {
            let items = items.iter().map(|(key, item)| Ok((key.clone(), inner(kind, item)?)));
            Form::Object(items.collect::<Result<_, String>>()?)
        }
        (Kind::Rotation, Value::Rotation(turn)) => numbers(&turn.to_array()),
        (Kind::Color, Value::Color(parts)) => numbers(parts),
        // Among several spellings, four numbers could be read back as a vector.
        (_, Value::Rotation(turn)) => numbers(&rotation::to_degrees(*turn)),
        (_, &Value::Color([r, g, b, a])) => {
            Form::Text(format!("#{:08x}", u32::from_be_bytes(Color::rgba(r, g, b, a).to_bytes())))
        }
        (_, Value::Bool(flag)) => bare(flag),
        (_, Value::Integer(whole)) => bare(whole),
        (_, Value::F32(number)) => bare(number),
        (_, Value::F64(number)) => bare(number),
        (_, Value::Vec2(vector)) => numbers(&vector.to_array()),
        (_, Value::Vec3(vector)) => numbers(&vector.to_array()),
        (_, Value::Vec4(vector)) => numbers(&vector.to_array()),
        (_, Value::Text(text)) => Form::Text(text.clone()),
        (_, Value::Word(word)) => Form::Text((*word).into()),
        (_, Value::Path(path)) => Form::Text(relative("", path)?),
        (_, Value::Entity(entity)) => Form::Text(name_of(*entity)),
        _ => return Err(format!("files have no spelling for {value:?}")),
    };
    Ok(form.into())
}

/// `Debug` gives the fewest digits that read back exactly, and keeps the sign of zero.
fn bare(value: impl Debug) -> Form {
    Form::Bare(format!("{value:?}"))
}

fn numbers(parts: &[impl Debug]) -> Form {
    Form::List(parts.iter().map(|part| bare(part).into()).collect())
}

/// Reads the values of one file as scenes are read, and gathers what they name.
pub struct Reading<'a> {
    pub file: &'a str,
    pub report: Report,
    /// What each stand-in for an entity stands for.
    pub references: Vec<Reference>,
    pub mentions: Vec<Mention>,
    root: AssetPath,
}

impl<'a> Reading<'a> {
    pub fn new(file: &'a str) -> Self {
        let (report, references, mentions, root) = Default::default();
        Self { file, report, references, mentions, root }
    }

    pub fn problem(&mut self, at: &Untyped, cause: impl FnOnce() -> String) {
        self.report.add(self.file, at.line(), cause);
    }

    /// A `T` whose entities are all despawned ones.
    pub fn typed<T: Field>(&mut self, tree: &Untyped, place: &str, rules: &Rules) -> Option<T> {
        let mut value = self.value::<T>(tree, place, rules)?;
        let nobody = Entity::from_bits(u64::from(u32::MAX) << 32)?;
        value.for_each_entity(&mut |entity| *entity = nobody);
        T::from_value(&value).ok()
    }

    /// A value that `T` takes, with stand-ins for its entities.
    pub fn value<T: Field>(&mut self, tree: &Untyped, place: &str, rules: &Rules) -> Option<Value> {
        let value = self.read(tree, &|reader| reader.value(&T::KIND, rules, &Place::Top(place)))?;
        match rules.check(&T::KIND, &value).and_then(|()| T::from_value(&value)) {
            Ok(_) => return Some(value),
            Err(error) => self.problem(tree, || format!("{place}: {error}")),
        }
        None
    }

    pub fn component(&mut self, tree: &Untyped, table: &Table) -> Option<Value> {
        self.read(tree, &|reader| reader.component(table))
    }

    fn read(
        &mut self,
        tree: &Untyped,
        read: &dyn Fn(&mut ValueReader) -> Parse<Option<Value>>,
    ) -> Option<Value> {
        let (text, mut report) = (tree.to_json(0), Report::default());
        let value = Json::new(&text).and_then(|json| {
            let mut reader = ValueReader::new(json, &self.root, self.file, &mut report);
            reader.takes_quaternions = true;
            reader.references = std::mem::take(&mut self.references);
            let known = reader.references.len();
            let value = read(&mut reader);
            self.references = reader.references;
            self.references[known..].iter_mut().for_each(|new| new.line = tree.line);
            let mentions = reader.mentions.into_iter();
            self.mentions.extend(mentions.map(|mention| Mention { line: tree.line, ..mention }));
            value
        });
        let value = value.map_err(|fatal| report.add("", None, || fatal.cause));
        let is_sound = report.count() == 0;
        for problem in report.into_problems("") {
            self.problem(tree, || problem.cause);
        }
        value.ok().flatten().filter(|_| is_sound)
    }
}
