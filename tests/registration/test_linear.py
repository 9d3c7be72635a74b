"""The rigid and affine stages recover known moves of a made-up anatomy."""

import numpy as np
import pytest

import voxflow as vf
from registration.phantoms import anatomy, error, picture, pose, scan

TURNED = pose((25, -40, 70), (60, -35, 20))
NEARBY = pose((4, -3, 6), (5, -3, 2))


def found(moving, fixed, **keys):
    return vf.register(moving, fixed, all_outputs=True, **keys)[1]


@pytest.mark.parametrize(
    "angles", [(0, 0, 0), (180, 0, 0), (0, 180, 0), (0, 0, 180), (90, 0, 90), (-130, 55, 17)]
)
def test_any_orientation_and_offset(angles):
    matrix = pose(angles, (300, -120, 75))
    assert error(found(scan(matrix), scan()), matrix) < 0.1


def test_affine():
    matrix = TURNED @ pose(stretch=(1.12, 0.9, 1.05)) @ pose((0, 20, 10))
    assert error(found(scan(matrix), scan(), model="affine"), matrix) < 0.2


def test_rigid_does_not_stretch():
    linear = found(scan(pose(stretch=(1.06, 0.95, 1))), scan()).matrix[:3, :3]
    np.testing.assert_allclose(linear @ linear.T, np.eye(3), atol=1e-9)


@pytest.mark.parametrize("metric", ["auto", "correlation", "information", "descriptor"])
def test_opposed_contrasts(metric):
    moving = scan(TURNED, values=lambda p: 1 - anatomy(p))
    assert error(found(moving, scan(), metric=metric), TURNED) < 0.2


def test_contrasts_that_only_mutual_information_relates():
    moving = scan(TURNED, values=lambda p: np.abs(np.sin(5 * anatomy(p))))
    assert error(found(moving, scan()), TURNED) < 0.2


def test_half_the_size():
    matrix = TURNED @ pose(stretch=(0.55, 0.55, 0.55))
    assert error(found(scan(matrix, spacing=(1.4,) * 3), scan(), model="affine"), matrix) < 0.3


def test_a_smooth_shape_without_detail():
    def lumps(points):
        centres = [(0, 0, 0), (22, 0, 0), (0, -26, 8)]
        return sum(np.exp(-((points - c) ** 2).sum(-1) / 350) / n for n, c in enumerate(centres, 1))

    assert error(found(scan(NEARBY, values=lumps), scan(values=lumps)), NEARBY) < 0.5


@pytest.mark.parametrize(("scale", "offset"), [(1e-12, 0), (1e12, 0), (1, -1e6)])
def test_any_range_of_values(scale, offset):
    moving = scan(TURNED, values=lambda p: anatomy(p) * scale + offset / 1000)
    assert error(found(moving, scan()), TURNED) < 0.1


@pytest.mark.parametrize("metric", ["auto", "information", "descriptor"])
@pytest.mark.parametrize(("model", "stretch"), [("rigid", 1), ("affine", 1.1)])
def test_pictures(metric, model, stretch):
    matrix = pose((0, 0, 160), (40, -70, 0), (stretch, 1, 1))
    transform = found(picture(matrix), picture(), model=model, metric=metric)
    assert error(transform, matrix, flat=True) < 0.1


@pytest.mark.parametrize("slab_moves", [True, False])
def test_a_slab_of_thick_slices(slab_moves):
    slab = scan(TURNED, size=(80, 80, 7), spacing=(1.5, 1.5, 6), centre=(5, -10, 12))
    transform = found(slab, scan()) if slab_moves else found(scan(), slab).inverse()
    assert error(transform, TURNED) < 0.5


def test_bias_noise_and_missing_voxels():
    image = scan(TURNED, values=lambda p: anatomy(p) * np.exp(p[..., 0] / 50))
    random = np.random.default_rng(1)
    voxels = np.array(image) + random.normal(0, 20, image.shape).astype(np.float32)
    voxels[random.random(image.shape) < 0.01] = np.nan
    voxels[10:20, 15:30, 20:] = np.nan
    voxels[30, 30, 30] = np.inf
    assert error(found(vf.Image(voxels, like=image), scan()), TURNED) < 0.4


@pytest.mark.parametrize("port", ["fixed_mask", "moving_mask"])
def test_a_mask_chooses_between_parts_that_move_differently(port):
    def torn(points):
        return np.where(points[..., 1] > 12, anatomy(points), anatomy(points - (9, 0, 5)))

    moving, fixed = scan(NEARBY, values=torn), scan()
    mask = scan(NEARBY if port == "moving_mask" else None, values=lambda p: p[..., 1] > 18)
    assert error(found(moving, fixed), NEARBY) > 8
    assert error(found(moving, fixed, **{port: mask}), NEARBY) < 0.5


@pytest.mark.parametrize(
    ("metric", "make", "matrix"),
    [("auto", scan, TURNED), ("information", picture, pose((0, 0, 160), (40, -70, 0)))],
)
def test_the_gpu_schedule(succeeds, tmp_path, metric, make, matrix):
    vf.write(make(matrix), tmp_path / "moving.nii")
    vf.write(make(), tmp_path / "fixed.nii")
    (tmp_path / "a.flow").write_text(
        "moving = read path=moving.nii\nfixed = read path=fixed.nii\n"
        f"aligned = register moving fixed model=affine metric={metric}\n"
        "write aligned.transform path=found.tfm"
    )
    succeeds("run", "a.flow", cwd=tmp_path, env={"VOXFLOW_SCHEDULE": "gpu"})
    assert error(vf.read(tmp_path / "found.tfm"), matrix, flat=make is picture) < 0.1
