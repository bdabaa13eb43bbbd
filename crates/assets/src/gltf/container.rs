//! From the bytes of a `.gltf` or `.glb` file to its JSON and its binary chunk.

use std::ops::Range;

use serde::Deserialize;

use super::buffers::Bytes;
use super::document::{About, Document};
use super::fault::Result as Checked;
use crate::{Problem, decode_text};

const SUPPORTED_EXTENSIONS: [&str; 9] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
];

/// Goes by the content, whatever the file is named. The problem has no file.
pub fn open(bytes: Vec<u8>) -> Result<(Document, Option<Bytes>), Problem> {
    let (document, binary) = if bytes.starts_with(b"glTF") {
        let (json, binary) = chunks(&bytes).map_err(fault)?;
        // Some exporters pad with zeros, where the specification asks for spaces.
        let padding = bytes[json.clone()].iter().rev().take_while(|&&byte| byte == 0).count();
        let document = parse(bytes[json.start..json.end - padding].to_vec())
            .map_err(|problem| Problem { line: None, ..problem })?;
        (document, binary.and_then(|range| Bytes::new(bytes).part(range.start, range.len()).ok()))
    } else {
        check_looks_like_json(&bytes).map_err(fault)?;
        (parse(bytes)?, None)
    };
    check_version(document.asset.as_ref()).map_err(fault)?;
    let mut unknown: Vec<&str> = document.extensions_required.iter().map(String::as_str).collect();
    unknown.retain(|name| !SUPPORTED_EXTENSIONS.contains(name));
    if !unknown.is_empty() {
        let names = unknown.join(", ");
        return Err(fault(format!(
            "the model requires {names}, which is not supported; export it without"
        )));
    }
    Ok((document, binary))
}

fn fault(cause: String) -> Problem {
    Problem::new("", cause)
}

/// Where the JSON and the binary chunk lie.
fn chunks(bytes: &[u8]) -> Checked<(Range<usize>, Option<Range<usize>>)> {
    let word = |at: usize| {
        let word =
            bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or("the GLB file is cut short")?;
        Checked::Ok(u32::from_le_bytes(*word) as usize)
    };
    let (version, length) = (word(4)?, word(8)?);
    if version != 2 {
        return Err(format!("this is GLB version {version}; export the model as glTF 2.0"));
    }
    if length > bytes.len() {
        return Err(format!(
            "the GLB file is cut short: it has {} of its {length} bytes",
            bytes.len()
        ));
    }
    let (mut json, mut binary, mut at) = (None, None, 12);
    while at + 8 <= length && (json.is_none() || binary.is_none()) {
        let chunk = at + 8..word(at)?.saturating_add(at + 8);
        if chunk.end > length {
            return Err(format!("the GLB chunk at byte {at} runs past the end of the file"));
        }
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(chunk.clone())),
            b"BIN\0" => binary = binary.or(Some(chunk.clone())),
            _ => {}
        }
        at = chunk.end;
    }
    Ok((json.ok_or("the GLB file has no JSON chunk")?, binary))
}

fn check_looks_like_json(bytes: &[u8]) -> Checked<()> {
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(256)]).0;
    if bytes.is_empty() {
        Err("the file is empty".into())
    } else if start.starts_with("version https://git-lfs") {
        Err("this is a Git LFS pointer, not the model; run `git lfs pull`".into())
    } else if start.trim_start().starts_with(|first| !"{/#".contains(first)) {
        Err("this is not a glTF file; export the model as glTF 2.0 (.glb or .gltf)".into())
    } else {
        Ok(())
    }
}

fn parse(bytes: Vec<u8>) -> Result<Document, Problem> {
    let mut json = decode_text(bytes)?.into_bytes();
    // Comments are blanked with the line breaks in them, which messages need for their lines.
    let breaks: Vec<usize> = (0..json.len()).filter(|&at| json[at] == b'\n').collect();
    let stripped = json_strip_comments::strip_slice(&mut json);
    breaks.into_iter().for_each(|at| json[at] = b'\n');
    let document = serde_json::from_slice(&json).map_err(|error| explain(&json, &error))?;
    stripped.map_err(|_| fault("there is a stray \"/\" in the JSON".into()))?;
    Ok(document)
}

fn explain(json: &[u8], error: &serde_json::Error) -> Problem {
    #[derive(Deserialize)]
    struct AnyVersion {
        asset: About,
    }
    if let Ok(AnyVersion { asset }) = serde_json::from_slice(json)
        && let Err(cause) = check_version(Some(&asset))
    {
        return fault(cause);
    }
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let message: String = message.chars().take(200).collect();
    // Keeping track of the path is slow, so it is left to this second reading.
    let mut reader = serde_json::Deserializer::from_slice(json);
    let place = match serde_path_to_error::deserialize::<_, Document>(&mut reader) {
        Err(error) if error.path().iter().len() > 0 => format!("{}: ", error.path()),
        _ => String::new(),
    };
    let cause = match error.classify() {
        serde_json::error::Category::Eof => format!("{place}the JSON is cut short"),
        _ if message == "expected value" => {
            format!("{place}expected a JSON value; NaN, Infinity and bare words are not")
        }
        _ => format!("{place}{message}"),
    };
    fault(cause).at_line(error.line().max(1) as u32)
}

fn check_version(about: Option<&About>) -> Checked<()> {
    let about = about.ok_or("this is not a glTF file: it has no \"asset\" with a version")?;
    let version = match &about.min_version {
        Some(needed) if needed != "2.0" => needed,
        _ if about.version.split('.').next() != Some("2") => &about.version,
        _ => return Ok(()),
    };
    Err(format!("this is glTF {version}; export the model as glTF 2.0"))
}
