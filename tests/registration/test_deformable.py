"""The deformable stage recovers known bends of a made-up anatomy."""

import numpy as np
import pytest
import SimpleITK as sitk

import voxflow as vf
from registration.phantoms import RADII, anatomy, moved, picture, placed, pose, scan

POINTS = np.random.default_rng(0).uniform(-0.5, 0.5, (300, 3)) * RADII
FLAT = POINTS[:, :2]


def bend(points):
    """Up to 4 mm along each axis, in waves that no affine follows. It keeps z = 0 in its plane."""
    x, y, z = np.moveaxis(points, -1, 0)
    waves = [np.sin(y / 11 + 1) * np.cos(z / 19), np.cos(x / 10), np.sin(z / 12) * np.cos(y / 17)]
    return points + 4 * np.stack(waves, -1)


def bent(points):
    return anatomy(bend(points))


def still(image):
    return vf.make_transform(image, translate=(0,) * len(image.size))


def deform(moving, fixed, **keys):
    return vf.register(moving, fixed, model="deformable", all_outputs=True, **keys)


def miss(transform, points=POINTS, truth=bend):
    """The mean mm by which the moving image's points fail to land on the fixed ones."""
    axes = points.shape[1]
    there = truth(np.pad(points, ((0, 0), (0, 3 - axes))))[:, :axes]
    return np.linalg.norm(transform.move_points(there)[:, :axes] - points, axis=1).mean()


def changed(image, change):
    return vf.Image(change(np.array(image)).astype(np.float32), like=image)


def jacobians(transform):
    """Of the exported field, by NumPy's central differences. Its grid lies along L, P and S."""
    field = vf.to_field(transform)
    vectors, dims = np.asarray(field), np.asarray(field).shape[-1]
    slopes = np.gradient(vectors, *field.spacing[:dims][::-1], axis=range(dims))[::-1]
    return np.linalg.det(np.stack(slopes, -1) + np.eye(dims))


@pytest.fixture(scope="module")
def fixed():
    return scan(values=bent)


def test_volumes(fixed):
    assert miss(vf.register(scan(), fixed, model="affine", all_outputs=True)[1]) > 2
    _, transform, quality = deform(scan(), fixed)
    assert miss(transform) < 0.5
    assert quality["similarity_before"][0] < 0.7 < 0.9 < quality["similarity_after"][0]


@pytest.mark.parametrize("metric", ["auto", "information"])
def test_pictures(metric):
    fixed = picture(values=bent)
    assert miss(deform(picture(), fixed, metric=metric, initial=still(fixed))[1], FLAT) < 0.5


def test_slices_that_are_not_axial():
    lean, other = pose((70, 0, 20), (5, 8, -3)), pose((-30, 50, 0))
    moving, fixed = placed(picture(), other), placed(picture(values=bent), lean)
    transform = deform(moving, fixed, initial=vf.Transform(lean @ np.linalg.inv(other)))[1]
    points = POINTS * (1, 1, 0)
    found = transform.move_points(moved(other, bend(points)))
    assert np.linalg.norm(found - moved(lean, points), axis=1).mean() < 0.5


def test_it_includes_the_affine_stage(fixed):
    matrix = pose((25, -40, 170), (60, -35, 20), (1.1, 0.95, 1))
    transform = deform(scan(matrix, size=(52, 52, 52)), fixed)[1]
    assert miss(transform, truth=lambda points: moved(matrix, bend(points))) < 0.5


@pytest.mark.parametrize(
    ("metric", "contrast"),
    [
        ("auto", lambda value: -np.abs(value - 0.25)),
        ("correlation", lambda value: -np.abs(value - 0.25)),
        ("descriptor", lambda value: -np.abs(value - 0.25)),
        ("information", lambda value: np.exp(-3 * value)),
    ],
)
def test_another_contrast(fixed, metric, contrast):
    moving = scan(values=lambda points: contrast(anatomy(points)))
    assert miss(deform(moving, fixed, metric=metric)[1]) < 1


def test_bias_noise_and_nan(fixed):
    def spoil(voxels):
        voxels *= np.geomspace(0.5, 2, voxels.shape[-1])
        voxels += np.random.default_rng(0).normal(0, 10, voxels.shape)
        voxels[20:24, 20:26, 10:16] = voxels[5, 5, 5] = np.nan
        return voxels

    transform = deform(
        changed(scan(), spoil), changed(fixed, lambda v: np.where(v < 1, np.nan, v))
    )[1]
    assert miss(transform) < 0.8
    assert jacobians(transform).min() > 0


@pytest.mark.parametrize("thick", ["fixed", "moving"])
@pytest.mark.parametrize("axis", [0, 2])
def test_thick_slices(thick, axis):
    size, spacing = np.roll((20, 60, 60), axis), np.roll((6, 2, 2), axis)
    options = {thick: {"size": tuple(size), "spacing": tuple(spacing.tolist())}}
    moving, fixed = scan(**options.get("moving", {})), scan(values=bent, **options.get("fixed", {}))
    assert miss(deform(moving, fixed)[1]) < 1


@pytest.mark.parametrize("side", ["fixed", "moving"])
def test_what_a_mask_leaves_out_has_no_say(side):
    images = {"moving": picture(), "fixed": picture(values=bent)}
    counts = np.ones((140, 130), np.uint8)
    counts[50:80, 60:90] = 0
    mask = vf.Image(counts, like=images[side])
    lesion = np.zeros(counts.shape)
    lesion[56:74, 66:84] = 900
    keys = {"initial": still(mask), f"{side}_mask": mask}
    healthy = deform(*images.values(), **keys)[1]
    images[side] = changed(images[side], lambda voxels: voxels + lesion)
    ill = deform(*images.values(), **keys)[1]
    assert miss(healthy, FLAT) < 1
    assert miss(ill, FLAT) == pytest.approx(miss(healthy, FLAT), abs=0.02)


def test_large_motion():
    """One side moves by 20 mm, which is more than the length of most of its lumps."""

    def breathe(points):
        push = 20 * np.exp(-np.sum((points - (15, 0, 0)) ** 2, axis=-1) / (2 * 22**2))
        return points + push[..., None] * (0, 1, 0)

    transform = deform(scan(), scan(values=lambda points: anatomy(breathe(points))))[1]
    assert miss(transform, truth=breathe) < 0.8


@pytest.mark.parametrize("make", [scan, picture])
def test_other_anatomies_do_not_fold_and_have_an_inverse(make):
    """Only their outlines agree, so the forces inside pull every way."""
    fixed = make(values=lambda points: anatomy(points, seed=1))
    _, transform, quality = deform(make(), fixed, initial=still(fixed))
    volumes = jacobians(transform)
    assert 0 < volumes.min() < 0.5
    assert quality["least_jacobian"][0] == pytest.approx(volumes.min(), abs=1e-3)
    points = POINTS[:, : len(fixed.size)]
    there = transform.inverse().move_points(points)
    np.testing.assert_allclose(transform.move_points(there), points, atol=0.005)


def test_equal_images_stay(fixed):
    assert np.abs(vf.to_field(deform(fixed, fixed)[1])).max() < 0.1 * fixed.spacing[0]


@pytest.mark.parametrize("metric", ["correlation", "information", "descriptor"])
def test_the_same_bits_each_time(fixed, metric):
    first, second = (vf.to_field(deform(scan(), fixed, metric=metric)[1]) for _ in range(2))
    assert np.array_equal(first, second)


@pytest.mark.parametrize("suffix", ["nii", "h5"])
@pytest.mark.parametrize("make", [scan, picture])
def test_simpleitk_gives_the_same_picture(make, suffix, tmp_path):
    moving, fixed = make(pose((0, 0, 30), (4, -9, 0))), make(values=bent)
    if make is scan:
        fixed = placed(fixed, pose((20, -10, 30)))
    out, transform, _ = deform(moving, fixed)
    path = tmp_path / f"transform.{suffix}"
    vf.write(transform, path=path)
    if suffix == "nii":
        theirs = sitk.DisplacementFieldTransform(sitk.ReadImage(path, sitk.sitkVectorFloat64))
    else:
        theirs = sitk.ReadTransform(path)
    expected = sitk.Resample(vf.to_simpleitk(moving), vf.to_simpleitk(fixed), theirs)
    np.testing.assert_allclose(out, sitk.GetArrayFromImage(expected), atol=0.1)


def test_the_gpu_schedule(succeeds, fixed, tmp_path):
    vf.write(scan(), tmp_path / "moving.nii")
    vf.write(fixed, tmp_path / "fixed.nii")
    lines = ["moving = read path=moving.nii", "fixed = read path=fixed.nii"]
    lines += ["match = register moving fixed model=deformable", "write match.transform path=a.nii"]
    (tmp_path / "a.flow").write_text("\n".join(lines))
    succeeds("run", "a.flow", cwd=tmp_path, env={"VOXFLOW_SCHEDULE": "gpu"})
    assert miss(vf.from_field(vf.read(tmp_path / "a.nii"))) < 0.5
