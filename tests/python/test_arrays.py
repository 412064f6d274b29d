"""Every way in which an array enters or leaves native code. CTest runs it on NumPy 1 and 2."""
import gc
import os
import pickle

import numpy as np
import pytest

import airlight
from support import photograph

EVEN_FOG = {"visibility": 40, "airlight": 1, "camera": airlight.Intrinsics(fx=1e6)}


def test_this_is_the_numpy_that_was_asked_for():
    if "AIRLIGHT_NUMPY" not in os.environ:
        pytest.skip("any NumPy will do")
    assert np.__version__.split(".")[0] == os.environ["AIRLIGHT_NUMPY"]


@pytest.mark.parametrize("dtype", ["u1", "u2", ">u2", "f2", "f4", ">f4", "f8"])
def test_any_layout_gives_the_same_fog(dtype):
    image, depth = photograph()
    white = 1 if "f" in dtype else np.iinfo(dtype).max
    image = (image / 255 * white).astype(dtype)
    kept = np.exp(-2.996 / 40 * depth)[..., None]
    frozen = np.frombuffer(b"\0" + image.tobytes(), dtype, offset=1).reshape(image.shape)
    for given in (image, np.asfortranarray(image), np.repeat(image, 2, axis=1)[:, ::2], frozen):
        foggy = airlight.fog(given, depth, transfer="linear", **EVEN_FOG)
        assert foggy.dtype == image.dtype
        np.testing.assert_allclose(foggy / white, image / white * kept + 1 - kept, atol=3e-3)


def test_results_are_ordinary_arrays_that_keep_their_memory():
    image, depth = photograph()
    row = airlight.fog_layers(image, depth, **EVEN_FOG).depth[3]
    gc.collect()
    airlight.fog_layers(image, 2 * depth, **EVEN_FOG)
    assert type(row) is np.ndarray and row.dtype == np.float32
    row += 1
    np.testing.assert_allclose(pickle.loads(pickle.dumps(row)), depth[3] + 1, rtol=1e-6)


def test_renders_are_saved_and_compared(scene, tmp_path):
    layers = airlight.render_layers(scene, quality="reference", samples=1, size=np.array([32, 18]))
    assert (layers.display.shape, layers.display.dtype) == ((18, 32, 3), np.uint8)
    airlight.save_picture(layers, tmp_path / "layers.exr")
    airlight.save_picture(layers.display[::-1], tmp_path / "flipped.png")
    result = airlight.compare(layers.radiance.astype(">f8") * 1.1, tmp_path / "layers.exr")
    assert result.bias == pytest.approx(0.1, abs=1e-3)
    assert result.heat_map.shape == (18, 32, 3)
    with pytest.raises(airlight.InputError, match="rows and columns"):
        airlight.save_picture(np.zeros((0, 4, 3)), tmp_path / "empty.exr")


def test_scalars_and_arrays_are_values(scene):
    scene.fog[0].visibility = np.float32(50)
    scene.camera = airlight.Camera(position=np.arange(3))
    changed = scene.with_values({"sun.elevation": np.int64(5), "ground.enabled": np.bool_(False)})
    assert (changed.fog[0].visibility, changed.camera.position) == (50, (0, 1, 2))
    assert (changed.sun.elevation, changed.ground.enabled) == (5, False)
    hours = np.arange("2026-06-21", "2026-06-22", dtype="datetime64[h]")
    assert np.argmax(airlight.sun(np.float64(50), 0, hours).sun.elevation) == 12
    transform = airlight.FogTransform((20, 200), seed=7)
    assert transform.draw(key=(np.int64(1), 5)) == transform.draw(key=(1, 5))
