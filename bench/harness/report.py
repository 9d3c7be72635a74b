"""Outcomes as a Markdown table."""

from collections.abc import Iterable

from bench.harness.contest import Outcome

COLUMNS = {
    "Row": "---",
    "voxflow, ms": "--:",
    "Copies": "--:",
    "Fastest peer": "---",
    "Peer, ms": "--:",
    "Speed-up": "--:",
    "Result": "---",
    "First run, ms": "--:",
    "Compiling, ms": "--:",
}


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _verdict(outcome: Outcome) -> str:
    if outcome.differing is None:
        return "not compared"
    if outcome.differing == 0:
        return "same"
    share = f"{100 * outcome.differing:.2g}% differ"
    return share if outcome.agrees else f"**{share}**"


def header() -> str:
    return f"{_line(COLUMNS)}\n{_line(COLUMNS.values())}"


def line(outcome: Outcome, copy_ms: float) -> str:
    ours = outcome.ours
    peer = min(outcome.peers, key=lambda timing: timing.best_ms, default=None)
    return _line(
        [
            outcome.row.name,
            _number(ours.best_ms),
            _number(ours.best_ms / copy_ms),
            peer.name if peer else "",
            _number(peer.best_ms if peer else None),
            _number(peer.best_ms / ours.best_ms if peer else None),
            _verdict(outcome),
            _number(ours.first_ms),
            _number(ours.compile_ms),
        ]
    )
