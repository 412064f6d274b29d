#!/usr/bin/python3
"""Prints the GPU figures of docs/performance.md, with any further scenes. It needs no packages."""
import argparse
import statistics
import tempfile
import time
import tomllib

from pathlib import Path
from typing import Any

from timing import AIRLIGHT, BENCH, BENCHMARK, frames, run

MOVING_BOX = ("--set=shape.0.position=[0,1,0]", "--move=shape.0")


def timed(label: str, scene: Path, size: str, *flags: str) -> Any:
    found = frames(scene, "--device=gpu", "--frames=60", f"--size={size}", *flags)
    passes = sorted(found["pass_ms"].items(), key=lambda item: -float(item[1]))[:3]
    dearest = ", ".join(f"{name} {ms:.1f}" for name, ms in passes)
    print(f"| {label} | {found['device_ms']:.1f} ms | {found['frame_ms']:.1f} ms | {dearest} |")
    return found


def still_seconds(out: Path) -> float:
    start = time.monotonic()
    run(AIRLIGHT, "render", BENCHMARK, "--device=gpu", "--size=1080p", "--quiet", "-o", out)
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, nargs="*")
    others = [*parser.parse_args().scenes, BENCH.parent / "examples/mountain-mist.toml"]
    print("| Scene | GPU time | Whole frame | Dearest passes, ms |\n" + "| --- " * 4 + "|")
    usual = timed("The benchmark, 1920x1080", BENCHMARK, "1080p", *MOVING_BOX)
    timed("The benchmark, 3840x2160", BENCHMARK, "4K", *MOVING_BOX)
    for scene in others:
        box = f"shape.{len(tomllib.loads(scene.read_text()).get('shape', ()))}"
        timed(f"`{scene.stem}`", scene, "1080p", f"--set={box}.size=0.3", f"--move={box}")

    medium = sum(ms for name, ms in usual["pass_ms"].items() if name == "sky" or name[:3] == "fog")
    print(f"\nSky and fog: {medium:.2f} ms")
    flight = frames(BENCHMARK, "--device=gpu", "--frames=100", "--size=1080p", "--fly=0.3")
    first, *rest = (ms / flight["frame_ms"] for ms in flight["each_frame_ms"])
    print(f"A flight's frames over its median: first {first:.2f}, then at most {max(rest):.2f}")
    with tempfile.TemporaryDirectory() as folder:
        # The first fills the cache of pipelines.
        stills = [still_seconds(Path(folder) / "still.png") for _ in range(4)][1:]
    print(f"A final still: {statistics.median(stills):.2f} s on {usual['device']}")


if __name__ == "__main__":
    main()
