"""Ids, motion and the camera, checked by projecting known points."""
import numpy as np
import pytest

import airlight
from support import png_bytes

SCENE = """
render = {size = [160, 90], quality = "reference", samples = 1}
camera = {position = [1, 2, 8], look_at = [0, 1, 0], fov = 35, shift = 0.1}
ground = {enabled = true, height = 0}
shape = [{name = "ball", kind = "sphere", position = [-2, 1, 0]}, {position = [2, 0.5, -1]}]
key = [
    {frame = 1, shape.0.position = [-2, 1, 0], camera.position = [1, 2, 8]},
    {frame = 2, shape.0.position = [-1.7, 1.1, 0], camera.position = [1.2, 2, 7.9]},
]
"""


def project(layers, points):
    seen = np.asarray(points) @ layers.extrinsics[:3, :3].T + layers.extrinsics[:3, 3]
    return (seen @ layers.intrinsics.T)[..., :2] / seen[..., 2:]


def unproject(layers, chosen):
    rows, columns = np.nonzero(chosen)
    rays = np.column_stack([columns, rows, np.ones(len(rows))]) @ np.linalg.inv(layers.intrinsics).T
    seen = rays * layers.depth[chosen][:, None]
    return (seen - layers.extrinsics[:3, 3]) @ layers.extrinsics[:3, :3], np.c_[columns, rows]


def test_the_camera_ids_and_motion_agree_with_known_points(tmp_path):
    scene = airlight.Scene.parse(SCENE)
    now, later = (airlight.render_layers(scene, frame=frame) for frame in (1, 2))
    assert {now.id_names[number] for number in np.unique(now.id)} == {
        "sky", "ground", "ball", "shape.1"
    }
    for name, shift in (("ball", (0.3, 0.1, 0)), ("shape.1", 0), ("ground", 0)):
        chosen = (now.id == now.id_names.index(name)) & (now.depth < 50)
        points, pixels = unproject(now, chosen)
        moved = project(later, points + shift) - pixels
        assert now.motion[chosen] == pytest.approx(moved, abs=0.01)
        if name == "ball":
            assert np.linalg.norm(points - (-2, 1, 0), axis=1) == pytest.approx(0.5, abs=0.005)
            assert pixels.mean(0) == pytest.approx(project(now, (-2, 1, 0)), abs=0.35)

    airlight.save_picture(now, tmp_path / "a.exr")
    header = (tmp_path / "a.exr").read_bytes()[:4000]
    for word in (b"id\0", b"motion.X\0", b"idNames\0", b"shape.1", b"intrinsics\0m33d"):
        assert word in header


@pytest.mark.parametrize("quality", ["reference", "draft"])
def test_depth_and_id_stop_at_blended_leaves_and_pass_their_gaps(tmp_path, quality):
    leaves = np.full((8, 8, 4), 200, np.uint8)
    leaves[:, 4:, 3] = 40
    (tmp_path / "leaves.png").write_bytes(png_bytes(leaves))
    layers = airlight.render_layers(airlight.Scene.parse("""
        camera = {position = [0, 5, 0], look_at = [0, 0, 0], fov = 20}
        ground = {enabled = true, height = 0}
        [[shape]]
        kind = "plane"
        position = [0, 2, 0]
        material = {texture = "leaves.png", blend = "alpha"}
    """, tmp_path / "a.toml"), size=(16, 16), quality=quality, samples=1)
    assert layers.depth[8, [4, 11]] == pytest.approx([3, 5], abs=1e-3)
    assert [layers.id_names[number] for number in layers.id[8, [4, 11]]] == ["shape.0", "ground"]
