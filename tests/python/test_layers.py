"""The shape of the source: who may include whom, and where the operating system is spoken to."""
import re
from pathlib import Path

from support import COMMAND, ROOT

INCLUDE = re.compile(r'^#include ["<](.+)[">]', re.MULTILINE)
POSIX = re.compile(r"(sys/.*|unistd|fcntl|dlfcn|spawn|sched|pthread|dirent|poll|pwd)\.h")


def sources(*folders):
    files = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.is_file()]
    assert len(files) > 100
    return [file for file in files if "_test." not in file.name and file.suffix != ".pyc"]


def test_a_layer_includes_only_those_under_it():
    layer_in, allowed = {}, {}
    for line in (Path(COMMAND).parents[1] / "layers.txt").read_text().splitlines():
        name, folder, *used = line.split()
        layer_in[ROOT / "src" / folder] = name
        allowed[name] = {name}.union(*(allowed[each] for each in used))

    def layer_of(file):
        return next((layer_in[folder] for folder in file.parents if folder in layer_in), None)

    broken = [
        f"{file.relative_to(ROOT)} includes {name}"
        for file in sources("src")
        for name in INCLUDE.findall(file.read_text())
        if (ROOT / "src" / name).is_file()
        and layer_of(ROOT / "src" / name) not in allowed[layer_of(file)]
    ]
    assert broken == []


def test_one_file_speaks_posix_and_none_is_a_link():
    files = sources("apps", "examples/embed", "include", "platform", "python/native", "src")
    speakers = [f for f in files if any(map(POSIX.fullmatch, INCLUDE.findall(f.read_text())))]
    assert speakers == [ROOT / "platform/posix.cpp"]
    assert not any(file.is_symlink() for file in files)
