"""Oscillators, noise, envelopes, filters and reverb."""

import numpy as np
from numpy.typing import NDArray

RATE = 24_000
# Mono is (samples,) and stereo is (2, samples).
Wave = NDArray[np.float64]


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(note: float) -> float:
    """The frequency of a MIDI note."""
    return float(440 * 2 ** ((note - 69) / 12))


def curve(seconds: float, *points: float) -> Wave:
    """Straight lines through points that are spread evenly in time."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(points)), points)


def decay(seconds: float, life: float, attack: float = 0.002) -> Wave:
    """Rises in `attack`, falls to a third in every `life`, and ends on zero."""
    time = clock(seconds)
    return np.exp(-time / life) * swell(seconds, attack, seconds / 4)


def swell(seconds: float, attack: float, release: float) -> Wave:
    time = clock(seconds)
    level = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    return np.asarray(np.sin(level * np.pi / 2) ** 2)


def tone(pitch: Wave, *harmonics: float) -> Wave:
    """Harmonics of a moving pitch, less those that would alias."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    wave = np.zeros_like(phase)
    for number, level in enumerate(harmonics or (1.0,), 1):
        if level and number * pitch.max() < RATE * 0.45:
            wave += level * np.sin(number * phase)
    return wave


def saw(pitch: Wave, harmonics: int = 24) -> Wave:
    return tone(pitch, *(1 / number for number in range(1, harmonics + 1)))


def band(wave: Wave, low: float, high: float) -> Wave:
    """Keeps a band, with slopes of 12 dB an octave. It wraps round, so a loop stays one."""
    frequency = np.fft.rfftfreq(wave.shape[-1], 1 / RATE)
    gain = frequency**2 / np.sqrt((frequency**4 + low**4) * (1 + (frequency / high) ** 4))
    return np.fft.irfft(np.fft.rfft(wave) * gain, wave.shape[-1])


def noise(seconds: float, low: float, high: float, seed: int) -> Wave:
    wave = band(np.random.default_rng(seed).standard_normal(round(seconds * RATE)), low, high)
    return np.asarray(wave / wave.std() / 2)


def whoosh(pitch: Wave, seed: int) -> Wave:
    """Noise whose centre follows a pitch."""
    seconds = len(pitch) / RATE
    air = noise(seconds, 10, pitch.mean() / 3, seed) * tone(pitch)
    return air + 0.4 * noise(seconds, 10, pitch.mean() / 2, seed + 100) * tone(pitch * 2.1)


def ring(seconds: float, pitch: float, *modes: tuple[float, float, float]) -> Wave:
    """A struck body. Each mode is a ratio to the pitch, a level and a life."""
    time = clock(seconds)
    wave = np.zeros_like(time)
    for ratio, level, life in modes:
        if ratio * pitch < RATE * 0.45:
            wave += level * np.sin(2 * np.pi * ratio * pitch * time) * np.exp(-time / life)
    return wave * swell(seconds, 0.002, seconds / 4)


def layer(*parts: tuple[float, Wave]) -> Wave:
    """Mixes mono waves, each from its own time."""
    mix = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        mix[round(start * RATE) :][: len(wave)] += wave
    return mix


def room(seconds: float, seed: int) -> Wave:
    """The response of a stone room, whose highs die first."""
    dark = noise(seconds, 140, 1400, seed) * decay(seconds, seconds / 6, 0.04)
    bright = noise(seconds, 1400, 5000, seed + 1) * decay(seconds, seconds / 12, 0.02)
    response = dark + 0.7 * bright
    return np.asarray(response / np.sqrt(np.sum(response**2)))


def convolve(wave: Wave, response: Wave, length: int) -> Wave:
    return np.fft.irfft(np.fft.rfft(wave, length) * np.fft.rfft(response, length), length)


def echoing(wave: Wave, seconds: float, wet: float) -> Wave:
    response = room(seconds, 5)
    return layer((0, wave), (0, wet * convolve(wave, response, len(wave) + len(response))))


class Loop:
    """A stereo mix in which whatever rings past the end comes back at the start."""

    def __init__(self, seconds: float) -> None:
        self.mix = np.zeros((2, round(seconds * RATE)))

    def add(self, start: float, wave: Wave, level: float = 1, pan: float = 0) -> None:
        places = (round(start * RATE) + np.arange(len(wave))) % self.mix.shape[1]
        angle = (pan + 1) * np.pi / 4
        self.mix[0, places] += wave * level * np.cos(angle)
        self.mix[1, places] += wave * level * np.sin(angle)

    def echoing(self, seconds: float, wet: float) -> Wave:
        responses = np.stack([room(seconds, 11), room(seconds, 23)])
        return self.mix + wet * convolve(self.mix.mean(axis=0), responses, self.mix.shape[1])
