"""Five settings of the keeper's theme."""

from dataclasses import replace

from .instruments import bass, bell, drum, flute, harp, horn, lute, pad, rattle, toll
from .score import ANSWER, BRIDGE, CALL, D_MAJOR, D_MINOR, MARCH, Band
from .synth import Wave


def title() -> Wave:
    """A lullaby on bells, which a flute joins."""
    band = Band(16, 2.25, D_MINOR)
    for at, phrase in (0, CALL), (8, ANSWER):
        band.melody(at, phrase, bell, 0.5)
        band.figure(at, phrase, harp, 0.3, 46, "023432")
        band.figure(at, phrase, bass, 0.35, 34, "0--")
        band.chords(at, phrase, pad, 0.075, 55)
    band.melody(8, ANSWER, flute, 0.22, -1)
    return band.loop.echoing(3.2, 0.55)


def glade() -> Wave:
    """A walking tune on a lute, over a frame drum."""
    band = Band(24, 1.7, D_MINOR)
    for at, phrase in (0, CALL), (8, ANSWER), (16, BRIDGE):
        band.figure(at, phrase, harp, 0.22, 48, "0.3242" if at < 16 else "023454")
        band.figure(at, phrase, bass, 0.4, 36, "0---2-")
        band.chords(at, phrase, pad, 0.05, 57)
        band.beat(at, drum(73.4, 0.1), 0.3, "X....x|X..x..")
    band.melody(0, CALL, lute, 0.7, -1)
    band.melody(8, ANSWER, lute, 0.6, -1)
    band.melody(8, ANSWER, bell, 0.2)
    band.melody(16, BRIDGE, flute, 0.4)
    for at in 8, 16:
        band.beat(at, rattle(3500, 0.03), 0.08, "..XxXx", 0.4)
    return band.loop.echoing(2.2, 0.4)


def crypt() -> Wave:
    """The theme's first half, tolled slowly over a heartbeat."""
    band = Band(8, 4.5, D_MINOR)
    band.melody(0, CALL, toll, 0.42, -1)
    band.figure(0, CALL, pad, 0.2, 34, "0")
    band.chords(0, CALL, pad, 0.09, 50)
    band.figure(0, CALL, lute, 0.2, 45, ".0-2-3-2-4-3")
    band.figure(0, CALL, bell, 0.05, 69, ".......3..2.")
    band.beat(0, drum(55, 0.11), 0.36, "Xx....Xx....Xx....")
    return band.loop.echoing(4.5, 0.8)


def boss() -> Wave:
    """The theme forced into a march, on horns and war drums."""
    band = Band(24, 1.6, D_MINOR, MARCH)
    for at, phrase in (0, CALL), (8, ANSWER), (16, BRIDGE):
        band.melody(at, phrase, horn, 0.5, -1)
        band.figure(at, phrase, bass, 0.45, 33, "00300302")
        band.figure(at, phrase, lute, 0.17, 50, "3202320232024323")
        band.chords(at, phrase, pad, 0.09, 53)
        band.beat(at, drum(55, 0.12), 0.6, "X..X..X.")
        band.beat(at, drum(110, 0.07), 0.35, "..x.X..x|..x.X.xx|..x.X..x|....x.x.X.xxXxXX", -0.3)
        band.beat(at, rattle(900, 0.05), 0.3, "....X...", 0.2)
        band.beat(at, rattle(3800, 0.025), 0.1, "XxXxXxXx", 0.45)
        band.beat(at, toll(62, 1), 0.25, "X|.|.|.|.|.|.|.", -0.2)
    band.melody(8, ANSWER, horn, 0.22)
    band.melody(16, BRIDGE, bell, 0.3)
    return band.loop.echoing(1.8, 0.35)


def end() -> Wave:
    """The theme in the major at last."""
    band = Band(16, 2.1, D_MAJOR)
    # The chord on the seventh is diminished in the major, so the dominant stands in for it.
    for at, phrase in (0, replace(CALL, chords="D D B F G D A A")), (8, ANSWER):
        band.melody(at, phrase, flute, 0.4)
        band.figure(at, phrase, harp, 0.28, 47, "023453")
        band.figure(at, phrase, bass, 0.38, 35, "0---2-")
        band.chords(at, phrase, pad, 0.085, 57)
    band.melody(8, ANSWER, bell, 0.2, 1)
    band.beat(8, drum(73.4, 0.1), 0.2, "X....x")
    return band.loop.echoing(3.0, 0.5)


PIECES = {"title": title, "glade": glade, "crypt": crypt, "boss": boss, "end": end}
