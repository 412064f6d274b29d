"""Fog as a step of a data loader."""
from __future__ import annotations

import math
import os
import random
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._photos import FogOptions, fog_with, plain_options
from ._process import PerProcess
from ._table import Quantity
from .errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Process ids alone repeat from one machine to the next.
_INTERPRETER = os.urandom(16)


def _this_process() -> tuple[bytes, int]:
    return _INTERPRETER, os.getpid()


def _torch_worker_seed() -> int | None:
    """PyTorch draws one for each worker and epoch, from its own seed."""
    loaders = sys.modules.get("torch.utils.data")
    worker = loaders.get_worker_info() if loaders else None
    return None if worker is None else int(worker.seed)


def _bounds_of(visibility: Quantity | Sequence[Quantity]) -> tuple[float, float]:
    bounds = np.asarray(visibility, dtype=object)
    if bounds.shape in ((), (2,)):
        low, high = map(_native.visibility_in_metres, np.broadcast_to(bounds, 2))
        if 0 < low <= high < math.inf:
            return low, high
    message = f"expected metres above 0, or (low, high), but got {visibility}"
    raise InputError(message, key="visibility")


class FogTransform:
    """A picklable `fog` with fixed options, which is safe in forked workers.

    `visibility` is metres, or (low, high), from which each call draws evenly in the logarithm.
    A call with a `key`, such as (epoch, index), draws by the seed and that key alone, in any
    process. Without one, the seed fixes the order of draws in the process that made the transform.
    In the workers of a PyTorch `DataLoader`, it does so together with PyTorch's own seed. Any other
    process draws afresh, so that workers never repeat each other.

    Floats are sRGB from 0 to 1, whatever earlier steps did to them, unless `transfer="linear"`.
    """

    def __init__(
        self,
        visibility: Quantity | Sequence[Quantity] | None = None,
        *,
        seed: int | None = None,
        **options: Unpack[FogOptions],
    ) -> None:
        self._options = plain_options(options)
        if visibility is None and not self._options.keys() & {"extinction", "scene"}:
            raise InputError("give a visibility, an extinction or a scene")
        self._bounds = None if visibility is None else _bounds_of(visibility)
        self._seed = random.SystemRandom().getrandbits(64) if seed is None else int(seed)
        self._draws = random.Random(self._seed)
        self._home = _this_process()
        self._worker_draws: dict[int, random.Random] = {}
        self._fogger = PerProcess(_native.Fogger, self._options["device"])

    def draw(self, key: int | str | Sequence[int] | None = None) -> float | None:
        """The visibility of a call with this key. Without a key, it uses up a draw."""
        if self._bounds is None:
            return None
        if key is not None:
            share = random.Random(f"{self._seed} {np.asarray(key).tolist()!r}").random()
        elif self._home == _this_process():
            share = self._draws.random()
        elif (worker := _torch_worker_seed()) is not None:
            fresh = random.Random(f"{self._seed} worker {worker}")
            share = self._worker_draws.setdefault(worker, fresh).random()
        else:
            share = random.SystemRandom().random()
        low, high = self._bounds
        return low * math.pow(high / low, share)

    def __call__(
        self,
        image: ArrayLike,
        depth: ArrayLike,
        *,
        sky_mask: ArrayLike | None = None,
        key: int | str | Sequence[int] | None = None,
    ) -> NDArray[Any]:
        request = self._options | {"visibility": self.draw(key)}
        if request.get("transfer", "auto") == "auto":
            # Resampling may lift white a little over 1.
            if (color := np.asarray(image)).dtype.kind == "f" and (color > 1.5).any():
                remedy = 'Divide codes by 255, or give transfer="linear" for linear light'
                raise InputError("its floats go far over 1", key="image", remedy=remedy)
            request["transfer"] = "srgb"
        with self._fogger.borrow() as fogger:
            return np.asarray(fog_with(fogger, image, depth, sky_mask, request)["image"])
