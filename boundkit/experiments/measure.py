"""Gather a design's blocks of trials into the sample that the checker reads."""

from dataclasses import dataclass

import numpy as np

from ..errors import BoundkitError, ExperimentError, unknown_name
from ..running.blocks import Job, Measured, TrialBlock
from ..running.memory import require_memory
from ..running.runner import Runner
from ..statements.checks import Experiment
from ..verdicts.data.sample import Sample
from .plan import Design, Point, describe, numbers_of

BYTES_A_CELL = 16  # a float, and one copy of it


@dataclass(frozen=True)
class Allocation:
    """How much to measure at a point."""

    point: Point
    block_size: int
    blocks: int


def measure(
    claim_id: str,
    experiment: Experiment,
    design: Design,
    allocations: list[Allocation],
    seed: int,
    round_: int,
    runner: Runner,
) -> Sample:
    job = Job(claim_id, experiment.name, experiment.function, seed)
    trials = sum(each.blocks * each.block_size for each in allocations)
    columns = len(experiment.parameters) + 1
    require_memory(BYTES_A_CELL * columns * trials, f"{job}, with {trials:,} trials,")
    blocks = [
        TrialBlock(each.point, 0 if experiment.exact else round_, index, each.block_size)
        for each in allocations
        for index in range(each.blocks)
    ]
    measured: dict[int, Measured] = {}
    for position, outputs in runner.measure(job, blocks):
        if not measured:
            _require_symbols(claim_id, experiment, outputs)
        elif outputs.keys() != (first := next(iter(measured.values()))).keys():
            raise ExperimentError(
                f"{job} returned {sorted(outputs)} at {describe(blocks[position].point)}, "
                f"but {sorted(first)} elsewhere. Return the same keys every time."
            )
        measured[position] = outputs
    outputs = {
        name: np.concatenate([measured[position][name] for position in range(len(blocks))])
        for name in measured[0]
    }
    return _sample(experiment, design, allocations, outputs)


def _sample(
    experiment: Experiment, design: Design, allocations: list[Allocation], outputs: Measured
) -> Sample:
    counts = [each.blocks * each.block_size for each in allocations]
    settings = [numbers_of(each.point) for each in allocations]
    columns = {name: np.repeat([s[name] for s in settings], counts) for name in settings[0]}
    symbols = _symbols(experiment)
    values = outputs.pop("value")
    clusters = None
    if experiment.clustered:
        clusters = np.concatenate(
            [np.repeat(np.arange(o.blocks), o.block_size) for o in allocations]
        )
    return Sample(
        values=values,
        columns=columns | {name: column for name, column in outputs.items() if name in symbols},
        axes=tuple(design.axes),
        clusters=clusters,
        exact=experiment.exact,
        open_ends={name: axis.open_ends for name, axis in design.axes.items()},
        rays=design.rays,
        companions={name: column for name, column in outputs.items() if name not in symbols},
        value_name="measured",
    )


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
