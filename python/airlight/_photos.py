"""Fog on photographs that have a depth map."""
from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._scene import tables_of
from ._sources import made_from
from ._table import Color, File, Quantity
from .errors import InputError, _warn
from .tables import Scene

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclasses.dataclass(frozen=True)
class Intrinsics:
    """A photograph's camera, in pixels. Disparity also needs the stereo `baseline`, in metres."""

    fx: float
    fy: float | None = None
    cx: float | None = None
    cy: float | None = None
    baseline: float | None = None


class FogOptions(TypedDict, total=False):
    """The flags of `airlight fog`, with the same meanings."""

    extinction: Quantity
    airlight: Color
    blend: Literal["linear", "encoded"]
    transfer: Literal["auto", "srgb", "linear"]
    guided_filter: bool
    camera: Intrinsics | File
    fov: Quantity
    depth_format: Literal["metres", "mm", "kitti", "cityscapes", "disparity", "inverse", "carla"]
    depth_along: Literal["axis", "ray"]
    depth_scale: Quantity
    depth_range: Sequence[Quantity]
    unknown_is_sky: bool
    no_sky: bool
    scene: Scene
    white: Quantity
    device: str | int


@dataclasses.dataclass(frozen=True, eq=False)
class FogLayers:
    """A fogged photograph, and what it was made from.

    `transmittance` is height x width x 3. `depth` is height x width, in metres along the axis,
    with its holes filled, and infinite for sky. `airlight` is linear, as given or estimated.
    """

    image: NDArray[Any]
    transmittance: NDArray[np.float32]
    depth: NDArray[np.float32]
    airlight: tuple[float, float, float]


def plain_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """As native code takes them. None is the same as leaving one out."""
    plain = {"device": "auto"} | {key: value for key, value in options.items() if value is not None}
    for name in options.keys() - FogOptions.__annotations__.keys():
        known = ", ".join(FogOptions.__annotations__)
        raise TypeError(f'unexpected keyword argument "{name}"; fog takes {known}')
    if isinstance(plain.get("camera"), Intrinsics):
        plain["camera"] = vars(plain["camera"])
    if "scene" in plain:
        plain["scene"] = tables_of(plain["scene"])
    return plain | {"device": str(plain["device"])}


def _packed(array: NDArray[Any], name: str, most_channels: int) -> NDArray[Any]:
    """Height x width x channels of uint8, uint16 or float32. It copies only if it must."""
    shaped = array[..., None] if array.ndim == 2 else array
    if shaped.ndim != 3 or shaped.size == 0 or shaped.shape[2] > most_channels:
        channels = f" x 1 to {most_channels} channels" if most_channels > 1 else ""
        message = f"expected height x width{channels}, but the shape is {array.shape}"
        raise InputError(message, key=name)
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind != "f" and not (kind == "u" and size <= 2):
        raise InputError(f"expected uint8, uint16 or floats, but got {array.dtype}", key=name)
    return np.require(shaped, "f4" if kind == "f" else f"u{size}", ["C", "A"])


def _depth_codes(depth: NDArray[Any]) -> NDArray[Any]:
    """Pillow reads a 16-bit PNG as int32."""
    if depth.dtype.kind not in "iu" or depth.dtype in (np.uint8, np.uint16) or depth.size == 0:
        return depth
    if depth.min() < 0 or depth.max() > 65535:
        raise InputError("its integers pass 16 bits", key="depth", remedy="Give metres as floats")
    return depth.astype(np.uint16)


def fog_with(
    fogger: _native.Fogger,
    image: ArrayLike,
    depth: ArrayLike,
    sky_mask: ArrayLike | None,
    request: dict[str, Any],
) -> dict[str, Any]:
    color = np.asarray(image)
    mask = None if sky_mask is None else (np.asarray(sky_mask) != 0).astype(np.uint8)
    if str(request.get("depth_format")).lower() == "carla":
        distances = _packed(np.asarray(depth), "depth", 4)
    else:
        distances = _packed(_depth_codes(np.asarray(depth)), "depth", 1)
    units_given = request.keys() & {"depth_format", "depth_scale", "depth_range"}
    if distances.dtype.kind == "f" and not units_given:
        request = request | {"depth_format": "metres"}
    result = fogger.apply(
        _packed(color, "image", 4),
        distances,
        None if mask is None else _packed(mask, "sky_mask", 4),
        request,
    )
    _warn(result.pop("warnings"), depth=2)
    foggy = result["image"].reshape(color.shape).astype(color.dtype, copy=False)
    result["image"] = made_from(result.pop("inputs"), foggy)
    return result


def fog(
    image: ArrayLike,
    depth: ArrayLike,
    visibility: Quantity | None = None,
    *,
    sky_mask: ArrayLike | None = None,
    **options: Unpack[FogOptions],
) -> NDArray[Any]:
    """Gives the photograph in fog of this visibility, with the same shape and dtype.

    `image` is height x width, with up to 4 channels last. Integers are sRGB, and so are floats
    that hold only 8-bit codes over 255. Other floats are linear, unless `transfer="srgb"`.
    `depth` is height x width: floats are metres along the axis, and integers need `depth_format`
    or `depth_scale`. 0 and NaN are unknown, and infinity is sky.
    """
    request = plain_options(options)
    request["visibility"] = visibility
    result = fog_with(_native.Fogger(request["device"]), image, depth, sky_mask, request)
    return np.asarray(result["image"])


def fog_layers(
    image: ArrayLike,
    depth: ArrayLike,
    visibility: Quantity | None = None,
    *,
    sky_mask: ArrayLike | None = None,
    **options: Unpack[FogOptions],
) -> FogLayers:
    """As `fog`, but also gives the transmittance, the filled depth and the airlight."""
    request = plain_options(options)
    request.update(visibility=visibility, layers=True)
    result = fog_with(_native.Fogger(request["device"]), image, depth, sky_mask, request)
    return FogLayers(depth=result.pop("depth")[..., 0], **result)
