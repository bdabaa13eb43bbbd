"""The keeper's theme, and a band that plays lines and chords from text."""

from dataclasses import dataclass

import numpy as np

from .instruments import Instrument
from .synth import Loop, Wave

# Letters take their sharps and flats from the key. After a colon comes the length in beats.
D_MINOR = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 10, "C#": 1}
D_MAJOR = D_MINOR | {"C": 1, "F": 6, "B": 11}
TRIADS = {
    "D": ("D", "F", "A"),
    "F": ("F", "A", "C"),
    "G": ("G", "B", "D"),
    "A": ("A", "C", "E"),
    "A#": ("A", "C#", "E"),  # The dominant, with the leading note.
    "B": ("B", "D", "F"),
    "C": ("C", "E", "G"),
}


@dataclass(frozen=True)
class Phrase:
    """Eight bars of three beats, with a chord for each."""

    melody: str
    chords: str


CALL = Phrase(
    "A4:1 D5:1.5 E5:.5 | F5:2 E5:1 | D5:1.5 C5:.5 B4:1 | A4:3 |"
    "G4:1 B4:1.5 C5:.5 | D5:2 F5:1 | E5:1.5 D5:.5 C5:1 | E5:3",
    "D D B F G D C A",
)
ANSWER = Phrase(
    "A4:1 D5:1.5 E5:.5 | F5:2 A5:1 | G5:1.5 F5:.5 D5:1 | F5:3 |"
    "G5:1 D5:1.5 B4:.5 | A4:1 D5:1 F5:1 | E5:1.5 D5:.5 C#5:1 | D5:3",
    "D F G B G D A# D",
)
BRIDGE = Phrase(
    "F5:1 B5:1.5 A5:.5 | G5:2 E5:1 | A5:1.5 G5:.5 F5:1 | D5:2 F5:1 |"
    "D5:1 G5:1.5 F5:.5 | F5:1 D5:1 B4:1 | C#5:1.5 D5:.5 E5:1 | A4:3",
    "B C F D G B A# A#",
)
# Where the half beats of a bar fall, as shares of it.
WALTZ = (0, 1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6, 1)
MARCH = (0, 2 / 8, 3 / 8, 4 / 8, 6 / 8, 7 / 8, 1)


class Band:
    """Plays into a loop. `at` is the bar at which a part comes in."""

    def __init__(
        self, bars: int, bar_seconds: float, key: dict[str, int], metre: tuple[float, ...] = WALTZ
    ) -> None:
        self.loop = Loop(bars * bar_seconds)
        self.bar_seconds = bar_seconds
        self.key = key
        self.metre = metre
        self.random = np.random.default_rng(bars)

    def _play(self, bar: float, wave: Wave, level: float, pan: float) -> None:
        # Players are never quite together, nor quite even.
        start = bar * self.bar_seconds + self.random.uniform(0.01, 0.02)
        self.loop.add(start, wave, level * self.random.uniform(0.88, 1.05), pan)

    def melody(
        self, at: int, phrase: Phrase, voice: Instrument, level: float, octave: int = 0
    ) -> None:
        for bar, notes in enumerate(phrase.melody.split("|"), at):
            half_beat = 0
            for written in notes.split():
                name, beats = written.split(":")
                note = self.key[name[:-1]] + 12 * (int(name[-1]) + 1 + octave)
                start = self.metre[half_beat]
                half_beat += round(float(beats) * 2)
                seconds = (self.metre[half_beat] - start) * self.bar_seconds
                self._play(bar + start, voice(note, seconds), level, 0.12)

    def figure(
        self, at: int, phrase: Phrase, voice: Instrument, level: float, lowest: int, pattern: str
    ) -> None:
        """Breaks each chord. A digit counts its notes up from the root, and a dash holds one."""
        step = 1 / len(pattern)
        for bar, chord in enumerate(phrase.chords.split(), at):
            classes = [self.key[name] for name in TRIADS[chord]]
            root = lowest + (classes[0] - lowest) % 12
            for place, digit in enumerate(pattern):
                if digit.isdigit():
                    octave, member = divmod(int(digit), 3)
                    note = root + (classes[member] - root) % 12 + 12 * octave
                    steps = len(pattern) - place - len(pattern[place + 1 :].lstrip("-"))
                    wave = voice(note, steps * step * self.bar_seconds)
                    pan = 0 if lowest < 45 else 0.1 * int(digit) - 0.55
                    self._play(bar + place * step, wave, level * (0.8 if place else 1), pan)

    def chords(self, at: int, phrase: Phrase, voice: Instrument, level: float, lowest: int) -> None:
        """Holds each chord within one octave, so that its voices move by small steps."""
        for bar, chord in enumerate(phrase.chords.split(), at):
            for name, pan in zip(TRIADS[chord], (-0.5, 0.1, 0.6), strict=True):
                note = lowest + (self.key[name] - lowest) % 12
                self._play(bar, voice(note, self.bar_seconds), level, pan)

    def beat(self, at: int, wave: Wave, level: float, pattern: str, pan: float = 0) -> None:
        """Drums for eight bars. X is a hard stroke and x a soft one; a pattern may span bars."""
        bars = pattern.split("|")
        for bar in range(8):
            strokes = bars[bar % len(bars)]
            for place, stroke in enumerate(strokes):
                if stroke != ".":
                    force = level if stroke == "X" else level / 2
                    self._play(at + bar + place / len(strokes), wave, force, pan)
