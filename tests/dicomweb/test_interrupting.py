"""Ctrl-C while a server keeps us waiting. Unheard, it would end in a time-out or more requests."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from checkout import CHECKOUT
from dicomweb.archive import MULTIPART, Reply
from waiting import wait_for

SILENT = Reply(200, b"never", MULTIPART, 0, hangs=True)
BUSY = Reply(503, headers={"Retry-After": "60"})
WAITS = [("find", SILENT), ("series", SILENT), ("series", BUSY), ("store", SILENT)]
SCRIPT = """
import sys, voxflow as vf
try:
    vf.write(vf.read(sys.argv[1]), sys.argv[1])
except KeyboardInterrupt:
    pass
else:
    sys.exit("no interruption")
"""


def interrupt(command, archive, kind, reply, temporary, monkeypatch):
    archive.faults[kind] = lambda _: reply
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setenv("VOXFLOW_DICOMWEB_TIMEOUT", "86400")
    with subprocess.Popen(command) as process:
        try:
            wait_for(lambda: kind in archive.kinds() or process.poll() is not None)
            process.send_signal(signal.SIGINT)
            process.wait(300)  # only so that a hang ends
        finally:
            process.kill()
    assert archive.kinds().count(kind) == 1
    wait_for(lambda: not list(temporary.iterdir()))
    return process.returncode


@pytest.mark.parametrize(("kind", "reply"), WAITS)
def test_python_stops(archive, temporary, monkeypatch, kind, reply):
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT / "python"))
    command = [sys.executable, "-c", SCRIPT, archive.root]
    assert interrupt(command, archive, kind, reply, temporary, monkeypatch) == 0


@pytest.mark.parametrize(("kind", "reply"), WAITS)
def test_the_program_stops(program, archive, temporary, monkeypatch, kind, reply):
    command = [program, "apply", archive.root, "-o", archive.root]
    assert interrupt(command, archive, kind, reply, temporary, monkeypatch) == -signal.SIGINT
    assert list(Path().iterdir()) == []
