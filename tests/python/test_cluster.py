"""Frames, sweeps and folders on Dask. Every scheduler and worker is our own, on loopback."""
import contextlib
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import distributed
import numpy as np
import psutil
import pytest

import airlight
from support import (
    COMMAND, SUNSET, files_in, photograph, png_bytes, reserved_port, run, write_scene
)


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Cluster:
    """`dask scheduler` and `dask worker`, as the manual starts them."""

    def __init__(self, folder, cleanup):
        self.folder, self.cleanup = folder, cleanup
        card = folder / "scheduler.json"
        self.start("scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().strip().endswith("}"))
        self.address = json.loads(card.read_text())["address"]
        self.client = cleanup.enter_context(distributed.Client(self.address, set_as_default=False))

    def start(self, *words):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *words, *loopback]
        process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)
        self.cleanup.callback(process.wait)
        self.cleanup.callback(process.kill)
        return process

    def add_worker(self, name):
        flags = ["--nthreads", "1", "--no-nanny", "--local-directory", self.folder, "--name", name]
        return self.start("worker", self.address, *flags)

    def tasks_of(self, name):
        workers = self.client.scheduler_info()["workers"]
        address = next(key for key, worker in workers.items() if worker["name"] == name)
        return self.client.processing()[address]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with contextlib.ExitStack() as cleanup:
        started = Cluster(tmp_path_factory.mktemp("cluster"), cleanup)
        started.add_worker("steady")
        yield started


@pytest.fixture
def folders(tmp_path):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    return tmp_path / "here", tmp_path / "there"


def test_every_frame_arrives_though_a_worker_is_killed(cluster, tmp_path, folders):
    here, there = folders
    doomed = cluster.add_worker("doomed")
    arguments = ["render", write_scene(tmp_path, SUNSET), "--frames", "1-16", "--gizmo", "--json"]
    run(*arguments, "-o", here / "f.png")
    cluster.client.wait_for_workers(2, timeout=300)
    arguments += ["-o", there / "f.png", "--scheduler", cluster.address]
    command = subprocess.Popen([COMMAND, *arguments], stdout=subprocess.PIPE)
    cluster.cleanup.callback(command.kill)

    wait_until(lambda: any(there.glob("*.png")))
    # While it is frozen, it cannot finish what it holds.
    doomed.send_signal(signal.SIGSTOP)
    wait_until(lambda: cluster.tasks_of("doomed"))
    assert len(files_in(there)) < 16
    doomed.kill()

    assert json.loads(command.communicate(timeout=600)[0])["rendered"] == 16
    assert files_in(there) == files_in(here)
    assert len(set(files_in(there).values())) == 16
    assert json.loads(run(*arguments).stdout)["kept"] == 16


def test_a_sweep_equals_single_renders(cluster, scene, scene_file, folders):
    here, there = folders
    axes = {"fog.0.visibility": [5, 50], "camera.position": [[4, 1, 6], [-6, 2, 3]]}
    flags = ["--sweep", "fog.0.visibility=5,50", "--sweep", "camera.position=[4,1,6],[-6,2,3]"]
    run("render", scene_file, *flags, "-o", here / "s.png")
    report = airlight.cluster.sweep(scene, axes, there / "s.png", scheduler=cluster.address)
    assert files_in(there) == files_in(here)

    pictures = json.loads(report.manifest.read_text())["pictures"]
    wanted = [dict(zip(axes, values)) for values in itertools.product(*axes.values())]
    assert [picture["values"] for picture in pictures] == wanted
    assert [there / picture["file"] for picture in pictures] == report.files
    airlight.save_picture(airlight.render(scene.with_values(wanted[2])), here / "alone.png")
    assert (here / "alone.png").read_bytes() == report.files[2].read_bytes()


def test_a_worker_sees_a_file_that_changed_between_runs(cluster, scene, tmp_path):
    def frame():
        output = tmp_path / "f.exr"
        done = airlight.cluster.render_frames(scene, [1], output, scheduler=cluster.address)
        return done.files[0]

    frame()
    (tmp_path / "model.obj").write_text("v 0 0 0\nv 5 0 0\nv 0 1 0\nf 1 2 3\n")
    assert airlight.compare(frame(), airlight.render(scene, hdr=True)).mean_error == 0


def test_a_workers_error_comes_back(cluster, scene, tmp_path):
    with pytest.raises(airlight.AirlightError, match="on a worker: .*device"):
        airlight.cluster.render_frames(
            scene, "1-2", tmp_path / "f.png", device=99, scheduler=cluster.address
        )


def test_a_folder_of_photographs_equals_the_local_run(cluster, tmp_path, folders):
    here, there = folders
    images, depths = tmp_path / "images", tmp_path / "depth"
    for seed, name in enumerate(["a/one", "a/two", "b/three", "b/bad"]):
        image, depth = photograph(seed)
        for root in (images, depths):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
        (images / f"{name}.png").write_bytes(png_bytes(image)[: 50 if "bad" in name else None])
        np.save(depths / f"{name}.npy", depth)

    def pictures_in(folder):
        return {name: data for name, data in files_in(folder).items() if name.endswith(".png")}

    arguments = ["fog", images, "--depth", depths, "--visibility", "40,80", "--fov", 40]
    arguments += ["--depth-format", "metres"]
    run(*arguments, "-o", here, status=1)
    report = airlight.cluster.fog_folder(
        images, depths, there, [40, 80], fov=40, depth_format="metres", scheduler=cluster.address
    )
    assert (report.made, [os.path.basename(e.file) for e in report.failures]) == (6, ["bad.png"])
    assert report.manifest.exists() and len(pictures_in(here)) == 6
    assert pictures_in(there) == pictures_in(here)
    shutil.rmtree(there)
    done = run(*arguments, "-o", there, "--scheduler", cluster.address, status=1)
    assert "bad.png" in done.stderr and pictures_in(there) == pictures_in(here)


def test_a_video_from_a_cluster_equals_the_local_one(cluster, tmp_path, folders):
    here, there = folders
    arguments = ["render", write_scene(tmp_path, SUNSET), "--frames", "1-24x8"]
    arguments += ["--set", "exposure.ev100=13"]
    run(*arguments, "-o", here / "v.gif")
    run(*arguments, "-o", there / "v.gif", "--scheduler", cluster.address)
    assert files_in(there) == files_in(here) != {}


def test_a_local_cluster_stays_on_loopback_and_ends_with_ctrl_c(scene_file, folders):
    arguments = ["render", scene_file, "--quality", "reference", "--samples", "2", "--quiet"]
    arguments += ["--frames", "1-9999", "-o", folders[0] / "f.png", "--workers", "2"]
    options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with psutil.Popen([COMMAND, *arguments], **options) as command:
        try:
            wait_until(lambda: any(folders[0].glob("*.png")) or command.poll() is not None)
            children = command.children(recursive=True)
            sockets = [one for process in [command, *children] for one in process.connections()]
        finally:
            os.killpg(command.pid, signal.SIGINT)
        said = command.communicate(timeout=300)[1]
    assert {one.laddr.ip for one in sockets} == {"127.0.0.1"}
    assert command.returncode == 1 and len(children) >= 2
    assert re.fullmatch("error: .* the same command resumes it\n", said)


def test_what_is_missing_is_named(scene_file, tmp_path, monkeypatch):
    arguments = ["render", scene_file, "--frames", "1", "-o", tmp_path / "f.png", "--dask"]
    shutil.copy(COMMAND, tmp_path / "airlight")
    alone = subprocess.run([tmp_path / "airlight", *arguments], capture_output=True, text=True)
    assert alone.returncode == 1 and "Python package" in alone.stderr

    scene = airlight.Scene.load(scene_file)
    monkeypatch.setattr(airlight._farm, "_CONNECT_SECONDS", 0.5)
    with reserved_port() as silent, pytest.raises(airlight.ClusterError, match="no scheduler"):
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        airlight.cluster.render_frames(scene, "1", tmp_path / "f.png", scheduler=address)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(airlight.ClusterError, match="python3-distributed"):
        airlight.cluster.render_frames(scene, "1", tmp_path / "f.png")


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("--dask", "not one picture"),
        ("--frames 1 --scheduler tcp://127.0.0.1:port", "not an address"),
        ("--sweep sun.elevation", "KEY=V1,V2"),
        ("--sweep sun.elevaton=1,2", "elevation"),
        ("--sweep fog.0.visibility=5,-5", "too small"),
        ("--sweep sun.azimuth=1 --sweep sun.azimuth=2", "twice"),
        ("--sweep preset=night,nigth", "nigth"),
        ("--sweep sun.azimuth=1 --frames 1", "render.frame"),
    ],
)
def test_bad_flags_stop_before_any_picture(scene_file, folders, flags, cause):
    done = run("render", scene_file, "-o", folders[0] / "s.png", *flags.split(), status=2)
    assert cause in done.stderr and files_in(folders[0]) == {}
