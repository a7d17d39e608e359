"""Print a formula as a paper would set it, with amsmath and amssymb alone."""

import re

from .names import OPERATORS, could_be_function, script, symbol_latex
from .tree import Apply, Constant, Node, Number, Symbol, is_a, operands, walk
from .written import WrittenSymbol

_LOGARITHMS = ("log", "ln")
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor ", r"\rfloor"), "ceil": (r"\lceil ", r"\rceil")}


def latex(node: Node, *, followed: bool = False) -> str:
    """`followed` says that a factor comes next, which a bare logarithm would swallow."""
    match node:
        case Number(text):
            return _number(text)
        case WrittenSymbol(latex=written) if written:
            return written
        case Constant(name) | Symbol(name):
            return symbol_latex(name)
        case Apply("add", (first, *others)):
            return "".join([_bracketed(first, "add"), *map(_signed, others)])
        case Apply("neg", (operand,)):
            return "-" + _bracketed(operand, "add", "neg")
        case Apply("mul", factors):
            return _product(factors, followed)
        case Apply("div", (top, bottom)):
            return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}"
        case Apply("pow", (base, exponent)):
            return _power(base, exponent, followed)
        case Apply("log" | "ln"):
            return _logarithm(node, "", followed)
        case Apply(name, arguments):
            return _function(name, arguments)


def fenced(body: str, opening: str = "(", closing: str = ")") -> str:
    """Brackets grow only round a tall formula."""
    if r"\frac" in body or r"\binom" in body or (opening == "|" and "|" in body):
        return rf"\left{opening}{body}\right{closing}"
    return opening + body + (" " if closing[-1].isalpha() else "") + closing


def _number(text: str) -> str:
    mantissa, _, exponent = text.lower().partition("e")
    if not exponent:
        return text
    power = "10" + script("^", str(int(exponent)))
    return power if mantissa == "1" else rf"{mantissa} \cdot {power}"


def _bracketed(node: Node, *looser: str, followed: bool = False) -> str:
    return fenced(latex(node)) if is_a(node, *looser) else latex(node, followed=followed)


def _signed(term: Node) -> str:
    text = _bracketed(term, "add")
    return f" - {text[1:]}" if is_a(term, "neg") else f" + {text}"


def _product(factors: tuple[Node, ...], followed: bool) -> str:
    swallowed = [not _is_logarithm(factor) for factor in factors[1:]] + [followed]
    pieces = [
        _bracketed(factor, "add", "neg", followed=flag)
        for factor, flag in zip(factors, swallowed, strict=True)
    ]
    joints = map(_joint, factors, factors[1:], pieces, pieces[1:])
    return pieces[0] + "".join(map(str.__add__, joints, pieces[1:]))


def _joint(left: Node, right: Node, before: str, after: str) -> str:
    """A dot only where a space would mislead, and a thin space beside a word."""
    head, base = operands(left, "pow")[0], operands(right, "pow")[0]
    is_applied = after.startswith(("(", r"\left(")) and (
        (isinstance(head, Symbol) and could_be_function(head.name))
        or (isinstance(head, WrittenSymbol) and bool(head.look))
        or (isinstance(base, Symbol) and "^" not in latex(base))
    )
    is_mixed_number = isinstance(left, Number) and re.match(r"\\frac\{\d", after)
    is_word = re.fullmatch(r"\\mathrm\{[^{}]*\}", before)
    if is_applied or is_mixed_number or is_word or after[0] in "0123456789.":
        return r" \cdot "
    is_upright = _is_operator(left) or any(
        text.startswith((r"\mathrm", r"\operatorname")) for text in (before, after)
    )
    return r" \, " if is_upright else " "


def _is_operator(node: Node) -> bool:
    """Whether the symbol is such as tr Σ, whose argument would take a power or a factor in."""
    operator, _, argument = node.name.partition("_") if isinstance(node, Symbol) else ("", "", "")
    return operator in OPERATORS and bool(argument) and not latex(node).startswith(r"\|")


def _is_logarithm(node: Node) -> bool:
    match node:
        case Apply("pow", (base, exponent)):
            return is_a(base, *_LOGARITHMS) and _fits_on_logarithm(exponent)
    return is_a(node, *_LOGARITHMS)


def _fits_on_logarithm(exponent: Node) -> bool:
    return all(isinstance(part, Number) for part in operands(exponent, "div"))


def _power(base: Node, exponent: Node, followed: bool) -> str:
    above = script("^", _inline(exponent))
    if isinstance(base, Apply) and is_a(base, *_LOGARITHMS) and _fits_on_logarithm(exponent):
        return _logarithm(base, above, followed)
    text = latex(base)
    if isinstance(base, Apply):
        closed = is_a(base, *_FENCES, "binomial")
    else:
        is_crowded = "^" in text.rpartition(r"\|")[2] or _is_operator(base)
        # On a letter, these would look like a label: the first iterate, the optimal value.
        is_label = isinstance(base, Symbol) and (above == "^0" or above.startswith(r"^{\mathrm"))
        closed = not (is_crowded or is_label)
    return (text if closed else fenced(text)) + above


def _logarithm(node: Apply, above: str, followed: bool) -> str:
    argument, *base = node.arguments
    head = rf"\{node.operation}" + (script("_", _inline(base[0])) if base else "") + above
    if not followed and _is_bare(argument):
        return f"{head} {latex(argument)}"
    return head + fenced(_inline(argument))


def _is_bare(argument: Node) -> bool:
    match argument:
        case Apply("log" | "ln" | "abs", (inner,)):
            return _is_bare(inner)
        case Symbol():
            return not _is_operator(argument)
        case Number(text):
            return text.isdigit()
    return False


def _inline(node: Node) -> str:
    """In an exponent or a logarithm a simple fraction takes a slash, as in log(1/δ)."""
    match node:
        case Apply("neg", (operand,)) if is_a(operand, "div"):
            return "-" + _inline(operand)
        case Apply("div", (top, bottom)) if _is_flat(top) and _is_flat(bottom):
            below = latex(bottom)
            several = is_a(bottom, "mul") or r"\cdot" in below
            return f"{latex(top, followed=True)}/{fenced(below) if several else below}"
    return latex(node)


def _is_flat(node: Node) -> bool:
    return not any(is_a(part, "add", "neg", "div") for part in walk(node))


def _function(name: str, arguments: tuple[Node, ...]) -> str:
    first = arguments[0]
    if name in _FENCES:
        return fenced(latex(first), *_FENCES[name])
    match name:
        case "sqrt":
            return rf"\sqrt{{{latex(first)}}}"
        case "root":
            index = _inline(arguments[1])
            return rf"\sqrt[{f'{{{index}}}' if ']' in index else index}]{{{latex(first)}}}"
        case "binomial":
            return rf"\binom{{{latex(first)}}}{{{latex(arguments[1])}}}"
        case "factorial":
            text = latex(first)
            return (text if re.fullmatch(r"\\?\w+", text) else fenced(text)) + "!"
        case "min" | "max":
            return rf"\{name}" + fenced(", ".join(map(latex, arguments)), r"\{", r"\}")
    head = {"erf": r"\operatorname{erf}", "gamma": r"\Gamma"}.get(name, rf"\{name}")
    return head + fenced(_inline(first))
