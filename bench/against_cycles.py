#!/usr/bin/python3
"""Prints the CPU time that the reference needs for Cycles' noise, as a share of Cycles' own.

Needs the packages blender, python3-numpy and python3-openimageio.
"""
import argparse
import json
import resource
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import OpenImageIO  # type: ignore[import]

from against_blender_export import RENDER
from timing import AIRLIGHT, BENCH, run

SIZE = "160x90"

Tracer = Callable[[Path, Path, int, int], float]


def airlight(scene: Path, out: Path, samples: int, seed: int) -> float:
    """Counts the whole process."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([str(AIRLIGHT), "render", str(scene), "-o", str(out), "--quiet", "--size", SIZE,
                    "--quality=reference", f"--samples={samples}", f"--set=render.seed={seed}"],
                   check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cycles(scene: Path, out: Path, samples: int, seed: int) -> float:
    """Counts only the render, without Blender's start."""
    done = subprocess.run(["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P",
                           str(BENCH / "blender_peer.py"), "--", str(scene), str(out),
                           "--engine=cycles", "--size", SIZE, f"--samples={samples}",
                           f"--seed={seed}"], check=True, capture_output=True, text=True)
    report = next(line for line in done.stdout.splitlines() if line.startswith("PEER "))
    return float(json.loads(report.removeprefix("PEER "))["cpu_s"])


def cycles_of_export(scene: Path, out: Path, samples: int, seed: int) -> float:
    """The same, for a scene that only Airlight's export can carry to Blender."""
    folder = out.with_suffix("")
    run(AIRLIGHT, "export", scene, "--size", SIZE, "--engine=blender", "--quiet", "-o", folder)
    script = (f"import bpy, time; bpy.context.scene.cycles.seed = {seed}\n"
              f"start = time.process_time(){RENDER}print('PEER', time.process_time() - start)")
    said = run("blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P",
               folder / "blender.py", "--python-expr", script, "--", str(samples), out).output
    return float(said.split("PEER ")[1].split()[0])


def luminance(exr: Path) -> Any:
    rgb = OpenImageIO.ImageBufAlgo.channels(OpenImageIO.ImageBuf(str(exr)), ("R", "G", "B"))
    return rgb.get_pixels(OpenImageIO.FLOAT) @ [0.2126, 0.7152, 0.0722]


def measure(tracer: Tracer, scene: Path, samples: int) -> tuple[float, float]:
    """CPU seconds, and the root mean square of each pixel's relative noise, from two seeds."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{seed}.exr") for seed in (1, 2)]
        seconds = sum(tracer(scene, file, samples, seed) for seed, file in enumerate(files, 1)) / 2
        first, second = (luminance(file) for file in files)
    return seconds, float((2 * ((first - second) / (first + second + 1e-30)) ** 2).mean() ** 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, nargs="+")
    parser.add_argument("--samples", type=int, default=256)
    parser.add_argument("--exported", action="store_true", help="give Cycles Airlight's export")
    args = parser.parse_args()
    peer = cycles_of_export if args.exported else cycles
    for scene in args.scenes:
        ours, theirs = (measure(tracer, scene, args.samples) for tracer in (airlight, peer))
        share = ours[0] * ours[1] ** 2 / (theirs[0] * theirs[1] ** 2)
        print(f"{scene.stem}: Airlight {ours[0]:.1f} s for {ours[1]:.1%}, "
              f"Cycles {theirs[0]:.1f} s for {theirs[1]:.1%}; "
              f"equal noise in {share:.2f} of its time")


if __name__ == "__main__":
    main()
