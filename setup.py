"""Builds the native module with CMake, and puts the libraries that it needs beside it."""
from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
# As deep as build/release, so that ccache takes the two builds for the same.
BUILD = ROOT / "build" / "wheel"
PROJ_DATABASE = Path("/usr/share/proj/proj.db")
# Every system has these, and its drivers need its own.
SYSTEM_LIBRARY = re.compile(r"(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|stdc\+\+|gcc_s))\.so")


def project_version() -> str:
    text = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
    return str(re.findall(r"project\(Airlight VERSION (\S+)", text)[0])


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def build_module() -> None:
    for tool in ("cmake", "ninja", "patchelf"):
        if shutil.which(tool) is None:
            sys.exit(f"Airlight needs {tool} to build. scripts/setup installs all that it needs.")
    presets = json.loads((ROOT / "CMakePresets.json").read_text(encoding="utf-8"))
    release = next(preset for preset in presets["configurePresets"] if preset["name"] == "release")
    settings = release["cacheVariables"] | {
        "AIRLIGHT_EDITOR": "OFF",
        "AIRLIGHT_TESTS": "OFF",
        "AIRLIGHT_PYTHON": "ON",
        "Python3_EXECUTABLE": sys.executable,
    }
    if shutil.which("ccache") is None:
        settings["CMAKE_CXX_COMPILER_LAUNCHER"] = ""
    # Another compiler's warnings are no reason for an install to fail.
    if output_of(os.environ.get("CXX", "c++"), "-dumpversion").strip() != "12":
        settings["AIRLIGHT_WERROR"] = "OFF"
    environment = os.environ | {"CCACHE_BASEDIR": str(ROOT)}
    options = [f"-D{name}={value}" for name, value in settings.items()]
    configure = ["cmake", "-S", str(ROOT), "-B", str(BUILD), "-G", "Ninja", *options]
    if subprocess.run(configure, env=environment, check=False).returncode != 0:
        sys.exit("CMake lacks something. On Debian, scripts/setup installs all that it needs.")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    build = ["cmake", "--build", str(BUILD), "--target", "airlight-python", "-j", jobs]
    subprocess.run(build, env=environment, check=True)


def libraries_of(module: Path) -> dict[str, Path]:
    """All that it loads, by the name that the loader asks for."""
    found = re.findall(r"^\s*(\S+) => (/.*) \(0x", output_of("ldd", module), re.MULTILINE)
    if not found:
        sys.exit(f"ldd lists no libraries for {module}")
    return {name: Path(path) for name, path in found if not SYSTEM_LIBRARY.match(name)}


def copy_geotiff(linked: dict[str, Path], folder: Path) -> list[Path]:
    """libgeotiff is loaded only for terrain, so ldd does not list it. Returns what was copied."""
    tiff = next(path for name, path in linked.items() if name.startswith("libtiff.so"))
    geotiff = tiff.with_name("libgeotiff.so.5")
    own = {name: path for name, path in libraries_of(geotiff).items() if name not in linked}
    (folder / "geo").mkdir()
    for name, library in own.items():
        shutil.copyfile(library, folder / "geo" / name)
    # A library that is loaded late does not inherit the module's search path.
    copy = shutil.copyfile(geotiff, folder / geotiff.name)
    subprocess.run(["patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/geo", copy], check=True)
    # PROJ looks in ../share/proj from its own file.
    (folder / "share" / "proj").mkdir(parents=True)
    shutil.copy(PROJ_DATABASE, folder / "share" / "proj")
    return [geotiff, PROJ_DATABASE, *own.values()]


def copy_copyrights(libraries: list[Path], folder: Path) -> None:
    """Those of the Debian packages that the libraries came from, and the licences they cite."""
    if shutil.which("dpkg-query") is None:
        print("warning: without dpkg, the wheel lacks its libraries' licences", file=sys.stderr)
        return
    # dpkg knows a file under either /lib or /usr/lib.
    paths = [str(library.resolve()) for library in libraries]
    paths += [path.removeprefix("/usr") for path in paths]
    owners = {line.split(":")[0] for line in output_of("dpkg-query", "-S", *paths).splitlines()}
    folder.mkdir()
    for package in owners:
        notice = Path("/usr/share/doc", package, "copyright")
        if not notice.exists():
            print(f"warning: {notice} is missing, so the wheel lacks it", file=sys.stderr)
            continue
        shutil.copyfile(notice, folder / f"{package}.copyright")
        text = notice.read_text(encoding="utf-8", errors="replace")
        for cited in map(Path, re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)):
            if cited.is_file():
                shutil.copyfile(cited, folder / cited.name)


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Any) -> None:
        build_module()
        module = Path(self.get_ext_fullpath(extension.name))
        built = BUILD / "python" / "airlight" / module.name
        folder = module.parent / "libs"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        subprocess.run(["strip", "--strip-unneeded", "-o", module, built], check=True)
        libraries = libraries_of(built)
        for name, library in libraries.items():
            shutil.copyfile(library, folder / name)
        late = copy_geotiff(libraries, folder)
        copy_copyrights([*libraries.values(), *late], folder / "licenses")


setup(
    version=project_version(),
    package_dir={"": "python"},
    packages=["airlight"],
    package_data={"airlight": ["py.typed", "*.pyi"]},
    ext_modules=[Extension("airlight._native", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
)
