"""An evening sky with clouds and far hills, as the six sides of a box."""

import numpy as np
from PIL import Image

from noise import Field, grid, mix, noise, step

SIZE = 256
SUN_YAW, SUN_PITCH = 205, 24


def sample(field: Field, x: Field, y: Field) -> Field:
    """Bilinear, and tiling."""
    size = len(field)
    column, row = np.floor(x).astype(int), np.floor(y).astype(int)

    def along(line: int) -> Field:
        left, right = (field[(row + line) % size, (column + i) % size] for i in (0, 1))
        return np.asarray(left + (right - left) * (x - column))

    return np.asarray(along(0) + (along(1) - along(0)) * (y - row))


def color_along(x: Field, y: Field, z: Field) -> Field:
    x, y, z = np.array([x, y, z]) / np.sqrt(x * x + y * y + z * z)
    yaw, pitch = np.radians([SUN_YAW, SUN_PITCH])
    toward_sun = (x * np.cos(yaw) + y * np.sin(yaw)) * np.cos(pitch) + z * np.sin(pitch)
    horizon = mix((0.98, 0.66, 0.52), (1, 0.8, 0.45), step(toward_sun, -0.3, 1))
    air = mix(mix(horizon, (0.52, 0.52, 0.74), step(z, 0.05, 0.45)), (0.15, 0.25, 0.52), step(z, 0.25, 0.85))

    vapour = noise(512, 3, 70)
    u, v = 60 * x / (abs(z) + 0.22), 130 * y / (abs(z) + 0.22)
    cloud = sample(vapour, u, v)
    sunward = cloud - sample(vapour, u + 5 * np.cos(yaw), v + 9 * np.sin(yaw))
    lit = mix((0.5, 0.42, 0.6), (1, 0.76, 0.62), step(sunward, -0.7, 0.4))
    air = mix(air, lit, 0.85 * step(cloud, 0.1, 1.5) * step(z, 0.03, 0.2))
    glare = np.maximum(0.7 * step(toward_sun, 0.85, 1) ** 3, step(toward_sun, 0.998, 0.999))
    air = mix(air, (1, 0.95, 0.78), glare)

    around = np.arctan2(y, x) / (2 * np.pi) * 512
    for row, (height, color) in enumerate([(0.12, (0.55, 0.45, 0.58)), (0.05, (0.3, 0.29, 0.42))]):
        ridge = height + 0.03 * sample(noise(512, 4, 40), around, 0 * around + 200 * row)
        air = mix(air, color, step(z - ridge, 0.004, -0.004))
    return air


def sky_sides() -> dict[str, Image.Image]:
    u, v = ((axis - 0.5) / (SIZE - 1) * 2 - 1 for axis in grid(SIZE))
    one = np.ones_like(u)
    directions = {"rt": (one, -u, -v), "lf": (-one, u, -v), "bk": (u, one, -v),
                  "ft": (-u, -one, -v), "up": (v, -u, one), "dn": (-v, -u, -one)}
    return {suffix: Image.fromarray((255 * np.clip(color_along(*ray), 0, 1)).round().astype(np.uint8))
            for suffix, ray in directions.items()}
