"""The comments with which an author supplies the rest: given, claim and skip."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..errors import unknown_name
from .context import Premise
from .prose.conditions import defines, subjects_of
from .source.displays import cut
from .source.expansion import SourceProblem
from .source.pieces import Comment, Maths
from .source.tokens import Place, tokenise
from .symbols import symbols_of_premise

VERBS = ("given", "claim", "skip")
_BETWEEN_CONDITIONS = re.compile(r"(?<!\\);(?![^()]*\))")


@dataclass
class Instructions:
    given: list[Premise] = field(default_factory=list)
    only: dict[Place, list[Premise]] = field(default_factory=dict)  # in place of the prose
    claim: Comment | None = None  # its text is the claim's address
    skips: list[Place] = field(default_factory=list)

    @property
    def conditions(self) -> tuple[Premise, ...]:
        return (*self.given, *(premise for each in self.only.values() for premise in each))

    def instead_at(self, chain: Maths) -> tuple[Premise, ...]:
        """Of several "given only", the last before the chain counts, or else the first."""
        end = chain.signs[-1].place
        earlier = [place for place in self.only if place.file == end.file and place <= end]
        return (*self.only[earlier[-1] if earlier else next(iter(self.only))], *self.given)


def instructions_of(comments: Iterable[Comment], problems: list[SourceProblem]) -> Instructions:
    found = Instructions()
    block_of: dict[Place, Place] = {}  # "given only" on successive lines add up
    for comment in comments:
        verb, rest = re.findall(r"(\w*):?\s*(.*)", comment.text)[0]
        if verb not in VERBS:
            problems.append(SourceProblem(*comment.place, unknown_name("comment", verb, VERBS)))
        elif verb == "skip":
            found.skips.append(comment.place)
        elif not rest.strip():
            example = "x > 0" if verb == "given" else "claims.py::name"
            message = f"'{verb}' needs more, as in: % boundkit: {verb} {example}"
            problems.append(SourceProblem(*comment.place, message))
        elif verb == "claim":
            found.claim = Comment(rest.strip(), comment.place)
        else:
            conditions = re.sub(r"^only\b", "", rest)
            texts = filter(None, map(str.strip, _BETWEEN_CONDITIONS.split(conditions)))
            into, place = found.given, comment.place
            if conditions != rest:
                block_of[place] = block_of.get(Place(place.file, place.line - 1), place)
                into = found.only.setdefault(block_of[place], [])
            into += [_premise(text, place) for text in texts]
    return found


def _premise(text: str, place: Place) -> Premise:
    """The reader of lemmas takes the text as it is. Its form tells which later one replaces it."""
    pieces = cut(tokenise(text, ""), displayed=False, read_prose=lambda _: [])
    is_plain = len(pieces) == 1 and not re.search(r"[<>!=]=|(?<![\\a-z])[a-z]{3}", text)
    maths = pieces[0] if is_plain and isinstance(pieces[0], Maths) and pieces[0].signs else None
    symbols = symbols_of_premise(text)
    subjects = subjects_of(maths) if maths and defines(maths) else symbols
    return Premise(text, place, subjects, fresh=True, formula=maths, in_comment=True)
