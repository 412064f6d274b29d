"""Writes the typed scene classes from the JSON Schema that `airlight keys --json` prints.

    python3 python/generate_tables.py docs/scene.schema.json > python/airlight/tables.py
"""
from __future__ import annotations

import json
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

HEADER = '''\
"""The tables of a scene. python/generate_tables.py writes this file, so do not edit it."""
from __future__ import annotations

import dataclasses
from typing import Any, ClassVar, Literal

from ._scene import SceneMethods
from ._table import Color, File, Key, Size, Table, Vector
'''

# Any other class is named after its dotted key: model.node is ModelNode.
CLASS_NAMES = {
    "": "Scene",
    "render": "RenderSettings",
    "fog.noise": "Noise",
    "key": "Keyframe",
    "ground.material": "Material",
    "terrain.material": "Material",
    "shape.material": "Material",
}
# Tables that share a class with this one, though their defaults may differ.
DECLARED_BY = {"ground.material": "shape.material", "terrain.material": "shape.material"}
TYPES = {
    "flag": "bool",
    "integer": "int",
    "number": "float",
    "vector": "Vector",
    "size": "Size",
    "color": "Color",
    "text": "str",
    "path": "File",
    "tracks": "dict[str, Any]",
}
TRACKS = {"x-kind": "tracks", "description": 'Dotted keys, as in {"sun.elevation": 5}.'}


def class_name(path: str) -> str:
    return CLASS_NAMES.get(path) or path.title().replace(".", "").replace("_", "")


def literal(value: object) -> str:
    if isinstance(value, list):
        return repr(tuple(value))
    return json.dumps(value) if isinstance(value, str) else repr(value)


def wrapped(text: str, indent: str, hanging: str = "") -> list[str]:
    return textwrap.wrap(
        text, 100, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False
    )


class Generator:
    def __init__(self, schema: Schema) -> None:
        self.tables = dict(self._tables_under("", schema))

    def _tables_under(self, path: str, schema: Schema) -> Iterator[tuple[str, Schema]]:
        """Children come before the table that holds them."""
        for name, key in self.keys_of(path, schema).items():
            if key["x-kind"] in ("table", "list"):
                yield from self._tables_under(f"{path}.{name}".lstrip("."), key)
        yield path, schema

    @staticmethod
    def keys_of(path: str, table: Schema) -> dict[str, Schema]:
        properties = table.get("items", table)["properties"]
        keys = {name: key for name, key in properties.items() if "x-kind" in key}
        return keys | {"values": TRACKS} if path in ("key", "shot", "look") else keys

    def factory(self, path: str) -> str:
        usual = self.keys_of(path, self.tables[DECLARED_BY.get(path, path)])
        changes = [
            f"{name}={literal(key['default'])}"
            for name, key in self.keys_of(path, self.tables[path]).items()
            if key.get("default") != usual[name].get("default")
        ]
        return f"lambda: {class_name(path)}({', '.join(changes)})" if changes else class_name(path)

    def attribute(self, path: str, name: str, key: Schema) -> list[str]:
        kind, default = key["x-kind"], literal(key.get("default"))
        if kind == "choice":
            annotation = f"Literal[{', '.join(map(literal, key['enum']))}]"
        elif kind == "list":
            annotation, default = f"list[{class_name(path)}]", "list"
        elif kind == "table":
            annotation = class_name(path)
            default = "None" if key.get("x-optional") else self.factory(path)
        else:
            annotation, default = TYPES[kind], "dict" if kind == "tracks" else default
        if kind == "number" and len(key.get("anyOf", [])) > 1:
            annotation += " | str"
        if key.get("x-optional"):
            annotation += " | None"
        start, inside, end = f"    {name}: {annotation} = ", default, ""
        if kind in ("list", "tracks", "table") and default != "None":
            start, inside, end = start + "dataclasses.field(", f"default_factory={default}", ")"
        if len(start + inside + end) <= 100:
            return [start + inside + end]
        if end:
            return [start, f"        {inside}", f"    {end}"]
        return [f"    {name}: (", f"        {annotation}", f"    ) = {default}"]

    @staticmethod
    def key_entry(path: str, name: str, key: Schema) -> str:
        parts = [literal(key["x-kind"])]
        if key["x-kind"] in ("table", "list"):
            parts.append(class_name(path) + (", optional=True" if key.get("x-optional") else ""))
        if "x-rival" in key:
            parts.append(f"rival={literal(key['x-rival'])}")
        return f'        "{name}": Key({", ".join(parts)}),'

    def class_of(self, path: str) -> Iterator[str]:
        keys = self.keys_of(path, self.tables[path])
        yield "\n\n@dataclasses.dataclass(slots=True, kw_only=True)"
        yield f"class {class_name(path)}({'Table' if path else 'SceneMethods'}):"
        yield from wrapped('"""' + self.tables[path]["description"], "    ")
        yield ""
        for name, key in keys.items():
            yield from wrapped(f"{name}: {key['description']}", "    ", hanging="    ")
        yield '    """\n'
        for name, key in keys.items():
            yield from self.attribute(f"{path}.{name}".lstrip("."), name, key)
        yield f'\n    _NAME: ClassVar[str] = "{path}"'
        yield "    _KEYS: ClassVar[dict[str, Key]] = {"
        for name, key in keys.items():
            yield self.key_entry(f"{path}.{name}".lstrip("."), name, key)
        yield "    }"

    def module(self) -> str:
        shared = list(dict.fromkeys(DECLARED_BY.values()))
        rest = [path for path in self.tables if path not in shared and path not in DECLARED_BY]
        return HEADER + "\n".join(
            line for path in shared + rest for line in self.class_of(path)
        ) + "\n"


if __name__ == "__main__":
    print(Generator(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))).module(), end="")
