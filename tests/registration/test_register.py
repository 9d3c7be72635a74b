"""What `register` takes and gives besides the pose itself, and what it refuses."""

import numpy as np
import pytest
import SimpleITK as sitk

import voxflow as vf
from registration.phantoms import anatomy, error, picture, placed, pose, scan

TURNED = pose((25, -40, 70), (60, -35, 20))
FLAT = pose((0, 0, 30), (12, -7, 0))


def register(moving, fixed, **keys):
    out, transform, quality = vf.register(moving, fixed, all_outputs=True, **keys)
    return out, transform, {name: column[0] for name, column in quality.items()}


@pytest.mark.parametrize("suffix", ["tfm", "mat", "nii"])
@pytest.mark.parametrize(("make", "matrix"), [(scan, TURNED), (picture, FLAT)])
def test_simpleitk_gives_the_same_picture(make, matrix, suffix, tmp_path):
    moving, fixed = make(matrix), make()
    out, transform, _ = register(moving, fixed, model="affine")
    path = tmp_path / f"transform.{suffix}"
    vf.write(transform, path=path)
    if suffix == "nii":
        theirs = sitk.DisplacementFieldTransform(sitk.ReadImage(path, sitk.sitkVectorFloat64))
    else:
        theirs = sitk.ReadTransform(path)
    expected = sitk.Resample(vf.to_simpleitk(moving), vf.to_simpleitk(fixed), theirs)
    assert (out.size, out.origin) == (fixed.size, fixed.origin)
    np.testing.assert_allclose(out, sitk.GetArrayFromImage(expected), atol=0.1)


def test_a_ct_keeps_its_type_and_is_surrounded_by_air():
    def ct(matrix=None, **options):
        image = scan(matrix, **options)
        return vf.Image((np.asarray(image) * 1.7 - 1000).astype(np.int16), like=image)

    out = np.asarray(vf.register(ct(TURNED), ct(size=(70, 52, 46))))
    assert out.dtype == np.int16
    assert (out[..., 0] == -1000).all()


@pytest.mark.parametrize("model", ["rigid", "deformable"])
def test_colour_is_compared_by_its_luminance_and_keeps_its_colours(model):
    def stained(image):
        """Red is blank, so the first component alone would not do."""
        channels = 255 - np.asarray(image)[..., None] * (0, 0.2, 0.1)
        return vf.Image(channels.astype(np.uint8), origin=image.origin, vector=True)

    fixed = stained(picture())
    out, transform, _ = register(stained(picture(FLAT)), fixed, model=model, outside=255)
    assert np.abs(np.asarray(out, float) - fixed).mean() < 1
    np.testing.assert_allclose(transform.move_points([FLAT[:2, 3]])[0][:2], 0, atol=0.3)


def test_more_components_than_colour_has_are_refused():
    image = vf.Image(np.stack([picture()] * 5, axis=-1), vector=True)
    with pytest.raises(vf.Error, match="moving image is neither grey nor colour"):
        vf.register(image, picture())


def test_quality():
    matrix = pose((0, 0, 10), (8, 0, 0), (1.1, 1.1, 1))
    quality = register(scan(matrix, size=(54, 56, 46)), scan(), model="affine")[2]
    assert list(quality) == ["similarity_before", "similarity_after", "overlap", "least_jacobian"]
    assert quality["similarity_before"] < 0.5 < 0.85 < quality["similarity_after"] <= 1
    assert quality["overlap"] > 0.99
    assert quality["least_jacobian"] == pytest.approx(1.21, abs=0.01)


def test_a_slab_too_thin_to_measure_is_not_called_dissimilar():
    slab = scan(size=(48, 52, 2), centre=(0, 0, 1.3))
    _, transform, quality = register(slab, scan(), model="deformable")
    np.testing.assert_allclose(transform.move_points([(5, 9, 1)]), [(5, 9, 1)], atol=0.5)
    assert np.isnan(quality["similarity_after"])


def test_overlap_of_two_parts():
    """Each is 52 mm high, and they share 26 mm, where the egg is widest."""
    upper, lower = (scan(size=(48, 52, 21), centre=(0, 0, z)) for z in (13, -13))
    _, transform, quality = register(placed(upper, TURNED), lower)
    assert error(transform, TURNED) < 0.2
    assert 0.5 < quality["overlap"] < 0.7


@pytest.mark.parametrize("metric", ["auto", "information"])
def test_the_same_bits_each_time(metric):
    runs = [register(scan(TURNED), scan(), model="affine", metric=metric) for _ in range(2)]
    assert np.array_equal(runs[0][0], runs[1][0])
    assert np.array_equal(runs[0][1].matrix, runs[1][1].matrix)
    assert runs[0][2] == runs[1][2]


def test_slices_in_two_planes():
    planes = pose((90, 0, 0), (5, 6, 7)), pose((20, 70, 0), (-30, 0, 11))
    moving, fixed = (
        placed(scan(matrix, size=(130, 140, 1), spacing=(1, 1, 1)), plane)
        for matrix, plane in zip((FLAT, None), planes, strict=True)
    )
    out, transform, _ = register(moving, fixed)
    in_the_plane = vf.Transform(np.linalg.inv(planes[1]) @ transform.matrix)
    assert error(in_the_plane, planes[0] @ FLAT, flat=True) < 0.1
    assert np.abs(np.asarray(out) - np.asarray(fixed)).mean() < 3


def test_initial_is_improved_and_included():
    """No search finds a mirroring."""
    matrix = TURNED @ pose(stretch=(-1, 1, 1))
    rough = vf.Transform(pose((5, -4, 3), (4, 3, -5)) @ np.linalg.inv(matrix))
    _, transform, quality = register(scan(matrix), scan(), initial=rough)
    assert error(transform, matrix) < 0.1
    assert 0 < quality["similarity_before"] < 0.5 < quality["similarity_after"]


def test_initial_of_a_picture():
    rough = vf.Transform(np.linalg.inv(pose((0, 0, 26), (9, -5, 0)))[np.ix_([0, 1, 3], [0, 1, 3])])
    assert error(register(picture(FLAT), picture(), initial=rough)[1], FLAT, flat=True) < 0.1


def test_initial_as_a_field():
    """The field undoes a bend, and leaves a shift to be found."""

    def bend(points):
        return 6 * np.sin(points[..., :1] / 20) * (1, 0, 0)

    shift = np.array([3, -2, 2])
    fixed = scan(values=lambda p: anatomy(p + shift + bend(p + shift)))
    places = np.moveaxis(np.indices(fixed.shape)[::-1], 0, -1) * fixed.spacing + fixed.origin
    field = vf.Image(bend(places).astype(np.float32), like=fixed, vector=True)
    _, transform, quality = register(scan(), fixed, initial=field)
    points = np.random.default_rng(0).uniform(-25, 25, (50, 3))
    shifted = points + shift
    np.testing.assert_allclose(transform.move_points(shifted + bend(shifted)), points, atol=0.3)
    at_the_border = 1 + 6 / 20 * np.cos((fixed.origin[0] + 3 + 2.6 / 2) / 20)
    assert quality["least_jacobian"] == pytest.approx(at_the_border, abs=0.005)


def test_a_wrong_initial_is_refused():
    moving, fixed = scan(TURNED), scan()
    with pytest.raises(vf.Error, match="`initial` leaves the images without overlap"):
        vf.register(moving, fixed, initial=vf.Transform(pose(shift=(500, 0, 0))))
    with pytest.raises(vf.Error, match="`initial` is a 2D transform"):
        vf.register(moving, fixed, initial=vf.Transform(np.eye(3)))
    with pytest.raises(vf.Error, match="`initial` is the wrong way round"):
        vf.register(moving, fixed, initial=vf.Transform(TURNED, moving=fixed, fixed=moving))
    noise = vf.Image(np.random.default_rng(0).random(fixed.shape, np.float32), like=fixed)
    with pytest.raises(vf.Error, match="near `initial` matches no better than wrong ones"):
        vf.register(noise, fixed, initial=vf.Transform(np.eye(4)))


@pytest.mark.parametrize("value", [0, 7.3, np.nan])
@pytest.mark.parametrize("side", ["moving", "fixed"])
def test_a_blank_image_is_refused(side, value):
    image = scan()
    blank = vf.Image(np.full(image.shape, value, np.float32), like=image)
    with pytest.raises(vf.Error, match=f"the {side} image is blank or constant"):
        vf.register(*((blank, image) if side == "moving" else (image, blank)))


def test_unfit_inputs_are_refused():
    image = scan()
    with pytest.raises(vf.Error, match="the mask is empty"):
        vf.register(image, image, fixed_mask=vf.Image(np.zeros(image.shape, bool), like=image))
    with pytest.raises(vf.Error, match="moving-mask must lie on the grid of the moving image"):
        vf.register(image, image, moving_mask=scan(TURNED))
    with pytest.raises(vf.Error, match="one image is a slice and the other a volume"):
        vf.register(picture(), image)
    with pytest.raises(vf.Error, match="at least 4 voxels along x and y"):
        vf.register(scan(size=(40, 1, 40)), image)


def test_noise_is_refused():
    noise = vf.Image(np.random.default_rng(0).random((140, 130), np.float32))
    with pytest.raises(vf.Error, match="no pose matches clearly better than others"):
        vf.register(noise, picture())
