//! Random edits, in files of every style.

use dotglade_ecs::{Kind, Rules, Value};
use dotglade_editor::{Key, Place, Session};
use dotglade_game::{Occasion, Recipe};
use dotglade_sim::Transform;
use dotglade_sim::editing::{from_degrees, load_in_spite_of_problems};
use fastrand::Rng;
use glam::{Vec2, Vec3, Vec4};

use super::styles::styles;
use super::{LEVEL, freshly_loaded, project_with, shown};

const EDITS: usize = 40;
const NEW: [&str; 4] = [
    "{}",
    r#"{"id": "hero", "Shape": {}}"#,
    r#"{"id": "pair", "children": [{"id": "a", "LookAt": {"target": "b"}}, {"id": "b"}]}"#,
    r#"{"prefab": "things/torch.json"}"#,
];

/// `DOTGLADE_ROUNDS` asks for a longer search.
fn rounds() -> usize {
    std::env::var("DOTGLADE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn value(random: &mut Rng, session: &Session, kind: &Kind, rules: &Rules, depth: u32) -> Value {
    let mut number = || {
        let number = f64::from(random.i32(-8..40)) / 8.0;
        let least = rules.min.or(rules.above.map(|above| above + 0.125)).unwrap_or(f64::MIN);
        number.max(least).min(rules.max.unwrap_or(f64::MAX)) as f32
    };
    let inner = |random: &mut Rng, kind| value(random, session, kind, rules, depth + 1);
    match kind {
        Kind::Bool => Value::Bool(random.bool()),
        Kind::Integer { .. } => Value::Integer(number().abs().ceil() as i128),
        Kind::F32 => Value::F32(number()),
        Kind::F64 => Value::F64(number().into()),
        Kind::Vec2 => Value::Vec2(Vec2::new(number(), number())),
        Kind::Vec3 => Value::Vec3(Vec3::new(number(), number(), number())),
        Kind::Vec4 => Value::Vec4(Vec4::new(number(), number(), number(), number())),
        Kind::Rotation => Value::Rotation(from_degrees([0; 3].map(|_| random.i8(-80..80).into()))),
        Kind::Color => Value::Color([0; 4].map(|_| f32::from(random.u8(..)) / 255.0)),
        Kind::Text => Value::Text(["", "a, b", "\"é\"\n\\ // ]", "x"][random.usize(..4)].into()),
        Kind::Path => Value::Text(["things/gone.png", "a b.glb"][random.usize(..2)].into()),
        Kind::Entity => Value::Entity(session.entity(any_key(random, session)).unwrap()),
        Kind::Choice(choices) => Value::Word(choices[random.usize(..choices.len())].word),
        Kind::Optional(_) if depth > 3 || random.u8(..3) == 0 => Value::None,
        Kind::Optional(kind) => inner(random, kind),
        Kind::OneOf(kinds) => {
            let kind = &kinds[random.usize(..kinds.len())];
            inner(random, kind)
        }
        Kind::List(_) if depth > 3 => Value::List(Vec::new()),
        Kind::List(kind) => Value::List((0..random.u8(..4)).map(|_| inner(random, kind)).collect()),
        Kind::Map(kind) => {
            let names: Vec<_> = ["glow", "b", "c"].into_iter().filter(|_| random.bool()).collect();
            Value::Map(names.into_iter().map(|it| (it.into(), inner(random, kind))).collect())
        }
        Kind::Struct(table) => {
            let field = &table().fields[random.usize(..table().fields.len())];
            let item = value(random, session, &field.kind, &field.rules, depth + 1);
            Value::Struct(vec![(field.name, item)])
        }
        other => panic!("no random {other:?}"),
    }
}

fn any_key(random: &mut Rng, session: &Session) -> Key {
    random.choice(session.all_keys()).unwrap()
}

fn edit(random: &mut Rng, session: &mut Session) {
    if session.roots().is_empty() {
        session.insert("Add", Place::End, NEW[2]);
    }
    let [key, other, near] = [0; 3].map(|_| any_key(random, session));
    let place = [Place::End, Place::Inside(near), Place::Before(near), Place::After(near)];
    let place = random.choice(place).unwrap();
    let any = *random.choice(session.registry().components()).unwrap();
    // Where a new component goes among the others depends on the file's layout.
    let mut components = session.components(key);
    components.sort_by_key(|info| info.name());
    let info = random.choice(components).filter(|_| random.u8(..5) > 0).unwrap_or(any);
    let field = random.choice(info.table().fields);
    match (random.u8(..24), field) {
        (0..10, Some(field)) => {
            let value = value(random, session, &field.kind, &field.rules, 0);
            session.set(key, info.name(), &[field.name], value);
        }
        (10, Some(field)) => session.reset(key, info.name(), &[field.name]),
        (11, Some(field)) => session.reset(key, info.name(), &[field.name, "0"]),
        (12, _) => session.reset(key, info.name(), &[]),
        (13, _) => session.remove_component(key, info.name()),
        (14, _) => session.rename(key, ["", "hero", "Zoë", "a \"b\""][random.usize(..4)]),
        (15, _) => _ = session.insert("Add", place, random.choice(NEW).unwrap()),
        (16, _) => session.delete(&[key, other]),
        (17, _) => _ = session.duplicate(&[key, other]),
        (18 | 19, _) => session.move_to(&[key, other], place),
        (20, _) => _ = session.copy(&[key]).map(|text| session.paste(&text)),
        (21, _) => session.revert(key, None),
        (22, _) => {
            let before = session.text().to_owned();
            for _ in 0..3 {
                session.drag("Move");
                session.update::<Transform>(key, |it| it.position.x += f32::from(random.i8(..)));
            }
            if random.bool() {
                session.cancel_drag();
                assert_eq!(session.text(), before);
            }
            session.end_drag();
        }
        _ => session.add_component(key, any.name()),
    }
}

/// Gives the world after each edit.
fn edit_undo_and_redo(seed: u64, style: &str, bytes: &[u8]) -> Vec<String> {
    let project = project_with(bytes);
    let (mut session, mut random) = (project.open("level.json"), Rng::with_seed(seed));
    assert_eq!(session.findings(), [], "{style}");
    let mut worlds = Vec::new();
    let check = |session: &Session, before: &str| {
        let (name, text) = (session.undo_name(), session.text());
        let context = format!("seed {seed}, {style}, {name:?} made\n{text}\nof\n{before}");
        // Deleting leaves references to mend, and the random paths name no files.
        let faults = session.findings().iter().map(|finding| &finding.problem.cause);
        let mut faults = faults.filter(|it| !it.contains("unknown id") && !it.contains("no such"));
        assert_eq!(faults.next(), None, "{context}");
        assert_eq!(shown(session), freshly_loaded(session), "{context}");
    };
    for _ in 0..EDITS {
        let before = session.text().to_owned();
        edit(&mut random, &mut session);
        check(&session, &before);
        worlds.push(shown(&session));
    }
    session.save(0).unwrap();
    let last = project.bytes("level.json");
    assert_ne!(last, bytes);
    for (is_back, wanted) in [(true, bytes), (false, &last)] {
        while if is_back { session.undo_name() } else { session.redo_name() }.is_some() {
            let before = session.text().to_owned();
            if is_back {
                session.undo()
            } else {
                session.redo()
            }
            check(&session, &before);
        }
        session.save(0).unwrap();
        assert!(project.bytes("level.json") == wanted, "seed {seed}, {style}: {}", session.text());
    }
    worlds
}

#[test]
fn edits_undo_to_the_first_bytes_and_mean_the_same_in_every_style() {
    let styles = styles();
    for (seed, (style, bytes)) in
        (0..).zip(styles[1..].iter().cycle().take(rounds() * (styles.len() - 1)))
    {
        let plain = edit_undo_and_redo(seed, "plain", &styles[0].1);
        for (world, plain) in edit_undo_and_redo(seed, style, bytes).iter().zip(&plain) {
            assert_eq!(world, plain, "seed {seed}, {style}");
        }
    }
}

/// Making a frame aims cameras and dresses widgets, and none of that may outlive its cause.
#[test]
fn frames_between_edits_leave_nothing_behind() {
    for seed in 0..2 * rounds() as u64 {
        let project = project_with(LEVEL);
        let (mut session, mut random) = (project.open("level.json"), Rng::with_seed(seed));
        for _ in 0..EDITS {
            edit(&mut random, &mut session);
            session.settle();
            let mut fresh =
                Recipe::default().start(session.assets(), Occasion::Headless, &mut |_| {}).unwrap();
            load_in_spite_of_problems(
                &mut fresh.scenes,
                &mut fresh.world,
                &fresh.assets,
                session.path(),
            );
            fresh.settle();
            let (fresh, name) = (fresh.scene_json("level.json").unwrap(), session.undo_name());
            let shown = shown(&session);
            let differing = shown.lines().zip(fresh.lines()).find(|(shown, fresh)| shown != fresh);
            assert!(shown == fresh, "seed {seed}, {name:?}: {differing:#?}");
        }
    }
}
