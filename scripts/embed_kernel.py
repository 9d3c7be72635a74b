#!/usr/bin/env python3
"""Turn name.cl or name.glsl into a C header that defines the string name_cl or name_glsl."""

import json
import sys
from pathlib import Path


def main() -> None:
    source, header = map(Path, sys.argv[1:])
    # The directive makes a compiler's log point at the kernel's own lines. GLSL's takes no name.
    directive = "#line 1" if source.suffix == ".glsl" else f'#line 1 "{source.name}"'
    lines = [directive, *source.read_text(encoding="utf-8-sig").splitlines()]
    literals = "\n".join("    " + json.dumps(line + "\n", ensure_ascii=False) for line in lines)
    name = source.name.replace("-", "_").replace(".", "_")
    header.write_text(f"static const char {name}[] =\n{literals};\n", encoding="utf-8")


if __name__ == "__main__":
    main()
