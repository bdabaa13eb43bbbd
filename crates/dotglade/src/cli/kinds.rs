//! Tells what a file is.

use std::path::Path;

use dotglade_assets::{AssetPath, Problem, decode_text, likely_spelling};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

/// What a file is, by its name: a word of `#[field(asset = …)]`.
pub(super) fn kind_by_name(path: &AssetPath) -> Option<&'static str> {
    Some(match path.extension().as_str() {
        "json" | "jsonc" => "scene",
        "gltf" | "glb" => "model",
        "png" | "jpg" | "jpeg" => "texture",
        "hex" | "gpl" | "pal" => "palette",
        "ttf" | "otf" | "ttc" => "font",
        "wgsl" => "shader",
        "ogg" | "wav" | "mp3" => "sound",
        "ftl" => "strings",
        _ => return None,
    })
}

/// The kind of a file that a game finds at its root by this name, unless `file` is a scene.
pub(super) fn kind_at_root(name: &str, file: &Path) -> Option<&'static str> {
    let is_named = |kind: &&str| name.eq_ignore_ascii_case(&format!("{kind}.json"));
    ["bindings", "sounds"].into_iter().find(is_named).filter(|_| is_scene(file) != Some(true))
}

pub(super) fn describe(kind: &str) -> String {
    match kind.ends_with('s') {
        true => format!("a file of {kind}"),
        false => format!("a {kind}"),
    }
}

/// What a file on the command line is. A scene may have any name.
pub(super) fn kind_of(path: &Path) -> Result<&'static str, Problem> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match kind_at_root(&name, path).or(kind_by_name(&AssetPath::new(&name))) {
        Some(kind) => Ok(kind),
        // Loading it as a scene says why it cannot be read.
        None if !path.is_file() || is_scene(path) == Some(true) => Ok("scene"),
        None => Err(Problem::new(
            path.display(),
            "Dotglade does not read this kind of file. Scenes are .json, and models are .gltf or .glb",
        )),
    }
}

/// Whether a file has a scene's top key, or a slip for it. `None` if it is too broken to tell.
pub(super) fn is_scene(path: &Path) -> Option<bool> {
    let (source, file) = super::open::loose(path);
    let text = decode_text(dotglade_assets::Source::read(&source, &file).ok()?).ok()?;
    let mut scanner = Scanner::new(&text, &ScannerOptions::default());
    let is_top_key = |key: &str| likely_spelling(key, ["entities", "GameObjects"]).is_some();
    let mut depth = 0u32;
    let mut key = None;
    loop {
        match scanner.scan().ok()?? {
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket if depth == 1 => return Some(false),
            Token::CloseBrace | Token::CloseBracket => depth = depth.checked_sub(1)?,
            Token::String(name) => key = Some(name),
            Token::Word(name) => key = Some(name.into()),
            Token::Colon if depth == 1 && is_top_key(&key.take()?) => return Some(true),
            _ => {}
        }
    }
}
