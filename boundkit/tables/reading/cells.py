"""What one cell of text means: a number however it is written, a missing value, or a label."""

import math
import re
import unicodedata

MISSING = frozenset(
    {"", "-", "--", "–", "—", ".", "?", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "nil"}
    | {"none", "null", "missing", "#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?"}
    | {"#null!"}
)
_WORDS = {"true": 1.0, "false": 0.0} | {
    sign + word: value
    for sign, value in (("", math.inf), ("+", math.inf), ("-", -math.inf))
    for word in ("inf", "infinity", "∞")
}
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "’": "'"})
# A power of ten needs its caret or a sign: 512x1024 is a shape.
_POWER_OF_TEN = re.compile(r"(?<=[\d.])(?:d| ?[x×*·] ?10(?:\^|(?=[-+])))([-+]?\d+)$")
_PRINTED = re.compile(r"(?:tensor|array|np\.\w+)\(([^,()]+)(?:, \w+=.*)?\)")
_SPELLING = {
    mark: re.compile(
        rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[{group} '_]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:e[-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_WITHOUT_GROUPS = {
    ".": str.maketrans("", "", ", '_"),
    ",": str.maketrans(",", ".", ". '_"),
}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m|[\x00\ufeff\u200b]")
# Where a spreadsheet would see the start of a formula, or our reader the start of a comment.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_RISKY = r"(?='*[\s\"]*[-=+@#%＝＋－＠]|'*//)"
_NEEDS_GUARD = re.compile(_CELL_START + _RISKY)
_GUARD = re.compile(_CELL_START + "'" + _RISKY)


def guarded(text: str) -> str:
    """Text that a spreadsheet shows and never evaluates. `label` undoes it."""
    return _NEEDS_GUARD.sub("'", text)


def label(cell: str) -> str:
    """The cell's text without padding, and with one spelling for each accent."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", cell)).replace("\xa0", " ")
    return (_GUARD.sub("", cell) if "'" in cell else cell).strip()


def number(cell: str, mark: str) -> float | None:
    """The cell's value under this decimal mark: NaN if it is missing, None if it is text."""
    text = label(cell).lower()
    if text in MISSING:
        return math.nan
    if not text.isascii():
        # Superscripts would fold into digits, and 10² would become 102.
        text = re.sub("(?<=10)(?=[⁻⁰¹²³⁴-⁹])", "^", text)
        if re.search("[0-9][⁰¹²³⁴-⁹]", text):
            return None
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    if text in _WORDS:
        return _WORDS[text]
    if _SPELLING[mark].fullmatch(text):
        return float(text.translate(_WITHOUT_GROUPS[mark]))
    return _dressed_number(text, mark)


def _dressed_number(text: str, mark: str) -> float | None:
    """Percentages, 10^3, 2×10^-3, Fortran's 2D-3, and a printed tensor(0.5)."""
    if printed := _PRINTED.fullmatch(text):
        return number(printed[1], ".")
    percent = text.endswith("%")
    text = re.sub(r"^10\^(?=[-+]?\d+$)", "1e", text.removesuffix("%").rstrip())
    text = _POWER_OF_TEN.sub(r"e\1", text)
    if not _SPELLING[mark].fullmatch(text):
        return None
    return float(text.translate(_WITHOUT_GROUPS[mark])) / (100 if percent else 1)


def is_number(cell: str) -> bool:
    """Whether the cell holds a number under either decimal mark."""
    value = number(cell, ".")
    if value is None:
        value = number(cell, ",")
    return value is not None and not math.isnan(value)


def is_missing(cell: str) -> bool:
    return label(cell).lower() in MISSING
