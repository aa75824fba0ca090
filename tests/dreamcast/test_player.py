"""The player in MAME, from `leafcast cook` to its pictures and its sound. Run by scripts/check-dreamcast."""

import csv
import json
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
import wave
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

CHECKOUT = Path(__file__).resolve().parents[2]
SAMPLE = CHECKOUT / "sample/maps/cloister.bsp"
# Where the console's 640 columns lie in MAME's picture, on a monitor.
SCREEN = (46, 0, 686, 480)
MAPS = os.environ.get("LEAFCAST_MAME_VIEWS", "ww_keep hd_house vs_revenant").split()


def leafcast(*arguments):
    subprocess.run([CHECKOUT / "build/leafcast", *arguments], check=True, capture_output=True)


def run_in_mame(folder, program, steps):
    """Returns what the steps reported. The folder gets their snapshots and sound."""
    lines = subprocess.check_output([CHECKOUT / "scripts/mame", program, folder, steps], text=True)
    return [json.loads(line) for line in lines.splitlines()]


def play(folder, level, options, steps):
    """Cooks a level into a program, and returns what the steps reported."""
    folder.mkdir(exist_ok=True)
    leafcast("cook", level, *options, "-o", folder / "a.elf")
    return run_in_mame(folder, folder / "a.elf", steps)


def snapshot(folder, number=0):
    return Image.open(folder / f"{number:04}.png").convert("RGB").crop(SCREEN)


def recording(folder):
    """The rate, and the left speaker's samples."""
    with wave.open(str(folder / "sound.wav")) as sound:
        return sound.getframerate(), np.frombuffer(sound.readframes(sound.getnframes()), "<i2")[::2]


def psnr(one, other):
    error = np.asarray(one.convert("RGB").reduce(8), float) - np.asarray(other.convert("RGB").reduce(8))
    return 10 * np.log10(255 ** 2 / max(np.mean(error ** 2), 1e-9))


def looping_wav(samples, rate, width):
    data = (samples * 20000).astype("<i2") if width == 2 else (samples * 80 + 128).astype("u1")
    chunks = {b"fmt ": struct.pack("<HHIIHH", 1, 1, rate, rate * width, width, 8 * width),
              b"data": data.tobytes(),
              b"cue ": struct.pack("<III4sIII", 1, 1, 0, b"data", 0, 0, 0)}
    body = b"WAVE" + b"".join(name + struct.pack("<I", len(part)) + part for name, part in chunks.items())
    return b"RIFF" + struct.pack("<I", len(body)) + body


def with_entities(level, text):
    start, size = struct.unpack_from("<II", level, 4)
    entities = level[start:start + size].rstrip(b"\0") + text.encode() + b"\0"
    return level[:4] + struct.pack("<II", len(level), len(entities)) + level[12:] + entities


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)


class Player(InAFolder):
    def test_the_sample_stands_still_until_the_pad_is_touched_and_then_walks_and_turns(self):
        still, walked, turned = play(self.folder, SAMPLE, ["--time", "1"], """
            frames(40) snapshot() frames(4) snapshot() report()
            hold("P1 START", 1) frames(3) release("P1 START") frames(3) snapshot()
            hold("AD Stick Y", 0) frames(24) release("AD Stick Y") report()
            hold("P1 LEFT", 1) frames(8) report()""")
        leafcast("render", SAMPLE, "--time", "1", "-o", self.folder / "soft.png")
        self.assertGreater(psnr(snapshot(self.folder), Image.open(self.folder / "soft.png")), 27)
        self.assertEqual(snapshot(self.folder).tobytes(), snapshot(self.folder, 1).tobytes())

        counters = np.any(np.asarray(snapshot(self.folder, 2)) != np.asarray(snapshot(self.folder)), axis=2)
        self.assertGreater(counters[:180].sum(), 5000)
        self.assertEqual(counters[180:].sum(), 0)

        facing = np.radians(still["yaw"])
        way = np.array([walked["x"] - still["x"], walked["y"] - still["y"]])
        self.assertGreater(way @ [np.cos(facing), np.sin(facing)], 20)
        self.assertAlmostEqual(walked["z"], still["z"], delta=8)
        self.assertGreater(turned["yaw"], still["yaw"] + 10)

    def test_beams_and_particles_are_drawn_as_on_the_desktop(self):
        level = SAMPLE.with_name("undercroft.bsp")
        options = ["--at=0,-150,60", "--angles=0,90,0", "--time", "2"]
        play(self.folder, level, options, "frames(4) snapshot() report()")
        leafcast("render", level, *options, "-o", self.folder / "live.png")
        leafcast("render", level, *options, "--frozen", "-o", self.folder / "frozen.png")
        live, frozen = (psnr(snapshot(self.folder), Image.open(self.folder / name))
                        for name in ("live.png", "frozen.png"))
        self.assertGreater(live, max(27, frozen))

    def test_a_door_opens_to_let_the_player_through(self):
        options = ["--at=0,350,89", "--angles=0,90,0", "--walk", "--hide", "models"]
        (through,) = play(self.folder, SAMPLE, options, 'hold("AD Stick Y", 0) frames(1) seconds(2) report()')
        self.assertGreater(through["y"], 430)

    def test_the_signal_follows_the_cable_and_the_region(self):
        signals = []
        for steps in ('set("Screen Connection Type", 0)', 'set("Screen Connection Type", 3)',
                      'set("Screen Connection Type", 3) sold_for("1")'):
            signals += play(self.folder, SAMPLE, ["--time", "0"], steps + " frames(4) snapshot() report()")
            self.assertGreater(np.asarray(Image.open(self.folder / "0000.png")).mean(), 40)
        self.assertEqual([each["signal"] for each in signals], [0, 1, 2])

    def test_sounds_have_their_pitch_in_every_codec(self):
        game = self.folder / "game"
        (game / "maps").mkdir(parents=True)
        (game / "sound").mkdir()
        # Frames, bytes a sample, cycles in those frames, and the entity's pitch. Fifty more that are
        # never played fill the sound memory, so that the longer ones must be ADPCM.
        tones = [(2205, 2, 44, 150), (2205, 1, 100, 100), (63000, 2, 4000, 100), (88200, 2, 7200, 120)]
        entities = ""
        for number, (frames, width, cycles, pitch) in enumerate(tones + [(20000, 2, 0, 100)] * 50):
            samples = np.sin(2 * np.pi * cycles * np.arange(frames) / frames) / 4
            (game / f"sound/{number}.wav").write_bytes(looping_wav(samples, 22050, width))
            entities += (f'{{"classname" "ambient_generic" "message" "{number}.wav" "health" "10" '
                         f'"pitch" "{pitch}" "spawnflags" "{1 if cycles else 17}"}}\n')
        (game / "maps/a.bsp").write_bytes(with_entities(SAMPLE.read_bytes(), entities))
        play(self.folder, game / "maps/a.bsp", ["--at=0,0,100", "--angles=-89,0,0"], "frames(1) seconds(1.3)")

        rate, heard = recording(self.folder)
        power = np.abs(np.fft.rfft(heard[-rate:] * np.hanning(rate))) ** 2
        shares = []
        for frames, _, cycles, pitch in tones:
            hertz = round(22050 * cycles / frames * pitch / 100)
            shares.append(power[hertz - 4:hertz + 5].sum() / power[20:].sum())
        self.assertGreater(min(shares), 0.15, shares)
        self.assertGreater(sum(shares), 0.97, shares)

    def test_real_maps_look_as_another_engine_draws_them(self):
        if "LEAFCAST_REFERENCE" not in os.environ and "LEAFCAST_SKIP_NOTHING" not in os.environ:
            self.skipTest("for want of the corpus and the references")
        corpus, reference = Path(os.environ["LEAFCAST_CORPUS"]), Path(os.environ["LEAFCAST_REFERENCE"])
        with open(reference / "VIEWS.tsv") as table:
            views = [view for view in csv.DictReader(table, delimiter="\t") if Path(view["map"]).stem in MAPS]

        def shoot(view):
            folder = self.folder / Path(view["picture"]).stem
            options = ("--at={x},{y},{z} --angles={pitch},{yaw},{roll} --fov {fov_x} --time {time} "
                       "--frozen --hide models,sprites,decals --no-random-tiles").format(**view).split()
            play(folder, corpus / view["map"], options, "frames(4) snapshot()")
            snapshot(folder).save(self.folder / view["picture"])

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(shoot, views))
        subprocess.run([reference / "../tools/compare-views", "--reference", reference,
                        "--pictures", self.folder, "--only", "|".join(MAPS),
                        "--worst", "20", "--median", "30"], check=True)


if __name__ == "__main__":
    unittest.main()
