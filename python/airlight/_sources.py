"""The files that each picture was made from, so that saving it never replaces one of them."""
from __future__ import annotations

import weakref
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

AnyPicture = TypeVar("AnyPicture")

_BY_OWNER: dict[int, Sequence[str]] = {}


def _owner_of(picture: object) -> object:
    """All views of an array lead to one object, which lives as long as any of them."""
    while isinstance(picture, np.ndarray) and isinstance(picture.base, np.ndarray):
        picture = picture.base
    return picture


def _forget(identity: int) -> None:
    _BY_OWNER.pop(identity, None)


def made_from(files: Sequence[str], picture: AnyPicture) -> AnyPicture:
    """Gives `picture` back. It is an array, or a dataclass of them."""
    parts = [part for part in getattr(picture, "__dict__", {}).values() if np.ndim(part) > 1]
    for owner in map(_owner_of, [picture, *parts] if files else []):
        _BY_OWNER[id(owner)] = files
        weakref.finalize(owner, _forget, id(owner))
    return picture


def sources_of(picture: object) -> Sequence[str]:
    return _BY_OWNER.get(id(_owner_of(picture)), ())
