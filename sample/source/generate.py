"""Writes the sample's maps, WADs, models, sprites, sounds and sky into the folder above this one."""

from pathlib import Path

import cloister
import undercroft
from figures import bolt_sprite, halo_sprite, pennant_model, scarab_model
from sky import sky_sides
from sounds import all_sounds
from textures import all_decals, all_textures
from wad import wad_file


def main() -> None:
    sample = Path(__file__).resolve().parent.parent
    (sample / "cloister.wad").write_bytes(wad_file(all_textures()))
    (sample / "decals.wad").write_bytes(wad_file(all_decals()))
    (sample / "models/pennant.mdl").write_bytes(pennant_model())
    (sample / "models/scarab.mdl").write_bytes(scarab_model())
    (sample / "sprites/halo.spr").write_bytes(halo_sprite())
    (sample / "sprites/bolt.spr").write_bytes(bolt_sprite())
    (sample / "cloister.map").write_text(cloister.map_text())
    (sample / "undercroft.map").write_text(undercroft.map_text())
    for name, sound in all_sounds().items():
        (sample / "sound" / name).parent.mkdir(parents=True, exist_ok=True)
        (sample / f"sound/{name}.wav").write_bytes(sound)
    for suffix, side in sky_sides().items():
        side.save(sample / f"gfx/env/evening{suffix}.tga")


if __name__ == "__main__":
    main()
