"""Just enough of a .glb writer. It takes metres with X ahead, Y to the left and Z up."""

import json
import math
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Sequence

Vector = tuple[float, float, float]


def rgb(code: int) -> Vector:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


def upright(vector: Sequence[float]) -> Vector:
    return vector[0], vector[2], -vector[1]


@dataclass
class Shape:
    """Triangles are anticlockwise from the front. Those that share a point are shaded as one curve."""

    points: list[Vector] = field(default_factory=list)
    colors: list[Vector] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)

    def sheet(self, rows: Sequence[Sequence[tuple[Vector, Vector]]], closed: bool = False) -> None:
        """Rows of points with their colours. From the front, each runs to the right, above the last."""
        numbers: dict[Vector, int] = {}
        for row in rows:
            for point, color in row:
                if numbers.setdefault(point, len(self.points)) == len(self.points):
                    self.points.append(point)
                    self.colors.append(color)
        for below, above in zip(rows, rows[1:]):
            for left in range(len(below) - (not closed)):
                right = (left + 1) % len(below)
                a, b, c, d = (numbers[each[0]]
                              for each in (below[left], below[right], above[right], above[left]))
                self.triangles += [each for each in ((a, b, c), (a, c, d)) if len(set(each)) == 3]

    def normals(self) -> list[Vector]:
        sums = [[0.0] * 3 for _ in self.points]
        for corners in self.triangles:
            a, b, c = (self.points[corner] for corner in corners)
            for axis, (u, v) in enumerate(((1, 2), (2, 0), (0, 1))):
                for corner in corners:
                    sums[corner][axis] += (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])
        sizes = [math.hypot(*each) for each in sums]
        return [(x / size, y / size, z / size) if size else (0, 0, 1) for (x, y, z), size in zip(sums, sizes)]


class Glb:
    def __init__(self, **extras: Any) -> None:
        self.data = bytearray()
        self.file: dict[str, Any] = {"asset": {"version": "2.0"}, "scene": 0,
                                     "scenes": [{"nodes": [], "extras": extras}]}

    def add(self, table: str, record: dict[str, Any]) -> int:
        self.file.setdefault(table, []).append(record)
        return len(self.file[table]) - 1

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f") -> int:
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{code}", packed)))
        return self.add("accessors", {
            "bufferView": view, "componentType": 5126 if code == "f" else 5125, "count": len(rows),
            "type": "SCALAR" if len(columns) == 1 else f"VEC{len(columns)}",
            "min": list(map(min, columns)), "max": list(map(max, columns))})

    def material(self, **extras: Any) -> int:
        return self.add("materials", {"pbrMetallicRoughness": {"metallicFactor": 0}, "extras": extras})

    def mesh(self, shape: Shape, material: int) -> int:
        linear = [[min(max(part, 0), 1) ** 2.2 for part in color] for color in shape.colors]
        return self.add("meshes", {"primitives": [{
            "attributes": {"POSITION": self.accessor([upright(each) for each in shape.points]),
                           "NORMAL": self.accessor([upright(each) for each in shape.normals()]),
                           "COLOR_0": self.accessor(linear)},
            "indices": self.accessor([[corner] for corners in shape.triangles for corner in corners], "I"),
            "material": material}]})

    def node(self, name: str, mesh: int, at: Vector = (0, 0, 0), yaw: float = 0, scale: float = 1,
             parent: int | None = None, **extras: Any) -> int:
        """`yaw` is in radians, to the left."""
        rotation = [0, math.sin(yaw / 2), 0, math.cos(yaw / 2)]
        number = self.add("nodes", {"name": name, "mesh": mesh, "translation": upright(at),
                                    "scale": [scale] * 3, "rotation": rotation, "extras": extras})
        if parent is None:
            self.file["scenes"][0]["nodes"].append(number)
        else:
            self.file["nodes"][parent].setdefault("children", []).append(number)
        return number

    def spin(self, name: str, node: int, seconds: float) -> None:
        """An animation of one turn about X."""
        times = self.accessor([[seconds * key / 4] for key in range(5)])
        turns = self.accessor([[math.sin(math.pi * key / 4), 0, 0, math.cos(math.pi * key / 4)]
                               for key in range(5)])
        self.add("animations", {"name": name, "samplers": [{"input": times, "output": turns}],
                                "channels": [{"sampler": 0, "target": {"node": node, "path": "rotation"}}]})

    def save(self, path: Path) -> None:
        text = json.dumps({**self.file, "buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
