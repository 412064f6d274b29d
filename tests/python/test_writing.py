"""No command loses a file: not an input, not an earlier result, and not another job's."""
import itertools
import os
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from inputs import write_photographs
from support import COMMAND, TETRAHEDRON, files_in, png_bytes, run

FAULTY = {**os.environ, "LD_PRELOAD": os.environ.get("AIRLIGHT_FAULTY_SYSTEM", "")}

# It is path traced, so that no run waits for a device.
SCENE = """\
render = {size = [16, 9], quality = "reference", samples = 2}
exposure.ev100 = 14
sky.model = "none"
place = {latitude = 60, longitude = 11, zone = "+01:00"}
shape = [{}]
"""
OTHER = "--set shape.0.size=1,2,1 --set exposure.ev100=13"
VOLUME = "--set fog.0.kind=volume --set fog.0.size=8,0.1,0.1 --engine godot"
FOG = "fog --depth-format kitti --fov 40 --visibility 50 --layers"

# The words of both runs, then those of the earlier one and of the later one.
JOBS = {
    "picture": ("render s.toml -o out/a.png", "", OTHER),
    "pictures": ("render s.toml -o out/a.png -o out/a.exr", "", OTHER),
    "frames": ("render s.toml -o out/a.png", "--frames 1-2", f"--frames 1 {OTHER}"),
    "video": ("render s.toml -o out/a.gif --frames 1", "", OTHER),
    "sweep": ("render s.toml -o out/a.png --sweep", "exposure.ev100=9,10", "exposure.ev100=15"),
    "study": ("study s.toml --sun-hours -o out/a.png -o out/a.csv --dates 2026-03-21", "", OTHER),
    "export": ("export s.toml -o out", VOLUME, f"--engine unity {OTHER}"),
    "compare": ("compare -o out/a.png a.exr", "a.exr", "b.exr"),
    "bench": ("bench s.toml --frames 1 --quality draft -o out/a.png", "", OTHER),
    "photograph": (f"{FOG} street.png --depth lidar.png -o out/a.png", "--visibility 20", ""),
    "photographs": (f"{FOG} images --depth depth -o out", "--fov 90", ""),
}


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    (tmp_path / "s.toml").write_text(SCENE)
    (tmp_path / "out").mkdir()
    return tmp_path


def results_in(folder: Path) -> dict[str, bytes]:
    """Without the manifest of photographs, which is a log of the run."""
    return {name: data for name, data in files_in(folder).items() if "manifest" not in name}


def litter_in(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("*") if file.is_symlink() or ".airlight-" in file.name]


@pytest.mark.parametrize("job", JOBS)
def test_a_fault_at_any_step_leaves_the_old_result_or_the_new(folder: Path, job: str) -> None:
    common, earlier, later = (words.split() for words in JOBS[job])
    out, kept = folder / "out", folder / "kept"
    write_photographs(folder)
    for name, source in (("images", "street.png"), ("depth", "lidar.png")):
        (folder / name).mkdir()
        shutil.copy(folder / source, folder / name / "a.png")
    run("render", "s.toml", "-o", "a.exr", cwd=folder)
    run("render", "s.toml", "-o", "b.exr", *OTHER.split(), cwd=folder)
    run(*common, *earlier, cwd=folder)
    shutil.copytree(out, kept)
    run(*common, *later, cwd=folder)
    old, new = results_in(kept), results_in(out)
    assert old != new and not litter_in(out)
    # Each frame is a result of its own.
    between = [{**old, "a.0001.png": new["a.0001.png"]}] if job == "frames" else []
    allowed = [old, new, *between]

    for fault in ("kill", "interrupt", "full"):
        for step in itertools.count(1):
            shutil.rmtree(out)
            shutil.copytree(kept, out)
            env = {**FAULTY, "AIRLIGHT_FAULT": f"{fault} {step}"}
            words = [COMMAND, *common, *later]
            done = subprocess.run(words, cwd=folder, env=env, capture_output=True, text=True)
            assert results_in(out) in (allowed if done.returncode else [new]), (fault, step)
            if "fault struck" not in done.stderr:
                assert step > 1 and done.returncode == 0, done.stderr
                break
            if fault == "kill":
                assert done.returncode == -signal.SIGKILL
            elif done.returncode != 0:
                cause = "No space left" if fault == "full" else "error: "
                assert done.returncode == 1 and cause in done.stderr, (fault, step, done.stderr)
                assert not litter_in(out), (fault, step)
            if fault == "kill" and step % 3 == 1:
                run(*common, *later, cwd=folder)
                assert results_in(out) == new and not litter_in(out), step


@pytest.mark.parametrize(
    "words",
    [
        "render in.toml -o wall.png",
        "render in.toml -o unshown.png",
        "render m.gltf -o unshown.png --quality reference",
        "render in.toml -o sky.exr",
        "render in.toml -o sky.exr --preset night",
        "render in.toml -o hidden.png",
        "render in.toml -o new.png -o smoke.0002.png",
        "render in.toml -o smoke.png --frames 2",
        "render in.toml -o smoke.png --sweep exposure.ev100=1,2",
        "render in.toml -o scene-link.png",
        "render in.toml -o mtl-link.gif --frames 1",
        "render s.toml -o wall.png --set shape.0.material.texture=wall.png",
        "study in.toml -o wall.png",
        "bench in.toml -o wall.png",
        "compare in.toml --quality draft -o wall.png",
        "compare sky.exr sky.exr -o sky-link.png",
        "export in.toml -o .",
    ],
)
def test_no_command_writes_over_an_input(folder: Path, words: str) -> None:
    run("render", "s.toml", "-o", "sky.exr", "--size", "16x8", cwd=folder)
    for name in ("wall", "unshown", "hidden", "smoke.0001", "smoke.0002"):
        (folder / f"{name}.png").write_bytes(png_bytes(np.full((4, 4, 3), 99, np.uint8)))
    (folder / "m.mtl").write_text("newmtl a\nmap_Kd wall.png\ndisp unshown.png\n")
    (folder / "m.obj").write_text("mtllib m.mtl\nusemtl a\n" + TETRAHEDRON)
    gltf = '{"asset": {"version": "2.0"}, "images": [{"uri": "unshown.png"}]}'
    (folder / "m.gltf").write_text(gltf)
    (folder / "in.toml").write_text(
        SCENE.replace('sky.model = "none"', 'sky = {model = "hdri", file = "sky.exr"}').replace(
            "[{}]", '[{hidden = true, material.texture = "hidden.png"}]'
        )
        + 'model = [{file = "m.obj"}]\n'
        + 'fog = [{kind = "volume", file = "smoke.####.png", sheet = [2, 2]}]\n'
    )
    (folder / "scene-link.png").symlink_to("in.toml")
    (folder / "sky-link.png").symlink_to("sky.exr")
    (folder / "mtl-link.gif").hardlink_to(folder / "m.mtl")
    before = files_in(folder)
    no_device = {**os.environ, "VK_DRIVER_FILES": "none", "VK_ICD_FILENAMES": "none"}
    assert "is an input" in run(*words.split(), status=2, cwd=folder, env=no_device).stderr
    assert files_in(folder) == before and len(litter_in(folder)) == 2


def test_one_render_fills_every_output(folder: Path) -> None:
    run("render", "s.toml", "--layers", "-o", "out/Flat #3.png", "-o", "out/a.exr", cwd=folder)
    both = files_in(folder / "out")
    run("render", "s.toml", "-o", "alone.png", cwd=folder)
    run("render", "s.toml", "--layers", "-o", "alone.exr", cwd=folder)
    alone = files_in(folder)
    assert both == {"Flat #3.png": alone["alone.png"], "a.exr": alone["alone.exr"]}


def test_a_running_reference_keeps_others_out_and_stops_beside_a_finished_picture(
    folder: Path,
) -> None:
    run("render", "s.toml", "-o", "out/a.png", cwd=folder)
    (folder / "out/a.partial.png").write_text("from an earlier stop")
    before = files_in(folder / "out")
    words = [COMMAND, *"render s.toml -o out/a.png --samples 65536 --size 200x100".split()]
    with subprocess.Popen(words, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr and "Rendering" in process.stderr.readline()
            second = run("render", "s.toml", "-o", "out/a.png", status=2, cwd=folder)
        finally:
            process.send_signal(signal.SIGINT)
        assert "another job" in second.stderr
        assert "out/a.partial-2.png" in process.stderr.read()
    after = files_in(folder / "out")
    assert process.returncode == 1 and after.pop("a.partial-2.png") and after == before
