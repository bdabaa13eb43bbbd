"""Settings and saves in the browser's storage."""

from collections.abc import Callable

from host import Host
from tab import Tab

DENY = """
Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied for this document.", "SecurityError"); },
});
"""
FILL = """
for (let size = 1 << 23, key = 0; size >= 1; ) {
  try { localStorage[key++] = "x".repeat(size); } catch { size >>= 1; }
}
"""


def test_saves_last_and_two_games_on_one_origin_keep_their_own(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab().play(host.url + "?game=Moss")
    tab.order("play")
    tab.page.keyboard.down("d")
    tab.step(15)
    tab.page.keyboard.up("d")
    tab.step(60)
    place = tab["hero"]
    tab.order("save Höhle 1")
    tab.order("remember fern")

    tab.play(host.url + "?game=Moss 2")
    assert (tab["slots"], tab["word"]) == ([], "")
    tab.order("save Other")

    tab.play(host.url + "?game=Moss")
    assert (tab["slots"], tab["word"]) == (["Höhle 1"], "fern") and tab["hero"] != place
    tab.order("load Höhle 1")
    assert tab["hero"] == place and tab.complaints == []


def test_a_setting_is_stored_as_soon_as_the_page_is_hidden(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab().play(host.url)
    stored = "Object.values(localStorage).join()"
    tab.order("remember fern")
    assert "fern" not in tab.js(stored)
    tab.js("probe.hide(true)")
    assert "fern" in tab.js(stored)


def test_with_storage_denied_it_runs_and_says_so_once(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab(before=DENY).play(host.url)
    for order in ["save One", "remember fern", "save Two", "load One"]:
        tab.order(order)
        tab.step(30)
    assert tab["slots"] == ["One", "Two"] and tab.message() == ""
    assert len(tab.complaints) == 1 and "does not let the page store" in tab.complaints[0]


def test_full_storage_fails_a_save_and_keeps_the_old_one(
    new_tab: Callable[..., Tab], host: Host
) -> None:
    tab = new_tab().play(host.url)
    tab.order("save One")
    tab.js(FILL)
    for order in ["save One", "save Two", "load One"]:
        tab.order(order)
    assert tab["slots"] == ["One"]
    assert len(tab.complaints) == 2 and all("is full" in line for line in tab.complaints)
