//! Rows of characters, which files spell as a list of texts.

use std::sync::Arc;

use dotglade_ecs::{Field, Kind, Value, ValueError};
use glam::IVec2;

/// Clones share their rows, so keeping a copy and finding what differs from it are both cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rows(pub Vec<Arc<Vec<char>>>);

impl Rows {
    pub fn new(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(rows.into_iter().map(|row| Arc::new(row.as_ref().chars().collect())).collect())
    }

    pub fn filled(size: IVec2, letter: char) -> Self {
        let shared_row = Arc::new(vec![letter; size.x as usize]);
        Self(vec![shared_row; size.y as usize])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first row sets the width.
    pub fn size(&self) -> IVec2 {
        IVec2::new(self.0.first().map_or(0, |row| row.len()) as i32, self.0.len() as i32)
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<char> {
        self.0.get(cell.y as usize)?.get(cell.x as usize).copied()
    }

    /// Returns whether there is such a cell.
    pub fn set(&mut self, cell: IVec2, letter: char) -> bool {
        let exists = self.get(cell).is_some();
        if exists {
            Arc::make_mut(&mut self.0[cell.y as usize])[cell.x as usize] = letter;
        }
        exists
    }

    /// The cells that differ from those of `other`, or `None` if the two have different shapes.
    /// No rows at all stand for `size` cells of `blank`.
    pub fn differences(&self, other: &Self, size: IVec2, blank: char) -> Option<Vec<IVec2>> {
        let blank = Self::filled(size, blank);
        let [one, other] = [self, other].map(|rows| if rows.is_empty() { &blank } else { rows });
        if !one.0.iter().map(|row| row.len()).eq(other.0.iter().map(|row| row.len())) {
            return None;
        }
        let rows = (0..).zip(one.0.iter().zip(&other.0)).filter(|(_, (one, other))| one != other);
        let cells = rows.flat_map(|(row, (one, other))| {
            let pairs = (0..).zip(one.iter().zip(other.iter()));
            pairs.filter(|(_, (one, other))| one != other).map(move |(x, _)| IVec2::new(x, row))
        });
        Some(cells.collect())
    }
}

impl Field for Rows {
    const KIND: Kind = Vec::<String>::KIND;

    fn to_value(&self) -> Value {
        Value::List(self.0.iter().map(|row| Value::Text(row.iter().collect())).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        Vec::<String>::from_value(value).map(Self::new)
    }
}
