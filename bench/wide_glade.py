"""Writes the glade with ten times its area and its things, and the same view, to the named file."""

import json
import math
import os
import re
import sys
from pathlib import Path

GLADE = Path(__file__).resolve().parent.parent / "examples" / "assets" / "glade.json"
COPIES = 10


def tiled(rows: list[str], side: int) -> list[str]:
    margin = (side - len(rows)) // 2
    wrapped = [(k - margin) % len(rows) for k in range(side)]
    return ["".join(rows[z][x] for x in wrapped) for z in wrapped]


def main() -> None:
    out = Path(sys.argv[1]).resolve()
    scene = json.loads(re.sub(r"^\s*//.*", "", GLADE.read_text(), flags=re.MULTILINE))
    camera, sun, ground, *things = scene["entities"]
    terrain = ground["Terrain"]
    side = len(terrain["heights"])
    for grid in ("heights", "kinds"):
        terrain[grid] = tiled(terrain[grid], 2 * math.ceil(side * math.sqrt(COPIES) / 2))

    entities = [camera, sun, ground]
    for x, z in [(x, z) for x in (-1, 0, 1) for z in (-1, 0, 1)] + [(-1.5, 1.5)]:
        for thing in json.loads(json.dumps(things)):
            thing["Transform"]["position"][0] += x * side
            thing["Transform"]["position"][2] += z * side
            if "prefab" in thing:
                thing["prefab"] = os.path.relpath(GLADE.parent / thing["prefab"], out.parent)
            entities.append(thing)
    out.write_text(json.dumps({"version": 1, "entities": entities}))


if __name__ == "__main__":
    main()
