#!/usr/bin/python3
"""Holds clouds against the reference and a weather file, and times them beside three-clouds.

Each job prints its table. `peer` needs the packages chromium, libgl1-mesa-dri, npm, xauth and xvfb.
"""
import argparse
import csv
import json
import random
import statistics
import tempfile
from pathlib import Path

from timing import AIRLIGHT, BENCH, BENCHMARK, frames, run

SKIES = BENCH / "skies.toml"


def accuracy(folder: Path, samples: int) -> None:
    for look in ("fair noon", "broken sunset", "overcast", "from above"):
        render: list[str | Path] = [AIRLIGHT, "render", SKIES, "--look", look, "--quiet"]
        run(*render, "--quality=reference", "--size=192x108", f"--samples={samples}",
            "-o", folder / "truth.exr")
        cells = [look]
        for quality in ("final", "realtime"):
            run(*render, f"--quality={quality}", "--size=1280x720", "-o", folder / "drawn.exr")
            said = run(AIRLIGHT, "compare", folder / "drawn.exr", folder / "truth.exr", "--json")
            cells.append(f"{json.loads(said.output)['fine_block_error']:.1%}")
        print("| " + " | ".join(cells) + " |", flush=True)


def weather(file: Path, seed: int) -> None:
    """The lux in the open, at 100 random hours that have over 1,000."""
    rows = [row for row in csv.reader(file.read_text().splitlines()[8:]) if float(row[16]) > 1000]
    errors = []
    for row in random.Random(seed).sample(rows, 100):
        time = f"2026-{int(row[1]):02}-{int(row[2]):02} {int(row[3]) - 1:02}:30"
        with tempfile.NamedTemporaryFile("w", suffix=".toml") as scene:
            scene.write("point = [{position = [0, 0.1, 0]}]\n[ground]\nenabled = true\nheight = 0\n"
                        "material = {shading = 'lambert', base_color = 0.2}\n")
            scene.flush()
            said = run(AIRLIGHT, "measure", scene.name, f"--set=place.weather={file}", "--json",
                       f"--set=place.time={time}", "--noise-target=2%", "--quiet")
        errors.append(json.loads(said.output)["points"][0]["lux"] / float(row[16]) - 1)
    print(f"{sum(abs(error) <= 0.15 for error in errors)} of 100 hours are within 15%;",
          f"the median error is {statistics.median(errors):+.1%}")


def cost() -> None:
    for scene in (BENCHMARK, SKIES):
        clear, cloudy = (frames(scene, f"--set=cloud.0.hidden={off}") for off in ("true", "false"))
        print(f"{scene.name}: clouds add {cloudy['frame_cpu_s'] - clear['frame_cpu_s']:.2f} CPU s",
              f"and {cloudy['frame_ms'] - clear['frame_ms']:.2f} ms")


def peer(folder: Path) -> None:
    three = BENCH / "three"
    run("npm", "install", "--silent", "--legacy-peer-deps", "--prefix", three)
    run(three / "node_modules/.bin/esbuild", three / "clouds.js", "--bundle", "--format=esm",
        "--log-level=error", f"--outfile={three}/node_modules/clouds.js")
    for preset in ("none", "low", "high"):
        said = run("xvfb-run", "-a", "node", three / "three_peer.mjs", BENCH / "colonnade.glb", "4",
                   folder / "three.png", f"clouds.html?{preset}")
        seconds = json.loads(said.output.removeprefix("PEER "))["cpu_s_per_frame"]
        print(f"three-clouds, {preset}: {seconds:.2f} CPU s a frame")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["accuracy", "weather", "cost", "peer"])
    parser.add_argument("--samples", type=int, default=512, help="of the reference")
    parser.add_argument("--epw", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.job == "weather" and not args.epw:
        parser.error("weather needs --epw")
    with tempfile.TemporaryDirectory() as name:
        if args.job == "accuracy":
            accuracy(Path(name), args.samples)
        elif args.job == "weather":
            weather(args.epw, args.seed)
        elif args.job == "cost":
            cost()
        else:
            peer(Path(name))


if __name__ == "__main__":
    main()
