"""The sample's studio model and sprites, written straight in their file formats."""

import math
import struct
from typing import Iterator, NamedTuple

import numpy as np

from noise import Field
from textures import brass, halo, pennant
from wad import indexed

Vector = tuple[float, float, float]

# The cloth hangs on a chain of bones, each a link long, after the pole's own.
LINKS, LINK, TOP, DROP = 6, 15, 84, 36
FRAMES, FRAMES_A_SECOND = 21, 15
RADIANS_A_STEP = 0.001
CHROME_AND_FLAT = 3
HEADER_BYTES = 244


class Corner(NamedTuple):
    bone: int
    position: Vector
    normal: Vector
    texel: tuple[int, int] = (0, 0)


def cloth_strips() -> Iterator[list[Corner]]:
    """One for each side."""
    for side in (1, -1):
        strip = []
        for link in range(LINKS + 1):
            half = 1 + (DROP / 2 - 1) * (1 - link / LINKS)
            for edge in (side, -side):
                position = (LINK if link == LINKS else 0, 0, edge * half)
                texel = (1 + 10 * link, 32 - 31 * edge)
                strip.append(Corner(1 + min(link, LINKS - 1), position, (0, side, 0), texel))
        yield strip


def pole_strips() -> Iterator[list[Corner]]:
    """A staff with a ball on it, as rings of (radius, height, the normal's z)."""
    rings = [(1.5, 0, 0.0), (1.5, TOP, 0), (4, TOP + 3, -0.4), (4, TOP + 6, 0.4), (0, TOP + 9, 1)]
    for lower, upper in zip(rings, rings[1:]):
        strip = []
        for step in range(7):
            x, y = math.cos(step * math.pi / 3), math.sin(step * math.pi / 3)
            for radius, z, rise in (lower, upper):
                level = math.sqrt(1 - rise * rise)
                strip.append(Corner(0, (radius * x, radius * y, z), (level * x, level * y, rise)))
        yield strip


class StudioFile:
    def __init__(self) -> None:
        self.body = b""

    def add(self, data: bytes) -> int:
        """Returns its offset."""
        offset = HEADER_BYTES + len(self.body)
        self.body += data + bytes(-len(data) % 4)
        return offset

    def add_bones(self) -> int:
        places = [(0, 0, 0), (0, 0, TOP - DROP / 2)] + [(LINK, 0, 0)] * (LINKS - 1)
        return self.add(b"".join(
            struct.pack("<32s8i12f", f"link{bone}".encode() if bone else b"pole", bone - 1, 0, *[-1] * 6,
                        *place, 0, 0, 0, 1, 1, 1, *[RADIANS_A_STEP] * 3)
            for bone, place in enumerate(places)))

    def add_sequence(self) -> int:
        """A wave that runs down the chain: each link has one track, its turn about Z."""
        offsets, tracks = bytes(12), b""
        for link in range(LINKS):
            offsets += struct.pack("<10xH", 12 * (LINKS - link) + len(tracks))
            turns = (0.16 * (1 + link * 0.6) * math.sin(2 * math.pi * frame / (FRAMES - 1) - 1.2 * link)
                     for frame in range(FRAMES))
            tracks += struct.pack(f"<2B{FRAMES}h", FRAMES, FRAMES,
                                  *(round(t / RADIANS_A_STEP) for t in turns))
        reach = LINKS * LINK
        return self.add(struct.pack("<32sf5ii36x6f2i48x", b"wave", FRAMES_A_SECOND, 1, 1, 1, 0, 0, FRAMES,
                                    -4, -reach, 0, reach, reach, TOP + 9, 1, self.add(offsets + tracks)))

    def add_body(self, meshes: list[list[list[Corner]]]) -> int:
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
        shape = self.add(struct.pack("<64s8x8i8x", b"pennant", len(meshes), self.add(records),
                                     len(corners), bones, positions, len(corners), bones, normals))
        return self.add(struct.pack("<64s3i", b"body", 1, 1, shape))

    def add_textures(self, textures: list[tuple[str, int, Field]]) -> int:
        records = b""
        for name, flags, picture in textures:
            indices, palette = indexed(picture)
            records += struct.pack("<64s4i", name.encode(), flags, *indices.shape[::-1],
                                   self.add(indices.tobytes() + palette))
        return self.add(records)


def pennant_model() -> bytes:
    file = StudioFile()
    bones, sequence = file.add_bones(), file.add_sequence()
    group = file.add(struct.pack("<32s72x", b"default"))
    body = file.add_body([list(cloth_strips()), list(pole_strips())])
    family = file.add(struct.pack("<2h", 0, 1))
    pixels = HEADER_BYTES + len(file.body)
    textures = file.add_textures([("cloth.bmp", 0, pennant()), ("brass.bmp", CHROME_AND_FLAT, brass())])
    return struct.pack("<4si64si64x2i16x12i32x", b"IDST", 10, b"pennant.mdl", HEADER_BYTES + len(file.body),
                       1 + LINKS, bones, 1, sequence, 1, group, 2, textures, pixels, 2, 1, family, 1,
                       body) + file.body


def sprite_file(picture: Field, strengths: tuple[float, ...]) -> bytes:
    """Parallel and additive, with a frame of a square picture for each strength."""
    size = len(picture)
    indices, palette = indexed(picture.repeat(len(strengths), 0) * [[[s]] for s in strengths * size])
    header = struct.pack("<4s3if3ifiH", b"IDSP", 2, 2, 1, size, size, size, len(strengths), 0, 0, 256)
    return header + palette + b"".join(
        struct.pack("<5i", 0, -size // 2, size // 2, size, size) + indices[frame::len(strengths)].tobytes()
        for frame in range(len(strengths)))


def halo_sprite() -> bytes:
    return sprite_file(halo(), (1, 0.85, 0.95, 0.8))


def bolt_sprite() -> bytes:
    """A beam's: bright down its middle, and throbbing along it."""
    across, along = np.meshgrid(np.linspace(-1, 1, 32), np.linspace(0, 2 * math.pi, 32, endpoint=False))
    glow = (1 - np.abs(across)) ** 2 * (0.85 + 0.15 * np.sin(2 * along))
    return sprite_file(np.dstack([np.minimum(1.3 * glow, 1) * halo().max()] * 3), (1,))
