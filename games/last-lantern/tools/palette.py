"""The game's only colours. Warm ones are the keeper's and mean safety; cold ones are the dark's."""

from typing import NamedTuple


class Color(NamedTuple):
    """An sRGB colour, 0 to 255. It is a tuple, so Pillow takes it as it is."""

    red: int
    green: int
    blue: int

    @property
    def hex(self) -> str:
        """As a scene file writes it."""
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"

    @property
    def linear(self) -> tuple[float, ...]:
        """In linear light, 0 to 1, as glTF holds it."""
        shares = (channel / 255 for channel in self)
        return tuple(s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)


INK = Color(0x14, 0x11, 0x1F)
NIGHT = Color(0x24, 0x20, 0x38)
DUSK = Color(0x3B, 0x33, 0x55)
SLATE = Color(0x55, 0x50, 0x73)
STONE = Color(0x7D, 0x78, 0x94)
MIST = Color(0xAA, 0xA6, 0xB8)
BONE = Color(0xE6, 0xDC, 0xC3)
WHITE = Color(0xFF, 0xF8, 0xE7)
BARK = Color(0x4A, 0x30, 0x35)
WOOD = Color(0x7A, 0x4A, 0x3A)
TAN = Color(0xB0, 0x7D, 0x52)
BRASS = Color(0xD9, 0xA4, 0x41)
FLAME = Color(0xFF, 0xD6, 0x6B)
EMBER = Color(0xF2, 0x80, 0x3A)
BLOOD = Color(0xC2, 0x3B, 0x3B)
WINE = Color(0x7A, 0x25, 0x45)
PINE = Color(0x1F, 0x40, 0x46)
MOSS = Color(0x3C, 0x6A, 0x4F)
LEAF = Color(0x6F, 0x9A, 0x4E)
TEAL = Color(0x2F, 0x8C, 0x94)
GHOST = Color(0x7F, 0xE0, 0xD4)
VIOLET = Color(0x7B, 0x4F, 0xB0)
ORCHID = Color(0xC5, 0x82, 0xE0)
SKIN = Color(0xEA, 0xB4, 0x8F)

PALETTE = {name.lower(): value for name, value in globals().items() if isinstance(value, Color)}
