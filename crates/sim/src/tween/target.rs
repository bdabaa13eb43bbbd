//! A number, vector, rotation or colour somewhere inside a component.

use std::mem::discriminant;

use dotglade_ecs::{
    ComponentInfo, Entity, FieldInfo, Kind, Registry, Rules, Table, Value, World, same_name,
};

use super::TweenValue;
use super::value::{kind_of, mix};
use crate::Transform;
use crate::complaint_log::unknown;

/// One level down into a value.
enum Descent {
    /// Into a list or a struct.
    Item(usize),
    /// Into a map, where the key was last seen at that position.
    Key(usize, String),
}

pub(super) struct Target {
    component: ComponentInfo,
    field: &'static FieldInfo,
    descents: Vec<Descent>,
    /// One number of the vector or colour that the descents lead to.
    part: Option<usize>,
    kind: Kind,
    rules: Rules,
}

impl Target {
    /// Looks up a path such as `Material.params.amount` on an entity.
    pub fn find(
        path: &str,
        world: &mut World,
        entity: Entity,
        registry: &Registry,
    ) -> Result<Self, String> {
        let mut names = path.split('.');
        let name = names.next().unwrap_or_default();
        let known = registry.components().iter().map(ComponentInfo::name);
        let component = *registry.get(name).ok_or_else(|| unknown("component", name, known))?;
        let name = names.next().ok_or(format!("name a field too, after \"{name}.\""))?;
        let field = &component.table().fields[position_in(component.table(), name)?];
        if component.name() == "Transform" && world.get::<Transform>(entity).is_none() {
            world.insert(entity, Transform::IDENTITY);
        }
        let whole = component.read_field(world, entity, field);
        let whole = whole.ok_or_else(|| format!("the entity has no {}", component.name()))?;

        let (mut value, mut name_above) = (&whole, field.name);
        let (kind, rules) = (narrow(&field.kind, value), field.rules);
        let mut target = Self { component, field, descents: Vec::new(), part: None, kind, rules };
        for name in names {
            value = target.descend(value, name).map_err(|it| format!("in {name_above}, {it}"))?;
            name_above = name;
        }
        match is_smooth(&target.kind) {
            true => Ok(target),
            false => Err(format!("{name_above} is not a number, vector, rotation or colour")),
        }
    }

    fn descend<'v>(&mut self, value: &'v Value, name: &str) -> Result<&'v Value, String> {
        let (kind, descent, inner) = match (self.kind, value) {
            (_, Value::None) => return Err("nothing is set".to_owned()),
            (Kind::Struct(table), Value::Struct(items)) => {
                let position = position_in(table(), name)?;
                let field = &table().fields[position];
                self.rules = field.rules;
                (field.kind, Descent::Item(position), &items[position].1)
            }
            (Kind::Map(kind), Value::Map(items)) => {
                let keys = || items.iter().map(|(key, _)| key.as_str());
                let found = keys().position(|key| key == name);
                let found = found.or_else(|| keys().position(|key| same_name(key, name)));
                let position = found.ok_or_else(|| unknown("entry", name, keys()))?;
                (*kind, Descent::Key(position, items[position].0.clone()), &items[position].1)
            }
            (Kind::List(kind), Value::List(items)) => {
                let position = name.parse().ok().filter(|position| *position < items.len());
                let position = position.ok_or_else(|| {
                    format!("there is no item \"{name}\": it has {}, counted from 0", items.len())
                })?;
                (*kind, Descent::Item(position), &items[position])
            }
            (kind, _) => {
                let parts: &[&str] = match kind {
                    Kind::Vec2 => &["x", "y"],
                    Kind::Vec3 => &["x", "y", "z"],
                    Kind::Vec4 => &["x", "y", "z", "w"],
                    Kind::Color => &["r", "g", "b", "a"],
                    _ => return Err(format!("there is no \"{name}\": it is eased as a whole")),
                };
                let part = parts.iter().position(|part| same_name(part, name));
                self.part = Some(part.ok_or_else(|| unknown("part", name, parts.iter().copied()))?);
                if matches!(kind, Kind::Color) {
                    (self.rules.min, self.rules.max) = (Some(0.0), Some(1.0));
                }
                self.kind = Kind::F32;
                return Ok(value);
            }
        };
        self.descents.push(descent);
        self.kind = narrow(&kind, inner);
        Ok(inner)
    }

    /// `given` as a value that the field takes.
    pub fn accept(&self, given: &TweenValue) -> Result<Value, String> {
        let value = given.for_field(&self.kind).map_err(|wanted| format!("expected {wanted}"))?;
        self.rules.check(&self.kind, &value).map_err(|error| error.to_string())?;
        match (self.kind, &value) {
            (Kind::Integer { min, max }, Value::Integer(whole)) if !(min..=max).contains(whole) => {
                Err(format!("must be from {min} to {max}, but is {whole}"))
            }
            _ => Ok(value),
        }
    }

    pub fn read(&self, world: &World, entity: Entity) -> Result<Value, String> {
        let mut whole = self.whole(world, entity)?;
        let value = self.within(&mut whole)?;
        match self.part {
            Some(part) => Ok(Value::F32(*part_of(value, part)?)),
            None if *value == Value::None => Err("it is not set, so give a `from`".to_owned()),
            None => TweenValue(value.clone()).for_field(&self.kind).map_err(|_| gone()),
        }
    }

    /// Sets it to `amount` of the way between two values. The component is stamped only if it changes.
    pub fn write(
        &self,
        world: &mut World,
        entity: Entity,
        [from, to]: [&Value; 2],
        amount: f32,
    ) -> Result<(), String> {
        let new = mix(from, to, amount, &self.kind, &self.rules);
        let mut whole = self.whole(world, entity)?;
        let value = self.within(&mut whole)?;
        let differs = match (self.part, &new) {
            (Some(part), &Value::F32(new)) => std::mem::replace(part_of(value, part)?, new) != new,
            _ => std::mem::replace(value, new.clone()) != new,
        };
        if !differs {
            return Ok(());
        }
        self.component.write_field(world, entity, self.field, &whole).map_err(|it| it.to_string())
    }

    fn whole(&self, world: &World, entity: Entity) -> Result<Value, String> {
        let whole = self.component.read_field(world, entity, self.field);
        whole.ok_or_else(|| format!("the entity has lost its {}", self.component.name()))
    }

    fn within<'v>(&self, whole: &'v mut Value) -> Result<&'v mut Value, String> {
        let found = self.descents.iter().try_fold(whole, |value, descent| match (value, descent) {
            (Value::List(items), Descent::Item(position)) => items.get_mut(*position),
            (Value::Struct(items), Descent::Item(position)) => {
                Some(&mut items.get_mut(*position)?.1)
            }
            (Value::Map(items), Descent::Key(position, key)) => {
                let is_at = |position: &usize| items.get(*position).is_some_and(|it| it.0 == *key);
                let position = [*position].into_iter().chain(0..items.len()).find(is_at)?;
                Some(&mut items[position].1)
            }
            _ => None,
        });
        found.ok_or_else(gone)
    }
}

fn gone() -> String {
    "what it names is no longer there".to_owned()
}

fn part_of(value: &mut Value, part: usize) -> Result<&mut f32, String> {
    let parts: &mut [f32] = match value {
        Value::Vec2(vector) => vector.as_mut(),
        Value::Vec3(vector) => vector.as_mut(),
        Value::Vec4(vector) => vector.as_mut(),
        Value::Color(parts) => parts,
        _ => &mut [],
    };
    parts.get_mut(part).ok_or_else(gone)
}

fn position_in(table: &Table, name: &str) -> Result<usize, String> {
    let names = || table.fields.iter().map(|field| field.name);
    names().position(|it| same_name(it, name)).ok_or_else(|| unknown("field", name, names()))
}

fn is_smooth(kind: &Kind) -> bool {
    matches!(kind, Kind::Integer { .. } | Kind::F32 | Kind::F64 | Kind::Rotation | Kind::Color)
        || matches!(kind, Kind::Vec2 | Kind::Vec3 | Kind::Vec4)
}

/// Of the kinds that `kind` allows, the one that `value` has.
fn narrow(kind: &Kind, value: &Value) -> Kind {
    match kind {
        Kind::Optional(inner) => narrow(inner, value),
        Kind::OneOf(kinds) => {
            let fits = |kind: &Kind| match (kind, value) {
                (Kind::Struct(_), Value::Struct(_))
                | (Kind::Map(_), Value::Map(_))
                | (Kind::List(_), Value::List(_)) => true,
                _ => kind_of(value).is_some_and(|own| discriminant(&own) == discriminant(kind)),
            };
            kinds.iter().map(|kind| narrow(kind, value)).find(fits).unwrap_or(*kind)
        }
        _ => *kind,
    }
}
