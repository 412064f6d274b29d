"""Typed scenes, errors and the almanac. None of it needs a device."""
import copy
import dataclasses
import datetime
import json
import os
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

import airlight
from support import ROOT, SUNSET, run, write_scene


def test_the_schema_and_the_classes_follow_the_field_tables():
    schema = ROOT / "docs/scene.schema.json"
    assert run("keys", "--json").stdout == schema.read_text(), "Run scripts/generate"
    generator = [sys.executable, ROOT / "python/generate_tables.py", schema]
    generated = subprocess.check_output(generator, text=True)
    assert generated == (ROOT / "python/airlight/tables.py").read_text(), "Run scripts/generate"


def test_the_schema_gives_units_ranges_and_defaults():
    fog = json.loads(run("keys", "--json").stdout)["properties"]["fog"]["items"]
    visibility = fog["properties"]["visibility"]
    assert (visibility["x-unit"], visibility["minimum"], visibility["default"]) == ("m", 1e-3, 1000)
    assert "layer" in fog["properties"]["kind"]["enum"]
    assert fog["additionalProperties"] is False


def test_every_class_has_the_librarys_defaults_and_is_public():
    lists = "".join(f"[[{name}]]\n" for name in ("shape", "light", "fog", "point"))
    tables = "[fog.noise]\n[sun]\n[moon]\n[place]\n[classic_fog]\n[terrain.material]\n"
    assert airlight.Scene.parse(lists + tables) == airlight.Scene(
        shape=[airlight.Shape()],
        light=[airlight.Light()],
        fog=[airlight.Fog(noise=airlight.Noise())],
        point=[airlight.Point()],
        sun=airlight.Sun(),
        moon=airlight.Moon(),
        place=airlight.Place(),
        classic_fog=airlight.ClassicFog(),
        terrain=airlight.Terrain(material=airlight.Material()),
    )
    classes = re.findall(r"^class (\w+)", (ROOT / "python/airlight/tables.py").read_text(), re.M)
    assert set(classes) <= set(airlight.__all__)


def test_the_stubs_name_all_that_is_native():
    stubs = (ROOT / "python/airlight/_native.pyi").read_text()
    native = {name for name in vars(airlight._native) if not name.startswith("_")}
    assert set(re.findall(r"^(?:def|class) (\w+)", stubs, re.M)) == native


@pytest.mark.filterwarnings("ignore::airlight.AirlightWarning")
@pytest.mark.parametrize("name", ["misty-dawn", "night-street", "dawn-to-night"])
def test_examples_survive_pickling_copying_and_saving(name, tmp_path):
    scene = airlight.Scene.load(ROOT / f"examples/{name}.toml")
    assert pickle.loads(pickle.dumps(scene)) == copy.deepcopy(scene) == scene
    scene.save(tmp_path / "saved.toml")
    assert airlight.Scene.load(tmp_path / "saved.toml") == scene


def test_saving_keeps_comments(scene, scene_file):
    before = scene_file.read_text()
    scene.fog[0].visibility = 35
    scene.save(scene_file)
    assert scene_file.read_text() == before.replace("visibility = 20", "visibility = 35")


def test_assignment_checks_and_completes_values(tmp_path, monkeypatch):
    fog = airlight.Fog(albedo="#ff0000", position=np.arange(3), size=np.float32(2), kind="Volume")
    assert (fog.albedo, fog.position, fog.size) == ((1, 0, 0), (0, 1, 2), (2, 2, 2))
    assert fog.kind == "volume"
    with pytest.raises(ValueError, match="fog.visibility: -1 is too small"):
        fog.visibility = -1
    with pytest.raises(airlight.InputError, match="not a finite number"):
        fog.height = float("nan")
    with pytest.raises(airlight.InputError, match="layer"):
        fog.kind = "layre"
    with pytest.raises(AttributeError, match='Did you mean "visibility"'):
        fog.visibilty = 5
    with pytest.raises(TypeError, match="noise takes a Noise"):
        fog.noise = {"scale": 2}
    monkeypatch.chdir(tmp_path)
    assert airlight.Model(file="a.glb").file == str(tmp_path / "a.glb")


def test_rival_keys_reset_each_other():
    fog = airlight.Fog(extinction=0.1)
    fog.visibility = 50
    assert fog.extinction is None
    fog.extinction = 0.2
    assert pickle.loads(pickle.dumps(fog)) == airlight.Fog(extinction=0.2)
    with pytest.raises(airlight.InputError, match="not both"):
        dataclasses.replace(fog, visibility=30)


def test_values_and_presets_give_changed_copies(tmp_path):
    scene = airlight.Scene.load(write_scene(tmp_path, SUNSET))
    assert scene.key[1].values == {"sun.elevation": 2}
    values = {"sun.elevation": 5, "fog.1.albedo": (1, 0.5, 0), "render.samples": None}
    changed = scene.with_values(values)
    assert (changed.sun.elevation, changed.fog[1].albedo, changed.key) == (5, (1, 0.5, 0), [])
    assert len(scene.fog) == 1
    assert "night" in airlight.PRESETS
    assert changed.with_preset("night").moon is not None
    assert (changed.check().fogs, changed.check().high) == (2, (2, 2, 2))


def test_errors_say_where_and_survive_pickling(tmp_path):
    (tmp_path / "bad.toml").write_text("[sun]\nelevaton = 5\n")
    with pytest.raises(airlight.InputError) as caught:
        airlight.Scene.load(tmp_path / "bad.toml")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.key) == (str(tmp_path / "bad.toml"), 2, "sun.elevaton")
    assert "elevation" in error.remedy
    assert "bad.toml" in repr([error])
    assert run("check", tmp_path / "bad.toml", status=2).stderr == f"error: {error}\n"
    with pytest.raises(airlight.UnsupportedError):
        airlight.Scene.parse("format = 99")
    with pytest.raises(airlight.InputError, match="missing.glb"):
        airlight.Scene.load(tmp_path / "missing.glb")
    with pytest.raises(airlight.OutputError):
        airlight.Scene().save(tmp_path / "bad.toml" / "inside.toml")


def test_warnings_point_at_the_callers_line():
    with pytest.warns(airlight.AirlightWarning, match="has no effect") as heard:
        airlight.Scene.parse("[[fog]]\ntop = 5")
    assert heard[0].filename == __file__


def test_a_file_name_need_not_be_utf8(tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    folder.mkdir()
    assert airlight.Scene.load(write_scene(folder)).check().high == (2, 2, 2)


def test_the_sun_equals_the_commands():
    place = ["--lat", 59.91, "--lon", 10.75, "--zone", "Europe/Oslo"]
    told = json.loads(run("sun", *place, "--time", "2026-03-21 08:30", "--json").stdout)
    page = airlight.sun(59.91, 10.75, datetime.datetime(2026, 3, 21, 8, 30), zone="Europe/Oslo")
    assert dataclasses.asdict(page.sun) == told["sun"]
    assert page.sunset.isoformat() == told["sunset"]
    assert airlight.sun(59.91, 10.75, page.time).moon == page.moon
    with pytest.raises(airlight.InputError, match="latitude"):
        airlight.sun(95, 0, page.time)


def test_the_sun_broadcasts_arrays():
    times = np.arange("2026-06-21T00", "2026-06-22T00", 12, dtype="datetime64[h]")
    page = airlight.sun([[0], [80]], 0, times)
    # At the solstice the sun stands 23.44 degrees north of the equator.
    expected = np.array([[-66.56, 66.56], [13.44, 33.44]])
    assert page.sun.geometric_elevation == pytest.approx(expected, abs=0.02)
    assert page.sunrise[0, 0].hour == 5 and page.sunrise[1, 0] is None


def test_a_texture_shows_as_it_is_unless_its_factors_are_given():
    assert airlight.Material(texture="a.png").base_color == (1, 1, 1)
    assert airlight.Material(texture="a.png", base_color=0.5).base_color == (0.5, 0.5, 0.5)
    material = airlight.Material(roughness=0.2)
    material.metal_rough_texture = "a.png"
    assert (material.metallic, material.roughness) == (1, 0.2)
