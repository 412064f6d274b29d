"""A text file as people save it gives the same result as a clean one."""
import re

import pytest

from inputs import CAMERA, EPW, IES, write_photographs
from support import TETRAHEDRON, run

FILES = {
    "scene.toml": """\
format = 1
render = {size = [32, 18], quality = "reference", samples = 2}
place = {weather = "year.epw", time = "2026-03-21 sunset"}
ground.enabled = true
[[model]]
file = "model.obj"
[[light]]
kind = "spot"
position = [1.0, 3.0, 1.0]
ies = "lamp.ies"
[[fog]]
kind = "half-space"
visibility = 20.0
""",
    "model.obj": "mtllib model.mtl\nusemtl red\n" + TETRAHEDRON.replace("2 0 0", "2.0 0 0"),
    "model.mtl": "newmtl red\nKd 1.0 0.0 0.0\n",
    "lamp.ies": IES,
    "year.epw": EPW,
    "camera.json": CAMERA,
}
FORMS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no last line end": str.rstrip,
    "whole numbers": lambda text: re.sub(r"(\d)\.0\b", r"\1", text),
    "capitals": lambda text: re.sub(
        r'"(reference|spot|half-space)"|sunset', lambda name: name[0].upper(), text
    ).replace("TILT=NONE", "Tilt=None").replace("LOCATION", "Location"),
}


def results(folder, form):
    folder.mkdir(exist_ok=True)
    write_photographs(folder)
    for name, text in FILES.items():
        (folder / name).write_bytes(form(text).encode())
    run("render", folder / "scene.toml", "-o", folder / "scene.exr")
    flags = ["--depth-format", "kitti", "--camera", "camera.json", "--visibility", "50"]
    run("fog", "street.png", "--depth", "lidar.png", *flags, "-o", "foggy.png", cwd=folder)
    return [(folder / name).read_bytes() for name in ("scene.exr", "foggy.png")]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return results(tmp_path_factory.mktemp("clean"), str)


@pytest.mark.parametrize("form", FORMS)
def test_a_form_changes_nothing(tmp_path, clean, form):
    assert results(tmp_path / "été 霧 ضباب #1 100%", FORMS[form]) == clean


@pytest.mark.parametrize("name", ["model.obj", "model.mtl", "lamp.ies", "year.epw"])
def test_each_file_counts(tmp_path, clean, name):
    changes = {"Kd 1.0": "Kd 0.5", "v 2.0": "v 3.0", "900.0": "90.0", "59.9": "49.9"}

    def change(text):
        for old, new in changes.items() if text == FILES[name] else ():
            text = text.replace(old, new)
        return text

    assert results(tmp_path, change)[0] != clean[0]


@pytest.mark.parametrize("name", ["scene.toml", "lamp.ies", "year.epw"])
def test_utf16_is_refused_by_name(tmp_path, name):
    for each, text in FILES.items():
        (tmp_path / each).write_bytes(text.encode("utf-16" if each == name else "utf-8"))
    said = run("check", tmp_path / "scene.toml", status=2).stderr
    assert name in said and "UTF-" in said


def test_broken_json_is_refused_with_its_line(tmp_path):
    write_photographs(tmp_path)
    (tmp_path / "camera.json").write_text('{\n"fx": 50,\n}')
    flags = ["--depth", "lidar.png", "--camera", "camera.json", "--visibility", "50"]
    said = run("fog", "street.png", *flags, "-o", "foggy.png", cwd=tmp_path, status=2).stderr
    assert "camera.json" in said and "line 3" in said
