//! Reads a component's fields, guided by their kinds.

use std::borrow::Cow;
use std::sync::Arc;

use dotglade_assets::AssetPath;
use dotglade_ecs::{Field, Kind, Rules, Table, Value, same_name};
use glam::Quat;
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{Node, stand_in};
use super::json::{Json, Parse, Token, fatal};
use super::report::{Place, Report, excerpt, unknown};
use super::spelling::{
    choose, describe, hex_color, holds, listed_color, number, parts, path_text, vector,
    whole_number,
};
use super::{Mention, limits, rotation};

/// A mention of an entity. It is looked up once the whole file has been read.
pub struct Reference {
    pub to: Referent,
    pub line: u32,
}

pub enum Referent {
    Named { ids: String, place: String },
    Node(Node),
}

/// Each method that reads a value moves past it. `Ok(None)` means that a problem was reported.
pub struct ValueReader<'a, 'r> {
    pub json: Json<'a>,
    pub references: Vec<Reference>,
    pub mentions: Vec<Mention>,
    pub report: &'r mut Report,
    path: &'r AssetPath,
    file: &'r str,
    /// So that a million mentions of one model share one path.
    paths: FxHashMap<(Option<&'static str>, Cow<'a, str>), Value>,
    values_in_component: usize,
    pub most_values: usize,
    /// Whether a rotation may be four numbers, as in a save.
    pub takes_quaternions: bool,
}

impl<'a, 'r> ValueReader<'a, 'r> {
    pub fn new(json: Json<'a>, path: &'r AssetPath, file: &'r str, report: &'r mut Report) -> Self {
        let (references, mentions, paths) = Default::default();
        let (values_in_component, most_values) = (0, limits::VALUES);
        Self {
            json,
            references,
            mentions,
            report,
            path,
            file,
            paths,
            values_in_component,
            most_values,
            takes_quaternions: false,
        }
    }

    pub fn problem(&mut self, line: u32, cause: impl FnOnce() -> String) {
        self.report.add(self.file, Some(line), cause);
    }

    /// Reports a problem, and skips the current value.
    pub fn refuse<T>(&mut self, line: u32, cause: impl FnOnce() -> String) -> Parse<Option<T>> {
        self.problem(line, cause);
        self.json.skip_value().map(|()| None)
    }

    /// Reports that the current value is not what is `wanted`, and skips it.
    pub fn mismatch<T>(&mut self, place: &Place, wanted: &str) -> Parse<Option<T>> {
        let (line, found) = (self.json.line(), self.json.found());
        let advice = match self.json.token() {
            Token::Text { typed, .. } if typed.parse::<f64>().is_ok_and(f64::is_finite) => {
                ". A number takes no quotes"
            }
            _ => "",
        };
        self.refuse(line, || format!("{place}: expected {wanted}, found {found}{advice}"))
    }

    /// Starts afresh the count of values, of which each component may hold only so many.
    pub fn start_component(&mut self) {
        self.values_in_component = 0;
    }

    pub fn component(&mut self, table: &Table) -> Parse<Option<Value>> {
        self.start_component();
        self.fields(table, &Place::Top(table.name), &[])
    }

    /// The keys in `passed_over` are not the table's, and are the caller's to read.
    pub fn fields(
        &mut self,
        table: &Table,
        place: &Place,
        passed_over: &[&str],
    ) -> Parse<Option<Value>> {
        if !self.json.is_at(b'{') {
            return self.mismatch(place, "its fields in { }");
        }
        let mut object = self.json.open()?;
        let mut items: Vec<(&'static str, Value)> = Vec::new();
        while let Some(key) = self.json.next_key(&mut object)? {
            if passed_over.iter().any(|name| same_name(name, &key.name)) {
                self.json.skip_value()?;
                continue;
            }
            let Some(field) = table.field(&key.name) else {
                let known = table.fields.iter().map(|field| field.name);
                let cause = || format!("{place}: {}", unknown("field", &key.name, known));
                self.refuse::<()>(key.line, cause)?;
                continue;
            };
            let place = Place::Field(place, field.name);
            if items.iter().any(|(name, _)| *name == field.name) {
                self.refuse::<()>(key.line, || format!("{place} is given twice"))?;
            } else if let Some(value) = self.value(&field.kind, &field.rules, &place)? {
                match field.check(&value) {
                    Ok(()) => items.push((field.name, value)),
                    Err(error) => self.problem(key.line, || format!("{place}: {error}")),
                }
            }
        }
        Ok(Some(Value::Struct(items)))
    }

    pub fn value(&mut self, kind: &Kind, rules: &Rules, place: &Place) -> Parse<Option<Value>> {
        self.count_value(place)?;
        let scalar = match (kind, self.json.token()) {
            (Kind::Optional(_), Token::Null) => Ok(Value::None),
            (Kind::Optional(inner), _) if !self.fits(inner) => {
                return self.mismatch(place, &describe(kind, rules));
            }
            (Kind::Optional(inner), _) => return self.value(inner, rules, place),
            (Kind::OneOf(kinds), _) => {
                return match kinds.iter().find(|kind| self.fits_exactly(kind)) {
                    Some(spelling) => self.value(spelling, rules, place),
                    None => self.mismatch(place, &describe(kind, rules)),
                };
            }
            (Kind::Struct(table), _) => return self.fields(table(), place, &[]),
            (Kind::List(inner), Token::Mark(b'[')) => return self.list(inner, rules, place),
            (Kind::Map(inner), Token::Mark(b'{')) => return self.map(inner, rules, place),
            (
                Kind::Vec2 | Kind::Vec3 | Kind::Vec4 | Kind::Rotation | Kind::Color,
                Token::Mark(b'['),
            ) => return self.numbers(kind, rules, place),
            (Kind::Vec2 | Kind::Vec3 | Kind::Vec4, Token::Number(typed)) if rules.uniform => {
                number(typed).map(|all| vector(kind, [all; 4]))
            }
            (Kind::Bool, Token::Bool(flag)) => Ok(Value::Bool(*flag)),
            (Kind::Integer { .. }, Token::Number(typed)) => whole_number(typed).map(Value::Integer),
            (Kind::F32, Token::Number(typed)) => number(typed).map(Value::F32),
            (Kind::F64, Token::Number(typed)) => number(typed).map(Value::F64),
            (Kind::Color, Token::Text { typed, decoded }) => {
                hex_color(decoded.as_deref().unwrap_or(typed)).map(|color| color.to_value())
            }
            (Kind::Choice(choices), Token::Text { typed, decoded }) => {
                let typed = decoded.as_deref().unwrap_or(typed);
                let known = choices.iter().map(|choice| choice.word);
                choose(choices, typed).ok_or_else(|| unknown("value", typed, known))
            }
            (Kind::Path, Token::Text { typed, decoded }) => {
                path_text(typed, decoded).map(|relative| self.path(relative, rules.asset))
            }
            (Kind::Text, Token::Text { decoded: Some(text), .. }) => {
                Ok(Value::Text(text.to_string()))
            }
            (Kind::Entity, Token::Text { decoded: Some(ids), .. }) => {
                let to = Referent::Named { ids: ids.to_string(), place: place.to_string() };
                self.references.push(Reference { to, line: self.json.line() });
                Ok(Value::Entity(stand_in(self.references.len() - 1)))
            }
            (Kind::Text | Kind::Entity, Token::Text { typed, .. }) => {
                Err(format!("\"{}\" has a lone backslash: write it as \\\\", excerpt(typed)))
            }
            _ => return self.mismatch(place, &describe(kind, rules)),
        };
        match scalar {
            Ok(value) => self.json.advance().map(|()| Some(value)),
            Err(cause) => {
                let line = self.json.line();
                self.refuse(line, || format!("{place}: {cause}"))
            }
        }
    }

    fn count_value(&mut self, place: &Place) -> Parse<()> {
        self.values_in_component += 1;
        let (most, unit) = if self.values_in_component > self.most_values {
            (self.most_values, "values")
        } else if place.depth() > limits::VALUE_DEPTH {
            (limits::VALUE_DEPTH, "levels of lists and objects")
        } else {
            return Ok(());
        };
        fatal(self.json.line(), format!("{place}: a component may hold at most {most} {unit}"))
    }

    /// Whether the current token could start a value of `kind`.
    fn fits(&self, kind: &Kind) -> bool {
        let is_vector = matches!(kind, Kind::Vec2 | Kind::Vec3 | Kind::Vec4);
        match (kind, self.json.token()) {
            (Kind::Optional(_), Token::Null) | (Kind::Bool, Token::Bool(_)) => true,
            (Kind::Optional(inner), _) => self.fits(inner),
            (Kind::OneOf(kinds), _) => kinds.iter().any(|kind| self.fits(kind)),
            (Kind::Integer { .. } | Kind::F32 | Kind::F64, Token::Number(_)) => true,
            (Kind::Struct(_) | Kind::Map(_), Token::Mark(b'{')) => true,
            (Kind::List(_) | Kind::Rotation | Kind::Color, Token::Mark(b'[')) => true,
            (_, Token::Mark(b'[') | Token::Number(_)) => is_vector,
            (_, Token::Text { .. }) => {
                matches!(
                    kind,
                    Kind::Text | Kind::Path | Kind::Entity | Kind::Color | Kind::Choice(_)
                )
            }
            _ => false,
        }
    }

    /// Tells apart the spellings that start alike.
    fn fits_exactly(&self, kind: &Kind) -> bool {
        match (kind, self.json.token()) {
            (Kind::Integer { .. }, Token::Number(typed)) => whole_number(typed).is_ok(),
            (Kind::Color, Token::Text { typed, .. }) => typed.starts_with('#'),
            (Kind::Choice(choices), Token::Text { typed, .. }) => choose(choices, typed).is_some(),
            (Kind::Vec2 | Kind::Vec3 | Kind::Vec4 | Kind::Rotation | Kind::Color, _) => {
                self.json.is_at(b'[')
                    && self.json.peek_numbers().is_some_and(|count| holds(kind, count))
            }
            _ => self.fits(kind),
        }
    }

    fn list(&mut self, kind: &Kind, rules: &Rules, place: &Place) -> Parse<Option<Value>> {
        let mut list = self.json.open()?;
        let (mut items, mut count) = (Vec::new(), 0);
        while self.json.next_item(&mut list)? {
            items.extend(self.value(kind, rules, &Place::Item(place, count))?);
            count += 1;
        }
        Ok((items.len() == count).then_some(Value::List(items)))
    }

    fn map(&mut self, kind: &Kind, rules: &Rules, place: &Place) -> Parse<Option<Value>> {
        let mut object = self.json.open()?;
        let (mut items, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(key) = self.json.next_key(&mut object)? {
            let place = Place::Field(place, &key.name);
            if !seen.insert(key.name.clone()) {
                self.refuse::<()>(key.line, || format!("{place} is given twice"))?;
            } else if let Some(value) = self.value(kind, rules, &place)? {
                items.push((key.name.to_string(), value));
            }
        }
        Ok((items.len() == seen.len()).then_some(Value::Map(items)))
    }

    /// Reads a vector, a rotation or a colour from a list.
    fn numbers(&mut self, kind: &Kind, rules: &Rules, place: &Place) -> Parse<Option<Value>> {
        let line = self.json.line();
        let mut list = self.json.open()?;
        let (mut typed, mut count, mut are_numbers) = (["1"; 4], 0, true);
        while self.json.next_item(&mut list)? {
            if let Token::Number(part) = self.json.token() {
                typed[count.min(3)] = part;
                self.json.advance()?;
            } else {
                are_numbers = false;
                self.mismatch::<()>(&Place::Item(place, count), "a number")?;
            }
            count += 1;
        }
        let value = match kind {
            _ if !are_numbers => return Ok(None),
            Kind::Rotation if count == 4 && self.takes_quaternions => {
                parts(typed).map(|parts| Value::Rotation(Quat::from_array(parts)))
            }
            _ if !holds(kind, count) => {
                Err(format!("expected {}, found a list of {count}", describe(kind, rules)))
            }
            Kind::Rotation => {
                parts(typed).map(|[x, y, z, _]| Value::Rotation(rotation::from_degrees([x, y, z])))
            }
            Kind::Color => parts(typed).and_then(listed_color),
            _ => parts(typed).map(|parts| vector(kind, parts)),
        };
        Ok(value.map_err(|cause| self.problem(line, || format!("{place}: {cause}"))).ok())
    }

    fn path(&mut self, relative: Cow<'a, str>, asset: Option<&'static str>) -> Value {
        if relative.is_empty() {
            return Value::Path(Arc::default());
        }
        let entry = self.paths.entry((asset, relative)).or_insert_with_key(|(_, relative)| {
            let path = self.path.sibling(relative);
            let (kind, line) = (asset.unwrap_or("file"), self.json.line());
            self.mentions.push(Mention { kind, path: path.clone(), file: self.file.into(), line });
            path.to_value()
        });
        entry.clone()
    }
}
