"""Small files for fuzzed pipelines to read."""

import math
from pathlib import Path

SIZES = {"scan": (9, 8, 7), "mask": (9, 8, 7), "flat": (16, 12), "series": (6, 5, 4, 3)}


def write_scans():
    for name, size in SIZES.items():
        kinds = ["domain", "domain", "domain", "time"][: len(size)]
        header = (
            f"NRRD0004\ntype: {'uchar' if name == 'mask' else 'short'}\ndimension: {len(size)}\n"
            f"sizes: {' '.join(map(str, size))}\nkinds: {' '.join(kinds)}\n"
            "endian: little\nencoding: raw\n\n"
        )
        values = math.prod(size) * (1 if name == "mask" else 2)
        Path(f"{name}.nrrd").write_bytes(header.encode() + bytes(values))
