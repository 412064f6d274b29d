"""Sorts the files that the tests left into a corpus for each parser. Usage: seeds.py KEPT CORPUS"""
import hashlib
import json
import re
import struct
import sys
from pathlib import Path

LARGEST = 32 << 10
PARSER_OF = {".toml": "scene", ".npy": "array", ".pfm": "array", ".hdr": "array", ".json": "typed"}
PARSER_OF |= {"." + name: name for name in ("obj", "ply", "stl", "fbx", "dae", "ies", "epw")}
PARSER_OF |= {"." + name: name for name in ("ldt", "cube", "ifc", "kmz")}
PARSER_OF |= {".glb": "gltf", ".gltf": "gltf", ".tif": "terrain"}
TYPED = [
    "2026-03-21T08:30:15.5+01:00", "21 March 2026 sunset-1h30min", "March 21, 2026 8:30 pm UTC",
    "59°54'36\" N", "W 87 54", "1-240x2,300", "fog.0.noise.wind=[1, 2, 3]", "sun.color=#ffeedd",
    "render.size=640x360", "place.time=2026-03-21 dawn", "model.0.lamp.0.range=1e3",
    "fog.0.visibility=30..1.5km:log", "camera.position=[0,1,5]..[4,1,9],[1,2,3]",
    '{"intrinsic": {"fx": 50, "u0": 3}, "extrinsic": {"baseline": 0.2}, "width": 4, "height": 3}',
]


def unpacked(glb):
    """A GLB as its JSON, a zero and its buffer."""
    (length,) = struct.unpack_from("<I", glb, 12)
    document = json.loads(glb[20:20 + length])
    document["buffers"][0]["uri"] = "model.bin"
    return json.dumps(document, separators=(",", ":")).encode() + b"\0" + glb[28 + length:]


def seeds_of(file):
    data = file.read_bytes()
    if file.suffix == ".obj":
        materials = b"".join(library.read_bytes() for library in file.parent.glob("*.mtl"))
        data = re.sub(rb"mtllib .*", b"mtllib model.mtl", data) + b"\0" + materials
    yield data
    for sidecar in (file.with_suffix(".tfw"), file.with_suffix(".tif.aux.xml")):
        if file.suffix == ".tif" and sidecar.exists():
            yield data + b"-" * 8 + sidecar.read_bytes()
    if file.suffix == ".glb":
        try:
            yield unpacked(data)
        except (ValueError, LookupError, TypeError, struct.error):
            pass  # Some are broken on purpose.


def main(kept, corpus):
    def add(parser, data):
        (corpus / parser).mkdir(parents=True, exist_ok=True)
        (corpus / parser / hashlib.sha1(data).hexdigest()).write_bytes(data)

    root = Path(__file__).resolve().parents[2]
    for file in [*kept.rglob("*"), *root.glob("examples/*.toml"), *root.glob("tests/*/*.toml")]:
        if file.suffix in PARSER_OF and file.is_file() and file.stat().st_size <= LARGEST:
            for data in seeds_of(file):
                add(PARSER_OF[file.suffix], data)
    for text in TYPED:
        add("typed", text.encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
