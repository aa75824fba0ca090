"""The sample's models and sprites."""

import math
import struct
from typing import Iterator

import numpy as np

from noise import Field
from studio import CHROME_AND_FLAT, Bone, Corner, Loop, Vector, model_file
from textures import brass, carapace, halo, pennant
from wad import indexed

IDLE, WALK = 1, 3  # the game's activities

# The cloth hangs on a chain of bones, each a link long, after the pole's own.
LINKS, LINK, TOP, DROP = 6, 15, 84, 36
FRAMES = 21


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


def phases() -> list[float]:
    """Of each frame of a loop."""
    return [2 * math.pi * frame / (FRAMES - 1) for frame in range(FRAMES)]


def pennant_model() -> bytes:
    places = [(0, 0, TOP - DROP / 2)] + [(LINK, 0, 0)] * (LINKS - 1)
    bones = [Bone("pole", -1, (0, 0, 0)), *(Bone(f"link{i + 1}", i, at) for i, at in enumerate(places))]
    # A wave that runs down the chain.
    turns = [[0.16 * (1 + link * 0.6) * math.sin(phase - 1.2 * link) for phase in phases()]
             for link in range(LINKS)]
    reach = LINKS * LINK
    wave = Loop("wave", 15, IDLE, [[], *turns], ((-4, -reach, 0), (reach, reach, TOP + 9)))
    return model_file("pennant", bones, [wave], [list(cloth_strips()), list(pole_strips())],
                      [("cloth.bmp", 0, pennant()), ("brass.bmp", CHROME_AND_FLAT, brass())])


def egg_strips(bone: int, middle: Vector, radii: Vector, steps: int = 12) -> Iterator[list[Corner]]:
    """Its skin is seen from above."""
    for ring in range(steps // 2):
        strip = []
        for step in range(steps + 1):
            yaw = 2 * math.pi * step / steps
            for pitch in (2 * math.pi * (ring + up) / steps - math.pi / 2 for up in (0, 1)):
                x, y, z = math.cos(yaw) * math.cos(pitch), math.sin(yaw) * math.cos(pitch), math.sin(pitch)
                out = np.array([x, y, z]) / radii
                out /= np.linalg.norm(out)
                place = (middle[0] + x * radii[0], middle[1] + y * radii[1], middle[2] + z * radii[2])
                strip.append(Corner(bone, place, (out[0], out[1], out[2]),
                                    (round(32 + 30 * x), round(32 + 30 * y))))
        yield strip


def scarab_model() -> bytes:
    """A beetle the size of a dog, which walks on three legs at a time."""
    hips = [(x, side, side * (-1) ** row) for row, x in enumerate((-11, 0, 11)) for side in (-1, 1)]
    bones = [Bone("shell", -1, (0, 0, 16)), Bone("head", 0, (17, 0, -2)),
             *(Bone(f"leg{i}", 0, (x, 10 * side, -4)) for i, (x, side, _) in enumerate(hips))]
    strips = [*egg_strips(0, (0, 0, 0), (20, 14, 10)), *egg_strips(1, (4, 0, 0), (7, 7, 5), 8)]
    for side in (-1, 1):
        strips += egg_strips(1, (14, 4 * side, 0), (7, 1, 1.2), 4)
    for leg, (_, side, _) in enumerate(hips):
        strips += egg_strips(2 + leg, (0, 6 * side, 0), (1.8, 8, 1.8), 4)
        strips += egg_strips(2 + leg, (0, 12 * side, -5), (1.6, 1.6, 7), 4)
    nod = [0.15 * math.sin(phase) for phase in phases()]
    swings = [[0.5 * side * beat * math.sin(phase) for phase in phases()] for _, side, beat in hips]
    still: list[list[float]] = [[] for _ in hips]
    bounds = ((-24, -26, 0), (40, 26, 28))
    loops = [Loop("idle", 10, IDLE, [[], nod, *still], bounds),
             Loop("walk", 60, WALK, [[], [], *swings], bounds, stride=36)]
    return model_file("scarab", bones, loops, [strips], [("carapace.bmp", 0, carapace())],
                      [((-20, -14, -10), (28, 14, 10))])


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
