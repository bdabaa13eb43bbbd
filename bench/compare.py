"""Runs the same scenes in Dotglade and in Bevy, by turns, and prints Bevy's cost over ours.

It exits with 1 if a ratio is under its target. docs/performance.md has the method.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import measuring
import scenes
from measuring import Figures
from scenes import Entity, buttons, crowd, cubes, lights, one_cube


@dataclass
class Case:
    entities: Callable[[], Iterable[Entity]]
    bevy: str
    # The least ratio of each figure.
    targets: Figures


def least(cpu: float, frame: float = 1, memory: float = 1) -> Figures:
    return {"cpu": cpu, "frame": frame, "memory": memory}


CASES = {
    "one-cube": Case(one_cube, "empty", least(4)),
    "spinning-10k": Case(lambda: cubes(100, 100, 300, spin=True), "cubes nx=100 nz=100", least(5)),
    "spinning-100k": Case(
        lambda: cubes(400, 250, 750, spin=True), "cubes nx=400 nz=250", least(5, memory=1.3)
    ),
    "still-100k": Case(
        lambda: cubes(400, 250, 750, spin=False),
        "cubes nx=400 nz=250 spin=0",
        least(10, memory=1.3),
    ),
    "still-1m": Case(
        lambda: cubes(1000, 1000, 146, spin=False),
        "cubes nx=1000 nz=1000 spin=0 d=146",
        least(25, frame=1.5, memory=2),
    ),
    "lights-64": Case(lights, "lights side=8", least(30, frame=3, memory=1.3)),
    "crowd-smooth": Case(lambda: crowd(0), "crowd", least(4)),
    "crowd-on-twos": Case(lambda: crowd(12), "crowd", least(10)),
    "buttons-5k": Case(buttons, "ui relabel=0", least(12)),
    "first-frame": Case(one_cube, "empty first=1", {"first_frame": 2}),
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of: {', '.join(CASES)}")
    parser.add_argument("--fox", type=Path, required=True, help="Khronos's Fox.glb")
    parser.add_argument("--dotglade", type=Path, default=Path("target/release/dotglade"))
    parser.add_argument("--bevy", type=Path, help="the peer. Without it there are no ratios")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="leave the scene files in this folder")
    options = parser.parse_args()
    for name in set(options.cases) - set(CASES):
        parser.error(f"there is no case {name}")
    return options


def compare(name: str, folder: Path, options: argparse.Namespace) -> list[str]:
    """Prints a case's row, and returns the targets that it misses."""
    case, ours, theirs, cells, missed = CASES[name], [], [], [], []
    scene = scenes.write(folder / f"{name}.json", case.entities())
    for _ in range(options.rounds):
        ours.append(measuring.dotglade(options.dotglade.resolve(), scene))
        if options.bevy:
            theirs.append(measuring.bevy(options.bevy.resolve(), case.bevy, folder))
    for figure, target in case.targets.items():
        cell = f"{figure} {median(run[figure] for run in ours):.2f}"
        if theirs:
            ratio = median(b[figure] / a[figure] for a, b in zip(ours, theirs, strict=True))
            cell += f" against {median(run[figure] for run in theirs):.1f}: {ratio:.1f}×"
            if ratio < target:
                missed.append(f"{name} {figure} {ratio:.1f}<{target}")
        cells.append(cell)
    print("|", " | ".join([name, *cells]), "|", flush=True)
    return missed


def main() -> None:
    options = parse()
    print("Times are in milliseconds, and memory in MiB.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(options.fox, folder / scenes.FOX)
        names = options.cases or CASES
        missed = [miss for name in names for miss in compare(name, folder, options)]
    if options.bevy:
        print(f"Under target: {', '.join(missed)}" if missed else "Every target is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
