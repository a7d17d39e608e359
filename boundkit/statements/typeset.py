"""A statement as LaTeX and as plain text."""

import re

from ..display.blocks import Block, Formula
from ..display.plain_maths import as_unicode
from ..display.tex import as_text, safe_maths
from ..formulas.rate import Rate, rate
from .declaration import Declaration
from .statement import Statement

# For each direction: the sign when the constant is hidden, and when it is explicit.
_SIGNS = {
    "upper": ((r"\lesssim", "≲"), (r"\le", "≤")),
    "lower": ((r"\gtrsim", "≳"), (r"\ge", "≥")),
    "two-sided": ((r"\asymp", "≍"), ("=", "=")),
}


def asserts_something(statement: Statement) -> bool:
    """False for the shell of a claim whose content is all in its parts."""
    return bool(statement.written or statement.rate or statement.direction == "vanishes")


def statement_formula(statement: Statement, label: str = "Claim") -> Formula:
    if statement.written:
        return Formula(label, as_unicode(statement.written), safe_maths(statement.written))
    quantity = statement.quantity or r"\text{measured}"
    text, latex = as_unicode(quantity), safe_maths(quantity)
    if statement.rate is None:
        return Formula(label, f"{text} → 0", rf"{latex} \to 0")
    latex_sign, text_sign = _SIGNS[statement.direction][statement.constant is not None]
    right_text, right_latex = str(statement.rate), statement.rate.latex()
    if statement.constant not in (None, 1):
        factor = f"{statement.constant:.6g}"
        if len(statement.rate.terms()) > 1:
            right_text, right_latex = f"({right_text})", rf"\left({right_latex}\right)"
        right_text, right_latex = f"{factor}*{right_text}", rf"{factor} \cdot {right_latex}"
    return Formula(label, f"{text} {text_sign} {right_text}", f"{latex} {latex_sign} {right_latex}")


def statement_blocks(statement: Statement, label: str = "Claim") -> list[Block]:
    """The statement, the rates that it names, and its probability."""
    if not asserts_something(statement):
        return []
    blocks: list[Block] = [statement_formula(statement, label), *definitions(statement)]
    if statement.probability is not None:
        probability = statement.probability
        blocks.append(Formula("With probability", str(probability), probability.latex()))
    return blocks


def definitions(statement: Statement) -> list[Formula]:
    """The named rates, in the order in which a reader meets them."""
    if statement.rate is None:
        return []
    named = statement.rate.definitions
    met: dict[str, Rate] = {}
    queue = [statement.rate]
    for formula in queue:
        for name in re.findall(r"\w+", str(formula)):
            if name in named and name not in met:
                met[name] = named[name]
                queue.append(named[name])
    return [
        Formula("where", f"{name} = {value}", f"{rate(name).latex()} = {value.latex()}")
        for name, value in (met | named).items()
    ]


def display_name(id: str) -> str:
    """Spell "lemma-B.4-repaired" as "Lemma B.4, repaired". Other ids stay as they are."""
    match = re.fullmatch(r"([a-z]+)-([A-Z]?[\d.]+)(?:-(.+))?", id)
    if match is None:
        return id
    return f"{match[1].capitalize()} {match[2]}" + (f", {match[3]}" if match[3] else "")


def claim_latex(claim: Declaration) -> str:
    lines = claim_lines(claim)
    if len(lines) <= 1:
        return "".join(lines) or rf"\text{{{as_text(claim.id)}}}"
    return "\\begin{aligned}\n&" + " \\\\\n&".join(lines) + "\n\\end{aligned}"


def claim_lines(claim: Declaration) -> list[str]:
    """Every statement of the claim and every rate that they name, a line each."""
    lines = []
    for label, statement in claim.statements.items():
        if asserts_something(statement):
            name = rf"\text{{({as_text(label)})}}\quad " if label else ""
            chance = statement.probability
            suffix = "" if chance is None else rf" \quad\text{{with probability }} {chance.latex()}"
            lines.append(name + statement_formula(statement).latex + suffix)
    for statement in claim.statements.values():
        lines += [formula.latex for formula in definitions(statement)]
    return list(dict.fromkeys(lines))
