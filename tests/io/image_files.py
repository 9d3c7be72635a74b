"""Images as other libraries read and write them, and ways to hold voxflow against those."""

import itertools
import json
from dataclasses import dataclass, field

import nibabel
import nrrd
import numpy as np
import SimpleITK as sitk
from numpy.lib.recfunctions import structured_to_unstructured
from scipy.spatial.transform import Rotation

RAS_TO_LPS = np.diag([-1.0, -1.0, 1.0, 1.0])
TYPES = [f"{sign}int{bits}" for bits in (8, 16, 32, 64) for sign in ("u", "")]
TYPES += ["float32", "float64"]

OBLIQUE = Rotation.from_euler("xyz", [17, -31, 48], degrees=True).as_matrix()
AXIS_ORIENTATIONS = [
    np.eye(3)[:, order] * signs
    for order in itertools.permutations(range(3))
    for signs in itertools.product((1, -1), repeat=3)
]


def placement(direction=OBLIQUE, spacing=(0.7, 1.25, 3), origin=(-31.5, 12.25, 104)):
    """The 4 x 4 matrix from indices to LPS."""
    matrix = np.eye(4)
    matrix[:3, :3] = np.asarray(direction) * spacing
    matrix[:3, 3] = origin
    return matrix


def noise(shape, dtype="int16", seed=0):
    """Values from all of an integer type's range, or floats of either sign."""
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind == "f":
        return random.normal(0, 1000, shape).astype(dtype)
    limits = np.iinfo(dtype)
    return random.integers(limits.min, limits.max, shape, dtype, endpoint=True)


@dataclass
class Picture:
    """Voxels indexed [frame, z, y, x, component], less the axes that it lacks."""

    voxels: np.ndarray
    matrix: np.ndarray = field(default_factory=placement)

    def assert_equals(self, other):
        assert self.voxels.dtype.name == other.voxels.dtype.name
        np.testing.assert_array_equal(self.voxels, other.voxels, strict=False)
        assert self.voxels.shape == other.voxels.shape
        np.testing.assert_allclose(self.matrix, other.matrix, atol=2e-5)


def write_with_itk(picture, path, vector=False, compress=False):
    image = sitk.GetImageFromArray(picture.voxels, isVector=vector)
    dims = image.GetDimension()
    axes = np.eye(dims)
    spatial = min(dims, 3)
    axes[:spatial, :spatial] = picture.matrix[:spatial, :spatial]
    spacing = np.linalg.norm(axes, axis=0)
    image.SetSpacing(spacing)
    image.SetDirection((axes / spacing).ravel())
    image.SetOrigin([*picture.matrix[:spatial, 3], 0][:dims])
    sitk.WriteImage(image, path, compress)
    return path


def read_with_itk(path):
    image = sitk.ReadImage(path)
    dims = image.GetDimension()
    spatial = min(dims, 3)
    axes = np.reshape(image.GetDirection(), (dims, dims)) * image.GetSpacing()
    matrix = np.eye(4)
    matrix[:spatial, :spatial] = axes[:spatial, :spatial]
    matrix[:spatial, 3] = image.GetOrigin()[:spatial]
    return Picture(sitk.GetArrayFromImage(image), matrix)


def read_with_nibabel(path):
    image = nibabel.load(path)
    voxels = np.asanyarray(image.dataobj).T
    if voxels.dtype.names:
        voxels = structured_to_unstructured(voxels)
    elif voxels.ndim == 5:
        voxels = np.moveaxis(voxels, 0, -1)
        voxels = voxels[0] if len(voxels) == 1 else voxels
    return Picture(voxels, RAS_TO_LPS @ image.affine)


def read_with_pynrrd(path):
    voxels, header = nrrd.read(str(path), index_order="C")
    assert header["space"].startswith("left-posterior-superior")
    axes = [axis[:3] for axis in header["space directions"] if not np.isnan(axis).any()]
    return Picture(voxels, placement(np.transpose(axes[:3]), 1, header["space origin"][:3]))


class Files:
    """Runs voxflow on files in a folder of its own."""

    def __init__(self, voxflow, folder):
        self.voxflow = voxflow
        self.folder = folder
        self.warnings = ""

    def __truediv__(self, name):
        return self.folder / name

    def succeed(self, *args):
        done = self.voxflow(*args, cwd=self.folder)
        assert done.returncode == 0, done.stderr
        self.warnings = done.stderr
        return done.stdout

    def refuse(self, *args, status=1, **options):
        """Returns the message, having checked that nothing was left behind or changed."""
        before = self._contents()
        done = self.voxflow(*args, cwd=self.folder, **options)
        assert done.returncode == status, done.stderr
        assert self._contents() == before
        return done.stderr

    def _contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def info(self, path, *keys):
        return json.loads(self.succeed("info", path, *keys, "--json"))

    def convert(self, path, name, *keys):
        self.succeed("apply", path, *keys, "-o", name)
        return self / name

    def run(self, *lines):
        (self / "test.flow").write_text("\n".join(lines), encoding="utf-8")
        return self.succeed("run", "test.flow")

    def read(self, path, *keys):
        """What voxflow takes the file to hold, as nibabel finds it in a NIfTI copy."""
        return read_with_nibabel(self.convert(path, "as-read.nii", *keys))

    def array(self, path, *keys):
        """Its voxels, as NumPy finds them in a copy."""
        return np.load(self.convert(path, "as-read.npy", *keys))
