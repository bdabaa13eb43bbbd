//! Records the chosen entities and a game's own data, as the body of a save.

use dotglade_assets::Problems;
use dotglade_ecs::{Entity, Field, World};
use rustc_hash::FxHashMap;

use super::chosen::Chosen;
use super::exact::{NameOf, spell, spell_component};
use super::report::{Report, excerpt};
use super::roster::{Member, NOBODY, Roster, UNSAVED};
use super::spawn::PrefabRoot;
use super::untyped::{Form, Untyped};
use super::{Id, SceneId, Scenes};

impl Scenes {
    /// The fields of a save's body, for [`restore`](Self::restore). `file` names it in problems.
    #[doc(hidden)]
    pub fn snapshot<T: Field>(
        &self,
        data: &T,
        world: &World,
        left_out: &[SceneId],
        file: &str,
    ) -> Result<Vec<(&'static str, Untyped)>, Problems> {
        let Chosen { roster, order, gone, nameless } = Chosen::new(world, self, left_out);
        let mut report = Report::default();
        for (path, line) in nameless.into_iter().filter_map(|at| roster.members[at].place) {
            report.add(path.as_str(), Some(line), || {
                "this entity is Saved, or its prefab holds one that is, so it needs an \"id\" by \
                 which a save can find it again"
                    .into()
            });
        }
        let name_of = |entity: Entity| match roster.member(entity) {
            Some(member) => member.name.clone(),
            None if world.contains(entity) => UNSAVED.into(),
            None => NOBODY.into(),
        };
        let data = spell(&T::KIND, &data.to_value(), &name_of).unwrap_or_else(|cause| {
            report.add(file, None, || format!("cannot save the data: {cause}"));
            Untyped::default()
        });

        let mut last_ranks = FxHashMap::default();
        let mut records = Vec::with_capacity(order.len());
        for entity in order {
            let member = roster.member(entity).expect("each chosen entity has been named");
            let mut record = vec![("name", Untyped::text(&member.name))];
            let parent = world.parent(entity);
            if !is_in_place(&roster, member, parent, &mut last_ranks) {
                record.push(("parent", Untyped::text(parent.map_or(NOBODY.into(), name_of))));
            }
            if member.parent.is_none() {
                let prefab = world.get::<PrefabRoot>(entity).map(|made| made.prefab.path.as_str());
                record.extend(prefab.map(|path| ("prefab", Untyped::text(path))));
                record.extend(world.get::<Id>(entity).map(|id| ("id", Untyped::text(&id.0))));
            }
            match self.components(world, entity, member, &name_of) {
                Ok(components) => record.push(("components", components)),
                Err(cause) => report.add(file, None, || match member.name.split_once('/') {
                    Some((_, ids)) => format!("cannot save \"{}\": {cause}", excerpt(ids)),
                    None => format!("cannot save {entity:?}: {cause}"),
                }),
            }
            records.push(Untyped::object(record));
        }
        report.into_problems(file).into_result()?;

        let scenes = self.loaded.iter().filter(|scene| !left_out.contains(&scene.id));
        let paths = scenes.map(|scene| Untyped::text(scene.document.path.as_str()));
        let gone = gone.into_iter().map(|at| Untyped::text(&roster.members[at].name));
        Ok(vec![
            ("data", data),
            ("scenes", Form::List(paths.collect()).into()),
            ("gone", Form::List(gone.collect()).into()),
            ("entities", Form::List(records).into()),
        ])
    }

    /// All that it has, and `null` for each that its file gave it and it has lost. A component
    /// that is not named at all is one that a later version of the file may add.
    fn components(
        &self,
        world: &World,
        entity: Entity,
        member: &Member,
        name_of: NameOf,
    ) -> Result<Untyped, String> {
        let mut components = Vec::new();
        for (position, info) in self.registry().components().iter().enumerate() {
            let fields = match info.read(world, entity) {
                Some(fields) => spell_component(info.table(), &fields, name_of)
                    .map_err(|cause| format!("{}.{cause}", info.name()))?,
                None if member.components.contains(&position) => Untyped::default(),
                None => continue,
            };
            components.push((info.name(), fields));
        }
        Ok(Untyped::object(components))
    }
}

/// Whether its file puts it where it is now: under that parent, and after the same siblings.
/// `last_ranks` holds the rank of each parent's latest child, or `None` once one was out of place.
fn is_in_place(
    roster: &Roster,
    member: &Member,
    parent: Option<Entity>,
    last_ranks: &mut FxHashMap<Entity, Option<(bool, usize)>>,
) -> bool {
    let Some(parent) = parent else {
        let is_scene = |outer: &Member| outer.parent.is_none() && outer.entity.is_none();
        return member.parent.is_none_or(|outer| is_scene(&roster.members[outer]));
    };
    let has_its_parent = member.parent.is_some_and(|at| roster.members[at].entity == Some(parent));
    let follows = |last: &Option<_>| last.is_some_and(|last| last < member.rank);
    let is_in_place = has_its_parent && last_ranks.get(&parent).is_none_or(follows);
    last_ranks.insert(parent, is_in_place.then_some(member.rank));
    is_in_place
}
