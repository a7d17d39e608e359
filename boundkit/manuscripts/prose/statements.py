"""A statement's conclusions, each with the hypotheses that govern it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..context import Context, Goal, doubted
from ..source.pieces import ITEM, Maths, Passage, Piece, Sign
from ..symbols import symbols_of
from .cases import superseded
from .clauses import read_clause
from .conditions import defines, is_range
from .idle_words import without_heading, without_paraphrase
from .rewording import plain_sentences
from .roles import CONCLUDES, CONDITIONS, EXISTS, SUPPOSES, SUPPOSES_IT, asserted
from .sentences import cue, formulas, not_understood, phrases, quoted, skeleton, word_of
from .vocabulary import REVERSES

_REMARK = cue(
    r"""(, )?(with|and|where) (strict )?(in)?equality (holds |holding )?(if|iff|only|when|at|for
    |exactly|precisely|unless)|equality (holds|occurs|is)|(, )?(and )?(this|the) (\w+ )?(\$ )?
    (is|are) (not )?(tight|sharp|optimal|attained|best possible|strict)
    |(, )?(and )?(this|the) (\w+ )?(\$ )?cannot be improved
    |(, |; )?(and )?the (\w+ )?(is|are) reversed|^in (other )?words"""
)
_EQUIVALENCE = cue(r"iff|if and only if|equivalent|only if|exactly when")
_FURTHER = cue(r"moreover|furthermore|in particular|consequently|hence|thus|as a consequence|also")
_BUILDS_ON = cue(
    rf"""{_FURTHER.pattern}|further|addition\w*|same|th(is|at) case|such \$|then(?<=• then)
    |similarly|likewise|again"""
)
_LISTS_HYPOTHESES = cue(r"suppose|assume|if the|provided|such that|satisfy(ing)?|conditions")
_ON_A_SET = cue(r"(holds )?(on|over)( the interval| all of)? \$")
_NEW_PART = cue(r";|and(?= (for|if|when|whenever) )|while|whereas|but|moreover")


@dataclass(frozen=True)
class StatementReading:
    goals: tuple[Goal, ...]
    hypotheses: Context  # those of all its parts, under which its proof proceeds


def read_statement(passage: Passage) -> StatementReading:
    every = [s for s in map(_without_remark, plain_sentences(passage.pieces)) if s]
    goals: list[Goal] = []
    supposed = _from_title(passage)  # holds from here on
    carried = Context()  # the conditions of earlier conclusions
    pending = Context()  # supposed since the last conclusion
    before_list: Context | None = None  # what was carried into the first item
    for sentence, assuming in zip(every, _before_then(every), strict=True):
        positions = asserted(sentence, assuming=assuming)
        if not positions:
            text = skeleton(sentence).removeprefix(f"{ITEM} ")
            if goals and _FURTHER.match(text) and not SUPPOSES.search(text):
                continue
            said = without_paraphrase(sentence) if text.endswith(":") and not assuming else sentence
            read = read_clause(said, assumed=not goals and not CONCLUDES.match(text))
            supposed, pending = superseded(supposed, read) + read, pending + read
            if text.startswith(("here", "where")):
                goals = [replace(goal, context=goal.context + read) for goal in goals]
            continue
        pending = Context()
        if word_of(sentence[0]) == ITEM:
            before_list = carried if before_list is None else before_list
            carried = _for_a_new_item(sentence, before_list, carried, supposed)
        for position, own in zip(positions, _conditions(sentence, positions), strict=True):
            chain = sentence[position]
            assert isinstance(chain, Maths)
            carried = superseded(carried, own) + own
            if is_range(chain) and own.doubts:  # as in "This requires x ≤ 1"
                afterthought = Context(doubts=own.doubts)
                goals = [replace(goal, context=goal.context + afterthought) for goal in goals]
            goals.append(Goal(chain, supposed + carried, _untestable(sentence)))
    goals = [replace(goal, context=goal.context + pending) for goal in goals]
    return StatementReading(tuple(goals), _of_all_parts(goals, passage) if goals else supposed)


def _for_a_new_item(
    item: list[Piece], before_list: Context, carried: Context, supposed: Context
) -> Context:
    """An item's "if" ends with the item, unless the next one builds on it or needs its symbols."""
    if _BUILDS_ON.search(skeleton(item)):
        return carried
    known = {symbol for premise in (supposed + before_list).given for symbol in premise.subjects}
    needed = tuple(p for p in carried.given if p.fresh and not known & set(p.subjects))
    ended = [p for p in carried.given if p not in needed]
    narrowing = tuple(p for p in ended if any(set(p.subjects) & set(n.subjects) for n in needed))
    definitions = tuple(p for p in ended if p.formula and defines(p.formula))
    return before_list + replace(carried, given=needed, cautions=narrowing + definitions)


def _from_title(passage: Passage) -> Context:
    restricts = any(maths.signs for maths in formulas(passage.title))
    if restricts or "informal" in skeleton(passage.title):
        return doubted(f"its title is {quoted(passage.title)}", passage.place)
    return Context()


def _without_remark(sentence: list[Piece]) -> list[Piece]:
    """Words on when equality holds restrict nothing."""
    return sentence[: next(phrases(_REMARK, sentence), (len(sentence),))[0]]


def _before_then(every: list[list[Piece]]) -> list[bool]:
    """Which sentences list hypotheses, as do the items between "Assume:" and "Then"."""
    texts = [skeleton(sentence).removeprefix(f"{ITEM} ") for sentence in every]
    then = next((at for at, text in enumerate(texts) if text.startswith("then")), 0)
    flags, in_list = [], False
    for position, (sentence, text) in enumerate(zip(every, texts, strict=True)):
        is_item = word_of(sentence[0]) == ITEM
        flags.append(position < then or (in_list and is_item and not text.startswith("then")))
        if not is_item:
            in_list = bool(_LISTS_HYPOTHESES.search(text)) and "then" not in text.split()
    return flags


def _conditions(sentence: Sequence[Piece], positions: list[int]) -> list[Context]:
    """For each conclusion, the clauses that lead to it and those that trail it."""
    opening = without_paraphrase(sentence[: positions[0]])
    opening = without_heading(opening)
    assumed = not CONDITIONS.match(skeleton(opening)) or skeleton(opening).startswith("if")
    then = max((start for start, _ in phrases(CONCLUDES, opening)), default=len(opening))
    then = next((at for at, piece in enumerate(opening) if word_of(piece) == "then"), then)
    leading = [
        read_clause(opening[:then], assumed=assumed or "some" not in skeleton(opening[:then]))
        + read_clause(opening[then:], assumed=False)
    ]
    trailing: list[Context] = []
    for start, end in zip(positions, [*positions[1:], len(sentence)], strict=True):
        between = sentence[start + 1 : end]
        split = len(between)
        if end < len(sentence):
            split = next(phrases(_NEW_PART, between), (split,))[0]
            leading.append(read_clause(between[split:], assumed=False))
        trailing.append(_trailing(between[:split], formulas(sentence[start : start + 1])[0]))
    for position in reversed(range(len(trailing) - 1)):
        later = trailing[position + 1]
        if trailing[position].given:  # "where" may reach back over a part with its own range
            later = superseded(later, trailing[position]).as_cautions()
        trailing[position] += later
    return [before + after for before, after in zip(leading, trailing, strict=True)]


def _trailing(clause: Sequence[Piece], conclusion: Maths) -> Context:
    arguments = re.findall(r"(?<![A-Za-z\\])\\?\w+ ?\((\\?\w+)\)", conclusion.terms[0])
    variables = set(arguments or symbols_of(conclusion.text))
    if _ON_A_SET.fullmatch(skeleton(clause)) and len(variables) == 1:  # "g(x) ≤ 1 on [0, 1]"
        (domain,) = formulas(clause)
        terms, sign = (variables.pop(), domain.text), Sign(r"\in", domain.place)
        if not domain.signs:
            clause = [replace(domain, terms=terms, signs=(sign,))]
    read = read_clause(clause, assumed=False)
    names_constant = any(p.subjects in (("C",), ("c",)) and not p.fresh for p in read.given)
    is_unspecified = names_constant or re.match(r"(, )?for an? \$", skeleton(clause))
    if is_unspecified and not any("=" in premise.text for premise in read.given):
        return read + not_understood(clause)
    return read


def _untestable(sentence: Sequence[Piece]) -> str:
    text = skeleton(sentence)
    if _EQUIVALENCE.search(text):
        return "it is one side of an equivalence"
    if (exists := EXISTS.search(text)) and not SUPPOSES_IT.search(text[: exists.start()]):
        return "it asserts that something exists"
    if REVERSES.search(text) and not set(text.split()) & {"or", "either", "unless", "except"}:
        return "it stands in a sentence with a negation"
    return ""


def _of_all_parts(goals: list[Goal], passage: Passage) -> Context:
    whole = Context()
    for goal in goals:
        kept = superseded(
            whole, Context(tuple(p for p in goal.context.given if p not in whole.given))
        )
        if kept.given != whole.given:
            kept += doubted("the parts of the statement have different hypotheses", passage.place)
        whole = kept + goal.context
    return whole
