"""Peers with OpenCL code of their own run in another process, so that they can be stopped."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, Literal

import numpy as np

from bench.harness.contest import timed
from bench.harness.rows import PEER_LIMIT_SECONDS, Answer, Contender, Run, SelfTimed
from bench.harness.workload import Input, Workload
from voxflow_testing import Volume

# Takes whether to use a GPU, and the inputs. Gives the function to time, and one that fetches what
# that returns. It must be a module's function or a partial of one, to reach the other process.
Setup = Callable[..., tuple[Run, Callable[[Any], Any]]]


def serve(parent: Connection, setup: Setup, is_gpu: bool, volumes: list[Volume]) -> None:
    os.dup2(2, 1)  # their banners do not belong in the table
    try:
        run, fetch = setup(is_gpu, *volumes)
        result = None
        while parent.recv() == "run":
            del result
            signal.alarm(PEER_LIMIT_SECONDS)
            elapsed, result = timed(run)
            signal.alarm(0)
            parent.send(elapsed)
        parent.send(fetch(result))
    except EOFError:
        pass  # the result is not wanted
    except Exception as error:
        parent.send(RuntimeError(str(error).strip().partition("\n")[0]))


class Child:
    def __init__(self, setup: Setup, is_gpu: bool, volumes: list[Volume]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, setup, is_gpu, volumes)
        self._process = context.Process(target=serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def ask(self, request: Literal["run", "fetch"]) -> Any:
        try:
            self._pipe.send(request)
            reply = self._pipe.recv()
        except (EOFError, ConnectionError):
            self._process.join()
            if self._process.exitcode == -signal.SIGALRM:
                raise TimeoutError(f"over {PEER_LIMIT_SECONDS} s") from None
            raise RuntimeError(f"it ended with status {self._process.exitcode}") from None
        if isinstance(reply, Exception):
            raise reply
        return reply


def peer_apart(
    name: str,
    setup: Setup,
    *inputs: Input,
    answer: Answer | None = np.asarray,
    only_on: Literal["cpu"] | None = None,
) -> Contender:
    def prepare(work: Workload) -> Run:
        child = Child(setup, work.device.is_gpu, [work.volume(make) for make in inputs])
        return lambda: SelfTimed(child.ask("run"), child)

    fetched = (lambda child: answer(child.ask("fetch"))) if answer else None
    return Contender(name, prepare, fetched, only_on, compiles=True)
