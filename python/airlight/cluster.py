"""Frames, sweeps and folders of photographs on Dask.

Each function starts `workers` processes on this machine, or else uses the running `scheduler` at
an address such as "tcp://host:8786". Outputs that an earlier run made are kept, so a run resumes.
A script that starts workers needs the usual `if __name__ == "__main__":`.
"""
from __future__ import annotations

import dataclasses
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _native
from ._farm import Pool
from ._photos import FogOptions, plain_options
from ._rendering import Device, Progress, RenderOptions, tables_with
from ._table import File, Quantity
from .errors import AirlightError, InputError, _error_of, _warn
from .tables import Scene

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Range", "Report", "fog_folder", "render_frames", "sweep"]


@dataclasses.dataclass(frozen=True)
class Report:
    """`made` counts the pictures of this run, and `kept` those of an earlier one.

    A folder of photographs lists its outputs in `manifest`, and not in `files`. Its `failures`
    hold an error for each photograph that could not be done.
    """

    files: list[Path]
    made: int
    kept: int
    manifest: Path | None
    failures: list[AirlightError]


@dataclasses.dataclass(frozen=True)
class Range:
    """What a random sweep draws a value from: evenly, or with `log` evenly in the logarithm."""

    low: Quantity | Sequence[float]
    high: Quantity | Sequence[float]
    log: bool = False

    def __str__(self) -> str:
        low, high = (np.asarray(end).tolist() for end in (self.low, self.high))
        return f"{low}..{high}{':log' if self.log else ''}"


def _report_of(native: Mapping[str, Any]) -> Report:
    _warn(native["warnings"], depth=2)
    return Report(
        files=[Path(file) for file in native["files"]],
        made=native["made"],
        kept=native["kept"],
        manifest=Path(native["manifest"]) if native.get("manifest") else None,
        failures=[_error_of(failure) for failure in native.get("failures", [])],
    )


def render_frames(
    scene: Scene,
    frames: str | Iterable[int],
    output: File,
    *,
    layers: bool = False,
    device: Device = "auto",
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Unpack[RenderOptions],
) -> Report:
    """Renders frames, such as range(1, 241) or "1-240x2", to "shot_####.png" or to a video."""
    if not isinstance(frames, str):
        frames = ",".join(str(operator.index(frame)) for frame in frames)
    tables = tables_with(scene, options)
    request = {"frames": frames, "output": output, "layers": layers, "device": str(device)}
    with Pool("shots", scheduler, workers) as pool:
        return _report_of(_native.render_frames(tables, request, pool, progress))


def sweep(
    scene: Scene,
    values: Mapping[str, Iterable[object] | Range],
    output: File,
    *,
    random: int | None = None,
    sweep_seed: int = 0,
    layers: bool = False,
    device: Device = "auto",
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Unpack[RenderOptions],
) -> Report:
    """Renders every combination of the values of dotted keys, or of "preset".

    Pictures are numbered from 1 in the order of `itertools.product`, and a manifest lists them.
    With `random`, that many pictures each draw their values from the lists and the `Range`s.
    """
    axes: dict[str, list[object]] = {}
    for key, axis in values.items():
        if isinstance(axis, str) or not isinstance(axis, (Iterable, Range)):
            raise InputError(f"expected a list of values, but got {axis!r}", key=key)
        listed = [axis] if isinstance(axis, Range) else axis
        axes[key] = [str(each) if isinstance(each, Range) else each for each in listed]
    tables = tables_with(scene, options)
    request = {
        "values": axes,
        "output": output,
        "layers": layers,
        "device": str(device),
        "random": None if random is None else operator.index(random),
        "sweep_seed": operator.index(sweep_seed),
    }
    with Pool("shots", scheduler, workers) as pool:
        return _report_of(_native.render_sweep(tables, request, pool, progress))


def fog_folder(
    images: File,
    depth: File | None,
    output: File,
    visibility: Quantity | Sequence[Quantity] | None = None,
    *,
    visibility_range: Sequence[Quantity] | None = None,
    seed: int = 0,
    sky_mask: File | None = None,
    depth_orientation: Literal["auto", "stored", "upright"] = "auto",
    layers: bool = False,
    overwrite: bool = False,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Unpack[FogOptions],
) -> Report:
    """Fogs a tree of photographs, as `airlight fog` does. A bad file goes into `failures`.

    A list of visibilities gives an output for each. From `visibility_range`, each photograph draws
    one by the seed and its path. `camera` and `sky_mask` may be folders, with a file for each.
    Files in `output` that no earlier run made are replaced only with `overwrite`.
    """
    plain = plain_options(options) | {"layers": layers}
    camera_is_file = isinstance(plain.get("camera"), (str, os.PathLike))
    several = isinstance(visibility, (Sequence, np.ndarray)) and not isinstance(visibility, str)
    request = {
        "images": images,
        "depth": depth,
        "output": output,
        "camera": plain.pop("camera") if camera_is_file else None,
        "sky_mask": sky_mask,
        "visibility": visibility if several else [],
        "visibility_range": visibility_range,
        "seed": seed,
        "depth_orientation": depth_orientation,
        "overwrite": overwrite,
        "device": plain["device"],
    }
    plain["visibility"] = None if several else visibility
    with Pool("photos", scheduler, workers) as pool:
        return _report_of(_native.fog_folder(request, plain, pool, progress))
