"""Runs the manual's commands and Python, on stand-ins for the reader's files, at a small size."""
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import airlight
from inputs import (
    CAMERA, epw_of_one_sky, glb_bytes, gltf_of_a_triangle, ifc_of_an_office, write_photographs
)
from support import ROOT, SUNSET, run, write_scene

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SMALL = ["--size", "64x36", "--samples", "2"]
STL = "solid a\nfacet\nouter loop\nvertex 0 0 0\nvertex 9 0 0\nvertex 0 9 9\nendloop\nendfacet\n"
SHRINK = {
    "render": SMALL,
    "compare": [*SMALL, "--reference-samples", "2"],
    "bench": [*SMALL, "--frames", "1"],
    "study": SMALL[:2],
    "measure": ["--samples", "32"],
    "export": ["--sky-width", "64"],
}
PYTHON_PRELUDE = """
import numpy as np
from support import photograph
image, depth = photograph()
epoch, index = 1, 2
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def guide(name):
    """The scene that it builds up."""
    return "".join(blocks(ROOT / f"docs/guides/{name}.md", "toml"))


def commands(page):
    """Those that need no window. The editor's tests and the cluster's have the rest."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    for words in (shlex.split(re.sub(r"\s#.*", "", line)) for line in lines):
        if words[:1] in (["airlight"], ["scripts/run"]) and len(words) > 1:
            if words[1] != "edit" and "." not in words[1] and "--scheduler" not in words:
                yield words[1:]


@pytest.fixture
def desk(tmp_path):
    write_scene(tmp_path)
    (tmp_path / "dusk.toml").write_text(SUNSET + (tmp_path / "scene.toml").read_text())
    (tmp_path / "house.glb").write_bytes(glb_bytes(gltf_of_a_triangle()))
    (tmp_path / "site.toml").write_text(guide("daylight-report"))
    (tmp_path / "lounge.toml").write_text("shape = [{}]\n" + guide("light-a-room"))
    for name in ("lake.toml", "stones.toml"):
        shutil.copy(tmp_path / "scene.toml", tmp_path / name)
    (tmp_path / "office.ifc").write_text(ifc_of_an_office())
    (tmp_path / "oslo.epw").write_text(epw_of_one_sky())
    (tmp_path / "room.toml").write_text(blocks(ROOT / "docs/shots-and-looks.md", "toml")[0])
    (tmp_path / "bracket.stl").write_text(STL + "endsolid a\n")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "bench").mkdir()
    for file in (ROOT / "bench").iterdir():
        if file.name != "lamps.toml":
            (tmp_path / "bench" / file.name).symlink_to(file)
    with open(tmp_path / "bench/lamps.toml", "w") as lamps:
        subprocess.run([ROOT / "bench/many_lamps.py"], stdout=lamps, check=True)
    write_photographs(tmp_path)
    write_photographs(tmp_path, "images/a.png", "depth/a.png")
    write_photographs(tmp_path, "leftImg8bit/a_leftImg8bit.png", "disparity/a_disparity.png")
    (tmp_path / "camera").mkdir()
    stereo = {"intrinsic": json.loads(CAMERA), "extrinsic": {"baseline": 0.2}}
    (tmp_path / "camera/a_camera.json").write_text(json.dumps(stereo))
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if list(commands(page))], ids=str)
def test_its_commands_run(desk, page):
    for words in commands(page):
        if "render.exr" in words:
            run("render", "scene.toml", "--layers", "-o", "render.exr", cwd=desk)
        shrunk = [re.sub(r"^1-\d+$", "1-2", word) for word in words]
        shrunk += [] if words[1].endswith(".exr") else SHRINK.get(words[0], [])
        if words[0] in ("render", "bench") and "--quality" not in words:
            shrunk += ["--quality", "draft"]
        said = run(*shrunk, cwd=desk).stdout
        stem = words[words.index("-o") + 1].split(".")[0] if "-o" in words else ""
        filled = r"[^{}\s]+".join(map(re.escape, re.split(r"\{(?:shot|look)\}|#+", stem)))
        assert said and re.search(filled, said)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=str)
def test_its_python_runs(desk, page):
    shrink = "if 'scene' in dir(): scene.render.size, scene.render.samples = (64, 36), 2\n"
    text = shrink.join(blocks(page, "python"))
    for large, small in (("1280, 720", "64, 36"), ("241", "3"), ('"tcp://head:8786"', "None")):
        text = text.replace(large, small)
    paths = f"import sys; sys.path.append({str(ROOT / 'tests/python')!r})"
    (desk / "page.py").write_text(paths + PYTHON_PRELUDE + text)
    done = subprocess.run([sys.executable, "-B", "page.py"], cwd=desk, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "toml")], ids=str)
def test_its_scenes_parse(desk, page):
    for text in [guide(page.stem)] if page.parent.name == "guides" else blocks(page, "toml"):
        assert airlight.Scene.parse(text, desk / "page.toml") != airlight.Scene()


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#: ]*)#?([^): ]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", name).replace(" ", "-") for name in headings]
