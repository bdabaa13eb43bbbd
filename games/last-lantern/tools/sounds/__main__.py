"""Writes assets/sounds. Files of a kind are about equally loud, and sounds.json mixes them."""

from pathlib import Path

import numpy as np

from . import ambience, effects, music, ogg
from .synth import RATE, Wave, band, swell

FOLDER = Path(__file__).parents[2] / "assets" / "sounds"
# Leaves room for the overshoot that encoding adds.
CEILING = 0.8


def _levelled(wave: Wave, level: float, decibels: float) -> Wave:
    return np.asarray(wave * min(10 ** (decibels / 20) / level, CEILING / np.abs(wave).max()))


def _effect(wave: Wave) -> Wave:
    """Cuts the silent tail, and levels the loudest tenth of a second."""
    wave = band(np.pad(wave, (0, RATE // 4)), 30, 11_000)[: len(wave)]
    wave = wave[: np.flatnonzero(np.abs(wave) > np.abs(wave).max() / 300)[-1]]
    seconds = len(wave) / RATE
    wave = wave * swell(seconds, 0.001, min(seconds / 8, 0.1))
    power = np.convolve(wave**2, np.ones(RATE // 10)).max() / (RATE // 10)
    # Silence at each end takes the encoder's pre-echo.
    return np.pad(_levelled(wave, power**0.5, -14), (RATE // 80, RATE // 50))


def _loop(wave: Wave, decibels: float) -> Wave:
    wave = band(wave, 30, 11_000)
    # Ears make little of the bass, so it counts for little.
    return _levelled(wave, float(band(wave, 100, 11_000).std()), decibels)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, wave in effects.all_effects().items():
        ogg.write(FOLDER / f"{name.replace('_', '-')}.ogg", _effect(wave), 0.8)
    ogg.write_loop(FOLDER / "crackle.ogg", _loop(ambience.crackle(), -26), 0.9, 2)
    ogg.write_loop(FOLDER / "glade-air.ogg", _loop(ambience.glade(), -28), 1, 6)
    ogg.write_loop(FOLDER / "crypt-air.ogg", _loop(ambience.crypt(), -28), 1, 16)
    for name, piece in music.PIECES.items():
        ogg.write_loop(FOLDER / f"{name}-music.ogg", _loop(piece(), -20), 0.9, 8)


if __name__ == "__main__":
    main()
