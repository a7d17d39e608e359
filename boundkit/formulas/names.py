"""How symbols are named, and how a name is set in LaTeX."""

import re

from .functions import FUNCTIONS

GREEK = frozenset(
    re.findall(
        r"\w+",
        """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau
        upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega""",
    )
)
LETTERS = GREEK | {"ell", "hbar", "aleph", "varpi"}
VARIANTS = {f"var{letter}": letter for letter in GREEK - {"pi"}}
ACCENTS = ("hat", "bar", "tilde", "check", "dot", "ddot", "breve", "underline")
MARKS = {"star": "*", "prime": r"\prime", "dagger": r"\dagger"}
SIGNS = {"plus": "+", "minus": "-", "over": "/"}
SUBSCRIPT_COMMANDS = frozenset({"min", "max", "inf", "sup", "infty", "perp"})
# Applied to a matrix or a set, these make one symbol: tr(Sigma) is tr_Sigma.
OPERATORS = frozenset({"tr", "det", "rank", "dim", "diam", "vol", "Var"})
# Letters that name a function about as often as a factor.
FUNCTION_LETTERS = frozenset(
    {"f", "g", "h", "F", "Gamma", "Phi", "phi", "Psi", "psi", "zeta", "omega", "ell"}
)
_SPECTRAL = re.compile(r"((?:lambda|sigma)_(?:min|max))_([A-Z].*)")


def identifier_name(identifier: str) -> str:
    """The name of a symbol that is written as a Python name: `varepsilon_0` is `epsilon_0`."""
    return "_".join(VARIANTS.get(part, part) for part in identifier.split("_"))


def short_name(name: str) -> str:
    """A name without its matrix or star: `lambda_min` for λ_min(Σ), and `w_norm` for ‖w*‖."""
    if spectral := _SPECTRAL.fullmatch(name):
        return spectral[1]
    return name.replace("_star_norm", "_norm")


def symbol_latex(name: str) -> str:
    r"""A name as a paper sets it: `tr_Sigma` is `\operatorname{tr}\Sigma`. Any text is safe."""
    parts = name.split("_")
    is_regular = all(re.fullmatch(r"[A-Za-z][A-Za-z0-9]*|[0-9]+", part) for part in parts)
    if len(parts) > 20 or not is_regular or parts[0].lower() in FUNCTIONS:
        return _upright(name)
    if "norm" in parts[1:]:
        end = len(parts) - 1 - parts[::-1].index("norm")
        if parts[end + 1 :] != ["2"]:  # which would read back as the plain norm
            return rf"\|{_compound(parts[:end])}\|{_subscript(parts[end + 1 :])}"
    if parts[0] in OPERATORS and len(parts) > 1 and _is_letter(parts[1]):
        argument = _compound(parts[1:])
        bare = parts[0] == "tr" and len(parts) == 2
        return rf"\operatorname{{{parts[0]}}}" + (argument if bare else f"({argument})")
    if (spectral := _SPECTRAL.fullmatch(name)) and _is_letter(parts[2]):
        return f"{symbol_latex(spectral[1])}({_compound(parts[2:])})"
    return _decorated(parts)


def could_be_function(name: str) -> bool:
    """Whether a bracket directly after the name would be taken for its argument."""
    letter, *rest = name.split("_")
    if "norm" in rest or (letter in OPERATORS and rest):
        return False
    is_order = letter in ("O", "o", "Omega", "Theta")
    is_extreme = rest in (["min"], ["max"])
    return is_order or is_extreme or letter in FUNCTION_LETTERS or not _is_letter(letter)


def script(mark: str, latex: str) -> str:
    return mark + (latex if len(latex) == 1 and latex not in "+-/" else f"{{{latex}}}")


def _is_letter(word: str) -> bool:
    return word in LETTERS or (len(word) == 1 and word.isalpha())


def _compound(parts: list[str]) -> str:
    """The inside of a norm or a trace, which may be a sum, a difference or a power."""
    for index, part in enumerate(parts[1:-1], start=1):
        if part in SIGNS:
            return f"{_compound(parts[:index])} {SIGNS[part]} {_compound(parts[index + 1 :])}"
    if len(parts) == 3 and parts[1] == "pow":
        return _word(parts[0]) + script("^", _word(parts[2]))
    return _decorated(parts)


def _decorated(parts: list[str]) -> str:
    base, rest = _word(parts[0]), parts[1:]
    while rest and rest[0] in ACCENTS:
        base = rf"\{rest.pop(0)}{{{base}}}"
    above = ""
    while rest and rest[0] in MARKS:
        above += MARKS[rest.pop(0)]
    if not above and len(rest) == 1 and re.fullmatch(r"[A-Z]\d", rest[0]):
        rest, above = [rest[0][0]], f"({rest[0][1]})"
    return base + _subscript(rest) + (script("^", above) if above else "")


def _subscript(parts: list[str]) -> str:
    latex = ""
    for previous, part in zip(["plus", *parts], parts, strict=False):
        if part in SIGNS:
            latex += SIGNS[part]
        else:
            comma = "" if previous in SIGNS else ","
            latex += comma + (rf"\{part}" if part in SUBSCRIPT_COMMANDS else _word(part))
    return script("_", latex) if latex else ""


def _word(word: str) -> str:
    if word in LETTERS:
        return rf"\{word}"
    return word if len(word) == 1 or word.isdigit() else _upright(word)


def _upright(text: str) -> str:
    escaped = "".join(map(_escaped, text))
    return rf"\mathrm{{{escaped}}}" if escaped.isascii() else rf"\text{{{escaped}}}"


def _escaped(character: str) -> str:
    if character in "_ #$%&{}":
        return "\\" + character
    has_glyph = re.fullmatch(r"[-A-Za-z0-9()\[\].,:;/+*=À-ÏÑ-ÖØ-Ýß-ïñ-öø-ý]", character)
    return character if has_glyph else f"U{ord(character):04X}"
