"""A digest of an experiment's code, so that no number is reused once the code has changed.

It follows the function into the functions, classes, modules and data that it refers to. Comments,
line numbers and the claim's bound do not enter. Format-1 stores are filed under this digest, so
what it feeds to the hash must not change. What the code reads as it runs is in `inputs`.
"""

import copyreg
import dis
import functools
import hashlib
import importlib
import inspect
import json
import re
import sys
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from ..formulas.rate import Rate
from .shipping import is_users_cache, is_users_own

_DOCSTRINGS = json.loads(Path(__file__).with_name("format_1_docstrings.json").read_bytes())
_RELEASED_PACKAGE = re.compile(r"^boundkit(?:\.formulas|(?=\.comparing))")
_ATOMS = (type(None), type(...), bool, int, float, complex, bytes, range, np.generic, np.dtype)


@dataclass
class Reach:
    """What an experiment's code refers to."""

    fingerprint: str = ""
    packages: set[str] = field(default_factory=set)  # installed ones, by their import name
    texts: set[str] = field(default_factory=set)  # strings and paths, which may name files
    users_code: list[CodeType] = field(default_factory=list)
    caches: list[Any] = field(default_factory=list)  # the user's `functools.cache` functions


def reach_of(function: Any, objects: Mapping[str, Any]) -> Reach:
    digest = _Digest()
    try:
        # NumPy's version is in every digest, since it may change the random streams.
        digest.add((function, dict(objects), np.__version__))
    except RecursionError:
        digest.add_unknowable()
    return replace(digest.reach, fingerprint=digest.hash.hexdigest()[:16])


class _Digest:
    def __init__(self) -> None:
        self.hash = hashlib.sha256()
        self.reach = Reach()
        self._seen: dict[int, tuple[int, Any]] = {}  # holds each object, so that no id is reused

    def _library(self, module_name: str) -> tuple[str, str]:
        """A library's name and version. A user's module goes by its contents, wherever it lies."""
        if _is_followed(module_name):
            return ("", "")
        package = module_name.partition(".")[0]
        self.reach.packages.add(package)
        version = str(getattr(sys.modules.get(package), "__version__", ""))
        return _RELEASED_PACKAGE.sub("boundkit.symbolic", module_name), version

    def _note(self, *words: object) -> None:
        self.hash.update(repr(words).encode())

    def add_unknowable(self) -> None:
        """What cannot be looked into may have changed, so nothing stored is trusted."""
        self._note(uuid.uuid4().hex)

    def add(self, item: Any) -> None:
        if isinstance(item, _ATOMS):
            self._note(item)
        elif isinstance(item, str | PurePath):
            self._note(str(item), "")
            self.reach.texts.add(str(item))
        elif type(item) is tuple:
            self._add_all("tuple", item)
        elif id(item) in self._seen:
            self._note("again", self._seen[id(item)][0])
        else:
            self._seen[id(item)] = (len(self._seen), item)
            self._add_object(item)

    def _add_all(self, label: str, items: Any) -> None:
        self._note(label, len(items))
        for item in items:
            self.add(item)

    def _add_object(self, item: Any) -> None:
        if isinstance(item, np.ndarray) and not item.dtype.hasobject:
            self._note(item.dtype, item.shape, hashlib.sha256(item.tobytes()).hexdigest())
        elif type(item) is list:
            self._add_all("list", item)
        elif isinstance(item, set | frozenset):
            self._add_all("set", sorted(item, key=repr))
        elif isinstance(item, Mapping):
            self._add_all("mapping", (*item.items(), getattr(item, "__dict__", None)))
        elif isinstance(item, ModuleType):
            self._add_module(item)
        elif isinstance(item, CodeType) and "__firstlineno__" in item.co_names:
            self._add_class_body(item)
        elif isinstance(item, CodeType):
            self._note(item.co_code, item.co_names, item.co_varnames, item.co_exceptiontable)
            self.add(item.co_consts)
        elif isinstance(item, FunctionType):
            self._add_function(item)
        elif isinstance(item, type):
            self._add_class(item)
        else:
            self._add_instance(item)

    def _add_class_body(self, code: CodeType) -> None:
        """From Python 3.13 on, it stores the number of its first line."""
        for step, following in pairwise(dis.get_instructions(code)):
            if following.argval != "__firstlineno__":
                self.add((step.opname, step.argval))

    def _add_module(self, module: ModuleType) -> None:
        self._note("module", self._library(module.__name__))
        if is_users_own(module):  # whole, since getattr can reach any of it
            public = {k: v for k, v in vars(module).items() if not k.startswith("__")}
            self.add({k: v for k, v in public.items() if not _is_claim(v)})

    def _add_function(self, function: FunctionType) -> None:
        if not _is_followed(function.__globals__.get("__name__", "")):
            self._note(self._library(function.__module__), function.__qualname__)
            self.add(getattr(function, "__wrapped__", None))
            return
        cells = tuple(_cell_contents(cell) for cell in function.__closure__ or ())
        self.add((_as_released(function), function.__defaults__, function.__kwdefaults__, cells))
        self.add(vars(function))
        codes = list(_nested_code(function.__code__))
        names = sorted({name for code in codes for name in code.co_names})
        loaded = {i.argval for c in codes for i in dis.get_instructions(c) if "GLOBAL" in i.opname}
        reached = [function.__globals__.get(name) for name in sorted(loaded)]
        reached += [module for code in codes for module in _imported(code, function.__globals__)]
        if not function.__globals__.get("__name__", "").startswith("boundkit."):
            self.reach.users_code += codes
        for item in (*reached, *cells):
            self._add_with_attributes(item, names, ())

    def _add_with_attributes(self, item: Any, names: list[str], path: tuple[Any, ...]) -> None:
        """`bk.estimators.excess_risk` compiles to a module and two bare names."""
        self.add(item)
        if isinstance(item, ModuleType) and _is_followed(item.__name__) and item not in path:
            for name in names:
                self._add_with_attributes(getattr(item, name, None), names, (*path, item))

    def _add_class(self, kind: type) -> None:
        self._note(self._library(kind.__module__), kind.__qualname__)
        if _is_followed(kind.__module__):
            self.add(kind.__bases__)
            for name, member in list(vars(kind).items()):
                if name.startswith("__annotate"):  # from Python 3.14 on, it holds line numbers
                    continue
                if isinstance(member, FunctionType) or not name.startswith(("__", "_abc_")):
                    self.add((name, member))

    def _add_instance(self, item: Any) -> None:
        if isinstance(item, Rate):  # by its formula, not by what it has cached so far
            self._note("rate", str(item.expanded()))
        elif isinstance(item, MethodType):
            self.add((item.__func__, item.__self__))
        elif isinstance(item, property):
            self.add(item.fget)
        elif isinstance(item, functools.cached_property):
            self.add(item.func)
        elif "__wrapped__" in dir(item):
            self.add(item.__wrapped__)
            self.reach.caches += [item] if is_users_cache(item) else []
        elif inspect.isdatadescriptor(item):
            self._note("field")
        elif item is vars(np.random.mtrand)["_rand"]:  # every scipy.stats distribution holds it
            self._note("NumPy's global generator, which each process seeds afresh")
        else:
            self._add_state(item)

    def _add_state(self, item: Any) -> None:
        """An object describes its own state through the protocol that `copy` uses."""
        reducer = copyreg.dispatch_table.get(type(item))
        try:
            state = reducer(item) if reducer else item.__reduce_ex__(4)
        except Exception:
            self.add_unknowable()
            return
        self.add(type(item))
        if isinstance(state, str):
            self._note(state, self._library(getattr(item, "__module__", None) or ""))
            self.reach.packages |= _packages_holding(item, state)
        else:
            self.add(tuple(list(part) if isinstance(part, Iterator) else part for part in state))


def _as_released(function: FunctionType) -> CodeType:
    """Format 1 digests docstrings, so those of ours that were reworded enter as they were."""
    released = _DOCSTRINGS.get(f"{function.__module__}.{function.__qualname__}")
    code = function.__code__
    return code if released is None else code.replace(co_consts=(released, *code.co_consts[1:]))


def _is_followed(module_name: str) -> bool:
    if module_name.startswith(("boundkit.formulas", "boundkit.comparing")):  # tables in hash order
        return False
    module = sys.modules.get(module_name)
    own = module_name.partition(".")[0] in ("boundkit", "__main__")
    return own or module is None or is_users_own(module)


def _packages_holding(item: Any, name: str) -> set[str]:
    """A ufunc does not say which library it comes from."""
    if getattr(item, "__module__", None):
        return set()
    modules = list(sys.modules.items())
    holders = (key for key, module in modules if getattr(module, "__dict__", {}).get(name) is item)
    return {key.partition(".")[0] for key in holders if not _is_followed(key)}


def _is_claim(item: Any) -> bool:
    return type(item).__module__.startswith(("boundkit.claims.", "boundkit.statements."))


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested_code(constant)


def _imported(code: CodeType, namespace: dict[str, Any]) -> Iterator[ModuleType]:
    """The modules that the code imports in its own body."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for position, step in enumerate(steps):
        if step.opname == "IMPORT_NAME":
            name = "." * steps[position - 2].argval + step.argval
            try:
                module = importlib.import_module(name, namespace.get("__package__"))
                # `from package import module` loads it only now.
                __import__(module.__name__, fromlist=steps[position - 1].argval or ())
            except ImportError:
                continue  # then the experiment does without it too, or fails and says so
            yield module


def _cell_contents(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return None
