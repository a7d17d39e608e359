"""Spell the name of a symbol from its letter, accents, scripts, bars and arguments."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from ..names import LETTERS, SIGNS, VARIANTS, identifier_name
from ..tree import CONSTANTS
from .lexemes import Cursor, Gap, Lexeme
from .vocabulary import ACCENT_COMMANDS, FRACTIONS, LATTICE, SLASHES, STARS, TIMES

_MARKS = dict.fromkeys(STARS, "star") | {"'": "prime", r"\prime": "prime", r"\dagger": "dagger"}
_SPELT = {sign: word for word, sign in SIGNS.items()} | _MARKS | {"^": "pow"}
_SILENT = frozenset({",", ";", ":", "=", ".", "_", "|", r"\|", r"\mid", r"\cdot", r"\_"})
_SIGN_LABELS = ("+", "-")
_LABELS = (r"\perp", r"\circ", r"\sharp", r"\flat", r"\natural")
_EUCLIDEAN = (["2"], ["ell", "2"])


@dataclass
class Name:
    """Its parts come in a fixed order, so that `w_t^*` and `w^*_t` are both `w_star_t`."""

    first: Lexeme
    base: str
    accents: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)
    power: list[Lexeme] = field(default_factory=list)  # a caret and its exponent, no part of it
    written: list[Lexeme] = field(default_factory=list)  # all but the power

    @property
    def text(self) -> str:
        return "_".join([self.base, *self.accents, *self.marks, *self.below])


def letter_of(lexeme: Lexeme) -> str | None:
    if lexeme.is_word:
        return identifier_name(lexeme.text) if lexeme.text.isascii() else lexeme.text
    letter = VARIANTS.get(lexeme.text[1:], lexeme.text[1:])
    return letter if lexeme.is_command and letter in LETTERS else None


def starts_name(lexeme: Lexeme) -> bool:
    is_norm = lexeme.text == r"\lVert"
    return is_norm or lexeme.text in ACCENT_COMMANDS or letter_of(lexeme) is not None


def take_name(first: Lexeme, cursor: Cursor) -> Name:
    """Read the name that starts at `first`. Any other lexeme is spelt out as its base."""
    if first.text in ACCENT_COMMANDS:
        argument = cursor.argument(first)
        name = _accented(first, argument)
        name.written = [first, argument]
    elif first.text == r"\lVert":
        name = Name(first, "_".join([*spell(first.items), "norm"]))
    else:
        name = Name(first, letter_of(first) or first.text.lstrip("\\"))
    name.written = name.written or [first]
    _take_scripts(name, cursor)
    if first.text == r"\lVert" and name.below in _EUCLIDEAN:
        name.below = []
    if not name.text.isidentifier() or first.items == ():
        raise first.place.error("this cannot be made into the name of a symbol.")
    return name


def only_name(lexemes: Iterable[Lexeme]) -> Name | None:
    """The name that the lexemes spell, if they hold one and nothing else."""
    cursor = Cursor(lexemes)
    while len(cursor) == 1 and cursor.text() == "{":
        cursor = Cursor(cursor[0].items)
    if not cursor or not starts_name(cursor[0]):
        return None
    name = take_name(cursor.popleft(), cursor)
    return None if cursor or name.power else name


def spell(lexemes: Iterable[Lexeme]) -> list[str]:
    """The parts of a name for what stands in a subscript, a norm or a trace."""
    cursor, parts, joinable = Cursor(lexemes), [], False
    while cursor:
        lexeme = cursor.popleft()
        is_character = lexeme.text.isdigit() or (lexeme.is_word and len(lexeme.text) == 1)
        spelt = _spelt(lexeme, cursor)
        if joinable and is_character:
            parts[-1] += spelt.pop(0)
        parts += spelt
        joinable = is_character and spelt in ([], [lexeme.text])
    return parts


def take_script(mark: Lexeme, cursor: Cursor) -> Lexeme:
    """What follows ^ or _, as one lexeme. Unlike TeX, this reads `n^10` and `n^-1` as meant."""
    if not cursor:
        raise mark.place.error(f"'{mark.text}' needs something after it.")
    taken = [cursor.popleft()]
    if mark.text == "^" and taken[0].text == "-" and cursor:
        taken.append(cursor.popleft())
    last = taken[-1]
    if last.is_number and len(last.text) > 1 and mark.place.source.is_latex:
        last.place.warn(f"read all of {last.text} as the script; TeX would take one digit.")
    takes_one = last.text in ACCENT_COMMANDS or last.text == r"\sqrt"
    taken += [cursor.argument(last) for _ in range(2 if last.text in FRACTIONS else takes_one)]
    return taken[0] if len(taken) == 1 else replace(taken[0], text="{", inside=tuple(taken))


def _spelt(lexeme: Lexeme, cursor: Cursor) -> list[str]:
    if starts_name(lexeme):
        name = take_name(lexeme, cursor)
        return [*name.text.split("_"), *spell(name.power)]
    if lexeme.inside is not None:
        return spell(lexeme.inside)
    if lexeme.text in _SPELT:
        return [_SPELT[lexeme.text]]
    if lexeme.text in _SILENT:
        return []
    if lexeme.is_number or lexeme.is_command:
        return [lexeme.text.lstrip("\\").replace(".", "p")]
    raise lexeme.place.error(f"'{lexeme.text}' cannot be part of a symbol's name.")


def _accented(accent: Lexeme, argument: Lexeme) -> Name:
    name = only_name(argument.items)
    if name is None:
        letters = argument.items
        if not letters or not all(lexeme.is_word for lexeme in letters):
            raise accent.place.error(f"{accent.text} is read only over a single symbol.")
        name = Name(accent, "".join(lexeme.text for lexeme in letters))
    name.accents.append(ACCENT_COMMANDS[accent.text])
    return name


def _take_scripts(name: Name, cursor: Cursor) -> None:
    label: Lexeme | None = None
    while True:
        if cursor.text() == "'":
            name.written.append(cursor.popleft())
            name.marks.append("prime")
        elif cursor.text() == "_":
            _take_subscript(name, cursor)
        elif cursor.text() == "^" and name.base not in CONSTANTS and _is_lone_sign(cursor):
            caret, sign = cursor.popleft(), cursor.popleft()
            name.written += [caret, sign]
            name.marks += spell(sign.items)
        elif cursor.text() == "^" and not name.power and _is_whole_script(cursor):
            caret = cursor.popleft()
            above = take_script(caret, cursor)
            if marks := tuple(takewhile(lambda lexeme: lexeme.text in _MARKS, above.items)):
                name.marks += spell(marks)
                # In w^{*2}, the mark belongs to the name and the rest is its power.
                if rest := above.items[len(marks) :]:
                    name.power = [caret, replace(above, inside=rest)]
                    above = replace(above, inside=marks)
                name.written += [caret, above]
            elif label is None and name.base not in CONSTANTS and _is_label(above):
                label = above
                name.written += [caret, above]
            else:
                name.power = [caret, above]
        else:
            break
    if label is not None:
        _add_label(name, label)


def _is_lone_sign(cursor: Cursor) -> bool:
    """Whether the sign after the caret is a label, as in λ^+ and d^-/n, unlike that of n^-1."""
    above, after = cursor.peek(1), cursor.peek(2)
    if above is None or len(above.items) != 1 or above.items[0].text not in _SIGN_LABELS:
        return False
    if above.text == "{" or after is None:
        return True
    if above.place.source.is_latex and (above.text == "+" or after.gap > Gap.NONE):
        return above.text == "+" or not after.is_number
    return after.text in {*"+-^_,'", *TIMES, *SLASHES, *LATTICE}


def _is_whole_script(cursor: Cursor) -> bool:
    """In plain text an exponent may run on, as in 2^log(n); the grammar reads those."""
    above = cursor.peek(1)
    if above is None or cursor[0].place.source.is_latex:
        return above is not None and cursor.text(2) != "^"
    is_whole = above.is_number or above.text == "{" or above.text in _MARKS
    return is_whole and cursor.text(2) != "^"


def _take_subscript(name: Name, cursor: Cursor) -> None:
    mark = cursor.popleft()
    below = take_script(mark, cursor)
    if below.is_word and mark.place.source.is_latex:
        below = _with_rest_of_word(below, cursor)
    name.written += [mark, below]
    parts = spell(below.items)
    (name.marks if parts == ["star"] else name.below).extend(parts)


def _with_rest_of_word(first: Lexeme, cursor: Cursor) -> Lexeme:
    r"""`\lambda_max` lacks its braces, where `n_SdT` is a product."""
    count = 0
    while cursor.text(count).islower() and cursor[count].is_word and cursor[count].gap == Gap.NONE:
        count += 1
    word = first.text + "".join(cursor.text(index) for index in range(count))
    if count < 2 or not word.islower() or not set(word) & set("aeiou") or "log" in word:
        return first
    for _ in range(count):
        cursor.popleft()
    first.place.warn(f"read all of '{word}' as the subscript; TeX would take one letter.")
    return replace(first, text=word)


def _is_label(above: Lexeme) -> bool:
    r"""Whether a superscript is part of the name, as in r^{(1)}, x^0 and R^{\mathrm{opt}}."""
    if len(above.items) == 1 and above.place.source.is_latex:
        (only,) = above.items
        if only.text in ("0", *_LABELS) or (only.is_word and only.font and len(only.text) > 1):
            return True
    if above.text != "{" or [lexeme.text for lexeme in above.items] != ["("]:
        return False
    inner = above.items[0].items
    return len(inner) == 1 and (inner[0].text.isdigit() or letter_of(inner[0]) is not None)


def _add_label(name: Name, label: Lexeme) -> None:
    text = "_".join(spell(label.items))
    is_clear = bool(name.below) and text.isdigit() and label.items[0].text == "("
    if is_clear and len(name.below[-1]) == 1 and name.below[-1].isupper():
        name.below[-1] += text
    else:
        name.below.append(text)
    if not is_clear:
        label.place.warn(f"read {text} as part of the name {name.text}, not as a power.")
