"""Timing the program itself, from start to exit."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PROGRAM = Path(os.environ.get("VOXFLOW_PROGRAM", Path(__file__).parents[2] / "build" / "voxflow"))

# A child's peak memory starts as that of its parent, so a small process stands in between.
WATCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, sep="\\n")
sys.exit(status != 0)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int
    output: str = ""


def run_command(*words: object) -> Cost:
    """Raises with the program's message if it fails."""
    command = [sys.executable, "-S", "-c", WATCHER, *map(str, words)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise RuntimeError(result.stderr.strip())
    output, seconds, kibibytes = result.stdout.rstrip().rsplit("\n", 2)
    return Cost(float(seconds), 1024 * int(kibibytes), output)


def run_program(*words: object) -> Cost:
    return run_command(PROGRAM, *words)
