"""What the filters that serve FAST's types do beyond those types."""

import numpy as np
import pytest
import SimpleITK as sitk

from fpl.files import assert_same, noise, save, voxels

SCORES = noise((5, 6, 7, 3), top=4)


@pytest.fixture
def apply(voxflow):
    def run(*words, status=0, **options):
        result = voxflow("apply", "a.mhd", *words, "-o", "out.mhd", **options)
        assert result.returncode == status, result.stderr
        return result.stderr

    save("a.mhd", SCORES, channels=True)
    return run


@pytest.mark.parametrize("schedule", ["cpu", "gpu"])
def test_argmax_is_numpys(apply, schedule):
    apply("argmax", env={"VOXFLOW_SCHEDULE": schedule})
    assert_same(voxels(), SCORES.argmax(-1).astype("u1"))


@pytest.mark.parametrize("schedule", ["cpu", "gpu"])
def test_vector_median_of_a_volume(apply, schedule):
    field = save("a.mhd", noise((5, 6, 7, 3), "f4"), channels=True)
    apply("vector-median", "radius=1vox,0vox,1vox", env={"VOXFLOW_SCHEDULE": schedule})
    padded = np.pad(field, [(1, 1), (0, 0), (1, 1), (0, 0)], mode="edge")
    boxes = np.stack([padded[z : z + 5, :, x : x + 7] for z in range(3) for x in range(3)])
    best = np.linalg.norm(boxes[:, None] - boxes, axis=-1).sum(1).argmin(0)
    assert_same(voxels(), np.take_along_axis(boxes, best[None, ..., None], 0)[0])


@pytest.mark.parametrize("flags", [[], ["--device-memory", "200K"]])
def test_place_moves_the_voxels_as_they_are(apply, flags):
    volume = save("a.mhd", noise((64, 64, 64)))
    save("b.mhd", noise((2, 3, 4)), spacing=(3, 4, 5), origin=(1, 2, 3))
    apply("place", "like=b.mhd", *flags)
    image = sitk.ReadImage("out.mhd")
    assert (image.GetSpacing(), image.GetOrigin()) == ((3, 4, 5), (1, 2, 3))
    assert_same(voxels(), volume)


def test_convolve_takes_a_row_of_weights(apply):
    apply("convolve", "weights=1,0,0")
    assert_same(voxels(), SCORES[:, :, [1, 2, 3, 4, 5, 6, 6]].astype("f4"))
    assert "product" in apply("convolve", "weights=1,2,3", "size=2,2", status=2)
    assert "either" in apply("convolve", status=2)
