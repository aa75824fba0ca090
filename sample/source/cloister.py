"""The sample level: a courtyard between two arcades, with a hall, a well room and a study."""

from typing import Iterator

import passage
from brushes import Flat, Point, Skin, Span, arch, archivolt, box, circle, entity, lathe, slab
from machines import IRON, gallery, study, well_gate
from sky import SUN_PITCH, SUN_YAW

WALL = Skin("ashlar")
TRIM = Skin("dressed")
FLOOR = Skin("flags")
CRYPT = Skin("crypt")
ROOF = Skin("planks", top="roof")
LEAVES = Skin("foliage")
WARM = (255, 170, 90)

LINEAR, INVERSE_SQUARE = 0, 5

GROUND = -96
PIERS = range(-432, 369, 160)  # along each arcade
GATE = 128  # where the side rooms open
BRAZIERS = [(-112, 300), (112, 300)]


def mirrored(side: int, span: Span) -> Span:
    return min(side * span[0], side * span[1]), max(side * span[0], side * span[1])


def holed_floor(x: Span, y: Span, hole_x: Span, hole_y: Span, basin: Skin) -> Iterator[str]:
    for part_x, part_y in (((x[0], hole_x[0]), y), ((hole_x[1], x[1]), y),
                           (hole_x, (y[0], hole_y[0])), (hole_x, (hole_y[1], y[1]))):
        yield box(part_x, part_y, (GROUND, 0), Skin(basin.name, top="flags"))
    yield box(hole_x, hole_y, (GROUND, -64), basin)


def shell() -> Iterator[str]:
    """The ground and the sky, which seal the level."""
    sky = Skin("sky", scale=8)
    yield from holed_floor((-544, 896), (-480, 864), (-112, 112), (-192, 128), Skin("mosaic", scale=0.5))
    yield from holed_floor((-896, -544), (-480, 864), (-800, -672), (64, 192), CRYPT)
    yield box((-896, 896), (-480, 864), (768, 784), sky)
    for side in (-1, 1):
        yield box(mirrored(side, (896, 912)), (-480, 864), (GROUND, 784), sky)
    for y in ((-496, -480), (864, 880)):
        yield box((-896, 896), y, (GROUND, 784), sky)


def wall_with_arch(axis: str, through: Span, along: Span, center: Flat, radius: int, top: int,
                   sill: int = 0) -> Iterator[str]:
    def part(start: int, end: int, low: int, high: int) -> str:
        return slab(axis, through, [(a, z) for a in (start, end) for z in (low, high)], WALL)

    yield part(along[0], center[0] - radius, 0, top)
    yield part(center[0] + radius, along[1], 0, top)
    if sill:
        yield part(center[0] - radius, center[0] + radius, 0, sill)
    yield from arch(axis, through, center, radius, top, WALL)


def buildings() -> Iterator[str]:
    yield box((-544, 544), (-480, -448), (0, 208), WALL)
    for side, skin in ((-1, CRYPT), (1, WALL)):
        # The arcade's back wall, and the room behind it in a solid wing.
        yield from wall_with_arch("x", mirrored(side, (512, 544)), (-448, 416), (GATE, 80), 48, 272)
        for y in ((-480, -32), (288 if side < 0 else 720, 864)):
            yield box(mirrored(side, (544, 896)), y, (0, 272), skin)
        yield box(mirrored(side, (864, 896)), (-32, 288), (0, 272), skin)
        yield box(mirrored(side, (544, 864)), (-32, 288), (176, 272), Skin("planks"))
        yield box(mirrored(side, (544, 896)), (-480, 864), (272, 280), Skin("dressed", top="lawn", scale=2))
        # The hall's front, with a window, and its side.
        yield box(mirrored(side, (256, 512)), (384, 416), (0, 272), WALL)
        yield box(mirrored(side, (256, 544)), (416, 864), (0, 272), WALL)
        yield from wall_with_arch("y", (384, 416), mirrored(side, (80, 256)), (side * 168, 176), 32, 272, 72)
        yield box(mirrored(side, (64, 256)), (384, 416), (272, 304), WALL)
        yield box(mirrored(side, (64, 80)), (384, 416), (240, 272), WALL)
        yield box(mirrored(side, (224, 256)), (416, 864), (272, 304), WALL)
        gable = [(side * 64, 304), (side * 256, 304), (side * 64, 448)]
        yield slab("y", (384, 416), gable, WALL)
        slope = [(side * 288, 280), (side * 288, 296), (0, 496), (0, 512)]
        yield slab("y", (368, 864), slope, ROOF)
    yield from passage.walls((0, 0), WALL, 272)
    yield from wall_with_arch("y", (384, 416), (-80, 80), (0, 104), 48, 240, 24)
    yield from arch("y", (384, 416), (0, 320), 64, 400, WALL)
    yield from arch("y", (384, 416), (0, 320), 64, 240, WALL)
    yield slab("y", (384, 416), [(-64, 400), (64, 400), (-64, 448), (64, 448), (0, 496)], WALL)
    yield slab("y", (832, 864), [(-256, 0), (256, 0), (-256, 304), (256, 304), (0, 496)], WALL)
    yield box((-256, 256), (416, 832), (0, 24), Skin("planks"))


def arcade(side: int) -> Iterator[str]:
    for y in PIERS:
        center = (side * 368, y)
        yield box(mirrored(side, (348, 388)), (y - 20, y + 20), (0, 16), TRIM)
        yield from lathe(center, [(16, 16), (12, 24), (12, 88), (18, 102)], TRIM)
        yield box(mirrored(side, (348, 388)), (y - 20, y + 20), (102, 112), TRIM)
        yield box(mirrored(side, (352, 384)), (y - 16, y + 16), (112, 200), WALL)
    for y in PIERS[:-1]:
        yield from arch("x", mirrored(side, (352, 384)), (y + 80, 112), 64, 200, WALL)
        yield from archivolt("x", mirrored(side, (348, 388)), (y + 80, 112), (62, 74), TRIM)
    yield box(mirrored(side, (344, 388)), (-448, 384), (200, 210), TRIM)
    lean_to = [(side * 332, 204), (side * 332, 214), (side * 544, 284), (side * 544, 274)]
    yield slab("y", (-448, 384), lean_to, ROOF)
    yield from archivolt("x", mirrored(side, (506, 516)), (GATE, 80), (46, 60), TRIM)


def tower(center: Flat, height: int) -> Iterator[str]:
    yield from lathe(center, [(72, 272), (72, height - 32)], WALL)
    yield from lathe(center, [(72, height - 32), (84, height - 16), (84, height)], TRIM)
    yield from lathe(center, [(96, height), (40, height + 72), (0, height + 180)], Skin("roof", scale=0.75))


def garden() -> Iterator[str]:
    for side in (-1, 1):
        yield box(mirrored(side, (112, 132)), (-212, 148), (0, 14), TRIM)
        for y in ((-330, -64), (0, 250)):
            yield box(mirrored(side, (196, 316)), y, (0, 6), TRIM)
            yield box(mirrored(side, (202, 310)), (y[0] + 6, y[1] - 6), (6, 8), Skin("lawn", scale=0.75))
    for y in ((-212, -192), (128, 148)):
        yield box((-112, 112), y, (0, 14), TRIM)
    yield from lathe((0, -32), [(24, -64), (24, 12), (10, 24), (10, 44), (44, 60), (44, 66)], TRIM)
    yield from lathe((0, -32), [(8, 66), (6, 88), (12, 96), (0, 116)], TRIM)
    for center in BRAZIERS:
        yield from lathe(center, [(14, 0), (8, 12), (8, 40)], TRIM)
        yield from lathe(center, [(8, 40), (18, 52), (18, 56)], IRON)
        yield box((center[0] - 18, center[0] + 18), (center[1] - 18, center[1] + 18), (0, 160), Skin("clip"))


def trees() -> Iterator[str]:
    for side in (-1, 1):
        for along in (200, -112):
            yield from lathe((side * 264, along), [(4, 8), (4, 24)], Skin("planks"))
            yield from lathe((side * 264, along), [(10, 22), (22, 44), (20, 92), (10, 140), (0, 168)], LEAVES)


def stonework() -> Iterator[str]:
    for step in range(3):
        yield box((-88 + 8 * step, 88 - 8 * step), (324 + 16 * step, 384), (8 * step, 8 * step + 8), TRIM)
    yield from archivolt("y", (374, 388), (0, 104), (46, 66), TRIM)
    yield from archivolt("y", (376, 388), (0, 320), (60, 76), TRIM, stones=16)
    yield box((-256, 256), (378, 384), (226, 236), TRIM)
    for side in (-1, 1):
        yield box(mirrored(side, (46, 66)), (374, 388), (24, 104), TRIM)
        yield from archivolt("y", (378, 388), (side * 168, 176), (30, 42), TRIM)
        yield box(mirrored(side, (124, 212)), (374, 388), (62, 72), TRIM)
        yield box(mirrored(side, (232, 264)), (360, 384), (0, 250), TRIM)
        yield slab("x", mirrored(side, (232, 264)), [(360, 250), (384, 250), (384, 282)], TRIM)
        for y in (528, 720):
            yield from lathe((side * 136, y), [(20, 24), (14, 40), (14, 380), (20, 396)], TRIM)
        yield from arcade(side)
    yield from tower((-372, 500), 500)
    yield from tower((372, 500), 400)
    yield box((-64, 64), (760, 808), (24, 64), TRIM)
    yield box((680, 800), (88, 168), (32, 38), Skin("planks"))
    yield box((724, 756), (104, 152), (0, 32), Skin("planks"))


def light(origin: Point, strength: int, color: Point, style: int = 0, wait: float = 1) -> str:
    # A light that changes fades to nothing, so that few faces need a second lightmap for it.
    falloff = LINEAR if style else INVERSE_SQUARE
    return entity("light", origin=origin, light=strength, _color=color, style=style, delay=falloff, wait=wait)


def lantern(origin: Point, hook: int) -> Iterator[str]:
    x, y, z = origin
    glass = box((x - 6, x + 6), (y - 6, y + 6), (z - 8, z + 8), Skin("lantern", fit=32))
    yield entity("func_illusionary", [glass], rendermode=2, renderamt=255)
    cap = [*lathe((x, y), [(10, z + 8), (2, z + 16)], IRON),
           box((x - 1, x + 1), (y - 1, y + 1), (z + 16, hook), IRON)]
    yield entity("func_illusionary", cap)
    yield entity("env_glow", origin=origin, model="sprites/halo.spr", rendermode=3, renderfx=14,
                 renderamt=200, scale=1.1)
    yield light(origin, 330, WARM, wait=1.3)


def fire(center: Flat, z: int, style: int) -> Iterator[str]:
    x, y = center
    skin = Skin("+0flame", fit=64, broad_faces_only=True)
    for span_x, span_y in (((x - 24, x + 24), (y, y + 1)), ((x, x + 1), (y - 24, y + 24))):
        sheet = box(span_x, span_y, (z, z + 56), skin)
        yield entity("func_illusionary", [sheet], rendermode=5, renderamt=255)
    yield entity("env_sprite", origin=(x, y, z + 18), model="sprites/halo.spr", rendermode=5,
                 renderamt=150, framerate=10, scale=1.4)
    yield entity("ambient_generic", origin=(x, y, z + 8), message="ambience/fire.wav", health=6, spawnflags=2)
    yield light((x, y, z + 28), 230, (255, 140, 60), style, wait=1.2)


def see_through() -> Iterator[str]:
    def masked(classname: str, brush: str) -> str:
        return entity(classname, [brush], rendermode=4, renderamt=255)

    def glass(outline: list[Flat], skin: Skin) -> str:
        return entity("func_wall", [slab("y", (398, 400), outline, skin)], rendermode=2, renderamt=225)

    yield glass(circle((0, 320), 64, 16, 0), Skin("rose", fit=128, broad_faces_only=True))
    for side in (-1, 1):
        outline = [(side * x, z) for x in (136, 200) for z in (72, 208)]
        yield glass(outline, Skin("lattice", scale=0.75, broad_faces_only=True))
        cloth = Skin("{banner", fit=128, broad_faces_only=True)
        yield masked("func_illusionary", box(mirrored(side, (44, 148)), (371, 372), (112, 226), cloth))
    ivy = Skin("{ivy", fit=128, broad_faces_only=True)
    for side, y in ((-1, 48), (1, 208), (1, -112), (-1, -272), (-1, 330)):
        yield masked("func_illusionary", box(mirrored(side, (342, 343)), (y - 64, y + 64), (84, 208), ivy))
    pool = box((-112, 112), (-192, 128), (-64, 6), Skin("!pool", scale=1.5))
    yield entity("func_water", [pool], skin=-3, rendermode=2, renderamt=170)
    spray = Skin("scrollspray", top="skip", scale=0.5, turned=True)
    veil = lathe((0, -32), [(52, 6), (50, 40), (44, 64)], spray)
    yield entity("func_conveyor", veil, spawnflags=3, speed=120, rendermode=5, renderamt=120)


def things() -> Iterator[str]:
    yield entity("info_player_start", origin=(150, -372, 40), angles=(-9, 104, 0))
    leaf = box((-48, 48), (396, 404), (24, 152), Skin("door", fit=128))
    yield entity("func_door", [leaf], angles=(0, 0, 0), lip=8, speed=100, wait=3, movesnd=1, stopsnd=1)
    yield entity("ambient_generic", origin=(0, -32, 48), message="ambience/fountain.wav", health=7,
                 spawnflags=4)
    for side in (-1, 1):
        for y in PIERS[:-1]:
            yield from lantern((side * 440, y + 80, 128), 240)
    for center, style in zip(BRAZIERS, (1, 6)):
        yield from fire(center, 52, style)
    for origin, frame in (((-372, 500, 672), 0), ((372, 500, 572), 90), ((0, 384, 508), 170)):
        yield entity("cycler_sprite", origin=origin, model="models/pennant.mdl", angles=(0, SUN_YAW - 180, 0),
                     framerate=1, frame=frame)
    # Only for the models: the worldspawn's sun lights the map.
    yield entity("light_environment", origin=(0, 0, 700), angles=(0, SUN_YAW - 180, 0), pitch=-SUN_PITCH,
                 _light=(255, 205, 160, 130), light=0)
    for place in ((160, -150, 0), (-150, -260, 0), (60, 230, 0)):
        yield entity("infodecal", origin=place, texture="{leaves")
    for place in ((70, -212, 4), (-190, 384, 20), (-512, 40, 16), (215, 384, 14)):
        yield entity("infodecal", origin=place, texture="{moss")
    yield from fire((0, 784), 60, 1)
    for x in (-110, 110):
        yield from lantern((x, -412, 96), 120)
    yield from lantern((740, 128, 120), 176)
    yield light((0, 560, 200), 420, (255, 200, 140), wait=0.5)
    for x, color in ((-190, (110, 140, 255)), (190, (255, 90, 110))):
        yield light((x, 640, 96), 320, color, wait=1.2)
    yield light((-736, 128, 48), 330, (90, 255, 150), 5)
    for y in (-130, 70):
        yield light((0, y, -24), 260, (120, 230, 255), wait=1.2)


def map_text() -> str:
    well = box((-800, -672), (64, 192), (-64, -8), Skin("!well"))
    world = entity(
        "worldspawn", [*shell(), *buildings(), well], mapversion=220, message="The Cloister",
        wad="cloister.wad", skyname="evening", _bounce=1, _bouncecolorscale=0.5, _dirt=1, _dirtscale=0.8,
        _range=0.72, _sunlight=250, _sunlight_color=(255, 190, 125), _sunlight_penumbra=2,
        _sunlight_mangle=(SUN_YAW - 180, -SUN_PITCH, 0), _sunlight2=230, _sunlight2_color=(150, 170, 255),
    )
    return "".join(["// Game: Half-Life\n// Format: Valve\n", world,
                    entity("func_detail", [*stonework(), *garden()]),
                    entity("func_detail", trees(), _phong=1), *see_through(), *things(),
                    *well_gate(GATE), *gallery(), *study(GATE), *passage.fittings((0, 0), "undercroft", 664),
                    entity("info_target", targetname="nest", origin=(-60, 220, 1))])
