"""The measured value and the bound's symbols, as numbers taken from a table's columns."""

import difflib
import re
import string
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import FormulaError, TableError, unknown_name
from ..formulas.names import short_name
from ..formulas.rate import Rate, rate
from ..formulas.reading.read import symbol_name
from .reading.cells import is_number
from .reading.spelling import matching
from .reading.table import Table

_QUOTED = r"`(?P<ticks>[^`]+)`|\"(?P<quotes>[^\"]+)\""
_WORD_START = r"(?<![\w\\])(?<!_\{)(?<!mathrm\{)(?<!text\{)"


@dataclass(frozen=True)
class Quantity:
    """A column, or a formula over other quantities."""

    text: str  # the column's name, or the formula as it was typed
    formula: Rate | None = None
    operands: tuple[tuple[str, "Quantity"], ...] = ()

    @property
    def columns(self) -> tuple[str, ...]:
        if self.formula is None:
            return (self.text,)
        return tuple(dict.fromkeys(c for _, operand in self.operands for c in operand.columns))

    @property
    def warnings(self) -> tuple[str, ...]:
        return () if self.formula is None else self.formula.warnings

    def values(self, table: Table) -> NDArray[np.float64]:
        numbers = {column: table.numbers(column) for column in self.columns}
        return np.broadcast_to(self._at(numbers), len(table))

    def is_product_of_powers(self) -> bool:
        """Only those have f(x)·f(y) = f(xy)·f(1)."""
        x, y = np.random.default_rng(0).uniform(1, 9, (2, len(self.columns), 4))
        f_x, f_y, f_xy, f_1 = (
            self._at(dict(zip(self.columns, point, strict=True))) for point in (x, y, x * y, x / x)
        )
        with np.errstate(all="ignore"):
            return bool(np.allclose(f_x * f_y / (f_xy * f_1), 1))

    def _at(self, numbers: Mapping[str, Any]) -> Any:
        if self.formula is None:
            return numbers[self.text]
        return self.formula(**{name: operand._at(numbers) for name, operand in self.operands})


class Resolver:
    """Finds what names mean in one table, given the user's `let`."""

    def __init__(self, table: Table, let: Mapping[str, Any], macros: str | None) -> None:
        self._table, self._macros = table, macros
        self._let: dict[str, Quantity] = {}
        self._used: set[str] = set()
        for name, formula in let.items():
            self._let[symbol_name(str(name))] = self.quantity(formula, f"--let {name}")

    def quantity(self, source: Any, option: str) -> Quantity:
        """A column of any name, or a formula over columns."""
        text = str(source).strip()
        if matching(text, self._table.names) and not is_number(text):
            return Quantity(self._table.require(text))
        stand_ins: dict[str, str] = {}
        if isinstance(source, str):
            source = self._with_stand_ins(text, stand_ins)
        try:
            formula = rate(source, macros=self._macros)
        except FormulaError as error:
            unknown = unknown_name("column", text, self._table.names, place=self._table.source)
            raise TableError(f"{option}: {unknown}\nNor is it a formula: {error}") from error
        operands = []
        for name in formula.symbols:
            if name in stand_ins:
                operands.append((name, Quantity(stand_ins[name])))
            elif found := self._operand(name):
                operands.append((name, found))
            else:
                typed = text if re.fullmatch(r"[\w ]+", text) else name
                unknown = unknown_name("column", typed, self._table.names, place=self._table.source)
                raise TableError(f"{option}: {unknown}")
        return Quantity(text, formula, tuple(operands))

    def symbols(self, names: tuple[str, ...], measured: Quantity) -> dict[str, Quantity]:
        """Where each symbol of the bound comes from."""
        for name in self._let:
            if name not in {*names, *map(short_name, names), *self._used}:
                raise TableError(f"--let: {unknown_name('symbol', name, names, place='the bound')}")
        found = {name: self._symbol(name, names, measured) for name in names}
        owners: dict[str, str] = {}
        for name in sorted(set(names) - set(self._let), key=lambda n: n != found[n].text):
            other = owners.setdefault(found[name].text, name)
            if other != name and short_name(name) not in self._let:
                raise TableError(
                    f"The symbols '{other}' and '{name}' both match the column "
                    f"'{found[name].text}'. Say what '{name}' is with --let {name}=COLUMN."
                )
        return found

    def _operand(self, name: str) -> Quantity | None:
        if name in self._let:
            self._used.add(name)
            return self._let[name]
        return Quantity(self._table.require(name)) if matching(name, self._table.names) else None

    def _symbol(self, name: str, names: tuple[str, ...], measured: Quantity) -> Quantity:
        if found := self._operand(name) or self._operand(short_name(name)):
            return found
        table = self._table
        raise TableError(
            f"Unknown symbol '{name}' in the bound: {table.source} has no such column."
            f"{self._hint(name, names, measured)} Give it a column, a formula or a number with "
            f"--let {name}=... The columns are {', '.join(table.names[:30])}."
        )

    def _hint(self, name: str, names: tuple[str, ...], measured: Quantity) -> str:
        table = self._table
        taken = {*measured.columns, *map(table.find, names)}
        free = [column for column in table.names if column not in taken]
        nearest = [column for column in free if name in re.split(r"[\W_]+", column)]
        nearest += [column for column in free if column.lower().startswith(name.lower())]
        for pool in (free, table.names):
            nearest += difflib.get_close_matches(name, pool, cutoff=0.5)
        if len(name) > 1 and all(table.find(letter) for letter in name):
            return f" For a product, write {'*'.join(name)}."
        if split := [column for column in free if name in column and set(column) <= set(names)]:
            return rf" LaTeX reads a word as a product of letters: write \mathrm{{{split[0]}}}."
        if re.fullmatch(r"[Cc](_?\d)?", name):
            return " If it is the bound's hidden constant, leave it out."
        return f" Did you mean '{nearest[0]}'?" if nearest else ""

    def _with_stand_ins(self, text: str, stand_ins: dict[str, str]) -> str:
        """Put a fresh symbol for each column whose name is no symbol, such as `test error`."""
        present = [name for name in self._table.names if name in text and not is_number(name)]
        # LaTeX reads a bare word as a product of its letters.
        is_latex = "\\" in text or "{" in text
        awkward = [n for n in present if not is_symbol(n) or (is_latex and len(n) > 1)]
        names = [
            rf"{_WORD_START}{re.escape(name)}(?![\w(])"
            for name in sorted(awkward, key=len, reverse=True)
        ]
        letters = [letter for letter in reversed(string.ascii_uppercase) if letter not in text]
        fresh = (f"{letter}_{digit}" for letter in letters for digit in range(10))

        def replace(match: re.Match[str]) -> str:
            symbol = next(fresh, None)
            if symbol is None:
                raise TableError(f"'{text}' uses too many columns.")
            stand_ins[symbol] = self._table.require(match["ticks"] or match["quotes"] or match[0])
            return f"({symbol})"

        return re.sub("|".join([_QUOTED, *names]), replace, text)


def is_symbol(name: str) -> bool:
    """Whether a formula would read this column's name as one symbol."""
    try:
        return rate(name).symbols == (symbol_name(name),)
    except FormulaError:
        return False
