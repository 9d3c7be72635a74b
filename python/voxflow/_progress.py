"""Telling the caller how far the library's work is."""

import contextlib
import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

from voxflow import _native

Tell = Callable[[str, float], object]

whom_to_tell: ContextVar[Tell | None] = ContextVar("whom_to_tell", default=None)


@contextlib.contextmanager
def report_progress(tell: Tell) -> Iterator[None]:
    """Within this block, filters and pipelines that this thread runs call `tell(node, done)`.

    `done` is the share of the call that the device has finished, from 0 to 1. In a stream of
    unknown length it is minus the number of frames begun. An exception in `tell` stops the call.
    """
    token = whom_to_tell.set(tell)
    try:
        yield
    finally:
        whom_to_tell.reset(token)


def work_and_tell(
    work: Callable[[_native.RunOptions], None], options: _native.RunOptions, tell: Tell
) -> None:
    """The work is done on another thread, since a callback could not pass on what `tell` raises."""
    reports: queue.SimpleQueue[tuple[str, float] | None] = queue.SimpleQueue()
    cancelled = threading.Event()

    def report(_: object, node: bytes, done: float) -> bool:
        reports.put((node.decode(errors="replace"), done))
        return not cancelled.is_set()

    options = _native.RunOptions.from_buffer_copy(options)
    options.progress = _native.ProgressFunction(report)
    with ThreadPoolExecutor(1, "voxflow") as worker:
        try:
            outcome = worker.submit(work, options)
            outcome.add_done_callback(lambda _: reports.put(None))
            for node, done in iter(reports.get, None):
                tell(node, done)
        finally:
            cancelled.set()
    outcome.result()
