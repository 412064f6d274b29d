"""The export for Blender, loaded into Blender."""
import shutil
import subprocess
import sys

import numpy as np
import pytest

from support import ROOT, png_bytes, run, write_scene

sys.path.append(str(ROOT / "bench"))
from against_blender_export import errors_of  # noqa: E402

pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")

# Brighter toward C90, so that a mirrored or turned profile shows.
LOPSIDED = """IESNA:LM-63-2002
TILT=NONE
1 -1 1 3 5 1 2 0 0 0 1 1 0
0 45 90 0 90 180 270 360
900 600 0 900 3000 0 900 200 0 900 50 0 900 600 0
"""
DUSK = """
camera = {position = [1, 3, 9], look_at = [0, 1, 0], fov = 45}
sun = {azimuth = 20, elevation = 20}
sky = {model = "perez", direct_normal = 300, diffuse_horizontal = 60}
place.north = 40
ground = {enabled = true, height = 0, material = {base_color = 0.3}}
fog = [{kind = "volume", position = [0, 1, 0], size = [12, 3, 8], visibility = 100}]
light = [
    {position = [-3, 3, 2], ies = "lopsided.ies"},
    {kind = "spot", position = [3, 3, 3], direction = [-0.3, -1, 0], intensity = 1500, range = 9},
    {kind = "disc", position = [0, 5, 2], size = [1, 1], luminance = 1500},
]
[[shape]]
position = [0, 1, 0]
rotation = [0, 25, 0]
size = [4, 2, 1]
material.texture = "squares.png"
"""


def test_cycles_draws_what_the_reference_does(tmp_path):
    squares = np.array([[[250, 40, 40], [30, 30, 30]], [[240, 240, 240], [40, 90, 250]]], np.uint8)
    (tmp_path / "squares.png").write_bytes(png_bytes(squares.repeat(16, 0).repeat(16, 1)))
    (tmp_path / "lopsided.ies").write_text(LOPSIDED)
    (tmp_path / "dusk.toml").write_text(DUSK)
    mean, worst = errors_of(tmp_path / "dusk.toml", tmp_path / "out", "64x36", 256)
    print(f"mean {mean:.1%}, 95th percentile {worst:.1%}")
    assert mean < 0.03 and worst < 0.1


def test_the_add_on_imports_a_new_scene_and_names_stay_text(tmp_path):
    name = "'\\\"); exit(3) #"
    run("export", write_scene(tmp_path), "--set", f"shape.0.name={name}", "--engine", "blender",
        "--sky-width", 16, "-o", tmp_path / "out")
    script = f"""
import sys, bpy
sys.path.append({str(ROOT / "blender")!r})
import airlight_import
airlight_import.register()
bpy.ops.import_scene.airlight(filepath={str(tmp_path / "out/blender.json")!r})
names = bpy.data.scenes["out"].objects.keys()
assert {{{name!r}, "Ground", "Camera.001", "Sun", "Fog"}} <= set(names), names
assert "Cube" in bpy.data.scenes["Scene"].objects
"""
    done = subprocess.run(["blender", "-b", "--factory-startup", "--python-exit-code", "1",
                           "--python-expr", script], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
