//! Spells values as JSON, each on one line.

use std::fmt::{Display, LowerExp, Write};

use dotglade_assets::{AssetPath, Color};
use dotglade_ecs::{Entity, Value};

use super::{limits, rotation};

pub struct Printer<'a> {
    pub out: String,
    /// The file that paths are relative to.
    pub file: &'a AssetPath,
    pub name_of: &'a dyn Fn(Entity) -> Option<String>,
}

impl Printer<'_> {
    pub fn text(&mut self, text: &str) {
        self.out += &serde_json::Value::from(text).to_string();
    }

    pub fn key(&mut self, key: &str) {
        self.text(key);
        self.out += ": ";
    }

    /// The error says why a file cannot hold the value.
    pub fn value(&mut self, value: &Value) -> Result<(), String> {
        self.nested(value, 0)
    }

    fn nested(&mut self, value: &Value, depth: usize) -> Result<(), String> {
        if depth > limits::VALUE_DEPTH {
            return Err(format!("it is nested more than {} levels deep", limits::VALUE_DEPTH));
        }
        match value {
            Value::None => self.out += "null",
            Value::Bool(flag) => self.show(flag),
            Value::Integer(whole) => self.show(whole),
            Value::F32(number) => self.number(*number),
            Value::F64(number) => self.number(*number),
            Value::Text(text) => self.text(text),
            Value::Word(word) => self.text(word),
            Value::Vec2(vector) => self.numbers(&vector.to_array()),
            Value::Vec3(vector) => self.numbers(&vector.to_array()),
            Value::Vec4(vector) => self.numbers(&vector.to_array()),
            Value::Rotation(turn) => self.numbers(&rotation::to_degrees(*turn)),
            Value::Color(parts) => self.color(*parts),
            Value::Path(path) => self.text(&relative(self.file.as_str(), path)?),
            Value::Entity(entity) => {
                self.text(&(self.name_of)(*entity).ok_or("it names an entity that is gone")?);
            }
            Value::List(items) => {
                self.members(['[', ']'], items.iter().map(|item| (None, item)), depth)?
            }
            Value::Map(items) => {
                self.members(
                    ['{', '}'],
                    items.iter().map(|(key, item)| (Some(&**key), item)),
                    depth,
                )?;
            }
            Value::Struct(items) => {
                self.members(
                    ['{', '}'],
                    items.iter().map(|(key, item)| (Some(*key), item)),
                    depth,
                )?;
            }
            other => return Err(format!("files have no spelling for {other:?}")),
        }
        Ok(())
    }

    fn members<'v>(
        &mut self,
        [opening, closing]: [char; 2],
        members: impl Iterator<Item = (Option<&'v str>, &'v Value)>,
        depth: usize,
    ) -> Result<(), String> {
        self.out.push(opening);
        for (position, (key, value)) in members.enumerate() {
            self.out += if position == 0 { "" } else { ", " };
            key.into_iter().for_each(|key| self.key(key));
            self.nested(value, depth + 1)?;
        }
        self.out.push(closing);
        Ok(())
    }

    fn show(&mut self, value: impl Display) {
        write!(self.out, "{value}").expect("a string takes any text");
    }

    fn number<T: Display + LowerExp + Into<f64> + Copy>(&mut self, number: T) {
        match number.into().abs() {
            0.0 => self.out.push('0'),
            1e-6..1e16 => self.show(number),
            _ => self.show(format_args!("{number:e}")),
        }
    }

    fn numbers<T: Display + LowerExp + Into<f64> + Copy>(&mut self, numbers: &[T]) {
        for (position, number) in numbers.iter().enumerate() {
            self.out += if position == 0 { "[" } else { ", " };
            self.number(*number);
        }
        self.out.push(']');
    }

    fn color(&mut self, parts @ [r, g, b, a]: [f32; 4]) {
        let count = if a == 1.0 { 3 } else { 4 };
        let bytes = Color::rgba(r, g, b, a).to_bytes();
        if Color::from_bytes(bytes).to_array() != parts {
            return self.numbers(&parts[..count]);
        }
        self.out += "\"#";
        bytes[..count].iter().for_each(|byte| self.show(format_args!("{byte:02x}")));
        self.out.push('"');
    }
}

/// What `file` must say to name `path`. Both are tidy.
pub fn relative(file: &str, path: &str) -> Result<String, String> {
    if path.contains(char::is_control) {
        return Err(format!("the path {path:?} holds a control character"));
    }
    let is_absolute = |path: &str| path.starts_with('/') || path.get(1..3) == Some(":/");
    let mut folders: Vec<_> = file.split('/').collect();
    folders.pop();
    let parts: Vec<_> = path.split('/').collect();
    let path_folders = &parts[..parts.len() - 1];
    let shared = folders.iter().zip(path_folders).take_while(|(one, other)| one == other).count();
    if path.is_empty() || (is_absolute(path) && shared == 0) {
        return Ok(path.into());
    }
    if folders[shared..].contains(&"..") || (is_absolute(file) && shared == 0) {
        return Err(format!("no relative path leads from {file} to {path}"));
    }
    Ok("../".repeat(folders.len() - shared) + &parts[shared..].join("/"))
}
