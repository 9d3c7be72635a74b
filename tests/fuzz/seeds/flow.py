"""The ready pipelines, the example of each filter, and each of its keys."""

import re
from pathlib import Path

from seeds.scans import write_scans

CHECKOUT = Path(__file__).resolve().parents[3]
SOURCES = "scan = read path={}.nrrd\nmask = read path=mask.nrrd\nmesh = surface mask\n"
LANGUAGE = """\
\ufeffparam a = scan\r
param b = "${a}.nrrd" # why
param c
x\t=\u00a0read path=$b start=0
t = stats x percentiles=5, 95
o = otsu x
y = math x o expr='where(b, (a - m) / max, $$1)' m=@t.p5 max=@o.level.threshold
z = threshold y lower=$c device=cpu
write z path="a b/%d.mha"
view x z
"""


def seeds():
    write_scans()
    yield LANGUAGE.encode()
    yield LANGUAGE.replace("$$", "").encode()
    for path in sorted(CHECKOUT.glob("pipelines/*.flow")):
        text = re.sub(r"(?m)^param input\b", "param input = scan.nrrd", path.read_text())
        yield re.sub(r"#.*", "", text).encode()
    for path in sorted(CHECKOUT.glob("docs/filters/*.md")):
        for section in re.split(r"(?m)^#+ ", path.read_text()):
            yield from filter_seeds(section)


def filter_seeds(section):
    example = re.search(r"```\w*\n(.+)\n```", section)
    if not example:
        return
    line = example[1].split(" = ")[-1]
    for scan in ("scan", "flat", "series"):
        yield f"{SOURCES.format(scan)}x = {line}\nwrite x path=x.nii\n".encode()
    for key in re.findall(r"(?m)^\| `([a-z-]+)", section):
        if f" {key}=" not in line:
            yield f"{SOURCES.format('scan')}x = {line} {key}=1\n".encode()
