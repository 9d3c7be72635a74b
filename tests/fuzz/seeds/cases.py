"""One table in each delimiter and encoding."""

from pathlib import Path

FLOW = """\
param input = scan.nii
param lower = 100
param min_size = 1
scan = read path=$input
mask = threshold scan lower=$lower
parts = components mask min-size=$min_size
write parts path=$out/${case}_parts.nii
write mask path=all/$case.nii
"""
ROWS = [
    ["# a remark", ""],
    ["Case", "input", "LOWER", "min size", "age", "#said"],
    ["Zoë", "a/t1.nii.gz", "90.5", "", "71", '"a ""b""\nc"'],
    ["", " b/T1.nii\u00a0", '"4,5"', "3"],
    ["", "", "", ""],
    ["", "c.ome.zarr", "1e3"],
    ["../zoë", "", "1.2000"],
]


def seeds():
    Path("cases.flow").write_text(FLOW)
    for delimiter in ",;\t|":
        text = "\r\n".join(delimiter.join(row) for row in ROWS)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            yield text.encode(encoding)
        yield f"sep={delimiter}\n{text}".encode()
    yield b"lower\n1\n2,5\n1.200\n"
