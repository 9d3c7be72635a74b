"""pipelines/atlas_volumes.flow, on heads whose regions are known."""

import csv

import numpy as np
import pytest
import SimpleITK as sitk
from PIL import Image

from pipelines.likeness import dice

# The numbers of FreeSurfer, which draws these a little otherwise than AAL does.
STRUCTURES = {"Caudate": (11, 50), "Putamen": (12, 51), "Thalamus": (10, 49)}


def voxels(path):
    return sitk.GetArrayFromImage(sitk.ReadImage(path))


def table_by_name(path):
    return {row["name"]: row for row in csv.DictReader(path.read_text().splitlines())}


@pytest.fixture(scope="module")
def bent(templates, tmp_path_factory):
    """A folder with the template's head and atlas at 2 mm: smaller, turned, bent and biased."""
    folder = tmp_path_factory.mktemp("bent")
    head = sitk.ReadImage(templates / "ch2.nii.gz", sitk.sitkFloat32)
    grid = sitk.BinShrink(sitk.ConstantPad(head, [10] * 3, [10] * 3), [2] * 3)
    spline = sitk.BSplineTransformInitializer(grid, [3] * 3)
    spline.SetParameters(np.random.default_rng(1).normal(0, 8, spline.GetNumberOfParameters()))
    chain = sitk.CompositeTransform([sitk.Similarity3DTransform(1.08, (1, 0, 0), 0.3), spline])
    scan = sitk.Resample(sitk.SmoothingRecursiveGaussian(head, 0.6), grid, chain)
    bias = np.linspace(0.7, 1.3, scan.GetWidth(), dtype=np.float32)
    biased = sitk.GetImageFromArray(sitk.GetArrayFromImage(scan) * bias)
    biased.CopyInformation(scan)
    sitk.WriteImage(biased, folder / "head.nii")
    atlas = sitk.ReadImage(templates / "aal.nii.gz")
    sitk.WriteImage(sitk.Resample(atlas, grid, chain, sitk.sitkNearestNeighbor), folder / "aal.nii")
    return folder


def test_the_volumes_of_a_head_with_known_regions(voxflow, templates, bent, tmp_path):
    result = voxflow("run", "atlas_volumes", f"input={bent / 'head.nii'}", f"out={tmp_path}")
    assert (result.returncode, result.stderr) == (0, "")

    lines = map(str.split, (templates / "aal.nii.txt").read_text().strip().splitlines())
    numbers = {name: int(number) for number, name, _ in lines}
    ours, true = voxels(tmp_path / "regions.nii.gz"), voxels(bent / "aal.nii")
    assert np.mean([dice(ours == n, true == n) for n in numbers.values()]) > 0.9

    table = table_by_name(tmp_path / "volumes.csv")
    assert table.keys() == numbers.keys()
    ratios = [
        float(table[name]["volume_ml"]) / (0.008 * np.sum(true == n)) for name, n in numbers.items()
    ]
    assert np.median(abs(np.log(ratios))) < 0.03

    for name, least, most in [("atlas_volumes.png", 0.03, 0.5), ("alignment.png", 0.003, 0.06)]:
        for view in np.array_split(np.asarray(Image.open(tmp_path / name)), 3, axis=1):
            assert least < np.mean(np.ptp(view, axis=-1) > 10) < most


def test_as_a_filter_it_finds_the_structures_of_another_person(succeeds, shared_data, tmp_path):
    brain = shared_data / "registration/brain"
    succeeds("apply", brain / "a-t1.nii.gz", "atlas_volumes", "-o", "a.seg.nrrd", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["a.seg.nrrd"]
    regions = sitk.ReadImage(tmp_path / "a.seg.nrrd")
    numbers = {
        regions[key]: int(regions[key.replace("_Name", "_LabelValue")])
        for key in regions.GetMetaDataKeys()
        if key.endswith("_Name")
    }
    ours, theirs = sitk.GetArrayFromImage(regions), voxels(brain / "a-labels.nii.gz")
    for name, pair in STRUCTURES.items():
        for side, number in zip("LR", pair, strict=True):
            assert dice(ours == numbers[f"{name}_{side}"], theirs == number) > 0.65


def test_thick_slices_with_contrast_agent(succeeds, shared_data, templates, tmp_path):
    scan = shared_data / "nrrd/brain-mr.nrrd"
    succeeds("apply", scan, "atlas_volumes", "-o", "regions.seg.nrrd", cwd=tmp_path)
    named = voxels(tmp_path / "regions.seg.nrrd") > 0
    brain = voxels(shared_data / "registration/head/brain-mr-brain.nii.gz") > 0
    assert brain[named].mean() > 0.9
    assert named[brain].mean() > 0.7


@pytest.mark.parametrize(
    ("scan", "key", "cause"),
    [
        ("top.nii", "out=results", "cuts off part of the brain"),
        ("bold.nii.gz", "coverage=0", "a T1 scan"),
    ],
)
def test_what_is_refused(voxflow, shared_data, bent, tmp_path, scan, key, cause):
    sitk.WriteImage(sitk.ReadImage(bent / "head.nii")[:, :, 30:], tmp_path / "top.nii")
    (tmp_path / "bold.nii.gz").symlink_to(shared_data / "registration/rigid/epi-00.nii.gz")
    result = voxflow("run", "atlas_volumes", f"input={scan}", key, cwd=tmp_path)
    assert result.returncode == 1
    assert cause in result.stderr.splitlines()[0]
    assert not (tmp_path / "results").exists()
