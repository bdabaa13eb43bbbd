"""Each pitched instrument plays a MIDI note that is held for some seconds."""

from collections.abc import Callable
from functools import cache

import numpy as np

from .synth import Wave, clock, curve, decay, hertz, noise, ring, swell, tone

Instrument = Callable[[int, float], Wave]


def _string(note: int, seconds: float, life: float, plucked_at: float, slope: float) -> Wave:
    modes = [
        (n * (1 + 2e-5 * n * n), np.sin(np.pi * n * plucked_at) / n**slope, life / n**0.8)
        for n in range(1, 15)
    ]
    return ring(seconds, hertz(note), *modes)


@cache
def harp(note: int, seconds: float) -> Wave:
    return _string(note, seconds + 1.2, 0.8, 0.3, 1.5)


@cache
def lute(note: int, seconds: float) -> Wave:
    length = seconds + 0.35
    nail = noise(length, 1200, 4000, note) * decay(length, 0.008)
    return _string(note, length, 0.6, 0.17, 1.05) + 0.1 * nail


@cache
def bass(note: int, seconds: float) -> Wave:
    return _string(note, seconds + 0.1, 1.1, 0.22, 1.2)


@cache
def bell(note: int, seconds: float) -> Wave:
    modes = (1, 0.8, 0.9), (1.002, 0.2, 1.2), (2, 0.3, 0.5), (4.01, 0.16, 0.2), (6.8, 0.05, 0.07)
    return ring(seconds + 1.6, hertz(note), *modes)


@cache
def toll(note: int, seconds: float) -> Wave:
    """A church bell, with its hum an octave down and a short-lived minor third."""
    low = (0.5, 0.3, 2.0), (1, 0.7, 1.5), (1.003, 0.2, 1.8), (1.19, 0.14, 0.3)
    high = (2, 0.4, 0.9), (3, 0.2, 0.5), (4.07, 0.12, 0.3), (5.4, 0.06, 0.15)
    return ring(seconds + 2.5, hertz(note), *low, *high)


def _vibrato(note: int, seconds: float, depth: float) -> Wave:
    time = clock(seconds)
    return hertz(note) * (1 + depth * np.minimum(time * 2, 1) * np.sin(2 * np.pi * 5.1 * time))


@cache
def flute(note: int, seconds: float) -> Wave:
    length = seconds + 0.08
    breath = noise(length, hertz(note), hertz(note) * 3, note)
    voice = tone(_vibrato(note, length, 0.005), 1, 0.22, 0.14, 0.03) + 0.05 * breath
    return voice * swell(length, 0.06, 0.14) * curve(length, 0.6, 0.65, 0.45)


@cache
def horn(note: int, seconds: float) -> Wave:
    length = seconds + 0.06
    pitch = _vibrato(note, length, 0.004)
    bite = tone(pitch * 1.002, 0, 0.2, 0.4, 0.35, 0.28, 0.2, 0.13, 0.08, 0.05)
    voice = tone(pitch, 1, 0.5, 0.15) + bite * curve(length, 1, 0.7, 0.5)
    return 0.5 * voice * swell(length, 0.035, 0.1)


@cache
def pad(note: int, seconds: float) -> Wave:
    length = seconds + 0.5
    pitch = _vibrato(note, length, 0.001)
    voices = [tone(pitch * tuning, 1, 0.4, 0.25, 0.1, 0.07, 0.03) for tuning in (0.996, 1.0045)]
    return (tone(pitch) + 0.5 * (voices[0] + voices[1])) / 2 * swell(length, 0.5, 0.7)


@cache
def drum(pitch: float, life: float) -> Wave:
    length = life * 5
    skin = tone(pitch * (1 + 1.2 * np.exp(-clock(length) / 0.018)), 1, 0.3, 0.1)
    return skin * decay(length, life) + 0.4 * noise(length, 200, 1800, 3) * decay(length, 0.016)


@cache
def rattle(low: float, life: float) -> Wave:
    return noise(life * 5, low, low * 2.5, 4) * decay(life * 5, life, 0.004)
