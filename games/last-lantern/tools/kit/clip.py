"""Poses, and clips made of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import cos, pi, sin, tau

from .space import Point

POSES_PER_SECOND = 12


@dataclass(frozen=True)
class Pose:
    """Settings by joint name. Each method returns a pose with those settings replaced."""

    turns: dict[str, Point] = field(default_factory=dict)
    shifts: dict[str, Point] = field(default_factory=dict)
    sizes: dict[str, Point | float] = field(default_factory=dict)
    places: dict[str, Point] = field(default_factory=dict)
    aims: dict[str, Point] = field(default_factory=dict)

    def turn(self, **joints: Point) -> Pose:
        """Turns joints within their parents, by degrees as `Shape.turn` takes them."""
        return replace(self, turns=self.turns | joints)

    def shift(self, **joints: Point) -> Pose:
        """Moves joints from their rest, within their parents."""
        return replace(self, shifts=self.shifts | joints)

    def size(self, **joints: Point | float) -> Pose:
        """Scales joints, with all that hangs from them."""
        return replace(self, sizes=self.sizes | joints)

    def place(self, **joints: Point) -> Pose:
        """Puts joints at points of the model. A limb bends to reach; any other joint comes off."""
        return replace(self, places=self.places | joints)

    def aim(self, **joints: Point) -> Pose:
        """Turns joints within the model, whatever their parents do. It overrides `turn`."""
        return replace(self, aims=self.aims | joints)


@dataclass(frozen=True)
class Clip:
    """Poses by frame, so that every key is one that the game shows. The last is held to the end."""

    seconds: float
    poses: Mapping[int, Pose]


def cycle(frames: int, pose_at: Callable[[float], Pose]) -> Clip:
    """A loop, from a function of its phase, which runs from 0 to 1."""
    poses = {frame: pose_at(frame % frames / frames) for frame in range(frames + 1)}
    return Clip(frames / POSES_PER_SECOND, poses)


def wave(phase: float) -> float:
    """A cosine that peaks at every whole phase."""
    return cos(tau * phase)


@dataclass(frozen=True)
class Gait:
    """A way of stepping in place whose planted feet match ground that passes at `speed`."""

    speed: float
    frames: int
    planted_frames: int
    lift: float

    def foot(self, phase: float, x: float, y: float, z: float) -> Point:
        """Where a foot is that lands at phase 0, and passes (x, y, z) while it is planted."""
        planted = self.planted_frames / self.frames
        reach = self.speed * self.planted_frames / POSES_PER_SECOND / 2
        phase %= 1
        if phase <= planted:
            return (x, y, z + reach * (1 - 2 * phase / planted))
        swung = (phase - planted) / (1 - planted)
        overshoot = 0.4 * sin(tau * swung)
        return (
            x,
            y + self.lift * sin(pi * swung) ** 0.5,
            z - reach * (cos(pi * swung) + overshoot),
        )
