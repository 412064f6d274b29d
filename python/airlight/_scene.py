"""What a Scene can do, beside holding its tables."""
from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any, TypeVar

from . import _native
from ._table import File, Table
from .errors import _warn

AnyScene = TypeVar("AnyScene", bound="SceneMethods")

PRESETS = tuple(_native.preset_names())


@dataclasses.dataclass(frozen=True)
class SceneSummary:
    """What a scene holds. `low` and `high` are the corners of the box round its geometry."""

    triangles: int
    instances: int
    materials: int
    lamps: int
    fogs: int
    low: tuple[float, float, float]
    high: tuple[float, float, float]


class SceneMethods(Table):
    __slots__ = ()

    @classmethod
    def load(cls: type[AnyScene], path: File) -> AnyScene:
        """Reads a .toml scene. Any other file is a model, which is stood on the ground."""
        return cls._received(*_native.load_scene(path))

    @classmethod
    def parse(cls: type[AnyScene], text: str, path: File = "scene.toml") -> AnyScene:
        """Reads TOML as if it were in the file `path`, which need not exist."""
        return cls._received(*_native.parse_scene(text, path))

    def save(self, path: File) -> None:
        """Writes a .toml file. One that is there keeps its comments and its order.

        Saving over a scene of a newer format raises UnsupportedError.
        """
        _native.save_scene(self._as_dict(), path)

    def with_values(self: AnyScene, values: Mapping[str, object]) -> AnyScene:
        """A copy with dotted keys set, as by --set: {"fog.0.visibility": 80}.

        Missing tables are added, and a key loses its keyframes.
        """
        return self._received(*_native.with_values(self._as_dict(), dict(values)))

    def with_preset(self: AnyScene, name: str) -> AnyScene:
        """A copy with the sun, moon, sky, clouds, fog and exposure of a preset.

        That is one of `PRESETS`, one that `save_preset` saved, or the path of a scene file.
        """
        return self._received(*_native.with_preset(self._as_dict(), name))

    def save_preset(self, name: str) -> None:
        """Keeps that much of this scene for the user's other scenes."""
        _native.save_preset(self._as_dict(), name)

    def with_shot(self: AnyScene, name: str) -> AnyScene:
        """A copy that is seen through one of its shots."""
        return self._received(*_native.with_take(self._as_dict(), name, ""))

    def with_look(self: AnyScene, name: str) -> AnyScene:
        """A copy that is lit by one of its looks."""
        return self._received(*_native.with_take(self._as_dict(), "", name))

    def check(self) -> SceneSummary:
        """Validates the scene and loads all that it names, without a device."""
        summary = _native.check_scene(self._as_dict())
        _warn(summary.pop("warnings"))
        low, high = tuple(summary.pop("low")), tuple(summary.pop("high"))
        return SceneSummary(low=low, high=high, **summary)  # type: ignore[arg-type]

    @classmethod
    def _received(cls: type[AnyScene], tables: Mapping[str, Any], lines: list[str]) -> AnyScene:
        _warn(lines, depth=2)
        return cls._from_dict(tables)


def tables_of(scene: object) -> dict[str, Any]:
    if not isinstance(scene, SceneMethods):
        raise TypeError(f"expected a Scene, but got {type(scene).__name__}; see Scene.load")
    return scene._as_dict()
