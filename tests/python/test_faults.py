"""A failing machine leaves earlier files whole, and is named."""
import os
import select
import signal
import subprocess

import pytest

from inputs import write_models_that_name, write_photographs
from support import COMMAND, files_in, in_own_mounts, reserved_port, run

FAULTY = {**os.environ, "LD_PRELOAD": os.environ.get("AIRLIGHT_FAULTY_SYSTEM", "")}
STUDY = ["study", "scene.toml", "--set", "place.city=Oslo", "--size", "200x200"]
FOG = ["fog", "street.png", "--depth", "lidar.png", "--depth-format", "kitti", "--fov", "40"]
WRITERS = {
    "picture": ["render", "scene.toml", "-o", "out/old.png"],
    "layers": ["render", "scene.toml", "--layers", "-o", "out/old.exr"],
    "frames": ["render", "scene.toml", "--frames", "1-2", "-o", "out/new.png"],
    "video": ["render", "scene.toml", "--frames", "1-2", "-o", "out/old.mp4"],
    "study": [*STUDY, "-o", "out/old.png"],
    "export": ["export", "scene.toml", "--sky-width", "64", "-o", "out"],
    "photograph": [*FOG, "--visibility", "50", "-o", "out/old.png"],
}


@pytest.fixture
def folder(scene_file):
    work = scene_file.parent
    write_photographs(work)
    (work / "out").mkdir()
    for name in ("old.png", "old.exr", "old.mp4", "sky.exr"):
        (work / "out" / name).write_text("earlier work")
    before = files_in(work / "out")
    yield work
    assert files_in(work / "out") == before


@pytest.mark.parametrize("job", WRITERS)
def test_a_full_disk(folder, job):
    fill = """mkdir disk && mount -t tmpfs -o size=64k none disk && cp out/* disk
        mount --bind out kept && mount --bind disk out && { cat /dev/zero >out/.rest; } 2>/dev/null
        "$@"; status=$?; cp out/* kept; exit $status"""
    (folder / "kept").mkdir()
    done = in_own_mounts(fill, COMMAND, *WRITERS[job], cwd=folder)
    assert done.returncode == 1 and "No space left on device" in done.stderr, done.stderr


@pytest.mark.parametrize("job", WRITERS)
def test_an_unwritable_folder_is_found_before_the_device_is_opened(folder, job):
    lock = 'mount --bind -o ro out out && VK_DRIVER_FILES=none VK_ICD_FILENAMES=none "$@"'
    done = in_own_mounts(lock, COMMAND, *WRITERS[job], cwd=folder)
    assert done.returncode == 1 and "Read-only file system" in done.stderr, done.stderr


@pytest.mark.parametrize("job", ["picture", "frames", "video", "export"])
@pytest.mark.parametrize(
    "fault, cause", [("lost-device", "the device was lost"), ("no-memory", "is out of memory")]
)
def test_a_failing_device(folder, job, fault, cause):
    (folder / f"fault.{fault}").touch()
    assert cause in run(*WRITERS[job], status=1, cwd=folder, env=FAULTY).stderr


def test_ctrl_c(folder):
    words = [COMMAND, *WRITERS["picture"], "--quality", "final", "--samples", "65536"]
    with subprocess.Popen(words, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        assert "Rendering" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "was cancelled" in process.stderr.read()
    assert process.returncode == 1


def test_a_model_reads_no_pipe_or_device(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    for target in ("pipe.png", "/dev/zero"):
        for name in write_models_that_name(tmp_path, target):
            done = run("check", name, status=2 if "buffer" in name else 0, cwd=tmp_path)
            assert os.path.basename(target) in done.stderr
    os.mkfifo(tmp_path / "pipe.obj")
    assert "not a regular file" in run("check", "pipe.obj", status=2, cwd=tmp_path).stderr


def test_a_model_opens_no_url(tmp_path):
    listener = reserved_port()
    listener.listen()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/wall.png"
    for name in write_models_that_name(tmp_path, url):
        done = run("check", name, status=2 if "buffer" in name else 0, cwd=tmp_path)
        assert "wall.png" in done.stderr
    assert select.select([listener], [], [], 0)[0] == []


def test_a_name_stays_text_in_ffmpegs_arguments(scene_file):
    name = "-y concat:$(touch x)|'%d'.mp4"
    run("render", "scene.toml", "--frames", "1-2", f"--output={name}", cwd=scene_file.parent)
    assert set(files_in(scene_file.parent)) == {"scene.toml", "model.obj", name}
