"""Each way to store and to place the voxels."""

import gzip

from seeds.bundles import VOXELS, bundle

START = "NRRD0005\n# a remark\ntype: short\nendian: big\n"
AXES = [
    'dimension: 4\nsizes: 3 5 2 2\nlabels: "time" "" "" ""\naxis 0 index values:=0 2 4\n',
    "dimension: 3\nsizes: 5 4 3\nspace: right-anterior-superior\nspace origin: (1,2,3)\n"
    'space directions: (0,1,0) (2,0,0) (0,0,3)\nspace units: "mm" "cm" "um"\nSegment0_ID:=a\n',
    "dimension: 5\nsizes: 5 2 2 1 3\nspace: LPST\nkinds: domain vector domain domain time\n"
    "space directions: (1,0,0,0) none (0,1,0,0) (0,0,1,0) (0,0,0,2)\n",
    "dimension: 4\nsizes: 5 2 2 3\nspacings: 1 nan 2 3\naxis mins: 0 1 2 3\naxis maxs: 5 6 7 8\n"
    'centers: cell node ??? cell\nunits: "mm" "" "m" "ms"\n',
    "dimension: 3\nsizes: 5 4 3\nspace dimension: 2\nspace directions: (1,0) (0,1) none\n"
    "kinds: space space RGB-color\n",
    "dimension: 4\nsizes: 2 5 2 3\nkinds: list domain domain domain\nSegment0_ID:=a\n"
    "Segment0_Color:=1 0.5 0\nSegment0_Tags:=TerminologyEntry:a~b^c^d~^^~^^~e~^^~^^|\n"
    "Segment1_Name:=b\\\\\nSegment1_Layer:=1\nSegment1_LabelValue:=1\n",
    "dimension: 4\nsizes: 5 2 2 3\nspace: RAS\nspace directions: none (1,0,0) (0,1,0) (0,0,1)\n"
    "measurement frame: (0,1,0) (1,0,0) (0,0,1)\nDWMRI_b-value:=800\nDWMRI_NEX_0000:=3\n"
    "DWMRI_gradient_0000:=0 0 0\nvoxflow_b_value_0000:=5\nDWMRI_gradient_0003:=0 0.6 0\n"
    "DWMRI_B-matrix_0004:=1 0 0 0 0 0\n",
]


def seeds():
    raw = VOXELS.tobytes()
    attached = {
        "encoding: raw\nbyte skip: -1\n": raw,
        "encoding: gzip\nline skip: 1\nbyte skip: 2\n": b"a\n"
        + gzip.compress(b"  " + raw, mtime=0),
        "encoding: text\n": " ".join(map(str, VOXELS.ravel())).encode(),
    }
    slices = {f"s0{number}": voxels.tobytes() for number, voxels in enumerate(VOXELS)}
    for axes in AXES:
        for storage, data in attached.items():
            yield bundle({"a.nrrd": f"{START}{axes}{storage}\n".encode() + data})
        for names in ("s%02d 2 0 -1", "LIST 2\ns00\ns01\ns02"):
            yield bundle({"a.nhdr": f"{START}{axes}encoding: raw\ndata file: {names}\n"} | slices)
