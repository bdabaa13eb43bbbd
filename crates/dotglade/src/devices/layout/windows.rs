//! Asks Windows what each key types.

use dotglade_input::Key;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
};

/// By the layout of the calling thread, which is the window's.
pub(super) fn characters() -> Vec<(Key, char)> {
    let typed = |(key, scancode)| {
        // SAFETY: the function takes and gives plain numbers, and 0 for what it does not know.
        let code =
            unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        // The character is the low word. The top bit marks a dead key.
        Some((key, char::from_u32(code & 0xffff)?))
    };
    super::scancodes().filter_map(typed).collect()
}
