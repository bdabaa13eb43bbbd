"""A skeleton with shapes on it, and the solving of poses into joint transforms."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .clip import Pose
from .shape import Shape
from .space import Floats, Point, rotation, swing, unit

ZERO = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Joint:
    parent: str | None
    position: Floats
    ends_limb: bool = False


class Local(NamedTuple):
    """A joint's transform within its parent."""

    translation: Floats
    rotation: Floats
    scale: Floats


class Rig:
    """Joints and shapes, all given in the model's space at rest. It starts with a joint `root`."""

    def __init__(self) -> None:
        self.joints = {"root": Joint(None, np.zeros(3))}
        self.parts: list[tuple[Shape, tuple[str, ...]]] = []

    def joint(self, name: str, parent: str, position: Point, shape: Shape | None = None) -> None:
        self.joints[name] = Joint(parent, np.array(position, dtype=np.float64))
        if shape is not None:
            self.attach(shape, name)

    def attach(self, shape: Shape, *joints: str) -> None:
        """Binds a shape to a joint. Given several, it bends between them by height, as cloth."""
        self.parts.append((shape, joints))

    def limbs(self, parent: str, **bones: tuple[Point, Shape]) -> None:
        """Adds a left limb of three bones, and its mirror image, as NAME_l and NAME_r.

        It reaches for its last joint's place by bending the way that it is bent at rest.
        """
        for suffix, side in (("_l", 1), ("_r", -1)):
            above = parent
            for index, (name, (position, shape)) in enumerate(bones.items()):
                mirrored = np.multiply(position, (side, 1.0, 1.0))
                self.joints[name + suffix] = Joint(above, mirrored, ends_limb=index == 2)
                self.attach(shape.scale(side, 1, 1), name + suffix)
                above = name + suffix

    def offset(self, name: str) -> Floats:
        """Where a joint rests within its parent."""
        joint = self.joints[name]
        return joint.position - (self.joints[joint.parent].position if joint.parent else 0)

    def solve(self, pose: Pose) -> dict[str, Local]:
        named = {*pose.turns, *pose.shifts, *pose.sizes, *pose.places, *pose.aims}
        if unknown := named - self.joints.keys():
            raise ValueError(f"the rig has no joints {sorted(unknown)}")
        solved: dict[str, Local] = {}
        for name, joint in self.joints.items():
            translation = self.offset(name) + pose.shifts.get(name, ZERO)
            if name in pose.places and joint.ends_limb:
                self._reach(solved, name, pose.places[name])
            elif name in pose.places:
                translation = self._within(solved, joint.parent, pose.places[name])
            turn = rotation(*pose.turns.get(name, ZERO))
            if name in pose.aims:
                turn = rotation(*pose.aims[name])
                for above in self._lineage(joint.parent):
                    turn = solved[above].rotation.T @ turn
            solved[name] = Local(translation, turn, np.ones(3) * pose.sizes.get(name, 1.0))
        return solved

    def _lineage(self, name: str | None) -> list[str]:
        """The joints from the root down to this one."""
        return [*self._lineage(self.joints[name].parent), name] if name else []

    def _within(self, solved: dict[str, Local], name: str | None, point: Point) -> Floats:
        """A point of the model, in a posed joint's space."""
        inside = np.array(point, dtype=np.float64)
        for local in (solved[above] for above in self._lineage(name)):
            inside = local.rotation.T @ (inside - local.translation) / local.scale
        return inside

    def _reach(self, solved: dict[str, Local], end: str, target: Point) -> None:
        """Turns the two bones above `end` so that it comes as near the target as it can."""
        body, upper, lower = self._lineage(end)[-4:-1]
        first, second = self.offset(lower), self.offset(end)
        a, b = float(np.linalg.norm(first)), float(np.linalg.norm(second))
        way = self._within(solved, body, target) - solved[upper].translation
        span = np.clip(np.linalg.norm(way), abs(a - b) + 1e-3, a + b - 1e-3)
        way = unit(way)
        pointed = swing(first + second, way)
        bend = unit(pointed @ first - way * (way @ pointed @ first))
        along = (a * a - b * b + span * span) / (2 * span)
        elbow = way * along + bend * np.sqrt(a * a - along * along)
        upper_turn = swing(pointed @ first, elbow) @ pointed
        lower_turn = swing(second, upper_turn.T @ (way * span - elbow))
        solved[upper] = solved[upper]._replace(rotation=upper_turn)
        solved[lower] = solved[lower]._replace(rotation=lower_turn)
