"""How time and memory grow when the same anatomy has ten times the voxels."""

import functools
import math
from collections.abc import Sequence

from bench.harness import contest, report
from bench.harness.rows import Row
from bench.harness.workload import Workload, scan

GROWTH = 10
ROUNDS = 2  # the sizes take turns, so that a slow spell of the machine hits both


def peak_bytes(row: Row, work: Workload) -> int:
    work.device.trim()
    held = work.device.memory_use().held
    row.ours.prepare(work)()
    return work.device.memory_use().peak_held - held


def run(rows: Sequence[Row], work: Workload) -> None:
    size = work.volume(scan).grid.size
    larger = tuple(round(count * GROWTH ** (1 / 3)) for count in size)
    sizes = (work, work.resampled(larger))
    print(f"Against {' x '.join(map(str, larger))}, {math.prod(larger) / math.prod(size):.2f}x\n")
    print("| Row | ms | Larger, ms | Time | Memory |\n|---|--:|--:|--:|--:|")
    for row in rows:
        time_on = functools.partial(contest.best_ms, row.ours)
        rounds = [list(map(time_on, sizes)) for _ in range(ROUNDS)]
        small_ms, large_ms = map(min, zip(*rounds, strict=True))
        small_bytes, large_bytes = (peak_bytes(row, each) for each in sizes)
        times = map(report.number, (small_ms, large_ms))
        growths = (f"{g:.1f}x" for g in (large_ms / small_ms, large_bytes / small_bytes))
        print(report.cells([row.name, *times, *growths]), flush=True)
