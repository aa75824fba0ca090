"""Discs of the sample, in MAME and in other people's readers. Run by scripts/check-dreamcast."""

import binascii
import json
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

from test_player import CHECKOUT, SAMPLE, leafcast, run_in_mame, snapshot


def walk_of(lines):
    """The Lua for lines of a `play` script."""
    steps, facing = "", "0, 0"
    for verb, *words in map(str.split, lines):
        if verb == "face":
            facing = ", ".join(words)
        else:
            steps += f"walk({round(60 * float(words[-1]))}, {facing}, {int(verb == 'hold')}) "
    return steps


def sample_walk():
    """Returns the lines of the sample's walk, less the part from its save to its load."""
    lines = [line for line in (CHECKOUT / "sample/walk.txt").read_text().splitlines() if line[:1].isalpha()]
    return lines[:lines.index("save walk.save")] + lines[lines.index("load walk.save") + 1:]


def times(value, factor):
    """Multiplies in GF(256), the field of a CD's Reed-Solomon codes."""
    product = 0
    for bit in range(8):
        product ^= value * (factor >> bit & 1)
        value = value << 1 ^ (value >> 7) * 0x11d
    return product


class Disc(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.levels = [cls.folder / f"{name}.leaf" for name in ("cloister", "undercroft")]
        for level in cls.levels:
            leafcast("cook", SAMPLE.with_stem(level.stem), "--target", "dreamcast", "-o", level)

    def cook(self, name, *more):
        leafcast("cook", self.levels[0], *more, "-o", self.folder / name)
        return self.folder / name

    def run_in_mame(self, disc, steps):
        return run_in_mame(self.folder, disc, steps)

    def test_the_walk_changes_level_and_ends_where_the_command_does(self):
        script = self.folder / "walk.txt"
        script.write_text("\n".join(sample_walk()))
        played = json.loads(subprocess.check_output(
            [CHECKOUT / "build/leafcast", "play", SAMPLE, "--script", script, "--json"]))
        leafcast("cook", SAMPLE, "-o", self.folder / "my game.gdi")
        *calls, end = self.run_in_mame(self.folder / "my game.gdi",
                                       f'started_by("dcload") {walk_of(sample_walk())} frames(2) report()')
        self.assertEqual([call["text"] for call in calls if call["text"].startswith("in ")],
                         ["in cloister", "in undercroft", "in cloister"])
        eye = np.add(played["origin"], [0, 0, 28])
        np.testing.assert_allclose([end["x"], end["y"], end["z"]], eye, atol=0.5)

    def test_a_level_loads_behind_a_screen_and_looks_as_it_does_in_a_program(self):
        leafcast("cook", self.levels[0], "--time", "0", "-o", self.folder / "still.elf")
        self.run_in_mame(self.folder / "still.elf", "frames(4) snapshot()")
        joined = snapshot(self.folder).tobytes()
        self.run_in_mame(self.cook("still.iso", "--time", "0"),
                         "seconds(0.2) snapshot() frames(4) snapshot()")
        self.assertEqual(snapshot(self.folder, 1).tobytes(), joined)
        loading = np.asarray(snapshot(self.folder))
        self.assertTrue(500 < (loading.min(axis=2) > 200).sum() < 10000)
        self.assertGreater((loading.max(axis=2) == 0).mean(), 0.95)

    def test_a_damaged_level_is_named(self):
        disc = self.cook("damaged.iso")
        image = bytearray(disc.read_bytes())
        image[image.index(self.levels[0].read_bytes()[1000:1064])] ^= 1
        disc.write_bytes(image)
        calls = self.run_in_mame(disc, 'started_by("dcload") seconds(2)')
        self.assertIn("the level cloister is damaged", "".join(call["text"] for call in calls))

    def test_a_cdi_has_the_files_of_the_folder_and_sound_codes_in_its_sectors(self):
        image = self.cook("game.cdi").read_bytes()
        leafcast("cook", self.levels[0], "-o", f"{self.folder}/parts/")
        (end,) = struct.unpack("<I", image[-4:])
        sectors = [image[at:at + 2336] for at in range(452 * 2352 + 150 * 2336, end, 2336)]
        with open(self.folder / "track.iso", "wb") as track:
            # At its place on the disc, and at the start, where xorriso looks for its head.
            for start in (0, 11702):
                track.seek(start * 2048)
                track.writelines(sector[8:2056] for sector in sectors)
        subprocess.run(["xorriso", "-osirrox", "on", "-indev", track.name,
                        "-extract", "/LEVELS.PAK", self.folder / "found.pak"],
                       check=True, capture_output=True)
        self.assertEqual((self.folder / "found.pak").read_bytes(),
                         (self.folder / "parts/files/LEVELS.PAK").read_bytes())
        header = sectors[0][8:]
        self.assertEqual(header[0x20:0x24], b"%04X" % binascii.crc_hqx(header[0x40:0x50], 0xffff))

        # ECMA-130: the EDC divides by its polynomial, and both sums of each P and Q word are zero.
        sector = bytes(4) + sectors[40]
        rest = 0
        for byte in sector[4:2064]:
            rest ^= byte
            for _ in range(8):
                rest = rest >> 1 ^ (rest & 1) * 0xd8018001
        self.assertEqual(rest, 0)
        columns = [[43 * m + n for m in range(26)] for n in range(43)]
        diagonals = [[(44 * m + 43 * n) % 1118 for m in range(43)] + [1118 + n, 1144 + n] for n in range(26)]
        for word in columns + diagonals:
            for half in (0, 1):
                plain = weighted = 0
                for place in word:
                    plain ^= sector[2 * place + half]
                    weighted = times(weighted, 2) ^ sector[2 * place + half]
                self.assertEqual((plain, weighted), (0, 0))


if __name__ == "__main__":
    unittest.main()
