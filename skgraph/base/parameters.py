"""Checks of estimator parameters."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils import check_scalar


def check_option(value: Any, name: str, options: Collection[Any]) -> None:
    if not isinstance(value, str | int | np.generic | None) or value not in options:
        raise ValueError(f"{name} must be one of {list(options)}, not {value!r}.")


def check_flag(value: Any, name: str) -> None:
    check_option(value, name, (True, False))


def check_integer(value: Any, name: str, minimum: int, maximum: int | None = None) -> None:
    check_scalar(value, name, Integral, min_val=minimum, max_val=maximum)


def check_real(value: Any, name: str, minimum: float, maximum: float = np.inf) -> None:
    if not isinstance(value, Real) or not (
        minimum <= float(value) <= maximum and np.isfinite(float(value))
    ):
        bounds = f"at least {minimum}" if maximum == np.inf else f"from {minimum} to {maximum}"
        raise ValueError(f"{name} must be a number, {bounds}, not {value!r}.")


def check_attenuation(value: float, name: str, radius: float) -> None:
    """Katz's series converges only below the inverse of the spectral radius."""
    if value * radius >= 1 - 1e-9:
        raise ValueError(
            f"{name}={value} diverges on this graph: it must be below 1/λ = {1 / radius:.6g}. "
            f'Lower it, or pass {name}="auto".'
        )
