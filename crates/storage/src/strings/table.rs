//! One language's messages, from a Fluent file.

use dotglade_assets::{Asset, Import, Problem};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use rustc_hash::FxHashMap;

use super::Argument;

const LARGEST_FILE: usize = 64 << 20;
/// Of braces and brackets in one message. The parser recurses at each.
const DEEPEST: usize = 64;

/// The messages of one `.ftl` file, whose name is its language.
pub struct StringTable {
    bundle: FluentBundle<FluentResource>,
    /// The line on which each message or term starts.
    lines: FxHashMap<String, u32>,
    file: String,
}

impl Asset for StringTable {
    /// A message with a fault is reported and left out, and the rest are kept.
    fn import(file: &mut Import) -> Result<Self, Problem> {
        let name = file.path().as_str().rsplit('/').next().unwrap_or_default();
        let tag = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let language = tag.parse::<unic_langid::LanguageIdentifier>().unwrap_or_else({
            let problem = file.problem(format!(
                "\"{tag}\" is no language tag, as \"en\" and \"pt-BR\" are, so plurals are English"
            ));
            |_| {
                file.report(problem);
                Default::default()
            }
        });
        let text = file.text()?;
        if text.len() > LARGEST_FILE {
            let most = LARGEST_FILE >> 20;
            return Err(file.problem(format!("a string table may be at most {most} MiB")));
        }
        let text = tidy(&text);
        let lines = index(&text, file)?;
        let resource = FluentResource::try_new(text).unwrap_or_else(|(resource, errors)| {
            let text = resource.source();
            let breaks: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
            for error in errors {
                // What is left open is noticed only in the next message, which is not at fault.
                let entry = error.slice.clone().unwrap_or(0..text.len());
                let end = entry.start + text.get(entry).unwrap_or_default().trim_end().len();
                let line = breaks.partition_point(|offset| *offset < error.pos.start.min(end));
                file.report(file.problem(&error).at_line(line as u32 + 1));
            }
            resource
        });
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // Few fonts have the marks that isolate an argument's direction, so they would be boxes.
        bundle.set_use_isolating(false);
        bundle.add_function("NUMBER", number).expect("a new bundle has no names");
        bundle.add_resource_overriding(resource);
        Ok(Self { bundle, lines, file: file.problem("").file })
    }
}

impl StringTable {
    /// The message `key` or `key.attribute`. What goes wrong in it is told to `report`.
    pub(super) fn format(
        &self,
        key: &str,
        arguments: &mut dyn Iterator<Item = (&str, &Argument)>,
        report: &mut dyn FnMut(Problem),
    ) -> Option<String> {
        let (id, attribute) = key.split_once('.').map_or((key, None), |(id, at)| (id, Some(at)));
        let message = self.bundle.get_message(id)?;
        let pattern = match attribute {
            Some(attribute) => message.get_attribute(attribute)?.value(),
            None => message.value()?,
        };
        let mut values = FluentArgs::new();
        for (name, argument) in arguments {
            match argument {
                Argument::Number(number) => values.set(name, *number + 0.0),
                Argument::Text(text) => values.set(name, text.as_str()),
            }
        }
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned();
        for error in errors {
            let cause = error.to_string().replace("Resolver error", key);
            let line = self.lines.get(id).copied();
            report(line.into_iter().fold(Problem::new(&self.file, cause), Problem::at_line));
        }
        Some(text)
    }

    pub(super) fn keys(&self) -> Vec<&str> {
        let mut keys: Vec<_> = self.lines.keys().map(String::as_str).collect();
        keys.sort_unstable();
        keys
    }

    pub(super) fn file(&self) -> &str {
        &self.file
    }
}

/// Fluent indents with spaces alone, but editors indent with tabs, and end lines in three ways.
fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len() + 1);
    for line in text.replace("\r\n", "\n").split(['\n', '\r']) {
        let content = line.trim_start_matches([' ', '\t']);
        tidy += &line[..line.len() - content.len()].replace('\t', "    ");
        match content.split_once('=').filter(|_| key_of(line).is_some()) {
            Some((key, value)) => {
                tidy.extend([key.trim_end(), " = ", value.trim_start_matches([' ', '\t'])]);
            }
            None => tidy += content,
        }
        tidy.push('\n');
    }
    tidy
}

/// The name of the message or term that starts on this line.
fn key_of(line: &str) -> Option<&str> {
    let key = line.split_once('=')?.0.trim_end();
    let is_in_key = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    (!key.is_empty() && key.chars().all(is_in_key)).then_some(key)
}

/// Finds the line of each message, and those that are repeated or nested past the limit.
fn index(text: &str, file: &mut Import) -> Result<FxHashMap<String, u32>, Problem> {
    let (mut lines, mut depth) = (FxHashMap::default(), 0_usize);
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with('#')) {
        if let Some(key) = key_of(line) {
            depth = 0;
            if let Some(earlier) = lines.insert(key.to_string(), number) {
                let cause = format!("\"{key}\" is also on line {earlier}, which this replaces");
                file.report(file.problem(cause).at_line(number));
            }
        }
        for byte in line.bytes() {
            match byte {
                b'{' => depth += 1,
                b'(' if depth > 0 => depth += 1,
                b'}' | b')' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > DEEPEST {
                let cause = format!("braces are nested more than {DEEPEST} deep");
                return Err(file.problem(cause).at_line(number));
            }
        }
    }
    Ok(lines)
}

/// Fluent's `NUMBER`. The library's own ignores `maximumFractionDigits`, and overflows when
/// `minimumFractionDigits` is large.
fn number<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    const MOST_DIGITS: usize = 15;
    let mut value = fluent_bundle::builtins::NUMBER(positional, named);
    if let FluentValue::Number(number) = &mut value {
        let options = &mut number.options;
        let least = options.minimum_fraction_digits.map(|digits| digits.min(MOST_DIGITS));
        options.minimum_fraction_digits = least.filter(|digits| *digits > 0);
        if let Some(digits) = options.maximum_fraction_digits {
            let scale = 10_f64.powi(digits.min(MOST_DIGITS) as i32);
            number.value = (number.value * scale).round() / scale + 0.0;
        }
    }
    value
}
