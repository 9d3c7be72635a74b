"""Nothing waits for the device until the host needs data, and Ctrl-C ends the waits that remain.

The kernel of gate.c runs until the test writes to `latch`, which a CPU device reads where it lies.
So a call that waited for it would never return. Each test has its own process, for the plugin.
"""

import subprocess
from pathlib import Path

import numpy as np
import pytest

import voxflow as vf

HERE = Path(__file__).resolve().parent
START = """
import signal, threading, numpy as np, voxflow as vf
from voxflow_testing import Grid, Image, Volume
latch = np.zeros((1, 1, 1), "i4")
closed = Image.wrap(Volume(latch, Grid((1, 1, 1))))

def ctrl_c_soon(seconds):
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, seconds)
"""
FLOW = """
param input
given = read path=$input
held = gate given
after = flip held axis=x
write after path=out.nii
"""


@pytest.fixture(scope="module")
def plugins(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    flags = [f"-I{HERE.parents[1]}/core/include", f"-L{program.parent}", "-lvoxflow"]
    command = ["cc", "-shared", "-fPIC", HERE / "gate.c", *flags, "-o", folder / "gate.so"]
    subprocess.run(command, check=True)
    return folder


@pytest.fixture
def printed_by(python, plugins):
    def run(code):
        settings = {"VOXFLOW_DEVICE": "cpu", "VOXFLOW_SCHEDULE": ""}
        child = python(START + code, VOXFLOW_PLUGIN_PATH=str(plugins), **settings)
        try:
            out, errors = child.communicate(timeout=300)
        finally:
            child.kill()
        assert errors == ""
        return out.splitlines()

    return run


def test_calls_return_while_the_device_is_busy(printed_by):
    code = """
result = vf.flip(vf.flip(vf.gate(closed), axis="x"), axis="x")
print(result.shape, np.asarray(closed).item())  # the kernel only reads that one
latch[...] = 7
print(np.asarray(result).item())
"""
    assert printed_by(code) == ["(1, 1, 1) 0", "7"]


def test_morphology_does_not_wait_to_tell_a_mask_from_labels(printed_by):
    code = """
def chains(source):
    held = vf.gate(source)
    made = vf.flip(vf.threshold(held, lower=7), axis="x")
    tested = vf.math(held, expr="a > 1 and a < 9")
    return [vf.close(vf.erode(vf.dilate(image))) for image in (made, tested, plain, white)] + [
        vf.erode(named)
    ]

ones = np.ones((1, 1, 1), "u1")
plain, white = vf.Image(ones), vf.Image(255 * ones)
named = vf.Image(2 * ones, label_set={2: "liver", 3: "spleen"})
chains(vf.Image(ones.astype("i4")))  # compiles, and looks at the two unmarked masks
results = chains(closed)
latch[...] = 7
print(*(np.asarray(result).item() for result in results))
"""
    assert printed_by(code) == ["1 1 1 1 2"]


def test_progress_tells_what_the_device_has_done(printed_by):
    Path("x.flow").write_text(FLOW)
    code = """
def tell(node, done):
    told.append((node, done))
    if node == "held" and any(earlier == "write" for earlier, _ in told):
        latch[...] = 7

told = []
with vf.report_progress(tell):
    vf.run("x.flow", input=closed)
print(*told[:5], np.asarray(vf.read("out.nii")).item(), sep="\\n")
"""
    # Each step is announced at once. Only the first of the four is done, and then the host waits.
    told = [("given", 0.0), ("held", 0.25), ("after", 0.25), ("write", 0.25), ("held", 0.25)]
    assert printed_by(code) == [*map(str, told), "7"]


@pytest.mark.parametrize(
    "wait",
    [
        "np.asarray(vf.gate(source))",
        "(vf.gate(source), vf.wait_for_devices())",
        "vf.stats(vf.gate(source))",
        "vf.run('x.flow', input=source)",
        "[vf.gate(source) for _ in range(400)]",  # the host does not run ahead without end
    ],
)
def test_ctrl_c_ends_a_wait(printed_by, wait):
    Path("x.flow").write_text(FLOW)
    code = f"""
source = vf.Image(np.ones((1, 1, 1), "i4"))
{wait}  # compiles
source = closed
ctrl_c_soon(0.3)
try:
    {wait}
except KeyboardInterrupt:
    latch[...] = 7
    print(np.asarray(vf.gate(closed)).item())
"""
    assert printed_by(code) == ["7"]


def test_no_ctrl_c_is_lost_among_small_calls(printed_by):
    code = """
image = vf.Image(np.ones((2, 2, 2), "i4"))
np.asarray(vf.flip(image, axis="x"))
for attempt in range(300):
    try:
        ctrl_c_soon(1e-4 + attempt * 1e-6)
        while True:
            np.asarray(vf.flip(image, axis="x"))
    except KeyboardInterrupt:
        pass
print(attempt)
"""
    assert printed_by(code) == ["299"]


def test_wrapped_memory_is_released_only_once_the_device_has_read_it(printed_by):
    code = """
result = vf.gate(closed)
threading.Timer(0.2, latch.fill, [7]).start()
del closed
print(latch.item())
latch[...] = 8
print(np.asarray(result).item())
"""
    assert printed_by(code) == ["7", "7"]


def test_a_loop_within_a_filter_shows_its_progress_and_can_be_stopped(scan):
    shares = []

    def tell(node, done):
        if node == "curvature-diffusion":
            shares.append(done)
        if len(set(shares)) == 5:
            raise InterruptedError

    with pytest.raises(InterruptedError), vf.report_progress(tell):
        vf.curvature_diffusion(scan, iterations=10_000, time_step=0.01)
    assert np.all(np.diff(shares) >= 0)
    assert shares[-1] < 0.5
