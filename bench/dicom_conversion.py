"""From a folder of DICOM files to .nii.gz, as whole commands, against dcm2niix."""

import functools
import importlib.resources
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from pathlib import Path

import nibabel
import numpy as np

from bench.dicom import SLICES, ct_series
from bench.harness.command import PROGRAM
from bench.harness.rows import Contender, Row, Run
from bench.harness.workload import Workload
from voxflow_testing import Voxels

VENDORS = Path(__file__).parents[2] / "shared/data/vendor"
Source = Callable[[Workload], Path]


def vendor_series(name: str, work: Workload) -> Path:
    folder = work.folder / name
    if not folder.exists():
        folder.mkdir()
        with tarfile.open(VENDORS / f"{name}.tar.xz") as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                if content := archive.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(content.read())
    return folder


def convert(target: Path, *command: str | Path) -> Path:
    shutil.rmtree(target.parent, ignore_errors=True)
    target.parent.mkdir()
    subprocess.run(command, check=True, capture_output=True)
    return target


def with_voxflow(source: Source, work: Workload) -> Run:
    target = work.folder / "by-voxflow" / "scan.nii.gz"
    return functools.partial(convert, target, PROGRAM, "apply", source(work), "-o", target)


def with_dcm2niix(source: Source, level: str, work: Workload) -> Run:
    """The program itself, without the Python that its package starts it from."""
    program = str(importlib.resources.files("dcm2niix") / "dcm2niix")
    target = work.folder / "by-dcm2niix" / "scan.nii.gz"
    words = ["-g", "i", level, "-z", "y", "-b", "n", "-p", "n", "-f", "scan"]
    return functools.partial(convert, target, program, *words, "-o", target.parent, source(work))


def in_world_order(path: Path) -> Voxels:
    return np.asarray(nibabel.as_closest_canonical(nibabel.load(path)).dataobj, np.float32)


def conversion(name: str, source: Source) -> Row:
    peers = [
        Contender(
            f"dcm2niix {level}", functools.partial(with_dcm2niix, source, level), in_world_order
        )
        for level in ("-1", "-6")  # its fastest compression, and its default
    ]
    ours = Contender("voxflow", functools.partial(with_voxflow, source), in_world_order)
    return Row(f"convert {name} to .nii.gz", ours, peers)


ROWS = [conversion(f"a CT series of {SLICES} slices", ct_series)]
if VENDORS.is_dir():
    ROWS += [
        conversion(name, functools.partial(vendor_series, name))
        for name in (
            "canon-enhanced-dwi",
            "ge-fmri-delay",
            "philips-classic-asl",
            "siemens-mosaic-dwi-decubitus",
        )
    ]
