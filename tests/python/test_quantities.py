"""Setters and arguments take what scene files and flags take."""
import numpy as np
import pytest

import airlight
from support import SUNSET, photograph, write_scene


def test_setters_take_units(scene):
    scene.fog[0].visibility = "1.5km"
    scene.render.size = "1080p"
    scene.camera.position = ("1 km", 2, "50cm")
    light = airlight.Light(lumens="0.8 klm", temperature="3000K")
    assert (scene.fog[0].visibility, scene.render.size) == (1500, (1920, 1080))
    assert (scene.camera.position, light.lumens, light.temperature) == ((1000, 2, 0.5), 800, 3000)
    changed = scene.with_values({"sun.elevation": "30°", "camera.position": (1, "2 ft", 3.5)})
    assert (changed.sun.elevation, changed.camera.position) == (30, (1, 0.6096, 3.5))
    with pytest.raises(airlight.InputError, match="Did you mean 1500"):
        scene.fog[0].visibility = "1,500"


def test_an_intensity_is_in_the_unit_of_its_kind_of_light():
    assert airlight.Light(kind="directional", intensity="2 klx").intensity == 2000
    with pytest.raises(airlight.InputError, match="is in cd"):
        airlight.Light(intensity="100 lx")


def test_so_is_that_of_a_keyframe():
    def keyed(intensity: str) -> airlight.Scene:
        key = airlight.Keyframe(frame=1, values={"light.0.intensity": intensity})
        return airlight.Scene(light=[airlight.Light()], key=[key]).with_values({})

    assert keyed("2 kcd").key[0].values == {"light.0.intensity": 2000}
    with pytest.raises(airlight.InputError, match="is in cd"):
        keyed("100 lx")


def test_codes_are_no_colour_but_decimals_are(scene):
    with pytest.raises(airlight.InputError, match="#ffc864"):
        airlight.Sun(color=(255, 200, 100))
    with pytest.raises(airlight.InputError, match="#ffc864"):
        scene.with_values({"sun.color": np.array([255, 200, 100], np.uint8)})
    bright = scene.with_values({"sun.color": (255.0, 200.0, 100.0)}).with_values({})
    assert bright.sun.color == airlight.Sun(color=(255.0, 200.0, 100.0)).color == (255, 200, 100)


def test_arguments_take_units():
    image, depth = photograph()
    typed = airlight.fog(image, depth, "0.08km", fov="90°", depth_range=("200cm", "inf"))
    plain = airlight.fog(image, depth, 80, fov=90, depth_range=(2, np.inf))
    np.testing.assert_array_equal(typed, plain)
    with pytest.raises(airlight.InputError, match="visibility: .*Did you mean 1500"):
        airlight.fog(image, depth, "1,500")
    assert airlight.FogTransform("1.5km").draw() == 1500
    ranges = [airlight.FogTransform(ends, seed=1) for ends in ((20, "1km"), (20, 1000))]
    assert ranges[0].draw() == ranges[1].draw()
    dawn = {"city": "Oslo", "time": "2026-03-21 06:30"}
    cold = airlight.sun(temperature="-4°F", pressure="1 bar", **dawn).sun
    assert cold == airlight.sun(temperature=-20, pressure=1000, **dawn).sun


def test_changes_do_what_their_flags_do(tmp_path):
    high = airlight.Scene(ground=airlight.Ground(enabled=True, height=500))
    assert high.with_values({"fog.0.visibility": "100m"}).fog[0].height == 500
    with pytest.warns(airlight.AirlightWarning, match="sun.elevation"):
        airlight.Scene.load(write_scene(tmp_path, SUNSET)).with_preset("night")
