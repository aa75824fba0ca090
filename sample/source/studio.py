"""Writes Half-Life's studio models."""

import struct
from typing import NamedTuple, Sequence

from noise import Field
from wad import indexed

Vector = tuple[float, float, float]

RADIANS_A_STEP = 0.001
CHROME_AND_FLAT = 3
HEADER_BYTES = 244


class Bone(NamedTuple):
    name: str
    parent: int
    place: Vector


class Corner(NamedTuple):
    bone: int
    position: Vector
    normal: Vector
    texel: tuple[int, int] = (0, 0)


class Loop(NamedTuple):
    """A sequence that repeats. Each bone has one track or none: its turn about Z, in radians."""

    name: str
    frames_a_second: int
    activity: int
    turns: list[list[float]]
    bounds: tuple[Vector, Vector]
    stride: float = 0  # along X, in one pass


class StudioFile:
    def __init__(self) -> None:
        self.body = b""

    def add(self, data: bytes) -> int:
        """Returns its offset."""
        offset = HEADER_BYTES + len(self.body)
        self.body += data + bytes(-len(data) % 4)
        return offset

    def add_bones(self, bones: list[Bone]) -> int:
        return self.add(b"".join(
            struct.pack("<32s8i12f", bone.name.encode(), bone.parent, 0, *[-1] * 6, *bone.place, 0, 0, 0,
                        1, 1, 1, *[RADIANS_A_STEP] * 3)
            for bone in bones))

    def add_loops(self, loops: list[Loop]) -> int:
        records = b""
        for loop in loops:
            frames = max(len(turns) for turns in loop.turns)
            offsets, tracks = b"", b""
            for bone, turns in enumerate(loop.turns):
                offsets += struct.pack("<10xH", 12 * (len(loop.turns) - bone) + len(tracks) if turns else 0)
                if turns:
                    tracks += struct.pack(f"<2B{frames}h", frames, frames,
                                          *(round(turn / RADIANS_A_STEP) for turn in turns))
            records += struct.pack("<32sf6i16xf16x6f2i48x", loop.name.encode(), loop.frames_a_second, 1,
                                   loop.activity, 1, 0, 0, frames, loop.stride, *loop.bounds[0],
                                   *loop.bounds[1], 1, self.add(offsets + tracks))
        return self.add(records)

    def add_body(self, name: str, meshes: list[list[list[Corner]]]) -> int:
        """Mesh i wears skin i."""
        corners: list[Corner] = []
        records = b""
        for skin, strips in enumerate(meshes):
            commands, first = b"", len(corners)
            for strip in strips:
                commands += struct.pack("<h", len(strip))
                for corner in strip:
                    commands += struct.pack("<4h", len(corners), len(corners), *corner.texel)
                    corners.append(corner)
            records += struct.pack("<5i", sum(len(strip) - 2 for strip in strips),
                                   self.add(commands + bytes(2)), skin, len(corners) - first, 0)
        bones = self.add(bytes(corner.bone for corner in corners))
        positions = self.add(b"".join(struct.pack("<3f", *corner.position) for corner in corners))
        normals = self.add(b"".join(struct.pack("<3f", *corner.normal) for corner in corners))
        shape = self.add(struct.pack("<64s8x8i8x", name.encode(), len(meshes), self.add(records),
                                     len(corners), bones, positions, len(corners), bones, normals))
        return self.add(struct.pack("<64s3i", b"body", 1, 1, shape))

    def add_textures(self, textures: list[tuple[str, int, Field]]) -> int:
        records = b""
        for name, flags, picture in textures:
            indices, palette = indexed(picture)
            records += struct.pack("<64s4i", name.encode(), flags, *indices.shape[::-1],
                                   self.add(indices.tobytes() + palette))
        return self.add(records)


def model_file(name: str, bones: list[Bone], loops: list[Loop], meshes: list[list[list[Corner]]],
               skins: list[tuple[str, int, Field]], hit_boxes: Sequence[tuple[Vector, Vector]] = ()) -> bytes:
    """The hit boxes are on the first bone."""
    file = StudioFile()
    bones_at, loops_at = file.add_bones(bones), file.add_loops(loops)
    group = file.add(struct.pack("<32s72x", b"default"))
    body = file.add_body(name, meshes)
    family = file.add(struct.pack(f"<{len(skins)}h", *range(len(skins))))
    boxes = b"".join(struct.pack("<8x6f", *least, *most) for least, most in hit_boxes)
    boxes_at = file.add(boxes) if boxes else 0
    pixels = HEADER_BYTES + len(file.body)
    textures = file.add_textures(skins)
    return struct.pack("<4si64si64x2i8x14i32x", b"IDST", 10, f"{name}.mdl".encode(),
                       HEADER_BYTES + len(file.body), len(bones), bones_at, len(hit_boxes), boxes_at,
                       len(loops), loops_at, 1, group, len(skins), textures, pixels, len(skins), 1, family,
                       1, body) + file.body
