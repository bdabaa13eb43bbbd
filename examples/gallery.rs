//! Layout, sprites, text, widgets and the debug display. The UI itself is in `assets/gallery.json`.
//! F3 shows what a frame costs.

use dotglade::prelude::*;
use dotglade::ui::{Choice, Slider, Toggle, UiEvents};

/// The sun's colour and the ambient light at noon, at dusk and at night.
const HOURS: [(u32, u32); 3] = [(0xffe9c4, 0x707a9c), (0xd9825a, 0x5a4f80), (0x5868b0, 0x30345c)];

fn main() -> ExitCode {
    App::new().title("Gallery").scene("gallery.json").on_frame(follow_widgets).run()
}

fn follow_widgets(game: &mut Game) {
    let ids = ["quit", "debug", "hour", "brightness", "world/sun", "world/camera"];
    let [Some(quit), Some(debug), Some(hour), Some(brightness), Some(sun), Some(camera)] =
        ids.map(|id| game.find(id))
    else {
        return;
    };
    let Some(events) = game.world.resource::<UiEvents>() else { return };
    let (quits, light_changed) =
        (events.clicked(quit), events.changed(hour) || events.changed(brightness));

    if light_changed {
        let chosen = game.world.get::<Choice>(hour).map_or(0, |choice| choice.selected);
        let (color, ambient) = HOURS[chosen % HOURS.len()];
        let intensity =
            game.world.get::<Slider>(brightness).map_or(1.0, |slider| slider.value * 2.0);
        game.world
            .insert(sun, Sun::default().with_color(Color::hex(color)).with_intensity(intensity));
        if let Some(camera) = game.world.get_mut::<Camera>(camera) {
            camera.ambient = Color::hex(ambient);
        }
    }
    if game.world.get::<Toggle>(debug).is_some_and(|toggle| toggle.on) {
        show_pointer(game);
    }
    if quits {
        game.quit();
    }
}

fn show_pointer(game: &mut Game) {
    let seconds = game.time().elapsed();
    game.debug.show_rounded("seconds", seconds, 1);
    let Some(hit) = game.cursor().and_then(|pixel| game.pick(pixel)) else { return };
    game.debug.show_rounded("pointer", hit.position, 2);
    game.debug.sphere(hit.position, 0.6, Color::hex(0xffd06a));
    game.debug.cuboid(hit.position, Vec3::splat(1.6), Color::hex(0x7fe0e8));
    game.debug.line(hit.position, hit.position + hit.normal * 2.0, Color::WHITE);
}
