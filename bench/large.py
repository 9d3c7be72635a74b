"""Volumes larger than the memory that they are given, and than 32-bit indices."""

import itertools
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy import ndimage

from bench.harness.command import Cost, run_program
from bench.harness.rows import Figure
from bench.harness.workload import Workload, scan
from voxflow_testing import Grid, Pipeline, Volume, Voxels

GIB = 1 << 30
SIGMA, HALO, LEVEL = 2, 8, 90  # 17 taps


def write_repeated(path: Path, pattern: Voxels, shape: tuple[int, int, int]) -> None:
    widths = [(0, max(shape[axis] - pattern.shape[axis], 0)) for axis in (1, 2)]
    with path.open("wb") as file:
        for z in range(shape[0]):
            wide = np.pad(pattern[z % len(pattern)], widths, mode="wrap")
            file.write(wide[: shape[1], : shape[2]].tobytes())


def smooth_and_threshold(work: Workload, shape: tuple[int, int, int], *flags: str) -> Cost:
    """The best of three runs, file to file, on the first slices of large.raw."""
    source, target = work.folder / "large.raw", work.folder / "mask.nii"
    os.truncate(source, 4 * int(np.prod(shape)))
    costs = []
    for _ in range(3):
        target.unlink(missing_ok=True)
        os.sync()
        size = "size=" + ",".join(map(str, shape[::-1]))
        steps = ["gaussian", f"sigma={SIGMA}vox", "threshold", f"lower={LEVEL}"]
        words = [source, size, "type=float32", *steps, "-o", target]
        costs.append(run_program("apply", *words, "--device", work.device.index, *flags))
    return Cost(min(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs[1:]))


def wrong_voxels(work: Workload, shape: tuple[int, int, int]) -> int:
    """Against SciPy, in a column through all slices. Values within 0.001 of the level are ties."""
    source = np.memmap(work.folder / "large.raw", np.float32, "r", shape=shape)
    mask_path = work.folder / "mask.nii"
    mask = np.memmap(mask_path, np.uint8, "r", mask_path.stat().st_size - source.size, shape)
    end = min(200, shape[1])
    soft = ndimage.gaussian_filter(source[:, :end, :end].astype(float), SIGMA, mode="nearest")
    wrong = ((soft >= LEVEL) != mask[:, :end, :end]) & (abs(soft - LEVEL) > 1e-3)
    return int(wrong[:, : end - HALO, : end - HALO].sum())


def stream_six_gigabytes(work: Workload) -> str:
    side, depth = 1024 // work.shrink, 1536 // work.shrink
    limit = GIB // work.shrink**3
    write_repeated(work.folder / "large.raw", work.volume(scan).voxels, (depth, side, side))
    streamed = smooth_and_threshold(work, (depth, side, side), "--memory", str(limit))
    if wrong := wrong_voxels(work, (depth, side, side)):
        raise ValueError(f"{wrong} voxels differ from SciPy's")
    whole = smooth_and_threshold(work, (depth // 4, side, side))
    for name in ("large.raw", "mask.nii"):
        (work.folder / name).unlink()
    return (
        f"{streamed.seconds:.1f} s and {streamed.peak_bytes / GIB:.2f} GiB resident under "
        f"{limit / GIB:.2f} GiB, equal to SciPy; a quarter of it in memory takes "
        f"{whole.seconds:.1f} s and {whole.peak_bytes / GIB:.2f} GiB, so a voxel takes "
        f"{streamed.seconds / whole.seconds / 4:.2f} times as long"
    )


class Mosaic:
    """Copies of one block of the scan, far enough apart that SciPy need see only one."""

    FLOW = f"""
        soft = gaussian a sigma={SIGMA}vox
        bright = threshold a lower={LEVEL}
        parts = components bright
        sizes = stats a parts
    """

    def __init__(self, work: Workload, copies: int) -> None:
        shape = np.array([132, 256, 256])
        indices = [
            np.linspace(0, n - 1, m).astype(int)
            for n, m in zip(work.volume(scan).voxels.shape, shape - 2 * HALO, strict=True)
        ]
        self.block = np.pad(work.volume(scan).voxels[np.ix_(*indices)].astype(np.uint8), HALO)
        self.voxels = np.tile(self.block, (copies,) * 3)
        self.corners = [shape * at for at in itertools.product(range(copies), repeat=3)]
        self.soft = ndimage.gaussian_filter(self.block.astype(float), SIGMA)
        self.labels, count = ndimage.label(self.block >= LEVEL)

        # Components are numbered by falling size, and then by their first voxels.
        _, firsts, self.sizes = (found[1:] for found in np.unique(self.labels, True, False, True))
        places = np.array(np.unravel_index(firsts, shape)).T + np.array(self.corners)[:, None]
        firsts = np.ravel_multi_index(tuple(places.reshape(-1, 3).T), self.voxels.shape)
        self.order = np.lexsort((firsts, -np.tile(self.sizes, len(self.corners))))
        self.ranks = np.pad(1 + np.argsort(self.order).reshape(-1, count), ((0, 0), (1, 0)))

    def all_blocks(self, voxels: Voxels, is_soft: bool) -> bool:
        def agrees(index: int) -> bool:
            box = tuple(map(slice, self.corners[index], self.corners[index] + self.block.shape))
            if is_soft:
                return bool(abs(voxels[box] - self.soft).max() <= 1e-5 * self.soft.max())
            return np.array_equal(voxels[box], self.ranks[index][self.labels])

        with ThreadPoolExecutor() as pool:
            return all(pool.map(agrees, range(len(self.corners))))

    def run(self, work: Workload, device_bytes: int) -> str:
        device = str(work.device.index)
        pipeline = Pipeline(self.FLOW, device=device, profile=True, device_bytes=device_bytes)
        pipeline.set_image("a", Volume(self.voxels, Grid(self.voxels.shape[::-1])))
        work.device.trim()
        seconds = []
        for node in ("soft", "parts"):
            start = time.perf_counter()
            voxels = np.asarray(pipeline.image(node))
            seconds.append(time.perf_counter() - start)
            if not self.all_blocks(voxels, node == "soft"):
                raise ValueError(f"'{node}' differs from SciPy's")
        start = time.perf_counter()
        table = pipeline.table("sizes")
        seconds.append(time.perf_counter() - start)
        sums = np.bincount(self.labels.ravel(), self.block.ravel())[1:]
        for column, expected in (("count", self.sizes), ("sum", sums)):
            np.testing.assert_array_equal(table[column], expected[self.order % len(expected)])
        peak = work.device.memory_use().peak_held / GIB
        return "{:.1f}, {:.1f} and {:.1f} s".format(*seconds) + f" in {peak:.1f} GiB"


def beyond_32_bits(work: Workload) -> str:
    """A CPU gets a small mosaic, since the large one takes 50 GiB of the host."""
    copies = 8 // work.shrink if work.device.is_gpu else 2
    mosaic = Mosaic(work, copies)
    limit = 2 * GIB * copies**3 // 512
    return (
        f"gaussian, components and stats of {mosaic.voxels.size:,} voxels with "
        f"{len(mosaic.order):,} components equal SciPy's; whole they take {mosaic.run(work, 0)}, "
        f"and with {limit / GIB:.2f} GiB of the device {mosaic.run(work, limit)}"
    )


ROWS = [
    Figure("6 GiB through gaussian and threshold", stream_six_gigabytes),
    Figure("beyond 32-bit indices", beyond_32_bits),
]
