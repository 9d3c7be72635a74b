#!/usr/bin/env python3
"""Turn name.cl into a C header that defines its text as the string name_cl."""

import json
import sys
from pathlib import Path


def main() -> None:
    source, header = map(Path, sys.argv[1:])
    # The directive makes a compiler's log point at the kernel's own lines.
    lines = [f'#line 1 "{source.name}"', *source.read_text(encoding="utf-8-sig").splitlines()]
    literals = "\n".join("    " + json.dumps(line + "\n", ensure_ascii=False) for line in lines)
    name = source.stem.replace("-", "_")
    header.write_text(f"static const char {name}_cl[] =\n{literals};\n", encoding="utf-8")


if __name__ == "__main__":
    main()
