"""pipelines/coregister.flow, on scans of one visit whose headers were turned by known angles."""

import numpy as np
import pytest
import SimpleITK as sitk
from PIL import Image

from cli.files import rows


@pytest.mark.parametrize(
    ("moving", "fixed"), [("epi-60", "head/t1-biased.nii.gz"), ("pet-30", "petct/ct.nii.gz")]
)
def test_landmarks_meet_and_itk_gives_the_same_image(voxflow, shared_data, tmp_path, moving, fixed):
    data = shared_data / "registration"
    source, fixed = data / f"rigid/{moving}.nii.gz", data / fixed
    result = voxflow("run", "coregister", f"input={source}", f"fixed={fixed}", f"out={tmp_path}")
    assert (result.returncode, result.stderr) == (0, "")

    transform = sitk.ReadTransform(tmp_path / "transform.h5")
    found = [
        transform.TransformPoint(p) for p in np.loadtxt(data / f"rigid/{moving[:3]}-fixed.txt")
    ]
    assert np.linalg.norm(found - np.loadtxt(data / f"rigid/{moving}.txt"), axis=1).mean() < 3

    theirs = sitk.Resample(sitk.ReadImage(source), sitk.ReadImage(fixed), transform)
    ours, theirs = map(sitk.GetArrayFromImage, (sitk.ReadImage(tmp_path / "moved.nii.gz"), theirs))
    assert np.mean(abs(ours.astype(float) - theirs) > 0.002 * theirs.max()) < 1e-4

    [quality] = rows(tmp_path / "quality.csv")
    assert quality["similarity_after"] > 2 * quality["similarity_before"]
    pixels = np.asarray(Image.open(tmp_path / "coregister.png")).astype(int)
    for view in np.array_split(pixels, 3, axis=1):
        assert 0.002 < np.mean(view[..., 0] - view[..., 1] > 150) < 0.06


def test_as_a_filter_it_gives_the_moved_scan_alone(succeeds, shared_data, tmp_path):
    data = shared_data / "registration"
    fixed = data / "head/t1-biased.nii.gz"
    words = [data / "rigid/epi-10.nii.gz", "coregister", f"fixed={fixed}", "-o", "moved.nii"]
    succeeds("apply", *words, cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["moved.nii"]
    as_scanned = sitk.Resample(sitk.ReadImage(data / "rigid/epi-00.nii.gz"), sitk.ReadImage(fixed))
    pair = [sitk.ReadImage(tmp_path / "moved.nii"), as_scanned]
    assert np.corrcoef([sitk.GetArrayFromImage(each).ravel() for each in pair])[0, 1] > 0.93


def test_a_stained_section_that_was_turned(succeeds, shared_data, tmp_path):
    slide = shared_data / "wsi/cmu-1-small-region.svs"
    fixed = Image.open(slide).reduce(8)
    fixed.save(tmp_path / "fixed.png")
    fixed.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "turned.png")
    succeeds("run", "coregister", "input=turned.png", "fixed=fixed.png", "out=.", cwd=tmp_path)
    moved = sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / "moved.nii.gz"))
    assert np.abs(moved.squeeze().astype(float) - np.asarray(fixed)).mean() < 1
