#!/usr/bin/env python3
"""Write docs/filters/ and Python's type stubs from what the built program says of its filters."""

import argparse
import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

from list_filters import DEFINITION
from python_stubs import STUBS, stub_text

CHECKOUT = Path(__file__).resolve().parent.parent
NOTICE = "<!-- Written by scripts/document_filters.py. Edit the filters' descriptors instead. -->"

# A family is a folder of filters/. These are the folders elsewhere that define filters.
FAMILY_OF_FOLDER = {"io": "files"}

INTRODUCTION = """\
`voxflow filters NAME` shows the same in a terminal.

- An example is a line of a `.flow` file, in which `scan` and `mask` are images on one grid,
  `mesh` is the mask's surface, `field` is a displacement field, `motion` is a transform,
  `series` has frames, `dwi` has gradients and `head` is a T1 scan. The tests run each of them.
- A key that takes lengths takes one, or one per axis, in mm or with the suffix `vox` in voxels.
- Lists use commas. Points are in LPS millimetres, and indices count from 0.
- A mask is any image. A voxel is inside if it is neither 0 nor NaN.
- A filter drops the [names of labels](../labels.md) unless it says otherwise."""

Descriptor = dict[str, Any]


def family_by_filter() -> dict[str, str]:
    families = {}
    for top in ("filters", *FAMILY_OF_FOLDER):
        for source in (CHECKOUT / top).rglob("*.c"):
            family = FAMILY_OF_FOLDER.get(top) or source.relative_to(CHECKOUT).parts[1]
            for symbol in DEFINITION.findall(source.read_text(encoding="utf-8")):
                families[symbol.removeprefix("vf_filter_").replace("_", "-")] = family
    return families


def escaped(text: str) -> str:
    """Plain text as Markdown. What stands between backticks is code already."""
    parts = text.split("`")
    parts[::2] = [re.sub(r"[\\*<\[]|(?<!\w)_", r"\\\g<0>", part) for part in parts[::2]]
    return "`".join(parts)


def paragraph(text: str) -> str:
    # A line that began with one of these signs would become a list, a quotation or a heading.
    glued = re.sub(r" (?=[-+>#=]|\d+[.)] )", "\0", text)
    wrapped = textwrap.fill(glued, 100, break_long_words=False, break_on_hyphens=False)
    return wrapped.replace("\0", " ")


def table(heads: list[str], rows: list[list[str]]) -> str:
    """Empty if there are no rows."""
    lines = [
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
        for row in (heads, ["---"] * len(heads), *rows)
    ]
    return "\n".join(lines) if rows else ""


def port_row(role: str, port: Descriptor) -> list[str]:
    notes = [
        port["kind"],
        *(["optional"] if port["optional"] else []),
        *(["one or more"] if port["repeats"] else []),
    ]
    return [f"{role} `{port['name']}`", ", ".join(notes), escaped(port.get("help", ""))]


def accepted_values(param: Descriptor) -> str:
    if "choices" in param:
        return ", ".join(f"`{choice}`" for choice in param["choices"])
    limits = [
        f"{word} {param[end]:.10g}"
        for word, end in (("from", "min"), ("to", "max"))
        if end in param
    ]
    return " ".join([param["kind"], *limits])


def param_row(param: Descriptor) -> list[str]:
    default = f"`{param['default']}`" if "default" in param else ""
    return [
        "any other" if param["kind"] == "constants" else f"`{param['name']}`",
        accepted_values(param),
        "required" if param["required"] else default,
        escaped(param.get("help", "")),
    ]


def section(entry: Descriptor) -> list[str]:
    ports = [port_row(role, port) for role in ("input", "output") for port in entry[f"{role}s"]]
    names = "" if entry["label_set"] == "drops" else f"It {entry['label_set']} the names of labels."
    sentences = filter(None, [f"{entry['summary']}.", entry.get("details"), names])
    return [
        f"## {entry['name']}",
        paragraph(escaped(" ".join(sentences))),
        f"```\n{entry['example']}\n```" if "example" in entry else "",
        table(["Port", "Holds", "Meaning"], ports),
        table(["Key", "Takes", "Default", "Meaning"], list(map(param_row, entry["params"]))),
        paragraph(f"Same result as: {escaped(entry['reference'])}") if "reference" in entry else "",
    ]


def contents(entries: list[Descriptor], target: str) -> str:
    rows = [[f"[`{e['name']}`]({target}#{e['name']})", escaped(e["summary"])] for e in entries]
    return table(["Filter", "Does"], rows)


def page(title: str, blocks: list[str]) -> str:
    return "\n\n".join(filter(None, [NOTICE, f"# {title}", *blocks])) + "\n"


def all_pages(descriptors: list[Descriptor]) -> dict[str, str]:
    """The text of each page, by its file name."""
    families = family_by_filter()
    pages, index = {}, [INTRODUCTION]
    for family in sorted({families[entry["name"]] for entry in descriptors}):
        entries = [entry for entry in descriptors if families[entry["name"]] == family]
        title, name = family.replace("_", " ").capitalize(), f"{family}.md"
        index += [f"## [{title}]({name})", contents(entries, name)]
        sections = [block for entry in entries for block in section(entry)]
        back = "The [index](README.md) has all filters, and how to read these pages."
        pages[name] = page(title, [back, contents(entries, ""), *sections])
    return pages | {"README.md": page("Filters", index)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a page is stale")
    parser.add_argument("--program", type=Path, default=CHECKOUT / "build" / "voxflow")
    parser.add_argument("--folder", type=Path, default=CHECKOUT / "docs" / "filters")
    parser.add_argument("--stubs", type=Path, default=STUBS)
    options = parser.parse_args()

    os.environ.pop("VOXFLOW_PLUGIN_PATH", None)
    descriptors = json.loads(subprocess.check_output([options.program, "filters", "--json"]))
    wanted = all_pages(descriptors)
    present = {path.name: path.read_text(encoding="utf-8") for path in options.folder.glob("*.md")}
    ours = {name: text for name, text in present.items() if text.startswith(NOTICE)}
    stale = sorted(name for name in wanted | ours if wanted.get(name) != ours.get(name))
    if options.check and stale:
        sys.exit(f"Stale in {options.folder}: {', '.join(stale)}. Run scripts/document_filters.py.")

    ready = json.loads(subprocess.check_output([options.program, "pipelines", "--json"]))
    stubs = stub_text(descriptors + ready)
    if not options.stubs.exists() or options.stubs.read_text(encoding="utf-8") != stubs:
        if options.check:
            sys.exit(f"{options.stubs} is stale. Run scripts/document_filters.py.")
        options.stubs.write_text(stubs, encoding="utf-8")

    for name in stale:
        if name in wanted:
            options.folder.mkdir(parents=True, exist_ok=True)
            (options.folder / name).write_text(wanted[name], encoding="utf-8")
        else:
            (options.folder / name).unlink()


if __name__ == "__main__":
    main()
