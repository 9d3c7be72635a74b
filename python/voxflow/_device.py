"""The devices that run the kernels."""

import atexit
import contextlib
import ctypes
import functools
import os
import sys
from typing import Any

from voxflow._errors import Error
from voxflow._interrupts import listener
from voxflow._native import call, describe_all, encode, fetch, library

_LARGE_JOB = 0.0

_usual_choice: str | None = None
_process_with_opencl: int | None = None


def choose(choice: str | None) -> ctypes.c_void_p:
    """The best device for a choice in the words of `--device`. None means $VOXFLOW_DEVICE."""
    return fetch("vf_device_choose", encode(choice) if choice else None, _LARGE_JOB)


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
        choose(choice)
    _usual_choice = choice


def choice_for(device: str | int | None) -> str | None:
    """The library's words for the device of a call that computes."""
    _claim_opencl()
    choice = _usual_choice if device is None else str(device)
    if (choice or os.environ.get("VOXFLOW_DEVICE") or "auto") == "auto":
        # The library would weigh each call alone, and none would repay opening a GPU.
        return _best_device() or choice
    return choice


@functools.cache
def _best_device() -> str | None:
    try:
        return str(library().vf_device_info_of(choose("auto")).contents.index)
    except Error:  # a filter that needs a device will say that there is none
        return None


def wait_for_devices() -> None:
    """Wait until the work of all earlier calls is done, as for timing them.

    A call returns once its work is queued. Whatever reads a result waits for it by itself.
    """
    if _process_with_opencl == os.getpid():
        with listener() as ears:
            call("vf_devices_wait", ears.patience, None)


@atexit.register
def _finish_before_exit() -> None:
    """A driver may be compiling on its threads, and would crash as its libraries are torn down."""
    # After a Ctrl-C that nothing caught, Python ends by that signal and tears nothing down.
    if not isinstance(getattr(sys, "last_value", None), KeyboardInterrupt):
        with contextlib.suppress(Error):  # nobody has asked for that result
            wait_for_devices()


def _claim_opencl() -> None:
    """A driver's threads do not survive a fork, so a child would wait for them for ever."""
    global _process_with_opencl
    if _process_with_opencl not in (None, os.getpid()):
        raise RuntimeError(
            "this process was forked from one that had used OpenCL, which does not survive a fork; "
            'start processes with multiprocessing.get_context("spawn"), or use threads'
        )
    _process_with_opencl = os.getpid()
