"""Rendered pictures: their layers, their files and their error."""
from __future__ import annotations

import dataclasses
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._sources import made_from, sources_of
from ._table import File
from .errors import InputError

Floats = NDArray[np.float32]


@dataclasses.dataclass(frozen=True, eq=False)
class Layers:
    """All that a render knows. In every pixel, radiance = surface * transmittance + inscatter.

    display: height x width x 3, exposed and tone-mapped sRGB.
    radiance, inscatter, surface: height x width x 3, in cd/m2.
    transmittance, albedo: height x width x 3, from 0 to 1.
    normal: height x width x 3, in the world.
    coverage: height x width, the share that geometry covers.
    depth: height x width, metres along the view axis; infinite for sky.
    noise: of the reference only; height x width, a draw of its own error in luminance.
    ev100: the exposure of `display`.
    raw: of a denoised reference only; height x width x 3, its radiance as it was traced.
    lights: by name, height x width x 3 for each group of lights and for "rest"; they sum to
    id: height x width, an index into `id_names` of what each pixel's centre shows; 0 is the sky.
    motion: height x width x 2, pixels rightward and downward to that point in the next frame.
    intrinsics, extrinsics: OpenCV's 3 x 3 camera matrix, and its 4 x 4 camera from world. They are
        None unless the camera has a perspective.
        radiance.
    """

    display: NDArray[np.uint8]
    radiance: Floats
    coverage: Floats
    depth: Floats
    transmittance: Floats
    inscatter: Floats
    surface: Floats
    normal: Floats
    albedo: Floats
    noise: Floats | None
    ev100: float
    raw: Floats | None = None
    lights: Mapping[str, Floats] = dataclasses.field(default_factory=dict)
    id: NDArray[np.int32] | None = None
    id_names: tuple[str, ...] = ()
    motion: Floats | None = None
    intrinsics: NDArray[np.float64] | None = None
    extrinsics: NDArray[np.float64] | None = None


@dataclasses.dataclass(frozen=True, eq=False)
class Comparison:
    """Errors in luminance, as shares: 0.06 is 6%. Blocks are the means over a grid of 16 by 9.

    A positive `bias` is too bright. The noises are what the truth's own noise would score, if it
    has that layer. In `heat_map`, red is too bright and blue too dark.
    `fine_block_error` and `fine_block_p95` are the mean and 95th percentile on a grid of 32 by 18.
    """

    block_error: float
    worst_block: float
    bias: float
    mean_error: float
    block_noise: float | None
    pixel_noise: float | None
    heat_map: NDArray[np.uint8]
    fine_block_error: float
    fine_block_p95: float


def rgb_of(rgba: NDArray[Any]) -> NDArray[Any]:
    return np.ascontiguousarray(rgba[..., :3])


def layers_from(native: Mapping[str, Any]) -> Layers:
    noise = native["noise"]
    triples = ("transmittance", "inscatter", "surface", "normal", "albedo")
    layers = Layers(
        display=rgb_of(native["display"]),
        radiance=rgb_of(native["radiance"]),
        coverage=native["radiance"][..., 3].copy(),
        depth=native["depth"][..., 0],
        noise=None if noise is None else noise[..., 0],
        ev100=native["ev100"],
        raw=native["raw"],
        lights=native["lights"],
        id=native["id"][..., 0].astype(np.int32),
        id_names=tuple(native["id_names"]),
        motion=native["motion"],
        **{name: np.array(matrix) for name, matrix in native["camera"].items()},
        **{name: native[name] for name in triples},
    )
    return made_from(native["inputs"], layers)


def picture_from(native: Mapping[str, Any], layer: str) -> NDArray[Any]:
    return made_from(native["inputs"], rgb_of(native[layer]))


def _rgba_of(picture: NDArray[Any], opaque: int) -> NDArray[Any]:
    if picture.ndim == 2:
        picture = np.dstack([picture] * 3)
    if picture.ndim != 3 or picture.shape[2] not in (3, 4):
        raise InputError(f"expected height x width x 3 or 4, but the shape is {picture.shape}")
    if picture.shape[2] == 4:
        return picture
    return np.dstack([picture, np.full(picture.shape[:2], opaque, picture.dtype)])


def _native_layers(picture: Layers | ArrayLike) -> dict[str, Any]:
    if isinstance(picture, Layers):
        radiance = np.dstack([picture.radiance, picture.coverage])
        ids = None if picture.id is None else picture.id.astype(np.float32)
        display = _rgba_of(picture.display, 255)
        return {**vars(picture), "display": display, "radiance": radiance, "id": ids}
    array = np.asarray(picture)
    if array.dtype == np.uint8:
        return {"display": _rgba_of(array, 255)}
    if array.dtype.kind != "f":
        raise InputError(f"a picture holds uint8 or floats, and not {array.dtype}")
    return {"radiance": _rgba_of(array, 1)}


def save_picture(picture: Layers | ArrayLike, path: File) -> None:
    """Writes uint8 as .png or .jpg, floats as .exr, and Layers as either.

    It refuses to replace a file that the picture was rendered from.
    """
    _native.save_picture(_native_layers(picture), path, sources_of(picture))


def _radiance_of(picture: Layers | ArrayLike | File) -> dict[str, Any]:
    if isinstance(picture, (str, os.PathLike)):
        return _native.load_radiance(picture)
    layers = _native_layers(picture)
    if "radiance" not in layers:
        raise InputError("uint8 holds no luminances to compare", remedy="Render with hdr=True")
    return {"radiance": layers["radiance"], "noise": layers.get("noise")}


def compare(picture: Layers | ArrayLike | File, truth: Layers | ArrayLike | File) -> Comparison:
    """Measures radiance against the truth. Each is an array of floats, Layers or an EXR file.

    They need the same shape. The larger is averaged down to the size of the smaller.
    """
    result = _native.compare(_radiance_of(picture), _radiance_of(truth))
    return Comparison(heat_map=rgb_of(result.pop("heat_map")), **result)
