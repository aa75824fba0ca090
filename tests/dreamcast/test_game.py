"""Games in MAME, against the same play on the desktop. Run by scripts/check-dreamcast."""

import subprocess
import unittest

import numpy as np
from PIL import Image

from test_player import CHECKOUT, SAMPLE, InAFolder, leafcast, play, psnr, recording, run_in_mame, snapshot

EXAMPLE = CHECKOUT / "build/examples/rings"
ASSETS = CHECKOUT / "build/examples/scarabs/assets"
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


class Game(InAFolder):
    def test_the_example_scores_looks_and_sounds_as_on_the_desktop_within_its_cycles(self):
        folder = self.folder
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


class GameOnADisc(InAFolder):
    def log_of(self, game, levels, steps):
        """Runs a game from a disc, and returns the lines that it logged."""
        disc = self.folder / "game.iso"
        leafcast("cook", *levels, "--assets", ASSETS, "--player", CHECKOUT / f"build/{game}.bin", "-o", disc)
        tap = 'function tap(name) hold(name, 1) frames(4) release(name) frames(4) end started_by("dcload") '
        return "".join(call["text"] for call in run_in_mame(self.folder, disc, tap + steps)).splitlines()[1:]

    def test_the_first_person_example_has_a_title_stereo_music_a_catch_and_no_card(self):
        lines = self.log_of("scarabs", [SAMPLE], """
            frames(60) snapshot() tap("P1 A") frames(30)
            hold("P1 DOWN", 1) frames(8) release("P1 DOWN") tap("P1 Y") frames(30)
            tap("P1 START") tap("P1 DOWN") tap("P1 A")""")
        self.assertEqual(lines[:2], ["in cloister with 0", "caught 1"])
        self.assertEqual(lines[2], "There is nowhere to keep a save")
        title = np.asarray(snapshot(self.folder))
        self.assertGreater((title[190:260, :, 0] > 200).sum(), 500)
        self.assertEqual(title[:40].max(), 0)

        # After such a run, MAME leaves the header's sizes at zero.
        sound = (self.folder / "sound.wav").read_bytes()
        rate = int.from_bytes(sound[24:28], "little")
        pairs = np.frombuffer(sound, "<i2", (len(sound) - 44) // 4 * 2, 44).reshape(-1, 2).astype(float)
        notes = pairs[np.argmax(np.abs(pairs[:, 0]) > 500):][:rate // 4]
        left, right = 4 * np.argmax(np.abs(np.fft.rfft(notes, axis=0)), axis=0)
        self.assertAlmostEqual(left, 110, delta=4)
        self.assertAlmostEqual(right, 440, delta=4)

    def test_a_land_comes_while_frames_go_on_and_each_pad_is_heard(self):
        lines = self.log_of("trial", [EXAMPLE / "assets/island.glb"], """
            frames(100) snapshot() tap("P2 A") tap("P1 A") tap("P1 B") frames(30) snapshot()""")
        _, _, frames, _, _, height = lines[0].split()
        self.assertGreater(int(frames), 3)
        self.assertEqual(lines[1:], ["pad 1", "pad 0", f"loaded at {height}"])
        # Below the horizon, since a neighbour brings no sky.
        brought, loaded = (snapshot(self.folder, i).crop((160, 240, 480, 480)) for i in (0, 1))
        self.assertGreater(psnr(brought, loaded), 25)


if __name__ == "__main__":
    unittest.main()
