//! Gathers the problems of one load or write, and words them.

use std::borrow::Cow;
use std::fmt;

use dotglade_assets::{Problem, Problems, likely_spelling};

use super::limits;

/// The first problems that a job met, and a count of them all.
#[derive(Default)]
pub struct Report {
    shown: Vec<Problem>,
    count: usize,
}

impl Report {
    /// Counts a problem. Its cause, which may take a search to word, is asked for only if shown.
    pub fn add(&mut self, file: &str, line: Option<u32>, cause: impl FnOnce() -> String) {
        self.count += 1;
        if self.shown.len() < limits::PROBLEMS {
            let problem = Problem::new(file, cause());
            self.shown.push(line.into_iter().fold(problem, Problem::at_line));
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Forgets all but the first `count` problems.
    pub fn truncate(&mut self, count: usize) {
        self.shown.truncate(count);
        self.count = count;
    }

    /// The problems, file by file and line by line. The count of the rest is put down to `file`.
    pub fn into_problems(mut self, file: &str) -> Problems {
        let files: Vec<_> = self.shown.iter().map(|problem| problem.file.clone()).collect();
        self.shown.sort_by_key(|problem| {
            (files.iter().position(|file| *file == problem.file), problem.line)
        });
        match self.count - self.shown.len() {
            0 => {}
            1 => self.shown.push(Problem::new(file, "and 1 more problem")),
            rest => self.shown.push(Problem::new(file, format!("and {rest} more problems"))),
        }
        self.shown.into_iter().collect()
    }
}

/// Where in an entity a value is, as in `Camera.passes[0].shader`.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    /// The whole of a file that holds one struct.
    File,
    Top(&'a str),
    Field(&'a Place<'a>, &'a str),
    Item(&'a Place<'a>, usize),
}

impl Place<'_> {
    pub fn depth(&self) -> usize {
        match self {
            Self::File | Self::Top(_) => 0,
            Self::Field(outer, _) | Self::Item(outer, _) => outer.depth() + 1,
        }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => formatter.write_str("the file"),
            Self::Top(name) | Self::Field(Self::File, name) => formatter.write_str(&excerpt(name)),
            Self::Field(outer, name) => write!(formatter, "{outer}.{}", excerpt(name)),
            Self::Item(outer, index) => write!(formatter, "{outer}[{index}]"),
        }
    }
}

/// The start of something typed, short enough to quote and with nothing that a terminal obeys.
pub fn excerpt(typed: &str) -> Cow<'_, str> {
    const LONGEST: usize = 60;
    if typed.len() <= LONGEST && !typed.contains(char::is_control) {
        return typed.into();
    }
    let mut letters = typed.chars().map(|letter| if letter.is_control() { '�' } else { letter });
    let mut start: String = letters.by_ref().take(LONGEST).collect();
    start.extend(letters.next().map(|_| '…'));
    start.into()
}

/// Says that `typed` is no known `noun`, with the likely spelling or else the choices.
pub fn unknown<'a>(noun: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    const MOST_COMPARED: usize = 20_000;
    const MOST_LISTED: usize = 60;
    let known: Vec<_> = known.take(MOST_COMPARED).collect();
    let advice = match likely_spelling(typed, known.iter().copied()) {
        Some(likely) => format!("Did you mean \"{}\"?", excerpt(likely)),
        None if known.is_empty() => "There are none".into(),
        None if known.len() > MOST_LISTED => "None is spelt like it".into(),
        None => {
            let mut choices: Vec<_> = known.into_iter().map(excerpt).collect();
            choices.sort();
            format!("The choices are: {}", choices.join(", "))
        }
    };
    format!("unknown {noun} \"{}\". {advice}", excerpt(typed))
}
