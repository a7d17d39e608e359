"""Cut the tokens of a formula or a display into chains, and the words between them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ..symbols import is_symbol_list
from .pieces import Maths, Piece, Sign, Word
from .piecewise import with_indicators
from .tidying import GAP, ROW, SIGNS, TEXTS, tidied
from .tokens import SPACE, Stream, Token, spelled

_OPENING = {"(", "[", "{", *[r"\{", r"\langle", r"\lbrace", r"\lceil", r"\lfloor", r"\begin"]}
_CLOSING = {")", "]", "}", *[r"\}", r"\rangle", r"\rbrace", r"\rceil", r"\rfloor", r"\end"]}
_OPERATORS = {"+", "-", "/", r"\times", r"\cdot", r"\pm"}
_CONNECTIVES = {
    **dict.fromkeys([r"\implies", r"\Rightarrow", r"\Longrightarrow"], "implies"),
    **dict.fromkeys([r"\iff", r"\Leftrightarrow", r"\Longleftrightarrow"], "iff"),
    r"\forall": "for all",
    r"\exists": "there exists",
    r"\Longleftarrow": "if",
    r"\because": "because",
    r"\triangleright": "by",
    r"\therefore": "therefore",
}
# In \text{...}, these are words of a sentence and not the name of a quantity.
_PROSE = re.compile(
    r"(?i)\S\s+\S|[$()]|\\|^\W*(for|if|and|or|where|when|whenever|with|then|so|by|since|as|provided"
    r"|otherwise|hence|thus|implies|iff|satisfies|whereas|while|unless|s\.t|i\.e|a\.s|w\.p)?\W*$"
)
# Set apart at the end of a row, even one word is a remark, as "[Jensen]" is.
_BEFORE_A_REMARK = (("", ""), ("(", "("), ("[", "["))
_FONTS_OF_A_REMARK = (r"\textsf", r"\textsc", r"\textbf", r"\emph")
# In a formula these are products: "mu" is m times u.
_SPELLS_A_WORD = re.compile(
    r"(?<![\\A-Za-z])(?<!rm\{)(?<!text\{)(mu|nu|xi|pi|eta|tau|i[fns]|a[nst]|be|or)(?![A-Za-z])"
)
# Empty scripts and groups, and a closing mark of punctuation.
_IDLE = re.compile(r"(?:[_^] ?)?(?<!\\)\{ ?\}|(?<!\\right)(?<!\.)[,.;]$")
ReadProse = Callable[[list[Token]], list[Piece]]


@dataclass
class _Run:
    """Tokens between two gaps, rows or words. `signs` are the positions of its relations."""

    starts_row: bool
    indented: bool = False  # an alignment mark comes before it
    tokens: list[Token] = field(default_factory=list)
    signs: list[int] = field(default_factory=list)
    doubt: str = ""
    beside: bool = False

    def extend(self, other: "_Run") -> None:
        self.signs += [len(self.tokens) + position for position in other.signs]
        self.tokens += other.tokens

    @property
    def ends(self) -> tuple[str, str]:
        texts = [token.text for token in self.tokens if token.text != SPACE]
        while texts[:2] == ["{", "}"]:  # as in "{} + x", for the spacing
            del texts[:2]
        while texts[-2:] == ["{", "}"]:
            del texts[-2:]
        return (texts[0], texts[-1]) if texts else ("", "")


def cut(tokens: list[Token], *, displayed: bool, read_prose: ReadProse) -> list[Piece]:
    pieces: list[Piece] = []
    for item in _joined(_runs(Stream(tidied(tokens)), read_prose)):
        pieces += _formulas(item, displayed) if isinstance(item, _Run) else [item]
    return pieces


def _runs(stream: Stream, read_prose: ReadProse) -> list[_Run | Piece]:
    run, depth = _Run(starts_row=True), 0
    items: list[_Run | Piece] = [run]
    while stream:
        token = stream.pop()
        text, words = token.text, None
        is_aside = not run.starts_row and run.ends in _BEFORE_A_REMARK
        if (text in TEXTS and (depth == 0 or run.ends == ("(", "("))) or (
            is_aside and text in (*TEXTS, *_FONTS_OF_A_REMARK)
        ):
            inside = stream.argument()
            is_prose = text in TEXTS and _PROSE.search("".join(t.text for t in inside).strip())
            if text == r"\intertext" or is_prose or (is_aside and _ends_its_row(stream)):
                words = read_prose(inside)
                if depth:  # a remark in brackets
                    run.tokens.clear()
                    depth = 0
            else:
                stream.push([token._replace(text="{"), *inside, token._replace(text="}")])
        elif text in _CONNECTIVES and (depth == 0 or run.ends == ("(", "(")):
            words = [Word(word, token.place) for word in _CONNECTIVES[text].split()]
            if depth:
                run.tokens.clear()
                depth = 0
        if words is not None or (depth == 0 and text in (ROW, GAP)):
            fresh = run.starts_row and not run.ends[0] and text != ROW
            run = _Run(text == ROW or fresh, indented=fresh and run.indented)
            items += [*(words or ()), run]
        elif text == "&" and depth == 0:
            if stream.take("&") or (run.signs and run.ends[1] not in SIGNS):
                items.append(run := _Run(run.starts_row and not run.ends[0]))
            run.indented |= not run.ends[0]
        elif text in (")", "]") and depth == 0 and len(items) > 1 and not run.starts_row:
            items.append(run := _Run(starts_row=False))
        elif text != GAP:
            if text in SIGNS and depth == 0:
                run.signs.append(len(run.tokens))
            depth = max(depth + (text in _OPENING) - (text in _CLOSING), 0)
            run.tokens.append(token)
    return [item for item in items if not isinstance(item, _Run) or item.ends[0]]


def _ends_its_row(stream: Stream) -> bool:
    ahead: list[Token] = []
    while stream and stream.peek() in (SPACE, ")", "]", ",", "."):
        ahead.append(stream.pop())
    ends = not stream or stream.peek() == ROW
    stream.push(ahead)
    return ends


def _joined(items: list[_Run | Piece]) -> list[_Run | Piece]:
    """A chain goes on across rows, and across the remarks beside them."""
    joined: list[_Run | Piece] = []
    chain: _Run | None = None
    for position, item in enumerate(items):
        if not isinstance(item, _Run):
            joined.append(item)
            continue
        adjacent = position > 0 and isinstance(items[position - 1], _Run)
        latest = joined[-1] if adjacent and not item.starts_row else chain
        if isinstance(latest, _Run) and _continues(latest, item, adjacent):
            latest.extend(item)
            continue
        item.beside = not item.starts_row and chain is not None
        joined.append(item)
        if not item.beside:
            chain = item
    return joined


def _continues(chain: _Run, run: _Run, adjacent: bool) -> bool:
    (first, _), (_, last) = run.ends, chain.ends
    if not (run.starts_row or adjacent):
        return False
    if first in SIGNS or last in SIGNS or last in _OPERATORS:
        return True
    if last in (",", ".", ";") or first in (",", ".", ";"):
        return first in (",", ".", ";") and not run.signs and run.ends[1] == first
    if first == "-" and run.signs and chain.signs:
        if run.indented:
            chain.doubt = "a row that starts with a minus may go on, or start afresh"
        return run.indented
    if first in _OPERATORS:
        return True
    if run.starts_row and (not run.signs or not chain.signs):
        chain.doubt = "a row with no sign at its start may go on, or start afresh"
        return not run.signs
    if not run.signs and chain.signs and not re.match(r"\(|\\(ref|eqref)", spelled(run.tokens)):
        chain.doubt = "a term after a gap may be part of the formula"
    return False


def _formulas(run: _Run, displayed: bool) -> list[Piece]:
    """Marks of punctuation become words. "a < b, c < d" is two formulas, and "a, b < c" is one."""
    is_array = any(token.text == r"\begin" for token in run.tokens)
    tokens = [token for token in run.tokens if is_array or token.text not in ("&", ROW)]
    pieces: list[Piece] = []
    while tokens and tokens[0].text in (SPACE, ",", ".", ";", ":"):
        mark = tokens.pop(0)
        pieces += [Word(mark.text, mark.place)] if mark.text != SPACE else []
    closing: list[Piece] = []
    while tokens and tokens[-1].text in (SPACE, ",", ".", ";", ":"):
        if [token.text for token in tokens[-2:]] in ([r"\right", "."], [".", "."]):
            break
        mark = tokens.pop()
        closing += [Word(mark.text, mark.place)] if mark.text != SPACE else []
    if run.beside and not run.signs and spelled(tokens[:1] + tokens[-1:]) == "()":
        tokens = tokens[1:-1] if _levels(tokens).count(0) == 2 else tokens
    for position, part in enumerate(_listed(tokens)):
        pieces += [Word(",", part[0].place)] if position else []
        beside = run.beside or (displayed and position > 0)
        pieces.append(replace(_chain(part), displayed=displayed, beside=beside, doubt=run.doubt))
    return pieces + closing[:1]


def _levels(tokens: list[Token]) -> list[int]:
    """How many brackets are open around each token."""
    levels, depth = [], 0
    for text, _ in tokens:
        depth = max(depth - (text in _CLOSING), 0)
        levels.append(depth)
        depth += text in _OPENING
    return levels


def _listed(tokens: list[Token]) -> list[list[Token]]:
    levels = _levels(tokens)
    signs = [at for at, token in enumerate(tokens) if token.text in SIGNS and not levels[at]]
    cuts = [-1]
    for before, after in pairwise(signs):
        marks = [at for at in range(before, after) if tokens[at].text in ",;" and not levels[at]]
        between = spelled(tokens[before + 1 : after])
        opens_range = not is_symbol_list(spelled(tokens[cuts[-1] + 1 : before]))
        if marks and not (opens_range and is_symbol_list(between)):
            dots = [at for at in marks if re.search(r"dots|\.\.", spelled(tokens[before:at]))]
            counts = tokens[before].text == "=" and len(dots) > 1
            cuts.append(dots[1] if counts else marks[0])
    ends = [*cuts[1:], len(tokens)]
    parts = (tokens[start + 1 : end] for start, end in zip(cuts, ends, strict=True))
    return [part for part in parts if spelled(part)]


def _chain(tokens: list[Token]) -> Maths:
    terms: list[list[Token]] = [[]]
    signs: list[Sign] = []
    for token, level in zip(tokens, _levels(tokens), strict=True):
        if token.text in SIGNS and level == 0:
            signs.append(Sign(token.text, token.place))
            terms.append([])
        else:
            terms[-1].append(token)
    texts = (with_indicators(_IDLE.sub(" ", spelled(term)).strip()) for term in terms)
    return Maths(
        tuple(_SPELLS_A_WORD.sub(lambda run: " ".join(run[0]), t) for t in texts),
        tuple(signs),
        tokens[0].place,
    )
