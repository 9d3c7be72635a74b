"""Writing and reading float .nii.gz and .mgz, through the page cache."""

import functools
from collections.abc import Callable
from pathlib import Path

import numpy as np
from nibabel.freesurfer.mghformat import MGHImage

from bench.harness.rows import Contender, Figure, Row, Run, itk_voxels, read_image
from bench.harness.workload import Input, Workload, scan
from voxflow_testing import Volume, Voxels
from voxflow_testing.itk import sitk, to_itk

Writer = Callable[[Input, Workload], Callable[[], Path]]


def smoothed(work: Workload) -> Volume:
    """Floats that use all their bits, and hardly compress. Those of `scan` are whole numbers."""
    volume = work.volume(scan)
    return Volume(itk_voxels(sitk.SmoothingRecursiveGaussian(to_itk(volume), 1)), volume.grid)


def write_ours(make: Input, work: Workload, extension: str = ".nii.gz") -> Callable[[], Path]:
    path = work.folder / f"{make.__name__}-voxflow{extension}"
    pipeline = work.pipeline("param path\nwrite a path=$path")
    pipeline.set_param("path", path)
    image = work.image(make)

    def run() -> Path:
        pipeline.set_image("a", image)  # makes the write stale
        pipeline.run()
        return path

    return run


def write_itk(make: Input, work: Workload) -> Callable[[], Path]:
    path = work.folder / f"{make.__name__}-itk.nii.gz"
    image = to_itk(work.volume(make))

    def run() -> Path:
        sitk.WriteImage(image, path)
        return path

    return run


@functools.cache
def written(write: Writer, make: Input, work: Workload) -> Path:
    return write(make, work)()


def read_ours(write: Writer, make: Input, work: Workload) -> Run:
    return functools.partial(read_image, written(write, make, work), work)


def read_itk(write: Writer, make: Input, work: Workload) -> Run:
    return functools.partial(sitk.ReadImage, written(write, make, work))


def file_voxels(path: Path) -> Voxels:
    return itk_voxels(sitk.ReadImage(path))


def write_row(make: Input) -> Row:
    ours = Contender("voxflow", functools.partial(write_ours, make), file_voxels)
    peer = Contender("SimpleITK", functools.partial(write_itk, make), file_voxels)
    return Row(f"write .nii.gz, {make.__name__}", ours, [peer])


def read_row(whose: str, write: Writer, make: Input) -> Row:
    prepare = functools.partial(read_ours, write, make)
    ours = Contender("voxflow", prepare, lambda image: image.volume().voxels)
    peer = Contender("SimpleITK", functools.partial(read_itk, write, make), itk_voxels)
    return Row(f"read {whose} .nii.gz, {make.__name__}", ours, [peer])


def write_nibabel(make: Input, work: Workload) -> Callable[[], Path]:
    path = work.folder / f"{make.__name__}-nibabel.mgz"
    image = MGHImage(work.volume(make).voxels.T, np.eye(4))

    def run() -> Path:
        image.to_filename(path)
        return path

    return run


def mgz_voxels(path: Path) -> Voxels:
    return np.asarray(MGHImage.from_filename(path).dataobj).T


def read_nibabel(work: Workload) -> Run:
    return functools.partial(mgz_voxels, written(write_nibabel, scan, work))


def mgz_rows() -> list[Row]:
    write = functools.partial(write_ours, scan, extension=".mgz")
    read = functools.partial(read_ours, write_nibabel, scan)
    return [
        Row(
            "write .mgz, scan",
            Contender("voxflow", write, mgz_voxels),
            [Contender("nibabel", functools.partial(write_nibabel, scan), mgz_voxels)],
        ),
        Row(
            "read nibabel's .mgz, scan",
            Contender("voxflow", read, lambda image: image.volume().voxels),
            [Contender("nibabel", read_nibabel, lambda voxels: voxels.astype(np.float32))],
        ),
    ]


def sizes(make: Input, work: Workload) -> str:
    ours, theirs = (written(write, make, work).stat().st_size for write in (write_ours, write_itk))
    return f"{ours / 1e6:.1f} MB, {ours / theirs - 1:+.1%} against SimpleITK's"


ROWS = [
    row
    for make in (scan, smoothed)
    for row in (
        write_row(make),
        read_row("our", write_ours, make),
        read_row("ITK's", write_itk, make),
        Figure(f"size of .nii.gz, {make.__name__}", functools.partial(sizes, make)),
    )
] + mgz_rows()
