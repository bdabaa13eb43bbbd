//! The shape of `bindings.json`. Controls stay text here, so that each slip gets its own line.

use dotglade_ecs::{Field, Kind, Value, ValueError};

/// A game's actions.
#[derive(Field, Default)]
pub(super) struct Bindings {
    /// Each action by its name. Null takes a built-in one away.
    pub actions: Entries,
}

/// An action. Whatever is left out stays as the built-in action of that name has it.
#[derive(Field, Default)]
pub(super) struct Entry {
    /// A button's controls, or whole sticks and their axes.
    pub controls: Option<Names>,
    /// What makes +y, or the positive way of a lone axis.
    pub up: Option<Names>,
    /// What makes -y, or the negative way of a lone axis.
    pub down: Option<Names>,
    /// What makes -x.
    pub left: Option<Names>,
    /// What makes +x.
    pub right: Option<Names>,
    /// Another word for `left`.
    pub negative: Option<Names>,
    /// Another word for `right`.
    pub positive: Option<Names>,
    /// How far a stick or a trigger moves before it counts.
    #[field(min = 0.0, max = 0.9)]
    pub dead_zone: Option<f32>,
    /// When it works: "play", "menu", any other name, or "always".
    pub context: Option<String>,
    /// What menus call it.
    pub label: Option<String>,
    /// What menus call each direction.
    pub labels: Labels,
    /// Keeps it out of the player's menu of controls.
    pub fixed: Option<bool>,
}

/// What menus call each direction.
#[derive(Field, Default)]
pub(super) struct Labels {
    pub up: Option<String>,
    pub down: Option<String>,
    pub left: Option<String>,
    pub right: Option<String>,
    pub negative: Option<String>,
    pub positive: Option<String>,
}

/// One control or a list of them. A digit needs no quotes.
pub(super) struct Names(pub Vec<String>);

const NAME: Kind = Kind::OneOf(&[Kind::Text, u8::KIND]);

impl Field for Names {
    const KIND: Kind = Kind::OneOf(&[NAME, Kind::List(&NAME)]);

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let name = |value: &Value| match value {
            Value::Integer(digit) => Ok(digit.to_string()),
            other => String::from_value(other),
        };
        match value {
            Value::List(items) => items.iter().map(name).collect::<Result<_, _>>().map(Self),
            one => Ok(Self(vec![name(one)?])),
        }
    }
}

/// Actions in the file's order, which is the menu's. Bare controls stand for `{"controls": …}`.
#[derive(Default)]
pub(super) struct Entries(pub Vec<(String, Option<Entry>)>);

impl Field for Entries {
    const KIND: Kind = Kind::Map(&Kind::Optional(&Kind::OneOf(&[Names::KIND, Entry::KIND])));

    fn to_value(&self) -> Value {
        Value::Map(self.0.iter().map(|(name, entry)| (name.clone(), entry.to_value())).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let Value::Map(items) = value else { return Err(ValueError::expected("a map", value)) };
        let entry = |value: &Value| match value {
            Value::None | Value::Struct(_) => Option::from_value(value),
            bare => {
                Ok(Some(Entry { controls: Some(Names::from_value(bare)?), ..Entry::default() }))
            }
        };
        let entries = items.iter().map(|(name, value)| Ok((name.clone(), entry(value)?)));
        entries.collect::<Result<_, _>>().map(Self)
    }
}
