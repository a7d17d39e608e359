"""Which symbols a formula mentions. This works on formulas that cannot be read in full, too.

A symbol is known by its letter, font and accent, whatever its subscript, so that what is said of
x_t is taken to bear on x_{t+1}.
"""

import re
from functools import lru_cache

_GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    "|upsilon|phi|chi|psi|omega|ell"
)
_LETTER = rf"\\(?:var)?(?i:{_GREEK})(?![A-Za-z])|(?<!\\)[^\W\d_]"
_DRESS = (
    r"\\(?:math(?:bf|cal|scr|frak|sf|it)|bm|boldsymbol|pmb|bf|cal|vec|(?:wide)?(?:hat|tilde|bar)"
    r"|overline|underline|check)(?![A-Za-z])"
)
_NAME = r"\\(?:operatorname\*?|mathrm|mathsf|mathit|text(?:rm|sc|up|sf)?) ?\{ ?([A-Za-z]{2,}) ?\}"
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_HEAD = rf"(?:{_NAME}|(?:\{{ ?)?(?:{_DRESS}[ {{]*)*(?:{_LETTER})(?: ?\}})*)"
_MARK = r"(?:[*+'-]|\\(?:star|ast|prime)|\([^()]*\))"
_SYMBOL = rf"{_HEAD}(?: ?(?:_ ?(?:{_GROUP}|\\[A-Za-z]+|\w)|\^ ?(?:{_MARK}|\{{{_MARK}\}})|'))*"
_ITEM = rf"(?:{_SYMBOL}|\\[lc]?dots|\.\.\.)"
_LIST = re.compile(rf"{_SYMBOL}(?: ?, ?{_ITEM}| ?\\dots ?,? ?{_SYMBOL})*")
_CALL = re.compile(rf"({_SYMBOL}) ?(?:\\left)?\(.*\)")
_SCANNED = re.compile(
    rf"\\mathbb ?(?:\{{\w\}}|\w)|\^ ?\{{?(?:\\math(?:rm|sf) ?\{{?)?T\b(?!\}}? ?[a-z]_)|{_NAME}"
    rf"|((?:{_DRESS}[ {{]*)*)({_LETTER})|\\[A-Za-z]+"
)
_OPERATORS = {"tr", "Tr", "trace", "rank", "diag", "op", "sign", "sgn", "Var", "max", "min", "det"}
_WORD = re.compile(
    r"(?<![\\A-Za-z{])((is|be) an?|is|are|of|in|for|all|and|the|log|exp|i\.i\.d"
    r"|[A-Za-z][a-z]{3,})\b"
)
_COMMAND = r"(?!{}(?![A-Za-z]))\\[A-Za-z]+"  # any but this one
LONGEST_LIST = 300  # characters


@lru_cache(maxsize=4096)
def symbols_of(latex: str) -> tuple[str, ...]:
    found = []
    for match in _SCANNED.finditer(latex):
        name, dress, letter = match.groups()
        if name and name not in _OPERATORS:
            found.append(rf"\operatorname{{{name}}}")
        elif letter and not (letter == "e" and not dress):
            for command in reversed(re.findall(r"\\[A-Za-z]+", dress)):
                letter = f"{command}{{{letter}}}"
            found.append(letter)
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=4096)
def symbols_of_premise(text: str) -> tuple[str, ...]:
    """A premise may hold words, and may be plain text."""
    latex = re.sub(rf"(?<![\\A-Za-z])(?=(?i:{_GREEK})(?![A-Za-z]))", r"\\", text)
    return symbols_of(_WORD.sub(" ", latex))


def indices_of(latex: str) -> set[str]:
    """The symbols that a sum, a product or an extreme runs over."""
    limits = re.findall(rf"\\(?:sum|prod|max|min|sup|inf) ?_ ?({_GROUP}|\\?\w+)", latex)
    return {symbol for limit in limits for symbol in symbols_of(limit)[:1]}


def subscripted(symbol: str, latex: str) -> tuple[bool, bool]:
    """Whether it ever has a subscript or a star there, and whether it never lacks one."""
    latex = re.sub(r"\^ ?\{? ?(\*|\\star|\\ast)", "_", latex)
    letter = re.escape(re.findall(r"\\?[^\W_]+", symbol)[-1])
    found = re.findall(rf"(?<!\\){letter}[ }}]*(_?)", re.sub(_COMMAND.format(letter), " ", latex))
    return any(found), all(found)


def is_symbol_list(latex: str) -> bool:
    r"""True of "x", "x^*, y_t" and "a_1, \dots, a_n"."""
    return len(latex) < LONGEST_LIST and bool(_LIST.fullmatch(latex.strip()))


def is_call(latex: str) -> bool:
    """True of "g(x, y)", as the left side of a definition has it."""
    call = _CALL.fullmatch(latex.strip()) if len(latex) < LONGEST_LIST else None
    inside = re.sub(r"^[^(]*\(|(\\right)?\)$", "", latex.strip())
    return bool(call) and is_symbol_list(re.sub(r";|\\\||\\mid|\\Vert", ",", inside))


def listed(latex: str) -> list[str]:
    r"""The members of a list of symbols. A run such as "a_1, \dots, a_n" is one member."""
    members: list[str] = []
    for item in re.findall(rf"(?:{_GROUP}|\([^()]*\)|[^,])+", latex):
        item = item.strip()
        is_dots = bool(re.match(r"\\[lc]?dots|\.\.\.", item))
        follows = bool(members) and bool(re.search(r"(dots|\.\.\.)$", members[-1]))
        while is_dots and len(members) > 1 and _head(members[-2]) == _head(members[-1]):
            members[-2:] = [", ".join(members[-2:])]
        if members and (is_dots or follows):
            members[-1] += f", {item}"
        else:
            members.append(item)
    return members


def heads_of(latex: str) -> tuple[str, ...]:
    """What a term is about, if it is a list of symbols, a call, or the size of a symbol."""
    size = r"\\left|\\right|\\[lr]?[vV]ert|\\?\|(?: ?_ ?(?:\{[^{}]*\}|\\?\w+))?(?: ?\^ ?\{?2\}?)?"
    bare = re.sub(size, "", re.sub(r"\\[lr]?Vert", "|", latex)).strip()
    if is_symbol_list(bare):
        return tuple(dict.fromkeys(head for item in listed(bare) if (head := _head(item))))
    return symbols_of(latex)[:1] if is_call(bare) else ()


def _head(item: str) -> str:
    return next(iter(symbols_of(item)), "")
