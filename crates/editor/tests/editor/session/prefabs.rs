//! Instances and their overrides.

use dotglade_editor::Place;

use super::*;

#[test]
fn an_inner_entity_is_edited_as_an_override_that_reverts_to_nothing() {
    let (project, mut session) = open_level();
    let [post, flame, stick] = ["post", "post/flame", "post/stick"].map(|id| key(&session, id));
    set_range(&mut session, "post/flame", 3.0);
    session.remove_component(stick, "Shape");
    assert!(
        session
            .text()
            .contains(r#"{"flame": {"PointLight": {"range": 3}}, "stick": {"Shape": null}}"#)
    );
    let listed = session.overrides(post).into_iter().map(|it| (it.key, it.fields, it.is_removal));
    assert_eq!(
        listed.collect::<Vec<_>>(),
        [(stick, vec![], true), (flame, vec!["range".into()], false)]
    );
    assert_eq!((range(&session, "gate/flame"), &*project.file("things/torch.json")), (6.0, TORCH));

    session.reset(flame, "PointLight", &["range"]);
    session.add_component(stick, "Shape");
    assert_eq!(session.text(), LEVEL);

    session.set(stick, "PointLight", &["range"], Value::F32(1.0));
    session.reset(stick, "PointLight", &["range"]);
    assert_eq!(range(&session, "post/stick"), 8.0);
    session.revert(post, None);
    assert_eq!(session.text(), LEVEL);
}

#[test]
fn what_an_override_cannot_say_is_refused() {
    let (_project, mut session) = open_level();
    let nameless = session.children(key(&session, "post"))[2];
    assert!(!session.can_edit(nameless));
    session.add_component(nameless, "Sun");
    assert_refused(&session, "no id");
    session.delete(&[nameless]);
    assert_refused(&session, "belongs to a prefab");
    session.insert_asset(&"level.json".into(), Place::End);
    assert_refused(&session, "inside itself");
    assert_eq!(session.text(), LEVEL);
}

#[test]
fn an_unsaved_prefab_shows_in_its_scenes_until_it_is_discarded() {
    let (_project, mut session) = open_level();
    session.open("things/torch.json").unwrap();
    set_range(&mut session, "flame", 2.0);
    session.switch_to(0);
    assert_eq!((range(&session, "gate/flame"), session.unsaved()), (2.0, vec![1]));
    session.close(1);
    assert_eq!(range(&session, "gate/flame"), 6.0);
}

#[test]
fn making_a_prefab_moves_nothing_and_keeps_the_links() {
    let (project, mut session) = open_level();
    let (place, chosen) = (session.world_affine(key(&session, "lamp")), ["lamp", "hero", "gate"]);
    let chosen = chosen.map(|id| key(&session, id));
    session.make_prefab(&[key(&session, "eye")], "camera");
    assert_refused(&session, "outside it");
    session.make_prefab(&chosen, "Things/Torch.json");
    assert_refused(&session, "already a file");
    assert_eq!(session.text(), LEVEL);

    let instance = session.make_prefab(&chosen, "things/party").unwrap();
    assert_eq!((session.findings(), session.selection()), (&[][..], &[instance][..]));
    assert!(project.file("things/party.json").contains(r#""prefab": "torch.json""#));
    assert!(session.text().contains(r#""target": "party/hero""#));
    assert!(session.world_affine(key(&session, "party/lamp")).abs_diff_eq(place, 1e-4));
    session.undo();
    assert_eq!(session.text(), LEVEL);

    session.make_prefab(&[key(&session, "table")], "desk").unwrap();
    assert!(session.text().contains(r#""Transform": {"position": [4, 0, 0]}}"#));
    assert!(session.world_affine(key(&session, "desk/lamp")).abs_diff_eq(place, 1e-4));
}
