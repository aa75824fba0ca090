"""Fields of numbers to paint with. Everything is seeded, so the sample is the same each time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[Any]
Color = tuple[float, float, float]


def noise(size: int, seed: int, grain: float, stretch: float = 1) -> Field:
    """Tiling noise with deviation 1. Its blobs are `grain` texels wide, and taller by `stretch`."""
    white = np.random.default_rng(seed).normal(size=(size, size))
    across, down = np.meshgrid(np.fft.fftfreq(size, 1.0), np.fft.fftfreq(size, 1.0) * stretch)
    falloff = (1 + (np.hypot(across, down) * grain * 2) ** 2) ** -1.25
    field = np.fft.ifft2(np.fft.fft2(white) * falloff).real
    return np.asarray((field - field.mean()) / field.std())


def grid(size: int) -> tuple[Field, Field]:
    """The x and y of each texel's centre."""
    x, y = np.meshgrid(np.arange(size) + 0.5, np.arange(size) + 0.5)
    return x, y


def step(value: Field, low: float, high: float) -> Field:
    """Rises smoothly from 0 at `low` to 1 at `high`."""
    t = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def paint(color: Color, shade: Field) -> Field:
    return np.asarray(np.array(color) * shade[..., None])


def mix(a: Field | Color, b: Field | Color, amount: Field) -> Field:
    return np.asarray(np.array(a) + (np.array(b) - np.array(a)) * amount[..., None])


def relief(height: Field) -> Field:
    """How a height field looks when lit from the upper left; 1 where it is flat."""
    return np.asarray(1 + (height - np.roll(height, 1, 0)) + (height - np.roll(height, 1, 1)) / 2)


def courses(size: int, width: int, height: int, seed: int) -> tuple[Field, Field]:
    """Stones laid like bricks: each texel's distance from a joint, and its stone's own number."""
    x, y = grid(size)
    row = (y // height).astype(int)
    x = (x + row % 2 * width / 2) % size
    column = (x // width).astype(int)
    joint = np.minimum(width / 2 - abs(x % width - width / 2),
                       height / 2 - abs(y % height - height / 2))
    return joint, np.random.default_rng(seed).normal(size=(size, size))[row, column]
