"""Print a formula as plain text that reads back."""

from .tree import Apply, Constant, Node, Number, Symbol, is_a


def plain(node: Node) -> str:
    match node:
        case Number(text) | Constant(text) | Symbol(text):
            return text
        case Apply("add", (first, *others)):
            return "".join([_bracketed(first, "add"), *map(_signed, others)])
        case Apply("neg", (operand,)):
            return "-" + _bracketed(operand, "add", "neg")
        case Apply("mul", (first, *others)):
            later = [_bracketed(factor, "add", "neg", "div") for factor in others]
            return "*".join([_bracketed(first, "add", "neg"), *later])
        case Apply("div", (top, bottom)):
            return _quotient(top, bottom)
        case Apply("pow", (base, exponent)):
            return f"{_bracketed(base, *_ARITHMETIC)}^{_bracketed(exponent, *_ARITHMETIC)}"
        case Apply("log", (argument, Number("2" | "10" as base))):
            return f"log_{base}({plain(argument)})"
        case Apply("gamma", (argument,)):
            return f"Gamma({plain(argument)})"
        case Apply(name, arguments):
            return f"{name}({', '.join(map(plain, arguments))})"


def abridged(node: Node) -> str:
    """Short enough for a message."""
    text = plain(node)
    return text if len(text) <= 80 else text[:77] + "..."


_ARITHMETIC = ("add", "neg", "mul", "div", "pow")


def _bracketed(node: Node, *looser: str) -> str:
    return f"({plain(node)})" if is_a(node, *looser) else plain(node)


def _signed(term: Node) -> str:
    text = _bracketed(term, "add")
    return f" - {text[1:]}" if is_a(term, "neg") else f" + {text}"


def _quotient(top: Node, bottom: Node) -> str:
    numerator = _bracketed(top, "add", "neg", "div")
    return f"{numerator}/{_bracketed(bottom, 'add', 'neg', 'mul', 'div')}"
