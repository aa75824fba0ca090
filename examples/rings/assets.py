"""Makes the game's island and sounds: python3 assets.py FOLDER"""

import math
import random
import struct
import sys
from pathlib import Path
from typing import Callable, Sequence

from glb import Glb, Shape, Vector, rgb

# East, north and least height of each ring. The ship starts in line with the first two.
START = (-470.0, -190.0, 42.0)
COURSE = [(-370, -190, 42), (-270, -190, 42), (-130, -215, 42), (20, -250, 18), (170, -225, 22),
          (280, -120, 30), (290, 30, 40), (200, 150, 50), (70, 130, 62), (-20, 20, 70),
          (-140, 20, 56), (-250, 110, 36), (-380, 90, 18), (-440, -40, 12)]


def ramp(value: float, low: float, high: float) -> float:
    part = min(max((value - low) / (high - low), 0), 1)
    return part * part * (3 - 2 * part)


def mix(a: Vector, b: Vector, part: float) -> Vector:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part, a[2] + (b[2] - a[2]) * part


def swell(x: float, y: float, size: float) -> float:
    """Smooth and uneven, between -1 and 1."""
    x, y = x / size, y / size
    return (math.sin(x + 1.3 * math.sin(0.7 * y + 1)) + math.sin(1.1 * y + 2 + 1.2 * math.sin(0.8 * x))) / 2


def from_the_middle(x: float, y: float) -> float:
    return math.hypot(x, 1.1 * y) + 55 * swell(x, y, 95)


def height(x: float, y: float) -> float:
    def hill(east: float, north: float, width: float) -> float:
        return math.exp(-((x - east) ** 2 + (y - north) ** 2) / width ** 2)

    land = 1 - ramp(from_the_middle(x, y), 230, 420)
    peaks = 125 * hill(105, -30, 95) + 85 * hill(-110, 150, 80) + 48 * hill(-160, -85, 62)
    return -9 + land * (21 + 7 * swell(y, x, 42)) + peaks * (1 + 0.16 * swell(x, y, 19))


def steepness(x: float, y: float) -> float:
    return math.hypot(height(x + 3, y) - height(x - 3, y), height(x, y + 3) - height(x, y - 3)) / 6


def ground(x: float, y: float) -> tuple[Vector, Vector]:
    z = height(x, y)
    grass = mix(rgb(0x6cb04c), rgb(0xa8c85c), 0.5 + 0.5 * swell(x, y, 33))
    color = mix(mix(rgb(0xf0dca0), grass, ramp(z, 2, 6)), rgb(0x9c8c80),
                ramp(steepness(x, y) + z / 200, 0.85, 1.25))
    return (x, y, z), mix(color, rgb(0xf8f8ff), ramp(z, 112, 128))


def island() -> Shape:
    shape = Shape()
    steps = [15.0 * step for step in range(-31, 32)]
    shape.sheet([[ground(x, y) for x in steps] for y in steps])
    shape.triangles = [each for each in shape.triangles
                       if max(shape.points[corner][2] for corner in each) > -2]
    return shape


def sea() -> Shape:
    shape = Shape()
    steps = [48.0 * step for step in range(-10, 11)]
    for far in (700.0, 1400.0, 3600.0):
        steps = [-far, *steps, far]
    shape.sheet([[((x, y, 0), mix(rgb(0x64d4d0), rgb(0x2474b8), ramp(from_the_middle(x, y), 320, 470)))
                  for x in steps] for y in steps])
    shape.triangles = [each for each in shape.triangles
                       if min(height(*shape.points[at][:2]) for at in each) < 6]
    return shape


def far_islands() -> Shape:
    shape = Shape()
    for turn in (0.2, 1.1, 1.5, 2.7, 3.9, 5.2):
        east, north, top = 3000 * math.cos(turn), 3000 * math.sin(turn), 230 + 90 * math.sin(5 * turn)
        lathe(shape, [(0, 620, 0x5c8c64), (0.45 * top, 270, 0x6c9470), (top, 0, 0x94949c)], 7,
              lambda along, a, b: (east + a * (1 + 0.3 * swell(a, b, 150)), north + b, along))
    return shape


def lathe(shape: Shape, profile: Sequence[tuple[float, float, int]], sides: int,
          place: Callable[[float, float, float], Vector]) -> None:
    """Turns distances along an axis, radii and colours. `place` gets the distance and two offsets."""
    turns = [2 * math.pi * side / sides for side in range(sides)]
    shape.sheet([[(place(along, radius * math.cos(turn), radius * math.sin(turn)), rgb(color))
                  for turn in turns]
                 for along, radius, color in profile], closed=True)


def tree(crown: Sequence[tuple[float, float, int]]) -> Shape:
    shape = Shape()
    lathe(shape, [(-0.3, 0.6, 0x6c4c34), (2.4, 0, 0x6c4c34)], 3, lambda along, a, b: (a, b, along))
    lathe(shape, crown, 5, lambda along, a, b: (a, b, along))
    return shape


def ship() -> Shape:
    red, cream, glass = 0xe8483c, 0xfff0d0, 0x60c8f0
    shape = Shape()
    lathe(shape, [(-2.9, 0, red), (-1.2, 0.46, red), (0.6, 0.66, red), (1.7, 0.56, red), (2.3, 0, red)], 8,
          lambda along, a, b: (along, a, b))
    lathe(shape, [(-0.7, 0, glass), (0.2, 0.42, glass), (1.1, 0, glass)], 6,
          lambda along, a, b: (along, a, 0.56 + b))
    wing = [(-3.7, 0, red), (-3.2, 0.55, cream), (0, 0.95, cream), (3.2, 0.55, cream), (3.7, 0, red)]
    lathe(shape, wing, 6,
          lambda along, a, b: (0.5 + b - 0.12 * abs(along), along, 0.2 * a + 0.1 * abs(along) - 0.2))
    lathe(shape, [(-1.4, 0, cream), (0, 0.55, cream), (1.4, 0, cream)], 4,
          lambda along, a, b: (b - 2.3 - 0.25 * abs(along), along, 0.2 * a + 0.05))
    lathe(shape, [(0, 0.6, red), (0.9, 0.35, cream), (1.3, 0, cream)], 4,
          lambda along, a, b: (a - 2.2 - 0.5 * along, 0.2 * b, along))
    return shape


def propeller() -> Shape:
    shape = Shape()
    lathe(shape, [(-1.25, 0, 0x484858), (0, 0.13, 0x484858), (1.25, 0, 0x484858)], 3,
          lambda along, a, b: (a, b, along))
    return shape


def ring() -> Shape:
    def point(spoke: int, side: int) -> tuple[Vector, Vector]:
        turn, round_tube = 2 * math.pi * (spoke % 16) / 16, 2 * math.pi * side / 4
        reach = 8.5 + 0.9 * math.sin(round_tube)
        return (0.9 * math.cos(round_tube), reach * math.cos(turn), reach * math.sin(turn)), rgb(0xffcc38)

    shape = Shape()
    shape.sheet([[point(spoke, side) for side in range(4)] for spoke in range(17)], closed=True)
    return shape


def world() -> Glb:
    glb = Glb(view_distance=2400, hour=8, sounds="engine.wav, chime.wav, bump.wav")
    plain = glb.material()
    glb.node("island", glb.mesh(island(), plain))
    glb.node("sea", glb.mesh(sea(), plain))
    glb.node("far islands", glb.mesh(far_islands(), plain), backdrop=True)

    pine = glb.mesh(tree([(1.3, 0, 0x20583c), (1.5, 3.6, 0x286c44), (12, 0, 0x50a058)]), plain)
    oak = glb.mesh(tree([(1.2, 0, 0x387c38), (3.2, 4, 0x48943c), (7, 3.4, 0x70b848), (9, 0, 0x90cc54)]),
                   plain)
    dice = random.Random(7)
    for _ in range(750):
        x, y = 800 * dice.random() - 400, 800 * dice.random() - 400
        z = height(x, y)
        if 5 < z < 70 and steepness(x, y) < 0.7 and swell(y, x, 55) > -0.25:
            glb.node("tree", pine if z + 14 * dice.random() > 24 else oak, (x, y, z), 6 * dice.random(),
                     0.9 + 0.6 * dice.random())

    hull = glb.node("ship", glb.mesh(ship(), glb.material(cel=True, outline=0.06)), START, actor=True)
    glb.spin("spin", glb.node("propeller", glb.mesh(propeller(), plain), (2.3, 0, 0), parent=hull), 0.2)
    hoop = glb.mesh(ring(), glb.material(cel=True, outline=0.22))
    for number, ((x, y, z), before) in enumerate(zip(COURSE, [START, *COURSE])):
        glb.node(f"ring.{number:03}", hoop, (x, y, max(z, height(x, y) + 22) if number > 1 else z),
                 math.atan2(y - before[1], x - before[0]), actor=True)
    return glb


def wav(seconds: float, wave: Callable[[float], float], loops: bool = False) -> bytes:
    rate = 22050
    samples = [round(24000 * wave(frame / rate)) for frame in range(round(seconds * rate))]
    chunks = {b"fmt ": struct.pack("<HHIIHH", 1, 1, rate, 2 * rate, 2, 16),
              b"data": struct.pack(f"<{len(samples)}h", *samples)}
    if loops:
        chunks[b"cue "] = struct.pack("<III4sIII", 1, 1, 0, b"data", 0, 0, 0)
    body = b"WAVE" + b"".join(name + struct.pack("<I", len(part)) + part for name, part in chunks.items())
    return b"RIFF" + struct.pack("<I", len(body)) + body


def tone(hertz: float, time: float) -> float:
    return math.sin(2 * math.pi * hertz * time)


def write_sounds(folder: Path) -> None:
    sounds = {
        "engine": wav(0.2,
                      lambda t: sum(tone(110 * n, t) / n for n in range(1, 7)) * (0.4 + 0.1 * tone(20, t)),
                      True),
        "chime": wav(0.6,
                     lambda t: (tone(880, t) + tone(1320, t) * ramp(t, 0.07, 0.08)) * math.exp(-8 * t) / 2),
        "bump": wav(0.3, lambda t: tone(90 - 120 * t, t) * math.exp(-14 * t))}
    for name, data in sounds.items():
        (folder / f"{name}.wav").write_bytes(data)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_sounds(folder)
    world().save(folder / "island.glb")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
