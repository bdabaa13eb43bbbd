"""The widgets' sheet: dark iron with brass, which catches fire where the focus is."""

from .picture import Picture

# A piece is drawn with digits for the colours that its state changes:
# 1 and 2 are its edge in light and in shade, 3 to 5 its face from light to dark, and 6 its trim.
_STATES = {
    "normal": "sdsdnt",
    "hover": "moosdy",
    "pressed": "tykaay",
    "focused": "ytrvaf",
    "disabled": "dnnnnd",
}
_BUTTON = """
.kkkkkkk
k6661111
k6kk3333
k6k34444
k1344444
k1444444
k1444444
k1444444
k1444444
k1444444
k1444444
k2444444
k6k54444
k6kk5555
k6662222
.kkkkkkk
"""
_PANEL = """
.kkkkk..
kffyytkk
kfwytkuu
kyytkkkk
kytkdddd
ktkkdnnn
.kukdnnn
.kukdnnn
"""
_RIM = """
.2222222
22kkkkkk
2k......
2k......
2k......
2k......
2k......
2k......
"""
_TOGGLE = """
.kkkkkkkkkk.
k6111111116k
k1kkkkkkkk2k
k1kkkkkkkk2k
k1kkkkkkkk2k
k1kkkkkkkk2k
k1kkkkkkkk2k
k1kkkkkkkk2k
k1kkkkkkkk2k
k1kkkkkkkk2k
k6222222226k
.kkkkkkkkkk.
"""
_FLAME = "...e.. ..ee.. ..efe. .effe. eefffe efwwfe efwwfe .effe."
_KNOB = """
...kk...
..kffk..
.kfyytk.
kfy66ytk
kfy44ytk
kyy55tuk
kyyyttuk
.kyttuk.
..ktuk..
...kk...
"""
_ARROW = "...6 ..66 .666 6666 .666 ..66 ...6"


def _cell(piece: Picture, left: int = 0, top: int = 0) -> Picture:
    return Picture(16, 16).put(piece, left, top)


def _from_corner(grid: str) -> Picture:
    rows = grid.split()
    return Picture.of(" ".join(rows + rows[::-1])).mirrored()


def _pieces() -> list[Picture]:
    """In the order of the sheet's rows."""
    track = Picture.of(".2222222 2kkkkkkk 2knnnnnn 2knnnnnn .1111111").mirrored()
    fill = Picture.of(".effffff .eeeeeee .rrrrrrr").mirrored()
    thumb = Picture.of(" ".join([".66.", "6112", *["1332"] * 12, "1222", ".22."]))
    arrow = _cell(Picture.of(_ARROW), 4, 4)
    return [
        Picture.of(_BUTTON).mirrored(),
        _from_corner(_PANEL),
        _from_corner(_RIM.replace("k......", "kkkkkkk")),
        _from_corner(_RIM),
        _cell(Picture.of(_TOGGLE), 1, 2),
        _cell(Picture.of(_TOGGLE), 1, 2).put(Picture.of(_FLAME), 4, 4),
        _cell(track, 0, 5),
        _cell(fill, 0, 6),
        _cell(Picture.of(_KNOB), 4, 3),
        arrow,
        arrow.flipped(),
        _cell(thumb, 10),
    ]


def sheet() -> Picture:
    whole = Picture(80, 192)
    for row, piece in enumerate(_pieces()):
        for column, (state, inks) in enumerate(_STATES.items()):
            cell = piece.swapped("123456", inks)
            if state == "disabled":
                cell = cell.swapped("wfeyrtu", "oosssdd")
            whole.put(cell, 16 * column, 16 * row)
    return whole


def plate() -> Picture:
    """A small nine-slice, with borders of 3, for keys and names."""
    return Picture.of(".kkkkk. ksssssk kdnnndk kdnnndk kdnnndk kdddddk .kkkkk.")


def shade() -> Picture:
    """Solid for 4 columns, which are tiled, and then thins out to the right by ordered dither."""
    order = (0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5)
    cover = 16, 15, 14, 14, 12, 12, 8, 8, 4, 4, 2, 2, 1
    return Picture.painted(52, 4, lambda x, y: "k" if order[y % 4][x % 4] < cover[x // 4] else ".")


def ribbon() -> Picture:
    """A band of cloth with forked ends, 17 long."""

    def ink(x: int, y: int) -> str:
        depth = min(y, 28 - y)
        inward = x - depth * 2 // 3
        if inward < 0:
            return "."
        if depth == 0 or inward == 0:
            return "y" if y < 14 else "t"
        return "k" if depth == 1 or inward == 1 else "d" if depth == 2 or inward == 2 else "n"

    return Picture.painted(16, 29, ink).mirrored().outlined()


def chain() -> Picture:
    """One link, to be tiled."""
    return Picture.of(".kyk. kyktk kyktk kyktk .ktk. .kyk.")
