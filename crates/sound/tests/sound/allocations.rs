//! What a frame allocates and keeps.

use dotglade_sim::Transform;
use dotglade_sound::SoundEmitter;

use crate::signal::RATE;
use crate::studio::Studio;

const BANK: &str = r#""events": {"Fire": {"play": "flat.wav", "loop": true},
    "Theme": {"play": "400.wav", "music": true}, "Step": {"play": "600.wav"}}"#;

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut studio = Studio::without_device(BANK);
    studio.sound.render_to_memory(RATE);
    for x in 0..100 {
        studio.world.spawn((Transform::at(x as f32, 0.0, 0.0), SoundEmitter::new("Fire")));
    }
    let mut frame = || {
        studio.sound.post_event("Theme");
        studio.sound.post_event("Unknown");
        studio.sound.set_volume("music", 0.5);
        studio.sound.tick(&studio.world);
        studio.sound.update(&studio.world, &mut studio.assets, studio.view, false, 0.01);
    };
    frame();
    assert_eq!(allocation_counter::measure(|| (0..10).for_each(|_| frame())).count_total, 0);
}

#[test]
fn with_no_device_memory_does_not_grow() {
    let mut studio = Studio::without_device(BANK);
    let mut frame = || {
        let spark = studio.spawn_at(0.0, 0.0, 0.0);
        ["Fire", "Step"].into_iter().for_each(|event| studio.sound.post_event_at(event, spark));
        studio.play("Theme", 0.0);
        studio.world.despawn(spark);
    };
    (0..10).for_each(|_| frame());
    assert_eq!(allocation_counter::measure(|| (0..10_000).for_each(|_| frame())).bytes_current, 0);
}
