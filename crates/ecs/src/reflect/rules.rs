//! What `#[field(…)]` says of a field.

use super::{Kind, Value, ValueError};

/// A field's range and other hints. They hold for each number, list and path inside the field,
/// except inside a nested struct, whose fields have their own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The least allowed.
    pub min: Option<f64>,
    /// The most allowed.
    pub max: Option<f64>,
    /// A bound that numbers must exceed.
    pub above: Option<f64>,
    /// The most items in a list or map.
    pub max_len: Option<usize>,
    /// The kind of asset that a path names.
    pub asset: Option<&'static str>,
    /// Whether a file may give one number for all parts of a vector.
    pub uniform: bool,
}

impl Rules {
    /// No rule, except that numbers are finite.
    pub const NONE: Self =
        Self { min: None, max: None, above: None, max_len: None, asset: None, uniform: false };

    /// Refuses a value that breaks these rules, holds a number that is not finite, or holds a
    /// colour outside 0..1. Whether it is of `kind` is for the field's type to say.
    pub fn check(&self, kind: &Kind, value: &Value) -> Result<(), ValueError> {
        match (kind, value) {
            (Kind::Optional(inner), _) => self.check(inner, value),
            (Kind::OneOf(kinds), _) => {
                kinds.iter().try_for_each(|spelling| self.check(spelling, value))
            }
            (Kind::List(inner), Value::List(items)) => {
                self.check_len(items.len())?;
                items.iter().try_for_each(|item| self.check(inner, item))
            }
            (Kind::Map(inner), Value::Map(items)) => {
                self.check_len(items.len())?;
                items.iter().try_for_each(|(_, item)| self.check(inner, item))
            }
            (Kind::Struct(table), Value::Struct(items)) => {
                items.iter().try_for_each(|(name, item)| {
                    let field = table().require(name)?;
                    let checked = field.rules.check(&field.kind, item);
                    checked.map_err(|error| ValueError::new(format_args!("{name}: {error}")))
                })
            }
            (_, Value::Integer(number)) => self.check_number(*number as f64, |bound| bound),
            (_, Value::F64(number)) => self.check_number(*number, |bound| bound),
            (_, Value::F32(number)) => self.check_parts(&[*number]),
            (_, Value::Vec2(vector)) => self.check_parts(&vector.to_array()),
            (_, Value::Vec3(vector)) => self.check_parts(&vector.to_array()),
            (_, Value::Vec4(vector)) => self.check_parts(&vector.to_array()),
            (_, Value::Color(parts)) => {
                Self { min: Some(0.0), max: Some(1.0), ..Self::NONE }.check_parts(parts)
            }
            (_, Value::Rotation(turn)) if !turn.length_squared().is_normal() => {
                Err(ValueError::new(format_args!("{turn} is not a rotation")))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a list or map of `len` items if that is too many.
    pub fn check_len(&self, len: usize) -> Result<(), ValueError> {
        match self.max_len {
            Some(most) if len > most => {
                Err(ValueError::new(format_args!("may hold at most {most} items, but has {len}")))
            }
            _ => Ok(()),
        }
    }

    fn check_parts(&self, parts: &[f32]) -> Result<(), ValueError> {
        // A bound of 0.1 must admit 0.1f32, which is a little more.
        let narrow = |bound: f64| f64::from(bound as f32);
        parts.iter().try_for_each(|part| self.check_number((*part).into(), narrow))
    }

    fn check_number(&self, number: f64, narrow: fn(f64) -> f64) -> Result<(), ValueError> {
        let fits = self.min.is_none_or(|min| number >= narrow(min))
            && self.above.is_none_or(|above| number > narrow(above))
            && self.max.is_none_or(|max| number <= narrow(max));
        if fits && number.is_finite() {
            return Ok(());
        }
        let wanted = if number.is_finite() { self.range() } else { "a finite number".into() };
        Err(ValueError::new(format_args!("must be {wanted}, but is {}", shortest(number))))
    }

    fn range(&self) -> String {
        if let (Some(min), None, Some(max)) = (self.min, self.above, self.max) {
            return format!("from {} to {}", shortest(min), shortest(max));
        }
        let bounds = [("at least", self.min), ("above", self.above), ("at most", self.max)];
        let phrases = bounds
            .iter()
            .filter_map(|(relation, bound)| Some(format!("{relation} {}", shortest((*bound)?))));
        phrases.collect::<Vec<_>>().join(" and ")
    }
}

/// Shows a number that began as an `f32` without the digits that widening it added.
fn shortest(number: f64) -> String {
    let narrow = number as f32;
    let was_narrow = f64::from(narrow) == number;
    match (was_narrow, number == 0.0 || (1e-9..1e20).contains(&number.abs())) {
        (true, true) if number.fract() != 0.0 => narrow.to_string(),
        (_, true) => number.to_string(),
        (true, false) => format!("{narrow:e}"),
        (false, false) => format!("{number:e}"),
    }
}
