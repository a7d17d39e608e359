"""Parse functions and operators, and decide how far their operands reach."""

from abc import ABC, abstractmethod
from dataclasses import replace

from ..reading.lexemes import Cursor, Gap, Lexeme
from ..reading.vocabulary import FRACTIONS, ROUND, SLASHES
from . import lexicon
from .context import ReadingContext
from .ellipses import joined
from .facts import index_letters
from .index_sets import index_sets
from .symbols import starts_symbol, take_script, take_symbol, word_of
from .syntax import Syntax

_GRADIENTS = ("nabla", "grad")
_DERIVATIVES = {"digamma": "trigamma", "gamma": "gamma_slope", "normal_cdf": "normal_density"}
_INVERSES = (
    {name: f"arc{name}" for name in ("sin", "cos", "tan")}
    | {name: f"ar{name}" for name in ("sinh", "cosh", "tanh")}
    | {"normal_cdf": "normal_quantile"}
)
_OF_MATRICES = ("trace", "det", "logdet", "rank", "diag")


class Applications(ABC):
    def __init__(self, context: ReadingContext) -> None:
        self.context = context
        self.bound: list[str] = []

    @abstractmethod
    def whole(self, group: Lexeme) -> Syntax: ...
    @abstractmethod
    def listed(self, group: Lexeme) -> list[Syntax]: ...
    @abstractmethod
    def event(self, group: Lexeme) -> Syntax: ...
    @abstractmethod
    def expression(self, cursor: Cursor, after: Lexeme) -> Syntax: ...
    @abstractmethod
    def term(self, cursor: Cursor, after: Lexeme) -> Syntax: ...
    @abstractmethod
    def factor(self, cursor: Cursor, after: Lexeme) -> Syntax: ...
    @abstractmethod
    def continues(self, cursor: Cursor) -> bool: ...
    @abstractmethod
    def multiplied(self, factors: list[Syntax], mark: str) -> Syntax: ...

    def bracket_ahead(self, cursor: Cursor, *kinds: str) -> Lexeme | None:
        r"""The brackets that come next, also inside braces, as in `\log{\left(x\right)}`."""
        group = cursor.peek()
        while group and group.text == "{" and len(group.items) == 1:
            group = group.items[0]
        return group if group and group.text in (kinds or ROUND) else None

    def starts_function(self, cursor: Cursor) -> bool:
        return self._operator(cursor) is not None

    def _operator(self, cursor: Cursor) -> str | None:
        first, following = cursor[0], cursor.peek(1)
        word = word_of(first)
        if first.text == r"\sqrt" or first.text == r"\binom" or first.text == r"\dot":
            return None
        if word in lexicon.FUNCTIONS or word in ("sum", "prod", *_GRADIENTS):
            is_variable = word in self.context.subjects and not first.is_command
            return None if is_variable or word in self.context.functions else "function"
        if word == "binomial":
            return "function"
        operand = cursor.peek(2) if following and following.text == "_" else following
        has_event = operand is not None and _holds_a_sign(operand)
        is_styled = first.font in (*lexicon.BLACKBOARD, *lexicon.BOLD, r"\mathrm", r"\operatorname")
        if word in ("Pr", "Prob") or (
            word == "P" and (has_event or first.font in lexicon.BLACKBOARD)
        ):
            return "probability"
        if word in ("1", "I", "chi") and has_event:
            return "indicator"
        is_free = word not in self.context.subjects
        if (
            word == "E"
            and is_free
            and (is_styled or self.context.has_random or cursor.text(1) == "[")
        ):
            return "expectation"
        if word == "V" and first.font in lexicon.BLACKBOARD:
            return "variance"
        is_order = word in ("O", "Omega", "Theta") and is_free and cursor.text(1) == "("
        return "order" if is_order else None

    def application(self, first: Lexeme, cursor: Cursor) -> Syntax:
        cursor.appendleft(first)
        kind = self._operator(cursor) or ""
        word = word_of(cursor.popleft())
        if word in _GRADIENTS:
            return self._gradient(first, cursor)
        if kind == "order":
            return Syntax(kind, word, (self.whole(cursor.popleft()),), first.place)
        if kind == "indicator":
            cursor.skip("_")
            return Syntax(kind, "", (self.event(cursor.popleft()),), first.place)
        scripts: dict[str, Lexeme] = {}
        while cursor.text() in ("^", "_") and cursor.text() not in scripts:
            mark = cursor.popleft()
            scripts[mark.text] = take_script(mark, cursor)
        name = lexicon.FUNCTIONS.get(word, word) if kind == "function" else kind
        if name in ("sum", "prod") or (name in ("min", "max") and "_" in scripts):
            return self._big_operator(first, lexicon.BIG_OPERATORS[name], scripts, cursor)
        if any(x.text == r"\sim" for x in scripts.get("_", first).items):
            self.context.asides.append(scripts["_"])
        if kind == "probability":
            if not self.bracket_ahead(cursor):
                raise first.place.error("a probability needs its event in brackets.")
            group = cursor.popleft()
            if given := _conditioned(group):
                event, condition = map(self.event, given)
                chance = Syntax(kind, "", (event.made("and", event, condition),), first.place)
                return chance.made("div", chance, chance.made(kind, condition))
            return Syntax(kind, "", (self.event(group),), first.place)
        if name == "expectation" and cursor and (given := _conditioned(cursor[0])):
            inside, condition = self.whole(given[0]), self.event(given[1])
            part = inside.made("mul", condition.made("indicator", condition), inside)
            mean = Syntax(name, "", (part,), cursor.popleft().place)
            value = mean.made("div", mean, mean.made("probability", condition))
        elif name in ("expectation", "variance"):
            value = Syntax(name, "", (self._averaged(first, cursor),), first.place)
            scripts.pop("_", None)
        else:
            value = self._function(first, name, scripts, cursor)
        return self.raised_function(value, scripts["^"]) if "^" in scripts else value

    def raised_function(self, value: Syntax, script: Lexeme) -> Syntax:
        r"""`\sin^2 x` is a square, but `\tan^{-1} x` an inverse function."""
        exponent = self.whole(script)
        if exponent == exponent.number(-1) and value.kind == "function" and value.text in _INVERSES:
            return replace(value, text=_INVERSES[value.text])
        if exponent.kind == "neg" or script.items[0].text == "(":
            raise value.place.error("authors mean several things by this power. Write it out.")
        return value.made("pow", value, exponent)

    def _function(
        self, first: Lexeme, name: str, scripts: dict[str, Lexeme], cursor: Cursor
    ) -> Syntax:
        base = self.whole(scripts["_"]) if "_" in scripts else None
        is_based = cursor.text() in ("2", "10") and cursor.text(1) == "(" and not cursor[0].gap
        if first.text == "log" and is_based:
            base = self.whole(cursor.popleft())
        usual = self.context.special.get("the log", "e") if word_of(first) == "log" else "e"
        if not base and usual != "e":
            base = Syntax("number", usual, (), first.place)
        if base and name != "log":
            raise first.place.error(f"{first.text} takes no subscript.")
        if bracket := self.bracket_ahead(cursor):
            is_braced = cursor.popleft().text == "{"
            arguments = self.listed(bracket)
            is_raised = cursor.text() == "^" and not is_braced and len(bracket.items) > 1
            is_squared = [x.text for x in (cursor.peek(1) or first).items] == ["2"]
            if name == "log" and is_raised and not is_squared:
                self.context.doubt(cursor[0].place, "read this as a power of the logarithm.")
            if name == "log" and cursor.text() == "!":
                arguments[0] = arguments[0].made("function", arguments[0], text="factorial")
                cursor.popleft()
        elif cursor.text() == "{":
            arguments = self.listed(cursor.popleft())
        elif name in ("min", "max") and cursor and word_of(cursor[0]) in self.context.functions:
            return self._optimum(first, name + "_over", word_of(cursor.popleft()))
        else:
            arguments = [self._bare_argument(first, name, cursor)]
        if name == "diag" and any(argument.kind == "dots" for argument in arguments):
            arguments = joined("entries", arguments)
        if name in ("min", "max"):
            arguments = joined(name + "_over", arguments)
            if len(arguments) == 1 and arguments[0].kind == "binder":
                return arguments[0]
        return Syntax("function", name, (*arguments, *filter(None, [base])), first.place)

    def _bare_argument(self, first: Lexeme, name: str, cursor: Cursor) -> Syntax:
        r"""`\log 2x` is log(2x), and `\log x \log y` a product."""
        is_closed = bool(cursor) and (cursor.text() in FRACTIONS or self.starts_function(cursor))
        last = cursor.peek()
        factors = [self.factor(cursor, first)]
        while not is_closed and last and self.continues(cursor) and cursor[0].gap < Gap.VISIBLE:
            following = cursor[0]
            if self.starts_function(cursor):
                break
            if not starts_symbol(following):
                self.context.doubt(following.place, f"read this as outside {first.text}.")
                break
            is_spaced = following.gap and not last.is_command and not last.is_number
            if is_spaced and name not in _OF_MATRICES:
                self.context.doubt(following.place, f"read this as inside {first.text}.")
            last = following
            factors.append(self.factor(cursor, first))
        value = self.multiplied(factors, "")
        if cursor.text() in SLASHES and name == "log" and not is_closed:
            slash = cursor[0]
            if value == value.number(1):
                return value.made("div", value, self.factor(cursor, cursor.popleft()))
            is_log = len(cursor) > 1 and word_of(cursor[1]) in ("log", "ln")
            if not slash.gap and not is_log and value.kind != "number":
                self.context.doubt(slash.place, "read this as dividing the logarithm.")
        return value

    def _averaged(self, first: Lexeme, cursor: Cursor) -> Syntax:
        """E[X]² squares the mean, but E(X - μ)² and E|X|² average the square."""
        bracket = self.bracket_ahead(cursor)
        if bracket and any(x.text in (r"\mid", "|") for x in bracket.items):
            raise bracket.place.error("only a mean can be conditional, and only on an event.")
        is_long = bracket is not None and len(bracket.items) > 1 and word_of(first) == "E"
        is_raised = is_long and cursor.text(1) == "^"
        is_marked = "+" in (x.text for x in (cursor.peek(2) or first).items) and cursor.text(1) in (
            "^",
            "_",
        )
        if bracket and is_raised and not is_marked:
            is_sum = any(word_of(x) in ("+", "-", "sum") for x in bracket.items)
            if is_sum == (bracket.text == "["):
                inside = "outside" if is_sum else "inside"
                self.context.doubt(cursor[1].place, f"read this power as {inside} the expectation.")
        if bracket and not (is_marked or (is_raised and bracket.text == "(")):
            cursor.popleft()
            return self.whole(bracket)
        factors = [self.factor(cursor, first)]
        while self.continues(cursor) and self._operator(cursor) in (None, "function", "indicator"):
            factors.append(self.factor(cursor, first))
        return self.multiplied(factors, "")

    def _big_operator(
        self, first: Lexeme, operation: str, scripts: dict[str, Lexeme], cursor: Cursor
    ) -> Syntax:
        if operation.endswith("_over") and cursor and word_of(cursor[0]) in self.context.functions:
            point = self.bracket_ahead(Cursor(list(cursor)[1:2]), "(")
            below = [x.text for x in scripts["_"].items]
            is_free = below[1:] == [] or below[1:3] == [r"\in", "R"]
            if point and is_free and [x.text for x in point.items] == below[:1]:
                name = word_of(cursor.popleft())
                cursor.popleft()
                return self._optimum(first, operation, name)
        ranges, conditions = [], []
        if "_" in scripts:
            ranges, conditions = index_sets(self, scripts["_"], scripts.get("^"))
        is_pair = len(ranges) == 2 and ranges[1].high == ranges[0].index.plus(-1)
        if is_pair and operation.endswith("_over") and not ranges[0].low:  # no i < j at j = 1
            ranges[0] = replace(ranges[0], low=ranges[0].index.number(2))
        self.bound += [each.index.text for each in ranges]
        if cursor.text() == "-":
            body = Syntax("neg", "", (self.term(cursor, cursor.popleft()),), first.place)
        else:
            body = self.term(cursor, first)
        del self.bound[len(self.bound) - len(ranges) :]
        limits = [(each.index, each.low, each.high) for each in ranges] or self._implied(
            first, body
        )
        body, outside = _split_off(body, {index.text for index, _, _ in limits})
        for condition in conditions:
            body = _only_where(condition, body, operation)
        listed = {each.index: each.values for each in ranges}
        for index, low, high in reversed(limits):
            if values := listed.get(index):
                body = _over_values(operation, [body.filled({index.text: x}) for x in values])
                continue
            self._require_an_end(operation, index, low, high, body)
            unwritten = index.made("open")
            body = Syntax(
                "binder", operation, (index, low or unwritten, high or unwritten, body), first.place
            )
        return self.multiplied([body, *outside], "")

    def _require_an_end(
        self, operation: str, index: Syntax, low: Syntax | None, high: Syntax | None, body: Syntax
    ) -> None:
        """An index with no last value runs as far as the sequences that it is a subscript of."""
        is_series = not operation.endswith("_over")
        limits = (x for p in body.walk() if p.kind == "binder" for x in p.parts[1:3])
        is_bounded = index.text in {*index_letters(body), *(n for x in limits for n in x.names())}
        if high.kind == "infinity" if high else not is_bounded:
            raise (high or index).place.error(
                "an endless series cannot be tested; state it up to n."
                if is_series
                else r"an extreme is read only over a finite range, as in 1 \le i \le n."
            )
        if not high and low and low.kind == "number" and is_series and body.uses_as_number(index):
            self.context.doubt(index.place, "read this as ending where its sequence does.")

    def _implied(self, first: Lexeme, body: Syntax) -> list[tuple[Syntax, None, None]]:
        r"""`\sum a_i` runs over its one free subscript."""
        members = ((p, bound) for p, bound in body.scoped() if p.kind == "member")
        free = {x for p, bound in members for x in p.names() if x not in bound} - set(self.bound)
        if len(free) != 1:
            raise first.place.error(r"say what this runs over, as in \sum_{i=1}^n.")
        return [(body.made("name", text=free.pop()), None, None)]

    def _optimum(self, first: Lexeme, operation: str, function: str) -> Syntax:
        if operation != "min_over":
            raise first.place.error("of a function, only the minimum can be tested.")
        return Syntax("name", f"{function}_star", (), first.place)

    def _gradient(self, first: Lexeme, cursor: Cursor) -> Syntax:
        if not cursor or not starts_symbol(cursor[0]):
            raise first.place.error(r"a gradient is written \nabla f(x); Hessians are not read.")
        symbol = take_symbol(cursor.popleft(), cursor)
        if symbol.subscript or symbol.power:
            raise first.place.error("a family of functions cannot be tested; name each one.")
        self.context.functions.add(symbol.name)
        self.context.spellings.setdefault(symbol.name, symbol.latex)
        bracket = self.bracket_ahead(cursor, "(")
        point = (self.whole(bracket),) if bracket and cursor.popleft() else ()
        return Syntax("gradient", symbol.name, point, first.place)

    def _special(self, name: str, first: Lexeme) -> str | None:
        usual = "gamma" if first.text == "gamma" else lexicon.SPECIAL_LETTERS.get(name)
        return self.context.special.get(name, None if name in self.context.subjects else usual)

    def called(
        self, name: str, indices: list[Syntax], bracket: Lexeme, first: Lexeme
    ) -> Syntax | None:
        """The value of a function, or None if the name is a factor before a bracket."""
        context, stem = self.context, name.removesuffix("_prime")
        derivative = _DERIVATIVES.get(self._special(stem, first) or "") if stem != name else None
        if derivative:
            return Syntax("function", derivative, (self.whole(bracket),), first.place)
        is_function = stem in context.functions | (lexicon.FUNCTION_LETTERS - context.subjects)
        if stem != name and name not in context.functions and is_function:
            context.functions.add(stem)
            return Syntax("gradient", stem, (self.whole(bracket),), first.place)
        # KL(p \| q) has two arguments.
        bars = [replace(x, text=",") if x.text in (r"\|", r"\Vert") else x for x in bracket.items]
        bracket = replace(bracket, inside=tuple(bars))
        if special := self._special("_".join([name, *(x.text for x in indices)]), first):
            return Syntax("function", special, tuple(self.listed(bracket)), first.place)
        if name.partition("_")[0].lower() in ("prox", "proj"):
            raise first.place.error(
                r"give this point by its condition, as in x - y = \eta \nabla f(y) for a prox."
            )
        if name not in context.functions and all(x.text not in (",", ";") for x in bars):
            return None
        context.functions.add(name)
        return Syntax("call", name, (*indices, *self.listed(bracket)), first.place)


def _conditioned(group: Lexeme) -> tuple[Lexeme, Lexeme] | None:
    """What stands before and after the bar of [X | Y > 0], if an event follows it."""
    bars = [at for at, x in enumerate(group.items) if x.text in ("|", r"\mid", r"\vert")]
    if group.text not in ROUND or len(bars) != 1:
        return None
    before, after = group.items[: bars[0]], group.items[bars[0] + 1 :]
    pair = replace(group, inside=before), replace(group, inside=after)
    return pair if before and _holds_a_sign(pair[1]) else None


def _holds_a_sign(group: Lexeme) -> bool:
    if group.text not in (*ROUND, "{"):
        return False
    return any(x.text in lexicon.SIGNS or _holds_a_sign(x) for x in group.items)


def _split_off(body: Syntax, indices: set[str]) -> tuple[Syntax, list[Syntax]]:
    r"""In `\prod_i a_i \prod_i b_i` the second product is no part of the first."""
    if (
        body.kind == "div"
        and body.parts[1].kind == "binder"
        and not indices & set(body.parts[1].names())
    ):
        return body.parts[0], [body.made("div", body.number(1), body.parts[1])]
    if body.kind == "mul":
        for position, factor in enumerate(body.parts[1:], start=1):
            rest = body.parts[position:]
            starts = factor.kind == "binder" or (
                factor.kind == "mul" and factor.parts[0].kind == "binder"
            )
            if starts and not any(indices & set(part.names()) for part in rest):
                head = body.parts[:position]
                return head[0] if position == 1 else replace(body, parts=head), list(rest)
    return body, []


def _over_values(operation: str, terms: list[Syntax]) -> Syntax:
    if any(term.kind == "provided" for term in terms):
        raise terms[0].place.error("list the values that meet the condition.")
    if len(terms) == 1:
        return terms[0]
    if operation.endswith("_over"):
        return terms[0].made("function", *terms, text=operation.removesuffix("_over"))
    return terms[0].made("add" if operation == "sum" else "mul", *terms)


def _only_where(condition: Syntax, body: Syntax, operation: str) -> Syntax:
    indicator = condition.made("indicator", condition)
    if operation == "sum":
        return body.made("mul", indicator, body)
    if operation == "product":
        return body.made("pow", body, indicator)
    if body.kind == "provided":
        condition, body = condition.made("and", body.parts[0], condition), body.parts[1]
    return body.made("provided", condition, body)
