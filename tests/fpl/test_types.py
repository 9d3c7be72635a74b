"""Types that make one image of others, against their rules."""

from dataclasses import dataclass, field

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage
from skimage.morphology import skeletonize

from fpl import rules
from fpl.files import ORIGIN, SPACING, assert_same, block, export, load, noise, save, voxels

GREY, VOLUME = noise((20, 27)), noise((9, 12, 15))
REAL, DEEP = noise((20, 27), "f4", 100), noise((9, 12, 15), "f4", 100)
COLOUR, FIELD = noise((20, 27, 3)), noise((10, 13, 2), "f4", 5)
LABELS = np.digitize(rules.blur(GREY, 1.5, (0, 1)), [120, 140]).astype("u1")
SOLIDS = (rules.blur(VOLUME, 1, (0, 1, 2)) > 125).astype("u1")
SPECKLE = GREY // 8 + LABELS * np.uint8(100)
TIES = {"slack": 1, "share": 0.02}  # float32 and float64 may round or truncate a value apart


@dataclass
class Case:
    kind: str
    images: list
    expected: np.ndarray
    attributes: dict = field(default_factory=dict)
    tolerance: dict = field(default_factory=dict)
    spacing: tuple = ()

    def write(self):
        names = "ab"[: len(self.images)]
        for name, image in zip(names, self.images, strict=True):
            origin = ORIGIN if name == "a" else (0, 0, 0)
            save(f"{name}.mhd", image, image.shape[-1] <= 3, origin=origin)
        work = block("work", self.kind, *names, **self.attributes)
        return "".join(map(load, names)) + work + export("work")


CASES = [
    Case("GaussianSmoothing", [GREY], rules.smooth(GREY, 0.5), {}, TIES),
    Case("GaussianSmoothing", [VOLUME], rules.smooth(VOLUME, 1.2), {"stdev": 1.2}, TIES),
    Case("GaussianSmoothing", [REAL], rules.smooth(REAL, 6), {"stdev": 6}),
    Case(
        "ImageSharpening",
        [COLOUR],
        rules.like(COLOUR, COLOUR + 0.5 * (COLOUR - rules.blur(COLOUR, 1, (0, 1)))),
        {"gain": 0.5, "stdev": 1},
        TIES,
    ),
    Case("LaplacianOfGaussian", [REAL], rules.laplacian_of_gaussian(REAL)),
    Case("ImageGradient", [REAL], rules.gradient(REAL)),
    Case("ImageGradient", [DEEP], rules.gradient(DEEP)),
    Case(
        "NonLocalMeans",
        [SPECKLE],
        rules.non_local_means(SPECKLE, 0.15, 3, 3, 0.5),
        {"search-size": 3},
        TIES,
    ),
    Case("VectorMedianFilter", [FIELD], rules.vector_median(FIELD, 5), {"window-size": 5}),
    Case("IntensityClipping", [GREY], GREY.clip(20, 99), {"min": 20.7, "max": 99.9}),
    Case("IntensityNormalization", [REAL], (REAL - REAL.min()) / np.ptp(REAL)),
    Case("ZeroMeanUnitVariance", [REAL], (REAL - REAL.mean()) / REAL.std()),
    Case("ImageInverter", [REAL], REAL.max() + REAL.min() - REAL),
    Case("ImageAdd", [GREY // 2, REAL], rules.like(GREY, GREY // 2 + REAL)),
    Case(
        "ImageMultiply",
        [VOLUME, DEEP / 128],
        rules.like(VOLUME, VOLUME * (DEEP / 128), np.trunc),
    ),
    Case("HounsefieldConverter", [VOLUME.astype("u2")], VOLUME.astype("i2") - 1024),
    Case("ColorToGrayscale", [COLOUR], rules.like(COLOUR, COLOUR.mean(-1))),
    Case("GrayscaleToColor", [GREY], np.stack([GREY] * 3, -1)),
    Case("ImageChannelConverter", [COLOUR], COLOUR),
    Case("ImageResizer", [REAL], rules.resize(REAL, (31, 10)), {"size": "10 31"}),
    Case("ImageResizer", [GREY], rules.resize(GREY, (40, 18)), {"size": "18 40"}, TIES),
    Case(
        "ImageResizer",
        [DEEP],
        rules.resize(DEEP, (3, 24, 5), 0),
        {"size": "5 24 3", "interpolate": False},
        spacing=(1.5, 0.5, 6),
    ),
    Case(
        "ImageResampler",
        [REAL],
        rules.resample(REAL, (0.25, 1.5)),
        {"spacing-x": 0.75, "spacing-y": 0.25},
        spacing=(0.75, 0.25),
    ),
    Case("IsotropicResampler", [VOLUME], rules.resample(VOLUME, (0.25, 0.5, 1)), spacing=[0.5] * 3),
    Case("ImageFlipper", [DEEP], DEEP[::-1, :, ::-1], {"horizontal": True, "depth": True}),
    Case("ImageTransposer", [REAL], REAL.T, spacing=(1, 0.5)),
    Case(
        "ImageTransposer", [DEEP], DEEP.transpose(1, 2, 0), {"axes": "2 0 1"}, spacing=(2, 0.5, 1)
    ),
    Case("ImageSlicer", [DEEP], DEEP[:, :, 7], {"orthogonal-slice-plane": "X"}),
    Case(
        "BinaryThresholding",
        [GREY],
        ((GREY >= 50) & (GREY <= 99)).astype("u1"),
        {"lower-threshold": 50, "upper-threshold": 99},
    ),
    Case("Dilation", [LABELS], rules.dilate(LABELS, 5), {"kernel-size": 5}),
    Case("Erosion", [SOLIDS], rules.erode(SOLIDS, 3)),
    Case("LabelModifier", [LABELS], np.uint8([0, 7, 1])[LABELS], {"label-changes": "1 2 2 1 1 7"}),
    Case("FillHoles", [LABELS], ndimage.binary_fill_holes(LABELS).astype("u1")),
    Case("Skeletonization", [LABELS], (skeletonize(LABELS > 0, method="lee") > 0).astype("u1")),
    Case("UltrasoundImageEnhancement", [GREY], rules.enhance(GREY, 60), {"reject": 60}, TIES),
    Case(
        "EnvelopeAndLogCompressor",
        [FIELD],
        20 * np.log10(np.linalg.norm(FIELD, axis=-1) / np.linalg.norm(FIELD, axis=-1).max()),
    ),
    Case(
        "TissueSegmentation",
        [COLOUR],
        rules.tissue(COLOUR, 330, (5, 3)),
        {"threshold": 330, "dilate-kernel-size": 5, "erode-kernel-size": 3},
    ),
    Case("TensorToSegmentation", [FIELD.round()], rules.labels(FIELD.round(), 2), {"threshold": 2}),
    Case("TensorToSegmentation", [REAL], (REAL > 40).astype("u1"), {"threshold": 40}),
    Case("TensorToImage", [FIELD], FIELD[..., ::-1], {"channels": "1 0"}),
    Case("RunUntilFinished", [GREY], GREY),
    Case("StartTimer", [GREY], GREY),
    Case("StopTimer", [GREY], GREY),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.kind)
def test_type_follows_its_rule_and_so_does_its_flow(case, command, voxflow, folder):
    text = case.write()
    command(text)
    result = sitk.ReadImage("out.mhd")
    actual = voxels()
    assert_same(
        actual[0] if case.kind == "ImageSlicer" and actual.ndim == 3 else actual,
        case.expected,
        **case.tolerance,
    )
    if case.spacing:
        assert result.GetSpacing() == pytest.approx(case.spacing)
    if case.kind not in ("ImageSlicer", "ImageResizer"):
        assert result.GetOrigin() == pytest.approx(ORIGIN[: result.GetDimension()])
        assert result.GetDirection() == pytest.approx(np.eye(result.GetDimension()).ravel())

    (folder / "same.flow").write_text(command(text, "--flow", name="check").stdout)
    (folder / "out.mhd").unlink()
    assert voxflow("run", "same.flow").returncode == 0
    assert np.array_equal(voxels(), actual)


def test_labels_are_inverted_as_values(command):
    labels = nibabel.Nifti1Image((SOLIDS * 5 + VOLUME // 128 + 2).T, np.eye(4))
    labels.header.set_intent("label")
    nibabel.save(labels, "a.nii")
    result = command(load("a", "a.nii") + block("work", "ImageInverter", "a") + export("work"))
    assert "clipped" not in result.stderr
    assert_same(voxels(), 8 + 2 - np.asarray(labels.dataobj).T)


def test_surface_goes_through_a_file_and_back_to_its_mask(command, folder):
    save("a.mhd", SOLIDS)
    surface = block("mesh", "SurfaceExtraction", "a")
    command(load("a") + surface + block("w", "VTKMeshFileExporter", "mesh", filename="m.vtk"))
    assert "ASCII" in (folder / "m.vtk").read_text()
    mesh = block("mesh", "VTKMeshFileImporter", filename="m.vtk")
    command(load("a") + mesh + block("fill", "MeshToSegmentation", "mesh", "a") + export("fill"))
    assert_same(voxels(), SOLIDS)


@pytest.mark.parametrize(
    ("kind", "stretch"),
    [
        ("IterativeClosestPoint", (1, 1, 1)),
        ("CoherentPointDriftRigid", (1.1, 1.1, 1.1)),
        ("CoherentPointDriftAffine", (1.1, 0.95, 1)),
    ],
)
def test_the_second_mesh_moves_onto_the_first(command, kind, stretch):
    save("a.mhd", SOLIDS)
    save("b.mhd", SOLIDS, spacing=np.multiply(SPACING, stretch), origin=(12, -17, 31))
    meshes = [load(name) + block(f"{name}_mesh", "SurfaceExtraction", name) for name in "ab"]
    fit = block("fit", kind, "a_mesh", "b_mesh") + block("fill", "MeshToSegmentation", "fit", "a")
    command("".join(meshes) + fit + export("fill"))
    assert_same(voxels(), SOLIDS)


def test_regions_are_measured(command):
    mask = save("a.mhd", (LABELS == 2).astype("u1"))
    text = load("a") + block("found", "RegionProperties", "a") + "PipelineOutputData r found 0"
    assert "differs from FAST" in command(text, "out=.").stderr
    sizes = np.bincount(ndimage.label(mask, np.ones((3, 3)))[0].ravel())[1:]
    table = np.genfromtxt("r.csv", delimiter=",", names=True)
    assert sorted(table["count"]) == sorted(sizes)
