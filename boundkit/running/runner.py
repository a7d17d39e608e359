"""Deliver blocks of trials: from the store where it has them, and from an engine where not."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike

from ..errors import ExperimentError, WorkerDiedError
from .blocks import Job, Measured, TrialBlock
from .engines import Engine, InProcess, open_engine

Progress = Callable[[str, int, int], None]  # what is running, steps done, steps in all


@dataclass(frozen=True)
class Runner:
    engine: Engine = field(default_factory=InProcess)
    store: str | PathLike[str] | None = None
    progress: Progress | None = None

    def measure(self, job: Job, blocks: Sequence[TrialBlock]) -> Iterator[tuple[int, Measured]]:
        """Each block's position and its measurements, in any order."""
        try:
            for done, arrival in enumerate(self._arrivals(job, blocks), start=1):
                if self.progress is not None:
                    self.progress(f"{job.claim} {job.experiment}", done, len(blocks))
                yield arrival
        except WorkerDiedError as error:
            raise ExperimentError(f"{job} {error}") from error

    def _arrivals(self, job: Job, blocks: Sequence[TrialBlock]) -> Iterator[tuple[int, Measured]]:
        if self.store is None:
            yield from self.engine.map(job.run, blocks)
            return
        from .store import open_shelf
        from .watching import WatchedJob

        with open_shelf(self.store, job, blocks[0]) as shelf:
            missing = []
            for position, block in enumerate(blocks):
                if (kept := shelf.get(block)) is None:
                    missing.append(position)
                else:
                    yield position, kept
            if not missing:
                return
            shelf.report_damage()
            watched = WatchedJob(job, shelf.reach)
            for index, (measured, inputs) in self.engine.map(watched, [blocks[p] for p in missing]):
                shelf.put(blocks[missing[index]], measured, inputs)
                yield missing[index], measured


@contextmanager
def open_runner(
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    store: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Iterator[Runner]:
    if store is not None:
        from .store import prepare

        prepare(store)
    with open_engine(jobs, scheduler) as engine:
        yield Runner(engine, store, progress)
