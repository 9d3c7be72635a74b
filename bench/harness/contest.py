"""Timing the contenders of a row, and comparing their results."""

import time
from dataclasses import dataclass, field

import numpy as np

from bench.harness.rows import Contender, Row, Run, SelfTimed
from bench.harness.workload import Workload
from voxflow_testing import Voxels

# Everyone gets the best of the runs that fit the time, within these counts.
SECONDS = 1.5
FEWEST_RUNS, MOST_RUNS = 2, 50
# Where a CPU peer compiles nothing, a first run this long is as good as a warm one.
LONG_RUN_MS = 3000


@dataclass
class Timing:
    name: str
    first_ms: float
    best_ms: float
    differing: float | None = None  # for a peer that was compared: the share of its values
    must_agree: bool = True


@dataclass
class Outcome:
    row: Row
    ours: Timing
    peers: list[Timing] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)  # peers that could not run, and why

    @property
    def differing(self) -> float | None:
        """The share of values that differ from the worst of the peers that we should equal."""
        shares = (peer.differing for peer in self.peers if peer.must_agree)
        return max((share for share in shares if share is not None), default=None)

    @property
    def agrees(self) -> bool:
        return (self.differing or 0) <= self.row.may_differ


def timed(run: Run) -> tuple[float, object]:
    start = time.perf_counter()
    result = run()
    elapsed = (time.perf_counter() - start) * 1000
    return (result.ms, result.result) if isinstance(result, SelfTimed) else (elapsed, result)


def best_ms(contender: Contender, work: Workload) -> float:
    """A quick look: the best of as many runs as fit in a fraction of the usual time."""
    run = contender.prepare(work)
    times = [timed(run)[0] for _ in range(FEWEST_RUNS)]
    while len(times) < MOST_RUNS and sum(times) < SECONDS * 1000 / 5:
        times.append(timed(run)[0])
    return min(times)


def measure(contender: Contender, work: Workload) -> tuple[Timing, Voxels | None]:
    run = contender.prepare(work)
    first_ms, result = timed(run)

    is_long = first_ms > LONG_RUN_MS and not contender.compiles
    times = [first_ms] if is_long and contender.only_on == "cpu" else []
    fewest = 1 if first_ms > LONG_RUN_MS and not work.device.is_gpu else FEWEST_RUNS
    while len(times) < fewest or (len(times) < MOST_RUNS and sum(times) < SECONDS * 1000):
        del result  # so that its memory can be used again
        elapsed, result = timed(run)
        times.append(elapsed)
    answer = contender.answer(result) if contender.answer else None
    return Timing(contender.name, first_ms, min(times)), answer


def share_differing(ours: Voxels, theirs: Voxels, tolerance: float) -> float:
    if ours.shape != theirs.shape:
        return 1
    if ours.dtype.kind != "f":
        return float(np.mean(ours != theirs))
    allowed = tolerance * (np.ptp(theirs) or np.abs(theirs).max())  # one value has no range
    return float(np.mean(~(np.abs(ours - theirs) <= allowed)))


def hold(row: Row, work: Workload, with_peers: bool) -> Outcome:
    timing, our_answer = measure(row.ours, work)
    outcome = Outcome(row, timing)
    device_kind = "gpu" if work.device.is_gpu else "cpu"
    for peer in row.peers if with_peers else ():
        if peer.only_on not in (None, device_kind):
            continue
        try:
            timing, answer = measure(peer, work)
        except Exception as error:
            outcome.absent.append(f"{peer.name} ({type(error).__name__}: {error})")
            continue
        if our_answer is not None and answer is not None:
            timing.differing = share_differing(our_answer, answer, row.tolerance)
        timing.must_agree = peer.must_agree
        outcome.peers.append(timing)
    return outcome
