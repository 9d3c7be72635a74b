"""grey-dilate, grey-erode, grey-open, grey-close and top-hat."""

import numpy as np
from scipy import ndimage

from reference.case import Case, each_component
from reference.cases.morphology import ball
from reference.compare import ARITHMETIC, EXACT
from reference.grids import EVERY_GRID, GEOMETRIES, LONG, MID_SIZED, OBLIQUE, PICTURE, PLAIN, THIN
from reference.samples import constant, noise
from voxflow_testing import PIXEL_TYPES

REFERENCES = {
    "grey-dilate a": ndimage.grey_dilation,
    "grey-erode a": ndimage.grey_erosion,
    "grey-open a": ndimage.grey_opening,
    "grey-close a": ndimage.grey_closing,
    "top-hat a": ndimage.white_tophat,
    "top-hat a dark=true": ndimage.black_tophat,
}


def grey(step, sample, radius):
    def reference(a):
        return REFERENCES[step](a.voxels, footprint=ball(radius, a.grid), mode="nearest")

    tolerance = ARITHMETIC if step.startswith("top-hat") and sample.dtype == "float32" else EXACT
    flow = f"{step} radius={radius}"
    return Case(flow, [sample], lambda a: each_component(reference, a), tolerance)


def without_nan(step, neutral):
    def reference(a):
        missing = np.isnan(a.voxels)
        values = np.where(missing, neutral, a.voxels)
        result = REFERENCES[step](values, footprint=ball(1.5, a.grid), mode="nearest")
        return np.where(missing, np.nan, result)

    sample = noise(OBLIQUE).sprinkled(np.nan, np.nan, np.inf, -np.inf)
    return Case(f"{step} radius=1.5", [sample], reference)


CASES = [
    *(grey("grey-dilate a", noise(grid), 2.5) for grid in [*EVERY_GRID, MID_SIZED]),
    *(grey("grey-erode a", noise(grid, "int16"), "2vox") for grid in EVERY_GRID),
    *(grey(step, noise(grid), 1.8) for step in REFERENCES for grid in [*GEOMETRIES, *THIN[:4]]),
    *(grey(step, noise(OBLIQUE, "int16"), 2) for step in REFERENCES),
    *(grey(step, constant(OBLIQUE, -3), 2) for step in REFERENCES),
    *(grey("grey-dilate a", noise(OBLIQUE, dtype), 1) for dtype in PIXEL_TYPES),
    *(grey("grey-erode a", noise(PLAIN), r) for r in (0.4, 1.42, 5, "5,3,1", "4,0,0", "0,3,3")),
    grey("grey-dilate a", noise(PICTURE, "uint8").with_components(3), "20,9"),
    grey("grey-dilate a", noise(LONG[1]), "70vox,1vox,1vox"),
    grey("grey-dilate a", noise(THIN[7]), 50),
    without_nan("grey-dilate a", -np.inf),
    without_nan("grey-erode a", np.inf),
]
