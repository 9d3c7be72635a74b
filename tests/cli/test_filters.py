"""voxflow filters, and the examples that it shows."""

import json
import re

import numpy as np
import pytest
import SimpleITK as sitk

from cli.files import SCAN, save
from networks import models
from reference.cases import all_cases

FIRST_FILTERS = {
    *("read", "write", "cast", "math", "clamp", "threshold", "otsu", "mask", "gaussian", "median"),
    *("dilate", "erode", "open", "close", "components", "largest", "fill-holes", "distance"),
    *("resample", "stats"),
}

# These need a fourth axis, which comes only from files.
FRAME_FILTERS = {"delay", "temporal", "frame", "reduce-frames"}

SUFFIXES = {"image": "nii", "table": "csv", "mesh": "stl"}


@pytest.fixture
def descriptors(succeeds):
    return {entry["name"]: entry for entry in json.loads(succeeds("filters", "--json").stdout)}


def test_the_list_has_each_filter_with_its_summary(succeeds, descriptors):
    listing = succeeds("filters").stdout
    assert set(descriptors) >= FIRST_FILTERS
    for name, descriptor in descriptors.items():
        assert re.search(rf"^\s*{name} +{re.escape(descriptor['summary'])}", listing, re.MULTILINE)


def test_help_names_every_port_and_key(succeeds, descriptors):
    for name, descriptor in descriptors.items():
        shown = succeeds("filters", name).stdout
        for item in descriptor["inputs"] + descriptor["params"]:
            assert item["help"]
            assert item["name"] in shown or item["kind"] == "constants"


def test_a_mistyped_name_gets_the_nearest(fails):
    assert "'median'" in fails(2, "filters", "medain")


def test_each_filter_that_names_a_reference_is_in_the_suite(descriptors):
    tested = {case.flow.splitlines()[-1].split()[0] for case in all_cases()}
    referenced = {name for name, entry in descriptors.items() if "reference" in entry}
    assert referenced - FRAME_FILTERS <= tested


def test_every_example_runs(voxflow, descriptors, flow, folder, subtests, request):
    models.segmenter("segmenter.onnx")
    models.classifier("classifier.onnx")
    save("series.nii", np.stack([SCAN] * 12, axis=-1))
    sitk.WriteTransform(sitk.Euler3DTransform((0, 0, 0), 0.1, 0.2, 0.3), "affine.tfm")
    sitk.WriteImage(sitk.Image(SCAN.shape, sitk.sitkVectorFloat32, 3), "field.mha")
    for name, descriptor in descriptors.items():
        if "example" not in descriptor:
            continue
        with subtests.test(name):
            if ".onnx" in descriptor["example"]:
                request.getfixturevalue("networks")
            scan = "series.nii" if name in FRAME_FILTERS else "scan.nii"
            lines = [f"scan = read path={scan}", "mask = read path=mask.nii"]
            lines += ["mesh = surface mask", "field = read path=field.mha"]
            if name not in FRAME_FILTERS:
                lines.append("pieces = patches scan size=8")
            lines.append(f"example = {descriptor['example']}")
            if descriptor["outputs"]:
                suffix = SUFFIXES[descriptor["outputs"][0]["kind"].split()[0]]
                if name == "patches":  # each lies on a grid of its own
                    lines[-1] = f"each = {descriptor['example']}\nexample = stitch each"
                lines.append(f"write example path=out/{name}.{suffix}")
            result = voxflow("run", flow(*lines))
            assert result.returncode == 0, result.stderr
            assert not descriptor["outputs"] or (folder / f"out/{name}.{suffix}").exists()
