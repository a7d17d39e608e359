"""The words and commands of lemmas."""

from ..names import LETTERS, VARIANTS
from ..reading.vocabulary import words


def _by_meaning(table: dict[str, str]) -> dict[str, str]:
    return {text: meaning for meaning, texts in table.items() for text in texts.split()}


SIGNS = _by_meaning(
    {
        "<": r"< \lt",
        ">": r"> \gt",
        "<=": r"<= \le \leq \leqslant \leqq",
        ">=": r">= \ge \geq \geqslant \geqq",
        "==": r"= == \equiv",
        ":=": r":= \coloneqq \triangleq \doteq \defeq \coloneq",
        "!=": r"!= \ne \neq",
        "<=~": r"<~ \lesssim \precsim",
        ">=~": r">~ \gtrsim \succsim",
        "==~": r"\asymp",
        "<=L": r"\preceq \preccurlyeq",
        ">=L": r"\succeq \succcurlyeq",
        "<L": r"\prec",
        ">L": r"\succ",
    }
)
"""After the sign, ~ marks a hidden constant and L the Loewner order."""

FUNCTIONS = {
    name: name
    for name in words(
        """sqrt cbrt exp log lg abs min max floor ceil sin cos tan sinh cosh tanh cot coth sec csc
        sech arcsin arccos arctan erf erfc det rank diag factorial norm pow digamma sigmoid
        softplus softmax logit logdet log1p expm1 inner transpose"""
    )
} | _by_meaning(
    {
        "log": "ln",
        "max": "sup",
        "min": "inf",
        "sign": "sign sgn",
        "trace": "tr Tr trace Trace",
        "binomial": "binom comb",
        "arcsin": "asin",
        "arccos": "acos",
        "arctan": "atan",
        "arsinh": "arsinh arcsinh asinh",
        "arcosh": "arcosh arccosh acosh",
        "artanh": "artanh arctanh atanh",
        "inverse": "inv",
        "inner": "dot",
        "exp": "expm",
        "sqrt": "sqrtm",
        "diag": "Diag",
        "relu": "relu ReLU",
        "log_gamma": "lgamma gammaln loggamma",
        "variance": "Var var",
        "covariance": "Cov cov",
    }
)

# Of a vector, these are taken entry by entry; max and min only if they have several arguments.
ENTRYWISE = words(
    "sqrt exp log log1p sign floor ceil sin cos tanh cosh sinh sigmoid softplus relu max min"
)

# Letters that name a special function if they are applied and the premises say nothing of them.
SPECIAL_LETTERS = {"Gamma": "gamma", "Phi": "normal_cdf", "zeta": "zeta"}
FUNCTION_LETTERS = words("f g h F phi psi Psi ell")
INDEX_LETTERS = words("i j k l m n r s t ell tau")
BIG_OPERATORS = {"sum": "sum", "prod": "product", "max": "max_over", "min": "min_over"}
BLACKBOARD = words(r"\mathbb \mathds \mathbbm")
BOLD = words(r"\mathbf \boldsymbol \bm \pmb \bf \textbf \vec")
DOTS = words(r"\dots \ldots \cdots \dotsc \dotsb \dotsm")
TABLE = r"\pmatrix"  # the lexer writes a matrix environment as this, then {{a, b}{c, d}}
TRANSPOSES = words(r"\top \intercal \transpose")
MEMBERSHIP = words(r"\in in")
IMPLIES = words(r"\implies \Rightarrow \Longrightarrow then")

UNICODE = {
    "⪯": r"\preceq",
    "≼": r"\preceq",
    "⪰": r"\succeq",
    "≽": r"\succeq",
    "≺": r"\prec",
    "≻": r"\succ",
    "∀": r"\forall",
    "→": r"\to",
    "⇒": r"\implies",
    "⟹": r"\implies",
    "⊙": r"\odot",
    "∘": r"\circ",
    "⊗": r"\otimes",
    "⋯": r"\dots",
    "∖": r"\setminus",
    "∩": r"\cap",
    "∪": r"\cup",
    "⊥": r"\perp",
    "≡": r"\equiv",
    "≜": ":=",
}
UNICODE_BLACKBOARD = dict(zip("ℝℕℤℚℂ𝕊𝟙", "RNZQCS1", strict=True))

PROSE = words(
    """let suppose assume fix given that such where whenever when with for all any every each some
    and or if then is are be being in on of to an the has have having satisfies satisfy satisfying
    provided also both not non denote denotes holds we it its there exists otherwise so as at
    real reals number numbers scalar scalars constant constants parameter parameters arbitrary
    integer integers natural whole even odd positive negative nonnegative nonpositive nonzero zero
    strictly vector vectors unit matrix matrices square symmetric hermitian definite semidefinite
    semi psd pd spd diagonal orthogonal orthonormal invertible nonsingular singular columns
    identity projection projector idempotent stochastic doubly probability distribution
    distributions simplex sequence sequences increasing decreasing nonincreasing nondecreasing
    entries entrywise componentwise elementwise dimensional function functions convex concave
    strongly smooth lipschitz continuous continuously differentiable twice gradient gradients
    minimiser minimizer minimises minimizes minimum global argmin arg subgradient iid independent
    independently identically distributed mutually random variable variables standard normal
    gaussian rademacher bernoulli binomial poisson exponential uniform uniformly copies copy signs
    mean variance rate euclidean operator spectral frobenius nuclear cdf density pdf cumulative
    tail riemann lambert logarithm binary entropy logistic valued point points interval euler
    from fixed lies lie belongs belong takes take values drawn follows follow length
    usual base convention squared degrees freedom skew anti antisymmetric row column
    coordinatewise modulus closed proper possibly necessarily nonconvex bounded below stationary
    critical sparse"""
)
# Words that are two symbols as often as not, as in ax + by or e^{at}.
SHORT_PROSE = frozenset(word for word in PROSE if len(word) == 2)
DISTRIBUTION_WORDS = words(
    "Bin Binom Ber Bern Poi Pois Po Exp Unif Rad Geom Geo Geometric Laplace Lap Beta"
)
SPELT_OUT = frozenset(
    {*LETTERS, *VARIANTS, *FUNCTIONS, *DISTRIBUTION_WORDS}
    | words("eps sum prod Pr Prob forall infty infinity grad nabla")
)

ADVICE = (
    dict.fromkeys(words(r"\int \iint \oint"), "starts an integral, which cannot be tested.")
    | dict.fromkeys(
        words(r"\lim \limsup \liminf \to"), "speaks of a limit, which cannot be tested."
    )
    | dict.fromkeys(words(r"\pm \mp"), "has two values. State each case.")
    | dict.fromkeys(words(r"\approx \simeq \ll \gg \propto \sim"), r"is too vague. Use \le or ≲.")
    | dict.fromkeys(words(r"\exists exists some there"), "asks for a value to exist. Give it.")
    | dict.fromkeys(words(r"\iff \Leftrightarrow"), "makes two statements. Test each direction.")
    | dict.fromkeys(DOTS, "leaves out terms that cannot be told from their neighbours.")
)

# Shorthands so common that they need no preamble. A user's own definitions replace them.
USUAL_MACROS = r"""
\def\R{\mathbb{R}} \def\RR{\mathbb{R}} \def\reals{\mathbb{R}} \def\N{\mathbb{N}}
\def\NN{\mathbb{N}} \def\Z{\mathbb{Z}} \def\ZZ{\mathbb{Z}} \def\E{\mathbb{E}} \def\EE{\mathbb{E}}
\def\P{\mathbb{P}} \def\PP{\mathbb{P}} \def\Prob{\mathbb{P}} \def\cN{\mathcal{N}}
"""
