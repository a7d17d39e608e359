"""The command, or the Python call, that gives a result again."""

import shlex
from collections.abc import Iterable, Mapping
from typing import Any


def command_line(command: str, arguments: Iterable[str], options: Mapping[str, Any]) -> str:
    """A `boundkit` command. None and False are left out, True is a flag, and a list repeats."""
    flags: list[str] = []
    for name, value in options.items():
        option = "--" + name.replace("_", "-")
        for item in value if isinstance(value, list | tuple) else [value]:
            if item is True:
                flags.append(option)
            elif item is not None and item is not False:
                text = str(item).removesuffix(".0") if isinstance(item, float) else str(item)
                flags += [option, text]
    words = list(arguments)
    looks_like_an_option = any(word.startswith("-") and word != "-" for word in words)
    words = [*flags, "--", *words] if looks_like_an_option else [*words, *flags]
    return shlex.join(["boundkit", command, *words])


def python_call(function: str, arguments: Iterable[str], options: Mapping[str, Any]) -> str:
    """A call whose `arguments` are already source text."""
    keywords = (
        f"{name}={source_name(value, name) if callable(value) else repr(value)}"
        for name, value in options.items()
    )
    return f"{function}({', '.join([*arguments, *keywords])})"


def source_name(function: Any, otherwise: str) -> str:
    """What a function is called in its source; a lambda has no name."""
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else otherwise
