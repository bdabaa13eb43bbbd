//! The engine's half of a shader.
//!
//! Its own names get a prefix, so that no name that a later release adds can clash with a user's.
//! What users may call lies in the `public` files, one item to a paragraph, and an item is left out
//! when the user declares its name. A hook is simply such an item that the engine calls.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::ProgramKind;
use super::lexer::{declarations, tokens};

pub(crate) const PREFIX: &str = "dg_";

macro_rules! shaders {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../shaders/", $name, ".wgsl")), "\n"),*) };
}

const FOR_MESHES: &str = shaders!("common", "lighting", "material", "shading", "mesh");

/// Declared anew for each program, by `Program::assemble`.
const GENERATED: [&str; 4] = ["load_params", "HOOKS_VERTEX", "HOOKS_SURFACE", "HOOKS_LIGHT"];

pub(super) struct EngineHalf {
    pub private: String,
    /// Each item's name and text.
    pub public: Vec<(String, String)>,
}

impl EngineHalf {
    pub fn of(kind: ProgramKind) -> &'static Self {
        static MESH: LazyLock<EngineHalf> =
            LazyLock::new(|| EngineHalf::new(FOR_MESHES, shaders!("public", "public_mesh")));
        static POST: LazyLock<EngineHalf> = LazyLock::new(|| {
            let private = shaders!("common", "lighting", "screen", "post");
            EngineHalf::new(private, shaders!("public", "public_post"))
        });
        match kind {
            ProgramKind::Mesh => &MESH,
            ProgramKind::Post => &POST,
        }
    }

    fn new(private: &str, public: &str) -> Self {
        let names = names_in(private).chain(GENERATED).collect();
        let public = public.replace('\r', "");
        let items = public.split("\n\n").filter_map(|item| {
            let name = declarations(&tokens(item)).next()?.name.text.to_owned();
            // An alias has the very name that it stands for.
            let text =
                if item.contains("alias") { item.to_owned() } else { prefixed(item, &names) };
            Some((name, text))
        });
        Self { private: prefixed(private, &names), public: items.collect() }
    }
}

/// The engine's own passes over the picture.
pub(crate) fn screen_passes() -> String {
    let source = shaders!(
        "common", "lighting", "screen", "edges", "outlines", "palette", "upscale", "debug",
        "material", "ui", "shafts"
    );
    EngineHalf::new(source, "").private
}

/// What is added to a mesh's program for the passes that draw sprites, water and mirrors.
pub(crate) fn outdoor_passes() -> &'static str {
    static SOURCE: LazyLock<String> = LazyLock::new(|| {
        let source = shaders!("screen", "sprites", "foliage", "water", "particles");
        prefixed(source, &names_in(FOR_MESHES).chain(names_in(source)).chain(GENERATED).collect())
    });
    &SOURCE
}

fn names_in(source: &str) -> impl Iterator<Item = &str> {
    declarations(&tokens(source)).map(|item| item.name.text).collect::<Vec<_>>().into_iter()
}

fn prefixed(source: &str, names: &FxHashSet<&str>) -> String {
    let all = tokens(source);
    let (mut result, mut copied, mut in_struct) = (String::new(), 0, false);
    for (at, token) in all.iter().enumerate() {
        in_struct = token.text == "struct" || (in_struct && token.text != "}");
        let is_member = (at > 0 && matches!(all[at - 1].text, "." | "@"))
            || (in_struct && all.get(at + 1).is_some_and(|next| next.text == ":"));
        if names.contains(token.text) && !is_member {
            result.push_str(&source[copied..token.span.start]);
            result.push_str(PREFIX);
            copied = token.span.start;
        }
    }
    result + &source[copied..]
}
