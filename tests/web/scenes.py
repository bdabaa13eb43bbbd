"""Other assets for the starter game's program. With an empty title menu, a scene shows alone."""

import colorsys
import json
import shutil
from pathlib import Path

from starter import GAME, REPOSITORY, WORK

Entity = dict[str, object]


def write(name: str, entities: list[Entity], others: dict[str, Entity]) -> Path:
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "menus").mkdir(parents=True)
    files = {"main.json": {"entities": entities}, "menus/title.json": {"entities": []}, **others}
    for file, content in files.items():
        (folder / file).write_text(json.dumps({"version": 1, **content}))
    return folder


def at(x: float, y: float, z: float, scale: float | list[float] = 1) -> Entity:
    return {"Transform": {"position": [x, y, z], "scale": scale}}


def across(top: float, bottom: float) -> Entity:
    """A node in the left half of the window, between these shares of its height."""
    return {"UiNode": {"anchor_min": [0, top], "anchor_max": [0.5, bottom], "size": [0, 0]}}


def controls() -> Path:
    """Quick to draw. The field is at the top left, and the toggle at the bottom left."""
    entities = [
        {"Camera": {"resolution": 90}, **at(0, 0, 10)},
        {"id": "hero", "Saved": {}, "Player": {}, **at(0, 0, 0)},
        {"SoundEmitter": {"event": "hum"}},
        {"TextField": {}, "PointerOnly": {}, **across(0, 0.25)},
        {"Toggle": {"label": "Lamp"}, "PointerOnly": {}, **across(0.75, 1)},
    ]
    bank: Entity = {"events": {"hum": {"play": "chime.wav", "loop": True}}}
    bindings: Entity = {"actions": {}}
    folder = write("controls", entities, {"sounds.json": bank, "bindings.json": bindings})
    shutil.copy(GAME / "assets" / "chime.wav", folder)
    return folder


def lamps(shadows: bool) -> list[Entity]:
    """64 shadowed point lights, each with a post to cast a shadow."""
    entities: list[Entity] = []
    for index in range(64):
        x, z = index % 8 * 2.0 - 7, index // 8 * 1.5 - 8
        color = "#" + bytes(int(v * 255) for v in colorsys.hsv_to_rgb(index * 0.29, 0.6, 1)).hex()
        light = {"color": color, "range": 2.4, "intensity": 1.3, "shadows": shadows}
        entities.append({"PointLight": light, **at(x, 0.6, z)})
        entities.append(
            {"Shape": {"kind": "cube"}, **at(x - 0.3, 0.35, z + 0.2, [0.25, 0.7, 0.25])}
        )
    return entities


def label(text: str, x: float, style: Entity) -> Entity:
    node = {"anchor_min": [x, 0.06], "anchor_max": [x, 0.06]}
    return {"UiNode": node, "Text": {"text": text, "outline": {"color": "#211d40"}, **style}}


def look_parts(lamp_shadows: bool = True) -> dict[str, list[Entity]]:
    """The whole look, as parts that can each be left out."""
    gnome = {"Model": {"path": "gnome.glb"}, "Animator": {"clip": "walk"}}
    dissolve = {"shader": "dissolve.wgsl", "color": "#c8d0ff", "cull": "none"}
    sphere = {"Shape": {"kind": "sphere"}}
    glow = {"width": 6, "softness": 1, "color": "#fff0a0"}
    return {
        "lamps": lamps(lamp_shadows),
        "skin": [{**gnome, "Outline": {"color": "#ffffff", "width": 2}, **at(-1, 0, 6, 1.6)}],
        "glow": [{**sphere, "Material": {"color": "#e05070"}, "Outline": glow, **at(2, 0.6, 6)}],
        "shader": [{**sphere, "Material": dissolve, **at(-4.5, 1, 6, 2)}],
        "pixel text": [label("Pixel text", 0.15, {"style": "pixel", "size": 16})],
        "smooth text": [label("Smooth text", 0.8, {"style": "msdf", "size": 22})],
        "grass": [
            {
                "Shape": {"kind": "plane"},
                "Material": {"color": "#79b04a"},
                "Grass": {},
                **at(-12, 0.02, 0, [6, 1, 14]),
            }
        ],
        "tree": [{"Tree": {}, **at(-12, 0, -3)}],
        "water": [{"Shape": {"kind": "plane"}, "Water": {}, **at(12.5, -0.3, 0, [7, 1, 20])}],
        "particles": [{"Particles": {"preset": "fire"}, **at(5.5, 0, 6.5, 1.5)}],
    }


def look(without: str = "") -> Path:
    sun = {"Transform": {"rotation": [-48, -60, 0]}, "Sun": {"intensity": 0.7}}
    sky: Entity = {"Clouds": {"cover": 0.35}, "LightShafts": {}}
    camera = {"resolution": 270, "texels_per_unit": 15, "edges": without != "edges"}
    ground = {"Shape": {"kind": "cube"}, "Material": {"color": "#a8a0a0"}}
    entities: list[Entity] = [
        {"Transform": {"position": [0, 30, 30], "rotation": [-45, 0, 0]}, "Camera": camera},
        sun | {name: value for name, value in sky.items() if name != without},
        {**ground, **at(-4, -1, 0, [26, 2, 20])},
        {**ground, **at(12, -0.4, 2, [1.5, 2, 1.5])},
    ]
    parts = look_parts(lamp_shadows=without != "lamp shadows")
    entities += [one for name, part in parts.items() if name != without for one in part]
    folder = write("look", entities, {})
    shutil.copy(GAME / "assets" / "gnome.glb", folder)
    shutil.copy(REPOSITORY / "examples" / "assets" / "shaders" / "dissolve.wgsl", folder)
    return folder
