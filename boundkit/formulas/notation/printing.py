"""Print a lemma's trees as plain text and as LaTeX, and echo a whole reading."""

import re
from collections.abc import Callable

from ..names import symbol_latex
from ..tree import Apply, Constant, Node, Number, Symbol, is_a
from .distributions import DISTRIBUTIONS
from .operations import ATOMS, BINDERS
from .parsed import Assertion, FunctionClass, IndexRange, ParsedLemma, RandomVariable, Variable
from .trees import free_symbols, shape_of

_PRODUCTS = ("mul", "scale", "matrix_scale", "matmul", "matvec", "outer", "hadamard")
_POWERS = ("pow", "matrix_power", "inverse", "transpose", "pseudoinverse", "factorial")
_POWERS += ("double_factorial",)
_LOOSE = ("add", "neg", "kronecker", *(binder for binder in BINDERS if binder != "entries"))
_PLAIN = {
    "div": "@1/@2",
    "pow": "@1^@2",
    "matrix_power": "@1^@2",
    "abs": "|#1|",
    "factorial": "@1!",
    "double_factorial": "@1!!",
    "kronecker": "@1 ⊗ @2",
    "gamma": "Gamma(#1)",
    "normal_cdf": "Phi(#1)",
    "less": "#1 < #2",
    "less_equal": "#1 <= #2",
    "equal": "#1 = #2",
    "indicator": "1[#1]",
    "zeros": "0",
    "zero_matrix": "0",
    "identity": "I",
    "ones": "ones",
    "inner": "<#1, #2>",
    "norm": "||#1||",
    "norm_1": "||#1||_1",
    "norm_0": "||#1||_0",
    "norm_inf": "||#1||_inf",
    "norm_p": "||#1||_@2",
    "frobenius_norm": "||#1||_F",
    "operator_norm": "||#1||_op",
    "nuclear_norm": "||#1||_nuc",
    "transpose": "@1^T",
    "inverse": "@1^-1",
    "trace": "tr(#1)",
    "matrix_exp": "exp(#1)",
    "matrix_log": "log(#1)",
    "eigenvalue": "lambda_@2(#1)",
    "singular_value": "sigma_@2(#1)",
    "sum": "sum_{#1=#2}^@3 @4",
    "product": "prod_{#1=#2}^@3 @4",
    "max_over": "max_{#1=#2}^@3 @4",
    "min_over": "min_{#1=#2}^@3 @4",
    "entries": "[#4]_{#1=#2}^@3",
    "provided": "(#2 where #1)",
    "infinity": "inf",
    "call": "#1(#2)",
    "gradient": "∇#1(#2)",
    "probability": "P(#1)",
    "expectation": "E[#1]",
}
_SIGNS = {
    "<": ("<", "<"),
    "<=": ("<=", r"\le"),
    ">": (">", ">"),
    ">=": (">=", r"\ge"),
    "==": ("=", "="),
    "!=": ("!=", r"\ne"),
}
_LOEWNER = {
    "<": ("≺", r"\prec"),
    "<=": ("⪯", r"\preceq"),
    ">": ("≻", r"\succ"),
    ">=": ("⪰", r"\succeq"),
}
_HIDDEN = {"<=": ("≲", r"\lesssim"), ">=": ("≳", r"\gtrsim"), "==": ("≍", r"\asymp")}
_PROPERTIES = {
    "pd": "positive definite",
    "psd": "positive semidefinite",
    "symmetric": "symmetric",
}


def plain(item: Node | Assertion, lemma: ParsedLemma | None = None) -> str:
    return _Printer(lemma, False).item(item)


def latex(item: Node | Assertion, lemma: ParsedLemma | None = None) -> str:
    """With the lemma, symbols are spelt as its author spells them."""
    return _Printer(lemma, True).item(item)


def echo(lemma: ParsedLemma, as_latex: bool = False) -> tuple[str, list[str]]:
    """The statement as it was read, and all that is assumed, a clause for each thing."""
    printer = _Printer(lemma, as_latex)
    statement, previous = "", None
    for link in lemma.links:
        start = "" if link.left == previous else ", " * bool(statement) + printer.node(link.left)
        statement += f"{start} {printer.sign(link)} {printer.node(link.right)}"
        previous = link.right
    kinds: dict[str, list[str]] = {}
    for variable in lemma.free:
        if variable.declared:
            kinds.setdefault(printer.kind(variable), []).append(printer.members(variable))
    clauses = [f"{', '.join(names)} {kind}" for kind, names in kinds.items()]
    clauses += [printer.function(each) for each in lemma.functions.values() if each.declared]
    clauses += map(printer.random, lemma.random.values())
    for each in lemma.definitions:
        index = each.at or (each.over and Symbol(each.over.index))
        head = Apply("index", (Symbol(each.name), index)) if index else Symbol(each.name)
        clauses.append(
            printer.item(Assertion(head, "==", each.value, over=(each.over,) if each.over else ()))
        )
    return statement, clauses + [printer.item(premise) for premise in lemma.premises]


def declaration_for(symbol: Variable | FunctionClass) -> str:
    """The weakest premise that would declare a symbol, in LaTeX."""
    printer = _Printer(None, True)
    if isinstance(symbol, FunctionClass):
        return rf"{symbol.latex} : {printer.space(symbol.domain)} \to \mathbb{{R}}"
    index = "_{" + ",".join("ijk"[: len(symbol.ranges)]) + "}" if symbol.ranges else ""
    index = index.replace("{i}", "i")
    return rf"{symbol.latex}{index} \in {printer.space(symbol.shape, symbol.whole)}"


class _Printer:
    def __init__(self, lemma: ParsedLemma | None, is_latex: bool) -> None:
        self._lemma, self.is_latex = lemma, is_latex
        symbols = {**lemma.variables, **lemma.functions, **lemma.random} if lemma else {}
        self._spellings = {name: symbol.latex for name, symbol in symbols.items()}

    def item(self, item: Node | Assertion) -> str:
        if not isinstance(item, Assertion):
            return self.node(item)
        text = f"{self.node(item.left)} {self.sign(item)} {self.node(item.right)}"
        match item.left, item.sign, item.right:
            case Apply("indicator", (event,)), ">=", Number("1"):
                text = self.node(event)
            case Apply("indicator", (event,)), "<=", Number("0"):
                text = self.node(Apply("not", (event,)))
        return text + (
            self.words(" for ") + ", ".join(map(self.range, item.over)) if item.over else ""
        )

    def words(self, text: str) -> str:
        return rf"\text{{{text}}}" if self.is_latex else text

    def sign(self, item: Assertion) -> str:
        table = _HIDDEN if item.hidden_constant else _LOEWNER if item.loewner else _SIGNS
        return table[item.sign][self.is_latex]

    def range(self, each: IndexRange) -> str:
        dots = r", \dots, " if self.is_latex else ".."
        return f"{self.name(each.index)} = {self.node(each.low)}{dots}{self.node(each.high)}"

    def name(self, name: str) -> str:
        if self.is_latex:
            return self._spellings.get(name) or symbol_latex(name)
        name = re.sub(r"_([a-zA-Z])_(plus|minus)_(\d+)", r"_{\1 \2 \3}", name)
        return name.replace(" plus ", "+").replace(" minus ", "-")

    def space(self, shape: tuple[Node, ...], whole: bool = False) -> str:
        letter = "Z" if whole else "R"
        sizes = (r" \times " if self.is_latex else "×").join(map(self.node, shape))
        above = "" if not shape else f"^{sizes}" if len(sizes) == 1 else f"^{{{sizes}}}"
        return (rf"\mathbb{{{letter}}}" if self.is_latex else letter) + above

    def kind(self, variable: Variable) -> str:
        said = [word for key, word in _PROPERTIES.items() if key in variable.properties][:1]
        said += ["diagonal"] if "diagonal" in variable.properties else []
        member = r"\in " if self.is_latex else "in "
        return (
            member
            + self.space(variable.shape, variable.whole)
            + "".join(self.words(" " + w) for w in said)
        )

    def members(self, symbol: Variable | RandomVariable) -> str:
        if not symbol.ranges:
            return self.name(symbol.name)
        ends = (
            Apply("index", (Symbol(symbol.name), *end)) for end in zip(*symbol.ranges, strict=True)
        )
        return (r", \dots, " if self.is_latex else ", ..., ").join(map(self.node, ends))

    def function(self, each: FunctionClass) -> str:
        arrow = r"\to" if self.is_latex else "->"
        said = [self.words(word) for word in ("convex", "concave") if getattr(each, word)]
        constants = {
            "strongly convex": each.strongly_convex,
            "smooth": each.smooth,
            "Lipschitz": each.lipschitz,
        }
        said += [
            self.tight(value) + self.words(f"-{word}") for word, value in constants.items() if value
        ]
        said += [self.words("least at ") + self.node(point) for point in each.minimisers]
        head = f"{self.name(each.name)} : {self.space(each.domain)} {arrow} {self.space(())}"
        return self.words(", ").join([head, *said])

    def random(self, each: RandomVariable) -> str:
        name = DISTRIBUTIONS[each.distribution].latex if self.is_latex else each.distribution
        given = f"({', '.join(map(self.node, each.parameters))})" if each.parameters else ""
        sign = r"\sim" if self.is_latex else "~"
        entries = self.words(" in each entry of ") + self.space(each.shape) if each.shape else ""
        return f"{self.members(each)} {sign} {name}{given}{entries}" + self.words(" i.i.d.") * bool(
            each.ranges
        )

    def fenced(self, text: str) -> str:
        is_tall = self.is_latex and re.search(r"\\(frac|sum|prod|binom)", text)
        return rf"\left({text}\right)" if is_tall else f"({text})"

    def within(self, node: Node, *looser: str) -> str:
        return self.fenced(self.node(node)) if is_a(node, *looser) else self.node(node)

    def tight(self, node: Node) -> str:
        return self.within(node, *_LOOSE, *_PRODUCTS, *_POWERS, "div")

    def node(self, node: Node) -> str:
        match node:
            case Number(text):
                mantissa, _, exponent = text.partition("e")
                return (
                    rf"{mantissa} \cdot 10^{{{exponent}}}" if self.is_latex and exponent else text
                )
            case Constant(name) | Symbol(name):
                return self.name(name)
            case Apply("add", (first, *others)):
                later = (self.within(term, "add") for term in others)
                signed = (f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in later)
                return self.within(first, "add") + "".join(signed)
            case Apply("neg", (operand,)):
                return "-" + self.within(operand, "add", "neg")
            case Apply("index" | "entry", (array, *indices)):
                below, head = (
                    ",".join(self.node(x).replace(" + ", "+").replace(" - ", "-") for x in indices),
                    self.tight(array),
                )
                head = f"{{{head}}}" if self.is_latex and "_" in head else head
                return f"{head}_{below}" if len(below) == 1 else f"{head}_{{{below}}}"
            case Apply("eigenvalue" | "singular_value" as kind, (matrix, position)) if (
                end := self._end(matrix, position)
            ):
                letter = "lambda" if kind == "eigenvalue" else "sigma"
                return (
                    rf"\{letter}_{{\{end}}}" if self.is_latex else f"{letter}_{end}"
                ) + self.fenced(self.node(matrix))
            case Apply("less" | "less_equal" as sign, (small, large)) if self._is_subject(
                large, small
            ):
                return self.item(Assertion(large, ">" if sign == "less" else ">=", small))
            case Apply("table", (Number(columns), *cells)):
                return self._table(int(columns), list(map(self.node, cells)))
            case Apply("and" | "or" as word, events):
                return self.words(f" {word} ").join(self.within(x, "and", "or") for x in events)
            case Apply("min" | "max" as word, values) if self.is_latex:
                return rf"\{word}" + self.fenced(", ".join(map(self.node, values)))
            case Apply(operation, factors) if operation in _PRODUCTS:
                return self._product(operation, factors)
        return self._from_template(node)

    def _table(self, columns: int, cells: list[str]) -> str:
        rows = [cells[at : at + columns] for at in range(0, len(cells), columns)]
        if not self.is_latex:
            return f"[{'; '.join(map(', '.join, rows))}]"
        return r"\begin{pmatrix} " + r" \\ ".join(map(" & ".join, rows)) + r" \end{pmatrix}"

    def _is_subject(self, side: Node, other: Node) -> bool:
        """Whether a comparison reads better from this side, as X > t does."""
        random = set(self._lemma.random if self._lemma else ())
        return bool(random & set(free_symbols(side))) or isinstance(other, Number)

    def _end(self, matrix: Node, position: Node) -> str:
        shape = shape_of(matrix, self._lemma) if self._lemma else ()
        is_last = shape == (position, position) or position == Apply("min", shape)
        return "max" if position == Number("1") else "min" if is_last else ""

    def _product(self, operation: str, factors: tuple[Node, ...]) -> str:
        quotients = () if self.is_latex else ("div",)
        texts = [self.within(factor, *_LOOSE, *quotients) for factor in factors]
        if operation == "outer":
            texts[1] = self.tight(factors[1]) + (r"^\top" if self.is_latex else "^T")
        if operation == "hadamard":
            return (r" \odot " if self.is_latex else " ⊙ ").join(map(self.tight, factors))
        if not self.is_latex:
            return "*".join(texts)
        return texts[0] + "".join(
            (r" \cdot " if text[0].isdigit() else r" \, ") + text for text in texts[1:]
        )

    def _from_template(self, node: Apply) -> str:
        template = ATOMS[node.operation].latex if self.is_latex else _PLAIN.get(node.operation)
        if not template:
            return f"{node.operation}({', '.join(map(self.node, node.arguments))})"

        def filled(found: re.Match[str]) -> str:
            position = int(found[2]) - 1
            show: Callable[[Node], str] = self.node if found[1] == "#" else self.tight
            if node.operation in BINDERS and position == 3:
                return self.within(node.arguments[3], "add", "neg")
            if node.operation == "div" and found[1] == "@":
                loose = (*_LOOSE, "div", *(_PRODUCTS if position else ()))
                return self.within(node.arguments[position], *loose)
            return show(node.arguments[position])

        return re.sub(r"([#@])([1-4])", filled, template)
