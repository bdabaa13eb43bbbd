"""Loops of air and fire."""

import numpy as np

from .synth import Loop, Wave, clock, curve, decay, noise, swell, tone


def _wind(seconds: float, low: float, high: float, gusts: int, seed: int) -> Wave:
    turn = 2 * np.pi * clock(seconds) / seconds
    force = [1 + 0.4 * np.sin(gusts * turn + seed + side) + 0.2 * np.sin(turn) for side in (0, 1)]
    return np.stack([noise(seconds, low, high, seed + side) * force[side] for side in (0, 1)])


def glade() -> Wave:
    """Wind in leaves, crickets and an owl."""
    seconds = 14
    loop = Loop(seconds)
    random = np.random.default_rng(1)
    for pitch, chirps, pan, level in (4200, 21, -0.6, 0.1), (4700, 16, 0.7, 0.06):
        pulse = tone(curve(0.024, pitch, pitch * 0.97)) * swell(0.024, 0.008, 0.012)
        for chirp in range(chirps):
            start = chirp * seconds / chirps + random.uniform(0.1, 0.2)
            if random.random() < 0.8:
                for count in range(3):
                    loop.add(start + count * 0.036, pulse, level, pan)
    for start, length in (5.0, 0.4), (5.9, 0.14), (6.15, 0.7):
        hoot = tone(curve(length, 410, 445, 440, 400), 1, 0.08) * swell(length, 0.06, length / 2)
        loop.add(start, hoot, 0.16, 0.4)
    leaves = _wind(seconds, 1500, 3500, 3, 7)
    return loop.echoing(1.6, 0.5) + 0.05 * _wind(seconds, 120, 450, 2, 3) + 0.007 * leaves


def crypt() -> Wave:
    """A draught that hums on the music's key note, and dripping water."""
    seconds = 14
    loop = Loop(seconds)
    random = np.random.default_rng(2)
    for start in 0.9, 3.1, 3.6, 6.4, 8.8, 11.3, 12.2:
        pitch = random.uniform(800, 1500)
        drip = tone(curve(0.09, pitch, pitch * 2)) * decay(0.09, 0.02)
        loop.add(start, drip, random.uniform(0.25, 0.55), random.uniform(-0.8, 0.8))
    for start, pitch, pan in (0, 146.8, -0.4), (7, 220, 0.4):
        moan = noise(9, 0.3, 2.5, round(pitch)) * tone(curve(9, pitch, pitch), 1, 0.3)
        loop.add(start, moan * swell(9, 4, 4), 0.08, pan)
    return loop.echoing(3.5, 1.3) + 0.07 * _wind(seconds, 50, 200, 2, 9)


def crackle() -> Wave:
    seconds = 4
    loop = Loop(seconds)
    random = np.random.default_rng(3)
    for seed in range(64):
        pitch = random.uniform(700, 3500)
        snap = noise(0.03, pitch, pitch * 2, seed) * decay(0.03, random.uniform(0.002, 0.006), 5e-4)
        loop.add(random.uniform(0.02, seconds - 0.05), snap, 0.12 + random.random() ** 3)
    return np.asarray(loop.mix[0] + 0.06 * _wind(seconds, 70, 380, 5, 5)[0])
