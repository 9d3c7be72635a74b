"""Oblique grids and SimpleITK's transforms on them, in 2D and 3D."""

import numpy as np
import SimpleITK as sitk
from scipy import ndimage
from scipy.spatial.transform import Rotation

CENTRE = (120, -75, 310)


def blank(size, spacing, degrees, pixel=sitk.sitkUInt8):
    """A grid around CENTRE, turned by some angles, or in 2D by the last of them."""
    dims = len(size)
    angles = degrees if dims == 3 else (0, 0, degrees[-1])
    turn = Rotation.from_euler("xyz", angles, degrees=True).as_matrix()[:dims, :dims]
    image = sitk.Image(size, pixel)
    image.SetSpacing(spacing[:dims])
    image.SetDirection(turn.ravel())
    image.SetOrigin(CENTRE[:dims] - turn @ (np.subtract(size, 1) / 2 * spacing[:dims]))
    return image


def fixed(dims):
    return blank((37, 26, 19)[:dims], (1.1, 1.3, 1.7), (10, -15, 25))


def moving(dims):
    return blank((66, 60, 52)[:dims], (1.4, 1.5, 1.6), (-20, 5, 40))


def on_grid(array, grid):
    image = sitk.GetImageFromArray(array, isVector=array.ndim > grid.GetDimension())
    image.CopyInformation(grid)
    return image


def noise(grid, seed, sigma=3):
    """Smooth, and at most 1."""
    values = np.random.default_rng(seed).normal(size=grid.GetSize()[::-1])
    values = ndimage.gaussian_filter(values, sigma, mode="wrap")
    return values / np.abs(values).max()


def positions(grid):
    """Where each voxel lies."""
    dims = grid.GetDimension()
    index = np.moveaxis(np.indices(grid.GetSize()[::-1]), 0, -1)[..., ::-1]
    turn = np.reshape(grid.GetDirection(), (dims, dims))
    return grid.GetOrigin() + (index * grid.GetSpacing()) @ turn.T


def displacements(transform, grid):
    place = grid.GetSize(), grid.GetOrigin(), grid.GetSpacing(), grid.GetDirection()
    field = sitk.TransformToDisplacementField(transform, sitk.sitkVectorFloat64, *place)
    return sitk.GetArrayFromImage(field)


def affine(dims):
    matrix = np.array([[1.05, 0.1, -0.05], [-0.12, 0.93, 0.08], [0.04, -0.07, 1.1]])[:dims, :dims]
    return sitk.AffineTransform(matrix.ravel(), (2.5, -1.5, 3)[:dims], CENTRE[:dims])


def field(grid, mm=2.5):
    vectors = np.stack([mm * noise(grid, seed) for seed in range(grid.GetDimension())], axis=-1)
    return sitk.DisplacementFieldTransform(on_grid(vectors, grid))


def coarse_field(dims, mm=4):
    """It covers only a part of the fixed grid."""
    return field(blank((15, 13, 11)[:dims], (2.6, 2.9, 3.1), (30, 10, -20)), mm)


def spline(dims, mm=3):
    domain = blank((20, 18, 16)[:dims], (2.1, 2.2, 2.3), (-5, 20, 12))
    transform = sitk.BSplineTransformInitializer(domain, (4, 3, 3)[:dims])
    count = transform.GetNumberOfParameters()
    transform.SetParameters(np.random.default_rng(5).uniform(-mm, mm, count).tolist())
    return transform


# In the order that the image moves.
CHAINS = {
    "affine": lambda dims: [affine(dims)],
    "ants": lambda dims: [affine(dims), field(fixed(dims))],
    "field": lambda dims: [coarse_field(dims)],
    "spline": lambda dims: [spline(dims)],
    "long": lambda dims: [coarse_field(dims), affine(dims), spline(dims), field(fixed(dims))],
}


def chain(name, dims):
    return sitk.CompositeTransform(CHAINS[name](dims))
