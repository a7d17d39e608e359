"""A manuscript's statements, with their lines and the graph of what uses what."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from ..errors import BoundkitError, unknown_name
from .comments import Instructions, instructions_of
from .context import Context, Goal, Premise, doubted
from .lines import Line, LineKind, lines_of
from .loading import expand
from .ownership import Owner, owners
from .prose.cases import without_excluded
from .prose.clauses import read_clause
from .prose.conditions import premise_of
from .prose.conventions import TOPICS
from .prose.proofs import read_proof
from .prose.sentences import formulas, quoted, references, sentences, skeleton
from .prose.standing import Standing
from .prose.statements import StatementReading, read_statement
from .source.expansion import SourceProblem
from .source.passages import passages_of
from .source.pieces import Comment, Maths, Passage
from .source.tokens import Place
from .surroundings import Surroundings

LONGEST_CITATION = 4  # statements that take over each other's hypotheses


@dataclass(eq=False)
class Theorem:
    """A theorem-like statement with its proofs, or a proof whose statement was not found."""

    id: str  # its label, or one made of its heading and position
    heading: str
    title: str
    place: Place
    labels: tuple[str, ...] = ()
    lines: list[Line] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    claim: Comment | None = None
    chains: tuple[Maths, ...] = ()  # its conclusions

    @property
    def is_left_to_claim(self) -> bool:
        own = (line for line in self.lines if line.kind == "statement")
        return self.claim is not None and not all(line.is_skipped for line in own)


@dataclass(frozen=True)
class Manuscript:
    file: str
    theorems: tuple[Theorem, ...]
    problems: tuple[SourceProblem, ...]
    comments: tuple[Premise, ...]  # every condition that a comment gives

    def only(self, name: str) -> "Manuscript":
        """The statement with this label, or the one that holds this line."""
        found = [t for t in self.theorems if t.id == name]
        found = found or [t for t in self.theorems if name in t.labels]
        found = found or [
            t for t in self.theorems if name in (str(each.place.line) for each in (t, *t.lines))
        ]
        if not found:
            known = [theorem.id for theorem in self.theorems]
            hint = f" `boundkit list {self.file}` shows them all."
            raise BoundkitError(unknown_name("label", name, known, place=self.file) + hint)
        return replace(self, theorems=tuple(found[:1]))


def read_manuscript(file: str) -> Manuscript:
    source, shown = expand(file)
    reading = _Reading(passages_of(source.tokens, source.definitions.theorems))
    theorems = [
        theorem
        for theorem in reading.theorems.values()
        if shown is None or any(each.place.file in shown for each in (theorem, *theorem.lines))
    ]
    problems = [p for p in source.problems + reading.problems if shown is None or p.file in shown]
    comments = (p for p in reading.comments if shown is None or p.place.file in shown)
    return Manuscript(file, tuple(theorems), tuple(dict.fromkeys(problems)), tuple(comments))


class _Reading:
    def __init__(self, passages: list[Passage]) -> None:
        self.problems: list[SourceProblem] = []
        self.theorems: dict[Passage, Theorem] = {}
        self._labelled = {label: p for p in reversed(passages) for label in p.labels}
        self._owners = owners(passages, self._labelled)
        self._instructions = {p: instructions_of(p.comments, self.problems) for p in passages}
        self.comments = [p for each in self._instructions.values() for p in each.conditions]
        self._readings: dict[Passage, StatementReading] = {}
        self._text, self._standing = Standing(), Context()
        self._ids: set[str] = set()
        for passage in passages:
            if passage.kind == "statement" or (passage in self._owners and not self._of(passage)):
                self.theorems[passage] = self._theorem(passage)
            elif passage not in self._owners:
                self._text.read(passage, ahead=True)
        waiting = Instructions()
        for passage in passages:
            waiting = self._take(passage, waiting)

    def _of(self, proof: Passage) -> Passage | None:
        return self._owners[proof].statement

    def _theorem(self, passage: Passage) -> Theorem:
        heading = passage.heading or "Proof"
        id = next(iter(passage.labels), "")
        if not id or id in self._ids or passage.kind != "statement":
            id = f"{re.sub(r'[^a-z]+', '-', heading.lower())}-{len(self.theorems) + 1}"
        self._ids.add(id)
        title = quoted(passage.title).strip('"')
        return Theorem(id, heading, title, passage.place, tuple(passage.labels))

    def _take(self, passage: Passage, waiting: Instructions) -> Instructions:
        """A skip or a claim in the running text waits for the next statement or proof."""
        own = self._instructions[passage]
        own.skips += waiting.skips
        own.claim = own.claim or waiting.claim
        if passage.kind == "statement":
            self._statement(passage, own)
        elif passage in self._owners:
            self._proof(passage, self._owners[passage], own)
        else:
            self._text.read(passage)
            said = Context(own.conditions)
            self._standing = without_excluded(self._standing, said) + said
            return Instructions(claim=own.claim, skips=own.skips)
        return Instructions()

    def _statement(self, passage: Passage, own: Instructions) -> None:
        theorem, goals = self.theorems[passage], self._reading(passage).goals
        theorem.claim, theorem.chains = own.claim, tuple(goal.chain for goal in goals)
        lines = self._lines(passage, passage, goals, "statement", self._outer(passage))
        if not lines:
            reason = "it asserts no equation or inequality that could be found"
            lines = [Line(passage.place, "statement", "", untestable=reason)]
        theorem.lines[:0] = _skipping(lines, own.skips)

    def _proof(self, passage: Passage, owner: Owner, own: Instructions) -> None:
        statement, outer = owner.statement, Context()
        theorem = self.theorems[statement or passage]
        theorem.claim = theorem.claim or own.claim
        if statement is not None:
            outer = self._hypotheses(statement, set())
        if not owner.is_certain:
            outer += doubted("it is not clear which statement this proves", passage.place)
        declared = {symbol for premise in outer.given for symbol in premise.subjects}
        goals = read_proof(passage, declared)
        lines = self._lines(passage, statement or passage, goals, "step", outer)
        theorem.lines += _skipping(lines, own.skips)

    def _lines(
        self, passage: Passage, head: Passage, goals: Iterable[Goal], kind: LineKind, outer: Context
    ) -> list[Line]:
        own, theorem = self._instructions[passage], self.theorems[head]
        for label in references(passage.pieces):
            cited = self._labelled.get(label, passage)
            used = self.theorems.get((cited in self._owners and self._of(cited)) or cited)
            if used is not None and used is not theorem and used.id not in theorem.uses:
                theorem.uses.append(used.id)
        words = skeleton(head.pieces)
        topics = frozenset(topic for topic, nouns in TOPICS.items() if nouns.search(words))
        only = own.only or self._instructions[head].only
        text = Standing() if only else self._text
        around = Surroundings(text, self._standing.given, passage.section, topics)
        lines: list[Line] = []
        for goal in goals:
            context = self._resolved(goal.context, passage.place, {passage})
            if own.only:
                goal = Goal(goal.chain, Context(own.instead_at(goal.chain)), is_vouched=True)
            else:
                context = without_excluded(outer, context) + context + Context(tuple(own.given))
                goal = replace(goal, context=context)
            lines += lines_of(goal, kind, around)
        return lines

    def _reading(self, passage: Passage) -> StatementReading:
        if passage not in self._readings:
            self._readings[passage] = read_statement(passage)
        return self._readings[passage]

    def _outer(self, passage: Passage) -> Context:
        """A claim inside a proof may use all that the proof has supposed."""
        if passage.inside is None:
            return Context()
        return doubted("it stands inside a proof", passage.place)

    def _hypotheses(self, passage: Passage, visiting: set[Passage]) -> Context:
        own = self._instructions[passage]
        if own.only:
            return Context(own.conditions)
        if passage.kind == "assumption":
            context = _assumed(passage)
        else:
            context = self._reading(passage).hypotheses + self._outer(passage)
        resolved = self._resolved(context, passage.place, visiting | {passage})
        return resolved + Context(tuple(own.given))

    def _resolved(self, context: Context, place: Place, visiting: set[Passage]) -> Context:
        """ "Under the assumptions of Lemma 2" brings in that lemma's hypotheses."""
        resolved = replace(context, cites=(), recalls=())
        for label in context.recalls:
            resolved += self._recalled(label, place, visiting)
        for label in context.cites:
            cited = self._labelled.get(label)
            follows = cited not in visiting and len(visiting) < LONGEST_CITATION
            if cited is not None and follows and cited.kind in ("statement", "assumption"):
                theirs = self._hypotheses(cited, visiting)
                resolved = without_excluded(theirs, resolved) + resolved
            else:
                resolved += doubted(f"it relies on {label}, which was not read", place)
        return resolved

    def _recalled(self, label: str, place: Place, visiting: set[Passage]) -> Context:
        """ "By Assumption 2" or "by (3)" may bring in a condition that the statement left out."""
        cited = self._labelled.get(label)
        if cited is None:
            return doubted(f"it relies on {label}, which was not found", place)
        if cited in visiting or cited in self.theorems or cited in self._owners:
            return Context()
        if cited.kind == "assumption":
            theirs = self._hypotheses(cited, visiting).as_cautions()
            doubts = (replace(doubt, is_narrow=bool(doubt.symbols)) for doubt in theirs.doubts)
            return replace(theirs, doubts=tuple(doubts))
        relations = (maths for maths in formulas(cited.displays.get(label, ())) if maths.signs)
        return Context(cautions=tuple(map(premise_of, relations)))


def _assumed(passage: Passage) -> Context:
    context = Context()
    for sentence in sentences(passage.pieces):
        context += read_clause(sentence, standing=True)
    return context


def _skipping(lines: list[Line], skips: list[Place]) -> Iterator[Line]:
    """A skip at the end of a formula's line is for that line, and any other is for them all."""
    places = {line.place for line in lines}
    everything = any(skip not in places for skip in skips)
    return (replace(line, is_skipped=everything or line.place in skips) for line in lines)
