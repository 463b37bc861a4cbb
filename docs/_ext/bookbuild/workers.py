"""Worker processes that outlive their jobs, so torch is imported once each."""

import gc
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar

from bookbuild.imports import import_for_good
from bookcore import BookError

# With one thread each, results do not depend on the number of workers.
WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
}


class Job(Protocol):
    @property
    def name(self) -> str: ...

    def run(self) -> Any: ...

    def explain_death(self) -> str: ...


AnyJob = TypeVar("AnyJob", bound=Job)


class Workers:
    """Up to `count` processes. Unlike a pool, it knows whose job died."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._processes: dict[Any, BaseProcess] = {}  # by their pipes

    def start(self) -> None:
        os.environ.update(WORKER_ENVIRONMENT)
        context = multiprocessing.get_context("spawn")
        while len(self._processes) < self.count:
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,))
            process.start()
            theirs.close()
            self._processes[ours] = process

    def stop(self) -> None:
        for pipe in list(self._processes):
            self._dismiss(pipe)

    def run(
        self,
        jobs: Sequence[AnyJob],
        on_start: Callable[[AnyJob], None] = lambda job: None,
    ) -> Iterator[tuple[AnyJob, Any, float]]:
        """Yield each job as it ends, with its result and its seconds."""
        self.start()
        waiting = list(jobs)
        busy: dict[Any, tuple[AnyJob, float]] = {}
        try:
            while waiting or busy:
                for pipe in self._processes:
                    if waiting and pipe not in busy:
                        on_start(waiting[0])
                        pipe.send(waiting[0])
                        busy[pipe] = waiting.pop(0), time.perf_counter()
                for pipe in wait(list(busy)):
                    job, started = busy.pop(pipe)
                    result = self._receive(pipe, job)
                    yield job, result, time.perf_counter() - started
        finally:
            for pipe in busy:
                self._dismiss(pipe)

    def _receive(self, pipe: Any, job: Job) -> Any:
        try:
            result = pipe.recv()
        except (EOFError, OSError):
            self._dismiss(pipe)
            raise BookError(job.explain_death()) from None
        if isinstance(result, BookError):
            raise result
        return result

    def _dismiss(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us
    threading.Thread(target=_die_with_parent, daemon=True).start()
    gc.set_threshold(50_000)
    import_for_good("bookbuild.rendering.job")
    while True:
        job = pipe.recv()
        try:
            pipe.send(job.run())
        except BookError as error:
            pipe.send(error)
        except Exception:
            pipe.send(BookError(f"{job.name}: {traceback.format_exc()}"))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
