"""The health orb in its three layers, and the boss's bar."""

import math

from .picture import Picture, disc, strip

GLASS = 38
_WING = """
o...........
mo..........
omo.........
somoo.......
.sommo......
o.soomo.....
mo.ssoo.....
omoo.sso....
.somoodso...
..ssomodso..
.o..ssoodso.
.omoo.ssodso
..sommoodsdo
...sssoosdsd
.....sssdsdd
.......dddd.
"""


def _inside(ink: Picture) -> Picture:
    ball = disc(GLASS, lambda _x, _y, distance: "k" if distance < GLASS / 2 else ".")
    return Picture.painted(GLASS, GLASS, lambda x, y: ink.at(x, y) if (x, y) in ball.dots else ".")


def hollow() -> Picture:
    def ink(x: float, y: float, _: float) -> str:
        depth = math.hypot(x + 2, y + 3)
        return "k" if depth < 14 else "n" if depth < 19.5 else "d"

    return _inside(disc(GLASS, ink))


def liquid() -> Picture:
    """Eight frames, in which a glow sways and bubbles rise."""

    def frame(count: int) -> Picture:
        turn = count * math.pi / 4

        def ink(x: float, y: float, _: float) -> str:
            sway = 1.1 * math.sin(y / 3 + turn)
            checker = 0.55 if (x + y) % 2 else -0.55
            if math.hypot((x - 1 + sway) / 1.35, y - 8) + checker < 5.2:
                return "e"
            return "r" if math.hypot(x + sway / 2, y - 2.5) + checker < 15 else "v"

        picture = disc(GLASS, ink)
        for x, low, late in (11, 28, 0), (25, 22, 3), (18, 19, 5), (28, 29, 6):
            age = (count + late) % 8
            bubble = "e" if age < 4 else "xe ee" if age < 7 else ".e. e.e .e."
            picture.put(Picture.of(bubble), x + age // 3 % 2, low - age)
        return _inside(picture)

    return strip(*(frame(count) for count in range(8)))


def frame() -> Picture:
    """A brass ring between stone wings, with the glass's shine. The liquid starts at row 4."""

    def ring(x: float, y: float, distance: float) -> str:
        light = (-x * 0.6 - y * 0.8) / distance
        if distance < 18.2 or distance > 22:
            is_gleam = 13.6 < distance < 15.8 and light > 0.86
            is_bounce = 15.6 < distance < 16.7 and light < -0.88
            return "w" if is_gleam else "x" if is_bounce else "."
        if distance < 19.2:
            return "k"
        if distance < 20.2:
            return "u" if light > -0.3 else "y"
        return "w" if light > 0.97 else "f" if light > 0.55 else "y" if light > -0.3 else "t"

    hoop = disc(44, ring)
    edge = disc(46, lambda _x, _y, distance: "k" if 20 < distance < 23 else ".")
    wing = Picture.of(_WING).outlined()
    foot = Picture.of("""
        ...............ffy
        ..........ff..fyre
        .........fyt.fyvrr
        .....mmmmmyyfyytvv
        ...mmooooootttttyy
        .mmoosssssssssuutt
        ossssdddddddddddda
    """)
    picture = Picture(62, 50).put(wing, 3, 28).put(wing.flipped(), 45, 28)
    picture.put(edge, 8, 0).put(hoop, 9, 1).put(Picture.of("ww ww"), 16, 20)
    return picture.put(foot.mirrored().outlined(), 12, 41)


def boss_frame() -> Picture:
    """Stretches between ends of 20. The bar lies on rows 9 to 13."""
    rail = Picture.of("mmmmmmm kkkkkkk nnnnnnn nnnnnnn nnnnnnn nnnnnnn nnnnnnn kkkkkkk sssssss")
    skull = Picture.of("""
        ......g
        .g....b
        .b.b.bb
        .bbbbbg
        .mmmmmc
        .kkkkkk
        .mbbbbb
        mbbbbbb
        bkkkbbb
        bkgwkbb
        bkcgkbb
        mbkkbbk
        .mbbbmk
        ..obbbb
        ...bkbk
        ...mkmk
    """)
    end = Picture(21, 18).put(rail.outlined(), 13, 6).put(skull.mirrored(1).outlined())
    return Picture.painted(21, 18, end.at).mirrored()


def boss_fill() -> Picture:
    return Picture.of("wwww jjjj jjjj iiii iiii")
