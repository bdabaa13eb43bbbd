"""Coloured triangles, and the ways to move, paint and combine them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tools.palette import Color

from .space import Floats, Point, rotation, unit

Where = Callable[[Floats, Floats], object]
"""Chooses faces: given a face's centre and normal, it returns whether that face is meant."""


@dataclass(frozen=True, eq=False)
class Shape:
    """Triangles, counter-clockwise from outside. Every method returns a new shape; `+` joins."""

    corners: Floats  # triangle, corner, axis
    normals: Floats  # triangle, corner, axis
    colors: Floats  # triangle, linear channel
    glows: NDArray[np.bool_]  # triangle

    @staticmethod
    def from_triangles(corners: Floats, color: Color) -> Shape:
        """A flat-shaded shape. Triangles with no area are dropped."""
        corners = corners[np.linalg.norm(_areas(corners), axis=1) > 1e-10]
        count = len(corners)
        colors = np.tile(color.linear, (count, 1))
        return Shape(corners, corners, colors, np.zeros(count, dtype=np.bool_)).flat()

    def __len__(self) -> int:
        return len(self.corners)

    def __add__(self, other: Shape) -> Shape:
        return join([self, other])

    def move(self, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        return replace(self, corners=self.corners + (x, y, z))

    def turn(self, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        """Turns about the origin: Z first, then X, then Y. A positive X tips the top to +Z."""
        return self.transform(rotation(x, y, z))

    def scale(self, x: float, y: float | None = None, z: float | None = None) -> Shape:
        """Scales about the origin. An axis that is left out scales as X does."""
        return self.transform(np.diag([x, x if y is None else y, x if z is None else z]))

    def transform(self, matrix: Floats) -> Shape:
        """Applies a 3x3 matrix, and keeps the faces outward if it mirrors."""
        order = [0, 2, 1] if np.linalg.det(matrix) < 0 else [0, 1, 2]
        normals = unit(self.normals @ np.linalg.inv(matrix))
        return replace(self, corners=(self.corners @ matrix.T)[:, order], normals=normals[:, order])

    def mirror(self) -> Shape:
        """The image across X = 0."""
        return self.scale(-1, 1, 1)

    def with_mirror(self) -> Shape:
        return self + self.mirror()

    def around(self, count: int) -> Shape:
        """That many copies, evenly turned about Y."""
        return join(self.turn(y=360 * index / count) for index in range(count))

    def warp(self, moved: Callable[[Floats], Point]) -> Shape:
        """Sends every point through a function. The result is flat-shaded."""
        points = np.array([moved(point) for point in self.corners.reshape(-1, 3)], dtype=np.float64)
        return replace(self, corners=points.reshape(-1, 3, 3)).flat()

    def roughen(self, amount: float, seed: int = 0) -> Shape:
        """Moves each point up to `amount` along each axis, opening no cracks. Flat-shaded."""
        points = self._point_ids()
        shifts = np.random.default_rng(seed).uniform(-amount, amount, (points.max() + 1, 3))
        return replace(self, corners=self.corners + shifts[points]).flat()

    def flat(self) -> Shape:
        return replace(self, normals=np.repeat(unit(_areas(self.corners))[:, None], 3, axis=1))

    def smooth(self, crease: float = 70) -> Shape:
        """Shares normals between faces that meet at less than `crease` degrees."""
        faces, points = unit(_areas(self.corners)), self._point_ids()
        normals = np.empty_like(self.corners)
        for point in range(points.max() + 1):
            triangles, corners = np.nonzero(points == point)
            # A quad counts once, however it was cut into triangles.
            planes = np.unique(faces[triangles].round(4), axis=0)
            blends = faces[triangles] @ planes.T > np.cos(np.radians(crease))
            normals[triangles, corners] = unit(blends @ planes)
        return replace(self, normals=normals)

    def paint(self, color: Color, where: Where | None = None) -> Shape:
        """Recolours all faces, or some: `paint(MOSS, lambda centre, normal: normal[1] > 0.7)`."""
        colors = np.where(self._chosen(where)[:, None], color.linear, self.colors)
        return replace(self, colors=colors)

    def glowing(self, where: Where | None = None) -> Shape:
        """Makes faces show their exact colour in any light. They light nothing else."""
        return replace(self, glows=self.glows | self._chosen(where))

    def without(self, where: Where) -> Shape:
        """Drops faces, such as those that are never seen."""
        return self.select(~self._chosen(where))

    def select(self, kept: NDArray[np.bool_]) -> Shape:
        return Shape(self.corners[kept], self.normals[kept], self.colors[kept], self.glows[kept])

    def inside_out(self) -> Shape:
        return replace(self, corners=self.corners[:, ::-1], normals=-self.normals[:, ::-1])

    def two_sided(self, back: Color | None = None) -> Shape:
        """Adds the back of every face, in another colour if one is given."""
        return self + (self.inside_out() if back is None else self.inside_out().paint(back))

    def _chosen(self, where: Where | None) -> NDArray[np.bool_]:
        faces = zip(self.corners.mean(axis=1), unit(_areas(self.corners)), strict=True)
        return np.array([where is None or bool(where(*face)) for face in faces], dtype=np.bool_)

    def _point_ids(self) -> NDArray[np.intp]:
        """A number for each corner, the same for corners that lie together."""
        grid = np.rint(self.corners.reshape(-1, 3) * 1e4).astype(np.int64)
        return np.unique(grid, axis=0, return_inverse=True)[1].reshape(-1, 3)


def join(shapes: Iterable[Shape]) -> Shape:
    """One shape from at least one."""
    parts = list(shapes)
    return Shape(
        np.concatenate([part.corners for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.colors for part in parts]),
        np.concatenate([part.glows for part in parts]),
    )


def _areas(corners: Floats) -> Floats:
    """Each triangle's normal, as long as twice its area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
