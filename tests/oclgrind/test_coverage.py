"""Runs after test_kernels.py, whose launches are in the file $LAUNCH_LOG."""

import json
import os
import re
from pathlib import Path

from oclgrind.cases import CASES
from oclgrind.reports import SOURCES

# Filters that launch no kernel of their own, and need files that tiny cases do not have.
WITHOUT_CASES = {"read", "write", "view", "render", "infer", "classify", "level", "tissue"}
WITHOUT_CASES |= {"patches", "stitch", "fit-points", "icp", "brain-surface", "dvh"}


def launched():
    """The name and line of each kernel. In the log, line_N comes just before its kernel."""
    launches = [line.split() for line in Path(os.environ["LAUNCH_LOG"]).read_text().splitlines()]
    return {
        (name, int(re.search(rf"line_(\d+)_\d+;{name}\b", names)[1])) for name, names in launches
    }


def test_every_kernel_was_launched():
    places = launched()
    names = {name for name, _ in places}
    defined = [
        (path, number, name)
        for path in SOURCES
        for number, line in enumerate(path.read_text().splitlines(), 1)
        for name in re.findall(r"kernel void (\w+)", line)
    ]
    assert defined
    # Text that C generates has no line of its own.
    assert not [
        f"{path}:{number}: {name}"
        for path, number, name in defined
        if not ((name, number) in places if path.suffix == ".cl" else name in names)
    ]


def test_every_filter_has_a_case(voxflow):
    filters = {entry["name"] for entry in json.loads(voxflow("filters", "--json").stdout)}
    tried = {step.split()[0] for case in CASES for step in case.split(" | ")}
    assert filters - tried == WITHOUT_CASES
