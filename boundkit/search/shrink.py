"""Making a witness small and round, so that a reader can check it by hand."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..spaces.draws import any_style
from ..spaces.slots import Coordinates, Kind
from .climb import Climb
from .points import dimension, keys_of, linear_keys, replaced, with_size
from .problem import Problem, Trial

Test = Callable[[Trial], bool]

READABLE = 300  # coordinates; nobody checks a larger witness by hand, so it is not made round


def complexity(point: Coordinates) -> float:
    """Roughly how many digits it takes to write the coordinates down."""
    total = 0.0
    for slot, numbers in point.values():
        if slot.discrete:
            total += float(numbers) * (100 if slot.kind is Kind.SIZE else 0.1)
        elif slot.linear:
            total += sum(map(_digit_cost, numbers.ravel()[slot.free()].tolist()))
        else:
            total += _digit_cost(float(numbers))
    return total


def printed_length(value: Any) -> float:
    """Roughly how many characters a value prints as. Round coordinates may give long values."""
    if isinstance(value, tuple):
        return sum(map(printed_length, value))
    numbers = np.asarray(value)
    if numbers.size > READABLE:
        return 20.0 * numbers.size
    entries = numbers.ravel().tolist() if numbers.dtype.kind in "if" else []
    return sum(3 + _digit_cost(entry if abs(entry) < math.inf else 0) for entry in entries)


def _digit_cost(number: float) -> float:
    if number == 0:
        return 0.0
    mantissa, _, exponent = f"{abs(number):.14e}".partition("e")
    digits = len(mantissa.replace(".", "").rstrip("0"))
    return digits + 0.4 * abs(int(exponent)) + 0.02 * int(mantissa[0]) + 0.05 * (number < 0)


def shrink(problem: Problem, trial: Trial, still_fails: Test, evaluations: int) -> Trial:
    """Greedily simplify the trial for as long as it passes the test."""
    last = problem.evaluations + evaluations
    trial = _smallest_sizes(problem, trial, still_fails, evaluations // 8)
    if dimension(trial.point) > READABLE:
        plain = problem.evaluate(next(_common_scale(trial.point)))
        return plain if still_fails(plain) else trial
    cost, before = complexity(trial.point), math.inf
    while cost < before:
        before = cost
        for simplify in _simplifiers(trial.point):
            for point in simplify(trial.point):
                if problem.evaluations >= last:
                    return trial
                if complexity(point) < cost:
                    other = problem.evaluate(point)
                    if (less := complexity(other.point)) < cost and still_fails(other):
                        trial, cost = other, less
                        break
    return trial


def _smallest_sizes(problem: Problem, trial: Trial, still_fails: Test, evaluations: int) -> Trial:
    """Cutting rows off rarely keeps a failure, so each smaller size gets a search of its own."""
    for key in keys_of(trial.point, Kind.SIZE):
        if key not in trial.point:
            continue
        slot, current = trial.point[key]
        for size in range(int(slot.low), min(int(current), int(slot.low) + 3)):
            fixed = with_size(trial.point, [key], size)
            trials = [problem.evaluate(trial.point | fixed)]
            trials += [problem.draw(any_style(problem.rng), fixed) for _ in range(evaluations // 2)]
            trials.sort(key=problem.score, reverse=True)
            found = next(filter(still_fails, trials), None)
            if found is None:
                run = Climb(problem, trials[0], -math.inf)
                run.descend(evaluations // 2)
                found = run.best if still_fails(run.best) else None
            if found:
                trial = found
                break
        else:
            trial = _cut_down(problem, trial, key, still_fails)
    return trial


def _cut_down(problem: Problem, trial: Trial, key: str, still_fails: Test) -> Trial:
    """Bisect for the least size at which the other coordinates, as they are, still fail."""
    holds, fails = int(trial.point[key].slot.low), int(trial.point[key].numbers)
    while fails - holds > 1:
        size = (holds + fails) // 2
        other = problem.evaluate(trial.point | with_size(trial.point, [key], size))
        if still_fails(other):
            trial, fails = other, size
        else:
            holds = size
    return trial


Simplifier = Callable[[Coordinates], Iterator[Coordinates]]


def _simplifiers(point: Coordinates) -> Iterator[Simplifier]:
    """Coarse changes first. Each yields its candidates from the simplest on."""
    yield _common_scale
    for key in keys_of(point, Kind.CHOICE):
        yield _for_key(key, _earlier_choices)
    for key in linear_keys(point):
        yield _for_key(key, _rounded_block)
    for key in keys_of(point, Kind.MAGNITUDE):
        yield _for_key(key, _rounded_magnitude)
    for key in linear_keys(point):
        for index in point[key].slot.free()[:100].tolist():
            yield _for_key(key, _rounded_entry, index)


def _for_key(key: str, change: Callable[..., Iterator[Coordinates]], *more: int) -> Simplifier:
    # A new choice may have removed the block since it was listed.
    return lambda point: change(point, key, *more) if key in point else iter(())


def _common_scale(point: Coordinates) -> Iterator[Coordinates]:
    """All magnitudes set to 1, or divided by one of them, as a homogeneous claim allows."""
    keys = keys_of(point, Kind.MAGNITUDE)
    yield point | {key: point[key].moved(1.0) for key in keys}
    for pivot in keys[:6]:
        scale = point[pivot].numbers
        yield point | {key: point[key].moved(point[key].numbers / scale) for key in keys}


def _earlier_choices(point: Coordinates, key: str) -> Iterator[Coordinates]:
    return (replaced(point, key, index) for index in range(int(point[key].numbers)))


def _rounded_magnitude(point: Coordinates, key: str) -> Iterator[Coordinates]:
    value = float(point[key].numbers)
    exponent = round(math.log10(value))
    for power in sorted(range(min(exponent, 0), max(exponent, 0) + 1), key=abs):
        yield replaced(point, key, float(f"1e{power}"))
    for digits in (1, 2, 3, 5):
        yield replaced(point, key, float(f"{value:.{digits}g}"))


def _rounded_block(point: Coordinates, key: str) -> Iterator[Coordinates]:
    """The block as whole numbers after rescaling, with its scale making up for it or not."""
    slot, numbers = point[key]
    yield replaced(point, key, np.zeros(slot.shape))
    if slot.kind is Kind.DIRECTIONS:
        yield replaced(point, key, np.eye(slot.shape[0], slot.shape[1]))
    largest, scale = float(np.abs(numbers).max()), f"{key.partition(':')[0]}:scale"
    for top in (1, 2, 3, 5, 10) if largest and slot.kind is not Kind.BOX else ():
        whole = replaced(point, key, np.round(numbers * top / largest) + 0.0)
        yield whole
        if scale in point:
            yield replaced(whole, scale, float(f"{point[scale].numbers * largest / top:.2g}"))
    for decimals in (0, 1, 2, 3, 5):
        yield replaced(point, key, np.round(numbers, decimals) + 0.0)


def _rounded_entry(point: Coordinates, key: str, index: int) -> Iterator[Coordinates]:
    numbers = point[key].numbers
    if index >= numbers.size:
        return
    value = float(numbers.flat[index])
    rounded = [float(f"{value:.{digits}g}") for digits in (1, 2, 3, 5)]
    for simpler in dict.fromkeys([0.0, 1.0, -1.0, round(value), round(value, 1), *rounded]):
        changed = numbers.copy()
        changed.flat[index] = simpler + 0.0
        yield replaced(point, key, changed)
