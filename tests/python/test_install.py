"""Installs outside the checkout. pip keeps the wheel of a git URL, so one build serves both."""
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from support import ROOT, TETRAHEDRON

PIP = ["-m", "pip", "install", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
SYSTEM_LIBRARY = re.compile(r"(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|stdc\+\+|gcc_s))\.so")
RENDER = """
import airlight, sys
assert airlight.__file__.startswith(sys.prefix), airlight.__file__
picture = airlight.render(airlight.Scene.load("model.obj"), size=(64, 36), quality="draft")
assert picture.shape == (36, 64, 3) and picture.std() > 5
airlight.save_picture(picture, "python.png")
"""
WITHOUT_A_DRIVER = """
import json, sys
import numpy as np
def mapped():
    return {line.split()[-1] for line in open("/proc/self/maps") if ".so" in line}
before = mapped()
import airlight
foggy = airlight.fog(np.zeros((4, 4, 3), "f4"), np.full((4, 4), 50, "f4"), 50, airlight=1, fov=1)
sun = airlight.sun(0, 0, "2026-06-21T12:00Z").sun
try:
    airlight.render(airlight.Scene(), size=(8, 8))
except airlight.DeviceError as error:
    told = {"fog": float(foggy.mean()), "sun": sun.geometric_elevation, "error": str(error)}
    print(json.dumps({**told, "loaded": sorted(mapped() - before)}))
"""


def call(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    options = {"cwd": cwd, "env": environment | variables, "capture_output": True, "text": True}
    done = subprocess.run(command, **options)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def make_venv(folder, *flags):
    # The system's pip serves a venv that sees the system's packages.
    call(sys.executable, "-m", "venv", "--without-pip", *flags, folder, cwd=folder.parent)
    (folder / "model.obj").write_text(TETRAHEDRON)
    return folder / "bin/python"


def commit_working_tree(repository):
    # The source may come from an archive, and have no repository of its own.
    call("git", "init", repository, cwd=repository.parent)
    git = ["git", "--git-dir", repository / ".git", "--work-tree", ROOT]
    author = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for words in (["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        call(*git, *words, cwd=ROOT)
    return call("git", "rev-parse", "HEAD", cwd=repository).strip()


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    commit = commit_working_tree(folder / "repository")
    python = make_venv(folder / "from-git", "--system-site-packages")
    url = f"git+file://{folder}/repository@{commit}"
    call(python, *PIP, "--cache-dir", folder / "cache", url, cwd=folder, PIP_NO_CACHE_DIR="")
    (wheel,) = (folder / "cache").rglob("airlight-*.whl")
    wheel = shutil.move(wheel, folder)
    shutil.rmtree(folder / "repository")
    call(make_venv(folder / "from-wheel", "--system-site-packages"), *PIP, wheel, cwd=folder)
    yield folder
    shutil.rmtree(folder)


@pytest.mark.parametrize("name", ["from-git", "from-wheel"])
def test_the_package_and_its_command_render_a_model(work, name):
    venv = work / name
    call(venv / "bin/python", "-c", RENDER, cwd=venv)
    flags = ["--size", "64x36", "--quality", "draft", "-o", "command.png"]
    call(venv / "bin/airlight", "render", "model.obj", *flags, cwd=venv)
    assert (venv / "command.png").read_bytes() == (venv / "python.png").read_bytes()


def test_the_wheel_needs_only_python_and_numpy(work):
    python = make_venv(work / "bare")
    (site,) = (work / "bare").glob("lib/*/site-packages")
    (site / "numpy").symlink_to(os.path.dirname(np.__file__))
    (wheel,) = work.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(site)

    nowhere = str(work / "nowhere")
    drivers = {"VK_DRIVER_FILES": nowhere, "VK_ICD_FILENAMES": nowhere}
    no_layers = {"XDG_DATA_DIRS": nowhere, "XDG_CONFIG_DIRS": nowhere}
    told = json.loads(call(python, "-c", WITHOUT_A_DRIVER, cwd=work, **drivers, **no_layers))
    assert told["fog"] == pytest.approx(0.95, abs=1e-3)
    assert told["sun"] == pytest.approx(66.56, abs=0.02)
    assert "Vulkan driver" in told["error"] and "mesa-vulkan-drivers" in told["error"]

    def foreign(paths):
        outside = [path for path in paths if not path.startswith(str(site))]
        return [path for path in outside if not SYSTEM_LIBRARY.match(os.path.basename(path))]

    assert any("libs/libvulkan" in path for path in told["loaded"])
    assert [path for path in foreign(told["loaded"]) if "/lib-dynload/" not in path] == []
    # Python has loaded some libraries already, which could hide one that the wheel lacks.
    linked = call("ldd", *site.glob("airlight/_native.*.so"), cwd=work)
    assert foreign(re.findall(r"=> (\S+)", linked)) == []
    assert "libs/geo/libproj" in call("ldd", site / "airlight/libs/libgeotiff.so.5", cwd=work)
    assert (site / "airlight/libs/share/proj/proj.db").exists()
    for name in ("py.typed", "_native.pyi", "libs/licenses/libvulkan1.copyright"):
        assert (site / "airlight" / name).exists()
