"""Scenes to arrays."""
import concurrent.futures
import multiprocessing
import os
import signal
import threading
import time

import numpy as np
import pytest

import airlight
from support import SUNSET, run, write_scene


@pytest.fixture(scope="module")
def renderer():
    with airlight.Renderer() as shared:
        yield shared


def test_a_render_equals_the_commands(tmp_path):
    scene_file = write_scene(tmp_path, SUNSET)
    picture = airlight.render(airlight.Scene.load(scene_file), size=(48, 20), frame=9)
    assert (picture.shape, picture.dtype) == ((20, 48, 3), np.uint8)
    airlight.save_picture(picture, tmp_path / "python.png")
    flags = ["--size", "48x20", "--set", "render.frame=9"]
    run("render", scene_file, *flags, "-o", tmp_path / "command.png")
    assert (tmp_path / "python.png").read_bytes() == (tmp_path / "command.png").read_bytes()


@pytest.mark.parametrize("quality", ["draft", "reference"])
def test_layers_add_up_and_survive_a_file(renderer, scene, quality, tmp_path):
    layers = renderer.render_layers(scene, quality=quality, samples=2)
    parts = layers.surface * layers.transmittance + layers.inscatter
    np.testing.assert_allclose(layers.radiance, parts, rtol=1e-3)
    assert layers.depth.shape == layers.coverage.shape == (36, 64)
    assert 0 < layers.transmittance[18, 32, 0] < 0.95
    assert (layers.noise is None) == (quality == "draft")
    airlight.save_picture(layers, tmp_path / "layers.exr")
    assert airlight.compare(layers, tmp_path / "layers.exr").mean_error == 0


def test_denoising_keeps_the_raw_picture(renderer, scene, scene_file, tmp_path):
    raw = renderer.render_layers(scene, quality="reference", samples=2)
    smooth = renderer.render_layers(scene, quality="reference", samples=2, denoise=True)
    assert raw.raw is None
    np.testing.assert_array_equal(smooth.raw, raw.radiance)
    assert np.diff(smooth.radiance[:4]).std() < np.diff(raw.radiance[:4]).std() / 2
    flags = ["--quality", "reference", "--samples", "2", "--denoise"]
    run("render", scene_file, *flags, "-o", tmp_path / "smooth.exr")
    assert airlight.compare(smooth, tmp_path / "smooth.exr").mean_error == 0
    assert b"raw.R" in (tmp_path / "smooth.exr").read_bytes()
    assert "Denoiser: " in run("devices").stdout


def test_saving_never_replaces_what_a_picture_was_made_from(renderer, scene, tmp_path):
    sky = tmp_path / "sky.exr"
    airlight.save_picture(np.ones((8, 16, 3)), sky)
    (tmp_path / "link.exr").symlink_to(sky)
    (tmp_path / "link.toml").symlink_to(tmp_path / "model.obj")
    lit = scene.with_values({"sky.model": "hdri", "sky.file": sky})
    layers = renderer.render_layers(lit)
    foggy = airlight.fog(np.ones((4, 4)), np.ones((4, 4)), scene=lit, fov=40)
    for picture in (layers, layers.depth, renderer.render(lit, hdr=True)[::2], foggy):
        for name in ("sky.exr", "link.exr"):
            with pytest.raises(airlight.InputError, match="is an input"):
                airlight.save_picture(picture, tmp_path / name)
    with pytest.raises(airlight.InputError, match="is an input"):
        scene.save(tmp_path / "link.toml")
    airlight.save_picture(renderer.render(scene, hdr=True), sky)


def test_comparing_measures_a_known_error(renderer, scene):
    truth = renderer.render(scene, hdr=True)
    result = airlight.compare(truth.astype(float) * 1.1, truth)
    assert (result.bias, result.mean_error) == pytest.approx((0.1, 0.1), abs=1e-3)
    assert (result.fine_block_error, result.fine_block_p95) == pytest.approx((0.1, 0.1), abs=1e-3)
    assert result.heat_map.shape == (36, 64, 3)
    with pytest.raises(airlight.InputError, match="hdr=True"):
        airlight.compare(renderer.render(scene), truth)


def test_a_renderer_keeps_its_meshes_until_it_is_closed(renderer, scene, tmp_path):
    first = renderer.render(scene)
    (tmp_path / "model.obj").unlink()
    assert not np.array_equal(renderer.render(scene.with_values({"sun.elevation": 3})), first)
    np.testing.assert_array_equal(renderer.render(scene), first)
    renderer.close()
    with pytest.raises(airlight.InputError, match="model.obj"):
        renderer.render(scene)


def test_threads_take_turns(renderer, scene):
    scenes = [scene.with_values({"sun.azimuth": azimuth}) for azimuth in (0, 90, 180, 270)]
    with concurrent.futures.ThreadPoolExecutor(4) as threads:
        together = list(threads.map(renderer.render, scenes))
    np.testing.assert_array_equal(together, [renderer.render(one) for one in scenes])


def test_a_forked_child_opens_its_own_device(renderer, scene):
    expected = renderer.render(scene)

    def render_again():
        np.testing.assert_array_equal(renderer.render(scene), expected)
        renderer.close()

    child = multiprocessing.get_context("fork").Process(target=render_again, daemon=True)
    child.start()
    child.join(600)
    assert child.exitcode == 0


def test_another_thread_runs_during_a_render_and_can_interrupt_it(scene):
    # A list's append runs no bytecode, so only native code can let the thread in, or see Ctrl+C.
    shares = []

    def interrupt():
        while not shares:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        airlight.render(scene, quality="reference", samples=65536, progress=shares.append)
    assert shares[-1] < 1


def test_what_a_callback_raises_comes_out(renderer, scene):
    with pytest.raises(ZeroDivisionError):
        renderer.render(scene, seed=1, progress=lambda share: 1 / 0)
    with pytest.raises(airlight.InputError, match="own progress callback"):
        renderer.render(scene, seed=2, progress=lambda share: renderer.close())


def test_bad_arguments_are_named(scene):
    with pytest.raises(airlight.InputError, match="render.size"):
        airlight.render(scene, size=(0, 10))
    with pytest.raises(airlight.LimitError):
        airlight.render(scene, size=(16384, 16384))
    with pytest.raises(TypeError, match="qualty"):
        airlight.render(scene, qualty="draft")
    with pytest.raises(TypeError, match="Scene.load"):
        airlight.render("model.glb")
    scene.fog.append(airlight.Fog(kind="layer", top=-1))
    with pytest.raises(airlight.InputError, match="fog.1.top"):
        airlight.render(scene)
