"""The 64-bit hash behind colours, keys and random numbers. Stored estimators depend on it."""

from typing import Any

import numpy as np

from skgraph._algorithms.core.bits import signed
from skgraph._algorithms.core.jit import helper, inlined
from skgraph.graph.storage.values import Array, IntArray

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_11, _27, _30, _31, _32 = map(np.uint64, (11, 27, 30, 31, 32))


def mix_array(x: Any) -> Any:
    """One step of SplitMix64 (Steele, Lea and Flood 2014): a bijection that scrambles all bits."""
    x = x + _GOLDEN
    x = (x ^ (x >> _30)) * _FIRST
    x = (x ^ (x >> _27)) * _SECOND
    return x ^ (x >> _31)


mix = helper(mix_array)


def new_stream(seed: int = 0) -> Array:
    """Return the state of a SplitMix64 generator, padded so that threads share no cache line."""
    return mix_array(np.full(17, seed, np.uint64))[8:9]


@inlined
def draw(stream: IntArray) -> np.uint64:
    """Advance the stream and return 64 random bits."""
    stream[0] += _GOLDEN
    return mix(stream[0])


@inlined
def below(bits: np.uint64, n: int) -> int:
    """Map the upper 32 bits to an integer in 0 … n − 1, for n up to 2³²."""
    return signed((bits >> _32) * np.uint64(n) >> _32)


@inlined
def fraction(bits: np.uint64) -> float:
    """Map random bits to a number in [0, 1)."""
    return signed(bits >> _11) * 2.0**-53
