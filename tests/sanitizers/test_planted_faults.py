"""The checkers see what they are there for, and nothing where all is well."""

import os
import subprocess

FAULTS = {
    "build-address": {
        "overrun": "use-after-poison",
        "stale": "use-after-poison",
        "leak": "detected memory leaks",
        "overflow": "signed integer overflow",
    },
    "build-thread": {"race": "data race"},
}


def test_planted_faults_are_reported(program):
    env = os.environ.copy()
    for name in ("ASAN_OPTIONS", "TSAN_OPTIONS"):
        env[name] += ":log_path=stderr"

    def plant(fault):
        command = [program.parent / "tests/planted", fault]
        return subprocess.run(command, env=env, capture_output=True, text=True, check=False)

    clean = plant("none")
    assert (clean.returncode, clean.stderr) == (0, "")
    for fault, report in FAULTS[program.parent.name].items():
        result = plant(fault)
        assert result.returncode != 0
        assert report in result.stderr
