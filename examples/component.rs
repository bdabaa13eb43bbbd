//! A game's own component, given in a scene file and used by a system.

use dotglade::assets::MemorySource;
use dotglade::prelude::*;

/// Bounces the entity on the spot.
#[derive(Component, Clone, Default)]
struct Bounce {
    /// How high, in units.
    #[field(min = 0.0)]
    height: f32,
    /// Bounces a second.
    rate: f32,
}

const SCENE: &str = r##"{"version": 1, "entities": [
  {"Transform": {"position": [12, 10.8, 12], "rotation": [-30, 45, 0]}, "Camera": {"resolution": 180, "texels_per_unit": 24}},
  {"Transform": {"rotation": [-55, -15, 0]}, "Sun": {}},
  {"Transform": {"position": [0, -0.25, 0], "scale": [6, 0.5, 6]}, "Shape": {}, "Material": {"color": "#7fb84e"}},
  {"Transform": {"position": [-1, 0, 1]}, "Shape": {"kind": "sphere"}, "Material": {"color": "#e2574c"}, "Bounce": {"height": 2, "rate": 1}},
  {"Transform": {"position": [1, 0, -1]}, "Shape": {"kind": "sphere"}, "Material": {"color": "#f2c14e"}, "Bounce": {"height": 1, "rate": 1.5}}
]}"##;

fn main() -> ExitCode {
    let files = MemorySource::new();
    files.insert("main.json", SCENE);
    App::new().register::<Bounce>().assets(files).scene("main.json").on_tick(bounce).run()
}

fn bounce(game: &mut Game) {
    let seconds = game.time().elapsed() as f32;
    for (_, (transform, bounce)) in game.world.query_mut::<(&mut Transform, &Bounce)>() {
        let along = (seconds * bounce.rate).fract();
        transform.position.y = 0.5 + bounce.height * 4.0 * along * (1.0 - along);
    }
}
