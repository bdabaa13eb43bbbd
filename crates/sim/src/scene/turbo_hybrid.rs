//! Reads the Turbo-Hybrid engine's scenes into ordinary components.

use dotglade_ecs::{Field, Kind, Rules, Value};
use glam::Vec3;

use super::document::{Node, Patch, Step, stand_in};
use super::json::{Key, Parse};
use super::read::Reader;
use super::report::Place;
use super::rotation;
use super::values::{Reference, Referent};
use crate::Transform;

const EYE: Vec3 = Vec3::new(0.0, 0.0, -5.0);
const FOV: f32 = 80.0;
/// About (1, 1, 0), at close to a radian a second.
const SPIN: Vec3 = Vec3::new(40.0, 40.0, 0.0);
/// From above and behind the camera.
const SUN_ANGLES: [f64; 3] = [-35.0, 160.0, 0.0];
/// Its speeds are in units a frame.
const FRAMES_A_SECOND: f32 = 60.0;

type Fields = Vec<(&'static str, Value)>;

impl Reader<'_, '_> {
    pub fn game_objects(&mut self, key: &Key) -> Parse<()> {
        let mut first = None;
        self.each_object(key, &mut |reader| {
            let object = reader.game_object()?;
            first.get_or_insert(object);
            Ok(())
        })?;

        let camera = self.spawn(None, key.line)?;
        let seen = first.map_or(Vec3::ZERO, |(_, position)| position);
        let turn = Transform::IDENTITY.with_position(EYE).looking_at(seen).rotation;
        self.add(
            camera,
            "Transform",
            vec![("position", EYE.to_value()), ("rotation", turn.to_value())],
        );
        let lens = vec![("projection", Value::Word("perspective")), ("fov", FOV.to_value())];
        self.add(camera, "Camera", lens);
        if let Some((target, _)) = first {
            let fields = vec![("target", stand_in(self.values.references.len()).to_value())];
            self.values.references.push(Reference { to: Referent::Node(target), line: key.line });
            let patch = self.checked_patch(camera, "LookAt", fields);
            self.document.waiting.extend(patch);
        }

        let sun = self.spawn(None, key.line)?;
        self.add(
            sun,
            "Transform",
            vec![("rotation", rotation::from_degrees(SUN_ANGLES).to_value())],
        );
        self.add(sun, "Sun", Vec::new());
        Ok(())
    }

    fn game_object(&mut self) -> Parse<(Node, Vec3)> {
        let line = self.values.json.line();
        let node = self.spawn(None, line)?;
        let (mut position, mut seen) = (Vec3::ZERO, Vec::new());
        let mut object = self.values.json.open()?;
        while let Some(key) = self.values.json.next_key(&mut object)? {
            self.values.start_component();
            match self.known_key(&key, &["TRAN", "CUBE", "PLRC"], &mut seen)? {
                Some("TRAN") => {
                    let value =
                        self.values.value(&Kind::Vec3, &Rules::NONE, &Place::Top("TRAN"))?;
                    if let Some(Value::Vec3(given)) = value {
                        position = given;
                    }
                }
                Some("CUBE") => {
                    let color = self.only_field("CUBE", "Color", &Kind::Color)?;
                    self.add(node, "Shape", vec![("kind", Value::Word("cube"))]);
                    self.add(
                        node,
                        "Material",
                        color.map(|color| ("color", color)).into_iter().collect(),
                    );
                }
                Some(_) => self.player(node, key.line)?,
                None => {}
            }
        }
        self.add(node, "Transform", vec![("position", position.to_value())]);
        if seen.contains(&"CUBE") {
            let spin = if seen.contains(&"PLRC") { Vec3::ZERO - SPIN } else { SPIN };
            self.add(node, "Velocity", vec![("angular", spin.to_value())]);
        }
        Ok((node, position))
    }

    fn player(&mut self, node: Node, line: u32) -> Parse<()> {
        const SPEED: Kind = Kind::OneOf(&[Kind::List(&Kind::F32), Kind::F32]);
        let speed = match self.only_field("PLRC", "Speed", &SPEED)? {
            Some(Value::List(mut list)) if list.len() == 1 => list.pop(),
            Some(Value::List(list)) => {
                let count = list.len();
                self.values
                    .problem(line, || format!("PLRC.Speed: expected one number, found {count}"));
                None
            }
            other => other,
        };
        let per_frame = speed.and_then(|speed| f32::from_value(&speed).ok());
        let speed = per_frame.map(|speed| ("speed", Value::F32(speed * FRAMES_A_SECOND)));
        self.add(node, "Player", speed.into_iter().collect());
        Ok(())
    }

    /// Reads an object that may hold one key, and gives that key's value.
    fn only_field(&mut self, owner: &str, name: &'static str, kind: &Kind) -> Parse<Option<Value>> {
        let place = Place::Top(owner);
        if !self.values.json.is_at(b'{') {
            return self.values.mismatch(&place, &format!("{{\"{name}\": […]}}"));
        }
        let (mut value, mut seen) = (None, Vec::new());
        let mut object = self.values.json.open()?;
        while let Some(key) = self.values.json.next_key(&mut object)? {
            if self.known_key(&key, &[name], &mut seen)?.is_some() {
                value = self.values.value(kind, &Rules::NONE, &Place::Field(&place, name))?;
            }
        }
        Ok(value)
    }

    fn add(&mut self, node: Node, name: &str, fields: Fields) {
        if let Some(patch) = self.checked_patch(node, name, fields) {
            (self.take_step)(Step::Patch(patch));
        }
    }

    fn checked_patch(&mut self, node: Node, name: &str, fields: Fields) -> Option<Patch> {
        let checked = self.registry.position(name).ok_or("is not registered".into());
        let checked = checked.and_then(|component| {
            let table = self.registry.components()[component].table();
            for (key, value) in &fields {
                let field = table.field(key).ok_or_else(|| format!("has no field {key}"))?;
                field.check(value).map_err(|error| format!("{key} {error}"))?;
            }
            Ok::<_, String>(Patch { node, component, fields: Value::Struct(fields) })
        });
        let line = self.document.lines[node as usize];
        let cause = |fault| format!("this object becomes a {name}, but {name} {fault}");
        checked.map_err(|fault| self.values.problem(line, || cause(fault))).ok()
    }
}
