"""One statement of a paper, with the checks that are declared for it. It runs nothing."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

from ..errors import BoundkitError, unknown_name
from ..formulas.rate import Rate, rate
from .checks import Check
from .finding import Finding
from .part import Part
from .statement import Statement, declare, listed, read_hypotheses, require_text

Hypotheses = Mapping[str, Any] | Iterable[Any] | str


class Declaration(Part):
    """What a claim asserts and which checks it has. `Claim` documents the arguments."""

    def __init__(
        self,
        id: str,
        *,
        title: str = "",
        source: str = "",
        quantity: str = "",
        at_most: Any = None,
        at_least: Any = None,
        of_order: Any = None,
        vanishes: bool = False,
        statement: str = "",
        constant: float | None = None,
        probability: Any = None,
        tolerance: float | None = None,
        hypotheses: Hypotheses = (),
        assumes: Iterable[str] = (),
        uses: Iterable[str | Declaration] = (),
        leans_on: Iterable[str] = (),
        trivial: Any = None,
        rates: Mapping[str, Any] | None = None,
        repairs: str | Declaration = "",
        if_false: Finding | None = None,
        headline: bool = False,
        notes: Iterable[str] = (),
    ) -> None:
        if not isinstance(id, str) or not id.strip() or "::" in id:
            raise BoundkitError(f"A claim's id is a short text without '::', not {id!r}.")
        if if_false is not None and not isinstance(if_false, Finding):
            raise BoundkitError(f"if_false takes a bk.Finding, not {if_false!r}.")
        repairs = repairs.id if isinstance(repairs, Declaration) else repairs
        require_text(title=title, source=source, repairs=repairs)
        declared = declare(
            quantity=quantity,
            statement=statement,
            rates={"upper": at_most, "lower": at_least, "two-sided": of_order},
            vanishes=vanishes,
            constant=constant,
            probability=probability,
            tolerance=tolerance,
            trivial=trivial,
            hypotheses=read_hypotheses(hypotheses),
        )
        super().__init__("", declared, {})
        self.id = id
        self.title = title
        self.source = source
        self.assumes = _texts(assumes)
        self.uses = _texts(uses)
        self.leans_on = _texts(leans_on)
        self.repairs = repairs
        self.if_false = if_false
        self.headline = headline
        self.notes = _texts(notes)
        self._named_rates = {name: rate(formula) for name, formula in (rates or {}).items()}
        self._parts: dict[str, Statement] = {}
        # Where it was declared, for the command that replays it.
        declaring = sys._getframe(1).f_globals
        bundled = declaring.get("__name__", "").startswith("boundkit.proofs.")
        file = declaring.get("__file__", "")
        self._file: str | None = "" if bundled else file if file.endswith(".py") else None

    @property
    def rate(self) -> Rate | None:
        """The statement's rate, if it has one."""
        return self._statement.rate

    @property
    def rates(self) -> Mapping[str, Rate]:
        """The named rates that the statement is built from, and its parts' rates."""
        found: dict[str, Rate] = {}
        for label, statement in self.statements.items():
            if statement.rate is not None:
                found |= statement.rate.definitions | ({label: statement.rate} if label else {})
        return _Rates(self.id, found | self._named_rates)

    @property
    def statements(self) -> Mapping[str, Statement]:
        """The claim's own statement under "", and each part's under its name."""
        return MappingProxyType({"": self._statement, **self._parts})

    @property
    def checks(self) -> Mapping[str, Check]:
        """The experiments, searches and derivations, by name."""
        return MappingProxyType(self._checks)

    def part(
        self,
        name: str,
        *,
        quantity: str = "",
        at_most: Any = None,
        at_least: Any = None,
        of_order: Any = None,
        vanishes: bool = False,
        statement: str = "",
        constant: float | None = None,
        probability: Any = None,
        tolerance: float | None = None,
        hypotheses: Hypotheses = (),
        trivial: Any = None,
    ) -> Part:
        """Declare one part of the statement. The claim takes its worst part's verdict.

        The claim's hypotheses apply too, and its quantity, constant, probability, tolerance and
        trivial bound unless the part gives its own.

        Args:
            name: What the part is called in results, and by default its first check too.
            quantity: What is bounded, in LaTeX.
            at_most: The rate, as an upper bound.
            at_least: The rate, as a lower bound.
            of_order: The rate, as a two-sided bound.
            vanishes: Instead of a rate: the quantity tends to zero along each sweep.
            statement: The whole part in LaTeX, where a search computes its sides.
            constant: The explicit constant.
            probability: The probability with which it holds, such as "1 - delta".
            tolerance: Relative rounding allowed in measurements, with an explicit constant.
            hypotheses: Conditions beyond the claim's, in a list or by name.
            trivial: A bound that holds for free. Where the rate is no better, it is vacuous.
        """
        whole = self._statement
        self._parts[name] = declare(
            quantity=quantity or whole.quantity,
            statement=statement,
            rates={"upper": at_most, "lower": at_least, "two-sided": of_order},
            vanishes=vanishes,
            constant=whole.constant if constant is None else constant,
            probability=whole.probability if probability is None else probability,
            tolerance=whole.tolerance if tolerance is None else tolerance,
            trivial=whole.trivial if trivial is None else trivial,
            hypotheses=whole.hypotheses + read_hypotheses(hypotheses),
        )
        return Part(name, self._parts[name], self._checks)


class _Rates(dict[str, Rate]):
    def __init__(self, claim_id: str, rates: Mapping[str, Rate]) -> None:
        super().__init__(rates)
        self._claim_id = claim_id

    def __missing__(self, name: str) -> Rate:
        raise BoundkitError(unknown_name("rate", name, self, place=self._claim_id))


def _texts(items: Iterable[str | Declaration]) -> tuple[str, ...]:
    return tuple(item.id if isinstance(item, Declaration) else str(item) for item in listed(items))
