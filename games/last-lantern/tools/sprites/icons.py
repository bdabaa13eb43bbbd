"""The three skills, and the slot that each sits in."""

import math

from .picture import Picture, disc, strip

SIDE = 20
_STRIKE = """
...........wwwww..
.........wwbbbbbw.
........wbbmmoobbw
.......wbbmo...obw
.......wbmo.....bw
......wbbmo.....b.
......wbmo.....m..
.....wbbmo........
.....wbmo.........
.ff.wbbmo.........
..fywbmo..........
...fymo...........
...ufyy...........
..utu.yt..........
.utu...tt.........
ffu...............
yt................
..................
"""
_DASH = """
..................
........fffffy....
........ttttuu....
.w......btttu.....
.wbw....btttu.....
..wbbww.btttu.....
.w.mbbbwbtttu.....
.wbw.mbbbyfyu.....
..mbbwbbmtttu.....
....mmbmttttu.....
........ttttuu....
.gggc..tttttttu...
.......ttttttbbtu.
..ggggc.tttttttttu
.......uuuuuuuuuuu
.cggc..aaa..aaaaa.
..................
..................
"""


def _ground(dark: str, light: str) -> Picture:
    def ink(x: float, y: float, distance: float) -> str:
        return light if distance + (0.6 if (x + y) % 2 else -0.6) < 9.5 else dark

    return disc(SIDE, ink)


def _blast() -> Picture:
    def ink(x: float, y: float, distance: float) -> str:
        ray = abs(math.cos(4 * math.atan2(y, x))) ** 3
        for letter, core, spike in ("w", 2.6, 1.5), ("f", 4.0, 3.6), ("e", 5.6, 5.0):
            if distance < core + spike * ray:
                return letter
        return "."

    return disc(SIDE, ink)


def icons() -> Picture:
    return strip(
        _ground("n", "s").put(Picture.of(_STRIKE).outlined()),
        _ground("n", "p").put(Picture.of(_DASH).outlined()),
        _ground("a", "v").put(_blast()),
    )


def slot() -> Picture:
    """26 a side, with a window of 20."""

    def ink(x: int, y: int) -> str:
        depth, along = sorted((min(x, 25 - x), min(y, 25 - y)))
        is_lit = x + y < 25
        if along == 0 or depth > 2:
            return "k" if (depth, along) == (3, 3) else "."
        if depth == 1:
            return ("f" if is_lit else "y") if along < 5 else ("o" if is_lit else "s")
        return "t" if (depth, along) == (2, 2) else "k"

    return Picture.painted(26, 26, ink)
