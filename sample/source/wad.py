"""Writes textures as a Half-Life WAD."""

import struct

import numpy as np
from PIL import Image

from noise import Field

CLEAR = 255
# The game raises texels to the power 0.8, unless they are masked.
UNDO_GAMMA = 1.25
FOG_DENSITY = 110
STAIN = (38, 58, 24)


def indexed(picture: Field) -> tuple[Field, bytes]:
    """Indices and a palette. One channel is a stain's alpha, and a fourth is a mask."""
    if picture.ndim == 2:
        return (254 * np.clip(picture, 0, 1)).astype(np.uint8), bytes(STAIN) * 256
    masked = picture.shape[2] == 4
    rgb = np.clip(picture[..., :3], 0, 1) ** (1 if masked else UNDO_GAMMA)
    reduced = Image.fromarray((255 * rgb).round().astype(np.uint8)).quantize(250)
    # Entries 3 and 4 of a water texture are its fog's colour and density.
    fog = [round(255 * mean) for mean in rgb.mean((0, 1))] + [FOG_DENSITY, 0, 0]
    palette = bytes([0] * 9 + fog + (reduced.getpalette() or [])[:750]).ljust(765, b"\0") + b"\0\0\xff"
    indices = np.array(reduced) + 5
    if masked:
        indices[picture[..., 3] < 0.5] = CLEAR
    return indices, palette


def miptex(name: str, picture: Field) -> bytes:
    indices, palette = indexed(picture)
    mips = [indices[::1 << level, ::1 << level].tobytes() for level in range(4)]
    offsets = [40 + sum(map(len, mips[:level])) for level in range(4)]
    header = struct.pack("<16s6I", name.encode(), *indices.shape[::-1], *offsets)
    return header + b"".join(mips) + struct.pack("<H", 256) + palette + b"\0\0"


def wad_file(textures: dict[str, Field]) -> bytes:
    lumps = directory = b""
    for name, picture in textures.items():
        lump = miptex(name, picture)
        directory += struct.pack("<3IB3x16s", 12 + len(lumps), len(lump), len(lump), 0x43, name.encode())
        lumps += lump
    return struct.pack("<4s2I", b"WAD3", len(textures), 12 + len(lumps)) + lumps + directory
