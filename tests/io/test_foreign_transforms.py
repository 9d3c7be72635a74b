"""The matrices and fields of FreeSurfer, FSL, greedy, SPM and NiftyReg."""

import re

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage
from scipy.interpolate import BSpline

from transform_tools import (
    RAS_TO_LPS,
    affine,
    apply,
    assert_near,
    fsl_coordinates,
    points_of,
    probe,
    save_blank,
    taken,
    through,
    wobble,
)

SETS = ["fsnative_to-bold", "fsnative_to-scanner", "scanner_to-bold", "scanner_to-fsnative"]
IMAGES = ["fixed = read path=fixed.nii", "moving = read path=moving.nii"]
BOTH = "like=fixed moving=moving"
MOTION = affine((8, -12, 20), (1.1, 0.95, 1.05), (4, -3, 6))  # fixed to moving, in RAS


def lta_volumes(path):
    """The size and voxel-to-RAS matrix of the source and the destination, by nibabel's rule."""
    for part in path.read_text().split("volume info\n")[1:]:
        lines = {key: value.split() for key, value in re.findall(r"(\w+) *= (.*)", part)}
        header = nibabel.freesurfer.mghformat.MGHHeader()
        header["dims"][:3], header["delta"] = lines["volume"], lines["voxelsize"]
        header["Mdc"] = [lines[f"{axis}ras"] for axis in "xyz"]
        header["Pxyz_c"] = lines["cras"]
        yield tuple(header["dims"][:3]), header.get_affine()


def lta_matrix(path):
    return np.loadtxt(path.read_text().split("1 4 4\n")[1].splitlines()[:4])


@pytest.fixture(params=SETS)
def published(request, files, shared_data):
    """The stem of one transform in three forms, whose images are in the folder."""
    stem = shared_data / "registration/transforms" / request.param
    for name, volume in zip(
        ("moving", "fixed"), lta_volumes(stem.with_suffix(".lta")), strict=True
    ):
        save_blank(files / f"{name}.nii", *volume)
    return stem


def test_the_published_sets_agree(files, published):
    corners = sitk.Image((2, 2, 2), sitk.sitkUInt8)
    corners.SetOrigin((-128,) * 3)
    corners.SetSpacing((256,) * 3)
    expected = through(sitk.ReadTransform(f"{published}.tfm"), points_of(corners))
    for words in (f"{published}.tfm", f"{published}.lta", f"{published}.fsl {BOTH}"):
        assert_near(taken(files, words, corners, IMAGES), expected)
    written = sitk.ReadTransform(files.convert(f"{published}.lta", "a.tfm"))
    assert_near(through(written, points_of(corners)), expected)


def test_the_published_sets_are_written_as_they_are(files, published):
    writes = [f"write t {BOTH} path={words}" for words in ("a.lta", "a.mat convention=fsl")]
    files.run(*IMAGES, f"t = read path={published}.tfm", *writes)
    for path in (files / "a.mat", files.convert(f"{published}.lta", "b.fsl")):
        np.testing.assert_allclose(np.loadtxt(path), np.loadtxt(f"{published}.fsl"), atol=2e-4)

    original = published.with_suffix(".lta")
    (_, source), (_, target) = volumes = list(lta_volumes(original))
    for (size, matrix), expected in zip(lta_volumes(files / "a.lta"), volumes, strict=True):
        assert size == expected[0]
        np.testing.assert_allclose(matrix, expected[1], atol=1e-4)
    expected = lta_matrix(original)
    if "VOX_TO_VOX" in original.read_text():
        expected = target @ expected @ np.linalg.inv(source)
    np.testing.assert_allclose(lta_matrix(files / "a.lta"), expected, atol=2e-4)


def test_info_shows_the_matrix_and_the_grids(files, shared_data):
    stem = shared_data / "registration/transforms/scanner_to-bold"
    about = files.info(f"{stem}.lta")
    assert (about["format"], about["transform"]) == ("FreeSurfer LTA", "3D, affine")
    sizes = {grid["image"]: grid["size"] for grid in about["grids"]}
    assert sizes == {"fixed": [160, 192, 192], "moving": [64, 64, 34]}
    points = points_of(probe())
    expected = through(sitk.ReadTransform(f"{stem}.tfm"), points)
    assert_near(apply(np.array(about["matrix"]), points), expected)
    assert re.search(r"matrix .*\n.*moving +64x64x34", files.succeed("info", f"{stem}.lta"), re.S)
    assert "fixed image" in files.info(f"{stem}.fsl")["needs"]


def test_an_lta_without_grids(files):
    sitk.WriteTransform(sitk.TranslationTransform(3, (1, 2, 3)), files / "a.tfm")
    files.convert("a.tfm", "a.lta")
    assert "moving= and like=" in files.warnings
    np.testing.assert_array_equal(lta_matrix(files / "a.lta")[:3, 3], (1, 2, -3))
    assert_near(taken(files, "a.lta"), np.add(points_of(probe()), (1, 2, 3)))


@pytest.mark.parametrize(("convention", "to_lps"), [("ras", RAS_TO_LPS), ("lps", np.eye(4))])
def test_a_bare_matrix_needs_its_convention(files, convention, to_lps):
    np.savetxt(files / "a.mat", MOTION, delimiter="\t", newline="\r\n", encoding="utf-8-sig")
    np.savetxt(files / "line.txt", MOTION[:3].reshape(1, 12), header="as AFNI writes it")
    assert "convention=fsl" in files.refuse("apply", "a.mat", "-o", "b.tfm")
    assert "convention" in files.info("a.mat")["needs"]
    expected = apply(to_lps @ MOTION @ to_lps, points_of(probe()))
    for name in ("a.mat", "line.txt"):
        assert_near(taken(files, f"{name} convention={convention}"), expected)
    key = f"convention={convention}"
    files.run(f"t = read path=a.mat {key}", f"write t path=b.txt {key}")
    np.testing.assert_array_equal(np.loadtxt(files / "b.txt"), MOTION)


def test_a_2d_matrix_of_greedy(files):
    matrix = MOTION[np.ix_([0, 1, 3], [0, 1, 3])]
    np.savetxt(files / "a.mat", matrix)
    expected = -apply(matrix, -points_of(probe(2)))
    assert_near(taken(files, "a.mat convention=ras", probe(2)), expected)


class Pair:
    """A fixed and a moving image in the folder, and a deformation between them in RAS."""

    def __init__(self, files, fixed_sign=1, moving_sign=-1):
        self.files = files
        grid = affine((5, 0, -10), (2 * fixed_sign, 2.5, 3), (-9, -14, -11))
        self.fixed = save_blank(files / "fixed.nii", (11, 10, 9), grid)
        grid = affine((-90, 4, 0), (1.5 * moving_sign, 2, 1), (7, -20, 25))
        self.moving = save_blank(files / "moving.nii", (20, 22, 30), grid)
        self.indices = np.moveaxis(np.indices(self.fixed.shape), 0, -1)
        self.points = apply(self.fixed.affine, self.indices)
        self.positions = apply(MOTION, self.points) + wobble(self.points)
        self.to_fsl = fsl_coordinates(self.moving) @ np.linalg.inv(self.moving.affine)

    def save(self, vectors, name="a.nii.gz", to_ras=None, extensions=(), **fields):
        to_ras = self.fixed.affine if to_ras is None else to_ras
        image = nibabel.Nifti1Image(vectors.astype("f4"), to_ras)
        for key, value in fields.items():
            image.header[key] = value
        for matrix in extensions:
            content = matrix.astype("f4").tobytes()
            image.header.extensions.append(nibabel.nifti1.Nifti1Extension(0, content))
        nibabel.save(image, self.files / name)

    def assert_leads_to(self, words, positions):
        expected = apply(RAS_TO_LPS, positions).transpose(2, 1, 0, 3)
        assert_near(taken(self.files, words, "fixed.nii", IMAGES), expected)


def five_axes(vectors):
    return vectors[:, :, :, None]


@pytest.mark.parametrize("signs", [(1, 1), (1, -1), (-1, 1)])
@pytest.mark.parametrize("is_relative", [True, False])
@pytest.mark.parametrize(("intent", "convention"), [(2006, "auto"), (0, "fsl")])
def test_the_fields_of_fnirt(files, signs, is_relative, intent, convention):
    pair = Pair(files, *signs)
    start = apply(fsl_coordinates(pair.fixed), pair.indices)
    pair.save(apply(pair.to_fsl, pair.positions) - is_relative * start, intent_code=intent)
    pair.assert_leads_to(f"a.nii.gz convention={convention} moving=moving", pair.positions)


def test_a_field_of_fsl_that_could_be_either(files):
    pair = Pair(files)
    start = apply(fsl_coordinates(pair.fixed), pair.indices)
    pair.save(0.6 * start)
    assert "convention=fsl," in files.refuse("info", "a.nii.gz", "convention=auto")
    assert "fsl-absolute" in files.refuse("info", "a.nii.gz", "convention=fsl")
    for name, scale in (("absolute", 0.6), ("relative", 1.6)):
        expected = apply(np.linalg.inv(pair.to_fsl), scale * start)
        pair.assert_leads_to(f"a.nii.gz convention=fsl-{name} moving=moving", expected)


def test_fsl_does_not_mirror_an_image_without_an_orientation(files):
    nibabel.save(nibabel.Nifti1Image(np.zeros((4, 4, 4), "u1"), None), files / "a.nii")
    np.savetxt(files / "a.fsl", affine((0, 0, 0), 1, (1, 0, 0)))
    moved = taken(files, "a.fsl like=a moving=a", before=["a = read path=a.nii"])
    assert_near(moved, points_of(probe()) - (1, 0, 0))


@pytest.mark.parametrize(
    ("intent", "degree", "distances", "sign"),
    [(2007, 3, (4, 3, 5), -1), (2007, 3, (2, 1, 3), 1), (2009, 2, (4, 3, 5), -1)],
)
def test_the_coefficients_of_fnirt(files, intent, degree, distances, sign):
    pair = Pair(files, sign)
    size, spacing = np.array(pair.fixed.shape), pair.fixed.header.get_zooms()
    knots = np.where(np.equal(distances, 1), size, np.ceil((size + 1) / distances) + 2).astype(int)
    coefficients = np.random.default_rng(0).uniform(-2, 2, (*knots, 3))
    basis = BSpline.basis_element(np.arange(degree + 2) - (degree + 1) / 2, extrapolate=False)
    weights = [
        np.nan_to_num(basis(np.arange(n)[:, None] / step + (step > 1) - np.arange(count)))
        for n, step, count in zip(size, distances, knots, strict=True)
    ]
    offsets = np.einsum("xi,yj,zk,ijkc->xyzc", *weights, coefficients, optimize=True)[::-sign]

    image = nibabel.Nifti1Image(coefficients.astype("f4"), None)
    image.set_qform(affine((0, 0, 0), distances, size), 1)
    image.set_sform(MOTION, 1)
    image.header.set_intent(intent, allow_unknown=True)
    for axis in range(3):
        image.header[f"intent_p{axis + 1}"] = spacing[axis]
    nibabel.save(image, files / "a.nii.gz")
    start = apply(fsl_coordinates(pair.fixed), pair.indices)
    expected = apply(np.linalg.inv(pair.to_fsl), apply(np.linalg.inv(MOTION), start) + offsets)
    pair.assert_leads_to(f"a.nii.gz convention=auto {BOTH}", expected)
    assert not files.warnings

    assert "convention=auto" in files.refuse("apply", "a.nii.gz", "-o", "b.nii")
    swapped = "t = read path=a.nii.gz convention=auto like=moving moving=fixed"
    (files / "a.flow").write_text("\n".join([*IMAGES, swapped, "write t path=a.h5"]))
    assert "not the fixed image" in files.refuse("run", "a.flow")


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("a.nii", {"descrip": "Deformation"}),
        ("y_a.nii", {}),
        ("a.nii", {"intent_name": "NREG_TRANS", "intent_code": 1007}),
    ],
)
def test_positions_in_ras(files, name, fields):
    pair = Pair(files)
    pair.save(five_axes(pair.positions), name, **fields)
    pair.assert_leads_to(f"{name} convention=auto", pair.positions)
    written = sitk.ReadTransform(files.convert(name, "a.h5", "convention=auto"))
    assert_near(through(written, apply(RAS_TO_LPS, pair.points)), apply(RAS_TO_LPS, pair.positions))


def test_positions_are_not_taken_for_displacements(files):
    pair = Pair(files)
    pair.save(five_axes(pair.positions), intent_code=1007)
    assert "convention=spm" in files.refuse("info", "a.nii.gz", "convention=auto")
    pair.assert_leads_to("a.nii.gz convention=spm", pair.positions)


def test_positions_go_on_beyond_their_grid_and_past_holes(files):
    pair = Pair(files)
    positions = apply(MOTION, pair.points)
    positions[4:6, 4:6] = np.nan
    pair.save(five_axes(positions), "y_a.nii")
    far = probe()
    far.SetOrigin((90, 80, 70))
    expected = apply(RAS_TO_LPS @ MOTION @ RAS_TO_LPS, points_of(far))
    assert_near(taken(files, "y_a.nii convention=auto", far), expected)


@pytest.mark.parametrize(
    ("fields", "convention"),
    [
        ({"intent_name": "NREG_TRANS", "intent_p1": 1}, "auto"),
        ({"intent_code": 1006}, "auto"),
        ({"intent_code": 1006}, "ras"),
        ({"intent_code": 1007}, "ras"),
    ],
)
def test_displacements_in_ras(files, fields, convention):
    pair = Pair(files)
    pair.save(five_axes(pair.positions - pair.points), **fields)
    pair.assert_leads_to(f"a.nii.gz convention={convention}", pair.positions)


@pytest.mark.parametrize(("kind", "order"), [(2, 3), (6, 1)])
@pytest.mark.parametrize("extensions", [0, 2])
def test_the_control_points_of_niftyreg(files, kind, order, extensions):
    pair = Pair(files)
    lattice = pair.fixed.affine @ affine((0, 0, 0), 4, (-8, -8, -8))
    knots = apply(lattice, np.moveaxis(np.indices((8, 8, 8)), 0, -1))
    knots = apply(MOTION, knots) + np.random.default_rng(0).uniform(-2, 2, knots.shape)
    matrices = [affine((2, 0, 3), 1, (1, -2, 1)), affine((0, 9, 0), 1.1, (3, 0, 0))][:extensions]
    pair.save(
        five_axes(knots), "a.nii.gz", lattice, matrices, intent_name="NREG_TRANS", intent_p1=kind
    )
    before, after = matrices or [np.eye(4)] * 2
    at = np.moveaxis(apply(np.linalg.inv(lattice) @ before, pair.points), -1, 0)
    parts = [
        ndimage.map_coordinates(part, at, order=order, prefilter=False)
        for part in np.moveaxis(knots, -1, 0)
    ]
    pair.assert_leads_to("a.nii.gz convention=auto", apply(after, np.stack(parts, -1)))


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"intent_name": "NREG_TRANS", "intent_p1": 5}, "velocities"),
        ({"intent_name": "NREG_CPP_FILE"}, "early NiftyReg"),
        ({"intent_code": 2008}, "DCT"),
        ({"intent_code": 2016}, "topup"),
        ({"intent_code": 2007}, "do not fit"),
        ({"intent_code": 1008}, "'positions'"),
    ],
)
def test_other_fields_are_refused_by_name(files, fields, fault):
    pair = Pair(files)
    pair.save(five_axes(pair.positions), **fields)
    assert fault in files.refuse("info", "a.nii.gz", "convention=auto")


def test_a_convention_is_never_ignored(files):
    sitk.WriteTransform(sitk.AffineTransform(3), files / "a.tfm")
    assert "to 'write'" in files.refuse("apply", "a.tfm", "-o", "b.mat", "convention=ras")
    pair = Pair(files)
    pair.save(five_axes(pair.positions), intent_name="NREG_TRANS")
    assert "another convention" in files.refuse("info", "a.nii.gz", "convention=fsl")


@pytest.mark.parametrize(
    "line", ["a = read path=fixed.nii moving=moving", "write fixed like=moving path=a.nii"]
)
def test_only_transforms_take_the_two_images(files, line):
    Pair(files)
    (files / "a.flow").write_text("\n".join([*IMAGES, line, "write moving path=b.nii"]))
    assert "are for a transform" in files.refuse("run", "a.flow", status=2)
