"""The program that runs z3 for `z3_process`. It answers each line of its input with a line.

It imports nothing of boundkit, so that it starts quickly.
"""

import json
import signal
import sys
import time
from contextlib import suppress
from typing import Any


def _answer(z3: Any, context: Any, question: dict[str, Any]) -> dict[str, Any]:
    method = question["method"]
    tactic = z3.Tactic("smt" if method == "linearised" else "qfnra-nlsat", context)
    if method == "shuffled cells":
        tactic = z3.With(tactic, shuffle_vars=True, seed=question["seed"])
    elif method == "linearised":
        with suppress(z3.Z3Exception):  # older versions lack this step, whose work is not counted
            tactic = z3.With(tactic, **{"arith.nl.optimize_bounds": False})
    solver = tactic.solver()
    solver.set(rlimit=question["steps"], ctrl_c=False)
    if sys.platform == "win32":
        solver.set(timeout=int(1000 * question["seconds"]))
    solver.from_string(question["script"])
    status, values = str(solver.check()), {}
    for symbol in question["symbols"] if status == "sat" else ():
        value = solver.model().eval(z3.Real(symbol, context), model_completion=True)
        exact = value.approx(30) if z3.is_algebraic_value(value) else value
        values[symbol] = exact.as_string()
    steps = int(solver.statistics().get_key_value("rlimit count"))
    return {"status": status, "values": values, "steps": steps}


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when its input does
    sys.path[:] = json.loads(sys.stdin.readline())
    import z3

    print("{}", flush=True)
    context, counted = None, 0
    for question in map(json.loads, sys.stdin):
        started = time.process_time()
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, question["seconds"])  # its signal ends the process
        if context is None or question["afresh"]:
            context, counted = z3.Context(), 0
        answer = _answer(z3, context, question)
        answer["steps"], counted = answer["steps"] - counted, answer["steps"]
        if answer["status"] == "unknown":  # being cut short can leave it damaged
            context = None
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, 0)
        print(json.dumps(answer | {"seconds": time.process_time() - started}), flush=True)


if __name__ == "__main__":
    _serve()
