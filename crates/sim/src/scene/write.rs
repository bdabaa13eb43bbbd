//! Writes a world as a scene file, an entity to a line.

use dotglade_assets::{AssetPath, Problems};
use dotglade_ecs::{Entity, Field, Registry, Value, World};

use super::limits;
use super::outline::{Changes, Outline};
use super::print::Printer;
use super::report::{Report, excerpt};

pub fn write(world: &World, registry: &Registry, file: &AssetPath) -> Result<String, Problems> {
    let outline = Outline::new(world, registry);
    let printer =
        Printer { out: String::new(), file, name_of: &|entity| outline.reference(entity) };
    let mut writer =
        Writer { world, registry, outline: &outline, printer, report: Report::default() };
    writer.scene();
    writer.report.into_problems(file.as_str()).into_result().map(|()| writer.printer.out)
}

struct Writer<'a> {
    world: &'a World,
    registry: &'a Registry,
    outline: &'a Outline,
    printer: Printer<'a>,
    report: Report,
}

impl Writer<'_> {
    fn scene(&mut self) {
        let order = &self.outline.order;
        let limit = if order.iter().any(|(_, depth)| *depth > limits::ENTITY_DEPTH) {
            Some(format!("{} levels of children", limits::ENTITY_DEPTH))
        } else {
            (self.world.len() > limits::ENTITIES).then(|| format!("{} entities", limits::ENTITIES))
        };
        if let Some(limit) = limit {
            let cause = || format!("cannot write the world: a scene may hold at most {limit}");
            return self.report.add(self.printer.file.as_str(), None, cause);
        }

        self.printer.out += &format!("{{\n  \"version\": {},\n  \"entities\": [", limits::VERSION);
        for (position, &(entity, depth)) in order.iter().enumerate() {
            self.new_line(depth + 2);
            self.entity(entity, depth);
            let next_depth = order.get(position + 1).map(|(_, depth)| *depth);
            if next_depth > Some(depth) {
                self.key("children");
                self.printer.out.push('[');
                continue;
            }
            self.printer.out.push('}');
            for outer in (next_depth.unwrap_or(0)..depth).rev() {
                self.new_line(outer + 2);
                self.printer.out += "]}";
            }
            self.printer.out += if next_depth.is_some() { "," } else { "\n  " };
        }
        self.printer.out += "]\n}\n";
    }

    /// All but the children and the closing brace.
    fn entity(&mut self, entity: Entity, depth: usize) {
        self.printer.out.push('{');
        if let Some(id) = self.outline.ids.get(&entity) {
            self.key("id");
            self.printer.text(id);
        }
        let folded = self.outline.folded.get(&entity);
        if let Some(folded) = folded {
            self.key("prefab");
            if let Err(cause) = self.printer.value(&folded.prefab.to_value()) {
                self.problem(entity, "the prefab", &cause);
            }
        }
        self.components(entity, &self.outline.changes(self.world, self.registry, entity, |_| None));
        let Some(folded) = folded.filter(|folded| !folded.overrides.is_empty()) else { return };
        self.key("overrides");
        for (position, (ids, changes)) in folded.overrides.iter().enumerate() {
            self.printer.out.push(if position == 0 { '{' } else { ',' });
            self.new_line(depth + 3);
            self.printer.key(ids);
            self.printer.out.push('{');
            self.components(entity, changes);
            self.printer.out.push('}');
        }
        self.new_line(depth + 2);
        self.printer.out.push('}');
    }

    fn components(&mut self, entity: Entity, changes: &Changes) {
        for (component, fields) in changes {
            let table = self.registry.components()[*component].table();
            self.key(table.name);
            if let Some(Value::Struct(items)) = fields {
                for (name, value) in items {
                    if let Some(Err(cause)) = table.field(name).map(|field| field.check(value)) {
                        self.problem(entity, &format!("{}.{name}", table.name), &cause.to_string());
                    }
                }
            }
            if let Err(cause) = self.printer.value(fields.as_ref().unwrap_or(&Value::None)) {
                self.problem(entity, table.name, &cause);
            }
        }
    }

    fn key(&mut self, key: &str) {
        if !self.printer.out.ends_with('{') {
            self.printer.out += ", ";
        }
        self.printer.key(key);
    }

    fn new_line(&mut self, indent: usize) {
        self.printer.out.push('\n');
        self.printer.out.extend(std::iter::repeat_n("  ", indent));
    }

    fn problem(&mut self, entity: Entity, what: &str, cause: &str) {
        self.report.add(self.printer.file.as_str(), None, || {
            let id = self.outline.ids.get(&entity);
            let owner = id.map_or(format!("{entity:?}"), |id| format!("\"{}\"", excerpt(id)));
            format!("cannot write {what} of {owner}: {cause}")
        });
    }
}
