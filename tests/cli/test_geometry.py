"""The files that `transform` reads, and what the geometry filters refuse."""

import struct

import numpy as np
import pytest
import SimpleITK as sitk

from cli.files import MASK, SCAN, load, save

# Round numbers would put points exactly on the border, where either answer is right.
CENTRE, SHIFT, AXIS = (-9, -11, 13), (1.313, -0.717, 2.109), (0.6, 0, -0.8)
MATRIX = (1.1, 0.1, -0.2, -0.15, 0.9, 0.05, 0.2, 0.1, 1.05)


def euler(x_first):
    transform = sitk.Euler3DTransform(CENTRE, 0.1, -0.2, 0.3, SHIFT)
    transform.SetComputeZYX(x_first)
    return transform


def scale(factors):
    transform = sitk.ScaleTransform(len(factors), factors)
    transform.SetCenter(CENTRE[: len(factors)])
    return transform


TRANSFORMS = {
    "affine": sitk.AffineTransform(MATRIX, SHIFT, CENTRE),
    "euler": euler(False),
    "euler-zyx": euler(True),
    "versor": sitk.VersorTransform(AXIS, 0.3, CENTRE),
    "versor-rigid": sitk.VersorRigid3DTransform(AXIS, 0.3, SHIFT, CENTRE),
    "similarity": sitk.Similarity3DTransform(1.2, AXIS, 0.3, SHIFT, CENTRE),
    "scale": scale((1.1, 0.8, 1.3)),
    "translation": sitk.TranslationTransform(3, SHIFT),
    "affine-2d": sitk.AffineTransform(MATRIX[:4], SHIFT[:2], CENTRE[:2]),
    "euler-2d": sitk.Euler2DTransform(CENTRE[:2], 0.3, SHIFT[:2]),
    "similarity-2d": sitk.Similarity2DTransform(1.2, 0.3, SHIFT[:2], CENTRE[:2]),
    "scale-2d": scale((1.1, 0.8)),
    "translation-2d": sitk.TranslationTransform(2, SHIFT[:2]),
}
COMPOSITE = sitk.CompositeTransform([TRANSFORMS[name] for name in ("affine", "euler", "scale")])


def check_file(succeeds, path, transform):
    if transform.GetDimension() == 2:
        save("scan.nii", SCAN[..., 0])
    succeeds("apply", "scan.nii", "transform", f"path={path}", "-o", "moved.nii")
    expected = sitk.GetArrayFromImage(sitk.Resample(sitk.ReadImage("scan.nii"), transform)).T
    assert np.count_nonzero(expected) > expected.size / 3
    np.testing.assert_allclose(load("moved.nii"), expected, atol=2e-3)


@pytest.mark.parametrize("suffix", ["tfm", "mat"])
@pytest.mark.parametrize("name", TRANSFORMS)
def test_each_kind_of_transform_moves_as_in_itk(succeeds, name, suffix):
    sitk.WriteTransform(TRANSFORMS[name], f"saved.{suffix}")
    check_file(succeeds, f"saved.{suffix}", TRANSFORMS[name])


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", " \t\n\n# déplacé\n").replace(": ", " :\t"),
        lambda text: text.replace("Parameters", "parameters").rstrip(),
    ],
    ids=["windows", "cr", "spaces", "case"],
)
def test_a_composite_as_people_save_it(succeeds, folder, retype):
    path = folder / "saved.txt"
    sitk.WriteTransform(COMPOSITE, path)
    path.write_bytes(retype(path.read_text()).encode())
    check_file(succeeds, path, COMPOSITE)


@pytest.mark.parametrize(("order", "code"), [("<", 10), (">", 1010)])
def test_float32_as_ants_writes_it(succeeds, folder, order, code):
    def variable(name, values):
        header = struct.pack(f"{order}5i", code, len(values), 1, 0, len(name) + 1)
        return header + name + b"\0" + struct.pack(f"{order}{len(values)}f", *values)

    content = variable(b"AffineTransform_float_3_3", MATRIX + SHIFT) + variable(b"fixed", CENTRE)
    (folder / "ants.mat").write_bytes(content)
    check_file(succeeds, "ants.mat", TRANSFORMS["affine"])


def test_a_2d_transform_joins_slices_at_different_heights(succeeds, flow):
    sitk.WriteTransform(TRANSFORMS["euler-2d"], "saved.tfm")
    pipeline = flow(
        "scan = read path=scan.nii",
        "moving = slice scan index=3",
        "fixed = slice scan index=9",
        "moved = transform moving fixed path=saved.tfm",
        "write moved path=moved.nii",
    )
    succeeds("run", pipeline)
    expected = sitk.Resample(sitk.ReadImage("scan.nii")[:, :, 3], TRANSFORMS["euler-2d"])
    moved = load("moved.nii").squeeze()
    np.testing.assert_allclose(moved, sitk.GetArrayFromImage(expected).T, atol=2e-3)


def test_a_2d_field_joins_slices_at_different_heights(succeeds, flow):
    pipeline = flow(
        "scan = read path=scan.nii",
        "moving = slice scan index=3",
        "fixed = slice scan index=9",
        "zero = math fixed expr=0*a",
        "field = merge zero zero",
        "moved = warp moving field",
        "write moved path=moved.nii",
    )
    succeeds("run", pipeline)
    np.testing.assert_array_equal(load("moved.nii").squeeze(), load("scan.nii")[:, :, 3])


def test_a_2d_field_holds_at_the_height_of_the_wanted_grid(succeeds, fails, flow):
    moving = sitk.ReadImage("scan.nii")[:, :, 3]
    field = sitk.GetImageFromArray(np.full((40, 40, 2), SHIFT[:2]), isVector=True)
    field.SetOrigin((-100, -100))
    field.SetSpacing((5, 5))
    sitk.WriteImage(field, "field.mha")
    lines = ["scan = read path=scan.nii", "field = read path=field.mha", "a = slice scan index=3"]
    succeeds("run", flow(*lines, "moved = warp a field a", "write moved path=moved.nii"))
    expected = sitk.GetArrayFromImage(sitk.Resample(moving, sitk.DisplacementFieldTransform(field)))
    np.testing.assert_allclose(load("moved.nii").squeeze(), expected.T, atol=2e-3)
    volume = flow(*lines, "moved = warp scan field scan", "write moved path=volume.nii")
    assert "2 in 2D" in fails(1, "run", volume)


def test_a_2d_transform_is_refused_for_a_slice_that_it_would_leave(fails):
    sitk.WriteTransform(TRANSFORMS["euler-2d"], "saved.tfm")
    words = ("slice", "axis=y", "transform", "path=saved.tfm")
    assert "not axial" in fails(1, "apply", "scan.nii", *words, "-o", "moved.nii")


@pytest.mark.parametrize(
    ("transform", "fault"),
    [(scale((1, 0, 1)), "no inverse"), (sitk.TranslationTransform(2, (1, 2)), "is 2D")],
)
def test_a_transform_that_cannot_be_applied_is_refused(fails, transform, fault):
    sitk.WriteTransform(transform, "bad.tfm")
    words = ["transform", "path=bad.tfm", "invert=true"]
    assert fault in fails(1, "apply", "scan.nii", *words, "-o", "out.nii")


@pytest.mark.parametrize(
    ("status", "words", "fault"),
    [
        (2, "crop", "one way"),
        (2, "crop size=3 from=0,0,0 to=1,1,1", "one way"),
        (2, "crop from=0,0,0", "one way"),
        (2, "crop from=0,0 to=1,1", "three numbers"),
        (2, "crop size=3,3", "3 axes"),
        (1, "crop start=0,0,10 size=6", "index 15 along z"),
        (1, "crop start=21,0,0", "index 21 along x"),
        (1, "crop from=5,5,5 to=9,9,9", "LPS"),
        (2, "pad", "margin="),
        (2, "flip axis=w", "axes"),
        (2, "flip axis=x,0", "different"),
        (2, "permute order=x,z", "all three"),
        (2, "reorient to=RAL", "no orientation"),
        (2, "reorient to=RASI", "no orientation"),
        (1, "slice axis=y index=18", "0 to 17"),
        (1, "slice position=0,0,-50", "0 to 14"),
        (2, "slice normal=0,0,0", "no length"),
        (2, "slice normal=0,0,1 index=3", "neither"),
        (2, "slice index=3 position=0,0,0", "not both"),
        (2, "slice spacing=1", "resample"),
    ],
)
def test_wrong_keys_are_explained(fails, status, words, fault):
    assert fault in fails(status, "apply", "scan.nii", *words.split(), "-o", "out.nii")


def test_cropping_to_an_empty_mask_warns(succeeds, flow):
    save("mask.nii", MASK * 0)
    reads = ["scan = read path=scan.nii", "mask = read path=mask.nii"]
    result = succeeds("run", flow(*reads, "kept = crop scan mask", "write kept path=kept.nii"))
    assert "empty" in result.stderr
    np.testing.assert_array_equal(load("kept.nii"), SCAN)


def test_a_field_needs_a_component_per_axis(fails, flow):
    lines = ["scan = read path=scan.nii", "moved = warp scan scan", "write moved path=out.nii"]
    assert "components" in fails(1, "run", flow(*lines))


def test_each_frame_is_rearranged(succeeds):
    series = np.stack([SCAN, SCAN + 1, SCAN + 2], axis=-1)
    save("series.nii", series)
    succeeds("apply", "series.nii", "reorient", "to=LAS", "crop", "start=2", "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii"), series[::-1][2:, 2:, 2:])
