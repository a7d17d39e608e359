"""Gather blocks of trials into the sample that the checker reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from ..errors import BoundkitError, ExperimentError, WorkerDiedError, unknown_name
from ..running.blocks import Job, Measured, TrialBlock
from ..running.memory import require_memory
from ..running.runner import Runner
from ..statements.checks import Experiment
from ..verdicts.data.sample import Ray, Sample
from ..verdicts.stronger.readings import Readings, readings_of
from .instances.recipe import InstanceJob
from .instances.seeker import Seeker
from .plan import describe, numbers_of
from .trials import Allocation

BYTES_A_CELL = 16  # a float, and one copy of it
AnyJob = TypeVar("AnyJob", bound=Job)


@dataclass(frozen=True, eq=False)
class Bench:
    """One experiment under one seed. It keeps what it has measured, so nothing is run twice."""

    claim_id: str
    experiment: Experiment
    seed: int
    runner: Runner
    seeker: Seeker | None = None  # for an experiment with a space among its parameters
    _kept: dict[str, Measured] = field(default_factory=dict)

    @property
    def job(self) -> Job:
        return self._job(InstanceJob if self.experiment.sought else Job)

    def _job(self, kind: type[AnyJob]) -> AnyJob:
        return kind(self.claim_id, self.experiment.name, self.experiment.function, self.seed)

    def seeking(self, tries: float) -> "Bench":
        """The same bench, with a new search that tries this many instances at each setting."""
        if not self.experiment.sought:
            return self
        return replace(self, seeker=Seeker(self._job(InstanceJob), self.experiment, tries))

    def sample(
        self, allocations: Sequence[Allocation], stream: int, rays: tuple[Ray, ...] = ()
    ) -> Sample:
        """The trials at these points. Samples from different streams are independent."""
        experiment = self.experiment
        allocations = self.seeker.attach(allocations, stream) if self.seeker else allocations
        outputs = self._measured(allocations, 0 if experiment.exact else stream)
        counts = [each.trials for each in allocations]
        settings = [numbers_of(each.point) for each in allocations]
        columns = {name: np.repeat([s[name] for s in settings], counts) for name in settings[0]}
        symbols = _symbols(experiment) + list(experiment.own_rate.symbols)
        axes = experiment.axes
        blocks = [np.repeat(np.arange(each.blocks), each.block_size) for each in allocations]
        return Sample(
            values=outputs.pop("value"),
            columns=columns | {name: column for name, column in outputs.items() if name in symbols},
            axes=tuple(axes),
            clusters=np.concatenate(blocks) if experiment.clustered else None,
            exact=experiment.exact,
            open_ends={name: axis.open_ends for name, axis in axes.items()},
            rays=rays,
            companions={
                name: column
                for name, column in outputs.items()
                if name not in [*symbols, *experiment.sought]
            },
            value_name="measured",
        )

    def readings(self, allocations: Sequence[Allocation], stream: int) -> Readings:
        """The mean or quantile at each of these points, in their order."""
        cells = np.repeat(np.arange(len(allocations)), [each.trials for each in allocations])
        bound = self.experiment.statement.bound()
        return readings_of(self.sample(allocations, stream), bound, cells)

    def _measured(self, allocations: Sequence[Allocation], stream: int) -> Measured:
        job = self.job
        trials = sum(each.trials for each in allocations)
        columns = len(self.experiment.parameters) + 1
        require_memory(BYTES_A_CELL * columns * trials, f"{job}, with {trials:,} trials,")
        blocks = [
            TrialBlock(each.point, stream, index, each.block_size)
            for each in allocations
            for index in range(each.blocks)
        ]
        missing = list(
            {block.key: block for block in blocks if block.key not in self._kept}.values()
        )
        for position, outputs in self.runner.measure(job, missing) if missing else ():
            if not self._kept:
                _require_symbols(self.claim_id, self.experiment, outputs)
            elif outputs.keys() != (first := next(iter(self._kept.values()))).keys():
                raise ExperimentError(
                    f"{job} returned {sorted(outputs)} at {describe(missing[position].point)}, "
                    f"but {sorted(first)} elsewhere. Return the same keys every time."
                )
            self._kept[missing[position].key] = outputs
        found = [self._kept[block.key] for block in blocks]
        return {name: np.concatenate([each[name] for each in found]) for name in found[0]}

    def is_own_fault(self, error: BoundkitError) -> bool:
        """Whether the experiment's function failed, as opposed to a worker or the store."""
        return str(error).startswith(str(self.job)) and not isinstance(
            error.__cause__, WorkerDiedError
        )

    def first_fault(self, allocations: Sequence[Allocation], stream: int) -> str:
        """The complaint about the first block that fails, whichever a worker met first."""
        alone = replace(self, runner=Runner(), _kept=dict(self._kept))
        try:
            alone.sample(allocations, stream)
        except ExperimentError as error:
            return str(error).partition("\n")[0]
        return "The experiment failed once, and not when it was run again."


def _symbols(experiment: Experiment) -> list[str]:
    statement = experiment.statement
    rates = (statement.rate, statement.trivial)
    return [symbol for rate in rates if rate is not None for symbol in rate.symbols]


def _require_symbols(claim_id: str, experiment: Experiment, outputs: Measured) -> None:
    """Only a first block can tell which symbols the function itself measures."""
    known = [*experiment.parameters, *(name for name in outputs if name != "value")]
    for symbol in _symbols(experiment):
        if symbol not in known:
            place = f"the bound of {claim_id}, experiment '{experiment.name}'"
            raise BoundkitError(unknown_name("symbol", symbol, known, place=place))
