"""Usage: write_seeds.py TARGET CORPUS. Adds the target's seeds to a folder.

seeds/TARGET.py has a function `seeds()` that gives them as bytes. It runs in the target's scratch
folder, and may leave files there for the inputs to name.
"""

import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    target, corpus = sys.argv[1:]
    for number, seed in enumerate(importlib.import_module(f"seeds.{target}").seeds()):
        Path(corpus, f"seed-{number}").write_bytes(seed)
