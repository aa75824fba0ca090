"""Writes the sample's .map, WAD and sky into the folder above this one."""

from pathlib import Path

from cloister import map_text
from sky import sky_sides
from textures import all_textures
from wad import wad_file


def main() -> None:
    sample = Path(__file__).resolve().parent.parent
    (sample / "cloister.wad").write_bytes(wad_file(all_textures()))
    (sample / "cloister.map").write_text(map_text())
    for suffix, side in sky_sides().items():
        side.save(sample / f"gfx/env/evening{suffix}.png", optimize=True)


if __name__ == "__main__":
    main()
