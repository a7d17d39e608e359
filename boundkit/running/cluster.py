"""Measuring on a Dask cluster."""

import logging
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..errors import BoundkitError, ClusterError, WorkerDiedError
from ..version import core_versions
from .shipping import Parcel, chunks_of, pack, run_chunk

PATIENCE_SECONDS = 15  # for the scheduler to answer, or for a worker to join
POLL_SECONDS = 1

log = logging.getLogger("boundkit")
_opened: dict[str, Any] = {}  # on a worker: the latest function that it was sent


@contextmanager
def open_cluster(scheduler: str) -> Iterator["Cluster"]:
    try:
        from distributed import Client
    except ImportError:
        raise BoundkitError('A scheduler needs the dask extra: pip install ".[dask]".') from None
    try:
        client = Client(scheduler, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"Cannot reach a Dask scheduler at '{scheduler}': {error}") from error
    with client:
        cluster = Cluster(client, scheduler)
        cluster.await_a_worker()
        # Under another Python a worker cannot even unpack a task, so Dask is asked first.
        versions: Any = client.get_versions()
        for found in versions["workers"].values():
            packages = found["packages"]
            theirs = {name: str(packages[name]) for name in ("python", "numpy") if name in packages}
            require_same_versions(core_versions(), theirs)
        yield cluster


@dataclass(frozen=True)
class Cluster:
    client: Any
    address: str

    def map(
        self, function: Callable[[Any], Any], items: Sequence[Any]
    ) -> Iterator[tuple[int, Any]]:
        from distributed import KilledWorker, wait

        # As the result of a task, the function goes to each worker once, and can be sent again.
        shared = self.client.submit(Parcel, pack(function).content, pure=False)
        about = (shared, uuid.uuid4().hex, core_versions())
        try:
            chunks = chunks_of(items, max(1, sum(self.client.nthreads().values())))
            pending = {self.client.submit(_run, *about, chunk, pure=False) for chunk in chunks}
            while pending:
                with self.client.as_current():
                    try:
                        waited: Any = wait(pending, POLL_SECONDS, "FIRST_COMPLETED")
                        done, pending = waited
                    except TimeoutError:
                        done = set()
                if not done:
                    self.await_a_worker()
                for future in done:
                    yield from self._result(future)
        except KilledWorker as error:
            raise WorkerDiedError("ended every Dask worker that took it up.") from error
        except (CancelledError, OSError) as error:
            raise ClusterError(f"The Dask cluster lost the work: {error}") from error

    def _result(self, future: Any) -> list[tuple[int, Any]]:
        """A finished task's result is lost again if its worker dies."""
        while True:
            try:
                return future.result(PATIENCE_SECONDS)
            except TimeoutError:
                self.await_a_worker()

    def await_a_worker(self) -> None:
        if self.client.nthreads():
            return
        nobody = f"The Dask scheduler at '{self.address}' has no workers"
        log.warning("%s: waiting %d s for one.", nobody, PATIENCE_SECONDS)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.client.nthreads():
            if time.monotonic() > deadline:
                raise ClusterError(f"{nobody}. Start one; with --store, the run then resumes.")
            time.sleep(POLL_SECONDS / 5)


def require_same_versions(ours: Mapping[str, str], theirs: Mapping[str, str]) -> None:
    """Other versions could give other numbers, which would be stored under ours."""
    for name in ("boundkit", "python", "numpy", "scipy"):
        here, there = ours[name], theirs.get(name, ours[name])
        if name == "python":  # patch releases run the same bytecode
            here, there = (".".join(version.split(".")[:2]) for version in (here, there))
        if here != there:
            raise ClusterError(
                f"A Dask worker has {name} {there}, and this process has {name} {here}. "
                "Install the same version on both."
            )


def _run(function: Parcel, key: str, versions: Mapping[str, str], chunk: Parcel) -> Any:
    require_same_versions(versions, core_versions())
    if (call := _opened.get(key)) is None:
        _opened.clear()
        call = _opened[key] = function.open()
    return run_chunk(call, chunk)
