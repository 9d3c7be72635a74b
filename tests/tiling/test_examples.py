"""Each filter that can work on less than a whole image does, in its example, what it does whole."""

import json
import re
from itertools import chain
from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk

from cli.files import AFFINE, save
from tiling.results import AS_GPU, assert_same_results, blobs

OBLIQUE = np.array([[0.8, 0.6, 0, -9], [-0.48, 0.64, 0.6, 5], [0.36, -0.48, 0.8, 3], [0, 0, 0, 1]])

BUDGET = "700K"

# Those whose floats may differ in the last bits.
CLOSE = {"distance", "normalize"}

SURELY_TILED = {"gaussian", "resample", "project", "components", "hysteresis", "distance", "stats"}

# Ways through a filter that its example does not take.
OTHER_LINES = [
    "close mask radius=40vox,1vox,1vox",
    "dilate mask radius=9vox",
    "pad scan before=3vox after=7vox edge=mirror",
    "pad scan size=70 edge=nearest",
    "crop scan size=35",
    "slice scan axis=x",
    "slice scan axis=z",
    "flip scan axis=z",
    "colormap scan",
    "fill-holes mask",
    "clear-border mask",
    "project scan axis=x method=mean",
    "project scan axis=z method=min",
    "project scan axis=z method=sum",
]

IMAGES = {
    "oblique": ((53, 47, 61), OBLIQUE @ AFFINE),
    "flat": ((331, 457), AFFINE),
    "one-slice": ((457, 331, 1), OBLIQUE),
    "one-row": ((331, 1, 457), AFFINE),
    "one-column": ((1, 457, 331), AFFINE),
    "two-slices": ((277, 271, 2), AFFINE),
    "frames": ((53, 47, 61, 2), AFFINE),
    "components": ((37, 31, 47, 1, 3), AFFINE),
}


def save_inputs(size, affine):
    voxels = blobs(size)
    scan = nibabel.Nifti1Image(voxels, affine)
    if len(size) == 5:
        scan.header.set_intent("vector")
        voxels = voxels[..., 0, 0]
    nibabel.save(scan, "scan.nii.gz")
    save("mask.nii", (voxels > 110).astype(np.uint8), affine)
    save("kernel.nii", blobs([min(length, 4) for length in size[:3]]))
    sitk.WriteTransform(sitk.Euler3DTransform((0, 0, 0), 0.1, 0.2, 0.3), "affine.tfm")


def example_lines(voxflow):
    """The lines that run and write each example on `scan` and `mask`, by the name of its node."""
    filters = {entry["name"]: entry for entry in json.loads(voxflow("filters", "--json").stdout)}
    examples = [
        entry["example"].replace("convolve scan mask", "convolve scan kernel")
        for entry in filters.values()
        if re.search(r"^\S+ (scan|mask)\b(?! field)", entry.get("example", ""))
        and entry["outputs"]
        and ".onnx" not in entry["example"]
        and entry["name"] != "patches"  # it gives a stream
    ]
    lines = {}
    for index, example in enumerate(examples + OTHER_LINES):
        name = example.split()[0]
        suffix = {"image": "nii", "table": "csv"}.get(filters[name]["outputs"][0]["kind"])
        node = f"{'close' if name in CLOSE else 'same'}{index}_{name.replace('-', '_')}"
        if suffix:
            lines[node] = [f"{node} = {example}", f"write {node} path=$out/{node}.{suffix}"]
    return lines


def accepted_lines(voxflow, flags):
    """Leaves out the examples that `check` refuses for these inputs or this budget."""
    examples = example_lines(voxflow)
    while True:
        lines = ["scan = read path=scan.nii.gz", "mask = read path=mask.nii"]
        lines += ["kernel = read path=kernel.nii", *chain.from_iterable(examples.values())]
        Path("check.flow").write_text("\n".join(["param out = out", *lines]))
        result = voxflow("check", "check.flow", *flags)
        if result.returncode == 0:
            return lines
        refused = re.findall(r"(?:same|close)\d+_\w+", result.stderr)
        assert refused, result.stderr
        del examples[refused[-1]]


@pytest.mark.parametrize(
    ("image", "flag", "env"),
    [*((image, "--memory", {}) for image in IMAGES), ("oblique", "--device-memory", AS_GPU)],
    ids=[*IMAGES, "gpu"],
)
def test_examples_give_in_tiles_what_they_give_whole(voxflow, run_flow, image, flag, env):
    save_inputs(*IMAGES[image])
    lines = accepted_lines(voxflow, ["--memory", BUDGET])
    taken = {line.split()[2] for line in lines}
    assert taken >= (SURELY_TILED if image == "oblique" else {"gaussian", "resample"})
    run_flow(lines, "whole", env=env)
    run_flow(lines, "tiled", flag, BUDGET, env=env)
    assert_same_results("whole", "tiled")
