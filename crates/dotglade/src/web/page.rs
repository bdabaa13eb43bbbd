//! What the page offers. Its side is crates/cli/src/export/web/page.js.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = dotglade)]
extern "C" {
    pub fn canvas() -> JsValue;
    #[wasm_bindgen(js_name = takePack)]
    pub fn take_pack() -> Vec<u8>;
    /// Takes the loading screen away.
    pub fn show();
    /// Whether a message has taken the game's place.
    #[wasm_bindgen(js_name = hasStopped)]
    pub fn has_stopped() -> bool;
    #[wasm_bindgen(js_name = hasHadInput)]
    pub fn has_had_input() -> bool;
    /// No longer true once the player has left full screen, or if the browser forbids it.
    #[wasm_bindgen(js_name = wantsFullscreen)]
    pub fn wants_fullscreen() -> bool;
    #[wasm_bindgen(js_name = wantFullscreen)]
    pub fn want_fullscreen(wants: bool);
    #[wasm_bindgen(js_name = wantMouse)]
    pub fn want_mouse(wants: bool);
    pub fn end();
    pub fn fail(cause: &str);
    pub fn panic(cause: &str);
}

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    pub fn warn(message: &str);
}
