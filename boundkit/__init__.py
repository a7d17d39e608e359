"""Test a theorem before a referee does. Only the names exported here are public."""

import lazy_loader

from .version import __version__ as __version__

# Names load on first use, since SymPy and SciPy would cost every command a second.
# `__init__.pyi` lists them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
