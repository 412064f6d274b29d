#!/usr/bin/python3
"""Prints the table of docs/accuracy.md, and draws its heat maps.

EXRs that are already in the folder are kept, so another machine can render some of them.
Needs the packages imagemagick, python3-numpy and python3-openimageio.
"""
import argparse
import json
import subprocess
import tomllib
from pathlib import Path

import numpy
import OpenImageIO  # type: ignore[import]

BENCH = Path(__file__).resolve().parent
AIRLIGHT = BENCH.parent / "build/release/bin/airlight"
SCENES = ["sunrise", "noon", "night", "interior", "mountains", "cloud", "twilight"]
DRAGGED_FRAMES = 24


def airlight(*arguments: str | Path) -> str:
    return subprocess.run([AIRLIGHT, *arguments, "--json"], check=True, stdout=subprocess.PIPE,
                          text=True).stdout


def render(name: str, kind: str, folder: Path, cloud: Path) -> Path:
    scene, out = BENCH / f"{name}.toml", folder / f"{name}-{kind}.exr"
    command = ["render", f"--quality={kind}", "--size=1280x720"]
    if kind == "reference":
        command = ["render", "--quality=reference", "--size=160x90", "--samples=1024"]
    if kind == "dragged":
        # The drag ends where the scene has its sun.
        start = tomllib.loads(scene.read_text())["sun"]["azimuth"] - DRAGGED_FRAMES
        command = ["bench", "--size=1280x720", f"--frames={DRAGGED_FRAMES}",
                   f"--set=sun.azimuth={start}"]
    if name == "cloud":
        command.append(f"--set=fog.0.file={cloud}")
    if not out.exists():
        airlight(*command, scene, "-o", out)
    return out


def table_as_exr(table: Path, out: Path) -> Path:
    blocks = numpy.loadtxt(table, delimiter=",", dtype=numpy.float32)
    OpenImageIO.ImageBuf(numpy.dstack([blocks] * 3)).write(str(out))
    return out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cloud", type=Path, help="the file that cloud.toml shows")
    parser.add_argument("--folder", type=Path, default=BENCH.parent / "build/accuracy")
    parser.add_argument("--maps", type=Path, default=BENCH.parent / "docs/pictures/heat-maps.png")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    tiles: list[str] = []
    print("| Scene | `reference` | `final` | `realtime` | Dragged |\n" + "| --- " * 5 + "|")
    for name in SCENES:
        truth = reference = render(name, "reference", args.folder, args.cloud)
        if (BENCH / f"{name}.csv").exists():
            truth = table_as_exr(BENCH / f"{name}.csv", args.folder / f"{name}-cycles.exr")
        own = json.loads(airlight("compare", reference, truth))
        cells = [f"noise {own['block_noise']:.1%}" if truth == reference
                 else f"{own['block_error']:.1%}"]
        for kind in ("final", "realtime", "dragged"):
            picture = render(name, kind, args.folder, args.cloud)
            cells.append(f"{json.loads(airlight('compare', picture, truth))['block_error']:.1%}")
            if kind != "dragged":
                heat = picture.with_suffix(".png")
                airlight("compare", picture, reference, "-o", heat)
                tiles += ["-label", f"{name}, {kind}", str(heat)]
        print(f"| `{name}` | {' | '.join(cells)} |")
    subprocess.run(["montage", "-font", "DejaVu-Sans", *tiles, "-tile", "4x", "-geometry",
                    "240x135+4+4", f"PNG8:{args.maps}"], check=True)


if __name__ == "__main__":
    main()
