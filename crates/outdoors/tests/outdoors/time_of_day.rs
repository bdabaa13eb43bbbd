//! The day's light and its steps.

use dotglade_assets::Color;
use dotglade_outdoors::{DayKey, TimeOfDay};
use dotglade_sim::{Camera, Motion, Sun, Transform};
use glam::Vec3;

use crate::rig::Rig;

fn rig_of(day: TimeOfDay) -> Rig {
    let mut rig = Rig::new();
    rig.world.spawn(day);
    rig.world.spawn(Camera::default());
    rig.frame(0.0);
    rig
}

fn light(rig: &Rig) -> (Sun, Vec3, Camera) {
    let (_, (sun, place)) = rig.world.query::<(&Sun, &Transform)>().next().unwrap();
    (*sun, place.rotation * Vec3::Z, rig.world.query::<&Camera>().next().unwrap().1.clone())
}

#[test]
fn a_key_sets_the_sun_and_the_camera() {
    let [color, ambient, background] = [0x112233, 0x445566, 0x778899].map(Color::hex);
    let key = DayKey::at(7.0).with_elevation(30.0).with_azimuth(60.0).with_intensity(0.7);
    let key = key.with_color(color).with_ambient(ambient).with_background(background);
    let day = TimeOfDay::at(31.0).with_keys(vec![DayKey::at(20.0), key]).with_heading(30.0);
    let (sun, toward, camera) = light(&rig_of(day));
    assert_eq!((sun.color, sun.intensity), (color, 0.7));
    assert_eq!((camera.ambient, camera.background), (ambient, background));
    assert!(toward.abs_diff_eq(Vec3::new(0.75_f32.sqrt(), 0.5, 0.0), 1e-5), "{toward}");
}

#[test]
fn keys_are_mixed_in_oklab_across_midnight_the_short_way_round() {
    let keys = vec![
        DayKey::at(22.0).with_color(Color::BLACK).with_azimuth(350.0),
        DayKey::at(2.0).with_color(Color::WHITE).with_azimuth(30.0),
    ];
    let light = TimeOfDay::default().with_keys(keys).light_at(0.0).unwrap();
    // Half of white's lightness in Oklab is an eighth of its light.
    assert_eq!(light.color, Color::hex(0x636363));
    assert!((light.azimuth - 370.0).abs() < 1e-3);
}

#[test]
fn the_default_day_is_always_lit_from_above_and_never_jumps() {
    let day = TimeOfDay::default();
    for quarter in 0..96 {
        let [now, next] = [0, 1].map(|step| day.light_at((quarter + step) as f32 / 4.0).unwrap());
        assert!(now.intensity * now.elevation.to_radians().sin() > 0.15, "{now:?}");
        assert!((now.azimuth - next.azimuth).abs() < 10.0, "{now:?}");
    }
}

#[test]
fn nothing_is_written_between_steps() {
    let mut rig = rig_of(TimeOfDay::at(23.0).with_speed(0.5));
    let mut steps = 0;
    for _ in 0..144 * 4 {
        let since = rig.world.checkpoint();
        rig.frame(1.0 / 144.0);
        let world = &rig.world;
        let has_stepped = world.column::<TimeOfDay>().touched_since(since).count();
        let writes = world.column::<Sun>().touched_since(since).count()
            + world.column::<Transform>().touched_since(since).count()
            + world.column::<Camera>().touched_since(since).count();
        assert_eq!(writes > 0, has_stepped > 0);
        assert_eq!(world.resource::<Motion>().unwrap().moving().count(), 0, "a step is no glide");
        steps += has_stepped;
    }
    assert_eq!(steps, 8);
    assert_eq!(rig.world.query::<&TimeOfDay>().next().unwrap().1.hour, 1.0);
    assert_eq!(light(&rig), light(&rig_of(TimeOfDay::at(1.2))));
    assert_eq!(light(&Rig::of_scene(rig.saved())).0, light(&rig).0);
}

#[test]
fn the_clock_goes_on_from_an_hour_that_code_sets() {
    let mut rig = rig_of(TimeOfDay::at(3.0).with_speed(-1.0));
    rig.frame(0.4);
    rig.world.query_mut::<&mut TimeOfDay>().next().unwrap().1.hour = 18.1;
    rig.frame(2.0);
    assert_eq!(light(&rig), light(&rig_of(TimeOfDay::at(16.0))));
}

#[test]
fn absurd_days_are_complained_of_once() {
    for day in [
        TimeOfDay::at(f32::NAN),
        TimeOfDay::default().with_speed(f32::INFINITY),
        TimeOfDay::default().with_steps_per_hour(0),
        TimeOfDay::default().with_keys(Vec::new()),
        TimeOfDay::default().with_keys(vec![DayKey::at(f32::NAN)]),
    ] {
        let mut rig = rig_of(day);
        rig.frame(0.1);
        assert_eq!(rig.complaints().len(), 1);
        assert_eq!(*rig.world.query::<&Camera>().next().unwrap().1, Camera::default());
    }
}
