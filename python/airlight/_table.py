"""What the generated classes of `tables` share: checks on assignment, and plain dicts."""
from __future__ import annotations

import dataclasses
import datetime
import difflib
import os
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from . import _native
from .errors import InputError

Vector = Sequence[float]
Size = Sequence[int]
# A number in the usual unit, or text with a unit, such as "1.5km".
Quantity = float | str
Color = Sequence[float] | float | str
File = str | os.PathLike[str]

AnyTable = TypeVar("AnyTable", bound="Table")


@dataclasses.dataclass(frozen=True)
class Key:
    """What the field tables say of one attribute."""

    kind: str
    child: type[Table] | None = None
    optional: bool = False
    rival: str = ""


class Table:
    """A table of a scene file. Its attributes are its keys."""

    __slots__ = ()
    _NAME: ClassVar[str]
    _KEYS: ClassVar[Mapping[str, Key]]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def _assign(self, name: str, value: Any) -> None:
        key = self._KEYS.get(name)
        if key is None:
            near = difflib.get_close_matches(name, self._KEYS, n=1)
            hint = f'. Did you mean "{near[0]}"?' if near else ""
            raise AttributeError(f'{type(self).__name__} has no key "{name}"{hint}')
        # A default keeps its identity, which tells it from an equal value that was given.
        if value is not self.__dataclass_fields__[name].default:
            value = self._conformed(name, key, value)
        if key.kind == "path" and value and self._NAME == "shape.material":
            self._whiten_factors(name)
        if key.rival and value is not None and hasattr(self, key.rival):
            default = self.__dataclass_fields__[key.rival].default
            constructing = not hasattr(self, name)
            if constructing and getattr(self, key.rival) != default:
                raise InputError(f"give {key.rival} or {name}, not both", key=self._NAME)
            object.__setattr__(self, key.rival, default)
        object.__setattr__(self, name, value)

    # Under its own name, type checkers would stop reporting misspelt attributes.
    vars()["__setattr__"] = _assign

    def _whiten_factors(self, texture: str) -> None:
        """As in a scene file, a new texture shows as it is unless its factors were given."""
        constructing = not hasattr(self, texture)
        for name in () if getattr(self, texture, "") else _native.factors_of(texture):
            held, default = getattr(self, name), self.__dataclass_fields__[name].default
            if held is default or (held == default and not constructing):
                setattr(self, name, 1)

    def _conformed(self, name: str, key: Key, value: Any) -> Any:
        if key.kind == "tracks":
            return dict(value)
        if key.child is not None:
            return _checked_children(name, key, value)
        if key.kind == "text" and isinstance(value, datetime.date):
            value = value.isoformat()
        if (self._NAME, name) == ("light", "intensity") and isinstance(value, str):
            _native.check_intensity(getattr(self, "kind", "point"), value)
        value = _typed(key, _native.conform(self._NAME, name, value))
        if key.kind == "path" and value:
            return os.path.join(os.getcwd(), value)
        return value

    def _as_dict(self) -> dict[str, Any]:
        plain = {}
        for name, key in self._KEYS.items():
            value = getattr(self, name)
            if key.kind == "list":
                value = [entry._as_dict() for entry in _checked_children(name, key, value)]
            elif key.kind == "table" and value is not None:
                value = value._as_dict()
            plain[name] = value
        return plain

    @classmethod
    def _from_dict(cls: type[AnyTable], plain: Mapping[str, Any]) -> AnyTable:
        """Takes every key, as native code gives them, so it checks none."""
        table = object.__new__(cls)
        for name, key in cls._KEYS.items():
            value = plain[name]
            if key.child is None:
                value = _typed(key, value)
            elif key.kind == "list":
                value = [key.child._from_dict(entry) for entry in value]
            elif value is not None:
                value = key.child._from_dict(value)
            object.__setattr__(table, name, value)
        return table


def _typed(key: Key, value: Any) -> Any:
    """Vectors become tuples, so that nothing can change one without a check."""
    if key.kind == "tracks":
        return {track: _typed(Key("any"), held) for track, held in value.items()}
    if isinstance(value, list):
        return tuple(map(int if key.kind == "size" else float, value))
    return int(value) if key.kind == "integer" and value is not None else value


def _checked_children(name: str, key: Key, value: Any) -> Any:
    assert key.child is not None
    wanted = key.child.__name__
    if key.kind == "list":
        if not isinstance(value, (list, tuple)):
            raise TypeError(f"{name} takes a list of {wanted}, but got {type(value).__name__}")
        for entry in value:
            if not isinstance(entry, key.child):
                raise TypeError(f"{name} takes a list of {wanted}, but holds {entry!r}")
        return value if isinstance(value, list) else list(value)
    if not isinstance(value, key.child) and not (key.optional and value is None):
        raise TypeError(f"{name} takes a {wanted}, but got {type(value).__name__}")
    return value
