"""How every loop is compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit

# No loop allocates, so none needs reference counts, which cost an atomic operation per view.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first call, keep the result on disk, and release the GIL."""
    try:
        return njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # neither the package folder nor the user's cache is writable
        return njit(**_OPTIONS)(function)


def helper(function: Callable[..., Any]) -> Callable[..., Any]:
    """For functions that only compiled code calls: no Python entry point to build."""
    return njit(no_cpython_wrapper=True, **_OPTIONS)(function)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """For helpers in the innermost loops, where passing arrays would cost more than the work."""
    return njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
