"""`fit-tensor` against DIPY, and against tensors that are known."""

from pathlib import Path

import nibabel
import numpy as np
import pytest
from dipy.core.gradients import gradient_table
from dipy.reconst.dti import TensorModel
from scipy.spatial.transform import Rotation

from diffusion.scans import B_VALUES, GRADIENTS, gradients_of, save_scan
from vendor_series import dcm2niix, unpack

MAPS = ("fa", "md", "colour", "tensor")


@pytest.fixture
def fit(succeeds):
    def run(path, **env):
        lines = [f"scan = read path={path}", "fit = fit-tensor scan"]
        lines += [f"write fit.{name} path={name}.nii" for name in MAPS]
        Path("fit.flow").write_text("\n".join(lines))
        succeeds("run", "fit.flow", env=env)
        fa, md, colour, tensor = (np.asarray(nibabel.load(f"{m}.nii").dataobj) for m in MAPS)
        return fa, md, np.stack([colour[c] for c in "RGB"], -1), tensor[..., 0, :]

    return run


def assert_equals_dipy(maps, path, inside):
    b_values, gradients = gradients_of(path)
    model = TensorModel(gradient_table(b_values, bvecs=gradients), fit_method="WLS")
    theirs = model.fit(nibabel.load(path).get_fdata()[inside])
    fa, md, colour, _ = (values[inside] for values in maps)
    np.testing.assert_allclose(fa, theirs.fa, atol=1e-3)
    np.testing.assert_allclose(md, theirs.md, rtol=1e-4, atol=1e-8)
    has_axis = theirs.evals[:, 0] > 1.01 * theirs.evals[:, 1]
    np.testing.assert_allclose(colour[has_axis], 255 * theirs.color_fa[has_axis], atol=1)


def signals(tensors, b_values, gradients):
    return 900 * np.exp(-b_values * np.einsum("fi,...ij,fj->...f", gradients, tensors, gradients))


def random_tensors(random, size):
    axes = Rotation.random(np.prod(size), random).as_matrix().reshape(*size, 3, 3)
    return axes * random.uniform(2e-4, 2e-3, (*size, 1, 3)) @ np.swapaxes(axes, -1, -2)


@pytest.mark.parametrize("schedule", ["cpu", "gpu"])
def test_noisy_shells_equal_dipy(fit, schedule):
    random = np.random.default_rng(1)
    b_values = np.repeat([0, 700, 2000], [3, 12, 20])
    gradients = Rotation.random(35, random).apply([1, 0, 0]) * (b_values > 0)[:, None]
    voxels = signals(random_tensors(random, (11, 9, 7)), b_values, gradients)
    voxels = np.abs(voxels + random.normal(0, 20, voxels.shape))
    save_scan("dwi.nii", voxels, b_values=b_values, gradients=gradients)
    maps = fit("dwi.nii", VOXFLOW_SCHEDULE=schedule)
    assert_equals_dipy(maps, "dwi.nii", np.ones(voxels.shape[:3], bool))


@pytest.mark.parametrize("name", ["siemens-mosaic-dwi-decubitus", "canon-enhanced-dwi"])
def test_real_scans_equal_dipy(fit, shared_data, tmp_path, name):
    (scan,) = dcm2niix(unpack(shared_data, name, tmp_path), tmp_path / "theirs").values()
    voxels = scan.get_fdata()
    inside = (voxels[..., 0] > 2 * voxels[..., 0].mean()) & (voxels.min(-1) > 0)
    inside.flat[np.arange(inside.size) % 7 > 0] = False
    assert_equals_dipy(fit(scan.get_filename()), scan.get_filename(), inside)


def test_known_tensors_come_back_in_lps_and_a_trace_is_left_out(fit):
    tensors = random_tensors(np.random.default_rng(2), (5, 4, 3))
    b_values, gradients = np.append(B_VALUES, 1000), np.vstack([GRADIENTS, [0, 0, 0]])
    voxels = signals(tensors, b_values, gradients)
    voxels[..., -1] = 1
    voxels[0, 0, 0] = tensors[0, 0, 0] = 0
    voxels[1, 0, 0, 2] = tensors[1, 0, 0] = np.nan
    fa, md, colour, tensor = fit(
        save_scan("dwi.nii", voxels, b_values=b_values, gradients=gradients)
    )
    np.testing.assert_allclose(tensor, tensors[..., *np.triu_indices(3)], atol=1e-8)
    np.testing.assert_allclose(md, np.trace(tensors, axis1=-1, axis2=-2) / 3, atol=1e-8)
    assert fa[0, 0, 0] == 0
    assert np.isnan(fa[1, 0, 0])
    assert not colour[:2, 0, 0].any()


def test_frames_that_give_no_tensor_are_refused(refusal):
    words = ("apply", "dwi.nii", "fit-tensor", "-o", "fa.nii")
    save_scan("dwi.nii", gradients=GRADIENTS[[0, 1, 2, 3, 1, 2, 3]])
    assert "do not determine a tensor" in refusal(*words)
    Path("dwi.bval").unlink()
    Path("dwi.bvec").unlink()
    assert "needs a .bval and a .bvec" in refusal(*words)
