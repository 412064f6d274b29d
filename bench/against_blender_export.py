#!/usr/bin/python3
"""Exports scenes to Blender, and holds Cycles' pictures of them against the reference."""
import argparse
import json
import tempfile
from pathlib import Path

from timing import AIRLIGHT, run

RENDER = """
import sys, bpy, numpy
scene = bpy.context.scene
scene.cycles.samples, scene.render.filepath = int(sys.argv[-2]), sys.argv[-1]
scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
scene.cycles.pixel_filter_type, scene.cycles.blur_glossy = "BOX", 0
scene.render.image_settings.file_format = "OPEN_EXR"
scene.use_nodes = True
nodes = scene.node_tree.nodes
to_nits = nodes.new("CompositorNodeExposure")
to_nits.inputs[1].default_value = numpy.log2(683)
scene.node_tree.links.new(nodes["Render Layers"].outputs[0], to_nits.inputs[0])
scene.node_tree.links.new(to_nits.outputs[0], nodes["Composite"].inputs[0])
bpy.ops.render.render(write_still=True)
"""


def errors_of(scene: Path, folder: Path, size: str, samples: int) -> tuple[float, float]:
    """The mean and the 95th percentile of 32x18 blocks."""
    flags = [f"--size={size}", "--quiet"]
    run(AIRLIGHT, "export", scene, *flags, "--engine=blender", "--sky-width=512", "-o", folder)
    run("blender", "-b", "--factory-startup", "--python-exit-code", "1",
        "-P", folder / "blender.py", "--python-expr", RENDER,
        "--", str(samples), folder / "cycles.exr")
    run(AIRLIGHT, "render", scene, *flags, "--quality=reference", f"--samples={samples}",
        "-o", folder / "truth.exr")
    said = run(AIRLIGHT, "compare", folder / "cycles.exr", folder / "truth.exr", "--json")
    found = json.loads(said.output)
    return found["fine_block_error"], found["fine_block_p95"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, nargs="+")
    parser.add_argument("--size", default="128x72")
    parser.add_argument("--samples", type=int, default=256)
    args = parser.parse_args()
    for file in args.scenes:
        with tempfile.TemporaryDirectory() as name:
            mean, worst = errors_of(file, Path(name), args.size, args.samples)
        print(f"| {file.stem} | {mean:.1%} | {worst:.1%} |", flush=True)
