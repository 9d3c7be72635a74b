"""`n4` from file to file, against SimpleITK with the same samples and the same threads."""

import time
from pathlib import Path

import numpy as np

from bench.harness.command import Cost, run_program
from bench.harness.rows import Figure, itk_voxels
from bench.harness.workload import Workload
from voxflow_testing import Voxels
from voxflow_testing.itk import sitk

DATA = Path(__file__).parents[2] / "shared/data/registration"
RUNS = 3
GREATEST_RESIDUAL, GREATEST_DIFFERENCE = 0.025, 0.01  # deviations of the field's logarithm


def voxels(path: Path) -> Voxels:
    return itk_voxels(sitk.ReadImage(path))


def with_voxflow(work: Workload, scan: Path, mask: Path | None, out: Path) -> Cost:
    lines = [f"scan = read path={scan}", "even = n4 scan", f"write even path={out}"]
    if mask:
        lines[1:2] = [f"mask = read path={mask}", "even = n4 scan mask"]
    flow = work.folder / "n4.flow"
    flow.write_text("\n".join(lines))
    costs = [run_program("run", flow, f"--device={work.device.index}") for _ in range(1 + RUNS)]
    return min(costs, key=lambda cost: cost.seconds)


def with_itk(scan: Path, mask: Path | None, out: Path) -> float:
    """Seconds, without starting Python. The samples are 4 mm apart, like ours."""
    start = time.perf_counter()
    image = sitk.ReadImage(scan, sitk.sitkFloat32)
    inside = sitk.ReadImage(mask) if mask else image > 0
    steps = [round(4 / spacing) for spacing in image.GetSpacing()]
    n4 = sitk.N4BiasFieldCorrectionImageFilter()
    n4.Execute(sitk.Shrink(image, steps), sitk.Shrink(inside, steps))
    sitk.WriteImage(sitk.Divide(image, sitk.Exp(n4.GetLogBiasFieldAsImage(image))), out)
    return time.perf_counter() - start


def contest(work: Workload, scan: Path, mask: Path | None) -> tuple[str, Voxels, Voxels]:
    """The times in words, and the logarithms of our field and of ITK's inside the mask."""
    outputs = work.folder / "ours.nii.gz", work.folder / "theirs.nii.gz"
    cost, seconds = with_voxflow(work, scan, mask, outputs[0]), with_itk(scan, mask, outputs[1])
    inside = voxels(mask or scan) > 0
    ours, theirs = (np.log(voxels(scan)[inside] / voxels(path)[inside]) for path in outputs)
    words = (
        f"{cost.seconds:.2f} s and {cost.peak_bytes / 1e6:.0f} MB; SimpleITK {seconds:.2f} s; "
        f"{seconds / cost.seconds:.1f}x as fast"
    )
    return words, ours, theirs


def known_field(work: Workload) -> str:
    scan = DATA / "bias/biased.nii.gz"
    words, ours, theirs = contest(work, scan, None)
    truth = np.log(voxels(DATA / "bias/field.nii.gz")[voxels(scan) > 0])
    residual = np.std(ours - truth)
    words += f", with a residual of {residual:.4f} against its {np.std(theirs - truth):.4f}"
    if not residual <= GREATEST_RESIDUAL:
        raise AssertionError(words)
    return words


def real_bias(work: Workload) -> str:
    scan = DATA / "head/t1-biased.nii.gz"
    words, ours, theirs = contest(work, scan, scan.with_name("t1-biased-mask.nii.gz"))
    difference = np.sqrt(np.mean((ours - theirs) ** 2))
    words += f", and the fields are {difference:.4f} RMS apart"
    if not difference <= GREATEST_DIFFERENCE:
        raise AssertionError(words)
    return words


ROWS = [
    Figure("n4 of a brain under a known field, file to file", known_field),
    Figure("n4 of a head in its mask, file to file", real_bias),
]
