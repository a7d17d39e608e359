"""A manuscript's files as one run of tokens, with the author's macros replaced."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ...decoding import decoded
from ...errors import BoundkitError
from .conditionals import Conditionals
from .environments import is_known
from .macros import DEFINERS, Definitions, Macro
from .tokens import SPACE, Place, Stream, Token, spelled, tokenise, tokens_at

LARGEST_SOURCE = 20_000_000  # bytes in all; a 300-page book has about one million
DEEPEST_INPUT = 40  # TeX itself stops at 15
# A call may yield this many tokens, and so many more for each token of its arguments.
CALL_ALLOWANCE, GROWTH = 20_000, 20
RUNAWAY = r"\RunawayMacro"
_INPUTS = {r"\input", r"\include", r"\subfile", r"\import", r"\subimport", r"\InputIfFileExists"}
_PACKAGES = {r"\usepackage": ".sty", r"\RequirePackage": ".sty", r"\documentclass": ".cls"}
_PART_OF_TEX = re.compile(r"glyphtounicode|xy(pic)?|epsf|pdfcolor|amssym(\.def)?|.*\.(bbl|aux|clo)")


@dataclass(frozen=True)
class SourceProblem:
    """Part of the source that could not be read. An error fails the run, and a warning does not."""

    file: str
    line: int
    message: str
    is_error: bool = True

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {'error' if self.is_error else 'warning'}: {self.message}"


class Expansion:
    def __init__(self, main: str) -> None:
        self.tokens: list[Token] = []
        self.problems: list[SourceProblem] = []
        self.definitions = Definitions()
        self.files: dict[Path, str] = {}  # each file that was read, and its name in reports
        self._conditionals = Conditionals(self.definitions.macros)
        self._folder = os.path.dirname(main)
        self._open: list[Path] = []
        self._of_styles: set[str] = set()  # macros
        self._bytes = 0
        self._allowance = 10 * CALL_ALLOWANCE  # of all calls together
        self._nesting: list[tuple[Path, ...]] = []  # the files that were open at each reading
        self._read(main)

    def read_within(self, path: Path) -> set[str]:
        """The names of this file and of those that it inputs."""
        return {self.files[nested[-1]] for nested in self._nesting if path in nested}

    def _read(self, file: str) -> None:
        path = Path(file).resolve()
        self._bytes += path.stat().st_size + 1000  # so that empty files, input endlessly, count
        if self._bytes > LARGEST_SOURCE:
            raise BoundkitError(f"With {file}, the source is over {LARGEST_SOURCE:,} bytes.")
        tokens = tokenise(decoded(path.read_bytes()), file)
        self._allowance += GROWTH * len(tokens)
        self.files.setdefault(path, file)
        self._open.append(path)
        self._nesting.append(tuple(self._open))
        self._expand(Stream(tokens))
        self._open.pop()

    def _expand(self, stream: Stream) -> None:
        unread, allowance = len(stream), 0  # the file's own tokens lie beneath those of macros
        outermost = None
        while stream:
            token = stream.pop()
            from_file, unread = len(stream) < unread, min(unread, len(stream))
            if token.text[0] != "\\":
                self.tokens.append(self._in_comment(token) if token.is_directive else token)
                continue
            macro = self._macro(token, stream)
            if macro is None:
                self._command(token, stream)
                unread = min(unread, len(stream))
                continue
            arguments = macro.arguments(token, stream)
            if from_file or outermost is None:
                outermost, allowance = token, CALL_ALLOWANCE
            allowance += GROWTH * max(unread - len(stream), 0)
            unread = min(unread, len(stream))
            size = len(macro.body) + 1
            size += sum(t.text == "#" for t in macro.body) * max(map(len, arguments), default=0)
            allowance -= size
            if allowance < 0:
                self._run_away(outermost)
                continue
            self._allowance -= size
            if self._allowance < 0:
                raise BoundkitError(f"{token.place}: {_endless(outermost)}")
            if macro.final:
                self._command(Token(spelled(macro.body) or SPACE, token.place), stream)
            else:
                stream.push(macro.filled(token, arguments))

    def _in_comment(self, comment: Token) -> Token:
        """A condition in a comment may use the author's macros."""
        if not comment.text.startswith("%given"):
            return comment
        start = len(self.tokens)
        written = tokenise(comment.text[1:].partition("%")[0].replace("$", ""), "")
        self._expand(Stream(tokens_at(comment.place, *(token.text for token in written))))
        text, self.tokens[start:] = spelled(self.tokens[start:]), []
        text = re.sub(r" (?=-[A-Za-z]{4})", "", text)  # as in "\beta-smooth"
        return Token(f"%{text}", comment.place)

    def _macro(self, token: Token, stream: Stream) -> Macro | None:
        if token.text not in (r"\begin", r"\end"):
            return self.definitions.macros.get(token.text)
        name = stream.name()
        own = self.definitions.environments.get(name)
        if own is None or is_known(name):
            takes_title = token.text == r"\begin" and not re.search("align|eq|gath|spl|mat", name)
            if takes_title and (title := stream.optional()) is not None:
                # Braces keep the title whole, whatever brackets its macros turn out to hold.
                place = token.place
                stream.push([*tokens_at(place, "[", "{"), *title, *tokens_at(place, "}", "]")])
            stream.push(tokens_at(token.place, "{", *name, "}"))
            return None
        return own[token.text == r"\end"]

    def _run_away(self, call: Token) -> None:
        # A journal's style may hold TeX that is not followed here, and its user cannot mend that.
        problem = SourceProblem(*call.place, _endless(call), call.text not in self._of_styles)
        if problem not in self.problems[-1:]:
            self.problems.append(problem)
            self.tokens.append(Token(RUNAWAY, call.place))
        if (macro := self.definitions.macros.get(call.text)) and not macro.parameters:
            self.definitions.macros[call.text] = Macro(tokens_at(call.place, RUNAWAY))

    def _command(self, token: Token, stream: Stream) -> None:
        if token.text in DEFINERS:
            self.definitions.read(token, stream)
        elif token.text in _INPUTS:
            self._input(token, stream)
        elif token.text in _PACKAGES:
            stream.optional()
            for name in stream.name().split(","):
                file = os.path.join(self._folder, name.strip() + _PACKAGES[token.text])
                if self._is_own(file) and Path(file).resolve() not in self.files:
                    self._read_definitions(os.path.normpath(file))
        elif token.text == r"\endinput":
            while stream:
                stream.pop()
        elif not self._conditionals.handles(token, stream):
            self.tokens.append(token)

    def _read_definitions(self, file: str) -> None:
        """A style file holds much TeX that is not understood, so only its definitions are kept."""
        tokens, problems = len(self.tokens), len(self.problems)
        known = set(self.definitions.macros)
        self._read(file)
        self._of_styles |= self.definitions.macros.keys() - known
        self.tokens[tokens:] = [token for token in self.tokens[tokens:] if token.is_directive]
        del self.problems[problems:]

    def _input(self, command: Token, stream: Stream) -> None:
        name = self._file_name(stream)
        if command.text.endswith("import"):
            name = os.path.join(name, self._file_name(stream))
        folders = (self._folder, os.path.dirname(command.place.file))
        tried = [os.path.normpath(os.path.join(f, name + e)) for f in folders for e in (".tex", "")]
        file = next((file for file in tried if self._is_own(file)), None)
        place, written = command.place, f"{command.text}{{{name}}}"
        if file is None and not self._is_inside(tried[0]):
            self._complain(
                place, f"{written} lies outside the manuscript's folder, and is not read."
            )
        elif file is None:
            if not _PART_OF_TEX.fullmatch(name) and "IfFile" not in command.text:
                missing = tried[bool(Path(name).suffix == ".tex")]
                self._complain(place, f"{written}: the file {missing} is missing.", is_error=True)
        elif (path := Path(file).resolve()) in self._open:
            circle = [self.files[each] for each in self._open[self._open.index(path) :]]
            message = f"{written} is circular: {' -> '.join([*circle, file])}."
            self._complain(place, message, is_error=True)
        elif len(self._open) > DEEPEST_INPUT:
            raise BoundkitError(f"{place}: files are nested more than {DEEPEST_INPUT} deep.")
        else:
            self._read(file)

    def _file_name(self, stream: Stream) -> str:
        if stream.take("{"):
            tokens = stream.until("}")
        else:  # TeX's own form ends at a space
            tokens = []
            while len(stream.peek()) == 1 and stream.peek() != SPACE:
                tokens.append(stream.pop())
        macros = self.definitions.macros
        pieces = (spelled(macros[text].body) if text in macros else text for text, _ in tokens)
        return "".join(pieces).replace("\0", "").strip(' "')

    def _is_inside(self, file: str) -> bool:
        return Path(os.path.realpath(file)).is_relative_to(os.path.realpath(self._folder))

    def _is_own(self, file: str) -> bool:
        return os.path.isfile(file) and self._is_inside(file)

    def _complain(self, place: Place, message: str, *, is_error: bool = False) -> None:
        self.problems.append(SourceProblem(*place, message, is_error))


def _endless(call: Token) -> str:
    return f"the macro {call.text} runs away: it uses itself, or its expansion is far too long."
