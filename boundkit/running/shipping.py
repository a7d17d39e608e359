"""Sending a user's functions to workers that cannot import the user's files."""

import io
import os
import sys
import sysconfig
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, singledispatch
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from threadpoolctl import threadpool_limits

from ..errors import ExperimentError

# Enough chunks to keep every worker busy to the end, and to lose little in a crash.
CHUNKS_A_WORKER = 48
_CACHED_FUNCTION = type(cache(len))
_A_DISPATCHER: Any = singledispatch(len)


@dataclass(frozen=True)
class Parcel:
    """Objects of this run on their way to its workers. Never kept beyond the run."""

    content: bytes

    def open(self) -> Any:
        import cloudpickle

        return cloudpickle.loads(self.content)


def pack(contents: Any) -> Parcel:
    import cloudpickle

    for name, module in list(sys.modules.items()):
        if getattr(module, "__name__", None) == name and is_users_own(module):
            cloudpickle.register_pickle_by_value(module)

    class Pickler(cloudpickle.Pickler):
        def reducer_override(self, obj: Any) -> Any:
            # A cached function is pickled by its name, which a worker could not import.
            if is_users_cache(obj):
                return _cached, (obj.__wrapped__, obj.cache_parameters())
            if type(obj) is cached_property:  # before Python 3.12, it holds a lock
                return cached_property, (obj.func,), {"attrname": obj.attrname}
            if _is_users_dispatcher(obj):  # it holds weak references
                return singledispatch, (obj.__wrapped__,), dict(obj.registry), None, None, _register
            return super().reducer_override(obj)

    content = io.BytesIO()
    try:
        Pickler(content).dump(contents)
        return Parcel(content.getvalue())
    except Exception as error:
        raise ExperimentError(
            f"The experiment cannot be sent to a worker ({error}). Create open files and "
            "connections inside its function, or run with --jobs 1."
        ) from error


def chunks_of(items: Sequence[Any], workers: int) -> list[Parcel]:
    """Dealt like cards, so that no chunk holds all the costly points."""
    count = min(len(items), workers * CHUNKS_A_WORKER)
    numbered = list(enumerate(items))
    return [pack(numbered[start::count]) for start in range(count)]


def run_chunk(function: Callable[[Any], Any], chunk: Parcel) -> list[tuple[int, Any]]:
    numbered = chunk.open()
    with threadpool_limits(1):
        return [(position, function(item)) for position, item in numbered]


def is_users_cache(item: Any) -> bool:
    """Whether it is one of the user's functions under `functools.cache` or `lru_cache`."""
    return type(item) is _CACHED_FUNCTION and _is_users_function(item)


def _is_users_dispatcher(item: Any) -> bool:
    dispatches = type(item) is FunctionType and item.__code__ is _A_DISPATCHER.__code__
    return dispatches and _is_users_function(item)


def _is_users_function(function: Any) -> bool:
    module = sys.modules.get(function.__module__)
    return module is None or function.__module__ == "__main__" or is_users_own(module)


def _register(dispatcher: Any, registry: dict[type, Callable[..., Any]]) -> None:
    for kind, function in registry.items():
        dispatcher.register(kind, function)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Callable[..., Any]:
    return lru_cache(**parameters)(function)


def is_users_own(module: ModuleType) -> bool:
    """Whether the module is Python source that is neither installed nor boundkit's."""
    about = getattr(module, "__dict__", {})
    file = about.get("__file__")
    if file is None and about.get("__spec__") and about.get("__path__"):  # a folder of modules
        file = os.path.join(next(iter(about["__path__"])), "__init__.py")
    if not isinstance(file, str) or module.__name__.partition(".")[0] in ("boundkit", "__main__"):
        return False
    return file.endswith(".py") and not is_installed(file)


@cache
def is_installed(file: str) -> bool:
    """Whether the file belongs to Python or to a library."""
    path = Path(file)
    in_library = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return in_library or path.is_relative_to(_standard_library())


@cache
def _standard_library() -> str:
    return sysconfig.get_path("stdlib")
