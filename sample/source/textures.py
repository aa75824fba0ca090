"""The sample's textures, as RGB from 0 to 1. Masked ones have a fourth channel."""

import numpy as np

from noise import Color, Field, courses, grid, mix, noise, paint, relief, step

SIZE = 128


def masonry(color: Color, width: int, height: int, seed: int, moss: float = 0) -> Field:
    joint, stone = courses(SIZE, width, height, seed)
    face = step(joint + 0.45 * noise(SIZE, seed, 5), 0.1, 2.2)
    lit = relief(0.32 * face + 0.045 * noise(SIZE, seed + 1, 6))
    shade = (1 + 0.07 * stone + 0.04 * noise(SIZE, seed + 2, 24)) * (0.62 + 0.38 * face) * lit
    warmth = np.stack([1 + 0.03 * np.sin(7 * stone), 1 + 0 * stone, 1 - 0.04 * np.sin(7 * stone)], -1)
    green = moss * step(noise(SIZE, seed + 3, 14) - 1.6 * face, -0.8, 0.9)
    return mix(paint(color, shade) * warmth, paint((0.27, 0.36, 0.15), lit), green)


def roof() -> Field:
    x, y = grid(SIZE)
    _, tile = courses(SIZE, 16, 16, 11)
    barrel = abs(np.sin(np.pi * (x + y // 16 % 2 * 8) / 16)) ** 0.6
    shade = (0.5 + 0.5 * barrel) * (0.55 + 0.45 * step(y % 16, 0, 7)) * (1 + 0.09 * tile)
    return paint((0.76, 0.38, 0.25), shade + 0.03 * noise(SIZE, 12, 4))


def planks() -> Field:
    joint, plank = courses(SIZE, 16, 2 * SIZE, 21)
    grain = 0.08 * noise(SIZE, 22, 2, stretch=14)
    return paint((0.5, 0.33, 0.19), (1 + 0.08 * plank + grain) * (0.5 + 0.5 * step(joint, 0, 1.6)))


def door() -> Field:
    x, y = grid(SIZE)
    strap = step(abs(y % 48 - 16), 4.5, 3.5)
    stud = step(np.hypot(x % 16 - 8, y % 48 - 16), 2.6, 1)
    ring = step(abs(np.hypot(abs(x - 64) - 9, y - 80) - 5), 1.8, 0.8)
    iron = paint((0.2, 0.2, 0.22), relief(0.5 * strap + stud + ring) + 0.08 * noise(SIZE, 23, 3))
    return mix(planks(), iron, np.maximum(strap, ring))


def lawn() -> Field:
    blades = 1 + 0.17 * noise(SIZE, 31, 1.5) + 0.07 * noise(SIZE, 32, 20)
    grass = mix(paint((0.26, 0.42, 0.14), blades), paint((0.42, 0.48, 0.17), blades),
                step(noise(SIZE, 33, 30), 0, 2))
    return mix(grass, (0.95, 0.9, 0.65), step(noise(SIZE, 34, 1.5), 2.9, 3.2))


def foliage() -> Field:
    leaves = noise(SIZE, 41, 4)
    return mix((0.06, 0.14, 0.07), paint((0.25, 0.43, 0.17), relief(0.2 * leaves)), step(leaves, -1.4, 1.2))


def ivy() -> Field:
    """Hangs from the top edge in strands."""
    x, y = grid(SIZE)
    cover = 0.8 * noise(SIZE, 42, 4) + 0.7 * noise(SIZE, 43, 7, stretch=9) + 2.0 - y / 30
    cover -= 5 * step(abs(x - 64), 30, 68)
    return np.dstack([foliage() * 1.25, cover > 0])


def mosaic() -> Field:
    joint, tile = courses(SIZE, 16, 16, 51)
    glaze = mix((0.1, 0.42, 0.55), (0.45, 0.78, 0.76), step(tile, -1.5, 2))
    return mix((0.6, 0.66, 0.62), glaze, step(joint, 0.3, 1.3))


def water(deep: Color, bright: Color) -> Field:
    ripples = np.minimum(abs(noise(SIZE, 61, 40)), abs(noise(SIZE, 62, 40)) + 0.12)
    return mix(paint(deep, 1 + 0.1 * noise(SIZE, 63, 30)), bright, 0.55 * step(ripples, 0.3, 0))


def spray() -> Field:
    """Runs along u, as scrolling textures do."""
    return paint((0.6, 0.78, 0.9), 0.12 + 0.75 * step(noise(SIZE, 64, 3, stretch=9).T, 0, 2.2))


def grate() -> Field:
    x, y = grid(SIZE)
    upright, across = abs(x % 16 - 8), abs(y % 32 - 16)
    bars = np.maximum(step(upright, 2.6, 0.5), step(across, 2.6, 0.5))
    iron = paint((0.24, 0.21, 0.2), relief(0.6 * bars) + 0.12 * noise(SIZE, 71, 4))
    return np.dstack([iron, (upright < 2) | (across < 2)])


def leaded(panes: Field, lead: Field, seed: int) -> Field:
    """Glass coloured by the whole numbers in `panes`, with lines where `lead` is near 0."""
    colors = np.array([(1, 0.78, 0.3), (0.9, 0.24, 0.2), (0.2, 0.46, 0.95), (1, 0.58, 0.18),
                       (0.25, 0.72, 0.62), (0.56, 0.3, 0.86)])
    glass = colors[panes.astype(int) % len(colors)] * (0.92 + 0.07 * noise(SIZE, seed, 5))[..., None]
    return mix((0.06, 0.05, 0.05), glass, step(lead, 0.4, 1.4))


def rose_window() -> Field:
    x, y = grid(SIZE)
    radius = np.hypot(x - 64, y - 64)
    turn = np.arctan2(y - 64, x - 64) * 6 / np.pi
    petals = radius + 6 * step(radius, 12, 30) * abs(np.sin(np.pi * turn))
    ring = petals // 17
    spokes = np.where(ring > 0, abs(turn % 1 - 0.5) * radius * np.pi / 6, 9)
    lead = np.minimum(8.5 - abs(petals % 17 - 8.5) + (ring == 0) * step(radius, 9, 4) * 9, spokes)
    return leaded(ring + (ring == 3) * (np.floor(turn + 0.5) % 2), lead, 81)


def lattice_window() -> Field:
    x, y = grid(SIZE)
    a, b = (x + y / 2) / 16, (x - y / 2) / 16
    lead = 14 * np.minimum(0.5 - abs(a % 1 - 0.5), 0.5 - abs(b % 1 - 0.5))
    return leaded(3 * ((np.floor(a) + np.floor(b)) % 2), lead, 82)


def banner() -> Field:
    """A leaf on red cloth, in the middle third."""
    x, y = grid(SIZE)
    side = abs(x - 64)
    cloth = paint((0.62, 0.11, 0.12), 1 + 0.13 * np.sin(x / 2.6) + 0.03 * noise(SIZE, 91, 2))
    blade = step(side - 13 * np.sin(np.pi * np.clip((y - 22) / 54, 0, 1) ** 1.3), 0.2, -0.8)
    veins = np.minimum(side, abs((y + side) % 11 - 5.5))
    stalk = step(side, 1.6, 0.6) * (abs(y - 78) < 9)
    gold = np.maximum(np.maximum(blade * step(veins, 0.4, 1.2), stalk), step(abs(side - 19), 1.6, 0.8))
    return np.dstack([mix(cloth, (0.95, 0.75, 0.3), gold), (side < 24) & (y < 108 + 0.8 * side)])


def flame(frame: int, frames: int) -> Field:
    """For adding to what is behind it."""
    size = 64
    x, y = grid(size)
    height = 1 - y / size
    rising = np.roll(noise(size, 95, 9, stretch=2), -frame * size // frames, 0)
    body = np.sin(np.pi * height ** 0.55) * 19 * (1 - 0.45 * height) - abs(x - 32 + 7 * height * rising)
    heat = step(body + 2.2 * rising * step(height, 1, 0.7) - 2, 0, 15)
    return np.dstack([step(heat, 0, 0.45), 0.85 * step(heat, 0.1, 0.9), 0.55 * step(heat, 0.6, 1)])


def lantern() -> Field:
    x, y = grid(32)
    glow = mix((1, 0.93, 0.62), (1, 0.62, 0.2), step(np.hypot(x - 16, y - 17), 2, 16))
    return mix(glow, (0.1, 0.08, 0.06), step(np.maximum(abs(x - 16), abs(y - 16)), 12.5, 14))


def button(color: Color) -> Field:
    x, y = grid(32)
    plate = paint((0.72, 0.58, 0.28), 1 + 0.08 * noise(32, 73, 2))
    return mix(color, plate, step(np.hypot(x - 16, y - 16), 9, 11))


def halo() -> Field:
    x, y = grid(64)
    return paint((1, 0.72, 0.38), step(np.hypot(x - 32, y - 32), 31, 0) ** 2.5)


def pennant() -> Field:
    _, y = grid(64)
    stripe = step(abs(y - 32), 9, 7)
    weave = 1 + 0.03 * noise(64, 92, 2)
    return mix(paint((0.7, 0.12, 0.12), weave), paint((0.98, 0.8, 0.35), weave), stripe)


def brass() -> Field:
    """A polished ball, for a chrome skin."""
    x, y = grid(64)
    body = mix((0.35, 0.22, 0.08), (0.95, 0.72, 0.3), step(y, 50, 18))
    return mix(body, (1, 0.97, 0.85), step(np.hypot(x - 22, y - 18), 12, 2))


def carapace() -> Field:
    """A beetle from above, with its head to the right."""
    x, y = grid(64)
    seams = np.maximum(step(abs(y - 32), 1.5, 0.5) * (x < 44), step(abs(x - 44), 1.5, 0.5))
    sheen = paint((0.35, 0.75, 0.6), 1 + 0.08 * np.cos(1.3 * y) + 0.05 * noise(64, 93, 3))
    return mix(sheen, (0.95, 0.75, 0.3), seams)


def all_decals() -> dict[str, Field]:
    x, y = grid(64)
    moss = step(noise(64, 101, 6) + 2.2 - np.hypot(x - 32, y - 32) / 9, 0, 1.6) * 0.8
    leaves = np.zeros((SIZE, SIZE, 4))
    x, y = grid(SIZE)
    for center_x, center_y, turn, ripeness in np.random.default_rng(102).uniform(size=(22, 4)):
        dx, dy = x - 16 - 96 * center_x, y - 16 - 96 * center_y
        along = dx * np.cos(7 * turn) + dy * np.sin(7 * turn)
        across = dy * np.cos(7 * turn) - dx * np.sin(7 * turn)
        leaves[abs(across) < 2.6 - along ** 2 / 9] = (0.85, 0.3 + 0.4 * ripeness, 0.12, 1)
    return {"{moss": moss, "{leaves": leaves}


def all_textures() -> dict[str, Field]:
    flames = 8
    plain = paint((0.4, 0.55, 0.8), np.ones((16, 16)))
    return {
        "ashlar": masonry((0.78, 0.68, 0.54), 32, 16, 1, moss=0.12),
        "dressed": masonry((0.86, 0.79, 0.67), 32, 32, 5),
        "flags": masonry((0.63, 0.59, 0.54), 32, 32, 9, moss=0.7),
        "crypt": masonry((0.48, 0.5, 0.5), 32, 16, 13, moss=0.8),
        "iron": paint((0.17, 0.16, 0.17), 1 + 0.15 * noise(32, 72, 3)),
        "roof": roof(),
        "planks": planks(),
        "door": door(),
        "lawn": lawn(),
        "foliage": foliage(),
        "mosaic": mosaic(),
        "rose": rose_window(),
        "lattice": lattice_window(),
        "lantern": lantern(),
        "!pool": water((0.1, 0.33, 0.45), (0.62, 0.85, 0.9)),
        "!well": water((0.07, 0.3, 0.2), (0.4, 0.85, 0.55)),
        "scrollspray": spray(),
        "{grate": grate(),
        "{ivy": ivy(),
        "{banner": banner(),
        "sky": plain,
        **dict.fromkeys(("skip", "clip", "origin", "aaatrigger"), plain),
        "+0button": button((0.75, 0.2, 0.12)),
        "+abutton": button((0.4, 1, 0.45)),
        **{f"+{frame}flame": flame(frame, flames) for frame in range(flames)},
    }
