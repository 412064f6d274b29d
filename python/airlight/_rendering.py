"""Scenes to arrays."""
from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from numpy.typing import NDArray

from . import _native
from ._pictures import Layers, layers_from, picture_from
from ._process import PerProcess
from ._scene import tables_of
from ._table import Size
from .errors import _warn
from .tables import Scene

if TYPE_CHECKING:
    from typing_extensions import Unpack

Device = str | int
Progress = Callable[[float], object]


class RenderOptions(TypedDict, total=False):
    """Keys of `scene.render` that one call overrides."""

    size: Size
    quality: Literal["draft", "realtime", "final", "reference"]
    samples: int
    seed: int
    frame: int
    denoise: bool


def tables_with(scene: Scene, options: RenderOptions) -> dict[str, Any]:
    tables = tables_of(scene)
    for name, value in options.items():
        if name not in RenderOptions.__annotations__:
            known = ", ".join(RenderOptions.__annotations__)
            raise TypeError(f'unexpected keyword argument "{name}"; a render takes {known}')
        if value is not None:
            tables["render"][name] = value
    return tables


class Renderer:
    """Keeps its device and meshes between pictures, and redoes only what a change needs.

    `device` is "auto", "cpu", "gpu" or a number from `airlight devices`. A file is read once, and
    kept while each scene names it. Threads take turns, and each process opens its own device.
    """

    def __init__(self, device: Device = "auto") -> None:
        self._studio = PerProcess(_native.Studio, str(device))

    def render(
        self,
        scene: Scene,
        *,
        hdr: bool = False,
        progress: Progress | None = None,
        **options: Unpack[RenderOptions],
    ) -> NDArray[Any]:
        """As `airlight.render`."""
        content = "radiance" if hdr else "display"
        return picture_from(self._draw(scene, content, progress, options), content)

    def render_layers(
        self, scene: Scene, *, progress: Progress | None = None, **options: Unpack[RenderOptions]
    ) -> Layers:
        """As `airlight.render_layers`."""
        return layers_from(self._draw(scene, "layers", progress, options))

    def close(self) -> None:
        """Frees the device and the meshes. A later picture starts afresh."""
        self._studio.release()

    def __enter__(self) -> Renderer:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _draw(
        self, scene: Scene, content: str, progress: Progress | None, options: RenderOptions
    ) -> dict[str, Any]:
        tables = tables_with(scene, options)
        with self._studio.borrow() as studio:
            layers = studio.render(tables, content, progress)
        _warn(layers.pop("warnings"), depth=2)
        return layers


def render(
    scene: Scene,
    *,
    hdr: bool = False,
    device: Device = "auto",
    progress: Progress | None = None,
    **options: Unpack[RenderOptions],
) -> NDArray[Any]:
    """Gives height x width x 3: uint8 sRGB, or with `hdr`, unexposed float32 cd/m2.

    `size` (width, height), `quality`, `samples`, `seed`, `frame` and `denoise` override
    `scene.render`. `progress` is told the share that is done; whatever it raises stops the render.
    """
    content = "radiance" if hdr else "display"
    with Renderer(device) as renderer:
        return picture_from(renderer._draw(scene, content, progress, options), content)


def render_layers(
    scene: Scene,
    *,
    device: Device = "auto",
    progress: Progress | None = None,
    **options: Unpack[RenderOptions],
) -> Layers:
    """As `render`, but gives depth, transmittance and every other layer too."""
    with Renderer(device) as renderer:
        return layers_from(renderer._draw(scene, "layers", progress, options))
