"""Convex brushes and entities, as the text of a Valve 220 .map."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Iterable, Iterator, Sequence

Point = tuple[int, int, int]
Flat = tuple[int, int]
Span = tuple[int, int]


@dataclass(frozen=True)
class Skin:
    """A brush's texture. With `fit`, the texture's side in texels, it covers each face once."""

    name: str
    top: str | None = None
    scale: float = 1
    fit: int = 0
    turned: bool = False
    broad_faces_only: bool = False


def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return sum(x * y for x, y in zip(a, b))


def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def hull_planes(points: Sequence[Point]) -> dict[Point, tuple[Point, Point, Point]]:
    """By outward normal: three points of each face, clockwise from outside."""
    planes = {}
    for a, b, c in combinations(points, 3):
        for second, third in ((b, c), (c, b)):
            x, y, z = cross(minus(third, a), minus(second, a))
            divisor = math.gcd(x, y, z)
            if divisor and all(dot((x, y, z), minus(point, a)) <= 0 for point in points):
                planes[x // divisor, y // divisor, z // divisor] = (a, second, third)
    return planes


def texture_axes(normal: Point) -> list[tuple[float, float, float]]:
    """Across the face and down it, so that slopes are not stretched."""
    x, y, z = (part / math.hypot(*normal) for part in normal)
    level = math.hypot(x, y)
    if level == 0:
        return [(1, 0, 0), (0, -1, 0)]
    return [(-y / level, x / level, 0), (x * z / level, y * z / level, -level)]


def hull(points: Iterable[Point], skin: Skin) -> str:
    corners = sorted(set(points))
    planes = hull_planes(corners)

    def reach(axis: Sequence[float]) -> tuple[float, float]:
        along = [dot(axis, corner) for corner in corners]
        return min(along), max(along) - min(along)

    thinnest = min(reach(normal)[1] / math.hypot(*normal) for normal in planes)
    lines = []
    for normal, three in sorted(planes.items()):
        name = skin.top if skin.top and normal[2] > 0.5 * math.hypot(*normal) else skin.name
        if skin.broad_faces_only and reach(normal)[1] / math.hypot(*normal) > thinnest + 0.01:
            name = "skip"
        axes, scales = [], []
        for axis in texture_axes(normal)[::-1 if skin.turned else 1]:
            start, size = reach(axis)
            scale = size / skin.fit if skin.fit and name != "skip" else skin.scale
            numbers = (*axis, -start / scale % skin.fit if skin.fit else 0)
            axes.append("[ " + " ".join(f"{round(number, 5) + 0:g}" for number in numbers) + " ]")
            scales.append(f"{scale:g}")
        places = " ".join("( {} {} {} )".format(*point) for point in three)
        lines.append(f"{places} {name} {' '.join(axes)} 0 {' '.join(scales)}")
    return "{\n" + "\n".join(lines) + "\n}\n"


def box(x: Span, y: Span, z: Span, skin: Skin) -> str:
    return hull(((a, b, c) for a in x for b in y for c in z), skin)


def slab(axis: str, through: Span, outline: Iterable[Flat], skin: Skin) -> str:
    """An upright outline of (along, z) points, drawn out along the axis "x" or "y"."""
    return hull(((depth, along, z) if axis == "x" else (along, depth, z)
                 for along, z in outline for depth in through), skin)


def circle(center: Flat, radius: float, sides: int, phase: float = 0.5) -> list[Flat]:
    angles = (2 * math.pi * (i + phase) / sides for i in range(sides))
    return [(center[0] + round(radius * math.cos(angle)), center[1] + round(radius * math.sin(angle)))
            for angle in angles]


def lathe(center: Flat, profile: Sequence[tuple[int, int]], skin: Skin) -> Iterator[str]:
    """Eight-sided, through each (half width, z) of the profile."""
    def ring(half: int, z: int) -> Iterator[Point]:
        cut = half // 2
        for x, y in ((half, cut), (cut, half)):
            yield from ((center[0] + x * i, center[1] + y * j, z) for i in (-1, 1) for j in (-1, 1))

    for lower, upper in zip(profile, profile[1:]):
        if lower[1] != upper[1]:
            yield hull([*ring(*lower), *ring(*upper)], skin)


def arch(axis: str, through: Span, center: Flat, radius: int, top: int, skin: Skin) -> Iterator[str]:
    """The wall between a half circle and the height `top`, which may be below it."""
    rim = circle(center, radius, 16, 0)
    half = rim[:9] if top > center[1] else rim[8:] + rim[:1]
    for a, b in zip(half, half[1:]):
        yield slab(axis, through, [a, b, (a[0], top), (b[0], top)], skin)


def archivolt(axis: str, through: Span, center: Flat, radii: Span, skin: Skin,
              stones: int = 8) -> Iterator[str]:
    """A band round an opening: 8 stones make a half circle, and 16 a whole one."""
    inner, outer = (circle(center, radius, 16, 0) for radius in radii)
    for i in range(stones):
        yield slab(axis, through, [inner[i], outer[i], inner[(i + 1) % 16], outer[(i + 1) % 16]], skin)


def entity(classname: str, brushes: Iterable[str] = (), **keys: object) -> str:
    def text(value: object) -> str:
        return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)

    keys = dict(classname=classname, **keys)
    pairs = "".join(f'"{key}" "{text(value)}"\n' for key, value in keys.items())
    return "{\n" + pairs + "".join(brushes) + "}\n"
