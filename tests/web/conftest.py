"""One export and a few browsers for all the tests, and a fresh profile and host for each."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import Browser, sync_playwright

import scenes
import starter
from host import Host, hosting
from tab import Tab

SOFTWARE = ["--use-angle=swiftshader", "--autoplay-policy=document-user-activation-required"]
FLAGS = {
    "webgpu": ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"],
    # Chromium then has `navigator.gpu`, which gives no adapter.
    "webgl2": [],
    # Emulated density does not reach the size that a canvas is told.
    "dense": ["--force-device-scale-factor=1.5"],
    "neither": ["--disable-webgl2"],
}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--debug-export", action="store_true", help="export with --debug")
    parser.addoption("--last-export", action="store_true", help="test the last run's export again")
    parser.addoption("--missing-parts", action="store_true", help="test the pictures' tolerance")


@pytest.fixture(scope="session")
def exported(pytestconfig: pytest.Config) -> Iterator[str]:
    """What the export said. Its preview is served meanwhile."""
    if pytestconfig.getoption("last_export"):
        yield ""
        return
    starter.make()
    flags = ["--debug"] if pytestconfig.getoption("debug_export") else []
    with starter.export_and_serve(flags) as said:
        yield said


@pytest.fixture(scope="session")
def browsers() -> Iterator[Callable[[str], Browser]]:
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Chromium is not on PATH. On Debian: sudo apt-get install chromium"
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch
        yield cache(lambda kind: launch(executable_path=program, args=SOFTWARE + FLAGS[kind]))


@pytest.fixture
def new_tab(browsers: Callable[[str], Browser]) -> Iterator[Callable[..., Tab]]:
    with ExitStack() as contexts:

        def new_tab(
            browser: str = "webgl2",
            size: tuple[int, int] = (320, 180),
            before: str = "",
            holds_clock: bool = True,
            has_touch: bool = False,
        ) -> Tab:
            context = browsers(browser).new_context(
                viewport={"width": size[0], "height": size[1]},
                has_touch=has_touch,
                device_scale_factor=1.5 if browser == "dense" else 1,
            )
            return Tab(contexts.enter_context(context).new_page(), before, holds_clock)

        yield new_tab


@pytest.fixture
def starter_host(exported: str) -> Iterator[Host]:
    files = (file for file in starter.EXPORT.iterdir() if file.is_file())
    with hosting({file.name: file.read_bytes() for file in files}) as host:
        yield host


@pytest.fixture
def host(starter_host: Host) -> Host:
    """The same program, with the scene of `scenes.controls`."""
    starter_host.files["assets.pack"] = starter.pack(scenes.controls())
    return starter_host
