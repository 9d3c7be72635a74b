"""gamma, against a closed form and a search of every point. bench/dose.py has pymedphys."""

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.transform import Rotation

import voxflow as vf

SLACK = 0.002 + 1e-4


def rough(shape, seed):
    field = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=shape), 1)
    return (50 + 6 * field / field.std()).astype(np.float32)


def searched(dose, spacing, point, value, criterion, distance, limit):
    """The least gamma on a lattice, and on ever finer ones around its best points."""
    dims, last = dose.ndim, (np.array(dose.shape) - 1) * spacing

    def lattice(count):
        return np.stack(np.meshgrid(*[np.linspace(-1, 1, count)] * dims), -1).reshape(-1, dims)

    def squares(points):
        points = np.clip(points, 0, last)
        doses = ndimage.map_coordinates(dose, (points / spacing).T, float, 1, "nearest")
        return (((points - point) / distance) ** 2).sum(1) + ((doses - value) / criterion) ** 2

    reach = limit * distance
    points = point + reach * lattice(31)
    for step in reach / 15 / 2.0 ** np.arange(10):
        points = np.unique(np.clip(points, 0, last).round(9), axis=0)
        best = points[np.argsort(squares(points))[:40]]
        points = (best[:, None] + step * lattice(5)).reshape(-1, dims)
    return min(np.sqrt(squares(points).min()), limit)


@pytest.mark.parametrize(
    ("shape", "local", "percent"),
    [((6, 8, 9), False, 2), ((5, 8, 7), True, 1), ((12, 15), True, 3)],
)
def test_rough_doses_on_different_grids(shape, local, percent):
    dims = len(shape)
    spacing, other = np.array([3, 2, 2.5][-dims:]), np.array([3.7, 4.1, 5.3][-dims:])
    dose, reference = rough(shape, 1), rough((3, 4, 4)[-dims:], 2)
    found = vf.gamma(
        vf.Image(dose, spacing=spacing[::-1]),
        vf.Image(reference, spacing=other[::-1], origin=[-0.8] * dims),
        percent=percent,
        distance=2.5,
        local=local,
    )
    assert found.spacing[:dims] == pytest.approx(other[::-1])
    expected = np.empty(reference.shape)
    for index, value in np.ndenumerate(reference):
        criterion = percent / 100 * (value if local else reference.max())
        expected[index] = searched(dose, spacing, index * other - 0.8, value, criterion, 2.5, 2)
    assert expected.min() < 1 < expected.max()
    np.testing.assert_allclose(found, expected, atol=SLACK)


@pytest.mark.parametrize("schedule", ["cpu", "gpu"])
def test_a_ramp_on_a_turned_grid(succeeds, schedule):
    """Gamma is the distance from a point to a plane."""
    slope = np.array([0.9, -0.4, 0.3])
    turn = Rotation.from_euler("xyz", (20, 30, -40), degrees=True).as_matrix()
    at = 2.0 * np.stack(np.mgrid[:30, :30, :30][::-1], axis=-1)
    vf.write(vf.Image(np.float32(50 + at @ slope), spacing=(2, 2, 2)), "dose.nrrd")
    at = 25 + np.stack(np.mgrid[:5, :9, :11][::-1], axis=-1) @ turn.T
    offsets = np.random.default_rng(0).uniform(-9, 9, at.shape[:3])
    reference = np.float32(50 + at @ slope + offsets)
    vf.write(vf.Image(reference, origin=(25, 25, 25), direction=turn.ravel()), "reference.nrrd")
    words = [
        "gamma",
        "reference=reference.nrrd",
        "normalization=80",
        "limit=1.5",
        "-o",
        "gamma.nrrd",
    ]
    succeeds("apply", "dose.nrrd", *words, env={"VOXFLOW_SCHEDULE": schedule})
    expected = np.abs(offsets) / np.hypot(0.03 * 80, 3 * np.linalg.norm(slope))
    np.testing.assert_allclose(vf.read("gamma.nrrd"), np.minimum(expected, 1.5), atol=SLACK)


def test_the_summary_counts_what_reaches_the_threshold():
    """An even dose is no nearer anywhere else."""
    reference = np.float32([[100, 20, 19.9, 49, 52.9, 53.1, np.nan]])
    dose = vf.Image(np.full(reference.shape, 50, np.float32))
    found, summary = vf.gamma(dose, vf.Image(reference), threshold=20, all_outputs=True)
    expected = [2, 2, np.nan, 1 / 3, 2.9 / 3, 3.1 / 3, np.nan]
    np.testing.assert_allclose(np.asarray(found)[0], expected, atol=1e-5)
    assert {name: column[0] for name, column in summary.items()} == pytest.approx(
        {"pass_percent": 40, "voxels": 5, "passed": 2, "outside": 0}
        | {"mean": np.nanmean(expected), "max": 2, "normalization": 100}
    )


def test_the_ready_pipeline_gives_the_pass_rate(succeeds):
    reference = np.full((4, 5, 5), 50, np.float32)
    reference[0] = 51.5
    vf.write(vf.Image(reference), "reference.nrrd")
    vf.write(vf.Image(np.full_like(reference, 50)), "dose.nrrd")
    succeeds("run", "compare_doses", "input=dose.nrrd", "reference=reference.nrrd", "percent=2")
    assert vf.read("results/gamma.csv")["pass_percent"] == [75]


def test_a_plane_is_searched_for_in_a_volume():
    dose = vf.Image(np.broadcast_to(np.float32([10, 20, 30, 40])[:, None, None], (4, 5, 5)))
    film = vf.Image(np.full((1, 3, 3), 35, np.float32), origin=(1, 1, 1))
    expected = 15 / np.hypot(0.03 * 35, 3 * 10)
    np.testing.assert_allclose(vf.gamma(dose, film), expected, atol=SLACK)


def test_voxels_beyond_the_other_dose_do_not_pass_unseen():
    dose, reference = (vf.Image(np.ones((1, width), np.float32)) for width in (4, 12))
    with pytest.warns(vf.FilterWarning, match="8 of 12"):
        found, summary = vf.gamma(dose, reference, distance=2.5, all_outputs=True)
    expected = np.clip((np.arange(12) - 3) / 2.5, 0, 2)
    np.testing.assert_allclose(np.asarray(found)[0], expected, atol=SLACK)
    assert summary["pass_percent"][0] == 50


def test_what_cannot_be_compared_is_refused():
    ones = np.ones((4, 4, 4), np.float32)
    with pytest.raises(vf.Error, match="different places"):
        vf.gamma(vf.Image(ones), vf.Image(ones, origin=(0, 0, 99)))
    with pytest.raises(vf.Error, match="greatest dose is 0"):
        vf.gamma(vf.Image(ones), vf.Image(0 * ones))
    with pytest.raises(vf.Error, match="would cover more than"):
        vf.gamma(vf.Image(np.ones((99, 99, 99), np.uint8)), vf.Image(ones), limit=100)
