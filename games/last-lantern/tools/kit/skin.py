"""Writes a rig and its clips as a skinned glTF model."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .clip import POSES_PER_SECOND, Clip
from .glb import Document, Json
from .rig import Rig
from .shape import join
from .space import Floats, quaternion


def write_character(path: Path, rig: Rig, clips: Mapping[str, Clip]) -> None:
    """Writes one skinned mesh. The joints are the first nodes, in the rig's order."""
    document = Document()
    names = list(rig.joints)
    for name in names:
        node: Json = {"name": name, "translation": _floats(rig.offset(name)).tolist()}
        children = [names.index(n) for n, joint in rig.joints.items() if joint.parent == name]
        document.add("nodes", node | ({"children": children} if children else {}))
    unbind = np.tile(np.eye(4).ravel(), (len(names), 1))
    unbind[:, 12:15] = [-joint.position for joint in rig.joints.values()]
    skin = {
        "joints": list(range(len(names))),
        "inverseBindMatrices": document.accessor(_floats(unbind)),
    }
    mesh = document.mesh(join(shape for shape, _ in rig.parts), _weights(rig))
    body = {"name": path.stem, "mesh": mesh, "skin": document.add("skins", skin)}
    for name, clip in clips.items():
        document.add("animations", {"name": name, **_animation(document, rig, clip)})
    document.write(path, [0, document.add("nodes", body)])


def _weights(rig: Rig) -> dict[str, NDArray[np.uint8]]:
    """Shares each corner between the two joints of its part that are next below and above it."""
    names = list(rig.joints)
    joints, weights = [], []
    for shape, bound in rig.parts:
        heights, chain = np.array(
            sorted((rig.joints[name].position[1], names.index(name)) for name in bound)
        ).T
        along = np.interp(shape.corners[..., 1], heights, np.arange(len(chain)))
        share = np.rint(along % 1 * 255)
        none = np.zeros_like(share)
        below, above = chain[np.floor(along).astype(int)], chain[np.ceil(along).astype(int)]
        weights.append(np.stack([255 - share, share, none, none], axis=-1))
        joints.append(np.stack([below, above, none, none], axis=-1) * (weights[-1] > 0))
    return {
        "JOINTS_0": np.concatenate(joints).astype(np.uint8),
        "WEIGHTS_0": np.concatenate(weights).astype(np.uint8),
    }


def _animation(document: Document, rig: Rig, clip: Clip) -> Json:
    keys = {frame / POSES_PER_SECOND: rig.solve(pose) for frame, pose in sorted(clip.poses.items())}
    if max(keys) > clip.seconds:
        raise ValueError(f"a pose at {max(keys):.2f} s is past the clip's end, {clip.seconds} s")
    keys[clip.seconds] = keys[max(keys)]
    times = document.accessor(np.array(list(keys), dtype=np.float32)[:, None])
    samplers: list[Json] = []
    channels: list[Json] = []
    for node, name in enumerate(rig.joints):
        translations, turns, scales = zip(*(pose[name] for pose in keys.values()), strict=True)
        for path, values, rest in (
            ("translation", np.array(translations), rig.offset(name)),
            ("rotation", _quaternions(turns), np.eye(4)[3]),
            ("scale", np.array(scales), np.ones(3)),
        ):
            if not np.allclose(values, rest, atol=1e-4):
                target = {"node": node, "path": path}
                channels.append({"sampler": len(samplers), "target": target})
                samplers.append({"input": times, "output": document.accessor(_floats(values))})
    return {"samplers": samplers, "channels": channels}


def _quaternions(turns: tuple[Floats, ...]) -> Floats:
    """Gives each the sign that is nearer to the one before, so that turns take the short way."""
    keys = np.array([quaternion(turn) for turn in turns])
    for index in range(1, len(keys)):
        if keys[index] @ keys[index - 1] < 0:
            keys[index] *= -1
    return keys


def _floats(values: Floats) -> NDArray[np.float32]:
    return (values.round(5) + 0.0).astype(np.float32)
