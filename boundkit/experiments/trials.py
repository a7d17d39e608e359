"""How many trials a point gets, and in which blocks."""

import inspect
import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import HypothesisError
from ..statements.checks import Experiment
from ..verdicts.findings import NextRun
from .plan import Point, describe, numbers_of

USUAL_TRIALS = 30
MOST_TRIALS_FOR_A_TAIL = 20_000
BLOCKS_A_POINT = 5
FEWEST_CLUSTERS = 4
# Rare events need larger blocks, but a batch function may hold trials times sizes in memory.
RARE_BLOCK_SIZES = (200, 4000)
CELLS_A_RARE_BLOCK = 20_000_000
# A function that runs one trial a call gets this share of the trials allowed for rare events.
UNBATCHED_SHARE = 0.25


@dataclass(frozen=True)
class Allocation:
    """How much to measure at a point."""

    point: Point
    block_size: int
    blocks: int

    @property
    def trials(self) -> int:
        return self.block_size * self.blocks


def allocate(experiment: Experiment, point: Point, effort: float) -> Allocation:
    """Blocks have the same size at every budget, so that a larger one reuses a smaller one's."""
    if experiment.exact:
        return Allocation(point, block_size=1, blocks=1)
    fewest = _fewest_trials(experiment, point)
    usual = max(experiment.trials or USUAL_TRIALS, fewest)
    size = experiment.block or math.ceil(usual / BLOCKS_A_POINT)
    blocks = math.ceil(max(usual * effort, fewest) / size)
    return Allocation(point, size, max(blocks, FEWEST_CLUSTERS if experiment.clustered else 1))


def for_rare_events(
    experiment: Experiment, usual: Sequence[Allocation], needed: Sequence[NextRun], most: float
) -> list[Allocation]:
    """Raise the counts to those that the bound needs, smallest first, up to `most` in all."""
    batched = "trials" in inspect.signature(experiment.function).parameters
    left, raised = most * (1 if batched else UNBATCHED_SHARE), list(usual)
    names = list(needed[0].setting) if needed else []
    position = {tuple(float(each.point[n]) for n in names): i for i, each in enumerate(usual)}
    for run in sorted(needed, key=lambda run: run.trials):
        index = position.get(tuple(run.setting[name] for name in names))
        if index is None or not raised[index].trials < run.trials <= left:
            continue
        point, size = raised[index].point, raised[index].block_size
        if experiment.block is None and not experiment.clustered:
            cells = math.prod(v for v in point.values() if isinstance(v, int) and v > 0)
            smallest, largest = RARE_BLOCK_SIZES
            size = max(size, min(max(CELLS_A_RARE_BLOCK // cells, smallest), largest, run.trials))
        raised[index] = Allocation(point, size, math.ceil(run.trials / size))
        left -= run.trials
    return raised


def _fewest_trials(experiment: Experiment, point: Point) -> int:
    """With fewer, the checker could refute but never confirm."""
    statement = experiment.statement
    explicit = statement.constant is not None
    if statement.probability is None:
        return USUAL_TRIALS if explicit else 3
    failure = 1 - float(statement.probability(**numbers_of(point)))
    if not 0 <= failure < 1:
        where = describe(point, statement.probability.symbols)
        raise HypothesisError(
            f"The probability {statement.probability} must lie between 0 and 1, "
            f"but is {1 - failure:g}{f' at {where}' if where else ''}."
        )
    if failure == 0:
        return USUAL_TRIALS
    return min(math.ceil(round(tail_events(experiment) / failure, 6)), MOST_TRIALS_FOR_A_TAIL)


def tail_events(experiment: Experiment) -> int:
    """How many failures a claim's probability must lead one to expect at each point."""
    return 5 if experiment.statement.constant is None else 10
