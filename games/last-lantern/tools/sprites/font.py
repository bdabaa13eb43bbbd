"""Writes glyphs as a TrueType font, which comes out dot for dot at its own size."""

from itertools import accumulate
from struct import pack, unpack

from .glyphs import Dots

DOT = 100


def _metrics(dots: Dots, size: int) -> bytes:
    """How far the glyph moves the pen, and where it starts."""
    columns = [x for x, _ in dots] or [0, size // 5 - 1]
    return pack(">2h", (max(columns) + 1 + size // 10) * DOT, min(columns) * DOT)


def _outline(dots: Dots) -> bytes:
    """A clockwise rectangle for each upright run of dots."""
    if not dots:
        return b""
    feet = sorted((x, y) for x, y in dots if (x, y - 1) not in dots)
    heads = sorted((x, y + 1) for x, y in dots if (x, y + 1) not in dots)
    xs: list[int] = []
    ys: list[int] = []
    for (x, foot), (_, head) in zip(feet, heads, strict=True):
        xs += [DOT * side for side in (x, x, x + 1, x + 1)]
        ys += [DOT * end for end in (foot, head, head, foot)]
    steps = [b - a for axis in (xs, ys) for a, b in zip([0, *axis], axis, strict=False)]
    header = pack(">5h", len(feet), min(xs), min(ys), max(xs), max(ys))
    ends = pack(f">{len(feet)}H", *range(3, len(xs), 4))
    no_instructions, on_curve = bytes(2), b"\1" * len(xs)
    return _padded(header + ends + no_instructions + on_curve + pack(f">{len(steps)}h", *steps))


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _sum(data: bytes) -> int:
    return int(sum(unpack(f">{len(data) // 4}I", data))) % 2**32


def _character_map(characters: list[str]) -> bytes:
    """Format 12, with a group for each character."""
    groups = b"".join(pack(">3I", ord(c), ord(c), glyph) for glyph, c in enumerate(characters, 1))
    return pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(characters)) + groups


def _names(family: str) -> bytes:
    names = {1: family, 2: "Regular", 4: family, 6: family}
    records, strings = b"", b""
    for kind, name in names.items():
        records += pack(">6H", 3, 1, 0x409, kind, 2 * len(name), len(strings))
        strings += name.encode("utf-16-be")
    return pack(">3H", 0, len(names), 6 + len(records)) + records + strings


def truetype(family: str, size: int, drawn: dict[str, Dots]) -> bytes:
    em = size * DOT
    ascent, descent, widest = em * 9 // 10, -em // 5, em * 8 // 10
    characters = sorted(drawn)
    shapes = [drawn["?"], *(drawn[character] for character in characters)]
    outlines = [_outline(dots) for dots in shapes]
    count, most = len(shapes), max(map(len, shapes))
    one = 0x10000
    tables = {
        b"cmap": _character_map(characters),
        b"glyf": b"".join(outlines),
        b"head": pack(">4I2H16x", one, one, 0, 0x5F0F3CF5, 3, em)
        + pack(">9h", 0, descent, widest, ascent, 0, size, 2, 1, 0),
        b"hhea": pack(">I8h14xH", one, ascent, descent, 0, widest, 0, 0, widest, 1, count),
        b"hmtx": b"".join(_metrics(dots, size) for dots in shapes),
        b"loca": pack(f">{count + 1}I", *accumulate(map(len, outlines), initial=0)),
        b"maxp": pack(">I6H16x", one, count, most * 4, most, 0, 0, 1),
        b"name": _names(family),
        b"post": pack(">I28x", 3 * one),
    }
    # The last three numbers steer a binary search of 8 to 15 tables.
    directory = pack(">I4H", one, len(tables), 128, 3, 16 * len(tables) - 128)
    body, start, offsets = b"", 12 + 16 * len(tables), {}
    for tag, table in tables.items():
        offsets[tag] = start + len(body)
        directory += tag + pack(">3I", _sum(_padded(table)), offsets[tag], len(table))
        body += _padded(table)
    font = bytearray(directory + body)
    adjustment = offsets[b"head"] + 8
    font[adjustment : adjustment + 4] = pack(">I", (0xB1B0AFBA - _sum(bytes(font))) % 2**32)
    return bytes(font)
