#!/usr/bin/env python3
"""scripts/tidy.py FILE... runs clang-tidy on those files that have not passed as they are now.

A pass is remembered under a hash of the tool, its checks, the file's flags, and the text of all
that the build's compiler read for the file.
"""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

BUILD = Path("build")
CACHES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PASSES = CACHES / "voxflow-checks" / "clang-tidy"
# Tests compile some files themselves. These borrow another's flags, which may lack our headers.
TIDY = ["clang-tidy", "-p", str(BUILD), "--quiet", "--extra-arg=-I../core/include"]


def output_of(*command: str) -> str:
    return subprocess.check_output(command, text=True)


@cache
def digest_of(name: str) -> bytes:
    return hashlib.sha256((BUILD / name).read_bytes()).digest()


def inputs_by_object() -> dict[str, list[str]]:
    blocks = output_of("ninja", "-C", str(BUILD), "-t", "deps").split("\n\n")
    listed = [block.splitlines() for block in blocks if "(VALID)" in block]
    return {head.split(":")[0]: [line.strip() for line in rest] for head, *rest in listed}


def keys_by_file() -> dict[Path, str]:
    """Files that the build does not compile have no key, and are checked every time."""
    setup = f"{TIDY} {output_of('clang-tidy', '--version')} {Path('.clang-tidy').read_text()}"
    inputs = inputs_by_object()
    hashes: dict[Path, hashlib._Hash] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        if entry["output"] in inputs:
            key = hashes.setdefault((BUILD / entry["file"]).resolve(), hashlib.sha256())
            key.update((setup + entry["command"].replace(str(Path.cwd()), "")).encode())
            key.update(b"".join(map(digest_of, inputs[entry["output"]])))
    return {file: key.hexdigest() for file, key in hashes.items()}


def passes(file: Path, key: str | None) -> bool:
    if key and (PASSES / key).exists():
        return True
    result = subprocess.run([*TIDY, str(file)], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout, result.stderr, sep="", flush=True)
    elif key:
        (PASSES / key).touch()
    return result.returncode == 0


def main() -> int:
    PASSES.mkdir(parents=True, exist_ok=True)
    keys = keys_by_file()
    files = [Path(name).resolve() for name in sys.argv[1:]]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda file: passes(file, keys.get(file)), files))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
