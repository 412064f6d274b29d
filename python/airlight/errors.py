"""Airlight's exceptions, and its warning."""
from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Mapping
from typing import Any


class AirlightError(Exception):
    """The base of all of Airlight's errors. Any attribute but `message` may be empty."""

    def __init__(
        self, message: str, *, remedy: str = "", key: str = "", file: str = "", line: int = 0
    ) -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy
        self.key = key
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        text = ": ".join(part for part in (place, self.key, self.message) if part)
        return f"{text}. {self.remedy}" if self.remedy else text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class InputError(AirlightError, ValueError):
    """A scene, model, picture or argument is wrong."""


class UnsupportedError(InputError):
    """The input is valid, but asks for something that Airlight cannot do."""


class LimitError(InputError):
    """The input passes a stated limit."""


class OutputError(AirlightError):
    """A result could not be written."""


class DeviceError(AirlightError):
    """Vulkan is missing, lost or out of memory."""


class CancelledError(AirlightError):
    """The work was stopped before it was done."""


class InternalError(AirlightError):
    """Anything else, such as exhausted memory."""


class ClusterError(AirlightError):
    """Dask is missing, or a scheduler or its workers failed."""


class AirlightWarning(UserWarning):
    """Something that is likely a mistake, though the work went on."""


# In the order of the library's ErrorCode.
_BY_CODE = (
    InputError,
    UnsupportedError,
    LimitError,
    OutputError,
    DeviceError,
    CancelledError,
    InternalError,
)


def _with_keywords(text: str) -> str:
    """The library names the command's flags, so --depth-format becomes depth_format."""
    return re.sub(r"(?<!\S)--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), text)


def _error_of(diagnostic: Mapping[str, Any]) -> AirlightError:
    details = dict(diagnostic)
    for name in ("message", "remedy", "key"):
        details[name] = _with_keywords(details[name])
    return _BY_CODE[details.pop("code")](details.pop("message"), **details)


def _diagnostic_of(error: BaseException) -> dict[str, Any]:
    """What native code knows of an exception that passes through it."""
    if isinstance(error, KeyboardInterrupt):
        error = CancelledError("it was interrupted")
    if not isinstance(error, AirlightError):
        error = InternalError(f"{type(error).__name__}: {error}")
    kind = type(error) if type(error) in _BY_CODE else InternalError
    details = {name: getattr(error, name) for name in ("message", "remedy", "key", "file", "line")}
    return {"code": _BY_CODE.index(kind), **details}


def _warn(lines: Iterable[str], depth: int = 1) -> None:
    """`depth` counts Airlight's own calls between the user's line and this one."""
    for line in lines:
        warnings.warn(_with_keywords(line), AirlightWarning, stacklevel=depth + 2)
