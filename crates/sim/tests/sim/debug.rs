//! Tests of the debug display, through a real `Ui`.

use dotglade_assets::{Assets, Color, MemorySource, Problem};
use dotglade_ecs::{Entity, World};
use dotglade_sim::{
    DebugDisplay, Scenes, Screen, Sprite, Text, Ui, UiNode, UiRect, engine_registry,
};
use glam::{Vec2, Vec3};

use crate::widgets::SCREEN;

struct Game {
    world: World,
    assets: Assets,
    ui: Ui,
    debug: DebugDisplay,
    screen: Screen,
}

impl Game {
    fn new() -> Self {
        let (world, ui, debug) = Default::default();
        Self { world, assets: Assets::new(MemorySource::new()), ui, debug, screen: SCREEN }
    }

    /// A frame of one second. Returns the texts on screen, from the top.
    fn run(
        &mut self,
        ticks: usize,
        mut each_tick: impl FnMut(&mut DebugDisplay),
        each_frame: impl FnOnce(&mut DebugDisplay),
    ) -> Vec<String> {
        self.debug.begin_frame(1.0);
        for _ in 0..ticks {
            self.debug.begin_tick();
            each_tick(&mut self.debug);
        }
        self.debug.begin_drawing();
        each_frame(&mut self.debug);
        // Twice, as a game may settle again with no time passing.
        (0..2).for_each(|_| self.debug.flush(&mut self.world));
        self.ui.update(&mut self.world, &mut self.assets, &self.screen, &|_, _, _| None);
        let mut shown: Vec<_> = self.world.query::<(&Text, &UiRect)>().map(|(_, it)| it).collect();
        shown.sort_by_key(|(_, rect)| rect.to_window().translation.y as i32);
        shown.into_iter().map(|(text, _)| text.text.clone()).collect()
    }

    fn frame(&mut self, system: impl FnOnce(&mut DebugDisplay)) -> Vec<String> {
        self.run(0, |_| {}, system)
    }

    fn count_to(&mut self, count: usize) -> Vec<String> {
        self.frame(|debug| (0..count).for_each(|number| debug.show("", number)))
    }

    fn entities(&self) -> Vec<Entity> {
        self.world.entities().collect()
    }
}

#[test]
fn values_read_as_a_person_would_write_them() {
    let shown = Game::new().frame(|debug| {
        debug.show("state", "say \"hi\" \\ e\u{301}");
        debug.show("name", String::from("Ada"));
        debug.show("", 7);
        debug.show("done", "");
        debug.show("held", Some(("key", 2)));
        debug.show_rounded("speed", 2.0_f32 / 3.0, 2);
        debug.show_rounded("place", Vec3::new(1.0, -2.26, 30.0), 1);
        debug.show_rounded("half", 0.5, usize::MAX);
    });
    let wanted = [
        "state: say \"hi\" \\ e\u{301}",
        "name: Ada",
        "7",
        "done",
        "held: Some((\"key\", 2))",
        "speed: 0.67",
        "place: Vec3(1.0, -2.3, 30.0)",
        "half: 0.50000000000000000",
    ];
    assert_eq!(shown, wanted);
}

#[test]
fn a_ticks_output_lasts_until_the_next_tick_and_a_frames_for_that_frame() {
    let mut game = Game::new();
    let mut tick = 0;
    for (ticks, wanted) in [(1, 1), (0, 1), (0, 1), (2, 3), (1, 4)] {
        let each_tick = |debug: &mut DebugDisplay| {
            tick += 1;
            debug.show("tick", tick);
            debug.line(Vec3::ZERO, Vec3::X, Color::WHITE);
        };
        let shown = game.run(ticks, each_tick, |debug| debug.show("frame", ticks));
        assert_eq!(shown, [format!("tick: {wanted}"), format!("frame: {ticks}")]);
        assert_eq!(game.debug.lines().count(), 1);
    }
    assert_eq!(game.frame(|_| {}), ["tick: 4"]);
    assert!(game.run(1, |_| {}, |_| {}).is_empty() && game.debug.lines().next().is_none());
    game.debug.show("between", "frames");
    assert_eq!(game.frame(|_| {}), ["between: frames"]);
    assert!(game.frame(|_| {}).is_empty());
}

#[test]
fn the_pool_starts_empty_grows_is_kept_and_recovers() {
    let mut game = Game::new();
    game.count_to(0);
    assert!(game.world.is_empty());
    game.count_to(2);
    assert_eq!(game.count_to(3), ["0", "1", "2"]);
    let pool = game.entities();
    for count in [1, 0, 3] {
        assert_eq!((game.count_to(count).len(), game.entities()), (count, pool.clone()));
    }
    let written = Scenes::new(engine_registry()).write(&game.world, &"a.json".into()).unwrap();
    assert!(!written.contains("UiNode"), "{written}");
    for doomed in [&pool[..], &pool[pool.len() - 1..]] {
        let indices: Vec<_> = doomed.iter().map(|entity| entity.index()).collect();
        for index in indices {
            game.world.entity_at(index).map(|entity| game.world.despawn(entity));
        }
        assert_eq!(game.count_to(3), ["0", "1", "2"]);
        assert_eq!(game.world.len(), pool.len());
    }
}

#[test]
fn only_a_line_that_changed_is_shaped_again() {
    let mut game = Game::new();
    let mut shaped_with = |changing: u32| {
        game.frame(|debug| [1, changing, 3].iter().for_each(|value| debug.show("n", value)));
        game.ui.take_counters().texts_shaped
    };
    assert_eq!([2, 2, 50].map(&mut shaped_with), [3, 0, 1]);
}

#[test]
fn lines_are_no_smaller_where_a_texel_is_one_pixel_than_where_it_is_two() {
    let mut game = Game::new();
    let heights = [2.0, 1.0, 2.0].map(|pixels_per_unit| {
        game.screen.pixels_per_unit = pixels_per_unit;
        (0..2).for_each(|_| drop(game.count_to(1)));
        let (_, (_, rect)) = game.world.query::<(&Text, &UiRect)>().next().unwrap();
        rect.to_window().transform_vector2(rect.size()).y.round()
    });
    assert!(heights[0] >= 14.0 && heights == [heights[0]; 3], "{heights:?}");
}

#[test]
fn what_is_past_the_limits_is_cut_and_counted() {
    let mut game = Game::new();
    let shown = game.count_to(5000);
    assert_eq!((shown.len(), &*shown[100]), (101, "… and 4900 more lines"));
    let shown = game.frame(|debug| {
        debug.show("long", "é".repeat(1_000_000));
        debug.line(Vec3::NAN, Vec3::X, Color::WHITE);
    });
    assert!(shown[0].starts_with("long: éé") && shown[0].ends_with("é…") && shown[0].len() <= 403);
    assert_eq!(shown[1], "… and 1 segments that are not drawn");
}

#[test]
fn it_is_in_front_of_the_games_ui_and_never_takes_the_pointer() {
    let mut game = Game::new();
    game.debug.show_problems(&[Problem::new("a.png", "broken")]);
    game.count_to(1);
    let red = Sprite::solid(Color::hex(0xff0000));
    let own = game.world.spawn((UiNode::filling().with_order(1_000_000), red));
    game.count_to(1);
    for pixel in [Vec2::new(8.0, 8.0), Vec2::new(400.0, 595.0)] {
        assert_eq!(game.ui.node_at(&game.world, pixel), Some(own));
    }
    let picture = game.ui.drawn().0;
    assert_eq!(picture.quads[picture.runs[0].quads.start as usize].color, [255, 0, 0, 255]);
}

#[test]
fn shapes_are_made_of_their_edges() {
    let mut game = Game::new();
    let center = Vec3::new(1.0, 2.0, 3.0);
    game.frame(|debug| debug.cuboid(center, Vec3::new(2.0, 4.0, 6.0), Color::BLACK));
    let mut lengths: Vec<_> = game.debug.lines().map(|(a, b, _)| a.distance(b) as u32).collect();
    lengths.sort_unstable();
    assert_eq!(lengths, [[2; 4], [4; 4], [6; 4]].concat());
    assert!(
        game.debug
            .lines()
            .all(|(a, b, _)| (a - center).abs() == center && (b - center).abs() == center)
    );

    game.frame(|debug| debug.sphere(center, 2.0, Color::BLACK));
    assert!(game.debug.lines().all(|(a, _, _)| (a.distance(center) - 2.0).abs() < 1e-5));
    let length: f32 = game.debug.lines().map(|(a, b, _)| a.distance(b)).sum();
    assert!((length / (3.0 * 2.0 * std::f32::consts::TAU) - 1.0).abs() < 0.01);
    assert!(game.world.is_empty());
}

#[test]
fn the_latest_problems_wrap_and_stay_until_they_are_old_or_cleared() {
    let mut game = Game::new();
    let problems: Vec<_> =
        (1..=6).map(|line| Problem::new("a.json", "bad").at_line(line)).collect();
    game.debug.show_problems(&problems);
    game.debug.show_problems(&problems[5..]);
    let wanted = [
        "a.json:3: bad",
        "a.json:4: bad",
        "a.json:5: bad",
        "a.json:6: bad",
        "… and 2 before these",
    ];
    (0..14).for_each(|_| assert_eq!(game.frame(|_| {}), wanted));
    assert!(game.frame(|_| {}).is_empty());

    game.debug.show_problems(&[Problem::new("water.wgsl", "a long cause ".repeat(30))]);
    assert_eq!(game.frame(|_| {}).len(), 1);
    let (_, (_, rect)) = game.world.query::<(&Text, &UiRect)>().next().unwrap();
    let far = rect.to_window().transform_point2(rect.content_size());
    assert!(far.cmple(SCREEN.window).all() && rect.content_size().y > 20.0, "{far}");
    assert!(game.frame(DebugDisplay::clear_problems).is_empty());
}
