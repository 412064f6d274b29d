"""Past each stated limit, a process capped at 4 GiB refuses, naming the file and the limit."""
import io
import json
import resource
import struct

import numpy as np
import pytest

from inputs import gltf_of_a_triangle, write_photographs
from support import png_bytes, run

HUGE_PNG = png_bytes(np.zeros((1, 1), "u2"), claimed_size=(60000, 60000))
FOG = ["--depth-format", "kitti", "--fov", "40", "--visibility", "50", "-o", "out.png"]


def gltf(**changes):
    return json.dumps(gltf_of_a_triangle(**changes))


def npy_header(*shape):
    header = io.BytesIO()
    fields = {"descr": "<f4", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, fields)
    return header.getvalue()


def counted(count):
    return {"componentType": 5126, "count": count, "type": "VEC3"}


def instanced(count):
    extensions = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}
    accessors = [*gltf_of_a_triangle()["accessors"], counted(count)]
    return gltf(accessors=accessors, nodes=[{"mesh": 0, "extensions": extensions}])


def chain(depth):
    return gltf(nodes=[*({"children": [next]} for next in range(1, depth)), {"mesh": 0}])


# The file's name; its content, or its size; the scene that names it; the limit.
CASES = {
    "scene bytes": ("big.toml", 17 << 20, None, 16 << 20),
    "model bytes": ("big.glb", 3 << 30, None, 2 << 30),
    "picture": ("big.toml", "render.size = [20000, 10]", None, 16384),
    "pixels": ("big.toml", "render.size = [16384, 16384]", None, 16384 * 8192),
    "lamps": ("big.toml", "[[light]]\n" * 16385, None, 16384),
    "fogs": ("big.toml", "[[fog]]\n" * 257, None, 256),
    "scene nesting": ("big.toml", "a = " + "[" * 100000, None, 256),
    "dotted key": ("big.toml", "a." * 100000 + "a = 1", None, 1024),
    "gltf vertices": ("big.gltf", gltf(accessors=[counted(2 * 10**9)]), None, 150_000_000),
    "instances": ("big.gltf", instanced(140_000_000), None, 1_000_000),
    "node nesting": ("big.gltf", chain(5000), None, 256),
    "json nesting": ("big.gltf", '{"extras": ' + "[" * 100000 + "]" * 100000 + "}", None, 256),
    "voxels": (
        "big.npy", npy_header(4000, 4000, 4000), "fog = [{kind='volume', file='big.npy'}]", 1 << 29
    ),
    "height field": ("big.png", HUGE_PNG, "terrain.file = 'big.png'", 16384),
    "hdri": (
        "big.hdr",
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 50000 +X 100000\n",
        "sky = {model='hdri', file='big.hdr'}",
        16384,
    ),
    "ies": (
        "big.ies",
        "TILT=NONE\n1 1 1 90000 90000 1 2 0 0 0 1 1 1\n",
        "light = [{ies='big.ies'}]",
        1_000_000,
    ),
    "weather": ("big.epw", 17 << 20, "place.weather = 'big.epw'", 16 << 20),
}


def capped(*arguments, cwd, status=2):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))

    return run(*arguments, status=status, cwd=cwd, preexec_fn=cap).stderr


@pytest.mark.parametrize("case", CASES)
def test_a_file_past_a_limit(tmp_path, case):
    name, content, scene, limit = CASES[case]
    with open(tmp_path / name, "wb") as file:
        if isinstance(content, int):
            file.truncate(content)
        else:
            file.write(content.encode() if isinstance(content, str) else content)
    if scene:
        (tmp_path / "scene.toml").write_text(scene)
    said = capped("render", "scene.toml" if scene else name, "-o", "out.png", cwd=tmp_path)
    assert name in said and str(limit) in said


def test_a_mesh_that_claims_more_than_it_holds(tmp_path):
    (tmp_path / "big.stl").write_bytes(bytes(80) + struct.pack("<I", 4 * 10**9) + bytes(50))
    (tmp_path / "big.ply").write_text(
        "ply\nformat binary_little_endian 1.0\nelement vertex 4000000000\n"
        "property float x\nproperty float y\nproperty float z\nend_header\n"
    )
    for name in ("big.stl", "big.ply"):
        said = capped("check", name, cwd=tmp_path)
        assert name in said and "cut short" in said


def test_a_texture_past_its_limit_is_left_out(tmp_path):
    (tmp_path / "big.png").write_bytes(HUGE_PNG)
    material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
    model = gltf(images=[{"uri": "big.png"}], textures=[{"source": 0}], materials=[material])
    (tmp_path / "model.gltf").write_text(model)
    said = capped("check", "model.gltf", cwd=tmp_path, status=0)
    assert "big.png" in said and "16384" in said


def test_a_photograph_or_its_depth(tmp_path):
    write_photographs(tmp_path)
    (tmp_path / "big.png").write_bytes(HUGE_PNG)
    for picture, depth in (("big.png", "lidar.png"), ("street.png", "big.png")):
        said = capped("fog", picture, "--depth", depth, *FOG, cwd=tmp_path)
        assert "big.png" in said and "16384" in said


def test_frames(scene_file):
    flags = ["--frames", "1-900000000", "-o", "out.png"]
    assert "1000000" in capped("render", scene_file, *flags, cwd=scene_file.parent)
