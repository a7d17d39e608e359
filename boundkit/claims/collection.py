"""Finding claims: in the bundled collections, or in a user's file."""

import difflib
import importlib
import pkgutil
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ..display.blocks import Grid
from ..errors import BoundkitError, unknown_name
from ..formulas.rate import Rate, rate
from ..manuscripts.addresses import is_manuscript
from .claim import Claim
from .files import load_module

BUNDLED = "boundkit.proofs"
DEFAULT_COLLECTION = "adaptrep"
_STATEMENT_ID = re.compile(r"([a-z]{5,}?)[-_ ]?[a-z]?[\d.]+(-[a-z]+)?")
_STATEMENTS = ("theorem", "lemma", "corollary", "proposition", "assumption", "equation")


@dataclass(frozen=True)
class Collection:
    name: str
    title: str
    caveat: str  # what a reader must know before trusting the findings
    claims: tuple[Claim, ...]


def claim(id: str) -> Claim:
    """A bundled claim by its id, in any letter case, or a user's as "FILE.py::name"."""
    if not isinstance(id, str):
        raise BoundkitError(f"A claim's id is text such as 'theorem-3.1', not {id!r}.")
    if is_manuscript(id):
        raise BoundkitError(f"'{id}' is in a manuscript: use `boundkit audit`, `list` or `verify`.")
    file, separator, name = id.rpartition("::")
    if separator or id.endswith(".py"):
        return _from_file(file, name) if separator else _from_file(id, "")
    if id.casefold() in collection_names():
        raise BoundkitError(f"'{id}' is a whole collection: run `boundkit audit {id}`.")
    found = _named_after_module(id) or _with_id(bundled_claims(), id)
    if found is None:
        raise BoundkitError(
            unknown_name("claim", id, [known.id for known in bundled_claims()])
            + " `boundkit list` shows them all; your own is FILE.py::name."
        )
    return found


def claim_if_named(text: str) -> Claim | None:
    """The claim, if the text is an id rather than a formula."""
    if ".py::" in text or ".tex::" in text or text.endswith(".py") or _names_a_statement(text):
        return claim(text)
    return _named_after_module(text) if len(text) > 3 else None


def _names_a_statement(text: str) -> bool:
    """True of "lemma-B.4" and of the slip "theorm3.1", but not of the formula "kappa-1"."""
    match = _STATEMENT_ID.fullmatch(text.casefold())
    return bool(match and difflib.get_close_matches(match[1], _STATEMENTS, cutoff=0.8))


def rate_of(text: str, macros: str | None = None) -> Rate:
    """The formula, or the rate of the claim that the text names."""
    named = claim_if_named(text)
    if named is None:
        return rate(text, macros=macros)
    if named.rate is None:
        raise BoundkitError(f"{named.id} has no single rate. See `boundkit show {text}`.")
    return named.rate


def collection(name: str) -> Collection:
    """A bundled collection by its name, or a user's FILE.py."""
    if name.endswith(".py"):
        module = load_module(name)
        claims = list(dict.fromkeys(_file_claims(name, module).values()))
    elif name.casefold() in collection_names():
        module = importlib.import_module(f"{BUNDLED}.{name.casefold()}")
        claims = _bundled(name.casefold())
    elif ".py::" in name or _named_after_module(name):
        raise BoundkitError(f"'{name}' is a single claim: use `boundkit verify` or `show` on it.")
    else:
        raise BoundkitError(f"{unknown_name('collection', name, collection_names())} Or FILE.py.")
    title = getattr(module, "TITLE", Path(name).name)
    return Collection(name, str(title), str(getattr(module, "CAVEAT", "")), tuple(claims))


def collection_names() -> list[str]:
    package = importlib.import_module(BUNDLED)
    return [found.name for found in pkgutil.iter_modules(package.__path__) if found.ispkg]


def bundled_claims() -> list[Claim]:
    return [found for name in collection_names() for found in _bundled(name)]


@cache
def _bundled(name: str) -> tuple[Claim, ...]:
    modules = [module for module in _module_names() if module.startswith(f"{BUNDLED}.{name}.")]
    found = (c for module in modules for _, c in _claims_in(importlib.import_module(module)))
    return tuple(sorted(dict.fromkeys(found), key=_reading_order))


@cache
def _module_names() -> tuple[str, ...]:
    root = Path(importlib.import_module(BUNDLED).__path__[0])
    files = (path.relative_to(root).with_suffix("") for path in sorted(root.rglob("[!_]*.py")))
    return tuple(".".join([BUNDLED, *path.parts]) for path in files)


def _named_after_module(id: str) -> Claim | None:
    """Import one module instead of all: "lemma-B.4-repaired" lives in lemma_b_4."""
    stem = re.sub(r"[-.]", "_", id.casefold())
    for module in _module_names():
        if f"{stem}_".startswith(f"{module.rpartition('.')[2]}_"):
            claims = (found for _, found in _claims_in(importlib.import_module(module)))
            if found := _with_id(claims, id):
                return found
    return None


def _with_id(claims: Iterable[Claim], id: str) -> Claim | None:
    return next((found for found in claims if found.id.casefold() == id.casefold()), None)


def _reading_order(found: Claim) -> tuple[Any, ...]:
    """Main results first, then by appendix letter and number; a repair follows its statement."""
    match = re.fullmatch(r"([a-z]+)-(?:([A-Z])\.)?([\d.]+)(.*)", found.id)
    if match is None:
        return (2, found.repairs or found.id, bool(found.repairs), found.id)
    kind, letter, digits, rest = match.groups()
    numbers = [int(piece) for piece in digits.split(".") if piece]
    return (int(kind == "equation"), letter or "", kind != "lemma", kind, numbers, rest)


def _claims_in(module: ModuleType) -> Iterator[tuple[str, Claim]]:
    """The module's claims by variable name, those in its lists and dicts too."""
    for name, value in list(vars(module).items()):
        if isinstance(value, Claim):
            yield name, value
        elif isinstance(value, list | tuple | dict):
            items = value.values() if isinstance(value, dict) else value
            yield from ((item.id, item) for item in items if isinstance(item, Claim))


def _file_claims(file: str, module: ModuleType) -> dict[str, Claim]:
    named = dict(_claims_in(module))
    if not named:
        raise BoundkitError(f"{file} declares no claim. Assign one: name = bk.Claim(...).")
    by_id: dict[str, Claim] = {}
    for found in named.values():
        if by_id.setdefault(found.id.casefold(), found) is not found:
            raise BoundkitError(f"{file} declares two claims with the id '{found.id}'.")
        if found._file:
            found._file = module.__file__
    return named


def _from_file(file: str, name: str) -> Claim:
    named = _file_claims(file, load_module(file))
    claims = list(dict.fromkeys(named.values()))
    if not name and len(claims) > 1:
        raise BoundkitError(
            f"{file} declares several claims: {', '.join(found.id for found in claims)}. "
            f"Name one as {file}::{claims[0].id}, or run `boundkit audit {file}`."
        )
    found = named.get(name) or _with_id(claims, name) if name else claims[0]
    if found is None:
        known = dict.fromkeys([*named, *(other.id for other in claims)])
        raise BoundkitError(unknown_name("claim", name, known, place=file))
    return found


def listing(collection: Collection) -> Grid:
    rows = [(claim.id, claim.title) for claim in collection.claims]
    return Grid(f"{collection.name} ({collection.title})", ("id", "title"), rows)
