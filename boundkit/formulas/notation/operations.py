"""Every operation of a lemma: the shapes it takes, where it is defined, its print and its value.

Values are batched. A vector's entries lie along the last axis and a matrix's along the last two;
all axes before those broadcast. Outside its domain an operation gives NaN.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from ..functions import OPERATIONS as RATE_OPERATIONS
from . import matrix_values as matrices
from . import tails


@dataclass(frozen=True)
class Atom:
    """An operation.

    Attributes:
        signature: the shapes, as in `einsum`: "mn,n->m" takes a matrix and a vector, and ",->" two
            scalars. "*" is any number of arguments of one shape, and a capital is a size itself.
        in_floats: its batched value; None if it binds an index or needs more than its arguments.
        latex: how it prints, with #1 for the first argument, and @1 if that may need brackets.
        domain: for each argument, "" or one of "positive", "nonnegative", "nonzero", "unit" (from
            -1 to 1), "symmetric", "psd", "pd" and "invertible".
        in_mpmath: for a special function, its value given `mpmath.mp` and the arguments.
    """

    signature: str
    in_floats: Callable[..., Any] | None
    latex: str = ""
    domain: tuple[str, ...] = ()
    in_mpmath: Callable[..., Any] | None = None


def _special(name: str) -> Callable[..., Any]:
    def call(*values: Any) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(*values)

    return call


def _as_in_rates(name: str, signature: str = "->", latex: str = "", *domain: str) -> Atom:
    return Atom(signature, RATE_OPERATIONS[name].in_floats, latex or rf"\{name}(#1)", domain)


def _function(latex: str, in_scipy: str, in_mpmath: Callable[..., Any], *domain: str) -> Atom:
    signature = "," * (latex.count("#") - 1) + "->"
    return Atom(signature, _special(in_scipy), latex, domain, in_mpmath)


def _comparison(test: Callable[..., Any], latex: str) -> Atom:
    def value(left: Any, right: Any) -> Any:
        return np.where(np.isnan(left) | np.isnan(right), np.nan, test(left, right))

    return Atom(",->", value, f"#1 {latex} #2")


def _double_factorial(n: Any) -> Any:
    parity = (np.pi / 2) ** ((np.cos(np.pi * n) - 1) / 4)
    return 2.0 ** (n / 2) * parity * _special("gamma")(n / 2 + 1)


def _size(value: Any) -> int:
    return int(np.max(value))


_SCALAR = {
    "add": _as_in_rates("add", "*"),
    "neg": _as_in_rates("neg", "*"),
    "mul": _as_in_rates("mul", "*"),  # of scalars only
    "div": _as_in_rates("div", ",->", r"\frac{#1}{#2}", "", "nonzero"),
    # A negative base needs a whole exponent, and 0 a nonnegative one; 0^0 is 1.
    "pow": _as_in_rates("pow", ",->", "@1^{#2}"),
    "sqrt": _as_in_rates("sqrt", "->", r"\sqrt{#1}", "nonnegative"),
    "exp": _as_in_rates("exp"),
    "log": Atom("->", np.log, r"\log(#1)", ("positive",)),
    "abs": _as_in_rates("abs", "->", r"\left|#1\right|"),
    "min": _as_in_rates("min", "*"),
    "max": _as_in_rates("max", "*"),
    "floor": _as_in_rates("floor", "->", r"\lfloor #1 \rfloor"),
    "ceil": _as_in_rates("ceil", "->", r"\lceil #1 \rceil"),
    "sign": Atom("->", np.sign, r"\operatorname{sign}(#1)"),
    **{name: _as_in_rates(name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "arctan": _as_in_rates("arctan"),
    "arcsin": _as_in_rates("arcsin", "->", "", "unit"),
    "arccos": _as_in_rates("arccos", "->", "", "unit"),
}

_SPECIAL = {
    "factorial": Atom(
        "->",
        RATE_OPERATIONS["factorial"].in_floats,
        "@1!",
        ("nonnegative",),
        lambda mp, n: mp.factorial(n),
    ),
    "double_factorial": Atom("->", _double_factorial, "@1!!", in_mpmath=lambda mp, n: mp.fac2(n)),
    "binomial": _function(r"\binom{#1}{#2}", "binom", lambda mp, n, k: mp.binomial(n, k)),
    "gamma": _function(r"\Gamma(#1)", "gamma", lambda mp, x: mp.gamma(x)),
    "log_gamma": Atom(
        "->",
        lambda x: _special("gammaln")(np.where(x > 0, x, np.nan)),
        r"\log\Gamma(#1)",
        ("positive",),
        lambda mp, x: mp.loggamma(x),
    ),
    "digamma": _function(r"\psi(#1)", "digamma", lambda mp, x: mp.digamma(x)),
    "trigamma": Atom(
        "->",
        lambda x: _special("polygamma")(1, x),
        r"\psi'(#1)",
        ("positive",),
        lambda mp, x: mp.psi(1, x),
    ),
    "zeta": _function(r"\zeta(#1)", "zeta", lambda mp, x: mp.zeta(x)),
    "erf": _function(r"\operatorname{erf}(#1)", "erf", lambda mp, x: mp.erf(x)),
    "erfc": _function(r"\operatorname{erfc}(#1)", "erfc", lambda mp, x: mp.erfc(x)),
    "normal_cdf": _function(r"\Phi(#1)", "ndtr", lambda mp, x: mp.ncdf(x)),
    "normal_quantile": _function(r"\Phi^{-1}(#1)", "ndtri", tails.normal_quantile, "positive"),
    "lambert_w": Atom("->", matrices.lambert_w, "W(#1)", in_mpmath=lambda mp, x: mp.lambertw(x)),
    # The regularised incomplete functions P(a, x), Q(a, x) and I_x(a, b), for tails.
    "gamma_lower": _function(
        "P(#1, #2)",
        "gammainc",
        tails.gamma_lower,
        "positive",
        "nonnegative",
    ),
    "gamma_upper": _function(
        "Q(#1, #2)",
        "gammaincc",
        tails.gamma_upper,
        "positive",
        "nonnegative",
    ),
    "beta_lower": _function(
        "I_{#3}(#1, #2)",
        "betainc",
        tails.beta_lower,
        "positive",
        "positive",
        "nonnegative",
    ),
}

# An event is worth 1 where it happens and 0 elsewhere.
_EVENTS = {
    "less": _comparison(np.less, "<"),
    "less_equal": _comparison(np.less_equal, r"\le"),
    "equal": _comparison(np.equal, "="),
    "and": Atom("*", lambda *events: reduce(np.minimum, events)),
    "or": Atom("*", lambda *events: reduce(np.maximum, events)),
    "not": Atom("->", lambda event: 1 - event, r"\neg(#1)"),
    "indicator": Atom("->", lambda event: event, r"\mathbf{1}\{#1\}"),
}

_VECTOR = {
    "zeros": Atom("N->n", lambda n: np.zeros(_size(n)), "0"),
    "ones": Atom("N->n", lambda n: np.ones(_size(n)), r"\mathbf{1}"),
    "scale": Atom(",n->n", lambda c, x: np.asarray(c)[..., None] * x, "@1 @2"),
    "inner": Atom("n,n->", lambda x, y: np.sum(x * y, -1), r"\langle #1, #2 \rangle"),
    "norm": Atom("n->", lambda x: np.sqrt(np.sum(x * x, -1)), r"\|#1\|_2"),
    "norm_1": Atom("n->", lambda x: np.sum(np.abs(x), -1), r"\|#1\|_1"),
    "norm_inf": Atom("n->", lambda x: np.max(np.abs(x), -1), r"\|#1\|_\infty"),
    "norm_0": Atom("n->", lambda x: np.sum(np.abs(np.sign(x)), -1), r"\|#1\|_0"),
    "norm_p": Atom("n,->", matrices.p_norm, r"\|#1\|_{#2}", ("", "positive")),
    "hadamard": Atom("*", lambda x, y: x * y, r"@1 \odot @2"),
}

_MATRIX = {
    "zero_matrix": Atom("M,N->mn", lambda m, n: np.zeros((_size(m), _size(n))), "0"),
    "identity": Atom("N->nn", lambda n: np.eye(_size(n)), "I"),
    "matrix_scale": Atom(",mn->mn", lambda c, a: np.asarray(c)[..., None, None] * a, "@1 @2"),
    "matmul": Atom("mk,kn->mn", np.matmul, "@1 @2"),
    "matvec": Atom("mn,n->m", lambda a, x: (a @ x[..., None])[..., 0], "@1 @2"),
    "outer": Atom("m,n->mn", lambda x, y: x[..., :, None] * y[..., None, :], r"@1 @2^\top"),
    "kronecker": Atom("mn,pq->rs", matrices.kronecker, r"@1 \otimes @2"),  # see `shape_of`
    "transpose": Atom("mn->nm", matrices.transpose, r"@1^\top"),
    "diag": Atom("n->nn", lambda x: x[..., None] * np.eye(x.shape[-1]), r"\operatorname{diag}(#1)"),
    "diagonal": Atom("nn->n", lambda a: np.einsum("...ii->...i", a), r"\operatorname{diag}(#1)"),
    "trace": Atom("nn->", lambda a: np.einsum("...ii->...", a), r"\operatorname{tr}(#1)"),
    "det": Atom("nn->", np.linalg.det, r"\det(#1)"),
    "rank": Atom("mn->", matrices.rank, r"\operatorname{rank}(#1)"),
    "inverse": Atom("nn->nn", matrices.inverse, "@1^{-1}", ("invertible",)),
    "pseudoinverse": Atom("mn->nm", matrices.pseudoinverse, r"@1^\dagger"),
    # A whole power takes any square matrix; any other a PSD one, and PD if it is negative.
    "matrix_power": Atom("nn,->nn", matrices.power, "@1^{#2}"),
    "matrix_exp": Atom("nn->nn", matrices.exponential, r"\exp(#1)"),
    "matrix_log": Atom("nn->nn", matrices.logarithm, r"\log(#1)", ("pd",)),
    # Both count from 1, the largest first.
    "eigenvalue": Atom("nn,->", matrices.eigenvalue, r"\lambda_{#2}(#1)", ("symmetric",)),
    "singular_value": Atom("mn,->", matrices.singular_value, r"\sigma_{#2}(#1)"),
    "frobenius_norm": Atom("mn->", lambda a: np.sqrt(np.sum(a * a, (-2, -1))), r"\|#1\|_F"),
    "operator_norm": Atom("mn->", lambda a: matrices.singular_value(a, 1), r"\|#1\|_{\mathrm{op}}"),
    "nuclear_norm": Atom("mn->", lambda a: np.sum(matrices.singular_values(a), -1), r"\|#1\|_*"),
}

BINDERS = ("sum", "product", "max_over", "min_over", "integral", "entries")
"""Their arguments are the bound Symbol, its lowest and highest value, and the body."""

_STRUCTURE = {
    "sum": Atom("", None, r"\sum_{#1=#2}^{#3} @4"),
    "product": Atom("", None, r"\prod_{#1=#2}^{#3} @4"),
    "max_over": Atom("", None, r"\max_{#2 \le #1 \le #3} @4"),
    "min_over": Atom("", None, r"\min_{#2 \le #1 \le #3} @4"),
    "integral": Atom("", None, r"\int_{#2}^{#3} @4 \, d#1"),
    "entries": Atom("", None, r"\left(#4\right)_{#1=#2}^{#3}"),  # a vector, from its entries
    "table": Atom("", None),  # the number of columns, then numbers or blocks, row by row
    "provided": Atom(",->", None, r"(#2 : #1)"),  # the body of an extreme, where an event happens
    "infinity": Atom("->", lambda: math.inf, r"\infty"),  # only as a limit of an integral
    "index": Atom("", None),  # a Symbol and its leading indices: those of `ranges`, then `shape`
    "entry": Atom("", None),  # any other vector or matrix, and all its indices, from 1
    "call": Atom("", None, "#1(#2)"),
    "gradient": Atom("", None, r"\nabla #1(#2)"),
    "probability": Atom("", None, r"\Pr[#1]"),
    "expectation": Atom("", None, r"\mathbb{E}[#1]"),
}

ATOMS = _SCALAR | _SPECIAL | _EVENTS | _VECTOR | _MATRIX | _STRUCTURE
