"""Writes assets/sprites, and the fonts in assets/ui."""

from pathlib import Path

from . import font, glyphs, icons, lantern, logo, orb, portraits, skin

ASSETS = Path(__file__).parents[2] / "assets"
SPRITES = {
    "logo": logo.logo,
    "rule": logo.rule,
    "lantern": lantern.flickering,
    "lantern-out": lantern.snuffed,
    "brazier": lantern.brazier_marks,
    "orb-hollow": orb.hollow,
    "orb-liquid": orb.liquid,
    "orb-frame": orb.frame,
    "boss-frame": orb.boss_frame,
    "boss-fill": orb.boss_fill,
    "icons": icons.icons,
    "slot": icons.slot,
    "keeper-face": portraits.keeper,
    "snuffer-face": portraits.snuffer,
    "skin": skin.sheet,
    "plate": skin.plate,
    "ribbon": skin.ribbon,
    "chain": skin.chain,
    "glow": lantern.glow,
    "shade": skin.shade,
}


def main() -> None:
    for folder in "sprites", "ui":
        (ASSETS / folder).mkdir(parents=True, exist_ok=True)
    for name, draw in SPRITES.items():
        draw().save(ASSETS / "sprites" / f"{name}.png")
    small = glyphs.glyphs()
    large = {character: glyphs.doubled(dots) for character, dots in small.items()}
    (ASSETS / "ui" / "wick.ttf").write_bytes(font.truetype("Wick", 10, small))
    (ASSETS / "ui" / "wick-large.ttf").write_bytes(font.truetype("WickLarge", 20, large))


if __name__ == "__main__":
    main()
