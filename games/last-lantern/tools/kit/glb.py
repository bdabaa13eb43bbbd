"""Writes shapes as binary glTF."""

import json
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .shape import Shape

MODELS = Path(__file__).resolve().parents[2] / "assets" / "models"

Json = dict[str, Any]

VERTICES, INDICES = 34962, 34963
COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "float32": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
MATTE = {"pbrMetallicRoughness": {"metallicFactor": 0}}
LIT = {"name": "lit", **MATTE}
# glTF's emissive colour ignores vertex colours, so one unlit material serves every glow.
GLOW = {"name": "glow", **MATTE, "extensions": {"KHR_materials_unlit": {}}}


class Document:
    """A glTF file in the making."""

    def __init__(self) -> None:
        self._lists: dict[str, list[Json]] = {}
        self._buffer = bytearray()

    def add(self, kind: str, item: Json) -> int:
        """The index of an item in one of glTF's lists, to which it is added if it is new."""
        items = self._lists.setdefault(kind, [])
        if item not in items:
            items.append(item)
        return items.index(item)

    def accessor(
        self, rows: NDArray[Any], *, target: int | None = None, normalized: bool = False
    ) -> int:
        """Stores a table with one element in each row."""
        view: Json = {"buffer": 0} if target is None else {"buffer": 0, "target": target}
        padded = rows
        if target == VERTICES:
            padded = np.pad(rows, ((0, 0), (0, -rows[0].nbytes % 4 // rows.itemsize)))
            view["byteStride"] = padded[0].nbytes
        data = padded.tobytes()
        offset = self._buffer.find(data)
        if offset < 0 or offset % 4:
            offset = len(self._buffer)
            self._buffer += data + bytes(-len(data) % 4)
        view |= {"byteOffset": offset, "byteLength": len(data)}
        accessor: Json = {
            "bufferView": self.add("bufferViews", view),
            "componentType": COMPONENTS[rows.dtype.name],
            "count": len(rows),
            "type": TYPES[rows.shape[1]],
        }
        if normalized:
            accessor["normalized"] = True
        # Positions and key times must state their bounds.
        if rows.dtype == np.float32 and (target == VERTICES or rows.shape[1] == 1):
            accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        return self.add("accessors", accessor)

    def mesh(self, shape: Shape, skin: Mapping[str, NDArray[np.uint8]] | None = None) -> int:
        """Stores a shape. `skin` holds further attributes, by triangle and corner."""
        attributes: dict[str, NDArray[Any]] = {
            # Adding zero turns -0 into 0, so that the bytes do not hang on rounding errors.
            "POSITION": (shape.corners.round(4) + 0.0).astype(np.float32),
            "NORMAL": np.rint(shape.normals.round(6) * 127).astype(np.int8),
            "COLOR_0": np.rint(shape.colors[:, None] * 65535).astype(np.uint16).repeat(3, axis=1),
            **(skin or {}),
        }
        primitives = [
            self._primitive({name: values[chosen] for name, values in attributes.items()}, material)
            for chosen, material in ((~shape.glows, LIT), (shape.glows, GLOW))
            if chosen.any()
        ]
        return self.add("meshes", {"primitives": primitives})

    def _primitive(self, attributes: Mapping[str, NDArray[Any]], material: Json) -> Json:
        tables = {name: values.reshape(-1, values.shape[2]) for name, values in attributes.items()}
        _, kept, indices = np.unique(
            np.hstack(list(tables.values())), axis=0, return_index=True, return_inverse=True
        )
        if len(kept) >= 0xFFFF:
            raise ValueError(f"{len(kept)} vertices are too many for one part")
        return {
            "attributes": {
                name: self.accessor(
                    table[kept], target=VERTICES, normalized=name not in ("POSITION", "JOINTS_0")
                )
                for name, table in tables.items()
            },
            "indices": self.accessor(indices.astype(np.uint16).reshape(-1, 1), target=INDICES),
            "material": self.add("materials", material),
        }

    def write(self, path: Path, roots: list[int]) -> None:
        required = ["KHR_mesh_quantization"]
        optional = ["KHR_materials_unlit"] if GLOW in self._lists["materials"] else []
        document = {
            "asset": {"version": "2.0"},
            "extensionsUsed": required + optional,
            "extensionsRequired": required,
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "buffers": [{"byteLength": len(self._buffer)}],
            **self._lists,
        }
        text = json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self._buffer), b"BIN\0") + self._buffer
        path.parent.mkdir(parents=True, exist_ok=True)
        # A running game reloads the file, and must never see half of it.
        draft = path.with_name(f".{path.name}")
        draft.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
        draft.replace(path)


def write_model(path: Path, model: Shape | Mapping[str, Shape]) -> None:
    """Writes a still model: one shape, or several as named nodes that a `Model` can `hide`."""
    document = Document()
    parts = {path.stem: model} if isinstance(model, Shape) else model
    nodes = [
        document.add("nodes", {"name": name, "mesh": document.mesh(shape)})
        for name, shape in parts.items()
    ]
    document.write(path, nodes)
