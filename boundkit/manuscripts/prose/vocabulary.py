"""The words of hypotheses. A word that is not here makes its clause "not understood"."""

from .sentences import cue

# Each quality, the words for it, and what it says of a symbol, as premises with "@" for the symbol.
# "#" stands for the formula that goes with the words, as in "$L$-smooth".
QUALITIES: dict[str, tuple[str, tuple[str, ...]]] = {
    "psd": (
        r"(positive|non-?negative)[- ]semi[- ]?definite|non-?negative[- ]definite|psd|p\.s\.d",
        ("@ is positive semidefinite",),
    ),
    "pd": (r"(strictly )?positive[- ]definite|spd", ("@ is positive definite",)),
    "distribution": (
        r"probability (vectors?|distributions?|weights)",
        ("@ is a probability vector",),
    ),
    "sums to one": (r"(that |which )?(sum|sums|summing|add up|adding up) to (one|1)", ()),
    "unit": (
        r"(of|with|has|have) (unit (euclidean )?(norm|length)|(norm|length) (one|1))|unit(-norm)?",
        ("@ is a unit vector",),
    ),
    "entries ≥ 0": (r"(with|has|have) non-?negative (entries|coordinates|terms)", (r"@ \ge 0",)),
    "entries > 0": (r"(with|has|have) positive (entries|coordinates|terms)", ("@ > 0",)),
    "orthonormal": (r"(with|has|have) orthonormal columns", (r"@^\top @ = I",)),
    "positive": (r"(strictly )?positive", ("@ > 0",)),
    "nonnegative": (r"non[- ]?negative", (r"@ \ge 0",)),
    "negative": (r"(strictly )?negative", ("@ < 0",)),
    "nonpositive": (r"non[- ]?positive", (r"@ \le 0",)),
    "nonzero": (r"non[- ]?zero", (r"@ \ne 0",)),
    "natural": (r"natural numbers?", (r"@ \in \mathbb{N}",)),
    "count": (r"(time )?horizons?|dimensions?|sample sizes?", (r"@ \in \mathbb{N}",)),
    "integer": (r"integers?|whole numbers?", (r"@ \in \mathbb{Z}",)),
    "number": (r"(real )?(numbers?|scalars?)|reals", (r"@ \in \mathbb{R}",)),
    "real": (r"real(-valued)?", (r"@ \in \mathbb{R}",)),
    "step": (r"step[- ]?sizes?|learning rates?", ("@ > 0",)),
    "vector": (r"(column )?vectors?", ("@ is a vector",)),
    "square": (r"square", ("@ is a square matrix",)),
    "matrix": (r"matrix|matrices", ("@ is a matrix",)),
    "symmetric": (r"symmetric", ("@ is symmetric",)),
    "invertible": (r"invertible|non-?singular", ("@ is invertible",)),
    "orthogonal": (r"orthogonal(?= matri)", ("@ is orthogonal",)),
    "diagonal": (r"diagonal", ("@ is diagonal",)),
    "nonincreasing": (r"non-?increasing", ("@ is nonincreasing",)),
    "nondecreasing": (r"non-?decreasing", ("@ is nondecreasing",)),
    "strongly convex": (r"\$ (- )?strongly[- ]convex", ("@ is #-strongly convex",)),
    "smooth": (r"\$ (- )?(smooth|gradient[- ]lipschitz)", ("@ is #-smooth",)),
    "lipschitz": (r"\$ (- )?lipschitz( continuous)?", ("@ is #-Lipschitz",)),
    "minimiser": (
        r"(the |a |an )?(global )?(minimi[sz]er|optimi[sz]er) of \$",
        ("@ is a minimizer of #",),
    ),
    "dimensional": (r"\$ - dimensional", (r"@ \in \mathbb{R}^{#}",)),
    "convex": (r"convex", ("@ is convex",)),
    "concave": (r"concave", ("@ is concave",)),
    "function": (r"(continuously )?differentiable|functions?", ()),
    "gaussian": (r"standard (normal|gaussian)s?", (r"@ \sim \mathcal{N}(0, 1)",)),
    "rademacher": (r"rademacher", (r"@ \sim \mathrm{Rademacher}",)),
    "independent": (r"independent( and identically distributed)?|i\.i\.d|iid", ("@ independent",)),
    "random": (r"random variables?", ()),
    "constant": (r"constants?", ()),
    "role": (r"momentum|discount factor|(confidence|accuracy|noise) level|gap|radius|margin", ()),
    "sequence": (r"(finite )?sequences?( of)?", ()),
    "plain": (r"parameters?|points?|weights?|values?|of the same (size|dimension|length)", ()),
}
SHAPED = {"psd", "pd", "unit", "vector", "square", "matrix", "symmetric", "invertible"}
SHAPED |= {"orthogonal", "diagonal", "orthonormal", "dimensional"}
OF_FUNCTIONS = {"strongly convex", "smooth", "lipschitz", "convex", "concave", "function"}
SIGNED = {"positive", "nonnegative", "negative", "nonpositive", "nonzero"}
COMPARISONS = {
    r"at most|no (larger|greater|more) than|not exceeding|less than or equal to": r"\le",
    r"at least|no (smaller|less) than|greater than or equal to": r"\ge",
    r"(strictly )?(less|smaller) than": "<",
    r"(strictly )?(greater|larger|bigger) than": ">",
}
NUMBERS = {"zero": "0", "one": "1", "two": "2"}

# The other words, by their part in a clause. Where several match, the first one counts.
CITES = (
    r"(under |in |with )?(the )?(same )?((assumptions|conditions|hypotheses|setting|notation) "
    r"(of|in|as in) )?\[ref\]( (,|and) \[ref\])*( holds?| (is|are) satisfied)?"
)
BINDS = r"let|for|given|fix|consider|take|pick|choose|(fix|tak|pick|choos|lett)ing"
JOINS = r"""such that|so that|s\.t|subject to|(that|which) satisf(y|ies)|satisf(y|ies|ying)|obeys?
    |obeying|for which|suppose|assume|assuming|if|whenever|when|provided|as long as|where|here|with
    |define|defining|set|setting|put|putting|write|writing|denote|denoting|that|then|impl(y|ies)
    |(is |be )?(defined|given) (by|as)|(an update )?of the form|(in )?(the )?case( \d| [ivx]+)?|at
    |;|:|\(|\)|•"""
# These begin like an opening word or like "is", and say nothing.
IDIOMS = r"""in (particular|addition)|(is|are) (true|valid)|one has|in what follows
    |from (now|here) on|(in|for) (this|the (rest|remainder) of (the|this))
    ( paper| note| work| section| appendix| chapter)"""
IS = r"be|is|are|being|denotes?(?= (an?|the) )"
IN = r"""((lies?|lying|(takes?|taking) values|(with|has|have) (values|entries|coordinates)) )?in
    |belong(s|ing)? to|from"""
_NAME_OF_A_TERM = r"""(the|its|their) (((binomial|harmonic|partial|geometric|tail|euclidean
    |binary|relative|arithmetic|natural|frobenius|operator|spectral|kl) ){0,2}(sum|product|norm
    |coefficient|trace|determinant|logarithm|expression|quantity|ratio|series|entropy|divergence
    |mean|average|exponential|factorial)s?|(exponential|logistic|sigmoid) function)
    ( (is|are) (related|bounded|controlled|given) (by|as)|(?= (satisf\w+|obeys?)))"""
EMPTY = rf"""{_NAME_OF_A_TERM}|an?|any|all|every|each|arbitrary|fixed|both|also|further(more)?
    |moreover|in addition|additionally|now|next|first|finally|we|us|one has|have|has|get|obtain|it
    |holds?|true|always|there holds|(the )?following( \w+)?(?= (holds?|is true|are true|is valid|:))
    |the following|inequalit(y|ies)|identit(y|ies)|((elementary|upper|lower|two-sided) )?bounds?
    |estimates?|in particular|consequently|hence|thus|therefore|follows|while|whereas|similarly
    |likewise|equivalently|i\.e|(two|three|four)(?= [a-z$])|pairs?( of)?|choices? of
    |((open|closed|half-open) )?(interval|range)(?= \$)|[ivx]+(?= \))|[b-e1-9](?= \))
    |throughout( (the|this) \w+)?
    |henceforth|hereafter|will|shall|recall"""

# With one of these, even the parts of a clause that were read may not be meant.
REVERSES = cue(r"or|not|no(?! \w+ than)|never|nor|neither|either|unless|except|cannot|fails?|false")
