//! Finds what is wrong with a user's shader, and says it in terms of their own file.

use std::error::Error;

use dotglade_assets::likely_spelling;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::engine::PREFIX;
use super::lexer::{Token, declarations, line_of, tokens};
use super::limits::check_types;

const HOOKS: [(&str, &str); 4] = [
    ("vertex", "fn vertex(v: Vertex) -> Vertex"),
    ("surface", "fn surface(s: Surface) -> Surface"),
    ("light", "fn light(s: Surface, l: Light) -> vec3f"),
    ("post", "fn post(p: Pixel) -> vec3f"),
];

/// The compiler recurses, so deeper brackets could overflow its stack.
const MAX_NESTING: usize = 48;

#[derive(Debug)]
pub(super) struct Fault {
    pub line: Option<u32>,
    pub cause: String,
}

impl Fault {
    pub fn anywhere(cause: String) -> Self {
        Self { line: None, cause }
    }

    pub fn at(text: &str, offset: usize, cause: String) -> Self {
        Self { line: Some(line_of(text, offset)), cause }
    }
}

/// Refuses what would make the compiler fail in the engine's half, far from the cause.
pub(super) fn check_tokens(user: &str, all: &[Token]) -> Result<(), Fault> {
    let mut open = Vec::new();
    for (at, token) in all.iter().enumerate() {
        let fault = |cause: String| Err(Fault::at(user, token.span.start, cause));
        match token.text {
            "{" | "(" | "[" if open.len() == MAX_NESTING => {
                return fault(format!("brackets may nest {MAX_NESTING} deep at most"));
            }
            "{" | "(" | "[" => open.push(token),
            "}" | ")" | "]" => drop(open.pop()),
            "group" | "binding" | "vertex" | "fragment" | "compute"
                if at > 0 && all[at - 1].text == "@" =>
            {
                return fault(format!(
                    "leave out @{}: the engine adds bindings and entry points",
                    token.text
                ));
            }
            "override" => {
                return fault("use `var<uniform>` for a parameter, or `const`".to_owned());
            }
            name if name.starts_with(PREFIX) => {
                return fault(format!("names that start with \"{PREFIX}\" belong to the engine"));
            }
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |token| {
        Err(Fault::at(user, token.span.start, format!("this \"{}\" is never closed", token.text)))
    })
}

/// A file with no hook, or with hooks of both kinds, would silently do less than its author meant.
pub(super) fn check_hooks(user: &str) -> Result<(), Fault> {
    let all = tokens(user);
    let functions: Vec<_> =
        declarations(&all).filter(|item| item.keyword.text == "fn").map(|item| item.name).collect();
    let names = HOOKS.map(|(name, _)| name);
    let hooks: Vec<_> = functions.iter().filter(|name| names.contains(&name.text)).collect();
    let is_called =
        |name: &Token| all.iter().filter(|token| token.text == name.text).nth(1).is_some();
    for function in functions.iter().filter(|name| !names.contains(&name.text)).take(256) {
        let likely = likely_spelling(function.text, names);
        if let Some(hook) = likely.filter(|hook| hooks.iter().all(|name| name.text != *hook))
            && !is_called(function)
        {
            let cause =
                format!("\"{}\" is never called. Did you mean the hook \"{hook}\"?", function.text);
            return Err(Fault::at(user, function.span.start, cause));
        }
    }
    match hooks.iter().find(|name| name.text == "post") {
        Some(post) if hooks.iter().any(|name| name.text != "post") => {
            Err(Fault::at(user, post.span.start, "a post pass needs a file of its own".to_owned()))
        }
        None if hooks.is_empty() => {
            let wanted = HOOKS.map(|(_, signature)| format!("`{signature}`")).join(", ");
            Err(Fault::anywhere(format!("the shader has no hook: write any of {wanted}")))
        }
        _ => Ok(()),
    }
}

/// Compiles the whole program, with no device.
pub(super) fn validate(source: &str, user: &str) -> Result<(), Fault> {
    let module = naga::front::wgsl::parse_str(source).map_err(|error| {
        locate(source, user, error.labels().map(|(span, _)| span), error.message().to_owned())
    })?;
    check_types(&module)
        .map_err(|(cause, span)| locate(source, user, [span].into_iter(), cause))?;
    let capabilities = Capabilities::SHADER_FLOAT16_IN_FLOAT32;
    Validator::new(ValidationFlags::all(), capabilities).validate(&module).map(drop).map_err(
        |error| {
            // The outermost error only names the function; the spans also run from wide to narrow.
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| {
                cause.source()
            });
            let cause = causes.last().map(ToString::to_string).unwrap_or_default();
            let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
            locate(source, user, spans.into_iter().rev(), cause)
        },
    )
}

/// The validator spells types as its own Rust values.
fn with_wgsl_types(mut cause: String) -> String {
    for (kind, scalar) in [("Float", "f32"), ("Sint", "i32"), ("Uint", "u32")] {
        let inner = format!("Scalar {{ kind: {kind}, width: 4 }}");
        for (size, length) in [("Bi", 2), ("Tri", 3), ("Quad", 4)] {
            let vector = format!("Vector {{ size: {size}, scalar: {inner} }}");
            cause = cause.replace(&vector, &format!("vec{length}<{scalar}>"));
        }
        cause = cause.replace(&format!("Scalar({inner})"), scalar);
    }
    cause
}

fn locate(
    source: &str,
    user: &str,
    spans: impl Iterator<Item = naga::Span>,
    cause: String,
) -> Fault {
    let cause = with_wgsl_types(cause.replace(PREFIX, ""));
    let starts: Vec<_> = spans.filter_map(|span| Some(span.to_range()?.start)).collect();
    let last_line = line_of(user, user.len());
    let Some(&start) = starts.first() else { return Fault::anywhere(cause) };
    if line_of(source, start) <= last_line {
        return Fault::at(source, start, cause);
    }
    // The engine's half fails where it calls a hook of the wrong shape, or after an unfinished item.
    let engine_line = source.lines().nth(line_of(source, start) as usize - 1).unwrap_or_default();
    let all = tokens(user);
    let called = declarations(&all).find_map(|item| {
        let (name, signature) = HOOKS.iter().find(|(name, _)| *name == item.name.text)?;
        engine_line.contains(&format!("{name}(")).then_some((item.name.span.start, signature))
    });
    match called {
        Some((at, signature)) => Fault::at(user, at, format!("this hook must be `{signature}`")),
        None => Fault::at(user, all.last().map_or(0, |token| token.span.start), cause),
    }
}
