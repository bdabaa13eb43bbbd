use dotglade_ecs::World;
use dotglade_input::move_players;
use dotglade_sim::{Camera, Player, Stepper};

use crate::*;

#[test]
fn steady_play_allocates_nothing() {
    let (mut world, mut input) = (World::new(), Input::default());
    world.spawn(Camera::default());
    world.spawn(Player::default());
    let mut stepper = Stepper::with_tick_rate(60);
    stepper.begin_frame(&mut world, 1.0);
    stepper.begin_tick(&mut world);
    let mut play = || {
        input.set_contexts(&["play"]);
        let [x, y] = stick(0, 0.3, 0.9);
        tick(&mut input, &[down(Key::KeyF), up(Key::KeyF), x, y, InputEvent::Wheel(glam::Vec2::Y)]);
        assert!(input.pressed("interact") && input.pressed("Zoom") && !input.held("unknown"));
        move_players(&mut world, &input);
        input.begin_drawing(TICK);
    };
    assert!(allocation_counter::measure(&mut play).count_total > 0);
    play();
    assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| play())).count_total, 0);
}
