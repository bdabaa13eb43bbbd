//! The parameters and textures that a shader's text declares, with their defaults and comments.

use dotglade_assets::{Asset, Color, Import, Problem};
use dotglade_ecs::{Kind, Value};
use glam::Vec4;

/// Parameters are stored as `f32`, which holds whole numbers exactly up to here.
const MOST_WHOLE: i128 = 1 << 24;

pub(super) struct Input {
    pub name: String,
    pub doc: String,
    pub kind: Kind,
    /// Zero, where the shader gives none or works it out.
    pub default: Value,
}

pub(super) struct ShaderInputs(pub Vec<Input>);

impl Asset for ShaderInputs {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        file.text().map(|text| Self::of(&text))
    }
}

impl ShaderInputs {
    fn of(text: &str) -> Self {
        let (mut inputs, mut code, mut doc) = (Vec::new(), String::new(), Vec::new());
        let (mut rest, mut comments, mut braces) = (text, 0_usize, 0_usize);
        let mut ends_line = false;
        while let Some(first) = rest.chars().next() {
            let mut length = first.len_utf8();
            match first {
                _ if rest.starts_with("/*") => (comments, length) = (comments + 1, 2),
                _ if comments > 0 && rest.starts_with("*/") => {
                    (comments, length) = (comments - 1, 2)
                }
                _ if comments > 0 => {}
                _ if rest.starts_with("//") => {
                    length = rest.find(['\n', '\r']).unwrap_or(rest.len());
                    let comment = rest[..length].trim_start_matches('/').trim();
                    match inputs.last_mut().filter(|_| ends_line) {
                        Some(Input { doc, .. }) => *doc = comment.to_owned(),
                        None => doc.push(comment),
                    }
                }
                '\n' | '\r' => ends_line = false,
                '{' => braces += 1,
                '}' | ';' => {
                    let input = Input::declared_by(&code, doc.join(" ")).filter(|_| braces == 0);
                    ends_line = input.is_some();
                    inputs.extend(input);
                    braces = braces.saturating_sub((first == '}').into());
                    (code, doc) = Default::default();
                }
                _ if first.is_whitespace() => {}
                _ => code.push(first),
            }
            rest = &rest[length..];
        }
        Self(inputs)
    }
}

impl Input {
    /// `code` is one statement with no white space.
    fn declared_by(code: &str, doc: String) -> Option<Self> {
        let (head, tail) = code.strip_prefix("var")?.split_once(':')?;
        if tail == "texture_2d<f32>" {
            return Some(Self { name: head.into(), doc, kind: Kind::Path, default: Value::None });
        }
        let name = head.strip_prefix("<uniform>")?.to_owned();
        let (type_name, given) = tail.split_once('=').unwrap_or((tail, ""));
        let parts = given.split_once('(').map_or(given, |it| it.1).trim_end_matches([')', ',']);
        let parts =
            parts.split(',').map(|part| part.trim_end_matches(['f', 'i', 'u']).parse().ok());
        let parts: Vec<f32> = parts.collect::<Option<_>>().unwrap_or(vec![0.0]);
        let vector =
            Vec4::from_array(std::array::from_fn(|at| *parts.get(at).unwrap_or(&parts[0])));
        let is_color =
            ["color", "colour", "tint"].iter().any(|it| name.to_lowercase().contains(it))
                && parts.iter().all(|part| (0.0..=1.0).contains(part));
        let color = |linear| Value::Color(Color::from_linear(linear).to_array());
        let (three, four) = (&[Kind::Vec3, Kind::Color], &[Kind::Vec4, Kind::Color]);
        let (kind, default) = match &*type_name.replace("<f32>", "f") {
            "f32" => (Kind::F32, Value::F32(vector.x)),
            "i32" => (Kind::Integer { min: -MOST_WHOLE, max: MOST_WHOLE }, Value::F32(vector.x)),
            "u32" => (Kind::Integer { min: 0, max: MOST_WHOLE }, Value::F32(vector.x)),
            "bool" => (Kind::Bool, Value::Bool(given == "true")),
            "vec2f" => (Kind::Vec2, Value::Vec2(vector.truncate().truncate())),
            "vec3f" if is_color => (Kind::OneOf(three), color(vector.with_w(1.0))),
            "vec3f" => (Kind::OneOf(three), Value::Vec3(vector.truncate())),
            "vec4f" if is_color => (Kind::OneOf(four), color(vector)),
            "vec4f" => (Kind::OneOf(four), Value::Vec4(vector)),
            _ => return None,
        };
        Some(Self { name, doc, kind, default })
    }
}
