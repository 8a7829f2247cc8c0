"""Checks of estimator parameters."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils import check_random_state, check_scalar

from skgraph._algorithms.kernels.pooling import POOLINGS
from skgraph.graph.types import Seed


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


def seed_from(random_state: Seed) -> int:
    return int(check_random_state(random_state).randint(2**31 - 1))


def checked_poolings(pooling: Any) -> list[str]:
    poolings = list(pooling) if isinstance(pooling, list | tuple) else [pooling]
    for name in poolings or [pooling]:
        check_option(name, "pooling", POOLINGS)
    return list(dict.fromkeys(poolings))
