"""cc3d and edt, which each do one thing."""

import functools

import numpy as np

from bench.harness.rows import Contender, Run, array_peer
from bench.harness.workload import Workload, cores, mask
from bench.segmentation import by_falling_size
from voxflow_testing.itk import LazyModule

cc3d, edt = LazyModule("cc3d"), LazyModule("edt")


def depth(work: Workload) -> Run:
    volume = work.volume(mask)
    spacing = volume.grid.spacing[::-1]
    return functools.partial(edt.edt, volume.voxels.view(bool), spacing, parallel=cores())


def dilate(radius: int) -> Contender:
    return array_peer("edt", lambda a: edt.edtsq(a == 0, parallel=cores()) <= radius**2, mask)


PEERS = {
    "components": array_peer(
        "cc3d",  # which is spared the sorting
        lambda a: cc3d.connected_components(a.view(bool), connectivity=6),
        mask,
        answer=by_falling_size,
    ),
    "distance": Contender("edt", depth, np.asarray, "cpu"),
    "dilate 3 voxels": dilate(3),
    "dilate 10 voxels": dilate(10),
}
