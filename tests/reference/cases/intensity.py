"""Maps of values: window, rescale, normalize, invert, and those built on histograms."""

import numpy as np
from numpy import inf, nan

from reference.case import Case, each_component, keys
from reference.compare import ARITHMETIC, EXACT, Tolerance
from reference.grids import (
    ANISOTROPIC,
    EVERY_GRID,
    GEOMETRIES,
    LARGE_PICTURE,
    MID_SIZED,
    OBLIQUE,
    PICTURE,
    PLAIN,
    SLICE,
    THIN,
)
from reference.samples import (
    blobs,
    constant,
    empty_and_full,
    in_mask,
    listed,
    noise,
    odd_mask,
    tissues,
)
from voxflow_testing.itk import LazyModule, sitk, to_itk

exposure = LazyModule("skimage.exposure")

EDGES = Tolerance(1e-12, "edges are float64 sums, which a compiler may fuse")
LEVELS = Tolerance(
    3e-4, "scikit-image cuts each voxel, and both extremes that it rescales by, to 1 in 16,384"
)
WITH_GAPS = noise(OBLIQUE).sprinkled(nan, inf, -inf)
FAR_FROM_ZERO = noise(OBLIQUE, between=(100000, 100002))
SHORT = noise(OBLIQUE, "int16", (-1024, 3071))


def by_itk(function):
    def reference(*volumes):
        result = sitk.GetArrayFromImage(function(*map(to_itk, volumes)))
        return result.reshape(volumes[0].voxels.shape)

    return reference


def finite(values):
    return values[np.isfinite(values)]


def window(sample, lower, upper, low=0, high=1, dtype="float32", words=None):
    words = words or keys(lower=lower, upper=upper)
    reference = by_itk(lambda a: sitk.IntensityWindowing(a, lower, upper, low, high))
    flow = f"window a {words} {keys(min=low, max=high, type=dtype)}"
    return Case(flow, [sample], reference, ARITHMETIC, dtype, False, stored=True)


def rescale(sample, low=0, high=1, dtype="float32"):
    reference = by_itk(lambda a: sitk.RescaleIntensity(a, low, high))
    flow = f"rescale a {keys(min=low, max=high, type=dtype)}"
    return Case(flow, [sample], reference, ARITHMETIC, dtype, stored=True)


def stretched(a):
    values = finite(a.voxels)
    return np.clip((a.voxels - values.min()) / np.ptp(values), 0, 1)


def normalize(*inputs, percentiles=None):
    def one_component(a, mask):
        values = a.voxels.ravel() if mask is None else a.voxels[in_mask(mask)]
        if percentiles:
            low, high = np.nanpercentile(values, percentiles)
            return (a.voxels - low) / (high - low or 1)
        values = finite(values)
        return (a.voxels - values.mean()) / (values.std(ddof=1) if np.ptp(values) else 1)

    def reference(a, mask=None):
        return each_component(lambda part: one_component(part, mask), a)

    words = keys(percentiles=percentiles and ",".join(map(str, percentiles)))
    flow = f"normalize {'a b' if inputs[1:] else 'a'} {words}"
    return Case(flow, list(inputs), reference, ARITHMETIC, "float32")


def mirrored(a):
    return finite(a.voxels).min() + finite(a.voxels).max() - a.voxels


def histogram(*inputs, bins=256, lower=None, upper=None):
    def reference(a, mask=None):
        values = finite(a.voxels if mask is None else a.voxels[in_mask(mask)])
        span = None if lower is None else (lower, values.max() if upper is None else upper)
        counts, edges = np.histogram(values, bins, span)
        return {"lower": edges[:-1], "upper": edges[1:], "count": counts}

    flow = f"histogram {'a b' if inputs[1:] else 'a'} {keys(bins=bins, lower=lower, upper=upper)}"
    return Case(flow, list(inputs), reference, EDGES)


def matching(image, model, bins=256, points=7, above_mean=True):
    reference = by_itk(lambda a, b: sitk.HistogramMatching(a, b, bins, points, above_mean))
    words = keys(bins=bins, points=points, above_mean=str(above_mean).lower())
    flow = f"histogram-matching a b {words}"
    return Case(flow, [image, model], reference, ARITHMETIC, "float32", stored=True)


def clahe(sample, tile=None, voxels=None, limit=0.01, bins=256):
    """`voxels` is the tile's size along x, y and z."""

    def reference(a):
        if sample.dtype == "uint8":
            levels = a.voxels.astype(np.uint8)
        else:  # scikit-image takes no other range, and would round floats twice
            levels = np.rint(np.nan_to_num(stretched(a)) * (2**14 - 1)).astype(np.uint16)
        result = exposure.equalize_adapthist(levels, voxels and voxels[::-1], limit, bins)
        return result.reshape(a.voxels.shape)

    flow = f"clahe a {keys(tile=tile, clip_limit=limit, bins=bins)}"
    return Case(flow, [sample], reference, LEVELS, "float32", stored=True)


def exactly(flow, inputs, values, dtype="float32"):
    return Case(flow, inputs, lambda a, *_: np.broadcast_to(values, a.voxels.shape), EXACT, dtype)


CASES = [
    *(window(noise(grid), -160, 240, words="level=40 width=400") for grid in GEOMETRIES + THIN),
    window(SHORT, -1350, 150, 0, 255, "uint8"),
    window(noise(OBLIQUE, "float64"), 0.1, 999.7, -1, 1, "float64"),
    window(noise(OBLIQUE), 0, 1000, 5, -5),
    window(FAR_FROM_ZERO, 100000.3, 100001.4),
    exactly("window a level=2 width=0", [listed([1, 2, 3, nan, inf, -inf])], [0, 0, 1, nan, 1, 0]),
    *(rescale(noise(grid)) for grid in [*GEOMETRIES, MID_SIZED]),
    rescale(SHORT, 0, 255, "uint8"),
    rescale(FAR_FROM_ZERO, -1, 1),
    rescale(constant(PLAIN, 7), 2, 3),
    *(
        Case("rescale a", [sample], stretched, ARITHMETIC)
        for sample in (WITH_GAPS, noise(PICTURE).with_components(3), listed([-3e38, 1e38, 3e38]))
    ),
    exactly("rescale a", [constant(PLAIN, nan)], nan),
    Case(
        "normalize a",
        [tissues(OBLIQUE)],
        by_itk(lambda image: sitk.Normalize(image)),
        ARITHMETIC,
        stored=True,
    ),
    *(
        normalize(*inputs, percentiles=percentiles)
        for percentiles in (None, (1, 99.5))
        for inputs in (
            *([noise(grid)] for grid in GEOMETRIES + THIN),
            [noise(OBLIQUE), constant(OBLIQUE, 1, "uint8")],
            [noise(OBLIQUE), odd_mask(OBLIQUE, "float32")],
            [SHORT, blobs(OBLIQUE)],
            [noise(OBLIQUE).sprinkled(nan, inf, -inf, share=0.003)],
            [noise(OBLIQUE).sprinkled(nan), blobs(OBLIQUE)],
            [FAR_FROM_ZERO],
            [constant(PLAIN, 3.5)],
            [noise(SLICE).with_components(3), blobs(SLICE)],
        )
    ),
    *(
        Case("invert a", [sample], mirrored, ARITHMETIC)
        for sample in (noise(OBLIQUE), WITH_GAPS, noise(THIN[0]))
    ),
    *(Case("invert a", [sample], mirrored) for sample in (SHORT, noise(SLICE, "uint32"))),
    Case(
        "invert a max=200",
        [noise(PICTURE, "uint8")],
        by_itk(lambda a: sitk.InvertIntensity(a, 200)),
        stored=True,
    ),
    *(
        Case("m = threshold a lower=1\ninvert m", [mask], lambda a: 1 - a.voxels, labels=True)
        for mask in (blobs(OBLIQUE), *empty_and_full(OBLIQUE))
    ),
    *(histogram(noise(grid)) for grid in [*EVERY_GRID, MID_SIZED]),
    histogram(SHORT, bins=4095),
    histogram(SHORT, bins=40, lower=-200, upper=200),
    histogram(SHORT, bins=7, lower=0),
    histogram(noise(OBLIQUE), bins=1),
    histogram(noise(OBLIQUE), bins=10000),
    histogram(constant(PLAIN, 4)),
    histogram(listed([2**60 - 1, 2**61, 2**62 + 1], "int64"), bins=2),
    histogram(WITH_GAPS),
    *(histogram(WITH_GAPS, mask) for mask in (blobs(OBLIQUE), *empty_and_full(OBLIQUE))),
    *(matching(tissues(grid), tissues(ANISOTROPIC, scale=9)) for grid in GEOMETRIES),
    matching(tissues(OBLIQUE), noise(PICTURE), 1024, 100, above_mean=False),
    matching(noise(OBLIQUE), tissues(PLAIN), 64, 1),
    matching(SHORT, tissues(PLAIN)),
    exactly("histogram-matching a b", [constant(THIN[0], 2), listed([1, 4, 9])], 9),
    exactly("histogram-matching a b", [noise(PLAIN), constant(PICTURE, 5)], 5),
    exactly(
        "histogram-matching a b",
        [listed([nan, -inf, 1, 2, inf]), listed([10, nan, 30])],
        [nan, 10, 10, 30, 30],
    ),
    *(clahe(tissues(grid)) for grid in [*GEOMETRIES, LARGE_PICTURE]),
    *(clahe(noise(grid), limit=0.3) for grid in THIN if max(grid.size) > 16),
    clahe(tissues(OBLIQUE), 10, (11, 17, 6)),
    clahe(tissues(OBLIQUE), "7vox,12vox,5vox", (7, 12, 5), limit=0.05, bins=100),
    clahe(tissues(PLAIN), 1000, PLAIN.size, limit=0),
    clahe(tissues(PLAIN), 16, (16, 16, 16), limit=0.001, bins=4096),
    clahe(tissues(PICTURE, "uint8"), 20, (20, 20), limit=0.03),
    clahe(SHORT, "9vox", (9, 9, 9)),
    clahe(WITH_GAPS, "9vox", (9, 9, 9)),
    *(exactly("clahe a", [constant(grid, 3)], 0) for grid in (OBLIQUE, THIN[0])),
]
