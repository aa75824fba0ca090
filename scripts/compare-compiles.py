#!/usr/bin/python3
"""Compile every real source, and hold the maps to the games' rules and to other compilers' maps.

usage: compare-compiles.py PROGRAM SHARED [NAME...]
"""
import json
import math
import random
import resource
import runpy
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

MOST_FACES_SEEN = 1.0
# With fewer of their faces than this, their map is not of this source.
LEAST_FACES_OF_A_TWIN = 0.5
# These have no place where a player can stand.
OBJECTS = ("b_explob", "sky-test-simple")
VIEWS, LEAST_MEDIAN_DB, LEAST_WORST_DB = 50, 48, 38
Camera = tuple[str, str]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def peer_of(source: Path) -> Path | None:
    """Another compiler's map of the same source."""
    name = source.stem + ".bsp"
    places = (source.parent / "by-sdhlt" / name, source.parent.parent / "maps" / name)
    return next((place for place in places if place.exists() and source.stem not in OBJECTS), None)


class Comparison:
    def __init__(self, program: Path, shared: Path, work: Path) -> None:
        self.program, self.work = program, work
        self.audit = shared / "tools/audit-bsp"
        self.failures: list[str] = []
        self.ratios: list[float] = []

    def run(self, *arguments: str | Path) -> None:
        done = subprocess.run([self.program, *arguments], capture_output=True, text=True, errors="replace")
        if done.returncode != 0:
            sys.exit(done.stderr)

    def cameras_in(self, path: Path) -> list[Camera]:
        """Seeded, at the eyes of a player who stands in the map."""
        empty, solid, eye_height = -1, -2, 28
        bsp = runpy.run_path(str(self.audit))["Bsp"](path)
        chance = random.Random(1)
        found: list[Camera] = []
        while len(found) < VIEWS:
            x, y, z = (chance.uniform(bsp.world[i], bsp.world[i + 3]) for i in range(3))
            if bsp.contents((x, y, z), 1) == solid or bsp.contents((x, y, z - 96), 1) != solid:
                continue
            while bsp.contents((x, y, z - 1), 1) != solid:
                z -= 1
            if bsp.contents((x, y, z + eye_height)) == empty:
                angles = f"{chance.uniform(-15, 25):.0f},{chance.uniform(0, 360):.0f},0"
                found.append((f"--at={x:.1f},{y:.1f},{z + eye_height:.1f}", f"--angles={angles}"))
        return found

    def lightmaps_of(self, path: Path, camera: Camera) -> Image.Image:
        picture = self.work / "view.png"
        self.run("render", path, *camera, "--frozen", "--show", "lightmaps", "--size", "320x240",
                 "-o", picture)
        return Image.open(picture).convert("RGB").reduce(4)

    def compare_light(self, ours: Path, theirs: Path) -> None:
        scores = []
        for camera in self.cameras_in(theirs):
            gap = ImageChops.difference(self.lightmaps_of(ours, camera), self.lightmaps_of(theirs, camera))
            error = statistics.mean(part ** 2 for part in ImageStat.Stat(gap).rms)
            scores.append((10 * math.log10(255 ** 2 / max(error, 0.01)), camera))
        median, (worst, camera) = statistics.median(score for score, _ in scores), min(scores)
        print(f"    lightmaps: median {median:.1f} dB, worst {worst:.1f} at {' '.join(camera)}")
        if median < LEAST_MEDIAN_DB or worst < LEAST_WORST_DB:
            self.failures.append(f"{ours.stem}: its light is unlike SDHLT's")

    def try_source(self, source: Path) -> None:
        ours, theirs = self.work / (source.stem + ".bsp"), peer_of(source)
        before = cpu_seconds()
        self.run("compile", source, "-o", ours, "--full", "--allow-leaks", "--engine", "xash3d",
                 "--threads", "1")
        seconds = cpu_seconds() - before
        beside: list[str | Path] = ["--beside", theirs] if theirs else []
        done = subprocess.run([sys.executable, self.audit, ours, *beside], capture_output=True, text=True)
        print(f"{source.name:<26}{seconds:6.2f} s  {done.stdout.strip()}", flush=True)
        if done.returncode != 0:
            self.failures.append(f"{source.name}: {done.stdout}{done.stderr}")
        elif theirs and json.loads(done.stdout)["faces"] > LEAST_FACES_OF_A_TWIN:
            self.ratios.append(json.loads(done.stdout)["faces_seen"])
        if theirs and theirs.parent.name == "by-sdhlt":
            self.compare_light(ours, theirs)
        ours.unlink()


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    program, shared, names = Path(sys.argv[1]).resolve(), Path(sys.argv[2]), sys.argv[3:]
    files = sorted(file for folder in ("corpus", "mods") for file in (shared / folder).rglob("*"))
    with tempfile.TemporaryDirectory() as work:
        comparison = Comparison(program, shared, Path(work))
        for file in files:
            if file.suffix in (".map", ".jmf", ".rmf") and (not names or file.name in names):
                comparison.try_source(file)
    mean = statistics.geometric_mean(comparison.ratios or [1])
    print(f"faces seen, ours over theirs: {mean:.3f} in {len(comparison.ratios)} maps")
    if mean > MOST_FACES_SEEN:
        comparison.failures.append("a player sees too many faces")
    sys.exit("\n".join(comparison.failures) or None)


if __name__ == "__main__":
    main()
