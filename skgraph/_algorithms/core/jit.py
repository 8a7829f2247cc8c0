"""The decorators that compile loops. With NUMBA_DISABLE_JIT=1 the loops run as plain Python."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from numba import config, njit

# No loop allocates, so none needs reference counts, which cost an atomic operation per view.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def source_digest() -> str:
    """A digest of the source of all algorithms, which changes whenever any of them does."""
    digest = sha256()
    for source in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first call, keep the result on disk, and release the GIL."""
    if config.DISABLE_JIT:  # Machine code wraps around and divides by zero without a warning.
        return np.errstate(all="ignore")(function)
    # numba notices changes to the function's own file only, and not to helpers in other files or
    # to bounds checking. It names its cache files after the function, so both go into that name.
    name = function.__qualname__
    function.__qualname__ = f"{name}_{source_digest()}{'_checked' if config.BOUNDSCHECK else ''}"
    try:
        loop = njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # neither the package folder nor the user's cache is writable
        loop = njit(**_OPTIONS)(function)
    function.__qualname__ = loop.__qualname__ = name
    return loop


def helper(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only compiled code calls, which needs no Python entry point."""
    return njit(no_cpython_wrapper=True, **_OPTIONS)(function)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a helper into its caller, for when passing arrays would cost more than the work."""
    return njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
