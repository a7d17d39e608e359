"""The prover beside z3 alone and SymPy alone, on the lemmas of prover_lemmas.txt.

    python benchmarks/prover.py [--seconds 5] [--engine boundkit] [--verbose]

All three get the lemma as boundkit reads it, and the same processor time, each lemma in a forked
process of its own. The search for counterexamples of `bk.lemma` is not run. z3 and SymPy are not
asked to show that the sides are defined, and cannot state a lemma about every dimension.
"""

import argparse
import math
import multiprocessing
import operator
import signal
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import sympy
import z3

from boundkit.formulas.notation.parsed import Assertion, ParsedLemma
from boundkit.formulas.notation.read import read_lemma
from boundkit.formulas.notation.trees import inlined
from boundkit.formulas.tree import Apply, Constant, Node, Number, Symbol
from boundkit.inequalities.outcomes import Counterexample, Divergent, Proved
from boundkit.inequalities.prove import prove
from boundkit.inequalities.scalars.z3_process import z3_process

Engine = Callable[[ParsedLemma], bool | None]  # proved, refuted or neither

SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
ARITHMETIC: dict[str, Any] = {
    "add": lambda *terms: reduce(operator.add, terms),
    "mul": lambda *terms: reduce(operator.mul, terms),
    "neg": operator.neg,
    "div": operator.truediv,
}
IN_SYMPY: dict[str, Any] = ARITHMETIC | {
    "pow": operator.pow,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "ceil": sympy.ceiling,
    "arctan": sympy.atan,
    "arcsin": sympy.asin,
}


def cases() -> Iterator[tuple[str, str, bool, ParsedLemma]]:
    """Each lemma's kind, name and truth, and the lemma."""
    kind = ""
    for line in Path(__file__).with_name("prover_lemmas.txt").read_text("utf-8").splitlines():
        if line.startswith("## "):
            kind = line[3:]
        elif line and not line.startswith("#"):
            name, truth, statement, given = line.split(" ;; ")
            yield kind, name, truth == "true", read_lemma(statement, given.split("; "))


def by_boundkit(lemma: ParsedLemma) -> bool | None:
    outcomes = prove(lemma)
    if any(isinstance(each, Counterexample | Divergent) for each in outcomes):
        return False
    return all(isinstance(each, Proved) for each in outcomes) or None


def by_z3(lemma: ParsedLemma) -> bool | None:
    """Roots are new variables. Other functions are unknown to it, so a model refutes nothing."""
    lemma, solver, unknown = inlined(lemma), z3.Solver(), set()

    def root(x: Any, index: int) -> Any:
        value = z3.FreshReal()
        solver.add(z3.Implies(x >= 0, z3.And(value >= 0, math.prod([value] * index) == x)))
        return value

    def term(node: Node) -> Any:
        match node:
            case Number(text):
                return z3.RealVal(str(Fraction(text)))
            case Symbol(name):
                return z3.ToReal(z3.Int(name)) if lemma.variables[name].whole else z3.Real(name)
            case Apply(name, arguments):
                match name, [z3.simplify(term(each)) for each in arguments]:
                    case _, terms if name in ARITHMETIC:
                        return ARITHMETIC[name](*terms)
                    case "sqrt", [x]:
                        return root(x, 2)
                    case "pow", [x, k] if z3.is_rational_value(k):
                        top, bottom = k.as_fraction().as_integer_ratio()
                        power = math.prod([x if bottom == 1 else root(x, bottom)] * abs(top))
                        return power if top > 0 else 1 / power
                    case "abs", [x]:
                        return z3.If(x >= 0, x, -x)
                    case (("min" | "max"), terms):
                        wins = operator.le if name == "min" else operator.ge
                        return reduce(lambda a, b: z3.If(wins(a, b), a, b), terms)
                    case (("floor" | "ceil"), [x]):
                        side = 1 if name == "floor" else -1
                        return side * z3.ToReal(z3.ToInt(side * x))
        unknown.add(node)
        return z3.Real(repr(node))

    def relation(each: Assertion) -> Any:
        test = (SIGNS | {"==": operator.eq, "!=": operator.ne})[each.sign]
        return test(term(each.left), term(each.right))

    solver.add(*map(relation, lemma.premises), z3.Not(z3.And(*map(relation, lemma.links))))
    answer = solver.check()
    return True if answer == z3.unsat else False if answer == z3.sat and not unknown else None


def by_sympy(lemma: ParsedLemma) -> bool | None:
    """Simplify, knowing the symbols' signs. With one symbol, solve for where the lemma fails."""
    lemma = inlined(lemma)
    facts = {name: {"integer" if x.whole else "real": True} for name, x in lemma.variables.items()}
    for each in lemma.premises:
        big, small = (each.left, each.right) if each.sign[0] == ">" else (each.right, each.left)
        if each.sign in SIGNS and isinstance(big, Symbol) and isinstance(small, Number):
            is_positive = len(each.sign) == 1 or Fraction(small.text) > 0
            facts[big.name]["positive" if is_positive else "nonnegative"] = True

    def term(node: Node, signed: bool) -> Any:
        match node:
            case Number(text):
                return sympy.Rational(text)
            case Constant(name):
                return sympy.E if name == "e" else sympy.pi
            case Symbol(name):
                return sympy.Symbol(name, **facts[name] if signed else {"real": True})
            case Apply(name, arguments):
                function = IN_SYMPY.get(name) or getattr(sympy, name)
                return function(*(term(each, signed) for each in arguments))

    def relation(each: Assertion, signed: bool = False) -> Any:
        return sympy.Rel(term(each.left, signed) - term(each.right, signed), 0, each.sign)

    if all(sympy.simplify(relation(link, signed=True)) == sympy.true for link in lemma.links):
        return True
    if len(lemma.free) > 1 or lemma.free[0].whole:
        return None
    region = sympy.Intersection(sympy.Reals, *(relation(each).as_set() for each in lemma.premises))
    x = term(Symbol(lemma.free[0].name), signed=False)
    failing = sympy.Union(*(sympy.solveset(~relation(link), x, region) for link in lemma.links))
    return None if failing.has(sympy.ConditionSet) else failing.is_empty


ENGINES: dict[str, Engine] = {"boundkit": by_boundkit, "z3": by_z3, "SymPy": by_sympy}


def processor_time() -> float:
    return time.process_time() + z3_process().seconds


def timed(engine: Engine, lemma: ParsedLemma, seconds: float) -> tuple[bool | None, float]:
    def work(sender: Connection) -> None:
        if engine is by_boundkit:
            engine(
                read_lemma(r"x^2 + 1 \ge x", ["x > -1"])
            )  # starts its z3, as the others' is loaded
        signal.setitimer(signal.ITIMER_PROF, seconds)  # its signal ends the process
        started, answer = processor_time(), None
        # What the other two cannot handle they report by all kinds of exceptions.
        with suppress(*([] if engine is by_boundkit else [Exception])):
            answer = engine(lemma)
        spent = processor_time() - started
        sender.send((answer if spent <= seconds else None, spent))
        z3_process().stop()

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=work, args=(sender,))
    process.start()
    process.join()
    return receiver.recv() if receiver.poll() else (None, seconds)


def can_state(engine: str, lemma: ParsedLemma) -> bool:
    has_vectors = lemma.functions or any(each.shape for each in lemma.variables.values())
    hides = any(each.hidden_constant for each in (*lemma.links, *lemma.premises))
    return engine == "boundkit" or not (has_vectors or hides)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--engine", action="append", choices=ENGINES)
    parser.add_argument("--verbose", action="store_true", help="name the lemmas that are missed")
    options = parser.parse_args()
    engines = options.engine or list(ENGINES)
    warm = read_lemma(r"\|x\|^2 \ge \langle x, y\rangle - \|y\|^2", [r"x, y \in \mathbb{R}^d"])
    by_boundkit(warm)  # so that no lemma is charged for imports
    by_sympy(read_lemma(r"x^2 + 1 \ge x", ["x > -1"]))
    rows: dict[tuple[str, str], list[tuple[bool | None, float]]] = defaultdict(list)
    for kind, name, truth, lemma in cases():
        for engine in engines:
            answer, seconds = None, math.nan
            if can_state(engine, lemma):
                answer, seconds = timed(ENGINES[engine], lemma, options.seconds)
            rows[kind, engine].append((None if answer is None else answer == truth, seconds))
            if answer == (not truth) or (options.verbose and answer is None):
                print(f"{engine}: {name} is {'undecided' if answer is None else 'WRONG'}")
    print("| lemmas | engine | decided rightly | wrongly | median seconds of those decided |")
    for (kind, engine), results in rows.items():
        times = [seconds for is_right, seconds in results if is_right]
        wrong = sum(is_right is False for is_right, _ in results)
        median = f"{statistics.median(times):.3f}" if times else ""
        print(f"| {kind} | {engine} | {len(times)} of {len(results)} | {wrong} | {median} |")


if __name__ == "__main__":
    main()
