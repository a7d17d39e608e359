"""What the words and commands of a formula mean."""

from ..functions import FUNCTIONS
from ..names import ACCENTS, OPERATORS
from ..relations import Sign


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each sign is given with whether it hides a constant.
_RELATIONS: dict[tuple[Sign, bool], str] = {
    ("<", False): r"< \lt",
    (">", False): r"> \gt",
    ("<=", False): r"<= \le \leq \leqslant \leqq",
    (">=", False): r">= \ge \geq \geqslant \geqq",
    ("==", False): r"= == := \coloneqq \triangleq \equiv \in",
    ("<=", True): r"<~ \lesssim \lessapprox \precsim \preceq \ll",
    (">=", True): r">~ \gtrsim \gtrapprox \succsim \succeq \gg",
    ("==", True): r"~ \asymp \sim \simeq \approx \propto \eqsim",
}
RELATIONS = {text: meaning for meaning, texts in _RELATIONS.items() for text in texts.split()}

ARROWS = words(r"\to \rightarrow \longrightarrow \uparrow \downarrow \nearrow \searrow")
INFINITIES = words(r"\infty infty infinity inf oo")

TIMES = words(r"* \cdot \times \ast \cdotp \bullet")
SLASHES = words(r"/ \div \slash")
LATTICE = {r"\wedge": "min", r"\land": "min", r"\vee": "max", r"\lor": "max"}
FRACTIONS = words(r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac")
BINOMIALS = words(r"\binom \dbinom \tbinom")
ROUND = words(r"( [ \{")
FENCES = {r"\lvert": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}
STARS = words(r"* \ast \star")

FUNCTION_NAMES = (
    {name: name for name in FUNCTIONS}
    | {name.capitalize(): name for name in ("min", "max", "abs", "log", "exp", "sqrt")}
    | {"ceiling": "ceil", "binom": "binomial", "comb": "binomial", "choose": "binomial"}
    | {"asin": "arcsin", "acos": "arccos", "atan": "arctan", "minimum": "min", "maximum": "max"}
    | {name: name for name in ("lg", "cbrt", "pow", "polylog")}
)
# With nothing to apply to, the other names of functions are ordinary variables.
NEVER_VARIABLES = words("log ln lg exp sqrt sin cos tan sinh cosh tanh polylog")
OPERATOR_NAMES = {name: name for name in OPERATORS} | {"Tr": "tr", "trace": "tr", "Trace": "tr"}
ORDERS = {"O": "upper", "Omega": "lower", "Theta": "two-sided"}

ACCENT_COMMANDS = {rf"\{name}": name for name in ACCENTS} | {
    r"\widehat": "hat",
    r"\widetilde": "tilde",
    r"\overline": "bar",
    r"\widebar": "bar",
    r"\widecheck": "check",
    r"\ubar": "underline",
}

# Letters in an upright font make one word; in the other fonts each is a symbol.
WORD_FONTS = words(
    r"""\mathrm \mathsf \mathtt \mathit \operatorname \text \textrm \textsf \texttt \textit \textsc
    \textbf \textup \textnormal \mbox \hbox \rm \sf \tt \it"""
)
LETTER_FONTS = words(
    r"""\mathcal \mathscr \mathfrak \mathbb \mathds \mathbbm \mathbf \boldsymbol \bm \pmb \vec
    \mathnormal \cal \bf"""
)
FONT_SWITCHES = words(r"\rm \sf \tt \it \cal \bf")

PROSE = words("and or if for where with when whp otherwise else not in is as")
# Short words that are one variable even where `nd` is a product.
SHORT_WORDS = words(
    "eps dim lr tol var std err gap reg snr SNR opt OPT mse MSE len num acc vc VC KL TV deg nnz "
    "lam sig del val obs avg mem cpu gpu LHS"
)

_INDEXED = "ranges over an index. Give its value a name, or write a closed form."
_RANDOM = "is not a function of the parameters. Give its value a name."
ADVICE = (
    dict.fromkeys(words(r"\sum \prod \int \sup \inf \lim \limsup \liminf \arg"), _INDEXED)
    | dict.fromkeys(words(r"\E \Pr \langle \nabla \partial \top"), _RANDOM)
    | dict.fromkeys(words(r"\dots \ldots \cdots"), "leaves terms out. Write them all.")
    | dict.fromkeys(words(r"\ne \neq !="), "is not an inequality or an equation.")
    | dict.fromkeys(words(r"\pm \mp"), "has two values. Choose one.")
    | dict.fromkeys(ARROWS, "is a limit, which only the assumptions of a comparison may hold.")
    | dict.fromkeys(RELATIONS, "is a relation, which cannot stand here.")
    | {r"\infty": "is not a number.", "_": "starts a subscript, which belongs on a name."}
)

# Shorthands so common that they need no preamble. A user's own definitions replace them.
USUAL_MACROS = r"""
\def\eps{\epsilon} \def\veps{\epsilon} \def\cO{O} \def\bigO{O} \def\bigo{O} \def\Oh{O}
\def\tO{\tilde O} \def\Otilde{\tilde O} \def\tildeO{\tilde O}
\DeclareMathOperator\tr{tr} \DeclareMathOperator\Tr{tr} \DeclareMathOperator\rank{rank}
\DeclareMathOperator\poly{poly} \DeclareMathOperator\polylog{polylog}
\DeclarePairedDelimiter\abs\lvert\rvert \DeclarePairedDelimiter\norm\lVert\rVert
\DeclarePairedDelimiter\ceil\lceil\rceil \DeclarePairedDelimiter\floor\lfloor\rfloor
"""
