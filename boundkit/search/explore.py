"""The global search: many draws, climbs from the best of them, and a record that can be trusted."""

import math
import statistics
from collections.abc import Iterator

from ..spaces.draws import DrawStyle, any_style
from . import thresholds as limit
from .climb import Climb
from .points import dimension
from .problem import FAILED, Problem, Trial
from .rounding import cautious_ratio, right_side_vanishes, survives

_ORDINARY_DRAWS = 60
_RETESTS = 3
_SUSPECTS_SKIPPED = 50  # now and then one is real, and only needs to move off its edge


class Exploration:
    """What a search has found so far. Only ratios that survive rounding are kept."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.records: list[Trial] = []  # each worse for the claim than the one before
        self.progress: list[tuple[int, float]] = []  # evaluations spent, and the record then
        self.ratio = -math.inf
        self.draws: list[tuple[DrawStyle, Trial]] = []
        self.peaks: list[Trial] = []  # where the climbs ended
        self.dismissed = 0  # apparent counterexamples that were rounding
        self.largest_size = 0  # that enlarging reached
        self._score = FAILED
        self._starts = self._choose_starts()
        self._calibrate()

    def _calibrate(self) -> None:
        problem = self.problem
        self.draws += [
            (DrawStyle.ORDINARY, problem.draw(DrawStyle.ORDINARY)) for _ in range(_ORDINARY_DRAWS)
        ]
        trials = [trial for _, trial in self.draws if trial.usable]
        if trials:
            problem.typical = statistics.median(abs(trial.lesser) for trial in trials)
        self._offer_best(trials)

    @property
    def dimension(self) -> int:
        return max(dimension(trial.point) for _, trial in self.draws[:_ORDINARY_DRAWS])

    @property
    def is_empty(self) -> bool:
        """Whether no draw has met the hypotheses."""
        return all(trial.outside for _, trial in self.draws)

    @property
    def refuted(self) -> bool:
        return self.problem.exceeds_constant(self.ratio)

    def sample(self, evaluations: int, only: DrawStyle | None = None) -> None:
        styles = [only or any_style(self.problem.rng) for _ in range(evaluations)]
        draws = [(style, self.problem.draw(style)) for style in styles]
        self.draws += draws
        self._starts = self._choose_starts()
        for (
            style
        ) in DrawStyle:  # apart, so that rounding among wild draws cannot crowd out tame ones
            self._offer_best([trial for its_style, trial in draws if its_style is style])

    def _offer_best(self, trials: list[Trial]) -> None:
        ranked = sorted(trials, key=self.problem.score, reverse=True)
        rank = 0
        while rank < len(ranked) and not self.offer(ranked[rank]):
            rank += 1 + rank // 4  # the top may be a long run of rounding

    def offer(self, trial: Trial) -> bool:
        """Keep the trial if it is the worst so far. False means that rounding may explain it."""
        problem = self.problem
        if problem.score(trial) <= self._score + limit.BETTER:
            return True
        ratio = cautious_ratio(problem, trial)
        if self._is_real(trial, ratio):
            self.records.append(trial)
            self.ratio, self._score = ratio, min(problem.score(trial), _score_of(ratio))
            self.progress.append((problem.evaluations, problem.ratio_of(trial)))
            return True
        self.dismissed += problem.exceeds_constant(problem.ratio_of(trial))
        return False

    def _is_real(self, trial: Trial, ratio: float) -> bool:
        problem = self.problem
        if ratio <= 0:
            return ratio > -math.inf and ratio >= self.ratio
        if ratio <= self.ratio:
            return False
        first_failure = problem.exceeds_constant(ratio) and not self.refuted
        if first_failure:
            level = problem.least_excess
        elif ratio < self.ratio * (1 + limit.NEGLIGIBLE_GAIN):
            return True
        elif ratio < self.ratio * (1 + limit.SLIGHT_GAIN):
            level = ratio / limit.SLIGHT_MARGIN
        else:
            level = max(min(ratio / limit.MARGIN, limit.HIGHEST_LEVEL), self.ratio)
        # A search offers hundreds of artefacts, so what would settle the verdict is tested again.
        settles = first_failure or (
            problem.constant is None and right_side_vanishes(problem, trial)
        )
        return all(survives(problem, trial, level) for _ in range(_RETESTS if settles else 1))

    def climb(self, evaluations: int) -> None:
        """Spend the evaluations on climbs from new starts."""
        problem = self.problem
        last = problem.evaluations + evaluations
        while problem.evaluations < last and (start := next(self._starts, None)):
            turn, size = len(self.peaks), dimension(start.point)
            run = Climb(problem, start, self._score, magnitudes=turn % 4 != 1)
            if turn % 2 == 0:
                run.mutate(40 + 4 * size)
            run.descend(min(60 + 25 * size, last - problem.evaluations))
            run.mutate(30 + 2 * size)
            self._finish(run)

    def polish(self, evaluations: int) -> None:
        """Spend the evaluations on the record."""
        if not self.records:
            return
        run = Climb(self.problem, self.records[-1], self._score)
        for relative in (False, True):
            run.descend(evaluations // 4, relative=relative)
            run.mutate(evaluations // 4)
        self._finish(run)

    def _finish(self, run: Climb) -> None:
        """Offer the run's best. If it ended in rounding, it may have passed something real."""
        self.peaks.append(run.best)
        self._offer_best(run.history)

    def _choose_starts(self) -> Iterator[Trial]:
        """In turn: the best structured, ordinary, scaled and round draws, and a random one."""
        queues = [
            self._distinct([trial for its_style, trial in self.draws if its_style is style])
            for style in (
                DrawStyle.STRUCTURED,
                DrawStyle.ORDINARY,
                DrawStyle.SCALED,
                DrawStyle.ROUND,
            )
        ]
        queues.append(trial for _, trial in self.draws if trial.usable)
        while starts := [start for queue in queues if (start := next(queue, None))]:
            yield from starts

    def _distinct(self, trials: list[Trial]) -> Iterator[Trial]:
        """Best first, without repeats of one score, and without what only rounding made good."""
        problem, previous, skip = self.problem, math.inf, 0
        for trial in sorted(trials, key=problem.score, reverse=True):
            score = problem.score(trial)
            if score == FAILED or previous - score < limit.NEGLIGIBLE_GAIN:
                continue
            if score > self._score + limit.SUSPECT_LEAD and not self.refuted:
                skip += 1
                if skip % _SUSPECTS_SKIPPED:
                    continue
            previous = score
            yield trial

    def zero_right_side(self) -> Trial | None:
        """A record whose right side vanishes under a positive left."""
        latest = reversed(self.records[-3:])
        return next((trial for trial in latest if right_side_vanishes(self.problem, trial)), None)


def _score_of(ratio: float) -> float:
    return math.log(ratio) if ratio > 0 else math.inf
