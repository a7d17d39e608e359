"""What the lemma engine makes of a question, as plain data that a store can keep."""

from dataclasses import dataclass, field, replace
from typing import Any

from ...budget import Budget
from ...errors import BoundkitError
from ...formulas.notation.parsed import ParsedLemma
from ...formulas.notation.printing import declaration_for, plain
from ...results import Verdict, as_data
from .framing import Framing, frame
from .question import Question


@dataclass(frozen=True)
class Answer:
    verdict: str = ""  # none, if the line could not be put to the engine
    summary: str = ""
    reading: str = ""  # the line in plain text, as it was read
    given: list[str] = field(default_factory=list)
    witness: dict[str, Any] | None = None
    witness_text: str = ""
    sides: str = ""  # their values at the witness
    mend: list[str] = field(default_factory=list)
    ratio: Any = None
    evaluations: int = 0
    unread: dict[str, str] = field(default_factory=dict)
    clashing: list[str] = field(default_factory=list)
    undeclared: dict[str, str] = field(default_factory=dict)  # each with a premise to declare it
    guesses: list[str] = field(default_factory=list)  # in the reading of the formula
    warnings: list[str] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)
    saved_by: list[str] = field(default_factory=list)  # cautions under which it was not refuted


@dataclass(frozen=True)
class Answerer:
    """With no budget, it only reads."""

    seed: int = 0
    budget: Budget | None = None

    def __call__(self, question: Question) -> Answer:
        try:
            return self._answer(question)
        except Exception as error:  # one formula must cost only itself
            return Answer(summary=f"it could not be tested ({type(error).__name__}: {error})")

    def _answer(self, question: Question) -> Answer:
        standing = question.standing
        answer = self._judged(frame(question, standing))
        is_contradictory = answer.reading and answer.summary and not answer.verdict
        if is_contradictory and standing:
            standing = ()
            answer = replace(self._judged(frame(question, ())), clashing=list(question.standing))
        if not (answer.verdict and Verdict(answer.verdict).fails and question.cautions):
            return answer
        framing = frame(question, (*standing, *question.cautions))
        added = [text for text in framing.given if text not in answer.given]
        careful = self._judged(framing) if added else answer
        unread, clashing = framing.unread, [*answer.clashing, *framing.clashing]
        if careful.verdict and Verdict(careful.verdict).fails:
            return replace(careful, unread=unread, clashing=clashing)
        return replace(answer, unread=unread, clashing=clashing, saved_by=added)

    def _judged(self, framing: Framing) -> Answer:
        lemma = framing.lemma
        if lemma is None:
            return Answer(summary=f"it cannot be read: {framing.error}", unread=framing.unread)
        symbols = {**lemma.variables, **lemma.functions}
        read = Answer(
            reading=" and ".join(plain(link, lemma) for link in lemma.links),
            given=framing.given,
            unread=framing.unread,
            clashing=framing.clashing,
            undeclared={symbols[n].latex: declaration_for(symbols[n]) for n in lemma.undeclared},
            guesses=list(lemma.doubts),
            warnings=list(lemma.warnings),
            topics=_topics(lemma),
        )
        if self.budget is None:
            return read
        from ...lemmas.judge import judge_lemma

        try:
            # Most lines end in a proof or a counterexample, and no longer search changes either.
            result = judge_lemma(lemma, seed=self.seed, budget=Budget.QUICK)
            is_in_doubt = result.witness is not None and (lemma.undeclared or lemma.doubts)
            is_settled = result.verdict is Verdict.PROVED or result.verdict.fails or is_in_doubt
            if not (is_settled or self.budget == Budget.QUICK):
                prove = self.budget == Budget.THOROUGH or not result.verdict.holds
                result = judge_lemma(lemma, seed=self.seed, budget=self.budget, prove=prove)
        except BoundkitError as error:
            return replace(read, summary=str(error).splitlines()[0].rstrip("."))
        return replace(
            read,
            verdict=result.verdict.value,
            summary=result.summary,
            witness=as_data(result.witness),
            witness_text="; ".join(filter(None, [result.witness_text, *result.function])),
            sides=result.sides,
            mend=list(result.mend),
            warnings=list(result.warnings),
            ratio=as_data(result.ratio),
            evaluations=result.evaluations,
        )


def _topics(lemma: ParsedLemma) -> list[str]:
    variables = lemma.variables.values()
    present = {
        "vector": any(len(variable.shape) == 1 for variable in variables),
        "matrix": any(len(variable.shape) == 2 for variable in variables),
        "sequence": any(variable.ranges for variable in variables),
        "function": bool(lemma.functions),
    }
    return [topic for topic, is_present in present.items() if is_present]
