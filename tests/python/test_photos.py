"""Fog on arrays, and the transform for data loaders."""
import multiprocessing
import pickle

import numpy as np
import pytest

import airlight
from support import photograph

GIVEN = {"airlight": 0.8, "camera": airlight.Intrinsics(fx=50)}


def transmittance_of(depth, visibility):
    y, x = np.indices(depth.shape)
    along_ray = depth * np.sqrt(1 + ((x - 31.5) / 50) ** 2 + ((y - 17.5) / 50) ** 2)
    return np.exp(-2.996 / visibility * along_ray)[..., None]


def encoded(light):
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def decoded(code):
    return np.where(code <= 0.04045, code / 12.92, ((code + 0.055) / 1.055) ** 2.4)


def test_both_blends_follow_the_formula():
    image, depth = photograph()
    kept = transmittance_of(depth, 80)
    linear = 255 * encoded(decoded(image / 255) * kept + 0.8 * (1 - kept))
    assert np.abs(airlight.fog(image, depth, 80, **GIVEN) - linear).max() <= 1
    mixed = image * kept + 255 * encoded(0.8) * (1 - kept)
    assert np.abs(airlight.fog(image, depth, 80, blend="encoded", **GIVEN) - mixed).max() <= 1


@pytest.mark.parametrize("dtype", ["u1", "u2", ">u2", "f2", "f4", "f8"])
def test_shape_and_dtype_are_kept(dtype):
    image, depth = photograph()
    for shaped in (image, image[..., 0], image[:, ::-1]):
        foggy = airlight.fog(shaped.astype(dtype), depth.astype("f8"), 80, transfer="srgb", **GIVEN)
        assert (foggy.shape, foggy.dtype) == (shaped.shape, np.dtype(dtype))


@pytest.mark.parametrize("options", [{"fov": 40}, GIVEN, {"blend": "encoded", **GIVEN}])
def test_floats_from_0_to_1_are_fogged_as_their_8_bit_twin(options):
    image, depth = photograph()
    twin = airlight.fog(image, depth, 60, **options)
    assert np.abs(255 * airlight.fog(image / 255, depth, 60, **options) - twin).max() <= 0.6


def test_other_floats_are_linear_but_a_transform_takes_all_as_srgb():
    _, depth = photograph()
    kept = transmittance_of(depth, 80)
    grey = np.full((36, 64, 3), 0.31)
    foggy = airlight.fog(grey, depth, 80, **GIVEN)
    np.testing.assert_allclose(foggy[..., :1], 0.31 * kept + 0.8 * (1 - kept), rtol=2e-3)
    transform = airlight.FogTransform(80, **GIVEN)
    coded = airlight.fog(grey, depth, 80, transfer="srgb", **GIVEN)
    np.testing.assert_array_equal(transform(grey, depth), coded)
    with pytest.raises(airlight.InputError, match="linear"):
        transform(500 * grey, depth)


def test_layers_give_filled_depth_and_take_integer_codes():
    image, depth = photograph()
    codes = np.round(depth * 256).astype(np.int32)
    codes[20, 30] = 0
    sky = np.zeros(depth.shape, bool)
    sky[:2] = True
    layers = airlight.fog_layers(image, codes, 80, depth_format="kitti", sky_mask=sky, **GIVEN)
    assert np.isinf(layers.depth[0]).all()
    assert layers.depth[20, 30] == pytest.approx(depth[20, 30], rel=0.1)
    expected = transmittance_of(depth, 80)[30:, :, 0]
    np.testing.assert_allclose(layers.transmittance[30:, :, 1], expected, atol=2e-3)
    assert layers.airlight == pytest.approx((0.8, 0.8, 0.8))


def test_packed_depth_along_the_ray_with_no_sky():
    image, _ = photograph()
    code = round(40 / 1000 * 0xFFFFFF)
    packed = np.full((36, 64, 4), [code % 256, code // 256 % 256, code // 65536, 255], np.uint8)
    packed[:5] = 255
    given = {"depth_format": "carla", "depth_along": "ray", **GIVEN}
    shares = airlight.fog_layers(image, packed, 40, **given).transmittance
    assert shares[0].max() == 0
    np.testing.assert_allclose(shares[12:], 0.05, atol=1e-3)
    assert airlight.fog_layers(image, packed, 40, no_sky=True, **given).depth.max() < 41


def test_a_camera_file_and_the_airlight_are_checked(tmp_path):
    image, depth = photograph()
    (tmp_path / "camera.json").write_text('{"fx": 50, "ppx": 30, "ppy": 17, "skew": 1}')
    with pytest.warns(airlight.AirlightWarning, match="skew"):
        layers = airlight.fog_layers(image, depth, 80, camera=tmp_path / "camera.json")
    assert len(set(layers.airlight)) == 1
    tinted = airlight.fog_layers(image, depth, 80, fov=9, airlight="dark-channel")
    assert len(set(tinted.airlight)) > 1
    with pytest.raises(airlight.InputError, match="#c8c8c8"):
        airlight.fog(image, depth, 80, fov=9, airlight=(200, 200, 200))


def test_a_scenes_fog_is_laid_over_the_photograph():
    image, depth = photograph()
    camera = airlight.Camera(position=(0, 2, 0), look_at=(0, 2, -1))
    scene = airlight.Scene(camera=camera, fog=[airlight.Fog(kind="half-space", height=2)])
    layers = airlight.fog_layers(image, depth, 40, scene=scene, fov=40)
    assert layers.transmittance[-2].max() < 0.3 < 0.9 < layers.transmittance[2].min()


def test_bad_input_is_named():
    image, depth = photograph()
    with pytest.raises(airlight.InputError, match=r"image: .*\(3, 36, 64\)"):
        airlight.fog(image.transpose(2, 0, 1), depth, 80, **GIVEN)
    with pytest.raises(airlight.InputError, match="int64"):
        airlight.fog(image.astype(int), depth, 80, **GIVEN)
    with pytest.raises(airlight.InputError, match="Give depth_format"):
        airlight.fog(image, depth.astype(np.uint16), 80, **GIVEN)
    with pytest.raises(airlight.InputError, match="visibility"):
        airlight.fog(image, depth, -5, **GIVEN)
    with pytest.raises(TypeError, match="blned"):
        airlight.fog(image, depth, 80, blned="linear")
    with pytest.raises(airlight.InputError, match="visibility"):
        airlight.FogTransform((80, 20))


def test_a_seed_fixes_the_draws_and_a_key_names_one():
    image, depth = photograph()
    transform = airlight.FogTransform((20, 200), seed=7, **GIVEN)
    expected = airlight.fog(image, depth, transform.draw(key=(1, 5)), **GIVEN)
    np.testing.assert_array_equal(transform(image, depth, key=(1, np.int64(5))), expected)
    twin = pickle.loads(pickle.dumps(transform))
    draws = [transform.draw() for _ in range(400)]
    assert draws == [twin.draw() for _ in range(400)]
    assert 20 <= min(draws) < 22 and 180 < max(draws) <= 200
    assert np.median(draws) == pytest.approx(np.sqrt(20 * 200), rel=0.2)
    assert airlight.FogTransform(80).draw() == 80


def load(transform, key):
    return transform(*photograph(), key=key).tobytes(), transform.draw()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_draw_apart_but_agree_on_keys(method):
    transform = airlight.FogTransform((20, 200), seed=7, **GIVEN)
    here = [load(transform, key)[0] for key in range(6)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        jobs = [(transform, key) for key in range(6)]
        pictures, draws = zip(*pool.starmap_async(load, jobs, chunksize=1).get(600))
    assert list(pictures) == here
    assert len(set(draws)) == len(set(pictures)) == 6


def test_a_transform_with_a_scene_works_after_a_fork():
    scene = airlight.Scene(fog=[airlight.Fog()])
    transform = airlight.FogTransform(60, scene=scene, fov=40)
    expected = transform(*photograph())

    def load_again():
        np.testing.assert_array_equal(transform(*photograph()), expected)

    child = multiprocessing.get_context("fork").Process(target=load_again, daemon=True)
    child.start()
    child.join(600)
    assert child.exitcode == 0
