//! The clip that `--clip` names.

use dotglade_assets::{ModelAsset, likely_spelling};

/// The index of the clip that `wanted` gives by index or by name.
pub(super) fn find_clip(model: &ModelAsset, wanted: &str) -> Result<usize, String> {
    let names = || model.clips.iter().map(|clip| clip.name.as_str());
    let found = (wanted.parse().ok().filter(|&index: &usize| index < model.clips.len()))
        .or_else(|| names().position(|name| name == wanted))
        .or_else(|| names().position(|name| name.to_lowercase() == wanted.to_lowercase()));
    found.ok_or_else(|| {
        if model.clips.is_empty() {
            return format!("it has no clip \"{wanted}\", nor any other");
        }
        let hint = likely_spelling(wanted, names().filter(|name| !name.is_empty()))
            .map_or(String::new(), |likely| format!(" Did you mean \"{likely}\"?"));
        let entry = |(index, name)| format!("{index} {name}").trim_end().to_owned();
        let list: Vec<_> = names().enumerate().map(entry).collect();
        format!("it has no clip \"{wanted}\".{hint} Its clips are: {}", list.join(", "))
    })
}
