"""A line as plain text with no places in it, so that moving it does not make it a new question."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..context import Premise
from ..lines import Line
from ..relevance import connected
from ..symbols import is_call


@dataclass(frozen=True)
class Question:
    latex: str
    given: tuple[str, ...]  # the hypotheses that bear on it
    unrelated: tuple[str, ...]  # the others, which need only be understood
    standing: tuple[str, ...]
    cautions: tuple[str, ...]


def question_of(line: Line) -> Question:
    context = line.context
    given = connected(line.latex, context.given, line.standing)
    cautions = connected(line.latex, context.cautions, [*given, *line.standing])
    unrelated = [premise for premise in context.given if premise not in given]
    sure = {premise.text for premise in (*given, *line.standing)}
    cautions = [premise for premise in cautions if premise.text not in sure]
    terms = declared_terms([*given, *line.standing])

    def texts(premises: list[Premise]) -> tuple[str, ...]:
        named = (with_names(premise.text, terms) for premise in premises)
        return tuple({text.replace(" ", ""): text for text in named}.values())

    return Question(
        with_names(line.latex, terms),
        texts(given),
        texts(unrelated),
        texts([premise for premise in line.standing if premise not in given]),
        texts(cautions),
    )


def declared_terms(premises: Iterable[Premise]) -> list[str]:
    r"""A comment such as "\Pi(y) \in \mathbb{R}^d" makes a variable of a term with no formula."""
    found = (re.match(r"(.*?) ?\\in ?\\mathbb", p.text) for p in premises if p.in_comment)
    return [membership[1] for membership in found if membership and is_call(membership[1])]


def with_names(text: str, terms: list[str]) -> str:
    for number, term in enumerate(terms, start=1):
        letters = re.findall(r"\\[A-Za-z]+|[^\s{}]", re.sub(r"\\left|\\right", "", term))
        pattern = r"(?:[\s{}]|\\left|\\right)*".join(map(re.escape, letters))
        name = re.split(r"[_^(]|\\left", term)[0] + f"_{{{number}}}"
        text = re.sub(rf"(?<![\\A-Za-z]){pattern}", lambda _, name=name: name, text)
    return text
