//! Faults that gather their place on the way out: "mesh 2: POSITION: accessor 3: the cause".

use std::fmt::Display;

use super::document::Whole;

pub type Result<T> = std::result::Result<T, String>;

pub trait Placed {
    fn within(self, place: impl Display) -> Self;
}

impl<T> Placed for Result<T> {
    fn within(self, place: impl Display) -> Self {
        self.map_err(|cause| format!("{place}: {cause}"))
    }
}

/// Follows an index from the file into its list of `kind`s.
pub fn lookup<'a, T>(list: &'a [T], kind: &str, Whole(index): Whole) -> Result<&'a T> {
    list.get(index)
        .ok_or_else(|| format!("there is no {kind} {index}: the file has {}", list.len()))
}

/// Follows an index, and places any fault that `read` meets there.
pub fn visit<'a, T, R>(
    list: &'a [T],
    kind: &str,
    index: Whole,
    read: impl FnOnce(&'a T) -> Result<R>,
) -> Result<R> {
    read(lookup(list, kind, index)?).within(format_args!("{kind} {}", index.0))
}
