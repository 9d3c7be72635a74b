"""Letting Ctrl-C stop the library's work, and hearing its warnings.

A signal's handler runs between any two bytecodes of the main thread. If it raised in a callback,
ctypes would drop the exception. So the callbacks here run no bytecode outside a `try`.
"""

import ctypes
from collections.abc import Generator

from voxflow import _native
from voxflow._errors import warn


def _keep_watch(raised: list[BaseException]) -> Generator[bool, object, None]:
    """Answers whether to go on. Unlike a function, a generator can be entered within a `try`."""
    try:
        while True:
            yield True
    except GeneratorExit:
        raise
    except BaseException as interruption:
        raised.append(interruption)
    while True:
        yield False


class Listener:
    """The callbacks for a call into the library: `with listener() as ears: call(...)`.

    Afterwards it issues the call's warnings, and raises what a signal's handler raised meanwhile.
    """

    def __init__(self) -> None:
        self._messages: list[bytes] = []
        self._raised: list[BaseException] = []
        watch = _keep_watch(self._raised)
        next(watch)
        self.patience = _native.PatienceFunction(watch.send)
        self.options = _native.RunOptions(
            size=ctypes.sizeof(_native.RunOptions),
            warning=_native.WarningFunction(self._messages.insert),  # at `user`, which is 0
            # A C function may ignore its last arguments, as this one does the node and the share.
            progress=ctypes.cast(self.patience, _native.ProgressFunction),
        )

    def __enter__(self) -> "Listener":
        return self

    def __exit__(self, *_: object) -> None:
        if not self._messages and not self._raised:
            _idle.append(self)
            return
        for message in reversed(self._messages):
            warn(message.decode(errors="replace"))
        if self._raised:
            raise self._raised.pop() from None


# Making the callbacks takes as long as a small call.
_idle: list[Listener] = []


def listener() -> Listener:
    try:
        return _idle.pop()
    except IndexError:
        return Listener()
