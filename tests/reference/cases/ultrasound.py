"""log-compress and scan-convert."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from reference.case import Case, each_component, keys
from reference.compare import ARITHMETIC, Tolerance
from reference.grids import OBLIQUE, PICTURE, ROWS, SLICE, anisotropic
from reference.samples import constant, noise, regions
from voxflow_testing import Volume

PLACED = Tolerance(1e-4, "float32 places a pixel to 1e-6 of the depth, and noise is steep", True)


def log_compress(sample, dynamic_range=60, reference=None):
    def expected(a):
        envelope = np.hypot(*np.moveaxis(a.voxels, -1, 0)) if a.components == 2 else abs(a.voxels)
        peak = reference or envelope[np.isfinite(envelope)].max() or 1
        return np.maximum(20 * np.log10(envelope / peak), -dynamic_range)

    flow = f"log-compress a {keys(range=dynamic_range, reference=reference)}"
    return Case(flow, [sample], expected, ARITHMETIC, dtype="float32")


def scan_convert(sample, depth, spacing, angle=None, width=None, radius=0, steer=0, outside=0):
    def expected(a):
        beams, samples = a.grid.size[:2]
        near, far = depth
        first, last = np.radians(angle) if angle else width
        lean = np.radians(steer)

        edge, reach = np.meshgrid(np.linspace(first, last, 360 * 99 + 1), np.add(depth, radius))
        xs = reach * np.sin(edge) if angle else edge + reach * np.sin(lean)
        ys = reach * np.cos(edge if angle else lean) - radius
        size = [int(np.ceil(np.ptp(values) / spacing - 1e-5)) + 1 for values in (xs, ys)]
        corner = (xs.min() + xs.max() - (size[0] - 1) * spacing) / 2, ys.min()
        x, y = np.meshgrid(*(c + spacing * np.arange(n) for c, n in zip(corner, size, strict=True)))

        if angle:
            middle = (first + last) / 2
            beam = middle + np.angle((y + radius + 1j * x) * np.exp(-1j * middle))
            along = np.hypot(x, y + radius) - radius
        else:
            beam, along = x - y * np.tan(lean), y / np.cos(lean)
        at = [(along - near) / (far - near) * (samples - 1), (beam - first) / (last - first)]
        at[1] *= beams - 1
        inside = np.minimum(
            *(np.minimum(i + 0.5, n - 0.5 - i) for i, n in zip(at, (samples, beams), strict=True))
        )
        tied = (abs(inside) < 1e-3) | (bool(angle) & (np.hypot(x, y + radius) < 2 * spacing))
        if a.labels:
            tied |= np.any(abs(np.mod(at, 1) - 0.5) < 1e-3, axis=0)

        def convert(volume):
            planes = volume.voxels.reshape(-1, samples, beams)
            order = 0 if a.labels else 1
            values = [ndimage.map_coordinates(p, at, order=order, mode="nearest") for p in planes]
            values = np.where(inside >= 0, values, outside).reshape(grid.shape)
            return np.ma.masked_array(values, np.broadcast_to(tied, grid.shape))

        origin = a.grid.origin + np.reshape(a.grid.direction, (3, 3))[:, :2] @ corner
        grid = replace(
            a.grid,
            size=(*size, *a.grid.size[2:]),
            spacing=(spacing, spacing, a.grid.spacing[2]),
            origin=tuple(origin),
        )
        return Volume(each_component(convert, a), grid)

    def listed(pair):
        return pair and f"{pair[0]},{pair[1]}"

    words = keys(angle=listed(angle), width=listed(width), depth=listed(depth), spacing=spacing)
    words += f" {keys(radius=radius, steer=steer, outside=outside)}"
    return Case(f"scan-convert a {words}", [sample], expected, PLACED)


CASES = [
    *(log_compress(noise(grid, "int16").with_components(2)) for grid in [SLICE, *ROWS[:3]]),
    log_compress(noise(anisotropic(1, 1), "int16").with_components(2), reference=10),
    log_compress(noise(OBLIQUE).sprinkled(0, np.nan, np.inf, 1e-3), 150),
    log_compress(noise(PICTURE, between=(-1e30, 1e30)).with_components(2), 40),
    log_compress(noise(PICTURE, between=(-1e-30, 1e-30)).with_components(2).sprinkled(0), 40),
    log_compress(noise(PICTURE), 30, reference=100),
    log_compress(constant(PICTURE, 0)),
    scan_convert(noise(SLICE), (0, 100), 0.7, angle=(-40, 40), outside=-1000),
    scan_convert(noise(SLICE), (3, 80), 0.9, angle=(35, -20), radius=40),
    scan_convert(noise(PICTURE), (1, 10), 0.15, angle=(0, 355)),
    scan_convert(noise(anisotropic(2, 2)), (10, 20), 0.3, angle=(-100, -30)),
    scan_convert(noise(OBLIQUE, "uint8").with_components(3), (2, 60), 1, angle=(-30, 30)),
    scan_convert(regions(SLICE), (2, 60), 0.33, angle=(-30, 30)),
    scan_convert(noise(SLICE), (0, 45), 0.25, width=(-19, 19)),
    scan_convert(noise(SLICE), (5, 45), 0.25, width=(30, 2), steer=-15),
]
