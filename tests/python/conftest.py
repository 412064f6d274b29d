import pytest

import airlight
from support import write_scene


@pytest.fixture
def scene_file(tmp_path):
    return write_scene(tmp_path)


@pytest.fixture
def scene(scene_file):
    return airlight.Scene.load(scene_file)
