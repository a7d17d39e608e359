"""What `compare` returns."""

from dataclasses import dataclass

from ..display.blocks import Block, Detail, Fact, Grid, Section
from ..formulas.echo import echo_conditions, echo_rate
from ..formulas.rate import Condition, Rate
from .doubts import ResultOnFormulas
from .evidence import Case, DivergentCurve

_MOST_CASES = 4
_MOST_BRIEF_STEPS = 8  # a longer proof is shown with --verbose
_WIDEST_INEQUALITY = 80


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Comparison(ResultOnFormulas):
    """Whether left ≲ right.

    Attributes:
        cases: if proved, the cases and the certificate of each.
        curve: if refuted, a curve inside the assumptions along which left/right diverges.
        repair: if not proved, a further assumption under which it is, where a simple one exists.
        holds_up_to_logs: it is refuted as asked, and proved once log factors are allowed.
    """

    left: Rate
    right: Rate
    assume: tuple[Condition, ...]
    up_to_logs: bool
    cases: tuple[Case, ...] = ()
    curve: DivergentCurve | None = None
    repair: str | None = None
    holds_up_to_logs: bool = False

    def outline(self) -> list[Block]:
        sides = dict.fromkeys([*echo_rate("Left", self.left), *echo_rate("Right", self.right)])
        blocks = [*sides, *echo_conditions("Assuming", self.assume)]
        if self.curve is not None and self.curve.ratio is not None:
            text = f"{self.curve}; inside the assumptions for all large {self.curve.parameter}"
            blocks.append(Fact("Curve", text))
        if self.repair is not None:
            blocks.append(Fact("Proved if also", self.repair))
        shown = [case for case in self.cases if _fits(case)][:_MOST_CASES]
        proof = [_case(self.cases.index(case) + 1, case) for case in shown]
        if any(case.steps for case in shown):
            proof.append(
                Fact("Certificates", "raised to its power, each case's lines multiply to 1 ≪ 1")
            )
        if len(shown) < len(self.cases):
            proof.append(Fact("Not shown", f"{len(self.cases) - len(shown)} cases; --json has all"))
        is_brief = len(shown) <= 2 and sum(len(case.steps) for case in shown) <= _MOST_BRIEF_STEPS
        return blocks + (proof if is_brief else [Detail(proof)])


def _fits(case: Case) -> bool:
    return all(len(step.inequality) <= _WIDEST_INEQUALITY for step in case.steps)


def _case(number: int, case: Case) -> Block:
    label = f"Case {number}" + (f": {', '.join(case.where)}" if case.where else "")
    if not case.steps:
        return Section(label, [Fact("", "the sides are the same, or left ≤ 0 ≤ right")])
    rows = [(str(step.weight), step.inequality, step.reason) for step in case.steps]
    return Section(label, [Grid("", ("power", "inequality", "why"), rows)])
