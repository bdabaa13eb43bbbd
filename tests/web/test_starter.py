"""The game that `dotglade new` makes, as it is exported."""

import gzip
import math
import re
import zipfile
from collections.abc import Callable

import pytest
from PIL import Image

from host import FOLDER, Host
from pictures import assert_alike, differing, render
from starter import EXPORT, GAME, pack
from tab import Tab

SIZE = (640, 480)
DOWNLOADS = ["index.html", "game.js", "game.wasm", "assets.pack"]


@pytest.fixture(scope="module")
def native(exported: str) -> Image.Image:
    return render(GAME, "starter", SIZE, seconds=2)


def test_the_download_is_at_most_3_mb_gzipped(exported: str, pytestconfig: pytest.Config) -> None:
    if pytestconfig.getoption("debug_export") or not exported:
        pytest.skip("only a fresh release export is held to this")
    size = sum(len(gzip.compress((EXPORT / name).read_bytes(), 6)) for name in DOWNLOADS)
    print(f"The download is {size:,} bytes gzipped")
    assert size <= 3_000_000
    printed = re.search(r"downloads ([\d.]+) MB gzipped", exported)
    assert printed and float(printed[1]) * 1e6 == pytest.approx(size, rel=0.02)
    assert "itch.io" not in exported


def test_the_zip_has_the_page_at_its_top_and_one_pack(exported: str) -> None:
    with zipfile.ZipFile(EXPORT.with_suffix(".zip")) as archive:
        assert set(DOWNLOADS) < set(archive.namelist())
        assert archive.read("assets.pack") == pack(GAME / "assets")


@pytest.mark.parametrize("back_end", ["webgpu", "webgl2"])
def test_keys_walk_the_hero_into_the_native_picture(
    new_tab: Callable[..., Tab], starter_host: Host, native: Image.Image, back_end: str
) -> None:
    tab = new_tab(back_end, SIZE).play(starter_host.url)
    assert tab.js("'gpu' in navigator") and tab.back_end() == back_end
    tab.step(3)
    tab.page.keyboard.press("Enter")
    tab.step(3)
    assert tab["playing"]
    start, standing = tab["hero"], tab.picture()
    tab.page.keyboard.down("d")
    tab.step(60)
    tab.page.keyboard.up("d")
    tab.step(54)

    assert tab["ticks"] == 120 and math.dist(start, tab["hero"]) > 2
    walked = tab.picture()
    assert differing(standing, walked).mean() > 0.2
    # Its picture is all edges, and has twice the stray texels of the scene in test_look.py.
    assert_alike(walked, native, f"starter-{back_end}", stray=0.005)
    assert sorted(starter_host.asked) == sorted(FOLDER + name for name in ["", *DOWNLOADS[1:]])
    assert tab.complaints == []


def test_the_preview_plays_by_the_real_clock(new_tab: Callable[..., Tab], exported: str) -> None:
    if not exported:
        pytest.skip("the last export is no longer served")
    address = re.search(r"Play it at (http://127\.0\.0\.1:\d+/)", exported)
    assert address
    tab = new_tab("webgpu", holds_clock=False).play(address[1] + "?webgl2")
    assert tab.back_end() == "webgl2"
    tab.page.keyboard.press("Enter")
    tab.wait_for("probe.state.playing")
    start = tab["hero"]
    tab.page.keyboard.down("ArrowRight")
    tab.wait_for(f"probe.state.hero[0] > {start[0]} + 0.5")
    assert tab.complaints == []
