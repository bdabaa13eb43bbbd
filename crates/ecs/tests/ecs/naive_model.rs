//! The world against a model that is too plain to be wrong, under seeded random operations.

use std::collections::{BTreeMap, BTreeSet};

use dotglade_ecs::{Component, Entity, HierarchyError, Mut, Parent, Stamp, With, Without, World};
use fastrand::Rng;

struct Number(u32);
impl Component for Number {}

/// Owns memory, so that a double drop or a stale read would show.
struct Word(String);
impl Component for Word {}

#[derive(Default)]
struct Record {
    number: Option<u32>,
    word: Option<String>,
    parent: Option<Entity>,
    children: Vec<Entity>,
}

const NUMBER: usize = 0;
const WORD: usize = 1;
const PARENT: usize = 2;

#[derive(Default)]
struct Reader {
    since: Stamp,
    touched: [BTreeSet<usize>; 3],
}

#[derive(Default)]
struct Model {
    living: BTreeMap<Entity, Record>,
    readers: [Reader; 4],
}

impl Model {
    fn touch(&mut self, column: usize, entity: Entity) {
        for reader in &mut self.readers {
            reader.touched[column].insert(entity.index());
        }
    }

    fn record(&mut self, entity: Entity) -> &mut Record {
        self.living.get_mut(&entity).unwrap()
    }

    fn number(&self, entity: Entity) -> Option<u32> {
        self.living.get(&entity)?.number
    }

    fn set_number(&mut self, entity: Entity, number: Option<u32>) {
        if std::mem::replace(&mut self.record(entity).number, number).or(number).is_some() {
            self.touch(NUMBER, entity);
        }
    }

    fn set_word(&mut self, entity: Entity, word: Option<String>) -> Option<String> {
        let old = std::mem::replace(&mut self.record(entity).word, word.clone());
        if old.is_some() || word.is_some() {
            self.touch(WORD, entity);
        }
        old
    }

    fn link(&mut self, child: Entity, parent: Option<Entity>) {
        if self.record(child).parent == parent {
            return;
        }
        if let Some(old) = std::mem::replace(&mut self.record(child).parent, parent) {
            self.record(old).children.retain(|&sibling| sibling != child);
        }
        if let Some(new) = parent {
            self.record(new).children.push(child);
        }
        self.touch(PARENT, child);
    }

    fn set_parent(&mut self, child: Entity, parent: Option<Entity>) -> Result<(), HierarchyError> {
        for entity in [Some(child), parent].into_iter().flatten() {
            if !self.living.contains_key(&entity) {
                return Err(HierarchyError::Dead(entity));
            }
        }
        if parent.is_some_and(|it| it == child || self.descendants(child).contains(&it)) {
            return Err(HierarchyError::Cycle);
        }
        self.link(child, parent);
        Ok(())
    }

    fn descendants(&self, entity: Entity) -> Vec<Entity> {
        let children = self.living[&entity].children.iter();
        children.flat_map(|&child| [vec![child], self.descendants(child)].concat()).collect()
    }

    fn despawn(&mut self, entity: Entity) {
        for child in self.record(entity).children.clone() {
            self.despawn(child);
        }
        self.link(entity, None);
        self.set_number(entity, None);
        self.set_word(entity, None);
        self.living.remove(&entity);
    }

    fn matching(&self, wanted: impl Fn(&Record) -> bool) -> Vec<Entity> {
        self.living.iter().filter(|(_, record)| wanted(record)).map(|(&it, _)| it).collect()
    }
}

struct Trial {
    world: World,
    model: Model,
    rng: Rng,
    ever_spawned: Vec<Entity>,
}

impl Trial {
    fn spawn(&mut self) {
        let taken: BTreeSet<usize> = self.model.living.keys().map(|it| it.index()).collect();
        let entity = self.world.spawn(());
        assert_eq!(Some(entity.index()), (0..).find(|index| !taken.contains(index)));
        assert!(!self.ever_spawned.contains(&entity), "a name was given out twice");
        self.ever_spawned.push(entity);
        self.model.living.insert(entity, Record::default());
        if self.rng.bool() {
            self.world.insert(entity, Number(7));
            self.model.set_number(entity, Some(7));
        }
    }

    /// Living or not.
    fn any_entity(&mut self) -> Entity {
        self.ever_spawned[self.rng.usize(..self.ever_spawned.len())]
    }

    fn change_one(&mut self) {
        let (entity, other, value) = (self.any_entity(), self.any_entity(), self.rng.u32(..1000));
        let Self { world, model, rng, .. } = self;
        let alive = model.living.contains_key(&entity);
        assert_eq!(world.contains(entity), alive);
        match rng.u32(..12) {
            0 => {
                assert_eq!(world.despawn(entity), alive);
                if alive {
                    model.despawn(entity);
                }
            }
            1 | 2 => {
                assert_eq!(world.insert(entity, (Number(value), Word(value.to_string()))), alive);
                if alive {
                    model.set_number(entity, Some(value));
                    model.set_word(entity, Some(value.to_string()));
                }
            }
            3 => {
                assert_eq!(world.remove::<Number>(entity).map(|it| it.0), model.number(entity));
                if alive {
                    model.set_number(entity, None);
                }
            }
            4 => {
                let expected = alive.then(|| model.set_word(entity, None)).flatten();
                assert_eq!(world.remove::<Word>(entity).map(|it| it.0), expected);
            }
            5 | 6 => {
                let number = match rng.bool() {
                    true => world.get_mut::<Number>(entity),
                    false => world.query_one_mut::<&mut Number>(entity),
                };
                assert_eq!(number.as_ref().map(|it| it.0), model.number(entity));
                if let Some(number) = number {
                    number.0 = value;
                    model.set_number(entity, Some(value));
                }
            }
            7 => {
                let expected = model.number(entity).zip(model.number(other));
                let pair = world.get_two_mut::<Number>(entity, other);
                assert_eq!(pair.is_some(), expected.is_some() && entity != other);
                if let Some(((a, b), (first, second))) = pair.zip(expected) {
                    std::mem::swap(a, b);
                    model.set_number(entity, Some(second));
                    model.set_number(other, Some(first));
                }
            }
            8 => {
                let expected = model.living.get(&entity).and_then(|record| record.parent);
                assert_eq!(world.remove::<Parent>(entity).map(|it| it.get()), expected);
                if alive {
                    model.link(entity, None);
                }
            }
            _ => {
                let parent = (rng.u32(..8) != 0).then_some(other);
                assert_eq!(world.set_parent(entity, parent), model.set_parent(entity, parent));
            }
        }
    }

    fn change_many(&mut self) {
        let Self { world, model, rng, .. } = self;
        match rng.u32(..3) {
            // A loop that stops early stamps only what it reached.
            0 => {
                let count = rng.usize(..100);
                let query = world.query_mut::<(&mut Number, Without<Word>)>();
                query.take(count).for_each(|(_, (number, ()))| number.0 += 1);
                let matching = model.matching(|it| it.number.is_some() && it.word.is_none());
                for entity in matching.into_iter().take(count) {
                    model.set_number(entity, model.number(entity).map(|number| number + 1));
                }
            }
            1 => {
                let all: Vec<_> = world.query_mut::<Mut<Number>>().collect();
                for (_, mut number) in all.into_iter().filter(|(_, number)| number.0 % 7 == 1) {
                    number.0 += 3;
                }
                for entity in model.matching(|it| it.number.is_some_and(|number| number % 7 == 1)) {
                    model.set_number(entity, model.number(entity).map(|number| number + 3));
                }
            }
            _ => {
                for (_, (_, word)) in world.query_mut::<(With<Parent>, Option<&mut Word>)>() {
                    word.into_iter().for_each(|word| word.0.push('!'));
                }
                for entity in model.matching(|it| it.parent.is_some() && it.word.is_some()) {
                    let word = model.record(entity).word.clone().map(|word| word + "!");
                    model.set_word(entity, word);
                }
            }
        }
    }

    /// Readers come round at very different rates, so that some look back past many checkpoints.
    fn read_changes(&mut self) {
        let which = (self.rng.u32(..).trailing_zeros() as usize / 2).min(3);
        let (world, reader) = (&mut self.world, &mut self.model.readers[which]);
        let touched: [Vec<usize>; 3] = [
            world.column::<Number>().touched_since(reader.since).collect(),
            world.column::<Word>().touched_since(reader.since).collect(),
            world.column::<Parent>().touched_since(reader.since).collect(),
        ];
        assert_eq!(touched, std::mem::take(&mut reader.touched).map(Vec::from_iter));
        reader.since = world.checkpoint();
    }

    fn compare_all(&self) {
        let Self { world, model, .. } = self;
        assert_eq!(world.len(), model.living.len());
        assert_eq!(world.entities().collect::<Vec<_>>(), model.matching(|_| true));
        let rows = world.query::<(Option<&Number>, Option<&Word>)>();
        let rows = rows.map(|(it, (number, word))| (it, number.map(|n| n.0), word.map(|w| &w.0)));
        assert!(rows.eq(model.living.iter().map(|(&it, of)| (it, of.number, of.word.as_ref()))));
        let both = world.query::<(&Number, &Word, Without<Parent>)>().map(|(entity, _)| entity);
        let expected =
            model.matching(|it| it.number.is_some() && it.word.is_some() && it.parent.is_none());
        assert_eq!(both.collect::<Vec<_>>(), expected);

        let numbers = world.column::<Number>();
        let expected = model.living.iter().filter_map(|(it, of)| Some((it.index(), of.number?)));
        assert_eq!(numbers.len(), expected.clone().count());
        assert!(numbers.iter().map(|(index, number)| (index, number.0)).eq(expected));

        for &entity in &self.ever_spawned {
            let record = model.living.get(&entity);
            assert_eq!(world.get::<Number>(entity).map(|it| it.0), model.number(entity));
            assert_eq!(world.entity_at(entity.index()) == Some(entity), record.is_some());
            assert_eq!(world.parent(entity), record.and_then(|it| it.parent));
            let children = record.map(|it| it.children.clone()).unwrap_or_default();
            assert_eq!(world.children(entity).collect::<Vec<_>>(), children);
            let descendants = record.map(|_| model.descendants(entity)).unwrap_or_default();
            assert_eq!(world.descendants(entity).collect::<Vec<_>>(), descendants);
        }
    }
}

#[test]
fn agrees_with_a_naive_model() {
    for seed in 0..30 {
        let (world, model) = (World::new(), Model::default());
        let mut trial = Trial { world, model, rng: Rng::with_seed(seed), ever_spawned: Vec::new() };
        // From a handful of entities, which collide often, to several pages of them.
        (0..=seed * 10).for_each(|_| trial.spawn());
        for step in 0..3000 {
            match trial.rng.u32(..40) {
                0..3 => trial.spawn(),
                3 => trial.change_many(),
                4..14 => trial.read_changes(),
                _ => trial.change_one(),
            }
            if step % 100 == 99 {
                trial.compare_all();
            }
        }
    }
}
