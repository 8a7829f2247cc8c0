"""The attenuation of Katz's series, which node features, link features and HOPE share."""

from typing import Any

from skgraph._base.parameters import check_real
from skgraph.graph.storage.values import Array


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
