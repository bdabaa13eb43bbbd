"""Keys, the pointer, touch, pads, full screen, and sound at the first input."""

from collections.abc import Callable

from host import Host
from tab import Tab

# In a tab of 320 x 180, with the scene of `scenes.controls`.
FIELD, TOGGLE, WORLD = (80, 22), (16, 158), (250, 90)
PAD = """
window.pad = {
  id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0],
  buttons: Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 })),
};
window.pads = [];
navigator.getGamepads = () => pads.map((pad) => structuredClone(pad));
"""


def test_the_game_has_the_keys_but_for_reload_zoom_and_the_tools(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab().play(host.url)
    games = ["ArrowDown", "Space", "PageDown", "Tab", "Backspace", "Slash", "Control+KeyS"]
    browsers = ["F5", "F12", "Control+KeyR", "Meta+KeyL", "Control+Shift+KeyI", "Control+Minus"]
    for keys in games + browsers:
        code = keys.split("+")[-1]
        tab.page.keyboard.press(keys)
        tab.wait_for(f"'{code}' in probe.keys")
        assert tab.js(f"probe.keys.{code}") == (keys in games), keys


def test_a_field_is_clicked_and_typed_in(new_tab: Callable[..., Tab], host: Host) -> None:
    tab = new_tab().play(host.url)
    tab.order("play")
    tab.page.mouse.click(*FIELD)
    tab.step()
    tab.page.keyboard.type("Wad 42!x")
    tab.page.keyboard.press("Backspace")
    for kind in ("keyDown", "keyUp"):
        tab.devtools.send("Input.dispatchKeyEvent", {"type": kind, "key": "ö", "code": "Semicolon"})
    tab.step()
    assert tab["typed"] == "Wad 42!ö" and tab["hero"] == [0, 0, 0]


def test_the_first_finger_is_the_pointer(new_tab: Callable[..., Tab], host: Host) -> None:
    tab = new_tab(has_touch=True).play(host.url)

    def touch(kind: str, *fingers: tuple[int, int]) -> None:
        points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
        tab.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.step()

    tab.page.touchscreen.tap(*TOGGLE)
    tab.step()
    assert tab["toggled"]
    touch("touchStart", TOGGLE)
    touch("touchCancel")
    assert tab["toggled"]

    touch("touchStart", WORLD)
    touch("touchStart", WORLD, TOGGLE)
    touch("touchMove", (200, 60), TOGGLE)
    assert tab["cursor"] == [200, 60]
    touch("touchEnd")
    assert tab["toggled"]


def test_a_pad_starts_the_game_and_walks(new_tab: Callable[..., Tab], starter_host: Host) -> None:
    tab = new_tab(before=PAD).play(starter_host.url)
    for change in ["pads = [pad]", "pad.buttons[0] = { pressed: true, touched: true, value: 1 }"]:
        tab.js(change)
        tab.step()
    assert tab["pads"] == 1 and tab["playing"]
    x, _, z = tab["hero"]
    tab.js("pad.axes[1] = -1")
    tab.step(15)
    # Up is away from the camera, which looks toward -X and -Z.
    assert tab["hero"][0] < x - 0.2 and tab["hero"][2] < z - 0.2
    tab.js("pads = []")
    tab.step()
    assert tab["pads"] == 0


def test_the_pointer_is_locked_at_a_click_and_again_after_it_escapes(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab().play(host.url)
    tab.order("capture true")
    assert tab.js("document.pointerLockElement") is None
    for _ in range(2):
        tab.js("document.exitPointerLock()")
        tab.wait_for("!document.pointerLockElement")
        tab.page.mouse.click(*WORLD)
        tab.wait_for("document.pointerLockElement")
    tab.step()
    before = tab["motion"]
    tab.page.mouse.move(WORLD[0] + 30, WORLD[1])
    tab.step()
    assert tab["motion"] != before
    tab.order("capture false")
    tab.wait_for("!document.pointerLockElement")
    assert tab.complaints == []


def test_full_screen_waits_for_input_and_follows_the_player_out(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab().play(host.url)
    tab.order("fullscreen true")
    tab.step(6)
    assert tab["fullscreen"] and tab.js("document.fullscreenElement") is None
    tab.page.keyboard.press("x")
    tab.wait_for("document.fullscreenElement")
    tab.step()
    tab.js("document.exitFullscreen()")
    tab.wait_for("(probe.frame(0), !probe.state.fullscreen)")

    for expected in ("document.fullscreenElement", "!document.fullscreenElement"):
        tab.page.keyboard.press("F11")
        tab.step()
        tab.wait_for(expected)


def test_a_loop_starts_at_the_first_input_and_rests_while_hidden(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab().play(host.url)
    tab.page.mouse.move(*WORLD)
    tab.page.keyboard.press("Escape")
    tab.step(30)
    assert tab.js("probe.speakers.length") == 0
    tab.page.mouse.click(*WORLD)
    tab.step()
    tab.wait_for("probe.speakers[0].state == 'running' && probe.loudest > 0.05")
    for hidden, state in [("true", "suspended"), ("false", "running")]:
        tab.js(f"probe.hide({hidden})")
        tab.wait_for(f"probe.speakers[0].state == '{state}'")
    assert tab.js("probe.speakers.length") == 1 and tab.complaints == []
