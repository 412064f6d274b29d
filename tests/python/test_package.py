"""What `cmake --install` and the .deb give, used while the checkout and its build are hidden."""
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

from support import COMMAND, ROOT, in_own_mounts, write_scene

BUILD = Path(COMMAND).parents[1]
HIDE = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'


def tool(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def apart(*words, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = in_own_mounts(HIDE, BUILD, ROOT, *words, cwd=cwd, env=environment | variables)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    quickly = ["-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd"]
    tool("cpack", "--config", BUILD / "CPackConfig.cmake", *quickly, "-B", folder)
    (file,) = folder.glob("*.deb")
    yield file
    shutil.rmtree(folder)


@pytest.fixture(scope="module", params=["cmake", "deb"])
def prefix(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    if request.param == "deb":
        tool("dpkg-deb", "--extract", request.getfixturevalue("deb"), folder)
    else:
        tool("cmake", "--install", BUILD, "--prefix", folder / "usr")
    yield folder / "usr"
    shutil.rmtree(folder)


def test_the_deb_names_what_it_needs(deb):
    needs = tool("dpkg-deb", "--field", deb, "Depends")
    for package in ("libvulkan1", "libembree3", "mesa-vulkan-drivers", "python3-numpy", "tzdata"):
        assert package in needs


def test_the_command_renders_alone_and_on_a_cluster(prefix, tmp_path):
    airlight = prefix / "bin/airlight"
    for example in (prefix / "share/airlight/examples").glob("*.toml"):
        apart(airlight, "check", example, cwd=tmp_path)
    frames = ["render", write_scene(tmp_path), "--frames", "1"]
    apart(airlight, *frames, "-o", "here#.png", cwd=tmp_path)
    apart(airlight, *frames, "--workers", "1", "-o", "there#.png", cwd=tmp_path)
    assert (tmp_path / "here1.png").read_bytes() == (tmp_path / "there1.png").read_bytes()


def test_programs_written_for_the_first_release_still_work(prefix, tmp_path):
    shutil.copytree(ROOT / "tests/compatibility", tmp_path, dirs_exist_ok=True)
    apart("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    apart("cmake", "--build", "build", cwd=tmp_path)
    packages = str(prefix / "lib/python3/dist-packages")
    for program in (["build/cpp-program"], ["build/c-program"], [sys.executable, "program.py"]):
        assert apart(*program, cwd=tmp_path, PYTHONPATH=packages) == "ok\n"


def test_the_man_page_has_each_command(prefix):
    shown = subprocess.run(
        ["man", "--warnings", "-l", prefix / "share/man/man1/airlight.1"], capture_output=True
    )
    assert shown.stderr == b""
    for words in (b"airlight render", b"airlight fog", b"--depth-scale", b"--sun AZ,EL"):
        assert words in shown.stdout


@pytest.mark.parametrize(
    "typed, offered",
    [("ren", "render"), ("fog --depth-s", "--depth-scale"), ("render --preset mi", "misty-dawn")],
)
def test_bash_completes(prefix, typed, offered):
    script = '. "$1"; COMP_WORDS=(airlight $2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _airlight'
    file = prefix / "share/bash-completion/completions/airlight"
    script += '; echo "${COMPREPLY[@]}"'
    assert tool("bash", "-c", script, "-", file, typed) == offered + "\n"


def test_the_editor_has_a_desktop_entry(prefix, tmp_path):
    if not (BUILD / "bin/airlight-editor").exists():
        pytest.skip("this build has no editor")
    assert tool("desktop-file-validate", prefix / "share/applications/airlight.desktop") == ""
    assert (prefix / "share/icons/hicolor/scalable/apps/airlight.svg").exists()
    scene = write_scene(tmp_path)
    homes = {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    # The window's title shows that the scene was opened.
    wait = '"$@" & timeout 300 xdotool search --sync --name scene.toml; '
    wait += "found=$?; kill $!; exit $found"
    assert apart("xvfb-run", "-a", "sh", "-c", wait, "-", prefix / "bin/airlight", scene,
                 cwd=tmp_path, **homes)


def test_the_schema_takes_real_scenes_and_no_misspelling(prefix):
    schema = json.loads((prefix / "share/airlight/scene.schema.json").read_text())
    for file in [*ROOT.glob("examples/*.toml"), ROOT / "tests/compatibility/format-1.toml"]:
        jsonschema.validate(tomllib.loads(file.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"sun": {"elevaton": 5}}, schema)
