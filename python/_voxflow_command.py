"""The `voxflow` command of a pip installation. It lies outside the package, to import no NumPy."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, which the program inherits
    program = Path(__file__).parent / "voxflow" / "bin" / "voxflow"
    os.execv(program, [str(program), *sys.argv[1:]])
