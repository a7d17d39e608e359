"""Which statement each proof proves, wherever the proof stands."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .prose.sentences import cue, references, sentences, skeleton
from .source.pieces import Passage, Piece

_ANNOUNCES = cue(r"(proofs? of|prov(e|ing)|establish)( \S+){0,4} \[ref\]")
_NAMES_ANOTHER = re.compile(r"\b(theorem|lemma|proposition|corollary|claim|thm)\b")


@dataclass(frozen=True)
class Owner:
    statement: Passage | None
    is_certain: bool = True


def owners(passages: Sequence[Passage], labelled: Mapping[str, Passage]) -> dict[Passage, Owner]:
    """A section headed "Proof of Lemma 3" is a proof, if it holds no proof environment."""
    found: dict[Passage, Owner] = {}
    unproved: list[Passage] = []
    latest: Passage | None = None  # the last statement, until something else is proved
    announced: Passage | None = None
    for position, passage in enumerate(passages):
        if passage.kind == "statement":
            unproved.append(latest := passage)
            announced = None
        elif passage.kind == "text":
            headed = "proof" in skeleton(passage.title) and _named(passage.title, labelled)
            last = [*sentences(passage.pieces)][-2:]
            told = [_named(s, labelled) for s in last if _ANNOUNCES.search(skeleton(s))]
            announced = headed or next(filter(None, told), announced)
            following = passages[position + 1 : position + 2]
            if headed and not any(other.kind == "proof" for other in following):
                found[passage], announced = Owner(headed), None
        elif passage.kind == "proof":
            if named := _named(passage.title, labelled):
                owner = Owner(named)
            elif references(passage.title) or _NAMES_ANOTHER.search(skeleton(passage.title)):
                owner = Owner(None, is_certain=False)
            elif announced is not None and (announced is latest or latest is None):
                owner = Owner(announced)
            elif latest is not None:
                owner = Owner(latest, announced is None and _follows(passages, position, latest))
            else:
                owner = Owner(unproved[-1] if unproved else None, is_certain=False)
            found[passage], latest, announced = owner, None, None
            if unproved and unproved[-1] is owner.statement:
                unproved.pop()
    return found


def _named(pieces: Sequence[Piece], labelled: Mapping[str, Passage]) -> Passage | None:
    cited = (labelled.get(label) for label in references(pieces))
    return next((passage for passage in cited if passage and passage.kind == "statement"), None)


def _follows(passages: Sequence[Passage], position: int, statement: Passage) -> bool:
    """Only remarks and text of the same section lie between them."""
    while (position := position - 1) >= 0 and passages[position] is not statement:
        if passages[position].opens_section:
            return False
    return True
