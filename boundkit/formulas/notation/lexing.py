"""Cut a text that mixes prose and mathematics into nested lexemes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...errors import FormulaError
from ..reading.brackets import nested
from ..reading.fonts import without_fonts
from ..reading.lexemes import Cursor, Gap, Lexeme, Place, Source
from ..reading.macros import expand
from ..reading.scanning import scan, source_of
from ..reading.spacing import without_layout
from ..reading.vocabulary import SHORT_WORDS, WORD_FONTS, words
from . import lexicon

_JOINED = {
    ("i", ".", "i", ".", "d", "."): "iid",
    ("i", ".", "i", ".", "d"): "iid",
    ("p", ".", "s", ".", "d", "."): "psd",
    ("p", ".", "s", ".", "d"): "psd",
    ("s", ".", "t", "."): "where",
    (".", ".", "."): r"\dots",
    (".", "."): r"\dots",
    ("-", ">"): r"\to",
    ("=", ">"): r"\implies",
    ("<", "~"): "<~",
    (">", "~"): ">~",
    (r"\not", "="): r"\ne",
    (r"\colon", "="): ":=",
    (r"\colon",): ":",
    (r"\rightarrow",): r"\to",
    (r"\longrightarrow",): r"\to",
    (r"\mapsto",): r"\to",
    (r"\cdot", r"\cdot", r"\cdot"): r"\dots",
    ("@",): "*",
    (r"\Bbb",): r"\mathbb",
}
_JOINED_STARTS = {parts[0] for parts in _JOINED}
_OPERATORS = {*"+-*/^_=<>", r"\cdot", r"\times", *lexicon.SIGNS}
_BEFORE_AN_OPERAND = {*_OPERATORS - {"*", "^", "_"}, *"([{,", r"\{", r"\langle"}
_BARS = words(r"| \| \lVert \rVert \Vert \lvert \rvert")
_AFTER_A_PLACEHOLDER = re.compile(
    r"(\\?\|\|?|\\r?[Vv]ert|[‖}])[\s$]*($|[_=,.]|(\\text\{ ?)?(is|denotes|be)\b)"
)
_FUNCTION_INSIDE = re.compile(r"([A-Za-z]{0,2}?)(log|ln|exp|sqrt|sinh?|cosh?|tanh?)([A-Za-z]?)")
_USUAL = tuple(scan(Source(lexicon.USUAL_MACROS, is_latex=True)))


def lexemes_of(text: str, macros: str | None) -> list[Lexeme]:
    """The lexemes of a statement or premise. Their source says whether it is LaTeX."""
    source = Source(text, is_latex=source_of(text).is_latex)
    lexemes = list(_scanned(source))
    if source.is_latex:
        lexemes = expand(lexemes, macros)
        lexemes = expand([*_USUAL, *lexemes], None)
    lexemes = without_layout(list(_prepared(Cursor(lexemes), source)))
    lexemes = _with_angles(list(_with_words(Cursor(_with_intervals(lexemes)))))
    try:
        lexemes = nested(lexemes)
    except FormulaError as first:
        try:  # ||x| - |y|| starts with two bars, and not with a norm
            lexemes = nested([replace(x, gap=Gap.TYPED) if x.text == "|" else x for x in lexemes])
        except FormulaError:
            raise first from None
    lexemes = list(_with_phrases_split(without_fonts(lexemes)))
    while len(lexemes) == 1 and lexemes[0].text == "{":
        lexemes = list(lexemes[0].items)
    if not lexemes:
        raise Place(source, 0).error("there is nothing to read.")
    return lexemes


def is_prose(lexeme: Lexeme | None) -> bool:
    return lexeme is not None and lexeme.text.lower() in lexicon.PROSE


def _scanned(source: Source) -> Iterator[Lexeme]:
    """Letter by letter in either dialect, as only the vocabulary tells a word from a product."""
    for lexeme in scan(Source(source.text, is_latex=True)):
        place = Place(source, lexeme.place.offset)
        character = source.text[place.offset]
        if character in lexicon.UNICODE_BLACKBOARD and lexeme.text not in ("{", "}"):
            if not lexeme.is_command:
                yield Lexeme(r"\mathbb", place, lexeme.gap)
                yield Lexeme(lexicon.UNICODE_BLACKBOARD[character], place)
        elif character not in lexicon.UNICODE_BLACKBOARD:
            yield Lexeme(lexicon.UNICODE.get(character, lexeme.text), place, lexeme.gap)
    if not source.is_latex and "%" in source.text:
        raise Place(source, source.text.index("%")).error("'%' has no meaning in a formula.")


def _prepared(cursor: Cursor, source: Source) -> Iterator[Lexeme]:
    """Rewrite what the steps shared with rates would drop or refuse."""
    previous, tables = "", 0
    while cursor:
        if cursor.text() in _JOINED_STARTS:
            _join(cursor)
        lexeme = cursor.popleft()
        text = lexeme.text
        if text in ("$", r"\(", r"\)", r"\[", r"\]"):
            if cursor and cursor.text() != "-":
                cursor[0] = replace(cursor[0], gap=max(cursor[0].gap, Gap.TYPED))
        elif text == "~" and _means_distributed(source, cursor):
            yield replace(lexeme, text=r"\sim")
        elif text in (r"\begin", r"\end") and _take_table_name(cursor):
            is_start = text == r"\begin"
            tables += 1 if is_start else -1
            parts = (lexicon.TABLE, "{", "{") if is_start else ("}", "}")
            yield from (replace(lexeme, text=part) for part in parts)
        elif tables > 0 and text in ("&", "\\\\"):
            parts = (",",) if text == "&" else () if cursor.text() == r"\end" else ("}", "{")
            yield from (replace(lexeme, text=part) for part in parts)
        elif text in (r"\underset", r"\overset", r"\stackrel"):
            yield from _unstacked(lexeme, cursor)
        elif text in ("<", ">") and re.fullmatch(r"\\(left|right|[bB]igg?[lr]?)", previous):
            yield replace(lexeme, text=r"\langle" if text == "<" else r"\rangle")
        elif text == r"\cdot" and _is_placeholder(previous, cursor):
            yield replace(lexeme, text="placeholder", font=r"\mathrm")
        elif text in ("+", "-") and previous in ("^", "_") and cursor.text() in _BARS:
            yield from (replace(lexeme, text=part) for part in ("{", text, "}"))
        else:
            yield lexeme
        previous = text


def _take_table_name(cursor: Cursor) -> bool:
    """Whether the name of a matrix environment came next."""
    ahead = "".join(cursor.text(at) for at in range(14))
    name = re.match(r"\{[pb]?(small)?matrix\}", ahead)
    for _ in name[0] if name else ():
        cursor.popleft()
    return bool(name)


def _join(cursor: Cursor) -> None:
    for parts, text in _JOINED.items():
        if all(
            cursor.text(i) == part and (not i or not cursor[i].gap) for i, part in enumerate(parts)
        ):
            first = cursor[0]
            for _ in parts:
                cursor.popleft()
            cursor.appendleft(replace(first, text=text, gap=first.gap))
            return


def _is_placeholder(previous: str, cursor: Cursor) -> bool:
    r"""Whether a dot is that of `\|\cdot\| is ...` or `\Phi(\cdot)`, and not a product's."""
    if previous in ("(", ",", r"\langle"):
        return cursor.text() in (")", ",", r"\rangle")
    after = cursor[0].place.source.text[cursor[0].place.offset :] if cursor else ""
    return previous in _BARS and bool(_AFTER_A_PLACEHOLDER.match(after))


def _means_distributed(source: Source, cursor: Cursor) -> bool:
    """In LaTeX a tilde is a space, unless the name of a distribution follows."""
    rest = source.text[cursor[0].place.offset :] if cursor else ""
    return not source.is_latex or bool(re.match(r"(\\math\w+\{?)?(N\}?\(|Bin|Ber|Unif|Poi)", rest))


def _unstacked(command: Lexeme, cursor: Cursor) -> Iterator[Lexeme]:
    r"""`\underset{i}{\max}` is `\max_{i}`. Over a sign, only "iid" and "def" mean something."""
    note, main = cursor.balanced(command), cursor.balanced(command)
    letters = "".join(part.text for part in note if part.text.isalpha())
    if len(main) == 1 and main[0].text == r"\sim" and letters.lower() in ("iid", "ind"):
        yield from (main[0], replace(command, text="iid"))
    elif len(main) == 1 and main[0].text in (*lexicon.SIGNS, r"\sim"):
        yield replace(main[0], text=":=") if letters == "def" else main[0]
    else:
        mark = "_" if command.text == r"\underset" else "^"
        opening, closing = (
            [replace(command, text=x) for x in texts] for texts in (mark + "{", "}")
        )
        cursor.push([*main, *opening, *note, *closing], command.gap)


def _with_intervals(lexemes: list[Lexeme]) -> list[Lexeme]:
    """Make the brackets of (0, 1] match. The font of the opening one keeps both as written."""
    lexemes, opened = list(lexemes), []
    for position, lexeme in enumerate(lexemes):
        if lexeme.text in ("(", "["):
            opened.append([position, 0])
        elif lexeme.text == "," and opened:
            opened[-1][1] += 1
        elif lexeme.text in (")", "]") and opened:
            start, commas = opened.pop()
            pair = lexemes[start].text + lexeme.text
            if commas == 1 and pair in ("(]", "[)"):
                lexemes[start] = replace(lexemes[start], text="(", font=pair)
                lexemes[position] = replace(lexeme, text=")")
    return lexemes


def _with_angles(lexemes: list[Lexeme]) -> list[Lexeme]:
    """In <x, y> the signs are brackets: a comma, and nothing else that compares, lies between."""
    for start, lexeme in enumerate(lexemes):
        if lexeme.text != "<" or (start and lexemes[start - 1].text in ("{", "_")):
            continue
        rest = (i for i in range(start + 1, len(lexemes)) if lexemes[i].text in lexicon.SIGNS)
        end = next(rest, start)
        if lexemes[end].text != ">" or all(x.text != "," for x in lexemes[start:end]):
            continue
        before = lexemes[start - 1].text if start else ","
        after = lexemes[end + 1].text if end + 1 < len(lexemes) else ","
        if before in {*_BEFORE_AN_OPERAND, "*"} or after in {*_OPERATORS - {"-"}, *",)|"}:
            lexemes[start] = replace(lexeme, text=r"\langle")
            lexemes[end] = replace(lexemes[end], text=r"\rangle")
    return lexemes


def _with_words(cursor: Cursor) -> Iterator[Lexeme]:
    previous = ""
    while cursor:
        run = [cursor.popleft()]
        is_script = previous in ("^", "_") and run[0].place.source.is_latex
        while _is_letter(run[0]) and cursor and _is_letter(cursor[0]) and not cursor[0].gap:
            if is_script and not re.match(
                r"max|min", cursor[0].place.source.text[run[0].place.offset :]
            ):
                break
            run.append(cursor.popleft())
        if run[0].text == "-" and not run[0].gap and _starts_prose(cursor):
            cursor[0] = replace(cursor[0], gap=Gap.TYPED)  # the hyphen of L-smooth
        else:
            yield from _as_words(run, previous, cursor)
            is_label = previous in ("^", "_") or (
                run[0].text in "*+" and not run[0].gap and cursor.text() == "i"
            )
            previous = "label" if is_label and run[-1].text in "*+-" else run[-1].text


def _is_letter(lexeme: Lexeme) -> bool:
    return len(lexeme.text) == 1 and lexeme.text.isalpha()


def _starts_prose(cursor: Cursor) -> bool:
    place = cursor[0].place if cursor else None
    word = place and re.match(r"(?:\\text\w*\{)?([A-Za-z]{3,})", place.source.text[place.offset :])
    return bool(word) and word[1].lower() in lexicon.PROSE


def _as_words(run: list[Lexeme], previous: str, cursor: Cursor) -> list[Lexeme]:
    text, first = "".join(lexeme.text for lexeme in run), run[0]
    if len(run) == 1:
        return run
    if text.lower() in lexicon.SHORT_PROSE:
        stands_alone = previous not in _OPERATORS and cursor.text() not in {*_OPERATORS - {"-"}, ""}
        is_word = stands_alone and (first.gap or not previous) and text[1].islower()
        if is_word or (text in ("PD", "pd") and previous not in _OPERATORS and not cursor):
            return [replace(first, text=text.lower())]
        return run
    if text in lexicon.SPELT_OUT or text.lower() in lexicon.PROSE:
        if (
            text in ("log", "expm")
            and cursor.text() == "1"
            and (text == "expm" or cursor.text(1) == "p")
        ):
            text += "".join(cursor.popleft().text for _ in range(1 + (text == "log")))
        return [replace(first, text=text)]
    if text in SHORT_WORDS and not first.place.source.is_latex:
        return [replace(first, text=text)]
    if inside := _FUNCTION_INSIDE.fullmatch(text):
        start, end = inside.span(2)
        return [*run[:start], replace(run[start], text=inside[2]), *run[end:]]
    return [replace(first, text=text)] if _is_like_a_word(text, cursor.text()) else run


def _is_like_a_word(text: str, following: str) -> bool:
    """abcd and xyz are products; convexx and foo( are words, though unknown ones."""
    is_long = len(text) > 3 or (len(text) == 3 and following == "(" and len(set(text)) < 3)
    is_sorted = list(text) == sorted(set(text)) and len(text) < 5
    return is_long and text[1:].islower() and bool(re.search("[aeiou]", text)) and not is_sorted


def _with_phrases_split(lexemes: list[Lexeme]) -> Iterator[Lexeme]:
    r"""Rates make one name of `\text{positive definite}`; here its words count."""
    for lexeme in lexemes:
        pieces = lexeme.text.split("_")
        if lexeme.inside is not None:
            yield replace(lexeme, inside=tuple(_with_phrases_split(list(lexeme.inside))))
        elif lexeme.font in WORD_FONTS and any(x.lower() in lexicon.PROSE for x in pieces):
            gap = max(lexeme.gap, Gap.TYPED)
            yield from (replace(lexeme, text=piece, gap=gap) for piece in pieces if piece)
        else:
            yield lexeme
