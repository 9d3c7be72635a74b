"""The headline suite: common filters against the generalist and every specialist that has them."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

from bench.harness import contest, report
from bench.harness.contest import Outcome, Timing
from bench.harness.rows import COPY, Row
from bench.harness.workload import Workload
from bench.suite import clesperanto, cucim, fast, libraries, niimath

NAMES = (
    "gaussian 1 mm",
    "gaussian 4 mm",
    "median 3x3x3",
    "median 5x5x5",
    "dilate 3 voxels",
    "dilate 10 voxels",
    "components",
    "fill-holes",
    "distance",
    "resample linear, aligned",
    "resample linear, rotated",
    "resample cubic, aligned",
    "resample cubic, rotated",
    "gradient-magnitude",
    "vesselness 3 scales",
    "otsu",
    "stats per label",
    "surface at a level",
    "six per-voxel nodes",
)
# These define borders and kernels in their own ways, so a difference is shown, and is no fault.
LOOSE = (niimath.PEERS, clesperanto.PEERS, fast.PEERS, cucim.PEERS)
GENERALISTS = ("SimpleITK", "CuPy")


def with_specialists(row: Row) -> Row:
    exact = [libraries.PEERS[row.name]] if row.name in libraries.PEERS else []
    loose = [replace(each[row.name], must_agree=False) for each in LOOSE if row.name in each]
    return replace(row, peers=[*row.peers, *exact, *loose])


def fastest(outcome: Outcome, generalist: bool) -> Timing | None:
    peers = (peer for peer in outcome.peers if peer.name.startswith(GENERALISTS) == generalist)
    return min(peers, key=lambda peer: peer.best_ms, default=None)


def line(outcome: Outcome, copy_ms: float) -> str:
    ours_ms = outcome.ours.best_ms
    general, special = fastest(outcome, True), fastest(outcome, False)
    return report.cells(
        [
            outcome.row.name,
            report.number(ours_ms),
            report.number(ours_ms / copy_ms),
            report.number(general.best_ms) if general else "",
            f"{report.number(general.best_ms / ours_ms)}x" if general else "",
            report.verdict(outcome),
            f"{special.name} {report.number(special.best_ms)}" if special else "",
            f"{report.number(special.best_ms / ours_ms)}x" if special else "",
        ]
    )


def every_peer(outcome: Outcome) -> str:
    timed = [
        f"{peer.name} {report.number(peer.best_ms)} ms, {report.difference(peer.differing)}"
        for peer in outcome.peers
    ]
    return "; ".join([*timed, *(f"could not run {peer}" for peer in outcome.absent)])


def run(rows: Sequence[Row], work: Workload) -> bool:
    """Prints each row as it ends. False if one lacked the generalist, or wrongly differed."""
    generalist = GENERALISTS[work.device.is_gpu]
    copy_ms = contest.hold(COPY, work, False).ours.best_ms
    print(f"A copy takes {report.number(copy_ms)} ms.\n")
    print(
        f"| Row | ms | Copies | {generalist}, ms | Speed-up | Result "
        "| Fastest other peer, ms | Speed-up |\n|---|--:|--:|--:|--:|---|--:|--:|"
    )
    outcomes = []
    for row in rows:
        outcomes.append(contest.hold(with_specialists(row), work, True))
        print(line(outcomes[-1], copy_ms), flush=True)

    gains = [peer.best_ms / o.ours.best_ms for o in outcomes if (peer := fastest(o, True))]
    if gains:
        mean = statistics.geometric_mean(gains)
        print(f"\nGeometric mean of {len(gains)} rows: {mean:.3g}x {generalist}\n")
    print(*(f"- {outcome.row.name}: {every_peer(outcome)}" for outcome in outcomes), sep="\n")
    lacks_generalist = any(peer.startswith(generalist) for o in outcomes for peer in o.absent)
    return all(outcome.agrees for outcome in outcomes) and not lacks_generalist
