"""The page: loading, its size, an iframe, and what a player is told when the game cannot run."""

import math
from collections.abc import Callable

import pytest

from host import Host, hosting
from starter import EXPORT
from tab import Tab

TITLE = "Moss </title><script>window.injected = true</script> & Co"
CANVAS = "document.querySelector('canvas')"


def test_the_bar_follows_the_bytes_and_the_title_stays_text(
    new_tab: Callable[..., Tab], starter_host: Host
) -> None:
    starter_host.stalled = "game.wasm"
    tab = new_tab(size=(640, 360))
    tab.page.goto(starter_host.url)
    bar = "document.querySelector('progress')"
    tab.wait_for(f"{bar}.position > 0.3")
    assert tab.js(f"{bar}.position < 0.8 && {bar}.checkVisibility()")
    assert tab.js("[document.title, document.querySelector('h1').innerText]") == [TITLE, TITLE]
    tab.picture().save(EXPORT.with_name("loading.png"))

    starter_host.go_on.set()
    assert tab.message() == ""
    sizes = [len(starter_host.files[name]) for name in ("game.wasm", "assets.pack")]
    assert tab.js(f"[{bar}.value, {bar}.max]") == [sum(sizes)] * 2
    assert tab.js("window.injected") is None


@pytest.mark.parametrize(("browser", "density"), [("webgpu", 1), ("dense", 1.5)])
def test_the_canvas_follows_the_page_and_its_density(
    new_tab: Callable[..., Tab], host: Host, browser: str, density: float
) -> None:
    tab = new_tab(browser).play(host.url)
    for width, height in [(320, 180), (500, 300), (200, 400)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.wait_for(f"innerWidth == {width}")
        tab.page.mouse.move(width - 20, 40)
        tab.step(45)
        pixels = [width * density, height * density]
        assert tab["size"] == pixels == tab.js(f"[{CANVAS}.width, {CANVAS}.height]")
        assert tab["cursor"] == pytest.approx([(width - 20) * density, 40 * density], abs=1)
    assert tab.complaints == []


def test_a_click_in_an_iframe_gives_it_the_keys_and_the_outer_page_stays_still(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    outer = f"""<body style="margin: 0; height: 5000px"><input style="position: fixed; top: 250px">
        <iframe src="{host.url}" width=320 height=180 allow="autoplay; fullscreen; gamepad"></iframe>"""
    with hosting({"index.html": outer.encode()}) as portal:
        tab = new_tab(size=(400, 300))
        tab.page.goto(portal.url)
        frame = tab.page.frames[1]
        frame.wait_for_function("cover.hidden", polling=50)
        frame.evaluate("probe.orders.push('play'), probe.frame(50).then(() => probe.frame(50))")

        def walk(key: str) -> float:
            start = frame.evaluate("probe.state.hero")
            tab.page.keyboard.down(key)
            frame.evaluate("probe.frame(250)")
            tab.page.keyboard.up(key)
            end = frame.evaluate("probe.state.hero")
            frame.evaluate("probe.frame(250).then(() => probe.frame(250))")
            return math.dist(start, end)

        tab.page.mouse.click(20, 260)
        assert walk("d") == 0 and tab.js("document.querySelector('input').value") == "d"
        tab.page.mouse.click(250, 90)
        assert walk("ArrowDown") > 0.1
        tab.page.keyboard.press("Space")
        tab.page.mouse.wheel(0, 120)
        assert walk("d") > 0.1
        assert frame.evaluate("probe.state.wheel") < 0 and tab.js("scrollY") == 0


def test_a_hidden_tab_and_a_stall_are_not_caught_up_on(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab().play(host.url)
    tab.step(3)
    tab.js("probe.hide(true), probe.hide(false), probe.frame(600_000)")
    assert tab["ticks"] == 3
    tab.js("probe.frame(600_000)")
    assert tab["ticks"] == 3 + 15


@pytest.mark.parametrize(
    ("browser", "before", "told"),
    [
        ("webgl2", "delete window.WebAssembly", "needs WebAssembly"),
        ("neither", "", "WebGPU or WebGL2"),
    ],
)
def test_a_browser_that_lacks_something_is_told(
    new_tab: Callable[..., Tab], host: Host, browser: str, before: str, told: str
) -> None:
    tab = new_tab(browser, (640, 360), before)
    tab.page.goto(host.url)
    assert told in tab.message()
    tab.picture().save(EXPORT.with_name("message.png"))


def test_a_page_opened_as_a_file_says_how_to_serve_it(
    new_tab: Callable[..., Tab], exported: str
) -> None:
    tab = new_tab()
    tab.page.goto((EXPORT / "index.html").as_uri())
    assert "--serve" in tab.message()


@pytest.mark.parametrize(
    ("name", "fault", "told"),
    [
        ("assets.pack", "absent", "assets.pack: the server answered 403"),
        ("game.js", "absent", "could not be downloaded"),
        ("game.wasm", "dropped", "could not be downloaded"),
        ("game.wasm", "short", "download is damaged"),
        ("assets.pack", "short", "damaged or cut short"),
    ],
)
def test_a_failed_download_is_told_of_and_can_be_tried_again(
    new_tab: Callable[..., Tab], host: Host, name: str, fault: str, told: str
) -> None:
    whole = host.files.pop(name)
    if fault != "absent":
        host.files[name] = whole[:-100] if fault == "short" else whole
    host.dropped = name if fault == "dropped" else None
    tab = new_tab(size=(640, 480))
    tab.page.goto(host.url)
    assert told in tab.message()

    host.files[name], host.dropped = whole, None
    with tab.page.expect_navigation():
        tab.page.click("button")
    assert tab.message() == ""


@pytest.mark.parametrize(
    ("order", "told"),
    [("<b>fly", "nobody knows how to <b>fly"), ("recurse", "a fault"), ("quit", "has ended")],
)
def test_a_game_that_stops_says_why_and_falls_silent(
    new_tab: Callable[..., Tab], host: Host, order: str, told: str
) -> None:
    tab = new_tab().play(host.url)
    tab.page.keyboard.press("x")
    tab.step()
    tab.wait_for("probe.speakers[0].state == 'running'")
    tab.order(order)
    assert told in tab.message()
    tab.wait_for("probe.speakers[0].state != 'running'")


def test_a_lost_webgl_context_is_told_of_and_settings_are_kept(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab().play(host.url)
    tab.order("remember fern")
    tab.js(f"{CANVAS}.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
    tab.wait_for("!cover.hidden")
    assert "graphics device" in tab.message()
    assert tab.play(host.url)["word"] == "fern"


def test_a_lost_webgpu_device_is_replaced_unless_it_has_hardly_worked(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab("webgpu").play(host.url)
    device = f"{CANVAS}.getContext('webgpu').getConfiguration().device"
    lose = f"(window.old = {device}).destroy(), old.lost.then(() => {{}})"
    for _ in range(120):
        tab.js("probe.frame(0)")
    before = tab.picture()
    tab.js(lose)
    tab.wait_for(f"(probe.frame(0), {device} != old)")
    assert tab.message() == "" and tab.picture() == before

    tab.js(lose)
    tab.wait_for("(probe.frame(0), !cover.hidden)")
    assert "graphics device was lost" in tab.message()
