"""Prints what ten times as much of each thing costs in engine CPU."""

import argparse
import shutil
import tempfile
from pathlib import Path

import measuring
import scenes
from scenes import buttons, crowd, cubes, lights

PAIRS = {
    "10,000 spinning cubes": (cubes(100, 100, 750, spin=True), cubes(400, 250, 750, spin=True)),
    "25 shadowed lights": (lights(5, 5, spacing=8), lights(25, 10, spacing=1.6)),
    "100 foxes": (crowd(0, 100), crowd(0)),
    "1,000 buttons": (buttons(1), buttons(10)),
    "100,000 cubes, most out of view": (
        cubes(316, 316, 146, spin=False),
        cubes(1000, 1000, 146, spin=False),
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fox", type=Path, required=True, help="Khronos's Fox.glb")
    parser.add_argument("--dotglade", type=Path, default=Path("target/release/dotglade"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copyfile(options.fox, Path(scratch, scenes.FOX))
        for name, pair in PAIRS.items():
            files = (scenes.write(Path(scratch, "scene.json"), entities) for entities in pair)
            few, many = (measuring.dotglade(options.dotglade.resolve(), it)["cpu"] for it in files)
            print(f"{name}: {few:.2f} ms. Ten times as many: {many:.2f} ms, {many / few:.1f}×")


if __name__ == "__main__":
    main()
