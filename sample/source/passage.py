"""The winding passage that both of the sample's maps have, so that the change between them is not seen."""

from typing import Iterator

from brushes import Flat, Point, Skin, Span, box, entity

HEIGHT = 112
# From the study's door: north, west, and north again.
LEGS = [((784, 848), (288, 480)), ((592, 848), (480, 544)), ((592, 656), (544, 720))]
BLOCK = ((544, 896), (288, 720))


def moved(span: Span, by: int) -> Span:
    return span[0] + by, span[1] + by


def walls(shift: Flat, skin: Skin, top: int) -> Iterator[str]:
    """A solid block, less the passage."""
    for x, y in LEGS:
        for part, low in (((BLOCK[0][0], x[0]), 0), (x, HEIGHT), ((x[1], BLOCK[0][1]), 0)):
            yield box(moved(part, shift[0]), moved(y, shift[1]), (low, top), skin)


def fittings(shift: Flat, next_map: str, exit_at: int) -> Iterator[str]:
    def at(x: int, y: int, z: int) -> Point:
        return x + shift[0], y + shift[1], z

    yield entity("info_landmark", targetname="passage", origin=at(720, 512, 32))
    sheet = box(moved((exit_at, exit_at + 8), shift[0]), moved((480, 544), shift[1]), (0, HEIGHT),
                Skin("aaatrigger"))
    yield entity("trigger_changelevel", [sheet], map=next_map, landmark="passage")
    for place, color in ((at(816, 500, 84), (255, 170, 90)), (at(624, 524, 84), (120, 200, 255))):
        yield entity("light", origin=place, light=240, _color=color, wait=1.1)
