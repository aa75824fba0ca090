"""What moves in the sample level, and what sets it off."""

from typing import Iterator

from brushes import Skin, Span, archivolt, box, entity, slab

PLANKS = Skin("planks")
IRON = Skin("iron")
TRIGGER = Skin("aaatrigger")
GALLERY = 128  # the height of its floor
UP = (-90, 0, 0)
USE_TOGGLES = 32
SPINS_UP = 16
STARTS_OFF = 1


def button(x: Span, y: Span, yaw: int, target: str, **keys: object) -> str:
    return entity("func_button", [box(x, y, (56, 72), Skin("+0button", fit=32))], angles=(0, yaw, 0), lip=2,
                  speed=10, sounds=1, target=target, **keys)


def well_gate(middle: int) -> Iterator[str]:
    bars = box((-530, -528), (middle - 48, middle + 48), (0, 128),
               Skin("{grate", scale=0.75, broad_faces_only=True))
    yield entity("func_door", [bars], targetname="gate", angles=UP, lip=16, speed=80, wait=4,
                 movesnd=1, stopsnd=1, rendermode=4, renderamt=255)
    for x, yaw in (((-512, -508), 180), ((-548, -544), 0)):
        yield button(x, (middle + 68, middle + 84), yaw, "gate", wait=1)


def gallery() -> Iterator[str]:
    """Along the south wall. A ladder and a lift lead up to it, and a portal on to the east roof."""
    frame = [*archivolt("y", (-448, -440), (0, GALLERY + 44), (26, 34), Skin("dressed")),
             *(box(x, (-448, -440), (GALLERY, GALLERY + 44), Skin("dressed"))
               for x in ((-34, -26), (26, 34)))]
    wedge = [(-448, GALLERY - 8), (-400, GALLERY - 8), (-448, GALLERY - 40)]
    brackets = [slab("x", (x - 4, x + 4), wedge, PLANKS) for x in (-216, -72, 72, 216)]
    deck = box((-224, 224), (-448, -392), (GALLERY - 8, GALLERY), PLANKS)
    yield entity("func_detail", [deck, *frame, *brackets])

    rails = [box((x, x + 2), (-392, -390), (0, GALLERY), IRON) for x in (-176, -146)]
    rungs = [box((-174, -146), (-392, -390), (z, z + 2), IRON) for z in range(12, GALLERY, 16)]
    yield entity("func_illusionary", rails + rungs)
    yield entity("func_wall", [box((-176, -144), (-394, -392), (0, GALLERY - 8), Skin("clip")),
                               box((-176, -144), (-394, -392), (0, 2), IRON)])
    yield entity("func_ladder", [box((-176, -144), (-392, -388), (0, GALLERY), TRIGGER)])

    lift = box((224, 296), (-448, -376), (GALLERY - 8, GALLERY), Skin("iron", top="planks"))
    yield entity("func_plat", [lift], height=GALLERY - 8, speed=80, movesnd=1, stopsnd=1)

    glow = box((-28, 28), (-447, -446), (GALLERY, GALLERY + 72), Skin("scrollspray", scale=0.5, turned=True))
    yield entity("func_conveyor", [glow], spawnflags=3, speed=-40, rendermode=5, renderamt=255)
    yield entity("trigger_teleport", [box((-16, 16), (-448, -436), (GALLERY, GALLERY + 64), TRIGGER)],
                 target="roof")
    yield entity("info_teleport_destination", targetname="roof", origin=(640, -200, 280), angles=(15, 150, 0))


def study(middle: int) -> Iterator[str]:
    """One switch works a lamp and, a moment later, the fan."""
    yield button((544, 548), (middle + 68, middle + 84), 180, "study", spawnflags=USE_TOGGLES)
    yield entity("multi_manager", targetname="study", origin=(600, middle, 96), lamp=0, fan=0.5)
    yield entity("light", targetname="lamp", origin=(640, middle, 100), light=260, _color=(200, 220, 255),
                 spawnflags=STARTS_OFF)
    blades = [box((592, 688), (middle - 6, middle + 6), (152, 154), PLANKS),
              box((634, 646), (middle - 48, middle + 48), (154, 156), PLANKS),
              box((637, 643), (middle - 3, middle + 3), (148, 176), IRON),
              box((636, 644), (middle - 4, middle + 4), (150, 158), Skin("origin"))]
    yield entity("func_rotating", blades, targetname="fan", speed=300, fanfriction=4, spawnflags=SPINS_UP,
                 sounds=1, volume=6, _minlight=50)
