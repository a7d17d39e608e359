"""TeX's conditionals. Where the test cannot be decided, the first branch is read."""

import operator
import re
from collections.abc import Mapping

from .macros import ABSENT, TRUE, Macro
from .tokens import SPACE, Stream, Token, spelled

_PRIMITIVE = re.compile(
    r"\\if(true|false|num|x|defined|dim|odd|case|cat|csname|[mvh]mode|inner|void|eof|pdf|@\w+)?"
)
_CHOICE = re.compile(r"\\(@ifstar|@ifnextchar|ifthenelse|If(Boolean|NoValue|Value)(TF|T|F))")
_COMPARISONS = {"=": operator.eq, "<": operator.lt, ">": operator.gt}


class Conditionals:
    def __init__(self, macros: Mapping[str, Macro]) -> None:
        self._macros = macros
        self._flags: dict[str, bool] = {}

    def handles(self, token: Token, stream: Stream) -> bool:
        """Act on the token, if it is part of a conditional."""
        text = token.text
        switch = re.fullmatch(r"\\(.+)(true|false)", text) if text[-1] == "e" else None
        if text == r"\newif":
            self._flags[stream.name()] = False
        elif self._opens(text):
            if not self._holds(text, stream):
                self._skip(stream, (r"\else", r"\fi"))
        elif switch and rf"\if{switch[1]}" in self._flags:
            self._flags[rf"\if{switch[1]}"] = switch[2] == "true"
        elif text == r"\else":
            self._skip(stream, (r"\fi",))
        elif _CHOICE.fullmatch(text):
            stream.push(self._chosen(text, stream))
        else:
            return text == r"\fi"
        return True

    def _opens(self, text: str) -> bool:
        return text in self._flags or bool(_PRIMITIVE.fullmatch(text))

    def _holds(self, test: str, stream: Stream) -> bool:
        if test == r"\ifnum":
            left, sign, right = self._number(stream), stream.name(), self._number(stream)
            return None in (left, right) or _COMPARISONS.get(sign, operator.eq)(left, right)
        if test == r"\ifdefined":
            return stream.name() in self._macros
        if test in (r"\if", r"\ifx"):
            return self._meaning(stream.name()) == self._meaning(stream.name())
        return self._flags.get(test, test != r"\iffalse")

    def _meaning(self, text: str) -> str:
        if text in self._macros:
            return spelled(self._macros[text].body)
        return "" if text.startswith("\\") else text

    def _number(self, stream: Stream) -> int | None:
        digits = self._meaning(stream.name())
        while stream.peek().isdecimal():
            digits += stream.pop().text
        return int(digits) if re.fullmatch("[0-9]{1,10}", digits) else None

    def _skip(self, stream: Stream, ends: tuple[str, ...]) -> None:
        depth = 0
        while stream:
            text = stream.pop().text
            if depth == 0 and text in ends:
                return
            if text == r"\newif":
                stream.name()
            depth += self._opens(text) - (text == r"\fi")

    def _chosen(self, command: str, stream: Stream) -> list[Token]:
        test = "" if command == r"\@ifstar" else stream.name()
        first = [] if re.search("[^T]F$", command) else stream.argument()
        second = [] if command.endswith("T") else stream.argument()
        if command == r"\@ifstar":
            holds = stream.take("*")
        elif command == r"\@ifnextchar":
            while stream.peek() == SPACE:
                stream.pop()
            holds = stream.peek() == test
        elif command == r"\ifthenelse":
            equal = re.fullmatch(r"\\equal\{(.*)\}\{(.*)\}|\\isempty\{(.*)\}", test)
            sides = [self._meaning(side or "") for side in equal.groups()] if equal else [""] * 3
            holds = sides[0] == sides[1] and not (equal and equal[3])
        else:
            tests = {"Boo": test == TRUE, "NoV": test == ABSENT, "Val": test != ABSENT}
            holds = tests[command[3:6]]
        return first if holds else second
