"""Each intrinsic gives the same result in compiled code as its Python body."""

import numpy as np
import pytest
from numba import njit

from skgraph._algorithms.core import bits, simd

WORDS = [0, 1, 6, 2**31, 2**32, 2**63, 2**64 - 1, 0x9E3779B97F4A7C00]
LANE_OPERATIONS = {
    "load": lambda table: simd.load(table, 1),
    "load_of_a_sum": lambda table: simd.load(table, (np.uint64(2), np.int64(-1), 3)),
    "filled": lambda table: simd.filled(table[1, 2]),
    "only": lambda table: simd.only(np.uint16(0xA531), simd.load(table, 1)),
    "clipped": lambda t: simd.clipped(simd.load(t, 8), simd.load(t, 1), simd.load(t, 2)),
    "total": lambda table: simd.filled(simd.total(simd.load(table, 1))),
    "operators": lambda t: (
        (simd.load(t, 1) + simd.load(t, 2)) / simd.load(t, 3) - simd.load(t, 4) * simd.load(t, 5)
    ),
}


def random_table(dtype):
    """The last row has the values that are not finite."""
    width = simd.LANES if dtype == np.float64 else simd.SINGLE_LANES
    table = np.random.default_rng(0).normal(size=(9, width)).astype(dtype)
    table[8, :3] = np.nan, np.inf, -np.inf
    return table


def assert_same_lanes(operation, table):
    compiled_operation, stored = njit(operation), np.zeros_like(table)
    njit(lambda table, out: simd.store(out, (1, 2), compiled_operation(table)))(table, stored)
    expected = np.zeros_like(table)
    simd.store(expected, (1, 2), operation(table))
    assert expected[3].any()
    np.testing.assert_array_equal(stored, expected)


@pytest.mark.parametrize("function", [bits.popcount, bits.lowest_bit])
def test_bit_counts(function):
    compiled, words = njit(lambda word: function(word)), np.array(WORDS, np.uint64)
    assert [compiled(word) for word in words] == [function(word) for word in words]


def test_count_equal():
    items = np.random.default_rng(0).integers(3, size=bits.RUN + 5, dtype=np.uint32)
    compiled = njit(lambda start, size: bits.count_equal(items, start, size, np.uint32(1)))
    for start, size in np.ndindex(6, bits.RUN + 1):
        assert compiled(start, size) == bits.count_equal(items, start, size, 1)


def test_fetch_changes_nothing():
    def fetched(items):
        bits.fetch(items, np.uint32(2))
        return items.sum()

    assert njit(fetched)(np.arange(5)) == fetched(np.arange(5)) == 10


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", LANE_OPERATIONS)
def test_lane_operations(name, dtype):
    assert_same_lanes(LANE_OPERATIONS[name], random_table(dtype))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_multiply_add(dtype):
    """The products of whole numbers are exact, so a fused instruction makes no difference."""
    assert_same_lanes(
        lambda t: simd.multiply_add(simd.load(t, 1), simd.load(t, 2), simd.load(t, 3)),
        np.rint(100 * random_table(dtype)),
    )


def test_totals():
    def totals(t):
        first = simd.load(t, 0), simd.load(t, 1), simd.load(t, 2), simd.load(t, 3)
        second = simd.load(t, 4), simd.load(t, 5), simd.load(t, 6), simd.load(t, 7)
        return simd.totals(first + second)

    assert_same_lanes(totals, random_table(np.float32))
