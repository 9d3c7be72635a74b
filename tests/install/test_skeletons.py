"""Plugins on each skeleton, built against the installed headers."""

import shutil

import nibabel
import numpy as np
import pytest
from scipy import ndimage

from checkout import CHECKOUT
from cli.files import AFFINE, SCAN, SPACING, load, rows
from install.tools import SOURCES, User

VECTORS = np.stack([SCAN, 100 - SCAN[::-1], SCAN[:, ::-1] / 7], axis=-1)

everywhere = pytest.mark.parametrize(
    ("schedule", "limit"), [("cpu", ""), ("gpu", ""), ("gpu", "--device-memory 64K")]
)


@pytest.fixture(scope="module")
def author(prefix, tmp_path_factory):
    user = User(prefix, tmp_path_factory.mktemp("skeletons"))
    image = nibabel.Nifti1Image(VECTORS[:, :, :, None], AFFINE)
    image.header.set_intent("vector")
    nibabel.save(image, user.folder / "vectors.nii")
    user.compile(SOURCES / "skeletons.c", "skeletons.so")

    sources = user.folder / "filters/smoothing"
    sources.mkdir(parents=True)
    for name in ("gaussian.c", "blur.c", "blur.h"):
        shutil.copy(CHECKOUT / "filters/smoothing" / name, sources)
    (user.folder / "gaussian.c").write_text(
        '#include "filters/smoothing/blur.c"\n#include "filters/smoothing/gaussian.c"\n'
        "#include <voxflow/plugin.h>\nVF_PLUGIN(&vf_filter_gaussian);\n"
    )
    user.compile("gaussian.c", "gaussian.so", "-I. -fvisibility=hidden")
    return user


def apply(author, words, schedule, output, **env):
    command = f"voxflow apply vectors.nii {words} -o {output}"
    return author.run(command, VOXFLOW_SCHEDULE=schedule, **env)


@everywhere
def test_the_built_in_gaussian_works_as_a_plugin(author, schedule, limit, tmp_path):
    words = f"gaussian sigma=0.6 {limit} --plugin gaussian.so"
    assert "gaussian.so" in apply(author, words, schedule, tmp_path / "a.nii").stderr
    sigmas = [*(0.6 / spacing for spacing in SPACING), 0]
    expected = ndimage.gaussian_filter(VECTORS.astype(float), sigmas, mode="nearest")
    np.testing.assert_allclose(load(tmp_path / "a.nii")[:, :, :, 0], expected, atol=1e-4)


@everywhere
def test_a_neighbourhood(author, schedule, limit, tmp_path):
    apply(author, f"box-extremes {limit} --plugin skeletons.so", schedule, tmp_path / "a.nii")
    result = load(tmp_path / "a.nii")[:, :, :, 0]
    box = {"size": (5, 3, 3, 1), "mode": "nearest"}
    np.testing.assert_array_equal(result[..., 0::2], ndimage.minimum_filter(VECTORS, **box))
    np.testing.assert_array_equal(result[..., 1::2], ndimage.maximum_filter(VECTORS, **box))


@everywhere
def test_a_gather(author, schedule, limit, tmp_path):
    words = f"shift-x by=2.25 outside=-5 {limit} --plugin skeletons.so"
    apply(author, words, schedule, tmp_path / "a.nii")
    expected = ndimage.shift(VECTORS.astype(float), (2.25, 0, 0, 0), order=1, mode="nearest")
    expected[:2] = -5
    np.testing.assert_allclose(load(tmp_path / "a.nii")[:, :, :, 0], expected, atol=1e-4)


@pytest.mark.parametrize(
    ("schedule", "limit", "items"),
    [("cpu", "", 4096), ("gpu", "", 4096), ("gpu", "--device-memory 64K", 64)],
)
def test_a_reduction(author, schedule, limit, items, tmp_path):
    words = f"dot b=vectors.nii {limit} --plugin skeletons.so"
    apply(author, words, schedule, tmp_path / "a.csv", POCL_MAX_WORK_GROUP_SIZE=items)
    least = dict(zip("xyz", VECTORS.min(axis=(0, 1, 2)), strict=True))
    expected = {"dot": (VECTORS.astype(float) ** 2).sum(), "voxels": SCAN.size, **least}
    assert rows(tmp_path / "a.csv") == [pytest.approx(expected | {"greatest": VECTORS.max()})]
