"""Compares transforms by where they take the voxels of a small image."""

import nibabel
import numpy as np
import SimpleITK as sitk
from scipy.spatial.transform import Rotation

TOLERANCE_MM = 0.001
RAS_TO_LPS = np.diag([-1.0, -1, 1, 1])
ITK_HEADER = "#Insight Transform File V1.0\n"


def affine(degrees, scales, shift):
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_euler("xyz", degrees, degrees=True).as_matrix() * scales
    matrix[:3, 3] = shift
    return matrix


def apply(matrix, points):
    return points @ matrix[:-1, :-1].T + matrix[:-1, -1]


def blank(size, spacing, origin, degrees):
    """An oblique image, in 2D if it has two sizes."""
    dims = len(size)
    image = sitk.Image(size, sitk.sitkUInt8)
    image.SetSpacing(spacing)
    image.SetOrigin(origin)
    turn = affine((0, 0, degrees) if dims == 2 else (degrees / 2, -5, degrees), 1, 0)
    image.SetDirection(turn[:dims, :dims].ravel())
    return image


def probe(dims=3):
    return blank((6, 5, 4)[:dims], (3.1, 3.7, 4.3)[:dims], (-7.3, -8.1, -6.2)[:dims], 12)


def surrounding(dims=3):
    """A coarser image that contains the probe with a margin."""
    return blank((9, 8, 7)[:dims], (7, 8, 9)[:dims], (-33, -22, -27)[:dims], -10)


def points_of(image):
    """The LPS position of each voxel, in the order of SimpleITK's arrays."""
    dims = image.GetDimension()
    axes = np.reshape(image.GetDirection(), (dims, dims)) * image.GetSpacing()
    return np.indices(image.GetSize()).T @ axes.T + image.GetOrigin()


def through(transform, points):
    flat = points.reshape(-1, points.shape[-1])
    return np.reshape([transform.TransformPoint(point) for point in flat.tolist()], points.shape)


def field_of(vectors, image):
    field = sitk.GetImageFromArray(vectors, isVector=True)
    field.CopyInformation(image)
    return field


def wobble(points):
    """Smooth displacements of up to a millimetre."""
    return np.sin(np.roll(points, 1, axis=-1) / 11 + 0.4)


def entry(name, parameters=None, fixed=(), dims=3):
    lines = [f"Transform: {name}_double_{dims}_{dims}"]
    if parameters is not None:
        for key, numbers in (("Parameters", parameters), ("FixedParameters", fixed)):
            lines.append(f"{key}: {' '.join(map(repr, np.ravel(numbers).tolist()))}")
    return "\n".join(lines) + "\n"


def entry_of(transform, name=None):
    parameters, fixed = transform.GetParameters(), transform.GetFixedParameters()
    return entry(name or transform.GetName(), parameters, fixed, transform.GetDimension())


def save_blank(path, size, to_ras):
    image = nibabel.Nifti1Image(np.zeros(size, np.uint8), to_ras)
    nibabel.save(image, path)
    return image


def fsl_coordinates(image):
    """From the indices of a nibabel image to FSL's scaled voxels."""
    scale = np.diag([*image.header.get_zooms()[:3], 1]).astype(float)
    if np.linalg.det(image.affine) > 0:
        scale[0] = [-scale[0, 0], 0, 0, (image.shape[0] - 1) * scale[0, 0]]
    return scale


def taken(files, words, onto=None, before=()):
    """Where the transform that `read` gives takes the voxels of `onto`, an image or a file."""
    if not isinstance(onto, str):
        sitk.WriteImage(onto or probe(), files / "probe.mha")
        onto = "probe.mha"
    lines = [f"probe = read path={onto}", f"t = read path={words}"]
    files.run(*before, *lines, "write t like=probe path=taken.mha")
    field = sitk.ReadImage(files / "taken.mha")
    return points_of(field) + sitk.GetArrayFromImage(field)


def assert_near(points, expected, tolerance=TOLERANCE_MM):
    assert points.shape == expected.shape
    assert np.linalg.norm(points - expected, axis=-1).max() < tolerance


def assert_reads_as(files, words, transform):
    image = probe(transform.GetDimension())
    expected = through(transform, points_of(image))
    assert_near(taken(files, words, image), expected)
