"""Judge a manuscript's lines: from the store where it has them, and on the workers where not."""

from collections.abc import Sequence
from dataclasses import replace

from ...running.runner import Runner
from ..lines import Line
from ..manuscript import Manuscript
from ..results import LineResult
from ..source.expansion import SourceProblem
from .answer import Answer, Answerer
from .framing import complaint
from .kept import KeptAnswers
from .question import Question, declared_terms, question_of, with_names
from .ruling import rule


def judge_lines(
    lines: Sequence[tuple[str, Line]], answerer: Answerer, runner: Runner
) -> list[LineResult]:
    """Each line comes with its statement's label. A line that is repeated is judged once."""
    asked = [None if line.untestable or line.is_skipped else question_of(line) for _, line in lines]
    places = {question: line.place for question, (_, line) in zip(asked, lines, strict=True)}
    kept = None if runner.store is None else KeptAnswers(runner.store, answerer)
    answers: dict[Question | None, Answer | None] = {None: None}
    answers |= {q: answer for q in places if q and kept and (answer := kept.get(q))}
    reused = answers.keys() - {None}
    missing = [question for question in places if question and question not in answers]
    for done, (position, answer) in enumerate(runner.engine.map(answerer, missing), start=1):
        answers[missing[position]] = answer
        if kept is not None:
            kept.put(missing[position], answer)
        if runner.progress is not None:
            runner.progress(str(places[missing[position]]), done, len(missing))
    return [
        replace(rule(line, label, answers[question]), reused=question in reused)
        for question, (label, line) in zip(asked, lines, strict=True)
    ]


def problems_of(manuscript: Manuscript) -> tuple[SourceProblem, ...]:
    """The source's own, and each comment whose condition cannot be read."""
    terms = declared_terms(manuscript.comments)
    unread = (
        SourceProblem(*premise.place, f'the condition "{premise.text}" cannot be read: {why}.')
        for premise in manuscript.comments
        if (why := complaint(with_names(premise.text, terms)))
    )
    return (*manuscript.problems, *unread)
