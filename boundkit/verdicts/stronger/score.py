"""How many stronger forms of a bound the data reject, and why the others survive."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from ...display.blocks import Block, Detail, Fact, Grid
from ...formulas.rate import Rate
from ...results import NOT_IN_JSON
from .forms import StrongerForm

# In the order in which one experiment's word on a form overrules another's.
Outcome = Literal["rejected", "equivalent", "loose", "unsettled", "untried", "range", "held fixed"]
_PRECEDENCE: tuple[Outcome, ...] = get_args(Outcome)
ROOM_FOR_SURVIVORS = 240  # characters, about three lines; `--verbose` has the rest


@dataclass(frozen=True)
class TriedForm:
    """One stronger form, and what became of it.

    Attributes:
        change: How it differs from the bound, such as "without d/n".
        form: The whole formula, as `--bound` reads it.
        outcome: "rejected", "equivalent", or the kind of reason for which it survived.
        reason: That reason in words.
    """

    change: str
    form: str
    outcome: Outcome
    reason: str
    source: StrongerForm = field(metadata=NOT_IN_JSON, repr=False)


@dataclass(frozen=True)
class Score:
    """What a pass is worth. Forms that are proved equivalent to the bound do not count.

    Attributes:
        rejected: How many stronger forms the same data violate.
        total: How many were tried.
        survivors: Those that the data do not violate, each with the reason.
        forms: Every form, the rejected and the equivalent ones too.
    """

    rejected: int
    total: int
    survivors: tuple[TriedForm, ...]
    forms: tuple[TriedForm, ...]

    @classmethod
    def of(cls, forms: Iterable[TriedForm]) -> "Score":
        forms = tuple(forms)
        counted = [form for form in forms if form.outcome != "equivalent"]
        survivors = [form for form in counted if form.outcome != "rejected"]
        return cls(len(counted) - len(survivors), len(counted), tuple(survivors), forms)

    @property
    def brief(self) -> str:
        return f"{self.rejected} of {self.total}"

    def unneeded_terms(self, bound: Rate) -> tuple[str, ...]:
        """The labels, as in `Rate.deletions`, of the varying terms that the data pass without."""
        passed = {
            form.source.rate._expanded
            for form in self.forms
            if form.source.varies and form.outcome not in ("rejected", "unsettled")
        }
        return tuple(label for label, rate in bound.deletions() if rate._expanded in passed)

    def blocks(self) -> list[Block]:
        if not self.forms:
            return []
        equivalent = len(self.forms) - self.total
        text = f"the same data reject {self.brief}" if self.total else "none to try"
        text += f"; {equivalent} more would be the same claim" if equivalent else ""
        shown = self._shown()
        hidden = len(self.survivors) - sum(map(len, shown.values()))
        text += f" ({hidden} survivor{'s' * (hidden > 1)} only with --verbose)" if hidden else ""
        rows = [(form.change, form.reason or form.outcome) for form in self.forms]
        return [
            Fact("Stronger forms", text),
            *(
                Fact("Not rejected", f"{'; '.join(changes)}: {reason}")
                for reason, changes in shown.items()
            ),
            Detail([Grid("", ("stronger form", "outcome"), rows)]),
        ]

    def _shown(self) -> dict[str, list[str]]:
        """The survivors that fit, by reason, and at least one."""
        shown: dict[str, list[str]] = {}
        room = ROOM_FOR_SURVIVORS
        for form in sorted(self.survivors, key=lambda f: (*_weakness(f), len(f.change))):
            room -= len(form.change) + (0 if form.reason in shown else len(form.reason))
            if room < 0 and shown:
                break
            shown.setdefault(form.reason, []).append(form.change)
        return shown


def _weakness(form: TriedForm) -> tuple[int, bool]:
    """Of two experiments with the same outcome, the one that moved the factor knows better why."""
    return _PRECEDENCE.index(form.outcome), not form.source.varies


def merged(by_statement: Iterable[Sequence[Score]]) -> Score:
    """One score for a claim. A form is rejected if any experiment on its statement rejects it."""
    forms: list[TriedForm] = []
    for scores in by_statement:
        best: dict[tuple, TriedForm] = {}
        tried = [form for score in scores for form in score.forms]
        for form in tried:
            rival = best.setdefault(form.source.key, form)
            best[form.source.key] = min(rival, form, key=_weakness)
        for (owner, path, end), form in best.items():
            # Where a symbol is held, its open end is a guess, which one that sweeps it corrects.
            opposite = best.get((owner, path, -end), form)
            everywhere = sum(other.source.key == form.source.key for other in tried) == len(scores)
            if everywhere or form.outcome != "held fixed" or opposite.outcome == "held fixed":
                forms.append(form)
    return Score.of(forms)
