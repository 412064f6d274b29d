"""Flags and keys whose effect no test of a feature covers."""
import json

import numpy as np
import pytest

import airlight
from inputs import glb_bytes, gltf_of_a_triangle, write_photographs
from support import png_bytes, run

DAWN = ["sun", "--lat", "0", "--lon", "0", "--time", "2026-03-21T06:10Z", "--json"]


def sun(*flags):
    return json.loads(run(*DAWN, *flags).stdout)["sun"]


def refraction(*flags):
    seen = sun(*flags)
    return seen["elevation"] - seen["geometric_elevation"]


def test_refraction_follows_the_airs_density():
    usual = refraction("--pressure", "1000", "--temperature", "10")
    assert refraction("--pressure", "500") == pytest.approx(usual / 2, rel=0.03)
    assert refraction("--pressure", "1000", "--temperature", "-18.3") == pytest.approx(
        usual / 0.9, rel=0.03
    )
    assert refraction("--altitude", "5500") == pytest.approx(usual / 2, rel=0.05)


def test_delta_t_moves_the_sun_along_its_year():
    # A day later it has gone 0.9 degrees east, and so rises later.
    late = sun("--delta-t", "0")["geometric_elevation"]
    late -= sun("--delta-t", "8640")["geometric_elevation"]
    assert late == pytest.approx(0.091, abs=0.005)


def test_a_device_is_chosen_by_kind_or_number(scene_file):
    render = ["render", scene_file, "-o", scene_file.with_suffix(".png"), "--json", "--device"]
    for device in json.loads(run("devices", "--json").stdout)["devices"]:
        assert json.loads(run(*render, device["index"]).stdout)["device"] == device["name"]
    assert "llvmpipe" in json.loads(run(*render, "CPU").stdout)["device"]
    assert "99" in run(*render, "99", status=2).stderr


def test_a_sky_mask_makes_holes_sky(tmp_path):
    write_photographs(tmp_path)
    (tmp_path / "mask.png").write_bytes(png_bytes(np.ones((36, 64), "u2")))
    (tmp_path / "white.png").write_bytes(png_bytes(np.full((36, 64, 3), 255, "u1")))
    flags = ["--depth", "lidar.png", "--depth-format", "kitti", "--fov", "40", "--airlight", "1"]
    for name in ("street", "white"):
        masked = ["--sky-mask", "mask.png", "--visibility", "500", "-o", f"{name}-fog.png"]
        run("fog", f"{name}.png", *flags, *masked, cwd=tmp_path)
    assert (tmp_path / "street-fog.png").read_bytes() == (tmp_path / "white-fog.png").read_bytes()


def test_each_preset_gives_a_usable_picture_of_its_own(scene):
    names = "clear-noon golden-hour misty-dawn valley-fog dense-fog blue-hour night".split()
    with airlight.Renderer() as renderer:
        pictures = [renderer.render(scene.with_preset(name)) for name in names]
    assert len({picture.tobytes() for picture in pictures}) == len(names)
    assert all(10 < picture.mean() < 230 for picture in pictures)


def test_light_shadows_lets_a_models_lamps_through(tmp_path):
    lights = {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 100}]}}
    lamp = {"translation": [0.5, 3, 0.6], "extensions": {"KHR_lights_punctual": {"light": 0}}}
    model = gltf_of_a_triangle(extensions=lights, scenes=[{"nodes": [0, 1]}])
    model["nodes"].append(lamp)
    (tmp_path / "lamp.glb").write_bytes(glb_bytes(model))
    dark = {"sky.model": "none", "sun.illuminance": 0, "render.indirect": False}
    scene = airlight.Scene.load(tmp_path / "lamp.glb").with_values(dark)

    def light(shadows):
        scene.model[0].light_shadows = shadows
        return airlight.render(scene, size=(64, 36), quality="draft", hdr=True).sum()

    assert light(False) > 1.02 * light(True)


def test_flags_take_units():
    assert sun("--pressure", "90kPa", "--temperature", "50°F", "--delta-t", "1min") == sun(
        "--pressure", "900", "--temperature", "10", "--delta-t", "60"
    )
    assert "Did you mean 1000?" in run(*DAWN, "--pressure", "1,000", status=2).stderr


@pytest.mark.parametrize("flags", [["--visibility", "0.1km"], ["--set", "fog.0.visibility=100m"]])
def test_added_fog_lies_on_a_high_ground(tmp_path, flags):
    def rendered(height):
        (tmp_path / "a.toml").write_text(
            f"""ground = {{enabled = true, height = {height}, pattern = 0}}
            camera = {{position = [0, {height + 2}, 0], look_at = [0, {height + 2}, -1]}}
            sky.model = "uniform"
            render = {{size = [16, 9], quality = "reference", samples = 4}}"""
        )
        run("render", "a.toml", *flags, "-o", "a.png", cwd=tmp_path)
        return (tmp_path / "a.png").read_bytes()

    assert rendered(500) == rendered(0)
