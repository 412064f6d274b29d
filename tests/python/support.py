"""Small scenes and photographs, and ways to run the command."""
import os
import socket
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMAND = os.environ.get("AIRLIGHT_COMMAND", str(ROOT / "build/release/bin/airlight"))

TETRAHEDRON = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
SCENE = """\
# Mist round a model.
format = 2

[render]
size = [64, 36]
quality = "draft"
indirect = false

[ground]
enabled = true

[[model]]
file = "model.obj"

[[fog]]
visibility = 20  # Thick.
scale_height = 1
"""
SUNSET = "key = [{frame = 1, sun.elevation = 30}, {frame = 24, sun.elevation = 2}]\n"


def write_scene(folder, head=""):
    (folder / "model.obj").write_text(TETRAHEDRON)
    (folder / "scene.toml").write_text(head + SCENE)
    return folder / "scene.toml"


def run(*arguments, status=0, **options):
    words = [COMMAND, *map(str, arguments)]
    done = subprocess.run(words, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == status, done.stderr
    return done


def in_own_mounts(script, *arguments, **options):
    """Runs a shell script, to which the arguments are "$@". Its mounts are seen by nothing else."""
    private = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*private, "true"], capture_output=True).returncode != 0:
        pytest.skip("this system allows no user namespaces")
    words = [*private, "sh", "-c", script, "sh", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, timeout=600, **options)


def files_in(folder):
    """The bytes of what is not hidden, by relative path."""
    found = {file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}
    return {
        str(name): file.read_bytes()
        for name, file in found.items()
        if not any(part.startswith(".") for part in name.parts)
    }


def png_bytes(pixels, claimed_size=None):
    """8-bit RGB or RGBA, or 16-bit grey."""
    def chunk(kind, data):
        check = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + check

    rgb = 6 if pixels.shape[-1] == 4 else 2
    bits, kind, pixels = (8, rgb, pixels) if pixels.ndim == 3 else (16, 0, pixels.astype(">u2"))
    header = struct.pack(">IIBBBBB", *(claimed_size or pixels.shape[1::-1]), bits, kind, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def photograph(seed=0):
    """Random colours over a smooth slope, in metres."""
    image = np.random.default_rng(seed).integers(0, 256, (36, 64, 3), dtype=np.uint8)
    return image, np.repeat(np.linspace(60, 20, 36, dtype=np.float32)[:, None], 64, axis=1)


def reserved_port():
    """A socket of our own on loopback. It does not listen, so connections to it are refused."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    return held
