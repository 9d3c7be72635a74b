"""The gamma index against pymedphys, and a plan's DVH, on a simulated plan."""

import functools
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

import voxflow
from bench.harness.rows import Figure
from bench.harness.workload import Workload
from voxflow_testing import Voxels

SHAPE, SPACING = (64, 96, 112), 2.5
AXES = tuple(SPACING * (np.arange(size) - (size - 1) / 2) for size in SHAPE)
LIMIT = 2
RUNS = 3

# pymedphys tries points a step apart. So it finds too much, on average by under half a step, and
# never less than our stated slack allows. Its finer steps are slow, and are tried only in a box.
SLACK = 0.0021
USUAL_STEPS, FINE_STEPS = 10, 40
FIELD_EDGE = np.s_[42:47, 52:56, 62:68]


def plan(shift: float, gain: float, seed: int) -> Voxels:
    """Five beams with soft edges, and the noise of a Monte Carlo dose."""
    z, y, x = np.meshgrid(*AXES, indexing="ij", sparse=True)
    x, z = x - shift, z + shift / 2

    def field(offset: Voxels, half_width: float) -> Any:
        return special.ndtr((half_width - np.abs(offset)) / 3.5)

    dose = np.zeros(SHAPE)
    for angle in np.linspace(0, 2 * np.pi, 5, endpoint=False):
        across, depth = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
        dose += (
            field(across, 30)
            * field(z, 35)
            * np.exp(-0.004 * depth)
            * (1 + 0.1 * np.sin(across / 6))
        )
    noise = np.random.default_rng(seed).normal(1, 0.005, SHAPE)
    return np.asarray(12 * gain * dose * noise * (x**2 + y**2 < 110**2), np.float32)


def fastest(call: Callable[[], Any], runs: int) -> tuple[float, Any]:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        result = call()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def gamma_against_pymedphys(work: Workload, criterion: float, local: bool) -> str:
    """Both take arrays and give one. Neither's time includes compiling."""
    import pymedphys

    reference, dose = plan(0, 1, 0), plan(1.7, 1.02, 1)

    def ours() -> Voxels:
        images = (voxflow.Image(voxels, spacing=[SPACING] * 3) for voxels in (dose, reference))
        keys: dict[str, Any] = {"percent": criterion, "distance": criterion, "local": local}
        return np.asarray(voxflow.gamma(*images, **keys, limit=LIMIT, device=work.device.index))

    def theirs(box: tuple[slice, ...], steps: int) -> Any:
        axes = tuple(axis[part] for axis, part in zip(AXES, box, strict=True))
        return pymedphys.gamma(
            *(axes, reference[box], AXES, dose, criterion, criterion),
            lower_percent_dose_cutoff=10,
            interp_fraction=steps,
            max_gamma=LIMIT,
            local_gamma=local,
            global_normalisation=reference.max(),
        )

    seconds, found = fastest(ours, 1 + RUNS)
    fine_excess = np.nanmean(theirs(FIELD_EDGE, FINE_STEPS) - found[FIELD_EDGE])
    peer_seconds, expected = fastest(lambda: theirs(np.s_[:, :, :], USUAL_STEPS), 1)

    judged = ~np.isnan(expected)
    rates = [100 * np.mean(gamma[judged] <= 1) for gamma in (found, expected)]
    excess = (expected - found)[judged]
    report = (
        f"{seconds:.3f} s for {judged.sum()} voxels, {rates[0]:.2f}% pass; pymedphys "
        f"{peer_seconds:.1f} s, {rates[1]:.2f}% pass, gamma {excess.mean():.3f} higher, and "
        f"{fine_excess:.3f} with finer steps; {peer_seconds / seconds:.0f}x as fast"
    )
    if not (
        np.array_equal(np.isnan(found), ~judged)
        and excess.min() >= -SLACK
        and excess.mean() <= 0.5 / USUAL_STEPS
        and fine_excess <= 0.5 / FINE_STEPS
    ):
        raise AssertionError(f"{report}; at least {excess.min():.4f} higher")
    return report


def dvh_against_numpy(work: Workload) -> str:
    """Shells around the target, on the dose's grid."""
    gray = plan(0, 1, 0)
    z, y, x = np.meshgrid(*AXES, indexing="ij", sparse=True)
    shells = (np.sqrt(x**2 + y**2 + z**2) // 8 + 1).astype(np.uint8)
    percents = np.array([99, 98, 95, 50, 5, 2, 1])
    images = [voxflow.Image(voxels, spacing=[SPACING] * 3) for voxels in (gray, shells)]

    def theirs() -> list[Voxels]:
        doses = (-gray[shells == label] for label in np.unique(shells))
        return [-np.quantile(own, percents / 100, method="inverted_cdf") for own in doses]

    seconds, table = fastest(lambda: voxflow.dvh(*images), RUNS)
    peer_seconds, expected = fastest(theirs, RUNS)
    found = np.transpose([table[f"d{percent}"] for percent in percents])
    difference = np.abs(found - expected).max()
    report = f"{seconds:.3f} s with curves and plot, within {difference:.1e} Gy"
    if not difference <= gray.max() / 2**16:
        raise AssertionError(report)
    return f"{report}; NumPy's figures alone {peer_seconds:.3f} s"


ROWS = [
    Figure(
        "gamma, global 3%/3 mm",
        functools.partial(gamma_against_pymedphys, criterion=3, local=False),
    ),
    Figure(
        "gamma, local 2%/2 mm", functools.partial(gamma_against_pymedphys, criterion=2, local=True)
    ),
    Figure("dvh of voxels", dvh_against_numpy),
]
