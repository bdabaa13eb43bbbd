//! The table of a struct's fields.

use std::any::Any;

use super::{Choice, Field, Kind, Rules, Value, ValueError};

/// The fields of a component or of a struct nested in one.
#[derive(Debug)]
pub struct Table {
    /// The type's name.
    pub name: &'static str,
    /// The type's doc comment.
    pub doc: &'static str,
    /// The fields that files may set, in the order declared.
    pub fields: &'static [FieldInfo],
    make_default: fn() -> Box<dyn Any>,
}

impl Table {
    #[doc(hidden)]
    pub const fn new<T: Default + 'static>(
        name: &'static str,
        doc: &'static str,
        fields: &'static [FieldInfo],
    ) -> Self {
        Self { name, doc, fields, make_default: || Box::new(T::default()) }
    }

    /// The field that `name` means, in any letter case.
    pub fn field(&self, name: &str) -> Option<&'static FieldInfo> {
        let fields = || self.fields.iter();
        fields()
            .find(|field| field.name == name)
            .or_else(|| fields().find(|field| same_name(field.name, name)))
    }

    /// Every field's default, as a [`Value::Struct`].
    pub fn defaults(&self) -> Value {
        self.read(&*(self.make_default)())
    }

    /// Every field of `owner`, which is of this table's type.
    #[doc(hidden)]
    pub fn read(&self, owner: &dyn Any) -> Value {
        Value::Struct(self.fields.iter().map(|field| (field.name, (field.get)(owner))).collect())
    }

    /// Sets the fields of `owner` that `value` holds.
    #[doc(hidden)]
    pub fn merge(&self, owner: &mut dyn Any, value: &Value) -> Result<(), ValueError> {
        let Value::Struct(items) = value else {
            return Err(ValueError::expected("a struct", value));
        };
        items.iter().try_for_each(|(name, item)| (self.require(name)?.merge)(owner, item))
    }

    pub(super) fn require(&self, name: &str) -> Result<&'static FieldInfo, ValueError> {
        let missing = || ValueError::new(format_args!("{} has no field \"{name}\"", self.name));
        self.field(name).ok_or_else(missing)
    }
}

/// One field of a [`Table`].
#[derive(Debug)]
pub struct FieldInfo {
    /// The field's name.
    pub name: &'static str,
    /// The field's doc comment.
    pub doc: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// Its range and other hints.
    pub rules: Rules,
    pub(super) get: fn(&dyn Any) -> Value,
    pub(super) merge: fn(&mut dyn Any, &Value) -> Result<(), ValueError>,
    convert: fn(&Value) -> Result<(), ValueError>,
}

impl FieldInfo {
    #[doc(hidden)]
    pub const fn new<T: Field>(
        name: &'static str,
        doc: &'static str,
        rules: Rules,
        get: fn(&dyn Any) -> Value,
        merge: fn(&mut dyn Any, &Value) -> Result<(), ValueError>,
    ) -> Self {
        let convert = |value: &Value| T::from_value(value).map(drop);
        Self { name, doc, kind: T::KIND, rules, get, merge, convert }
    }

    /// Whether the field would take `value`: its rules allow it, and so does its type.
    pub fn check(&self, value: &Value) -> Result<(), ValueError> {
        self.rules.check(&self.kind, value)?;
        (self.convert)(value)
    }
}

/// Whether two names differ only in letter case and in how their words are joined, as
/// `texels_per_unit`, `texelsPerUnit` and `Texels-Per-Unit` do.
pub fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !matches!(letter, '_' | '-')).flat_map(char::to_lowercase)
    }
    one == other || letters(one).eq(letters(other))
}

/// The position among `choices` of the word in `value`.
pub fn choose(choices: &[Choice], value: &Value) -> Result<usize, ValueError> {
    let position = |word: &str| {
        let exact = choices.iter().position(|choice| choice.word == word);
        exact.or_else(|| choices.iter().position(|choice| same_name(choice.word, word)))
    };
    let found = match value {
        Value::Word(word) => position(word),
        Value::Text(word) => position(word),
        _ => None,
    };
    found.ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|choice| choice.word).collect();
        ValueError::expected(&format!("one of {}", words.join(", ")), value)
    })
}

/// The struct that a table was made for.
pub fn typed<T: 'static>(owner: &dyn Any) -> &T {
    owner.downcast_ref().expect("a table is used on its own type")
}

/// The struct that a table was made for.
pub fn typed_mut<T: 'static>(owner: &mut dyn Any) -> &mut T {
    owner.downcast_mut().expect("a table is used on its own type")
}
