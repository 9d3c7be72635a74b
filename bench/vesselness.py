"""vesselness."""

import functools
from typing import Any

import numpy as np
from scipy import ndimage

from bench.harness.rows import Row, cupy, cupy_ndimage, cupy_peer, flow, itk_peer, itk_voxels
from bench.harness.workload import Workload, scan
from voxflow_testing.itk import sitk

SIGMAS, GAMMA = (0.5, 1, 2), 5

# CuPy has no such filter, and one kernel is far faster than its operators one after another.
CUPY_MEASURE = """
const int x = i % n, y = i / n % n, z = i / n / n;
auto at = [&](int dx, int dy, int dz) {
    auto inside = [&](int v) { return min(max(v, 0), n - 1); };
    return a[(inside(z + dz) * n + inside(y + dy)) * n + inside(x + dx)];
};
auto along = [&](int dx, int dy, int dz) {
    return gain * (at(dx, dy, dz) - at(0, 0, 0) + (at(-dx, -dy, -dz) - at(0, 0, 0)));
};
double xx = along(1, 0, 0), yy = along(0, 1, 0), zz = along(0, 0, 1);
double xy = gain / 4 * (at(1, 1, 0) - at(1, -1, 0) - (at(-1, 1, 0) - at(-1, -1, 0)));
double xz = gain / 4 * (at(1, 0, 1) - at(1, 0, -1) - (at(-1, 0, 1) - at(-1, 0, -1)));
double yz = gain / 4 * (at(0, 1, 1) - at(0, 1, -1) - (at(0, -1, 1) - at(0, -1, -1)));
double mean = (xx + yy + zz) / 3;
if (mean > 0) {
    xx -= mean, yy -= mean, zz -= mean;
    double p = sqrt((xx * xx + yy * yy + zz * zz + 2 * (xy * xy + xz * xz + yz * yz)) / 6) + 1e-30;
    double det = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
    double angle = acos(min(max(det / (2 * p * p * p), -1.0), 1.0)) / 3;
    float high = mean + 2 * p * cos(angle), low = mean + 2 * p * cos(angle + 2.0943951023931953);
    float middle = 3 * mean - high - low, plate = middle / high;
    if (middle > 0 && middle >= -low)
        best = max(best, (1 - expf(-2 * plate * plate)) * expf(-2 * low * low / (middle * high)) *
                         (1 - expf(-(low * low + middle * middle + high * high) / 2)));
}
"""


def cupy_setup(work: Workload) -> tuple[Any, float]:
    inputs = "raw float32 a, int32 n, float32 gain"
    kernel = cupy.ElementwiseKernel(inputs, "float32 best", CUPY_MEASURE, "frangi")
    return kernel, work.volume(scan).grid.spacing[0]


def in_cupy(a: Any, setup: tuple[Any, float]) -> Any:
    measure, spacing = setup
    best = cupy.zeros_like(a)
    for sigma in (sigma / spacing for sigma in SIGMAS):
        blurred = cupy_ndimage.gaussian_filter(a, sigma, mode="nearest", truncate=4)
        measure(blurred, a.shape[0], -(sigma**2) / GAMMA, best)
    return best


def in_itk(a: Any) -> Any:
    """With SciPy's Gaussian, since ITK's gives other values. It is a small part of the time."""

    def at_scale(sigma: float) -> Any:
        sigmas = sigma / np.array(a.GetSpacing()[::-1])
        voxels = ndimage.gaussian_filter(itk_voxels(a), sigmas, mode="nearest", truncate=4)
        blurred = sitk.GetImageFromArray(voxels)
        blurred.CopyInformation(a)
        return sitk.ObjectnessMeasure(blurred, 0.5, 0.5, GAMMA / sigma**2, False)

    return functools.reduce(sitk.Maximum, map(at_scale, SIGMAS))


ROWS = [
    Row(
        "vesselness 3 scales",
        flow(f"vesselness a sigmas={','.join(map(str, SIGMAS))} gamma={GAMMA}", scan),
        [itk_peer(in_itk, scan), cupy_peer(in_cupy, scan, how="kernel", setup=cupy_setup)],
        may_differ=1e-3,  # the measure jumps where two eigenvalues of opposite sign swap places
        tolerance=2e-4,  # twice the reference suite's, since both sides blur in float32
    )
]
