//! The world's edges: what it refuses, very large hierarchies, commands and resources.

use std::sync::Arc;

use dotglade_ecs::{
    Commands, Component, Entity, HierarchyError, Mut, Parent, Stamp, With, Without, World,
};

#[derive(Debug, PartialEq)]
struct Health(u32);
impl Component for Health {}

struct Marker;
impl Component for Marker {}

struct Counted(#[expect(dead_code, reason = "held only for its count")] Arc<()>);
impl Component for Counted {}

#[test]
#[should_panic(expected = "Health` twice, once mutably")]
fn a_query_that_aliases_is_refused() {
    let _ = World::new().query_mut::<(&mut Health, &Health)>();
}

#[test]
#[should_panic(expected = "Health` twice, once mutably")]
fn aliasing_is_found_inside_nested_queries() {
    World::new().for_each_mut::<(Option<(&Marker, &Health)>, Mut<Health>)>(|_, _, _| {});
}

#[test]
fn reading_twice_or_filtering_is_not_aliasing() {
    let mut world = World::new();
    world.spawn((Health(1), Marker));
    assert_eq!(world.query_mut::<(&Health, &Health)>().count(), 1);
    assert_eq!(world.query_mut::<(&mut Health, With<Health>)>().count(), 1);
    assert_eq!(world.query_mut::<(&mut Health, Without<Health>)>().count(), 0);
}

#[test]
#[should_panic(expected = "`Parent` is read-only")]
fn parent_cannot_be_borrowed_mutably() {
    let _ = World::new().query_mut::<&mut Parent>();
}

#[test]
fn a_type_that_was_never_inserted_has_an_empty_column() {
    let mut world = World::new();
    let entity = world.spawn(());
    assert!(world.column::<Health>().is_empty());
    assert_eq!(world.column::<Health>().touched_since(Stamp::default()).count(), 0);
    assert_eq!(world.query_mut::<&mut Health>().count(), 0);
    assert_eq!(world.query::<Option<&Health>>().collect::<Vec<_>>(), [(entity, None)]);
}

#[test]
fn others_lend_everything_but_what_is_being_changed() {
    let mut world = World::new();
    world.insert_resource(10_u32);
    let pair = [world.spawn((Health(1), Marker)), world.spawn((Health(2), Marker))];
    world.for_each_mut::<&mut Health>(|entity, health, others| {
        assert_eq!(others.get::<Health>(entity), None);
        assert!(others.get::<Marker>(entity).is_some());
        let other = others.get::<Health>(pair[1 - entity.index()]).unwrap();
        health.0 += other.0 * others.resource::<u32>().unwrap();
    });
    assert_eq!(pair.map(|entity| world.get::<Health>(entity).unwrap().0), [21, 212]);
}

#[test]
fn every_value_is_dropped_once() {
    let count = Arc::new(());
    let mut world = World::new();
    let entities: Vec<_> = (0..200).map(|_| world.spawn(Counted(count.clone()))).collect();
    world.insert(entities[0], Counted(count.clone()));
    world.remove::<Counted>(entities[70]);
    world.despawn(entities[199]);
    assert!(!world.insert(entities[199], Counted(count.clone())));
    assert_eq!(Arc::strong_count(&count), 1 + 198);
    drop(world);
    assert_eq!(Arc::strong_count(&count), 1);
}

#[test]
fn commands_run_in_order_and_count_what_they_skip() {
    let mut world = World::new();
    let (dying, parent) = (world.spawn(Health(0)), world.spawn((Health(5), Marker)));
    let mut commands = Commands::new();
    commands.despawn(dying);
    commands.spawn(Health(9));
    commands.spawn_child(parent, Health(3));
    commands.remove::<Marker>(parent);
    commands.insert(parent, Health(6));
    commands.insert(dying, Marker);
    commands.spawn_child(dying, Marker);
    commands.set_parent(parent, Some(parent));
    assert_eq!(world.apply(&mut commands), 3);
    assert!(commands.is_empty() && world.column::<Marker>().is_empty());
    assert_eq!(world.query::<&Health>().map(|(_, it)| it.0).collect::<Vec<_>>(), [9, 6, 3]);
    assert_eq!(world.children(parent).map(Entity::index).collect::<Vec<_>>(), [2]);
}

#[test]
fn resources_are_kept_by_type() {
    let mut world = World::new();
    world.insert_resource(1_u8);
    world.insert_resource(2_u8);
    *world.resource_mut::<u8>().unwrap() += 1;
    assert_eq!(world.resource::<u16>(), None);
    assert_eq!(world.remove_resource::<u8>(), Some(3));
    assert_eq!(world.resource::<u8>(), None);
}

#[test]
fn an_entity_survives_its_bits() {
    let mut world = World::new();
    let first = world.spawn(());
    world.despawn(first);
    let second = world.spawn(());
    assert_ne!(first.to_bits(), second.to_bits());
    assert_eq!(Entity::from_bits(second.to_bits()), Some(second));
    assert_eq!(Entity::from_bits(0), None);
}

#[test]
fn a_chain_may_be_very_deep_and_built_from_either_end() {
    for from_the_top in [true, false] {
        let mut world = World::new();
        let chain: Vec<_> = (0..100_000).map(|_| world.spawn(())).collect();
        let mut links: Vec<_> = chain.windows(2).collect();
        if !from_the_top {
            links.reverse();
        }
        for link in links {
            world.set_parent(link[1], Some(link[0])).unwrap();
        }
        assert!(world.descendants(chain[0]).eq(chain[1..].iter().copied()));
        assert_eq!(world.set_parent(chain[0], chain.last().copied()), Err(HierarchyError::Cycle));
        world.despawn(chain[1]);
        assert_eq!(world.len(), 1);
    }
}

#[test]
fn a_parent_may_have_very_many_children() {
    let mut world = World::new();
    let parent = world.spawn(());
    let children: Vec<_> = (0..300_000).map(|_| world.spawn(())).collect();
    for &child in &children {
        world.set_parent(child, Some(parent)).unwrap();
    }
    for &child in children[1..].iter().step_by(2) {
        world.despawn(child);
    }
    assert!(world.children(parent).eq(children.into_iter().step_by(2)));
    world.despawn(parent);
    assert!(world.is_empty());
}

#[test]
fn a_world_can_be_read_from_other_threads() {
    let mut world = World::new();
    world.spawn(Health(4));
    let read = || world.query::<&Health>().map(|(_, health)| health.0).sum::<u32>();
    assert_eq!(std::thread::scope(|scope| scope.spawn(read).join().unwrap()), 4);
}
