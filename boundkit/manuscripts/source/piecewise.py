"""Write a `cases` environment with indicators, which a lemma can hold."""

import re

_CASES = re.compile(r"\\begin ?\{d?cases\*?\}((?:(?!\\begin).)*?)\\end ?\{d?cases\*?\}")
_WORDS = re.compile(r"\\(?:text[a-z]*|mbox|mathrm) ?\{([^{}]*)\}|\\quad")
_INTERVAL = re.compile(r"(.+?)\\in ?([\[(])([^,]*),([^,]*)([])])")


def with_indicators(term: str) -> str:
    return _CASES.sub(lambda cases: _as_sum(cases[1]) or cases[0], term)


def _as_sum(body: str) -> str | None:
    """Where conditions overlap, the first one counts."""
    terms, unmet = [], ""
    rows = [row.partition("&") for row in body.split(r"\\") if row.strip()]
    for position, (value, _, written) in enumerate(rows, start=1):
        condition = _WORDS.sub(lambda words: f" {words[1] or ''} ", written).replace("$", "")
        condition = re.sub(r"^\W*?(if|for|when)\b", "", condition).strip(" ,.;")
        value = rf"\left({value.strip(' ,;')}\right)"
        if position == len(rows) and condition in ("otherwise", "else"):
            return rf"\left({' + '.join([*terms, value + unmet])}\right)"
        if interval := _INTERVAL.fullmatch(condition):
            name, opening, low, high, closing = interval.groups()
            signs = [r"\le" if bracket in "[]" else "<" for bracket in (opening, closing)]
            condition = f"{low} {signs[0]} {name} {signs[1]} {high}"
        if not re.search(r"[<>=]|\\[lg]e\b", condition) or re.search(r" [a-z]{2,} ", condition):
            return None
        met = rf"\mathbb{{1}}\{{{condition}\}}"
        terms.append(rf"{value}{unmet} \cdot {met}")
        unmet += rf" \cdot \left(1 - {met}\right)"
    # A point that meets no condition has no value: there the denominator is zero.
    return rf"\frac{{{' + '.join(terms)}}}{{1 - 1{unmet}}}" if terms else None
