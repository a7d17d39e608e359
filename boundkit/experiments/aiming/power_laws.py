"""Stand-ins for the symbols that only the user's code can compute, so that rays can be planned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...formulas.rate import Rate
from ...statements.checks import Experiment
from ...statements.parameters import Derived
from ...verdicts.data.arrays import Floats
from ...verdicts.stronger.readings import Readings


@dataclass(frozen=True, eq=False)
class PowerLaws:
    """For each symbol that is measured or derived by a function, a power law in the axes."""

    axes: Sequence[str]
    laws: Mapping[str, Floats]  # the log of the factor, then the exponents

    @classmethod
    def fitted(cls, experiment: Experiment, axes: Sequence[str], seen: Readings) -> "PowerLaws":
        laws = {}
        for name, column in seen.columns.items():
            item = experiment.parameters.get(name)
            if item is None or (isinstance(item, Derived) and not isinstance(item.compute, Rate)):
                with np.errstate(all="ignore"):
                    logs = np.log([column, *(seen.columns[axis] for axis in axes)]).T
                laws[name] = _law(logs[np.isfinite(logs).all(axis=1)])
        return cls(axes, laws)

    def at(self, values: Mapping[str, Floats]) -> dict[str, Floats]:
        logs = [np.log(np.maximum(values[name], 1e-300)) for name in self.axes if self.laws]
        return {
            name: np.exp(law[0] + sum(p * log for p, log in zip(law[1:], logs, strict=True)))
            for name, law in self.laws.items()
        }


def _law(logs: Floats) -> Floats:
    """Least squares of the first column on the others. A symbol that was never positive is 0."""
    law = np.array([-np.inf, *np.zeros(logs.shape[1] - 1)])
    if len(logs):
        centred = logs - logs.mean(axis=0)
        law[1:] = np.linalg.lstsq(centred[:, 1:], centred[:, 0])[0].round(2)
        law[0] = np.median(logs[:, 0] - logs[:, 1:] @ law[1:]).round(3)
    return law
