"""The fog transform inside albumentations and PyTorch, which scripts/setup-optional installs."""
import pickle
import random

import albumentations as A
import numpy as np
import pytest
import torch

import airlight
from airlight.albumentations import Fog
from support import photograph

DEPTH = {"additional_targets": {"depth": "mask"}}


def pipeline(kind=A.Compose):
    return kind([A.HorizontalFlip(p=1), Fog((20, 200), p=1, fov=40)], **DEPTH)


def seeded(compose, seed):
    """Since version 2, a pipeline has a generator of its own."""
    getattr(compose, "set_random_seed", random.seed)(seed)
    return compose


def test_albumentations_flips_depth_with_the_picture_and_records_the_visibility():
    image, depth = photograph()
    done = pipeline(A.ReplayCompose)(image=image, depth=depth)
    visibility = done["replay"]["transforms"][-1]["params"]["visibility"]
    assert 20 <= visibility <= 200
    expected = airlight.fog(image[:, ::-1], depth[:, ::-1], visibility, fov=40)
    np.testing.assert_array_equal(done["image"], expected)
    np.testing.assert_array_equal(done["depth"], depth[:, ::-1])


def test_a_pipeline_follows_its_seed_and_survives_pickling_saving_and_replay():
    image, depth = photograph()

    def pictures(compose):
        seeded(compose, 3)
        return [compose(image=image, depth=depth)["image"].tobytes() for _ in range(3)]

    expected = pictures(pipeline())
    assert len(set(expected)) == 3
    assert pictures(pickle.loads(pickle.dumps(pipeline()))) == expected
    assert pictures(A.from_dict(A.to_dict(pipeline()))) == expected
    first = A.ReplayCompose([Fog((20, 200), p=1, fov=40)])(image=image, depth=depth)
    again = A.ReplayCompose.replay(first["replay"], image=image, depth=depth)
    np.testing.assert_array_equal(again["image"], first["image"])
    with pytest.raises(airlight.InputError, match="depth="):
        pipeline()(image=image)


def test_a_camera_is_saved_with_the_pipeline_and_a_seed_of_its_own_is_refused(tmp_path):
    image, depth = photograph()
    first = A.Compose([Fog(60, p=1, camera=airlight.Intrinsics(fx=40, cx=5))])
    A.save(first, str(tmp_path / "pipeline.json"))
    again = A.load(str(tmp_path / "pipeline.json"))
    pictures = [each(image=image, depth=depth)["image"] for each in (first, again)]
    np.testing.assert_array_equal(*pictures)
    with pytest.raises(airlight.InputError, match="pipeline's seed"):
        Fog(60, seed=3)


def test_fog_after_to_float_is_the_same_as_before_it():
    image, depth = photograph()
    fog = Fog(60, p=1, fov=40)
    before = A.Compose([fog, A.ToFloat()], **DEPTH)(image=image, depth=depth)["image"]
    after = A.Compose([A.ToFloat(), fog], **DEPTH)(image=image, depth=depth)["image"]
    assert np.abs(before - after).max() <= 1 / 255


class Photographs(torch.utils.data.Dataset):
    def __init__(self):
        self.fog = airlight.FogTransform((20, 200), seed=1, fov=40)
        self.pipeline = seeded(pipeline(), 1)

    def __len__(self):
        return 4

    def __getitem__(self, index):
        image, depth = photograph()
        return {
            "keyed": self.fog(image, depth, key=index),
            "drawn": self.fog(torch.from_numpy(image) / 255, torch.from_numpy(depth)),
            "composed": self.pipeline(image=image, depth=depth)["image"],
        }


def epochs(count, **options):
    torch.manual_seed(5)
    loader = torch.utils.data.DataLoader(Photographs(), batch_size=None, **options)
    items = [item for _ in range(count) for item in loader]
    return {name: [item[name].numpy().tobytes() for item in items] for name in items[0]}


def test_a_data_loaders_workers_never_repeat_each_other_and_a_run_can_be_repeated():
    forked = epochs(2, num_workers=2)
    assert forked["keyed"] == epochs(2)["keyed"]
    assert len(set(forked["drawn"])) == len(set(forked["composed"])) == 8
    assert epochs(2, num_workers=2) == forked
    spawned = epochs(1, num_workers=2, multiprocessing_context="spawn")
    assert spawned == {name: pictures[:4] for name, pictures in forked.items()}
