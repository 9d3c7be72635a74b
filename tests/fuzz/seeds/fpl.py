"""Each of FAST's types with all its attributes, and each kind of statement."""

import re
from pathlib import Path

from seeds.scans import write_scans

TYPES = Path(__file__).resolve().parents[3] / "core" / "fpl" / "types"
TYPE = re.compile(r'\{ "(\w+)", \w+, (\d+), \w+,\s*((?:NETWORK|"[^"]*"|\s)*)')
VALUES = {
    "filename": "flat.nrrd",
    "fileformat": "a_#.nrrd",
    "size": "4 6 2",
    "patch-size": "4 4",
    "axes": "2 0 1",
    "label-changes": "1 2 3 4",
    "orthogonal-slice-plane": "y",
    "input-nodes": '"in:1,8,8" "b"',
    "roi-offset": "1 1",
    "roi-size": "2 2",
}
NETWORK = "model input-nodes output-nodes preserve-aspect=true "
STATEMENTS = """\
PipelineName "All of them"
PipelineInputData given
PipelineOutputData one cut 0
PipelineOutputData two cut 0
Attribute classes "a;b"
ProcessObject a ImageFileImporter
Attribute filename @@scan=scan.nrrd@@
ProcessObject tiles PatchGenerator
Attribute patch-size @@side=4@@ @@side@@
Input 0 a
ProcessObject cut PatchStitcher
Input 0 tiles 0
ProcessObject blur GaussianSmoothing
Input 0 cut
Renderer r HeatmapRenderer
Attribute opacity 0.5
Input 0 blur
Renderer s ImageRenderer
Attribute window 9
Attribute level 3
Input 0 given
View v r s
Window w SlicerWindow
Input 0 blur
"""


def seeds():
    write_scans()
    yield STATEMENTS.encode()
    yield (STATEMENTS.replace("0 given", "0 a") + "Attribute out @@out=$CURRENT_PATH$@@").encode()
    for path in sorted(TYPES.glob("*.c")):
        for name, inputs, attributes in TYPE.findall(path.read_text()):
            for scan in ("scan", "flat", "series"):
                yield one_type(scan, name, int(inputs), attributes).encode()


def one_type(scan, name, inputs, attributes):
    lines = ["ProcessObject a MetaImageImporter", f"Attribute filename {scan}.nrrd"]
    lines.append(f"ProcessObject b {name}")
    for attribute in re.sub('["!]', "", attributes.replace("NETWORK", NETWORK)).split():
        key, _, default = attribute.partition("=")
        lines.append(f"Attribute {key} {VALUES.get(key, default or 1)}")
    lines += [f"Input {port} a" for port in range(inputs)]
    if not name.endswith("Exporter"):
        lines += ["ProcessObject c ImageFileExporter", "Attribute filename c.mhd", "Input 0 b"]
    return "\n".join(lines)
