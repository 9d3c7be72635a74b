"""Writing and reading OME-Zarr, through the page cache. The peer writes only the finest level."""

import functools
from pathlib import Path

from bench.formats import read_ours, smoothed, write_ours, written
from bench.harness.rows import Contender, Row, Run
from bench.harness.workload import Input, Workload, scan
from voxflow_testing import Voxels
from voxflow_testing.itk import LazyModule

zarr = LazyModule("zarr")

write_zarr = functools.partial(write_ours, extension=".zarr")


def finest(path: Path) -> Voxels:
    voxels: Voxels = zarr.open_array(path / "0", mode="r")[...]
    return voxels


def write_peer(make: Input, work: Workload) -> Run:
    path = work.folder / f"{make.__name__}-peer.zarr"
    ours = zarr.open_array(written(write_zarr, make, work) / "0", mode="r")
    layout = {"chunks": ours.chunks, "compressors": ours.compressors, "zarr_format": 2}

    def run() -> Path:
        zarr.create_array(path / "0", data=work.volume(make).voxels, overwrite=True, **layout)
        return path

    return run


def read_peer(make: Input, work: Workload) -> Run:
    return functools.partial(finest, written(write_zarr, make, work))


def rows(make: Input) -> list[Row]:
    read = functools.partial(read_ours, write_zarr, make)
    return [
        Row(
            f"write OME-Zarr, {make.__name__}",
            Contender("voxflow", functools.partial(write_zarr, make), finest),
            [Contender("zarr", functools.partial(write_peer, make), finest)],
        ),
        Row(
            f"read OME-Zarr, {make.__name__}",
            Contender("voxflow", read, lambda image: image.volume().voxels),
            [Contender("zarr", functools.partial(read_peer, make), lambda voxels: voxels)],
        ),
    ]


ROWS = [*rows(scan), *rows(smoothed)]
