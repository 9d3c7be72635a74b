"""`n4` against SimpleITK, against known fields, and on input that it must refuse."""

import numpy as np
import pytest
import SimpleITK as sitk

import voxflow as vf

SHAPE = (30, 41, 37)


def places(shape):
    return np.meshgrid(*(np.linspace(-1, 1, n) * (n > 1) for n in shape), indexing="ij")


def phantom(shape=SHAPE, noise=0.0):
    """A ball of two tissues under a coil: its voxels, its mask and the field's logarithm."""
    axes = places(shape)
    random = np.random.default_rng(5)
    inside = sum(axis**2 for axis in axes) < 0.9
    tissue = np.where(sum(np.sin(11 * axis + k) for k, axis in enumerate(axes)) > 0, 300.0, 180.0)
    log_field = 0.5 * np.exp(-sum((axis - 0.5) ** 2 for axis in axes)) - 0.15 * axes[-2]
    clean = tissue * inside * np.exp(log_field + random.normal(0, 0.02, shape))
    voxels = np.hypot(clean + random.normal(0, noise, shape), random.normal(0, noise, shape))
    return voxels.astype(np.float32), inside.astype(np.uint8), log_field


def log_field(*images, **keys):
    return np.log(np.asarray(vf.n4(*images, all_outputs=True, **keys)[1]))


def by_itk(scan, mask, shrink, iterations=(50,) * 4, tolerance=0.001, fwhm=0.15):
    n4 = sitk.N4BiasFieldCorrectionImageFilter()
    n4.SetMaximumNumberOfIterations(iterations)
    n4.SetConvergenceThreshold(tolerance)
    n4.SetBiasFieldFullWidthAtHalfMaximum(fwhm)
    steps = np.broadcast_to(shrink, scan.GetDimension()).tolist()
    n4.Execute(sitk.Shrink(scan, steps), sitk.Shrink(mask, steps))
    return sitk.GetArrayFromImage(n4.GetLogBiasFieldAsImage(scan))


def arrays_by_itk(voxels, mask, **keys):
    squeezed = (sitk.GetImageFromArray(array.squeeze()) for array in (voxels, mask))
    return by_itk(*squeezed, **keys).reshape(voxels.shape)


@pytest.mark.parametrize(
    ("shape", "keys"),
    [
        (SHAPE, {"shrink": 3}),
        (SHAPE, {"shrink": (4, 3, 1), "iterations": (12, 3), "tolerance": 0, "fwhm": 0.3}),
        (SHAPE, {"shrink": 2, "iterations": (40, 40), "tolerance": 0.004}),
        ((2, 33, 40), {"shrink": (2, 2, 1), "iterations": (5, 5, 5)}),
        ((61, 47), {"shrink": 1}),
        ((90, 75), {"shrink": (2, 3), "iterations": (3,) * 6}),
        ((61, 1, 47), {"shrink": 2, "iterations": (9, 9)}),
        ((61, 47, 1), {"shrink": 2, "iterations": (9, 9)}),
    ],
    ids=str,
)
def test_the_field_is_itks(shape, keys):
    voxels, mask, _ = phantom(shape)
    if shape[0] == 2:
        voxels, mask = (np.stack([array] * 2) for array in phantom(shape[1:])[:2])
    expected = arrays_by_itk(voxels, mask, **keys)
    assert np.ptp(expected) > 0.05
    found = log_field(vf.Image(voxels), vf.Image(mask), **keys)
    np.testing.assert_allclose(found, expected, atol=2e-3)


def test_a_level_of_many_samples_ends_where_itks_rounding_ends_it():
    voxels, mask, _ = phantom((420, 400))
    keys = {"shrink": 1, "iterations": (50,), "tolerance": 0.001}
    found = log_field(vf.Image(voxels), vf.Image(mask), **keys)
    np.testing.assert_allclose(found, arrays_by_itk(voxels, mask, **keys), atol=2e-4)


def test_the_gpu_schedule_gives_itks_field(succeeds, tmp_path):
    voxels, mask, _ = phantom()
    for name, array in {"scan": voxels, "mask": mask}.items():
        sitk.WriteImage(sitk.GetImageFromArray(array), tmp_path / f"{name}.nii")
    (tmp_path / "n4.flow").write_text(
        "scan = read path=scan.nii\nmask = read path=mask.nii\n"
        "even = n4 scan mask shrink=2 iterations=40,5,5 tolerance=0.004\n"
        "write even.field path=field.nii"
    )
    succeeds("run", "n4.flow", cwd=tmp_path, env={"VOXFLOW_SCHEDULE": "gpu"})
    found = np.log(sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / "field.nii")))
    expected = arrays_by_itk(voxels, mask, shrink=2, iterations=(40, 5, 5), tolerance=0.004)
    np.testing.assert_allclose(found, expected, atol=2e-3)


@pytest.mark.parametrize(
    ("shape", "spacing", "noise"),
    [
        (SHAPE, (4, 4, 4), 0),
        (SHAPE, (4, 4, 4), 6),
        ((60, 70, 64), (0.1, 0.1, 0.1), 6),
        ((9, 150, 140), (1, 1, 12), 6),
        ((150, 140), (1, 1), 6),
    ],
    ids=["stripped", "noisy", "mouse", "thick-slices", "one-slice"],
)
def test_defaults_find_a_known_field(shape, spacing, noise):
    voxels, mask, truth = phantom(shape, noise)
    error = log_field(vf.Image(voxels, spacing=spacing)) - truth
    assert error[mask > 0].std() < truth[mask > 0].std() / 8


def test_neither_scale_nor_spikes_nor_dust_mislead_the_defaults():
    voxels, mask, truth = phantom()
    voxels[mask == 0] = 1e-20 * (np.arange((mask == 0).sum()) % 50 == 0)
    voxels[15, 20, 10:13] = 2e4
    for scale in (1e-9, 1e9):
        error = log_field(vf.Image(voxels * np.float32(scale))) - truth
        assert error[mask > 0].std() < truth[mask > 0].std() / 8


def test_values_without_a_logarithm_are_left_out_and_divided():
    voxels, mask, _ = phantom()
    voxels[12:17, 20, 10:30] = np.array([0, -5, np.nan, np.inf, -np.inf])[:, None]
    keys = {"shrink": 2, "iterations": (8, 8)}
    even, field = map(np.asarray, vf.n4(vf.Image(voxels), vf.Image(mask), all_outputs=True, **keys))
    expected = arrays_by_itk(voxels, mask * (np.isfinite(voxels) & (voxels > 0)), **keys)
    np.testing.assert_allclose(np.log(field), expected, atol=2e-3)
    np.testing.assert_allclose(even * field, voxels, rtol=1e-6)


def test_each_run_gives_the_same_bits():
    scan = vf.Image(phantom(noise=6)[0])
    assert len({np.asarray(vf.n4(scan)).tobytes() for _ in range(3)}) == 1


def refusals():
    voxels, mask, _ = phantom()
    yield "blank", [voxels * 0], {}
    yield "blank", [voxels * np.nan], {}
    yield "blank inside the mask", [voxels, mask * 0], {}
    yield "blank inside the mask", [voxels, 1 - mask], {}
    yield "constant", [voxels * 0 + 7], {}
    yield "constant", [mask.astype(np.float32)], {}
    yield "constant", [voxels[15:16, 20:21, 18:19]], {}
    yield "negative", [np.where(mask, voxels, np.float32(-1000))], {}
    yield "negative", [(voxels - voxels.mean()) / voxels.std()], {}
    yield "8 levels", [voxels], {"iterations": (1,) * 8}
    yield "one for each axis", [voxels], {"shrink": (2, 2)}


@pytest.mark.parametrize(("cause", "arrays", "keys"), list(refusals()))
def test_refusals_name_their_cause(cause, arrays, keys):
    with pytest.raises(vf.Error, match=cause):
        vf.n4(*map(vf.Image, arrays), **keys)


def test_a_real_brain_loses_a_known_field(shared_data):
    folder = shared_data / "registration" / "bias"
    truth = sitk.GetArrayFromImage(sitk.ReadImage(folder / "field.nii.gz"))
    found = log_field(vf.read(folder / "biased.nii.gz"))
    assert np.std(found[truth > 0] - np.log(truth[truth > 0])) < 0.025


def test_a_real_head_gets_itks_field(shared_data):
    scan, mask = (shared_data / "registration/head" / f"t1-biased{n}.nii.gz" for n in ("", "-mask"))
    inside = sitk.ReadImage(mask)
    expected = by_itk(sitk.ReadImage(scan, sitk.sitkFloat32), inside, 4)
    error = log_field(vf.read(scan), vf.read(mask), shrink=4) - expected
    assert abs(error[sitk.GetArrayViewFromImage(inside) > 0]).max() < 0.01
