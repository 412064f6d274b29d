"""Fog as an albumentations transform. Importing this needs albumentations 1.3 or later."""
from __future__ import annotations

import dataclasses
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from albumentations import ImageOnlyTransform  # type: ignore[import]
from numpy.typing import NDArray

from ._photos import FogOptions, Intrinsics
from ._table import Quantity
from ._transform import FogTransform
from .errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Fog"]


class Fog(ImageOnlyTransform):  # type: ignore[misc]
    """Fogs `image` by the pipeline's `depth`, with the options of `airlight.FogTransform`.

    Put it before crops and flips, since its camera describes the whole frame. The pipeline's seed
    fixes the draws, and its record of them has each `visibility`.
    """

    def __init__(
        self,
        visibility: Quantity | Sequence[Quantity] | None = None,
        p: float = 0.5,
        always_apply: bool = False,
        **options: Unpack[FogOptions],
    ) -> None:
        super().__init__(p=1.0 if always_apply else p)
        self._arguments: dict[str, Any] = {"visibility": visibility, **options}
        if "seed" in self._arguments:
            raise InputError("the pipeline's seed fixes its draws", key="seed")
        # A saved pipeline is JSON.
        camera = self._arguments.get("camera")
        if isinstance(camera, Intrinsics):
            self._arguments["camera"] = dataclasses.asdict(camera)
        elif isinstance(camera, dict):
            options["camera"] = Intrinsics(**camera)
        self._fog = FogTransform(visibility, seed=0, **options)

    def get_transform_init_args(self) -> dict[str, Any]:
        return self._arguments

    def get_params(self) -> dict[str, Any]:
        # Before version 2, all transforms drew from the module.
        key = getattr(self, "py_random", random).getrandbits(62)
        return {"key": key, "visibility": self._fog.draw(key)}

    def apply_with_params(self, params: dict[str, Any], *args: Any, **data: Any) -> dict[str, Any]:
        # Depth stays out of the parameters, which a replay would take for another picture.
        if data.get("depth") is None:
            remedy = "Call the pipeline with image= and depth="
            raise InputError("fog needs the picture's depth", remedy=remedy)
        return dict(super().apply_with_params(params | {"depth": data["depth"]}, *args, **data))

    def apply(self, img: NDArray[Any], key: int, depth: NDArray[Any], **_: Any) -> NDArray[Any]:
        return self._fog(img, depth, key=key)
