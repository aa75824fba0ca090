"""Makes the game's pictures, sounds and music: python3 make_assets.py SAMPLE FOLDER"""

import math
import shutil
import struct
import sys
import wave
from pathlib import Path
from typing import Callable

RATE = 22050
Color = tuple[int, int, int, int]


def write_picture(path: Path, side: int, color_at: Callable[[float, float], Color]) -> None:
    """A TGA. `color_at` takes a place from -1 to 1, right and down."""
    header = struct.pack("<2xB9xHHBB", 2, side, side, 32, 0x28)
    places = [(2 * step + 1) / side - 1 for step in range(side)]
    colors = (color_at(x, y) for y in places for x in places)
    texels = b"".join(bytes((blue, green, red, alpha)) for red, green, blue, alpha in colors)
    path.write_bytes(header + texels)


def beetle(x: float, y: float) -> Color:
    x = abs(x)
    shell = math.hypot(x / 0.48, (y - 0.2) / 0.66)
    if shell < 1:
        shine = 0 if x < 0.025 or abs(y + 0.15) < 0.025 else 1 - 0.6 * shell * shell
        return int(70 * shine), int(215 * shine), int(165 * shine), 255
    is_leg = x < 0.85 and any(abs(y - 0.15 - slope * x * x - slope / 4) < 0.045 for slope in (-0.8, 0, 0.8))
    return 232, 184, 72, 255 * (is_leg or math.hypot(x, y + 0.58) < 0.22)


def sight(x: float, y: float) -> Color:
    return 255, 240, 200, 200 * (min(abs(x), abs(y)) < 0.1 and 0.35 < max(abs(x), abs(y)))


def write_sound(path: Path, seconds: float, *channels: Callable[[float], float]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        samples = [int(24000 * level(frame / RATE))
                   for frame in range(int(seconds * RATE)) for level in channels]
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def pluck(hertz: float, time: float, decay: float) -> float:
    turn = 2 * math.pi * hertz * time
    return math.exp(-decay * time) * min(time * 300, 1) * (math.sin(turn) + 0.3 * math.sin(2 * turn)) / 1.3


def tune(root: float, notes: list[int], beat: float) -> Callable[[float], float]:
    """Notes are semitones above the root."""
    return lambda time: 0.4 * pluck(root * 2 ** (notes[int(time / beat) % len(notes)] / 12),
                                    time % beat, 5 / beat)


def main() -> None:
    sample, folder = map(Path, sys.argv[1:])
    for name in "music", "title":
        (folder / name).mkdir(parents=True, exist_ok=True)
    write_picture(folder / "title/emblem.tga", 128, beetle)
    write_picture(folder / "tally.tga", 32, beetle)
    write_picture(folder / "sight.tga", 16, sight)
    write_sound(folder / "throw.wav", 0.25, lambda time: pluck(900 - 1400 * time, time, 14))
    write_sound(folder / "catch.wav", 0.6, lambda time: (pluck(880, time, 7) + pluck(1320, time, 5)) / 2)
    # The bass is on the left, and the melody on the right.
    write_sound(folder / "music/evening.wav", 8, tune(110, [0, 0, -2, -4, 0, 3, -2, -5], 1),
                tune(440, [0, 3, 7, 3, 5, 2, -2, 2, 0, 3, 7, 10, 8, 7, 2, -1], 0.5))
    shutil.copy(sample / "sprites/halo.spr", folder / "wisp.spr")
    shutil.copy(sample / "models/scarab.mdl", folder)


if __name__ == "__main__":
    main()
