"""Points, directions and turns."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Point = Sequence[float] | Floats


def unit(vectors: Floats) -> Floats:
    """Scales the last axis to length 1. A zero vector stays zero."""
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-12)


def rotation(x: float = 0, y: float = 0, z: float = 0) -> Floats:
    """The matrix that rolls about Z, then pitches about X, then yaws about Y, in degrees."""
    angles = np.radians([x, y, z])
    (cx, cy, cz), (sx, sy, sz) = np.cos(angles), np.sin(angles)
    pitch = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    yaw = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    roll = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return np.asarray(yaw @ pitch @ roll, dtype=np.float64)


def swing(start: Floats, end: Floats) -> Floats:
    """The matrix of the shortest turn from one direction to another."""
    start, end = unit(start), unit(end)
    halfway = start + end
    if np.linalg.norm(halfway) < 1e-6:
        halfway = np.cross(start, np.eye(3)[np.argmin(np.abs(start))])
    halfway = unit(halfway)
    # Two reflections make a turn.
    first, second = (np.eye(3) - 2 * np.outer(normal, normal) for normal in (start, halfway))
    return np.asarray(second @ first, dtype=np.float64)


def quaternion(matrix: Floats) -> Floats:
    """A rotation matrix as (x, y, z, w), with its largest part positive."""
    trace = np.trace(matrix)
    twist = (matrix - matrix.T)[[2, 0, 1], [1, 2, 0]]
    # Four times the quaternion's outer product with itself: any row is a multiple of it.
    outer = np.empty((4, 4))
    outer[:3, :3] = matrix + matrix.T + (1 - trace) * np.eye(3)
    outer[3] = outer[:, 3] = [*twist, 1 + trace]
    return unit(outer[np.argmax(np.diag(outer).round(6))])
