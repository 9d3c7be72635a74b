"""mean, sharpen, bilateral, non-local-means and curvature-diffusion."""

import itertools
from dataclasses import replace

import numpy as np
from numpy import inf, nan
from scipy import ndimage

from reference.case import Case, each_component, in_voxels, keys
from reference.cases.smoothing import box_radii
from reference.compare import WEIGHTED_SUM, Tolerance
from reference.grids import (
    ANISOTROPIC,
    EVERY_GRID,
    GEOMETRIES,
    LONG,
    OBLIQUE,
    PICTURE,
    PLAIN,
    ROWS,
    SLICE,
    THIN,
)
from reference.samples import blobs, constant, noise, tissues
from voxflow_testing.itk import sitk, to_itk

ITERATED = Tolerance(
    1e-4, "each step divides by the local slope, which magnifies the last one's rounding", True
)


def blurred(a, sigma):
    sigmas = in_voxels(sigma, a.grid)[::-1]
    return replace(a, voxels=ndimage.gaussian_filter(a.voxels, sigmas, mode="nearest", truncate=4))


def from_itk(image, grid):
    return sitk.GetArrayFromImage(image).reshape(grid.shape)


def on_components(flow, sample, function, tolerance=WEIGHTED_SUM, stored=False):
    """A case of a filter that gives float32 for each component."""
    return Case(
        flow, [sample], lambda a: each_component(function, a), tolerance, "float32", False, stored
    )


def mean(sample, radius):
    def by_itk(a):
        return from_itk(sitk.Mean(to_itk(a), [*box_radii(radius, a.grid), 0][:3]), a.grid)

    return on_components(f"mean a radius={radius}", sample, by_itk, stored=True)


def sharpen(sample, sigma, amount):
    def unsharp(a):
        return a.voxels + amount * (a.voxels - blurred(a, sigma).voxels)

    return on_components(f"sharpen a sigma={sigma} amount={amount}", sample, unsharp)


def bilateral(sample, sigma, range_sigma):
    def by_itk(a):
        # ITK takes one sigma, so the spacing carries those of the axes.
        sigmas = [*in_voxels(sigma, a.grid), 0][:3]
        image = sitk.GetImageFromArray(a.voxels.reshape(-1, *a.voxels.shape[-2:]))
        image.SetSpacing([1 / s if s else 1e3 for s in sigmas])
        return from_itk(sitk.Bilateral(image, 1, range_sigma, 10**6), a.grid)

    flow = f"bilateral a {keys(sigma=sigma, range_sigma=range_sigma)}"
    return on_components(flow, sample, by_itk, stored=True)


def non_local_means(sample, strength, radius="2vox", patch_radius="1vox", noise=0):
    def by_definition(a):
        search, patch = (np.array(box_radii(r, a.grid)[::-1]) for r in (radius, patch_radius))
        padded = np.pad(a.voxels, [(r, r) for r in search + patch], mode="edge")
        inner = tuple(slice(r, r + n) for r, n in zip(patch, a.voxels.shape, strict=True))

        def shifted(corner):
            lengths = a.voxels.shape + 2 * patch
            return padded[tuple(slice(c, c + n) for c, n in zip(corner, lengths, strict=True))]

        sums = totals = 0
        for corner in itertools.product(*(range(2 * r + 1) for r in search)):
            squares = (shifted(corner) - shifted(search)) ** 2
            is_bad = ~np.isfinite(squares)
            distance = ndimage.uniform_filter(np.where(is_bad, 0, squares), 2 * patch + 1)[inner]
            weights = np.exp(-np.maximum(distance - 2 * noise**2, 0) / strength**2)
            weights[ndimage.maximum_filter(is_bad, 2 * patch + 1)[inner]] = 0
            sums += np.where(weights > 0, weights * shifted(corner)[inner], 0)
            totals += weights
        return np.where(totals > 0, sums / totals, a.voxels)

    settings = keys(strength=strength, radius=radius, patch_radius=patch_radius, noise=noise)
    return on_components(f"non-local-means a {settings}", sample, by_definition)


def curvature_diffusion(sample, iterations=3, conductance=3, time_step=None):
    def by_itk(a):
        spacings = [s for s, n in zip(a.grid.spacing, a.grid.size, strict=False) if n > 1]
        step = time_step or min(spacings, default=0.1) / (16 if len(spacings) == 3 else 8)
        sitk.ProcessObject.SetGlobalWarningDisplay(False)  # it takes a slice for a volume
        result = sitk.CurvatureAnisotropicDiffusion(to_itk(a), step, conductance, 1, iterations)
        return from_itk(result, a.grid)

    settings = keys(iterations=iterations, conductance=conductance, time_step=time_step)
    tolerance = ITERATED if iterations > 1 else WEIGHTED_SUM
    return on_components(f"curvature-diffusion a {settings}", sample, by_itk, tolerance, True)


def unchanged(flow, sample):
    return Case(flow, [sample], lambda a: a.voxels, dtype="float32")


AWKWARD = [*GEOMETRIES, *THIN, *ROWS[:3], LONG[0]]
COLOUR = tissues(PICTURE).with_components(3)
SPOILED = tissues(ANISOTROPIC).sprinkled(nan, inf, -inf, share=2e-3)

CASES = [
    *(mean(noise(grid), "1vox") for grid in AWKWARD),
    *(mean(noise(ANISOTROPIC), radius) for radius in (0.1, 2.5, "3,0,5", "0,20vox,0")),
    *(mean(noise(OBLIQUE, dtype), 2) for dtype in ("uint8", "int16", "float64")),
    mean(COLOUR, 3),
    mean(constant(OBLIQUE, -1024), 2),
    mean(noise(PLAIN).sprinkled(nan, share=1e-3), 1),
    *(sharpen(noise(grid), 1.5, 0.8) for grid in GEOMETRIES + THIN),
    *(sharpen(noise(OBLIQUE), *settings) for settings in ((0, 1), ("1,0,2", 3), (1, 0))),
    sharpen(noise(OBLIQUE, "int16"), 1, 1),
    sharpen(COLOUR, 2, 1),
    sharpen(constant(OBLIQUE, 7), 1, 1),
    sharpen(noise(PLAIN).sprinkled(nan, share=3e-4), 0.6, 1),
    *(bilateral(tissues(grid), 0.9, 20) for grid in AWKWARD),
    *(bilateral(tissues(OBLIQUE), *s) for s in (("1vox", 5), ("1,0,2", 300), (0.05, 20))),
    bilateral(tissues(SLICE), 9, 15),
    bilateral(tissues(OBLIQUE, "int16", 20), 0.7, 333.3),
    bilateral(tissues(OBLIQUE, scale=1e-6), 0.7, 2e-5),
    bilateral(COLOUR, 1.5, 20),
    bilateral(SPOILED, 1, 20),
    unchanged("bilateral a", constant(OBLIQUE, -7.5)),
    *(non_local_means(tissues(grid), 15) for grid in AWKWARD),
    non_local_means(tissues(ANISOTROPIC), 8, 3, 1.5, noise=6),
    non_local_means(tissues(OBLIQUE), 20, "1vox", "2vox"),
    non_local_means(tissues(OBLIQUE), 10, "3vox,0,1vox", 0),
    non_local_means(tissues(SLICE), 25, "7vox", "3vox"),
    non_local_means(tissues(OBLIQUE, "int16", 20), 300),
    non_local_means(COLOUR, 15),
    non_local_means(SPOILED, 15),
    unchanged("non-local-means a strength=1", constant(OBLIQUE, -7.5)),
    *(curvature_diffusion(tissues(grid), 1) for grid in EVERY_GRID),
    *(curvature_diffusion(tissues(grid), 4) for grid in GEOMETRIES),
    curvature_diffusion(tissues(OBLIQUE), 10, 0.7, 0.02),
    curvature_diffusion(tissues(OBLIQUE), 2, 0),
    curvature_diffusion(tissues(OBLIQUE, "int16", 20)),
    curvature_diffusion(blobs(PLAIN, dtype="float32"), 1),
    curvature_diffusion(COLOUR),
    unchanged("curvature-diffusion a", constant(OBLIQUE, -7.5)),
    unchanged("curvature-diffusion a", constant(OBLIQUE, 3).sprinkled(nan, inf, share=0.01)),
]
