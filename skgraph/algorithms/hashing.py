"""The 64-bit hash behind colours and feature keys. Stored estimators depend on its values."""

from typing import Any

import numpy as np

from skgraph.algorithms.compiled import helper

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_30, _27, _31 = np.uint64(30), np.uint64(27), np.uint64(31)


def mix_array(x: Any) -> Any:
    """One step of SplitMix64 (Steele, Lea and Flood 2014): a bijection that scrambles all bits."""
    x = x + _GOLDEN
    x = (x ^ (x >> _30)) * _FIRST
    x = (x ^ (x >> _27)) * _SECOND
    return x ^ (x >> _31)


mix = helper(mix_array)
