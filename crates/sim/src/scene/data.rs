//! Versioned JSON files that hold one struct, read and written as a scene's components are.

use dotglade_assets::{AssetPath, Problem, Problems};
use dotglade_ecs::{Field, Kind, Value, same_name};

use super::json::{Json, Parse, Token, fatal};
use super::print::Printer;
use super::report::{Place, Report};
use super::spelling::whole_number;
use super::values::ValueReader;
use super::{Mention, limits};

/// A value whose one-line spelling is longer than this is spread over several lines.
const LONGEST_LINE: usize = 100;

/// Reads a struct from JSON as people type it, and gives the assets that it names. `file` names it
/// in problems. A `"version"` above `version` is refused.
///
/// # Panics
/// If `T` is not a struct.
pub fn read_data<T: Field>(
    text: &str,
    path: &AssetPath,
    file: &str,
    version: u32,
) -> Result<(T, Vec<Mention>), Problems> {
    let (value, mentions) = read_value(T::KIND, text, path, file, version)?;
    Ok((T::from_value(&value).map_err(|error| Problem::new(file, error))?, mentions))
}

fn read_value(
    kind: Kind,
    text: &str,
    path: &AssetPath,
    file: &str,
    version: u32,
) -> Result<(Value, Vec<Mention>), Problems> {
    let Kind::Struct(table) = kind else { panic!("a data file holds a struct") };
    if text.len() > limits::DATA_BYTES {
        let cause = format!("this kind of file may be at most {} MiB", limits::DATA_BYTES >> 20);
        return Err(Problem::new(file, cause).into());
    }
    require_version(text, file, version)?;
    let mut report = Report::default();
    let mut read = || {
        let mut reader = ValueReader::new(Json::new(text)?, path, file, &mut report);
        if matches!(reader.json.token(), Token::End) {
            return fatal(1, "the file is empty");
        }
        reader.most_values = usize::MAX;
        let value = reader.fields(table(), &Place::File, &["version", "$schema"])?;
        if !matches!(reader.json.token(), Token::End) {
            let found = reader.json.found();
            let cause = format!("found {found} after the last `}}`. Is one `}}` too many?");
            return fatal(reader.json.line(), cause);
        }
        if let Some(reference) = reader.references.first() {
            return fatal(reference.line, "this file cannot name an entity");
        }
        Ok(value.map(|value| (value, reader.mentions)))
    };
    let found = read().unwrap_or_else(|fatal| {
        report.add(file, Some(fatal.line), || fatal.cause);
        None
    });
    let problems = report.into_problems(file);
    found.filter(|_| problems.is_empty()).ok_or(problems)
}

/// It comes first wherever it is typed, since what looks wrong may be right in a later version.
fn require_version(text: &str, file: &str, newest: u32) -> Result<(), Problem> {
    let Ok(mut json) = Json::new(text) else { return Ok(()) };
    let Ok(Some(line)) = seek(&mut json, "version") else { return Ok(()) };
    let version = match json.token() {
        Token::Number(typed) => whole_number(typed).ok().filter(|version| *version >= 1),
        _ => None,
    };
    let problem = |cause| Problem::new(file, cause).at_line(line);
    match version {
        None => Err(problem(format!("version: expected {newest}, found {}", json.found()))),
        Some(version) if version <= newest.into() => Ok(()),
        Some(version) => {
            let cause = format!(
                "this file is of version {version}, but this Dotglade reads only up to version \
                 {newest}. Update Dotglade"
            );
            Err(problem(cause).of_newer_file())
        }
    }
}

/// Moves to the value of one of the current object's keys, and gives the key's line.
fn seek(json: &mut Json, name: &str) -> Parse<Option<u32>> {
    if json.is_at(b'{') {
        let mut object = json.open()?;
        while let Some(key) = json.next_key(&mut object)? {
            if same_name(&key.name, name) {
                return Ok(Some(key.line));
            }
            json.skip_value()?;
        }
    }
    Ok(None)
}

/// The line of a key inside the objects of those before it, or of the last of them that is there.
pub fn line_of(text: &str, keys: &[&str]) -> Option<u32> {
    let mut json = Json::new(text).ok()?;
    keys.iter().map_while(|key| seek(&mut json, key).ok()?).last()
}

/// The text of a file that [`read_data`] reads back. Fields at their defaults are left out.
///
/// # Panics
/// If `T` is not a struct.
pub fn write_data<T: Field>(data: &T, path: &AssetPath, version: u32) -> Result<String, Problem> {
    let Value::Struct(mut fields) = without_defaults(data.to_value(), &T::KIND) else {
        panic!("a data file holds a struct")
    };
    fields.insert(0, ("version", Value::Integer(version.into())));
    let mut printer = Printer { out: String::new(), file: path, name_of: &|_| None };
    spread(&mut printer, &Value::Struct(fields), 0)
        .map_err(|cause| Problem::new(path, format!("cannot write this: {cause}")))?;
    Ok(printer.out + "\n")
}

/// Only a struct that is read from nothing may be thinned. One that is a field of another is read
/// over that field's default, which need not be the struct's own.
fn without_defaults(value: Value, kind: &Kind) -> Value {
    match (value, kind) {
        (Value::Struct(fields), Kind::Struct(table)) => {
            let Value::Struct(defaults) = table().defaults() else { return Value::Struct(fields) };
            let differing = fields.into_iter().filter(|field| !defaults.contains(field));
            let thin = |(name, value)| match (table().field(name), &value) {
                (Some(field), Value::List(_) | Value::Map(_)) => {
                    (name, without_defaults(value, &field.kind))
                }
                _ => (name, value),
            };
            Value::Struct(differing.map(thin).collect())
        }
        (Value::List(items), Kind::List(inner)) => {
            Value::List(items.into_iter().map(|item| without_defaults(item, inner)).collect())
        }
        (Value::Map(items), Kind::Map(inner)) => Value::Map(
            items.into_iter().map(|(key, item)| (key, without_defaults(item, inner))).collect(),
        ),
        (value, _) => value,
    }
}

/// The top two levels take a line for each member where one line would be long.
fn spread(printer: &mut Printer, value: &Value, depth: usize) -> Result<(), String> {
    let start = printer.out.len();
    if depth > 0 {
        printer.value(value)?;
        if depth > 1 || printer.out.len() - start <= LONGEST_LINE {
            return Ok(());
        }
    }
    let (marks, members): (_, Vec<(Option<&str>, &Value)>) = match value {
        Value::List(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
        Value::Map(items) => (['{', '}'], items.iter().map(|(k, v)| (Some(&**k), v)).collect()),
        Value::Struct(items) => (['{', '}'], items.iter().map(|(k, v)| (Some(*k), v)).collect()),
        _ => return Ok(()),
    };
    printer.out.truncate(start);
    printer.out.push(marks[0]);
    for (position, (key, member)) in members.into_iter().enumerate() {
        printer.out += if position == 0 { "\n" } else { ",\n" };
        printer.out += &"  ".repeat(depth + 1);
        key.into_iter().for_each(|key| printer.key(key));
        spread(printer, member, depth + 1)?;
    }
    printer.out += &format!("\n{}{}", "  ".repeat(depth), marks[1]);
    Ok(())
}
