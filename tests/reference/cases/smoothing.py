"""gaussian and median."""

import numpy as np
from numpy import inf, nan
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

from reference.case import Case, each_component, in_voxels
from reference.compare import WEIGHTED_SUM
from reference.grids import (
    ANISOTROPIC,
    EVERY_GRID,
    GEOMETRIES,
    LARGE_PICTURE,
    LONG,
    MID_SIZED,
    OBLIQUE,
    PICTURE,
    PLAIN,
    SLICE,
    THIN,
)
from reference.samples import blobs, constant, noise, single_voxel
from voxflow_testing import PIXEL_TYPES
from voxflow_testing.itk import sitk, to_itk


def gaussian(sample, sigma):
    def blur(a):
        sigmas = in_voxels(sigma, a.grid)[::-1]
        return ndimage.gaussian_filter(a.voxels, sigmas, mode="nearest", truncate=4)

    flow = f"gaussian a sigma={sigma}"
    return Case(flow, [sample], lambda a: each_component(blur, a), WEIGHTED_SUM, "float32")


def box_radii(radius, grid):
    return np.floor(in_voxels(radius, grid) + 0.5).astype(int).tolist()


def median(sample, radius):
    def by_itk(a):
        result = sitk.Median(to_itk(a), [*box_radii(radius, a.grid), 0][:3])
        return sitk.GetArrayFromImage(result).reshape(a.grid.shape)

    flow = f"median a radius={radius}"
    return Case(flow, [sample], lambda a: each_component(by_itk, a), stored=True)


def median_by_sorting(sample, radius):
    """For NaN, which NumPy sorts last and ITK anywhere, and for results too large to store."""

    def reference(a):
        radii = box_radii(radius, a.grid)[::-1]
        padded = np.pad(a.voxels, [(r, r) for r in radii], mode="edge")
        windows = sliding_window_view(padded, [2 * r + 1 for r in radii])
        middle = windows[(0,) * a.grid.dims].size // 2
        return np.array(
            [np.sort(w.reshape(*w.shape[: -a.grid.dims], -1))[..., middle] for w in windows]
        )

    return Case(f"median a radius={radius}", [sample], reference)


CASES = [
    *(gaussian(noise(grid), sigma) for grid in EVERY_GRID for sigma in (1.5, "2vox")),
    *(gaussian(noise(OBLIQUE, dtype), 1) for dtype in PIXEL_TYPES),
    *(
        gaussian(noise(ANISOTROPIC), sigma)
        for sigma in (0.05, 0.2, 0.5, 3, 8, 40, "1,2,3", "2,0,0", "0,2,0", "0,0,4", "1vox,2,0.5vox")
    ),
    *(gaussian(noise(SLICE), sigma) for sigma in (0.4, "3,1", "0,2", 25)),
    *(gaussian(noise(grid), "60vox") for grid in LONG),
    *(gaussian(noise(MID_SIZED), sigma) for sigma in (1, "2vox", 7)),
    gaussian(noise(MID_SIZED, "uint8"), 2),
    *(gaussian(noise(LARGE_PICTURE), sigma) for sigma in (1, 12)),
    *(gaussian(noise(grid, "uint8").with_components(3), 1.2) for grid in (PICTURE, OBLIQUE)),
    *(gaussian(noise(grid).with_components(2), 2) for grid in (ANISOTROPIC, MID_SIZED, *THIN)),
    *(gaussian(constant(OBLIQUE, value), 3) for value in (0, -1024)),
    *(gaussian(single_voxel(PLAIN, index), 2) for index in ((0, 0, 0), (17, 14, 11), (36, 28, 22))),
    # These spread exactly as far as the kernel reaches, so a padded tap of weight 0 would show.
    *(gaussian(noise(PLAIN).sprinkled(v, share=3e-4), s) for v in (nan, inf) for s in (0.6, 1.3)),
    *(median(noise(grid), "1vox") for grid in EVERY_GRID),
    *(median(noise(grid, "uint8"), "2vox") for grid in EVERY_GRID),
    *(median(noise(OBLIQUE, dtype), "1vox") for dtype in PIXEL_TYPES if dtype != "float32"),
    *(median(noise(grid), "2vox") for grid in (OBLIQUE, SLICE)),
    *(median(noise(grid, "int16"), 1.5) for grid in GEOMETRIES),
    *(median(noise(ANISOTROPIC), radius) for radius in (0.1, "1vox,0,0", "0,0,2vox", "3vox")),
    *(median(noise(PLAIN, "uint8"), radius) for radius in (0.5, 1.49, 1.5, 4)),
    median(noise(PICTURE, "uint8"), 12),
    median(noise(THIN[7]), "3vox"),
    median(noise(PICTURE, "uint8").with_components(3), 1),
    median(noise(OBLIQUE, "int16", (-1, 1)), "1vox"),
    median(blobs(MID_SIZED), "2vox"),
    # Boxes of one, three and five pairs of planes, which a CPU goes through in a loop.
    *(
        median(noise(PLAIN), radius)
        for radius in ("2vox,1vox,1vox", "1vox,3vox,1vox", "1vox,5vox,0")
    ),
    median(constant(OBLIQUE, -7.5), "1vox"),
    *(
        median_by_sorting(noise(grid).sprinkled(nan, nan, -nan, inf, -inf, share=0.6), radius)
        for grid in (OBLIQUE, SLICE)
        for radius in ("1vox", "2vox")
    ),
    median_by_sorting(noise(MID_SIZED), "1vox"),
    median_by_sorting(noise(MID_SIZED, "uint8"), "1vox"),
    median_by_sorting(noise(LARGE_PICTURE), "2vox"),
]
