"""Runs programs, and reads what they cost."""
import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
AIRLIGHT = Path(os.environ.get("AIRLIGHT_COMMAND", BENCH.parent / "build/release/bin/airlight"))
BENCHMARK = BENCH / "benchmark.toml"


@dataclass
class Cost:
    cpu_seconds: float
    peak_mebibytes: float
    output: str


def run(*command: str | Path) -> Cost:
    """Counts the whole process, and the children that it waits for."""
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read())


def frames(scene: Path, *flags: str) -> Any:
    """What `airlight bench` reports, with the sun and the camera moving."""
    return json.loads(run(AIRLIGHT, "bench", scene, "--orbit", "--json", "--quiet", *flags).output)


def tenfold_colonnade() -> str:
    """The flag that gives the benchmark ten times its triangles."""
    model = BENCH / "colonnade-10.glb"
    if not model.exists():
        run("/usr/bin/python3", BENCH / "make_colonnade.py", model, "--scale=10")
    return f"--set=model.0.file={model}"
