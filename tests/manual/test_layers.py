"""Dependencies run one way, in the order that docs/architecture.md draws."""

import re
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]

# From the bottom up. A part may use those of earlier rows, and none of its own row.
# A file belongs to the longest pattern that fits it.
CORE = [
    "core/include/*",
    "core/base/*",
    "core/device/*",
    "core/memory/* core/program/*",
    "core/data/*",
    "core/tiling/* core/registry/*",
    "core/job/* core/language/*",
    "core/graph/*",
    "core/executor/schedule/*",
    "core/executor/memory/*",
    "core/executor/frames/*",
    "core/executor/* core/translation/*",
    "core/private/*",
]
FILTERS = [
    "filters/skeletons/*",
    "filters/geometry/* filters/measure/* filters/smoothing/*",
    "filters/display/* filters/features/* filters/frames/* filters/intensity/* filters/mesh/* "
    "filters/morphology/* filters/networks/* filters/segmentation/* filters/slides/* "
    "filters/bias/* filters/diffusion/* filters/motion/* filters/transforms/* filters/ultrasound/*",
    "filters/alignment/* filters/dose/* filters/labels/* filters/registration/*",
]
IO = [
    "io/files/*",
    "io/codecs/*",
    "io/common/*",
    "io/labels/* io/mr/* io/payload/*",
    "io/formats/*",
    "io/stream/*",
    "io/nodes/*",
    "io/formats/dicom/dataset/*",
    "io/formats/dicom/mr/*",
    "io/formats/dicom/objects/*",
    "io/formats/dicom/pixels/*",
    "io/formats/dicom/series/* io/formats/dicom/write/*",
    "io/formats/dicom/structures/*",
    "io/formats/dicom/* io/formats/igtl/* io/formats/slide/* io/formats/tiff/* io/formats/video/* "
    "io/formats/uff/* io/formats/zarr/*",
]
VIEWER = [
    "viewer/sharing/*",
    "viewer/model/*",
    "viewer/gl/* viewer/session/*",
    "viewer/ui/*",
    "viewer/app/*",
]
ROW = {
    part: number
    for number, row in enumerate([*CORE, "fast/*", *FILTERS, *IO, *VIEWER, "cli/*"])
    for part in row.split()
}

# All that a top folder may include of the others.
OUTSIDE = {
    "core": "",
    "fast": "core/include/* core/base/*",
    "filters": "core/include/* core/base/* core/private/*",
    "io": "core/* fast/fast.h",
    "viewer": "core/include/* core/base/* core/data/grid.h core/private/* "
    "filters/display/* io/files/output_file.h",
    "cli": "core/include/* core/base/* core/private/engine.h core/private/viewer.h",
}


@cache
def sources(top):
    files = (path for path in (ROOT / top).rglob("*") if path.suffix in (".c", ".h", ".cpp"))
    return {str(path.relative_to(ROOT)): path.read_text() for path in files}


@cache
def part_of(file):
    parts = [part for part in ROW if fnmatch(file, part)]
    assert parts, f"the folder of {file} needs a place in the order"
    return max(parts, key=len)


def may_use(user, used):
    top = user.split("/")[0]
    if not any(fnmatch(used, pattern) for pattern in [f"{top}/*", *OUTSIDE[top].split()]):
        return False
    return part_of(user) == part_of(used) or ROW[part_of(used)] < ROW[part_of(user)]


def included(file, text):
    for name in re.findall(r'^#include ["<](.+)[">]', text, re.MULTILINE):
        for folder in ((ROOT / file).parent, ROOT, ROOT / "core/include"):
            if (folder / name).is_file():
                yield str((folder / name).resolve().relative_to(ROOT))
                break


def test_includes_run_one_way():
    uses = [
        (file, header)
        for top in OUTSIDE
        for file, text in sources(top).items()
        for header in included(file, text)
    ]
    assert ("core/graph/graph.h", "core/job/plan.h") in uses
    assert [use for use in uses if not may_use(*use)] == []


def test_front_ends_never_see_inside_the_graph():
    texts = {file: text for top in OUTSIDE for file, text in sources(top).items()}
    reached = {*sources("viewer"), *sources("cli"), *sources("fast")}
    while new := {used for file in reached for used in included(file, texts[file])} - reached:
        reached |= new
    assert "core/private/nodes.h" in reached
    insides = ("core/graph/", "core/executor/", "core/language/", "core/job/plan.h")
    assert [file for file in reached if file.startswith(insides)] == []


def test_the_engine_does_not_call_upwards_through_the_public_headers():
    code = {file: text for file, text in sources("core").items() if file.endswith(".c")}
    home = {
        name: file
        for file, text in code.items()
        for name in re.findall(r"^(?!static|typedef)\w[\w *]*\b(vf_\w+)\(", text, re.MULTILINE)
    }
    assert home["vf_image_new_lazy"] == "core/tiling/lazy.c"
    calls = {(file, name) for file in code for name in re.findall(r"\b(vf_\w+)\(", code[file])}
    assert [call for call in calls if not may_use(call[0], home.get(call[1], call[0]))] == []
