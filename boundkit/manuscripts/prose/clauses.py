"""Read a clause such as "let A, B be symmetric and x > 0" as premises.

Where a word could describe more symbols or fewer, the further ones get it as a caution: a
premise too few could accuse a true line, and a premise too many could pass a false one.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..context import Context, Premise
from ..source.pieces import Maths, Piece
from ..symbols import heads_of, is_symbol_list, symbols_of, symbols_of_premise
from .conditions import premise_of, subject_terms, subjects_of
from .idle_words import without_idle_words
from .lexing import Phrase, lex
from .qualities import described, members, suggested
from .sentences import formulas, not_understood, references, skeleton, word_of
from .vocabulary import ALLUDES, OF_A_PAIR, OF_FUNCTIONS, REVERSES, SHAPED

_NOUN_PHRASE = re.compile(
    r"""(?P<before>(?:A,*)*A)? (?P<subjects>[SR](?:,+[SR])*)
    (?P<after>(?: b?A(?!A*[SR]) | ,+b?A(?!A*[SR]) | ,*b?(?:i[TS]|c[XS]|w[XS],[XS]) | n[TS] )*)""",
    re.VERBOSE,
)
_PLURAL = re.compile(r"\b(\w+[^su\W]s|are)\b")
_DEFINES = re.compile(r"defin|set|put|writ|denot")
_AFRESH = re.compile(r"\b(an?|any|all|every|each)\b")
_HIDDEN_CONSTANTS = {"C", "c", "K"}
_WHOLE_SPACE = re.compile(r"(:|\\colon)[ {]*\\mathbb.*\\to")
_FINITE_RUN = re.compile(r"\((?P<name>\\?\w+?)_(\w)\)_\{\2 ?= ?1\}\^(?P<last>\w|\{\w\})")
_SHAPE = re.compile(r"\\mathbb|\\succ|\\prec")


def read_clause(
    clause: Sequence[Piece], *, assumed: bool = True, standing: bool = False
) -> Context:
    """The premises, and a doubt if any word is left over.

    Args:
        clause: Words and formulas that hold no conclusion.
        assumed: It comes before any conclusion, so "for some c" and "a constant" mean any c.
        standing: It belongs to the running text.
    """
    if REVERSES.search(skeleton(clause)) or ALLUDES.search(skeleton(clause)):
        return not_understood(clause)
    written, clause = clause, without_idle_words(clause)
    phrases = lex(clause, definite=standing)
    parts = "".join(phrase.part for phrase in phrases)
    context, understood = Context(), True
    position, opener, fresh = 0, -1, False
    quantified: list[tuple[Phrase, bool]] = []
    named: set[str] = set()  # by "let a and b be constants", before their range is given
    while position < len(parts):
        phrase, match = phrases[position], _NOUN_PHRASE.match(parts, position)
        if match:
            found = _noun_phrase(match, phrases, clause, fresh)
            understood &= found is not None
            if found and _is_cut_short(match, phrases):
                found = replace(
                    found.as_cautions(), given=tuple(p for p in found.given if p.formula)
                )
            if opener >= 0 and word_of(phrases[opener].pieces[0]) == "for":
                governs = opener > 0 and parts[opener - 1] == "o" and _assumes(phrases[opener - 1])
                subjects = phrases[match.start("subjects") : match.end("subjects")]
                if "e" in parts[opener:position]:
                    understood &= assumed and not _is_index(subjects[0], clause)
                else:
                    variables = (s for s in subjects if s.part == "S" or _is_variable(s, subjects))
                    quantified += [(s, governs or _is_index(s, clause)) for s in variables]
            if found == Context() and fresh:
                named |= {
                    s
                    for p in phrases[position : match.end()]
                    if p.part == "S"
                    for s in heads_of(p.name)
                }
            context += found or Context()
            position = match.end()
            continue
        if phrase.part in "fo":
            opener = position
            fresh = phrase.part == "f" or bool(_DEFINES.match(skeleton(phrase.pieces)))
        elif phrase.part == "r":
            context += Context(cites=tuple(references(phrase.pieces)))
        else:
            understood &= phrase.part == "," or (phrase.part == "e" and assumed)
        position += 1
    if any(phrase.name == "constant" for phrase in phrases):
        hidden = any(_HIDDEN_CONSTANTS.intersection(p.subjects) for p in context.given)
        understood &= assumed and not (standing and (hidden or not context.given))
    context = replace(context, given=tuple(_introducing(p, named) for p in context.given))
    for variable, governs in quantified:
        context = _for_all(context, variable, governs, clause)
    return context if understood else context + not_understood(written)


def _introducing(premise: Premise, named: set[str]) -> Premise:
    terms = subject_terms(premise.formula, every=True) if premise.formula else ()
    subjects = [symbol for term in terms for symbol in heads_of(term) if symbol in named]
    every = tuple(dict.fromkeys([*premise.subjects, *subjects]))
    return replace(premise, subjects=every, fresh=True) if subjects else premise


def _is_cut_short(match: re.Match[str], phrases: list[Phrase]) -> bool:
    """In "the gradient of f is L-Lipschitz" and "x has at most s entries", f and x are not."""
    before, after = phrases[: match.start()][-1:], phrases[match.end() :][:1]
    is_object = any(p.part == "?" and skeleton(p.pieces) == "of" for p in before)
    return is_object or ("c" in match["after"] and any(p.part == "?" for p in after))


def _assumes(opener: Phrase) -> bool:
    return bool(re.search(r"that|suppose|assum|if|satisf|where|provided", skeleton(opener.pieces)))


def _is_variable(subject: Phrase, subjects: list[Phrase]) -> bool:
    """In "for t > 0, a ≤ bt", the second relation is what is said for all t."""
    earlier = (other for other in subjects if other.start < subject.start and other.part != ",")
    bound = {symbol for other in earlier for symbol in subjects_of(other.maths)}
    return subject.part == "R" and not bound & set(symbols_of(subject.name))


def _is_index(subject: Phrase, clause: Sequence[Piece]) -> bool:
    text = " ".join(maths.text for maths in formulas(clause))
    subscripts = " ".join(re.findall(r"_ ?(\{[^{}]*\}|\\?\w)", text))
    return bool(set(subjects_of(subject.maths)) & set(symbols_of(subscripts)))


def _for_all(context: Context, variable: Phrase, governs: bool, clause: Sequence[Piece]) -> Context:
    """In "suppose a ≤ bt + c/t for all t > 0", t belongs to the premise, not to the statement."""
    bound = set(subjects_of(variable.maths))
    earlier = [maths.text for maths in formulas(clause[: variable.start])]
    own = [p for p in context.given if p.fresh and p.subjects and bound >= set(p.subjects)]
    governed = [
        premise
        for premise in context.given
        if premise not in own
        and bound & set(symbols_of_premise(premise.text))
        and (governs or any(premise.text.startswith(text) for text in earlier))
    ]
    if not governed:
        return context
    given = (
        replace(premise, text=f"{premise.text} for all {variable.name}", formula=None)
        if premise in governed
        else premise
        for premise in context.given
        if premise not in own
    )
    return replace(context, given=tuple(given))


def _noun_phrase(
    match: re.Match[str], phrases: list[Phrase], clause: Sequence[Piece], fresh: bool
) -> Context | None:
    before, subjects, after = (
        [phrase for phrase in phrases[slice(*match.span(group))] if phrase.part != ","]
        for group in ("before", "subjects", "after")
    )
    is_joint = any(p.name in OF_A_PAIR or p.name.startswith("sums") for p in before + after)
    if is_joint and all(subject.part == "S" for subject in subjects):
        subjects = [replace(subjects[-1], name=", ".join(subject.name for subject in subjects))]
    last = (after or subjects)[-1]
    words_after = skeleton(clause[subjects[-1].start + 1 : last.start + len(last.pieces)])
    is_one = bool(re.match(r"is\b|(be )?an?\b", words_after)) and not _PLURAL.search(words_after)
    are_many = any(_PLURAL.search(skeleton(phrase.pieces)) for phrase in before)
    fresh &= not re.match(r"(be|is|denotes?) the (?!same)", words_after)  # the paper's own
    context = Context()
    for subject in subjects:
        sure, likely = [], []
        if _AFRESH.search(skeleton(clause[subjects[0].start : subject.start])):
            before = []  # "real" ends at "any" in "real a and any ε > 0"
        if subject is subjects[0] or subject.part == "S" or (are_many and _fits(subject, before)):
            sure += before
        elif _fits(subject, before):
            likely += before
        if subject is subjects[-1] or (subject.part == "S" and not is_one):
            sure += after
        elif not is_one and _fits(subject, after):
            likely += after
        given, possible = _said_of(subject, sure, fresh), _said_of(subject, sure + likely, fresh)
        if given is None or possible is None:
            return None
        cautions = (*possible.given, *possible.cautions)
        context += Context(given.given, tuple(p for p in cautions if p not in given.given))
    return context


def _fits(subject: Phrase, phrases: list[Phrase]) -> bool:
    """ "Symmetric" is not said of the η in "let η > 0 and A be symmetric"."""
    names = {phrase.name for phrase in phrases}
    is_scalar = subject.part == "R" and not re.search(r"\^|\\succ|\\to", subject.name)
    return not (names & (SHAPED | OF_FUNCTIONS) if is_scalar else names & {"integer", "natural"})


def _named_by(maths: Maths) -> str:
    r"""The p of "with mean p \in (0, 1)". An ordered run stays whole."""
    return (
        ", ".join(subject_terms(maths)) if maths.signs and "dots" not in maths.text else maths.text
    )


def _said_of(subject: Phrase, phrases: list[Phrase], fresh: bool) -> Context | None:
    maths, is_relation = subject.maths, subject.part == "R"
    plural = any(_PLURAL.search(skeleton(phrase.pieces)) for phrase in phrases)
    symbols = ", ".join(subject_terms(maths, every=plural)) if is_relation else subject.name
    parameters = {p.name: formulas(p.pieces) for p in phrases if p.part == "A"}
    is_one_law = any(
        re.search(r"probability (vector|distribution)$", skeleton(p.pieces)) for p in phrases
    )
    if is_one_law and (run := _FINITE_RUN.fullmatch(maths.text)):
        symbols = rf"{run['name']}_1, \dots, {run['name']}_{run['last']}"
    ranges = [premise_of(m, fresh=fresh) for each in parameters.values() for m in each if m.signs]
    qualities = {name: [_named_by(maths) for maths in each] for name, each in parameters.items()}
    if is_relation and qualities.keys() <= {"function", "plain", "constant", "sequence"}:
        qualities = {}
    if not is_symbol_list(symbols) and (qualities or any(p.part in "icwn" for p in phrases)):
        return None
    texts = []
    for position, phrase in enumerate(phrases):
        others = [other.name for other in phrases[position + 1 : position + 3]]
        if phrase.part == "i":
            texts.append(rf"{symbols} \in {others[0]}")
        elif phrase.part == "n":
            if not qualities.keys() & OF_FUNCTIONS:
                return None
            texts.append(rf"{symbols} : {others[0]} \to \mathbb{{R}}")
        elif phrase.part == "w":
            texts.append(rf"{others[0]} < {symbols} < {others[1]}")
        elif phrase.part == "c" and "@" in phrase.name:
            texts += [rf"{phrase.name.replace('@', m)} \le {others[0]}" for m in members(symbols)]
        elif phrase.part == "c":
            texts.append(f"{symbols} {phrase.name} {others[0]}")
    shaped = bool(_SHAPE.search(" ".join([subject.name, *texts])))
    is_bounded = len(maths.signs) > 1 or any(r"\in" in text for text in (subject.name, *texts))
    said = described(symbols, qualities, shaped=shaped, is_bounded=is_bounded)
    if said is None:
        return None
    typed = fresh or bool(qualities.keys() & (SHAPED | {"number", "real", "integer", "natural"}))
    typed |= bool(_WHOLE_SPACE.search(subject.name))
    own = [premise_of(maths, fresh=typed or ":=" in maths.text)] if is_relation else []
    given, likely = (
        tuple(Premise(text, maths.place, heads_of(symbols), typed) for text in each)
        for each in (texts + said, [] if is_bounded else suggested(symbols, qualities))
    )
    return Context((*own, *given, *ranges), likely)
