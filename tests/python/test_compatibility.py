"""Scenes of every released format open whole, and one of a later format is left alone."""
import json
import shutil
import tomllib
import warnings

import numpy as np
import pytest

import airlight
from support import ROOT, run

FORMAT_1 = ROOT / "tests/compatibility/format-1.toml"
SAVED = FORMAT_1.parent / "saved"
RENDERED = json.loads((SAVED / "rendered.json").read_text())


def leaves(table, path=()):
    """Each value, under the names and indices that lead to it."""
    for name, value in table.items() if isinstance(table, dict) else enumerate(table):
        if isinstance(value, dict) or isinstance(value, list) and isinstance(value[0], dict):
            yield from leaves(value, (*path, name))
        else:
            yield (*path, name), value


def keys_in(schema, path=()):
    for name, entry in schema["properties"].items():
        inner = entry.get("items", entry) if entry.get("type") == "array" else entry
        yield from keys_in(inner, (*path, name)) if "properties" in inner else [(*path, name)]


def load(file):
    with warnings.catch_warnings():
        # Some keys have no effect beside others.
        warnings.simplefilter("ignore", airlight.AirlightWarning)
        return airlight.Scene.load(file)


def test_format_1_has_every_key():
    """A key that a later release adds goes into a file of its own."""
    found = set()
    for file in FORMAT_1.parent.glob("*.toml"):
        for path, _ in leaves(tomllib.loads(file.read_text())):
            found.add(tuple(name for name in path if isinstance(name, str)))
    assert set(keys_in(json.loads(run("keys", "--json").stdout))) - found == set()


@pytest.mark.parametrize("name", [FORMAT_1.name, "format-2.toml"])
def test_each_format_opens_whole_and_survives_a_save(tmp_path, name):
    file = shutil.copytree(FORMAT_1.parent, tmp_path / "copy") / name
    scene = load(file)
    for path, written in leaves(tomllib.loads(file.read_text())):
        if path[0] == "format":
            continue
        if path[0] == "key" and len(path) > 3:
            read = scene.key[path[1]].values[".".join(map(str, path[2:]))]
        elif path[0] in ("shot", "look") and path[2] != "name":
            read = getattr(scene, path[0])[path[1]].values[".".join(path[2:])]
        else:
            read = scene
            for part in path:
                read = read[part] if isinstance(part, int) else getattr(read, part)
        if isinstance(written, str) and written.startswith("files/"):
            assert str(read) == str(file.parent / written)
        else:
            assert read == (tuple(written) if isinstance(written, list) else written), path
    scene.save(file.with_stem("saved"))
    assert load(file.with_stem("saved")) == scene


def test_the_first_releases_own_save_of_every_key_opens_whole(tmp_path):
    for file in (FORMAT_1, SAVED / "every-key.toml"):
        load(file).save(tmp_path / file.name)
    assert load(tmp_path / "every-key.toml") == load(tmp_path / FORMAT_1.name)


@pytest.mark.parametrize("picture", RENDERED)
def test_a_saved_scene_renders_as_it_did(picture):
    """The file has the mean of 16 seeds in each of 4x2 blocks, and the deviation of one seed."""
    name, frame = picture.split(".")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", airlight.AirlightWarning)
        image = airlight.render(load(SAVED / f"{name}.toml"), hdr=True, frame=int(frame))
    blocks = image.reshape(2, 9, 4, 8, 3).mean((1, 3)).ravel()
    mean, deviation = (np.array(RENDERED[picture][key]) for key in ("mean", "deviation"))
    # Student's t, with 15 degrees of freedom, passes 6 once in 40,000 times.
    np.testing.assert_array_less(abs(blocks - mean), 6 * deviation + 1e-4 * mean)


def test_a_newer_format_is_refused_by_name_and_never_rewritten(tmp_path):
    text = "format = 3\n[aurora]\nheight = 1e5\n"
    (tmp_path / "new.toml").write_text(text)
    said = run("check", tmp_path / "new.toml", status=2).stderr
    assert "new.toml" in said and "format 3 needs a newer Airlight" in said
    with pytest.raises(airlight.UnsupportedError, match="format 3"):
        airlight.Scene().save(tmp_path / "new.toml")
    assert (tmp_path / "new.toml").read_text() == text
