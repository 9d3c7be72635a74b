"""The ready pipelines, the example of each filter, and each of its keys."""

import re
from pathlib import Path

from seeds.bundles import bundle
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
OUTER = """\
param g = 2
param unset
scan = read path=scan.nrrd
t = stats scan
a = inner scan gain=$g regions=scan device=cpu
b = steps/middle.flow a.smooth gain=@t.max
c = inner input=scan.nrrd gain=$unset
d = median c
e = resample b like=d
write e path=e.nii
output e sums = a.sums
"""
INNER = {
    "inner.flow": """\
# Smooths. And measures.
version 2
param input
param regions = mask.nrrd # where
param gain = 1
param width = $gain
x = read path=$input
r = read path=${regions} labels=true
y = gaussian x sigma=$width
smooth = require y value=1 max=$gain
t = stats smooth labels=r
output smooth
output sums = t.out # rows
view x
""",
    "steps/middle.flow": "param input\nparam gain\nx = read path=$input\n"
    "y = inner x gain=$gain\noutput y x\n",
    "steps/inner.flow": "param input\nparam gain\nx = read path=$input\n"
    "y = math x expr=a*g g=$gain\noutput y\n",
    "median.flow": "param input\nx = read path=$input\ny = median x radius=1\noutput y\n",
}


def seeds():
    write_scans()
    yield LANGUAGE.encode()
    yield LANGUAGE.replace("$$", "").encode()
    yield OUTER.encode() + bundle(INNER)
    yield OUTER.encode() + bundle(INNER | {"steps/inner.flow": "x = middle\noutput x\n"})
    for path in sorted(CHECKOUT.glob("pipelines/*.flow")):
        text = re.sub(r"(?m)^param input\b", "param input = scan.nrrd", path.read_text())
        yield re.sub(r"#.*", "", text).encode()
        yield f"{SOURCES.format('scan')}x = ready scan\n".encode() + bundle({"ready.flow": text})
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
