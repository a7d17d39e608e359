"""Certificates, and the checker that every proof must pass. It shares no code with the search.

An inequality says that a linear form in unknown real numbers is positive, or at least zero. A fact
says that one of several inequalities holds. A certificate shows that some facts cannot all hold.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any


@dataclass(frozen=True)
class Inequality:
    form: Mapping[Any, Fraction]
    strict: bool = False


@dataclass(frozen=True)
class Clause:
    options: tuple[Inequality, ...]
    reason: str = field(compare=False)


@dataclass(frozen=True)
class Contradiction:
    """Positive multiples of known inequalities that add up to 0 > 0."""

    steps: tuple[tuple[Fraction, Inequality], ...]


@dataclass(frozen=True)
class Split:
    """One certificate for each option of a fact."""

    fact: Clause
    branches: tuple[Certificate, ...]


Certificate = Contradiction | Split


def is_valid(certificate: Certificate, facts: Iterable[Clause]) -> bool:
    """Whether the certificate shows, in exact arithmetic, that the facts cannot all hold."""
    given = frozenset(facts)
    known = frozenset(fact.options[0] for fact in given if len(fact.options) == 1)
    return _closes(certificate, given, known)


def _closes(
    certificate: Certificate, facts: frozenset[Clause], known: frozenset[Inequality]
) -> bool:
    if isinstance(certificate, Contradiction):
        return _adds_up(certificate, known)
    options = certificate.fact.options
    if certificate.fact not in facts or len(certificate.branches) != len(options):
        return False
    return all(
        _closes(branch, facts, known | {option})
        for option, branch in zip(options, certificate.branches, strict=True)
    )


def _adds_up(contradiction: Contradiction, known: frozenset[Inequality]) -> bool:
    total: dict[Any, Fraction] = defaultdict(Fraction)
    for weight, inequality in contradiction.steps:
        if not isinstance(weight, Fraction) or weight <= 0 or inequality not in known:
            return False
        for unknown, coefficient in inequality.form.items():
            total[unknown] += weight * coefficient
    return not any(total.values()) and any(step.strict for _, step in contradiction.steps)
