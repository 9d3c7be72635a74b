"""A device, and the memory that the library holds on it."""

from typing import NamedTuple

from voxflow._device import choose
from voxflow._native import library

_TYPE_GPU = 2


class MemoryUse(NamedTuple):
    """Bytes of voxel and scratch memory."""

    in_use: int
    held: int
    peak_held: int


class Device:
    """The best device for a choice in the words of `--device`. None means $VOXFLOW_DEVICE."""

    def __init__(self, choice: str | None = None) -> None:
        self._handle = choose(choice)
        info = library().vf_device_info_of(self._handle).contents
        self.index: int = info.index
        self.name: str = info.name.decode()
        self.is_gpu: bool = info.type == _TYPE_GPU

    def memory_use(self) -> MemoryUse:
        use = library().vf_device_memory_use(self._handle)
        return MemoryUse(use.in_use, use.held, use.peak_held)

    def trim(self) -> None:
        """Gives idle pooled memory back to the system, and starts the peak afresh."""
        library().vf_device_trim(self._handle)
