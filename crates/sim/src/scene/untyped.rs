//! JSON whose types are not known yet: a save before its migrations, or a game's own settings.

use dotglade_assets::{Problem, Problems};
use dotglade_ecs::{Field, Rules, same_name};

use super::exact::{Reading, spell};
use super::json::{Fatal, Json, Parse, Token, fatal};
use super::limits;

/// A value as a file spells it, which can be edited whatever type it will be read as.
#[derive(Clone, Debug, Default)]
pub struct Untyped {
    /// Where in a file it starts, or 0.
    pub(super) line: u32,
    pub(super) form: Form,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Form {
    #[default]
    Null,
    /// A number, `true` or `false`, as typed, so that no digit is lost.
    Bare(String),
    Text(String),
    List(Vec<Untyped>),
    Object(Vec<(String, Untyped)>),
}

#[doc(hidden)]
impl From<Form> for Untyped {
    fn from(form: Form) -> Self {
        Self { line: 0, form }
    }
}

impl PartialEq for Untyped {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form
    }
}

impl Untyped {
    /// `value` as a file would spell it. The error says why none could, as for NaN.
    pub fn new<T: Field>(value: &T) -> Result<Self, String> {
        spell(&T::KIND, &value.to_value(), &|_| String::new())
    }

    /// The whole value as a `T`, if it is one. Entities that it names read as despawned.
    pub fn read<T: Field>(&self) -> Option<T> {
        self.read_checked("", "", &Rules::NONE).ok()
    }

    /// The field `name`, if there is one and it is a `T`.
    pub fn get<T: Field>(&self, name: &str) -> Option<T> {
        self.field(name)?.read()
    }

    /// Sets or adds the field `name`. Fails as [`new`](Self::new) does.
    pub fn set<T: Field>(&mut self, name: &str, value: T) -> Result<(), String> {
        Self::new(&value).map(|value| self.insert(name, value))
    }

    /// The field `name`, in any letter case.
    pub fn field(&self, name: &str) -> Option<&Self> {
        Some(&self.fields()?[self.position(name)?].1)
    }

    /// The field `name`, to edit what is inside it.
    pub fn field_mut(&mut self, name: &str) -> Option<&mut Self> {
        let position = self.position(name)?;
        self.items_mut().nth(position)
    }

    /// Sets or adds the field `name`. A value that has no fields becomes an object first.
    pub fn insert(&mut self, name: &str, value: Self) {
        match (self.position(name), &mut self.form) {
            (Some(position), Form::Object(fields)) => fields[position].1 = value,
            (None, Form::Object(fields)) => fields.push((name.into(), value)),
            (_, other) => *other = Form::Object(vec![(name.into(), value)]),
        }
    }

    /// Takes the field `name` out.
    pub fn remove(&mut self, name: &str) -> Option<Self> {
        let position = self.position(name)?;
        let Form::Object(fields) = &mut self.form else { return None };
        Some(fields.remove(position).1)
    }

    /// Gives the field `from`, if there is one, the name `to`.
    pub fn rename(&mut self, from: &str, to: &str) {
        if let Some(value) = self.remove(from) {
            self.insert(to, value);
        }
    }

    /// The items of a list, or the values of an object.
    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        let (items, fields): (&mut [Self], &mut [(String, Self)]) = match &mut self.form {
            Form::List(items) => (items, &mut []),
            Form::Object(fields) => (&mut [], fields),
            _ => (&mut [], &mut []),
        };
        items.iter_mut().chain(fields.iter_mut().map(|(_, value)| value))
    }

    fn position(&self, name: &str) -> Option<usize> {
        let names = || self.fields().unwrap_or_default().iter().map(|(known, _)| known);
        let exact = names().position(|known| known == name);
        exact.or_else(|| names().position(|known| same_name(known, name)))
    }
}

#[doc(hidden)]
impl Untyped {
    /// Reads JSON as people type it. `file` names it in the problem.
    pub fn parse(text: &str, file: &str) -> Result<Self, Problem> {
        let whole = || {
            let mut json = Json::new(text)?;
            if matches!(json.token(), Token::End) {
                return fatal(1, "the file is empty");
            }
            let value = parse(&mut json, 0)?;
            match json.token() {
                Token::End => Ok(value),
                _ => fatal(json.line(), format!("found {} after the end", json.found())),
            }
        };
        whole().map_err(|fault: Box<Fatal>| Problem::new(file, fault.cause).at_line(fault.line))
    }

    /// One field of the object in `text`, which is read no further than that.
    pub fn parse_field(text: &str, name: &str) -> Option<Self> {
        let mut json = Json::new(text).ok().filter(|json| json.is_at(b'{'))?;
        let mut object = json.open().ok()?;
        while !same_name(&json.next_key(&mut object).ok()??.name, name) {
            json.skip_value().ok()?;
        }
        parse(&mut json, 0).ok()
    }

    /// [`read`](Self::read) within `rules`, with problems that call the value `place` in `file`.
    pub fn read_checked<T: Field>(
        &self,
        file: &str,
        place: &str,
        rules: &Rules,
    ) -> Result<T, Problems> {
        let mut reading = Reading::new(file);
        let value = reading.typed(self, place, rules);
        value.ok_or_else(|| reading.report.into_problems(file))
    }

    /// An object, whose names are kept as they are given.
    pub fn object(fields: impl IntoIterator<Item = (impl Into<String>, Self)>) -> Self {
        Form::Object(fields.into_iter().map(|(name, value)| (name.into(), value)).collect()).into()
    }

    /// Text.
    pub fn text(text: impl Into<String>) -> Self {
        Form::Text(text.into()).into()
    }

    /// The text, if this is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Form::Text(text) = &self.form { Some(text) } else { None }
    }

    /// The names and values, if this is an object.
    pub fn fields(&self) -> Option<&[(String, Self)]> {
        if let Form::Object(fields) = &self.form { Some(fields) } else { None }
    }

    /// A fault in this value, on its line.
    pub fn problem(&self, file: &str, cause: impl std::fmt::Display) -> Problem {
        self.line().into_iter().fold(Problem::new(file, cause), Problem::at_line)
    }

    pub(super) fn line(&self) -> Option<u32> {
        (self.line > 0).then_some(self.line)
    }

    /// As JSON, in which the members of the outer `open_levels` levels take a line each.
    pub fn to_json(&self, open_levels: usize) -> String {
        let mut out = String::new();
        self.print(&mut out, 0, open_levels);
        out
    }

    fn print(&self, out: &mut String, depth: usize, open_levels: usize) {
        let (marks, members): (_, Vec<_>) = match &self.form {
            Form::Null => return *out += "null",
            Form::Bare(typed) => return *out += typed,
            Form::Text(text) => return quote(out, text),
            Form::List(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
            Form::Object(fields) => {
                (['{', '}'], fields.iter().map(|(name, value)| (Some(name), value)).collect())
            }
        };
        let is_open = depth < open_levels && !members.is_empty();
        let new_line = |out: &mut String, depth| *out += &format!("\n{}", "  ".repeat(depth));
        out.push(marks[0]);
        for (position, (name, value)) in members.into_iter().enumerate() {
            if position > 0 {
                *out += if is_open { "," } else { ", " };
            }
            if is_open {
                new_line(out, depth + 1);
            }
            if let Some(name) = name {
                quote(out, name);
                *out += ": ";
            }
            value.print(out, depth + 1, open_levels);
        }
        if is_open {
            new_line(out, depth);
        }
        out.push(marks[1]);
    }
}

fn quote(out: &mut String, text: &str) {
    *out += &serde_json::to_string(text).expect("JSON can spell any text");
}

fn parse(json: &mut Json, depth: usize) -> Parse<Untyped> {
    const DEEPEST: usize = 2 * limits::VALUE_DEPTH;
    let line = json.line();
    if depth > DEEPEST {
        return fatal(line, format!("lists and objects are nested more than {DEEPEST} deep"));
    }
    let form = match json.token() {
        Token::Mark(b'[') => {
            let (mut list, mut items) = (json.open()?, Vec::new());
            while json.next_item(&mut list)? {
                items.push(parse(json, depth + 1)?);
            }
            return Ok(Untyped { line, form: Form::List(items) });
        }
        Token::Mark(b'{') => {
            let (mut object, mut fields) = (json.open()?, Vec::new());
            while let Some(key) = json.next_key(&mut object)? {
                fields.push((key.name.into_owned(), parse(json, depth + 1)?));
            }
            return Ok(Untyped { line, form: Form::Object(fields) });
        }
        Token::Text { typed, decoded } => Form::Text(decoded.as_deref().unwrap_or(typed).into()),
        Token::Number(typed) => Form::Bare((*typed).into()),
        Token::Bool(flag) => Form::Bare(flag.to_string()),
        Token::Null => Form::Null,
        _ => return fatal(line, format!("expected a value, found {}", json.found())),
    };
    json.advance().map(|()| Untyped { line, form })
}
