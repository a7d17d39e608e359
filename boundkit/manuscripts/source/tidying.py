"""Take out of a formula what only arranges it on the page, and spell each relation one way."""

import re

from ...formulas.reading.vocabulary import words
from .environments import INSIDE_A_DISPLAY
from .tokens import PARAGRAPH, SPACE, Stream, Token, spelled, tokens_at

ROW, GAP, DEFINES, UNCERTAIN = r"\\", r"\quad", ":=", r"\overset{?}{=}"
ORDERS = words(r"< > \le \ge \lesssim \gtrsim \preceq \succeq \prec \succ")
TESTED = {"=", *ORDERS}
SIGNS = {*TESTED, DEFINES, "=:", UNCERTAIN} | words(
    r"""\in \notin \ne \sim \approx \simeq \equiv \asymp \propto \ll \gg \subset \subseteq \supset
    \supseteq \to \mapsto \leftarrow"""
)
TEXTS = words(r"\text \textrm \textnormal \textup \textit \mbox \hbox \intertext")
_SPELLINGS = {
    spelling: usual
    for usual, spellings in {
        r"\le": r"\leq \leqslant \leqq ≤ ⩽",
        r"\ge": r"\geq \geqslant \geqq ≥ ⩾",
        "<": r"\lt",
        ">": r"\gt",
        r"\ne": r"\neq ≠",
        r"\in": "∈",
        r"\preceq": r"\preccurlyeq ⪯",
        r"\succeq": r"\succcurlyeq ⪰",
        r"\lesssim": "≲",
        r"\gtrsim": "≳",
        r"\to": r"\rightarrow \longrightarrow",
        r"\leftarrow": r"\gets",
        r"\dots": r"\ldots \dotsc \dotso \hdots …",
        r"\cdots": r"\dotsb \dotsm",
        r"\intertext": r"\shortintertext",
        r"\mathbb": r"\mathds \mathbbm \Bbb",
        r"\frac": r"\nicefrac \sfrac \cfrac",
        DEFINES: r"\coloneqq \coloneq \triangleq \doteq \defeq \eqdef",
        "=:": r"\eqqcolon",
        GAP: r"\qquad \hfill",
        ROW: r"\cr \newline",
    }.items()
    for spelling in spellings.split()
}
_SPACES = {"~", "\\ ", PARAGRAPH, *words(r"\, \; \: \! \> \enspace \thinspace")}
_DROPPED = words(
    r"""\nonumber \notag \qedhere \qed \displaystyle \textstyle \scriptstyle \scriptscriptstyle
    \allowbreak \nobreak \xspace \limits \nolimits \small \footnotesize \tiny \relax \protect
    \IEEEnonumber \IEEEyesnumber \IEEEQEDhere \square \blacksquare \Box \mathstrut \strut"""
)
_DROPPED_WITH_ARGUMENT = words(
    r"\label \tag \phantom \hphantom \vphantom \vspace \color \footnote \textcolor \noalign"
)
_UNWRAPPED = words(
    r"""\ensuremath \lefteqn \boxed \smash \mathrel \mathbin \shoveleft \shoveright \underbrace
    \overbrace \textcolor \mathclap"""
)
_OVER_A_SIGN = (r"\overset", r"\stackrel", r"\underset")
_SPACES_IN_A_GAP = 3


def tidied(tokens: list[Token]) -> list[Token]:
    tokens = _out_of_its_array(tokens)
    stream, kept, spaces = Stream(tokens), [], 0
    if stream.take("{"):  # braces around all of it only keep it on one line
        inside = stream.until("}")
        stream = Stream(inside if inside and not stream else tokens)
    while stream:
        token = stream.pop()
        text = _SPELLINGS.get(token.text, token.text)
        if text == SPACE or text in _SPACES:
            spaces += text not in (SPACE, r"\!", r"\,")
            after_comma = text != SPACE and spelled(kept[-2:]).endswith(",")
            text = GAP if spaces >= _SPACES_IN_A_GAP - after_comma else SPACE
        else:
            spaces = 0
        if len(text) > 1 or text in ":={":
            text = _command(text, token, stream)
        if text:
            kept.append(Token(text, token.place))
    return kept


def _out_of_its_array(tokens: list[Token]) -> list[Token]:
    """An array that fills a display aligns a chain, as eqnarray does."""
    stream = Stream(tokens)
    if not (stream.take(r"\begin") and stream.name() == "array"):
        return tokens
    stream.skip(options=1, arguments=1)
    rows = []
    while stream:
        rows.append(stream.pop())
    end = max((at for at, token in enumerate(rows) if token.text == r"\end"), default=0)
    closing = re.fullmatch(r"\\end ?\{array\} ?([.,]?)", spelled(rows[end:]))
    return rows[:end] + tokens_at(rows[end].place, *closing[1]) if closing else tokens


def _command(text: str, token: Token, stream: Stream) -> str:
    """What stands for the command, if anything does."""
    if text in _DROPPED_WITH_ARGUMENT:
        stream.skip(arguments=1)
    if text in _UNWRAPPED:
        inside = stream.argument()
        if text.endswith("brace") and (stream.take("_") or stream.take("^")):
            while spelled(stream.argument()) in (*TEXTS, r"\mathrm", r"\substack"):
                pass
        stream.push(inside)
    elif text in _OVER_A_SIGN:
        return _decorated(token, stream)
    elif text in (r"\begin", r"\end"):
        name = stream.name()
        if not INSIDE_A_DISPLAY.fullmatch(name):
            stream.push([token._replace(text=f"{{{name}}}")])
            return text
        if text == r"\begin" and name == "alignedat":
            stream.argument()
    elif text == ROW:
        stream.take("*")
        if stream.peek() == "[":
            stream.optional()
        return ROW
    elif text in (r"\hspace", r"\displaybreak", r"\MoveEqLeft"):
        stream.skip(options=text != r"\hspace", arguments=text == r"\hspace")
        return GAP if text == r"\hspace" else ""
    elif text == r"\not":
        return {"=": r"\ne", r"\in": r"\notin"}.get(stream.name(), UNCERTAIN)
    elif text in (r"\left", r"\right") and (stream.take("<") or stream.take(">")):
        stream.push(tokens_at(token.place, r"\langle" if text == r"\left" else r"\rangle"))
    elif text in (r"\mathit", r"\mathop", r"\boldsymbol", r"\bm", r"\mathbf"):
        return _font(token, stream)
    elif text in (":", r"\vcentcolon") and stream.take("="):
        return DEFINES
    elif text == "=" and stream.take(":"):
        return "=:"
    elif text == r"\eqno":
        while stream and stream.pop().text != ROW:
            pass
    elif text == "{" and stream.peek() == r"\color":
        stream.push(stream.until("}"))
    elif not (text in _DROPPED or text in _DROPPED_WITH_ARGUMENT or token.is_directive):
        return text
    return ""


def _font(command: Token, stream: Stream) -> str:
    """A font that changes no meaning is dropped: an italic letter, a bold ∇."""
    inside = stream.argument()
    text = spelled(inside).removeprefix("{}")
    if command.text == r"\mathop" and not text.isalpha():
        stream.push(inside[2:] if spelled(inside[:2]) == "{}" else inside)
    elif text in (r"\nabla", "0") or (command.text == r"\mathit" and len(inside) == 1):
        stream.push(inside)
    else:
        opening, closing = tokens_at(command.place, "{", "}")
        stream.push([opening, *inside, closing])
        return r"\operatorname" if command.text == r"\mathop" else command.text
    return ""


def _decorated(command: Token, stream: Stream) -> str:
    """A sign with its reason above it is that sign, unless the mark changes its meaning."""
    mark, base = stream.argument(), stream.argument()
    sign = _SPELLINGS.get(spelled(base), spelled(base))
    if sign not in SIGNS:
        opening, closing = tokens_at(command.place, "{", "}")
        stream.push([opening, *mark, closing, opening, *base, closing])
        return command.text
    said = re.sub(
        r"\\(text|math)[a-z]*|\\(mbox|tiny|small|rm|scriptsize)\b|[{}$ ]", "", spelled(mark)
    )
    if sign == "=" and re.fullmatch(r"def\.?|\\(Delta|triangle)", said):
        return DEFINES
    return UNCERTAIN if re.fullmatch(r"[?!dDP]|law|a\.s\.|w\.h\.p\.?|.*\\to.*", said) else sign
