"""Three places to run: this process, worker processes, a Dask cluster.

Each caps BLAS at one thread, since a sum's rounding depends on how many threads share it.
"""

import os
import signal
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol, TypeVar

from threadpoolctl import threadpool_limits

from ..errors import BoundkitError, WorkerDiedError
from .lifetime import end_with
from .shipping import Parcel, chunks_of, pack, run_chunk

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class Engine(Protocol):
    def map(
        self, function: Callable[[Task], Answer], items: Sequence[Task]
    ) -> Iterator[tuple[int, Answer]]:
        """Each item's position and its answer, as they finish."""
        ...


class InProcess:
    def map(
        self, function: Callable[[Task], Answer], items: Sequence[Task]
    ) -> Iterator[tuple[int, Answer]]:
        with threadpool_limits(1):
            yield from enumerate(map(function, items))


class Processes:
    """Workers that start with the first task, and end when the engine is closed."""

    def __init__(self, jobs: int, scratch: str) -> None:
        self.jobs = jobs
        self._scratch = scratch
        self._pool: Any = None

    def map(
        self, function: Callable[[Task], Answer], items: Sequence[Task]
    ) -> Iterator[tuple[int, Answer]]:
        from concurrent.futures import BrokenExecutor, as_completed

        # Each worker reads the function once, however large the data that it holds.
        file = Path(self._scratch) / uuid.uuid4().hex
        file.write_bytes(pack(function).content)
        pool = self._started()
        try:
            chunks = chunks_of(items, self.jobs)
            for future in as_completed([pool.submit(_run_file, file, c) for c in chunks]):
                yield from future.result()
        except BrokenExecutor as error:
            self.close()
            raise WorkerDiedError(
                "ended a worker's process: it crashed, exited or ran out of memory."
            ) from error
        except BaseException:
            self.close()  # or the workers would go on with what nobody waits for
            raise
        finally:
            file.unlink()

    def _started(self) -> Any:
        from loky import ProcessPoolExecutor

        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self.jobs,
                initializer=_start_worker,
                initargs=(os.getpid(), self._scratch),
                env=dict.fromkeys(_THREAD_LIMITS, "1"),
            )
        return self._pool

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None


@contextmanager
def open_engine(jobs: int, scheduler: str | None) -> Iterator[Engine]:
    if isinstance(jobs, bool) or not isinstance(jobs, int) or jobs < 1:
        raise BoundkitError(f"jobs must be a whole number from 1 up, not {jobs!r}.")
    if scheduler is not None:
        from .cluster import open_cluster

        with open_cluster(scheduler) as cluster:
            yield cluster
    elif jobs == 1:
        yield InProcess()
    else:
        with (
            TemporaryDirectory(prefix="boundkit-") as scratch,
            closing(Processes(jobs, scratch)) as processes,
        ):
            yield processes


def _start_worker(parent: int, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    end_with(parent, scratch)


def _run_file(file: Path, chunk: Parcel) -> list[tuple[int, Any]]:
    return run_chunk(_function_in(file), chunk)


@lru_cache(maxsize=1)
def _function_in(file: Path) -> Any:
    return Parcel(file.read_bytes()).open()
