#!/usr/bin/python3
"""Prints how a frame's time and the peak of memory grow with ten times as much of each thing."""
import argparse
import random
import tempfile
from pathlib import Path

from PIL import Image  # type: ignore[import]

from timing import BENCH, BENCHMARK, frames, tenfold_colonnade


def scene_with(folder: Path, table: str, count: int) -> Path:
    """The benchmark, and entries spread through its hall. A # stands for an entry's number."""
    dice = random.Random(1)
    text = BENCHMARK.read_text().replace("colonnade.glb", str(BENCH / "colonnade.glb"))
    for index in range(count):
        position = [dice.uniform(-20, 19), dice.uniform(0, 12), dice.uniform(-9, 8)]
        text += f"\n{table.replace('#', str(index))}\nposition = {position}\n"
    scene = folder / f"{len(list(folder.iterdir()))}.toml"
    scene.write_text(text)
    return scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=4)
    count = parser.parse_args().frames
    lamp = "[[light]]\nintensity = 50\nrange = 3\nshadows = false"
    volume = '[[fog]]\nkind = "volume"\nsize = 4\nextinction = 0.05'
    ball = '[[shape]]\nkind = "sphere"\nsize = 0.2'
    crate = '[[shape]]\nsize = 0.8\nmaterial.texture = "#.jpg"'
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        usual = frames(BENCHMARK, f"--frames={count}")
        for index in range(100):
            Image.effect_noise((1024, 1024), 40).convert("RGB").save(folder / f"{index}.jpg")

        def row(label: str, first: Path | None, second: Path, *flags: str) -> None:
            few = usual if first is None else frames(first, f"--frames={count}")
            many = frames(second, f"--frames={count}", *flags)
            print(f"| {label} | {many['frame_cpu_s'] / few['frame_cpu_s']:.2f} | "
                  f"{few['peak_memory_mib']:.0f} to {many['peak_memory_mib']:.0f} |", flush=True)

        print("| Ten times the | CPU time of a frame grows by | Peak MiB |\n| --- | --- | --- |")
        row("Pixels, from 1280x720", None, BENCHMARK, "--size=4048x2277", "--frames=2")
        row("Triangles, from 244,724", None, BENCHMARK, tenfold_colonnade())
        row("Small lamps, from 100", scene_with(folder, lamp, 100), scene_with(folder, lamp, 1000))
        row("Instances, from 1,000", scene_with(folder, ball, 1000),
            scene_with(folder, ball, 10_000))
        row("Textures of 1024x1024, from 10", scene_with(folder, crate, 10),
            scene_with(folder, crate, 100))
        row("Volumes, from 10", scene_with(folder, volume, 10), scene_with(folder, volume, 100))
        row(f"Frames, from {count}", None, BENCHMARK, f"--frames={10 * count}")


if __name__ == "__main__":
    main()
