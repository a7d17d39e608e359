r"""Drop font commands. Upright letters become one word: `\mathrm{err}` is `err`."""

from collections.abc import Iterable
from dataclasses import replace

from .lexemes import Cursor, Gap, Lexeme, with_gap
from .vocabulary import FONT_SWITCHES, FUNCTION_NAMES, LETTER_FONTS, PROSE, WORD_FONTS


def without_fonts(lexemes: Iterable[Lexeme]) -> list[Lexeme]:
    cursor, bare = Cursor(lexemes), []
    while cursor:
        lexeme = cursor.popleft()
        if lexeme.text in FONT_SWITCHES:
            bare += _in_font(lexeme, cursor)
            break
        if lexeme.text in WORD_FONTS or lexeme.text in LETTER_FONTS:
            cursor.skip("*")
            argument = cursor.argument(lexeme)
            styled = _in_font(lexeme, argument.items if argument.text == "{" else [argument])
            # In x_\mathbf{ab} the font's braces are also those of the subscript.
            is_script = bare and bare[-1].text in ("^", "_") and len(styled) > 1
            bare += [replace(lexeme, text="{", inside=tuple(styled))] if is_script else styled
        elif lexeme.inside is not None:
            bare.append(replace(lexeme, inside=tuple(without_fonts(lexeme.inside))))
        else:
            bare.append(lexeme)
    return bare


def _in_font(font: Lexeme, content: Iterable[Lexeme]) -> list[Lexeme]:
    styled = [replace(part, font=part.font or font.text) for part in without_fonts(content)]
    return with_gap(_as_phrase(_as_words(styled)) if font.text in WORD_FONTS else styled, font.gap)


def _as_words(lexemes: list[Lexeme]) -> list[Lexeme]:
    words: list[Lexeme] = []
    for lexeme in lexemes:
        is_open = words and (words[-1].is_word or words[-1].text == r"\_")
        continues = lexeme.is_word or lexeme.text.isdigit() or lexeme.text == r"\_"
        if is_open and continues and lexeme.gap == Gap.NONE:
            text = (words[-1].text + lexeme.text).replace(r"\_", "_")
            words[-1] = replace(words[-1], text=text)
        else:
            words.append(lexeme)
    return words


def _as_phrase(lexemes: list[Lexeme]) -> list[Lexeme]:
    r"""`\text{sample size}` and `\text{VC-dim}` each name one thing."""
    words = [lexeme.text for lexeme in lexemes if lexeme.text != "-"]
    is_name = all(word.isalnum() and word not in {*PROSE, *FUNCTION_NAMES} for word in words)
    if is_name and len(words) > 1 and lexemes[0].is_word and max(map(len, words)) > 1:
        return [replace(lexemes[0], text="_".join(words))]
    return lexemes
