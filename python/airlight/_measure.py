"""Lux, daylight, glare and hours of sun."""

from __future__ import annotations

import dataclasses
import json
import os
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._rendering import Progress
from ._scene import tables_of
from ._table import Quantity
from .errors import _warn
from .tables import Scene

_VALUES = ("lux", "error", "daylight_factor", "autonomy", "udi", "sun_hours")


@dataclasses.dataclass(frozen=True)
class Reading:
    """One point. A value that the metric does not give is None.

    `error` is the standard error of `lux`. Over a year, `lux` is the mean of `hourly`.
    """

    name: str
    position: list[float]
    normal: list[float]
    lux: float | None = None
    error: float | None = None
    daylight_factor: float | None = None
    autonomy: float | None = None
    udi: float | None = None
    sun_hours: float | None = None
    hourly: list[float] | None = dataclasses.field(default=None, repr=False)


@dataclasses.dataclass(frozen=True)
class Grid:
    """A work plane, or one side of a surface.

    `figures` sums it up, as "mean" or "sda" do. `values` has rows x columns of each value of a
    `Reading`, and of "position". A cell with no sensor is NaN.
    """

    name: str
    figures: dict[str, float]
    values: dict[str, NDArray[np.float64]] = dataclasses.field(repr=False)


def _grid_from(summary: dict[str, Any], cells: list[dict[str, Any]]) -> Grid:
    name, shape = summary.pop("name"), (summary.pop("rows"), summary.pop("columns"))
    places = tuple(np.transpose([(cell["row"], cell["column"]) for cell in cells]))
    values = {}
    for key in (key for key in (*_VALUES, "position") if key in cells[0]):
        values[key] = np.full(shape + np.shape(cells[0][key]), np.nan)
        values[key][places] = [cell[key] for cell in cells]
    return Grid(name, summary, values)


class Measurement:
    """What `measure` found. Printed, it is a table.

    `glare` has "dgp" and "vertical_lux" with their errors. `hours` names the hours of a year.
    """

    def __init__(self, found: dict[str, Any], native: _native.Measured) -> None:
        self._native = native
        self.method: str = found["method"]
        self.points = [Reading(**point) for point in found["points"] if "grid" not in point]
        self.grids = [
            _grid_from(grid, [point for point in found["points"] if point.get("grid") == index])
            for index, grid in enumerate(found["grids"])
        ]
        self.glare: dict[str, float] = {
            key: value for key, value in found.items() if key.startswith(("dgp", "vertical_lux"))
        }
        self.hours: list[str] = found.get("hours", [])
        self.before = Measurement(found["before"], native) if "before" in found else None

    def save(self, path: str | os.PathLike[str]) -> None:
        """A sheet as .pdf or .png, or the numbers as .csv or .exr. A comparison is saved whole."""
        self._native.save(path)

    def __str__(self) -> str:
        return self._native.text()


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def measure(
    scene: Scene,
    metric: Literal["lux", "daylight-factor", "annual", "glare", "sun-hours"] = "lux",
    *,
    plane: Quantity | None = None,
    grid: Quantity | None = None,
    area: Sequence[float] | None = None,
    surfaces: str | Sequence[str] = (),
    windows: bool = False,
    dates: str | Sequence[str] = (),
    before: Scene | None = None,
    error: Quantity | None = None,
    paths: int | None = None,
    time_limit: Quantity | None = None,
    title: str = "",
    progress: Progress | None = None,
) -> Measurement:
    """Measures at the scene's points, and where the options say, as `airlight measure` does.

    `plane` is the height of a work plane, `grid` the metres between sensors, and `area` x and z
    of two corners. `error` is the standard error at which a value is done, as a share of it.
    """
    request = {
        "metric": metric,
        "plane": plane,
        "grid": grid,
        "area": area,
        "surfaces": _listed(surfaces),
        "windows": bool(windows),
        "dates": _listed(dates),
        "before": None if before is None else tables_of(before),
        "error": error,
        "paths": paths,
        "time_limit": time_limit,
        "title": title,
    }
    native = _native.Measured(tables_of(scene), request, progress)
    _warn(native.warnings())
    return Measurement(json.loads(native.json()), native)
