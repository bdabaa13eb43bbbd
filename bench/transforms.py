"""Times the propagation of 100,000 transforms in Dotglade and in Bevy, by turns.

Bevy's figure is that of the settings with the lowest median. Both are wall time.
"""

import argparse
import re
import sys
from collections import defaultdict
from statistics import median

from measuring import run

TARGET = 5
OURS = ["cargo", "bench", "--quiet", "--package", "dotglade-sim", "--bench", "transforms"]
# The name of our row, and the peer's word for it.
CASES = {"all moving": "all", "1% moving": "scatter"}
SETTINGS = [f"ct={threads} staticopt={tracking}" for threads in (1, 2) for tracking in (0, 1)]


def number_after(label: str, text: str) -> float:
    return float(re.findall(rf"{re.escape(label)} *([\d.]+)", text)[0])


def spread(times: list[float]) -> str:
    return f"{median(times):.3f} ms ({min(times):.3f} to {max(times):.3f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bevy", required=True, help="the program that bench/bevy builds")
    parser.add_argument("--rounds", type=int, default=11)
    arguments = parser.parse_args()

    ours: dict[str, list[float]] = defaultdict(list)
    bevys: dict[str, dict[str, list[float]]] = {case: defaultdict(list) for case in CASES}
    for _ in range(arguments.rounds):
        table, _ = run(*OURS)
        for case, moves in CASES.items():
            ours[case].append(number_after(case, table))
            for settings in SETTINGS:
                result, _ = run(arguments.bevy, "hierarchy", f"move={moves}", *settings.split())
                bevys[case][settings].append(number_after("propagate=", result))

    ratios = []
    for case in CASES:
        settings, best = min(bevys[case].items(), key=lambda entry: median(entry[1]))
        ratios.append(median(best) / median(ours[case]))
        print(
            f"{case}: {spread(ours[case])}; Bevy with {settings}, {spread(best)}: {ratios[-1]:.2f}x"
        )
    if min(ratios) < TARGET:
        sys.exit(f"The target is {TARGET}x.")


if __name__ == "__main__":
    main()
