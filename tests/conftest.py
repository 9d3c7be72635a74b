"""Fixtures and options for all the Python tests."""

import locale
import os
import signal
import subprocess
import warnings
from pathlib import Path

import pytest

from checkout import CHECKOUT, SHARED_DATA

# These are for scripts/sanitize.
collect_ignore = ["oclgrind"] + ([] if "SANITIZER_REPORTS" in os.environ else ["sanitizers"])

# GLib only prints a line when it is misused, as with an array that has been freed.
os.environ["G_DEBUG"] = "fatal-criticals"


def pytest_configure():
    """A run in the background or under nohup ignores these, and so would the programs it starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_addoption(parser):
    group = parser.getgroup("reference suite")
    group.addoption(
        "--store-references",
        type=Path,
        metavar="FOLDER",
        help="save the references that need more than SciPy, and run no filter",
    )
    group.addoption(
        "--stored-references",
        type=Path,
        metavar="FOLDER",
        help="take those references from a folder that --store-references made",
    )


@pytest.fixture(autouse=True)
def restore_locale():
    """VTK's readers and writers leave the process in the C locale, in which Python reads ASCII."""
    before = locale.setlocale(locale.LC_ALL)
    yield
    locale.setlocale(locale.LC_ALL, before)


@pytest.fixture(scope="session")
def program():
    """The path of the built program."""
    path = Path(os.environ.get("VOXFLOW_PROGRAM", CHECKOUT / "build" / "voxflow"))
    if not path.exists():
        pytest.fail(f"{path} is missing: run scripts/build", pytrace=False)
    return path


@pytest.fixture(scope="session")
def voxflow(program):
    """Runs the program and returns its CompletedProcess, with the output as text.

    `env` adds to the environment. Other keywords, such as `cwd`, go to subprocess.run.
    """

    def run(*args, env=None, **options):
        captured = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.run(
            [program, *map(str, args)],
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
            errors="replace",
            timeout=600,  # only so that a hang ends
            check=False,
            **captured | options,
        )

    return run


@pytest.fixture(scope="session")
def succeeds(voxflow):
    """Runs a command that must work."""

    def run(*args, **options):
        result = voxflow(*args, **options)
        assert result.returncode == 0, result.stderr
        return result

    return run


@pytest.fixture
def refusal(voxflow):
    """Runs a command that must be refused. Returns its message."""

    def run(*words):
        result = voxflow(*words)
        assert result.returncode in (1, 2), result.stderr
        return result.stderr

    return run


def skip_loudly(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    warnings.warn(reason, stacklevel=1)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of sample files, which is kept beside the checkout."""
    if not SHARED_DATA.is_dir():
        skip_loudly(f"{SHARED_DATA} is missing, so the tests on sample files DID NOT RUN")
    return SHARED_DATA


@pytest.fixture(scope="session")
def networks(program):
    """For tests that need the ONNX module, which a machine without micromamba lacks."""
    if not (program.parent / "io" / "modules" / "onnx.so").exists():
        skip_loudly("voxflow was built without ONNX Runtime, so the tests of networks DID NOT RUN")


@pytest.fixture(scope="session")
def templates():
    """The brain scans and atlases of Debian's mricron-data."""
    folder = Path("/usr/share/mricron/templates")
    if not folder.is_dir():
        pytest.fail(f"{folder} is missing: install mricron-data", pytrace=False)
    return folder
