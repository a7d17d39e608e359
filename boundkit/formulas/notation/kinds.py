"""Tell from their use which symbols are vectors and which are matrices."""

from collections.abc import Iterable, Iterator

from . import lexicon
from .facts import Fact
from .syntax import Syntax

_ROW = -1
_OF_MATRICES = (
    "trace",
    "det",
    "logdet",
    "rank",
    "inverse",
    "pseudoinverse",
    "eigenvalue",
    "singular_value",
    "condition_number",
)
_KEEP_RANK = ("exp", "log", "sqrt", "inverse", "pseudoinverse")
_MATRIX_NORMS = (
    "F",
    "op",
    "star",
    "2to2",
    "2toinfty",
    "1to1",
    "inftytoinfty",
    "HS",
    "fro",
    "nuc",
    "tr",
)
# Capitals that are more often constants than matrices.
_CONSTANTS = ("L", "G", "C", "T", "N", "K", "R", "D", "Delta")


def key_of(symbol: Syntax) -> str:
    """All the members of a family are of one kind."""
    return symbol.text + "_" * len(symbol.parts)


def is_transposition(power: Syntax) -> bool:
    """Whether the exponent is T or -T, which transposes anything but a scalar."""
    exponent = power.parts[1]
    exponent = exponent.parts[0] if exponent.kind == "neg" else exponent
    return (exponent.kind, exponent.text) == ("name", "T")


class Kinds:
    """The number of axes of each symbol, and under "f(" that of the argument of f."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._facts = sorted(facts, key=lambda fact: fact.is_claim)  # the premises know best
        self._defined = {
            key_of(f.subject) for f in self._facts if f.is_equation and f.subject.is_symbol
        }
        self.ranks: dict[str, int] = {}
        self._ordered: set[str] = set()  # compared by < or >, and so likely scalars
        for fact in self._facts:
            if fact.kind == "declaration" and fact.rank is not None and fact.subject.is_symbol:
                self.ranks[key_of(fact.subject)] = max(
                    fact.rank, self.ranks.get(key_of(fact.subject), 0)
                )
            elif fact.kind == "function" and fact.text == "domain":
                self.ranks[fact.subject.text + "("] = len(fact.parts) - 1
            elif fact.kind == "function" and fact.text != "minimiser":
                self._ordered |= {name for part in fact.parts[1:] for name in part.names()}
            elif (
                fact.kind == "relation"
                and fact.text in ("<", "<=", ">", ">=")
                and not fact.is_claim
            ):
                self._ordered |= {key_of(side) for side in fact.parts if side.is_symbol}
        parts = list(self._parts())
        self._counts_to_t = sum(p.kind == "name" and p.text == "T" for p in parts) > sum(
            p.kind == "pow" and is_transposition(p) for p in parts
        )
        self._settle()
        for part in sorted(parts, key=lambda part: part.kind == "mul") * 2:
            before = len(self.ranks)
            self._guess(part)
            if len(self.ranks) > before:
                self._settle()

    def _parts(self) -> Iterator[Syntax]:
        return (part for fact in self._facts for formula in fact.parts for part in formula.walk())

    def _settle(self) -> None:
        before = -1
        while before < len(self.ranks):
            before = len(self.ranks)
            for fact in self._facts:
                self._learn_from(fact)
            for part in self._parts():
                self._learn(part)

    def _learn_from(self, fact: Fact) -> None:
        if fact.kind == "relation" and fact.text.endswith("L"):
            for side in fact.parts:
                self._expect(side, 2)
        elif fact.kind == "relation" and fact.text in ("==", ":=") and not fact.entrywise:
            self._alike(fact.parts)
        elif fact.kind == "function" and fact.text == "minimiser":
            self._at(fact.subject.text, fact.parts[1])
        elif fact.kind == "distribution" and fact.text == "normal":
            has_identity = any(part.kind == "identity" for part in fact.parts[2].walk())
            is_vector = has_identity or self.rank(fact.parts[2]) == 2
            self._expect(fact.subject, int(is_vector))
            self._expect(fact.parts[1], 1 if is_vector else None)
        elif fact.kind == "distribution" and fact.text != "independent":
            self._expect(fact.subject, int(fact.text == "sphere"))

    def _learn(self, part: Syntax) -> None:
        if part.kind in ("add", "hadamard") or (part.kind, part.text) == ("function", "inner"):
            self._alike(part.parts)
        elif part.kind == "kronecker":
            for factor in part.parts:
                self._expect(factor, 2)
        elif part.kind in ("call", "gradient") and part.parts:
            self._at(part.text, part.parts[0])
        elif (part.kind == "function" and part.text.startswith(_OF_MATRICES)) or (
            part.kind == "norm" and part.text in _MATRIX_NORMS
        ):
            self._expect(part.parts[0], 2)

    def _guess(self, part: Syntax) -> None:
        is_turned = part.kind == "pow" and is_transposition(part) and not self._counts_to_t
        if is_turned and part.parts[0].is_symbol:
            is_turned = (
                len(part.parts[0].text.split("_")[0]) == 1
                and key_of(part.parts[0]) not in self._ordered
            )
        if part.kind in ("norm", "transpose", "entry") or is_turned:
            symbols = [p for p in part.parts[0].walk() if p.is_symbol or p.kind == "call"]
            is_matrix = all(p.text[0].isupper() or key_of(p) in self._ordered for p in symbols)
            is_matrix = is_matrix and any(p.text[0].isupper() for p in symbols)
            if not (
                part.parts[0].kind == "add" and any(p.kind == "number" for p in part.parts[0].parts)
            ):
                self._expect(part.parts[0], 2 if is_matrix else 1)
        elif (part.kind, part.text) in (("function", "inner"), ("function", "total")):
            self._expect(part.parts[0], 1)
        elif part.kind == "mul" and any(self.rank(factor) for factor in part.parts):
            for factor in part.parts:
                if self._looks_like_a_matrix(factor):
                    self._expect(factor, 2)
            last = part.parts[-1]
            if self.rank(part) == _ROW and self.rank(last) is None:
                self._expect(last, 1)

    def _alike(self, parts: tuple[Syntax, ...]) -> None:
        ranks = [self.rank(part) for part in parts if part != part.number(0)]
        rank = max((rank for rank in ranks if rank is not None), default=None)
        for part in parts:
            self._expect(part, rank)

    def _at(self, function: str, point: Syntax) -> None:
        if (rank := self.rank(point)) is not None:
            self.ranks.setdefault(function + "(", rank)
        self._expect(point, self.ranks.get(function + "("))

    def _looks_like_a_matrix(self, factor: Syntax) -> bool:
        while factor.kind in ("pow", "transpose", "add", "neg"):
            factor = factor.parts[0]
        is_capital = factor.is_symbol and factor.text[0].isupper() and factor.text not in _CONSTANTS
        return is_capital and key_of(factor) not in self._ordered

    def _expect(self, part: Syntax, rank: int | None) -> None:
        if rank is None or rank == _ROW or self.rank(part) is not None:
            return
        if part.is_symbol:
            self.ranks[key_of(part)] = rank
        elif part.kind == "gradient":
            self.ranks[part.text + "("] = rank
        elif part.kind in ("add", "neg", "hadamard", "expectation"):
            for term in part.parts:
                self._expect(term, rank)
        elif part.kind == "binder":
            self._expect(part.parts[3], rank)
        elif part.kind == "div" or (rank == 2 and part.kind in ("pow", "transpose", "function")):
            self._expect(part.parts[0], rank)
        elif part.kind == "mul" and rank:
            unknown = [factor for factor in part.parts if self.rank(factor) is None]
            matrices = [factor for factor in unknown if self._looks_like_a_matrix(factor)]
            likely = [f for f in unknown if key_of(f) not in self._ordered] or unknown
            if rank == 1 or not matrices:
                self._expect(likely[-1], rank)
            for factor in matrices:
                self._expect(factor, 2)

    def rank(self, part: Syntax) -> int | None:
        """0, 1 or 2, or None while it is unknown."""
        kind, parts = part.kind, part.parts
        if part.is_symbol:
            return self.ranks.get(key_of(part))
        if kind == "gradient":
            return self.ranks.get(part.text + "(")
        if kind in ("table", "kronecker"):
            return 1 if part.text == "1" and 2 not in map(self.rank, parts) else 2
        if kind in ("identity", "ones"):
            return 2 if kind == "identity" else 1
        if kind in ("add", "hadamard"):
            return next((rank for rank in map(self.rank, parts) if rank is not None), None)
        if kind == "mul":
            return self._of_product(list(map(self.rank, parts)))
        if kind == "transpose" or (kind == "pow" and is_transposition(part)):
            rank = self.rank(parts[0])
            return -rank if rank in (1, _ROW) else rank
        if kind in ("neg", "div", "pow", "expectation") or (
            kind == "function" and part.text in _KEEP_RANK
        ):
            return self.rank(parts[0])
        if (kind, part.text) in (("function", "softmax"), ("binder", "entries")):
            return 1
        if kind == "function" and part.text in lexicon.ENTRYWISE:
            return self._of_entrywise(part)
        if (kind, part.text) == ("function", "diag"):
            return 1 if self.rank(parts[0]) == 2 else 2
        return self.rank(parts[3]) if kind == "binder" else 0

    def _of_entrywise(self, part: Syntax) -> int | None:
        if part.text in ("min", "max") and len(part.parts) == 1:
            return 0
        if 1 in (ranks := list(map(self.rank, part.parts))):
            return 1
        unknown = {key_of(p) for p in part.walk() if p.is_symbol} - self.ranks.keys()
        return None if None in ranks and unknown & self._defined else 0

    @staticmethod
    def _of_product(ranks: list[int | None]) -> int | None:
        arrays = [rank for rank in ranks if rank]
        if not arrays:
            return None if None in ranks else 0
        has_rows, has_columns = arrays[0] != _ROW, arrays[-1] != 1
        if arrays == [1, 1]:
            return 0
        if arrays[-2:] == [_ROW, 1] and len(arrays) > 2:
            return Kinds._of_product(list(arrays[:-2]))
        if arrays[:2] == [_ROW, 1] and len(arrays) > 2:
            return Kinds._of_product(list(arrays[2:]))
        if arrays == [2] * len(arrays) and ranks[-1] is None:
            return None  # Ax, or Ac
        return (2 if has_columns else 1) if has_rows else (_ROW if has_columns else 0)
