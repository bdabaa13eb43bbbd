//! Puts a save back. All that can fail is done before the world is touched.

use std::sync::Arc;

use dotglade_assets::{AssetPath, Assets, Problems, Source};
use dotglade_ecs::{Entity, Field, Registry, Rules, Value, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::chosen::Chosen;
use super::document::{Document, reference_of};
use super::exact::Reading;
use super::link::{Linker, Text};
use super::report::{Report, excerpt, unknown};
use super::roster::{NOBODY, Roster, UNSAVED};
use super::spawn::Spawner;
use super::untyped::{Form, Untyped};
use super::values::{Reference, Referent};
use super::{Id, Mention, SceneId, Scenes};

/// A save that has just been loaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Restored<T> {
    /// The game's own data.
    pub data: T,
    /// Each asset that the save or its scenes name, once. None of them has been opened.
    pub mentions: Vec<Mention>,
    /// What did not stop the load: a fall back to the previous copy, or an entity that is no more.
    pub notes: Problems,
}

/// What a save says of one entity, besides its components.
#[derive(Field, Default)]
struct Head {
    name: String,
    /// `None` leaves it where its file puts it.
    parent: Option<String>,
    prefab: Option<String>,
    id: Option<String>,
}

struct Record {
    head: Head,
    line: Option<u32>,
    /// By position in the registry. `None` removes one.
    components: Vec<(usize, Option<Value>)>,
}

/// The files that a save names, read and found sound.
#[derive(Default)]
struct Files {
    scenes: Vec<Text>,
    /// `None` for one that the game no longer has.
    prefabs: FxHashMap<String, Option<Arc<Document>>>,
    mentions: Vec<Mention>,
}

impl Scenes {
    /// Replaces the loaded scenes, but for `left_alone`, and the chosen entities with those of
    /// `save`. Each of `renamed_ids` is an old id and its successor. A failure changes nothing.
    #[doc(hidden)]
    pub fn restore<T: Field>(
        &mut self,
        (save, file): (&Untyped, &str),
        renamed_ids: &[(String, String)],
        world: &mut World,
        assets: &mut Assets,
        left_alone: &[SceneId],
    ) -> Result<Restored<T>, Problems> {
        let (mut reading, absent) = (Reading::new(file), Untyped::default());
        let data = reading.value::<T>(save.field("data").unwrap_or(&absent), "data", &Rules::NONE);
        let mut names = |key| {
            let list = save.field(key).and_then(|list| reading.typed(list, key, &Rules::NONE));
            list.unwrap_or_default()
        };
        let (paths, gone): (Vec<String>, Vec<String>) = (names("scenes"), names("gone"));
        let records = read_records(&mut reading, self.registry(), save);
        let Reading { report, references, mentions, .. } = reading;
        let (Some(mut data), 0) = (data, report.count()) else {
            return Err(report.into_problems(file));
        };
        let mut files = self.read_files(assets.source(), &paths, &records)?;

        self.clear(world, left_alone);
        let (entities, nobody) = self.spawn(world, assets.source(), &mut files, &records);
        let notes = Report::default();
        let mut found = Found { entities, nobody, renamed_ids, paths: &paths, file, notes };
        found.arrange(world, &records);
        for record in records {
            let Some(entity) = found.entity(&record.head.name, record.line) else { continue };
            for (component, fields) in record.components {
                let info = &self.registry().components()[component];
                let Some(mut fields) = fields else {
                    info.remove(world, entity);
                    continue;
                };
                found.resolve(&mut fields, &references);
                if let Err(error) = info.merge(world, entity, &fields) {
                    found.notes.add(file, record.line, || format!("{}: {error}", info.name()));
                }
            }
        }
        for entity in gone.iter().filter_map(|name| found.look_up(name)) {
            world.despawn(entity);
        }
        found.resolve(&mut data, &references);
        let data = T::from_value(&data).expect("it took this value with other entities in it");

        let mut seen = FxHashSet::default();
        files.mentions.extend(mentions);
        files.mentions.retain(|mention| seen.insert((mention.kind, mention.path.clone())));
        Ok(Restored { data, mentions: files.mentions, notes: found.notes.into_problems(file) })
    }

    fn read_files(
        &mut self,
        source: &dyn Source,
        scenes: &[String],
        records: &[Record],
    ) -> Result<Files, Problems> {
        self.prefabs.forget_changed(source);
        let mut linker = Linker::new(&self.registry, source, &mut self.prefabs);
        let mut files = Files::default();
        for typed in records.iter().filter_map(|record| record.head.prefab.as_ref()) {
            files.prefabs.entry(typed.clone()).or_insert_with(|| {
                let path = AssetPath::new(typed);
                let text = source.version(&path).and_then(|_| linker.open(&path))?;
                linker.read_prefab(&text)
            });
        }
        // Last, so that they are checked against the very prefabs that they will be built with.
        for path in scenes {
            let Some(text) = linker.open(&AssetPath::new(path)) else { continue };
            linker.read(&text, &mut drop, &mut |_| {});
            files.scenes.push(text);
        }
        let findings = linker.finish(&AssetPath::new(scenes.first().map_or("", |path| path)));
        findings.problems.into_result().map(|()| Files { mentions: findings.mentions, ..files })
    }

    fn clear(&mut self, world: &mut World, left_alone: &[SceneId]) {
        let mut doomed = Chosen::new(world, self, left_alone).order;
        let scenes = self.loaded.extract_if(.., |scene| !left_alone.contains(&scene.id));
        doomed.extend(scenes.flat_map(|scene| scene.entities));
        for entity in doomed {
            world.despawn(entity);
        }
    }

    /// Spawns the scenes, and the entities that code had made. Gives all by name, and a dead one.
    fn spawn(
        &mut self,
        world: &mut World,
        source: &dyn Source,
        files: &mut Files,
        records: &[Record],
    ) -> (FxHashMap<String, Entity>, Entity) {
        let first = self.loaded.len();
        for text in files.scenes.drain(..) {
            let path = text.path.clone();
            let loaded = self.load_text(world, source, &path, Some(text), &mut |_| {});
            loaded.expect("this very text has just been read without fault");
        }
        let mut spawned = Vec::new();
        for Record { head, .. } in records.iter().filter(|at| !at.head.name.contains('/')) {
            let prefab = head.prefab.as_ref().map(|path| files.prefabs[path].as_ref());
            if prefab.is_some_and(|prefab| prefab.is_none()) {
                continue;
            }
            let entity = world.spawn(());
            if let Some(prefab) = prefab.flatten() {
                Spawner::new(world, &self.registry).instantiate(entity, prefab);
            }
            if let Some(id) = &head.id {
                world.insert(entity, Id(id.clone()));
            }
            spawned.push((head.name.clone(), entity));
        }
        let nobody = world.spawn(());
        world.despawn(nobody);

        let mut roster = Roster::new(world, &self.registry);
        for (number, scene) in self.loaded[first..].iter().enumerate() {
            roster.add_scene(number, &scene.document, &scene.entities);
        }
        spawned.into_iter().for_each(|(name, entity)| roster.add_spawned(name, entity));
        let members = roster.members.into_iter();
        (members.filter_map(|member| Some((member.name, member.entity?))).collect(), nobody)
    }
}

fn read_records(reading: &mut Reading, registry: &Registry, save: &Untyped) -> Vec<Record> {
    let Some(list) = save.field("entities") else { return Vec::new() };
    let Form::List(items) = &list.form else {
        reading.problem(list, || "entities: expected a list in [ ]".into());
        return Vec::new();
    };
    items.iter().filter_map(|item| read_record(reading, registry, item)).collect()
}

fn read_record(reading: &mut Reading, registry: &Registry, record: &Untyped) -> Option<Record> {
    let Some((fields, held)) =
        record.fields().zip(record.field("components").and_then(Untyped::fields))
    else {
        reading.problem(record, || "an entity is {\"name\": …, \"components\": { … }}".into());
        return None;
    };
    let head = fields.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("components")).cloned();
    let head = Untyped { line: record.line, ..Untyped::object(head) };
    let mut components = Vec::new();
    for (name, fields) in held {
        match (registry.position(name), &fields.form) {
            (known, Form::Null) => components.extend(known.map(|component| (component, None))),
            (Some(component), _) => {
                let fields = reading.component(fields, registry.components()[component].table());
                components.extend(fields.map(|fields| (component, Some(fields))));
            }
            (None, _) => reading.problem(fields, || {
                let known = registry.components().iter().map(|info| info.name());
                unknown("component", name, known)
            }),
        }
    }
    let head = reading.typed(&head, "entity", &Rules::NONE)?;
    Some(Record { head, line: record.line(), components })
}

/// Turns a save's names into entities, and notes those that name nothing.
struct Found<'a> {
    entities: FxHashMap<String, Entity>,
    /// A despawned entity, for references that lead nowhere.
    nobody: Entity,
    renamed_ids: &'a [(String, String)],
    paths: &'a [String],
    file: &'a str,
    notes: Report,
}

impl Found<'_> {
    fn look_up(&self, name: &str) -> Option<Entity> {
        let mut parts: Vec<_> = name.split('/').collect();
        for (from, to) in self.renamed_ids {
            parts[1..].iter_mut().filter(|part| *part == from).for_each(|part| *part = to);
        }
        self.entities.get(&parts.join("/")).copied()
    }

    /// The entity that a record is of.
    fn entity(&mut self, name: &str, line: Option<u32>) -> Option<Entity> {
        self.find(name, line, "what was saved of it is dropped")
    }

    fn find(&mut self, name: &str, line: Option<u32>, result: &str) -> Option<Entity> {
        let entity = self.look_up(name);
        if entity.is_none() && name != NOBODY {
            let (owner, ids) = name.split_once('/').unwrap_or((name, ""));
            let scene = owner.parse().ok().and_then(|number: usize| self.paths.get(number));
            let (ids, place) = (excerpt(ids), scene.map_or("its prefab", |path| path));
            self.notes.add(self.file, line, || match (name, &*ids) {
                (UNSAVED, _) => format!("an entity that code made was not Saved, so {result}"),
                (_, "") => format!("the prefab of \"{}\" is no more, so {result}", excerpt(name)),
                _ => format!("\"{ids}\" is no longer in {place}, so {result}"),
            });
        }
        entity
    }

    fn resolve(&mut self, value: &mut Value, references: &[Reference]) {
        value.for_each_entity(&mut |entity| {
            let Reference { to, line } = &references[reference_of(*entity)];
            let Referent::Named { ids, place } = to else { return };
            let result = format!("{place} names a despawned entity");
            *entity = self.find(ids, (*line > 0).then_some(*line), &result).unwrap_or(self.nobody);
        });
    }

    /// Gives entities their parents. All leave their old ones first, so that none is in the way.
    fn arrange(&mut self, world: &mut World, records: &[Record]) {
        let moved = records.iter().filter_map(|Record { head, line, .. }| {
            Some((self.look_up(&head.name)?, head.parent.as_ref()?, *line))
        });
        let moved: Vec<_> = moved.collect();
        for (entity, ..) in &moved {
            world.set_parent(*entity, None).expect("any living entity may be a root");
        }
        for (entity, parent, line) in moved {
            let parent = self.find(parent, line, "its saved child has no parent");
            if let Err(error) = world.set_parent(entity, parent) {
                self.notes.add(self.file, line, || error.to_string());
            }
        }
    }
}
