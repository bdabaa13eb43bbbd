//! Asks the X server what each key types.

use std::ffi::CStr;
use std::ptr::null_mut;

use dotglade_input::Key;
use x11rb::xcb_ffi::XCBConnection;
use xkbcommon_dl::x11::{
    XKB_X11_MIN_MAJOR_XKB_VERSION, XKB_X11_MIN_MINOR_XKB_VERSION,
    xkb_x11_setup_xkb_extension_flags::XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS, xkbcommon_x11_option,
};
use xkbcommon_dl::xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES;
use xkbcommon_dl::xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS;
use xkbcommon_dl::{XkbCommon, xkbcommon_option};

/// X's keycodes are the kernel's scancodes plus this.
const KEYCODE_OFFSET: u32 = 8;
/// The keysym `dead_grave`, and the accents of those that follow it.
const FIRST_DEAD_KEY: u32 = 0xfe50;
const ACCENTS: &str = "`´^~¯˘˙¨˚˝ˇ¸˛";

/// winit takes Wayland where there are both.
pub(super) fn is_in_use() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET")
}

/// What each key types with no modifier, in the active layout. No `display` means `DISPLAY`.
pub(super) fn characters(display: Option<&CStr>) -> Option<Vec<(Key, char)>> {
    let (xkb, x11) = (xkbcommon_option()?, xkbcommon_x11_option()?);
    let (connection, _) = XCBConnection::connect(display).ok()?;
    let raw = connection.get_raw_xcb_connection();
    // SAFETY: `connection` outlives every use of `raw`. Each object is checked for null before it
    // is used, and freed once. The library takes null for the results that are not wanted, and in
    // its `unref` functions. A list of keysyms is read only if it is not empty, and while its
    // keymap lives.
    unsafe {
        let has_xkb = (x11.xkb_x11_setup_xkb_extension)(
            raw,
            XKB_X11_MIN_MAJOR_XKB_VERSION,
            XKB_X11_MIN_MINOR_XKB_VERSION,
            XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS,
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
        ) == 1;
        let device = has_xkb.then(|| (x11.xkb_x11_get_core_keyboard_device_id)(raw));
        let device = device.filter(|device| *device >= 0)?;
        let context = (xkb.xkb_context_new)(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
        if context.is_null() {
            return None;
        }
        let keymap =
            (x11.xkb_x11_keymap_new_from_device)(context, raw, device, XKB_KEYMAP_COMPILE_NO_FLAGS);
        let state = match keymap.is_null() {
            true => null_mut(),
            false => (x11.xkb_x11_state_new_from_device)(keymap, raw, device),
        };
        let typed = |(key, scancode)| {
            let keycode = scancode + KEYCODE_OFFSET;
            let layout = (xkb.xkb_state_key_get_layout)(state, keycode);
            let mut keysyms = std::ptr::null();
            let count =
                (xkb.xkb_keymap_key_get_syms_by_level)(keymap, keycode, layout, 0, &mut keysyms);
            Some((key, character(xkb, (count > 0).then(|| *keysyms)?)?))
        };
        let found = (!state.is_null()).then(|| super::scancodes().filter_map(typed).collect());
        (xkb.xkb_state_unref)(state);
        (xkb.xkb_keymap_unref)(keymap);
        (xkb.xkb_context_unref)(context);
        found
    }
}

fn character(xkb: &XkbCommon, keysym: u32) -> Option<char> {
    // SAFETY: the function takes and gives plain numbers.
    match unsafe { (xkb.xkb_keysym_to_utf32)(keysym) } {
        0 => ACCENTS.chars().nth(keysym.checked_sub(FIRST_DEAD_KEY)? as usize),
        code => char::from_u32(code),
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CString;
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};

    use dotglade_input::{Control, Input};

    use super::*;

    struct Server(Child);

    impl Drop for Server {
        fn drop(&mut self) {
            // Asked politely, it takes its socket away.
            if Command::new("kill").arg(self.0.id().to_string()).status().is_err() {
                _ = self.0.kill();
            }
            _ = self.0.wait();
        }
    }

    #[test]
    fn keys_are_named_by_the_servers_layout_before_any_is_pressed() {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "64x64x24"]);
        let Ok(mut server) = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map(Server)
        else {
            return eprintln!("skipped: Xvfb is not installed");
        };
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().expect("Xvfb starts"));

        let mut input = Input::default();
        let layouts = [
            ("fr", "ZQSD", ["Z", "M", "^", ")", "1"]),
            ("de", "WASD", ["W", "Ö", "Ü", "ß", "1"]),
            ("us", "WASD", ["W", ";", "[", "-", "1"]),
        ];
        for (layout, walk, labels) in layouts {
            let Ok(status) =
                Command::new("setxkbmap").args(["-display", &display, layout]).status()
            else {
                return eprintln!("skipped: setxkbmap is not installed");
            };
            assert!(status.success());
            for (key, typed) in characters(Some(&CString::new(&*display).unwrap())).unwrap() {
                super::super::name(&mut input, key, typed);
            }
            let keys = [Key::KeyW, Key::Semicolon, Key::BracketLeft, Key::Minus, Key::Digit1];
            assert_eq!(keys.map(|key| input.label(Control::Key(key))), labels, "{layout}");
            assert_eq!(input.prompt("move"), walk);
        }
    }
}
