"""Sounds that play once. Those with a pitch are in the music's key."""

import numpy as np

from .instruments import bell, drum, harp, horn, lute, pad, toll
from .synth import (
    Wave,
    band,
    clock,
    curve,
    decay,
    echoing,
    hertz,
    layer,
    noise,
    ring,
    saw,
    swell,
    tone,
    whoosh,
)


def _burst(life: float, low: float, high: float, seed: int) -> Wave:
    return noise(life * 5, low, high, seed) * decay(life * 5, life)


def _clatter(seconds: float, count: int, pitch: float, fading: float, seed: int) -> Wave:
    """Bones, stones or links that knock together."""
    random = np.random.default_rng(seed)
    modes = (1, 1, 0.012), (1.62, 0.6, 0.009), (2.7, 0.4, 0.005)
    knocks = []
    for knock in range(count):
        share = (knock + random.uniform(0, 0.7)) / count
        wave = ring(0.06, pitch * random.uniform(0.6, 1.5), *modes)
        knocks.append((share * seconds, wave * (1 - fading * share)))
    return layer(*knocks)


def _growl(pitch: Wave, seconds: float, mouth: float, seed: int) -> Wave:
    throat = saw(pitch * (1 + 0.06 * noise(seconds, 8, 50, seed)), 40)
    rough = throat * (1 + 0.6 * np.sin(2 * np.pi * 27 * clock(seconds)))
    voice = np.tanh(2 * rough + 0.7 * noise(seconds, 200, 2000, seed + 1))
    return 0.3 * voice + band(voice, mouth, mouth * 1.3) + band(voice, mouth * 2.4, mouth * 2.6)


def step(seed: int) -> Wave:
    heel = drum(95 + 9 * seed, 0.016)
    return layer((0, heel), (0.012 + 0.006 * seed, 0.55 * _burst(0.022, 600, 3000, seed)))


def swing(seed: int) -> Wave:
    air = whoosh(curve(0.24, 500, 1100, 2100 + 200 * seed, 1000, 600), seed)
    return air * swell(0.24, 0.1, 0.14)


def hit(seed: int) -> Wave:
    edge = ring(0.2, 1250 + 170 * seed, (1, 0.25, 0.04), (1.51, 0.2, 0.03), (2.83, 0.15, 0.02))
    blow = layer(
        (0, drum(135 + 12 * seed, 0.03)), (0, 1.6 * _burst(0.035, 600, 4500, seed)), (0, edge)
    )
    return np.tanh(1.8 * blow)


def dash() -> Wave:
    cloth = 1 + 0.35 * np.sin(2 * np.pi * 34 * clock(0.34))
    return whoosh(curve(0.34, 350, 1300, 900, 400), 8) * cloth * swell(0.34, 0.05, 0.27)


def blast() -> Wave:
    """It goes off 0.2 s in, as the keeper's clip does."""
    breath = whoosh(curve(0.22, 300, 700, 2400), 1) * swell(0.22, 0.19, 0.03)
    fire = whoosh(curve(0.9, 1500, 500, 250, 150), 2) * decay(0.9, 0.22)
    boom = np.tanh(1.5 * layer((0, drum(55, 0.18)), (0, fire), (0, _burst(0.08, 900, 5000, 3))))
    shine = [(0.2, 0.16 * bell(note, 0)) for note in (74, 81, 86)]
    return echoing(layer((0, 0.5 * breath), (0.2, boom), *shine), 0.9, 0.25)


def hurt(seed: int) -> Wave:
    cry = _growl(curve(0.22, 210 + 25 * seed, 190, 120), 0.22, 620, seed) * decay(0.22, 0.1, 0.015)
    return layer((0, drum(80, 0.05)), (0, 0.5 * _burst(0.02, 500, 3000, seed)), (0.02, 0.8 * cry))


def death() -> Wave:
    fall = [(0.15 + 0.26 * count, 0.5 * harp(n, 0.3)) for count, n in enumerate((69, 65, 64, 62))]
    glass = 0.25 * _clatter(0.3, 9, 3200, 0.8, 1)
    return echoing(layer((0, drum(55, 0.2)), (0, 0.6 * toll(50, 0)), (0.05, glass), *fall), 2, 0.4)


def kindle() -> Wave:
    """A fire catches, and bells ring the theme's first notes."""
    flare = whoosh(curve(1.1, 150, 900, 600, 350, 250), 4) * decay(1.1, 0.4, 0.16)
    notes = [(0.2 + 0.14 * count, 0.4 * bell(n, 0)) for count, n in enumerate((69, 74, 76, 81))]
    sparks = 0.15 * _clatter(0.9, 12, 2600, 0.8, 2)
    return echoing(layer((0, flare), (0.1, 0.5 * drum(73.4, 0.12)), (0.2, sparks), *notes), 1, 0.3)


def pickup() -> Wave:
    modes = (1, 1, 0.11), (2, 0.3, 0.06), (4, 0.12, 0.03)
    return layer((0, 0.7 * ring(0.3, hertz(81), *modes)), (0.07, ring(0.5, hertz(86), *modes)))


def heal() -> Wave:
    gulps = [(0.09 * n, tone(curve(0.08, 240, 520 + 90 * n)) * decay(0.08, 0.04)) for n in range(3)]
    glow = [(0.2 + 0.06 * count, 0.4 * harp(n, 0)) for count, n in enumerate((65, 69, 72, 77))]
    return layer(*gulps, *glow)


def gate() -> Wave:
    grind = noise(1.2, 70, 500, 1) * (1 + 0.6 * tone(curve(1.2, 13, 21))) * swell(1.2, 0.1, 0.2)
    iron = ring(0.7, 196, (1, 0.4, 0.2), (2.32, 0.4, 0.15), (4.25, 0.25, 0.1), (6.6, 0.15, 0.06))
    chain = 0.35 * _clatter(1.1, 17, 1700, 0.2, 5)
    return echoing(layer((0, 0.4 * grind), (0, chain), (1.1, drum(58, 0.1)), (1.1, iron)), 1, 0.35)


def husk_windup(seed: int) -> Wave:
    hiss = whoosh(curve(0.45, 900, 1300, 2300), seed) * swell(0.45, 0.35, 0.08)
    return layer((0, 0.7 * hiss), (0, 0.4 * _clatter(0.4, 10, 1000, -1, seed)))


def hexer_windup() -> Wave:
    pitch = curve(0.8, 294, 340, 440, 587) * (1 + 0.025 * tone(curve(0.8, 7, 18)))
    chant = tone(pitch, 1, 0, 0.3) + 0.6 * tone(pitch * 1.414) + 0.5 * whoosh(pitch * 4, 1)
    return echoing(chant * swell(0.8, 0.6, 0.08), 0.6, 0.4)


def hexer_bolt() -> Wave:
    pitch = curve(0.4, 1200, 560, 380, 290, 250)
    bolt = tone(pitch * (1 + 0.1 * tone(curve(0.4, 70, 30))), 1, 0.4, 0.3) + whoosh(pitch * 2, 2)
    return echoing(bolt * decay(0.4, 0.12, 0.006), 0.6, 0.3)


def brute_windup() -> Wave:
    growl = _growl(curve(0.85, 52, 58, 66, 88), 0.85, 330, 1) * swell(0.85, 0.4, 0.12)
    return layer((0, _burst(0.05, 500, 2200, 1)), (0.2, _burst(0.05, 400, 1800, 2)), (0.03, growl))


def brute_charge() -> Wave:
    hooves = [(start, drum(64, 0.05)) for start in (0, 0.09, 0.26, 0.35, 0.52, 0.61, 0.78)]
    bellow = _growl(curve(0.6, 95, 110, 92, 70), 0.6, 450, 2) * swell(0.6, 0.03, 0.4)
    return layer(*hooves, (0, 0.6 * bellow), (0, 0.2 * _clatter(0.85, 14, 700, 0.4, 3)))


def boss_windup() -> Wave:
    """His bell, rung backward."""
    rising = (toll(50, 0) + 0.6 * toll(56, 0))[: len(clock(1.1))][::-1]
    return (rising + 0.7 * whoosh(curve(1.1, 150, 300, 1200), 6)) * swell(1.1, 0.9, 0.04)


def boss_slam() -> Wave:
    blow = layer(
        (0, 1.4 * drum(46, 0.2)), (0, 2 * _burst(0.13, 150, 2500, 7)), (0, 0.5 * toll(50, 0))
    )
    return echoing(layer((0, np.tanh(blow)), (0.12, 0.2 * _clatter(0.7, 13, 800, 0.9, 4))), 1, 0.3)


def boss_roar() -> Wave:
    pitch = curve(1.7, 55, 82, 86, 78, 66, 44)
    throats = _growl(pitch, 1.7, 480, 3) + 0.6 * _growl(pitch * 1.414, 1.7, 700, 5)
    return echoing((throats + 0.5 * whoosh(pitch * 14, 9)) * swell(1.7, 0.2, 0.8), 1.6, 0.5)


def enemy_death(seed: int) -> Wave:
    sigh = whoosh(curve(0.5, 1500, 700, 350), seed) * decay(0.5, 0.16, 0.02)
    bones = 0.7 * _clatter(0.4, 9, 950, 0.85, seed + 10)
    return layer((0, 0.7 * drum(90, 0.04)), (0, 0.6 * sigh), (0.02, bones))


def line() -> Wave:
    return tone(curve(0.06, 294, 294), 1, 0.3, 0.35, 0, 0.12) * decay(0.06, 0.025, 0.004)


def click() -> Wave:
    return lute(74, 0) * decay(0.35, 0.045)


def victory() -> Wave:
    """The theme's opening, in the major."""
    tune = (0, 57, 0.25), (0.25, 62, 0.37), (0.62, 64, 0.13), (0.75, 66, 0.5), (1.25, 69, 1.3)
    horns = [(start, 0.6 * horn(note, seconds)) for start, note, seconds in tune]
    bells = [(start, 0.3 * bell(note + 12, 0)) for start, note, _ in tune]
    chord = [(1.0, 0.2 * pad(note, 1.4)) for note in (50, 57, 62, 66)]
    return echoing(layer(*horns, *bells, *chord, (1.25, 0.6 * drum(73.4, 0.2))), 1.6, 0.4)


def all_effects() -> dict[str, Wave]:
    varied = (step, 3), (swing, 2), (hit, 3), (hurt, 2), (husk_windup, 2), (enemy_death, 2)
    keeper = dash, blast, death, kindle, pickup, heal, gate, line, click, victory
    foes = hexer_windup, hexer_bolt, brute_windup, brute_charge, boss_windup, boss_slam, boss_roar
    waves = {make.__name__: make() for make in (*keeper, *foes)}
    for vary, count in varied:
        waves |= {f"{vary.__name__}_{seed}": vary(seed) for seed in range(1, count + 1)}
    return waves
