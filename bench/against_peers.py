#!/usr/bin/python3
"""Measures three.js, PlayCanvas, Eevee and Airlight without a GPU, and prints the table.

Needs the packages blender, chromium, libgl1-mesa-dri, npm, python3-numpy, xauth and xvfb.
"""
import argparse
import json
import statistics
import tempfile
from pathlib import Path

from timing import AIRLIGHT, BENCH, BENCHMARK, Cost, frames, run, tenfold_colonnade


def web_frame(page: str, folder: Path, count: int) -> float:
    if not (BENCH / "three/node_modules/playcanvas").exists():
        run("npm", "install", "--silent", "--legacy-peer-deps", "--prefix", BENCH / "three")
    done = run("xvfb-run", "-a", "node", BENCH / "three/three_peer.mjs", BENCH / "colonnade.glb",
               str(count), folder / "web.png", page)
    return float(json.loads(done.output.removeprefix("PEER "))["cpu_s_per_frame"])


def own_frame(count: int, *flags: str) -> float:
    return float(frames(BENCHMARK, "--device=cpu", f"--frames={count}", *flags)["frame_cpu_s"])


def eevee_still(folder: Path) -> Cost:
    return run("xvfb-run", "-a", "blender", "-b", "--factory-startup", "--python-exit-code", "1",
               "-P", BENCH / "blender_peer.py", "--", BENCHMARK, folder / "eevee.png",
               "--samples=16")


def own_still(folder: Path, scene: Path, *flags: str) -> Cost:
    """After a first run has filled the driver's cache of shaders."""
    command: list[str | Path] = [AIRLIGHT, "render", scene, "-o", folder / "airlight.png",
                                 "--quiet", "--device=cpu", *flags]
    run(*command, "--samples=1")
    return run(*command)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=3, help="turns that the frames take")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rounds = [(web_frame("index.html", folder, args.frames), own_frame(args.frames),
                   web_frame("playcanvas.html", folder, args.frames),
                   own_frame(args.frames, tenfold_colonnade())) for _ in range(args.rounds)]
        three, own, canvas, tenfold = (statistics.median(column) for column in zip(*rounds))
        eevee, still = eevee_still(folder), own_still(folder, BENCHMARK)
        small = folder / "small.glb"
        run("/usr/bin/python3", BENCH / "make_colonnade.py", small, "--scale=0.01")
        start = own_still(folder, small, "--quality=draft", "--size=320x180")
    print(f"""| | Airlight | Peer | Ratio |
| --- | --- | --- | --- |
| A `realtime` frame | {own:.2f} CPU s | three.js, {three:.2f} | **{own / three:.2f}** |
| The same | | PlayCanvas with volumetric fog, {canvas:.2f} | **{own / canvas:.2f}** |
| A `final` still, whole process | {still.cpu_seconds:.1f} CPU s \
| Eevee at 16 samples, {eevee.cpu_seconds:.0f} | **1/{eevee.cpu_seconds / still.cpu_seconds:.1f}** |
| Its peak memory | **{still.peak_mebibytes:.0f} MiB** | {eevee.peak_mebibytes:.0f} | |
| Start to a first 320x180 `draft` of a small model | **{start.cpu_seconds:.2f} CPU s** | | |
| A frame with ten times the triangles | {tenfold:.2f} CPU s | The usual frame \
| **{tenfold / own:.2f}** |""")


if __name__ == "__main__":
    main()
