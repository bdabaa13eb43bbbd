"""The keeper's lantern and the braziers' marks."""

from .picture import Picture, disc, strip

_LEFT_HALF = """
..........ff
.........f..
.........y..
.........y..
..........yt
..........uu
.........fff
........fwfy
......ffytyy
f...fffytyyy
yffffyytyyyy
.yttttuttttt
...aaaaaaaaa
...fy.......
...yt.......
...yt.......
...yt.......
...yt.......
...yt.......
...yt.......
....yt......
....yt......
....yt......
....yt......
....yt......
....yt......
.....yt.....
.....yt.....
....ffffffff
....yyyyyyyy
.....uuuuuuu
.......yyyyy
.....fffyyyy
....yttttttt
"""
_FLAMES = """
....w.... ......... .....w... .........
....w.... ...w..... ....ww... ....w....
...ww.... ...ww.... ....ww... ....w....
...www... ...ww.... ...www... ....ww...
..wwww... ..wwww... ...wwww.. ...www...
..wwwww.. ..wwwww.. ..wwwww.. ..wwwww..
.wwwwww.. .wwwwwww. ..wwwwww. .wwwwwww.
.wwwwwww. .wwwwwww. .wwwwwww. .wwwwwww.
.wwwfwww. .wwwfwww. .wwwfwww. .wwwwwww.
.wwfffww. .wwfffww. .wwfffww. .wwwfwww.
..wfefw.. ..wfefw.. ..wfefw.. ..wfefw..
....a.... ....a.... ....a.... ....a....
...uuu... ...uuu... ...uuu... ...uuu...
"""
_BRAZIER = """
.....e.....
....ee..e..
....efe....
..e.effe...
..eeffee...
..effwfee..
..efwwwfe..
fffffyyyyyt
.yyyyyyttu.
..ttttuuu..
....yyu....
...yyttu...
"""


def lantern(frame: int) -> Picture:
    """In one of four frames."""
    cage = Picture.of(_LEFT_HALF).mirrored(1)
    shaded = cage.swapped("fyt", "ytu")
    cage.dots |= {(x, y): letter for (x, y), letter in shaded.dots.items() if x > 13}
    reach = (6.6, 6.2, 6.9, 6.3)[frame]
    light = disc(23, lambda x, y, _: "f" if x * x + y * y * 0.7 < reach**2 * 0.85 else "e")
    glass = Picture.painted(
        23, 28, lambda x, y: light.at(x, y - 10) if y > 12 and abs(x - 11) < 10.5 - y / 6 else "."
    )
    flame = Picture.of(" ".join(_FLAMES.split()[frame::4]))
    return Picture(23, 34).put(glass).put(flame, 7, 15).put(cage).outlined()


def flickering() -> Picture:
    return strip(*(lantern(frame) for frame in range(4)))


def glow() -> Picture:
    """Bands of light behind the lantern, in the same four frames."""

    def frame(pulse: float) -> Picture:
        def ink(x: float, y: float, distance: float) -> str:
            reach = distance + pulse + (1.2 if (x + y) % 2 else -1.2)
            return "u" if reach < 16 else "a" if reach < 24 else "n" if reach < 33 else "."

        return disc(71, ink)

    return strip(*(frame(pulse) for pulse in (0, 0.7, -0.4, 0.4)))


def snuffed() -> Picture:
    cold = lantern(0).swapped("wfeytua", "nnnosdn")
    metal = Picture.of(_LEFT_HALF).mirrored(1).swapped("fytua", "mosdn")
    smoke = Picture.of("..o .o. .o. o.. o.. .m. ..m ..m .m. ... .r. .d.")
    return cold.put(metal, 1, 1).put(smoke, 11, 16)


def brazier_marks() -> Picture:
    """Unlit, then lit."""
    lit = Picture.of(_BRAZIER)
    unlit = lit.swapped("fytu", "mosd")
    unlit.dots = {(x, y): letter for (x, y), letter in unlit.dots.items() if y > 6}
    unlit.put(Picture.of("..sd.s. .sddsdd"), 2, 5)
    return strip(unlit.outlined(), lit.outlined())
