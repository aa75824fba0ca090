"""The sample's second map: a vaulted room with an arc over its pool, and a ghost that opens its shrine."""

from typing import Iterator

import passage
from brushes import Skin, arch, archivolt, box, entity, lathe
from cloister import CRYPT, FLOOR, TRIM, WALL, fire, holed_floor, lantern, light, mirrored, wall_with_arch
from machines import IRON, TRIGGER

SHIFT = (-624, -1104)  # of the passage, which then ends in the middle of the south wall
REACH, TOP = 384, 256
PILLARS = (-128, 128)
ARC = (110, 190, 255)


def shell() -> Iterator[str]:
    outer = REACH + 32
    yield from holed_floor((-outer, outer), (-848, 608), (-72, 72), (-72, 72), Skin("mosaic", scale=0.5))
    yield box((-outer, outer), (-848, 608), (TOP, TOP + 32), CRYPT)
    yield from passage.walls(SHIFT, WALL, TOP)
    yield box((-80, 272), (-848, -816), (0, TOP), WALL)
    yield box((-outer, -80), (-outer, -REACH), (0, TOP), WALL)
    yield box((272, outer), (-outer, -REACH), (0, TOP), WALL)
    yield from wall_with_arch("y", (REACH, outer), (-outer, outer), (0, 96), 64, TOP)
    yield box((-128, 128), (576, 608), (0, TOP), CRYPT)
    for side in (-1, 1):
        yield box(mirrored(side, (REACH, outer)), (-REACH, REACH), (0, TOP), WALL)
        yield box(mirrored(side, (96, 128)), (outer, 576), (0, TOP), CRYPT)


def vault() -> Iterator[str]:
    for x in PILLARS:
        for y in PILLARS:
            yield box((x - 24, x + 24), (y - 24, y + 24), (0, 12), TRIM)
            yield from lathe((x, y), [(20, 12), (14, 22), (14, 108), (22, 124), (22, 132)], TRIM)
            yield box((x - 16, x + 16), (y - 16, y + 16), (132, TOP), WALL)
        for axis in "xy":
            for middle in (-256, 0, 256):
                yield from arch(axis, (x - 12, x + 12), (middle, 132), 112, TOP, WALL)
                yield from archivolt(axis, (x - 16, x + 16), (middle, 132), (108, 120), TRIM)
        for side in (-1, 1):
            yield box(mirrored(side, (REACH - 20, REACH)), (x - 20, x + 20), (0, TOP), TRIM)
            yield box((x - 20, x + 20), mirrored(side, (REACH - 20, REACH)), (0, TOP), TRIM)
    yield from archivolt("y", (REACH - 8, REACH + 4), (0, 96), (62, 78), TRIM)
    for side in (-1, 1):
        yield box(mirrored(side, (62, 78)), (REACH - 8, REACH + 4), (0, 96), TRIM)
        yield box(mirrored(side, (72, 88)), (-88, 88), (0, 12), TRIM)
        yield box((-72, 72), mirrored(side, (72, 88)), (0, 12), TRIM)
        yield from lathe((side * 80, 0), [(10, 12), (6, 24), (4, 64), (9, 72), (0, 88)], IRON)
    yield from lathe((0, 520), [(28, 0), (16, 12), (16, 36), (24, 44)], Skin("dressed", top=FLOOR.name))


def pool() -> Iterator[str]:
    water = box((-72, 72), (-72, 72), (-64, 4), Skin("!pool", scale=1.5))
    yield entity("func_water", [water], skin=-3, rendermode=2, renderamt=170)
    yield entity("env_bubbles", [box((-56, 56), (-56, 56), (-60, 0), TRIGGER)], density=3, frequency=20)
    for side, name in ((-1, "west"), (1, "east")):
        yield entity("info_target", targetname=name, origin=(side * 80, 0, 88))
        yield entity("env_glow", origin=(side * 80, 0, 90), model="sprites/halo.spr", rendermode=3,
                     renderfx=14, renderamt=220, rendercolor=ARC, scale=0.7)
    for noise, width, amount in ((45, 22, 255), (12, 90, 110)):
        yield entity("env_beam", origin=(0, 0, 88), LightningStart="west", LightningEnd="east",
                     texture="sprites/bolt.spr", BoltWidth=width, NoiseAmplitude=noise, TextureScroll=20,
                     rendercolor=ARC, renderamt=amount)
    yield entity("env_spark", origin=(80, 0, 90), MaxDelay=3)
    yield light((0, 0, 96), 520, ARC, wait=0.8)


def haunting() -> Iterator[str]:
    """As the player comes in, a ghostly standard drifts to the shrine, and its gate rises."""
    yield entity("trigger_once", [box((-96, 96), (-352, -320), (0, 96), TRIGGER)], target="haunt")
    yield entity("monster_generic", targetname="ghost", model="models/pennant.mdl", origin=(-256, 200, 0),
                 rendermode=5, renderamt=170)
    yield entity("scripted_sequence", targetname="haunt", m_iszEntity="ghost", m_iszPlay="wave", m_fMoveTo=1,
                 origin=(-96, 330, 0), angles=(0, 0, 0), target="shrine")
    bars = box((-64, 64), (REACH + 14, REACH + 16), (0, 160),
               Skin("{grate", scale=0.75, broad_faces_only=True))
    yield entity("func_door", [bars], targetname="shrine", angles=(-90, 0, 0), lip=24, speed=70, wait=-1,
                 movesnd=1, stopsnd=1, rendermode=4, renderamt=255)
    yield entity("game_text", targetname="shrine", message="The shrine is open.", x=-1, y=0.7, effect=2,
                 color=(255, 220, 160), fadein=0.04, holdtime=3, fadeout=1)
    yield entity("env_shake", targetname="shrine", origin=(0, REACH, 64), amplitude=3, frequency=30,
                 duration=2, radius=1000)
    yield from fire((0, 520), 40, 1)


def crate() -> Iterator[str]:
    """Shot open, it lets out a light."""
    yield entity("func_breakable", [box((-248, -200), (-250, -202), (0, 48), Skin("planks", scale=0.5))],
                 targetname="crate", target="relic", material=1, health=30)
    yield entity("env_sprite", targetname="relic", origin=(-224, -226, 28), model="sprites/halo.spr",
                 rendermode=5, renderamt=255, framerate=10)
    yield entity("game_text", targetname="relic", message="You have found the relic.", x=-1, y=0.6,
                 color=(255, 220, 160), holdtime=3, fadeout=1, channel=2)


def things() -> Iterator[str]:
    yield entity("info_player_start", origin=(0, -420, 40), angles=(0, 90, 0))
    yield entity("info_target", targetname="nest", origin=(280, 280, 1))
    yield entity("env_sound", origin=(0, -240, 96), radius=700, roomtype=9)
    yield entity("func_pushable", [box((200, 248), (-250, -202), (0, 48), Skin("planks", scale=0.5))],
                 friction=250)
    for x in (-256, 256):
        for y in (-256, 0, 256):
            yield from lantern((x, y, 150), TOP)
    yield from passage.fittings(SHIFT, "cloister", 768)


def map_text() -> str:
    world = entity("worldspawn", shell(), mapversion=220, message="The Undercroft", wad="cloister.wad",
                   _bounce=1, _bouncecolorscale=0.5, _dirt=1, _dirtscale=0.8, _range=0.72)
    return "".join(["// Game: Half-Life\n// Format: Valve\n", world, entity("func_detail", vault()), *pool(),
                    *haunting(), *crate(), *things()])
