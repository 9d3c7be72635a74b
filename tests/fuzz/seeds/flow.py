"""The ready pipelines, and the example of each filter."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]


def seeds():
    Path("scan.nrrd").write_bytes(
        b"NRRD0004\ntype: short\ndimension: 3\nsizes: 5 4 3\nendian: little\nencoding: raw\n\n"
        + bytes(120)
    )
    for path in sorted(CHECKOUT.glob("pipelines/*.flow")):
        yield re.sub(rb"(?m)^param input\b", b"param input = scan.nrrd", path.read_bytes())
