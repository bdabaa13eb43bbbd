//! Warnings, each said once.

use rustc_hash::FxHashSet;

/// A text in a script that no font has would otherwise give a warning for each of its letters.
const MAX_WARNINGS: usize = 256;

#[derive(Default)]
pub(crate) struct Warnings {
    said: FxHashSet<String>,
    missing: FxHashSet<char>,
    fresh: Vec<String>,
}

impl Warnings {
    pub fn say(&mut self, warning: impl AsRef<str>) {
        let warning = warning.as_ref();
        if !self.said.contains(warning) {
            self.said.insert(warning.to_owned());
            self.fresh.push(warning.to_owned());
        }
    }

    pub fn missing(&mut self, character: char) {
        if self.missing.contains(&character) {
            return;
        }
        if self.missing.len() == MAX_WARNINGS {
            return self.say("more characters have no glyph, and are not listed");
        }
        self.missing.insert(character);
        let code = u32::from(character);
        self.fresh.push(if character.is_control() {
            format!("a text holds the control character U+{code:04X}, which is not drawn")
        } else {
            format!("no font has a glyph for '{character}' (U+{code:04X}): add a fallback font")
        });
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.fresh)
    }
}
