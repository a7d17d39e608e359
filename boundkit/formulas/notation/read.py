"""Read a lemma from its text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from ...errors import FormulaError
from ..reading.lexemes import Cursor, Lexeme, Place, Source
from ..tree import TOO_DEEP
from . import lexicon
from .assembly import assembled
from .context import ReadingContext
from .declaring import bare_symbol
from .expressions import ExpressionParser
from .facts import MAX_FACTS, Fact
from .lexing import is_prose, lexemes_of
from .parsed import ParsedLemma
from .sentences import premise_facts, statement_facts
from .spectra import spectral_facts, without_orderings
from .symbols import starts_symbol, take_symbol, word_of
from .syntax import MAX_PARTS

MAX_PREMISES = 100
MAX_SYMBOLS = 100
MAX_CHARACTERS = 10_000  # of the statement and its premises together


class NotationError(FormulaError):
    """A lemma cannot be read.

    Attributes:
        premise: the position in `given` of the text at fault; None for the statement.
        offset: the place in that text.
        reason: the message, without the line and its caret.
    """

    premise: int | None = None
    offset: int = 0
    reason: str = ""


def read_lemma(
    statement: str, given: str | Iterable[str] = (), macros: str | None = None
) -> ParsedLemma:
    r"""Read a statement and its premises, in LaTeX, Unicode or plain text. Nothing is run as code.

    Args:
        statement: a relation or a chain of them, such as `r"\log(1+x) \le x"`.
        given: the premises: relations, memberships, definitions and a few of the usual words.
        macros: the text of a LaTeX preamble, whose `\newcommand`s the texts may use.
    """
    texts = _texts(statement, given)
    lexemes = []
    for position, text in enumerate(texts):
        with _blaming(texts, position):
            lexemes.append(lexemes_of(text, macros))
    context = _surveyed(lexemes, has_statement=True)
    facts: list[Fact] = []
    for position, each in enumerate(lexemes):
        with _blaming(texts, position):
            found = (_premise if position else statement_facts)(ExpressionParser(context), each)
        facts += [replace(fact, premise=position - 1 if position else None) for fact in found]
    for aside in list(context.asides):
        with _blaming(texts, None):
            facts += premise_facts(ExpressionParser(context), list(aside.items))
    for name, fonts in context.unapplied.items():
        if len(fonts) > 1:
            context.doubts.append(
                f"{name} is written both in bold and not, and was read as one symbol."
            )
    with _blaming(texts, None):
        _refuse_if_large(facts)
        facts = without_orderings(facts, context.ascending)
        facts = [fact for fact in facts if not _is_a_convention(fact)]
        return assembled(statement, tuple(texts[1:]), facts, context)


def premise_subjects(text: str, macros: str | None = None) -> tuple[str, ...]:
    """The names that a premise declares, bounds or defines, without their subscripts.

    Args:
        text: one premise. If any word of it is not understood, this raises `NotationError`.
        macros: the text of a LaTeX preamble.
    """
    with _blaming(_texts(text, ()), 0):
        lexemes = lexemes_of(text, macros)
        context = _surveyed([lexemes], has_statement=False)
        facts = _premise(ExpressionParser(context), lexemes)
    named = [name for fact in facts for name in _subjects(fact)]
    named += [name for name in context.special if name.isidentifier()]
    parts = (part for fact in facts for side in fact.parts for part in side.walk())
    return tuple(dict.fromkeys(named or (part.text for part in parts if part.is_symbol)))


def symbols_in(text: str, macros: str | None = None) -> tuple[str, ...]:
    """The names in a text, whether or not it makes sense: `x_t` gives x and t.

    Args:
        text: any formula or premise. One whose brackets do not match has no names.
        macros: the text of a LaTeX preamble.
    """
    names: list[str] = []
    with suppress(FormulaError, RecursionError):
        names += _names(Cursor(lexemes_of(text, macros)))
    return tuple(dict.fromkeys(names))


def _names(cursor: Cursor) -> Iterator[str]:
    while cursor:
        lexeme = cursor.popleft()
        is_known = (
            is_prose(lexeme)
            or word_of(lexeme) in lexicon.FUNCTIONS
            or lexeme.font in lexicon.BLACKBOARD
        )
        if lexeme.inside is not None:
            yield from _names(Cursor(lexeme.inside))
        elif starts_symbol(lexeme) and not is_known:
            with suppress(FormulaError):
                symbol = take_symbol(lexeme, cursor)
                yield symbol.name
                yield from _names(Cursor([*symbol.subscript, *(symbol.power or ())[1:]]))


def _premise(parser: ExpressionParser, lexemes: list[Lexeme]) -> list[Fact]:
    facts = spectral_facts(parser, lexemes)
    return premise_facts(parser, lexemes) if facts is None else facts


def _texts(statement: object, given: object) -> list[str]:
    if given is None or isinstance(given, str):
        given = [given] if given else []
    if not isinstance(given, Iterable):
        raise NotationError(f"given is a list of texts, not {type(given).__name__}.")
    texts = [statement]
    for text in given:
        texts.append(text)
        if len(texts) > MAX_PREMISES + 1:
            raise NotationError(f"A lemma may have at most {MAX_PREMISES} premises.")
    for text in texts:
        if not isinstance(text, str):
            raise NotationError(f"A statement or premise is text, not {type(text).__name__}.")
    checked = [text for text in texts if isinstance(text, str)]
    if (length := sum(map(len, checked))) > MAX_CHARACTERS:
        raise NotationError(
            f"The lemma has {length:,} characters; the limit is {MAX_CHARACTERS:,}."
        )
    return checked


def _is_a_convention(fact: Fact) -> bool:
    """0 log 0 = 0 and 0/0 = 0 speak of points where a side has no value, which refute nothing."""
    if not fact.is_equation or any(p.is_symbol for side in fact.parts for p in side.walk()):
        return False
    zero = fact.subject.number(0)
    return any(p.kind in ("div", "function") and p.parts[-1] == zero for p in fact.subject.walk())


def _refuse_if_large(facts: list[Fact]) -> None:
    parts = [part for fact in facts[:MAX_FACTS] for side in fact.parts for part in side.walk()]
    for count, limit, noun in (
        (len(facts), MAX_FACTS, "links and conditions"),
        (len(parts), MAX_PARTS, "parts"),
        (len({part for part in parts if part.is_symbol}), MAX_SYMBOLS, "symbols"),
    ):
        if count > limit:
            raise FormulaError(f"The lemma has {count:,} {noun}; the limit is {limit:,}.")


def _surveyed(texts: list[list[Lexeme]], *, has_statement: bool) -> ReadingContext:
    """Parse everything once, only to learn which names are functions and which are declared."""
    survey = ReadingContext(texts[0][0].place)
    pending = list(enumerate(texts))
    while pending:
        (position, lexemes), known = pending.pop(), len(survey.iterates)
        parse = statement_facts if has_statement and not position else _premise
        with suppress(FormulaError, RecursionError):
            for fact in parse(ExpressionParser(survey), lexemes):
                if fact.kind == "function":
                    survey.functions.add(fact.subject.text)
                if fact.kind == "distribution":
                    survey.random.update(part.text for part in fact.parts[:1])
                survey.subjects.update(() if fact.is_claim else _subjects(fact))
        if len(survey.iterates) > known:  # what was parsed took them for powers
            pending = list(enumerate(texts))
    functions = set(survey.functions)
    for name, uses in survey.applied.items():
        is_only_applied = name not in survey.unapplied and name not in survey.subjects
        if is_only_applied and (
            name in lexicon.FUNCTION_LETTERS
            or (len(name) > 1 > name.count("_") and name not in lexicon.SPELT_OUT)
            or any(uses)
        ):
            functions.add(name)
    return ReadingContext(
        survey.place,
        functions,
        survey.subjects,
        survey.special,
        survey.iterates,
        survey.random,
        bool(survey.random or survey.asides),
    )


def _subjects(fact: Fact) -> list[str]:
    if fact.is_equation and (fact.subject.kind == "call" or fact.subject.is_symbol):
        return [fact.subject.text]
    sides = fact.parts if fact.kind in ("relation", "function") else fact.parts[:1]
    return [bare.text for side in sides if (bare := bare_symbol(side))]


@contextmanager
def _blaming(texts: list[str], position: int | None) -> Iterator[None]:
    """Say which text an error is in. If that is not known beforehand, its place tells."""
    try:
        yield
    except (FormulaError, RecursionError) as error:
        message = TOO_DEEP.capitalize() if isinstance(error, RecursionError) else str(error)
        place: Place = getattr(error, "place", None) or Place(Source(texts[position or 0], True), 0)
        if position is None:
            position = texts.index(place.source.text) if place.source.text in texts else 0
        where = f"In premise {position}, at " if position else "At "
        blamed = NotationError(where + message[3:] if message.startswith("At ") else message)
        blamed.premise, blamed.offset = position - 1 if position else None, place.offset
        blamed.reason = getattr(error, "reason", message)
        raise blamed from None
