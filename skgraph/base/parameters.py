"""Checks of estimator parameters."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils import check_random_state, check_scalar

from skgraph.algorithms.pooling import POOLINGS
from skgraph.graph.values import Array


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


def check_positive(value: Any, name: str, maximum: float = 1e100) -> None:
    if not isinstance(value, Real) or not 1e-100 <= float(value) <= maximum:
        raise ValueError(f"{name} must be a positive number, up to {maximum:g}, not {value!r}.")


def seed_from(random_state: Any) -> int:
    return int(check_random_state(random_state).randint(2**31 - 1))


def check_attenuation(value: float, name: str, radius: float) -> None:
    """Katz's series converges only below the inverse of the spectral radius."""
    if value * radius >= 1 - 1e-9:
        raise ValueError(
            f"{name}={value} diverges on this graph: it must be below 1/λ = {1 / radius:.6g}. "
            f'Lower it, or pass {name}="auto".'
        )


def katz_constants(katz_beta: Any, radius: float, weights: Array) -> tuple[float, float]:
    """β, and √(2mλ), whose square is the factor of the Leicht–Holme–Newman similarity.

    The root is divided by each end's strength in turn, which is safe at any scale of the weights.
    """
    # An acyclic graph has λ = 0, so its largest weight sets the scale.
    scale = radius or float(weights.max(initial=0)) or 1.0
    if katz_beta != "auto":
        check_real(katz_beta, "katz_beta", 0)
    beta = 0.5 / scale if katz_beta == "auto" else float(katz_beta)
    check_attenuation(beta, "katz_beta", radius)
    return beta, scale**0.5 * float(weights.sum()) ** 0.5


def checked_poolings(pooling: Any) -> list[str]:
    poolings = list(pooling) if isinstance(pooling, list | tuple) else [pooling]
    for name in poolings or [pooling]:
        check_option(name, "pooling", POOLINGS)
    return list(dict.fromkeys(poolings))
