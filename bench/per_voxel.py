"""cast, math, clamp, threshold and mask, and a chain of six such nodes."""

from dataclasses import replace
from typing import Any

import numpy as np

from bench.harness.rows import Contender, Row, cupy, cupy_peer, flow, itk_peer
from bench.harness.workload import mask, scan
from voxflow_testing.itk import sitk


def cupy_kernel(result_type: str, expression: str) -> Contender:
    """One kernel over the scan `a`, which is faster than CuPy's operators one after another."""
    return cupy_peer(
        lambda a, kernel: kernel(a),
        scan,
        how="kernel",
        setup=lambda _: cupy.ElementwiseKernel(
            "float32 a", f"{result_type} r", f"r = {expression}", "row"
        ),
    )


SIX_NODES = """\
shifted = math a expr="a - 20"
scaled = math shifted expr="a * 1.5"
limited = clamp scaled min=0 max=120
squared = math limited expr="a * a"
raised = math squared expr="a + 7"
clamp raised min=100 max=10000"""


def six_steps_in_itk(a: Any) -> Any:
    limited = sitk.Clamp((a - 20) * 1.5, sitk.sitkFloat32, 0, 120)
    return sitk.Clamp(sitk.Square(limited) + 7, sitk.sitkFloat32, 100, 10000)


def six_steps_in_cupy(a: Any) -> Any:
    return cupy.clip(cupy.square(cupy.clip((a - 20) * 1.5, 0, 120)) + 7, 100, 10000)


ROWS = [
    Row(
        "cast to int16",
        flow("cast a type=int16", scan),
        [
            # It truncates, which is the same on this scan's whole numbers.
            itk_peer(lambda a: sitk.Cast(a, sitk.sitkInt16), scan),
            cupy_kernel("int16", "rintf(a)"),
        ],
    ),
    Row(
        "math",
        flow('math a expr="(a - 20) * 1.5"', scan),
        [
            itk_peer(lambda a: sitk.ShiftScale(a, -20, 1.5), scan, how="ShiftScale"),
            itk_peer(lambda a: (a - 20) * 1.5, scan),
            cupy_kernel("float32", "(a - 20.0f) * 1.5f"),
        ],
    ),
    Row(
        "clamp",
        flow("clamp a min=40 max=100", scan),
        [
            itk_peer(lambda a: sitk.Clamp(a, sitk.sitkFloat32, 40, 100), scan),
            cupy_peer(lambda a: cupy.clip(a, 40, 100), scan),
        ],
    ),
    Row(
        "threshold",
        flow("threshold a lower=40 upper=100", scan),
        [
            itk_peer(lambda a: sitk.BinaryThreshold(a, 40, 100), scan),
            cupy_kernel("uint8", "a >= 40.0f && a <= 100.0f"),
        ],
    ),
    Row(
        "mask",
        flow("mask a b", scan, mask),
        [
            itk_peer(lambda a, b: sitk.Mask(a, b), scan, mask),
            cupy_peer(lambda a, b: cupy.where(b.view(bool), a, np.float32(0)), scan, mask),
        ],
    ),
    Row(
        "six per-voxel nodes",
        flow(SIX_NODES, scan),
        [
            itk_peer(six_steps_in_itk, scan, how="step by step"),
            cupy_peer(six_steps_in_cupy, scan, how="step by step"),
        ],
    ),
    Row(
        "six per-voxel nodes against one",
        flow(SIX_NODES, scan),
        [replace(flow('math a expr="a - 20"', scan), name="voxflow, one node", answer=None)],
    ),
]
