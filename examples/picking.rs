//! Outlines whatever is under the pointer.

use dotglade::prelude::*;

fn main() -> ExitCode {
    let mut outlined = None;
    let outline_hovered = move |game: &mut Game| {
        let hovered = game.cursor().and_then(|pixel| game.pick(pixel)).map(|hit| hit.entity);
        if hovered == outlined {
            return;
        }
        if let Some(before) = std::mem::replace(&mut outlined, hovered) {
            game.world.remove::<Outline>(before);
        }
        if let Some(entity) = hovered {
            game.world.insert(entity, Outline::default().with_width(2.0));
        }
    };
    App::new().title("Picking").scene("courtyard.json").on_frame(outline_hovered).run()
}
