"""What a console needs and MAME forgives, and what a tester is told. Run by scripts/check-dreamcast."""

import re
import subprocess
import unittest

import numpy as np

from test_player import CHECKOUT, SAMPLE, InAFolder, looping_wav, play, snapshot, with_entities

SYMBOLS = CHECKOUT / "build/leafcast-player-symbols.elf"
LEAVE = "".join(f'hold("P1 {name}", 1) ' for name in ("A", "B", "X", "Y", "START")) + "seconds(0.3)"
# `watch` may change what is read. Lua refuses a top bit, so it is for the lower half of a 64-bit word.
WATCH = """
    local taps = {}
    local function watch(way, at, act)
      local install = memory["install_" .. way .. "_tap"]
      taps[#taps + 1] = install(memory, at, at + 7, way .. at, function(_, word) return act(word) end)
    end
    local function say(format, ...) print("{" .. string.format(format, ...) .. "}") end
"""


def printed(reports):
    return "".join(each["text"] for each in reports if each.get("call") == "write")


def calls(reports):
    return [(each["call"], each["number"]) for each in reports if each.get("call", "write") != "write"]


def toolbox(*arguments):
    return subprocess.check_output([CHECKOUT / "scripts/toolbox", *arguments], text=True)


class Hardware(InAFolder):
    def play(self, steps, level=SAMPLE, options=("--time", "0")):
        return play(self.folder, level, options, WATCH + steps)

    def test_the_buttons_lead_back_to_dcload_with_its_stack_or_to_the_bios(self):
        reports = self.play('started_by("dcload") frames(3) ' + LEAVE)
        self.assertIn("leafcast: on VGA", printed(reports))
        self.assertEqual(calls(reports), [("exit", 0), ("return", 0xac00f000)])
        self.assertEqual(calls(self.play('started_by("bios") frames(3) ' + LEAVE))[0], ("system", 1))

    def test_a_crash_is_shown_and_printed_with_its_place_and_callers(self):
        place = re.search(r"^(\w+) \w .*Projector.*project_in_front", toolbox("sh-elf-nm", SYMBOLS), re.M)[1]
        reports = self.play(f"""started_by("dcload") frames(3)
            memory:write_u16(0x{place} & 0x1fffffff, 0xc300) seconds(0.5) snapshot() {LEAVE}""")
        text = printed(reports)
        self.assertIn(f"Crashed, by a failed check\nat {int(place, 16) + 2:x}\n", text)
        self.assertIn(", --at=150,-37", text)
        callers = re.search("called from (.*)", text)[1].split()
        self.assertIn("leafcast", toolbox("sh-elf-addr2line", "-fe", SYMBOLS, callers[0]))
        self.assertGreater(len(callers), 2)
        picture = np.asarray(snapshot(self.folder))
        self.assertGreater((picture.min(axis=2) > 200).sum(), 8000)
        self.assertGreater((picture[..., 0] == 0).mean(), 0.85)
        self.assertEqual(calls(reports)[0], ("exit", 0))

    def test_a_game_that_fails_says_why(self):
        reports = self.play('started_by("dcload") seconds(0.5) snapshot()',
                            options=["--player", CHECKOUT / "build/rings.bin"])
        self.assertIn("The game has stopped:\nthere is no level named island\n", printed(reports))
        self.assertGreater((np.asarray(snapshot(self.folder)).min(axis=2) > 200).sum(), 2000)

    def test_a_stuck_chip_is_reported_and_reset_and_the_picture_goes_on(self):
        *reports, after = self.play("""started_by("dcload") frames(40) snapshot()
            local is_stuck = true
            watch("read", 0x5f6900, function(events) return is_stuck and events & ~4 or nil end)
            watch("read", 0x5f6908, function() return is_stuck and 8 or nil end)
            watch("write", 0x5f8008, function() is_stuck = false end)
            frames(8) snapshot()
            hold("P1 START", 1) frames(66) report()""")
        self.assertIn("errors 8 and 1 time-outs", printed(reports))
        self.assertEqual((after["errors"], after["time_outs"]), (8, 1))
        self.assertEqual(snapshot(self.folder).tobytes(), snapshot(self.folder, 1).tobytes())
        # MAME takes 10 ms over any frame.
        self.assertAlmostEqual(after["chip_cycles"], 2e6, delta=1e5)

    def test_tiles_are_drawn_column_by_column(self):
        tiles = self.play("""frames(2)
            local table = memory:read_u32(0x5f802c)
            for i = 1, 300 do
              local word = memory:read_u32(0x05000000 + table + 24 * i)
              say('"x": %d, "y": %d, "last": %d', word >> 2 & 63, word >> 8 & 63, word >> 31)
            end""")
        self.assertEqual([(each["x"], each["y"]) for each in tiles],
                         [(x, y) for x in range(20) for y in range(15)])
        self.assertEqual([each["last"] for each in tiles], [0] * 299 + [1])

    def test_a_pad_is_asked_what_it_is_and_another_takes_over_while_it_is_pulled(self):
        # A pulled pad's answers go astray.
        reports = self.play("""local is_pulled
            watch("write", 0x5f6c18, function()
              local table = memory:read_u32(0x5f6c04)
              if memory:read_u32(table) >> 16 & 3 ~= 0 then return end
              say('"command": %d', memory:read_u32(table + 8) & 255)
              if is_pulled then memory:write_u32(table + 4, 0x0c00e000) end
            end)
            frames(3) hold("P2 LEFT", 1) frames(5) report()
            is_pulled = true frames(10) report()
            is_pulled = false frames(6) report() frames(5) report()""")
        commands = "".join(str(each["command"]) for each in reports if "command" in each)
        self.assertRegex(commands, "^19+1+9+$")
        ignored, turned, back, later = (each["yaw"] for each in reports if "yaw" in each)
        self.assertGreater(turned, ignored + 10)
        self.assertEqual(later, back)

    def test_a_50_hertz_picture_keeps_its_shape_and_b_asks_for_60(self):
        television = 'set("Screen Connection Type", 3) sold_for("1") '
        self.assertEqual(self.play(television + 'hold("P1 B", 1) frames(2) report()')[0]["signal"], 1)
        (slow,) = self.play(television + "frames(2) report()")
        (usual,) = self.play("frames(2) report()")
        self.assertEqual(slow["signal"], 2)
        self.assertLess(slow["vertices"], usual["vertices"])

    def test_a_stream_is_read_a_sample_after_it_is_chosen_and_a_voice_keeps_its_format_as_it_stops(self):
        game = self.folder / "game"
        (game / "maps").mkdir(parents=True)
        (game / "sound").mkdir()
        entities = '{"classname" "trigger_auto" "target" "short" "delay" "0.3" "triggerstate" "2"}\n'
        for name, frames in (("short", 2000), ("long", 80000), ("longer", 90000)):
            (game / f"sound/{name}.wav").write_bytes(looping_wav(np.sin(np.arange(frames) / 9), 22050, 1))
            entities += (f'{{"classname" "ambient_generic" "targetname" "{name}" "message" "{name}.wav" '
                         '"health" "10" "spawnflags" "1"}\n')
        (game / "maps/a.bsp").write_bytes(with_entities(SAMPLE.read_bytes(), entities))
        accesses = self.play("""frames(1) trace("w", 0x700000, 0x2810) trace("r", 0x702814, 4)
            seconds(1) report_trace()""", game / "maps/a.bsp", ["--at=0,0,100", "--angles=-89,0,0"])
        gaps = [read["cycle"] - chosen["cycle"] for chosen, read in zip(accesses, accesses[1:])
                if read["address"] == 0x702814]
        self.assertGreater(min(gaps), 200e6 / 44100)
        (stop,) = [each["word"] for each in accesses
                   if each["address"] % 0x80 == 0 and each["word"] & 0xc000 == 0x8000]
        looping_bytes = 0x200 | 0x80
        self.assertEqual(stop & 0x380, looping_bytes)


if __name__ == "__main__":
    unittest.main()
