"""The benchmark scenes, as entities of a scene file. bevy/src/scenes.rs has Bevy's."""

import colorsys
import json
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Entity = dict[str, Any]

FOX = "Fox.glb"
CUBE = {"kind": "cube"}
SUN: Entity = {"Transform": {"rotation": [-48, 34, 0]}, "Sun": {"shadows": False}}


def write(path: Path, entities: Iterable[Entity]) -> Path:
    with path.open("w") as file:
        file.write('{"version": 1, "entities": [')
        for number, entity in enumerate(entities):
            file.write((",\n" if number else "\n") + json.dumps(entity))
        file.write("\n]}\n")
    return path


def hsl(hue: float, saturation: float, lightness: float) -> str:
    channels = colorsys.hls_to_rgb(hue % 360 / 360, lightness, saturation)
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


def camera(x: float, y: float, z: float) -> Entity:
    """Looks at the origin and drifts, so that no frame can be reused whole."""
    pitch, yaw = -math.atan2(y, math.hypot(x, z)), math.atan2(x, z)
    return {
        "Transform": {"position": [x, y, z], "rotation": [*map(math.degrees, (pitch, yaw)), 0]},
        "Velocity": {"linear": [y / 100, 0, 0]},
        "Camera": {"projection": "perspective", "fov": 45},
    }


def one_cube() -> list[Entity]:
    return [camera(2, 2, 3), SUN, {"Shape": CUBE, "Material": {"color": "#e61a1a"}}]


def cubes(columns: int, rows: int, distance: float, *, spin: bool) -> Iterator[Entity]:
    yield from (camera(0, 0.8 * distance, 0.6 * distance), SUN)
    materials = [{"color": hsl(45 * k, 0.8, 0.5)} for k in range(8)]
    motion = {"Velocity": {"angular": [0, 57.3, 0]}} if spin else {}
    for z in range(rows):
        for x in range(columns):
            place = {"position": [2 * x - columns + 1, 0, 2 * z - rows + 1]}
            yield {"Transform": place, "Shape": CUBE, "Material": materials[(x + z) % 8], **motion}


def lights(columns: int = 8, rows: int = 8, *, spacing: float = 5) -> Iterator[Entity]:
    yield camera(0, 44, 33)
    yield {"Transform": {"scale": [40, 1, 40]}, "Shape": {"kind": "plane"}}
    for k in range(400):
        place = {"position": [k % 20 * 2 - 19, 1, k // 20 * 2 - 19], "scale": [0.5, 2, 0.5]}
        yield {"Transform": place, "Shape": CUBE}
    places = [[10, 0.5, 0], [0, 0.5, 10], [-10, 0.5, 0], [0, 0.5, -10]]
    movers = [{"Transform": {"position": place}, "Shape": CUBE} for place in places]
    yield {"Velocity": {"angular": [0, -28.6, 0]}, "children": movers}
    for k in range(columns * rows):
        x, z = k % columns - (columns - 1) / 2, k // columns - (rows - 1) / 2
        lamp = {"range": 6.4, "color": hsl(47 * k, 0.7, 0.7)}
        yield {"Transform": {"position": [x * spacing, 3, z * spacing]}, "PointLight": lamp}


def crowd(poses_per_second: int, count: int = 1000) -> Iterator[Entity]:
    yield from (camera(0, 56, 42), SUN)
    for k in range(count):
        place = [(k % 40 - 19.5) * 1.5, 0, (k // 40 - 12) * 2]
        playing = {"clip": "Run", "time": k * 0.013 % 1, "poses_per_second": poses_per_second}
        yield {
            "Transform": {"position": place, "scale": [0.01] * 3},
            "Model": {"path": FOX},
            "Animator": playing,
        }


def box(x: int, y: int, width: int, height: int, **rest: object) -> Entity:
    corner = {key: [0, 0] for key in ("anchor_min", "anchor_max", "pivot")}
    return {"UiNode": {**corner, "position": [x, y], "size": [width, height]}, **rest}


def buttons(panels: int = 5) -> Iterator[Entity]:
    """A thousand to a panel."""

    def button(k: int) -> Entity:
        label = box(0, 0, 6, 7, Text={"text": f"{k:02}", "size": 5})
        return box(6 * k, 0, 6, 7, Sprite={"color": hsl(7 * k, 0.6, 0.3)}, children=[label])

    yield camera(2, 2, 3)
    rows = [box(0, 7 * r, 600, 7, children=[button(k) for k in range(100)]) for r in range(10)]
    yield from (box(0, 70 * panel, 600, 70, children=rows) for panel in range(panels))
