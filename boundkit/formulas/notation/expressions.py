"""Parse sums, products and powers. What stands between them is in `factors.py`."""

from dataclasses import replace

from ..reading.lexemes import Cursor, Gap, Lexeme
from ..reading.vocabulary import LATTICE, SLASHES, STARS, TIMES
from . import lexicon
from .context import ReadingContext
from .ellipses import joined
from .factors import Factors, unexpected
from .symbols import starts_symbol, take_script, word_of
from .syntax import Syntax

_CONNECTIVES = (("or", ("or", r"\cup", r"\lor")), ("and", ("and", ",", r"\cap", r"\land")))


class ExpressionParser(Factors):
    """Reads from a cursor, and stops before the first lexeme that continues no formula."""

    def __init__(self, context: ReadingContext) -> None:
        super().__init__(context)
        self._depth = 0

    def whole(self, group: Lexeme) -> Syntax:
        parts = self.listed(group)
        if len(parts) > 1 or parts[0].kind == "dots":
            raise group.place.error("one formula belongs in these brackets, and not a list.")
        return parts[0]

    def listed(self, group: Lexeme) -> list[Syntax]:
        if not group.items:
            raise group.place.error("there is nothing in these brackets.")
        cursor = Cursor(group.items)
        self._depth += 1
        parts = [self._item(cursor, group)]
        while cursor.skip(",") or cursor.skip(";"):
            parts.append(self._item(cursor, group))
        self._depth -= 1
        if cursor:
            raise unexpected(cursor[0])
        return parts

    def _item(self, cursor: Cursor, group: Lexeme) -> Syntax:
        if cursor.text() in lexicon.DOTS and cursor.text(1) in (",", ""):
            return Syntax("dots", "", (), cursor.popleft().place)
        top = self.expression(cursor, group)
        if cursor.text() not in (r"\over", r"\choose"):
            return top
        sign = cursor.popleft()
        bottom = self.expression(cursor, sign)
        if sign.text == r"\over":
            return top.made("div", top, bottom)
        return top.made("function", top, bottom, text="binomial")

    def event(self, group: Lexeme) -> Syntax:
        cursor = Cursor(group.items)
        self._depth += 1
        event = self._connected(cursor, group, 0)
        self._depth -= 1
        if cursor:
            raise unexpected(cursor[0])
        return event

    def _connected(self, cursor: Cursor, after: Lexeme, level: int) -> Syntax:
        if level == len(_CONNECTIVES):
            return self._comparison(cursor, after)
        kind, signs = _CONNECTIVES[level]
        events = [self._connected(cursor, after, level + 1)]
        while cursor.text() in signs:
            events.append(self._connected(cursor, cursor.popleft(), level + 1))
        return events[0] if len(events) == 1 else events[0].made(kind, *events)

    def _comparison(self, cursor: Cursor, after: Lexeme) -> Syntax:
        if cursor and any(lexeme.text in lexicon.SIGNS for lexeme in cursor[0].inside or ()):
            return self.event(cursor.popleft())
        left, links = self.expression(cursor, after), []
        if cursor.text() == r"\in" and cursor.text(1) in ("(", "["):
            del cursor[0]
            return self._in_interval(left, cursor.popleft())
        while lexicon.SIGNS.get(cursor.text()) in ("<", "<=", ">", ">=", "==", "!="):
            sign = cursor.popleft()
            right = self.expression(cursor, sign)
            links.append(Syntax("compare", lexicon.SIGNS[sign.text], (left, right), sign.place))
            left = right
        if not links:
            raise left.place.error("an event is a comparison, such as X > t.")
        return links[0] if len(links) == 1 else left.made("and", *links)

    def _in_interval(self, value: Syntax, group: Lexeme) -> Syntax:
        ends = self.listed(group)
        if len(ends) != 2:
            raise group.place.error("an interval has two ends, as in (0, 1].")
        brackets = group.font if group.font in ("(]", "[)") else "()" if group.text == "(" else "[]"
        low, high = ("<" if bracket in "()" else "<=" for bracket in brackets)
        links = (ends[0], value, low), (value, ends[1], high)
        return value.made("and", *(a.made("compare", a, b, text=sign) for a, b, sign in links))

    def expression(self, cursor: Cursor, after: Lexeme) -> Syntax:
        """`after` takes the blame if nothing follows."""
        value = self._sum(cursor, after)
        while cursor.text() in (r"\wedge", r"\vee"):
            sign = cursor.popleft()
            other = self._sum(cursor, sign)
            if "add" in (value.kind, other.kind) and not (value.text and other.text):
                self.context.doubt(sign.place, "read this sign as looser than +; add brackets.")
            value = Syntax("function", LATTICE[sign.text], (value, other), sign.place)
        return value

    def _sum(self, cursor: Cursor, after: Lexeme) -> Syntax:
        terms = [self._signed(cursor, after)]
        while cursor.text() in ("+", "-"):
            if cursor.text() == "+" and cursor.text(1) in lexicon.DOTS:
                cursor.popleft()
                terms.append(Syntax("dots", "", (), cursor.popleft().place))
                continue
            term = self._signed(cursor, cursor[0])
            if longer := self._into_body(terms[-1], term):
                self.context.doubt(term.place, "read this term as part of the sum; add brackets.")
                terms[-1] = longer
            else:
                terms.append(term)
        terms = joined("sum", terms)
        return terms[0] if len(terms) == 1 else terms[0].made("add", *terms)

    def _into_body(self, previous: Syntax, term: Syntax) -> Syntax | None:
        r"""In `\sum_i a_i + b_i` the second term needs the index."""
        if previous.kind != "binder":
            return None
        index, low, high, body = previous.parts
        indexed = (
            p for p, bound in term.scoped() if p.kind == "member" and index.text not in bound
        )
        if index.text in self.bound or not any(index.text in p.names() for p in indexed):
            return None
        if previous.text != "sum":
            return None
        return replace(previous, parts=(index, low, high, body.made("add", body, term)))

    def _signed(self, cursor: Cursor, after: Lexeme) -> Syntax:
        if cursor.text() not in ("+", "-"):
            return self.term(cursor, after)
        sign = cursor.popleft()
        value = self._signed(cursor, sign)
        return Syntax("neg", "", (value,), sign.place) if sign.text == "-" else value

    def term(self, cursor: Cursor, after: Lexeme) -> Syntax:
        factors, mark = [self.factor(cursor, after)], ""
        while cursor:
            sign = cursor[0]
            if sign.text in lexicon.DOTS and len(cursor) > 1 and cursor.text(1) != ",":
                factors.append(Syntax("dots", "", (), cursor.popleft().place))
            elif sign.text == r"\bullet":
                pair = self.multiplied(factors, mark), self.factor(cursor, cursor.popleft())
                factors = [Syntax("function", "inner", pair, sign.place)]
            elif sign.text in TIMES:
                cursor.popleft()
                mark = "cross" if sign.text == r"\times" else "dot" if sign.text != "*" else mark
                if cursor.text() not in lexicon.DOTS:
                    factors.append(self._operand(cursor, sign))
            elif sign.text in SLASHES:
                top = self.multiplied(factors, mark)
                bottom = self._denominator(cursor, cursor.popleft(), factors[-1])
                factors = [Syntax("div", "", (top, bottom), sign.place)]
            elif sign.text in (r"\odot", r"\circ", r"\otimes"):
                pair = self.multiplied(factors, mark), self.factor(cursor, cursor.popleft())
                kind = "kronecker" if sign.text == r"\otimes" else "hadamard"
                if kind == "kronecker" and self.continues(cursor):  # AC ⊗ BD
                    pair = pair[0], pair[1].made("mul", pair[1], self.term(cursor, sign))
                factors = [Syntax(kind, "", pair, sign.place)]
            elif self.continues(cursor):
                if sign.is_number and not sign.font and factors[-1].kind == "number":
                    raise sign.place.error("two numbers in a row need a sign between them.")
                factors.append(self._beside(factors[-1], cursor))
            else:
                break
        return self.multiplied(factors, mark)

    def _beside(self, previous: Syntax, cursor: Cursor) -> Syntax:
        first = cursor[0]
        is_bare_word = first.is_word and len(first.text) > 3 and not first.font
        if is_bare_word and first.text not in lexicon.SPELT_OUT and cursor.text(1) != "(":
            raise unexpected(first)
        factor = self.factor(cursor, first)
        is_fraction = factor.kind == "div" and all(part.kind == "number" for part in factor.parts)
        if previous.kind == "number" and is_fraction and first.is_command:
            self.context.doubt(first.place, "read this as a product, and not a mixed number.")
        return factor

    def continues(self, cursor: Cursor) -> bool:
        if not cursor or (cursor[0].gap == Gap.BREAK and not self._depth):
            return False
        is_remark = cursor.text() == "(" and any(
            lexeme.text in (*lexicon.SIGNS, r"\in", r"\forall", "for") for lexeme in cursor[0].items
        )
        return not is_remark and self.starts_factor(cursor)

    def _operand(self, cursor: Cursor, sign: Lexeme) -> Syntax:
        if cursor.text() == "-":
            return Syntax("neg", "", (self.factor(cursor, cursor.popleft()),), sign.place)
        return self.factor(cursor, sign)

    def _denominator(self, cursor: Cursor, slash: Lexeme, top: Syntax) -> Syntax:
        """t²/2σ² divides by 2σ², but 1/2 x and L/2 ‖x‖² divide by 2."""
        last = cursor.peek()
        factors = [self._operand(cursor, slash)]
        while last and self.continues(cursor):
            following = cursor[0]
            is_simple = following.text == r"\sqrt" or (
                starts_symbol(following) and not self.starts_function(cursor)
            )
            is_tight = following.gap == Gap.NONE
            is_ratio = len(factors) == 1 and top.kind == factors[0].kind == "number"
            is_operator = word_of(following) in ("sum", "prod", "nabla")
            if is_simple and is_tight:
                is_clear = not is_ratio
                factors.append(self.factor(cursor, slash))
            else:
                is_apart = following.gap >= Gap.VISIBLE or last.text == "("
                is_clear = is_operator or is_apart or (not is_tight and (is_ratio or not is_simple))
                last = None
            if not is_clear:
                where = "part of" if last else "outside"
                self.context.doubt(following.place, f"read this as {where} the denominator.")
        return self.multiplied(factors, "")

    def multiplied(self, factors: list[Syntax], mark: str) -> Syntax:
        factors = joined("product", factors)
        return factors[0] if len(factors) == 1 else factors[0].made("mul", *factors, text=mark)

    def factor(self, cursor: Cursor, after: Lexeme) -> Syntax:
        if not cursor:
            raise after.place.error(f"'{after.text}' needs a formula after it.")
        return self.with_scripts(self.primary(cursor), cursor)

    def with_scripts(self, value: Syntax, cursor: Cursor) -> Syntax:
        while cursor.text() in ("^", "_", "!", "'") or (cursor.text(), cursor.text(1)) == (
            ".",
            "T",
        ):
            mark = cursor.popleft()
            if mark.text == "!":
                name = "double_factorial" if cursor.skip("!") else "factorial"
                if cursor.text() == "!":
                    raise mark.place.error("write a triple factorial as a product.")
                value = Syntax("function", name, (value,), mark.place)
            elif mark.text in ("'", "."):
                cursor.skip("T" if mark.text == "." else "'")
                value = Syntax("transpose", "", (value,), mark.place)
            elif mark.text == "^":
                value = self.raised(value, mark, take_script(mark, cursor))
            else:
                value = self._lowered(value, take_script(mark, cursor))
        return value

    def raised(self, base: Syntax, mark: Lexeme, script: Lexeme) -> Syntax:
        while len(script.items) == 1 and script.items[0].text == "{":
            script = script.items[0]
        texts = [lexeme.text for lexeme in script.items]
        last = script.items[-1] if texts else mark
        is_transpose = last.text in lexicon.TRANSPOSES or (last.text in ("T", "t") and last.font)
        if texts[:-1] in ([], ["-"]) and (is_transpose or last.text in (*STARS, r"\prime")):
            turned = Syntax("transpose", "", (base,), mark.place)
            return turned if len(texts) == 1 else base.made("pow", turned, base.number(-1))
        if texts == [r"\dagger"]:
            return Syntax("function", "pseudoinverse", (base,), mark.place)
        if texts in (["+"], ["-"]):
            return self._lowered(base, script)
        return Syntax("pow", "", (base, self.whole(script)), mark.place)

    def _lowered(self, base: Syntax, script: Lexeme) -> Syntax:
        texts = [lexeme.text for lexeme in script.items]
        if texts in (["+"], ["-"]):
            return base.made(
                "function", base if texts == ["+"] else base.made("neg", base), text="relu"
            )
        return Syntax("entry", "", (base, *self.indices(script)), script.place)
