"""temporal, block-matching, log-compress and scan-convert, at the sizes of ultrasound."""

import itertools
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from scipy import ndimage

import voxflow as vf
from bench.harness.rows import Contender, Row, Run, array_peer, cupy, cupy_ndimage, cupy_peer, flow
from bench.harness.workload import Input, Workload
from voxflow_testing import Grid, Volume

FRAMES, WINDOW = 100, 10
BEAMS, SAMPLES, PIXELS = 256, 2048, 1024


def peers(function: Callable[..., Any], *inputs: Input) -> list[Contender]:
    """`function` takes NumPy or CuPy, its ndimage, and then the arrays."""
    return [
        array_peer("SciPy", lambda *arrays: function(np, ndimage, *arrays), *inputs),
        cupy_peer(lambda *arrays: function(cupy, cupy_ndimage, *arrays), *inputs),
    ]


def speckle(seed: int, *shape: int) -> Volume:
    voxels = np.random.default_rng(seed).integers(0, 256, shape).astype(np.float32)
    return Volume(voxels, Grid(shape[::-1]))


def cine(work: Workload) -> Volume:
    """Frames along z."""
    return speckle(0, FRAMES, 512 // work.shrink, 512 // work.shrink)


def temporal(method: Literal["mean", "weighted-mean", "max"]) -> Row:
    def ours(work: Workload) -> Run:
        series, device = vf.Image(work.volume(cine).voxels, time_step=1), str(work.device.index)

        def run() -> Any:
            result = vf.temporal(
                series, method=method, frames=WINDOW, start="repeat", device=device
            )
            np.asarray(vf.frame(result, index=FRAMES - 1, device=device))  # waits for the device
            return result

        return run

    def theirs(xp: Any, nd: Any, a: Any) -> Any:
        past = {"axis": 0, "mode": "nearest", "origin": (WINDOW - 1) // 2}
        if method == "weighted-mean":
            rising = xp.arange(1, WINDOW + 1)
            return nd.correlate1d(a, rising / rising.sum(), **past)
        return (nd.maximum_filter1d if method == "max" else nd.uniform_filter1d)(a, WINDOW, **past)

    name = f"temporal {method} of {WINDOW}, {FRAMES} frames of 512²"
    return Row(name, Contender("voxflow", ours, np.asarray), peers(theirs, cine))


def earlier(work: Workload) -> Volume:
    return speckle(1, 512 // work.shrink, 512 // work.shrink)


def later(work: Workload) -> Volume:
    before = work.volume(earlier)
    moved = ndimage.shift(before.voxels, (2, -3), order=0, mode="nearest")
    return Volume(moved + speckle(2, *moved.shape).voxels // 8, before.grid)


def match_blocks(xp: Any, nd: Any, a: Any, b: Any) -> Any:
    height, width = a.shape
    a, b = xp.pad(a, 5, "edge"), xp.pad(b, 10, "edge")
    shifts = sorted(itertools.product(range(-5, 6), repeat=2), key=lambda s: s[0] ** 2 + s[1] ** 2)
    least, best = xp.full(a.shape, np.inf, "f4"), xp.zeros(a.shape, "u1")
    for number, (y, x) in enumerate(shifts):
        cost = nd.uniform_filter(abs(a - b[5 + y : 15 + y + height, 5 + x : 15 + x + width]), 11)
        xp.copyto(best, number, where=cost < least)
        xp.minimum(least, cost, out=least)
    return xp.asarray([(-x, -y, 0) for y, x in shifts], "f4")[best[5:-5, 5:-5]]


def iq(_: Workload) -> Volume:
    voxels = np.random.default_rng(3).normal(0, 1000, (SAMPLES, BEAMS, 2)).astype(np.float32)
    return Volume(voxels, Grid((BEAMS, SAMPLES)))


def compress(xp: Any, _: Any, a: Any) -> Any:
    envelope = xp.abs(a.view("c8")[..., 0])
    return xp.maximum(20 * xp.log10(envelope / envelope.max()), -60)


def beams(_: Workload) -> Volume:
    rough = speckle(4, SAMPLES, BEAMS)
    return Volume(ndimage.gaussian_filter(rough.voxels, (8, 1)), rough.grid)


def places(_: Workload) -> Volume:
    """The sample and the beam of each pixel of a sector of 90 degrees, which peers get ready."""
    x, y = np.meshgrid(np.linspace(-1, 1, PIXELS) / np.sqrt(2), np.linspace(0, 1, PIXELS))
    at = np.array([np.hypot(x, y) * (SAMPLES - 1), (np.arctan2(x, y) * 2 / np.pi + 0.5)])
    at[1] *= BEAMS - 1
    return Volume(at, Grid((PIXELS, PIXELS, 2)))


ROWS = [
    temporal("mean"),
    temporal("weighted-mean"),
    temporal("max"),
    Row(
        "block-matching 512², 11² blocks and shifts",
        flow("block-matching a b subvoxel=false", later, earlier),
        peers(match_blocks, later, earlier),
    ),
    Row(f"log-compress {BEAMS}x{SAMPLES} IQ", flow("log-compress a", iq), peers(compress, iq)),
    Row(
        f"scan-convert to {PIXELS}²",
        flow(f"scan-convert a angle=90 depth=100 size={PIXELS}", beams),
        peers(lambda _, nd, a, at: nd.map_coordinates(a, at, order=1), beams, places),
        # Our sector reaches half a step beyond the outer beams and samples, and theirs does not.
        may_differ=0.005,
    ),
]
