#!/usr/bin/python3
"""Renders a clear street, thins its depth as lidar would, and scores what `airlight fog` fills in.

Renders that are already in the folder are kept. Needs the packages of `scripts/setup bench`.
"""
import argparse
import random
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import OpenImageIO  # type: ignore[import]
from PIL import Image  # type: ignore[import]

AIRLIGHT = Path(__file__).resolve().parent.parent / "build/release/bin/airlight"
FOV = 40
Vector = tuple[float, float, float]


def shape(kind: str, position: Vector, size: Vector, color: Vector) -> str:
    return (f'[[shape]]\nkind = "{kind}"\nposition = {list(position)}\nsize = {list(size)}\n'
            f"material = {{ base_color = {list(color)}, roughness = 0.8 }}\n")


def house(side: int, near: float, length: float, dice: random.Random) -> str:
    floors = dice.randint(2, 5)
    tint = dice.choice([(0.55, 0.45, 0.35), (0.4, 0.2, 0.14), (0.7, 0.7, 0.68), (0.3, 0.35, 0.4)])
    text = shape("box", (side * 17, floors * 1.6, -near - length / 2),
                 (12, floors * 3.2, length), tint)
    for floor in range(floors):
        for bay in range(int(length // 4)):
            text += shape("box", (side * 11, floor * 3.2 + 1.8, -near - 2 - 4 * bay),
                          (0.1, 1.5, 1.4), (0.03, 0.04, 0.06))
    return text


def furniture(side: int, distance: float, dice: random.Random) -> str:
    """A lamp post, a parked car and a tree."""
    dark = (0.05, 0.05, 0.05)
    paint = dice.choice([(0.5, 0.03, 0.02), (0.7, 0.7, 0.7), (0.03, 0.08, 0.3)])
    text = shape("cylinder", (side * 6.5, 3.5, -distance), (0.16, 7, 0.16), dark)
    text += shape("box", (side * 5.7, 7, -distance), (1.8, 0.14, 0.3), dark)
    text += shape("box", (side * 4.8, 0.55, -distance - 4), (1.8, 0.8, 4.3), paint)
    text += shape("box", (side * 4.8, 1.2, -distance - 4), (1.6, 0.55, 2.2), dark)
    text += shape("cylinder", (side * 8, 2, -distance - 11), (0.35, 4, 0.35), (0.1, 0.06, 0.03))
    for _ in range(14):
        x, y, z = (dice.gauss(0, 0.9) for _ in range(3))
        text += shape("sphere", (side * 8 + x, 5 + y, z - distance - 11), (1.3, 1.1, 1.3),
                      (0.05, dice.uniform(0.1, 0.2), 0.03))
    return text


def street() -> str:
    dice = random.Random(1)
    text = (f"camera = {{ position = [1, 1.6, 0], look_at = [0, 3.5, -40], fov = {FOV} }}\n"
            "sun = { azimuth = 200, elevation = 42 }\n"
            "ground = { enabled = true, height = 0, material = { base_color = 0.12 } }\n")
    for side in (-1, 1):
        for block in range(9):
            text += house(side, 8 + 22 * block, dice.choice([12, 16, 20]), dice)
        for block in range(6):
            text += furniture(side, 14 + 4 * side + 26 * block, dice)
    for dash in range(30):
        text += shape("box", (0, 0, -4 - 7 * dash), (0.15, 0.01, 3), (0.8, 0.8, 0.8))
    return text


def channel_of(exr: Path, name: str) -> Any:
    picked = OpenImageIO.ImageBufAlgo.channels(OpenImageIO.ImageBuf(str(exr)), (name,))
    return picked.get_pixels(OpenImageIO.FLOAT)[..., 0]


def render_street(folder: Path, size: str) -> tuple[Path, Any]:
    """Returns the picture, and its depth in metres."""
    folder.mkdir(parents=True, exist_ok=True)
    scene, picture, layers = (folder / f"street-{size}.{kind}" for kind in ("toml", "png", "exr"))
    scene.write_text(street())
    for out in (picture, layers):
        flags = ["--layers"] if out == layers else []
        if not out.exists():
            subprocess.run([str(AIRLIGHT), "render", str(scene), "-o", str(out), "--size", size,
                            "--quality=realtime", "--samples=4", "--quiet", *flags], check=True)
    return picture, channel_of(layers, "Z")


def save_kitti(metres: Any, file: Path) -> None:
    """Anything past the format's 256 m is stored as that."""
    Image.fromarray(np.minimum(np.round(metres * 256), 65535).astype(np.uint16)).save(file)


def fogged(picture: Path, depth: Path, *flags: str) -> tuple[Any, Any]:
    """Returns the codes and the filled depth."""
    out = depth.with_name(depth.stem + "-fog.png")
    subprocess.run([str(AIRLIGHT), "fog", str(picture), "--depth", str(depth), "-o", str(out),
                    f"--fov={FOV}", "--visibility=150", "--airlight=0.7", "--layers", "--quiet",
                    *flags], check=True)
    return np.asarray(Image.open(out)).astype(int), channel_of(out.with_suffix(".layers.exr"), "Z")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", default="2048x1024")
    args = parser.parse_args()
    picture, metres = render_street(args.folder, args.size)
    np.save(args.folder / "exact.npy", metres)
    truth, _ = fogged(picture, args.folder / "exact.npy", "--depth-format=metres")
    sky = np.isinf(metres)
    drawn = ~sky & (np.random.default_rng(1).random(metres.shape) < 0.05)
    below_top = np.arange(len(metres))[:, None] > len(metres) / 3
    print("| Samples | Mean error, codes | Pixels over 16 codes | Sky found | Taken for sky |")
    for name, kept in (("all over", drawn), ("none in the top third", drawn & below_top)):
        depth = args.folder / f"lidar-{name.split()[0]}.png"
        save_kitti(np.where(kept, metres, 0), depth)
        codes, filled = fogged(picture, depth, "--depth-format=kitti")
        error = np.abs(codes - truth).max(axis=2)
        print(f"| 5%, {name} | {error.mean():.2f} | {(error > 16).mean():.2%} "
              f"| {np.isinf(filled[sky]).mean():.2%} | {np.isinf(filled[~sky]).mean():.2%} |")


if __name__ == "__main__":
    main()
