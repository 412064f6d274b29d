"""Sweeps that draw their values."""
import json

import numpy as np
import pytest

import airlight
from airlight import cluster
from support import run

WEATHER = [
    "--sweep", "fog.0.visibility=30..1.5km:log",
    "--sweep", "sun.elevation=5..60",
    "--sweep", "cloud.0.cover=0.1..0.6",
    "--sweep", "cloud.0.seed=1..3",
    "--sweep", "cloud.0.kind=cumulus,stratocumulus",
]


def values_in(manifest):
    return [picture["values"] for picture in json.loads(manifest.read_text())["pictures"]]


def test_a_picture_is_made_again_from_its_recorded_values(scene_file, tmp_path):
    sweep = ["render", scene_file, *WEATHER, "--sweep-seed", 7, "-o", tmp_path / "set_##.png"]
    run(*sweep, "--random", 2)
    first = values_in(tmp_path / "set.sweep.json")
    report = json.loads(run(*sweep, "--random", 3, "--json").stdout)
    assert (report["kept"], report["rendered"]) == (2, 1)
    drawn = values_in(tmp_path / "set.sweep.json")
    assert drawn[:2] == first and drawn[0] != drawn[1]
    assert isinstance(drawn[0]["cloud.0.seed"], int)
    settings = [f"--set={key}={value}" for key, value in drawn[2].items()]
    run("render", scene_file, *settings, "-o", tmp_path / "again.png")
    assert (tmp_path / "again.png").read_bytes() == (tmp_path / "set_03.png").read_bytes()
    assert "set_03.png" in run(*sweep, "--random", 2).stderr


def test_draws_fill_their_ranges_and_follow_the_seed(tmp_path):
    scene = airlight.Scene(sky=airlight.Sky(model="none"))
    ranges = {
        "exposure.compensation": cluster.Range(-2, 2),
        "sun.illuminance": cluster.Range(10, 1e5, log=True),
        "render.seed": cluster.Range(1, 3),
        "camera.position": cluster.Range((0, 1, 5), (4, 1, 9)),
    }
    small = {"size": (2, 2), "quality": "draft", "workers": 1}
    report = cluster.sweep(scene, ranges, tmp_path / "a.png", random=60, **small)
    drawn = {key: np.array([each[key] for each in values_in(report.manifest)]) for key in ranges}
    stops = drawn["exposure.compensation"]
    assert -2 <= stops.min() < -1.5 and 1.5 < stops.max() <= 2
    assert np.log10(drawn["sun.illuminance"]).mean() == pytest.approx(3, abs=0.5)
    assert set(drawn["render.seed"]) == {1, 2, 3}
    x, y, z = drawn["camera.position"].T
    assert (y == 1).all() and 5 <= z.min() < z.max() <= 9 and abs(np.corrcoef(x, z)[0, 1]) < 0.4
    other = cluster.sweep(scene, ranges, tmp_path / "b.png", random=1, sweep_seed=1, **small)
    assert values_in(other.manifest)[0] != values_in(report.manifest)[0]


@pytest.mark.parametrize("sweep, flags, said", [
    ("sun.elevation=5..60", [], "--random"),
    ("sun.elevation=60..5", ["--random", 2], "low to high"),
    ("sun.elevation=0..60:log", ["--random", 2], "above 0"),
    ("sun.elevation=5..600", ["--random", 2], "sun.elevation"),
    ("sky.model=none..uniform", ["--random", 2], "numbers"),
    ("sun.elevation=0...9", ["--random", 2], "two dots"),
    ("place.time=2026-06-21 06:00..18:00", ["--random", 2], "no range"),
])
def test_a_bad_range_is_named(scene_file, tmp_path, sweep, flags, said):
    done = run("render", scene_file, "--sweep", sweep, *flags, "-o", tmp_path / "a.png", status=2)
    assert said in done.stderr
    assert not list(tmp_path.glob("a.*"))
