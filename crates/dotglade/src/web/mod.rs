//! What a game has in a browser. The page that `dotglade export web` writes does the rest.

pub(crate) mod canvas;
mod page;

use std::process::ExitCode;

use dotglade_assets::{Problem, Problems};
use winit::event_loop::EventLoop;
use winit::platform::web::EventLoopExtWebSys;

use crate::App;
use crate::shipped::Pack;
use crate::window::Session;
use dotglade_game::Occasion;

/// Returns once the game has started, and the browser calls it from then on.
pub(crate) fn run_game(app: App) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::panic(&panic.to_string())));
    let started = start(app).map_err(|problems| canvas::end(Some(problems)));
    started.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn start(app: App) -> Result<(), Problems> {
    let game = app.assets(Pack::new(page::take_pack())?).start_for(Occasion::Live, &mut |_| {})?;
    let events = EventLoop::new().map_err(|error| Problem::new("", error))?;
    events.spawn_app(Session::new(game));
    Ok(())
}
