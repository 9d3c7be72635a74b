"""Vector images in the skeletons, and a loop of calls from filter to filter."""

import functools
from dataclasses import replace
from pathlib import Path

import numpy as np

import voxflow
from bench.harness.contest import best_ms
from bench.harness.resident import forget_peak, process_bytes
from bench.harness.rows import Contender, Figure, flow
from bench.harness.workload import Input, Workload, coarse, scan
from voxflow_testing import Volume

PLUGIN = Path(__file__).parents[1] / "build/bench/demons.so"


def vectors(work: Workload) -> Volume:
    volume = work.volume(scan)
    return replace(volume, voxels=np.stack([volume.voxels] * 3, axis=-1))


def three_against_one(sigma: str, work: Workload) -> str:
    one, three = (best_ms(flow(f"gaussian a sigma={sigma}", a), work) for a in (scan, vectors))
    return f"{three:.2f} ms, which is {three / one:.2f} times the {one:.2f} ms of one"


def demons(fixed: Input, iterations: int) -> Contender:
    def moving(work: Workload) -> Volume:
        volume = work.volume(fixed)
        return replace(volume, voxels=np.roll(volume.voxels, 2, axis=1))

    voxflow.load_plugin(PLUGIN)
    return flow(f"demons a b iterations={iterations}", moving, fixed)


def peak_bytes(contender: Contender, work: Workload) -> tuple[int, int]:
    """What a run adds, by the library's count on the device and by the process's own."""
    run = contender.prepare(work)
    work.device.trim()
    held = work.device.memory_use().held
    forget_peak()
    resident = process_bytes("VmRSS")
    run()
    return work.device.memory_use().peak_held - held, process_bytes("VmHWM") - resident


def loop_memory(work: Workload) -> str:
    small = coarse(scan, 4)
    demons(small, 2).prepare(work)()  # so that the compiler's memory is not counted
    two, many = (np.array(peak_bytes(demons(small, n), work)) / 2**20 for n in (2, 1000))
    return (
        f"{many[0]:.1f} MiB on the device, against {two[0]:.1f} for two; the process grows by "
        f"{many[1]:.1f} and {two[1]:.1f} MiB"
    )


def loop_time(step: int, work: Workload) -> str:
    small, iterations = coarse(scan, step), 100
    size = " x ".join(map(str, work.volume(small).grid.size))
    return f"{best_ms(demons(small, iterations), work) / iterations:.3f} ms on {size} voxels"


ROWS = [
    *(
        Figure(f"gaussian of 3 components, sigma {s}", functools.partial(three_against_one, s))
        for s in ("1vox", "2vox", "4vox")
    ),
    Figure("memory of 1,000 iterations", loop_memory),
    *(
        Figure(f"an iteration of demons, 1/{step} of each axis", functools.partial(loop_time, step))
        for step in (4, 32)
    ),
]
