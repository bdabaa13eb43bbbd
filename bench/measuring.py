"""Runs Dotglade and the Bevy peer, and reads what they report."""

import json
import os
import subprocess
import sys
from pathlib import Path

# With "memory", the peak in MiB. All else is in milliseconds.
Figures = dict[str, float]


def run(*command: str | Path) -> tuple[str, float]:
    """The command's output, and its peak memory."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        output = child.stdout.read().decode() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    return output, usage.ru_maxrss / 1024


def dotglade(program: Path, scene: Path) -> Figures:
    output, memory = run(program, "bench", scene, "--json", "--size", "640x360", "--frames", "15")
    report = json.loads(output)
    times = {key.removesuffix("_ms"): ms for key, ms in report.items() if key.endswith("_ms")}
    return {**times, "memory": memory}


def bevy(program: Path, arguments: str, assets: Path) -> Figures:
    output, memory = run(program, *arguments.split(), "warm=4", "secs=3", f"assets={assets}")
    words = (word.split("=") for word in output.split("RESULT")[1].split())
    names = {"engine_cpu": "cpu", "from_main": "first_frame"}
    return {**{names.get(key, key): float(value) for key, value in words}, "memory": memory}
