"""OME-Zarr as Python's zarr reads and writes it."""

import json

import numpy as np
import zarr

from image_files import Picture, placement

AXIS_TYPES = {"t": "time", "c": "channel"}


def axes(names, unit="millimeter"):
    units = {"t": {"unit": "millisecond"}, "c": {}}
    return [
        {"name": name, "type": AXIS_TYPES.get(name, "space"), **units.get(name, {"unit": unit})}
        for name in names
    ]


def transformations(scale, translation=None):
    shift = [{"type": "translation", "translation": translation}] if translation else []
    return [{"type": "scale", "scale": scale}, *shift]


def write_ngff(path, levels, axes, version="0.4", extra=None, **multiscale):
    """`levels` holds pairs of an array and its transformations."""
    group = zarr.create_group(path, zarr_format=3 if version == "0.5" else 2)
    datasets = []
    for index, (voxels, steps) in enumerate(levels):
        group.create_array(f"s{index}", data=voxels, chunks=(5,) * voxels.ndim)
        datasets.append({"path": f"s{index}"})
        if steps:
            datasets[-1]["coordinateTransformations"] = steps
    multiscale |= {"datasets": datasets} | ({"axes": axes} if axes else {})
    if version == "0.5":
        group.attrs["ome"] = {"version": version, "multiscales": [multiscale], **(extra or {})}
    else:
        group.attrs.update({"multiscales": [{"version": version, **multiscale}], **(extra or {})})
    return path


def read_levels(path):
    """Each level as other programs see it: without a direction."""
    group = zarr.open_group(path, mode="r")
    (multiscale,) = group.attrs["multiscales"]
    names = [axis["name"] for axis in multiscale["axes"]]
    levels = []
    for dataset in multiscale["datasets"]:
        voxels = group[dataset["path"]][...]
        if "c" in names:
            voxels = np.moveaxis(voxels, names.index("c"), -1)
        scale, shift = (
            dict(zip(names, step[step["type"]], strict=True))
            for step in dataset["coordinateTransformations"]
        )
        spacing, origin = [scale.get(n, 1) for n in "xyz"], [shift.get(n, 0) for n in "xyz"]
        levels.append(Picture(voxels, placement(np.eye(3), spacing, origin)))
    return levels


def edit_json(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
