"""The real sun and moon, at one place and time or at arrays of them."""
from __future__ import annotations

import dataclasses
import datetime
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._table import Quantity
from .errors import InputError, _warn


@dataclasses.dataclass(frozen=True)
class SkyPosition:
    """Degrees, and metres. Azimuth runs clockwise from north; `elevation` has refraction."""

    azimuth: Any
    elevation: Any
    geometric_elevation: Any
    distance: Any


@dataclasses.dataclass(frozen=True)
class Almanac:
    """For one place and time, floats and aware datetimes. For arrays, arrays of them.

    An event is None on a day without it; `dawn` and `dusk` are civil. `day_length` is in hours,
    `moon_phase` is the share of the disc that is lit, and `moon_illuminance` is lux above the air.
    """

    sun: SkyPosition
    moon: SkyPosition
    time: Any
    dawn: Any
    sunrise: Any
    noon: Any
    sunset: Any
    dusk: Any
    latitude: Any
    longitude: Any
    day_length: Any
    moon_phase: Any
    moon_illuminance: Any


def _time_texts(time: object) -> Any:
    times = np.asarray(time)
    if times.dtype.kind == "M":
        return np.datetime_as_string(times, unit="ms", timezone="UTC")
    texts = np.empty(times.shape, dtype=object)
    for index, one in np.ndenumerate(times):
        texts[index] = one.isoformat() if isinstance(one, datetime.date) else one or ""
    return texts


def _moment(text: str | None) -> datetime.datetime | None:
    return None if text is None else datetime.datetime.fromisoformat(text.replace("Z", "+00:00"))


def sun(
    latitude: ArrayLike | None = None,
    longitude: ArrayLike | None = None,
    time: datetime.date | ArrayLike | list[datetime.datetime] | None = None,
    *,
    city: str = "",
    zone: str = "",
    altitude: ArrayLike | None = None,
    pressure: Quantity | None = None,
    temperature: Quantity = 10,
    delta_t: Quantity | None = None,
) -> Almanac:
    """Where the sun and the moon stand, and the day's events.

    `time` is text as the command takes it, a datetime, or numpy's datetime64 (UTC); None is now.
    One without an offset is in `zone`, or the city's. Latitude, longitude (east-positive), time
    and altitude broadcast against each other. `pressure` is hPa and `temperature` Celsius.
    """
    given = (latitude, longitude, _time_texts(time), altitude)
    try:
        columns = np.broadcast_arrays(*(np.asarray(column, dtype=object) for column in given))
    except ValueError as error:
        raise InputError(f"the places and times do not fit together: {error}") from None
    air = {"pressure": pressure, "temperature": temperature, "delta_t": delta_t}
    names = ("latitude", "longitude", "time", "altitude")
    pages = [
        _native.almanac({"city": city, "zone": zone, **dict(zip(names, row))}, air)
        for row in zip(*(column.flat for column in columns))
    ]
    _warn(dict.fromkeys(line for page in pages for line in page["warnings"]))

    def gathered(
        group: str, keys: tuple[str, ...], convert: Callable[[Any], Any] = float
    ) -> dict[str, Any]:
        shape, kind = columns[0].shape, float if convert is float else object
        values = {key: [convert(page[group][key]) for page in pages] for key in keys}
        if not shape:
            return {key: values[key][0] for key in keys}
        return {key: np.array(values[key], dtype=kind).reshape(shape) for key in keys}

    angles = ("azimuth", "elevation", "geometric_elevation", "distance")
    numbers = ("latitude", "longitude", "day_length", "moon_phase", "moon_illuminance")
    return Almanac(
        sun=SkyPosition(**gathered("sun", angles)),
        moon=SkyPosition(**gathered("moon", angles)),
        **gathered("times", ("time", "dawn", "sunrise", "noon", "sunset", "dusk"), _moment),
        **gathered("numbers", numbers),
    )
