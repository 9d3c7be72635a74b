#!/usr/bin/env python3
"""Write the C table of built-in filters: every vf_filter_* that the given sources define."""

import re
import sys
from pathlib import Path

DEFINITION = re.compile(r"^const vf_filter (vf_filter_\w+) =", re.MULTILINE)


def main() -> None:
    output, *sources = map(Path, sys.argv[1:])
    texts = (source.read_text(encoding="utf-8") for source in sources)
    names = sorted(name for text in texts for name in DEFINITION.findall(text))
    lines = [
        '#include "core/registry/registry.h"',
        *(f"extern const vf_filter {name};" for name in names),
        "const vf_filter *const vf_builtin_filters[] = {",
        *(f"    &{name}," for name in names),
        "    NULL,",
        "};",
    ]
    output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
