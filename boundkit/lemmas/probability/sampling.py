"""Test a link whose probabilities and expectations have no closed form, by simulation.

Each gets an interval: Clopper–Pearson for a probability, and a Gaussian one for a mean.
Many settings are screened with few draws, and the worst is drawn afresh, so that choosing it does
not bias the test. The link is violated if it fails at every corner of the intervals.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from ...budget import Budget
from ...formulas.notation.parsed import Assertion, ParsedLemma, RandomVariable, Variable
from ...formulas.notation.trees import free_symbols, shape_of
from ...formulas.tree import Apply, Symbol, is_a, walk
from ...results import Verdict
from ..evaluating.exact import array_of, as_fraction
from ..evaluating.floats import FLOATS
from ..evaluating.program import Program
from ..evaluating.reals import Real
from ..evaluating.relations import upright
from ..evaluating.scope import Scope, TooLargeError
from ..premises.setting import Setting, sizes_at
from ..premises.space import LemmaSpace
from ..result import LemmaResult
from ..searching.draws import draw
from ..searching.witness import rounded_values
from ..writing import written_array
from .statistics import swapped

_FALSE_ALARM = 1e-9  # for each interval of the confirming run
_DEVIATIONS = 6.1  # which a Gaussian exceeds with that probability
_SIZES = (1, 2, 3, 5, 10, 30, 100)
_SETTINGS = {Budget.QUICK: 8, Budget.STANDARD: 24, Budget.THOROUGH: 100}  # at each size
_SCREENING, _CONFIRMING, _CANDIDATES = 2000, 100_000, 3
_MOST_NUMBERS = 2_000_000  # drawn at a time
_MOST_ESTIMATES = 5
_DIGITS = 2  # of a setting, if it then still meets the premises
_LARGEST_VALUE = 100  # of a parameter: beyond it, tails are too deep for any sample
# If one draw makes up more of the variance, the tail is too heavy for the interval to be trusted.
_LARGEST_SHARE = 0.05
_as_reals = np.frompyfunc(lambda x: Real(as_fraction(float(x))), 1, 1)


@dataclass(frozen=True)
class _Estimate:
    values: dict[str, Any]
    lesser: float
    greater: float
    least_gap: float  # positive if the link fails throughout the intervals
    doubt: float  # how far the gap may be from its estimate
    draws: int

    @property
    def size(self) -> float:
        return sum(np.size(value) + np.abs(value).sum() for value in self.values.values())

    @property
    def score(self) -> float:
        return (self.least_gap + self.doubt) / (self.doubt or math.ulp(0))


def sampled(
    lemma: ParsedLemma, link: Assertion, budget: Budget, rng: np.random.Generator
) -> LemmaResult:
    """The verdict on one link of a lemma that `closed_form` has left random. Never "refuted"."""
    space = LemmaSpace(replace(lemma, links=(link,)))
    simulation = _Simulation(space.lemma, rng)
    if not simulation.is_possible:
        return _untested(
            "It has no closed form, and simulation needs a stated constant and scalar means."
        )
    screened = [
        estimate
        for values in _settings(space, _SETTINGS[budget], rng)
        if (estimate := simulation.estimate(values, _SCREENING))
    ]
    if not screened:
        return _untested("At no setting did simulation give an estimate that can be trusted.")
    # Of the settings that clearly fail, the smallest makes the best witness.
    screened.sort(key=lambda each: (each.size if each.least_gap > 0 else math.inf, -each.score))
    confirmed = [
        estimate
        for each in screened[:_CANDIDATES]
        if (estimate := simulation.estimate(each.values, _CONFIRMING))
    ]
    failing = [each for each in confirmed if each.least_gap > 0]
    worst = failing[0] if failing else max(confirmed or screened, key=lambda each: each.score)

    ratio = worst.lesser / worst.greater if worst.greater > 0 else math.nan
    evaluations = len(screened) + len(confirmed)
    if not failing:
        summary = (
            f"No violation in simulations at {len(screened)} settings. They see no event rarer "
            f"than 1 in {worst.draws:,}, and no small gap."
        )
        return LemmaResult(
            verdict=Verdict.CONSISTENT, summary=summary, ratio=ratio, evaluations=evaluations
        )
    witness = {
        name: np.asarray(value[0] if np.ndim(value) else value).tolist()
        for name, value in worst.values.items()
    }
    texts = {name: written_array(array_of(_as_reals(value))) for name, value in witness.items()}
    left, right = (worst.lesser, worst.greater)[:: -1 if link.sign[0] == ">" else 1]
    at = ", ".join(f"{name} = {text}" for name, text in texts.items())
    summary = (
        f"In {worst.draws:,} simulations{f' at {at}' if at else ''}, the left side is about "
        f"{left:.4g} and the right side {right:.4g}: too far apart to be chance."
    )
    return LemmaResult(
        verdict=Verdict.VIOLATED,
        summary=summary,
        witness=witness,
        exact_witness=texts,
        ratio=ratio,
        evaluations=evaluations,
        left=left,
        right=right,
    )


def _untested(summary: str) -> LemmaResult:
    remedy = "measure it with an experiment of your own, and check that with bk.check"
    return LemmaResult(verdict=Verdict.INCONCLUSIVE, summary=summary, remedy=(remedy,))


def _settings(space: LemmaSpace, count: int, rng: np.random.Generator) -> Iterator[dict[str, Any]]:
    """Values that meet the premises, each as a batch of one."""
    wishes = [[size] * len(space.sizes) for size in _SIZES]
    wishes += [list(rng.choice(_SIZES[:-1], len(space.sizes))) for _ in space.sizes[1:] * 4]
    found = [sizes for wish in wishes if (sizes := sizes_at(space, wish)) is not None]
    distinct = [dict(each) for each in dict.fromkeys(tuple(sizes.items()) for sizes in found)]
    count *= max(1, len(_SIZES) // max(len(distinct), 1))
    for sizes in distinct:
        try:
            setting = Setting(space, sizes)
            rows = 4 * count if setting.width else 1
            drawn = setting.values_at(draw(setting, max(rows, 2), rng)[:rows])
            short = setting.solved(rounded_values(drawn, _DIGITS))  # these come first
            values = {name: np.concatenate([short[name], drawn[name]]) for name in drawn}
            rows *= 2 if drawn else 1
            scope = setting.scope_of(values)
            is_met = np.ones(rows, bool)
            for premise in space.premises:
                is_met &= premise.shortfall(scope, lenient=True) == 0
        except TooLargeError:
            continue
        for value in values.values():
            is_met &= (np.abs(value) <= _LARGEST_VALUE).reshape(rows, -1).all(1)
        for row in np.flatnonzero(is_met)[:count]:
            own = {name: value[row : row + 1] for name, value in values.items()}
            yield {name: np.float64(size) for name, size in sizes.items()} | own


class _Simulation:
    def __init__(self, lemma: ParsedLemma, rng: np.random.Generator) -> None:
        self._lemma, self._rng, self._link = lemma, rng, upright(lemma.links[0])
        sides = self._link.left, self._link.right
        found = (
            part
            for side in sides
            for part in walk(side)
            if is_a(part, "probability", "expectation")
        )
        self._means = [part for part in dict.fromkeys(found) if isinstance(part, Apply)]
        as_variables = {
            name: Variable(name, each.latex, each.shape, each.ranges)
            for name, each in lemma.random.items()
        }
        self._program = Program(replace(lemma, variables={**lemma.variables, **as_variables}))
        for position, mean in enumerate(self._means):
            sides = tuple(swapped(side, mean, Symbol(f"#{position}")) for side in sides)
        self._sides = [self._program.compile(side) for side in sides]
        stated = [side for each in lemma.premises for side in (each.left, each.right)]
        self.is_possible = (
            not (self._link.hidden_constant or self._link.sign == "!=" or lemma.definitions)
            and len(self._means) <= _MOST_ESTIMATES
            and not any(shape_of(node, lemma) for node in (self._link.left, *self._means))
            and set(free_symbols(*self._means)) <= {*lemma.variables, *lemma.random}
            and not any(
                is_a(p, "probability", "expectation")
                for m in self._means
                for p in walk(m.arguments[0])
            )
            and not set(free_symbols(*stated)) & set(lemma.random)
        )

    def estimate(self, values: dict[str, Any], draws: int) -> _Estimate | None:
        try:
            samples = self._samples(values, draws)
        except (TooLargeError, ValueError):  # the latter from parameters that NumPy cannot draw at
            return None
        intervals = [
            _interval(x, is_a(m, "probability")) for x, m in zip(samples, self._means, strict=True)
        ]
        corners = np.array(
            [[middle for middle, _, _ in intervals], *product(*(each[1:] for each in intervals))]
        )
        estimated = {f"#{position}": column for position, column in enumerate(corners.T)}
        scope = Scope(self._program, FLOATS, values | estimated)
        lesser, greater = np.broadcast_arrays(*(np.atleast_1d(scope[side]) for side in self._sides))
        gaps = (lesser - greater) * (
            np.sign(lesser[0] - greater[0]) if self._link.sign == "==" else 1
        )
        if not np.isfinite(gaps).all():
            return None
        least = float(gaps.min() - 1e-9 * (abs(lesser[0]) + abs(greater[0])))  # less any rounding
        count = len(samples[0]) if samples else 0
        return _Estimate(values, float(lesser[0]), float(greater[0]), least, gaps[0] - least, count)

    def _samples(self, values: dict[str, Any], draws: int) -> list[Any]:
        fixed, compiled = Scope(self._program, FLOATS, values), self._program.compile
        shapes = {
            name: [
                max(fixed.size(compiled(high)) - fixed.size(compiled(low)) + 1, 0)
                for low, high in each.ranges
            ]
            + [fixed.size(compiled(size)) for size in each.shape]
            for name, each in self._lemma.random.items()
        }
        # A vector's outer product, or a double sum, squares the count.
        widest = max(math.prod(shape) for shape in shapes.values()) + 1
        draws = min(draws, max(_SCREENING, 5 * _MOST_NUMBERS // widest))
        rows = max(1, min(_SCREENING, _MOST_NUMBERS // widest**2))
        pieces = []
        for _ in range(math.ceil(draws / rows)):
            drawn = {
                name: _drawn(
                    each,
                    [float(np.ravel(fixed[compiled(p)])[0]) for p in each.parameters],
                    (rows, *shapes[name]),
                    self._rng,
                )
                for name, each in self._lemma.random.items()
            }
            scope = Scope(self._program, FLOATS, values | drawn)
            pieces.append(
                [np.broadcast_to(scope[compiled(mean.arguments[0])], rows) for mean in self._means]
            )
        return [np.concatenate(column) for column in zip(*pieces, strict=True)]


def _drawn(
    variable: RandomVariable, given: list[float], size: tuple[int, ...], rng: np.random.Generator
) -> Any:
    first, last = (given[0], given[-1]) if given else (0.0, 0.0)
    methods = {
        "normal": lambda: rng.normal(first, math.sqrt(last), size),
        "bernoulli": lambda: rng.random(size) < first,
        "rademacher": lambda: 2 * rng.integers(2, size=size) - 1,
        "binomial": lambda: rng.binomial(round(first), last, size),
        "poisson": lambda: rng.poisson(first, size),
        "exponential": lambda: rng.standard_exponential(size) / first,
        "uniform": lambda: rng.uniform(first, last, size),
        "chi_squared": lambda: rng.chisquare(first, size),
        "gamma": lambda: rng.standard_gamma(first, size) / last,
        "beta": lambda: rng.beta(first, last, size),
        "geometric": lambda: rng.geometric(first, size),
        "laplace": lambda: rng.laplace(first, last, size),
    }
    return np.asarray(methods[variable.distribution](), dtype=float)


def _interval(sample: Any, is_event: bool) -> tuple[float, float, float]:
    """The mean and the ends of its interval; NaN if the sample cannot be trusted."""
    from scipy.special import betaincinv

    mean, count = float(np.mean(sample)), len(sample)
    if is_event and math.isfinite(mean):
        hits = round(mean * count)
        low = betaincinv(hits, count - hits + 1, _FALSE_ALARM) if hits else 0.0
        high = 1 - betaincinv(count - hits, hits + 1, _FALSE_ALARM) if hits < count else 1.0
        return mean, float(low), float(high)
    squares = (sample - mean) ** 2
    if not squares.max() < _LARGEST_SHARE * squares.sum():
        return math.nan, math.nan, math.nan
    radius = _DEVIATIONS * math.sqrt(squares.sum()) / count
    return mean, mean - radius, mean + radius
