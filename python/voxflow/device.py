"""The devices that run the kernels."""

import contextlib
import os
from typing import Any, NamedTuple

from voxflow._errors import Error
from voxflow._native import describe_all, encode, fetch, library

_TYPE_GPU = 2
_LARGE_JOB = 0.0

_usual_choice: str | None = None
_process_with_opencl: int | None = None


class MemoryUse(NamedTuple):
    """Bytes of voxel and scratch memory."""

    in_use: int
    held: int
    peak_held: int


class Device:
    """The best device for a choice in the words of `--device`. None means $VOXFLOW_DEVICE."""

    def __init__(self, choice: str | None = None) -> None:
        self._handle = fetch("vf_device_choose", encode(choice) if choice else None, _LARGE_JOB)
        info = library().vf_device_get_info(self._handle).contents
        self.index: int = info.index
        self.name: str = info.name.decode()
        self.is_gpu: bool = info.type == _TYPE_GPU

    def memory_use(self) -> MemoryUse:
        use = library().vf_device_memory_use(self._handle)
        return MemoryUse(use.in_use, use.held, use.peak_held)

    def trim(self) -> None:
        """Gives idle pooled memory back to the system, and starts the peak afresh."""
        library().vf_device_trim(self._handle)


def devices() -> list[dict[str, Any]]:
    """The devices of this machine, as `voxflow devices --json` describes them."""
    _claim_opencl()
    return describe_all("vf_devices", "vf_device_to_json")


def use_device(device: str | int | None) -> None:
    """Set the device of all later calls that name none, in every thread.

    It takes what `--device` takes, such as "gpu", "cpu", an index or a part of a name.
    None goes back to $VOXFLOW_DEVICE, or else the best device.
    """
    global _usual_choice
    choice = None if device is None else str(device)
    if choice:
        _claim_opencl()
        Device(choice)
    _usual_choice = choice


def choice_for(device: str | int | None) -> str | None:
    """The library's words for the device of a call that computes."""
    _claim_opencl()
    choice = _usual_choice if device is None else str(device)
    if (choice or os.environ.get("VOXFLOW_DEVICE") or "auto") == "auto":
        # The library would weigh each call alone, and none would repay opening a GPU.
        with contextlib.suppress(Error):  # a filter that needs a device will say that there is none
            return str(Device("auto").index)
    return choice


def _claim_opencl() -> None:
    """A driver's threads do not survive a fork, so a child would wait for them for ever."""
    global _process_with_opencl
    if _process_with_opencl not in (None, os.getpid()):
        raise RuntimeError(
            "this process was forked from one that had used OpenCL, which does not survive a fork; "
            'start processes with multiprocessing.get_context("spawn"), or use threads'
        )
    _process_with_opencl = os.getpid()
