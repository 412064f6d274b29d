#!/usr/bin/python3
"""Prints the errors of scenes against their true luminances, for docs/accuracy.md.

Each NAME.toml needs a NAME.csv beside it, with 18 rows of 32 blocks. EXRs that are already in the
folder are kept. Making NAME-truth.exr needs python3-numpy and python3-openimageio.
"""
import argparse
import json
import tomllib
from pathlib import Path

from timing import AIRLIGHT, BENCH, run

KINDS = ("final", "realtime", "moving")
FRAMES = 24


def moving_flags(scene: Path) -> list[str]:
    """The sun, the model and the lens all move, and end as the scene has them."""
    keys = tomllib.loads(scene.read_text())
    x, y, z = keys["model"][0].get("position", (0, 0, 0))
    return [f"--frames={FRAMES}", f"--set=sun.azimuth={keys['sun'].get('azimuth', 180) - FRAMES}",
            f"--set=model.0.position={x - 0.02 * FRAMES},{y},{z}", "--move=model.0",
            f"--set=camera.fov={keys['camera']['fov'] - FRAMES / 4}", "--step=camera.fov=0.25"]


def render(scene: Path, kind: str, folder: Path) -> Path:
    out = folder / f"{scene.stem}-{kind}.exr"
    if not out.exists():
        job = ["bench", *moving_flags(scene)] if kind == "moving" else ["render", "--quality", kind]
        run(AIRLIGHT, *job, scene, "--size=1280x720", "--quiet", "-o", out)
    return out


def score(picture: Path, scene: Path) -> str:
    truth = picture.with_name(f"{scene.stem}-truth.exr")
    if not truth.exists():
        from accuracy import table_as_exr
        table_as_exr(scene.with_suffix(".csv"), truth)
    found = json.loads(run(AIRLIGHT, "compare", picture, truth, "--json").output)
    return f"{100 * found['fine_block_error']:.1f} / {100 * found['fine_block_p95']:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, nargs="+")
    parser.add_argument("--folder", type=Path, default=BENCH.parent / "build/real-scenes")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for scene in args.scenes:
        cells = (score(render(scene, kind, args.folder), scene) for kind in args.kinds)
        print(f"| {scene.stem} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
