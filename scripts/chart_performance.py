#!/usr/bin/env python3
"""Draws docs/images/performance.svg from the first two tables of docs/performance.md."""

import math
import re
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
PANELS = (("2 CPU cores, against SimpleITK", "#2a6fb0"), ("H100, against CuPy", "#3c8d40"))
TICKS = (1, 3, 10, 30, 100, 300)
NAMES_WIDTH, PANEL_WIDTH, DECADE, TOP, ROW = 170, 320, 105, 34, 20


def speed_ups(table: str) -> dict[str, str]:
    rows = ([cell.strip() for cell in line.split("|")[1:]] for line in table.splitlines()[2:])
    return {row[0]: row[4] for row in rows if row[4]}


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def panel(index: int, names: list[str], gains: dict[str, str]) -> Iterator[str]:
    title, colour = PANELS[index]
    left, bottom = NAMES_WIDTH + index * PANEL_WIDTH, TOP + ROW * len(names)
    yield text(left, TOP - 12, title)
    for tick in TICKS:
        x = left + DECADE * math.log10(tick)
        yield f'<path d="M{x:.0f} {TOP}V{bottom}" stroke="#ddd"/>'
        yield text(x, bottom + 16, str(tick), "middle")
    for row, name in enumerate(names):
        width, y = DECADE * math.log10(float(gains[name][:-1])), TOP + ROW * row
        yield f'<rect x="{left}" y="{y + 3}" width="{width:.0f}" height="14" fill="{colour}"/>'
        yield text(left + width + 4, y + 14, gains[name])


def main() -> None:
    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    tables = [speed_ups(t) for t in re.findall(r"^\| Row .*\n(?:\|.*\n)+", page, re.MULTILINE)[:2]]
    names = [name for name in tables[0] if name in tables[1]]
    if not names:
        sys.exit("The first two tables share no row.")
    width, height = NAMES_WIDTH + 2 * PANEL_WIDTH, TOP + ROW * len(names) + 26
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        *(text(NAMES_WIDTH - 8, TOP + ROW * i + 14, name, "end") for i, name in enumerate(names)),
        *(part for index, gains in enumerate(tables) for part in panel(index, names, gains)),
        "</svg>\n",
    ]
    (DOCS / "images" / "performance.svg").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
