"""Users' text in LaTeX. Maths is kept only if it can do nothing but typeset; the rest is text."""

import re
from functools import cache
from typing import Any

_GREEK = """
alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi
varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi
Sigma Upsilon Phi Psi Omega
"""
_OPERATORS = """
arccos arcsin arctan arg cos cosh det dim exp inf ker lg lim liminf limsup ln log max min Pr sin
sinh sup tan tanh sum prod int bigcup bigcap bigotimes bigoplus limits nolimits bmod
"""
_SYMBOLS = """
le leq ge geq leqslant geqslant ne neq lesssim gtrsim asymp approx sim simeq equiv propto ll gg prec
succ preceq succeq in notin ni subset subseteq supset supseteq cup cap setminus to mapsto rightarrow
leftarrow longrightarrow Rightarrow Leftarrow Longrightarrow Leftrightarrow implies iff xrightarrow
uparrow downarrow cdot times div pm mp circ ast star otimes oplus odot wedge vee land lor neg not
forall exists infty partial nabla ell top bot perp prime dagger emptyset varnothing angle mid
parallel colon ldots cdots dots vdots ddots langle rangle lvert rvert lVert rVert vert Vert lfloor
rfloor lceil rceil lbrace rbrace backslash
"""
_TAKING_TWO = "frac tfrac dfrac binom overset underset stackrel"
_TAKING_ONE = """
sqrt left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr hat widehat bar
overline underline tilde widetilde dot ddot vec check substack underbrace overbrace text textrm
textbf textit mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol operatorname
mathop mathbin mathrel xrightarrow
"""
_LAYOUT = "quad qquad displaystyle textstyle rm"
_ARGUMENTS = {f"\\{name}": 1 for name in _TAKING_ONE.split()}
_ARGUMENTS |= {f"\\{name}": 2 for name in _TAKING_TWO.split()}
_COMMANDS = {*f"{_GREEK} {_OPERATORS} {_SYMBOLS} {_LAYOUT} {_TAKING_ONE} {_TAKING_TWO}".split()}
_ENVIRONMENT = re.compile(
    r"\\begin\{(aligned|gathered|cases|[pb]?matrix|smallmatrix)\}(.*?)\\end\{\1\}", re.DOTALL
)
_GREEK_BEFORE_SIGN = re.compile(rf"\\({'|'.join(_GREEK.split())})(?= [-+=<>])")
_FUNCTION_AT_END = re.compile(r"\\(log|ln|exp|sin|cos|tan)\s*$")
_FACTOR_AT_START = re.compile(r"\s*([\w(]|\\(\||lVert|left|sum|int|sqrt|log|frac|math))")
_ESCAPES = {
    **{character: f"\\{character}" for character in "{}#$%&_"},
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
# What pylatexenc leaves out or spells oddly.
_PLAIN_FORMS = {
    "|": "‖", "lVert": "‖", "rVert": "‖", "Vert": "‖", "lvert": "|", "rvert": "|", "top": "T",
    "le": "≤", "ge": "≥", "ne": "≠", "implies": " ⇒ ", "iff": " ⇔ ", "succeq": "⪰", "preceq": "⪯",
    "Pr": "Pr", "det": "det", "dim": "dim", "ker": "ker", "colon": ":", "star": "*", "quad": " ",
}  # fmt: skip


def safe_maths(latex: str) -> str:
    """The maths as written, or as inert text if it is malformed or uses an unknown command."""
    maths = _with_commands_for_symbols(" ".join(latex.strip().strip("$").split()))
    return maths if _only_typesets(maths) else rf"\text{{{as_text(latex)}}}"


def as_text(text: str) -> str:
    """Text that LaTeX prints as it stands."""
    return "".join(_ESCAPES.get(c) or _encoded(c) for c in " ".join(text.split()))


def as_unicode(latex: str) -> str:
    """Maths made readable in a terminal."""
    if "\\" not in latex or not _only_typesets(_with_commands_for_symbols(latex.strip("$"))):
        return latex
    # Braces around a long index or exponent carry meaning, and would otherwise be dropped.
    grouped = re.sub(r"([_^])\{([^{}]*[^\w{}\\][^{}]*)\}", r"\1(\2)", latex.strip("$"))
    grouped = re.sub(r"\^\{(\w*[A-Za-z]\w+|\w+[A-Za-z])\}", r"^(\1)", grouped)
    grouped = _GREEK_BEFORE_SIGN.sub(r"\g<0>{}", grouped)  # or the command swallows the space
    text = _reader().latex_to_text(grouped.replace("&", " ").replace(r"\\", "; "))
    return " ".join(re.sub("[≤≥≲≳≍⪯⪰∈]", r" \g<0> ", text).split())


def _only_typesets(maths: str) -> bool:
    # Alignment marks are at home inside an environment, and nowhere else.
    maths = _ENVIRONMENT.sub(lambda m: "{" + re.sub(r"\\\\|(?<!\\)&", " ", m[2]) + "}", maths)
    maths = re.sub(r"\\substack\{[^{}]*\}", lambda m: m[0].replace(r"\\", " "), maths)
    commands = re.findall(r"\\([A-Za-z]+|.?)", maths, re.DOTALL)
    if not all(name in _COMMANDS or name in set("{}|,;:! %#&_") for name in commands):
        return False
    bare = re.sub(r"\\[^A-Za-z]", ".", maths)
    texts = re.findall(r"\\text[a-z]*\{([^{}]*)\}", bare)
    return not (
        re.search(r"[%#$&]|\^\^|[^ -~\s]|[_^]\s*($|[_^}])", bare)
        or re.search(r"([_^])(\w|\{[^{}]*\})\s*\1", bare)
        or any(re.search(r"[_^]|\\[A-Za-z]", text) for text in texts)
        or commands.count("left") != commands.count("right")
        or not _balanced(bare)
        or not _has_arguments(maths)
    )


def _has_arguments(maths: str) -> bool:
    r"""Whether each command that takes arguments has them, unlike \frac{1}."""
    tokens = re.findall(r"\\[A-Za-z]+|\\.|\S", maths)
    for position, token in enumerate(tokens):
        following = iter(tokens[position + 1 :])
        for _ in range(_ARGUMENTS.get(token, 0)):
            first = next(following, "}")
            if first in ("}", "_", "^"):
                return False
            depth = int(first == "{")
            while depth:
                inner = next(following, "}")
                depth += (inner == "{") - (inner == "}")
    return True


def _balanced(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character == "{") - (character == "}")
        if depth < 0:
            return False
    return depth == 0


def _with_commands_for_symbols(maths: str) -> str:
    """σ becomes \\sigma, since pdflatex reads no Greek."""
    return "".join(
        c if c.isascii() else re.sub(r"^\\ensuremath\{(.*)\}$", r"\1 ", _encoded(c)) for c in maths
    )


def _encoded(character: str) -> str:
    """The character in commands that plain LaTeX with amssymb knows, or its code point."""
    if character.isascii():
        return character if character.isprintable() else " "
    from pylatexenc.latexencode import unicode_to_latex

    encoded = unicode_to_latex(character, unknown_char_policy="keep", unknown_char_warning=False)
    symbol = re.fullmatch(r"\\ensuremath\{\\([A-Za-z]+)\}", encoded)
    accented = re.fullmatch(r"""\\(['"`^~=.]|[cvuH](?=\{))\{?\\?[A-Za-z]\}?""", encoded)
    if (symbol and symbol[1] in _COMMANDS) or accented:
        return encoded
    plain = {"–": "--", "—": "---", "’": "'", "‘": "`", "“": "``", "”": "''", "ß": r"\ss{}"}
    return plain.get(character, f"[U+{ord(character):04X}]")


@cache
def _reader() -> Any:
    from pylatexenc import latex2text, latexwalker, macrospec

    def fraction(node: Any, l2tobj: Any) -> str:
        sides = [l2tobj.nodelist_to_text([side]).strip() for side in node.nodeargd.argnlist]
        text = "/".join(side if re.fullmatch(r"[\w^.]+", side) else f"({side})" for side in sides)
        # On one line, log a/b and 1/n x would say something else.
        source = node.parsing_state.s
        before, after = source[: node.pos], source[node.pos + node.len :]
        crowded = _FUNCTION_AT_END.search(before) or _FACTOR_AT_START.match(after)
        return f"({text})" if crowded else text

    fractions = ("frac", "tfrac", "dfrac")
    parsing = latexwalker.get_default_latex_context_db()
    parsing.add_context_category(
        "maths", prepend=True, macros=[macrospec.std_macro(name, "{{") for name in fractions]
    )
    forms = {**_PLAIN_FORMS, **dict.fromkeys(fractions, fraction)}
    printing = latex2text.get_default_latex_context_db()
    printing.add_context_category(
        "maths", prepend=True, macros=[latex2text.MacroTextSpec(*item) for item in forms.items()]
    )

    class Reader(latex2text.LatexNodes2Text):
        def latex_to_text(self, latex: str, **flags: Any) -> str:
            return super().latex_to_text(latex, latex_context=parsing, **flags)

    return Reader(printing, strict_latex_spaces="based-on-source")
