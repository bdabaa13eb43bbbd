//! Adds and removes the members of lists and objects, in the layout of the text around them.
//!
//! No splice here starts before the end of the member ahead, so a caller that works from the back
//! to the front need not read the text again.

use std::ops::Range;

use dotglade_sim::editing::Span;

use super::Document;

const BLANKS: [char; 2] = [' ', '\t'];
const BREAKS: [char; 2] = ['\n', '\r'];

impl Document {
    pub(super) fn line_break(&self) -> &'static str {
        match self.text.find(BREAKS).map(|at| &self.text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    /// The blanks that start the line which holds `at`.
    pub(super) fn indent_at(&self, at: usize) -> &str {
        let line = &self.text[self.text[..at].rfind(BREAKS).map_or(0, |end| end + 1)..at];
        &line[..line.len() - line.trim_start_matches(BLANKS).len()]
    }

    /// One level of indentation.
    fn indent_unit(&self) -> &str {
        let indented = self.text.lines().find(|line| line.starts_with(BLANKS));
        indented.map_or("  ", |line| &line[..line.len() - line.trim_start_matches(BLANKS).len()])
    }

    fn starts_line(&self, at: usize) -> bool {
        self.text[..at].trim_end_matches(BLANKS).ends_with(BREAKS)
    }

    fn after_blanks(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches(BLANKS).len()
    }

    /// The end of the line, if only blanks and a `//` comment lie between `at` and it.
    fn free_line_end(&self, at: usize) -> Option<usize> {
        let at = self.after_blanks(at);
        let end = at + self.text[at..].find(BREAKS)?;
        (end == at || self.text[at..].starts_with("//")).then_some(end)
    }

    /// The comma that follows a member which ends at `at`.
    fn comma_after(&self, at: usize) -> Option<usize> {
        let mut rest = self.text[at..].trim_start();
        loop {
            rest = match rest.as_bytes() {
                [b'/', b'/', ..] => &rest[rest.find(BREAKS)?..],
                [b'/', b'*', ..] => &rest[rest[2..].find("*/")? + 4..],
                _ => return rest.starts_with(',').then_some(self.text.len() - rest.len()),
            }
            .trim_start();
        }
    }

    /// Whether the file puts no space after its colons.
    fn is_compact(&self) -> bool {
        let after_colon = self.text.split_once("\":").map(|(_, rest)| rest);
        after_colon.is_some_and(|rest| !rest.starts_with(char::is_whitespace))
    }

    /// `"name": value`.
    pub(super) fn keyed(&self, name: &str, value: &str) -> String {
        format!("{}:{}{value}", quote(name), if self.is_compact() { "" } else { " " })
    }

    /// Puts `items` ahead of the member at `index`, or at the end. Their own lines after the first
    /// are indented to suit. With `wants_lines`, each takes a line even in an empty list.
    pub(super) fn insert_members(
        &mut self,
        container: &Span,
        index: usize,
        items: &[String],
        wants_lines: bool,
    ) {
        if items.is_empty() {
            return;
        }
        let (members, line_break) = (&container.members, self.line_break());
        let (open, close) = (container.value.start + 1, container.value.end - 1);
        let before = index.checked_sub(1).map(|before| &members[before]);
        let near = [members.get(index), before].into_iter().flatten();
        let on_own_line = near.map(|near| near.start).find(|&start| self.starts_line(start));
        let outer = self.indent_at(container.value.start).to_owned();
        let takes_lines = match members.is_empty() {
            true => self.starts_line(close) || (wants_lines && self.text.trim().contains(BREAKS)),
            false => on_own_line.is_some(),
        };
        let indent = match on_own_line {
            Some(start) => self.indent_at(start).to_owned(),
            None if takes_lines => format!("{outer}{}", self.indent_unit()),
            None => outer.clone(),
        };
        let new_line = format!("{line_break}{indent}");
        let gap = match takes_lines {
            true => &new_line,
            false if self.is_compact() => "",
            false => " ",
        };
        let items: Vec<_> = items.iter().map(|item| item.replace('\n', &new_line)).collect();
        let items = items.join(&format!(",{gap}"));

        let Some(before) = before else {
            let comma = if members.is_empty() { "" } else { "," };
            let (at, text) = match (self.free_line_end(open), members.first()) {
                (Some(end), _) if takes_lines => (end, format!("{gap}{items}{comma}")),
                (_, Some(first)) => (first.start, format!("{items},{gap}")),
                _ if takes_lines => (open, format!("{gap}{items}{line_break}{outer}")),
                _ => (open, items),
            };
            return self.splice(at..at, &text);
        };
        let (end, comma) = (before.value.end, self.comma_after(before.value.end));
        match self.free_line_end(comma.map_or(end, |comma| comma + 1)).filter(|_| takes_lines) {
            Some(at) if comma.is_some() => self.splice(at..at, &format!("{gap}{items},")),
            Some(at) => {
                self.splice(at..at, &format!("{gap}{items}"));
                self.splice(end..end, ",");
            }
            None => self.splice(end..end, &format!(",{gap}{items}")),
        }
    }

    /// Adds a member to an object at its end or, where that would put a comma on another line and
    /// so change two, ahead of its last.
    pub(super) fn add_member(&mut self, object: &Span, name: &str, value: &str) {
        let would_change = |last: &Span| {
            self.starts_line(last.start)
                && self.comma_after(last.value.end).is_none()
                && self.free_line_end(last.value.end).is_some()
        };
        let index =
            object.members.len() - usize::from(object.members.last().is_some_and(would_change));
        self.insert_members(object, index, &[self.keyed(name, value)], false);
    }

    /// Takes out a member with its comma. Comments around it stay.
    pub(super) fn remove_member(&mut self, container: &Span, index: usize) {
        let member = &container.members[index];
        let mut gone: Range<usize> = member.start..member.value.end;
        let comma = self.comma_after(gone.end);
        match comma {
            Some(comma) if self.text[gone.end..comma].trim().is_empty() => gone.end = comma + 1,
            Some(comma) => self.splice(comma..comma + 1, ""),
            None => {}
        }
        let before = index.checked_sub(1).map(|before| container.members[before].value.end);
        let floor = before.unwrap_or(container.value.start + 1);
        let (ahead, behind) = (&self.text[floor..gone.start], self.after_blanks(gone.end));
        let ends_line = self.text[behind..].starts_with(BREAKS);
        if self.starts_line(gone.start) && ends_line {
            let ahead = ahead.trim_end_matches(BLANKS);
            let ahead = ahead.strip_suffix("\r\n").unwrap_or(&ahead[..ahead.len() - 1]);
            gone = floor + ahead.len()..behind;
        } else if (comma.is_some() && !ends_line) || ahead.contains("//") {
            gone.end = behind;
        } else {
            gone.start = floor + ahead.trim_end().len();
        }
        self.splice(gone, "");
        let idle_comma = before.filter(|_| comma.is_none()).and_then(|end| self.comma_after(end));
        idle_comma.inspect(|&comma| self.splice(comma..comma + 1, ""));
    }
}

pub(crate) fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
