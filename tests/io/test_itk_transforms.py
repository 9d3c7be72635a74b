"""ITK's transform files, read and written, against SimpleITK."""

import struct

import h5py
import numpy as np
import pytest
import SimpleITK as sitk
from scipy.interpolate import RBFInterpolator

from transform_tools import (
    ITK_HEADER,
    assert_near,
    assert_reads_as,
    entry,
    entry_of,
    field_of,
    points_of,
    probe,
    surrounding,
    taken,
    through,
    wobble,
)

CENTRE, SHIFT, VERSOR = (-9, -11, 13), (1.313, -0.717, 2.109), (0.1, -0.2, 0.15)
MATRIX = (1.1, 0.1, -0.2, -0.15, 0.9, 0.05, 0.2, 0.1, 1.05)
SCALES, SKEWS = (1.1, 0.8, 1.3), (0.01, -0.02, 0.03, 0.04, -0.05, 0.06)
FLAT_CENTRE, FLAT_SHIFT = CENTRE[:2], SHIFT[:2]
AFFINE, FLAT_AFFINE = MATRIX + SHIFT, MATRIX[:4] + FLAT_SHIFT

LINEAR = [
    *((name, AFFINE, CENTRE) for name in ("AffineTransform", "MatrixOffsetTransformBase")),
    *(
        (name, FLAT_AFFINE, FLAT_CENTRE)
        for name in ("AffineTransform", "MatrixOffsetTransformBase")
    ),
    ("ScalableAffineTransform", AFFINE, CENTRE),
    ("FixedCenterOfRotationAffineTransform", (*AFFINE, 0, 0, 0), CENTRE),
    ("CenteredAffineTransform", MATRIX + CENTRE + SHIFT, CENTRE),
    ("CenteredAffineTransform", MATRIX[:4] + FLAT_CENTRE + FLAT_SHIFT, FLAT_CENTRE),
    ("Euler3DTransform", VERSOR + SHIFT, CENTRE),
    ("Euler3DTransform", VERSOR + SHIFT, (*CENTRE, 1)),
    ("CenteredEuler3DTransform", VERSOR + CENTRE + SHIFT, (*CENTRE, 0)),
    ("CenteredEuler3DTransform", VERSOR + CENTRE + SHIFT, (*CENTRE, 1)),
    ("QuaternionRigidTransform", (*VERSOR, 0.9, *SHIFT), CENTRE),
    ("VersorTransform", VERSOR, CENTRE),
    ("VersorRigid3DTransform", VERSOR + SHIFT, CENTRE),
    ("Similarity3DTransform", (*VERSOR, *SHIFT, 1.2), CENTRE),
    ("ScaleVersor3DTransform", VERSOR + SHIFT + SCALES, CENTRE),
    ("ScaleSkewVersor3DTransform", VERSOR + SHIFT + SCALES + SKEWS, CENTRE),
    ("ComposeScaleSkewVersor3DTransform", VERSOR + SHIFT + SCALES + SKEWS[:3], CENTRE),
    *((name, (0.3, *FLAT_SHIFT), FLAT_CENTRE) for name in ("Rigid2DTransform", "Euler2DTransform")),
    ("CenteredRigid2DTransform", (0.3, *FLAT_CENTRE, *FLAT_SHIFT), FLAT_CENTRE),
    ("Similarity2DTransform", (1.2, 0.3, *FLAT_SHIFT), FLAT_CENTRE),
    ("CenteredSimilarity2DTransform", (1.2, 0.3, *FLAT_CENTRE, *FLAT_SHIFT), FLAT_CENTRE),
    ("ScaleTransform", SCALES, CENTRE),
    ("ScaleTransform", SCALES[:2], FLAT_CENTRE),
    ("ScaleLogarithmicTransform", VERSOR, CENTRE),
    ("TranslationTransform", SHIFT, ()),
    ("TranslationTransform", FLAT_SHIFT, ()),
    ("IdentityTransform", (), ()),
]


def linear(dims=3):
    return sitk.AffineTransform(MATRIX[: dims * dims], SHIFT[:dims], CENTRE[:dims])


def bspline(dims=3):
    transform = sitk.BSplineTransformInitializer(surrounding(dims), (2, 3, 1)[:dims])
    count = transform.GetNumberOfParameters()
    transform.SetParameters(np.random.default_rng(1).uniform(-4, 4, count))
    return transform


def field(dims=3):
    image = surrounding(dims)
    return sitk.DisplacementFieldTransform(field_of(wobble(points_of(image)), image))


def chain(dims=3):
    return sitk.CompositeTransform([linear(dims), bspline(dims), field(dims)])


def read_back(files, path):
    """SimpleITK's points for a file that voxflow wrote."""
    transform = sitk.ReadTransform(files / path)
    return through(transform, points_of(probe(transform.GetDimension())))


@pytest.mark.parametrize(("name", "parameters", "fixed"), LINEAR)
def test_each_linear_class(files, name, parameters, fixed):
    dims = 2 if len(fixed or parameters) == 2 else 3
    text = entry(name, parameters, fixed, dims)
    (files / "a.tfm").write_text(ITK_HEADER + text)
    # SimpleITK takes some of the classes only as parts.
    (files / "b.tfm").write_text(ITK_HEADER + entry("CompositeTransform", dims=dims) + text)
    assert_reads_as(files, "a.tfm", sitk.ReadTransform(files / "b.tfm"))


@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize(
    ("make", "ending"),
    [(make, ending) for make in (linear, bspline, field) for ending in ("tfm", "mat", "h5")]
    + [(chain, "txt"), (chain, "hdf5")],
)
def test_each_container_both_ways(files, make, ending, dims):
    transform = make(dims)
    sitk.WriteTransform(transform, files / f"a.{ending}")
    assert_reads_as(files, f"a.{ending}", transform)
    files.convert(f"a.{ending}", f"b.{ending}")
    assert not files.warnings
    assert_near(read_back(files, f"b.{ending}"), through(transform, points_of(probe(dims))))


@pytest.mark.parametrize("smoothing", ["Gaussian", "BSpline"])
def test_fields_that_smooth_their_updates(files, smoothing):
    name = f"{smoothing}SmoothingOnUpdateDisplacementFieldTransform"
    (files / "a.tfm").write_text(ITK_HEADER + entry_of(field(), name))
    assert_reads_as(files, "a.tfm", field())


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
def test_text_as_people_save_it(files, retype):
    path = files / "a.txt"
    sitk.WriteTransform(chain(), path)
    path.write_bytes(retype(path.read_text()).encode())
    assert_reads_as(files, "a.txt", chain())


@pytest.mark.parametrize(("order", "code"), [("<", 10), (">", 1010)])
def test_float32_as_ants_writes_it(files, order, code):
    def variable(name, values):
        header = struct.pack(f"{order}5i", code, len(values), 1, 0, len(name) + 1)
        return header + name + b"\0" + struct.pack(f"{order}{len(values)}f", *values)

    content = variable(b"AffineTransform_float_3_3", AFFINE) + variable(b"fixed", CENTRE)
    (files / "a.mat").write_bytes(content)
    assert_reads_as(files, "a.mat", linear())


def test_hdf5_of_early_itk_with_packed_floats(files):
    with h5py.File(files / "a.h5", "w") as file:
        group = file.create_group("TransformGroup/0")
        group["TransformType"] = np.array([b"DisplacementFieldTransform_float_3_3"])
        group["TranformFixedParameters"] = field().GetFixedParameters()
        numbers = np.float32(field().GetParameters())
        group.create_dataset("TranformParameters", data=numbers, compression="gzip", shuffle=True)
    assert_reads_as(files, "a.h5", field())


def with_bulk(points):
    return through(linear(), points) + through(bspline(), points) - points


def test_a_bspline_with_its_bulk_transform(files):
    text = entry_of(bspline(), "BSplineDeformableTransform") + entry_of(linear())
    (files / "a.tfm").write_text(ITK_HEADER + text)
    expected = with_bulk(points_of(probe()))
    assert_near(taken(files, "a.tfm"), expected)
    assert_near(read_back(files, files.convert("a.tfm", "b.h5")), expected)


def test_a_bspline_without_a_direction(files):
    transform = bspline()
    fixed, parameters = transform.GetFixedParameters()[:9], transform.GetParameters()
    transform.SetFixedParameters((*fixed, *np.eye(3).ravel()))
    transform.SetParameters(parameters)
    old = entry("BSplineDeformableTransform", parameters, fixed)
    (files / "a.tfm").write_text(ITK_HEADER + old + entry("IdentityTransform", ()))
    assert_reads_as(files, "a.tfm", transform)


SOURCES = np.random.default_rng(2).uniform(-20, 20, (9, 3))
TARGETS = SOURCES + 2 * wobble(SOURCES)


def thin_plate(points, dims=3):
    spline = RBFInterpolator(SOURCES[:, :dims], TARGETS[:, :dims], kernel="linear", degree=1)
    return spline(points.reshape(-1, dims)).reshape(points.shape)


@pytest.mark.parametrize("dims", [2, 3])
def test_a_thin_plate_spline(files, dims):
    text = entry("ThinPlateSplineKernelTransform", SOURCES[:, :dims], TARGETS[:, :dims], dims)
    (files / "a.tfm").write_text(ITK_HEADER + text)
    files.convert("a.tfm", "b.h5")
    assert "SimpleITK do not" in files.warnings
    for name in ("a.tfm", "b.h5"):
        assert_near(taken(files, name, probe(dims)), thin_plate(points_of(probe(dims)), dims))


@pytest.mark.parametrize(
    ("text", "forward"),
    [
        (entry_of(field(), "InverseDisplacementFieldTransform"), lambda p: through(field(), p)),
        (entry_of(bspline(), "InverseBSplineTransform"), lambda p: through(bspline(), p)),
        (entry_of(bspline(), "InverseBSplineDeformableTransform") + entry_of(linear()), with_bulk),
        (entry("InverseThinPlateSplineKernelTransform", SOURCES, TARGETS), thin_plate),
    ],
    ids=["field", "bspline", "bulk", "thin-plate"],
)
def test_the_inverses_of_slicer(files, text, forward):
    (files / "a.tfm").write_text(ITK_HEADER + text)
    files.convert("a.tfm", "b.h5")
    assert "3D Slicer reads its Inverse" in files.warnings
    for name in ("a.tfm", "b.h5"):
        assert_near(forward(taken(files, name)), points_of(probe()))


@pytest.mark.parametrize(
    "name",
    [
        "registration/transforms/affine-antsComposite.h5",
        "faults/composite.h5",
        "faults/bspline.tfm",
    ],
)
def test_sample_files(files, shared_data, name):
    assert_reads_as(files, shared_data / name, sitk.ReadTransform(shared_data / name))


def parameters_in(path):
    lines = path.read_text().splitlines()
    return np.loadtxt([line.split(":")[1] for line in lines if line.startswith("Parameters")])


@pytest.mark.parametrize("between", ["a.tfm", "a.h5", "a.mat"])
def test_a_list_flows_as_frames(files, shared_data, between):
    path = shared_data / "registration/transforms/hmc-itk.tfm"
    expected = parameters_in(path)
    assert files.info(path)["frames"] == len(expected) > 2
    written = files.convert(files.convert(path, between), "b.tfm")
    np.testing.assert_array_equal(parameters_in(written), expected)
    assert_near(read_back(files, written), read_back(files, path))
    for name in ("c.lta", "c.nii"):
        assert "go into a .tfm" in files.refuse("apply", path, "-o", name)


@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize("ending", ["nii", "nii.gz", "nrrd", "mha"])
def test_a_chain_becomes_one_field_on_its_fixed_grid(files, ending, dims):
    sitk.WriteTransform(chain(dims), files / "a.h5")
    written = sitk.ReadImage(files.convert("a.h5", f"b.{ending}"), sitk.sitkVectorFloat64)
    points = points_of(surrounding(dims))
    assert_near(points_of(written), points)
    inner = (slice(1, -1),) * dims  # the B-spline's border runs through the outer voxels
    moved = points + sitk.GetArrayFromImage(written)
    assert_near(moved[inner], through(chain(dims), points)[inner])
    assert_reads_as(files, f"b.{ending} convention=auto", sitk.DisplacementFieldTransform(written))


def test_the_inverse_warp_of_ants(files):
    image = surrounding()
    for name, sign in (("Warp", 1), ("InverseWarp", -1)):
        sitk.WriteImage(field_of(sign * wobble(points_of(image)), image), files / f"{name}.nii.gz")
    files.run(
        "warp = read path=Warp.nii.gz inverse=InverseWarp.nii.gz",
        "back = invert-transform warp",
        "write back path=back.h5",
    )
    inverse = sitk.ReadImage(files / "InverseWarp.nii.gz")
    expected = through(sitk.DisplacementFieldTransform(inverse), points_of(probe()))
    assert_near(read_back(files, "back.h5"), expected)
    assert "does not undo" in files.refuse("info", "Warp.nii.gz", "inverse=Warp.nii.gz")


@pytest.mark.parametrize(
    ("make", "words", "status", "fault"),
    [
        (chain, "b.mat", 1, "only in .h5 and .tfm"),
        (bspline, "b.lta", 1, "not affine"),
        (field, "b.txt convention=ras", 1, "not affine"),
        (linear, "b.fsl", 1, "moving= and like="),
        (linear, "b.nii", 1, "like="),
        (linear, "b.png", 2, "a transform is written as"),
        (linear, "b.h5 convention=ras", 2, ".txt or .mat"),
        (linear, "b.tfm encoding=gzip", 2, "no choice"),
    ],
)
def test_a_format_that_cannot_hold_it_refuses(files, make, words, status, fault):
    sitk.WriteTransform(make(), files / "a.h5")
    (files / "a.flow").write_text(f"t = read path=a.h5\nwrite t path={words}")
    assert fault in files.refuse("run", "a.flow", status=status)


def test_a_long_list_in_hdf5(files):
    shifts = np.arange(4500.0).reshape(-1, 3)
    text = "".join(entry("TranslationTransform", shift) for shift in shifts)
    (files / "a.tfm").write_text(ITK_HEADER + text)
    written = files.convert(files.convert("a.tfm", "a.h5"), "b.tfm")
    np.testing.assert_array_equal(parameters_in(written)[:, 9:], shifts)
