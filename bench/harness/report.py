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
}


def cells(texts: Iterable[str]) -> str:
    return f"| {' | '.join(texts)} |"


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def difference(share: float | None) -> str:
    if share is None:
        return "timed only"
    return f"{100 * share:.3g}% differ" if share else "same"


def verdict(outcome: Outcome) -> str:
    text = difference(outcome.differing)
    return text if outcome.agrees else f"**{text}**"


def header() -> str:
    return f"{cells(COLUMNS)}\n{cells(COLUMNS.values())}"


def line(outcome: Outcome, copy_ms: float) -> str:
    ours = outcome.ours
    peer = min(outcome.peers, key=lambda timing: timing.best_ms, default=None)
    return cells(
        [
            outcome.row.name,
            number(ours.best_ms),
            number(ours.best_ms / copy_ms),
            peer.name if peer else "",
            number(peer.best_ms if peer else None),
            number(peer.best_ms / ours.best_ms if peer else None),
            verdict(outcome),
            number(ours.first_ms),
        ]
    )
