"""Gather expanded tokens into statements, proofs and the text between them."""

import re
from collections.abc import Mapping

from .displays import cut
from .environments import DISPLAY, NOT_PROSE, classify
from .pieces import BREAK, ITEM, REFERENCE, Comment, Maths, Passage, Piece, Word
from .tokens import PARAGRAPH, Place, Stream, Token, spelled

_SECTIONS = re.compile(r"\\(part|chapter|(sub)*section|(sub)?paragraph)")
_REFERENCES = re.compile(r"\\(eq|c|C|auto|Auto|v|name|labelc|pretty|th)?ref")
_SILENT_ARGUMENT = re.compile(
    r"\\([a-zA-Z]*cite[a-z]*|[vh]space|color|textcolor|index|includegraphics|caption|title|author"
    r"|todo|marginpar|bibliography(style)?|theoremstyle|thanks|pagestyle)"
)
_MATHS_ENDS = {r"\(": r"\)", r"\[": r"\]"}
_ABBREVIATION = re.compile(r"([a-z]\.)+[a-z]|eqs?|eqn|cf|resp|thm|lem|sec|fig|prop|al|vs|wlog|iid")
_NAMES_WHAT_IT_CITES = re.compile(
    r"(lemma|theorem|proposition|corollary|claim|fact|equation|eq|section|definition|assumption"
    r"|condition|algorithm|thm|lem|prop)s?"
)
DEEPEST_NESTING = 50  # of text in formulas in text


def passages_of(tokens: list[Token], theorems: Mapping[str, str]) -> list[Passage]:
    reader = _Reader(theorems)
    if tokens:
        reader.passages.append(Passage("text", tokens[0].place))
        reader.read(Stream(tokens), None)
    return reader.passages


class _Reader:
    def __init__(self, theorems: Mapping[str, str]) -> None:
        self.passages: list[Passage] = []
        self._theorems = theorems
        self._open: list[tuple[str, Passage]] = []
        self._sections = self._depth = self._documents = 0

    @property
    def _current(self) -> Passage:
        return self._open[-1][1] if self._open else self.passages[-1]

    def read(self, stream: Stream, into: list[Piece] | None) -> None:
        """Pieces go `into` the list, or else into the passage that is open."""
        while stream:
            token = stream.pop()
            text, place = token
            pieces = self._current.pieces if into is None else into
            if text.isalnum():
                pieces.append(Word(_word(text, stream), place))
            elif text in ("$", *_MATHS_ENDS):
                displayed = text == r"\[" or (text == "$" and stream.peek() == "$")
                if text == "$" and displayed:
                    stream.pop()
                pieces += self._maths(_formula(stream, _MATHS_ENDS.get(text, "$")), displayed)
                if text == "$" and displayed:
                    stream.take("$")
            elif text == PARAGRAPH or text in tuple(".,;:()-?!"):
                pieces.append(Word(BREAK if text == PARAGRAPH else text, place))
            elif token.is_directive:
                self._current.comments.append(Comment(text[1:], place))
            elif text in (r"\begin", r"\end"):
                self._environment(token, stream, pieces)
            elif text[0] == "\\":
                self._command(token, stream, pieces)

    def _prose(self, tokens: list[Token]) -> list[Piece]:
        pieces: list[Piece] = []
        self._depth += 1
        if self._depth < DEEPEST_NESTING:
            self.read(Stream(tokens), pieces)
        self._depth -= 1
        return pieces

    def _maths(self, tokens: list[Token], displayed: bool) -> list[Piece]:
        stream, cited, labels = Stream(tokens), [], []
        while stream:
            token = stream.pop()
            if token.is_directive:
                self._current.comments.append(Comment(token.text[1:], token.place))
            elif token.text == r"\label":
                labels.append(stream.name())
            elif token.text == r"\tag":
                stream.take("*")
                # A tag gives a reason, whatever its words are.
                if reason := self._prose(stream.argument()):
                    marks = [Word(text, token.place) for text in ("(", "by", ")")]
                    cited += [*marks[:2], *(p for p in reason if not _is_stop(p)), marks[2]]
        kept = [token for token in tokens if not token.is_directive]
        pieces = cut(kept, displayed=displayed, read_prose=self._prose)
        self._current.labels += labels
        self._current.displays |= dict.fromkeys(labels, pieces)
        end = len(pieces) - (bool(pieces) and _is_stop(pieces[-1]))
        return [*pieces[:end], *cited, *pieces[end:]]

    def _command(self, token: Token, stream: Stream, pieces: list[Piece]) -> None:
        text, place = token
        if text == r"\label":
            self._current.labels.append(stream.name())
        elif _REFERENCES.fullmatch(text):
            stream.take("*")
            labels = tuple(label.strip() for label in stream.name().split(","))
            last = pieces[-1] if pieces else None
            if isinstance(last, Word) and _NAMES_WHAT_IT_CITES.fullmatch(last.text):
                pieces.pop()
            pieces.append(Word(REFERENCE, place, labels))
        elif text == r"\item":
            mark = self._prose(stream.optional() or [])
            pieces.append(Word(ITEM, place))
            if any(isinstance(piece, Maths) and piece.signs for piece in mark):
                pieces += [Word("case", place), *mark, Word(".", place)]
        elif text == r"\ensuremath":
            pieces += self._maths(stream.argument(), displayed=False)
        elif text == r"\footnote":
            note = [piece for piece in self._prose(stream.argument()) if not _is_stop(piece)]
            end = len(pieces) - (bool(pieces) and _is_stop(pieces[-1]))
            pieces[end:end] = [Word("(", place), *note, Word(")", place)]
        elif _SECTIONS.fullmatch(text) and not (self._open and text.endswith("paragraph")):
            stream.skip(options=1)
            self._sections += not text.startswith((r"\sub", r"\paragraph"))
            self._open.clear()
            self._begin(Passage("text", place, opens_section=True), stream.argument())
        elif _SILENT_ARGUMENT.fullmatch(text):
            stream.skip(options=2, arguments=1)
        elif text == r"\hyperref":
            stream.optional()
        elif text in (r"\dots", r"\ldots"):
            pieces.append(Word("…", place))
        elif text == r"\proof" and not self._open:
            self._begin(Passage("proof", place, "Proof"), stream.optional() or [], text)
        elif text in (r"\endproof", r"\qed") and self._open and self._open[-1][0] == r"\proof":
            self._close(r"\proof", place)

    def _environment(self, token: Token, stream: Stream, pieces: list[Piece]) -> None:
        name, place = stream.name(), token.place
        if name == "document":
            self._documents += 1 if token.text == r"\begin" else -1
            if token.text == r"\begin" and len(self.passages) == 1:
                self.passages[0].pieces.clear()
            while stream and token.text == r"\end" and self._documents <= 0:
                stream.pop()
        elif token.text == r"\end":
            pieces += [Word(".", place)] if name in ("itemize", "enumerate", "description") else []
            self._close(name, place)
        elif DISPLAY.fullmatch(name) or name == "math":
            if name.startswith(("alignat", "IEEE", "empheq")):
                stream.skip(options=1, arguments=1)
            pieces += self._maths(_formula(stream, r"\end", name), displayed=name != "math")
        elif NOT_PROSE.fullmatch(name):
            self._begin(Passage("aside", place), [], name)
        else:
            title = stream.optional() or []
            kind = name
            if name.startswith("restatable"):
                kind, _ = stream.name(), stream.argument()
            if found := classify(kind, self._theorems):
                if found[0] == "proof" and name != "proof" and stream.peek() == "{":
                    title += stream.argument()
                self._begin(Passage(found[0], place, found[1]), title, name)

    def _begin(self, passage: Passage, title: list[Token], environment: str = "") -> None:
        passage.section = self._sections
        passage.inside = next((p for _, p in reversed(self._open) if p.kind == "proof"), None)
        self.passages.append(passage)
        if environment:
            self._open.append((environment, passage))
        passage.title = self._prose(title)

    def _close(self, name: str, place: Place) -> None:
        names = [opened for opened, _ in self._open]
        if name in names:
            del self._open[len(names) - 1 - names[::-1].index(name) :]
            if not self._open:
                self._begin(Passage("text", place), [])


def _is_stop(piece: Piece) -> bool:
    return isinstance(piece, Word) and piece.text == "."


def _word(first: str, stream: Stream) -> str:
    """With its inner hyphens and full stops, as in "non-negative" and "i.i.d."."""
    word = first
    while (text := stream.peek()).isalnum() or text in ("-", ".", "'", '\\"', "\\'", r"\-"):
        mark = stream.pop()
        if text.isalnum() or (text in "-.'" and stream.peek().isalnum() and _joins(word, text)):
            word += text
        elif text == "." and _ABBREVIATION.fullmatch(word.lower()):
            break
        elif text[0] != "\\":
            stream.push([mark])
            break
    return word.lower()


def _joins(word: str, mark: str) -> bool:
    return mark != "." or len(word.rpartition(".")[2]) == 1 or word[-1].isdigit()


def _formula(stream: Stream, closing: str, environment: str = "") -> list[Token]:
    """The tokens up to the closing mark. One that is missing costs a paragraph at most."""
    tokens: list[Token] = []
    depth, environments = 0, 0
    while stream and (stream.peek() != PARAGRAPH or environment):
        token = stream.pop()
        if token.text == r"\end" and environments == 0:
            name = stream.argument()
            if spelled(name) != environment:
                stream.push([token, token._replace(text="{"), *name, token._replace(text="}")])
            break
        if token.text == closing != r"\end" and (depth <= 0 or closing != "$"):
            break
        depth += (token.text == "{") - (token.text == "}")
        environments += (token.text == r"\begin") - (token.text == r"\end")
        tokens.append(token)
    return tokens
