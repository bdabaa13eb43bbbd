//! The values that a tween goes between.

use dotglade_assets::Color;
use dotglade_ecs::{Field, Kind, Rules, Value, ValueError};
use glam::{DQuat, EulerRot, Quat, Vec2, Vec3, Vec4};

/// A number, vector, rotation or colour, made with `into`. The field that it is for decides what a
/// list in a file means: a vector, three angles in degrees, or a colour.
#[derive(Clone, Debug, PartialEq)]
pub struct TweenValue(pub(super) Value);

macro_rules! made_from {
    ($($type:ty),*) => {$(
        impl From<$type> for TweenValue {
            fn from(value: $type) -> Self {
                Self(value.to_value())
            }
        }
    )*};
}

made_from!(f32, f64, u8, u16, u32, u64, usize, i32, i64, Vec2, Vec3, Vec4, Quat, Color);

impl Field for TweenValue {
    const KIND: Kind =
        Kind::OneOf(&[i64::KIND, f64::KIND, Vec2::KIND, Vec3::KIND, Vec4::KIND, Color::KIND]);

    fn to_value(&self) -> Value {
        self.0.clone()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match kind_of(value) {
            Some(_) => Ok(Self(value.clone())),
            None => Err(ValueError::expected("a number, a list of numbers or a colour", value)),
        }
    }
}

impl TweenValue {
    /// This, as a value of the kind that a field has. The error says what that field takes.
    pub(super) fn for_field(&self, kind: &Kind) -> Result<Value, &'static str> {
        let number = self.0.as_number();
        match (kind, &self.0) {
            (Kind::Integer { .. }, Value::Integer(_))
            | (Kind::Vec2, Value::Vec2(_))
            | (Kind::Vec3, Value::Vec3(_))
            | (Kind::Vec4, Value::Vec4(_))
            | (Kind::Rotation, Value::Rotation(_))
            | (Kind::Color, Value::Color(_)) => Ok(self.0.clone()),
            (Kind::Integer { .. }, _) => {
                let whole = number.filter(|number| number.fract() == 0.0);
                whole.map(|whole| Value::Integer(whole as i128)).ok_or("a whole number")
            }
            (Kind::F32, _) => number.map(|it| Value::F32(it as f32)).ok_or("a number"),
            (Kind::F64, _) => number.map(Value::F64).ok_or("a number"),
            (Kind::Vec2, _) => {
                number.map(|it| Value::Vec2(Vec2::splat(it as f32))).ok_or("two numbers, or one")
            }
            (Kind::Vec3, _) => {
                number.map(|it| Value::Vec3(Vec3::splat(it as f32))).ok_or("three numbers, or one")
            }
            (Kind::Vec4, _) => {
                number.map(|it| Value::Vec4(Vec4::splat(it as f32))).ok_or("four numbers, or one")
            }
            (Kind::Rotation, Value::Vec3(degrees)) => {
                let [x, y, z] = degrees.as_dvec3().to_array().map(f64::to_radians);
                Ok(Value::Rotation(DQuat::from_euler(EulerRot::YXZ, y, x, z).as_quat()))
            }
            (Kind::Rotation, _) => Err("three angles in degrees"),
            (Kind::Color, Value::Vec3(rgb)) => Ok(Value::Color(rgb.extend(1.0).to_array())),
            (Kind::Color, Value::Vec4(rgba)) => Ok(Value::Color(rgba.to_array())),
            _ => Err("a colour"),
        }
    }
}

/// The kind of a value that can be eased.
pub(super) fn kind_of(value: &Value) -> Option<Kind> {
    Some(match value {
        Value::Integer(_) => i64::KIND,
        Value::F32(_) => Kind::F32,
        Value::F64(_) => Kind::F64,
        Value::Vec2(_) => Kind::Vec2,
        Value::Vec3(_) => Kind::Vec3,
        Value::Vec4(_) => Kind::Vec4,
        Value::Rotation(_) => Kind::Rotation,
        Value::Color(_) => Kind::Color,
        _ => return None,
    })
}

/// The value `amount` of the way between two of one kind. An overshoot stops where the field's
/// range does.
pub(super) fn mix(from: &Value, to: &Value, amount: f32, kind: &Kind, rules: &Rules) -> Value {
    let just_above = rules.above.map(|bound| f64::from((bound as f32).next_up()));
    let (mut least, mut most) = (rules.min.or(just_above), rules.max);
    match *kind {
        Kind::Color => (least, most) = (Some(0.0), Some(1.0)),
        Kind::Integer { min, max } => {
            (least, most) = (least.map(f64::ceil).or(Some(min as f64)), most.or(Some(max as f64)));
        }
        _ => {}
    }
    let number = |from: f64, to: f64| {
        let mixed = from + (to - from) * f64::from(amount);
        mixed.max(least.unwrap_or(f64::MIN)).min(most.unwrap_or(f64::MAX))
    };
    let part = |from: f32, to: f32| number(from.into(), to.into()) as f32;
    match (from, to) {
        _ if amount == 0.0 => from.clone(),
        _ if amount == 1.0 => to.clone(),
        (Value::Integer(a), Value::Integer(b)) => {
            Value::Integer(number(*a as f64, *b as f64).round() as i128)
        }
        (Value::F32(a), Value::F32(b)) => Value::F32(part(*a, *b)),
        (Value::F64(a), Value::F64(b)) => Value::F64(number(*a, *b)),
        (Value::Vec2(a), Value::Vec2(b)) => Value::Vec2([0, 1].map(|i| part(a[i], b[i])).into()),
        (Value::Vec3(a), Value::Vec3(b)) => Value::Vec3([0, 1, 2].map(|i| part(a[i], b[i])).into()),
        (Value::Vec4(a), Value::Vec4(b)) => {
            Value::Vec4([0, 1, 2, 3].map(|i| part(a[i], b[i])).into())
        }
        (Value::Color(a), Value::Color(b)) => Value::Color([0, 1, 2, 3].map(|i| part(a[i], b[i]))),
        (Value::Rotation(a), Value::Rotation(b)) => {
            Value::Rotation(a.normalize().slerp(b.normalize(), amount).normalize())
        }
        _ => to.clone(),
    }
}
