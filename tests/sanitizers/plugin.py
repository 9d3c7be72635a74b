"""The pytest plugin of scripts/sanitize: a test fails if any process reports while it runs."""

import ctypes
import gc
import os
import re
from collections import Counter
from pathlib import Path

import pytest

REPORTS = Path(os.environ["SANITIZER_REPORTS"])
ONE_CASE_IN = 8

# What cannot run against a build with sanitizers, by the start of its name, and why.
UNSUITED = {
    "tests/install/": "it installs the plain build",
    "tests/python/test_pip.py": "it makes a build of its own",
    "tests/releases/test_stored.py::test_a_program": "it links a plain program to the library",
    "tests/batch/test_faults.py::test_each_failure": "its plugin crashes on purpose",
    "tests/io/test_file_limits.py::test_deflated_dicom[memory]": "it needs the cap on memory",
    "tests/cli/test_limits.py::test_the_longest_chain": "the checks make stack frames larger",
}

# Python itself uses neither GLib nor Jansson, whose frames may hide ours.
OUR_FRAMES = re.compile(r"\.\./(core|fast|filters|io)/|libglib-2\.0|libjansson")


def pytest_sessionstart(session):
    if session.config.pluginmanager.has_plugin("dsession"):
        return  # its workers have yet to inherit the environment
    import voxflow  # noqa: F401 (loads the library)

    # Compilers, browsers and other interpreters that tests start stay as they are.
    for name in ("LD_PRELOAD", "PYTHONMALLOC", "VOXFLOW_LIBRARY"):
        os.environ.pop(name, None)
    worker = REPORTS / str(os.getpid())
    for name in ("ASAN_OPTIONS", "TSAN_OPTIONS"):
        os.environ[name] += f":log_path={worker}-child:leak_check_at_exit=1"


def pytest_collection_modifyitems(config, items):
    """Of the reference suite, whose cases mostly vary the arithmetic, each filter keeps a share."""
    seen = Counter()

    def is_kept(item):
        if not item.nodeid.startswith("tests/reference/test_filters.py"):
            return True
        params = item.callspec.params
        flow = item.module.CASES[params["name"]].flow
        group = flow.splitlines()[-1].split()[0], params["schedule"]
        seen[group] += 1
        return seen[group] % ONE_CASE_IN == 1

    for item in items:
        for start, reason in UNSUITED.items():
            if item.nodeid.startswith(start):
                item.add_marker(pytest.mark.skip(reason))
    kept = [is_kept(item) for item in items]
    config.hook.pytest_deselected(items=[i for i, k in zip(items, kept, strict=True) if not k])
    items[:] = [item for item, keep in zip(items, kept, strict=True) if keep]


def take_reports(pattern):
    texts = []
    for path in REPORTS.glob(pattern):
        texts.append(path.read_text(errors="replace"))
        path.unlink()
    return "".join(texts)


@pytest.fixture(autouse=True)
def no_child_reports():
    yield
    if reports := take_reports(f"{os.getpid()}-child.*"):
        pytest.fail(reports, pytrace=False)


@pytest.fixture(autouse=True)
def mesa_stays_loaded(request, program, monkeypatch):
    if request.node.nodeid.startswith("tests/viewer/"):
        monkeypatch.setenv("LD_PRELOAD", str(program.parent / "tests/keep_loaded.so"))


@pytest.fixture(autouse=True, scope="session")
def the_library_leaks_nothing():
    yield
    check = getattr(ctypes.CDLL(None), "__lsan_do_recoverable_leak_check", None)
    gc.collect()
    if check and check():
        leaks = take_reports(f"report.{os.getpid()}").split("\n\n")
        if ours := [leak for leak in leaks if OUR_FRAMES.search(leak)]:
            pytest.fail("\n\n".join(ours), pytrace=False)
