"""Over the filters' examples: NaN is outside every mask, and spoils only its neighbourhood."""

import re
from itertools import chain
from pathlib import Path

import nibabel
import numpy as np
import pytest
from numpy.lib.recfunctions import structured_to_unstructured

from cli.files import load, rows, save
from tiling.results import AS_GPU, assert_same_results
from tiling.test_examples import example_lines, save_inputs

SIZE = (45, 43, 47)
SPOT = (22, 21, 23)
# In mm and voxels. The widest example is `vesselness`, with a sigma of 3.
REACH = 15

# These take the example's `mask` as values, or as a grid.
NOT_AS_MASK = ("place", "block_matching", "merge", "require", "transform")

# Each voxel has a small say in all others, through a statistic or a path.
GLOBAL = (
    *("clahe", "curvature_diffusion", "histogram_matching", "n4", "normalize", "otsu"),
    *("canny", "hysteresis", "level_set", "region_grow", "register", "watershed"),
)
# Their voxels do not lie where those that they come from do.
MOVING = ("project", "scan_convert", "snapshot")

schedules = pytest.mark.parametrize("env", [{}, AS_GPU], ids=["own", "gpu"])


def flow_of(voxflow, takes, without, more):
    """The examples that name that input, and more lines, each with the suffix of its result."""
    examples = [
        lines
        for node, lines in example_lines(voxflow).items()
        if re.search(rf"= \S+ .*\b{takes}\b", lines[0]) and not node.endswith(("render", *without))
    ]
    for index, (line, suffix) in enumerate(more.items()):
        node = f"more{index}_{line.split()[0].replace('-', '_')}"
        examples.append([f"{node} = {line}", f"write {node} path=$out/{node}.{suffix}"])
    files = {"scan": "scan.nii.gz", "mask": "mask.nii", "kernel": "kernel.nii"}
    return [*(f"{name} = read path={path}" for name, path in files.items()), *chain(*examples)]


@schedules
def test_nan_in_a_mask_counts_as_zero(voxflow, run_flow, env):
    save_inputs(SIZE, np.eye(4))
    more = {
        **dict.fromkeys(["contour marked", "invert marked", "relabel mask"], "nii"),
        **dict.fromkeys(["normalize scan mask", "region-grow scan mask lower=100"], "nii"),
        **dict.fromkeys(["watershed scan mask mask", "stitch pieces"], "nii"),
        **dict.fromkeys(["stats scan sparse box=true", "mesh-stats shell"], "csv"),
    }
    lines = [
        "marked = read path=mask.nii labels=true",
        "sparse = read path=sparse.nii",
        *flow_of(voxflow, "mask", NOT_AS_MASK, more),
        "pieces = patches scan mask size=8",
        "shell = surface mask",
    ]
    inside = np.pad(load("mask.nii")[9:-9, 9:-9, 9:-9], 9)
    for out, background in (("zero", 0), ("nan", np.nan)):
        save("mask.nii", np.where(inside, 1, background).astype(np.float32), np.eye(4))
        save("sparse.nii", np.where(inside, 1e7, background).astype(np.float32), np.eye(4))
        run_flow(lines, out, env=env)
    assert_same_results("zero", "nan")
    assert [row["count"] for row in rows(Path("nan/more7_stats.csv"))] == [inside.sum()]


def numbers_of(path):
    voxels = load(path)
    return (structured_to_unstructured(voxels) if voxels.dtype.names else voxels).astype(float)


def near_the_spot(path):
    image = nibabel.load(path)
    index = np.moveaxis(np.indices((*image.shape, 1)[:3]), 0, -1)
    near = np.abs(nibabel.affines.apply_affine(image.affine, index) - SPOT).max(-1) <= REACH
    return near.reshape(image.shape[:3])


@schedules
def test_nan_and_infinities_stay_local(voxflow, run_flow, env):
    save_inputs(SIZE, np.eye(4))
    more = {"normalize scan": "nii", "normalize scan percentiles=0,100": "nii"}
    # `stats` reports the NaN, as NumPy does.
    lines = flow_of(voxflow, "scan", ["_stats"], more | {"histogram scan": "csv"})
    run_flow(lines, "clean", env=env)
    scan = load("scan.nii.gz")
    x, y, z = SPOT
    scan[x, y, z], scan[x + 2, y, z], scan[x, y - 2, z] = np.nan, np.inf, -np.inf
    save("scan.nii.gz", scan, np.eye(4))
    run_flow(lines, "spoiled", env=env)

    spread = {}
    for path in Path("clean").iterdir():
        other = Path("spoiled", path.name)
        if path.suffix == ".csv":
            clean, spoiled = ([list(row.values()) for row in rows(each)] for each in (path, other))
            np.testing.assert_allclose(spoiled, clean, atol=3, err_msg=path.name)
            continue
        clean, spoiled = numbers_of(path), numbers_of(other)
        is_global, moves = path.stem.endswith(GLOBAL), path.stem.endswith(MOVING)
        changed = ~(np.abs(spoiled - clean) <= (0.01 * np.ptp(clean) if is_global else 0))
        changed &= ~(np.isnan(clean) & np.isnan(spoiled))
        share = changed.mean() if moves else (changed[~near_the_spot(path)].sum() / changed.size)
        if share > (0.01 if moves else 0.001 if is_global else 0):
            spread[path.stem] = share
    assert not spread
