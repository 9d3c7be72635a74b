"""resample, onto a coarser grid along the same axes and onto a rotated one."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from bench.harness.rows import Row, cupy, cupy_ndimage, cupy_peer, flow, itk_peer
from bench.harness.workload import LABELS, Input, Workload, labels, scan
from voxflow_testing import Grid, Volume
from voxflow_testing.itk import sitk

STEP = 1.2

# ITK's interpolator, and CuPy's spline order.
METHODS = {
    "nearest": ("sitkNearestNeighbor", 0),
    "linear": ("sitkLinear", 1),
    "cubic": ("sitkBSpline3", 3),
    "label": ("sitkLabelLinear", 1),
}

# Exact ties may fall either way, and CuPy's image ends at the centres of its outer voxels.
AT_TIES_AND_BORDERS = 2e-3


def blank(grid: Grid) -> Volume:
    return Volume(np.zeros(grid.shape, np.uint8), grid)


def aligned(work: Workload) -> Volume:
    grid = work.volume(scan).grid
    size = tuple(int((n - 1) / STEP) for n in grid.size)
    return blank(replace(grid, size=size, spacing=tuple(STEP * s for s in grid.spacing)))


def rotated(work: Workload) -> Volume:
    """The scan's grid, turned about its centre."""
    grid = work.volume(scan).grid
    turn = Rotation.from_euler("xyz", (10, 15, 20), degrees=True).as_matrix()
    to_centre = grid.index_to_world()[:3, :3] @ (np.array(grid.size) - 1) / 2
    origin = grid.origin + to_centre - turn @ to_centre
    direction = turn @ np.reshape(grid.direction, (3, 3))
    return blank(replace(grid, origin=tuple(origin), direction=tuple(direction.ravel())))


def resample(method: str, target: Input) -> Row:
    source = labels if method == "label" else scan
    interpolator, order = METHODS[method]

    def in_itk(a: Any, b: Any) -> Any:
        return sitk.Resample(a, b, sitk.Transform(), getattr(sitk, interpolator))

    def cupy_settings(work: Workload) -> dict[str, Any]:
        old, new = work.volume(source).grid, work.volume(target).grid
        to_old_index = np.linalg.solve(old.index_to_world(), new.index_to_world())
        matrix, offset = to_old_index[2::-1, 2::-1], to_old_index[2::-1, 3]
        return {
            # A diagonal alone takes CuPy's faster path.
            "matrix": cupy.asarray((np.diag(matrix) if target is aligned else matrix).copy()),
            "offset": offset.tolist(),
            "output_shape": new.shape,
            "order": order,
        }

    def in_cupy(a: Any, settings: dict[str, Any]) -> Any:
        if method != "label":
            return cupy_ndimage.affine_transform(a, **settings)
        weights = [
            cupy_ndimage.affine_transform(
                (a == label).view(np.uint8), output=np.float32, **settings
            )
            for label in (0, *LABELS)
        ]
        return cupy.stack(weights).argmax(axis=0)

    return Row(
        f"resample {method}, {target.__name__}",
        flow(f"resample a b interpolation={method}", source, target),
        [itk_peer(in_itk, source, target), cupy_peer(in_cupy, source, setup=cupy_settings)],
        AT_TIES_AND_BORDERS,
    )


ROWS = [resample(method, target) for method in METHODS for target in (aligned, rotated)]
