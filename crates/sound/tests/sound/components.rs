//! Emitters, and the sounds of animation events.

use dotglade_ecs::Registry;
use dotglade_sim::{Animations, Animator, ClipSettings, Model, Transform};
use dotglade_sound::{AnimationSounds, SoundEmitter, register};

use crate::signal::*;
use crate::studio::Studio;

const BANK: &str = r#""Fire": {"play": "flat.wav", "loop": true},
    "Theme": {"play": "400.wav", "music": true},
    "Step": {"play": "flat.wav"}, "Swish": {"play": "flat.wav"}, "Hit": {"play": "flat.wav"}"#;

/// One node, and a clip that is a second long.
const MODEL: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}],
    "buffers": [{"uri": "hero.bin", "byteLength": 32}],
    "bufferViews": [{"buffer": 0, "byteLength": 8}, {"buffer": 0, "byteOffset": 8, "byteLength": 24}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
        {"bufferView": 1, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "animations": [{"name": "walk", "samplers": [{"input": 0, "output": 1}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}"#;

fn complaints(studio: &mut Studio) -> Vec<String> {
    studio.run(0.0);
    let all = studio.sound.take_complaints();
    all.iter().map(|it| format!("{}: {}", it.component, it.cause)).collect()
}

#[test]
fn an_emitter_posts_once_and_its_loop_goes_with_it() {
    let mut studio = Studio::new(BANK);
    let fire = studio.world.spawn((Transform::at(0.0, 17.0, 0.0), SoundEmitter::new("Fire")));
    assert_eq!((studio.gains(), studio.sound.posted().count()), ([0.25; 2], 1));
    assert_eq!((studio.gains(), studio.sound.posted().count()), ([0.25; 2], 0));
    studio.world.remove::<SoundEmitter>(fire);
    assert_eq!(studio.gains(), [0.0; 2]);
}

#[test]
fn music_plays_on_when_the_next_scene_emits_it_too() {
    let [mut steady, mut changing] = [(); 2].map(|()| Studio::new(BANK));
    steady.world.spawn(SoundEmitter::new("Theme"));
    let first = changing.world.spawn(SoundEmitter::new("Theme"));
    assert!(steady.run(0.123) == changing.run(0.123));
    changing.world.despawn(first);
    let second = changing.world.spawn(SoundEmitter::new("Theme"));
    assert!(steady.run(0.5) == changing.run(0.5));
    changing.world.despawn(second);
    assert_eq!(peak(&changing.run(1.1)[frames_in(1.01)..]), 0.0);
}

#[test]
fn an_emitter_of_an_unknown_event_complains_once_and_plays_when_the_bank_gains_it() {
    let mut studio = Studio::new(BANK);
    studio.world.spawn(SoundEmitter::new("Fier"));
    let wanted = r#"SoundEmitter: there is no sound event "Fier". Did you mean "Fire"?"#;
    assert_eq!(complaints(&mut studio), [wanted]);
    assert_eq!((complaints(&mut studio), studio.problems()), (vec![], vec![]));
    studio.save_bank(r#""events": {"Fier": {"play": "flat.wav", "loop": true}}"#);
    assert_eq!(studio.gains(), [1.0; 2]);
}

#[test]
fn animation_events_post_their_sounds_at_the_entity() {
    let mut studio = Studio::new(BANK);
    studio.save("hero.gltf", MODEL);
    studio.save(
        "hero.bin",
        [0.0_f32, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0].map(f32::to_le_bytes).concat(),
    );
    let events = [("step", 0.1), ("swing", 0.3), ("hit", 0.5), ("blink", 0.7)];
    let walk = events.iter().fold(ClipSettings::default(), |all, it| all.with_event(it.0, it.1));
    studio.world.spawn((
        Transform::at(0.0, 17.0, 0.0),
        Model::new("audio/hero.gltf"),
        Animator::new("walk").with_clip_settings("walk", walk),
        AnimationSounds::default().with_event("Swing", "Swish").with_event("hit", ""),
    ));
    let (mut animations, mut posted) = (Animations::default(), Vec::new());
    for _ in 0..3 {
        let Studio { world, stepper, assets, sound, .. } = &mut studio;
        for _ in 0..18 {
            for _ in 0..stepper.begin_frame(world, 1.0 / 60.0) {
                stepper.begin_tick(world);
                animations.tick(world, assets);
                stepper.end_tick(world);
                sound.tick(world);
            }
        }
        studio.run(0.0);
        posted.extend(studio.sound.posted().map(str::to_owned));
    }
    assert_eq!(posted, ["Step", "Swish"]);
    assert_eq!(studio.gains(), [0.5; 2]);
    assert_eq!((complaints(&mut studio), studio.problems()), (vec![], vec![]));
}

#[test]
fn faults_in_animation_sounds_are_complaints() {
    let mut studio = Studio::new(BANK);
    let walk = ClipSettings::default().with_event("step", 0.1);
    let animator = Animator::new("walk").with_clip_settings("walk", walk);
    studio.world.spawn(AnimationSounds::default());
    studio.world.spawn((animator, AnimationSounds::default().with_event("stpe", "Swosh")));
    let wanted = [
        "AnimationSounds: it needs an Animator on the same entity",
        r#"AnimationSounds: there is no animation event "stpe". Did you mean "step"?"#,
        r#"AnimationSounds: there is no sound event "Swosh". Did you mean "Swish"?"#,
    ];
    assert_eq!(complaints(&mut studio), wanted);
}

#[test]
fn scenes_can_name_the_components() {
    let mut registry = Registry::default();
    register(&mut registry);
    let names: Vec<_> = registry.components().iter().map(|info| info.name()).collect();
    assert_eq!(names, ["Listener", "SoundEmitter", "AnimationSounds"]);
}
