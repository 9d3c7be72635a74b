"""References in a folder, for machines that lack the packages that compute them."""

import dataclasses
import hashlib
import json

import numpy as np

from voxflow_testing import Grid, Surface, Volume


def _path(folder, case, inputs):
    """The name covers the inputs' voxels, so a reference for other inputs is never found."""
    digest = hashlib.sha256(case.name.encode())
    for volume in inputs.values():
        digest.update(volume.voxels.tobytes())
    return folder / f"{digest.hexdigest()[:24]}.npz"


def _compact(voxels, case):
    """Halves the size where float32 is exact, or errs a hundred times less than is allowed."""
    if voxels.dtype != np.float64:
        return voxels
    narrow = voxels.astype(np.float32)
    harmless = case.tolerance.share >= 1e-5 or np.array_equal(narrow, voxels, equal_nan=True)
    return narrow if harmless else voxels


def save(folder, case, inputs, expected):
    if isinstance(expected, Volume):
        arrays = {
            "grid": json.dumps(dataclasses.astuple(expected.grid)),
            "voxels": _compact(np.ma.getdata(expected.voxels), case),
            "tied": np.ma.getmaskarray(expected.voxels),
        }
    elif isinstance(expected, Surface):
        arrays = {"vertices": np.float32(expected.vertices), "triangles": expected.triangles}
    else:
        arrays = {f"column {name}": column for name, column in expected.items()}
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(_path(folder, case, inputs), **arrays)


def load(folder, case, inputs):
    path = _path(folder, case, inputs)
    assert path.exists(), f"{folder} lacks this case, or has it for other inputs: store it again"
    with np.load(path) as arrays:
        if "triangles" in arrays:
            return Surface(arrays["vertices"], arrays["triangles"])
        if "grid" not in arrays:
            return {name.removeprefix("column "): column for name, column in arrays.items()}
        voxels = arrays["voxels"]
        voxels = voxels.astype(np.float64) if voxels.dtype.kind == "f" else voxels
        grid = Grid(*map(tuple, json.loads(str(arrays["grid"]))))
        return Volume(np.ma.array(voxels, mask=arrays["tied"]), grid)
