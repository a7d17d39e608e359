"""The author's macros and environments: how each is defined, and what a call stands for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .tokens import Stream, Token, spelled, tokenise, tokens_at

# Authors redefine these for their looks alone, in TeX far beyond what is read here.
_KEPT = re.compile(
    r"\\(begin|end|item|label|(eq|c|C|auto)?ref|cite[pt]?|(sub)*section|chapter|(sub)?paragraph"
    r"|left|right|[td]?frac|sqrt|sum|prod|(wide)?(bar|hat|tilde|check)|overline|emph|tag|text"
    r"|maketitle|(normal|footnote|script)size|small|tiny|(?i:large|huge)|caption|thanks|appendix"
    r"|footnote|input|include|qed(here)?|(end)?proof|def|let|newtheorem|[^A-Za-z@])"
)
ABSENT, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"


@dataclass(frozen=True)
class Parameter:
    default: Sequence[Token] | None = None  # it is optional, in square brackets
    until: tuple[str, ...] = ()  # it runs up to these tokens, as \def allows
    star: bool = False


@dataclass(frozen=True)
class Macro:
    body: Sequence[Token]
    parameters: Sequence[Parameter] = ()
    prefix: tuple[str, ...] = ()  # what a \def expects before its first parameter
    final: bool = False  # \let to a command of LaTeX's own, which later macros do not change

    def arguments(self, call: Token, stream: Stream) -> list[Sequence[Token]]:
        for text in self.prefix:
            stream.take(text)
        return [_argument(parameter, call, stream) for parameter in self.parameters]

    def filled(self, call: Token, arguments: Sequence[Sequence[Token]]) -> list[Token]:
        """The body stands on the line of the call, and each argument stays on its own."""
        tokens: list[Token] = []
        body = iter(self.body)
        for text, _ in body:
            if text == "#":
                text = next(body, call).text
                if text in tuple("123456789"[: len(arguments)]):
                    tokens += arguments[int(text) - 1]
                    continue
            tokens.append(Token(text, call.place))
        return tokens


def _argument(parameter: Parameter, call: Token, stream: Stream) -> Sequence[Token]:
    if parameter.star:
        return tokens_at(call.place, TRUE if stream.take("*") else FALSE)
    if parameter.until:
        return stream.until(*parameter.until)
    if parameter.default is None:
        return stream.argument()
    given = stream.optional()
    return [Token(text, call.place) for text, _ in parameter.default] if given is None else given


class Definitions:
    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self.environments: dict[str, tuple[Macro, Macro]] = {}
        self.theorems: dict[str, str] = {}  # an environment's name, and the heading it prints

    def read(self, definer: Token, stream: Stream) -> None:
        stream.take("*")
        DEFINERS[definer.text](self, definer, stream)

    def _set(self, name: str, macro: Macro) -> None:
        if name.startswith("\\") and not _KEPT.fullmatch(name):
            self.macros[name] = macro

    def _command(self, definer: Token, stream: Stream) -> None:
        name, parameters = stream.name(), _counted_parameters(stream)
        body = stream.argument()
        if definer.text != r"\providecommand" or name not in self.macros:
            self._set(name, Macro(body, parameters))

    def _document_command(self, definer: Token, stream: Stream) -> None:
        name, letters = stream.name(), Stream(stream.argument())
        parameters: list[Parameter] = []
        understood = True
        while letters:
            letter = letters.pop().text
            if letter in ("m", "s"):
                parameters.append(Parameter(star=letter == "s"))
            elif letter in ("o", "O"):
                absent = tokens_at(definer.place, ABSENT)
                parameters.append(Parameter(letters.argument() if letter == "O" else absent))
            elif letter not in (" ", "+"):
                understood = False
        body = stream.argument()
        if understood:
            self._set(name, Macro(body, parameters))

    def _def(self, definer: Token, stream: Stream) -> None:
        name = stream.name()
        marks: list[list[str]] = [[]]
        while stream.peek() not in ("", "{"):
            text = stream.pop().text
            if text == "#" and stream.peek().isdigit():
                stream.pop()
                marks.append([])
            else:
                marks[-1].append(text)
        parameters = [Parameter(until=tuple(mark)) for mark in marks[1:]]
        self._set(name, Macro(stream.argument(), parameters, tuple(marks[0])))

    def _let(self, definer: Token, stream: Stream) -> None:
        name = stream.name()
        stream.take("=")
        target = stream.argument()[:1]
        if spelled(target) in (r"\relax", r"\undefined", r"\@undefined"):
            self.macros.pop(name, None)
        else:
            self._set(name, self.macros.get(spelled(target), Macro(target, final=True)))

    def _operator(self, definer: Token, stream: Stream) -> None:
        name, body = stream.name(), stream.argument()
        word = re.fullmatch(r"(?:\\(?:text|math)(?:up|rm|sf)?\{)?([A-Za-z]+)\}?", spelled(body))
        if word:
            body = tokens_at(definer.place, r"\operatorname", "{", *word[1], "}")
        self._set(name, Macro(body))

    def _delimiter(self, definer: Token, stream: Stream) -> None:
        name = stream.name()
        has_body = definer.text.endswith("X")
        count = max(len(_counted_parameters(stream)), 1)
        opening, closing = stream.argument(), stream.argument()
        inside = spelled(stream.argument()) if has_body else "#1"
        # A star and a size come first, so the author's parameters move up by two.
        inside = re.sub(r"#(\d)", lambda found: f"#{int(found[1]) + 2}", inside)
        body = rf"\left{spelled(opening)} {inside} \right{spelled(closing)}"
        parameters = [Parameter(star=True), Parameter(()), *[Parameter()] * count]
        self._set(name, Macro(tokenise(body.replace(r"\delimsize", "") + "%", ""), parameters))

    def _environment(self, definer: Token, stream: Stream) -> None:
        name, parameters = stream.name(), _counted_parameters(stream)
        self.environments[name] = Macro(stream.argument(), parameters), Macro(stream.argument())

    def _theorem(self, definer: Token, stream: Stream) -> None:
        name = stream.name()
        stream.optional()
        self.theorems[name] = stream.name()
        stream.optional()
        if definer.text == r"\spnewtheorem":
            stream.skip(arguments=2)

    def _declared_theorem(self, definer: Token, stream: Stream) -> None:
        before, name, after = stream.optional(), stream.name(), stream.optional()
        heading = re.search(r"\b(?:name|title)\s*=\s*\{?([^,}]+)", spelled(before or after or ()))
        self.theorems[name] = heading[1] if heading else name


def _counted_parameters(stream: Stream) -> list[Parameter]:
    count = spelled(stream.optional() or ())
    if count not in tuple("123456789"):
        return []
    return [Parameter(stream.optional()), *[Parameter()] * (int(count) - 1)]


DEFINERS: dict[str, Callable[[Definitions, Token, Stream], None]] = {
    f"\\{name}": read
    for names, read in [
        ("newcommand renewcommand providecommand DeclareRobustCommand", Definitions._command),
        ("NewDocumentCommand RenewDocumentCommand", Definitions._document_command),
        ("DeclareDocumentCommand ProvideDocumentCommand", Definitions._document_command),
        ("def gdef edef xdef", Definitions._def),
        ("let", Definitions._let),
        ("DeclareMathOperator", Definitions._operator),
        ("DeclarePairedDelimiter DeclarePairedDelimiterX", Definitions._delimiter),
        ("newenvironment renewenvironment", Definitions._environment),
        ("newtheorem spnewtheorem newdefinition newmdtheoremenv", Definitions._theorem),
        ("declaretheorem", Definitions._declared_theorem),
    ]
    for name in names.split()
}
