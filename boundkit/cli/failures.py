"""How a command ends without a verdict. Never with exit code 1, which means "violated"."""

import io
import json
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import click

from ..errors import BoundkitError

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


@contextmanager
def reported_failures(*, as_json: bool) -> Iterator[None]:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # not every terminal has "≲"
            stream.reconfigure(errors="backslashreplace")
    try:
        yield
        sys.stdout.flush()
    except (click.exceptions.Exit, click.Abort):
        raise
    except click.UsageError as error:
        if as_json:
            _print_error(error.format_message())
        raise
    except BrokenPipeError:
        _abandon_stdout()
        sys.exit(PIPE_CLOSED)
    except KeyboardInterrupt:
        fail("Interrupted.", as_json, INTERRUPTED)
    except SystemExit:
        raise
    except BaseException as error:  # a panic in a compiled library is no Exception
        if os.environ.get("BOUNDKIT_TRACEBACK"):
            traceback.print_exc()
        fail(_cause(error), as_json, BAD_INPUT)


def _cause(error: BaseException) -> str:
    if isinstance(error, BoundkitError):
        return str(error)
    if isinstance(error, MemoryError):
        return f"Out of memory{f' ({error})' if str(error) else ''}. Choose a smaller size."
    if isinstance(error, OSError) and error.strerror:
        return error.strerror + (f": '{error.filename}'." if error.filename else ".")
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"Unexpected {type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {error}"
        "\nSet BOUNDKIT_TRACEBACK=1 to see how it got there."
    )


def fail(message: str, as_json: bool, code: int) -> NoReturn:
    if as_json:
        _print_error(message)
    try:
        sys.stdout.flush()
    except OSError:
        _abandon_stdout()
    with suppress(OSError):
        click.echo(f"Error: {message}" if code == BAD_INPUT else message, err=True)
    sys.exit(code)


def _print_error(message: str) -> None:
    with suppress(OSError):
        click.echo(json.dumps({"error": message}))


def _abandon_stdout() -> None:
    """Or Python would fail once more, flushing it at exit."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
