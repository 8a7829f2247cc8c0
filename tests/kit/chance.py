"""Checks of random draws."""

import numpy as np
from scipy.stats import binom


def assert_frequencies(counts, chances):
    """No count lies in a tail of probability 10⁻⁹, and what is impossible never happens."""
    law = binom(counts.sum(axis=-1, keepdims=True), chances)
    assert np.minimum(law.cdf(counts), law.sf(counts - 1)).min() > 1e-9
