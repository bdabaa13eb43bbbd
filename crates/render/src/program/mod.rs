//! Users' shaders, joined with the engine's into whole WGSL programs.
//!
//! The user's text comes first and keeps its lines, so the compiler's line numbers are theirs.

mod engine;
mod faults;
mod lexer;
mod limits;
mod params;

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use dotglade_assets::{Asset, Import, Problem};

use engine::EngineHalf;
pub(crate) use engine::{PREFIX, outdoor_passes, screen_passes};
use faults::Fault;
use lexer::{Declaration, declarations, tokens};
pub(crate) use params::MAX_TEXTURES;
use params::{Inputs, MAX_PARAMS, ParamType};

/// The first of the bindings in group 1 that a user's textures take.
pub(crate) const FIRST_TEXTURE_BINDING: u32 = 5;
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProgramKind {
    Mesh,
    Post,
}

/// A user's WGSL file, checked and ready for the device.
pub struct Program {
    pub(crate) source: String,
    pub(crate) kind: ProgramKind,
    pub(crate) inputs: Inputs,
    pub(crate) hooks_vertex: bool,
    pub(crate) hooks_surface: bool,
    /// Whether it may draw something else in the next frame, with nothing else changed.
    pub(crate) reads_time: bool,
}

impl Asset for Program {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        Self::compile(&file.text()?).map_err(|fault| {
            let problem = file.problem(fault.cause);
            fault.line.into_iter().fold(problem, Problem::at_line)
        })
    }
}

impl Program {
    /// What a material with no shader is drawn with.
    pub(crate) fn standard() -> &'static Arc<Self> {
        static STANDARD: LazyLock<Arc<Program>> = LazyLock::new(|| {
            Arc::new(Program::assemble("").unwrap_or_else(|_| unreachable!("it declares nothing")))
        });
        &STANDARD
    }

    fn compile(user: &str) -> Result<Self, Fault> {
        if user.len() > MAX_BYTES {
            return Err(Fault::anywhere(format!(
                "a shader may be {} KiB at most",
                MAX_BYTES >> 10
            )));
        }
        let program = Self::assemble(user)?;
        faults::check_hooks(user)?;
        faults::validate(&program.source, user)?;
        Ok(program)
    }

    fn assemble(user: &str) -> Result<Self, Fault> {
        let user_tokens = tokens(user);
        faults::check_tokens(user, &user_tokens)?;
        limits::check_chains(user, &user_tokens)?;
        let items: Vec<_> = declarations(&user_tokens).collect();
        let declares = |name: &str| items.iter().any(|item| item.name.text == name);
        let kind = if declares("post") { ProgramKind::Post } else { ProgramKind::Mesh };

        // Browsers would refuse a texture read inside an `if`, which hooks are always called in.
        let mut source = "diagnostic(off, derivative_uniformity); ".to_owned();
        let inputs = bind_inputs(user, &items, &mut source)?;
        source.push('\n');
        let engine = EngineHalf::of(kind);
        for (_, text) in engine.public.iter().filter(|(name, _)| !declares(name)) {
            source.extend([text, "\n"]);
        }
        for hook in ["vertex", "surface", "light"] {
            writeln!(source, "const {PREFIX}HOOKS_{} = {};", hook.to_uppercase(), declares(hook))
                .expect("a String takes any text");
        }
        source.extend([inputs.loader().as_str(), &engine.private]);
        Ok(Self {
            source,
            kind,
            inputs,
            hooks_vertex: declares("vertex"),
            hooks_surface: declares("surface"),
            reads_time: user_tokens
                .windows(2)
                .any(|pair| pair[0].text == "time" && pair[1].text == "("),
        })
    }
}

/// Copies the user's text to `source`, with bindings for its textures and storage for its parameters.
fn bind_inputs(user: &str, items: &[Declaration], source: &mut String) -> Result<Inputs, Fault> {
    let (mut inputs, mut copied) = (Inputs::default(), 0);
    for item in items.iter().filter(|item| item.keyword.text == "var") {
        let fault = |cause: String| Fault::at(user, item.name.span.start, cause);
        let name = item.name.text.to_owned();
        match item.address_space {
            Some(space) if space.text == "private" => {}
            Some(space) if space.text == "uniform" => {
                let kind = ParamType::parse(item.rest).ok_or_else(|| {
                    fault(format!(
                        "the parameter \"{name}\" needs one of the types f32, i32, u32, bool, \
                         vec2f, vec3f and vec4f, as in `var<uniform> {name}: f32 = 1.0;`"
                    ))
                })?;
                if inputs.params.len() == MAX_PARAMS {
                    return Err(fault(format!(
                        "a shader may have {MAX_PARAMS} parameters at most"
                    )));
                }
                inputs.params.push((name, kind));
                source.extend([&user[copied..space.span.start], "private"]);
                copied = space.span.end;
            }
            None if item.rest.iter().take(5).map(|t| t.text).eq([
                ":",
                "texture_2d",
                "<",
                "f32",
                ">",
            ]) =>
            {
                if inputs.textures.len() == MAX_TEXTURES {
                    return Err(fault(format!(
                        "a shader may have {MAX_TEXTURES} textures at most"
                    )));
                }
                let binding = FIRST_TEXTURE_BINDING + inputs.textures.len() as u32;
                inputs.textures.push(name);
                source.push_str(&user[copied..item.keyword.span.start]);
                source.push_str(&format!("@group(1) @binding({binding}) "));
                copied = item.keyword.span.start;
            }
            _ => {
                return Err(fault(format!(
                    "\"{name}\" must be a `var<uniform>` parameter, a `var<private>` or a \
                     `texture_2d<f32>`, which is read with the engine's `texture_sampler`"
                )));
            }
        }
    }
    source.push_str(&user[copied..]);
    Ok(inputs)
}

#[cfg(test)]
mod tests;
