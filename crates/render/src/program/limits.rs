//! Refuses a shader that would overflow the compiler's stack or exhaust the driver's memory.

use naga::proc::Layouter;

use super::faults::Fault;
use super::lexer::{Token, declarations};

/// The compiler recurses once for each operator in a row, each `else if`, each declaration that
/// uses the next, and each type inside another.
const MAX_OPERATORS: usize = 256;
const MAX_BRANCHES: usize = 127;
const MAX_DECLARATIONS: usize = 1024;
const MAX_TYPES: usize = 512;
/// Every vertex or pixel in flight has its own copy of a value.
const MAX_VALUE_BYTES: u32 = 64 << 10;

/// Before the compiler sees the text.
pub(super) fn check_chains(user: &str, all: &[Token]) -> Result<(), Fault> {
    let fault = |token: &Token, cause| Err(Fault::at(user, token.span.start, cause));
    if let Some(token) = end_of_long_expression(all) {
        let cause = format!(
            "an expression may chain {MAX_OPERATORS} operators at most: split it with `let`"
        );
        return fault(token, cause);
    }
    if let Some(token) = end_of_long_if(all) {
        return fault(
            token,
            format!("`else` may chain {MAX_BRANCHES} times at most: use `switch`"),
        );
    }
    declarations(all).nth(MAX_DECLARATIONS).map_or(Ok(()), |item| {
        let cause =
            format!("a shader may have {MAX_DECLARATIONS} functions, types and constants at most");
        fault(item.name, cause)
    })
}

/// What one pair of brackets holds so far.
#[derive(Clone, Copy, Default)]
struct Group {
    /// Since the last comma or statement.
    operators: usize,
    /// The longest chain in the brackets among those operators.
    inner: usize,
    longest: usize,
}

/// Items of a list do not add up, so a table of constants may be long.
fn end_of_long_expression<'t, 'a>(all: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    let (mut group, mut outer) = (Group::default(), Vec::new());
    let is_name = |token: &Token| token.text.starts_with(|c: char| c.is_alphabetic() || c == '_');
    for (at, token) in all.iter().enumerate() {
        match token.text {
            "," | ";" | "{" | "}" => (group.operators, group.inner) = (0, 0),
            "(" | "[" => outer.push(std::mem::take(&mut group)),
            ")" | "]" => {
                let closed = std::mem::replace(&mut group, outer.pop().unwrap_or_default());
                group.inner = group.inner.max(closed.longest);
                group.operators += usize::from(token.text == "]");
            }
            "." => group.operators += usize::from(all.get(at + 1).is_some_and(is_name)),
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "!" | "~" | "<" | ">" | "=" => {
                group.operators += 1;
            }
            _ => {}
        }
        group.longest = group.longest.max(group.operators + group.inner);
        if group.longest > MAX_OPERATORS {
            return Some(token);
        }
    }
    None
}

/// A chain inside a branch adds to the chain that the branch is in.
fn end_of_long_if<'t, 'a>(all: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    let mut by_depth = Vec::new();
    for (before, token) in all.iter().zip(all.iter().skip(1)) {
        by_depth.resize(token.depth + 1, 0);
        if token.text == "else" {
            by_depth[token.depth] += 1;
            if by_depth.iter().sum::<usize>() > MAX_BRANCHES {
                return Some(token);
            }
        } else if before.text == "}" {
            by_depth[token.depth] = 0;
        }
    }
    None
}

/// Before the validator and the driver see the module. Returns the cause and its place.
pub(super) fn check_types(module: &naga::Module) -> Result<(), (String, naga::Span)> {
    if module.types.len() > MAX_TYPES {
        let cause = format!("a shader may use {MAX_TYPES} types at most, the engine's included");
        return Err((cause, naga::Span::UNDEFINED));
    }
    let mut layouts = Layouter::default();
    // The validator tells of a type that has no layout.
    if layouts.update(module.to_ctx()).is_err() {
        return Ok(());
    }
    let Some((large, _)) = module.types.iter().find(|&(ty, _)| layouts[ty].size > MAX_VALUE_BYTES)
    else {
        return Ok(());
    };
    let locals = module.functions.iter().flat_map(|(_, function)| {
        spans_of(&function.local_variables, move |item| item.ty == large)
    });
    let mut uses = spans_of(&module.global_variables, |item| item.ty == large)
        .chain(spans_of(&module.constants, |item| item.ty == large))
        .chain(locals);
    let cause =
        format!("an array or struct may take {} KiB at most: use a texture", MAX_VALUE_BYTES >> 10);
    Err((cause, uses.next().unwrap_or(module.types.get_span(large))))
}

fn spans_of<T>(
    items: &naga::Arena<T>,
    wanted: impl Fn(&T) -> bool,
) -> impl Iterator<Item = naga::Span> {
    items.iter().filter(move |(_, item)| wanted(item)).map(|(handle, _)| items.get_span(handle))
}
