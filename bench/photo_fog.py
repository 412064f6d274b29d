#!/usr/bin/python3
"""Times `airlight fog` on a folder of renders, beside numpy_fog_peer.py on one of them.

Needs the packages of `scripts/setup bench`.
"""
import argparse
import json
import math
import os
import re
import runpy
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

from photo_street import AIRLIGHT, FOV, render_street, save_kitti

PEER = Path(__file__).with_name("numpy_fog_peer.py")


def run_folder(folder: Path, picture: Path, depth: Path, count: int) -> dict[str, float]:
    """Milliseconds a picture, with the whole process counted; and its peak memory."""
    work = folder / "batch"
    shutil.rmtree(work, ignore_errors=True)
    for name, source in (("in", picture), ("depth", depth)):
        (work / name).mkdir(parents=True)
        for index in range(count):
            os.link(source, work / name / f"{index:04}.png")
    # A child's peak memory counts what it shared with its parent, so a small program starts it.
    done = subprocess.run(
        ["/usr/bin/time", "--format=%U %S %M", str(AIRLIGHT), "fog", str(work / "in"), "--depth",
         str(work / "depth"), "-o", str(work / "out"), "--depth-format=kitti", f"--fov={FOV}",
         "--visibility=150", "--airlight=#d9d9d9", "--json", "--quiet"],
        check=True, capture_output=True, text=True)
    user, system, kibibytes = map(float, done.stderr.split())
    stages: dict[str, Any] = json.loads(done.stdout)["cpu_seconds"]
    result = {stage: 1000 * seconds / count for stage, seconds in stages.items()}
    result |= {"all": 1000 * (user + system) / count, "MiB": kibibytes / 1024,
               "bytes": (work / "out/0000.png").stat().st_size}
    shutil.rmtree(work)
    return result


def run_peer(picture: Path, depth: Path, out: Path) -> dict[str, float]:
    done = subprocess.run([sys.executable, str(PEER), str(picture), str(depth), str(out),
                           f"--yfov={math.radians(FOV)}", "--repeat=3"],
                          check=True, capture_output=True, text=True)
    found = re.findall(r"PEER (.+): wall .* cpu (\d+) ms", done.stdout)
    return {name: float(milliseconds) for name, milliseconds in found}


def opencv_bytes(picture: Path, depth: Path, out: Path) -> int:
    """The peer's last file is PIL's, so its OpenCV variant is run once more."""
    import cv2  # type: ignore[import]
    sys.argv = [str(PEER), str(picture), str(depth), str(out), "--repeat=0"]
    convert = runpy.run_path(str(PEER))["with_opencv"]
    convert.__globals__["cv2"] = cv2
    convert()
    return out.stat().st_size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the renders, which are kept")
    parser.add_argument("--rounds", type=int, default=3, help="turns of the two programs")
    parser.add_argument("--memory", action="store_true", help="also run 100 and 1,000 pictures")
    args = parser.parse_args()
    picture, metres = render_street(args.folder, "2048x1024")
    depth, out = args.folder / "complete.png", args.folder / "peer.png"
    save_kitti(metres, depth)
    rounds = [run_folder(args.folder, picture, depth, 30) | run_peer(picture, depth, out)
              for _ in range(args.rounds)]
    median = {key: statistics.median(each[key] for each in rounds) for key in rounds[0]}
    print("| Measure | Airlight | Peer | Ratio |")
    for name, ours, theirs in (
            ("Linear blending, ms", median["depth"] + median["blend"],
             median["maths linear+radial"]),
            ("PNG to PNG, ms", median["all"], median["PNG to PNG, OpenCV default"]),
            ("File, kB", median["bytes"] / 1000, opencv_bytes(picture, depth, out) / 1000)):
        print(f"| {name} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} |")
    print(", ".join(f"{key} {median[key]:.1f} ms" for key in ("read", "depth", "blend", "write")))
    for count in (100, 1000) if args.memory else ():
        peak = run_folder(args.folder, picture, depth, count)["MiB"]
        print(f"{count} pictures: {peak:.1f} MiB at most")


if __name__ == "__main__":
    main()
