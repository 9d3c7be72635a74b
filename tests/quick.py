"""The pytest plugin of `scripts/test --quick`, which keeps a sample of the tests."""

# These build, install, or run every filter or pipeline in one test.
SLOW = (
    "tests/batch/test_report.py",
    "tests/batch/test_slurm.py",
    "tests/cli/test_examples.py",
    "tests/faults/",
    "tests/install/",
    "tests/launches/",
    "tests/manual/test_examples.py",
    "tests/pipelines/",
    "tests/pixel_types/test_without_float64.py",
    "tests/python/test_pip.py",
    "tests/tiling/test_examples.py",
    "tests/tiling/test_nan.py",
    "tests/viewer/test_window.py",
)


def group_of(item):
    """A test function, or in the reference suite a filter."""
    if item.nodeid.startswith("tests/reference/test_filters.py"):
        flow = item.module.CASES[item.callspec.params["name"]].flow
        return flow.splitlines()[-1].split()[0]
    return item.nodeid.partition("[")[0]


def pytest_collection_modifyitems(config, items):
    firsts = {}
    for item in items:
        if not item.nodeid.startswith(SLOW):
            firsts.setdefault(group_of(item), item)
    kept = set(firsts.values())
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = firsts.values()
