"""Letting Ctrl-C stop the library's work."""

import threading
from collections.abc import Callable


def interruptibly(work: Callable[[], None], cancelled: threading.Event) -> None:
    """Does the work, and sets `cancelled` if a signal's handler raises meanwhile.

    Handlers run on the main thread, between bytecodes. If that thread did the work, they would
    raise within one of its callbacks, where ctypes drops the exception. So it only waits.
    """
    if threading.current_thread() is not threading.main_thread():
        work()
        return
    failures: list[Exception] = []
    finished = threading.Event()

    def work_aside() -> None:
        try:
            work()
        except Exception as failure:
            failures.append(failure)
        finally:
            finished.set()

    worker = threading.Thread(target=work_aside, name="voxflow")
    try:
        worker.start()
        finished.wait()
    except BaseException:
        cancelled.set()
        if worker.ident is not None:
            finished.wait()  # until unfinished files are gone; a second Ctrl-C does not wait
        raise
    if failures:
        raise failures.pop()
