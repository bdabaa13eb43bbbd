//! What is wrong with a user's content, said with its file, line and cause.

use std::fmt;

/// One fault in a user's content.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Problem {
    /// The file at fault. Empty when the fault comes from code.
    pub file: String,
    /// The line in that file, from 1.
    pub line: Option<u32>,
    /// What is wrong and, where that is known, what to do about it.
    pub cause: String,
    pub(crate) is_newer_file: bool,
}

impl Problem {
    /// A fault in `file` as a whole.
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), line: None, cause: cause.to_string(), is_newer_file: false }
    }

    /// The same fault, which is that the file is of a later version. It is not damaged, so no older
    /// copy may take its place.
    #[doc(hidden)]
    #[must_use]
    pub fn of_newer_file(self) -> Self {
        Self { is_newer_file: true, ..self }
    }

    /// The same fault, placed on a line.
    #[must_use]
    pub fn at_line(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same fault, placed in a file.
    #[must_use]
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self { file: file.to_string(), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            ("", _) => formatter.write_str(&self.cause),
            (file, None) => write!(formatter, "{file}: {}", self.cause),
            (file, Some(line)) => write!(formatter, "{file}:{line}: {}", self.cause),
        }
    }
}

impl std::error::Error for Problem {}

/// Every fault that one job met, shown one to a line.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Adds a fault.
    pub fn push(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    /// Whether a file was refused for its version.
    #[doc(hidden)]
    pub fn has_newer_file(&self) -> bool {
        self.0.iter().any(|problem| problem.is_newer_file)
    }

    /// `Ok` when there is no fault.
    pub fn into_result(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        Self(problems.into_iter().collect())
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        self.0.extend(problems);
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Problem::to_string).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

// `fn main() -> Result<(), Problems>` and `unwrap` print with `Debug`, and people read that.
impl fmt::Debug for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Problems {}

/// The name among `known` that `typed` is most likely a slip for.
pub fn likely_spelling<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST_NAME: usize = 256;
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|(slips, _)| *slips <= (typed.chars().count() / 3).max(1))
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, name)| name)
}
