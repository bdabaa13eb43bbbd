"""The whole look, on both back ends."""

from collections.abc import Callable

import pytest
from PIL import Image

import scenes
from host import Host
from pictures import assert_alike, render
from starter import pack
from tab import Tab

SIZE = (960, 540)
SECONDS = 0.75


@pytest.fixture(scope="module")
def native(exported: str) -> Image.Image:
    return render(scenes.look(), "look", SIZE, SECONDS)


@pytest.mark.parametrize("back_end", ["webgpu", "webgl2"])
def test_the_look_is_the_native_one(
    new_tab: Callable[..., Tab], starter_host: Host, native: Image.Image, back_end: str
) -> None:
    starter_host.files["assets.pack"] = pack(scenes.look())
    tab = new_tab(back_end, SIZE).play(starter_host.url)
    tab.step(round(SECONDS * 60))
    assert tab.back_end() == back_end
    assert_alike(tab.picture(), native, f"look-{back_end}")
    assert tab.complaints == []


@pytest.mark.parametrize(
    "part", [*scenes.look_parts(), "edges", "lamp shadows", "Clouds", "LightShafts"]
)
def test_the_tolerance_would_notice_a_missing_part(
    native: Image.Image, part: str, pytestconfig: pytest.Config
) -> None:
    if not pytestconfig.getoption("missing_parts"):
        pytest.skip("this is for when the scene or the tolerance changes: give --missing-parts")
    lacking = render(scenes.look(without=part), "lacking", SIZE, SECONDS)
    with pytest.raises(AssertionError, match="see "):
        assert_alike(lacking, native, "lacking")
