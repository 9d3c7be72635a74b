#!/usr/bin/env python3
"""Rewrites the table of types in docs/fast.md from the tables in fast/types/."""

import argparse
import re
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PAGE = CHECKOUT / "docs" / "fast.md"
NOTICE = "<!-- The rest is written by scripts/document_fast.py, from fast/types/. -->\n"
STRINGS = r'(?:"[^"]*"\s*)+'


def joined(strings: str) -> str:
    return "".join(re.findall(r'"([^"]*)"', strings))


def rows_of(source: str) -> list[str]:
    constants = dict(re.findall(rf"const char (\w+)\[\] =\s*({STRINGS})", source))
    table = source[source.index("\nconst fpl_type ") :]
    rows = []
    for name, entry in re.findall(r'\{ "(\w+)",(.*?) \},\n', table, re.DOTALL):
        values = re.findall(rf"\.(\w+) =\s*({STRINGS}|\w+)", entry)
        fields = {key: joined(constants.get(value, value)) for key, value in values}
        status = "no" if entry.lstrip()[0] == "." else "differs" if "differs" in fields else "yes"
        nodes = " ".join(f"`{node}`" for node in fields.get("nodes", "").split())
        note = fields.get("differs", fields.get("note", ""))
        rows.append(f"| `{name}` | {status} | {nodes} | {note} |\n")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if the page is stale")
    sources = (CHECKOUT / "fast" / "types").glob("*.c")
    rows = sorted(row for path in sources for row in rows_of(path.read_text(encoding="utf-8")))
    present = PAGE.read_text(encoding="utf-8")
    head = "\n| Type | Supported | Main nodes | Note |\n|---|---|---|---|\n"
    wanted = present.partition(NOTICE)[0] + NOTICE + head + "".join(rows)
    if not parser.parse_args().check:
        PAGE.write_text(wanted, encoding="utf-8")
    elif wanted != present:
        sys.exit(f"{PAGE} is stale. Run scripts/document_fast.py.")


if __name__ == "__main__":
    main()
