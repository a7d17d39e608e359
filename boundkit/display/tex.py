"""Users' text in LaTeX. Maths is kept only if it can do nothing but typeset; the rest is text."""

import re
import unicodedata

_GREEK = """
alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi
varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi
Sigma Upsilon Phi Psi Omega
"""
_OPERATORS = """
arccos arcsin arctan arg cos cosh det dim exp inf ker lg lim liminf limsup ln log max min Pr sin
sinh sup tan tanh sum prod int bigcup bigcap bigotimes bigoplus limits nolimits bmod cot sec csc
coth deg gcd hom iint oint bigvee bigwedge
"""
_SYMBOLS = """
le leq ge geq leqslant geqslant ne neq lesssim gtrsim asymp approx sim simeq equiv propto ll gg prec
succ preceq succeq in notin ni subset subseteq supset supseteq cup cap setminus to mapsto rightarrow
leftarrow longrightarrow Rightarrow Leftarrow Longrightarrow Leftrightarrow implies iff xrightarrow
uparrow downarrow cdot times div pm mp circ ast star otimes oplus odot wedge vee land lor neg not
forall exists infty partial nabla ell top bot perp prime dagger emptyset varnothing angle mid
parallel colon ldots cdots dots vdots ddots langle rangle lvert rvert lVert rVert vert Vert lfloor
rfloor lceil rceil lbrace rbrace backslash surd lessapprox gtrapprox precsim succsim cong doteq
triangleq nleq ngeq nless ngtr subsetneq sqcup sqcap bullet sharp flat natural hbar aleph imath
jmath ominus oslash lnot nexists gets leftrightarrow longmapsto nearrow searrow triangle square
intercal S
"""
_TAKING_TWO = "frac tfrac dfrac binom tbinom dbinom overset underset stackrel"
_TAKING_ONE = """
sqrt left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr hat widehat bar
overline underline tilde widetilde dot ddot vec check substack underbrace overbrace text textrm
textbf textit mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol operatorname
mathop mathbin mathrel xrightarrow breve pmod textsf texttt textsc textup textnormal pmb
"""
_LAYOUT = "quad qquad displaystyle textstyle rm mathopen mathclose"
_ARGUMENTS = {f"\\{name}": 1 for name in _TAKING_ONE.split()}
_ARGUMENTS |= {f"\\{name}": 2 for name in _TAKING_TWO.split()}
_COMMANDS = {*f"{_GREEK} {_OPERATORS} {_SYMBOLS} {_LAYOUT} {_TAKING_ONE} {_TAKING_TWO}".split()}
_ENVIRONMENT = re.compile(
    r"\\begin\{(aligned|gathered|cases|[pb]?matrix|smallmatrix)\}(.*?)\\end\{\1\}", re.DOTALL
)
_ESCAPES = {
    **{character: f"\\{character}" for character in "{}#$%&_"},
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
# Signs that pylatexenc leaves out, or sets with other packages.
_SIGNS = {
    "√": r"\surd", "‖": r"\|", "−": "-", "×": r"\times", "·": r"\cdot", "±": r"\pm", "÷": r"\div",
    "°": r"{}^{\circ}", "′": r"{}'", "…": r"\ldots", "→": r"\to", "←": r"\leftarrow", "µ": r"\mu",
    "⊤": r"\top", "⪰": r"\succeq", "⪯": r"\preceq", "⟨": r"\langle", "⟩": r"\rangle", "¬": r"\neg",
    "†": r"\dagger", "∆": r"\Delta", "ϵ": r"\epsilon", "⇒": r"\Rightarrow", "§": r"\S",
}  # fmt: skip
_LETTERS = {
    "–": "--", "—": "---", "’": "'", "‘": "`", "“": "``", "”": "''", "ß": r"\ss{}", "ø": r"\o{}",
    "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "å": r"\aa{}", "Å": r"\AA{}", "æ": r"\ae{}",
    "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ı": r"\i{}",
}  # fmt: skip
ACCENT_MARKS = {
    "hat": "\u0302", "tilde": "\u0303", "bar": "\u0305", "dot": "\u0307", "ddot": "\u0308",
    "check": "\u030c", "breve": "\u0306", "vec": "\u20d7", "underline": "\u0332",
}  # fmt: skip
_ACCENTS = {mark: name for name, mark in ACCENT_MARKS.items()} | {"\u0304": "bar"}
_ALPHABETS = {
    "DOUBLE-STRUCK": "mathbb",
    "SCRIPT": "mathcal",
    "FRAKTUR": "mathfrak",
    "BOLD": "mathbf",
}
_SCRIPTS = {"<super>": "^", "<sub>": "_"}


def safe_maths(latex: str) -> str:
    """The maths as written, or as inert text if it is malformed or uses an unknown command."""
    maths = with_commands_for_symbols(" ".join(latex.strip().strip("$").split()))
    return maths if only_typesets(maths) else rf"\text{{{as_text(latex)}}}"


def as_text(text: str) -> str:
    """Text that LaTeX prints as it stands."""
    pieces = _clusters(" ".join(text.split()))
    return "".join(_ESCAPES.get(piece) or _in_text(piece) for piece in pieces)


def only_typesets(maths: str) -> bool:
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


def with_commands_for_symbols(maths: str) -> str:
    """σ² becomes \\sigma^{2}, since pdflatex reads neither."""
    return "".join(
        piece if piece.isascii() else f"{_in_maths(piece) or piece} " for piece in _clusters(maths)
    )


def _clusters(text: str) -> list[str]:
    """Characters with their accents, and runs of superscripts or of subscripts."""
    pieces: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        continues = pieces and _script(character) and _script(character) == _script(pieces[-1][0])
        if continues or (pieces and character in _ACCENTS):
            pieces[-1] += character
        else:
            pieces.append(character)
    return pieces


def _script(character: str) -> str:
    return _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0], "")


def _in_text(piece: str) -> str:
    """In commands that plain LaTeX with amssymb knows, or else as code points."""
    if piece.isascii():
        return piece if piece.isprintable() else " "
    encoded = _by_pylatexenc(piece)
    if re.fullmatch(r"""\\(['"`^~=.]|[cvuHr](?=\{))\{?\\?[A-Za-z]\}?""", encoded):
        return encoded
    if piece in _LETTERS:
        return _LETTERS[piece]
    if maths := _in_maths(piece):
        return rf"\ensuremath{{{maths}}}"
    return "".join(f"[U+{ord(character):04X}]" for character in piece)


def _in_maths(piece: str) -> str | None:
    if piece.isascii():
        return piece if piece.isalnum() or piece in "+-=()/" else None
    if piece in _SIGNS:
        return _SIGNS[piece]
    plain, parts = unicodedata.normalize("NFKC", piece), unicodedata.normalize("NFD", piece)
    if mark := _script(piece[0]):
        inner = [None if _script(each) else _in_maths(each) for each in plain]
        return f"{mark}{{{''.join(map(str, inner))}}}" if all(inner) else None
    if len(parts) > 1 and parts[-1] in _ACCENTS:
        base = _in_maths(parts[:-1])
        return base and rf"\{_ACCENTS[parts[-1]]}{{{base}}}"
    if fraction := re.fullmatch(r"([0-9]+)⁄([0-9]+)", plain):
        return rf"\tfrac{{{fraction[1]}}}{{{fraction[2]}}}"
    symbol = re.fullmatch(r"\\ensuremath\{(\\([A-Za-z]+))\}", _by_pylatexenc(piece))
    if symbol and symbol[2] in _COMMANDS:
        return symbol[1]
    if plain == piece or len(plain) > 1 or not (letter := _in_maths(plain)):
        return None
    name = unicodedata.name(piece[0], "")
    font = next((font for word, font in _ALPHABETS.items() if word in name), None)
    return rf"\{font}{{{letter}}}" if font and plain.isascii() else letter


def _by_pylatexenc(piece: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    return unicode_to_latex(piece, unknown_char_policy="keep", unknown_char_warning=False)
