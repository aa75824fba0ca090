"""What a Windows program must do, tried under Wine. scripts/check-windows runs it."""
import contextlib
import json
import os
import pty
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

HOME = Path(os.environ["LEAFCAST_UNPACKED"])
OTHER = os.environ["LEAFCAST_OTHER_PROGRAM"]
PREFIX = Path(os.environ["WINEPREFIX"])
CHECKOUT = Path(__file__).resolve().parents[2]
SHARE_READ, SHARE_WRITE, SHARE_DELETE = 1, 2, 4


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(HOME / "sample", self.folder / "мод")
        self.map = self.folder / "мод/maps/cloister.bsp"

    def wine(self, *arguments, **options):
        return subprocess.run(["wine", *map(str, arguments)], cwd=self.folder, capture_output=True, text=True,
                              timeout=120, **options)

    def leafcast(self, *arguments):
        """Runs the command, which must succeed and warn of nothing, and returns what it printed."""
        done = self.wine(HOME / "leafcast.exe", *arguments)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def names_in(self, folder):
        return sorted(each.name for each in (self.folder / folder).iterdir())

    def picture_of(self, name):
        self.leafcast("render", name, "--size", "64x48", "-o", "seen.png")
        return (self.folder / "seen.png").read_bytes()


class Names(WindowsTest):
    def test_any_script_and_any_letter_case(self):
        wanted = self.picture_of(self.map)
        self.map.rename(self.map.with_name("地図 🍃 Äß.bsp"))
        self.assertEqual(self.picture_of("МОД\\MAPS\\地図 🍃 äß.BSP"), wanted)
        self.assertEqual(json.loads(self.leafcast("info", "мод\\maps\\地図 🍃 Äß.bsp", "--json"))["path"],
                         "мод\\maps\\地図 🍃 Äß.bsp")
        self.assertIn("nothing missing", self.leafcast("check", "МОД/Maps/地図 🍃 Äß.bsp"))

    def test_paths_of_over_260_characters(self):
        wanted = self.picture_of(self.map)
        deep = self.folder.joinpath(*["a folder with a long name " + "x" * 60] * 5)
        shutil.copytree(self.folder / "мод", deep / "мод")
        for top in on_windows(deep), "\\\\?\\" + on_windows(deep), str(deep.relative_to(self.folder)):
            self.leafcast("render", top + "\\мод\\maps\\cloister.bsp", "--game", top + "\\мод",
                          "--size", "64x48", "-o", top + "\\new\\a.png")
            self.assertEqual((deep / "new/a.png").read_bytes(), wanted)
            shutil.rmtree(deep / "new")

    def test_drives_and_shares(self):
        wanted = self.picture_of(self.map)
        for device, top in ("m:", "m:"), ("unc/office/maps", "\\\\office\\maps"):
            link = PREFIX / "dosdevices" / device
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(self.folder / "мод")
            self.addCleanup(link.unlink)
            # The game's folder is then the root.
            self.assertEqual(self.picture_of(top + "\\maps\\cloister.bsp"), wanted)
            self.leafcast("compile", top + "\\undercroft.map", "--fast", "-o", top + "\\new\\a.bsp")
            self.assertEqual(self.names_in("мод/new"), ["a.bsp"])
            shutil.rmtree(self.folder / "мод/new")

    def test_wildcards(self):
        shutil.copy(self.map, self.map.with_suffix(".bspx"))
        self.leafcast("render", "м*\\maps\\*.BSP", "мод/models/scara?.mdl", "--size", "8x8", "-o", "out\\")
        self.assertEqual(self.names_in("out"), ["cloister.png", "scarab.png", "undercroft.png"])
        self.assertIn("*.wad: error: no such file", self.wine(HOME / "leafcast.exe", "info", "*.wad").stderr)

    def test_an_input_is_kept_however_it_is_spelt(self):
        shutil.copy(self.map, self.folder / "map.png")
        self.assertEqual(self.wine(HOME / "leafcast.exe", "render", "map.png", "-o", "MAP.PNG").returncode, 2)
        self.assertEqual((self.folder / "map.png").read_bytes(), self.map.read_bytes())


class HeldFiles(WindowsTest):
    @contextlib.contextmanager
    def held(self, name, sharing):
        with subprocess.Popen(["wine", OTHER, "hold", name, str(sharing)], cwd=self.folder, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            self.assertEqual(holder.stdout.readline(), "held\n")
            yield holder

    def test_what_an_editor_has_open_is_read(self):
        with self.held("мод/undercroft.map", SHARE_READ), self.held("мод/cloister.wad", SHARE_READ):
            self.leafcast("compile", "мод/undercroft.map", "--fast")

    def test_what_it_shares_with_nobody_is_refused_by_its_cause(self):
        with self.held(self.map, 0):
            done = self.wine(HOME / "leafcast.exe", "info", self.map)
            self.assertIn("another program has it open", done.stderr)

    def test_an_output_that_is_open_is_replaced_whole_or_not_at_all(self):
        call = "render", self.map, "--size", "8x8", "-o", "out/a.png"
        (self.folder / "out").mkdir()
        output = self.folder / "out/a.png"
        output.write_text("earlier")
        with self.held(output, SHARE_READ | SHARE_WRITE):
            self.assertIn("another program has it open", self.wine(HOME / "leafcast.exe", *call).stderr)
        self.assertEqual((output.read_text(), self.names_in("out")), ("earlier", ["a.png"]))
        with self.held(output, SHARE_READ | SHARE_WRITE | SHARE_DELETE):
            self.leafcast(*call)
        self.assertEqual((output.read_bytes()[1:4], self.names_in("out")), (b"PNG", ["a.png"]))


class Desktop(WindowsTest):
    def on_a_terminal(self, *arguments, **variables):
        reader, terminal = pty.openpty()
        with subprocess.Popen(["wine", "cmd", "/c", on_windows(HOME / "leafcast.exe"), *arguments],
                              cwd=self.folder, env=os.environ | variables,
                              stdin=terminal, stdout=terminal, stderr=terminal):
            os.close(terminal)
            shown = b""
            with contextlib.suppress(OSError):
                while part := os.read(reader, 4096):
                    shown += part
        os.close(reader)
        return shown.decode()

    def window(self, title):
        # A search fails if any window goes while it runs.
        for _ in range(10):
            found = subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name", title],
                                   capture_output=True, text=True, timeout=60)
            if found.stdout:
                return found.stdout.split()[0]
        self.fail(found.stderr)

    def quit(self, window):
        for _ in range(50):
            subprocess.run(["xdotool", "windowfocus", window, "key", "ctrl+q"], capture_output=True)
            time.sleep(0.2)
            if subprocess.run(["xdotool", "getwindowname", window], capture_output=True).returncode != 0:
                return
        self.fail("the window is still open")

    def test_a_terminal_shows_names_colour_and_progress(self):
        shown = self.on_a_terminal("info", "нет.bsp")
        self.assertIn("нет.bsp", shown)
        self.assertRegex(shown, r"\[91m(\x1b\[\?25.)*error")
        self.assertNotIn("91m", self.on_a_terminal("info", "нет.bsp", NO_COLOR="1"))
        self.assertRegex(self.on_a_terminal("compile", "мод\\undercroft.map", "--full"), r"#+\.+\]")

    def test_a_double_click_on_either_program_opens_the_sample_and_a_dropped_file_opens(self):
        for program in "leafcast.exe", "leafcast-viewer.exe":
            line = f'"{on_windows(HOME / program)}"'
            for dropped, title in ("", "cloister.bsp"), (' "мод\\models\\scarab.mdl"', "scarab.mdl"):
                subprocess.run(["wine", OTHER, "click", line + dropped], cwd=self.folder, check=True)
                self.quit(self.window(title + " - leafcast"))

    def test_a_file_that_is_dropped_on_the_window_opens(self):
        shutil.copy(self.folder / "мод/maps/undercroft.bsp", self.folder / "мод/maps/подвал.bsp")
        command = ["wine", HOME / "leafcast.exe", "view", "--mute", "--size", "320x240"]
        with subprocess.Popen(command) as viewer:
            window = self.window("cloister.bsp - leafcast")
            try:
                dropped = on_windows(self.folder / "мод/maps/подвал.bsp")
                self.assertEqual(self.wine(OTHER, "drop", "cloister.bsp - leafcast", dropped).returncode, 0)
                self.window("подвал.bsp - leafcast")
            finally:
                self.quit(window)
        self.assertEqual(viewer.returncode, 0)

    def test_steam_is_found_by_the_registry(self):
        library = self.folder / "игры"
        shutil.copytree(self.folder / "мод", library / "steamapps/common/Half-Life/valve")
        (self.folder / "Steam/steamapps").mkdir(parents=True)
        (self.folder / "Steam/steamapps/libraryfolders.vdf").write_text(
            '"libraryfolders"\n{\n"0"\n{\n"path" "%s"\n}\n}\n' % on_windows(library).replace("\\", "\\\\"))
        wanted = self.picture_of(self.map)
        shutil.copy(self.map, self.folder)
        key = "HKCU\\Software\\Valve\\Steam"
        self.wine("reg", "add", key, "/v", "SteamPath", "/d", f"z:{self.folder}/steam", "/f")
        self.addCleanup(self.wine, "reg", "delete", key, "/f")
        done = self.wine(HOME / "leafcast.exe", "render", "cloister.bsp", "--size", "64x48", "-o", "new.png",
                         env={name: value for name, value in os.environ.items() if name != "LEAFCAST_STEAM"})
        self.assertRegex(done.stderr,
                         r"\Acloister.bsp: note: .* Steam's .*игры\\steamapps\\common\\Half-Life\n\Z")
        self.assertEqual((self.folder / "new.png").read_bytes(), wanted)


class Download(WindowsTest):
    def test_it_needs_only_libraries_that_windows_has(self):
        own = {"advapi32", "gdi32", "imm32", "kernel32", "ole32", "oleaut32", "opengl32",
               "setupapi", "shell32", "shlwapi", "user32", "version", "winmm"}
        for program in *HOME.glob("*.exe"), CHECKOUT / "build-windows/godot/leafcast.dll":
            tables = subprocess.run(["objdump", "-p", program], capture_output=True, text=True).stdout
            needed = set(re.findall(r"dll name: (.*)\.dll", tables.lower()))
            self.assertIn("kernel32", needed)
            self.assertEqual({name for name in needed - own if not name.startswith("api-ms-win-")}, set())

    def test_every_link_of_the_manual_leads_somewhere(self):
        links = [(page, *link) for page in [*HOME.glob("*.html"), *HOME.glob("docs/*.html")]
                 for link in re.findall(r'(?:href|src)="([^":#]*)#?([^":]*)"', page.read_text())]
        self.assertGreater(len(links), 100)
        for page, name, anchor in links:
            target = page.parent / name if name else page
            self.assertTrue(target.exists() and (not anchor or f'id="{anchor}"' in target.read_text()),
                            f"{page.name}: {name}#{anchor}")

    def test_it_makes_a_disc_with_the_player_that_it_has(self):
        self.leafcast("cook", "мод/maps/undercroft.bsp", "-o", "a.elf")
        player = (HOME / "leafcast-player.bin").read_bytes()
        self.assertIn(player[4096:8192], (self.folder / "a.elf").read_bytes())

    def test_soft_uses_the_widest_instructions_that_linux_does(self):
        for options in [], ["--avx2"]:
            call = "bench", str(self.map), "--steps", "1", "--json", *options
            here = subprocess.run([CHECKOUT / "build/leafcast", *call], capture_output=True).stdout
            self.assertEqual(json.loads(self.leafcast(*call))["device"], json.loads(here)["device"])

    def test_godots_library_loads_registers_its_classes_and_unloads(self):
        done = self.wine(OTHER, "addon", on_windows(CHECKOUT / "build-windows/godot/leafcast.dll"))
        self.assertEqual(done.returncode, 0)
        classes = re.findall(r"class (\w+) extends", done.stdout)
        self.assertLessEqual({"GoldSrcBSP", "GoldSrcMDL", "GoldSrcSPR", "GoldSrcWAD"}, set(classes))
        self.assertIn("method GoldSrcBSP.load_bsp\n", done.stdout)
        self.assertEqual(re.findall(r"gone (\w+)", done.stdout), classes[::-1])


if __name__ == "__main__":
    unittest.main()
