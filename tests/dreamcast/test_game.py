"""The example game in MAME, against the same flight on the desktop. Run by scripts/check-dreamcast."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from test_player import CHECKOUT, SAMPLE, leafcast, play, psnr, recording, snapshot

EXAMPLE = CHECKOUT / "build/examples/rings"
FLIGHT = CHECKOUT / "examples/rings/flight.txt"


def steps_of(script):
    steps = ""
    for line in script.read_text().splitlines():
        if words := line.partition("#")[0].split():
            right, up = int(words[1]), int(words[2])
            held = {"RIGHT": right > 0, "LEFT": right < 0, "UP": up > 0, "DOWN": up < 0, "A": "A" in words}
            steps += "".join(f'hold("P1 {name}", {int(is_down)}) ' for name, is_down in held.items())
            steps += f"frames({words[0]}) "
    return steps


def pitch_at(samples, rate, second):
    """The engine's lowest tone is its loudest."""
    part = samples[int(second * rate):][:rate // 4]
    return 4 * (10 + np.argmax(np.abs(np.fft.rfft(part * np.hanning(len(part))))[10:100]))


class Game(unittest.TestCase):
    def test_the_example_scores_looks_and_sounds_as_on_the_desktop_within_its_cycles(self):
        folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, folder)
        desktop = subprocess.run([EXAMPLE / "rings", "--script", FLIGHT, "--size", "640x480", "--picture",
                                  folder / "desktop.png"], check=True, stdout=subprocess.PIPE, text=True)
        # The island is the second level, so that the game must find it by its name.
        leafcast("cook", EXAMPLE / "assets/island.glb", "--target", "dreamcast", "-o", folder / "island.leaf")
        flown, again = play(folder, SAMPLE,
                            ["--player", CHECKOUT / "build/rings.bin", "--also", folder / "island.leaf"],
                            steps_of(FLIGHT) + 'report() snapshot() hold("P1 START", 1) frames(12) report()')
        likeness = psnr(snapshot(folder), Image.open(folder / "desktop.png"))
        print(f"rings: {flown['most_cycles']:,} cycles at most, {likeness:.1f} dB")

        self.assertEqual(flown["log"], desktop.stdout.splitlines()[-1])
        self.assertEqual(flown["log"], "score 3")
        self.assertLessEqual(again["most_cycles"], 2_000_000)
        # MAME has no fog, and its pad is a frame or two late.
        self.assertGreater(likeness, 22)
        self.assertEqual(again["log"], "again")
        self.assertLess(again["x"], -18000)

        rate, samples = recording(folder)
        samples = samples[np.argmax(np.abs(samples.astype(float)) > 200):]
        # 110 Hz at cruising speed, and 1.525 times that at full throttle.
        self.assertLess(pitch_at(samples, rate, 0), 128)
        self.assertAlmostEqual(pitch_at(samples, rate, 5.5), 168, delta=5)


if __name__ == "__main__":
    unittest.main()
