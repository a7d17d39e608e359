"""The words of hypotheses. A word that is not here makes its clause "not understood"."""

from .sentences import cue

# Each quality, the words for it, and what it says of a symbol, as premises with "@" for the symbol.
# Each "#" stands for the next formula among the words, as in "$L$-smooth".
# A noun that says what a parameter is for, as in "clipping threshold" and "exploration rate".
_PURPOSE = (
    r"(?!vanish|decreas|increas|limit|result|correspond|m(in|ax)im|optim|bound)\w+(ing|ion|ity)"
)
_VARIABLES = r"( distribution|(ly)? distributed|( random)?( variables?)?)"
QUALITIES: dict[str, tuple[str, tuple[str, ...]]] = {
    "psd": (
        r"(positive|non-?negative)[- ]semi[- ]?definite|non-?negative[- ]definite|psd|p\.s\.d",
        ("@ is positive semidefinite",),
    ),
    "pd": (r"(strictly )?positive[- ]definite|spd", ("@ is positive definite",)),
    "distribution on": (
        r"(probability )?distributions? (on|over) \$( (outcomes|points))?",
        (r"@ \in \Delta_{#}",),
    ),
    "distribution": (
        r"probability (vectors?|distributions?|weights)|(lies? )?in the probability simplex",
        ("@ is a probability vector",),
    ),
    "sums to one": (r"(that |which )?(sum|sums|summing|add up|adding up) to (one|1)", ()),
    "sums to zero": (r"(that |which )?(sum|sums|summing|add up|adding up) to (zero|0)", ()),
    "sums to": (
        r"(whose sum (is|equals)|with sum|(that |which )?(sum|add)(s|m?ing)?( up)? to) \$",
        (),
    ),
    "ball": (
        r"(lies? )?in the (closed )?(euclidean )?unit ball of \$",
        (r"@ \in #", r"\|@\| \le 1"),
    ),
    "unit": (
        r"(of|with|has|have) (unit (euclidean )?(norm|length)|(norm|length) (one|1))|unit(-norm)?",
        ("@ is a unit vector",),
    ),
    "entries ≥ 0": (r"(with|has|have) non-?negative (entries|coordinates|terms)", (r"@ \ge 0",)),
    "entries > 0": (r"(with|has|have) positive (entries|coordinates|terms)", ("@ > 0",)),
    "orthonormal": (r"(with|has|have) orthonormal columns", (r"@^\top @ = I",)),
    "spectrum": (
        r"""(all of whose|whose|(with|has|have)( all)?( its)?) (eigenvalues|spectrum)( all)?
        ( (lies?|lying|are|is|contained))? (in|within) \$""",
        (r"\lambda_{\min}(@) \in #", r"\lambda_{\max}(@) \in #"),
    ),
    "least eigenvalue": (
        r"(with|has|whose) (smallest|minimum|least) eigenvalue( is)? \$",
        (r"# = \lambda_{\min}(@)",),
    ),
    "top eigenvalue": (
        r"(with|has|whose) (largest|maximum|top) eigenvalue( is)? \$",
        (r"# = \lambda_{\max}(@)",),
    ),
    "eigenvalues": (r"(with|has) eigenvalues \$", ("# are the eigenvalues of @",)),
    "projection": (r"orthogonal (projection matri(x|ces)|projectors?)", ("@ is a projection",)),
    "conjugate": (r"(h\S+lder[- ])?conjugates?( exponents)?|dual exponents", ()),
    "distinct": (r"distinct", ()),
    "same sign": (r"(of|with|have) the same sign", ()),
    "perpendicular": (r"orthogonal(?! (matri|proj))( to each other)?", ()),
    "positive": (r"(strictly )?positive", ("@ > 0",)),
    "nonnegative": (r"non[- ]?negative", (r"@ \ge 0",)),
    "negative": (r"(strictly )?negative", ("@ < 0",)),
    "nonpositive": (r"non[- ]?positive", (r"@ \le 0",)),
    "nonzero": (r"non[- ]?zero", (r"@ \ne 0",)),
    "natural": (r"natural numbers?", (r"@ \in \mathbb{N}",)),
    "count": (
        r"""(time )?horizons?|dimensions?|(sample|(mini-?)?batch) sizes?
        |number of( local| \w+ing)? (rounds|steps
        |iterations|samples|arms|experts|actions|classes|epochs|trials|observations|workers
        |machines|agents|clients|tasks|layers|features|coordinates|terms)""",
        (r"@ \in \mathbb{N}",),
    ),
    "even": (
        r"even(?= (integer|number|natural|positive))|(?<=is )even|(?<=be )even",
        ("@ is even",),
    ),
    "odd": (r"odd(?= (integer|number|natural|positive))|(?<=is )odd|(?<=be )odd", ("@ is odd",)),
    "integer": (r"integers?|whole numbers?", (r"@ \in \mathbb{Z}",)),
    "number": (r"(real )?(numbers?|scalars?)|reals|angles?", (r"@ \in \mathbb{R}",)),
    "real": (r"real(-valued)?", (r"@ \in \mathbb{R}",)),
    "step": (r"step[- ]?sizes?|learning rates?", ("@ > 0",)),
    "vector": (
        r"""(column )?vectors?
        |(in|of) (an?|the same)( real)? (euclidean|hilbert|inner[- ]product) space""",
        ("@ is a vector",),
    ),
    "square": (r"square", ("@ is a square matrix",)),
    "matrix": (r"matrix|matrices", ("@ is a matrix",)),
    "symmetric": (r"symmetric", ("@ is symmetric",)),
    "invertible": (r"invertible|non-?singular", ("@ is invertible",)),
    "orthogonal": (r"orthogonal(?= matri)", ("@ is orthogonal",)),
    "diagonal": (r"diagonal", ("@ is diagonal",)),
    "nonincreasing": (r"non[- ]?increasing", ("@ is nonincreasing",)),
    "nondecreasing": (r"non[- ]?decreasing", ("@ is nondecreasing",)),
    "increasing": (r"(strictly )?increasing", ("@ is increasing",)),
    "decreasing": (r"(strictly )?decreasing", ("@ is decreasing",)),
    "strongly convex": (r"\$ (- )?strongly[- ]convex", ("@ is #-strongly convex",)),
    "smooth": (
        r"""(whose gradient is \$ (- )?lipschitz( continuous)?)
        |\$ (- )?(smooth|gradient[- ]lipschitz)
        |((with|has|have) )?(an? )?\$ (- )?lipschitz([- ]continuous)? gradients?""",
        ("@ is #-smooth",),
    ),
    "lipschitz": (r"\$ (- )?lipschitz( continuous)?", ("@ is #-Lipschitz",)),
    "minimiser": (
        r"(the |a |an )?(global )?(minimi[sz]er|optimi[sz]er) of \$",
        ("@ is a minimizer of #",),
    ),
    "minimised": (r"(with|has)( an?)?( global)? minimi[sz]er \$", ("# is a minimizer of @",)),
    "dimensional": (r"\$ - dimensional", (r"@ \in \mathbb{R}^{#}",)),
    "convex": (r"convex", ("@ is convex",)),
    "concave": (r"concave", ("@ is concave",)),
    "function": (r"(continuously )?differentiable|functions?", ()),
    "gaussian": (
        r"standard (normal|gaussian)(s| distribution)?",
        (r"@ \sim \mathcal{N}(0, 1)",),
    ),
    "normal": (
        rf"(normal|gaussian){_VARIABLES} with mean \$ and variance \$",
        (r"@ \sim \mathcal{N}(#, #)",),
    ),
    "centred normal": (
        rf"""(cent(re|ere)d|zero-mean|mean-zero) (normal|gaussian){_VARIABLES} with variance \$
        |(normal|gaussian){_VARIABLES} with (mean zero|zero mean) and variance \$""",
        (r"@ \sim \mathcal{N}(0, #)",),
    ),
    "uniform": (r"(uniformly distributed|uniform) (on|over) \$", (r"@ \sim \mathrm{Uniform}#",)),
    "bernoulli": (
        rf"bernoulli({_VARIABLES} with (mean|parameter|success probability) \$| \( \$ \))",
        (r"@ \sim \mathrm{Bernoulli}(#)",),
    ),
    "binomial": (
        rf"binomial{_VARIABLES} with parameters \$ and \$",
        (r"@ \sim \mathrm{Bin}(#, #)",),
    ),
    "poisson": (
        rf"poisson{_VARIABLES} with (mean|parameter|rate) \$",
        (r"@ \sim \mathrm{Poisson}(#)",),
    ),
    "rademacher": (r"rademacher( signs)?", (r"@ \sim \mathrm{Rademacher}",)),
    "independent": (r"independent( and identically distributed)?|i\.i\.d|iid", ("@ independent",)),
    "random": (r"(random )?variables?", ()),
    "constant": (r"constants?", ()),
    "proportion": (
        rf"""{_PURPOSE} (factor|rate|level|probability)
        |((target|failure|error) )?(probabilit(y|ies)|accuracy|tolerance|precision)
        ( (level|parameter))?|(momentum|discount|decay|mixing)( (factor|parameter|rate|weight))?
        |(confidence|significance)( (level|parameter))?""",
        (),
    ),
    "magnitude": (
        rf"""{_PURPOSE} (parameter|threshold|weight|coefficient|scale)|(scale|free) parameter
        |(regulari[sz]ation|ridge|penalty|smoothing|tuning) (parameter|strength|weight)
        |(smoothness|lipschitz) (constant|parameter)
        |regulari[sz]er|temperature|threshold|bandwidth|exponents?|noise level""",
        (),
    ),
    "condition number": (r"condition number", (r"@ \ge 1",)),
    "role": (r"gap|radius|margin|strong[- ]convexity and smoothness (constant|parameter)s", ()),
    "sequence": (r"(finite )?sequences?( of)?", ()),
    "plain": (
        r"""(initial|starting|reference) (value|point)|parameters?|points?|weights?|values?
        |elements?|coefficients?|quantit(y|ies)
        |of (the same|equal|compatible|matching) (size|dimension|length|order)s?""",
        (),
    ),
    "sized": (r"of (size|order|dimensions?) \$", (r"@ \in \mathbb{R}^{#}",)),
}
SHAPED = {"psd", "pd", "unit", "vector", "square", "matrix", "symmetric", "invertible"}
SHAPED |= {
    "orthogonal",
    "diagonal",
    "orthonormal",
    "dimensional",
    "spectrum",
    "projection",
    "sized",
}
LAWS = {"gaussian", "normal", "centred normal", "bernoulli", "binomial", "poisson", "rademacher"}
LAWS |= {"uniform"}
# What is said of exactly two symbols together.
OF_A_PAIR = {
    "conjugate": ("{0}, {1} > 1", "1/{0} + 1/{1} = 1"),
    "distinct": (r"{0} \ne {1}",),
    "same sign": (r"{0} \cdot {1} > 0",),
    "perpendicular": (r"\langle {0}, {1} \rangle = 0",),
}
# What a noun suggests of a number whose range is not given in full.
LIKELY = {"proportion": "0 < @ < 1", "magnitude": "@ > 0"}
ROLES = {"role", "step", "count", "condition number", *LIKELY}
OF_FUNCTIONS = {"strongly convex", "smooth", "lipschitz", "convex", "concave", "function"}
SIGNED = {"positive", "nonnegative", "negative", "nonpositive", "nonzero"}
COMPARISONS = {
    r"at most|not? (larger|greater|more|bigger) than|(does |do )?not exceed(ing)?": r"\le",
    r"(less|smaller) than or equal to|bounded (from )?above by": r"\le",
    r"at least|not? (smaller|less) than|(greater|larger) than or equal to": r"\ge",
    r"bounded (from )?below by": r"\ge",
    r"(strictly )?((less|smaller) than|below(?= (\$|\d|one|zero)))": "<",
    r"(strictly )?((greater|larger|bigger) than|exceed(s|ing)?|above(?= (\$|\d|one|zero)))": ">",
}
SIZES = {
    r"(euclidean )?(norm|length)": r"\|@\|",
    r"(operator|spectral) norm": r"\|@\|_2",
    r"frobenius norm": r"\|@\|_F",
    r"absolute value|modulus|magnitude": "|@|",
}
NUMBERS = {"zero": "0", "one": "1", "two": "2"}

# The other words, by their part in a clause. Where several match, the first one counts.
CITES = (
    r"(under |in |with )?(the )?(same )?((assumptions|conditions|hypotheses|setting|notation) "
    r"(of|in|as in) )?\[ref\]( (,|and|, and) \[ref\])*"
    r"( holds?| (is|are|be) (satisfied|met|in force|in effect))?"
)
BINDS = r"""let|uniformly (in|over)|defined for|for|given|fix|consider|take|pick|choose
    |(fix|tak|pick|choos|lett)ing"""
JOINS = r"""such that|so that|s\.t|subject to|(that|which) satisf(y|ies)|satisf(y|ies|ying)|obeys?
    |obeying|for which|suppose|assume|assuming|if|whenever|when|provided|as (long|soon) as|once
    |where
    |solv(e|es|ing)(?= \$)|denot(e|ing) by|abbreviate|call(?= \$)|substitut(e|ing)|here(?! and)
    |with|define|defining|set|setting
    |put
    |putting|write|writing|denote|denoting|that|then|impl(y|ies)
    |(is |be )?(defined|given) (by|as)|(an update )?of the form|(in )?(the )?case( \d| [ivx]+)?|at
    |;|:|\(|\)|•"""
# These begin like an opening word or like "is", and say nothing.
IDIOMS = r"""in (particular|addition)|(is|are) (true|valid)|one has|in what follows
    |(be|is|are)(?= such that)|(be|is|are) (arbitrary|given|fixed)(?=$| (,|;|and|with|such) ?)
    |here and (below|throughout|in what follows)|as well as|in th(is|at) case|that is(?= ,)
    |in the sense that|namely
    |(we are|one is) given
    |of(?= (non-?negative|positive|real|reals|numbers|integers|vectors)( |$))
    |from (now|here) on|(in|for) (this|the (rest|remainder) of (the|this))
    ( paper| note| work| section| appendix| chapter)"""
IS = r"""(follows?|has|(is |be )?(drawn|sampled) from) (an?|the)(?=( \S+){1,3} distribution)
    |be|((that|which) )?(is|are)|being|denotes?(?= (?!by)[a-z])"""
IN = r"""((lies?|lying|(takes?|taking) values|(with|has|have) (values|entries|coordinates)) )?in
    |belong(s|ing)? to|from|rang(es?|ing) over|(?<=point )of|(?<=points )of|(?<=element )of
    |(?<=elements )of"""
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
REVERSES = cue(
    r"""or(?! equal)|not?(?! (\w+ than|exceed))|never|nor|neither|either|unless|except|cannot|fails?
    |false"""
)
# A hypothesis that stands elsewhere, with no reference to say where.
ALLUDES = cue(
    r"""(suppose|assume|if|whenever)( that)? (the|this|these) (?!following)\w+ (holds?|is true)
    |let \$ (satisfy|obey) (the|this) (?!following)\w+$|one of (?!the form)\S+"""
)
