"""pipelines/fmri_motion.flow, on a real run."""

import nibabel
import numpy as np
from PIL import Image

from cli.files import load, rows


def unsteadiness(run):
    """The mean deviation over time in the head, away from the ends of the slab."""
    inner = run[:, :, 3:-3].astype(float)
    return inner.std(3)[inner[..., 0] > inner.mean()].mean()


def test_the_run_becomes_steady(voxflow, shared_data, tmp_path):
    source = shared_data / "registration/fmri/moved.nii.gz"
    result = voxflow("run", "fmri_motion", f"input={source}", "reference=7", f"out={tmp_path}")
    assert (result.returncode, result.stderr) == (0, "")

    given, corrected = load(source), load(tmp_path / "corrected.nii.gz")
    assert unsteadiness(corrected) < unsteadiness(given) / 4
    np.testing.assert_array_equal(corrected[..., 7], given[..., 7])
    np.testing.assert_allclose(load(tmp_path / "mean.nii.gz"), corrected.mean(3), atol=1e-3)
    headers = [nibabel.load(path).header for path in (source, tmp_path / "corrected.nii.gz")]
    np.testing.assert_allclose(*(header.get_zooms() for header in headers), rtol=1e-6)

    table = rows(tmp_path / "motion.csv")
    assert len(table) == (tmp_path / "motion.tfm").read_text().count("#Transform") == 20
    assert abs(table[7]["trans_x"]) < 1e-3 < abs(table[0]["trans_x"])

    pixels = np.asarray(Image.open(tmp_path / "fmri_motion.png")).astype(int)
    for view in np.array_split(pixels, 3, axis=1):
        assert 0.002 < np.mean(view[..., 0] - view[..., 1] > 150) < 0.05


def test_as_a_filter_it_steadies_a_run_with_its_own_motion(succeeds, shared_data, tmp_path):
    source = shared_data / "registration/fmri/bold.nii.gz"
    succeeds("apply", source, "fmri_motion", "-o", "steady.nii", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["steady.nii"]
    assert unsteadiness(load(tmp_path / "steady.nii")) < 0.9 * unsteadiness(load(source))
