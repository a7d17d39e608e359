"""A claim as declared, before anything is run."""

from collections.abc import Mapping
from typing import Any

from ..display.blocks import Block, Clauses, Detail, Fact, Formula, Section, number
from ..formulas.echo import echo_conditions, echo_rate
from .checks import Check, Derivation, Experiment, LemmaCheck, Search
from .declaration import Declaration
from .finding import MEANINGS, Finding
from .parameters import Axis, Derived, Parameter, Sought
from .typeset import claim_latex, statement_blocks

ROLES = {"conditional": "conditional", "edge": "edge case", "derivation": "derivation"}


def claim_blocks(claim: Declaration) -> list[Block]:
    blocks: list[Block] = [Fact(claim.id, claim.title or "a claim"), *declaration_blocks(claim)]
    blocks += [Fact("Uses", ", ".join(claim.uses))] if claim.uses else []
    blocks += [Fact("Repairs", claim.repairs)] if claim.repairs else []
    return blocks + [_check_section(check) for check in claim.checks.values()]


def declaration_blocks(claim: Declaration) -> list[Block]:
    """What the claim says, what it assumes and where it comes from."""
    blocks: list[Block] = [Fact("Source", claim.source)] if claim.source else []
    for label, statement in claim.statements.items():
        blocks += statement_blocks(statement, f"Part {label}" if label else "Claim")
    for label, statement in claim.statements.items():
        own = statement.hypotheses[len(claim.statements[""].hypotheses) if label else 0 :]
        clauses = tuple(Formula(h.name, str(h.condition), h.condition.latex()) for h in own)
        blocks += [Clauses(f"Given, in {label}" if label else "Given", clauses)] if own else []
    prose = {"Assumes": claim.assumes, "Leans on": claim.leans_on}
    blocks += [Fact(label, "; ".join(texts)) for label, texts in prose.items() if texts]
    blocks += [Detail(tuple(Fact("Note", text) for text in claim.notes))] if claim.notes else []
    return list(dict.fromkeys(blocks))  # parts often share their definitions


def finding_blocks(finding: Finding | None) -> list[Block]:
    if finding is None:
        return []
    classed = f"{finding.kind}: {MEANINGS[finding.kind]}"
    facts = {"What fails": finding.what, "Class": classed, "Affects": finding.affects}
    return [Fact(label, text) for label, text in facts.items() if text]


def claim_data(claim: Declaration) -> dict[str, Any]:
    """The declaration, as `--json` prints it."""
    hypotheses = (str(h) for statement in claim.statements.values() for h in statement.hypotheses)
    return {
        "id": claim.id,
        "title": claim.title,
        "source": claim.source,
        "latex": claim_latex(claim),
        "rate": None if claim.rate is None else str(claim.rate),
        "rates": {name: str(rate) for name, rate in claim.rates.items()},
        "hypotheses": list(dict.fromkeys(hypotheses)),
        "assumes": claim.assumes,
        "leans_on": claim.leans_on,
        "uses": claim.uses,
        "repairs": claim.repairs,
        "notes": claim.notes,
        "checks": [_check_data(check) for check in claim.checks.values()],
    }


def _check_data(check: Check) -> dict[str, Any]:
    parameters = check.declared if isinstance(check, Experiment) else {}
    return {
        "name": check.name,
        "kind": _kind(check).lower(),
        "role": check.role,
        "description": check.description,
        "parameters": {name: _parameter(item) for name, item in parameters.items()},
    }


def _kind(check: Check) -> str:
    return type(check).__name__.removesuffix("Check")


def _check_section(check: Check) -> Section:
    blocks: list[Block] = [Fact("", check.description)] if check.description else []
    if check.reason:
        blocks.append(Fact(ROLES[check.role].capitalize(), check.reason))
    if isinstance(check, Experiment):
        shown = {n: item for n, item in check.declared.items() if isinstance(item, Axis | Sought)}
        swept = [f"{name}: {_parameter(item)}" for name, item in shown.items()]
        others = [(name, item) for name, item in check.declared.items() if name not in shown]
        blocks += [Fact("", "; ".join(swept))] if swept else []
        blocks += (
            [Detail([Fact(name, _parameter(item)) for name, item in others])] if others else []
        )
    if isinstance(check, Search) and isinstance(check.over, Mapping):
        blocks += [
            Fact(key if isinstance(key, str) else ", ".join(key), str(space))
            for key, space in check.over.items()
        ]
    if isinstance(check, LemmaCheck):
        blocks += [Fact("Given", "; ".join(check.given))] if check.given else []
    if isinstance(check, Derivation):
        blocks += dict.fromkeys(echo_rate("From", check.combined) + echo_rate("To", check.target))
        blocks += echo_conditions("Assuming", check.assume)
        blocks += [Fact("Uses", ", ".join(check.uses))] if check.uses else []
    return Section(f"{_kind(check)} {check.name}", blocks)


def _parameter(parameter: Parameter) -> str:
    if isinstance(parameter, Axis):
        if parameter.listed:
            return ", ".join(number(level) for level in parameter.levels)
        return f"{number(parameter.low)} to {number(parameter.high)}"
    if isinstance(parameter, Sought):
        return f"the worst in {parameter.space}"
    return parameter.text if isinstance(parameter, Derived) else str(parameter.value)[:80]
