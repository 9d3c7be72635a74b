"""gradient, gradient-magnitude, laplacian-of-gaussian, convolve, canny and vesselness."""

from dataclasses import replace

import numpy as np
from numpy import nan
from scipy import ndimage

from reference.case import Case, each_component, keys
from reference.cases.denoising import AWKWARD, COLOUR, blurred, from_itk, on_components
from reference.compare import ARITHMETIC, WEIGHTED_SUM, Tolerance
from reference.grids import (
    ANISOTROPIC,
    EVERY_GRID,
    FLIPPED,
    GEOMETRIES,
    OBLIQUE,
    PICTURE,
    PLAIN,
    SLICE,
    THIN,
    anisotropic,
)
from reference.samples import Sample, blobs, constant, noise, single_voxel, tissues
from voxflow_testing import PIXEL_TYPES, Grid, Volume
from voxflow_testing.itk import sitk, to_itk

HESSIAN = Tolerance(
    1e-4, "second differences magnify the float32 blur's rounding by sigma squared over gamma"
)

SHEARED = Grid((19, 17, 13), (0.8, 1.1, 2.0), (3.0, -4.0, 5.0), (1, 0, 0, 0, 1, 0.6, 0, 0, 0.8))


def gradient(sample, sigma=0):
    def by_itk(a):
        vectors = sitk.Gradient(to_itk(blurred(a, sigma)), True, True)
        return sitk.GetArrayFromImage(vectors).reshape(*a.grid.shape, 3)

    return Case(f"gradient a sigma={sigma}", [sample], by_itk, WEIGHTED_SUM, "float32", stored=True)


def gradient_of_ramp(grid, slope=(3, -5, 7)):
    """A ramp in the world has one gradient, whichever way the voxels lie."""

    def draw(_, shape):
        steps = np.array(slope) @ np.array(grid.index_to_world())[:3, :3]
        return sum(step * index for step, index in zip(steps, np.indices(shape)[::-1], strict=True))

    def reference(a):
        on_border = ~ndimage.binary_erosion(np.ones(grid.shape))
        vectors = np.broadcast_to(np.array(slope, float), (*grid.shape, 3))
        return np.ma.array(vectors, mask=np.stack([on_border] * 3, axis=-1))

    return Case("gradient a", [Sample("ramp", grid, "float32", draw)], reference, ARITHMETIC)


def gradient_magnitude(sample, sigma=0):
    def by_itk(a):
        return from_itk(sitk.GradientMagnitude(to_itk(blurred(a, sigma))), a.grid)

    return on_components(f"gradient-magnitude a sigma={sigma}", sample, by_itk, stored=True)


def laplacian_of_gaussian(sample, sigma):
    def by_itk(a):
        return from_itk(sitk.Laplacian(to_itk(blurred(a, sigma))), a.grid)

    return on_components(f"laplacian-of-gaussian a sigma={sigma}", sample, by_itk, stored=True)


def weights(*size, dtype="float32"):
    return noise(anisotropic(*size), dtype, (-1, 3))


def convolve(sample, kernel):
    def by_scipy(a, b):
        def in_3d(voxels):
            return voxels.reshape(-1, *voxels.shape[-2:])

        def one(a):
            sums = ndimage.convolve(in_3d(a.voxels), in_3d(b.voxels), mode="nearest")
            return sums.reshape(a.grid.shape) / b.voxels.sum()

        return each_component(one, a)

    return Case("convolve a b normalize=true", [sample, kernel], by_scipy, WEIGHTED_SUM, "float32")


def convolve_as_itk(sample, kernel):
    def by_itk(a, b):
        images = (sitk.GetImageFromArray(v.voxels) for v in (a, b))
        return from_itk(sitk.Convolution(*images), a.grid)

    return Case("convolve a b", [sample, kernel], by_itk, ARITHMETIC, "float32", stored=True)


def with_ties(function, a, allowed=0):
    """Masks the voxels at which a change as small as float32's rounding makes the result jump."""
    random = np.random.default_rng(0)
    result, tied = function(a), False
    for _ in range(6):
        shaken = a.voxels * (1 + 2e-6 * random.standard_normal(a.voxels.shape))
        tied |= np.abs(function(replace(a, voxels=shaken)) - result) > allowed
    return np.ma.array(result, mask=tied)


def canny_case(sample, sigma, lower, upper, find_edges, stored):
    def reference(a):
        return with_ties(find_edges, blurred(a, sigma))

    flow = f"canny a {keys(sigma=sigma, lower=lower, upper=upper)}"
    return Case(flow, [sample], reference, dtype="uint8", labels=True, stored=stored)


def canny(sample, sigma, lower, upper):
    """For cubic voxels. Scaling the values up makes what ITK adds to each slope vanish."""

    def by_itk(a):
        scale = 1e4 / upper
        image = to_itk(Volume(a.voxels * scale / a.grid.spacing[0], a.grid))
        return from_itk(sitk.CannyEdgeDetection(image, lower * scale, upper * scale), a.grid)

    return canny_case(sample, sigma, lower, upper, by_itk, stored=True)


def canny_in_mm(sample, sigma, lower, upper):
    """No library has Canny for other voxels, so this builds ITK's definition from SciPy."""

    def by_scipy(a):
        spacing, axes = a.grid.spacing[: a.grid.dims][::-1], range(a.grid.dims)

        def derive(v, axis, taps=(-0.5, 0, 0.5), order=1):
            return ndimage.correlate1d(v, taps, axis, mode="nearest") / spacing[axis] ** order

        def second(i, j):
            return derive(a.voxels, i, (1, -2, 1), 2) if i == j else derive(slope[i], j)

        slope = [derive(a.voxels, axis) for axis in axes]
        steepness = np.linalg.norm(slope, axis=0)
        bend = sum(slope[i] * slope[j] * second(i, j) for i in axes for j in axes) / steepness**2
        crosses = False
        for axis in axes:
            for taps in ((1, 0, 0), (0, 0, 1)):
                other = derive(bend, axis, taps, 0)
                crosses |= (bend * other < 0) & (abs(bend) < abs(other))
        falls = sum(derive(bend, axis) * slope[axis] for axis in axes) <= 0
        weak = crosses & falls & (steepness > lower)
        around = np.ones([3] * a.grid.dims)
        return ndimage.binary_propagation(weak & (steepness > upper), around, weak).astype(float)

    return canny_case(sample, sigma, lower, upper, by_scipy, stored=False)


def vesselness(sample, sigmas, alpha=0.5, beta=0.5, gamma=10, dark=False):
    def at_scale(a):
        # Without its axis of one voxel, a slice gets ITK's 2D measure.
        image = sitk.GetImageFromArray(a.voxels.squeeze())
        image.SetSpacing([s for s, n in zip(a.grid.spacing, a.grid.size, strict=False) if n > 1])
        return from_itk(
            sitk.ObjectnessMeasure(image, alpha, beta, gamma, False, 1, not dark), a.grid
        )

    def by_itk(a):
        scaled = (replace(a, voxels=sigma**2 * blurred(a, sigma).voxels) for sigma in sigmas)
        scores = np.ma.stack([with_ties(at_scale, each, 0.005) for each in scaled])
        return np.ma.array(scores.data.max(0), mask=np.ma.getmaskarray(scores).any(0))

    settings = keys(alpha=alpha, beta=beta, gamma=gamma, dark=str(dark).lower())
    flow = f"vesselness a sigmas={','.join(map(str, sigmas))} {settings}"
    return Case(flow, [sample], by_itk, HESSIAN, "float32", stored=True)


def rod(grid):
    """A round vessel, on whose axis two eigenvalues are equal."""

    def draw(_, shape):
        _, y, x = np.indices(shape)
        return 100 * ((x - 17) ** 2 + (y - 14) ** 2 <= 9)

    return Sample("rod", grid, "float32", draw)


def nothing(flow, sample, dtype="float32"):
    return Case(flow, [sample], lambda a: np.zeros(a.grid.shape), dtype=dtype)


HOLED = noise(PLAIN).sprinkled(nan, share=3e-4)
FEATURELESS = [constant(OBLIQUE, -1024), constant(OBLIQUE, nan), noise(THIN[0])]

CASES = [
    *(gradient(noise(grid)) for grid in AWKWARD),
    *(gradient(noise(grid), 1.5) for grid in (FLIPPED, SLICE)),
    gradient(noise(OBLIQUE, "int16")),
    gradient(constant(OBLIQUE, 5), 1),
    *(gradient_of_ramp(replace(grid, size=(35, 31, 29))) for grid in (OBLIQUE, FLIPPED, SHEARED)),
    *(gradient_magnitude(noise(grid)) for grid in EVERY_GRID),
    *(gradient_magnitude(noise(FLIPPED, dtype)) for dtype in PIXEL_TYPES),
    *(gradient_magnitude(noise(OBLIQUE), sigma) for sigma in (1, "1vox,0,2")),
    gradient_magnitude(COLOUR, 1),
    gradient_magnitude(constant(OBLIQUE, 5)),
    gradient_magnitude(HOLED, 0.6),
    *(laplacian_of_gaussian(noise(grid), 1) for grid in AWKWARD),
    *(laplacian_of_gaussian(tissues(OBLIQUE), sigma) for sigma in (0, 0.3, 3, "1vox,0,2")),
    laplacian_of_gaussian(noise(OBLIQUE, "int16"), 1),
    laplacian_of_gaussian(COLOUR, 2),
    # ITK spreads NaN through the corners of its kernel too, where the weights are 0.
    on_components(
        "laplacian-of-gaussian a sigma=0.6",
        HOLED,
        lambda a: ndimage.laplace(blurred(a, 0.6).voxels, mode="nearest"),
    ),
    nothing("laplacian-of-gaussian a", constant(OBLIQUE, -1024)),
    *(convolve(noise(grid), weights(3, 5, 3)) for grid in AWKWARD),
    *(
        convolve(noise(OBLIQUE), weights(*size))
        for size in ((1, 1, 1), (4, 2, 6), (7, 4), (1, 1, 9), (41, 1, 1), (15, 13, 11))
    ),
    convolve(noise(SLICE), weights(31, 24)),
    convolve(noise(OBLIQUE, "int16"), weights(3, 3, 3, dtype="int8")),
    convolve(COLOUR, weights(5, 5)),
    convolve(single_voxel(PLAIN, (17, 14, 11)), weights(5, 4, 3)),
    convolve(HOLED, blobs(anisotropic(6, 5, 4), width=2)),
    *(convolve_as_itk(noise(FLIPPED), weights(*size)) for size in ((3, 5, 7), (4, 2, 3))),
    convolve_as_itk(noise(PICTURE), weights(6, 3)),
    *(canny(tissues(grid), 1, 4, 14) for grid in (PLAIN, PICTURE, Grid((531, 9, 5)))),
    *(canny(tissues(PLAIN), *settings) for settings in ((0, 10, 45), (2, 0, 4), (1, 8, 8))),
    canny(tissues(replace(OBLIQUE, spacing=(0.5, 0.5, 0.5))), 0.8, 5, 14),
    canny(tissues(PLAIN, "int16", 20), 1, 80, 280),
    canny(tissues(PLAIN, scale=1e-6), 1, 4e-6, 14e-6),
    *(canny_in_mm(tissues(grid), 1, 3, 12) for grid in (ANISOTROPIC, OBLIQUE, SLICE, *THIN[1:7])),
    *(nothing("canny a lower=0 upper=0", sample, "uint8") for sample in FEATURELESS),
    *(vesselness(tissues(grid), (1, 2)) for grid in (*GEOMETRIES, *THIN[1:4])),
    vesselness(tissues(OBLIQUE), (2.5, 0.8, 1.5), 0.3, 0.9, 4, dark=True),
    vesselness(tissues(SLICE), (1.5,), beta=0.3, dark=True),
    vesselness(tissues(OBLIQUE, "int16", 20), (1,), gamma=200),
    vesselness(rod(PLAIN), (1, 2, 3), gamma=25),
    *(nothing("vesselness a", sample) for sample in FEATURELESS),
]
