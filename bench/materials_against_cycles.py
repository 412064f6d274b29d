#!/usr/bin/python3
"""Prints how far the reference is from Cycles on glass, a clear coat and a rect lamp.

The errors are those of 32 x 18 blocks, as `airlight compare` gives them.
Needs the packages blender, python3-numpy and python3-openimageio.
"""
import argparse
import json
from pathlib import Path

import OpenImageIO  # type: ignore[import]

import accuracy
from against_cycles import airlight, cycles
from timing import BENCH

UNIT = 683.0  # cd/m2 per unit in blender_peer.py's EXRs


def to_physical_units(exr: Path, out: Path) -> None:
    rgb = OpenImageIO.ImageBufAlgo.channels(OpenImageIO.ImageBuf(str(exr)), ("R", "G", "B"))
    if not OpenImageIO.ImageBuf(rgb.get_pixels(OpenImageIO.FLOAT) * UNIT).write(str(out)):
        raise OSError(f"cannot write {out}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", type=Path, nargs="?", default=BENCH / "materials.toml")
    parser.add_argument("--samples", type=int, default=1024)
    parser.add_argument("--folder", type=Path, default=BENCH.parent / "build/materials",
                        help="where the pictures and the heat map are left")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    ours, unscaled, theirs = (args.folder / f"{name}.exr"
                              for name in ("reference", "cycles-unscaled", "cycles"))
    airlight(args.scene, ours, args.samples, seed=1)
    cycles(args.scene, unscaled, args.samples, seed=1)
    to_physical_units(unscaled, theirs)
    errors = json.loads(accuracy.airlight("compare", ours, theirs, "-o", args.folder / "heat.png"))
    print(f"{args.scene.stem}: mean block error {errors['fine_block_error']:.2%}, "
          f"95th percentile {errors['fine_block_p95']:.2%}, bias {errors['bias']:+.2%}")


if __name__ == "__main__":
    main()
