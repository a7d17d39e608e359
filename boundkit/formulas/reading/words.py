"""Decide whether neighbouring letters are one word or a product."""

import re
from dataclasses import replace

from ..names import LETTERS, VARIANTS
from ..written import Ambiguity
from .lexemes import Cursor, Gap, Lexeme
from .vocabulary import FUNCTION_NAMES, OPERATOR_NAMES, PROSE, ROUND, SHORT_WORDS

_KNOWN = {*LETTERS, *VARIANTS, *FUNCTION_NAMES, *OPERATOR_NAMES, *SHORT_WORDS, *PROSE}
_LIKE_A_PRODUCT = re.compile(r"[A-Za-z]{2,3}|[A-Zb-df-hj-np-tv-xz]{4}|[A-Za-z]{0,2}(log)+[A-Za-z]?")
_WITHOUT_BACKSLASH = re.compile(r"polylog|poly|log|sqrt|exp|(min|max|ln|tr|Tr)$")
_LONGEST_WORD = 12


def regroup(cursor: Cursor) -> None:
    """Split or join the letters at the front of the cursor, as the dialect has it."""
    first = cursor[0]
    if not first.is_word or first.font:
        return
    if len(first.text) > 1 and not first.place.source.is_latex:
        _split(cursor)
    if len(cursor[0].text) == 1:
        _join(cursor)


def _split(cursor: Cursor) -> None:
    word = cursor[0]
    factors = _as_factors(word.text, cursor.text(1))
    source, product = word.place.source, "*".join(factors)
    if len(factors) == 1:
        return
    if source.as_on_paper:
        if "log" not in factors:
            word.place.warn(f"read {word.text} as {product}; for one variable, multiply with *.")
        cursor.popleft()
        cursor.push([replace(word, text=text, gap=Gap.NONE) for text in factors], word.gap)
    elif "*" not in source.text:
        message = f"read {word.text} as one variable; for a product, write {product}."
        word.place.doubt(message, Ambiguity.WORD, word.text)


def _as_factors(word: str, following: str) -> list[str]:
    """The factors that a word would be on paper."""
    if re.fullmatch(r"([A-Za-z]_[0-9]|[A-Za-z]){2,5}", word) and re.search(r"_[0-9].", word):
        return re.findall(r"[A-Za-z](?:_[0-9])?", word)  # d_1d_2r
    if re.fullmatch(r"[A-Za-z]2", word) and following == "^":
        return list(word)  # n2^k
    base, underscore, below = word.partition("_")
    is_call = following in ROUND and len(base) > 2 and base.islower() and "log" not in base
    if base in _KNOWN or is_call or len(below) > 1 or not _LIKE_A_PRODUCT.fullmatch(base):
        return [word]
    *others, last = re.findall("log|.", base)
    return [*others, last + underscore + below]


def _join(cursor: Cursor) -> None:
    r"""Mend a missing backslash: `log` in LaTeX is `\log`, and never l*o*g."""
    first, run = cursor[0], cursor[0].text
    while len(run) < _LONGEST_WORD and _continues(cursor.peek(len(run))):
        run += cursor.text(len(run))
    function = _WITHOUT_BACKSLASH.match(run)
    after = cursor.peek(len(run))
    has_operand = after is not None and (after.inside is not None or after.text[-1].isalnum())
    if function and (has_operand or not function[1]):
        word = function[0]
    elif len(run) > 1 and (run in LETTERS or run in VARIANTS or run in ("eps", *PROSE - {"in"})):
        word = run
    else:
        if re.fullmatch("[A-Za-z][a-z]{3,}", run) and not _WITHOUT_BACKSLASH.search(run):
            _warn_once(first, run)
        return
    if first.place.source.is_latex:
        first.place.warn(f"read {word} as one word, though it has no backslash.")
    for _ in word:
        cursor.popleft()
    cursor.appendleft(replace(first, text=word))


def _continues(lexeme: Lexeme | None) -> bool:
    if lexeme is None or lexeme.gap != Gap.NONE or lexeme.font:
        return False
    return lexeme.is_word and len(lexeme.text) == 1


def _warn_once(first: Lexeme, run: str) -> None:
    text, offset = first.place.source.text, first.place.offset
    if not text[offset - 1 : offset].isalpha():
        first.place.warn(rf"read {run} as {'*'.join(run)}; for one name, write \mathrm{{{run}}}.")
