"""What a row consists of, and ready-made contenders."""

import functools
import keyword
import shlex
import string
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

import voxflow
from bench.harness.workload import Input, Workload, scan
from voxflow import _native
from voxflow_testing import Image, Voxels
from voxflow_testing.itk import LazyModule, sitk, to_itk

cupy = LazyModule("cupy")
cupy_ndimage = LazyModule("cupyx.scipy.ndimage")

Run = Callable[[], Any]
Answer = Callable[[Any], Voxels]

PEER_LIMIT_SECONDS = 15  # for one run of a peer in another process


@dataclass(frozen=True)
class SelfTimed:
    """What a run returns if only a part of it counts."""

    ms: float
    result: object


@dataclass(frozen=True)
class Contender:
    """One way to do a row's work.

    prepare: does what is not timed, and returns the function that is.
    answer: turns what that function returns into an array to compare. None marks a peer that
        computes something slightly different, and so is only timed.
    only_on: the kind of device on which it competes, if not on both.
    must_agree: whether a result unlike ours fails the row.
    compiles: its first run is never taken for a warm one, even on a CPU.
    """

    name: str
    prepare: Callable[[Workload], Run]
    answer: Answer | None
    only_on: Literal["cpu", "gpu"] | None = None
    must_agree: bool = True
    compiles: bool = False


@dataclass(frozen=True)
class Row:
    """`may_differ` is the share of values in which a peer may disagree. Say why beside it.

    Floats agree within `tolerance` of their range.
    """

    name: str
    ours: Contender
    peers: Sequence[Contender]
    may_differ: float = 0
    tolerance: float = 1e-5


@dataclass(frozen=True)
class Figure:
    """A measurement that is no time. `measure` returns it in words."""

    name: str
    measure: Callable[[Workload], str]


def _python_name(name: str) -> str:
    return name.replace("-", "_") + "_" * keyword.iskeyword(name)


def _number_or_text(text: str) -> float | str:
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text


def as_function(line: str, data: Mapping[str, object], work: Workload) -> Run:
    """The call of a filter's Python function that a .flow line stands for."""
    name, *words = shlex.split(line)
    pairs = (word.split("=", 1) for word in words if "=" in word)
    return functools.partial(
        getattr(voxflow, _python_name(name)),
        *(data[word] for word in words if "=" not in word),
        **{_python_name(key): _number_or_text(text) for key, text in pairs},
        device=work.device.index,
    )


def _as_file(lines: Sequence[str], data: Mapping[str, object], work: Workload) -> Run:
    inputs = [f"param {name}\n{name} = read path=${name}" for name in data]
    text = "\n".join([*inputs, *lines[:-1], f"result = {lines[-1]}"])
    path = work.folder / f"{zlib.crc32(text.encode())}.flow"
    path.write_text(text, encoding="utf-8")
    return lambda: voxflow.run(path, data, device=work.device.index, keep_results=False)["result"]


def finished(call: Run) -> Run:
    """A call returns once its work is queued, so this one waits for the device too."""

    def run() -> Any:
        result = call()
        voxflow.wait_for_devices()
        return result

    return run


def flow(text: str, *inputs: Input, table: Answer | None = None) -> Contender:
    """voxflow as users call it: one .flow line through its Python function, or several by `run`.

    The inputs are `a`, `b`, ..., and stay on the device. If the last line gives a table, `table`
    picks what to compare.
    """

    def prepare(work: Workload) -> Run:
        data = dict(zip(string.ascii_lowercase, map(work.image, inputs), strict=False))
        lines = text.splitlines()
        return finished(_as_file(lines, data, work) if lines[1:] else as_function(text, data, work))

    return Contender("voxflow", prepare, table or np.array, compiles=True)


def read_image(path: Path, work: Workload) -> Image:
    pipeline = work.pipeline("param path\na = read path=$path")
    pipeline.set_param("path", path)
    image = pipeline.image("a")
    _native.fetch("vf_image_read", image.handle)  # loads the voxels; volume() would copy them
    return image


COPY = Row("copy", flow("cast a type=float32", scan), [])


def itk_voxels(image: Any) -> Voxels:
    voxels: Voxels = sitk.GetArrayFromImage(image)
    return voxels


def itk_peer(
    function: Callable[..., Any], *inputs: Input, how: str = "", answer: Answer | None = itk_voxels
) -> Contender:
    """SimpleITK: `function` takes its images."""

    def prepare(work: Workload) -> Run:
        return functools.partial(function, *(to_itk(work.volume(make)) for make in inputs))

    return Contender(f"SimpleITK {how}".strip(), prepare, answer, "cpu")


def array_peer(
    name: str, function: Callable[..., Any], *inputs: Input, answer: Answer | None = np.asarray
) -> Contender:
    """A peer on the CPU: `function` takes NumPy arrays."""

    def prepare(work: Workload) -> Run:
        return functools.partial(function, *(work.volume(make).voxels for make in inputs))

    return Contender(name, prepare, answer, "cpu")


def cupy_voxels(array: Any) -> Voxels:
    voxels: Voxels = cupy.asnumpy(array)
    return voxels


def cupy_peer(
    function: Callable[..., Any],
    *inputs: Input,
    how: str = "",
    answer: Answer | None = cupy_voxels,
    setup: Callable[[Workload], Any] | None = None,
) -> Contender:
    """CuPy: `function` takes arrays on the GPU, and then what `setup` made, if there is one."""

    def prepare(work: Workload) -> Run:
        cupy.get_default_memory_pool().free_all_blocks()  # what earlier rows left there
        arguments = [cupy.asarray(work.volume(make).voxels) for make in inputs]
        if setup:
            arguments.append(setup(work))
        device = cupy.cuda.Device()

        def run() -> Any:
            result = function(*arguments)
            device.synchronize()
            return result

        return run

    return Contender(f"CuPy {how}".strip(), prepare, answer, "gpu")
