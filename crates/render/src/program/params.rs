//! A shader's parameters and textures: how they are declared, and how values reach them.
//!
//! Values lie in a table, not in a buffer of their own, so objects that differ only in them are
//! still drawn together. A block is a word of bits that say which are given, then a word for each.

use std::collections::BTreeMap;
use std::fmt::Write;

use dotglade_assets::likely_spelling;
use dotglade_ecs::same_name;
use dotglade_sim::Param;
use glam::Vec4;

use super::engine::PREFIX;
use super::lexer::Token;
use crate::stage::table::{Word, floats};

pub(crate) const MAX_PARAMS: usize = 32;
pub(crate) const MAX_TEXTURES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ParamType {
    Float,
    Int,
    Unsigned,
    Bool,
    Vector(usize),
}

impl ParamType {
    /// From the tokens that follow a parameter's name.
    pub fn parse(rest: &[Token]) -> Option<Self> {
        let written = rest.iter().take(8).map(|token| token.text);
        let written: String = written.take_while(|text| !matches!(*text, "=" | ";")).collect();
        Some(match written.strip_prefix(':')? {
            "f32" => Self::Float,
            "i32" => Self::Int,
            "u32" => Self::Unsigned,
            "bool" => Self::Bool,
            "vec2f" | "vec2<f32>" => Self::Vector(2),
            "vec3f" | "vec3<f32>" => Self::Vector(3),
            "vec4f" | "vec4<f32>" => Self::Vector(4),
            _ => return None,
        })
    }

    fn encode(self, value: Param) -> Result<Vec4, &'static str> {
        match (self, value) {
            (Self::Float | Self::Int | Self::Unsigned, Param::Number(number)) => {
                Ok(Vec4::splat(number))
            }
            (Self::Bool, Param::Bool(flag)) => Ok(Vec4::splat(f32::from(flag))),
            (Self::Vector(2), Param::Vec2(pair)) => Ok(pair.extend(0.0).extend(0.0)),
            (Self::Vector(3), Param::Vec3(three)) => Ok(three.extend(0.0)),
            (Self::Vector(4), Param::Vec4(four)) => Ok(four),
            (Self::Vector(3 | 4), Param::Color(color)) => Ok(color.to_linear()),
            (Self::Bool, _) => Err("true or false"),
            (Self::Vector(2), _) => Err("two numbers"),
            (Self::Vector(3), _) => Err("three numbers or a colour"),
            (Self::Vector(_), _) => Err("four numbers or a colour"),
            _ => Err("a number"),
        }
    }
}

/// What a user's shader declares for materials to fill in.
#[derive(Default)]
pub(crate) struct Inputs {
    pub(super) params: Vec<(String, ParamType)>,
    pub(super) textures: Vec<String>,
}

impl Inputs {
    /// The WGSL function that copies a block's values over the declared defaults.
    pub(super) fn loader(&self) -> String {
        let mut code = format!("fn {PREFIX}load_params({PREFIX}at: u32) {{\n");
        for (index, (name, kind)) in self.params.iter().enumerate() {
            let value = format!("bitcast<vec4f>({PREFIX}param_word({PREFIX}at + {}u))", index + 1);
            let value = match kind {
                ParamType::Float => format!("{value}.x"),
                ParamType::Int => format!("i32({value}.x)"),
                ParamType::Unsigned => format!("u32({value}.x)"),
                ParamType::Bool => format!("{value}.x != 0.0"),
                ParamType::Vector(size) => format!("{value}.{}", &"xyzw"[..*size]),
            };
            let given = format!("({PREFIX}param_word({PREFIX}at).x & {}u) != 0u", 1u32 << index);
            writeln!(code, "if {given} {{ {name} = {value}; }}").expect("a String takes any text");
        }
        code + "}\n"
    }

    /// The block for these values. Those that do not fit keep the shader's default.
    pub fn block<'a>(
        &self,
        values: impl IntoIterator<Item = (&'a String, &'a Param)>,
        fault: &mut dyn FnMut(String),
    ) -> Vec<Word> {
        let mut block = vec![[0; 4]; self.params.len() + 1];
        let names: Vec<_> = self.params.iter().map(|(name, _)| name.as_str()).collect();
        for (name, value) in values {
            let Some(index) = find("parameter", name, &names, fault) else { continue };
            match self.params[index].1.encode(*value) {
                Ok(numbers) => {
                    block[0][0] |= 1 << index;
                    block[index + 1] = floats(numbers);
                }
                Err(wanted) => fault(format!("the shader's parameter \"{name}\" takes {wanted}")),
            }
        }
        block
    }

    /// Puts `given` in the order of the shader's bindings.
    pub fn texture_slots<T: Clone>(
        &self,
        given: &BTreeMap<String, T>,
        fault: &mut dyn FnMut(String),
    ) -> [Option<T>; MAX_TEXTURES] {
        let mut slots = std::array::from_fn(|_| None);
        let names: Vec<_> = self.textures.iter().map(String::as_str).collect();
        for (name, texture) in given {
            if let Some(index) = find("texture", name, &names, fault) {
                slots[index] = Some(texture.clone());
            }
        }
        slots
    }
}

fn find(what: &str, name: &str, names: &[&str], fault: &mut dyn FnMut(String)) -> Option<usize> {
    let found = names.iter().position(|known| *known == name);
    let found = found.or_else(|| names.iter().position(|known| same_name(known, name)));
    if found.is_none() {
        let hint = match likely_spelling(name, names.iter().copied()) {
            Some(likely) => format!("Did you mean \"{likely}\"?"),
            None if names.is_empty() => "It has none".to_owned(),
            None => format!("It has {}", names.join(", ")),
        };
        fault(format!("the shader has no {what} \"{name}\". {hint}"));
    }
    found
}
